/* How the editor's figure comes from the document, and goes back into it, under a name and to
 * files.
 */

#include "config.h"

#include "app/figure/gn-figure-editor-private.h"

#include <glib/gi18n.h>

#include "app/figure/gn-figure-files.h"
#include "app/figure/gn-figure-name.h"
#include "app/gn-dialogs.h"
#include "app/gn-settings.h"
#include "app/gn-task.h"

#define PAUSE_MS 600

typedef struct
{
  GnDocument *document; /* a copy */
  GnSavedFigure *sheet;
} SheetRequest;

/* All but the zoom, which is the page's own affair. */
static void
assign_style (GnFigure *figure, GnFigure *other)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (figure));

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = options->pdata[i];

      if (!option->is_place)
        gn_options_assign_one (GN_OPTIONS (figure), GN_OPTIONS (other), option->name);
    }
}

/* Returns: (transfer none) (nullable) */
static GnSavedFigure *
find_sheet (GnFigureEditor *self)
{
  return self->page == NULL ? gn_document_find_figure (self->document, self->name) : NULL;
}

static void
load (GnFigureEditor *self)
{
  g_autoptr (GnFigure) of_page = self->page != NULL ? gn_page_create_figure (self->page) : NULL;
  GnSavedFigure *sheet = find_sheet (self);

  self->is_loading = TRUE;
  if (of_page != NULL || sheet != NULL)
    gn_options_assign (GN_OPTIONS (self->figure),
                       GN_OPTIONS (sheet != NULL ? sheet->figure : of_page));
  self->is_loading = FALSE;
  if (sheet != NULL)
    self->formats = sheet->formats;
  if (self->page != NULL && self->name != NULL &&
      gn_document_find_figure (self->document, self->name) == NULL)
    g_clear_pointer (&self->name, g_free);
  gn_figure_editor_show_files (self);
}

static void
update_steps (GnFigureEditor *self)
{
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.undo",
                                 self->n_undoable > 0 || self->keep_source != 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.redo",
                                 self->n_redoable > 0 && self->keep_source == 0);
}

void
gn_figure_editor_keep (GnFigureEditor *self)
{
  g_autoptr (GnSavedFigure) sheet = NULL;

  if (self->keep_source == 0)
    return;
  g_clear_handle_id (&self->keep_source, g_source_remove);
  if (self->page != NULL)
    {
      assign_style (gn_page_get_figure (self->page), self->figure);
    }
  else if (find_sheet (self) != NULL)
    {
      sheet = gn_saved_figure_copy (find_sheet (self), NULL);
      sheet->formats = self->formats;
      assign_style (sheet->figure, self->figure);
      gn_document_save_figure (self->document, sheet);
    }
  gn_history_settle (self->history);
  update_steps (self);
}

static gboolean
keep_cb (gpointer self)
{
  gn_figure_editor_keep (self);
  return G_SOURCE_REMOVE;
}

void
gn_figure_editor_keep_soon (GnFigureEditor *self)
{
  if (self->is_loading)
    return;
  g_clear_handle_id (&self->keep_source, g_source_remove);
  self->keep_source = g_timeout_add (PAUSE_MS, keep_cb, self);
  update_steps (self);
}

static void
edited_cb (GnFigureEditor *self)
{
  self->n_undoable++;
  self->n_redoable = 0;
  update_steps (self);
}

static void
step_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnFigureEditor *self = GN_FIGURE_EDITOR (widget);
  gboolean is_undo = g_str_equal (action, "editor.undo");
  guint *from = is_undo ? &self->n_undoable : &self->n_redoable;
  guint *to = is_undo ? &self->n_redoable : &self->n_undoable;

  gn_figure_editor_keep (self);
  if (*from == 0)
    return;
  --*from;
  if (gn_history_step (self->history, is_undo ? GN_HISTORY_UNDO : GN_HISTORY_REDO) != NULL)
    ++*to;
  load (self);
  update_steps (self);
}

static void
reset_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnFigureEditor *self = GN_FIGURE_EDITOR (widget);
  g_autoptr (GnFigure) plain = gn_figure_new ();

  gn_figure_editor_keep (self);
  /* Or a page without a style would take on that of the last export again. */
  if (self->page != NULL)
    gn_settings_save_figure (plain);
  assign_style (self->figure, plain);
  gn_figure_editor_keep (self);
}

/* Returns: (transfer full) */
static char *
suggest_name (GnFigureEditor *self)
{
  g_autofree char *stem = self->name == NULL ? gn_question_suggest_name (self->question) : NULL;

  return stem != NULL ? gn_suggest_figure_name (self->document, stem) : g_strdup (self->name);
}

/* Returns: (transfer full) */
static GnSavedFigure *
create_figure (GnFigureEditor *self, const char *name)
{
  GnSavedFigure *figure = self->page != NULL
                              ? gn_saved_figure_new_for_view (name, self->question->view,
                                                              self->question->runs, self->figure)
                              : gn_saved_figure_copy (find_sheet (self), name);

  figure->formats = self->formats;
  g_set_object (&figure->fitting, self->fitting);
  return figure;
}

static void
save_as (gpointer editor, const char *old_name, const char *name)
{
  GnFigureEditor *self = editor;
  g_autoptr (GnSavedFigure) figure = create_figure (self, name);
  g_autofree char *done = g_strdup_printf (_ ("Saved the figure “%s”"), figure->name);

  gn_document_save_figure (self->document, figure);
  gn_history_settle (self->history);
  g_free (self->name);
  self->name = g_strdup (figure->name);
  gn_figure_editor_show_files (self);
  gn_show_toast_with_button (self, done, _ ("Save Analysis"), "win.save-analysis");
  g_signal_emit_by_name (self, "saved", figure);
}

static void
save_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnFigureEditor *self = GN_FIGURE_EDITOR (widget);
  g_autofree char *name = suggest_name (self);

  if (gn_figure_editor_commit (self))
    gn_ask_figure_name (self, self->document, GN_NAMING_SAVE, name, save_as);
}

static gboolean
has_style_of (GnFigure *figure, GnFigure *other)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (figure));

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = options->pdata[i];

      if (!option->is_place && !g_strv_equal (gn_options_get_list (figure, option->name),
                                              gn_options_get_list (other, option->name)))
        return FALSE;
    }
  return TRUE;
}

/* Only its style: the page may have moved on to other runs. */
static void
update_answered_cb (GnFigureEditor *self, const char *response)
{
  g_autoptr (GnSavedFigure) figure =
      gn_saved_figure_copy (gn_document_find_figure (self->document, self->name), NULL);

  if (g_str_equal (response, "close"))
    return;
  if (g_str_equal (response, "update"))
    {
      assign_style (figure->figure, self->figure);
      gn_document_save_figure (self->document, figure);
      gn_history_settle (self->history);
    }
  g_clear_pointer (&self->name, g_free);
  gn_dialog_close_soon (GTK_WINDOW (self));
}

gboolean
gn_figure_editor_ask_to_update (GnFigureEditor *self)
{
  GnSavedFigure *saved = self->page != NULL && self->name != NULL
                             ? gn_document_find_figure (self->document, self->name)
                             : NULL;
  AdwMessageDialog *question;

  if (saved == NULL || self->n_undoable == 0 || has_style_of (self->figure, saved->figure))
    return FALSE;
  question = gn_ask (self, _ ("Update the Saved Figure?"), NULL, "update", _ ("_Update"));
  adw_message_dialog_format_body (
      question, _ ("Otherwise “%s” stays as it was, and only the page keeps your changes."),
      saved->name);
  adw_message_dialog_add_response (question, "keep", _ ("_Keep as It Was"));
  g_signal_connect_object (question, "response", G_CALLBACK (update_answered_cb), self,
                           G_CONNECT_SWAPPED);
  return TRUE;
}

static void
export_as (gpointer editor, const char *old_name, const char *name)
{
  GnFigureEditor *self = editor;
  g_autoptr (GnSavedFigure) figure = create_figure (self, name);

  gn_export_drawn_figure (GTK_WINDOW (self), self->document, figure, self->chart);
}

/* A folder chooser has no place for a name. */
static void
export_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnFigureEditor *self = GN_FIGURE_EDITOR (widget);
  g_autofree char *name = suggest_name (self);

  if (!gn_figure_editor_commit (self) || (self->page == NULL && find_sheet (self) == NULL))
    return;
  if (self->page != NULL && (self->formats & (self->formats - 1)) != 0)
    gn_ask_figure_name (self, self->document, GN_NAMING_EXPORT, name, export_as);
  else
    export_as (self, NULL, name);
}

/* A task cannot end with nothing, so the view itself says that all its options fit. */
static gpointer
check_work (gpointer input, GCancellable *cancellable, GError **error)
{
  GnQuestion *question = input;
  GnView *fitting = gn_find_fitting_options (question->view, question->runs, cancellable);

  return fitting != NULL ? fitting : g_object_ref (question->view);
}

static void
check_done (gpointer owner, gpointer input, gpointer fitting, const GError *error)
{
  GnFigureEditor *self = owner;

  if (fitting != ((GnQuestion *) input)->view)
    g_set_object (&self->fitting, fitting);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.save", TRUE);
}

static gpointer
draw_page_work (gpointer question, GCancellable *cancellable, GError **error)
{
  g_autoptr (GnResult) result = gn_question_answer (question, cancellable, error);

  if (result != NULL && gn_result_get_chart (result) == NULL)
    g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                         _ ("This table has no figure"));
  else if (result != NULL)
    return g_object_ref (gn_result_get_chart (result));
  return NULL;
}

static gpointer
draw_sheet_work (gpointer input, GCancellable *cancellable, GError **error)
{
  SheetRequest *request = input;
  GnChart *chart =
      gn_document_draw_figure (request->document, request->sheet, NULL, cancellable, error);

  if (chart == NULL)
    g_prefix_error (error, _ ("Figure “%s”: %s"), request->sheet->name, "");
  return chart;
}

static void
sheet_request_free (gpointer data)
{
  SheetRequest *request = data;

  g_object_unref (request->document);
  g_object_unref (request->sheet);
  g_free (request);
}

static void
draw_done (gpointer owner, gpointer input, gpointer chart, const GError *error)
{
  static const GnTask check = { check_work, check_done, gn_question_free, g_object_unref };
  GnFigureEditor *self = owner;

  if (error != NULL)
    {
      gn_figure_editor_show_failure (self, error);
      return;
    }
  gn_figure_editor_show_chart (self, chart);
  if (self->page != NULL)
    gn_task_start (&self->task, &check, self, gn_question_copy (self->question));
}

void
gn_figure_editor_start (GnFigureEditor *self)
{
  static const GnTask draw_page = { draw_page_work, draw_done, gn_question_free, g_object_unref };
  static const GnTask draw_sheet = { draw_sheet_work, draw_done, sheet_request_free,
                                     g_object_unref };

  load (self);
  gn_history_settle (self->history);
  g_signal_connect_swapped (self->figure, "notify", G_CALLBACK (gn_figure_editor_keep_soon), self);
  g_signal_connect_object (self->history, "edited", G_CALLBACK (edited_cb), self,
                           G_CONNECT_SWAPPED);
  update_steps (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.save", FALSE);

  if (self->page != NULL)
    gn_task_start (&self->task, &draw_page, self, gn_question_copy (self->question));
  else
    {
      SheetRequest request = { gn_document_copy (self->document),
                               g_object_ref (find_sheet (self)) };

      gn_task_start (&self->task, &draw_sheet, self, g_memdup2 (&request, sizeof request));
    }
}

void
gn_figure_editor_class_init_document (GtkWidgetClass *widget_class)
{
  gtk_widget_class_install_action (widget_class, "editor.undo", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "editor.redo", NULL, step_cb);
  gtk_widget_class_install_action (widget_class, "editor.reset", NULL, reset_cb);
  gtk_widget_class_install_action (widget_class, "editor.save", NULL, save_cb);
  gtk_widget_class_install_action (widget_class, "editor.export", NULL, export_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "editor.undo",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "editor.redo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_s, GDK_CONTROL_MASK, "editor.save",
                                       NULL);
}
