#include "config.h"

#include "app/sidebar/gn-sidebar-private.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-task.h"
#include "app/gn-widgets.h"
#include "app/sidebar/gn-run-details.h"
#include "app/sidebar/gn-run-row.h"
#include "app/table/gn-row.h"
#include "model/gn-text.h"

#define FILTER_FROM_RUNS 8

typedef enum
{
  LINE_HEADING,
  LINE_RUN,
  LINE_GROUPED_RUN,
} LineKind;

typedef struct
{
  LineKind kind;
  const GnRunEntry *entry;
} Line;

struct _GnSidebar
{
  GtkBox parent_instance;

  GtkEditable *filter;
  GtkListView *list;
  GtkSingleSelection *selection;
  GtkButton *files_button;
  GtkLabel *files_label;
  GnRunDetails *details;

  GnDocument *document;
  GCancellable *grouping;
  GArray *lines;    /* Line */
  GListStore *rows; /* a GnRow for each line */
};

G_DEFINE_FINAL_TYPE (GnSidebar, gn_sidebar, GTK_TYPE_BOX)

static const Line *
line_at (GnSidebar *self, guint position)
{
  return &g_array_index (self->lines, Line, position);
}

static void
setup_row_cb (GnSidebar *self, GtkListItem *item)
{
  gtk_list_item_set_child (item, gn_run_row_new (self->document));
}

static void
bind_row_cb (GnSidebar *self, GtkListItem *item)
{
  const Line *line = line_at (self, gn_row_get_id (gtk_list_item_get_item (item)));
  GnRunRow *row = GN_RUN_ROW (gtk_list_item_get_child (item));

  gtk_list_item_set_selectable (item, line->kind != LINE_HEADING);
  gtk_list_item_set_activatable (item, line->kind != LINE_HEADING);
  if (line->kind == LINE_HEADING)
    gn_run_row_show_heading (row, line->entry);
  else
    gn_run_row_show_run (row, line->entry, line->kind == LINE_GROUPED_RUN);
}

static void
current_changed_cb (GnSidebar *self)
{
  GnRunId current = gn_document_get_current (self->document);

  gn_sidebar_update_actions (self);
  gn_run_details_show (self->details, gn_document_find_entry (self->document, current));
  for (guint i = 0; i < self->lines->len; i++)
    if (line_at (self, i)->kind != LINE_HEADING && line_at (self, i)->entry->id == current)
      {
        gtk_single_selection_set_selected (self->selection, i);
        if (gtk_widget_get_height (GTK_WIDGET (self->list)) > 0)
          gn_list_scroll_to (self->list, i);
      }
}

static void
selection_changed_cb (GnSidebar *self)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (position < self->lines->len && line_at (self, position)->kind != LINE_HEADING)
    gn_document_set_current (self->document, line_at (self, position)->entry->id);
}

static void
activate_cb (GnSidebar *self, guint position)
{
  GnRunId id = line_at (self, position)->entry->id;

  gn_document_set_ticked (self->document, id, !gn_document_is_ticked (self->document, id));
}

static gboolean
menu_key_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkWidget *item = gtk_widget_get_focus_child (GTK_WIDGET (GN_SIDEBAR (widget)->list));
  GtkWidget *row = item != NULL ? gtk_widget_get_first_child (item) : NULL;

  if (GN_IS_RUN_ROW (row))
    gn_run_row_pop_up_menu (GN_RUN_ROW (row), gtk_widget_get_width (row) / 2.0,
                            gtk_widget_get_height (row));
  return row != NULL;
}

static gboolean
share_a_file (GnSidebar *self, guint position, guint other)
{
  return other < gn_document_get_n_runs (self->document) &&
         g_str_equal (gn_run_get_source (gn_document_get_entry (self->document, position)->run),
                      gn_run_get_source (gn_document_get_entry (self->document, other)->run));
}

static void
relist (GnSidebar *self)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean needs_heading = TRUE;

  g_list_store_remove_all (self->rows);
  g_array_set_size (self->lines, 0);
  for (guint i = 0; i < gn_document_get_n_runs (self->document); i++)
    {
      gboolean continues = i > 0 && share_a_file (self, i, i - 1);
      gboolean grouped = continues || share_a_file (self, i, i + 1);
      Line heading = { LINE_HEADING, gn_document_get_entry (self->document, i) };
      Line line = { grouped ? LINE_GROUPED_RUN : LINE_RUN, heading.entry };

      needs_heading |= !continues;
      if (!gn_sidebar_lists (self, line.entry))
        continue;
      if (grouped && needs_heading)
        g_array_append_val (self->lines, heading);
      needs_heading = FALSE;
      g_array_append_val (self->lines, line);
    }

  for (guint i = 0; i < self->lines->len; i++)
    g_ptr_array_add (rows, gn_row_new (i));
  g_list_store_splice (self->rows, 0, 0, rows->pdata, rows->len);
  current_changed_cb (self);
}

static void
update_files_button (GnSidebar *self)
{
  guint n_broken = gn_document_get_sources (self->document)->broken->len;
  guint n_skipped = gn_document_get_sources (self->document)->skipped->len;
  g_autofree char *label =
      n_broken > 0 ? g_strdup_printf (ngettext ("%u file could not be read",
                                                "%u files could not be read", n_broken),
                                      n_broken)
                   : g_strdup_printf (ngettext ("%u file skipped", "%u files skipped", n_skipped),
                                      n_skipped);

  gtk_label_set_text (self->files_label, label);
  gn_widget_set_accessible_name (self->files_button, label);
  gn_widget_set_style_class (self->files_label, "warning", n_broken > 0);
  gtk_widget_set_visible (GTK_WIDGET (self->files_button), n_broken + n_skipped > 0);
}

/* Relisting replaces the rows, but a run that is being moved by key must keep the focus. */
static void
focus_current_row (GnSidebar *self)
{
  for (GtkWidget *row = gtk_widget_get_first_child (GTK_WIDGET (self->list)); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if ((gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED) != 0)
      gtk_widget_grab_focus (row);
}

static void
runs_changed_cb (GnSidebar *self)
{
  gboolean many = gn_document_get_n_runs (self->document) >= FILTER_FROM_RUNS;
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list)) != NULL;

  if (!many)
    gtk_editable_set_text (self->filter, "");
  gtk_widget_set_visible (GTK_WIDGET (self->filter), many);
  update_files_button (self);
  relist (self);
  if (had_focus)
    focus_current_row (self);
}

static void
gn_sidebar_dispose (GObject *object)
{
  GnSidebar *self = GN_SIDEBAR (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), GN_TYPE_SIDEBAR);
  gn_task_cancel (&self->grouping);
  g_clear_object (&self->document);
  g_clear_object (&self->rows);
  g_clear_pointer (&self->lines, g_array_unref);

  G_OBJECT_CLASS (gn_sidebar_parent_class)->dispose (object);
}

static void
gn_sidebar_class_init (GnSidebarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_sidebar_dispose;

  gn_sidebar_class_init_actions (widget_class);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, menu_key_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, menu_key_cb, NULL);

  g_type_ensure (GN_TYPE_RUN_DETAILS);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-sidebar.ui");
  gtk_widget_class_bind_template_child (widget_class, GnSidebar, filter);
  gtk_widget_class_bind_template_child (widget_class, GnSidebar, list);
  gtk_widget_class_bind_template_child (widget_class, GnSidebar, selection);
  gtk_widget_class_bind_template_child (widget_class, GnSidebar, files_button);
  gtk_widget_class_bind_template_child (widget_class, GnSidebar, files_label);
  gtk_widget_class_bind_template_child (widget_class, GnSidebar, details);
  gtk_widget_class_bind_template_callback (widget_class, setup_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, bind_row_cb);
  gtk_widget_class_bind_template_callback (widget_class, selection_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, activate_cb);
  gtk_widget_class_bind_template_callback (widget_class, relist);
}

static void
gn_sidebar_init (GnSidebar *self)
{
  self->lines = g_array_new (FALSE, FALSE, sizeof (Line));
  self->rows = g_list_store_new (GN_TYPE_ROW);
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_single_selection_set_model (self->selection, G_LIST_MODEL (self->rows));
}

void
gn_sidebar_set_document (GnSidebar *self, GnDocument *document)
{
  self->document = g_object_ref (document);
  g_signal_connect_object (document, "runs-changed", G_CALLBACK (runs_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (document, "current-changed", G_CALLBACK (current_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

GnDocument *
gn_sidebar_get_document (GnSidebar *self)
{
  return self->document;
}

GCancellable **
gn_sidebar_get_grouping (GnSidebar *self)
{
  return &self->grouping;
}

gboolean
gn_sidebar_lists (GnSidebar *self, const GnRunEntry *entry)
{
  const char *filter = gtk_editable_get_text (self->filter);
  g_autofree char *file = g_path_get_basename (gn_run_get_source (entry->run));

  return gn_text_matches_search (entry->label, filter) || gn_text_matches_search (file, filter);
}
