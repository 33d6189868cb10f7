/* Which of rocprof's files make a run. */

#include "config.h"

#include "readers/common/gn-rank-files.h"
#include "readers/rocprof-trace/gn-rocprof-trace.h"

#include <glib/gi18n.h>
#include <string.h>

extern const GnReader gn_rocprof_reader;

/* rocprofv3 runs the program once for each set of counters, with a folder for each. */
static gboolean
is_pass_name (const char *name)
{
  return g_regex_match_simple ("^(pmc|pass)_\\d+$", name, G_REGEX_RAW, 0);
}

char *
gn_rocprof_dup_pass (GnJob *job, const GnEntry *file)
{
  const char *below =
      g_str_has_prefix (file->name, job->source) ? file->name + strlen (job->source) : file->name;
  g_auto (GStrv) parts = g_strsplit (below + (*below == G_DIR_SEPARATOR), G_DIR_SEPARATOR_S, 2);

  return g_strdup (g_strv_length (parts) == 2 && is_pass_name (parts[0]) ? parts[0] : "");
}

static gboolean
is_free (const GnEntry *file)
{
  return file->job == NULL && gn_rocprof_csv_get_kind (file) != GN_ROCPROF_CSV_UNUSED;
}

static void
find_files_below (GnEntry *folder, GPtrArray *files)
{
  g_autoptr (GPtrArray) entries = gn_entry_flatten (folder);

  for (guint i = 0; i < entries->len; i++)
    {
      GnEntry *entry = entries->pdata[i];

      if (entry->job == NULL)
        gn_entry_sniff (entry);
      if (is_free (entry))
        g_ptr_array_add (files, entry);
    }
}

static gboolean
has_measurements (GPtrArray *files)
{
  for (guint i = 0; i < files->len; i++)
    if (((GnEntry *) files->pdata[i])->state == GN_ENTRY_PROFILE)
      return TRUE;
  return FALSE;
}

static gboolean
is_workload (GnEntry *folder)
{
  for (guint i = 0; i < folder->children->len; i++)
    {
      GnJob *job = ((GnEntry *) folder->children->pdata[i])->job;

      if (job != NULL && job->reader == &gn_rocprof_reader)
        return TRUE;
    }
  return FALSE;
}

/* rocprof-compute runs rocprof, and may leave its output behind. */
static void
set_leftovers_aside (GnEntry *workload)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  find_files_below (workload, files);
  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = files->pdata[i];

      g_clear_pointer (&file->hint, g_free);
      gn_entry_set_aside (file, GN_ENTRY_COMPANION,
                          _ ("The workload’s counters are read from its other files"));
    }
}

void
gn_rocprof_trace_claim (GnPlan *plan, GnEntry *folder)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  if (is_workload (folder))
    set_leftovers_aside (folder);
  for (guint i = 0; i < folder->children->len; i++)
    {
      GnEntry *child = folder->children->pdata[i];

      if (child->children != NULL && is_pass_name (child->basename) && !is_workload (child))
        find_files_below (child, files);
    }
  if (has_measurements (files))
    gn_plan_add_group (plan, &gn_rocprof_trace_reader, folder->name, files);
}

/* Prefixes that differ only in numbers are ranks. Others, such as "before" and "after", are runs.
 */
static char *
dup_family (const GnEntry *file)
{
  g_autofree char *prefix = gn_rocprof_csv_dup_prefix (file);

  return gn_dup_without_digits (prefix);
}

/* A copy of pmc_perf.csv under another name can look like the results of old rocprof. */
static gboolean
is_named_in_workload (const GnEntry *file)
{
  g_autoptr (GFile) system = g_file_resolve_relative_path (file->file, "../sysinfo.csv");

  return file->is_input && gn_rocprof_csv_get_kind (file) == GN_ROCPROF_CSV_RESULTS &&
         g_file_query_exists (system, file->cancellable);
}

/* @is_alone: whether the folder has no other run */
static void
add_family (GnPlan *plan, GPtrArray *files, gboolean is_alone)
{
  GnEntry *best = files->pdata[0];
  g_autofree char *folder = g_path_get_dirname (best->name);

  for (guint i = 1; i < files->len; i++)
    if (gn_rocprof_csv_get_kind (files->pdata[i]) < gn_rocprof_csv_get_kind (best))
      best = files->pdata[i];
  if (has_measurements (files))
    gn_plan_add_group (plan, &gn_rocprof_trace_reader,
                       is_alone && !best->is_input ? folder : best->name, files);
}

void
gn_rocprof_trace_group (GnPlan *plan, GPtrArray *files)
{
  g_autoptr (GHashTable) families =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter iter;
  gpointer members;

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = files->pdata[i];
      g_autofree char *family = is_free (file) ? dup_family (file) : NULL;

      if (family == NULL)
        continue;
      if (is_named_in_workload (file))
        {
          gn_job_claim (gn_plan_add_job (plan, &gn_rocprof_reader, file->name), file);
          continue;
        }
      if (!g_hash_table_contains (families, family))
        g_hash_table_insert (families, g_strdup (family), g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (families, family), file);
    }

  g_hash_table_iter_init (&iter, families);
  while (g_hash_table_iter_next (&iter, NULL, &members))
    add_family (plan, members, g_hash_table_size (families) == 1);
}
