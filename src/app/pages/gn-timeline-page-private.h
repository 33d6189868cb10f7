#pragma once

#include "app/pages/gn-search-bar.h"
#include "app/pages/gn-timeline-page.h"
#include "charts/scene/gn-viewport.h"
#include "views/timeline/gn-timeline-view.h"

struct _GnTimelinePage
{
  GnPage parent_instance;

  GnSearchBar *search;
  GtkToggleButton *select_button;
  gboolean awaits_unfolding; /* the selection is to be brought into view once that is done */
  gboolean is_setting;       /* the change of an option is its own */
  gboolean awaits_range;     /* one has come from elsewhere, and may be out of sight */

  double scroll_from; /* where a drag of the scroll bar began, or NaN */

  /* A drag of the power. */
  GnTimelineChart *dragged; /* (nullable) */
  double seconds_per_pixel;
};

/* Each returns: (transfer none) (nullable) */
GnTimelineChart *gn_timeline_page_get_chart (GnTimelinePage *self);
const GnViewport *gn_timeline_page_get_viewport (GnTimelinePage *self);

/* Selects a slice and brings it into view: it unfolds its track, and zooms in if need be. */
void gn_timeline_page_go_to (GnTimelinePage *self, guint32 number);
/* It must have a viewport. */
void gn_timeline_page_zoom_to (GnTimelinePage *self, GnInterval range);
/* Like gn_page_set_seconds(), for a change that the page shows already. */
void gn_timeline_page_set_seconds (GnTimelinePage *self, const char *option, double seconds,
                                   double precision);

/* gn-timeline-page-input.c: the keys, the menu, and the drags that scroll and align. */
void gn_timeline_page_class_init_input (GnPageClass *klass);
void gn_timeline_page_init_input (GnTimelinePage *self);
