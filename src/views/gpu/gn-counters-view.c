#include "config.h"

#include "views/gpu/gn-counters-view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/gpu/gn-kernel-counters.h"
#include "views/gn-row-bars.h"
#include "views/sweep/gn-settings-view.h"

GN_DEFINE_VIEW_TYPE (GnCountersView, gn_counters_view, GnDispatchView, GN_TYPE_DISPATCH_VIEW)

static const GnOption options[] = {
  {
      .name = "counter",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Counter"),
      .help = N_ ("Show only this counter"),
      .placeholder = "NAME",
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
  {
      .name = "by-kernel",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("By Kernel"),
      .help = N_ ("Give each kernel’s own values, instead of their weighted mean"),
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
};

typedef struct
{
  const char *benchmark;
  GnKernels *kernels;
} Subject;

typedef struct
{
  const char *benchmark;
  const char *kernel; /* NULL for the weighted mean */
  const GnKernelCounter *counter;
  double value;
} Row;

static gboolean
has_counters (GnKernels *kernels)
{
  guint n_counters = 0;

  if (kernels != NULL)
    gn_kernels_get_counters (kernels, &n_counters);
  return n_counters > 0;
}

/* @kernels: (nullable): the run's. Returns: (transfer full) (element-type Subject) */
static GArray *
list_subjects (GnRun *run, GnKernels *kernels, const char *label)
{
  GArray *subjects = g_array_new (FALSE, FALSE, sizeof (Subject));
  GnSweep *sweep = gn_run_get_sweep (run);

  if (has_counters (kernels))
    g_array_append_vals (subjects, &(Subject){ label, kernels }, 1);
  for (guint i = 0; sweep != NULL && i < gn_sweep_get_n_benchmarks (sweep); i++)
    {
      const GnBenchmark *benchmark = gn_sweep_get_benchmark (sweep, i);

      if (benchmark->counted != NULL)
        g_array_append_vals (subjects, &(Subject){ benchmark->name, benchmark->counted }, 1);
    }
  return subjects;
}

/* Returns: (nullable): the name of the chosen counter, or "" for all */
static const char *
choose_counter (GnView *self, GnRequest *request, GArray *subjects, GError **error)
{
  GnChoices *choices = gn_choices_new ();
  guint index, n;

  gn_choices_add (choices, "", _ ("All Counters"));
  for (guint i = 0; i < subjects->len; i++)
    {
      const GnKernelCounter *counters =
          gn_kernels_get_counters (g_array_index (subjects, Subject, i).kernels, &n);

      for (guint j = 0; j < n; j++)
        gn_choices_add (choices, counters[j].name, NULL);
    }
  index = gn_view_choose (self, request, "counter", choices, 0, error);
  /* The first value stands for all. */
  n = choices->values->len - 1;
  if (index != GN_NONE && index > 0 && n > 1)
    gn_result_add_filter (request->result, "counter",
                          ngettext ("Only 1 of %u counter", "Only 1 of %u counters", n), n);
  return index != GN_NONE ? g_ptr_array_index (choices->values, index) : NULL;
}

static void
add_rows (GArray *rows, const Subject *subject, const char *chosen, gboolean by_kernel)
{
  guint n_counters, n_kernels;
  const GnKernelCounter *counters = gn_kernels_get_counters (subject->kernels, &n_counters);
  const GnKernel *kernels = gn_kernels_get_kernels (subject->kernels, &n_kernels);

  for (guint32 i = 0; i < n_counters; i++)
    {
      Row row = { subject->benchmark, NULL, &counters[i] };

      if (*chosen != '\0' && strcmp (chosen, counters[i].name) != 0)
        continue;
      for (guint32 j = 0; j < (by_kernel ? n_kernels : 1); j++)
        {
          row.kernel = by_kernel ? kernels[j].name : NULL;
          row.value = by_kernel ? gn_kernels_get_value (subject->kernels, i, j)
                                : gn_kernels_weigh_counter (subject->kernels, i);
          if (!by_kernel || !isnan (row.value))
            g_array_append_val (rows, row);
        }
    }
}

/* Rates are stored by the second, which makes for numbers too long to read. */
static const char *
fit_unit (const char *unit, double value, double *factor)
{
  static const struct
  {
    const char *base;
    const char *multiples[5];
  } families[] = {
    { "B/s", { "B/s", "kB/s", "MB/s", "GB/s", "TB/s" } },
    { "Hz", { "Hz", "kHz", "MHz", "GHz", "THz" } },
  };
  guint step = 0;

  *factor = 1;
  for (gsize i = 0; i < G_N_ELEMENTS (families); i++)
    if (strcmp (unit, families[i].base) == 0)
      {
        for (; step + 1 < G_N_ELEMENTS (families[i].multiples) && value * *factor >= 999.5; step++)
          *factor /= 1000;
        return families[i].multiples[step];
      }
  return unit;
}

static GnTable *
make_table (GArray *rows, gboolean several_benchmarks, gboolean by_kernel)
{
  const GnColumn kernel = { "kernel", _ ("Kernel"), GN_COLUMN_TEXT };
  const GnColumn benchmark = { "benchmark", _ ("Benchmark"), GN_COLUMN_TEXT,
                               .audience =
                                   several_benchmarks ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS };
  const GnColumn columns[] = {
    { "counter", _ ("Counter"), GN_COLUMN_TEXT },
    { "shown", _ ("Value"), GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PEOPLE },
    { "value", _ ("Value"), GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "description", _ ("Description"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new ();

  gn_table_add_column (table, &benchmark);
  if (by_kernel)
    gn_table_add_column (table, &kernel);
  gn_table_add_columns (table, columns, G_N_ELEMENTS (columns));
  for (guint i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);
      double factor;
      const char *unit = fit_unit (row->counter->unit, row->value, &factor);

      gn_table_append_text (table, row->benchmark);
      if (by_kernel)
        gn_table_append_text (table, row->kernel);
      gn_table_append_text (table, row->counter->name);
      gn_table_append_quantity (table, row->value * factor, g_intern_string (unit));
      gn_table_append_number (table, row->value);
      gn_table_append_text (table, row->counter->unit);
      gn_table_append_text (table, row->counter->description);
    }
  return table;
}

/* Bars need one unit: they compare one counter between benchmarks or kernels, the first unless one
 * is chosen. */
static GnChart *
compare_counter (GArray *rows, GnTable *table)
{
  const GnKernelCounter *counter = g_array_index (rows, Row, 0).counter;
  g_autoptr (GArray) ranking = gn_ranking_new ();
  const char *unit;
  double factor;

  for (guint32 i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      if (strcmp (row->counter->name, counter->name) == 0 &&
          strcmp (row->counter->unit, counter->unit) == 0)
        gn_ranking_add (ranking, (GnMark){ i, i },
                        row->kernel != NULL ? row->kernel : row->benchmark, row->value);
    }
  gn_ranking_sort (ranking);

  unit = fit_unit (counter->unit,
                   ranking->len > 0 ? g_array_index (ranking, GnRankedRow, 0).value : 0, &factor);
  for (guint i = 0; i < ranking->len; i++)
    g_array_index (ranking, GnRankedRow, i).value *= factor;
  return gn_ranking_draw (ranking,
                          *counter->description != '\0' ? counter->description : counter->name,
                          g_intern_string (unit), table, 0);
}

/* Returns: (nullable): NULL if no counter is a percentage */
static GnChart *
compare_percentages (GArray *rows, GnTable *table)
{
  g_autoptr (GArray) ranking = gn_ranking_new ();

  for (guint32 i = 0; i < rows->len; i++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      if (strcmp (row->counter->unit, "%") == 0)
        gn_ranking_add (ranking, (GnMark){ i, i }, row->counter->name, row->value);
    }
  gn_ranking_sort (ranking);
  return ranking->len > 0 ? gn_ranking_draw (ranking, _ ("Value"), "%", table, 0) : NULL;
}

static void
note_missing_times (GnResult *result, GArray *rows)
{
  for (guint i = 0; i < rows->len; i++)
    if (isnan (g_array_index (rows, Row, i).value))
      {
        gn_result_add_note (result, _ ("Without the kernels’ times, their counters cannot be "
                                       "weighted. Open a folder that also holds a summary or a "
                                       "trace, or show the counters by kernel."));
        return;
      }
}

/* @kernels: (nullable) */
static gboolean
present (GnView *self, GnRequest *request, GnKernels *kernels, GError **error)
{
  gboolean by_kernel = gn_options_get_flag (self, "by-kernel");
  GnSweep *sweep = gn_run_get_sweep (request->entry->run);
  g_autoptr (GArray) subjects = list_subjects (request->entry->run, kernels, request->entry->label);
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  const char *chosen = choose_counter (self, request, subjects, error);
  g_autofree char *subtitle = NULL;
  const char *caption;
  GnChart *chart = NULL;
  GnTable *table;

  if (chosen == NULL)
    return FALSE;
  for (guint i = 0; i < subjects->len; i++)
    add_rows (rows, &g_array_index (subjects, Subject, i), chosen, by_kernel);
  table = make_table (rows, subjects->len > 1, by_kernel);
  gn_result_take_table (request->result, table);
  note_missing_times (request->result, rows);
  if (sweep != NULL)
    gn_result_announce_benchmark_list (request->result, gn_sweep_get_n_benchmarks (sweep),
                                       gn_sweep_get_n_recorded (sweep));

  if (subjects->len == 1 && !by_kernel && *chosen == '\0')
    chart = compare_percentages (rows, table);
  /* In the window, one bar would only take the room of a long list. */
  if (chart == NULL && rows->len > 0 &&
      (subjects->len > 1 || by_kernel || !gn_request_falls_back (request)))
    chart = compare_counter (rows, table);
  gn_result_take_chart (request->result, chart);
  caption = by_kernel ? _ ("counters by kernel, mean over its launches")
            : sweep != NULL
                ? _ ("counters weighted by kernel time, at the highest clocks that have them")
                : _ ("counters weighted by kernel time");
  subtitle = g_strjoin ("; ", request->entry->label, caption, NULL);
  gn_result_set_titles (request->result, request->entry->label, caption);
  if (chart == NULL && sweep == NULL && !by_kernel)
    gn_result_set_headline (
        request->result,
        _ ("Each value is the mean of a launch. Several kernels are weighted by their time."));
  if (chart != NULL)
    gn_chart_set_titles (chart, _ ("GPU counters"), subtitle);
  return TRUE;
}

static gboolean
gn_counters_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnRun *run = request->entry->run;
  g_autoptr (GArray) runs = NULL;
  g_autoptr (GnKernels) means = NULL;

  if (gn_run_get_workload (run) == NULL)
    return gn_dispatch_view_do_without (self, request, error) &&
           present (self, request, gn_run_get_kernels (run), error);

  runs = gn_dispatch_view_filter (self, request, error);
  if (runs == NULL)
    return FALSE;
  means = gn_kernels_new_with_counters (run, g_array_index (runs, GnFilteredRun, 0).rows);
  return present (self, request, means, error);
}

static guint
gn_counters_view_rate (GnRun *run)
{
  g_autoptr (GArray) subjects = list_subjects (run, gn_run_get_kernels (run), "");

  return subjects->len > 0 || gn_run_get_workload (run) != NULL;
}

static void
gn_counters_view_class_init (GnCountersViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  view_class->command = "counters";
  view_class->summary = N_ ("List the raw counters of GPU kernels, weighted by their time");
  view_class->examples =
      "gnomon-cli counters sweep/ --format csv\n"
      "gnomon-cli counters sweep/ --counter achieved_occupancy -o occupancy.pdf\n"
      "gnomon-cli counters ncu.csv --by-kernel";
  view_class->needs = N_ ("No run has the counters of GPU kernels");
  view_class->one_run = TRUE;
  view_class->toolbar_option = "kernel";
  view_class->rate = gn_counters_view_rate;
  view_class->compute = gn_counters_view_compute;
}
