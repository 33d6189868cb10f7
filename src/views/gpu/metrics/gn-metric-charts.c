#include "config.h"

#include "views/gpu/metrics/gn-metric-charts.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-bar-chart.h"
#include "charts/bars/gn-heat-map.h"
#include "model/gn-format.h"
#include "views/gpu/gn-dispatch-view.h"

/* One table of a report, to be drawn. */
typedef struct
{
  GnMetricReport *report;
  const GnReportTable *table;
  const GnFilteredRun *runs;
  guint n_runs;
  guint32 first_item;
} Subject;

static const GnReportRow *
row_at (const GnReportTable *table, guint index)
{
  return &g_array_index (table->rows, GnReportRow, index);
}

static const GnReportColumn *
column_at (const GnReportTable *table, guint index)
{
  return &g_array_index (table->columns, GnReportColumn, index);
}

static void
describe_cell (GnTooltip *tooltip, const char *label, const GnReportCell *cell, const char *unit)
{
  g_autofree char *number = gn_format_number (cell->value, 0);
  g_autofree char *text = gn_format_with_unit (number, isnan (cell->value) ? "" : unit);
  g_autofree char *change = gn_format_change (cell->change_percent);

  gn_tooltip_add (tooltip, label, text, isnan (cell->change_percent) ? NULL : change);
}

static void
describe_row (const Subject *self, const GnReportRow *row, GnTooltip *tooltip)
{
  const GnReportTable *table = self->table;
  guint value = gn_report_table_find_role (table, GN_ROLE_VALUE);
  guint peak = gn_report_table_find_role (table, GN_ROLE_PEAK);
  guint baseline = gn_metric_report_get_baseline (self->report);

  for (guint run = 0; run < self->n_runs && value != GN_NONE; run++)
    describe_cell (tooltip,
                   self->n_runs > 1 ? self->runs[run].entry.label : column_at (table, value)->title,
                   gn_report_get_cell (table, row, run, value), row->unit);
  if (peak != GN_NONE && !isnan (gn_report_get_cell (table, row, baseline, peak)->value))
    describe_cell (tooltip, column_at (table, peak)->title,
                   gn_report_get_cell (table, row, baseline, peak), row->unit);
  if (row->help != NULL)
    gn_tooltip_add_note (tooltip, row->help);
}

static gboolean
is_percent (const char *unit)
{
  return g_ascii_strcasecmp (unit, "pct") == 0 || g_ascii_strcasecmp (unit, "percent") == 0 ||
         g_str_equal (unit, "%");
}

/* Values are shares only in the rows that are percentages.
 * Returns: (transfer full) (nullable): NULL if no row has a bar */
static GnChart *
make_bars (const Subject *self, GnBarsKind kind, guint column, const char *quantity)
{
  g_autoptr (GnBarChart) bars = gn_bar_chart_new_of_kind (kind, quantity);
  guint first = kind == GN_BARS_CHANGES ? 1 : 0; /* the baseline has no change */
  g_autofree double *values = g_new (double, self->n_runs);
  gboolean is_empty = TRUE;

  for (guint place = first; place < self->n_runs; place++)
    {
      const GnFilteredRun *run = &self->runs[gn_metric_report_get_nth_run (self->report, place)];

      gn_bar_chart_add_series (bars, run->entry.label, run->entry.number);
    }
  for (guint i = 0; i < self->table->rows->len; i++)
    {
      const GnReportRow *row = row_at (self->table, i);
      gboolean has_bar = FALSE;

      for (guint place = first, n = 0; place < self->n_runs; place++)
        {
          const GnReportCell *cell = gn_report_get_cell (
              self->table, row, gn_metric_report_get_nth_run (self->report, place), column);

          values[n] = kind == GN_BARS_CHANGES ? cell->change_percent : cell->value;
          has_bar |= !isnan (values[n++]);
        }
      has_bar &= kind != GN_BARS_SHARES || column_at (self->table, column)->role != GN_ROLE_VALUE ||
                 is_percent (row->unit);
      if (has_bar)
        describe_row (self, row,
                      gn_bar_chart_add_row (bars, (GnMark){ self->first_item + i, GN_NONE },
                                            row->name, values));
      is_empty &= !has_bar;
    }
  return is_empty ? NULL : GN_CHART (g_steal_pointer (&bars));
}

static gboolean
has_one_unit (const GnReportTable *table)
{
  for (guint i = 1; i < table->rows->len; i++)
    if (g_ascii_strcasecmp (row_at (table, i)->unit, row_at (table, 0)->unit) != 0)
      return FALSE;
  return table->rows->len > 1 && *row_at (table, 0)->unit != '\0';
}

static GnChart *
make_value_bars (const Subject *self, guint column, const char *unit)
{
  g_autofree char *quantity = g_strdup_printf ("%s (%s)", column_at (self->table, column)->title,
                                               is_percent (unit) ? "%" : unit);

  return make_bars (self, is_percent (unit) ? GN_BARS_SHARES : GN_BARS_AMOUNTS, column, quantity);
}

static GnChart *
make_change_bars (const Subject *self, guint column)
{
  g_autofree char *quantity =
      g_strdup_printf (_ ("Change from %s (%%)"),
                       self->runs[gn_metric_report_get_baseline (self->report)].entry.label);

  return make_bars (self, GN_BARS_CHANGES, column, quantity);
}

/* A row of the heat map is a column of the table in one run: its item is column * n_runs + run. */
static char *
name_heat_row (const Subject *self, guint32 item)
{
  const char *title = column_at (self->table, item / self->n_runs)->title;

  if (self->n_runs == 1)
    return g_strdup (title);
  return g_strdup_printf ("%s, %s", title, self->runs[item % self->n_runs].entry.label);
}

static const GnReportCell *
get_heat_cell (const Subject *self, guint32 item, guint channel)
{
  return gn_report_get_cell (self->table, row_at (self->table, channel), item % self->n_runs,
                             item / self->n_runs);
}

/* Returns: NaN if no channel has a value */
static double
average_channels (const Subject *self, guint32 item)
{
  double sum = 0, n = 0;

  for (guint channel = 0; channel < self->table->rows->len; channel++)
    if (!isnan (get_heat_cell (self, item, channel)->value))
      {
        sum += get_heat_cell (self, item, channel)->value;
        n++;
      }
  return n > 0 ? sum / n : NAN;
}

static GnTooltip *
describe_channel (gpointer data, GnMark mark)
{
  const Subject *self = data;
  g_autofree char *title = NULL;
  g_autofree char *name = NULL;
  GnTooltip *tooltip;

  if (mark.item == GN_NONE || mark.group >= self->table->rows->len)
    return NULL;
  title = g_strjoin (" ", self->table->name_title, row_at (self->table, mark.group)->name, NULL);
  name = name_heat_row (self, mark.item);
  tooltip = gn_tooltip_new (title);
  describe_cell (tooltip, name, get_heat_cell (self, mark.item, mark.group), "");
  gn_tooltip_add_quantity (tooltip, _ ("Mean of all channels"), average_channels (self, mark.item),
                           "", 0);
  return tooltip;
}

static void
free_subject (gpointer data)
{
  g_object_unref (((Subject *) data)->report);
  g_free (data);
}

/* Columns have units of their own, so each is coloured by how far a channel is from its mean. */
static GnChart *
make_heat_map (const Subject *self)
{
  GnColorScale scale = { _ ("Share of the mean"), "%", 0, TRUE, 100, 0, 200 };
  guint n_channels = self->table->rows->len;
  g_autofree const char **names = g_new0 (const char *, n_channels + 1);
  g_autofree double *values = g_new (double, n_channels);
  g_autoptr (GnHeatMap) map = NULL;
  gboolean is_empty = TRUE;
  Subject *copy;

  for (guint channel = 0; channel < n_channels; channel++)
    names[channel] = row_at (self->table, channel)->name;
  map = gn_heat_map_new (self->table->name_title, n_channels, names, &scale);
  for (guint32 item = 0; item < self->table->columns->len * self->n_runs; item++)
    {
      double mean = average_channels (self, item);
      g_autofree char *name = name_heat_row (self, item);

      if (column_at (self->table, item / self->n_runs)->role != GN_ROLE_VALUE || isnan (mean))
        continue;
      for (guint channel = 0; channel < n_channels; channel++)
        {
          double value = get_heat_cell (self, item, channel)->value;

          values[channel] = value == mean ? 100 : 100 * value / mean;
        }
      gn_heat_map_add_row (map, item, name, values);
      is_empty = FALSE;
    }
  if (is_empty)
    return NULL;

  copy = g_new (Subject, 1);
  *copy = *self;
  g_object_ref (copy->report);
  gn_chart_set_describe_func (GN_CHART (map), describe_channel, copy, free_subject);
  return GN_CHART (g_steal_pointer (&map));
}

static GnChart *
make_peak_chart (const Subject *self)
{
  guint column = gn_report_table_find_role (self->table, GN_ROLE_PERCENT_OF_PEAK);

  return column != GN_NONE && !self->table->is_per_channel
             ? make_bars (self, GN_BARS_SHARES, column, _ ("Share of the peak (%)"))
             : NULL;
}

static GnChart *
make_other_chart (const Subject *self)
{
  guint column = gn_report_table_find_role (self->table, GN_ROLE_VALUE);

  if (column == GN_NONE)
    return NULL;
  if (self->table->is_per_channel)
    return make_heat_map (self);
  if (has_one_unit (self->table))
    return make_value_bars (self, column, row_at (self->table, 0)->unit);
  return self->n_runs > 1 ? make_change_bars (self, column) : make_value_bars (self, column, "%");
}

static void
set_titles (const Subject *self, GnChart *chart)
{
  const GnFilteredRun *baseline = &self->runs[gn_metric_report_get_baseline (self->report)];
  g_autofree char *subtitle = gn_filtered_run_describe (baseline, ": ");

  gn_chart_set_titles (
      chart, *self->table->title != '\0' ? self->table->title : self->table->panel_title, subtitle);
}

static gboolean
add_first_chart (GnMetricReport *report, GnResult *result, GnChart *(*make) (const Subject *) )
{
  GPtrArray *tables = gn_metric_report_get_tables (report);
  Subject subject = { report };

  subject.runs = gn_metric_report_get_runs (report, &subject.n_runs);
  for (guint i = 0; i < tables->len; i++)
    {
      GnChart *chart;

      subject.table = tables->pdata[i];
      if (subject.table->kind != GN_PANEL_TABLE_METRICS)
        continue;
      chart = make (&subject);
      if (chart != NULL)
        {
          set_titles (&subject, chart);
          gn_result_take_chart (result, chart);
          if (subject.table->is_per_channel)
            gn_result_unlink_table (result);
          return TRUE;
        }
      subject.first_item += subject.table->rows->len;
    }
  return FALSE;
}

void
gn_metric_charts_add (GnMetricReport *report, GnResult *result)
{
  if (!add_first_chart (report, result, make_peak_chart))
    add_first_chart (report, result, make_other_chart);
}
