/* The work and the waiting of each rank or thread, and what follows from them: the slow one, what
 * makes it slow, and the efficiencies of the POP Centre of Excellence. The fields are read-only.
 */

#pragma once

#include <gio/gio.h>

#include "analysis/balance/gn-workers.h"
#include "model/breakdown/gn-breakdown.h"

#define GN_SLOW_RATIO 1.05

typedef enum
{
  GN_WORK_EVEN,       /* none has GN_SLOW_RATIO times the mean work */
  GN_WORK_NEGLIGIBLE, /* one has, but balance would save under a hundredth of the run */
  GN_WORK_SLOW_ONE,

  /* The data cannot settle it. */
  GN_WORK_NO_WAITING,  /* all take as long, but which of them waited is not recorded */
  GN_WORK_NO_BARRIERS, /* some threads have theirs inside their work */
  GN_WORK_MIXED,       /* routines without names hold both work and waiting */
  GN_WORK_ON_STREAMS,  /* GPUs wait for each other while the work goes on beside that */
  GN_WORK_UNLIKE,      /* they do different jobs */
  GN_WORK_INCOMPLETE,  /* values are missing */
} GnWorkVerdict;

typedef struct
{
  double work, waiting; /* NaN if missing */
  double in_cause;      /* the part of the work that is in the cause, or else 0 */
  double unclear;       /* the part of the work that may be waiting at an unrecorded barrier */
  double mixed;         /* the part of the work that has no names, and holds waiting too */
  double on_streams;    /* the waiting of its GPUs, which is in neither work nor waiting */
  gboolean is_compared; /* does the same job as the others, and so counts in the mean */
} GnEffort;

#define GN_TYPE_WORK (gn_work_get_type ())
G_DECLARE_FINAL_TYPE (GnWork, gn_work, GN, WORK, GObject)

struct _GnWork
{
  GObject parent_instance;

  char *unit; /* nullable */
  guint digits;
  GnWorkers workers;
  GnEffort *efforts; /* by worker; those of a rank are of its longest thread */

  GnWorkVerdict verdict;
  gboolean has_waiting;
  guint32 n_compared;
  guint32 slowest; /* the first with the most work, or GN_NONE */
  double mean;     /* of the work */
  double runtime;  /* the longest work and waiting together */

  /* Of GN_WORK_SLOW_ONE: the routine or class whose work there most exceeds its mean. */
  char *cause; /* nullable */
  double cause_mean;
};

/* Whether @metric is a time that adds up, and was measured in several places. */
gboolean gn_work_fits_metric (const GnMetric *metric);

/* @metric must fit. @patterns: as in gn-waiting.h
 * Returns: (transfer full): NULL if, and only if, it was cancelled */
GnWork *gn_work_new_for_tree (GnCallTree *tree, const GnMetric *metric, GnOver over,
                              const char *const *patterns, GCancellable *cancellable,
                              GError **error);

/* @stage must have loads per rank. Time that no class measured is neither work nor waiting.
 * Returns: (transfer full) */
GnWork *gn_work_new_for_stage (const GnStage *stage, const char *const *patterns);

/* Returns: the work of @worker over the mean, or NaN if it is not compared */
double gn_work_get_ratio (GnWork *self, guint32 worker);
/* Where most have within a hundredth of the most work, it is the others that stand out.
 * Returns: in that case the one with the least, or else GN_NONE */
guint32 gn_work_find_idle_one (GnWork *self, guint32 *n_busiest);
/* Returns: (transfer full): the workers, with the most work first; the others come after those that
 * are compared */
guint32 *gn_work_rank_workers (GnWork *self);

/* What perfect balance would save. */
double gn_work_get_saving (GnWork *self);

/* Each is 1 at best. */
typedef struct
{
  double load_balance;  /* mean over maximum work */
  double communication; /* maximum work over the runtime */
  double parallel;      /* their product */
} GnPop;

/* Returns: FALSE unless waiting is recorded, and every worker's time is known */
gboolean gn_work_get_pop (GnWork *self, GnPop *pop);
