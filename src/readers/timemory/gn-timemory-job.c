#include "config.h"

#include "readers/timemory/gn-timemory-job.h"

#include <glib/gi18n.h>

#include "readers/common/gn-rank-files.h"
#include "readers/timemory/gn-timemory-file.h"
#include "readers/timemory/gn-timemory-metadata.h"

/* A file of a job. */
typedef struct
{
  GnJob *job;
  GnEntry *entry;
  guint64 number;
  GnTimemoryFile *contents; /* NULL if cancelled */
} Member;

static void
member_clear (gpointer data)
{
  g_clear_pointer (&((Member *) data)->contents, gn_timemory_file_free);
}

static int
compare_members (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const Member *) a)->number, ((const Member *) b)->number);
}

static void
read_member_cb (guint index, gpointer members)
{
  Member *member = &g_array_index ((GArray *) members, Member, index);

  member->contents = gn_timemory_file_read (member->job, member->entry);
}

static gboolean
holds_several_ranks (const Member *members, guint n)
{
  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < members[i].contents->metrics->len; j++)
      {
        const GnTimemoryMetric *metric = g_ptr_array_index (members[i].contents->metrics, j);

        if ((metric->tree != NULL && metric->tree->ranks->len > 1) ||
            (metric->flat != NULL && metric->flat->ranks->len > 1))
          return TRUE;
      }
  return FALSE;
}

static gboolean
are_numbered_by_rank (const Member *members, guint n)
{
  guint n_numbers = 1;

  for (guint i = 1; i < n; i++)
    n_numbers += members[i].number != members[i - 1].number;
  return gn_numbers_are_ranks (members[0].number, members[n - 1].number, n_numbers);
}

/* @n_processes: (out): how many there were at least, by the names of the files */
static GArray *
list_pieces (const Member *members, guint n, guint *n_processes)
{
  GArray *pieces = g_array_new (FALSE, FALSE, sizeof (GnTimemoryPiece));
  gboolean is_per_process = members[0].number != members[n - 1].number;
  gboolean has_ranks = are_numbered_by_rank (members, n);
  guint32 process = 0;

  for (guint i = 0; i < n; i++)
    {
      GPtrArray *metrics = members[i].contents->metrics;

      if (has_ranks)
        process = members[i].number;
      else if (i > 0 && members[i].number != members[i - 1].number)
        process++;
      for (guint j = 0; j < metrics->len; j++)
        g_array_append_vals (
            pieces, &(GnTimemoryPiece){ metrics->pdata[j], is_per_process ? process : GN_NONE }, 1);
    }
  *n_processes = process + 1;
  return pieces;
}

static gboolean
is_whole (const GnTimemoryMetric *metric)
{
  return (metric->tree != NULL && metric->tree->is_whole) ||
         (metric->flat != NULL && metric->flat->is_whole);
}

/* Half a process would skew every mean, so it is kept only if no other has that metric whole. */
static void
drop_cut_processes (const Member *members, guint n)
{
  g_autoptr (GHashTable) whole = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < n; i++)
    for (guint j = 0; j < members[i].contents->metrics->len; j++)
      {
        GnTimemoryMetric *metric = g_ptr_array_index (members[i].contents->metrics, j);

        if (is_whole (metric))
          g_hash_table_add (whole, metric->name);
      }
  for (guint i = 0; i < n; i++)
    for (guint j = members[i].contents->metrics->len; j-- > 0;)
      {
        GnTimemoryMetric *metric = g_ptr_array_index (members[i].contents->metrics, j);

        if (!is_whole (metric) && g_hash_table_contains (whole, metric->name))
          g_ptr_array_remove_index (members[i].contents->metrics, j);
      }
}

static void
report_faults (GnRun *run, const Member *members, guint n)
{
  for (guint i = 0; i < n; i++)
    {
      const GnTimemoryFile *contents = members[i].contents;

      if (contents->error == NULL)
        continue;
      gn_run_set_unfinished (run);
      if (contents->metrics->len == 0)
        gn_report_lost_file (run, contents->error->message);
      else
        /* Translators: %s is a message about a file */
        gn_run_warn (run, _ ("%s; only its complete part was read"), contents->error->message);
    }
}

static void
set_title (GnRun *run, guint64 number)
{
  g_autofree char *title = g_strdup (gn_run_get_title (run));
  g_autofree char *numbered = NULL;
  char *end = strchr (title, '*');

  while (end != NULL && end > title && strchr ("*-_.", *end) != NULL)
    *end-- = '\0';
  if (number != GN_TIMEMORY_NO_NUMBER)
    numbered = g_strdup_printf ("%s-%" G_GUINT64_FORMAT, title, number);
  gn_run_set_title (run, numbered != NULL ? numbered : title);
}

/* Whether the run's size, as the files state it, says how many files there should be. A lone flat
 * layout may as well hold the sum of all ranks. */
static gboolean
has_file_per_process (const Member *members, guint n, GArray *pieces)
{
  if (members[0].number == GN_TIMEMORY_NO_NUMBER || holds_several_ranks (members, n))
    return FALSE;
  return members[0].number != members[n - 1].number ||
         g_array_index (pieces, GnTimemoryPiece, 0).metric->tree != NULL;
}

/* Returns: (nullable): a run made of the @n @members; NULL without @error if they hold nothing */
static GnRun *
add_run (GnJob *job, const Member *members, guint n, GError **error)
{
  guint n_processes;
  g_autoptr (GArray) pieces = list_pieces (members, n, &n_processes);
  GnRun *run = gn_job_add_run (job);

  if (!gn_timemory_fill_run (run, pieces, job, error))
    {
      g_ptr_array_remove (job->runs, run);
      return NULL;
    }
  gn_timemory_read_date (job, members[0].entry, run);
  if (has_file_per_process (members, n, pieces))
    {
      gn_run_set_parallelism (run, MAX (gn_run_get_ranks (run), n_processes),
                              gn_run_get_threads (run));
      gn_report_missing_ranks_of_tree (job, run, gn_run_get_ranks (run));
    }
  return run;
}

static gboolean
explain_no_run (GnJob *job, const Member *members, guint n, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < n; i++)
    {
      const GnTimemoryFile *contents = members[i].contents;

      if (contents->error != NULL)
        return gn_check_failure (contents->error, error);
      for (guint j = 0; j < contents->unwanted->len; j++)
        if (g_hash_table_add (seen, g_ptr_array_index (contents->unwanted, j)))
          g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                                  (char *) g_ptr_array_index (contents->unwanted, j));
    }
  if (names->len > 0)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, job->source, 0,
                          _ ("None of the metrics to load is here; there is: %s"), names->str);
  return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, job->source, 0,
                        _ ("The profile holds no measurements of the metrics to load"));
}

/* Numbered files are the processes of one run, unless they hold several ranks each: then every
 * number is a run of its own. */
static gboolean
add_runs (GnJob *job, const Member *members, guint n, GError **error)
{
  gboolean has_numbers = members[0].number != members[n - 1].number;
  gboolean split = has_numbers && holds_several_ranks (members, n);
  guint n_reported = 0;
  GnRun *last = NULL;

  if (has_numbers && !split)
    drop_cut_processes (members, n);
  for (guint start = 0, end = 0; start < n; start = end)
    {
      GError *failure = NULL;
      GnRun *run;

      while (end < n && (!split || members[end].number == members[start].number))
        end++;
      run = add_run (job, members + start, end - start, &failure);
      if (failure != NULL)
        {
          g_propagate_error (error, failure);
          return FALSE;
        }
      if (run == NULL)
        continue;
      set_title (run, split ? members[start].number : GN_TIMEMORY_NO_NUMBER);
      report_faults (run, members + n_reported, end - n_reported);
      n_reported = end;
      last = run;
    }
  if (last == NULL)
    return explain_no_run (job, members, n, error);
  report_faults (last, members + n_reported, n - n_reported);
  return TRUE;
}

gboolean
gn_timemory_read_job (GnJob *job, GError **error)
{
  g_autoptr (GArray) members = g_array_new (FALSE, FALSE, sizeof (Member));

  g_array_set_clear_func (members, member_clear);
  for (guint i = 0; i < job->files->len; i++)
    {
      GnEntry *entry = g_ptr_array_index (job->files, i);
      Member member = { job, entry, gn_timemory_get_file_number (entry) };

      g_array_append_val (members, member);
    }
  g_array_sort (members, compare_members);

  gn_parallel_for (members->len, read_member_cb, members, job->cancellable);
  return !g_cancellable_set_error_if_cancelled (job->cancellable, error) &&
         add_runs (job, &g_array_index (members, Member, 0), members->len, error);
}
