#include "config.h"

#include "app/pages/gn-power-page.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"

struct _GnPowerPage
{
  GnPage parent_instance;

  GtkWidget *drag_box;
  GtkToggleButton *measure_button;
  GtkWidget *idle_button;
};

G_DEFINE_FINAL_TYPE (GnPowerPage, gn_power_page, GN_TYPE_PAGE)

/* Only a log with times has joules. */
static gboolean
can_measure (GnPowerPage *self)
{
  GnResult *result = gn_page_get_result (GN_PAGE (self));

  return result != NULL && gn_result_uses_option (result, "from");
}

static void
update_drag (GnPowerPage *self)
{
  GnDragUse use =
      gtk_toggle_button_get_active (self->measure_button) ? GN_DRAG_MEASURES : GN_DRAG_ZOOMS;

  gn_chart_view_set_drag_use (gn_page_get_chart_view (GN_PAGE (self)),
                              can_measure (self) ? use : GN_DRAG_ONLY_ZOOMS);
}

static void
measured_cb (GnPage *page, const GnDraggedRange *range)
{
  gn_page_set_seconds (page, "from", range->from, range->per_pixel);
  gn_page_set_seconds (page, "to", range->to, range->per_pixel);
}

static void
gn_power_page_show_result (GnPage *page, GnResult *result)
{
  GnPowerPage *self = GN_POWER_PAGE (page);

  GN_PAGE_CLASS (gn_power_page_parent_class)->show_result (page, result);
  gtk_widget_set_visible (self->drag_box, can_measure (self));
  gtk_widget_set_visible (self->idle_button, can_measure (self));
  update_drag (self);
}

static void
gn_power_page_reset (GnPage *page)
{
  if (can_measure (GN_POWER_PAGE (page)))
    g_object_set (gn_page_get_view (page), "from", NULL, "to", NULL, NULL);
  GN_PAGE_CLASS (gn_power_page_parent_class)->reset (page);
}

static void
gn_power_page_class_init (GnPowerPageClass *klass)
{
  GN_PAGE_CLASS (klass)->show_result = gn_power_page_show_result;
  GN_PAGE_CLASS (klass)->reset = gn_power_page_reset;
}

static void
gn_power_page_init (GnPowerPage *self)
{
  GnOptionBar *bar = gn_page_get_option_bar (GN_PAGE (self));

  self->drag_box = gn_drag_switch_new (
      _ ("Measure"),
      _ ("Drag across the chart for the energy of a range; with Shift, a drag zooms"),
      _ ("Drag across the chart to zoom; with Shift, a drag measures"), &self->measure_button);
  gtk_widget_set_visible (self->drag_box, FALSE);
  gn_option_bar_add_lead (bar, self->drag_box);

  self->idle_button = g_object_new (
      GTK_TYPE_BUTTON, "label", _ ("Idle…"), "has-frame", FALSE, "visible", FALSE, "action-name",
      "win.idle-watts", "tooltip-text", _ ("State the idle power, for the energy above it"), NULL);
  gn_option_bar_add_tool (bar, self->idle_button);

  g_signal_connect_swapped (self->measure_button, "toggled", G_CALLBACK (update_drag), self);
  g_signal_connect_swapped (gn_page_get_chart_view (GN_PAGE (self)), "measured",
                            G_CALLBACK (measured_cb), self);
}
