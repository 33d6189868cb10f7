/* The databases of rocprofv3, one for each process or merged into one. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "readers/common/gn-rank-files.h"
#include "readers/rocpd/gn-rocpd-counters.h"
#include "readers/rocpd/gn-rocpd-slices.h"

#define DISPATCHES "rocpd_kernel_dispatch"
#define USUAL_ENDING "_results.db"
/* That of SQLite's smallest page. */
#define MIN_SIZE 512

extern const GnReader gn_rocpd_reader;

typedef struct
{
  GnJob *job;
  GnDatabaseTrace *trace;
  GHashTable *owners; /* by the suffix of each set of tables so far: the name of its file */
  gboolean is_too_large;
} Reading;

static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  g_autoptr (GnDatabase) database = gn_database_open (source, NULL);
  g_autoptr (GPtrArray) sets = NULL;

  /* A broken one may be a rank of the files beside it. */
  if (database == NULL)
    return memmem (probe->head, probe->length, "rocpd_", strlen ("rocpd_")) != NULL ||
                   g_str_has_suffix (probe->basename, USUAL_ENDING)
               ? GN_MATCH_YES
               : GN_MATCH_NO;
  sets = gn_database_list_tables (database, DISPATCHES);
  return sets->len > 0 ? GN_MATCH_YES : GN_MATCH_NO;
}

/* Returns: (transfer full): what the files of one run share. Of those that the user named,
 * "before_results.db" and "after_results.db" are two runs, so only numbers may differ. */
static char *
make_key (const GnEntry *file)
{
  return gn_dup_without_digits (file->is_input ? file->basename : "");
}

/* A full disk leaves a file too short to be recognised. */
static gboolean
is_stub (const GnEntry *file)
{
  return file->problem != NULL && file->children == NULL && file->size < MIN_SIZE &&
         g_str_has_suffix (file->basename, USUAL_ENDING);
}

static void
group (GnPlan *plan, GPtrArray *files)
{
  g_autoptr (GHashTable) jobs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = files->pdata[i];
      g_autofree char *key = NULL;
      GnJob *job;

      if ((file->reader != &gn_rocpd_reader && !is_stub (file)) || file->job != NULL)
        continue;
      key = make_key (file);
      job = g_hash_table_lookup (jobs, key);
      if (job == NULL)
        {
          job = gn_plan_add_job (plan, &gn_rocpd_reader, file->name);
          g_hash_table_insert (jobs, g_steal_pointer (&key), job);
        }
      else if (job->files->len == 1)
        {
          g_free (job->source);
          job->source = g_path_get_dirname (file->name);
        }
      gn_job_claim (job, file);
    }
}

/* A merged file may lie beside those that it was made of. Returns: (transfer container)
 * (element-type utf8): the suffixes of the sets that no earlier file had */
static GPtrArray *
list_new_sets (Reading *self, GnDatabase *database, const char *name)
{
  g_autoptr (GPtrArray) tables = gn_database_list_tables (database, DISPATCHES);
  GPtrArray *suffixes = g_ptr_array_new ();
  const char *other = NULL;

  for (guint i = 0; i < tables->len; i++)
    {
      char *suffix = (char *) tables->pdata[i] + strlen (DISPATCHES);

      if (*suffix != '\0' && g_hash_table_contains (self->owners, suffix))
        other = g_hash_table_lookup (self->owners, suffix);
      else
        g_ptr_array_add (suffixes, suffix);
    }
  if (other != NULL)
    /* Translators: %s is the name of a file */
    gn_run_warn_at (self->trace->draft->run, name, 0,
                    _ ("What the file shares with %s counts only once"), other);
  return suffixes;
}

static void
read_set (Reading *self, GnDatabase *database, const char *suffix, GPtrArray *counters)
{
  g_auto (GnRocpdTables) tables = { database, suffix };
  g_autoptr (GnIdMap) kernels = NULL;

  self->is_too_large = !gn_rocpd_reserve_slices (&tables, self->trace);
  if (self->is_too_large)
    return;
  if (gn_database_count (database, gn_rocpd_table (&tables, "pmc_event"), 1) > 0)
    kernels = gn_id_map_new ();
  gn_rocpd_read_slices (&tables, self->trace, kernels);
  if (kernels != NULL)
    g_ptr_array_add (counters, gn_rocpd_counters_read (&tables, kernels));
}

static gboolean
read_file (Reading *self, GnEntry *file, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (self->job, file);
  g_autoptr (GnDatabase) database = gn_database_open (source, error);
  g_autoptr (GPtrArray) counters =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gn_rocpd_counters_free);
  g_autoptr (GPtrArray) suffixes = NULL;
  guint first = gn_database_trace_count_recordings (self->trace);

  if (database == NULL)
    return FALSE;
  suffixes = list_new_sets (self, database, file->name);
  for (guint i = 0; i < suffixes->len && !self->is_too_large; i++)
    read_set (self, database, suffixes->pdata[i], counters);
  if (!gn_database_trace_end_file (self->trace, first, database, file->name, error))
    return FALSE;
  for (guint i = 0; i < suffixes->len; i++)
    g_hash_table_insert (self->owners, g_strdup (suffixes->pdata[i]), file->name);
  for (guint i = 0; i < counters->len; i++)
    gn_rocpd_counters_add_to (counters->pdata[i], self->trace->draft);
  return TRUE;
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnDatabaseTrace) trace = gn_database_trace_new (job);
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GError) first_failure = NULL;
  Reading self = { job, trace, owners };
  gboolean has_read = FALSE;

  for (guint i = 0; i < job->files->len && !self.is_too_large; i++)
    {
      GnEntry *file = job->files->pdata[i];
      g_autoptr (GError) failure = NULL;

      if (file->problem != NULL)
        failure = g_error_new_literal (GN_INPUT_ERROR, GN_INPUT_ERROR_CUT, file->problem);
      else
        has_read |= read_file (&self, file, &failure);
      if (g_cancellable_set_error_if_cancelled (job->cancellable, error))
        return FALSE;
      if (failure != NULL)
        gn_report_lost_file (trace->draft->run, failure->message);
      if (first_failure == NULL)
        first_failure = g_steal_pointer (&failure);
    }
  if (!has_read)
    return gn_check_failure (first_failure, error);
  gn_database_trace_make_ranks (trace);
  return gn_timeline_draft_finish (trace->draft, error);
}

const GnReader gn_rocpd_reader = {
  .id = "rocpd",
  .title = N_ ("rocprofv3 database"),
  .sniff = gn_database_sniff,
  .confirm = confirm,
  .group = group,
  .read = read_job,
};
