/* The base of the views of sweeps. Its options choose the benchmarks ("benchmark",
 * "only", "tolerance"), the point that they are measured from ("reference") and what counts as best
 * ("goal", "max-slowdown", "energy-from").
 */

#pragma once

#include "views/gn-view.h"
#include "views/sweep/gn-curves.h"

#define GN_TYPE_SETTINGS_VIEW (gn_settings_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnSettingsView, gn_settings_view, GN, SETTINGS_VIEW, GnView)

struct _GnSettingsViewClass
{
  GnViewClass parent_class;

  /* Optional: whether its chart shows the benchmarks that are not picked, too. */
  gboolean (*shows_crowd) (GnView *self, GnCurves *curves);
};

/* "goal", "max-slowdown" and "energy-from", without controls, for views that only pass them on. */
#define GN_N_SWEEP_PREMISES 3
extern const GnOption gn_sweep_premises[GN_N_SWEEP_PREMISES];

/* The option "at" of the views that seek a best setting, which leaves them only those points. */
extern const GnOption gn_held_knob_option;

/* Returns: (transfer none): what the options choose, which the result keeps */
GnCurves *gn_settings_view_resolve (GnView *self, GnRequest *request, GError **error);

/* Says so in @result if a list given when reading has left out some benchmarks. */
void gn_result_announce_benchmark_list (GnResult *result, guint n_read, guint n_recorded);

/* Likewise if some of @curves lack the reference, and so have no row. */
void gn_result_announce_unreferenced (GnResult *result, GnCurves *curves);

#define GN_TYPE_SETTINGS_RESULT (gn_settings_result_get_type ())
G_DECLARE_FINAL_TYPE (GnSettingsResult, gn_settings_result, GN, SETTINGS_RESULT, GnResult)

struct _GnSettingsResult
{
  GnResult parent_instance;

  GnCurves *curves;
  GnCurvePoint fastest, best; /* of all configurations of a tuned program; either may be empty */
};
