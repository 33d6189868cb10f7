#include "config.h"

#include "app/chart/gn-chart-view-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/gn-accessible.h"

/* Chart text is a little smaller than the window's. */
#define FONT_SCALE 0.86

G_DEFINE_FINAL_TYPE (GnChartView, gn_chart_view, GTK_TYPE_WIDGET)

static void
forget_scene (GnChartView *self)
{
  g_clear_pointer (&self->picture, gn_scene_picture_free);
  g_clear_pointer (&self->scene, gn_scene_free);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

/* Whether it shows the button that resets a zoom is known from the layout. */
static void
invalidate (GnChartView *self)
{
  forget_scene (self);
  if (self->figure != NULL && (gtk_widget_get_child_visible (self->reset_button) ||
                               gn_options_is_set (GN_OPTIONS (self->figure), "x-range")))
    gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static GnScene *
ensure_scene (GnChartView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GnChart *shown = self->frame != NULL ? self->frame : self->chart;

  if (self->scene == NULL && shown != NULL && gtk_widget_get_width (widget) > 0 &&
      gtk_widget_get_height (widget) > 0)
    {
      const PangoFontDescription *font =
          pango_context_get_font_description (gtk_widget_get_pango_context (widget));
      double size = pango_units_to_double (pango_font_description_get_size (font));
      GnCanvas canvas = {
        .width = gtk_widget_get_width (widget),
        .height = gtk_widget_get_height (widget),
        .font_size = FONT_SCALE *
                     (pango_font_description_get_size_is_absolute (font) ? size : size * 96 / 72),
        .font_family = pango_font_description_get_family (font),
        .dark = adw_style_manager_get_dark (adw_style_manager_get_default ()),
        .on_screen = TRUE,
        .is_thumbnail = self->is_thumbnail,
        .high_contrast = adw_style_manager_get_high_contrast (adw_style_manager_get_default ()),
      };

      self->scene = gn_chart_layout (shown, &canvas, self->figure);
    }
  return self->scene;
}

static void
gn_chart_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GnChartView *self = GN_CHART_VIEW (widget);
  gboolean is_still = self->frame == NULL;

  if (ensure_scene (self) == NULL)
    return;
  if (self->picture == NULL)
    self->picture = gn_scene_picture_new (self->scene, gtk_widget_get_scale_factor (widget));

  gn_scene_picture_snapshot (self->picture, self->chart, is_still ? self->hovered : GN_NO_MARK,
                             is_still ? self->selected : GN_NO_MARK, snapshot);
  gn_chart_view_snapshot_zoom (self, snapshot);
}

static gboolean
is_interactive (GnChartView *self)
{
  return self->frame == NULL && ensure_scene (self) != NULL;
}

GnScene *
gn_chart_view_get_scene (GnChartView *self)
{
  return is_interactive (self) ? self->scene : NULL;
}

/* Tells a screen reader what the hover card would show. */
static void
announce_selection (GnChartView *self)
{
  g_autoptr (GnTooltip) tooltip = NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (self->chart != NULL && gn_mark_is_set (self->selected))
    tooltip = gn_chart_describe (self->chart, self->selected);
  if (tooltip != NULL)
    {
      g_string_append (text, tooltip->title);
      for (guint i = 0; i < tooltip->rows->len; i++)
        {
          const GnTooltipRow *row = &g_array_index (tooltip->rows, GnTooltipRow, i);

          g_string_append_printf (text, "; %s %s %s", row->label,
                                  row->value != NULL ? row->value : "",
                                  row->detail != NULL ? row->detail : "");
        }
    }
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  text->str, -1);
}

/* Assistive technology sees the pages of a stack that are not on screen, too. */
static void
update_name (GnChartView *self)
{
  const char *title = self->chart != NULL && gtk_widget_get_mapped (GTK_WIDGET (self))
                          ? gn_chart_get_title (self->chart)
                          : NULL;
  g_autofree char *name = title != NULL ? g_strdup_printf (_ ("Chart: %s"), title) : g_strdup ("");

  gn_widget_set_accessible_name (self, name);
}

static void
gn_chart_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GnChartView *self = GN_CHART_VIEW (widget);
  const GnCanvas *canvas = self->scene != NULL ? gn_scene_get_canvas (self->scene) : NULL;

  if (canvas == NULL || canvas->width != width || canvas->height != height)
    forget_scene (self);
  if (self->figure != NULL)
    gn_chart_view_allocate_zoom (self, width, height);
}

static void
gn_chart_view_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (gn_chart_view_parent_class)->system_setting_changed (widget, setting);
  invalidate (GN_CHART_VIEW (widget));
}

static void
gn_chart_view_dispose (GObject *object)
{
  GnChartView *self = GN_CHART_VIEW (object);

  g_clear_pointer (&self->reset_button, gtk_widget_unparent);
  g_clear_object (&self->figure);

  G_OBJECT_CLASS (gn_chart_view_parent_class)->dispose (object);
}

static void
gn_chart_view_finalize (GObject *object)
{
  GnChartView *self = GN_CHART_VIEW (object);

  g_clear_pointer (&self->picture, gn_scene_picture_free);
  g_clear_pointer (&self->scene, gn_scene_free);
  g_clear_object (&self->chart);
  g_clear_object (&self->frame);

  G_OBJECT_CLASS (gn_chart_view_parent_class)->finalize (object);
}

static guint
add_signal (const char *name, guint n_parameters)
{
  GType types[] = { G_TYPE_POINTER, G_TYPE_DOUBLE, G_TYPE_DOUBLE };

  return g_signal_newv (name, GN_TYPE_CHART_VIEW, G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, NULL, NULL,
                        NULL, NULL, G_TYPE_NONE, n_parameters, types);
}

static void
gn_chart_view_class_init (GnChartViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_chart_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = gn_chart_view_finalize;
  widget_class->snapshot = gn_chart_view_snapshot;
  widget_class->size_allocate = gn_chart_view_size_allocate;
  widget_class->system_setting_changed = gn_chart_view_system_setting_changed;

  add_signal ("hovered", 3);
  add_signal ("selected", 1);
  add_signal ("activated", 1);
  add_signal ("secondary", 3);
  add_signal ("back", 0);
  add_signal ("reset", 0);
  add_signal ("measured", 1);

  gn_chart_view_class_init_input (widget_class);
  gn_chart_view_class_init_zoom (widget_class);

  gtk_widget_class_set_css_name (widget_class, "chart");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void
gn_chart_view_init (GnChartView *self)
{

  self->hovered = self->selected = GN_NO_MARK;
  self->crosshair = NAN;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gn_chart_view_init_input (self);

  g_signal_connect_after (self, "map", G_CALLBACK (update_name), NULL);
  g_signal_connect_after (self, "unmap", G_CALLBACK (update_name), NULL);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (invalidate), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark",
                           G_CALLBACK (invalidate), self, G_CONNECT_SWAPPED);
}

void
gn_chart_view_set_chart (GnChartView *self, GnChart *chart)
{
  gn_chart_view_end_hover (self);
  g_set_object (&self->chart, chart);
  invalidate (self);
  update_name (self);
}

GnChart *
gn_chart_view_get_chart (GnChartView *self)
{
  return self->chart;
}

static void
figure_changed_cb (GnChartView *self)
{
  gn_chart_view_end_hover (self);
  invalidate (self);
}

void
gn_chart_view_set_figure (GnChartView *self, GnFigure *figure)
{
  self->figure = g_object_ref (figure);
  g_signal_connect_object (figure, "notify", G_CALLBACK (figure_changed_cb), self,
                           G_CONNECT_SWAPPED);
  gn_chart_view_init_zoom (self);
}

void
gn_chart_view_make_thumbnail (GnChartView *self)
{
  self->is_thumbnail = TRUE;
  g_object_set (self, "can-target", FALSE, "focusable", FALSE, NULL);
}

void
gn_chart_view_highlight (GnChartView *self, GnMark mark)
{
  self->hovered = mark;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
gn_chart_view_set_frame (GnChartView *self, GnChart *frame)
{
  if (g_set_object (&self->frame, frame))
    invalidate (self);
}

void
gn_chart_view_set_selection (GnChartView *self, GnMark mark)
{
  self->selected = mark;
  announce_selection (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

GnMark
gn_chart_view_get_selection (GnChartView *self)
{
  return self->selected;
}

void
gn_chart_view_select_item (GnChartView *self, guint32 item)
{
  gn_chart_view_set_selection (
      self, is_interactive (self) ? gn_scene_find_item (self->scene, item, NULL) : GN_NO_MARK);
}
