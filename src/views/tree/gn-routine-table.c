#include "config.h"

#include "views/tree/gn-routine-table.h"

#include <glib/gi18n.h>

#include "model/gn-text.h"
#include "views/tree/gn-more-metrics.h"

typedef struct
{
  GnField field;
  const GnMoreMetric *more; /* NULL for the metric of the table */
} Content;

typedef struct
{
  GnRoutineSource source;
  GArray *contents; /* by column */
} RoutineTable;

static const GnColumn columns[] = {
  [GN_FIELD_PATH] = { "path", N_ ("Routine"), GN_COLUMN_PATH, .layout = GN_LAYOUT_OUTLINE },
  [GN_FIELD_LOOSE_PATH] = { "path", N_ ("Routine"), GN_COLUMN_PATH },
  [GN_FIELD_ID] = { "id", N_ ("Id"), GN_COLUMN_INTEGER },
  [GN_FIELD_PARENT] = { "parent", N_ ("Parent"), GN_COLUMN_INTEGER },
  [GN_FIELD_NAME] = { "name", N_ ("Routine"), GN_COLUMN_TEXT },
  [GN_FIELD_RANK] = { "rank", N_ ("Rank"), GN_COLUMN_INTEGER },
  [GN_FIELD_THREAD] = { "thread", N_ ("Thread"), GN_COLUMN_INTEGER },
  [GN_FIELD_METRIC] = { "metric", N_ ("Metric"), GN_COLUMN_TEXT },
  [GN_FIELD_CALLS] = { "calls", N_ ("Calls"), GN_COLUMN_COUNT },
  [GN_FIELD_INCLUSIVE] = { "inclusive", N_ ("Total"), GN_COLUMN_QUANTITY },
  [GN_FIELD_EXCLUSIVE] = { "exclusive", N_ ("Self"), GN_COLUMN_QUANTITY },
  [GN_FIELD_TOTAL_SHARE] = { "share", N_ ("Share"), GN_COLUMN_PERCENT,
                             .audience = GN_AUDIENCE_PEOPLE },
  [GN_FIELD_TOTAL_PERCENT] = { "percent", N_ ("Share"), GN_COLUMN_PERCENT,
                               .audience = GN_AUDIENCE_PROGRAMS },
  [GN_FIELD_SELF_PERCENT] = { "percent", N_ ("Share"), GN_COLUMN_PERCENT },
  [GN_FIELD_MIN] = { "min", N_ ("Min/Call"), GN_COLUMN_QUANTITY, .layout = GN_LAYOUT_OPTIONAL },
  [GN_FIELD_MAX] = { "max", N_ ("Max/Call"), GN_COLUMN_QUANTITY, .layout = GN_LAYOUT_OPTIONAL },
  [GN_FIELD_STDDEV] = { "stddev", N_ ("Std Dev"), GN_COLUMN_QUANTITY,
                        .layout = GN_LAYOUT_OPTIONAL },
  [GN_FIELD_MEAN] = { "mean", N_ ("Mean/Call"), GN_COLUMN_QUANTITY,
                      .audience = GN_AUDIENCE_PROGRAMS },
  [GN_FIELD_FILE] = { "file", N_ ("File"), GN_COLUMN_TEXT, .layout = GN_LAYOUT_OPTIONAL },
  [GN_FIELD_LINE] = { "line", N_ ("Line"), GN_COLUMN_INTEGER, .layout = GN_LAYOUT_OPTIONAL },
  [GN_FIELD_UNIT] = { "unit", N_ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
};

double
gn_metric_get_percent (const GnMetric *metric, double part, double whole)
{
  return !metric->is_gauge && whole > 0 ? part / whole * 100 : NAN;
}

static gboolean
is_statistic (GnField field)
{
  return field >= GN_FIELD_MIN && field <= GN_FIELD_MEAN;
}

static double
get_statistic (const GnCallStats *stats, GnField field)
{
  if (stats == NULL || !(stats->count > 0))
    return NAN;
  if (field == GN_FIELD_MIN)
    return stats->min;
  if (field == GN_FIELD_MAX)
    return stats->max;
  return field == GN_FIELD_MEAN ? stats->mean : stats->stddev;
}

static double
get_number (const GnRoutineRow *row, const GnNode *nodes, GnField field)
{
  switch (field)
    {
    case GN_FIELD_ID:
      return row->node;
    case GN_FIELD_PARENT:
      return nodes[row->node].parent != GN_TREE_TOP ? (double) nodes[row->node].parent : NAN;
    case GN_FIELD_RANK:
      return row->location->rank;
    case GN_FIELD_THREAD:
      return row->location->n_threads == 1 ? (double) row->location->threads[0] : NAN;
    case GN_FIELD_CALLS:
      return row->calls;
    case GN_FIELD_INCLUSIVE:
      return row->inclusive;
    case GN_FIELD_EXCLUSIVE:
      return row->exclusive;
    case GN_FIELD_LINE:
      return nodes[row->node].line > 0 ? (double) nodes[row->node].line : NAN;
    default:
      if (is_statistic (field))
        return get_statistic (row->stats, field);
      return columns[field].kind == GN_COLUMN_PERCENT ? row->percent : NAN;
    }
}

static const char *
get_text (const GnRoutineRow *row, GnCallTree *tree, GnField field)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);

  switch (field)
    {
    case GN_FIELD_NAME:
      return gn_call_tree_get_string (tree,
                                      row->node != GN_NONE ? nodes[row->node].name : row->name);
    case GN_FIELD_THREAD:
      return row->threads;
    case GN_FIELD_METRIC:
      return row->metric->name;
    case GN_FIELD_FILE:
      return nodes[row->node].file != GN_NONE
                 ? gn_call_tree_get_string (tree, nodes[row->node].file)
                 : NULL;
    case GN_FIELD_UNIT:
      return row->metric->unit;
    default:
      return NULL;
    }
}

static void
get_cell (gpointer data, gsize index, guint column, GnCell *cell)
{
  const RoutineTable *self = data;
  GnField field = g_array_index (self->contents, Content, column).field;
  const GnMoreMetric *more = g_array_index (self->contents, Content, column).more;
  GnRoutineRow row = { GN_NONE, GN_NONE, self->source.metric, NAN, NAN, NAN, NAN };

  self->source.get_row (self->source.data, index, &row);
  if (more != NULL)
    {
      guint32 key = row.node != GN_NONE ? row.node : row.name;

      row.metric = more->metric;
      row.inclusive = more->totals[key];
      row.exclusive = more->selves != NULL ? more->selves[key] : NAN;
    }
  cell->text = get_text (&row, self->source.tree, field);
  cell->number = get_number (&row, gn_call_tree_get_nodes (self->source.tree), field);
  if (columns[field].kind == GN_COLUMN_QUANTITY)
    {
      cell->unit = row.metric->unit;
      cell->digits = row.metric->digits;
    }
  else if (columns[field].kind == GN_COLUMN_PATH)
    {
      cell->tree = self->source.tree;
      cell->node = row.node;
    }
}

static void
routine_table_free (gpointer data)
{
  RoutineTable *self = data;

  self->source.destroy (self->source.data);
  g_object_unref (self->source.tree);
  g_clear_pointer (&self->source.more_metrics, g_array_unref);
  g_array_unref (self->contents);
  g_free (self);
}

static void
add_field (RoutineTable *self, GnTable *table, GnField field)
{
  const GnMetric *metric = self->source.metric;
  GnColumn column = columns[field];

  if (is_statistic (field) && metric != NULL && metric->stats == NULL)
    return;

  column.title = _ (column.title);
  if ((field == GN_FIELD_PATH || field == GN_FIELD_NAME) &&
      gn_call_tree_get_kind (self->source.tree) == GN_TREE_FROM_BREAKDOWN)
    column.title = _ ("Part");
  if (column.kind == GN_COLUMN_QUANTITY && metric != NULL)
    {
      column.unit = metric->unit;
      column.digits = metric->digits;
    }
  gn_table_add_column (table, &column);
  g_array_append_vals (self->contents, &(Content){ field }, 1);
}

static void
add_field_of (RoutineTable *self, GnTable *table, GnField field, const GnMoreMetric *more)
{
  const GnMetric *metric = more->metric;
  GnColumn column = columns[field];
  g_autofree char *id = g_strconcat (column.id, "_", metric->name, NULL);
  g_autofree char *name = gn_text_printable (metric->name);
  /* Translators: %s is a metric */
  g_autofree char *title =
      g_strdup_printf (field == GN_FIELD_EXCLUSIVE ? _ ("Self %s") : "%s", name);

  column.id = id;
  column.title = title;
  if (column.kind == GN_COLUMN_QUANTITY)
    {
      column.unit = metric->unit;
      column.digits = metric->digits;
    }
  gn_table_add_column (table, &column);
  g_array_append_vals (self->contents, &(Content){ field, more }, 1);
}

static void
add_more_metrics (RoutineTable *self, GnTable *table)
{
  GArray *metrics = self->source.more_metrics;

  for (guint i = 0; metrics != NULL && i < metrics->len; i++)
    {
      const GnMoreMetric *more = &g_array_index (metrics, GnMoreMetric, i);

      add_field_of (self, table, GN_FIELD_INCLUSIVE, more);
      if (more->selves != NULL)
        add_field_of (self, table, GN_FIELD_EXCLUSIVE, more);
      add_field_of (self, table, GN_FIELD_UNIT, more);
    }
}

GnTable *
gn_routine_table_new (const GnRoutineSource *source)
{
  RoutineTable *self = g_new (RoutineTable, 1);
  GnTable *table = gn_table_new ();

  *self = (RoutineTable){ *source, g_array_new (FALSE, FALSE, sizeof (Content)) };
  g_object_ref (source->tree);
  if (source->more_metrics != NULL)
    g_array_ref (source->more_metrics);

  for (const GnField *field = source->fields; *field != GN_FIELD_END; field++)
    {
      if (*field == GN_FIELD_MORE_METRICS)
        add_more_metrics (self, table);
      else if (columns[*field].kind == GN_COLUMN_PATH && source->use_ids)
        {
          add_field (self, table, GN_FIELD_ID);
          add_field (self, table, GN_FIELD_PARENT);
          add_field (self, table, GN_FIELD_NAME);
        }
      else
        add_field (self, table, *field);
    }
  gn_table_set_source (table, source->n_rows, get_cell, self, routine_table_free);
  return table;
}
