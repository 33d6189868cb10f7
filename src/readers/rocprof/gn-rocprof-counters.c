/* Reads a workload's counters from whichever files its version keeps them in. Of several passes, a
 * broken one costs only its own counters.
 */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "model/gn-text.h"

static const char *const process_prefixes[GN_N_PROCESS_FILES] = {
  [GN_PROCESS_SYMBOLS] = "kernel_symbols_",
  [GN_PROCESS_AGENTS] = "agents_",
  [GN_PROCESS_DISPATCHES] = "dispatch_",
  [GN_PROCESS_COUNTERS] = "counters_",
};

typedef struct
{
  GnJob *job;
  GPtrArray *files; /* GnRocprofFile */
  GnRocprofPass pass;
  char *pass_name;
  GPtrArray *failures; /* GError */
  guint n_joined;
} Reading;

/* Returns: (transfer full) (nullable) */
static GnSource *
open_file (Reading *self, const GnRocprofFile *file, GError **error)
{
  return gn_rocprof_check_file (file, error) ? gn_job_open (self->job, file->entry) : NULL;
}

static GnCounterTurns
read_turns (Reading *self)
{
  const GnRocprofFile *file = gn_rocprof_find_file (self->files, GN_ROCPROF_SETTINGS);
  g_autoptr (GError) error = NULL;
  g_autoptr (GnSource) source = file != NULL ? open_file (self, file, &error) : NULL;
  g_autoptr (GnYaml) yaml = source != NULL ? gn_rocprof_parse_yaml (source, &error) : NULL;
  const char *policy =
      yaml != NULL ? gn_yaml_find_text (gn_yaml_get_root (yaml), "iteration_multiplexing") : NULL;

  if (error != NULL)
    gn_run_warn (self->pass.run, "%s", error->message);
  if (g_strcmp0 (policy, "kernel") == 0)
    return GN_TURNS_BY_KERNEL;
  return g_strcmp0 (policy, "kernel_launch_params") == 0 ? GN_TURNS_BY_LAUNCH_SIZES : GN_TURNS_NONE;
}

/* Unless the last pass had that name too. @name: (transfer full) */
static void
begin_pass (Reading *self, char *name)
{
  g_autofree char *last = g_steal_pointer (&self->pass_name);

  self->pass.name = self->pass_name = name;
  if (g_strcmp0 (last, name) == 0)
    return;
  self->pass.clock = (GnRocprofClock){ 0 };
  self->pass.n_launches = 0;
  gn_pass_join_begin_pass (self->pass.join);
}

static const char *
skip_prefix (const char *text, const char *prefix)
{
  return text + (gn_text_starts_with (text, prefix) ? strlen (prefix) : 0);
}

static gboolean
join_file (Reading *self, const GnRocprofFile *file, GError **error)
{
  g_autoptr (GnSource) source = open_file (self, file, error);

  begin_pass (self, gn_rocprof_dup_stem (file->entry->basename));
  self->pass.name = skip_prefix (skip_prefix (self->pass_name, "results_"), "pmc_perf_");
  return source != NULL && gn_rocprof_read_pass (&self->pass, source, NULL, error);
}

/* Returns: (transfer full) (nullable): the file of @kind that goes with @counters */
static GnSource *
open_process_file (Reading *self, const GnRocprofFile *counters, GnProcessFile kind, GError **error)
{
  g_autofree char *stem = gn_rocprof_dup_stem (counters->entry->basename);
  g_autofree char *wanted =
      g_strconcat (process_prefixes[kind], skip_prefix (stem, "counters_"), ".csv", NULL);

  for (guint i = 0; i < self->files->len; i++)
    {
      const GnRocprofFile *file = g_ptr_array_index (self->files, i);

      if (gn_text_starts_with (file->entry->basename, wanted))
        return open_file (self, file, error);
    }
  gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, counters->entry->name, 0,
                 _ ("It cannot be read without %s"), wanted);
  return NULL;
}

static gboolean
join_process (Reading *self, const GnRocprofFile *counters, GError **error)
{
  g_autoptr (GPtrArray) sources = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_source_free);
  const char *basename = counters->entry->basename;

  /* The name ends in the process id. */
  begin_pass (self, g_strndup (basename, strrchr (basename, '_') - basename));
  for (guint kind = 0; kind < GN_N_PROCESS_FILES; kind++)
    {
      GnSource *source = open_process_file (self, counters, kind, error);

      if (source == NULL)
        return FALSE;
      g_ptr_array_add (sources, source);
    }
  return gn_rocprof_join_process (&self->pass, (GnSource *const *) sources->pdata, error);
}

/* Fails only if the workload as a whole is beyond a limit. */
static gboolean
join_all (Reading *self, GnRocprofRole role, GError **error)
{
  g_autoptr (GHashTable) stems = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < self->files->len; i++)
    {
      const GnRocprofFile *file = g_ptr_array_index (self->files, i);
      GError *failure = NULL;

      /* A file may be there both gzipped and not. */
      if (file->role != role ||
          !g_hash_table_add (stems, gn_rocprof_dup_stem (file->entry->basename)))
        continue;
      if ((role == GN_ROCPROF_PROCESS_COUNTERS ? join_process : join_file) (self, file, &failure))
        self->n_joined++;
      else if (g_error_matches (failure, GN_INPUT_ERROR, GN_INPUT_ERROR_LIMIT) ||
               g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        {
          g_propagate_error (error, failure);
          return FALSE;
        }
      else
        g_ptr_array_add (self->failures, failure);
    }
  return TRUE;
}

static gboolean
join_passes (Reading *self, GnRocprofRole role, GError **error)
{
  if (!join_all (self, role, error))
    return FALSE;
  if (self->n_joined == 0)
    return gn_check_failure (g_ptr_array_index (self->failures, 0), error);
  /* Beside the long form, these are left from an earlier profile. */
  if (self->pass.was_wide && !join_all (self, GN_ROCPROF_PASS, error))
    return FALSE;

  for (guint i = 0; i < self->failures->len; i++)
    gn_run_warn (self->pass.run, "%s", ((GError *) g_ptr_array_index (self->failures, i))->message);
  return !gn_pass_join_is_empty (self->pass.join) ||
         gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, self->job->source, 0,
                        _ ("No dispatch has any counters"));
}

static void
finish_join (Reading *self, GnRocprofRole role, GnCounterTurns turns, GnWorkload *workload)
{
  static const char *const names[] = {
    [GN_ROCPROF_MAIN] = GN_MAIN_PASS,
    [GN_ROCPROF_RESULTS] = "results_*",
    [GN_ROCPROF_UNJOINED] = "pmc_perf_*",
    [GN_ROCPROF_PROCESS_COUNTERS] = "counters_*",
  };
  guint n_incomplete;

  gn_workload_take_pass (workload, gn_pass_join_finish (self->pass.join, names[role], turns,
                                                        self->pass.kernels, &n_incomplete));
  gn_workload_set_merged (workload);
  if (turns != GN_TURNS_NONE)
    gn_run_warn (self->pass.run,
                 _ ("%s: The counters took turns, so most of a dispatch’s are those of other "
                    "launches of its kernel"),
                 self->job->source);
  if (n_incomplete > 0)
    gn_run_warn (
        self->pass.run,
        ngettext (
            "%s: %u dispatch lacks some counters, and is left out of the metrics that need them",
            "%s: %u dispatches lack some counters, and are left out of the metrics that need them",
            n_incomplete),
        self->job->source, n_incomplete);
}

static gboolean
read_main (Reading *self, GnCounterTurns turns, GnWorkload *workload, GError **error)
{
  g_autoptr (GnSource) source =
      open_file (self, gn_rocprof_find_file (self->files, GN_ROCPROF_MAIN), error);

  begin_pass (self, g_strdup (GN_MAIN_PASS));
  return source != NULL && gn_rocprof_read_pass (&self->pass, source,
                                                 turns == GN_TURNS_NONE ? workload : NULL, error);
}

gboolean
gn_rocprof_read_counters (GnJob *job, GPtrArray *files, GnRocprofRole role, GnRun *run,
                          GnWorkload *workload, GError **error)
{
  g_autoptr (GnKernels) kernels = gn_kernels_new ();
  g_autoptr (GnPassJoin) join = gn_pass_join_new ();
  g_autoptr (GPtrArray) failures = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  Reading self = { job, files, { .run = run, .kernels = kernels, .join = join }, NULL, failures };
  GnCounterTurns turns = read_turns (&self);
  gboolean is_read = role == GN_ROCPROF_MAIN ? read_main (&self, turns, workload, error)
                                             : join_passes (&self, role, error);

  g_free (self.pass_name);
  if (!is_read)
    return FALSE;
  if (!gn_pass_join_is_empty (join))
    finish_join (&self, role, turns, workload);
  gn_kernels_finish (kernels);
  gn_run_take_part (run, g_steal_pointer (&kernels));
  return TRUE;
}
