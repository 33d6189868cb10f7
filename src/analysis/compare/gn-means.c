#include "config.h"

#include "analysis/compare/gn-means.h"

#include "analysis/tree/gn-tree-copy.h"
#include "model/gn-format.h"
#include "model/gn-statistics.h"

static gboolean
all_have (GPtrArray *runs, GType part)
{
  for (guint i = 0; i < runs->len; i++)
    if (gn_run_get_part (runs->pdata[i], part) == NULL)
      return FALSE;
  return TRUE;
}

/* Returns: (nullable): the metric of @tree that can be added to @wanted */
static const GnMetric *
find_like (GnCallTree *tree, const GnMetric *wanted)
{
  guint index = gn_call_tree_find_metric (tree, wanted->name);
  const GnMetric *metric = index != GN_NONE ? gn_call_tree_get_metric (tree, index) : NULL;

  return metric != NULL && !isnan (gn_unit_factor (metric->unit, wanted->unit)) ? metric : NULL;
}

static gboolean
all_have_metric (GPtrArray *runs, const GnMetric *metric)
{
  for (guint i = 0; i < runs->len; i++)
    if (find_like (gn_run_get_call_tree (runs->pdata[i]), metric) == NULL)
      return FALSE;
  return TRUE;
}

static void
add_metric (GnTreeBuilder *builder, GnCallTree *tree, const guint32 *united, const GnMetric *wanted,
            guint n_runs)
{
  const GnMetric *metric = find_like (tree, wanted);
  double factor = gn_unit_factor (metric->unit, wanted->unit);
  guint index = gn_tree_builder_metric (
      builder, &(GnMetricInfo){ wanted->name, wanted->description, wanted->unit, wanted->digits,
                                wanted->is_gauge, GN_GIVEN_BOTH });
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);

  for (guint32 i = 0; i < metric->n_ranks; i++)
    gn_tree_builder_declare_rank (builder, index, metric->ranks[i]);
  for (guint32 i = 0; i < n_locations; i++)
    {
      gsize n_samples;
      const GnSample *samples = gn_metric_get_samples_at (metric, i, &n_samples);
      guint32 location = gn_tree_builder_copy_location (builder, &locations[i]);

      for (gsize j = 0; j < n_samples; j++)
        gn_tree_builder_add (
            builder, index,
            &(GnSample){ location, united[samples[j].node], factor * samples[j].inclusive / n_runs,
                         factor * samples[j].exclusive / n_runs, samples[j].calls / n_runs },
            metric->stats != NULL && factor == 1 ? &metric->stats[samples + j - metric->samples]
                                                 : NULL);
    }
}

GnCallTree *
gn_mean_call_tree (GPtrArray *runs)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  GnCallTree *first = gn_run_get_call_tree (runs->pdata[0]);
  g_autoptr (GPtrArray) shared = g_ptr_array_new ();

  if (!all_have (runs, GN_TYPE_CALL_TREE))
    return NULL;
  for (guint j = 0; j < gn_call_tree_get_n_metrics (first); j++)
    if (all_have_metric (runs, gn_call_tree_get_metric (first, j)))
      g_ptr_array_add (shared, (gpointer) gn_call_tree_get_metric (first, j));
  for (guint i = 0; i < runs->len; i++)
    {
      GnCallTree *tree = gn_run_get_call_tree (runs->pdata[i]);
      g_autofree guint32 *united = gn_unite_tree (builder, tree, NULL);

      for (guint j = 0; j < shared->len; j++)
        add_metric (builder, tree, united, shared->pdata[j], runs->len);
    }
  return gn_tree_builder_finish (builder);
}

static void
add_to_mean (double *mean, double value, guint n_runs)
{
  *mean = gn_add_known (*mean, value / n_runs);
}

static void
add_loads (GnShare *mean, const GnShare *share)
{
  if (share->loads == NULL)
    return;
  if (mean->loads == NULL)
    mean->loads = g_array_new (FALSE, TRUE, sizeof (double));
  g_array_set_size (mean->loads, MAX (mean->loads->len, share->loads->len));
  for (guint i = 0; i < share->loads->len; i++)
    g_array_index (mean->loads, double, i) += g_array_index (share->loads, double, i);
}

/* What the repeats say of one share of the mean. */
typedef struct
{
  GArray *seconds; /* double, of the repeats that have it */
  guint n_loaded;
} Tally;

static void
free_tally (gpointer data)
{
  g_array_unref (((Tally *) data)->seconds);
  g_free (data);
}

static void
add_share (GHashTable *tallies, GnShare *mean, const GnShare *share, guint n_runs)
{
  Tally *tally = g_hash_table_lookup (tallies, mean);

  if (tally == NULL)
    {
      tally = g_new0 (Tally, 1);
      tally->seconds = g_array_new (FALSE, TRUE, sizeof (double));
      g_hash_table_insert (tallies, mean, tally);
    }
  g_array_append_val (tally->seconds, share->seconds);
  gn_share_inherit (mean, share);
  tally->n_loaded += share->loads != NULL;
  add_to_mean (&mean->percent, share->percent, n_runs);
  add_loads (mean, share);
}

static void
finish_share (gpointer key, gpointer value, gpointer n_runs)
{
  GnShare *mean = key;
  Tally *tally = value;
  double *seconds;

  mean->repeats = GPOINTER_TO_UINT (n_runs);
  seconds = (gpointer) g_array_set_size (tally->seconds, mean->repeats)->data;
  mean->seconds = gn_mean (seconds, mean->repeats);
  mean->min = gn_minimum (seconds, mean->repeats);
  mean->max = gn_maximum (seconds, mean->repeats);
  mean->stddev = gn_deviation (seconds, mean->repeats);
  gn_share_set_quartiles (mean, seconds, mean->repeats);
  for (guint i = 0; mean->loads != NULL && i < mean->loads->len; i++)
    g_array_index (mean->loads, double, i) /= tally->n_loaded;
}

static void
add_stage (GHashTable *tallies, GnBreakdown *breakdown, const GnStage *stage, guint n_runs)
{
  gboolean is_new = gn_breakdown_find_stage (breakdown, stage->name) == NULL;
  GnStage *mean = gn_breakdown_ensure_stage (breakdown, stage->name);

  mean->load_kind =
      is_new || mean->load_kind == stage->load_kind ? stage->load_kind : GN_LOADS_NONE;
  mean->is_main |= stage->is_main;
  add_to_mean (&mean->seconds, stage->seconds, n_runs);
  /* A repeat without it has measured everything. */
  if (!isnan (stage->measured_percent))
    mean->measured_percent = (isnan (mean->measured_percent) ? 100 : mean->measured_percent) -
                             (100 - stage->measured_percent) / n_runs;
  add_to_mean (&mean->summary_seconds, stage->summary_seconds, n_runs);
  add_to_mean (&mean->summary_percent, stage->summary_percent, n_runs);
  for (guint i = 0; i < stage->shares->len; i++)
    {
      const GnShare *share = stage->shares->pdata[i];
      GnShare *mean_share = gn_stage_ensure_share (mean, share->name);

      add_share (tallies, mean_share, share, n_runs);
      for (guint j = 0; j < share->parts->len; j++)
        {
          const GnShare *part = share->parts->pdata[j];

          add_share (tallies, gn_share_ensure_part (mean_share, part->name), part, n_runs);
        }
    }
}

static gboolean
all_have_stage (GPtrArray *runs, const char *name)
{
  for (guint i = 0; i < runs->len; i++)
    if (gn_breakdown_find_stage (gn_run_get_breakdown (runs->pdata[i]), name) == NULL)
      return FALSE;
  return TRUE;
}

GnBreakdown *
gn_mean_breakdown (GPtrArray *runs)
{
  g_autoptr (GHashTable) tallies = g_hash_table_new_full (NULL, NULL, NULL, free_tally);
  g_autoptr (GnBreakdown) mean = NULL;
  double total = 0;

  if (!all_have (runs, GN_TYPE_BREAKDOWN))
    return NULL;

  mean = gn_breakdown_new_like (gn_run_get_breakdown (runs->pdata[0]));
  for (guint i = 0; i < runs->len; i++)
    {
      GnBreakdown *breakdown = gn_run_get_breakdown (runs->pdata[i]);

      total += gn_breakdown_get_total_seconds (breakdown) / runs->len;
      for (guint j = 0; j < gn_breakdown_get_n_stages (breakdown); j++)
        {
          const GnStage *stage = gn_breakdown_get_stage (breakdown, j);

          if (i > 0 ? gn_breakdown_find_stage (mean, stage->name) != NULL
                    : all_have_stage (runs, stage->name))
            add_stage (tallies, mean, stage, runs->len);
        }
    }
  gn_breakdown_set_total_seconds (mean, total);
  g_hash_table_foreach (tallies, finish_share, GUINT_TO_POINTER (runs->len));
  return gn_breakdown_get_n_stages (mean) > 0 ? g_steal_pointer (&mean) : NULL;
}

GnKernels *
gn_mean_kernels (GPtrArray *runs)
{
  const guint n_runs = runs->len;
  g_autoptr (GnKernels) sums = NULL;
  const GnKernel *kernels;
  GnKernels *mean;
  guint n_kernels;

  if (n_runs == 0 || !all_have (runs, GN_TYPE_KERNELS))
    return NULL;

  sums = gn_kernels_new ();
  for (guint i = 0; i < n_runs; i++)
    {
      kernels = gn_kernels_get_kernels (gn_run_get_kernels (runs->pdata[i]), &n_kernels);
      for (guint j = 0; j < n_kernels; j++)
        if (!isnan (kernels[j].total_s))
          gn_kernels_add_total (sums, gn_kernels_ensure (sums, kernels[j].name), kernels[j].calls,
                                kernels[j].total_s, NAN);
    }
  gn_kernels_finish (sums);

  mean = gn_kernels_new ();
  kernels = gn_kernels_get_kernels (sums, &n_kernels);
  for (guint i = 0; i < n_kernels; i++)
    gn_kernels_add_total (mean, gn_kernels_ensure (mean, kernels[i].name),
                          (kernels[i].calls + n_runs - 1) / n_runs, kernels[i].total_s / n_runs,
                          NAN);
  for (guint i = 0; i < n_runs; i++)
    gn_kernels_add_counters_of (mean, gn_run_get_kernels (runs->pdata[i]));
  gn_kernels_finish (mean);
  return mean;
}
