#include "config.h"

#include "views/compare/gn-diff-table.h"

#include <glib/gi18n.h>

#include "charts/tree/gn-spans.h"
#include "charts/tree/gn-tree-tooltip.h"
#include "model/gn-format.h"

#define MAX_CALLER_CHARS 48

typedef enum
{
  FIELD_PATH,
  FIELD_NAME,
  FIELD_CALLER,
  FIELD_BASE,
  FIELD_OTHER,
  FIELD_CHANGE,
  FIELD_PERCENT,
  FIELD_BASE_DEVIATION,
  FIELD_OTHER_DEVIATION,
  FIELD_UNIT,
} Field;

/* A column with a title is for people, and shows the listing's measure. */
static const struct
{
  const char *id;
  const char *title;
  Field field;
  GnMeasure measure;
} columns[] = {
  { "name", N_ ("Routine"), FIELD_NAME },
  { "shown_change", N_ ("Change"), FIELD_CHANGE },
  { "shown_percent", N_ ("Percent"), FIELD_PERCENT },
  { "shown_base", N_ ("Base"), FIELD_BASE },
  { "shown_base_stddev", "±", FIELD_BASE_DEVIATION },
  { "shown_other", N_ ("Other"), FIELD_OTHER },
  { "shown_other_stddev", "±", FIELD_OTHER_DEVIATION },
  { "caller", N_ ("Caller"), FIELD_CALLER },
  { "path", NULL, FIELD_PATH },
  { "base", NULL, FIELD_BASE },
  { "other", NULL, FIELD_OTHER },
  { "change", NULL, FIELD_CHANGE },
  { "change_percent", NULL, FIELD_PERCENT },
  { "base_self", NULL, FIELD_BASE, GN_MEASURE_SELF },
  { "other_self", NULL, FIELD_OTHER, GN_MEASURE_SELF },
  { "self_change", NULL, FIELD_CHANGE, GN_MEASURE_SELF },
  { "self_change_percent", NULL, FIELD_PERCENT, GN_MEASURE_SELF },
  { "base_stddev", NULL, FIELD_BASE_DEVIATION },
  { "other_stddev", NULL, FIELD_OTHER_DEVIATION },
  { "unit", NULL, FIELD_UNIT },
};

typedef struct
{
  GnDiffListing listing;
  GArray *nodes;
  guint8 columns[G_N_ELEMENTS (columns)]; /* by the table's column: an index into columns */
} Source;

static void
free_source (gpointer data)
{
  Source *source = data;

  g_object_unref (source->listing.difference);
  g_array_unref (source->nodes);
  g_free (source);
}

const char *
gn_difference_get_change_unit (GnDifference *difference)
{
  const char *unit = difference->sizes->metric->unit;

  /* Translators: the unit of a difference between two percentages */
  return g_strcmp0 (unit, "%") == 0 ? _ ("points") : unit;
}

static double
get_deviation (GnDifference *difference, GnSide side, GnMeasure measure, guint32 node)
{
  return difference->has_node[side][node]
             ? gn_moments_get_deviation (&difference->spreads[side][measure][node])
             : NAN;
}

static void
get_cell (gpointer data, gsize row, guint column, GnCell *cell)
{
  const Source *source = data;
  GnDifference *difference = source->listing.difference;
  GnTreeValues *sizes = difference->sizes;
  guint32 node = g_array_index (source->nodes, guint32, row);
  guint index = source->columns[column];
  gboolean for_people = columns[index].title != NULL;
  GnMeasure measure = for_people ? source->listing.measure : columns[index].measure;
  Field field = columns[index].field;

  switch (field)
    {
    case FIELD_PATH:
      cell->tree = sizes->tree;
      cell->node = node;
      break;
    case FIELD_NAME:
      cell->text = gn_call_tree_get_name (sizes->tree, node);
      break;
    case FIELD_CALLER:
      if (sizes->nodes[node].parent != GN_TREE_TOP)
        cell->text = gn_call_tree_get_name (sizes->tree, sizes->nodes[node].parent);
      break;
    case FIELD_BASE:
    case FIELD_OTHER:
      cell->number = gn_difference_get_value (
          difference, field == FIELD_BASE ? GN_SIDE_BASE : GN_SIDE_OTHER, measure, node);
      break;
    case FIELD_CHANGE:
      cell->number = gn_difference_get_change (difference, measure, node);
      break;
    case FIELD_PERCENT:
      cell->number = gn_difference_get_percent (difference, measure, node);
      if (for_people && !difference->has_node[GN_SIDE_BASE][node])
        cell->text = _ ("new");
      break;
    case FIELD_BASE_DEVIATION:
    case FIELD_OTHER_DEVIATION:
      cell->number = get_deviation (
          difference, field == FIELD_BASE_DEVIATION ? GN_SIDE_BASE : GN_SIDE_OTHER, measure, node);
      break;
    case FIELD_UNIT:
    default:
      cell->text = sizes->metric->unit;
    }
}

static GnColumn
make_column (const GnDiffListing *listing, guint index)
{
  const GnMetric *metric = listing->difference->sizes->metric;
  Field field = columns[index].field;
  GnColumn column = {
    columns[index].id,
    columns[index].title != NULL ? _ (columns[index].title) : columns[index].id,
    .audience = columns[index].title != NULL ? GN_AUDIENCE_PEOPLE : GN_AUDIENCE_PROGRAMS,
    .layout = field == FIELD_CALLER ? GN_LAYOUT_OPTIONAL : GN_LAYOUT_PLAIN,
    .is_change = field == FIELD_CHANGE || field == FIELD_PERCENT,
  };

  if (field == FIELD_PATH)
    column.kind = GN_COLUMN_PATH;
  else if (field == FIELD_PERCENT)
    column.kind = GN_COLUMN_PERCENT;
  else if (field != FIELD_NAME && field != FIELD_CALLER && field != FIELD_UNIT)
    {
      column.kind = GN_COLUMN_QUANTITY;
      column.unit = field == FIELD_CHANGE ? listing->change_unit : metric->unit;
      column.digits = metric->digits;
    }
  return column;
}

static gboolean
is_idle (const GnDifference *difference, guint index)
{
  Field field = columns[index].field;

  return columns[index].title != NULL &&
         ((field == FIELD_BASE_DEVIATION && difference->n_runs[GN_SIDE_BASE] < 2) ||
          (field == FIELD_OTHER_DEVIATION && difference->n_runs[GN_SIDE_OTHER] < 2));
}

GnTable *
gn_diff_table_new (const GnDiffListing *listing, GArray *nodes)
{
  GnTable *table = gn_table_new ();
  Source *source = g_new (Source, 1);

  *source = (Source){ *listing, g_array_ref (nodes) };
  g_object_ref (listing->difference);
  for (guint i = 0; i < G_N_ELEMENTS (columns); i++)
    if (!is_idle (listing->difference, i))
      {
        GnColumn column = make_column (listing, i);

        source->columns[gn_table_get_n_columns (table)] = i;
        gn_table_add_column (table, &column);
      }
  gn_table_set_source (table, source->nodes->len, get_cell, source, free_source);
  gn_table_share_unit (table, "shown_base", "shown_other", NULL);
  return table;
}

static void
add_side (GnTooltip *tooltip, const char *label, GnDifference *difference, GnSide side,
          GnMeasure measure, guint32 node)
{
  const GnMetric *metric = difference->sizes->metric;
  double deviation = get_deviation (difference, side, measure, node);
  g_autofree char *value = gn_format_quantity (
      gn_difference_get_value (difference, side, measure, node), metric->unit, metric->digits);
  g_autofree char *size = gn_format_quantity (deviation, metric->unit, 2);
  g_autofree char *spread = g_strconcat ("± ", size, NULL);

  gn_tooltip_add (tooltip, label, value, isnan (deviation) ? NULL : spread);
}

static void
add_measure (GnTooltip *tooltip, const char *label, GnDifference *difference, GnMeasure measure,
             guint32 node)
{
  double change = gn_difference_get_change (difference, measure, node);
  double percent = gn_difference_get_percent (difference, measure, node);
  g_autofree char *amount = gn_format_difference (
      change, gn_difference_get_change_unit (difference), difference->sizes->metric->digits);
  g_autofree char *share = isnan (percent) ? NULL : gn_format_change (percent);

  if (isnan (change))
    return;
  gn_tooltip_end_section (tooltip);
  gn_tooltip_add (tooltip, label, amount, share);
  add_side (tooltip, _ ("Base"), difference, GN_SIDE_BASE, measure, node);
  add_side (tooltip, _ ("Other"), difference, GN_SIDE_OTHER, measure, node);
}

GnTooltip *
gn_difference_describe (gpointer data, GnMark mark)
{
  GnDifference *difference = data;
  GnTreeValues *sizes = difference->sizes;
  guint32 node = mark.item;
  g_autofree char *title = NULL;
  GnTooltip *tooltip;

  if (node >= difference->n_nodes)
    return NULL;
  if (mark.group == GN_GROUP_TAIL)
    {
      tooltip = gn_tooltip_new (_ ("Smaller parts"));
      gn_tooltip_add_note (tooltip, _ ("Zoom in to see them, or look them up in the table."));
      return tooltip;
    }

  title = mark.group == GN_GROUP_SELF ? gn_tree_name_self (sizes, node)
                                      : g_strdup (gn_tree_values_get_name (sizes, node));
  tooltip = gn_tooltip_new (title);
  if (sizes->nodes[node].depth > 1)
    {
      g_autofree char *caller = gn_text_shorten (
          gn_call_tree_get_name (sizes->tree, sizes->nodes[node].parent), MAX_CALLER_CHARS);

      gn_tooltip_add (tooltip, _ ("Caller"), caller, NULL);
    }
  if (mark.group != GN_GROUP_SELF)
    add_measure (tooltip, _ ("Change in total"), difference, GN_MEASURE_TOTAL, node);
  add_measure (tooltip, _ ("Change in self"), difference, GN_MEASURE_SELF, node);
  if (!difference->has_node[GN_SIDE_BASE][node])
    gn_tooltip_add_note (tooltip, _ ("New: the base does not have it."));
  if (!difference->has_node[GN_SIDE_OTHER][node])
    gn_tooltip_add_note (tooltip, _ ("Gone: only the base has it."));
  return tooltip;
}
