#include "config.h"

#include "views/gpu/metrics/gn-metrics-tables.h"

#include <glib/gi18n.h>

#include "analysis/gpu/gn-dispatch-filter.h"
#include "views/gpu/metrics/gn-metric-sheet.h"

static void
append_records (GnTable *out, const GnReportTable *table, const GnReportRow *row, guint run,
                guint number)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      const GnReportColumn *column = &g_array_index (table->columns, GnReportColumn, i);
      const GnReportCell *cell = gn_report_get_cell (table, row, run, i);

      if (!cell->exists || gn_report_column_is_text (column))
        continue;
      gn_table_append_number (out, number);
      gn_table_append_text (out, row->ids[run]);
      gn_table_append_text (out, row->name);
      gn_table_append_text (out, column->title);
      if (cell->text != NULL)
        gn_table_append_text (out, cell->text);
      else
        gn_table_append_number (out, cell->value);
      gn_table_append_number (out, cell->change_percent);
      gn_table_append_number (out, cell->difference);
      gn_table_append_text (out, column->role == GN_ROLE_PERCENT_OF_PEAK ? "%" : row->unit);
      gn_table_append_text (out, cell->why_empty);
    }
}

GnTable *
gn_metrics_records_new (GnMetricReport *report)
{
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER },
    { "id", _ ("Id") },
    { "metric", _ ("Metric") },
    { "column", _ ("Column") },
    { "value", _ ("Value"), GN_COLUMN_QUANTITY, "" },
    { "change_percent", _ ("Change"), GN_COLUMN_PERCENT },
    { "difference", _ ("Difference"), GN_COLUMN_QUANTITY, "" },
    { "unit", _ ("Unit") },
    { "why_empty", _ ("Why Empty"), .audience = GN_AUDIENCE_PEOPLE },
  };
  GnTable *out = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
  GPtrArray *tables = gn_metric_report_get_tables (report);
  guint n_runs;
  const GnFilteredRun *runs = gn_metric_report_get_runs (report, &n_runs);

  for (guint run = 0; run < n_runs; run++)
    for (guint i = 0; i < tables->len; i++)
      {
        const GnReportTable *table = g_ptr_array_index (tables, i);

        for (guint j = 0; j < table->rows->len; j++)
          append_records (out, table, &g_array_index (table->rows, GnReportRow, j), run,
                          runs[run].entry.number);
      }
  return out;
}

static void
append_entry (GnTable *out, const char *id, const char *name, const char *unit)
{
  gn_table_append_text (out, id);
  gn_table_append_text (out, name);
  gn_table_append_text (out, unit);
}

GnTable *
gn_metrics_index_new (GnMetricReport *report)
{
  const GnColumn columns[] = { { "id", _ ("Id") }, { "name", _ ("Name") }, { "unit", _ ("Unit") } };
  GnTable *out = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
  GPtrArray *tables = gn_metric_report_get_tables (report);
  const char *panel = NULL;

  for (guint i = 0; i < tables->len; i++)
    {
      const GnReportTable *table = g_ptr_array_index (tables, i);

      if (g_strcmp0 (panel, table->panel_id) != 0)
        append_entry (out, table->panel_id, table->panel_title, NULL);
      panel = table->panel_id;
      append_entry (out, table->id, table->title, NULL);
      for (guint j = 0; j < table->rows->len && !table->is_per_channel; j++)
        {
          const GnReportRow *row = &g_array_index (table->rows, GnReportRow, j);

          append_entry (out, row->id, row->name, row->unit);
        }
    }
  return out;
}

/* Ranks are those before filtering, which is what --kernel takes. */
static GnTable *
list_kernels (const GnFilteredRun *run)
{
  const GnColumn columns[] = {
    { "rank", _ ("Rank"), GN_COLUMN_INTEGER },
    { "kernel", _ ("Kernel") },
    { "calls", _ ("Calls"), GN_COLUMN_COUNT },
    { "total_s", _ ("Total"), GN_COLUMN_QUANTITY, "s" },
    { "mean_s", _ ("Mean"), GN_COLUMN_QUANTITY, "s" },
    { "median_s", _ ("Median"), GN_COLUMN_QUANTITY, "s" },
    { "percent", _ ("Share"), GN_COLUMN_PERCENT },
  };
  GnTable *out = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
  g_autoptr (GArray) ranking = gn_kernels_rank (run->kernels);
  g_autoptr (GnKernels) kernels = gn_kernels_new_for_rows (run->kernels, run->rows);
  double total = gn_kernels_get_total (kernels);
  guint n;

  for (guint rank = 0; rank < ranking->len; rank++)
    {
      const GnKernel *kernel =
          &gn_kernels_get_kernels (kernels, &n)[g_array_index (ranking, guint32, rank)];

      if (kernel->calls == 0)
        continue;
      gn_table_append_number (out, rank);
      gn_table_append_text (out, kernel->name);
      gn_table_append_number (out, (double) kernel->calls);
      gn_table_append_number (out, kernel->total_s);
      gn_table_append_number (out, kernel->total_s / (double) kernel->calls);
      gn_table_append_number (out, kernel->median_s);
      gn_table_append_number (out, 100 * kernel->total_s / total);
    }
  return out;
}

static GnTable *
list_dispatches (const GnFilteredRun *run)
{
  const GnColumn columns[] = {
    { "dispatch", _ ("Dispatch"), GN_COLUMN_INTEGER },
    { "kernel", _ ("Kernel") },
    { "gpu", _ ("GPU"), GN_COLUMN_INTEGER },
    { "duration_s", _ ("Duration"), GN_COLUMN_QUANTITY, "s" },
  };
  GnTable *out = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
  guint n;
  const GnKernel *kernels = gn_kernels_get_kernels (run->kernels, &n);
  const GnDispatch *all = gn_kernels_get_dispatches (run->kernels, &n);

  for (guint i = 0; i < run->rows->len; i++)
    {
      const GnDispatch *dispatch = &all[g_array_index (run->rows, guint32, i)];

      gn_table_append_number (out, (double) dispatch->id);
      gn_table_append_text (out, kernels[dispatch->kernel].name);
      gn_table_append_number (out, dispatch->gpu != GN_NONE ? (double) dispatch->gpu : NAN);
      gn_table_append_number (out, dispatch->duration_s);
    }
  return out;
}

static GnTable *
list_peaks (const GnFilteredRun *run)
{
  GnTable *peaks = gn_workload_get_peaks (gn_run_get_workload (run->entry.run));

  return peaks != NULL ? g_object_ref (peaks) : gn_table_new ();
}

static GnTable *
list_for_runs (GnMetricReport *report, GnTable *(*list) (const GnFilteredRun *run))
{
  g_autoptr (GPtrArray) tables = g_ptr_array_new_with_free_func (g_object_unref);
  guint n_runs;
  const GnFilteredRun *runs = gn_metric_report_get_runs (report, &n_runs);
  g_autofree double *numbers = g_new (double, n_runs);

  if (n_runs == 1)
    return list (runs);
  for (guint i = 0; i < n_runs; i++)
    {
      g_ptr_array_add (tables, list (&runs[i]));
      numbers[i] = runs[i].entry.number;
    }
  return gn_table_concatenate (tables, &(GnColumn){ "run", _ ("Run"), GN_COLUMN_INTEGER }, numbers);
}

/* Always a row for each fact: as columns, forty of them fit nowhere. */
static GnTable *
list_system (GnMetricReport *report)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GnTable *out = gn_table_new_with_columns (&(GnColumn){ "fact", _ ("Fact") }, 1);
  guint n_runs, n_facts;
  const GnFilteredRun *runs = gn_metric_report_get_runs (report, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      g_autofree char *id = g_strdup_printf ("value (run %u)", runs[i].entry.number);

      gn_table_add_column (out, &(GnColumn){ id, runs[i].entry.label, GN_COLUMN_TEXT, "" });
    }
  for (guint i = 0; i < n_runs; i++)
    {
      const GnFact *facts =
          gn_workload_get_facts (gn_run_get_workload (runs[i].entry.run), &n_facts);

      for (guint j = 0; j < n_facts; j++)
        {
          if (!g_hash_table_add (seen, facts[j].key))
            continue;
          gn_table_append_text (out, facts[j].key);
          for (guint k = 0; k < n_runs; k++)
            gn_table_append_text (
                out, gn_workload_get_fact (gn_run_get_workload (runs[k].entry.run), facts[j].key));
        }
    }
  return out;
}

GnTable *
gn_metrics_table_new (GnMetricReport *report, const GnReportTable *table)
{
  switch (table->kind)
    {
    case GN_PANEL_TABLE_KERNELS:
      return list_for_runs (report, list_kernels);
    case GN_PANEL_TABLE_DISPATCHES:
      return list_for_runs (report, list_dispatches);
    case GN_PANEL_TABLE_PEAKS:
      return list_for_runs (report, list_peaks);
    case GN_PANEL_TABLE_SYSTEM:
      return list_system (report);
    default:
      return gn_metric_sheet_new (report, table, GN_SHEET_FILE, NULL);
    }
}

GnTable *
gn_metrics_overview_new (GnMetricReport *report)
{
  GPtrArray *tables = gn_metric_report_get_tables (report);
  GnTable *sheet = gn_metric_sheet_new (report, NULL, GN_SHEET_FILE, NULL);

  if (sheet != NULL)
    return sheet;
  return tables->len > 0 ? gn_metrics_table_new (report, g_ptr_array_index (tables, 0))
                         : gn_metrics_index_new (report);
}

char *
gn_metrics_table_dup_filter (GnMetricReport *report, GnTable *table, guint row, const char **option)
{
  guint dispatch = gn_table_find_column (table, "dispatch");
  guint kernel = gn_table_find_column (table, "kernel");
  g_autoptr (GHashTable) ranks = NULL;
  guint n_runs, rank;

  if (kernel == GN_NONE)
    return NULL;
  *option = dispatch != GN_NONE ? "dispatch" : "kernel";
  if (dispatch != GN_NONE)
    return g_strdup_printf ("%.0f", gn_table_get_cell (table, row, dispatch).number);

  /* The filter counts in the first run, and the row may be of another. */
  ranks = gn_kernels_map_ranks (gn_metric_report_get_runs (report, &n_runs)->kernels);
  rank = gn_kernel_ranks_find (ranks, gn_table_get_cell (table, row, kernel).text);
  return rank != GN_NONE ? g_strdup_printf ("%u", rank) : NULL;
}
