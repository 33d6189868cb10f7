#include "config.h"

#include "readers/tau/gn-tau-files.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-number.h"
#include "readers/common/gn-rank-files.h"

gboolean
gn_tau_parse_basename (const char *basename, guint32 *rank, guint32 *thread)
{
  g_auto (GStrv) parts = g_strsplit (basename, ".", 5);
  guint64 numbers[3];

  if (g_strv_length (parts) < 4 || g_ascii_strcasecmp (parts[0], "profile") != 0 ||
      (parts[4] != NULL && g_ascii_strcasecmp (parts[4], "gz") != 0))
    return FALSE;
  for (guint i = 0; i < 3; i++)
    if (!gn_parse_uint64 (parts[i + 1], strlen (parts[i + 1]), &numbers[i]))
      return FALSE;
  *rank = MIN (numbers[0], GN_MAX_RANKS);
  *thread = MIN (numbers[2], GN_MAX_RANKS);
  return TRUE;
}

/* @job: (nullable). Returns: (nullable): @job, or a new one if there was a profile to add */
static GnJob *
claim_profiles (GnPlan *plan, GnJob *job, GPtrArray *files, const char *source)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint32 rank, thread;

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);
      gsize length = strlen (file->basename);

      if (file->children != NULL || file->job != NULL ||
          !gn_tau_parse_basename (file->basename, &rank, &thread))
        continue;
      gn_entry_sniff (file);
      gn_entry_expect_profile (file);
      if (file->reader != &gn_tau_reader)
        continue;
      if (!g_ascii_isdigit (file->basename[length - 1]))
        length -= strlen (".gz");
      if (!g_hash_table_add (taken, g_ascii_strdown (file->basename, (gssize) length)))
        {
          gn_entry_set_aside (file, GN_ENTRY_COMPANION, _ ("This is a copy of another profile"));
          continue;
        }
      if (job == NULL)
        job = gn_plan_add_job (plan, &gn_tau_reader, source);
      gn_job_claim (job, file);
    }
  return job;
}

/* A broken file joins a job, so that the run says what it lacks, but starts none. */
static void
claim_broken (GnJob *job, GPtrArray *files)
{
  guint32 rank, thread;

  for (guint i = 0; job != NULL && i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);

      if (file->state == GN_ENTRY_UNREADABLE && file->children == NULL && file->job == NULL &&
          gn_tau_parse_basename (file->basename, &rank, &thread))
        gn_job_claim (job, file);
    }
}

static gboolean
is_metric_folder (const GnEntry *entry)
{
  return entry->children != NULL && g_str_has_prefix (entry->basename, "MULTI__");
}

void
gn_tau_claim (GnPlan *plan, GnEntry *folder)
{
  GnJob *job = NULL;

  for (guint i = 0; i < folder->children->len; i++)
    {
      GnEntry *child = g_ptr_array_index (folder->children, i);

      if (is_metric_folder (child))
        job = claim_profiles (plan, job, child->children, folder->name);
    }
  for (guint i = 0; i < folder->children->len; i++)
    if (is_metric_folder (folder->children->pdata[i]))
      claim_broken (job, ((GnEntry *) folder->children->pdata[i])->children);
}

void
gn_tau_group (GnPlan *plan, GPtrArray *files)
{
  GnEntry *first = g_ptr_array_index (files, 0);
  g_autofree char *folder = g_path_get_dirname (first->name);
  const char *source = files->len == 1 && first->is_input ? first->name : folder;

  claim_broken (claim_profiles (plan, NULL, files, source), files);
}

guint
gn_tau_count_ranks (GPtrArray *files)
{
  g_autoptr (GHashTable) ranks = g_hash_table_new (NULL, NULL);
  guint32 lowest = G_MAXUINT32, highest = 0, rank, thread;

  for (guint i = 0; i < files->len; i++)
    if (gn_tau_parse_basename (((GnEntry *) files->pdata[i])->basename, &rank, &thread))
      {
        g_hash_table_add (ranks, GUINT_TO_POINTER (rank));
        lowest = MIN (lowest, rank);
        highest = MAX (highest, rank);
      }
  return gn_numbers_are_ranks (lowest, highest, g_hash_table_size (ranks)) ? highest + 1 : 0;
}

void
gn_tau_report_missing_thread (GnJob *job, GnRun *run)
{
  g_autoptr (GHashTable) threads = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  guint32 rank, thread;

  for (guint i = 0; i < job->files->len; i++)
    if (gn_tau_parse_basename (((GnEntry *) job->files->pdata[i])->basename, &rank, &thread))
      g_hash_table_add (threads, g_strdup_printf ("%u %u", rank, thread));

  for (guint i = 0; i < job->files->len; i++)
    {
      const GnEntry *file = job->files->pdata[i];
      g_autofree char *previous = NULL;

      if (file->is_input || !gn_tau_parse_basename (file->basename, &rank, &thread) || thread == 0)
        continue;
      previous = g_strdup_printf ("%u %u", rank, thread - 1);
      if (g_hash_table_contains (threads, previous))
        continue;
      gn_run_warn (run, _ ("There is no profile of thread %u of rank %u"), thread - 1, rank);
      if (thread == 1)
        gn_run_set_unfinished (run);
      return;
    }
}
