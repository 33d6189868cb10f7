#include "config.h"

#include "views/gpu/gn-kernels-view.h"

#include <glib/gi18n.h>

#include "analysis/gpu/gn-dispatch-filter.h"
#include "analysis/gpu/gn-kernel-matrix.h"
#include "charts/bars/gn-bar-chart.h"
#include "model/gn-name-set.h"
#include "model/gn-text.h"
#include "views/energy/gn-raw-point-choice.h"
#include "views/gpu/gn-kernels-of-runs.h"
#include "views/timeline/gn-derived-runs.h"

GN_DEFINE_VIEW_TYPE (GnKernelsView, gn_kernels_view, GnDispatchView, GN_TYPE_DISPATCH_VIEW)

static void
clear_result (GnKernelsResult *self)
{
  g_clear_object (&self->kernels);
  g_free (self->origin);
  g_clear_object (&self->sweep);
  g_clear_pointer (&self->ranking, g_array_unref);
}

GN_DEFINE_RESULT_TYPE (GnKernelsResult, gn_kernels_result, clear_result)

static const GnOption options[] = {
  {
      .name = "all-runs",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Side by Side"),
      .help = N_ ("Compare the kernels of all picked runs, with a bar for each run"),
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
  {
      .name = "dispatches",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Launches"),
      .help = N_ ("List every launch, instead of totals by kernel"),
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
  {
      .name = "benchmark",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Benchmark"),
      .help = N_ ("Show this benchmark of a raw sweep, instead of the first"),
      .placeholder = "NAME",
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
  {
      .name = "clocks",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Clocks"),
      .help = N_ ("Show a raw sweep at these clocks in MHz, instead of the highest"),
      .placeholder = "MEM/CORE",
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
};

typedef enum
{
  KERNEL_NAME,
  KERNEL_SHORT_NAME,
  KERNEL_CALLS,
  KERNEL_TOTAL,
  KERNEL_MEAN,
  KERNEL_MEDIAN,
  KERNEL_PERCENT,
} KernelColumn;

typedef enum
{
  LAUNCH_NAME,
  LAUNCH_SHORT_NAME,
  LAUNCH_ID,
  LAUNCH_DURATION,
  LAUNCH_START,
  LAUNCH_GPU,
} LaunchColumn;

/* What a table's cells come from. */
typedef struct
{
  GnKernels *part;
  const GnKernel *kernels;
  const GnDispatch *dispatches;
  guint n_kernels, n_dispatches;
  GPtrArray *short_names;
  GArray *ranking; /* GnRankedRow: the kernels that have a time */
  double total_s;
} Rows;

static Rows *
rows_new (GnKernels *part)
{
  Rows *self = g_new0 (Rows, 1);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  self->part = g_object_ref (part);
  self->kernels = gn_kernels_get_kernels (part, &self->n_kernels);
  self->dispatches = gn_kernels_get_dispatches (part, &self->n_dispatches);
  self->total_s = gn_kernels_get_total (part);
  self->ranking = gn_ranking_new ();
  for (guint32 i = 0; i < self->n_kernels; i++)
    {
      g_ptr_array_add (names, (gpointer) self->kernels[i].name);
      gn_ranking_add (self->ranking, (GnMark){ 0, i }, self->kernels[i].name,
                      self->kernels[i].total_s);
    }
  self->short_names = gn_names_shorten (names, GN_KERNEL_NAME_CHARS);
  gn_ranking_sort (self->ranking);
  for (guint32 i = 0; i < self->ranking->len; i++)
    g_array_index (self->ranking, GnRankedRow, i).mark.item = i;
  return self;
}

static void
rows_free (gpointer data)
{
  Rows *self = data;

  g_object_unref (self->part);
  g_ptr_array_unref (self->short_names);
  g_array_unref (self->ranking);
  g_free (self);
}

static void
get_kernel_cell (gpointer data, gsize row, guint column, GnCell *cell)
{
  const Rows *rows = data;
  guint32 index = g_array_index (rows->ranking, GnRankedRow, row).mark.group;
  const GnKernel *kernel = &rows->kernels[index];
  const double numbers[] = {
    [KERNEL_CALLS] = (double) kernel->calls,
    [KERNEL_TOTAL] = kernel->total_s,
    [KERNEL_MEAN] = kernel->calls > 0 ? kernel->total_s / (double) kernel->calls : NAN,
    [KERNEL_MEDIAN] = kernel->median_s,
    [KERNEL_PERCENT] = 100 * kernel->total_s / rows->total_s,
  };

  if (column == KERNEL_NAME)
    cell->text = kernel->name;
  else if (column == KERNEL_SHORT_NAME)
    cell->text = g_ptr_array_index (rows->short_names, index);
  else
    cell->number = numbers[column];
}

static void
get_launch_cell (gpointer data, gsize row, guint column, GnCell *cell)
{
  const Rows *rows = data;
  const GnDispatch *dispatch = &rows->dispatches[row];
  const double numbers[] = {
    [LAUNCH_ID] = (double) dispatch->id,
    [LAUNCH_DURATION] = dispatch->duration_s,
    [LAUNCH_START] = dispatch->start_s,
    [LAUNCH_GPU] = dispatch->gpu != GN_NONE ? (double) dispatch->gpu : NAN,
  };

  if (column == LAUNCH_NAME)
    cell->text = rows->kernels[dispatch->kernel].name;
  else if (column == LAUNCH_SHORT_NAME)
    cell->text = g_ptr_array_index (rows->short_names, dispatch->kernel);
  else
    cell->number = numbers[column];
}

static GnTable *
table_new_with_names (void)
{
  const GnColumn columns[] = {
    { "kernel", _ ("Kernel"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "short_name", _ ("Kernel"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
  };

  return gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
}

static gboolean
has_medians (const Rows *rows)
{
  for (guint i = 0; i < rows->n_kernels; i++)
    if (!isnan (rows->kernels[i].median_s))
      return TRUE;
  return FALSE;
}

/* @rows: (transfer full) */
static void
show_kernels (GnResult *result, GnRun *run, Rows *rows)
{
  const GnColumn columns[] = {
    { "calls", _ ("Calls"), GN_COLUMN_COUNT },
    { "total_s", _ ("Total"), GN_COLUMN_QUANTITY, "s" },
    { "mean_s", _ ("Mean"), GN_COLUMN_QUANTITY, "s" },
    { "median_s", _ ("Median"), GN_COLUMN_QUANTITY, "s", 0,
      has_medians (rows) ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS, GN_LAYOUT_OPTIONAL },
    { "percent", _ ("Share"), GN_COLUMN_PERCENT },
  };
  g_autoptr (GHashTable) deviations = gn_kernel_deviations_new (run);
  GnTable *table = table_new_with_names ();

  for (guint i = 0; i < rows->ranking->len; i++)
    {
      GnRankedRow *row = &g_array_index (rows->ranking, GnRankedRow, i);

      row->deviation = gn_kernel_deviations_get (deviations, row->name);
    }
  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  gn_table_set_source (table, rows->ranking->len, get_kernel_cell, rows, rows_free);
  GN_KERNELS_RESULT (result)->ranking = g_array_ref (rows->ranking);
  gn_result_take_table (result, table);
  gn_result_take_chart (
      result, gn_ranking_draw (rows->ranking, _ ("Total time"), "s", table, KERNEL_CALLS));
  gn_bar_chart_name_deviations (GN_BAR_CHART (gn_result_get_chart (result)), run);
}

/* @rows: (transfer full) */
static void
show_launches (GnResult *result, Rows *rows)
{
  const GnDispatch *first = rows->dispatches;
  const GnColumn columns[] = {
    { "dispatch", _ ("Launch"), GN_COLUMN_INTEGER },
    { "duration_s", _ ("Duration"), GN_COLUMN_QUANTITY, "s" },
    { "start_s", _ ("Start"), GN_COLUMN_QUANTITY, "s", 0,
      isnan (first->start_s) ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL, GN_LAYOUT_OPTIONAL },
    { "gpu", _ ("GPU"), GN_COLUMN_INTEGER, NULL, 0,
      first->gpu == GN_NONE ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL, GN_LAYOUT_OPTIONAL },
  };
  g_autoptr (GArray) longest = gn_ranking_new ();
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GnTable *table = table_new_with_names ();

  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  gn_table_set_source (table, rows->n_dispatches, get_launch_cell, rows, rows_free);
  gn_result_take_table (result, table);

  for (guint32 i = 0; i < rows->n_dispatches; i++)
    gn_ranking_add (longest, (GnMark){ i, first[i].kernel }, rows->kernels[first[i].kernel].name,
                    first[i].duration_s);
  gn_ranking_sort (longest);
  for (guint i = 0; i < MIN (longest->len, GN_BAR_CHART_MAX_BARS); i++)
    {
      GnRankedRow *row = &g_array_index (longest, GnRankedRow, i);
      g_autofree char *kernel = gn_text_readable (row->name);

      /* Translators: a kernel, and the number of one of its launches */
      row->name =
          g_strdup_printf (_ ("%s, launch %.0f"), kernel, (double) first[row->mark.item].id);
      g_ptr_array_add (names, (char *) row->name);
    }
  gn_result_take_chart (result, gn_ranking_draw (longest, _ ("Duration"), "s", table, LAUNCH_ID));
}

/* @title: (out) (transfer full) */
static GnKernels *
choose_kernels (GnView *self, GnRequest *request, char **title, GError **error)
{
  GnKernels *kernels = gn_run_get_kernels (request->entry->run);

  if (kernels == NULL)
    {
      const GnRawPoint *raw = gn_view_choose_raw_point (self, request, title, error);

      GN_KERNELS_RESULT (request->result)->sweep =
          g_object_ref (gn_run_get_sweep (request->entry->run));
      return raw != NULL ? raw->kernels : NULL;
    }
  gn_result_hide_options (request->result, "benchmark", "clocks", NULL);
  *title = g_strdup (request->entry->label);
  return kernels;
}

/* Returns: (transfer full) (nullable): what the filters leave of @kernels */
static GnKernels *
filter_kernels (GnView *self, GnRequest *request, GnKernels *kernels, GError **error)
{
  gboolean is_filtered = gn_dispatch_view_is_filtered (self);
  g_autoptr (GArray) runs = NULL;
  guint n_dispatches;

  gn_kernels_get_dispatches (kernels, &n_dispatches);
  if (n_dispatches > 0 && kernels == gn_run_get_kernels (request->entry->run))
    {
      runs = gn_dispatch_view_filter (self, request, error);
      if (runs == NULL)
        return NULL;
      return is_filtered
                 ? gn_kernels_new_for_rows (kernels, g_array_index (runs, GnFilteredRun, 0).rows)
                 : g_object_ref (kernels);
    }

  return gn_dispatch_view_do_without (self, request, error) ? g_object_ref (kernels) : NULL;
}

static guint
count_supported (GnView *self, GnRunSet *runs)
{
  guint count = 0;

  for (guint number = 0; number < gn_run_set_get_n_open (runs); number++)
    count += gn_view_supports (self, gn_run_set_get_open (runs, number)->run);
  return count;
}

static gboolean
gn_kernels_view_compute (GnView *self, GnRequest *request, GError **error)
{
  gboolean wants_launches = gn_options_get_flag (self, "dispatches");
  g_autofree char *title = NULL;
  GnKernels *all = choose_kernels (self, request, &title, error);
  g_autoptr (GnKernels) kernels = all != NULL ? filter_kernels (self, request, all, error) : NULL;
  guint n_dispatches;

  if (kernels == NULL)
    return FALSE;
  gn_kernels_get_dispatches (kernels, &n_dispatches);
  if (n_dispatches == 0 && wants_launches && !gn_request_falls_back (request))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ ("The profile has totals by kernel, but no list of launches"));
      return FALSE;
    }
  if (n_dispatches == 0)
    gn_result_hide_option (request->result, "dispatches");
  if (gn_view_shows_one_run (self) && count_supported (self, request->runs) < 2)
    gn_result_hide_option (request->result, "all-runs");

  GN_KERNELS_RESULT (request->result)->kernels = g_object_ref (kernels);
  GN_KERNELS_RESULT (request->result)->origin = g_strdup (title);
  if (wants_launches && n_dispatches > 0)
    {
      show_launches (request->result, rows_new (kernels));
      gn_result_set_titles (request->result, title, _ ("kernel launches"));
      gn_chart_set_titles (gn_result_get_chart (request->result), _ ("Longest kernel launches"),
                           title);
    }
  else
    {
      g_autofree char *subtitle = g_strjoin ("; ", title, _ ("without copies"), NULL);

      show_kernels (request->result, request->entry->run, rows_new (kernels));
      gn_result_set_titles (request->result, title, _ ("GPU time by kernel, without copies"));
      gn_chart_set_titles (gn_result_get_chart (request->result), _ ("GPU time by kernel"),
                           subtitle);
    }
  return TRUE;
}

static GnChart *
draw_evidence (GArray *ranking)
{
  GnBarChart *chart = gn_bar_chart_new (_ ("Total time"), "s", 0, ranking->len);

  for (guint i = 0; i < MIN (ranking->len, GN_EVIDENCE_BARS); i++)
    {
      const GnRankedRow *row = &g_array_index (ranking, GnRankedRow, i);

      gn_bar_chart_add (chart, row->mark, row->name, row->value);
    }
  return GN_CHART (chart);
}

static char *
describe_top (const GnKernel *top, guint n_timed, double total_s, GnFindings *findings)
{
  const char *name = gn_findings_name (findings, top->name);
  const char *time = gn_findings_amount (findings, top->total_s, "s", 0);
  guint n_calls = MIN (top->calls, G_MAXUINT);

  if (n_timed > 1)
    /* Translators: a kernel, a time, a percentage, and the number of kernels */
    return g_strdup_printf (
        ngettext ("%s takes the longest: %s, or %s of the time of %u kernel.",
                  "%s takes the longest: %s, or %s of the time of all %u kernels.", n_timed),
        name, time, gn_findings_percent (findings, 100 * top->total_s / total_s), n_timed);
  /* Translators: a kernel, a time, and how often the kernel ran */
  return g_strdup_printf (
      ngettext ("%s is the only kernel that was timed. It takes %s in %u launch.",
                "%s is the only kernel that was timed. It takes %s in %u launches.", n_calls),
      name, time, n_calls);
}

static void
gn_kernels_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnKernelsResult *found = GN_KERNELS_RESULT (result);
  g_autoptr (GArray) ranking = gn_kernels_rank (found->kernels);
  double total_s = gn_kernels_get_total (found->kernels);
  guint n_kernels;
  const GnKernel *top;
  GnFinding *finding;

  /* Of several benchmarks, the one that is shown is only the first by name. */
  if (!(total_s > 0) || (found->sweep != NULL && gn_sweep_get_n_benchmarks (found->sweep) > 1))
    return;

  top = &gn_kernels_get_kernels (found->kernels, &n_kernels)[g_array_index (ranking, guint32, 0)];
  finding = gn_findings_add (
      findings, "top-kernel", _ ("Top Kernel"), "%s",
      gn_findings_keep (findings, describe_top (top, found->ranking->len, total_s, findings)));
  if (found->sweep != NULL)
    /* Translators: %s is a benchmark and its clocks, as in "scan at 810/975 MHz" */
    gn_finding_append (finding, _ ("That is for %s."), found->origin);
  gn_finding_set_result (finding, top->name, 100 * (top->total_s / total_s), "%");
  finding->evidence = draw_evidence (found->ranking);
}

static guint
gn_kernels_view_rate (GnRun *run)
{
  GnKernels *kernels = gn_run_get_kernels (run);

  if (kernels != NULL)
    return isnan (gn_kernels_get_total (kernels)) ? 0 : 2;
  return gn_run_has_raw_points (run);
}

static void
gn_kernels_view_class_init (GnKernelsViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  GN_DISPATCH_VIEW_CLASS (klass)->is_of_times = TRUE;
  view_class->command = "kernels";
  view_class->summary = N_ ("Rank the GPU kernels by their time, or list their launches");
  view_class->examples =
      "gnomon-cli kernels run_cuda_gpu_kern_sum.csv --top 10\n"
      "gnomon-cli kernels before/ after/ --all-runs -o kernels.pdf\n"
      "gnomon-cli kernels trace.csv --dispatches --format csv\n"
      "gnomon-cli kernels sweep/ --benchmark scan --clocks 810/975 -o kernels.pdf";
  view_class->needs = N_ ("No run has the times of GPU kernels");
  view_class->one_run = TRUE;
  view_class->rate = gn_kernels_view_rate;
  view_class->result_type = GN_TYPE_KERNELS_RESULT;
  view_class->compute = gn_kernels_view_compute;
  view_class->join = gn_kernels_view_join;
  view_class->find_in_run = gn_kernels_view_find_in_run;
  gn_view_class_follow_timeline (GN_VIEW_CLASS (klass), FALSE);
}
