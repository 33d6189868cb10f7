#include "config.h"

#include "views/balance/gn-worker-values.h"

#include <glib/gi18n.h>

#include "analysis/balance/gn-histogram.h"
#include "charts/lines/gn-line-chart.h"
#include "model/gn-format.h"
#include "model/tree/gn-tree-values.h"
#include "views/balance/gn-worker-names.h"
#include "views/gn-row-bars.h"

#define MAX_BARS 128

static GnTable *
make_list (GnImbalance *imbalance, double mean, const double *values, GArray *order, GnRun *run)
{
  const GnMetric *metric = imbalance->metric;
  const GnColumn columns[] = {
    { "worker", gn_workers_get_title (&imbalance->workers), GN_COLUMN_INTEGER,
      .audience = GN_AUDIENCE_PEOPLE },
    { "rank", _ ("Rank"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "thread", _ ("Thread"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "value", imbalance->is_self ? _ ("Self") : _ ("Total"), GN_COLUMN_QUANTITY, metric->unit,
      metric->digits },
    { "ratio", _ ("Over Mean"), GN_COLUMN_QUANTITY, "", metric->digits },
    { "host", _ ("Host"), GN_COLUMN_TEXT,
      .audience = gn_run_get_host (run, 0) != NULL ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint row = 0; row < order->len; row++)
    {
      guint32 index = g_array_index (order, guint32, row);
      const GnWorker *worker = &imbalance->workers.items[index];
      g_autofree char *name = gn_workers_dup_name (&imbalance->workers, index);

      if (imbalance->workers.over == GN_OVER_RANKS)
        gn_table_append_number (table, worker->rank);
      else
        gn_table_append_text (table, name);
      gn_table_append_number (table, worker->rank);
      gn_table_append_number (table, worker->thread != GN_NONE ? (double) worker->thread : NAN);
      gn_table_append_number (table, values[index]);
      gn_table_append_number (table, mean != 0 ? values[index] / mean : NAN);
      gn_table_append_text (table, gn_run_get_host (run, worker->rank));
    }
  return table;
}

static GnChart *
draw_list (GnImbalance *imbalance, double mean, const double *values, GArray *order,
           gboolean is_sorted)
{
  const GnMetric *metric = imbalance->metric;
  guint first = is_sorted ? 1 : 0;
  gboolean has_bars = order->len <= MAX_BARS;
  g_auto (GStrv) names = is_sorted ? NULL : gn_workers_dup_names (&imbalance->workers);
  GnLineAxis x = { GN_AXIS_LINEAR, gn_workers_get_title (&imbalance->workers), .is_whole = TRUE };
  GnLineChart *chart = gn_line_chart_new (1, 1);

  if (is_sorted)
    x.quantity = _ ("Position, highest first");
  if (names != NULL)
    {
      x.kind = GN_AXIS_CATEGORIES;
      x.categories = (const char *const *) names;
    }
  gn_line_chart_set_x_axis (chart, 0, &x);
  gn_line_chart_set_y_axis (chart, 0,
                            &(GnLineAxis){ GN_AXIS_LINEAR, metric->name, metric->unit,
                                           metric->digits, .has_zero = TRUE });
  gn_line_chart_add_series (
      chart, &(GnSeries){ .is_plain = TRUE, .draw = has_bars ? GN_DRAW_BARS : GN_DRAW_POINTS });
  for (guint row = 0; row < order->len; row++)
    gn_line_chart_add_point (
        chart, 0, 0,
        &(GnLinePoint){ first + row, values[g_array_index (order, guint32, row)], row });
  gn_line_chart_add_series (chart, &(GnSeries){ _ ("Mean"), .variant = 1, .draw = GN_DRAW_LINE });
  gn_line_chart_add_point (chart, 0, 1, &(GnLinePoint){ first, mean, GN_NONE });
  gn_line_chart_add_point (chart, 0, 1, &(GnLinePoint){ first + order->len - 1, mean, GN_NONE });
  return GN_CHART (chart);
}

static void
show_list (GnImbalance *imbalance, double mean, const double *values, gboolean is_sorted,
           GnRun *run, GnResult *result)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < imbalance->workers.n_items; i++)
    g_array_append_val (order, i);
  if (is_sorted)
    gn_sort_largest_first (&g_array_index (order, guint32, 0), order->len, values);
  gn_result_take_rows (result, make_list (imbalance, mean, values, order, run),
                       draw_list (imbalance, mean, values, order, is_sorted));
  GN_TREE_BALANCE_RESULT (result)->workers = order;
}

static char *
name_bin (const GnHistogram *histogram, guint bin)
{
  char from[G_ASCII_DTOSTR_BUF_SIZE], to[G_ASCII_DTOSTR_BUF_SIZE];

  g_ascii_formatd (from, sizeof from, "%.10g", (histogram->first + bin) * histogram->width);
  g_ascii_formatd (to, sizeof to, "%.10g", (histogram->first + bin + 1) * histogram->width);
  return g_strconcat (from, "–", to, NULL);
}

/* Long numbers without a unit are shortened too, or the bins' names would not fit. */
static char *
fit_unit (const char *unit, double max, double *factor)
{
  const char *fitted = gn_unit_fit (unit, max, factor);
  int exponent = isfinite (max) && max >= 1e4 ? 3 * (int) (log10 (max) / 3) : 0;

  if (*fitted != '\0' || exponent == 0)
    return g_strdup (fitted);
  *factor = pow (10, -exponent);
  return g_strdup_printf ("× 1e%d", exponent);
}

static void
show_histogram (GnImbalance *imbalance, double max, const double *values, GnResult *result)
{
  const GnMetric *metric = imbalance->metric;
  double factor;
  g_autofree char *unit = fit_unit (metric->unit, max, &factor);
  GnHistogram histogram = gn_histogram_count (values, imbalance->workers.n_items, factor);
  /* Translators: what was measured, and its unit */
  g_autofree char *quantity =
      *unit != '\0' ? g_strdup_printf (_ ("%s (%s)"), metric->name, unit) : g_strdup (metric->name);
  const char *counted = imbalance->workers.over == GN_OVER_RANKS ? _ ("Ranks") : _ ("Threads");
  const GnColumn columns[] = {
    { "bin", quantity, GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "from", _ ("From"), GN_COLUMN_QUANTITY, metric->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "to", _ ("To"), GN_COLUMN_QUANTITY, metric->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "count", counted, GN_COLUMN_COUNT },
  };
  g_auto (GStrv) names = g_new0 (char *, histogram.n_bins + 1);
  GnLineChart *chart = gn_line_chart_new (1, 1);
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  gn_line_chart_add_series (chart, &(GnSeries){ .is_plain = TRUE, .draw = GN_DRAW_BARS });
  for (guint bin = 0; bin < histogram.n_bins; bin++)
    {
      names[bin] = name_bin (&histogram, bin);
      gn_table_append_text (table, names[bin]);
      gn_table_append_number (table, (histogram.first + bin) * histogram.width / factor);
      gn_table_append_number (table, (histogram.first + bin + 1) * histogram.width / factor);
      gn_table_append_number (table, histogram.counts[bin]);
      gn_line_chart_add_point (chart, 0, 0, &(GnLinePoint){ bin, histogram.counts[bin], bin });
    }
  gn_line_chart_set_x_axis (
      chart, 0,
      &(GnLineAxis){ GN_AXIS_CATEGORIES, quantity, .categories = (const char *const *) names });
  gn_line_chart_set_y_axis (
      chart, 0, &(GnLineAxis){ GN_AXIS_LINEAR, counted, "", .is_whole = TRUE, .has_zero = TRUE });
  gn_result_take_rows (result, table, GN_CHART (chart));
}

void
gn_worker_values_show (GnImbalance *imbalance, guint32 node, GnArrangement arrangement, GnRun *run,
                       GnResult *result)
{
  g_autofree double *values = gn_imbalance_dup_values (imbalance, node);
  const GnWorkerSpread *spread = &imbalance->spreads[node];

  if (arrangement == GN_ARRANGE_HISTOGRAM)
    show_histogram (imbalance, spread->max, values, result);
  else
    show_list (imbalance, spread->mean, values, arrangement == GN_ARRANGE_SORTED, run, result);
}
