#include "config.h"

#include "views/gn-row-bars.h"

#include <glib/gi18n.h>

#include "analysis/compare/gn-repeats.h"

GArray *
gn_ranking_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (GnRankedRow));
}

void
gn_ranking_add (GArray *ranking, GnMark mark, const char *name, double value)
{
  if (!isnan (value))
    g_array_append_vals (ranking, &(GnRankedRow){ mark, name, value, NAN }, 1);
}

static int
compare_rows (gconstpointer a, gconstpointer b)
{
  const GnRankedRow *x = a, *y = b;

  return GN_COMPARE (y->value, x->value);
}

void
gn_ranking_sort (GArray *ranking)
{
  g_array_sort (ranking, compare_rows);
}

void
gn_tooltip_add_table_row (GnTooltip *tooltip, GnTable *table, gsize row, guint first_column)
{
  for (guint i = first_column; i < gn_table_get_n_columns (table); i++)
    {
      const GnColumn *column = gn_table_get_column (table, i);
      GnCell cell = gn_table_get_cell (table, row, i);
      g_autofree char *value = gn_table_format_cell (table, row, i);

      if (gn_column_is_for (column, GN_AUDIENCE_PEOPLE) && !gn_cell_is_missing (&cell))
        gn_tooltip_add (tooltip, column->title, value, NULL);
    }
}

static GnTooltip *
describe_row (gpointer table, GnMark mark)
{
  g_autofree char *name = NULL;
  g_autofree char *title = NULL;
  GnTooltip *tooltip;

  if (mark.item == GN_NONE)
    return NULL;
  name = gn_table_format_cell (table, mark.item, 0);
  title = g_strjoin (" ", gn_table_get_column (table, 0)->title, name, NULL);
  tooltip = gn_tooltip_new (title);
  gn_tooltip_add_table_row (tooltip, table, mark.item, 1);
  return tooltip;
}

void
gn_result_take_rows (GnResult *result, GnTable *table, GnChart *chart)
{
  gn_chart_set_describe_func (chart, describe_row, g_object_ref (table), g_object_unref);
  gn_result_take_table (result, table);
  gn_result_take_chart (result, chart);
}

GnChart *
gn_ranking_draw (GArray *ranking, const char *quantity, const char *unit, GnTable *table,
                 guint first_column)
{
  GnBarChart *chart = gn_bar_chart_new (quantity, unit, 0, ranking->len);

  for (guint i = 0; i < MIN (ranking->len, GN_BAR_CHART_MAX_BARS); i++)
    {
      const GnRankedRow *row = &g_array_index (ranking, GnRankedRow, i);

      gn_tooltip_add_table_row (gn_bar_chart_add (chart, row->mark, row->name, row->value), table,
                                row->mark.item, first_column);
      gn_bar_chart_set_error (chart, 0, row->deviation);
    }
  return GN_CHART (chart);
}

void
gn_bar_chart_name_deviations (GnBarChart *chart, GnRun *run)
{
  g_autoptr (GPtrArray) repeats = gn_run_list_repeats (run);
  /* Translators: in a key, for error bars of one standard deviation */
  g_autofree char *name = g_strdup_printf (
      ngettext ("±1 SD of %u repeat", "±1 SD of %u repeats", repeats->len), repeats->len);

  if (repeats->len > 1)
    gn_bar_chart_name_errors (chart, name);
}
