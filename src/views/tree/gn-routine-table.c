#include "config.h"

#include "views/tree/gn-routine-table.h"

#include <glib/gi18n.h>

typedef struct
{
  GnRoutineSource source;
  GArray *fields; /* GnField, by column */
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
  GnField field = g_array_index (self->fields, GnField, column);
  GnRoutineRow row = { GN_NONE, GN_NONE, self->source.metric, NAN, NAN, NAN, NAN };

  self->source.get_row (self->source.data, index, &row);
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
  g_array_unref (self->fields);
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
  g_array_append_val (self->fields, field);
}

GnTable *
gn_routine_table_new (const GnRoutineSource *source)
{
  RoutineTable *self = g_new (RoutineTable, 1);
  GnTable *table = gn_table_new ();

  *self = (RoutineTable){ *source, g_array_new (FALSE, FALSE, sizeof (GnField)) };
  g_object_ref (source->tree);

  for (const GnField *field = source->fields; *field != GN_FIELD_END; field++)
    {
      if (columns[*field].kind == GN_COLUMN_PATH && source->use_ids)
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
