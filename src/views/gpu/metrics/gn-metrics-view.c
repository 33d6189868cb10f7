#include "config.h"

#include "views/gpu/metrics/gn-metrics-view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-ranges.h"
#include "views/gpu/metrics/gn-metric-charts.h"
#include "views/gpu/metrics/gn-metric-sheet.h"
#include "views/gpu/metrics/gn-metrics-tables.h"
#include "views/gpu/metrics/gn-metrics-text.h"

#define MAX_PROBLEMS 20
#define MAX_FILE_TITLE 80

GN_DEFINE_VIEW_TYPE (GnMetricsView, gn_metrics_view, GnDispatchView, GN_TYPE_DISPATCH_VIEW)

static void
clear_result (GnMetricsResult *self)
{
  g_clear_object (&self->report);
  g_clear_pointer (&self->bottlenecks, g_ptr_array_unref);
  g_clear_object (&self->sheet);
  g_clear_pointer (&self->preface, g_ptr_array_unref);
  g_clear_pointer (&self->columns, g_array_unref);
}

GN_DEFINE_RESULT_TYPE_WITH_TEXT (GnMetricsResult, gn_metrics_result, clear_result,
                                 gn_metrics_text_write)

/* In the order of GnNormalization. */
static const GnChoice normalizations[] = {
  { "per_wave", N_ ("Per Wave") },
  { "per_cycle", N_ ("Per Cycle") },
  { "per_second", N_ ("Per Second") },
  { "per_kernel", N_ ("Per Kernel") },
  { NULL },
};

static const GnOption options[] = {
  { "block", GN_OPTION_LIST, N_ ("Panels"),
    N_ ("Show only these panels, tables or metrics, such as 17,2.1,2.1.5"), "ID",
    GN_OPTION_NO_CONTROL, .short_name = 'b', .is_place = TRUE },
  { "normalize", GN_OPTION_CHOICE, N_ ("Counts"), N_ ("What counts are divided by"), NULL,
    GN_OPTION_IN_TOOLBAR, normalizations, .short_name = 'n', .alias = "normal-unit" },
  { "baseline", GN_OPTION_INTEGER, N_ ("Baseline"),
    N_ ("Compare the other runs with this one, instead of the earliest"), "RUN",
    GN_OPTION_IN_TOOLBAR, .max = G_MAXINT32 },
  { "search", GN_OPTION_TEXT, N_ ("Search"), N_ ("Show only metrics whose name has these words"),
    "WORDS", GN_OPTION_NO_CONTROL, .is_place = TRUE },
  { "moved", GN_OPTION_NUMBER, N_ ("Moved By (%)"),
    N_ ("Show only metrics that differ from the baseline by more than this percentage"), "PERCENT",
    GN_OPTION_IN_TOOLBAR, .max = 1e12 },
  { "report-diff", GN_OPTION_NUMBER, N_ ("Fail If Moved By (%)"),
    N_ ("Like --moved, and exit with status 1 if any metric has"), "PERCENT", GN_OPTION_NO_CONTROL,
    .max = 1e12 },
  { "difference", GN_OPTION_FLAG, N_ ("Differences"),
    N_ ("Add the absolute difference from the baseline, in text"), NULL, GN_OPTION_NO_CONTROL },
  { "cols", GN_OPTION_LIST, N_ ("Columns"),
    N_ ("Show only these columns of metrics in text, counting from 1 after the name"), "LIST",
    GN_OPTION_NO_CONTROL, .check = gn_ranges_check },
  { "tips", GN_OPTION_FLAG, N_ ("Tips"), N_ ("Add each metric’s explanation, in text"), NULL,
    GN_OPTION_NO_CONTROL },
  { "list-metrics", GN_OPTION_FLAG, N_ ("List Metrics"),
    N_ ("List the ids of the panels, tables and metrics, without values"), NULL,
    GN_OPTION_NO_CONTROL },
  { "list-stats", GN_OPTION_FLAG, N_ ("List Kernels"),
    N_ ("Show only the top kernels and the dispatch list"), NULL, GN_OPTION_NO_CONTROL },
  { "save-tables", GN_OPTION_TEXT, N_ ("Save Tables"),
    N_ ("Also write each table as a CSV file into this folder"), "DIR", GN_OPTION_NO_CONTROL,
    .alias = "save-dfs", .is_for_programs = TRUE },
};

static guint
choose_baseline (GnView *self, GnRequest *request, GArray *runs, GError **error)
{
  GnChoices *choices = gn_choices_new ();

  for (guint i = 0; i < runs->len; i++)
    {
      const GnRunEntry *entry = &g_array_index (runs, GnFilteredRun, i).entry;
      g_autofree char *number = g_strdup_printf ("%u", entry->number);

      /* A run may be picked twice, and positions have to match. */
      gn_choices_add (choices, gn_choices_find (choices, number) != GN_NONE ? entry->label : number,
                      entry->label);
    }
  return gn_view_choose_baseline (self, request, choices, GN_NONE, error);
}

/* Two runs can be swapped, which takes the place of choosing from a list. */
static void
show_pair (GnView *self, GnRequest *request, guint baseline)
{
  GnPair pair;

  if (!gn_view_find_pair (self, request->runs, GN_NONE, &pair) || pair.n_candidates > 2)
    return;
  if (!gn_view_is_given (self, "baseline"))
    gn_result_hide_option (request->result, "baseline");
  else if (baseline == 0)
    pair.reason = GN_BASE_STATED;
  else
    pair = (GnPair){ pair.other, pair.base, GN_BASE_STATED, pair.n_candidates };
  gn_request_set_pair (request, &pair);
}

static gboolean
choose_threshold (GnView *self, GnRequest *request, guint n_runs, GnReportQuery *query,
                  GError **error)
{
  query->moved_percent =
      gn_options_get_number (self, "report-diff", gn_options_get_number (self, "moved", NAN));
  query->only_moved = !isnan (query->moved_percent) && n_runs > 1;
  if (n_runs > 1)
    return TRUE;

  gn_result_hide_option (request->result, "moved");
  if (isnan (query->moved_percent) || gn_request_falls_back (request))
    return TRUE;
  g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                       _ ("To see what moved, name a second workload"));
  return FALSE;
}

static GnChoices *
list_blocks (GPtrArray *tables)
{
  GnChoices *choices = gn_choices_new ();

  for (guint i = 0; i < tables->len; i++)
    {
      const GnReportTable *table = g_ptr_array_index (tables, i);

      gn_choices_add_printf (choices, table->panel_id, "%s %s", table->panel_id,
                             table->panel_title);
      gn_choices_add_printf (choices, table->id, "%s %s", table->id, table->title);
    }
  return choices;
}

static gboolean
has_block (GPtrArray *tables, const char *block)
{
  for (guint i = 0; i < tables->len; i++)
    {
      const GnReportTable *table = g_ptr_array_index (tables, i);

      if (gn_report_id_is_within (table->id, block))
        return TRUE;
      for (guint j = 0; j < table->rows->len; j++)
        if (strcmp (g_array_index (table->rows, GnReportRow, j).id, block) == 0)
          return TRUE;
    }
  return FALSE;
}

/* The window shows one table where the terminal shows all. */
static void
add_default_blocks (GnView *self, GnRequest *request, GPtrArray *tables, const GnReportQuery *query,
                    GPtrArray *blocks)
{
  gboolean wants_first = gn_request_falls_back (request) && blocks->len == 0 &&
                         !query->only_moved && (query->search == NULL || *query->search == '\0');

  for (guint i = 0; i < tables->len; i++)
    {
      const GnReportTable *table = g_ptr_array_index (tables, i);
      gboolean is_list =
          table->kind == GN_PANEL_TABLE_KERNELS || table->kind == GN_PANEL_TABLE_DISPATCHES;

      if ((is_list && gn_options_get_flag (self, "list-stats")) ||
          (wants_first && blocks->len == 0 && table->kind == GN_PANEL_TABLE_METRICS))
        g_ptr_array_add (blocks, g_strdup (table->id));
    }
}

/* Returns: (transfer full) (nullable) */
static GStrv
choose_blocks (GnView *self, GnRequest *request, GArray *runs, const GnReportQuery *query,
               GError **error)
{
  GnReportQuery everything = { query->normalization, query->baseline, .names_only = TRUE };
  g_autoptr (GnMetricReport) outline = gn_metric_report_new (runs, &everything, NULL, NULL);
  g_autoptr (GPtrArray) blocks = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *typed = g_strjoinv (",", (char **) gn_options_get_list (self, "block"));
  g_auto (GStrv) items = g_strsplit_set (typed, ", ", -1);
  GPtrArray *tables = gn_metric_report_get_tables (outline);
  GnChoices *choices = list_blocks (tables);

  gn_result_take_choices (request->result, "block", choices);
  for (guint i = 0; items[i] != NULL; i++)
    if (has_block (tables, items[i]))
      g_ptr_array_add (blocks, g_strdup (items[i]));
    else if (*items[i] != '\0' && !gn_request_falls_back (request))
      {
        gn_view_refuse ("block", items[i], choices, error);
        return NULL;
      }

  add_default_blocks (self, request, tables, query, blocks);
  if (blocks->len == 1)
    choices->current = gn_choices_find (choices, blocks->pdata[0]);
  g_ptr_array_add (blocks, NULL);
  return g_strdupv ((char **) blocks->pdata);
}

static void
add_notes (GnRequest *request, GnMetricReport *report)
{
  GnResult *result = request->result;
  g_autoptr (GHashTable) said = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *problems = gn_metric_report_get_problems (report);
  guint n_runs, n_more = problems->len - MIN (problems->len, MAX_PROBLEMS);
  const GnFilteredRun *runs = gn_metric_report_get_runs (report, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      const GnPanelSet *panels = gn_workload_get_panels (gn_run_get_workload (runs[i].entry.run));

      /* The window names the set below its list, so there only a lack is worth a note. */
      if ((panels->is_fallback || !gn_request_falls_back (request)) &&
          g_hash_table_add (said, (char *) panels->description))
        gn_result_add_note (result, "%s", panels->description);
    }
  for (guint i = 0; i < problems->len - n_more; i++)
    gn_result_add_note (result, "%s", (char *) g_ptr_array_index (problems, i));
  if (n_more > 0)
    gn_result_add_note (result,
                        ngettext ("%u more formula is wrong", "%u more formulas are wrong", n_more),
                        n_more);
}

static guint
count_metrics (GnMetricReport *report)
{
  GPtrArray *tables = gn_metric_report_get_tables (report);
  guint n = 0;

  for (guint i = 0; i < tables->len; i++)
    n += ((GnReportTable *) g_ptr_array_index (tables, i))->rows->len;
  return n;
}

/* @search: (nullable) */
static guint
count_listed (GArray *runs, const GnReportQuery *query, const char *const *blocks,
              const char *search)
{
  GnReportQuery names = { query->normalization, query->baseline, blocks, search,
                          .names_only = TRUE };
  g_autoptr (GnMetricReport) outline = gn_metric_report_new (runs, &names, NULL, NULL);

  return count_metrics (outline);
}

/* Returns: (transfer full): @blocks, with each metric's table in its place */
static GStrv
widen_to_tables (const char *const *blocks)
{
  GStrv tables = g_strdupv ((char **) blocks);

  for (guint i = 0; tables[i] != NULL; i++)
    if (strchr (tables[i], '.') != strrchr (tables[i], '.'))
      *strrchr (tables[i], '.') = '\0';
  return tables;
}

/* A whole table is a subject, which its title names; some of its rows are a filter. */
static void
announce_filters (GnView *self, GnResult *result, GArray *runs, const GnReportQuery *query)
{
  const char *threshold = gn_view_is_given (self, "report-diff") ? "report-diff" : "moved";
  g_auto (GStrv) tables = widen_to_tables (query->blocks);
  guint n_whole = count_listed (runs, query, (const char *const *) tables, NULL);
  guint n_picked = count_listed (runs, query, query->blocks, NULL);
  guint n_found = count_listed (runs, query, query->blocks, query->search);

  if (n_picked < n_whole)
    gn_result_add_filter (result, "block",
                          ngettext ("Only %u of %u metric", "Only %u of %u metrics", n_whole),
                          n_picked, n_whole);
  if (n_found < n_picked)
    gn_result_add_filter (result, "search", _ ("Only metrics with “%s” in their name"),
                          query->search);
  if (count_metrics (GN_METRICS_RESULT (result)->report) < n_found)
    gn_result_add_filter (result, threshold, _ ("Only metrics that moved by more than %s%%"),
                          gn_options_get_text (self, threshold));
}

/* Says what the filters on metrics have left. */
static void
judge (GnView *self, GnResult *result, GnMetricReport *report, const GnReportQuery *query)
{
  GPtrArray *tables = gn_metric_report_get_tables (report);
  gboolean is_check = gn_options_is_set (GN_OPTIONS (self), "report-diff");
  const char *percent = gn_options_get_text (self, is_check ? "report-diff" : "moved");
  guint n = count_metrics (report);

  if (query->only_moved)
    gn_result_add_note (
        result,
        ngettext ("%u metric moved by more than %s%%", "%u metrics moved by more than %s%%", n), n,
        percent);
  else if (tables->len == 0 && query->search != NULL)
    gn_result_add_note (result, _ ("No metric has “%s” in its name"), query->search);
  if (is_check && n > 0)
    gn_result_set_failed (result);
}

static GPtrArray *
write_preface (GnMetricReport *report)
{
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  guint n_runs;
  const GnFilteredRun *runs = gn_metric_report_get_runs (report, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      const GnRunEntry *entry = &runs[i].entry;
      g_autofree char *what = gn_filtered_run_describe (&runs[i], " · ");

      if (n_runs == 1)
        g_ptr_array_add (lines, g_strdup (what));
      else if (i == gn_metric_report_get_baseline (report))
        g_ptr_array_add (lines, g_strdup_printf (_ ("[%u] %s (baseline)"), entry->number, what));
      else
        g_ptr_array_add (lines, g_strdup_printf ("[%u] %s", entry->number, what));
    }
  return lines;
}

static GPtrArray *
find_bottlenecks (GArray *runs)
{
  GPtrArray *list = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_bottlenecks_free);

  for (guint i = 0; i < runs->len; i++)
    {
      const GnFilteredRun *run = &g_array_index (runs, GnFilteredRun, i);

      g_ptr_array_add (list, gn_bottlenecks_new (run->entry.run, run->rows, TRUE));
    }
  return list;
}

static void
note_inflated_cycles (GnResult *result)
{
  GPtrArray *list = GN_METRICS_RESULT (result)->bottlenecks;
  double most = 1;

  for (guint i = 0; i < list->len; i++)
    most = fmax (most, ((const GnBottlenecks *) list->pdata[i])->all.inflation);
  if (most > 1)
    gn_result_add_note (result,
                        _ ("The profiler counted %.0f times as many cycles as the launches last, "
                           "so occupancy and the shares of busy cycles are that much too low here. "
                           "The verdicts allow for it."),
                        most);
}

static void
add_sheets (GnResult *result, GnMetricReport *report)
{
  GPtrArray *tables = gn_metric_report_get_tables (report);

  for (guint i = 0; i < tables->len; i++)
    {
      const GnReportTable *table = g_ptr_array_index (tables, i);
      g_autofree char *name = g_strdup_printf ("%s_%.*s", table->id, MAX_FILE_TITLE, table->title);

      gn_result_take_sheet (result, name, gn_metrics_table_new (report, table));
    }
}

/* System facts and the like have no records of metrics, and are exported as they are shown. */
static gboolean
has_only_lists (GnMetricReport *report)
{
  GPtrArray *tables = gn_metric_report_get_tables (report);

  for (guint i = 0; i < tables->len; i++)
    if (((const GnReportTable *) tables->pdata[i])->kind == GN_PANEL_TABLE_METRICS)
      return FALSE;
  return tables->len > 0;
}

/* A lone table keeps its own columns, and may ask to be transposed. */
static void
add_page_sheet (GnMetricsResult *result)
{
  GPtrArray *tables = gn_metric_report_get_tables (result->report);
  const GnReportTable *only = NULL;
  guint n_metrics = count_metrics (result->report);

  for (guint i = 0; i < tables->len && n_metrics > 0; i++)
    if (((GnReportTable *) tables->pdata[i])->rows->len == n_metrics)
      only = tables->pdata[i];
  result->sheet = gn_metric_sheet_new (result->report, only, GN_SHEET_PAGE, NULL);
  if (only != NULL && only->is_columnwise)
    {
      result->sheet = gn_metric_sheet_transpose (result->sheet);
      gn_result_unlink_table (GN_RESULT (result));
    }
}

static void
present (GnView *self, GnResult *result, GnMetricReport *report)
{
  GnMetricsResult *metrics = GN_METRICS_RESULT (result);
  g_auto (GStrv) limits = gn_metrics_result_describe_limits (metrics, FALSE);

  metrics->preface = write_preface (report);
  if (gn_result_get_filters (result) != NULL)
    g_ptr_array_add (metrics->preface, g_strdup (gn_result_get_filters (result)));
  for (guint i = 0; limits[i] != NULL && !gn_options_get_flag (self, "list-stats"); i++)
    g_ptr_array_add (metrics->preface, g_strdup (limits[i]));
  gn_metrics_text_choose (metrics, GN_OPTIONS (self));

  gn_metric_charts_add (report, result);
  gn_result_take_table (result, gn_metrics_overview_new (report));
  if (!gn_options_get_flag (self, "list-stats") && !has_only_lists (report))
    gn_result_take_records (result, gn_metrics_records_new (report));

  gn_result_set_sheet_folder (result, gn_options_get_text (self, "save-tables"));
  if (gn_result_get_sheet_folder (result) != NULL)
    add_sheets (result, report);
}

static gboolean
has_amd (GArray *runs)
{
  for (guint i = 0; i < runs->len; i++)
    if (gn_workload_get_vendor (gn_run_get_workload (
            g_array_index (runs, GnFilteredRun, i).entry.run)) == GN_VENDOR_AMD)
      return TRUE;
  return FALSE;
}

static gboolean
gn_metrics_view_compute (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GArray) runs = gn_dispatch_view_filter (self, request, error);
  g_auto (GStrv) blocks = NULL;
  GnReportQuery query = {
    .normalization = gn_options_get_choice (self, "normalize"),
    .search = gn_options_get_text (self, "search"),
    .names_only = gn_options_get_flag (self, "list-metrics"),
  };
  GnMetricReport *report;

  if (runs == NULL)
    return FALSE;
  query.baseline = choose_baseline (self, request, runs, error);
  if (query.baseline == GN_NONE || !choose_threshold (self, request, runs->len, &query, error))
    return FALSE;
  blocks = choose_blocks (self, request, runs, &query, error);
  if (blocks == NULL)
    return FALSE;

  query.blocks = (const char *const *) blocks;
  report = gn_metric_report_new (runs, &query, request->cancellable, error);
  if (report == NULL)
    return FALSE;

  GN_METRICS_RESULT (request->result)->report = report;
  GN_METRICS_RESULT (request->result)->bottlenecks = find_bottlenecks (runs);
  show_pair (self, request, query.baseline);
  if (!has_amd (runs))
    gn_result_hide_option (request->result, "normalize");
  note_inflated_cycles (request->result);
  add_notes (request, report);
  announce_filters (self, request->result, runs, &query);
  judge (self, request->result, report, &query);
  add_page_sheet (GN_METRICS_RESULT (request->result));
  if (query.names_only)
    gn_result_take_table (request->result, gn_metrics_index_new (report));
  else
    present (self, request->result, report);
  return TRUE;
}

static void
gn_metrics_view_class_init (GnMetricsViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  view_class->command = "metrics";
  view_class->summary = N_ ("Turn GPU counters into metrics, and compare workloads");
  view_class->examples = "gnomon-cli metrics workloads/vcopy/MI200 --block 2\n"
                         "gnomon-cli metrics before after --kernel 0 --report-diff 5\n"
                         "gnomon-cli metrics vcopy --panels analysis_configs --save-tables tables";
  view_class->toolbar_option = "kernel";
  view_class->result_type = GN_TYPE_METRICS_RESULT;
  view_class->compute = gn_metrics_view_compute;
}
