#include "config.h"

#include "views/energy/gn-power-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/energy/gn-power-log.h"
#include "views/energy/gn-power-answer.h"
#include "views/energy/gn-raw-point-choice.h"
#include "views/sweep/gn-sweep-view.h"
#include "views/timeline/gn-time-range.h"

GN_DEFINE_VIEW_TYPE (GnPowerView, gn_power_view, GnView, GN_TYPE_VIEW)

static void
clear_result (GnPowerResult *self)
{
  g_clear_pointer (&self->traces, g_ptr_array_unref);
  g_free (self->uses);
}

GN_DEFINE_RESULT_TYPE (GnPowerResult, gn_power_result, clear_result)

static const GnOption options[] = {
  { "benchmark", GN_OPTION_TEXT, N_ ("Benchmark"),
    N_ ("The benchmark of a sweep; by default its first"), "NAME", GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
  { "clocks", GN_OPTION_TEXT, N_ ("Clocks"),
    N_ ("Its point, as MEM/CORE in MHz; by default the top clocks"), "CLOCKS", GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
  { "from", GN_OPTION_NUMBER, N_ ("From (s)"),
    N_ ("Measure from this many seconds after the log’s first sample"), "S", .is_place = TRUE },
  { "to", GN_OPTION_NUMBER, N_ ("To (s)"),
    N_ ("Measure up to this many seconds after the log’s first sample"), "S", .is_place = TRUE },
};

static guint
gn_power_view_rate (GnRun *run)
{
  if (gn_run_get_power_log (run) != NULL)
    return 2;
  return gn_run_has_raw_points (run) || gn_run_get_power_trace (run) != NULL;
}

/* The window keeps a range that was chosen for another run, and so passes over one that does not
 * fit. Returns: whether to go on without it */
static gboolean
refuse_range (GnRequest *request, const char *cause, GError **error)
{
  return (gn_request_falls_back (request) && !gn_result_uses_option (request->result, "from")) ||
         gn_request_refuse (request, cause, error);
}

/* Narrows the range of the result, which is the whole log, to what the options ask for. */
static gboolean
choose_range (GnView *self, GnRequest *request, GError **error)
{
  GnPowerResult *result = GN_POWER_RESULT (request->result);
  double from_s = fmax (gn_options_get_number (self, "from", NAN), result->from_s);
  double to_s = fmin (gn_options_get_number (self, "to", NAN), result->to_s);
  g_autofree char *text = NULL;
  g_autofree char *cause = NULL;

  if (!gn_view_has_time_range (self))
    return TRUE;
  if (isnan (result->from_s))
    return refuse_range (request, _ ("--from and --to need a log with times"), error);
  if (from_s >= to_s)
    {
      text = gn_power_dup_range_text (result->from_s, result->to_s);
      /* Translators: %s is a range, as in "0 s to 5 s" */
      cause =
          g_strdup_printf (_ ("--from and --to leave nothing of the log, which spans %s"), text);
      return refuse_range (request, cause, error);
    }

  result->from_s = from_s;
  result->to_s = to_s;
  result->is_range = TRUE;
  text = gn_power_dup_range_text (from_s, to_s);
  gn_result_add_filter (request->result, "from,to", _ ("%s: %s"), _ ("Range"), text);
  return TRUE;
}

static void
take_traces (GnPowerResult *result, GnRun *run)
{
  result->traces = gn_run_list_power_traces (run);
  result->from_s = result->to_s = NAN;
  for (guint i = 0; i < result->traces->len; i++)
    {
      const GnPowerSummary *summary = gn_power_trace_get_summary (result->traces->pdata[i]);

      result->from_s = fmin (result->from_s, summary->from_s);
      result->to_s = fmax (result->to_s, summary->to_s);
    }
}

static void
measure (GnPowerResult *result)
{
  GPtrArray *traces = result->traces;

  result->uses = g_new (GnPowerUse, traces->len);
  for (guint i = 0; i < traces->len; i++)
    result->uses[i] = result->is_range
                          ? gn_power_use_of_range (traces->pdata[i], result->from_s, result->to_s)
                          : gn_power_use_of_trace (traces->pdata[i]);
  result->total = traces->len == 1
                      ? result->uses[0]
                      : gn_power_use_add_up (traces, result->uses, result->from_s, result->to_s);
}

/* Has each row light up its line. */
static void
link_rows (GnPowerResult *result)
{
  GArray *marks = g_array_new (FALSE, FALSE, sizeof (GnMark));
  gboolean has_total = !isnan (result->from_s);

  for (guint i = 0; i < result->traces->len; i++)
    g_array_append_vals (marks, &(GnMark){ GN_NONE, i + has_total }, 1);
  if (has_total)
    g_array_append_vals (marks, &(GnMark){ GN_NONE, 0 }, 1);
  gn_result_take_row_marks (GN_RESULT (result), marks);
}

static gboolean
show_log (GnView *self, GnRequest *request, GError **error)
{
  GnPowerResult *result = GN_POWER_RESULT (request->result);
  g_autofree char *title = gn_run_entry_dup_heading (request->entry);
  g_autofree char *verdict = NULL;
  /* Among several runs, each GPU has its row already, and there is no chart. */
  gboolean is_alone = gn_run_set_get_n_picked (request->runs) == 1;
  GnTable *table;

  take_traces (result, request->entry->run);
  gn_result_hide_options (request->result, "benchmark", "clocks", NULL);
  if (isnan (result->from_s))
    gn_result_hide_options (request->result, "from", "to", NULL);
  if (!choose_range (self, request, error))
    return FALSE;
  measure (result);

  table = gn_power_tabulate_log (result, is_alone);
  gn_result_take_table (request->result, table);
  gn_table_add_caption (table, title);
  verdict = gn_power_dup_verdict (result);
  if (verdict != NULL)
    gn_result_set_headline (request->result, verdict);
  gn_power_add_notes (result, request);
  if (is_alone)
    gn_result_take_chart (request->result, gn_power_draw_log (result, gn_table_get_n_rows (table)));
  if (result->traces->len > 1)
    link_rows (result);
  gn_result_name_figure (request->result, _ ("Power over time"), request->entry);
  return TRUE;
}

static gboolean
show_point (GnView *self, GnRequest *request, GError **error)
{
  g_autofree char *title = NULL;
  const GnRawPoint *raw = gn_view_choose_raw_point (self, request, &title, error);
  GnTable *table;

  gn_result_hide_options (request->result, "from", "to", NULL);
  if (raw == NULL ||
      (gn_view_has_time_range (self) &&
       !refuse_range (request,
                      _ ("--from and --to are for a single log; open that of one repeat by itself"),
                      error)))
    return FALSE;

  table = gn_power_tabulate_point (raw);
  gn_result_take_table (request->result, table);
  gn_table_add_caption (table, title);
  if (raw->traces->len == 0)
    return TRUE;
  gn_table_add_caption (table, _ ("A repeat’s energy is that of its whole log."));
  gn_power_note_gaps (request->result, raw->traces, -INFINITY, INFINITY);
  gn_result_take_chart (request->result,
                        gn_power_draw_repeats (raw->traces, title, gn_table_get_n_rows (table)));
  return TRUE;
}

static gboolean
gn_power_view_compute (GnView *self, GnRequest *request, GError **error)
{
  return (gn_run_has_raw_points (request->entry->run) ? show_point : show_log) (self, request,
                                                                                error);
}

static void
gn_power_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnPowerResult *found = GN_POWER_RESULT (result);
  g_autofree char *verdict = found->traces != NULL ? gn_power_dup_verdict (found) : NULL;
  GnFinding *finding;

  if (found->traces == NULL)
    return;
  finding =
      gn_findings_add (findings, verdict != NULL ? "energy" : "energy-unknown", _ ("Energy"), "%s",
                       verdict != NULL ? verdict : (char *) gn_result_get_notes (result)->pdata[0]);
  finding->is_open = verdict == NULL;
  if (verdict != NULL)
    gn_finding_set_result (finding, NULL, found->total.energy_j, "J");
  finding->evidence = found->traces->len > 1 && verdict != NULL
                          ? gn_power_draw_total (found->traces)
                          : g_object_ref (gn_result_get_chart (result));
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
  view_class->summary =
      N_ ("Give the energy of a power log, or the measurements behind one point of a sweep");
  view_class->examples = "gnomon-cli power nvidia-smi.csv --idle-watts 25 -o power.pdf\n"
                         "gnomon-cli power dmon.log --from 12 --to 47.5\n"
                         "gnomon-cli power results/ --benchmark stencil --clocks 3505/975";
  view_class->needs = N_ ("There is no power trace to show");
  view_class->one_run = TRUE;
  view_class->result_type = GN_TYPE_POWER_RESULT;
  view_class->rate = gn_power_view_rate;
  view_class->compute = gn_power_view_compute;
  view_class->link = gn_power_view_link;
  view_class->find_in_run = gn_power_view_find_in_run;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

GnView *
gn_power_view_new_for_point (const GnBenchmark *benchmark, GnSweepSetting setting)
{
  g_autofree char *value = gn_knobs_dup_value (benchmark->knobs, setting);

  return g_object_new (GN_TYPE_POWER_VIEW, "benchmark", benchmark->name, "clocks", value, NULL);
}
