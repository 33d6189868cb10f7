/* The base of the views of frequency sweeps. Its options choose the benchmarks ("benchmark",
 * "only", "tolerance"), the point that they are measured from ("reference") and what counts as best
 * ("goal", "max-slowdown", "energy-from").
 */

#pragma once

#include "views/energy/gn-curves.h"
#include "views/gn-view.h"

#define GN_TYPE_CLOCKS_VIEW (gn_clocks_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnClocksView, gn_clocks_view, GN, CLOCKS_VIEW, GnView)

struct _GnClocksViewClass
{
  GnViewClass parent_class;
};

/* The premise "energy-from", without a control, for the views that only pass it on. */
extern const GnOption gn_energy_from_option;

/* Returns: (transfer none): what the options choose, which the result keeps */
GnCurves *gn_clocks_view_resolve (GnView *self, GnRequest *request, GError **error);

/* Appends the memory clock and the core clock. @clocks: (nullable) */
void gn_clocks_table_append_clocks (GnTable *table, const GnClocks *clocks);

/* Adds "benchmark,mem_mhz,core_mhz", and "run" before them if there are several sweeps... */
void gn_clocks_table_add_key (GnTable *table, GnCurves *curves);
/* ...and appends their cells. @point: (nullable) */
void gn_clocks_table_append_key (GnTable *table, GnCurves *curves, const GnCurve *curve,
                                 const GnSweepPoint *point);

/* Likewise for the energy that is not the one shown, as a last column where the two conflict. */
void gn_clocks_table_add_rival (GnTable *table, GnCurves *curves);
void gn_clocks_table_append_rival (GnTable *table, GnCurves *curves, const GnCurve *curve,
                                   const GnSweepPoint *point);

/* Says so in @result if a list given when reading has left out some benchmarks. */
void gn_result_announce_benchmark_list (GnResult *result, guint n_read, guint n_recorded);

/* Returns: (transfer full): "least energy within 5% slowdown" */
char *gn_goal_dup_text (const GnGoal *goal);

#define GN_TYPE_CLOCKS_RESULT (gn_clocks_result_get_type ())
G_DECLARE_FINAL_TYPE (GnClocksResult, gn_clocks_result, GN, CLOCKS_RESULT, GnResult)

struct _GnClocksResult
{
  GnResult parent_instance;

  GnCurves *curves;
};
