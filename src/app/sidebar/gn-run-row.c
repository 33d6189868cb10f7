#include "config.h"

#include "app/sidebar/gn-run-row.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "model/gn-format.h"

#define GROUP_INDENT 12
#define TOOLTIP_FROM_CHARS 16

struct _GnRunRow
{
  GtkBox parent_instance;

  GtkCheckButton *tick;
  GtkLabel *title;
  GtkLabel *subtitle;
  GtkWidget *base_tag;
  GtkWidget *warning;
  GMenuModel *menu;

  GnDocument *document;
  GnRunId id; /* GN_NO_RUN for a heading */
};

G_DEFINE_FINAL_TYPE (GnRunRow, gn_run_row, GTK_TYPE_BOX)

static gboolean
shows_open_run (GnRunRow *self)
{
  return gn_document_get_position (self->document, self->id) != GN_NONE;
}

static void
update_tick (GnRunRow *self)
{
  if (shows_open_run (self))
    gtk_check_button_set_active (self->tick, gn_document_is_ticked (self->document, self->id));
}

static void
toggled_cb (GnRunRow *self)
{
  gn_document_set_ticked (self->document, self->id, gtk_check_button_get_active (self->tick));
}

static char *
dup_file_name (GnRun *run)
{
  g_autofree char *name = g_path_get_basename (gn_run_get_source (run));

  return gn_text_printable (name);
}

void
gn_run_row_pop_up_menu (GnRunRow *self, double x, double y)
{
  if (!shows_open_run (self))
    return;

  gn_document_set_current (self->document, self->id);
  /* Not on the row itself, which an action may replace while the menu is open. */
  gn_popup_menu (gtk_widget_get_ancestor (gtk_widget_get_parent (GTK_WIDGET (self)), GTK_TYPE_BOX),
                 self->menu, self, x, y);
}

static void
secondary_pressed_cb (GnRunRow *self, int n_press, double x, double y)
{
  gn_run_row_pop_up_menu (self, x, y);
}

static GdkContentProvider *
drag_prepare_cb (GnRunRow *self, double x, double y, GtkDragSource *source)
{
  g_autoptr (GdkPaintable) picture = gtk_widget_paintable_new (GTK_WIDGET (self));

  gtk_drag_source_set_icon (source, picture, x, y);
  return shows_open_run (self) ? gdk_content_provider_new_typed (GN_TYPE_RUN_ROW, self) : NULL;
}

static gboolean
drop_cb (GnRunRow *self, const GValue *value)
{
  GnRunRow *dragged = g_value_get_object (value);

  if (dragged->document != self->document || !shows_open_run (self) || !shows_open_run (dragged))
    return FALSE;

  gn_document_move (self->document, dragged->id,
                    gn_document_get_position (self->document, self->id));
  return TRUE;
}

static void
gn_run_row_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), GN_TYPE_RUN_ROW);
  g_clear_object (&GN_RUN_ROW (object)->document);

  G_OBJECT_CLASS (gn_run_row_parent_class)->dispose (object);
}

static void
gn_run_row_class_init (GnRunRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_run_row_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-run-row.ui");
  gtk_widget_class_bind_template_child (widget_class, GnRunRow, tick);
  gtk_widget_class_bind_template_child (widget_class, GnRunRow, title);
  gtk_widget_class_bind_template_child (widget_class, GnRunRow, subtitle);
  gtk_widget_class_bind_template_child (widget_class, GnRunRow, base_tag);
  gtk_widget_class_bind_template_child (widget_class, GnRunRow, warning);
  gtk_widget_class_bind_template_child (widget_class, GnRunRow, menu);
  gtk_widget_class_bind_template_callback (widget_class, toggled_cb);
  gtk_widget_class_bind_template_callback (widget_class, secondary_pressed_cb);
  gtk_widget_class_bind_template_callback (widget_class, drag_prepare_cb);
}

static void
gn_run_row_init (GnRunRow *self)
{
  GtkDropTarget *drop = gtk_drop_target_new (GN_TYPE_RUN_ROW, GDK_ACTION_MOVE);

  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_swapped (drop, "drop", G_CALLBACK (drop_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drop));
}

GtkWidget *
gn_run_row_new (GnDocument *document)
{
  GnRunRow *self = g_object_new (GN_TYPE_RUN_ROW, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_object (document, "ticks-changed", G_CALLBACK (update_tick), self,
                           G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

static void
show (GnRunRow *self, GnRunId id, const char *title, const char *subtitle)
{
  self->id = id;
  gtk_label_set_text (self->title, title);
  gn_widget_name_row (self, title);
  gn_widget_set_style_class (self->title, "caption-heading", id == GN_NO_RUN);
  gtk_label_set_text (self->subtitle, subtitle);
  gtk_widget_set_visible (GTK_WIDGET (self->subtitle), *subtitle != '\0');
  gtk_widget_set_visible (GTK_WIDGET (self->tick), id != GN_NO_RUN);
  gtk_widget_set_visible (self->base_tag,
                          id != GN_NO_RUN && id == gn_document_get_baseline (self->document));
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->title),
                               g_utf8_strlen (title, -1) > TOOLTIP_FROM_CHARS ? title : NULL);
  update_tick (self);
}

void
gn_run_row_show_heading (GnRunRow *self, const GnRunEntry *entry)
{
  g_autofree char *file = dup_file_name (entry->run);

  show (self, GN_NO_RUN, file, "");
  gtk_widget_set_visible (self->warning, FALSE);
  gtk_widget_set_margin_start (GTK_WIDGET (self), 0);
}

void
gn_run_row_show_run (GnRunRow *self, const GnRunEntry *entry, gboolean grouped)
{
  g_autofree char *label = gn_text_printable (entry->label);
  g_autofree char *file = dup_file_name (entry->run);
  g_autofree char *tick_name = g_strdup_printf (_ ("Compare %s"), label);
  g_autofree char *title = g_strdup (label);
  g_autofree char *full_label = gn_text_printable (entry->full_label);
  gboolean tells_file = grouped || strstr (full_label, file) != NULL;
  g_autoptr (GString) subtitle = g_string_new (tells_file ? "" : file);
  const char *spread = gn_run_get_fact (entry->run, "total");
  char *origin = entry->is_renamed ? NULL : strstr (title, " (");

  /* What tells equal titles apart, as in "16-1 (time.yaml #2)", goes on the second line. */
  if (origin != NULL && g_str_has_suffix (title, ")") && strstr (origin, file) != NULL)
    {
      *origin = '\0';
      g_string_append_len (g_string_truncate (subtitle, 0), origin + 2, strlen (origin + 2) - 1);
    }

  if (gn_document_is_group (self->document, entry->id))
    g_string_assign (subtitle, spread != NULL ? spread : "");
  if (!gn_run_is_complete (entry->run))
    g_string_append_printf (subtitle, "%s%s", subtitle->len > 0 ? " · " : "", _ ("unfinished"));

  show (self, entry->id, title, subtitle->str);
  if (!g_str_equal (label, full_label))
    gtk_widget_set_tooltip_text (GTK_WIDGET (self->title), full_label);
  gn_widget_set_accessible_name (self->tick, tick_name);
  gtk_widget_set_visible (self->warning, gn_run_get_warnings (entry->run)->len > 0);
  gtk_widget_set_margin_start (GTK_WIDGET (self), grouped ? GROUP_INDENT : 0);
}
