/* The loads of one run's classes, as the imbalance view shows them: in tables and in a chart. */

#pragma once

#include "analysis/balance/gn-balance.h"
#include "charts/gn-chart.h"
#include "model/gn-table.h"

typedef enum
{
  GN_LOAD_CHART_AUTO,
  GN_LOAD_CHART_BARS,
  GN_LOAD_CHART_LINES,
  GN_LOAD_CHART_HEAT_MAP,
} GnLoadChart;

#define GN_TYPE_CLASS_LOADS (gn_class_loads_get_type ())
G_DECLARE_FINAL_TYPE (GnClassLoads, gn_class_loads, GN, CLASS_LOADS, GObject)

struct _GnClassLoads
{
  GObject parent_instance;

  GnRun *run;
  gboolean is_per_rank;
  guint n_loads;   /* of each class: one for each rank, or the highest and the lowest */
  GArray *classes; /* GnBalance; the index of an unbalanced one is its row in the summary */

  /* For the view to set. The arrays are by class. */
  gboolean *is_shown;
  guint *styles;
  GnLoadChart chart;
};

/* @stage: (nullable): one of @run's. @waiting: patterns, as in gn-waiting.h */
GnClassLoads *gn_class_loads_new (GnRun *run, const GnStage *stage, const char *const *waiting);

static inline const GnBalance *
gn_class_loads_get (GnClassLoads *self, guint index)
{
  return &g_array_index (self->classes, GnBalance, index);
}

/* Returns: (transfer full): its name, marked if it is waiting */
char *gn_class_loads_dup_name (GnClassLoads *self, guint class_index);
/* Returns: NaN if the file lacks it */
double gn_class_loads_get_load (GnClassLoads *self, guint class_index, guint index);
/* Returns: (nullable): where load @index was measured */
const char *gn_class_loads_get_host (GnClassLoads *self, guint index);

/* All three return (transfer full). The summary has a row for each unbalanced class, and the
 * records one for each load. */
GnTable *gn_class_loads_make_summary (GnClassLoads *self);
GnTable *gn_class_loads_make_records (GnClassLoads *self);
GnChart *gn_class_loads_make_chart (GnClassLoads *self);

/* Returns: the class that a mark of the chart belongs to, or GN_NONE */
guint gn_class_loads_find_class (GnClassLoads *self, GnMark mark);
