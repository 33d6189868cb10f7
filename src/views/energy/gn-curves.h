/* The benchmarks that a view of frequency sweeps shows, each with its reference and its best point,
 * and the points that its marks stand for.
 */

#pragma once

#include "analysis/energy/gn-clock-advice.h"
#include "charts/lines/gn-line-chart.h"
#include "model/gn-run-set.h"

typedef struct
{
  const GnRunEntry *entry;
  GnAdvice advice;
  guint name_index; /* among the benchmarks of all open sweeps, so that ticking changes no look */
  GnViolation violation;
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
  guint n_sweeps;    /* among the picked runs */
  guint n_names;     /* one past the highest name_index */
  GPtrArray *curves; /* GnCurve, in the order of runs and benchmarks */
  GnGoal goal;
  GnEnergySource source;
  guint n_conflicts;          /* points at which the two energies conflict */
  const char *reference_kind; /* (nullable): "the top clocks" */
  char *reference_text;       /* "the top clocks (3505/1164 MHz)" */
  char *census;               /* how many benchmarks are good and bad */
  gboolean includes_idle;

  GArray *items;     /* GnCurvePoint, by the item of a mark */
  GPtrArray *groups; /* GnCurve or NULL, by the group of a mark */
};

GnCurves *gn_curves_new (GnRunSet *runs);

static inline GnCurve *
gn_curves_get (GnCurves *self, guint index)
{
  return self->curves->pdata[index];
}

/* Returns: (transfer none): a curve that lacks only its reference and best point */
GnCurve *gn_curves_add (GnCurves *self, const GnRunEntry *entry, const GnBenchmark *recorded);

/* @n_disputed: (out) (optional). Returns: (nullable): the first whose best point is disputed */
const GnCurve *gn_curves_find_disputed (GnCurves *self, guint *n_disputed);
/* Whether any has a best point. */
gboolean gn_curves_have_best (GnCurves *self);

/* Returns: the item that stands for @point from now on */
guint32 gn_curves_add_item (GnCurves *self, const GnCurve *curve, const GnSweepPoint *point);

/* Adds a series for each curve. A name's first curve gets the name's index as its group, which is
 * what links the list of benchmarks to the chart.
 * Returns: (transfer full): the series of each curve */
guint *gn_curves_add_series (GnCurves *self, GnLineChart *chart);

/* A further series of points that look like @curve's, without a legend entry. */
guint gn_curves_add_twin (GnCurves *self, GnLineChart *chart, const GnCurve *curve);

/* Returns: what @mark stands for; either field may be NULL */
GnCurvePoint gn_curves_find (GnCurves *self, GnMark mark);

/* Returns: for a heading, the energy that is not the one shown: "Power × Time" */
const char *gn_curves_name_rival (GnCurves *self);

/* Titles @chart, and gives it tooltips for these marks, and a key to the rings if it has them. */
void gn_curves_finish_chart (GnCurves *self, GnLineChart *chart, const char *title,
                             const char *subtitle, gboolean has_rings);

/* Each returns a new string: "3505/1164 MHz", and "time rises 1.2% from 3505/1013 MHz to ...". */
char *gn_clocks_dup_text (GnClocks clocks);
char *gn_violation_dup_text (const GnViolation *violation);

/* Returns: (transfer full): as an option takes them: "3505/1164" */
char *gn_clocks_dup_value (GnClocks clocks);

/* @kind: (nullable). Returns: (transfer full): "the top clocks (3505/1164 MHz)" */
char *gn_clocks_dup_named (const char *kind, GnClocks clocks);

/* The translated name of @quantity, and its unit. */
const char *gn_sweep_quantity_get_name (GnSweepQuantity quantity);
const char *gn_sweep_quantity_get_unit (GnSweepQuantity quantity);
