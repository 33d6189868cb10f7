/* The benchmarks that a view of sweeps shows, each with its reference and its best point,
 * and the points that its marks stand for.
 */

#pragma once

#include "analysis/energy/gn-advice.h"
#include "charts/lines/gn-line-chart.h"
#include "model/gn-run-set.h"
#include "views/gn-choices.h"
#include "views/sweep/gn-sweep-quantity.h"

/* More benchmarks of one sweep than this are a tangle, if each has a look of its own. */
#define GN_MAX_CURVE_LINES 8

typedef struct
{
  const GnRunEntry *entry;
  GnAdvice advice;
  guint name_index;   /* among the benchmarks of all open sweeps, so that ticking changes no look */
  GnBenchmark held;   /* its points at one value of the outer knob, if it is kept to those */
  GArray *violations; /* GnViolation */
} GnCurve;

typedef struct
{
  const GnCurve *curve;
  const GnSweepPoint *point;
} GnCurvePoint;

#define GN_TYPE_CURVES (gn_curves_get_type ())
G_DECLARE_FINAL_TYPE (GnCurves, gn_curves, GN, CURVES, GObject)

struct _GnCurves
{
  GObject parent_instance;

  GnRunSet *runs;
  GPtrArray *sweeps; /* GnRunEntry: among the picked runs */
  GPtrArray *knobs;  /* GnKnob: each that they have, once */
  gboolean has_outer_knob;
  gboolean is_at_one_value; /* of that, so the benchmarks have no other points */
  gboolean are_clocks;      /* those of every sweep */
  guint n_names;            /* one past the highest name_index */
  GnChoices *benchmarks;    /* those names; the result owns them */
  GPtrArray *crowd;  /* GnCurve, in the order of runs and benchmarks: all that no filter drops... */
  GPtrArray *curves; /* ...and those of them that are picked */
  gboolean has_picks; /* some benchmarks are named */
  GnGoal goal;
  GnEnergySource source;
  guint n_conflicts;          /* points at which the two energies conflict */
  const char *reference_kind; /* (nullable): "the top clocks" */
  char *reference_text;       /* "the top clocks (3505/1164 MHz)" */
  char *census;               /* (nullable): how many benchmarks are good and bad */
  gboolean includes_idle;

  gboolean colors_sweeps; /* in the chart */
  GArray *items;          /* GnCurvePoint, by the item of a mark */
  GPtrArray *groups;      /* GnCurve or NULL, by the group of a mark */
};

GnCurves *gn_curves_new (GnRunSet *runs);
void gn_curves_add_sweep (GnCurves *self, const GnRunEntry *entry);

static inline GnCurve *
gn_curves_get (GnCurves *self, guint index)
{
  return self->curves->pdata[index];
}

static inline GnSweep *
gn_curves_get_sweep (GnCurves *self, guint index)
{
  return gn_run_get_sweep (((const GnRunEntry *) self->sweeps->pdata[index])->run);
}

/* @held: the value of the outer knob to keep to, or NaN
 * Returns: (transfer none) (nullable): a curve of the crowd, which lacks only its reference and
 * best point; NULL if it has no point there */
GnCurve *gn_curves_add (GnCurves *self, const GnRunEntry *entry, const GnBenchmark *recorded,
                        double held, double tolerance);
/* Adds each value of the outer knobs to @choices, and to @values (element-type double). */
void gn_curves_add_outer_choices (GnCurves *self, GnChoices *choices, GArray *values);

/* @curves: (element-type GnCurve). Returns: (transfer container) (element-type GnAdvice): of those
 * that belong to @entry */
GPtrArray *gn_curves_list_advices (GPtrArray *curves, const GnRunEntry *entry);
/* Returns: whether some sweep has more than GN_MAX_CURVE_LINES among @curves (element-type GnCurve)
 */
gboolean gn_curves_are_many (GnCurves *self, GPtrArray *curves);
/* Returns: (transfer full): its benchmark, and its run if there are several */
char *gn_curves_dup_full_name (GnCurves *self, const GnCurve *curve);

/* @n_disputed: (out) (optional). Returns: (nullable): the first whose best point is disputed */
const GnCurve *gn_curves_find_disputed (GnCurves *self, guint *n_disputed);

/* Returns: the item that stands for @point from now on */
guint32 gn_curves_add_item (GnCurves *self, const GnCurve *curve, const GnSweepPoint *point);

/* Adds a series for each curve. A name's first curve gets the name's index as its group, which is
 * what links the list of benchmarks to the chart.
 * @is_overlaid: sweeps share panels, so that colours have to tell them apart
 * Returns: (transfer full): the series of each curve */
guint *gn_curves_add_series (GnCurves *self, GnLineChart *chart, gboolean is_overlaid);
/* Keeps those groups empty instead, for a chart that has no series for benchmarks. */
void gn_curves_reserve_series (GnCurves *self, GnLineChart *chart);
/* Or makes each a gray line, which the curves of that name share. */
void gn_curves_add_gray_series (GnCurves *self, GnLineChart *chart);

/* A further series of points that look like @curve's, without a legend entry. */
guint gn_curves_add_twin (GnCurves *self, GnLineChart *chart, const GnCurve *curve);

/* Returns: what @mark stands for; either field may be NULL */
GnCurvePoint gn_curves_find (GnCurves *self, GnMark mark);

/* Returns: for a heading, the energy that is not the one shown: "Power × Time" */
const char *gn_curves_name_rival (GnCurves *self);

/* Explain the rings: of a benchmark's best setting, and of the best for all of them. */
void gn_curves_name_ring (GnCurves *self, GnLineChart *chart);
void gn_curves_name_common_ring (GnCurves *self, GnLineChart *chart);

/* Titles @chart, with what a reader must know of its energy. */
void gn_curves_title_chart (GnCurves *self, GnChart *chart, const char *title,
                            const char *subtitle);
/* Gives it tooltips for these marks. */
void gn_curves_describe_marks (GnCurves *self, GnChart *chart);

static inline const GnKnobs *
gn_curve_get_knobs (const GnCurve *self)
{
  return self->advice.benchmark->knobs;
}

static inline const GnViolation *
gn_curve_get_violation (const GnCurve *self, guint index)
{
  return &g_array_index (self->violations, GnViolation, index);
}

/* Returns: (nullable) */
const GnViolation *gn_curve_find_worst_violation (const GnCurve *self);

/* Returns: (transfer full): "0.03%" or "+1.2%"; a tiny step keeps its first digit */
char *gn_violation_dup_size (const GnViolation *self, gboolean has_sign);

/* Each returns a new string: "3505/1164 MHz"; with a @kind (nullable), "the top clocks (3505/1164
 * MHz)"; "time rises 1.2% from 3505/1013 MHz to ..."; and a sentence on the worst of those. */
char *gn_curve_dup_setting (const GnCurve *self, const GnSweepPoint *point);
char *gn_name_setting (const GnKnobs *knobs, const char *kind, GnSweepSetting setting);
char *gn_curve_describe_violation (const GnCurve *self, const GnViolation *violation);
char *gn_curve_describe_violations (const GnCurve *self);
