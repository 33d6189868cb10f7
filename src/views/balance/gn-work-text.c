#include "config.h"

#include "views/balance/gn-work-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"
#include "model/tree/gn-routine-name.h"
#include "views/balance/gn-worker-names.h"
#include "views/gn-finding.h"

#define MAX_NAME_CHARS 60

static char *
format_time (GnWork *work, double time)
{
  return gn_format_quantity (time, work->unit, work->digits);
}

/* Returns: (nullable): NULL unless most have the most work */
static char *
describe_idle_one (GnWork *work, GnRun *run)
{
  guint32 n_busiest, idle = gn_work_find_idle_one (work, &n_busiest);
  g_autofree char *name = NULL;
  g_autofree char *ratio = NULL;
  g_autofree char *share = NULL;

  if (idle == GN_NONE)
    return NULL;
  name = gn_workers_dup_full_name (&work->workers, idle, run);
  ratio = gn_format_number (gn_work_get_ratio (work, idle), 0);
  share = gn_format_percent (100 * gn_work_get_saving (work) / work->runtime);
  return g_strdup_printf (
      /* Translators: two counts of ranks or threads, "Rank 3 on node12", a ratio, and a percent */
      _ ("No single one is slow: %u of %u have the most work alike. %s has the least, %s times the "
         "mean, and even shares would save %s of the time."),
      n_busiest, work->n_compared, name, ratio, share);
}

static char *
describe_slow_one (GnWork *work, GnRun *run)
{
  g_autofree char *name = gn_workers_dup_full_name (&work->workers, work->slowest, run);
  g_autofree char *ratio = gn_format_number (gn_work_get_ratio (work, work->slowest), 0);
  g_autofree char *share = gn_format_percent (100 * gn_work_get_saving (work) / work->runtime);
  g_autofree char *cause = gn_text_shorten (work->cause != NULL ? work->cause : "", MAX_NAME_CHARS);
  g_autofree char *there = format_time (work, work->efforts[work->slowest].in_cause);
  g_autofree char *usual = format_time (work, work->cause_mean);
  GString *text = g_string_new (NULL);

  g_string_printf (
      text,
      work->has_waiting
          /* Translators: "Rank 3 on node12", a ratio, and a percent */
          ? _ ("%s is the slow one: it has %s times the mean work, and even shares would save %s "
               "of the time.")
          : _ ("%s takes longest: %s times the mean, and even shares would save %s of the time. No "
               "waiting is recorded, so all of its time counts as work."),
      name, ratio, share);
  if (g_strcmp0 (work->cause, GN_UNKNOWN_ROUTINE) == 0)
    gn_say (text, _ ("The largest excess is in routines that have no names."));
  else if (work->cause != NULL)
    gn_say (text,
            /* Translators: a routine or a class, and two times */
            _ ("The largest excess is in %s: %s there, against a mean of %s."), cause, there,
            usual);
  return g_string_free (text, FALSE);
}

char *
gn_work_dup_verdict (GnWork *work, GnRun *run)
{
  gboolean has_ranks = work->workers.over == GN_OVER_RANKS;
  g_autofree char *ratio = NULL;

  if (work->verdict == GN_WORK_SLOW_ONE)
    {
      char *idle = describe_idle_one (work, run);

      return idle != NULL ? idle : describe_slow_one (work, run);
    }
  if (work->verdict == GN_WORK_INCOMPLETE)
    return g_strdup (_ ("The file lacks some times, perhaps the longest, so it cannot tell who is "
                        "slow. A profile with all of them would."));
  if (work->verdict == GN_WORK_UNLIKE)
    return g_strdup (has_ranks ? _ ("These ranks share little of their work and do not wait for "
                                    "each other, so none is the slow one.")
                               : _ ("These threads do different jobs, so none is the slow one."));
  if (work->verdict == GN_WORK_NO_BARRIERS)
    return g_strdup (
        _ ("The barrier that ends a parallel region is not recorded on every thread, so "
           "waiting there looks like work. To tell them apart, record the barriers, or "
           "name the region’s own time as waiting if all its work is in loops."));
  if (work->verdict == GN_WORK_MIXED)
    /* Translators: %s is a sentence of advice */
    return g_strdup_printf (
        _ ("Routines without names hold both work and waiting, so the profile cannot "
           "tell who is slow. %s"),
        gn_unknown_routine_get_advice ());
  if (work->verdict == GN_WORK_ON_STREAMS)
    return g_strdup (_ ("These ranks wait for each other on their GPUs, while their threads and "
                        "other kernels run on, so totals cannot tell which is the slow one. It is "
                        "likely to spend the least time in the kernels that communicate."));
  if (work->verdict == GN_WORK_NO_WAITING)
    return g_strdup (
        has_ranks
            ? _ ("No waiting is recorded, and a rank that waits takes as long as the slow one. "
                 "To tell them apart, profile the MPI calls too, or name the routines that "
                 "wait.")
            : _ ("No waiting is recorded, and a thread that waits takes as long as the slow "
                 "one. To tell them apart, profile the barriers and locks too, or name the "
                 "routines that wait."));

  /* Rounded up, for "no rank has over" to be true. */
  ratio = gn_format_number (ceil (100 * gn_work_get_ratio (work, work->slowest) - 1e-6) / 100, 0);
  if (work->verdict == GN_WORK_NEGLIGIBLE || work->mean == 0)
    /* xgettext:no-c-format */
    return g_strdup (_ ("Nearly all of the time is waiting, so even shares of the work would save "
                        "under 1% of it."));
  return g_strdup_printf (has_ranks ? _ ("The work is even: no rank has over %s times the mean.")
                                    : _ ("The work is even: no thread has over %s times the mean."),
                          ratio);
}

char *
gn_work_dup_slowest (GnWork *work, GnRun *run)
{
  g_autofree char *name = NULL;

  if (work->verdict != GN_WORK_SLOW_ONE)
    return NULL;
  name = gn_workers_dup_full_name (&work->workers, work->slowest, run);
  /* Translators: %s is "Rank 3 on node12" */
  return g_strdup_printf (_ ("%s has the most work"), name);
}

char *
gn_work_dup_efficiencies (GnWork *work)
{
  g_autofree char *parallel = NULL;
  g_autofree char *balance = NULL;
  g_autofree char *communication = NULL;
  GnPop pop;

  if (!gn_work_get_pop (work, &pop))
    return NULL;
  parallel = gn_format_percent (100 * pop.parallel);
  balance = gn_format_percent (100 * pop.load_balance);
  communication = gn_format_percent (100 * pop.communication);
  return g_strdup_printf (_ ("Parallel efficiency %s: load balance %s × communication %s"),
                          parallel, balance, communication);
}
