/* Hovering, clicking and stepping through the marks of a chart view. */

#include "config.h"

#include "app/chart/gn-chart-view-private.h"

#include <math.h>

#include "app/gn-widgets.h"

static GnMark
pick (GnChartView *self, double x, double y)
{
  return gn_chart_view_get_scene (self) != NULL ? gn_scene_pick (self->scene, x, y) : GN_NO_MARK;
}

static void
set_crosshair (GnChartView *self, double x)
{
  if (x != self->crosshair && !(isnan (x) && isnan (self->crosshair)))
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->crosshair = x;
}

/* Lights @mark, and has the one that is @described shown. */
static void
hover (GnChartView *self, GnMark mark, GnMark described, double x, double y)
{
  if (!gn_mark_equal (mark, self->hovered))
    {
      if (gn_mark_is_set (mark) != (gtk_widget_get_cursor (GTK_WIDGET (self)) != NULL))
        gtk_widget_set_cursor_from_name (GTK_WIDGET (self),
                                         gn_mark_is_set (mark) ? "pointer" : NULL);
      self->hovered = mark;
      gtk_widget_queue_draw (GTK_WIDGET (self));
    }
  g_signal_emit_by_name (self, "hovered", &described, x, y);
}

void
gn_chart_view_end_hover (GnChartView *self)
{
  set_crosshair (self, NAN);
  hover (self, GN_NO_MARK, GN_NO_MARK, 0, 0);
}

static void
select_by_user (GnChartView *self, GnMark mark)
{
  gn_chart_view_set_selection (self, mark);
  g_signal_emit_by_name (self, "selected", &mark);
}

GnPoint
gn_chart_view_locate_selection (GnChartView *self)
{
  const GnViewport *viewport = gn_chart_view_find_viewport (self, (GnPoint){ 0 });
  GnRect box = { 0, 0, gtk_widget_get_width (GTK_WIDGET (self)),
                 gtk_widget_get_height (GTK_WIDGET (self)) };

  if (viewport != NULL)
    box = viewport->plot;
  if (self->selected.item != GN_NONE && gn_chart_view_get_scene (self) != NULL)
    gn_scene_find_item (self->scene, self->selected.item, &box);
  return (GnPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

static void
motion_cb (GnChartView *self, double x, double y)
{
  GnMark mark, crosshair;
  double value;

  /* GTK repeats the last position after every relayout, which would undo the keyboard's hover. */
  if (fabs (x - self->pointer.x) < 0.01 && fabs (y - self->pointer.y) < 0.01)
    return;

  self->pointer = GRAPHENE_POINT_INIT (x, y);
  if (self->drag.stage == GN_DRAG_MOVING || gn_chart_view_get_scene (self) == NULL)
    return;

  /* A point or a bar speaks for itself. Elsewhere in a plot the crosshair reads all series. */
  mark = pick (self, x, y);
  crosshair = gn_chart_find_crosshair (self->chart, self->scene, x, y, &value);
  set_crosshair (self, gn_mark_is_set (crosshair) ? value : NAN);
  if (gn_mark_is_set (crosshair) && mark.item == GN_NONE)
    {
      guint panel = gn_scene_find_panel (self->scene, (GnPoint){ x, y });

      hover (self, mark, crosshair,
             gn_axis_map_get_coordinate (&gn_scene_get_viewport (self->scene, panel)->x, value), y);
    }
  else
    hover (self, mark, mark, x, y);
}

void
gn_chart_view_click (GnChartView *self, GnPoint point)
{
  GnMark mark = pick (self, point.x, point.y);

  if (gn_chart_view_get_scene (self) != NULL)
    select_by_user (self, mark);
  if (gn_mark_is_set (mark))
    g_signal_emit_by_name (self, "activated", &mark);
}

/* Not on the release: the motion that GTK makes up after a relayout can cancel a quick click. */
static void
pressed_cb (GnChartView *self, int n_press, double x, double y, GtkGestureSingle *gesture)
{
  guint button = gtk_gesture_single_get_current_button (gesture);
  GnMark mark = pick (self, x, y);

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (button == GDK_BUTTON_SECONDARY)
    {
      gn_chart_view_end_hover (self);
      if ((self->keeps_zoom_for_menu && self->drag.stage != GN_DRAG_MOVING) ||
          !gn_chart_view_leave_zoom (self))
        g_signal_emit_by_name (self, "secondary", &mark, x, y);
    }
  else if (button == GN_BUTTON_BACK)
    {
      g_signal_emit_by_name (self, "back");
    }
  /* Where a drag zooms, only its end tells whether it was a click. */
  else if (button == GDK_BUTTON_PRIMARY &&
           gn_chart_view_find_viewport (self, (GnPoint){ x, y }) == NULL)
    {
      gn_chart_view_click (self, (GnPoint){ x, y });
    }
}

static gboolean
step_cb (GtkWidget *widget, GVariant *direction, gpointer data)
{
  GnChartView *self = GN_CHART_VIEW (widget);
  GnPoint point;

  if (gn_chart_view_get_scene (self) == NULL)
    return TRUE;

  select_by_user (self, gn_chart_step (self->chart, self->scene, self->selected,
                                       g_variant_get_uint32 (direction)));
  point = gn_chart_view_locate_selection (self);
  set_crosshair (self, NAN);
  hover (self, self->selected, self->selected, point.x, point.y);
  return TRUE;
}

static gboolean
activate_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GnChartView *self = GN_CHART_VIEW (widget);
  GnMark mark = self->selected;

  if (gn_mark_is_set (mark))
    g_signal_emit_by_name (self, "activated", &mark);
  return TRUE;
}

static gboolean
escape_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  if (!gn_chart_view_leave_zoom (GN_CHART_VIEW (widget)))
    g_signal_emit_by_name (widget, "reset");
  return TRUE;
}

static gboolean
menu_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GnChartView *self = GN_CHART_VIEW (widget);
  GnMark mark = self->selected;
  GnPoint point;

  if (gn_chart_view_get_scene (self) == NULL)
    return FALSE;

  point = gn_chart_view_locate_selection (self);
  gn_chart_view_end_hover (self);
  g_signal_emit_by_name (self, "secondary", &mark, point.x, point.y);
  return TRUE;
}

void
gn_chart_view_class_init_input (GtkWidgetClass *widget_class)
{
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Left, 0, step_cb, "u", GN_STEP_LEFT);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Right, 0, step_cb, "u", GN_STEP_RIGHT);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Up, 0, step_cb, "u", GN_STEP_UP);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Down, 0, step_cb, "u", GN_STEP_DOWN);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Return, 0, activate_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_KP_Enter, 0, activate_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_space, 0, activate_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Menu, 0, menu_cb, NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, menu_cb, NULL);
  gtk_widget_class_add_binding_signal (widget_class, GDK_KEY_BackSpace, 0, "back", NULL);
  gtk_widget_class_add_binding (widget_class, GDK_KEY_Escape, 0, escape_cb, NULL);
}

void
gn_chart_view_init_input (GnChartView *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "enter", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (gn_chart_view_end_hover), self);
  gtk_widget_add_controller (widget, motion);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (gn_chart_view_end_hover), self);
  gtk_widget_add_controller (widget, focus);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
}
