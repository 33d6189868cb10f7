#include "config.h"

#include "readers/common/gn-rank-files.h"

#include <glib/gi18n.h>

#include "io/gn-limits.h"
#include "model/tree/gn-call-tree.h"

/* A full disk costs thousands of ranks their files. */
#define MAX_WARNINGS 10

gboolean
gn_numbers_are_ranks (guint64 lowest, guint64 highest, guint n)
{
  /* No process has the id 0, and the ids of one job do not fill half of all up to theirs. */
  return highest < GN_MAX_RANKS && (lowest == 0 || (n > 1 && highest < 2 * (guint64) n));
}

void
gn_report_lost_file (GnRun *run, const char *message)
{
  gn_run_set_unfinished (run);
  if (gn_run_get_warnings (run)->len < MAX_WARNINGS)
    /* Translators: %s is a message about a file */
    gn_run_warn (run, _ ("%s; the file was left out"), message);
}

/* Returns: the lowest rank that is missing, or GN_NONE */
static guint32
find_missing (GnJob *job, const guint32 *ranks, guint n_ranks, guint n_expected)
{
  guint32 rank = 0;

  if (n_ranks >= n_expected || (n_ranks == 1 && ((GnEntry *) job->files->pdata[0])->is_input))
    return GN_NONE;
  while (rank < n_ranks && ranks[rank] == rank)
    rank++;
  return rank;
}

void
gn_report_missing_ranks (GnJob *job, GnRun *run, const guint32 *ranks, guint n_ranks,
                         guint n_expected)
{
  guint32 missing = find_missing (job, ranks, n_ranks, n_expected);

  if (missing == GN_NONE)
    return;
  gn_run_set_unfinished (run);
  gn_run_warn (run,
               ngettext ("There is no profile of rank %u, so the run has only %u rank out of %u",
                         "There is no profile of rank %u, so the run has only %u ranks out of %u",
                         n_ranks),
               missing, n_ranks, n_expected);
}

void
gn_report_missing_ranks_of_tree (GnJob *job, GnRun *run, guint n_expected)
{
  GnCallTree *tree = gn_run_get_call_tree (run);
  const GnMetric *first = gn_call_tree_get_metric (tree, 0);

  gn_report_missing_ranks (job, run, first->ranks, first->n_ranks, n_expected);
  for (guint i = 1; i < gn_call_tree_get_n_metrics (tree); i++)
    {
      const GnMetric *metric = gn_call_tree_get_metric (tree, i);

      if (metric->n_ranks < first->n_ranks && gn_run_get_warnings (run)->len < MAX_WARNINGS)
        gn_run_warn (run,
                     ngettext ("“%s” has a profile of only %u rank out of %u",
                               "“%s” has profiles of only %u ranks out of %u", metric->n_ranks),
                     metric->name, metric->n_ranks, MAX (n_expected, first->n_ranks));
    }
}

char *
gn_dup_without_digits (const char *name)
{
  GString *rest = g_string_new (NULL);

  for (; *name != '\0'; name++)
    if (!g_ascii_isdigit (*name))
      g_string_append_c (rest, *name);
  return g_string_free (rest, FALSE);
}
