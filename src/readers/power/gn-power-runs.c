#include "config.h"

#include "readers/power/gn-power-runs.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-date.h"
#include "io/parsers/gn-number.h"
#include "model/energy/gn-power-log.h"

#define MAX_GPUS 64
#define DAY_S 86400.0
/* Several GPUs that are asked in turn give at least every second step far below the mean. */
#define BURST_STEP 0.1
#define BURST_SHARE 0.45
#define BURST_WINDOW 200

gboolean
gn_power_is_missing (const char *cell)
{
  /* nvidia-smi gives any reason in brackets, and rocm-smi may give one after "N/A". */
  return !g_ascii_isdigit (*cell) &&
         (gn_is_missing_number (cell) || g_ascii_strcasecmp (cell, "ERR!") == 0 || *cell == '[' ||
          g_str_has_prefix (cell, "N/A "));
}

double
gn_power_find_epoch_tick (double value)
{
  static const double ticks[] = { 1, 1e-3, 1e-6, 1e-9 };

  for (gsize i = 0; i < G_N_ELEMENTS (ticks); i++)
    if (gn_is_unix_time (value * ticks[i]))
      return ticks[i];
  return NAN;
}

double
gn_power_parse_stamp (const char *text)
{
  double value;

  return gn_parse_reading (text, strlen (text), &value) ? value * gn_power_find_epoch_tick (value)
                                                        : gn_parse_instant (text);
}

double
gn_power_follow_day (double time_of_day_s, double last_s)
{
  return time_of_day_s +
         (isnan (last_s) ? 0 : DAY_S * fmax (rint ((last_s - time_of_day_s) / DAY_S), 0));
}

GPtrArray *
gn_power_gpus_new (void)
{
  return g_ptr_array_new_with_free_func ((GDestroyNotify) gn_power_series_free);
}

GnPowerSeries *
gn_power_gpus_ensure (GPtrArray *gpus, const char *gpu, const char *file, guint64 line,
                      GError **error)
{
  for (guint i = 0; i < gpus->len; i++)
    if (strcmp (((GnPowerSeries *) gpus->pdata[i])->gpu, gpu) == 0)
      return gpus->pdata[i];
  if (gpus->len == MAX_GPUS)
    {
      gn_input_fail (error, GN_INPUT_ERROR_LIMIT, file, line, _ ("The log has more than %d GPUs"),
                     MAX_GPUS);
      return NULL;
    }
  g_ptr_array_add (gpus, gn_power_series_new (gpu));
  return gpus->pdata[gpus->len - 1];
}

void
gn_power_gpus_drop_silent (GPtrArray *gpus, const char *file, GPtrArray *warnings)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *cause = NULL;

  for (guint i = 0; i < gpus->len;)
    {
      const GnPowerSeries *series = gpus->pdata[i];

      if (series->samples->len > 0)
        {
          i++;
          continue;
        }
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", series->gpu);
      g_ptr_array_remove_index (gpus, i);
    }
  if (gpus->len == 0 || names->len == 0)
    return;
  cause = g_strdup_printf (_ ("These GPUs have no reading, and are left out: %s"), names->str);
  g_ptr_array_add (warnings, gn_input_message (file, 0, cause));
}

/* Whether the start of a series that names no GPU looks like several that are asked in turn. */
static gboolean
may_mix_gpus (GnPowerTrace *trace)
{
  const GnPowerSummary *summary = gn_power_trace_get_summary (trace);
  const GnPowerSample *samples = gn_power_trace_get_samples (trace);
  guint n_steps = MIN (summary->n_samples - 1, BURST_WINDOW), n_short = 0;
  double end_s = samples[n_steps].seconds;
  double covered_s = end_s - gn_power_trace_get_uncovered (trace, 0, end_s);

  if (*gn_power_trace_get_gpu (trace) != '\0' || !summary->is_timed || n_steps < 3)
    return FALSE;
  for (guint i = 0; i < n_steps; i++)
    n_short += samples[i + 1].seconds - samples[i].seconds < BURST_STEP * covered_s / n_steps;
  return n_short >= BURST_SHARE * n_steps;
}

/* @trace: one that is in it. @part: (transfer full) */
static GnRun *
add_run (GnJob *job, const char *title, GnPowerTrace *trace, gpointer part)
{
  g_autoptr (GDateTime) date = gn_date_from_unix (gn_power_trace_get_summary (trace)->unix_start_s);
  GnRun *run = gn_job_add_run (job);

  gn_run_set_title (run, title);
  gn_run_set_date (run, date);
  gn_run_take_part (run, part);
  return run;
}

void
gn_job_add_power_runs (GnJob *job, const char *file, GPtrArray *gpus)
{
  double idle_w = gn_options_get_number (job->options, "idle-watts", NAN);
  g_autoptr (GPtrArray) traces = g_ptr_array_new_with_free_func (g_object_unref);
  g_autofree char *name = g_path_get_basename (file);
  g_autofree char *together = NULL;

  gn_power_series_align (gpus);
  for (guint i = 0; i < gpus->len; i++)
    {
      GnPowerTrace *trace = gn_power_trace_new_whole (gpus->pdata[i], idle_w);
      g_autofree char *title =
          g_strdup_printf (gn_power_trace_get_summary (trace)->is_gpu ? "%s, GPU %s" : "%s, %s",
                           name, gn_power_trace_get_gpu (trace));
      GnRun *run = add_run (job, gpus->len > 1 ? title : name, trace, trace);

      g_ptr_array_add (traces, g_object_ref (trace));
      if (may_mix_gpus (trace))
        gn_run_warn_at (run, file, 0,
                        _ ("Many samples share nearly one time. If they are of several GPUs, the "
                           "energy is wrong; log a column with the GPU’s index"));
    }
  /* Translators: %s is the name of a file */
  together = g_strdup_printf (
      gn_power_are_gpus (traces) ? _ ("%s, all GPUs") : _ ("%s, all devices"), name);
  if (traces->len > 1)
    add_run (job, together, traces->pdata[0], gn_power_log_new (traces));
}

gboolean
gn_job_finish_power_log (GnJob *job, GPtrArray *gpus, GPtrArray *warnings, GError *failure,
                         GError **error)
{
  const char *file = ((GnEntry *) job->files->pdata[0])->name;

  gn_power_gpus_drop_silent (gpus, file, warnings);
  if (failure != NULL && (gpus->len == 0 || !gn_error_is_cut (failure)))
    {
      g_propagate_error (error, failure);
      return FALSE;
    }
  if (gpus->len == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, file, 0,
                          _ ("The log has no reading of the power"));
  if (failure != NULL)
    g_ptr_array_add (warnings, g_strdup (failure->message));
  g_clear_error (&failure);

  gn_job_add_power_runs (job, file, gpus);
  for (guint i = 0; i < job->runs->len; i++)
    for (guint j = 0; j < warnings->len; j++)
      gn_run_warn (job->runs->pdata[i], "%s", (char *) warnings->pdata[j]);
  return TRUE;
}
