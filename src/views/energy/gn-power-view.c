#include "config.h"

#include "views/energy/gn-power-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"
#include "views/energy/gn-raw-point-choice.h"
#include "views/energy/gn-sweep-view.h"

GN_DEFINE_VIEW_TYPE (GnPowerView, gn_power_view, GnView, GN_TYPE_VIEW)

static const GnOption options[] = {
  { "benchmark", GN_OPTION_TEXT, N_ ("Benchmark"),
    N_ ("The benchmark of a sweep; by default its first"), "NAME", GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
  { "clocks", GN_OPTION_TEXT, N_ ("Clocks"),
    N_ ("Its point, as MEM/CORE in MHz; by default the top clocks"), "CLOCKS", GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
};

static guint
gn_power_view_rate (GnRun *run)
{
  return gn_run_has_raw_points (run) || gn_run_get_power_trace (run) != NULL;
}

typedef struct
{
  const char *kind; /* for programs */
  const char *label;
  double time_s, power_w, count;
  const GnPowerSummary *summary;
} Row;

static GnTable *
table_new (void)
{
  const GnColumn columns[] = {
    { "kind", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "label", _ ("Measurement"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "name", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "time_s", _ ("Time"), GN_COLUMN_QUANTITY, "s" },
    { "power_w", _ ("Mean Power"), GN_COLUMN_QUANTITY, "W" },
    { "min_w", _ ("Lowest"), GN_COLUMN_QUANTITY, "W" },
    { "max_w", _ ("Highest"), GN_COLUMN_QUANTITY, "W" },
    { "samples", _ ("Samples"), GN_COLUMN_COUNT },
    { "busy_samples", _ ("Busy"), GN_COLUMN_COUNT },
    { "calls", _ ("Calls"), GN_COLUMN_COUNT },
  };

  return gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
}

static void
append_row (GnTable *table, const Row *row)
{
  const GnPowerSummary *summary = row->summary;

  gn_table_append_text (table, row->kind);
  gn_table_append_text (table, row->label);
  gn_table_append_text (table, g_str_equal (row->kind, "kernel") ? row->label : NULL);
  gn_table_append_number (table, row->time_s);
  gn_table_append_number (table, summary != NULL ? summary->mean_w : row->power_w);
  gn_table_append_number (table, summary != NULL ? summary->min_w : NAN);
  gn_table_append_number (table, summary != NULL ? summary->max_w : NAN);
  gn_table_append_number (table, summary != NULL ? (double) summary->n_samples : NAN);
  gn_table_append_number (
      table, summary != NULL && !isnan (summary->threshold_w) ? (double) summary->n_busy : NAN);
  gn_table_append_number (table, row->count);
}

static char *
dup_repeat_name (guint index)
{
  return g_strdup_printf (_ ("Repeat %u"), index + 1);
}

static void
append_point (GnTable *table, const GnRawPoint *raw)
{
  GnSpread time = gn_raw_point_get_time_spread (raw);
  GnSpread power = gn_raw_point_get_power_spread (raw);
  guint n_repeats = MAX (raw->times_s->len, raw->traces->len);
  guint n_kernels = 0;
  const GnKernel *kernels =
      raw->kernels != NULL ? gn_kernels_get_kernels (raw->kernels, &n_kernels) : NULL;

  for (guint i = 0; i < n_repeats; i++)
    {
      g_autofree char *name = dup_repeat_name (i);

      append_row (table,
                  &(Row){ "repeat", name,
                          i < raw->times_s->len ? g_array_index (raw->times_s, double, i) : NAN,
                          NAN, NAN,
                          i < raw->traces->len ? gn_power_trace_get_summary (raw->traces->pdata[i])
                                               : NULL });
    }
  if (n_repeats > 1)
    {
      append_row (table, &(Row){ "mean", _ ("Mean of repeats"), time.mean, power.mean, NAN });
      append_row (table,
                  &(Row){ "stddev", _ ("Standard deviation"), time.stddev, power.stddev, NAN });
    }
  for (guint i = 0; i < n_kernels; i++)
    append_row (table,
                &(Row){ "kernel", kernels[i].name, kernels[i].total_s, NAN, kernels[i].calls });
}

/* The trace crosses a level too often to leave room for a label, so the key names it. */
static void
add_level (GnLineChart *chart, const char *name, double watts, guint variant)
{
  g_autofree char *value = gn_format_quantity (watts, "W", 0);
  GnSeries series = { name, value, gn_palette_rank_style (GN_PALETTE_SIZE - 1), variant,
                      .draw = GN_DRAW_LINE };

  if (!isnan (watts))
    gn_line_chart_add_guide (chart, 0,
                             &(GnGuide){ NAN, watts, NAN, watts, .has_series = TRUE,
                                         .is_colored = TRUE,
                                         .series = gn_line_chart_add_series (chart, &series) });
}

/* The samples are no rows of the table, so their items start beyond @n_rows. */
static GnChart *
chart_new (GPtrArray *traces, const char *title, guint32 n_rows)
{
  const GnPowerSummary *first = gn_power_trace_get_summary (traces->pdata[0]);
  GnLineChart *chart = gn_line_chart_new (1, 1);
  guint32 item = n_rows;
  double mean = 0;

  gn_line_chart_set_x_axis (
      chart, 0,
      first->is_timed ? &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Time"), "s" }
                      : &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Sample"), "", .is_whole = TRUE });
  gn_line_chart_set_y_axis (chart, 0,
                            &(GnLineAxis){ GN_AXIS_LINEAR, _ ("Power"), "W", .has_zero = TRUE });
  for (guint i = 0; i < traces->len; i++)
    {
      g_autofree char *name = traces->len > 1 ? dup_repeat_name (i) : NULL;

      gn_line_chart_add_series (chart, &(GnSeries){ name, .style = gn_palette_rank_style (i),
                                                    .is_plain = traces->len == 1,
                                                    .draw = GN_DRAW_LINE_AND_POINTS });
      for (guint j = 0; j < gn_power_trace_get_n_kept (traces->pdata[i]); j++)
        {
          GnPowerSample sample = gn_power_trace_get_kept (traces->pdata[i], j);

          gn_line_chart_add_point (chart, 0, i,
                                   &(GnLinePoint){ sample.seconds, sample.watts, item++ });
        }
      mean += gn_power_trace_get_summary (traces->pdata[i])->mean_w / traces->len;
    }

  add_level (chart, _ ("Mean"), mean, 0);
  add_level (chart, _ ("Threshold"), first->threshold_w, 1);
  gn_chart_set_titles (GN_CHART (chart), title,
                       first->n_busy > 0
                           ? _ ("GPU power; the mean is of the samples above the threshold")
                           : _ ("GPU power; the mean includes idle samples"));
  return GN_CHART (chart);
}

static gboolean
gn_power_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnPowerTrace *alone = gn_run_get_power_trace (request->entry->run);
  g_autoptr (GPtrArray) traces = NULL;
  g_autofree char *title = NULL;
  GnTable *table = table_new ();

  gn_result_take_table (request->result, table);
  if (alone != NULL)
    {
      const GnPowerSummary *summary = gn_power_trace_get_summary (alone);
      double seconds =
          summary->is_timed
              ? gn_power_trace_get_kept (alone, gn_power_trace_get_n_kept (alone) - 1).seconds
              : NAN;

      title = gn_run_entry_dup_heading (request->entry);
      traces = g_ptr_array_new ();
      g_ptr_array_add (traces, alone);
      append_row (table, &(Row){ "trace", _ ("Whole trace"), seconds, NAN, NAN, summary });
      gn_result_hide_options (request->result, "benchmark", "clocks", NULL);
    }
  else
    {
      const GnRawPoint *raw = gn_view_choose_raw_point (self, request, &title, error);

      if (raw == NULL)
        return FALSE;
      traces = g_ptr_array_ref (raw->traces);
      append_point (table, raw);
    }

  gn_table_add_caption (table, title);
  if (traces->len > 0)
    gn_result_take_chart (request->result, chart_new (traces, title, gn_table_get_n_rows (table)));
  if (alone != NULL)
    gn_result_name_figure (request->result, _ ("Power over time"), request->entry);
  return TRUE;
}

static void
gn_power_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  /* Only the point of a sweep has clocks. */
  if (gn_result_uses_option (result, "clocks"))
    gn_links_add (links, GN_LINK_BACK, g_object_new (GN_TYPE_SWEEP_VIEW, NULL), GN_NONE,
                  _ ("Sweep"));
}

static void
gn_power_view_class_init (GnPowerViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "power";
  view_class->summary = N_ ("Show a power trace, or the measurements behind one point of a sweep");
  view_class->examples = "gnomon-cli power nvidia-smi.csv --idle-watts 25 -o power.pdf\n"
                         "gnomon-cli power results/ --benchmark stencil --clocks 3505/975";
  view_class->needs = N_ ("There is no power trace to show");
  view_class->one_run = TRUE;
  view_class->rate = gn_power_view_rate;
  view_class->compute = gn_power_view_compute;
  view_class->link = gn_power_view_link;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

GnView *
gn_power_view_new_for_point (const char *benchmark, GnClocks clocks)
{
  g_autofree char *value = gn_clocks_dup_value (clocks);

  return g_object_new (GN_TYPE_POWER_VIEW, "benchmark", benchmark, "clocks", value, NULL);
}
