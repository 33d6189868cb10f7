#include "config.h"

#include "views/tree/gn-tree-tables.h"

#include "views/tree/gn-routine-table.h"

typedef struct
{
  GnTreeValues *values;
  GArray *nodes; /* guint32, by row; NULL where row n is node n */
  guint32 whole; /* the node that percents are of */
} TreeRows;

typedef struct
{
  guint32 metric, sample;
} SampleId;

typedef struct
{
  GnCallTree *tree;
  GArray *samples;    /* SampleId, by row */
  GPtrArray *threads; /* by location: "1+2" where threads were stored as one sum, else NULL */
} LongRows;

static gboolean
is_in_extent (const GnNode *nodes, guint32 node, const GnTreeExtent *extent)
{
  return gn_node_is_within (nodes, node, extent->root) &&
         nodes[node].depth - nodes[extent->root].depth <= extent->levels;
}

static void
tree_rows_free (gpointer data)
{
  TreeRows *rows = data;

  g_object_unref (rows->values);
  g_clear_pointer (&rows->nodes, g_array_unref);
  g_free (rows);
}

static void
get_tree_row (gpointer data, gsize index, GnRoutineRow *row)
{
  const TreeRows *rows = data;
  const GnTreeValues *values = rows->values;
  guint32 node = rows->nodes != NULL ? g_array_index (rows->nodes, guint32, index) : index;

  row->node = node;
  if (values->presence[node] != GN_NODE_MEASURED)
    return;
  row->inclusive = values->inclusive[node];
  row->exclusive = values->exclusive[node];
  row->calls = values->calls != NULL ? values->calls[node] : NAN;
  row->stats = values->stats != NULL ? &values->stats[node] : NULL;
  row->percent =
      gn_metric_get_percent (values->metric, row->inclusive, values->inclusive[rows->whole]);
}

static GArray *
list_nodes (GnTreeValues *values, const GnTreeExtent *extent)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (guint32));
  GArray *nodes = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_array_append_val (pending, extent->root);
  while (pending->len > 0)
    {
      guint32 node = g_array_index (pending, guint32, pending->len - 1);
      guint32 n_children;
      const guint32 *children = gn_tree_values_get_children (values, node, &n_children);

      g_array_set_size (pending, pending->len - 1);
      if (!is_in_extent (values->nodes, node, extent))
        continue;
      if (values->presence[node] == GN_NODE_MEASURED || (extent->use_ids && node != GN_TREE_TOP))
        g_array_append_val (nodes, node);
      for (guint32 i = n_children; i-- > 0;)
        g_array_append_val (pending, children[i]);
    }
  return nodes;
}

GnTable *
gn_tree_table_new (GnTreeValues *values, const GnTreeExtent *extent, GArray *more_metrics)
{
  static const GnField fields[] = {
    GN_FIELD_PATH,      GN_FIELD_CALLS,         GN_FIELD_INCLUSIVE,    GN_FIELD_TOTAL_SHARE,
    GN_FIELD_EXCLUSIVE, GN_FIELD_TOTAL_PERCENT, GN_FIELD_MIN,          GN_FIELD_MAX,
    GN_FIELD_STDDEV,    GN_FIELD_UNIT,          GN_FIELD_MORE_METRICS, GN_FIELD_END,
  };
  TreeRows *rows = g_new (TreeRows, 1);

  *rows = (TreeRows){ g_object_ref (values), list_nodes (values, extent) };
  return gn_routine_table_new (&(GnRoutineSource){ values->tree, values->metric, fields,
                                                   extent->use_ids, rows->nodes->len, get_tree_row,
                                                   rows, tree_rows_free, more_metrics });
}

GnTable *
gn_listed_table_new (GnTreeValues *values, GArray *nodes, gboolean is_chain, gboolean use_ids,
                     GArray *more_metrics)
{
  const GnField fields[] = {
    is_chain ? GN_FIELD_PATH : GN_FIELD_LOOSE_PATH,
    GN_FIELD_CALLS,
    GN_FIELD_INCLUSIVE,
    GN_FIELD_TOTAL_SHARE,
    GN_FIELD_EXCLUSIVE,
    GN_FIELD_TOTAL_PERCENT,
    GN_FIELD_UNIT,
    GN_FIELD_MORE_METRICS,
    GN_FIELD_END,
  };
  TreeRows *rows = g_new (TreeRows, 1);

  *rows =
      (TreeRows){ g_object_ref (values), g_array_ref (nodes),
                  is_chain && nodes->len > 0 ? g_array_index (nodes, guint32, 0) : GN_TREE_TOP };
  return gn_routine_table_new (&(GnRoutineSource){ values->tree, values->metric, fields, use_ids,
                                                   nodes->len, get_tree_row, rows, tree_rows_free,
                                                   more_metrics });
}

GnTable *
gn_node_table_new (GnTreeValues *values, GArray *more_metrics)
{
  static const GnField fields[] = {
    GN_FIELD_PATH,      GN_FIELD_INCLUSIVE, GN_FIELD_MORE_METRICS, GN_FIELD_TOTAL_SHARE,
    GN_FIELD_EXCLUSIVE, GN_FIELD_CALLS,     GN_FIELD_MIN,          GN_FIELD_MAX,
    GN_FIELD_STDDEV,    GN_FIELD_END,
  };
  static const GnField uncounted_fields[] = {
    GN_FIELD_PATH,        GN_FIELD_INCLUSIVE, GN_FIELD_MORE_METRICS,
    GN_FIELD_TOTAL_SHARE, GN_FIELD_EXCLUSIVE, GN_FIELD_END,
  };
  TreeRows *rows = g_new (TreeRows, 1);

  *rows = (TreeRows){ g_object_ref (values), NULL };
  return gn_routine_table_new (&(GnRoutineSource){
      values->tree, values->metric,
      values->calls != NULL || values->metric->stats != NULL ? fields : uncounted_fields, FALSE,
      gn_call_tree_get_n_nodes (values->tree), get_tree_row, rows, tree_rows_free, more_metrics });
}

static void
long_rows_free (gpointer data)
{
  LongRows *rows = data;

  g_array_unref (rows->samples);
  g_ptr_array_unref (rows->threads);
  g_free (rows);
}

static void
get_long_row (gpointer data, gsize index, GnRoutineRow *row)
{
  const LongRows *rows = data;
  SampleId id = g_array_index (rows->samples, SampleId, index);
  const GnMetric *metric = gn_call_tree_get_metric (rows->tree, id.metric);
  const GnSample *sample = &metric->samples[id.sample];
  guint32 n_locations;

  row->node = sample->node;
  row->metric = metric;
  row->inclusive = sample->inclusive;
  row->exclusive = sample->exclusive;
  row->calls = sample->calls;
  row->stats = metric->stats != NULL ? &metric->stats[id.sample] : NULL;
  row->location = &gn_call_tree_get_locations (rows->tree, &n_locations)[sample->location];
  row->threads = g_ptr_array_index (rows->threads, sample->location);
}

static char *
spell_threads (const GnLocation *location)
{
  GString *text;

  if (location->n_threads < 2)
    return NULL;
  text = g_string_new (NULL);
  for (guint32 i = 0; i < location->n_threads; i++)
    g_string_append_printf (text, "%s%u", i > 0 ? "+" : "", location->threads[i]);
  return g_string_free (text, FALSE);
}

static void
list_samples (LongRows *rows, guint metric_index, guint32 location, const GnTreeExtent *extent)
{
  const GnMetric *metric = gn_call_tree_get_metric (rows->tree, metric_index);
  gsize n_samples;
  const GnSample *samples = gn_metric_get_samples_at (metric, location, &n_samples);

  if (metric->formula != NULL)
    return;

  for (gsize i = 0; i < n_samples; i++)
    {
      SampleId id = { metric_index, samples + i - metric->samples };

      if (is_in_extent (gn_call_tree_get_nodes (rows->tree), samples[i].node, extent))
        g_array_append_val (rows->samples, id);
    }
}

GnTable *
gn_long_table_new (GnCallTree *tree, const GnSelection *filter, const GnTreeExtent *extent)
{
  static const GnField fields[] = {
    GN_FIELD_PATH,      GN_FIELD_RANK,      GN_FIELD_THREAD, GN_FIELD_METRIC, GN_FIELD_CALLS,
    GN_FIELD_INCLUSIVE, GN_FIELD_EXCLUSIVE, GN_FIELD_MIN,    GN_FIELD_MAX,    GN_FIELD_STDDEV,
    GN_FIELD_FILE,      GN_FIELD_LINE,      GN_FIELD_MEAN,   GN_FIELD_UNIT,   GN_FIELD_END,
  };
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  LongRows *rows = g_new (LongRows, 1);

  *rows = (LongRows){ tree, g_array_new (FALSE, FALSE, sizeof (SampleId)),
                      g_ptr_array_new_with_free_func (g_free) };
  for (guint32 i = 0; i < n_locations; i++)
    g_ptr_array_add (rows->threads, spell_threads (&locations[i]));

  for (guint metric = 0; metric < gn_call_tree_get_n_metrics (tree); metric++)
    for (guint32 i = 0; i < n_locations; i++)
      if ((filter->metric == GN_NONE || filter->metric == metric) &&
          gn_selection_has_location (filter, &locations[i]))
        list_samples (rows, metric, i, extent);

  return gn_routine_table_new (&(GnRoutineSource){ tree, NULL, fields, extent->use_ids,
                                                   rows->samples->len, get_long_row, rows,
                                                   long_rows_free });
}
