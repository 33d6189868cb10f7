/* The files of nvprof, nsys, ncu, nvidia-smi and gpowerSAMPLER outside a sweep. Each is a run, but
 * counters need times to be weighted by, so a folder's counters join the times of their kernels
 * where there is no doubt which those are.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/gn-input-error.h"
#include "readers/nvidia/gn-gpu-log.h"
#include "readers/power/gn-power-runs.h"

extern const GnReader gn_nvidia_reader;

static gboolean
has_hint (const GnEntry *file, const char *hint)
{
  return file->job == NULL && file->reader == &gn_nvidia_reader &&
         g_strcmp0 (file->hint, hint) == 0;
}

static void
group (GnPlan *plan, GPtrArray *files)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  g_autofree char *folder = NULL;
  gboolean has_counters = FALSE;

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);

      has_counters |= has_hint (file, GN_GPU_HINT_COUNTERS);
      if (has_hint (file, GN_GPU_HINT_COUNTERS) || has_hint (file, GN_GPU_HINT_TIMES))
        g_ptr_array_add (members, file);
    }
  if (!has_counters || members->len < 2)
    return;

  folder = g_path_get_dirname (((GnEntry *) g_ptr_array_index (members, 0))->name);
  gn_plan_add_group (plan, &gn_nvidia_reader, folder, members);
}

static void
take_notes (GnRun *run, GnGpuLog *log)
{
  if (log->device != NULL && gn_run_get_fact (run, "device") == NULL)
    gn_run_add_fact (run, "device", log->device);
  gn_run_advance_date (run, log->date);
  if (log->is_unfinished)
    gn_run_set_unfinished (run);
  for (guint i = 0; i < log->warnings->len; i++)
    gn_run_warn (run, "%s", (char *) g_ptr_array_index (log->warnings, i));
}

static GnRun *
add_run_for (GnJob *job, GnGpuLog *log)
{
  g_autofree char *title = g_path_get_basename (log->name);
  GnRun *run = gn_job_add_run (job);

  gn_run_set_title (run, title);
  take_notes (run, log);
  return run;
}

static void
add_power_runs (GnJob *job, GnGpuLog *log)
{
  guint first = job->runs->len;

  gn_job_add_power_runs (job, log->name, log->series);
  for (guint i = first; i < job->runs->len; i++)
    take_notes (job->runs->pdata[i], log);
}

static gboolean
has_only_counters (GnGpuLog *log)
{
  return gn_gpu_log_has_counters (log) && gn_gpu_log_get_times (log) == NULL;
}

static gboolean
may_belong_to (GnGpuLog *counters, GnGpuLog *timed)
{
  return has_only_counters (counters) && gn_gpu_log_get_times (timed) != NULL &&
         gn_kernels_share_a_kernel (gn_gpu_log_get_times (timed), counters->counted);
}

/* Passes of one measurement complete each other. Files that measure the same are different runs,
 * such as before and after a change.
 * @is_ambiguous: (out): whether there are times of its kernels, but they may be another run's
 * Returns: (transfer none) (nullable): the log with the times that @counters go with */
static GnGpuLog *
find_times (GnGpuLog *counters, GPtrArray *logs, gboolean *is_ambiguous)
{
  GnGpuLog *timed = NULL;
  guint n_timed = 0;
  gboolean has_rival = FALSE;

  for (guint i = 0; i < logs->len && n_timed < 2; i++)
    if (may_belong_to (counters, logs->pdata[i]))
      {
        timed = g_ptr_array_index (logs, i);
        n_timed++;
      }
  for (guint i = 0; i < logs->len && n_timed == 1 && !has_rival; i++)
    {
      GnGpuLog *other = g_ptr_array_index (logs, i);

      has_rival = other != counters && gn_gpu_log_has_counters (other) &&
                  gn_kernels_share_a_counter (counters->counted, other->counted) &&
                  gn_kernels_share_a_kernel (counters->counted, other->counted);
    }
  *is_ambiguous = n_timed > 1 || has_rival;
  return *is_ambiguous ? NULL : timed;
}

static char *
dup_folder_title (GnJob *job)
{
  g_autoptr (GFile) folder = g_file_get_parent (((GnEntry *) job->files->pdata[0])->file);
  g_autofree char *name = g_file_get_basename (folder);

  return g_filename_display_name (name);
}

static void
take_counters (GnKernels *kernels, GnGpuLog *log, GPtrArray *details)
{
  if (kernels != log->counted)
    gn_kernels_add_counters_of (kernels, log->counted);
  if (log->details != NULL && gn_gpu_log_has_counters (log))
    g_ptr_array_add (details, log->details);
}

/* @owners: beside @logs, the log whose run each joins, or NULL */
static void
add_kernel_run (GnJob *job, GnGpuLog *log, GPtrArray *logs, GnGpuLog **owners)
{
  GnRun *run = add_run_for (job, log);
  GnKernels *times = gn_gpu_log_get_times (log);
  GnKernels *kernels = g_object_ref (times != NULL ? times : log->counted);
  g_autoptr (GPtrArray) details = g_ptr_array_new ();
  guint n_joined = 0;

  take_counters (kernels, log, details);
  for (guint i = 0; i < logs->len; i++)
    if (owners[i] == log)
      {
        take_counters (kernels, logs->pdata[i], details);
        take_notes (run, logs->pdata[i]);
        n_joined++;
      }
  if (n_joined > 0 && n_joined + 1 == logs->len && job->runs->len == 1)
    {
      g_autofree char *title = dup_folder_title (job);

      gn_run_set_title (run, title);
    }
  gn_run_take_part (run, kernels);
  if (details->len > 0)
    gn_ncu_add_workload (run, kernels, details,
                         kernels == log->launches && details->pdata[0] == log->details);
  gn_kernels_finish (kernels);
  if (kernels == log->launches)
    gn_gpu_streams_finish (log->streams, job, run);
}

static void
add_runs (GnJob *job, GPtrArray *logs)
{
  g_autofree GnGpuLog **owners = g_new0 (GnGpuLog *, logs->len);

  for (guint i = 0; i < logs->len; i++)
    {
      GnGpuLog *log = g_ptr_array_index (logs, i);
      gboolean is_ambiguous;

      owners[i] = find_times (log, logs, &is_ambiguous);
      if (is_ambiguous)
        g_ptr_array_add (log->warnings,
                         g_strdup_printf (_ ("%s: The files are of several runs of the same "
                                             "kernels; to give these counters their times, open "
                                             "just the files of one run"),
                                          log->name));
    }
  for (guint i = 0; i < logs->len; i++)
    {
      add_power_runs (job, logs->pdata[i]);
      if (gn_gpu_log_get_times (logs->pdata[i]) != NULL)
        add_kernel_run (job, logs->pdata[i], logs, owners);
    }
  for (guint i = 0; i < logs->len; i++)
    if (has_only_counters (logs->pdata[i]) && owners[i] == NULL)
      add_kernel_run (job, logs->pdata[i], logs, owners);
}

static gboolean
check_has_data (GnGpuLog *log, const GnEntry *file, GError **error)
{
  if (!gn_gpu_log_is_empty (log))
    return TRUE;
  if (log->warnings->len > 0)
    {
      g_set_error_literal (error, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT, log->warnings->pdata[0]);
      return FALSE;
    }
  return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, log->name, 0, "%s",
                        g_strcmp0 (file->hint, GN_GPU_HINT_POWER) == 0
                            ? _ ("The log has no reading of the power")
                            : _ ("No kernels were profiled; copies and API calls do not count"));
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GPtrArray) logs = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_gpu_log_free);

  for (guint i = 0; i < job->files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (job->files, i);
      GError *failure = NULL;
      g_autoptr (GnGpuLog) log = gn_gpu_log_read (job, file, TRUE, &failure);

      if (log != NULL && check_has_data (log, file, &failure))
        g_ptr_array_add (logs, g_steal_pointer (&log));
      else
        g_ptr_array_add (job->failures, failure);
    }

  add_runs (job, logs);
  return TRUE;
}

const GnReader gn_nvidia_reader = {
  .id = "nvidia",
  .title = N_ ("nvprof, nsys stats, ncu, nvidia-smi and gpowerSAMPLER tables"),
  .sniff = gn_gpu_log_sniff,
  .confirm = gn_gpu_log_confirm,
  .group = group,
  .read = read_job,
};
