#include "config.h"

#include "app/figure/gn-target-panel.h"

#include <glib/gi18n.h>

#include "app/figure/gn-setting-form.h"
#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "charts/output/gn-sheet.h"
#include "model/gn-text.h"

#define MAX_ROWS 200 /* further series are picked in the preview */
/* GTK 4.8 mismeasures a label that both wraps and ellipsizes, if it is as short as "io". */
#define MAX_NAME_CHARS 64
#define SWATCH_SIZE 16

struct _GnTargetPanel
{
  AdwBin parent_instance;

  GtkStack *stack;
  GtkListBox *frame_list, *series_list;
  GtkWidget *series_group, *order_group;
  GtkLabel *heading;
  AdwBin *form_bin;
  AdwActionRow *order_row;

  GnSubject whole;
  GnSettingForm *form; /* (nullable): that of the selected target */
  GnTargetKind selected_kind;
  char *selected_key;
  GPtrArray *listed[2]; /* GnTarget: those of the two lists */
};

G_DEFINE_FINAL_TYPE (GnTargetPanel, gn_target_panel, ADW_TYPE_BIN)

static const GnTarget *
find_selected (GnTargetPanel *self)
{
  return self->form != NULL
             ? gn_scene_find_target (self->whole.scene, self->selected_kind, self->selected_key)
             : NULL;
}

static GtkListBox *
get_list (GnTargetPanel *self, gboolean of_series)
{
  return of_series ? self->series_list : self->frame_list;
}

/* Returns: (transfer full) */
static char *
name_target (const GnTarget *target)
{
  if (target->kind == GN_TARGET_TITLE)
    return g_strdup (_ ("Title"));
  if (target->kind == GN_TARGET_AXIS)
    return g_strdup (target->is_vertical ? _ ("Vertical Axis") : _ ("Horizontal Axis"));
  return gn_text_shorten (target->key, MAX_NAME_CHARS);
}

static void
draw_swatch_cb (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
  const GnColor *color = data;

  cairo_arc (cr, width / 2.0, height / 2.0, SWATCH_SIZE / 2.0 - 0.5, 0, 2 * G_PI);
  cairo_set_source_rgb (cr, color->red, color->green, color->blue);
  cairo_fill_preserve (cr);
  cairo_set_source_rgba (cr, 0.5, 0.5, 0.5, 0.6);
  cairo_set_line_width (cr, 1);
  cairo_stroke (cr);
}

static GtkWidget *
row_new (const GnTarget *target)
{
  g_autofree char *title = name_target (target);
  g_autofree char *text =
      gn_text_shorten (target->text != NULL ? target->text : "", MAX_NAME_CHARS);
  gboolean says_more = *text != '\0' && !g_str_equal (text, title);
  g_autofree char *name = g_strjoin (", ", title, says_more ? text : NULL, NULL);
  AdwActionRow *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, "activatable", TRUE, NULL);

  /* Only now, or they would first be taken for markup. */
  g_object_set (row, "title", title, "subtitle", says_more ? text : "", NULL);
  gn_widget_replace_accessible_name (row, name);
  if (target->kind == GN_TARGET_SERIES)
    {
      GtkDrawingArea *swatch =
          g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", SWATCH_SIZE, NULL);

      gtk_drawing_area_set_draw_func (swatch, draw_swatch_cb,
                                      g_memdup2 (&target->look.color, sizeof (GnColor)), g_free);
      adw_action_row_add_prefix (row, GTK_WIDGET (swatch));
    }
  adw_action_row_add_suffix (row, gtk_image_new_from_icon_name ("go-next-symbolic"));
  return GTK_WIDGET (row);
}

/* The figures on a sheet are edited on their own pages. */
static gboolean
is_editable (GnTargetPanel *self, const GnTarget *target)
{
  return target->kind == GN_TARGET_TITLE || !GN_IS_SHEET (self->whole.chart);
}

static void
fill_list (GnTargetPanel *self, gboolean of_series)
{
  GPtrArray *targets = gn_scene_list_targets (self->whole.scene);
  GtkListBox *list = get_list (self, of_series);
  GtkWidget *focus = gtk_widget_get_focus_child (GTK_WIDGET (list));
  int position = focus != NULL && gtk_widget_is_focus (focus)
                     ? gtk_list_box_row_get_index (GTK_LIST_BOX_ROW (focus))
                     : -1;

  gn_list_box_clear (list);
  g_ptr_array_set_size (self->listed[of_series], 0);
  for (guint i = 0; i < targets->len && self->listed[of_series]->len < MAX_ROWS; i++)
    {
      GnTarget *target = targets->pdata[i];

      if ((target->kind == GN_TARGET_SERIES) != of_series || !is_editable (self, target))
        continue;
      g_ptr_array_add (self->listed[of_series], target);
      gtk_list_box_append (list, row_new (target));
    }
  if (position >= 0 && gtk_list_box_get_row_at_index (list, position) != NULL)
    gtk_widget_grab_focus (GTK_WIDGET (gtk_list_box_get_row_at_index (list, position)));
}

static void
fill_lists (GnTargetPanel *self)
{
  fill_list (self, FALSE);
  fill_list (self, TRUE);
  gtk_widget_set_visible (self->series_group, self->listed[TRUE]->len > 0);
}

/* Returns: (transfer container) (element-type utf8): the keys of the series that can be reordered.
 * @position: (out): that of the selected one, or GN_NONE */
static GPtrArray *
list_order (GnTargetPanel *self, guint *position)
{
  GPtrArray *targets = gn_scene_list_targets (self->whole.scene), *keys = g_ptr_array_new ();

  *position = GN_NONE;
  for (guint i = 0; i < targets->len; i++)
    {
      GnTarget *target = targets->pdata[i];

      if (target->kind != GN_TARGET_SERIES || (target->traits & GN_HAS_ORDER) == 0)
        continue;
      if (target == find_selected (self))
        *position = keys->len;
      g_ptr_array_add (keys, target->key);
    }
  return keys;
}

static void
update_order (GnTargetPanel *self)
{
  guint position;
  g_autoptr (GPtrArray) keys = list_order (self, &position);
  /* Translators: the place of a series among all */
  g_autofree char *place = g_strdup_printf (_ ("%u of %u"), position + 1, keys->len);

  gtk_widget_set_visible (self->order_group, position != GN_NONE && keys->len > 1);
  adw_action_row_set_subtitle (self->order_row, place);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "target.move-up", position > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "target.move-down", position + 1 < keys->len);
}

static void
move_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnTargetPanel *self = GN_TARGET_PANEL (widget);
  guint position;
  g_autoptr (GPtrArray) keys = list_order (self, &position);
  guint wanted = g_str_equal (action, "target.move-up") ? position - 1 : position + 1;

  if (position == GN_NONE || wanted >= keys->len)
    return;
  g_ptr_array_insert (keys, (int) wanted, g_ptr_array_remove_index (keys, position));
  g_ptr_array_add (keys, NULL);
  g_object_set (self->whole.figure, "order", keys->pdata, NULL);
}

static void
reset_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  if (GN_TARGET_PANEL (widget)->form != NULL)
    gn_setting_form_reset (GN_TARGET_PANEL (widget)->form);
}

static void
drop_form (GnTargetPanel *self)
{
  if (self->form != NULL)
    gn_setting_form_set_subject (self->form, NULL);
  self->form = NULL;
  g_clear_pointer (&self->selected_key, g_free);
}

static void
back_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnTargetPanel *self = GN_TARGET_PANEL (widget);
  const GnTarget *left = find_selected (self);
  gboolean of_series = left != NULL && left->kind == GN_TARGET_SERIES;
  guint position;

  gn_target_panel_select (self, NULL);
  if (g_ptr_array_find (self->listed[of_series], left, &position))
    gtk_widget_grab_focus (
        GTK_WIDGET (gtk_list_box_get_row_at_index (get_list (self, of_series), (int) position)));
}

static void
row_activated_cb (GnTargetPanel *self, GtkListBoxRow *row, GtkListBox *list)
{
  gn_target_panel_select (
      self, self->listed[list == self->series_list]->pdata[gtk_list_box_row_get_index (row)]);
}

static void
gn_target_panel_dispose (GObject *object)
{
  GnTargetPanel *self = GN_TARGET_PANEL (object);

  drop_form (self);
  g_clear_pointer (&self->listed[FALSE], g_ptr_array_unref);
  g_clear_pointer (&self->listed[TRUE], g_ptr_array_unref);

  G_OBJECT_CLASS (gn_target_panel_parent_class)->dispose (object);
}

static void
gn_target_panel_class_init (GnTargetPanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_target_panel_dispose;

  g_signal_new ("selected", GN_TYPE_TARGET_PANEL, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);

  gtk_widget_class_install_action (widget_class, "target.back", NULL, back_cb);
  gtk_widget_class_install_action (widget_class, "target.reset", NULL, reset_cb);
  gtk_widget_class_install_action (widget_class, "target.move-up", NULL, move_cb);
  gtk_widget_class_install_action (widget_class, "target.move-down", NULL, move_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, GDK_ALT_MASK, "target.back",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Up, GDK_ALT_MASK, "target.move-up",
                                       NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Down, GDK_ALT_MASK, "target.move-down",
                                       NULL);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               RESOURCE_PATH "/ui/gn-target-panel.ui");
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, stack);
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, frame_list);
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, series_list);
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, series_group);
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, order_group);
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, heading);
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, form_bin);
  gtk_widget_class_bind_template_child (widget_class, GnTargetPanel, order_row);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
}

static void
gn_target_panel_init (GnTargetPanel *self)
{
  self->listed[FALSE] = g_ptr_array_new ();
  self->listed[TRUE] = g_ptr_array_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "target.back", FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "target.move-up", FALSE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "target.move-down", FALSE);
}

void
gn_target_panel_set_subject (GnTargetPanel *self, const GnSubject *whole)
{
  GnSubject subject = *whole;

  self->whole = *whole;
  subject.target = find_selected (self);
  if (subject.target == NULL)
    {
      gn_target_panel_select (self, NULL);
      return;
    }
  gn_setting_form_set_subject (self->form, &subject);
  update_order (self);
}

static void
show_form (GnTargetPanel *self, const GnTarget *target)
{
  g_autofree char *heading = name_target (target);
  GnSubject subject = self->whole;

  subject.target = target;
  self->selected_kind = target->kind;
  self->selected_key = g_strdup (target->key);
  self->form = gn_setting_form_new (gn_target_settings[target->kind], &subject);
  adw_bin_set_child (self->form_bin, GTK_WIDGET (self->form));
  gtk_label_set_text (self->heading, heading);
  gtk_stack_set_visible_child_name (self->stack, "settings");
  gtk_widget_child_focus (GTK_WIDGET (self->form), GTK_DIR_TAB_FORWARD);
}

void
gn_target_panel_select (GnTargetPanel *self, const GnTarget *target)
{
  if (target != NULL && !is_editable (self, target))
    target = NULL;
  drop_form (self);
  if (target != NULL)
    {
      show_form (self, target);
    }
  else
    {
      fill_lists (self);
      gtk_stack_set_visible_child_name (self->stack, "list");
    }
  update_order (self);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "target.back", target != NULL);
  g_signal_emit_by_name (self, "selected", target);
}

gboolean
gn_target_panel_commit (GnTargetPanel *self)
{
  return self->form == NULL || gn_setting_form_commit (self->form);
}
