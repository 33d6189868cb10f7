/* The figure editor and the list of saved figures, and how one of those gets back on its page. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/figure/gn-figure-editor.h"
#include "app/figure/gn-figure-list.h"
#include "app/gn-dialogs.h"
#include "app/gn-task.h"
#include "document/gn-document-changes.h"

typedef struct
{
  GnSavedFigure *figure;
  GnDocument *before, *after; /* copies */
  gboolean wants_editor;
} Opening;

static void open_figure (GnWindow *self, GnSavedFigure *figure, gboolean wants_editor);

static void
dialog_hidden_cb (GnWindow *self, GtkWindow *dialog)
{
  if (self->figure_dialog == dialog)
    g_clear_weak_pointer (&self->figure_dialog);
}

static void
close_dialog (GnWindow *self)
{
  if (self->figure_dialog != NULL)
    gtk_window_close (self->figure_dialog);
}

static void
present_dialog (GnWindow *self, gpointer dialog)
{
  close_dialog (self);
  g_set_weak_pointer (&self->figure_dialog, dialog);
  g_signal_connect_object (dialog, "hide", G_CALLBACK (dialog_hidden_cb), self, G_CONNECT_SWAPPED);
  gtk_widget_insert_action_group (dialog, "win", G_ACTION_GROUP (self));
  gtk_window_present (dialog);
}

static void
remember_name (GnWindow *self, GnSavedFigure *figure)
{
  if (figure->view != NULL)
    g_hash_table_insert (self->figure_names, (char *) gn_view_get_id (figure->view),
                         g_strdup (figure->name));
}

static void
edit_page (GnWindow *self)
{
  GnPage *page = gn_pages_get_shown (self->pages);
  const char *id = gn_view_get_id (gn_page_get_view (page));
  const char *name = g_hash_table_lookup (self->figure_names, id);
  GnSavedFigure *saved = name != NULL ? gn_document_find_figure (self->document, name) : NULL;
  GnFigureEditor *editor;

  if (saved != NULL && (saved->view == NULL || !g_str_equal (gn_view_get_id (saved->view), id)))
    saved = NULL;
  editor = gn_figure_editor_new_for_page (GTK_WINDOW (self), self->history, page, saved);
  g_signal_connect_object (editor, "saved", G_CALLBACK (remember_name), self, G_CONNECT_SWAPPED);
  present_dialog (self, editor);
}

static void
edit_when_ready (GnWindow *self)
{
  GnPage *page = gn_pages_get_shown (self->pages);

  if (!self->wants_editor || page == NULL || !gn_page_is_up_to_date (page))
    return;
  self->wants_editor = FALSE;
  if (gn_page_get_result (page) != NULL && gn_result_get_chart (gn_page_get_result (page)) != NULL)
    edit_page (self);
}

static void
opening_free (gpointer data)
{
  Opening *opening = data;

  g_object_unref (opening->figure);
  g_object_unref (opening->before);
  g_object_unref (opening->after);
  g_free (opening);
}

/* Repeats may have to be averaged again. */
static gpointer
open_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Opening *opening = input;

  return gn_document_open_figure (opening->after, opening->figure, error) ? opening : NULL;
}

static void
open_done (gpointer window, gpointer input, gpointer output, const GError *error)
{
  GnWindow *self = window;
  Opening *opening = input;

  if (gn_document_get_sources (self->document)->runs !=
          gn_document_get_sources (opening->before)->runs ||
      !gn_document_same_runs (self->document, opening->before))
    {
      open_figure (self, opening->figure, opening->wants_editor);
    }
  else if (error != NULL)
    {
      g_autofree char *text =
          g_strdup_printf (_ ("Figure “%s”: %s"), opening->figure->name, error->message);

      gn_show_message (self, _ ("Could Not Open"), text);
    }
  else
    {
      gn_document_apply_edit (self->document, opening->before, opening->after);
      gn_document_take_place (self->document, opening->after);
      gn_history_settle (self->history);
      remember_name (self, opening->figure);
      self->wants_editor = opening->wants_editor;
      edit_when_ready (self);
    }
}

static void
open_figure (GnWindow *self, GnSavedFigure *figure, gboolean wants_editor)
{
  static const GnTask task = { open_work, open_done, opening_free };
  Opening opening = { g_object_ref (figure), gn_document_copy (self->document),
                      gn_document_copy (self->document), wants_editor };

  gn_task_start (&self->figure_task, &task, self, g_memdup2 (&opening, sizeof opening));
}

/* A sheet has no page. */
static void
open_figure_cb (GSimpleAction *action, GVariant *name, gpointer data)
{
  GnWindow *self = data;
  GnSavedFigure *figure =
      gn_document_find_figure (self->document, g_variant_get_string (name, NULL));

  if (figure == NULL)
    return;
  if (gn_saved_figure_is_sheet (figure) && figure->unreadable == NULL)
    {
      present_dialog (self, gn_figure_editor_new_for_sheet (GTK_WINDOW (self), self->history,
                                                            self->document, figure));
      return;
    }
  open_figure (self, figure, g_str_equal (g_action_get_name (G_ACTION (action)), "edit-figure"));
  close_dialog (self);
}

static void
export_figure_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  edit_page (self);
}

static void
saved_figures_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  present_dialog (self, gn_figure_list_new (self, GN_WINDOW (self)->document));
}

static void
replaced_cb (GnWindow *self)
{
  close_dialog (self);
  gn_task_cancel (&self->figure_task);
  g_hash_table_remove_all (self->figure_names);
  self->wants_editor = FALSE;
}

void
gn_window_init_figures (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "export-figure", export_figure_cb },
    { "saved-figures", saved_figures_cb },
    { "open-figure", open_figure_cb, "s" },
    { "edit-figure", open_figure_cb, "s" },
  };

  self->figure_names = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_swapped (self->document, "replaced", G_CALLBACK (replaced_cb), self);
  /* The dialog holds the window, for its actions. */
  g_signal_connect (self, "unrealize", G_CALLBACK (close_dialog), NULL);
  g_signal_connect_swapped (self->pages, "changed", G_CALLBACK (edit_when_ready), self);
}
