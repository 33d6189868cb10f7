#include "config.h"

#include "analysis/compare/gn-difference.h"

#include "analysis/balance/gn-waiting.h"
#include "analysis/compare/gn-moved-routines.h"
#include "analysis/tree/gn-reduce.h"
#include "analysis/tree/gn-tree-copy.h"
#include "model/gn-format.h"

#define MAX_CAUSES 10
#define MIN_CAUSE_SHARE 0.05
#define MIN_MATCHED_PERCENT 50

G_DEFINE_TYPE (GnDifference, gn_difference, G_TYPE_OBJECT)

static void
gn_difference_finalize (GObject *object)
{
  GnDifference *self = GN_DIFFERENCE (object);

  g_clear_object (&self->sizes);
  for (GnSide side = 0; side < GN_N_SIDES; side++)
    {
      g_free (self->spreads[side][GN_MEASURE_TOTAL]);
      g_free (self->spreads[side][GN_MEASURE_SELF]);
      g_free (self->has_node[side]);
    }

  G_OBJECT_CLASS (gn_difference_parent_class)->finalize (object);
}

static void
gn_difference_class_init (GnDifferenceClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_difference_finalize;
}

static void
gn_difference_init (GnDifference *self)
{
}

/* Returns: (transfer full): the union, with operand n as rank n */
static GnCallTree *
unite (const GnOperand *operands, guint n_operands, const GnMetricInfo *metric,
       GCancellable *cancellable)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  GnMetricInfo info = *metric;
  gboolean overlaps = FALSE;

  for (guint i = 0; i < n_operands; i++)
    overlaps |= operands[i].values->metric->overlaps;
  info.given = GN_GIVEN_BOTH;
  gn_tree_builder_metric (builder, &info);
  for (guint i = 0; i < n_operands && !g_cancellable_is_cancelled (cancellable); i++)
    {
      GnTreeValues *values = operands[i].values;
      g_autoptr (GHashTable) moved =
          i > 0 ? gn_find_moved_routines (operands[0].values->tree, values->tree) : NULL;
      g_autofree guint32 *united = gn_unite_tree (builder, values->tree, moved);
      guint32 location = gn_tree_builder_location (builder, i, NULL, 0);

      for (guint32 node = 1; node < values->nodes[GN_TREE_TOP].end; node++)
        if (values->presence[node] != GN_NODE_ABSENT)
          gn_tree_builder_add (
              builder, 0,
              &(GnSample){ location, united[node], operands[i].factor * values->inclusive[node],
                           overlaps ? NAN : operands[i].factor * values->exclusive[node], NAN },
              NULL);
    }
  return gn_tree_builder_finish (builder);
}

static void
add_known (GnMoments *spread, double value)
{
  if (isfinite (value))
    gn_moments_add (spread, value);
}

static void
add_run (GnDifference *self, GnCallTree *tree, guint index, const GnOperand *operand)
{
  GnSide side = operand->side;
  gsize n_samples, next = 0;
  const GnSample *samples =
      gn_metric_get_samples_at (gn_call_tree_get_metric (tree, 0), index, &n_samples);

  for (guint32 node = 1; node < self->n_nodes; node++)
    {
      gboolean is_there = next < n_samples && samples[next].node == node;
      GnSample sample = is_there ? samples[next++] : (GnSample){ 0 };

      self->has_node[side][node] |= is_there;
      add_known (&self->spreads[side][GN_MEASURE_TOTAL][node], sample.inclusive);
      add_known (&self->spreads[side][GN_MEASURE_SELF][node], sample.exclusive);
    }
  self->has_node[side][GN_TREE_TOP] = TRUE;
  add_known (&self->spreads[side][GN_MEASURE_TOTAL][GN_TREE_TOP], operand->factor * operand->total);
  self->n_runs[side]++;
}

static void
find_sizes (GnDifference *self, GnCallTree *tree)
{
  GnTreeValues *sizes = gn_tree_values_new (tree, &GN_SELECTION_DEFAULT);

  sizes->inclusive = g_new0 (double, self->n_nodes);
  sizes->exclusive = g_new0 (double, self->n_nodes);
  for (guint32 node = self->n_nodes - 1; node > GN_TREE_TOP; node--)
    {
      double children = sizes->inclusive[node];

      if (!self->has_node[GN_SIDE_BASE][node] && !self->has_node[GN_SIDE_OTHER][node])
        continue;
      for (GnSide side = 0; side < GN_N_SIDES; side++)
        sizes->inclusive[node] =
            fmax (sizes->inclusive[node],
                  fmax (self->spreads[side][GN_MEASURE_TOTAL][node].mean,
                        children + self->spreads[side][GN_MEASURE_SELF][node].mean));
      sizes->exclusive[node] = sizes->inclusive[node] - children;
      sizes->inclusive[sizes->nodes[node].parent] += sizes->inclusive[node];
      sizes->presence[node] = GN_NODE_MEASURED;
    }
  gn_tree_values_link (sizes);
  self->sizes = sizes;
}

double
gn_operand_find_factor (GnTreeValues *values, const GnMetric *metric)
{
  double total = values->inclusive[GN_TREE_TOP];

  if (metric == NULL)
    return total > 0 && !values->metric->is_gauge ? 100 / total : NAN;
  /* Without a unit, only the name tells that two metrics measure the same. */
  if (g_str_equal (values->metric->name, metric->name) ||
      (metric->unit != NULL && *metric->unit != '\0'))
    return gn_unit_factor (values->metric->unit, metric->unit);
  return NAN;
}

GnDifference *
gn_difference_new (const GnOperand *operands, guint n_operands, const GnMetricInfo *metric,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GnCallTree) tree = unite (operands, n_operands, metric, cancellable);
  GnDifference *self;

  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  self = g_object_new (GN_TYPE_DIFFERENCE, NULL);
  self->n_nodes = gn_call_tree_get_n_nodes (tree);
  for (GnSide side = 0; side < GN_N_SIDES; side++)
    {
      self->spreads[side][GN_MEASURE_TOTAL] = g_new0 (GnMoments, self->n_nodes);
      self->spreads[side][GN_MEASURE_SELF] = g_new0 (GnMoments, self->n_nodes);
      self->has_node[side] = g_new0 (guint8, self->n_nodes);
    }
  for (guint i = 0; i < n_operands; i++)
    add_run (self, tree, i, &operands[i]);
  find_sizes (self, tree);
  return self;
}

static double
mean_of (GnDifference *self, GnSide side, GnMeasure measure, guint32 node)
{
  const GnMoments *spread = &self->spreads[side][measure][node];

  return spread->n > 0 ? spread->mean : NAN;
}

double
gn_difference_get_value (GnDifference *self, GnSide side, GnMeasure measure, guint32 node)
{
  return self->has_node[side][node] ? mean_of (self, side, measure, node) : NAN;
}

double
gn_difference_get_change (GnDifference *self, GnMeasure measure, guint32 node)
{
  return mean_of (self, GN_SIDE_OTHER, measure, node) - mean_of (self, GN_SIDE_BASE, measure, node);
}

double
gn_difference_get_percent (GnDifference *self, GnMeasure measure, guint32 node)
{
  double base = mean_of (self, GN_SIDE_BASE, measure, node);

  return base != 0 ? 100 * gn_difference_get_change (self, measure, node) / base : NAN;
}

GnTreeValues *
gn_difference_dup_side (GnDifference *self, GnSide side)
{
  GnTreeValues *values = gn_tree_values_new (self->sizes->tree, &GN_SELECTION_DEFAULT);

  values->inclusive = g_new0 (double, self->n_nodes);
  values->exclusive = g_new0 (double, self->n_nodes);
  for (guint32 node = GN_TREE_TOP + 1; node < self->n_nodes; node++)
    if (self->has_node[side][node])
      {
        values->presence[node] = GN_NODE_MEASURED;
        values->inclusive[node] = mean_of (self, side, GN_MEASURE_TOTAL, node);
        values->exclusive[node] = mean_of (self, side, GN_MEASURE_SELF, node);
      }
  gn_tree_values_link (values);
  return values;
}

double
gn_difference_get_matched (GnDifference *self, GnSide side)
{
  double all = 0, matched = 0;

  for (guint32 node = 1; node < self->n_nodes; node++)
    {
      double value = fmax (self->spreads[side][GN_MEASURE_SELF][node].mean, 0);

      all += value;
      if (self->has_node[GN_SIDE_BASE][node] && self->has_node[GN_SIDE_OTHER][node])
        matched += value;
    }
  return all > 0 ? 100 * (matched / all) : NAN;
}

gboolean
gn_difference_has_little_in_common (GnDifference *self)
{
  return gn_difference_get_matched (self, GN_SIDE_BASE) < MIN_MATCHED_PERCENT &&
         gn_difference_get_matched (self, GN_SIDE_OTHER) < MIN_MATCHED_PERCENT;
}

gboolean
gn_difference_has_common_path (GnDifference *self)
{
  for (guint32 node = 1; node < self->n_nodes; node++)
    if (self->has_node[GN_SIDE_BASE][node] && self->has_node[GN_SIDE_OTHER][node])
      return TRUE;
  return FALSE;
}

GArray *
gn_difference_rank (GnDifference *self, GnMeasure measure, guint32 root)
{
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree double *sizes = g_new (double, self->n_nodes);

  for (guint32 node = MAX (root, 1); node < self->sizes->nodes[root].end; node++)
    if (gn_tree_values_has_node (self->sizes, node))
      {
        sizes[node] = fabs (gn_difference_get_change (self, measure, node));
        g_array_append_val (nodes, node);
      }
  gn_sort_largest_first ((guint32 *) (gpointer) nodes->data, nodes->len, sizes);
  return nodes;
}

GArray *
gn_difference_find_causes (GnDifference *self, guint32 root, const char *const *waiting)
{
  g_autoptr (GArray) ranked = gn_difference_rank (self, GN_MEASURE_SELF, root);
  g_autofree guint8 *waits = gn_waiting_mark_nodes (self->sizes->tree, waiting);
  GArray *causes = g_array_new (FALSE, FALSE, sizeof (guint32));
  double whole = gn_difference_get_change (self, GN_MEASURE_TOTAL, root);
  double unexplained = 1;

  for (gboolean is_waiting = FALSE; is_waiting <= TRUE; is_waiting++)
    for (guint i = 0; i < ranked->len && causes->len < MAX_CAUSES; i++)
      {
        guint32 node = g_array_index (ranked, guint32, i);
        double share = gn_difference_get_change (self, GN_MEASURE_SELF, node) / whole;

        if (gn_spent_is_waiting (waits[node]) == is_waiting && share > MIN_CAUSE_SHARE &&
            (!is_waiting || unexplained >= fmin (share, 1) / 2))
          {
            g_array_append_val (causes, node);
            unexplained -= share;
          }
      }

  /* A change that is spread thinly still has a largest part. */
  for (guint i = 0; i < ranked->len && causes->len == 0; i++)
    if (gn_difference_get_change (self, GN_MEASURE_SELF, g_array_index (ranked, guint32, i)) /
            whole >
        0)
      g_array_append_val (causes, g_array_index (ranked, guint32, i));
  return causes;
}
