/* Runs that are compared across sizes, in their series, with their fits and efficiencies. */

#pragma once

#include "analysis/balance/gn-work.h"
#include "analysis/scaling/gn-scaling-fit.h"
#include "analysis/scaling/gn-series.h"
#include "analysis/tree/gn-elapsed.h"

typedef struct
{
  GnFit amdahl, model; /* each is set only if its status is GN_FIT_OK */
  GnFitStatus amdahl_status, model_status, prediction_status;
  double predicted; /* at the target, or NaN */
} GnForecast;

typedef struct
{
  GnElapsed *times;
  double factor; /* to the unit of the study */
} GnScalingProfile;

typedef struct
{
  char *name; /* NULL if it is the only one */
  gboolean is_mixed;
  GArray *line; /* GnScalingPoint, by rising x: its finished runs; none if it is mixed */
  const GnScalingPoint *baseline;
  /* What its own scaling is judged from. Against another build, that would mix in how the two
   * differ; other threads per rank only use the cores in another way. */
  const GnScalingPoint *origin;
  GnForecast forecast;
} GnScalingSeries;

typedef struct
{
  GnRunSet *runs;
  GArray *points;      /* GnScalingPoint, by row */
  GArray *profiles;    /* nullable: GnScalingProfile, by row, where call trees were timed */
  GArray *series;      /* GnScalingSeries */
  const char *against; /* nullable: the fact that the study varies, if not the cores */
  const char *routine; /* nullable: the one that was timed */
  double target;       /* where to predict the time, or NaN */
  GnScalingKind kind;
  const GnScalingPoint *baseline; /* NULL if each series has its own */
  gboolean hides_fits;
  char *subject;      /* what was timed: "Solve › Communications" */
  const char *stage;  /* nullable: the one that was timed */
  const char *metric; /* nullable: that of the call trees that were timed */
  gboolean is_in_seconds;
  const char *unit;
  guint time_digits;  /* 0 for times that are as the files give them */
  guint ratio_digits; /* what the least precise time supports */
} GnScalingStudy;

void gn_scaling_study_clear (GnScalingStudy *self);

/* Compares the points with their baselines, and draws a line through each of @series (element-type
 * GnSeriesInfo). Without a common baseline, that of a series is its run on fewest cores. */
void gn_scaling_study_set_series (GnScalingStudy *self, GArray *series);

static inline GnScalingSeries *
gn_scaling_study_get_series (const GnScalingStudy *self, guint index)
{
  return &g_array_index (self->series, GnScalingSeries, index);
}

/* Whether its time is whole, as gn_run_has_whole_time() tells. */
gboolean gn_scaling_study_trusts (const GnScalingStudy *self, const GnScalingPoint *point);

/* What a run of @series at @x would measure if it took @time. */
GnScalingPoint gn_scaling_study_imagine (const GnScalingStudy *self, const GnScalingSeries *series,
                                         double x, double time);

/* Whether more cores should make it faster. */
gboolean gn_scaling_study_is_strong (const GnScalingStudy *study);

/* Fits @line, which is that of a series or of one routine in it, and predicts the study's target.
 */
GnForecast gn_forecast_make (const GnScalingStudy *study, GArray *line);

/* The POP efficiencies compare a run with itself, so they need no baseline, and hold for strong and
 * weak scaling alike. */
typedef struct
{
  const GnScalingPoint *point;
  GnPop pop;
} GnPopPoint;

/* Whether some run has the times of several ranks, which the efficiencies need. */
gboolean gn_scaling_may_have_pop (const GnScalingStudy *study);

/* @waiting: patterns, as in gn-waiting.h. Returns: (transfer full) (element-type GnPopPoint): the
 * runs that record their waiting, by series and then by x */
GArray *gn_scaling_measure_pop (const GnScalingStudy *study, const char *const *waiting,
                                GCancellable *cancellable);
