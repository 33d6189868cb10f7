#include "config.h"

#include "app/pages/routines/gn-zoom-animation.h"

#include "charts/tree/gn-tree-chart.h"

#define ZOOM_MS 320

typedef struct
{
  GnChartView *view;
  const guint32 *from;
} Zoom;

static void
animate_cb (double progress, gpointer data)
{
  const Zoom *zoom = data;
  GnChart *chart = gn_chart_view_get_chart (zoom->view);
  g_autoptr (GnChart) frame = NULL;

  if (GN_IS_TREE_CHART (chart) && progress < 1)
    frame = gn_tree_chart_get_frame (chart, *zoom->from, progress);
  gn_chart_view_set_frame (zoom->view, frame);
}

AdwAnimation *
gn_zoom_animation_new (GnChartView *view, const guint32 *from)
{
  Zoom *zoom = g_memdup2 (&(Zoom){ view, from }, sizeof (Zoom));
  AdwAnimation *self =
      adw_timed_animation_new (GTK_WIDGET (view), 0, 1, ZOOM_MS,
                               adw_callback_animation_target_new (animate_cb, zoom, g_free));

  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (self), ADW_EASE_IN_OUT_CUBIC);
  return self;
}

void
gn_zoom_animation_stop (AdwAnimation *self)
{
  if (adw_animation_get_state (self) == ADW_ANIMATION_PLAYING)
    adw_animation_skip (self);
}
