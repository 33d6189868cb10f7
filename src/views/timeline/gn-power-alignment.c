#include "config.h"

#include "views/timeline/gn-power-alignment.h"

#include <glib/gi18n.h>

#include "analysis/timeline/gn-clock-match.h"
#include "model/energy/gn-power-log.h"
#include "views/timeline/gn-time-range.h"

const GnOption gn_power_alignment_options[GN_N_POWER_ALIGNMENT_OPTIONS] = {
  { "offset", GN_OPTION_NUMBER, N_ ("Trace Starts At (s)"),
    N_ ("When a trace starts, in seconds after the first sample of its power log; by default as "
        "their clocks tell"),
    "S", .is_premise = TRUE },
  { "log", GN_OPTION_TEXT, N_ ("Power Log"),
    N_ ("The number of the run that is the trace’s power log, if several are open"), "N",
    .is_premise = TRUE },
  { "log-gpus", GN_OPTION_TEXT, N_ ("GPUs of the Log"),
    N_ ("What the log calls each GPU of the trace, in their order, with “-” for one that it lacks"),
    "A,B", .is_premise = TRUE },
};

void
gn_power_alignment_clear (GnPowerAlignment *self)
{
  g_clear_pointer (&self->traces, g_ptr_array_unref);
  g_clear_pointer (&self->how, g_free);
}

/* The single GPUs of a log come before the run that has them all, which stands for them.
 * Returns: (transfer container) (element-type GnRunEntry) */
static GPtrArray *
list_logs (GnRunSet *runs)
{
  GPtrArray *logs = g_ptr_array_new ();

  for (guint i = 0; i < gn_run_set_get_n_open (runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_open (runs, i);
      g_autoptr (GPtrArray) traces = gn_run_list_power_traces (entry->run);

      if (traces != NULL && gn_run_set_is_last_of_source (runs, i) &&
          gn_power_trace_get_summary (traces->pdata[0])->is_timed)
        g_ptr_array_add (logs, (gpointer) entry);
    }
  return logs;
}

static GnClockMatch
match_clocks (GnTimeline *timeline, const GnRunEntry *log)
{
  g_autoptr (GPtrArray) traces = gn_run_list_power_traces (log->run);

  return gn_match_clocks (timeline, traces);
}

static char *
describe_match (const GnClockMatch *match)
{
  if (!match->has_clocks)
    return g_strdup (_ ("The trace and the power log do not both tell the time of day."));
  if (match->n_zones == 0)
    return g_strdup (
        _ ("By their clocks, the power log does not cover the trace in any time zone."));
  if (match->n_zones > 1)
    return g_strdup (_ ("The power log does not state its time zone, and covers the trace in "
                        "several."));
  if (match->zone_minutes == 0)
    return g_strdup (_ ("The trace and the power log are aligned by their clocks."));
  return g_strdup_printf (_ ("The trace and the power log are aligned by their clocks, with the "
                             "log’s in UTC%c%02d:%02d."),
                          match->zone_minutes < 0 ? '-' : '+', ABS (match->zone_minutes) / 60,
                          ABS (match->zone_minutes) % 60);
}

/* Returns: the index of the one log of @logs that the clocks match, or GN_NONE */
static guint
find_matching_log (GnTimeline *timeline, GPtrArray *logs)
{
  guint found = GN_NONE;

  for (guint i = 0; i < logs->len; i++)
    if (match_clocks (timeline, logs->pdata[i]).n_zones == 1)
      {
        if (found != GN_NONE)
          return GN_NONE;
        found = i;
      }
  return found;
}

gboolean
gn_view_align_power (GnView *self, GnRequest *request, GnTimeline *timeline,
                     GnPowerAlignment *alignment, GError **error)
{
  g_autoptr (GPtrArray) logs = list_logs (request->runs);
  guint matching = logs->len == 1 ? 0 : find_matching_log (timeline, logs), chosen;
  GnChoices *choices;
  GnClockMatch match;

  alignment->offset_s = NAN;
  if (logs->len == 0)
    {
      gn_result_hide_options (request->result, "offset", "log", "log-gpus", NULL);
      return TRUE;
    }

  choices = gn_choices_new ();
  for (guint i = 0; i < logs->len; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", ((GnRunEntry *) logs->pdata[i])->number);

      gn_choices_add (choices, number, ((GnRunEntry *) logs->pdata[i])->label);
    }
  chosen =
      gn_view_choose (self, request, "log", choices, matching != GN_NONE ? matching : 0, error);
  if (chosen == GN_NONE)
    return FALSE;

  alignment->log = logs->pdata[chosen];
  alignment->traces = gn_run_list_power_traces (alignment->log->run);
  match = gn_match_clocks (timeline, alignment->traces);
  if (matching == GN_NONE && !gn_view_is_given (self, "log") &&
      !(gn_request_falls_back (request) && gn_view_is_given (self, "offset")))
    alignment->how = gn_request_dup_advice (
        request, _ ("Several power logs are open; choose the one of this trace."), "--log N");
  else if (gn_view_is_given (self, "offset"))
    alignment->offset_s = gn_options_get_number (self, "offset", NAN);
  else
    {
      alignment->offset_s = match.n_zones == 1 ? match.offset_s : NAN;
      alignment->how = describe_match (&match);
    }
  return TRUE;
}

/* @text: (transfer full) */
static gboolean
ask (GnRequest *request, char *text, const char *flags, GError **error)
{
  g_autofree char *advice = gn_request_dup_advice (request, text, flags);

  g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, advice);
  g_free (text);
  return FALSE;
}

/* Returns: (nullable) */
static GnPowerTrace *
find_trace (GPtrArray *traces, const char *gpu)
{
  for (guint i = 0; i < traces->len; i++)
    if (g_str_equal (gn_power_trace_get_gpu (traces->pdata[i]), gpu) ||
        (*gn_power_trace_get_gpu (traces->pdata[i]) == '\0' && g_str_equal (gpu, "0")))
      return traces->pdata[i];
  return NULL;
}

/* A program numbers only the GPUs that it may see, so its numbers are a log's only if it has all.
 */
static gboolean
pair_by_number (GArray *gpus, GPtrArray *traces)
{
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < gpus->len && gpus->len == traces->len; i++)
    {
      GnMeteredGpu *gpu = &g_array_index (gpus, GnMeteredGpu, i);
      g_autofree char *number = g_strdup_printf ("%u", gpu->gpu);

      gpu->trace = traces->len == 1 ? traces->pdata[0] : find_trace (traces, number);
      if (gpu->trace == NULL || !g_hash_table_add (taken, gpu->trace))
        return FALSE;
    }
  return gpus->len == traces->len;
}

static gboolean
pair_as_stated (GArray *gpus, GPtrArray *traces, const char *stated)
{
  g_auto (GStrv) names = g_strsplit (stated, ",", -1);
  gboolean has_any = FALSE;

  if (g_strv_length (names) != gpus->len)
    return FALSE;
  for (guint i = 0; i < gpus->len; i++)
    {
      GnMeteredGpu *gpu = &g_array_index (gpus, GnMeteredGpu, i);

      gpu->trace = find_trace (traces, g_strstrip (names[i]));
      if (gpu->trace == NULL && !g_str_equal (names[i], "-"))
        return FALSE;
      has_any |= gpu->trace != NULL;
    }
  return has_any;
}

static char *
describe_gpus (GArray *gpus, GPtrArray *traces)
{
  g_autoptr (GPtrArray) of_trace = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) of_log = g_ptr_array_new ();
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  for (guint i = 0; i < gpus->len; i++)
    g_ptr_array_add (of_trace, g_strdup_printf (_ ("GPU %u of rank %u"),
                                                g_array_index (gpus, GnMeteredGpu, i).gpu,
                                                g_array_index (gpus, GnMeteredGpu, i).rank));
  for (guint i = 0; i < traces->len; i++)
    g_ptr_array_add (of_log, (char *) (*gn_power_trace_get_gpu (traces->pdata[i]) != '\0'
                                           ? gn_power_trace_get_gpu (traces->pdata[i])
                                           : "0"));
  first = gn_view_list_names (of_trace);
  second = gn_view_list_names (of_log);
  return g_strdup_printf (_ ("The trace has %s, and the log calls its GPUs %s. Say which of those "
                             "each of the trace’s is, with “-” for none."),
                          first, second);
}

gboolean
gn_view_meter_gpus (GnView *self, GnRequest *request, GnTimeline *timeline,
                    const GnPowerAlignment *alignment, GnMetering *metering, GError **error)
{
  g_autoptr (GArray) gpus = gn_timeline_list_metered_gpus (timeline);
  const char *stated = gn_options_get_text (self, "log-gpus");

  if (alignment->log == NULL)
    return ask (request, g_strdup (_ ("Open a power log together with the trace.")), NULL, error);
  if (isnan (alignment->offset_s))
    return ask (request,
                g_strjoin (" ", alignment->how,
                           gn_request_falls_back (request)
                               ? _ ("Drag the log into place on the Timeline.")
                               : _ ("Say when the trace starts, in seconds after the log’s first "
                                    "sample."),
                           NULL),
                "--offset S", error);
  if (gpus->len == 1 && alignment->traces->len == 1 && stated == NULL)
    gn_result_hide_option (request->result, "log-gpus");
  if (stated != NULL ? !pair_as_stated (gpus, alignment->traces, stated)
                     : !pair_by_number (gpus, alignment->traces))
    return ask (request, describe_gpus (gpus, alignment->traces), "--log-gpus A,B", error);

  for (guint i = 0; i < gpus->len; i++)
    {
      GnPowerTrace *trace = g_array_index (gpus, GnMeteredGpu, i).trace;

      if (trace != NULL && isnan (gn_power_trace_get_summary (trace)->idle_w))
        return ask (request,
                    g_strdup (_ ("The log shows no idle level, which the shares of the kernels "
                                 "depend on. State the idle power.")),
                    "--idle-watts W", error);
    }
  metering->gpus = g_steal_pointer (&gpus);
  metering->offset_s = alignment->offset_s;
  metering->takes_whole_log = !gn_view_has_time_range (self);
  return TRUE;
}
