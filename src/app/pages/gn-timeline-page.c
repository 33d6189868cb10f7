#include "config.h"

#include "app/pages/gn-timeline-page-private.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"

/* A slice that is gone to is made this many pixels wide, if it is less than the first. */
#define THIN_PIXELS 3
#define REVEALED_PIXELS 60
#define THIN_RANGE 0.05 /* of the view */
#define ZOOM_MARGIN 0.1 /* of what is zoomed to, on each side */

G_DEFINE_FINAL_TYPE (GnTimelinePage, gn_timeline_page, GN_TYPE_PAGE)

static GnChartView *
get_chart_view (GnTimelinePage *self)
{
  return gn_page_get_chart_view (GN_PAGE (self));
}

GnTimelineChart *
gn_timeline_page_get_chart (GnTimelinePage *self)
{
  return GN_TIMELINE_CHART (gn_chart_view_get_chart (get_chart_view (self)));
}

const GnViewport *
gn_timeline_page_get_viewport (GnTimelinePage *self)
{
  GnScene *scene = gn_chart_view_get_scene (get_chart_view (self));

  return scene != NULL ? gn_scene_get_viewport (scene, 0) : NULL;
}

/* Returns: how far to pan for @map to show from @low to @high; if @centres, in its middle */
static double
measure_pan (const GnAxisMap *map, double low, double high, gboolean centres)
{
  double from = gn_axis_map_get_coordinate (map, low), to = gn_axis_map_get_coordinate (map, high);

  if (to > map->start + 1 && from < map->end - 1)
    return 0;
  if (centres && to - from < map->end - map->start)
    return (from + to - map->start - map->end) / 2;
  return from < map->start ? to - map->start - fmin (to - from, (map->end - map->start) / 2)
                           : from - map->end + fmin (to - from, (map->end - map->start) / 2);
}

static void
reveal (GnTimelinePage *self, GnMark mark, gboolean may_zoom)
{
  GnTimelineChart *chart = gn_timeline_page_get_chart (self);
  const GnViewport *shown = gn_timeline_page_get_viewport (self);
  const GnSlice *slice;
  GnViewport viewport;
  double line, right = 0;
  gboolean has_moved = FALSE;

  if (shown == NULL || mark.group > GN_GROUP_LANE ||
      gn_timeline_chart_get_lane (chart, mark) == GN_NONE)
    return;
  viewport = *shown;
  slice = gn_timeline_chart_get_slice (chart, mark);
  line = gn_timeline_chart_get_line (chart, mark);
  if (slice != NULL)
    {
      GnTimeline *timeline = gn_timeline_chart_get_shown (chart)->timeline;
      double start = gn_timeline_to_seconds (timeline, slice->start);
      double end = gn_timeline_to_seconds (timeline, slice->end);
      double pixels = (end - start) / (viewport.x.max - viewport.x.min) * viewport.plot.width;

      if (may_zoom && pixels > 0 && pixels < THIN_PIXELS)
        {
          double margin = (end - start) * (viewport.plot.width / REVEALED_PIXELS - 1) / 2;

          has_moved = gn_viewport_show (&viewport, start - margin, end + margin);
        }
      right = measure_pan (&viewport.x, start, end, TRUE);
    }
  if (gn_viewport_pan (&viewport, right,
                       measure_pan (&viewport.y, line - 0.5, line + 0.5, may_zoom)) ||
      has_moved)
    gn_viewport_store (&viewport, gn_page_get_figure (GN_PAGE (self)));
}

static void
select_row (GnTimelinePage *self)
{
  GnTimelineResult *result = GN_TIMELINE_RESULT (gn_page_get_result (GN_PAGE (self)));
  GnMark mark = gn_chart_view_get_selection (get_chart_view (self));

  gn_table_view_select (gn_page_get_table_view (GN_PAGE (self)),
                        result != NULL && mark.group < GN_GROUP_LANE
                            ? gn_timeline_result_find_row (result, mark.item)
                            : GN_NONE);
}

/* Millions of rows take time and memory, which a folded table is not worth. */
static void
update_table (GnTimelinePage *self)
{
  GnResult *result = gn_page_get_result (GN_PAGE (self));
  gboolean is_shown = gtk_widget_get_visible (GTK_WIDGET (gn_page_get_table_box (GN_PAGE (self))));

  gn_table_view_set_table (gn_page_get_table_view (GN_PAGE (self)),
                           result != NULL && is_shown ? gn_result_get_table (result) : NULL);
  select_row (self);
}

static void
set_selection (GnTimelinePage *self, GnMark mark)
{
  /* A merged slice stays selected in a zoom that draws it by itself. */
  if (mark.group < GN_GROUP_LANE)
    mark.group %= GN_GROUP_MERGED;
  gn_chart_view_set_selection (get_chart_view (self), mark);
  select_row (self);
}

/* In the chart and the table; it is brought into view. */
static void
select_mark (GnTimelinePage *self, GnMark mark)
{
  set_selection (self, mark);
  reveal (self, mark, FALSE);
}

void
gn_timeline_page_go_to (GnTimelinePage *self, guint32 number)
{
  GnTimelineChart *chart = gn_timeline_page_get_chart (self);
  GnMark mark = gn_timeline_chart_mark_slice (chart, number);
  const GnLanes *lanes = gn_timeline_chart_get_shown (chart)->lanes;

  set_selection (self, mark);
  self->awaits_unfolding = FALSE;
  for (guint32 i = gn_timeline_chart_get_own_lane (chart, number); i != GN_NONE;
       i = gn_lanes_get (lanes, i)->parent)
    if (gn_lanes_get (lanes, i)->is_folded)
      {
        gn_timeline_view_set_folded (gn_page_get_view (GN_PAGE (self)), gn_lanes_get (lanes, i),
                                     FALSE);
        self->awaits_unfolding = TRUE;
      }
  if (!self->awaits_unfolding)
    reveal (self, mark, TRUE);
}

void
gn_timeline_page_set_seconds (GnTimelinePage *self, const char *option, double seconds,
                              double precision)
{
  self->is_setting = TRUE;
  gn_page_set_seconds (GN_PAGE (self), option, seconds, precision);
  self->is_setting = FALSE;
}

static GnTimeline *
get_timeline (GnTimelinePage *self)
{
  return gn_timeline_chart_get_shown (gn_timeline_page_get_chart (self))->timeline;
}

void
gn_timeline_page_zoom_to (GnTimelinePage *self, GnInterval range)
{
  GnViewport viewport = *gn_timeline_page_get_viewport (self);
  double start = gn_timeline_to_seconds (get_timeline (self), range.start);
  double length = (range.end - range.start) / 1e9;

  if (gn_viewport_show (&viewport, start - ZOOM_MARGIN * length,
                        start + (1 + ZOOM_MARGIN) * length))
    gn_viewport_store (&viewport, gn_page_get_figure (GN_PAGE (self)));
}

/* Another page may lead here with a range that is a sliver of the run, such as a GPU's gap. */
static void
reveal_range (GnTimelinePage *self)
{
  const GnViewport *viewport = gn_timeline_page_get_viewport (self);
  const GnTimelineShown *shown =
      viewport != NULL ? gn_timeline_chart_get_shown (gn_timeline_page_get_chart (self)) : NULL;
  double from, to;

  if (shown == NULL || !shown->has_range)
    return;
  from = fmax (gn_timeline_to_seconds (shown->timeline, shown->range.start), viewport->x.min);
  to = fmin (gn_timeline_to_seconds (shown->timeline, shown->range.end), viewport->x.max);
  if (to - from < THIN_RANGE * (viewport->x.max - viewport->x.min))
    gn_timeline_page_zoom_to (self, shown->range);
}

static gboolean
gn_timeline_page_follow_option (GnPage *page, const char *option)
{
  GnTimelinePage *self = GN_TIMELINE_PAGE (page);

  if (g_str_equal (option, "from") || g_str_equal (option, "to"))
    self->awaits_range =
        !self->is_setting && !gn_document_is_restoring (gn_page_get_document (page));
  return FALSE;
}

static void
measured_cb (GnTimelinePage *self, const GnDraggedRange *range)
{
  gn_timeline_page_set_seconds (self, "from", fmax (range->from, 0), range->per_pixel);
  gn_timeline_page_set_seconds (self, "to", fmax (range->to, 0), range->per_pixel);
}

/* Returns: what stands in @next (nullable) for the selection of the chart on screen */
static GnMark
carry_selection (GnTimelinePage *self, GnTimelineChart *next)
{
  GnTimelineChart *chart = gn_timeline_page_get_chart (self);
  GnMark mark = gn_chart_view_get_selection (get_chart_view (self));
  guint32 lane = chart != NULL ? gn_timeline_chart_get_lane (chart, mark) : GN_NONE;

  if (lane == GN_NONE || next == NULL ||
      gn_timeline_chart_get_shown (chart)->timeline != gn_timeline_chart_get_shown (next)->timeline)
    return GN_NO_MARK;
  if (mark.group < GN_GROUP_LANE)
    return mark;
  lane = gn_lanes_find (gn_timeline_chart_get_shown (next)->lanes,
                        gn_lanes_get (gn_timeline_chart_get_shown (chart)->lanes, lane)->id);
  return lane != GN_NONE ? gn_timeline_chart_mark_lane (next, lane) : GN_NO_MARK;
}

static void
gn_timeline_page_show_result (GnPage *page, GnResult *result)
{
  GnTimelinePage *self = GN_TIMELINE_PAGE (page);
  GnTimelineResult *own = GN_TIMELINE_RESULT (result);
  GnMark mark =
      carry_selection (self, own != NULL ? GN_TIMELINE_CHART (gn_result_get_chart (result)) : NULL);

  gn_chart_view_set_chart (get_chart_view (self),
                           own != NULL ? gn_result_get_chart (result) : NULL);
  gn_chart_view_set_frame (get_chart_view (self), NULL);
  gn_search_bar_set_matches (self->search, own != NULL ? own->matches : NULL,
                             own != NULL ? own->found : NULL);
  gn_chart_view_set_selection (get_chart_view (self), mark);
  update_table (self);
  if (gn_mark_is_set (mark) && self->awaits_unfolding)
    reveal (self, mark, TRUE);
  if (self->awaits_range)
    reveal_range (self);
  self->awaits_unfolding = FALSE;
  self->awaits_range &= result == NULL;
}

static void
gn_timeline_page_mark_selected (GnPage *page, GnMark mark)
{
  select_mark (GN_TIMELINE_PAGE (page), mark.group <= GN_GROUP_LANE ? mark : GN_NO_MARK);
}

static void
gn_timeline_page_row_selected (GnPage *page, guint32 row)
{
  GnTimelinePage *self = GN_TIMELINE_PAGE (page);
  GnMark mark = GN_NO_MARK;

  if (row != GN_NONE)
    mark = gn_timeline_chart_mark_slice (
        gn_timeline_page_get_chart (self),
        gn_timeline_result_get_slice (GN_TIMELINE_RESULT (gn_page_get_result (page)), row));
  gn_chart_view_set_selection (get_chart_view (self), mark);
  reveal (self, mark, FALSE);
}

static void
gn_timeline_page_row_activated (GnPage *page, guint32 row)
{
  gn_timeline_page_go_to (
      GN_TIMELINE_PAGE (page),
      gn_timeline_result_get_slice (GN_TIMELINE_RESULT (gn_page_get_result (page)), row));
}

static void
gn_timeline_page_mark_activated (GnPage *page, GnMark mark)
{
  if (mark.group == GN_GROUP_LANE)
    gtk_widget_activate_action (GTK_WIDGET (page), "timeline.fold", NULL);
}

/* The selected slice goes first, and the range after it. */
static void
gn_timeline_page_reset (GnPage *page)
{
  if (!gn_mark_is_set (gn_chart_view_get_selection (gn_page_get_chart_view (page))))
    g_object_set (gn_page_get_view (page), "from", NULL, "to", NULL, NULL);
  GN_PAGE_CLASS (gn_timeline_page_parent_class)->reset (page);
}

static void
gn_timeline_page_constructed (GObject *object)
{
  GnTimelinePage *self = GN_TIMELINE_PAGE (object);

  G_OBJECT_CLASS (gn_timeline_page_parent_class)->constructed (object);

  self->search =
      gn_search_bar_add (GN_PAGE (self), _ ("Search slices"), _ ("Text, MPI_* or /regex/"));
  g_signal_connect_object (gn_page_get_table_box (GN_PAGE (self)), "notify::visible",
                           G_CALLBACK (update_table), self, G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->search, "found", G_CALLBACK (gn_timeline_page_go_to), self);
}

static void
gn_timeline_page_finalize (GObject *object)
{
  g_clear_object (&GN_TIMELINE_PAGE (object)->dragged);

  G_OBJECT_CLASS (gn_timeline_page_parent_class)->finalize (object);
}

static void
gn_timeline_page_class_init (GnTimelinePageClass *klass)
{
  GnPageClass *page_class = GN_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = gn_timeline_page_constructed;
  G_OBJECT_CLASS (klass)->finalize = gn_timeline_page_finalize;
  page_class->show_result = gn_timeline_page_show_result;
  page_class->follow_option = gn_timeline_page_follow_option;
  page_class->mark_selected = gn_timeline_page_mark_selected;
  page_class->mark_activated = gn_timeline_page_mark_activated;
  page_class->row_selected = gn_timeline_page_row_selected;
  page_class->row_activated = gn_timeline_page_row_activated;
  page_class->reset = gn_timeline_page_reset;
  gn_timeline_page_class_init_input (page_class);
}

static void
update_drag (GnTimelinePage *self)
{
  gn_chart_view_set_drag_use (get_chart_view (self),
                              gtk_toggle_button_get_active (self->select_button) ? GN_DRAG_MEASURES
                                                                                 : GN_DRAG_ZOOMS);
}

static void
gn_timeline_page_init (GnTimelinePage *self)
{
  gn_option_bar_add_lead (
      gn_page_get_option_bar (GN_PAGE (self)),
      gn_drag_switch_new (
          _ ("Select"),
          _ ("Drag across the chart to narrow all pages to a range; with Shift, a drag zooms"),
          _ ("Drag across the chart to zoom; with Shift, a drag selects a range"),
          &self->select_button));
  g_signal_connect_swapped (self->select_button, "toggled", G_CALLBACK (update_drag), self);
  update_drag (self);
  g_signal_connect_swapped (get_chart_view (self), "measured", G_CALLBACK (measured_cb), self);
  gn_chart_view_keep_zoom_for_menu (get_chart_view (self));
  gn_timeline_page_init_input (self);
}
