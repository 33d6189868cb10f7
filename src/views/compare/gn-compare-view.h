/* The base of the views that compare two runs, either of which may be a group of repeats. They are
 * those of gn_view_find_pair(). To GnExploreView it adds the
 * option "data", which chooses between call trees, breakdowns and kernels.
 */

#pragma once

#include "analysis/compare/gn-difference.h"
#include "analysis/tree/gn-explore.h"
#include "views/tree/gn-explore-view.h"

#define GN_TYPE_COMPARE_VIEW (gn_compare_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnCompareView, gn_compare_view, GN, COMPARE_VIEW, GnExploreView)

struct _GnCompareViewClass
{
  GnExploreViewClass parent_class;
};

typedef enum
{
  GN_COMPARE_NORMALIZED = 1 << 0, /* each run in percent of its own total */
  GN_COMPARE_ELAPSED = 1 << 1,    /* a time is that of the longest thread of the longest rank */
} GnCompareFlags;

/* For subclasses. The result keeps the pair and the difference; the caption of its sizes says what
 * was measured. Returns: (transfer none) (nullable) */
GnDifference *gn_compare_view_resolve (GnView *self, GnRequest *request, GnCompareFlags flags,
                                       GError **error);

/* Returns: (transfer full): "before (base) → after" */
char *gn_pair_dup_title (const GnPair *pair);

/* Returns: (transfer full): a bar for each side of @node */
GnChart *gn_difference_draw_sides (GnDifference *difference, const GnPair *pair, GnMeasure measure,
                                   guint32 node);

#define GN_TYPE_COMPARE_RESULT (gn_compare_result_get_type ())
G_DECLARE_FINAL_TYPE (GnCompareResult, gn_compare_result, GN, COMPARE_RESULT, GnResult)

struct _GnCompareResult
{
  GnResult parent_instance;

  GnDifference *difference;
  char *metrics[GN_N_SIDES]; /* what each side measured */
  gboolean skips_time;       /* the base has a time, but only something else is on both sides */
  char *lost_names;          /* (nullable): why the routines of the sides cannot be matched */
  guint32 root;              /* the node that the table and the chart start from */
  GArray *nodes;             /* (nullable): guint32, by row of the table of diff */
  GnMatches *matches;        /* (nullable): what the search of diff has found */
};
