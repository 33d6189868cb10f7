/* A raw sweep: ROOT/BENCHMARK/MEMORY MHZ/CORE MHZ/ holds the kernel times, power traces and
 * counters of a point, a file for each repeat. Launch lists are not kept, and long traces only
 * in outline.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-number.h"
#include "model/energy/gn-power-idle.h"
#include "readers/nvidia/gn-gpu-log.h"
#include "readers/sweep/gn-gpu-info.h"
#include "readers/sweep/gn-sweep-draft.h"

/* So many files are looked into before a hierarchy of numbers is taken for something else. */
#define MAX_PROBES 64
/* Samples kept for drawing, shared out among the files. */
#define SAMPLE_BUDGET 2000000
#define MIN_KEPT_SAMPLES 64

extern const GnReader gn_nvidia_reader, gn_sweep_folder_reader;

typedef struct
{
  char *folder;
  char *benchmark;
  GnSweepSetting setting;
  GnEntry **files;
  guint n_files;
  double idle_w; /* as stated, or else as the logs show it; NaN if they do not */
  gboolean is_idle_measured;

  GnRawPoint *raw;
  gboolean has_counters, is_unfinished;
  char *device;
  GDateTime *date; /* (nullable): of the first file that has one */
  GPtrArray *warnings;
} Point;

typedef struct
{
  GnJob *job;
  GArray *points;
  guint max_kept;
} Reading;

static guint
parse_clock (const char *name)
{
  guint64 mhz;

  return gn_parse_uint64 (name, strlen (name), &mhz) ? gn_sweep_round_clock ((double) mhz) : 0;
}

/* Appends the files that lie below @folder, @depth folders down that are named after clocks. */
static void
find_files (GnEntry *folder, guint depth, GPtrArray *files)
{
  for (guint i = 0; folder->children != NULL && i < folder->children->len; i++)
    {
      GnEntry *child = g_ptr_array_index (folder->children, i);

      if (depth > 0 && parse_clock (child->basename) > 0)
        find_files (child, depth - 1, files);
      else if (depth == 0 && child->children == NULL && child->job == NULL &&
               (child->state == GN_ENTRY_UNSEEN || child->reader == &gn_nvidia_reader))
        g_ptr_array_add (files, child);
    }
}

/* Kernel times alone may as well be filed by problem size, so it takes a power trace. */
static gboolean
has_power (GPtrArray *files)
{
  for (guint i = 0; i < MIN (files->len, MAX_PROBES); i++)
    {
      /* The first few, then some from all over. */
      guint64 index = i < MAX_PROBES / 2 || files->len <= MAX_PROBES
                          ? i
                          : (guint64) (i - MAX_PROBES / 2) * files->len / (MAX_PROBES / 2);
      GnEntry *file = g_ptr_array_index (files, index);

      gn_entry_sniff (file);
      if (file->reader == &gn_nvidia_reader && g_strcmp0 (file->hint, GN_GPU_HINT_POWER) == 0)
        return TRUE;
    }
  return FALSE;
}

static void
set_summaries_aside (GnEntry *folder)
{
  for (guint i = 0; i < folder->children->len; i++)
    {
      GnEntry *child = g_ptr_array_index (folder->children, i);

      gn_entry_sniff (child);
      if (child->reader == &gn_aggregated_reader)
        gn_entry_set_aside (child, GN_ENTRY_COMPANION,
                            _ ("The raw sweep beside this summary is read instead"));
    }
}

static void
claim (GnPlan *plan, GnEntry *folder)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  for (guint i = 0; i < folder->children->len; i++)
    find_files (g_ptr_array_index (folder->children, i), 2, files);
  /* The user may open a single benchmark. */
  if (files->len == 0 && folder->is_input)
    find_files (folder, 2, files);
  if (!has_power (files))
    return;

  gn_plan_add_group (plan, &gn_sweep_folder_reader, folder->name, files);
  set_summaries_aside (folder);
}

static void
clear_point (gpointer data)
{
  Point *point = data;

  g_free (point->folder);
  g_free (point->benchmark);
  g_free (point->device);
  g_clear_pointer (&point->date, g_date_time_unref);
  g_clear_pointer (&point->raw, gn_raw_point_free);
  g_ptr_array_unref (point->warnings);
}

/* Replaces @file with its parent. Returns: (transfer full): the name of that */
static char *
go_up (GFile **file)
{
  g_autoptr (GFile) child = *file;
  g_autofree char *name = g_file_get_basename (*file = g_file_get_parent (child));

  return g_filename_display_name (name);
}

/* @root: (out) (optional) (transfer full): the folder of the point's benchmark */
static Point
locate_point (GnEntry **files, GFile **root)
{
  g_autoptr (GFile) file = g_object_ref (files[0]->file);
  g_autofree char *core = go_up (&file);
  g_autofree char *mem = go_up (&file);
  Point point = {
    .folder = g_path_get_dirname (files[0]->name),
    .benchmark = go_up (&file),
    .setting = { parse_clock (mem), parse_clock (core) },
    .files = files,
    .idle_w = NAN,
    .warnings = g_ptr_array_new_with_free_func (g_free),
  };

  if (root != NULL)
    *root = g_steal_pointer (&file);
  return point;
}

static gboolean
are_siblings (const GnEntry *a, const GnEntry *b)
{
  return a->basename - a->name == b->basename - b->name &&
         memcmp (a->name, b->name, a->basename - a->name) == 0;
}

static GArray *
list_points (GnJob *job, GFile **first_benchmark)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (Point));
  GnEntry **files = (GnEntry **) job->files->pdata;

  g_array_set_clear_func (points, clear_point);
  for (guint i = 0; i < job->files->len; i++)
    {
      if (i == 0 || !are_siblings (files[i - 1], files[i]))
        {
          Point point = locate_point (&files[i], i == 0 ? first_benchmark : NULL);

          g_array_append_val (points, point);
        }
      g_array_index (points, Point, points->len - 1).n_files++;
    }
  return points;
}

static GnGpuInfo *
load_gpu_info (GnSweepDraft *draft, GArray *points, GFile *place, GError **error)
{
  g_autoptr (GArray) measured = g_array_new (FALSE, FALSE, sizeof (GnSweepSetting));
  const char *idle = gn_options_get_text (draft->job->options, "idle");
  g_autoptr (GFile) file = idle != NULL ? g_file_new_for_commandline_arg (idle) : NULL;
  g_autoptr (GError) failure = NULL;
  GnGpuInfo *info;

  for (guint i = 0; i < points->len; i++)
    g_array_append_val (measured, g_array_index (points, Point, i).setting);
  gn_sweep_settings_sort_unique (measured);
  if (file != NULL)
    return gn_gpu_info_read (file, measured, draft->job, error);

  info = gn_gpu_info_find (place, measured, draft->job, &failure);
  if (failure != NULL)
    gn_run_warn (draft->run, "%s", failure->message);
  return info;
}

static gboolean
assign_idle_powers (GnSweepDraft *draft, GArray *points, GFile *place, GError **error)
{
  double typed_w = gn_options_get_number (draft->job->options, "idle-watts", NAN);
  g_autoptr (GError) failure = NULL;
  g_autoptr (GnGpuInfo) info = load_gpu_info (draft, points, place, &failure);

  if (!gn_check_failure (failure, error))
    return FALSE;
  if (info != NULL)
    gn_sweep_draft_use_gpu_info (draft, info);
  if (info != NULL && info->idle_name != NULL && isnan (typed_w))
    gn_run_add_fact (draft->run, "idle power", info->idle_name);

  for (guint i = 0; i < points->len; i++)
    {
      Point *point = &g_array_index (points, Point, i);

      point->idle_w =
          isnan (typed_w) && info != NULL ? gn_gpu_info_get_idle (info, point->setting) : typed_w;
    }
  return TRUE;
}

static void
warn (Point *point, const char *name, const char *cause)
{
  g_ptr_array_add (point->warnings, gn_input_message (name, 0, cause));
}

static double
get_mean_power (const GnPowerSeries *series, double idle_w)
{
  g_autoptr (GnPowerTrace) trace = gn_power_trace_new (series, idle_w, MIN_KEPT_SAMPLES);

  return gn_power_trace_get_summary (trace)->mean_w;
}

/* Of several GPUs, the benchmark ran on the one that drew most. */
static void
keep_busiest_gpu (Point *point, GnGpuLog *log)
{
  GPtrArray *all = log->series;

  if (all->len > 1)
    warn (point, log->name, _ ("The log has several GPUs; the one that drew most is used"));
  while (all->len > 1)
    g_ptr_array_remove_index (all, get_mean_power (all->pdata[1], point->idle_w) <=
                                       get_mean_power (all->pdata[0], point->idle_w));
}

/* The repeats of a point share their idle power, which one that is busy throughout cannot show. */
static void
measure_idle_power (Point *point, GPtrArray *logs)
{
  for (guint i = 0; i < logs->len; i++)
    {
      GnGpuLog *log = g_ptr_array_index (logs, i);
      GArray *samples =
          log->series->len > 0 ? ((GnPowerSeries *) log->series->pdata[0])->samples : NULL;

      if (samples != NULL)
        point->idle_w =
            fmin (point->idle_w, gn_power_find_idle ((gpointer) samples->data, samples->len));
    }
  point->is_idle_measured = !isnan (point->idle_w);
}

/* Takes the samples out of @log, which has those of one GPU at most. */
static void
add_trace (Point *point, GnGpuLog *log, guint max_kept)
{
  GnPowerSeries *series;
  GnPowerTrace *trace;

  if (log->series->len == 0)
    return;
  series = g_ptr_array_index (log->series, 0);
  trace = gn_power_trace_new (series, point->idle_w, max_kept);
  g_ptr_array_add (point->raw->traces, trace);
  if (gn_power_trace_get_summary (trace)->n_busy == 0 && !isnan (point->idle_w))
    warn (point, log->name, _ ("No sample is well above the idle power, so all are averaged"));
  g_ptr_array_set_size (log->series, 0);
}

/* Times taken while counting are distorted, and serve only if there are no others. */
static void
add_kernels (Point *point, GPtrArray *logs)
{
  g_autoptr (GPtrArray) repeats = g_ptr_array_new ();

  for (int replayed = FALSE; replayed <= TRUE && repeats->len == 0; replayed++)
    for (guint i = 0; i < logs->len; i++)
      {
        GnGpuLog *log = g_ptr_array_index (logs, i);
        GnKernels *times = gn_gpu_log_get_times (log);
        double seconds = times != NULL ? gn_kernels_get_total (times) : 0;

        if (seconds > 0 && log->is_replayed == replayed)
          {
            g_ptr_array_add (repeats, times);
            g_array_append_val (point->raw->times_s, seconds);
          }
      }
  gn_kernels_add_mean_of (point->raw->kernels, repeats);

  for (guint i = 0; i < logs->len; i++)
    {
      GnGpuLog *log = g_ptr_array_index (logs, i);

      point->has_counters |= gn_gpu_log_has_counters (log);
      gn_kernels_add_counters_of (point->raw->kernels, log->counted);
    }
  gn_kernels_finish (point->raw->kernels);
}

static gboolean
should_have_data (const GnEntry *file)
{
  return g_str_has_prefix (file->basename, "output_nvprof_") ||
         g_str_has_prefix (file->basename, "out_power_samples");
}

/* Returns: (transfer full) (nullable) */
static GnGpuLog *
read_file (GnJob *job, Point *point, GnEntry *file)
{
  g_autoptr (GError) error = NULL;
  GnGpuLog *log = file->size > 0 ? gn_gpu_log_read (job, file, FALSE, &error) : NULL;

  if (error != NULL)
    g_ptr_array_add (point->warnings, g_strdup (error->message));
  else if (should_have_data (file) && (log == NULL || gn_gpu_log_is_empty (log)))
    warn (point, file->name, _ ("The file holds no kernels, counters or power samples"));

  for (guint i = 0; log != NULL && i < log->warnings->len; i++)
    g_ptr_array_add (point->warnings, g_strdup (g_ptr_array_index (log->warnings, i)));
  return log;
}

static void
read_point_cb (guint index, gpointer data)
{
  g_autoptr (GPtrArray) logs = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_gpu_log_free);
  Reading *reading = data;
  Point *point = &g_array_index (reading->points, Point, index);

  point->raw = gn_raw_point_new ();
  for (guint i = 0; i < point->n_files; i++)
    {
      GnGpuLog *log = read_file (reading->job, point, point->files[i]);

      if (log == NULL)
        continue;
      point->is_unfinished |= log->is_unfinished;
      keep_busiest_gpu (point, log);
      if (!isnan (point->idle_w))
        add_trace (point, log, reading->max_kept);
      if (point->device == NULL)
        point->device = g_steal_pointer (&log->device);
      if (point->date == NULL)
        point->date = g_steal_pointer (&log->date);
      g_ptr_array_add (logs, log);
    }
  if (isnan (point->idle_w))
    measure_idle_power (point, logs);
  for (guint i = 0; i < logs->len; i++)
    add_trace (point, g_ptr_array_index (logs, i), reading->max_kept);
  add_kernels (point, logs);
}

static void
collect_point (GnSweepDraft *draft, Point *point)
{
  GnBenchmark *benchmark = gn_sweep_ensure_benchmark (draft->sweep, point->benchmark);
  double time_s = gn_raw_point_get_time_spread (point->raw).mean;
  double power_w = gn_raw_point_get_power_spread (point->raw).mean;

  if (point->has_counters && gn_sweep_setting_compare (&point->setting, &benchmark->counted_at) > 0)
    {
      g_set_object (&benchmark->counted, point->raw->kernels);
      benchmark->counted_at = point->setting;
    }
  if (point->device != NULL && gn_run_get_fact (draft->run, "device") == NULL)
    gn_run_add_fact (draft->run, "device", point->device);
  gn_run_advance_date (draft->run, point->date);

  if (isnan (time_s))
    warn (point, point->folder, _ ("The point has no kernel times, and was left out"));
  else if (!(power_w > 0) || !isfinite (time_s * power_w))
    warn (point, point->folder, _ ("The point has no power samples, and was left out"));
  else
    gn_benchmark_add_point (benchmark,
                            &(GnSweepPoint){ point->setting, time_s, power_w, time_s * power_w,
                                             g_steal_pointer (&point->raw) });
  if (point->is_unfinished && gn_run_is_complete (draft->run))
    {
      gn_run_set_unfinished (draft->run);
      /* Translators: %s is the folder of a point */
      gn_run_warn (
          draft->run,
          _ ("%s: The sweep is unfinished, as this point’s kernels were not recorded to the end"),
          point->folder);
    }
  for (guint i = 0; i < point->warnings->len; i++)
    gn_sweep_draft_take_warning (draft, g_strdup (g_ptr_array_index (point->warnings, i)));
}

static void
report_idle_powers (GnSweepDraft *draft, GArray *points)
{
  guint n_unknown = 0;

  for (guint i = 0; i < points->len; i++)
    {
      const Point *point = &g_array_index (points, Point, i);

      n_unknown += isnan (point->idle_w) && point->raw->traces->len > 0;
      if (point->is_idle_measured && gn_run_get_fact (draft->run, "idle power") == NULL)
        gn_run_add_fact (draft->run, "idle power", _ ("from the power logs"));
    }
  if (n_unknown == 0)
    return;
  gn_sweep_set_includes_idle (draft->sweep);
  gn_run_warn (
      draft->run,
      ngettext ("The idle power is unknown at %u point, whose logs neither start nor end on an "
                "idle level, so all samples count there; give --idle FILE or --idle-watts W",
                "The idle power is unknown at %u points, whose logs neither start nor end on an "
                "idle level, so all samples count there; give --idle FILE or --idle-watts W",
                n_unknown),
      n_unknown);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  GnSweepDraft draft = gn_sweep_draft_start (job);
  g_autoptr (GFile) first_benchmark = NULL;
  g_autoptr (GArray) points = list_points (job, &first_benchmark);
  Reading reading = { job, points, MAX (SAMPLE_BUDGET / job->files->len, MIN_KEPT_SAMPLES) };

  if (!assign_idle_powers (&draft, points, first_benchmark, error))
    return FALSE;
  gn_parallel_for (points->len, read_point_cb, &reading, job->cancellable);
  if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
    return FALSE;
  report_idle_powers (&draft, points);
  for (guint i = 0; i < points->len; i++)
    collect_point (&draft, &g_array_index (points, Point, i));
  return gn_sweep_draft_finish (&draft, NULL, error);
}

const GnReader gn_sweep_folder_reader = {
  .id = "sweep-folder",
  .title = N_ ("GPU frequency sweep folders"),
  .claim = claim,
  .read = read_job,
};
