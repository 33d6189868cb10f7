#include "config.h"

#include "app/figure/gn-figure-list.h"

#include <glib/gi18n.h>

#include "app/chart/gn-scene-image.h"
#include "app/figure/gn-figure-files.h"
#include "app/figure/gn-figure-name.h"
#include "app/figure/gn-sheet-dialog.h"
#include "app/gn-accessible.h"
#include "app/gn-task.h"
#include "app/gn-widgets.h"
#include "charts/gn-fitting.h"
#include "model/gn-text.h"

#define THUMBNAIL_SIZE 72

struct _GnFigureList
{
  AdwWindow parent_instance;

  GtkStack *stack;
  GtkListBox *list;

  GnDocument *document;
  GPtrArray *thumbnails; /* GtkImage: one for each row */
  guint n_drawn;
  GCancellable *task;
};

typedef struct
{
  GnDocument *document; /* a copy */
  guint position;
  int size; /* in pixels */
} Request;

G_DEFINE_FINAL_TYPE (GnFigureList, gn_figure_list, ADW_TYPE_WINDOW)

static void draw_next (GnFigureList *self);

static void
request_free (gpointer request)
{
  g_object_unref (((Request *) request)->document);
  g_free (request);
}

static gpointer
draw_work (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  GnSavedFigure *figure =
      gn_document_get_saved_figures (request->document)->pdata[request->position];
  g_autoptr (GnChart) chart =
      gn_document_draw_figure (request->document, figure, NULL, cancellable, error);
  g_autoptr (GnScene) scene =
      chart != NULL ? gn_chart_lay_out_figure (chart, figure->figure, NULL) : NULL;

  return scene != NULL ? gn_texture_new_take_surface (
                             gn_surface_new_fitted (scene, request->size, request->size))
                       : NULL;
}

static void
draw_done (gpointer owner, gpointer input, gpointer texture, const GError *error)
{
  GnFigureList *self = owner;
  GtkImage *thumbnail = self->thumbnails->pdata[self->n_drawn];
  g_autofree char *cause = error != NULL ? gn_text_printable (error->message) : NULL;
  g_autofree char *text = cause != NULL ? g_strdup_printf (_ ("Cannot be drawn: %s"), cause) : NULL;

  if (error == NULL)
    gtk_image_set_from_paintable (thumbnail, texture);
  else
    {
      g_object_set (thumbnail, "icon-name", "dialog-warning-symbolic", "pixel-size",
                    THUMBNAIL_SIZE / 3, NULL);
      gtk_widget_add_css_class (GTK_WIDGET (thumbnail), "warning");
      g_object_set (gtk_list_box_get_row_at_index (self->list, (int) self->n_drawn), "subtitle",
                    text, NULL);
    }
  self->n_drawn++;
  draw_next (self);
}

/* One at a time, from the top. */
static void
draw_next (GnFigureList *self)
{
  static const GnTask task = { draw_work, draw_done, request_free, g_object_unref };
  Request request;

  gn_task_cancel (&self->task);
  if (self->n_drawn >= self->thumbnails->len)
    return;
  request = (Request){ gn_document_copy (self->document), self->n_drawn,
                       2 * THUMBNAIL_SIZE * gtk_widget_get_scale_factor (GTK_WIDGET (self)) };
  gn_task_start (&self->task, &task, self, g_memdup2 (&request, sizeof request));
}

/* Returns: (transfer full) */
static char *
describe (GnSavedFigure *figure)
{
  g_autofree char *stem = gn_figure_name_to_stem (figure->name);
  GString *text = g_string_new (NULL);
  guint n_parts = figure->parts->len, n_runs = figure->runs->len;

  if (gn_saved_figure_is_sheet (figure))
    g_string_printf (text, ngettext ("Sheet of %u figure", "Sheet of %u figures", n_parts),
                     n_parts);
  else
    g_string_printf (text, ngettext ("%u run", "%u runs", n_runs), n_runs);
  for (guint format = 0; format < GN_N_IMAGE_FORMATS; format++)
    if (figure->formats & GN_IMAGE_BIT (format))
      g_string_append_printf (text, " · %s%s", stem, gn_export_get_extension (format));
  return g_string_free (text, FALSE);
}

/* @name: (transfer full): what a screen reader calls it */
static void
add_button (AdwActionRow *row, GnSavedFigure *figure, const char *icon, const char *action,
            char *name)
{
  g_autofree char *owned = name;
  GtkWidget *button = gn_icon_button_new (GTK_TYPE_BUTTON, icon, owned);

  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "s", figure->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
  adw_action_row_add_suffix (row, button);
}

static GtkWidget *
row_new (GnFigureList *self, GnSavedFigure *figure)
{
  g_autofree char *subtitle = describe (figure);
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);
  GtkWidget *thumbnail =
      g_object_new (GTK_TYPE_IMAGE, "pixel-size", THUMBNAIL_SIZE, "width-request", THUMBNAIL_SIZE,
                    "height-request", THUMBNAIL_SIZE, "margin-top", 6, "margin-bottom", 6, NULL);

  /* Only now, or they would first be taken for markup. */
  g_object_set (row, "title", figure->name, "subtitle", subtitle, NULL);
  gn_widget_replace_accessible_name (row, figure->name);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", figure->name);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-figure");
  adw_action_row_add_prefix (row, thumbnail);
  g_ptr_array_add (self->thumbnails, thumbnail);

  add_button (row, figure, "gn-figure-symbolic", "win.edit-figure",
              g_strdup_printf (_ ("Edit “%s”"), figure->name));
  if (gn_saved_figure_is_sheet (figure) && figure->unreadable == NULL)
    add_button (row, figure, "view-grid-symbolic", "figures.arrange",
                g_strdup_printf (_ ("Rename or Rearrange “%s”"), figure->name));
  else
    add_button (row, figure, "document-edit-symbolic", "figures.rename",
                g_strdup_printf (_ ("Rename “%s”"), figure->name));
  add_button (row, figure, "user-trash-symbolic", "figures.delete",
              g_strdup_printf (_ ("Delete “%s”"), figure->name));
  return GTK_WIDGET (row);
}

static void
fill (GnFigureList *self)
{
  GPtrArray *figures = gn_document_get_saved_figures (self->document);
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (self->list));
  int position = focus != NULL ? gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (focus)) : 0;
  gboolean has_parts = FALSE;

  gn_list_box_clear (self->list);
  g_ptr_array_set_size (self->thumbnails, 0);
  for (guint i = 0; i < figures->len; i++)
    {
      gtk_list_box_append (self->list, row_new (self, figures->pdata[i]));
      has_parts |= !gn_saved_figure_is_sheet (figures->pdata[i]);
    }
  gtk_stack_set_visible_child_name (self->stack, figures->len > 0 ? "list" : "empty");
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "figures.export", figures->len > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "figures.compose", has_parts);
  if (figures->len > 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    gtk_window_set_focus (GTK_WINDOW (self),
                          GTK_WIDGET (gtk_list_box_get_row_at_index (
                              self->list, MIN (position, (int) figures->len - 1))));
  self->n_drawn = 0;
  draw_next (self);
}

static void
rename_to (gpointer self, const char *old_name, const char *name)
{
  gn_document_rename_figure (GN_FIGURE_LIST (self)->document, old_name, name);
}

static void
rename_cb (GtkWidget *self, const char *action, GVariant *name)
{
  gn_ask_figure_name (self, GN_FIGURE_LIST (self)->document, GN_NAMING_RENAME,
                      g_variant_get_string (name, NULL), rename_to);
}

static void
delete_cb (GtkWidget *self, const char *action, GVariant *name)
{
  /* Its button goes with the row. */
  g_autofree char *copy = g_variant_dup_string (name, NULL);

  gn_document_delete_figure (GN_FIGURE_LIST (self)->document, copy);
}

/* @name: (nullable) */
static void
compose_cb (GtkWidget *self, const char *action, GVariant *name)
{
  GnDocument *document = GN_FIGURE_LIST (self)->document;

  gn_ask_for_sheet (
      self, document,
      name != NULL ? gn_document_find_figure (document, g_variant_get_string (name, NULL)) : NULL);
}

static void
export_cb (GtkWidget *self, const char *action, GVariant *parameter)
{
  gn_export_saved_figures (GTK_WINDOW (self), GN_FIGURE_LIST (self)->document);
}

static void
gn_figure_list_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (gn_figure_list_parent_class)->map (widget);
  gtk_widget_child_focus (GTK_WIDGET (GN_FIGURE_LIST (widget)->list), GTK_DIR_TAB_FORWARD);
}

static void
gn_figure_list_dispose (GObject *object)
{
  GnFigureList *self = GN_FIGURE_LIST (object);

  gn_task_cancel (&self->task);
  if (self->document != NULL)
    g_signal_handlers_disconnect_by_data (self->document, self);
  g_clear_object (&self->document);
  g_clear_pointer (&self->thumbnails, g_ptr_array_unref);
  gtk_widget_dispose_template (GTK_WIDGET (self), GN_TYPE_FIGURE_LIST);

  G_OBJECT_CLASS (gn_figure_list_parent_class)->dispose (object);
}

static void
gn_figure_list_class_init (GnFigureListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_figure_list_dispose;
  widget_class->map = gn_figure_list_map;

  gtk_widget_class_install_action (widget_class, "figures.rename", "s", rename_cb);
  gtk_widget_class_install_action (widget_class, "figures.delete", "s", delete_cb);
  gtk_widget_class_install_action (widget_class, "figures.arrange", "s", compose_cb);
  gtk_widget_class_install_action (widget_class, "figures.compose", NULL, compose_cb);
  gtk_widget_class_install_action (widget_class, "figures.export", NULL, export_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.redo", NULL);

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-figure-list.ui");
  gtk_widget_class_bind_template_child (widget_class, GnFigureList, stack);
  gtk_widget_class_bind_template_child (widget_class, GnFigureList, list);
}

static void
gn_figure_list_init (GnFigureList *self)
{
  self->thumbnails = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
}

GnFigureList *
gn_figure_list_new (GtkWindow *parent, GnDocument *document)
{
  GnFigureList *self = g_object_new (GN_TYPE_FIGURE_LIST, "transient-for", parent, NULL);

  self->document = g_object_ref (document);
  g_signal_connect_swapped (document, "figures-changed", G_CALLBACK (fill), self);
  g_signal_connect_swapped (document, "runs-changed", G_CALLBACK (fill), self);
  fill (self);
  return self;
}
