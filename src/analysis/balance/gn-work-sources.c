/* Measures work and waiting: in the routines of a call tree, or in the classes of a stage. */

#include "config.h"

#include "analysis/balance/gn-waiting.h"
#include "analysis/balance/gn-work-private.h"
#include "analysis/tree/gn-elapsed.h"
#include "model/tree/gn-routine-name.h"

#define IDLE_WORK_SHARE 0.01

typedef struct
{
  GnCallTree *tree;
  const GnMetric *metric;
  const guint8 *spent;      /* GnSpent, by node */
  const guint32 *locations; /* by worker: of its longest thread, or GN_NONE */
  guint32 mixed;            /* the string GN_MIXED_MODULE, or GN_NONE */
} Routines;

static guint32
count_threads (const Routines *self, guint32 location)
{
  guint32 n_locations;

  return MAX (gn_call_tree_get_locations (self->tree, &n_locations)[location].n_threads, 1);
}

/* Threads that are stored as one sum count with their mean. */
static GnEffort
measure_location (const Routines *self, guint32 location)
{
  const GnNode *nodes = gn_call_tree_get_nodes (self->tree);
  gsize n_samples;
  const GnSample *samples = gn_metric_get_samples_at (self->metric, location, &n_samples);
  guint32 counted_end = 0;
  double total = 0, waiting = 0, in_regions = 0, mixed = 0;
  gboolean has_barriers = FALSE;

  for (const GnSample *sample = samples; n_samples-- > 0; sample++)
    {
      if (sample->node >= counted_end)
        {
          total += sample->inclusive;
          counted_end = nodes[sample->node].end;
        }
      if (gn_spent_is_waiting (self->spent[sample->node]))
        waiting += sample->exclusive;
      else if (self->mixed != GN_NONE && nodes[sample->node].module == self->mixed)
        mixed += sample->exclusive;
      if (self->spent[sample->node] == GN_SPENT_IN_REGION)
        in_regions += sample->exclusive;
      has_barriers |= self->spent[sample->node] == GN_SPENT_AT_BARRIER;
    }
  total /= count_threads (self, location);
  waiting /= count_threads (self, location);
  return (GnEffort){ total - waiting, waiting,
                     .unclear = has_barriers ? 0 : in_regions / count_threads (self, location),
                     .mixed = mixed / count_threads (self, location) };
}

/* @chosen: (out): the location of its longest thread, or GN_NONE */
static GnEffort
measure_worker (const Routines *self, const GnWorker *worker, guint32 *chosen)
{
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (self->tree, &n_locations);
  GnEffort longest = { 0 };
  double on_streams = 0;

  *chosen = GN_NONE;
  for (guint32 i = worker->first_location; i < worker->end_location; i++)
    {
      GnEffort effort;
      double total;

      if (locations[i].kind == GN_LOCATION_ASYNC)
        continue;
      effort = measure_location (self, i);
      total = effort.work + effort.waiting;
      if (locations[i].kind == GN_LOCATION_STREAM)
        on_streams += effort.waiting;
      /* A helper that sleeps through the run lasts longest, but tells nothing of its rank. */
      if (*chosen != GN_NONE && effort.work < IDLE_WORK_SHARE * total)
        continue;
      if (isnan (effort.work) || total > longest.work + longest.waiting)
        {
          longest = effort;
          *chosen = i;
        }
    }
  if (*chosen != GN_NONE && locations[*chosen].kind == GN_LOCATION_STREAM)
    on_streams -= longest.waiting;
  longest.on_streams = on_streams;
  return longest;
}

static const char *
name_routine (gconstpointer data, guint32 name)
{
  return gn_call_tree_get_string (((const Routines *) data)->tree, name);
}

static void
list_routines (gconstpointer data, guint32 worker, GArray *work)
{
  const Routines *self = data;
  const GnNode *nodes = gn_call_tree_get_nodes (self->tree);
  guint32 location = self->locations[worker];
  gsize n_samples = 0;
  const GnSample *samples =
      location != GN_NONE ? gn_metric_get_samples_at (self->metric, location, &n_samples) : NULL;

  for (gsize i = 0; i < n_samples; i++)
    if (!gn_spent_is_waiting (self->spent[samples[i].node]) && samples[i].exclusive > 0)
      g_array_append_vals (work,
                           &(GnNamedWork){ nodes[samples[i].node].name,
                                           samples[i].exclusive / count_threads (self, location) },
                           1);
}

gboolean
gn_work_fits_metric (const GnMetric *metric)
{
  return gn_metric_has_self_values (metric) && metric->formula == NULL &&
         gn_metric_may_be_time (metric) && gn_metric_has_workers (metric);
}

GnWork *
gn_work_new_for_tree (GnCallTree *tree, const GnMetric *metric, GnOver over,
                      const char *const *patterns, GCancellable *cancellable, GError **error)
{
  g_autoptr (GnWork) self =
      gn_work_new (gn_workers_list (tree, metric, over), metric->unit, metric->digits);
  g_autofree guint8 *spent = gn_waiting_mark_nodes (tree, patterns);
  g_autofree guint32 *locations = g_new (guint32, self->workers.n_items);
  Routines routines = { tree, metric, spent, locations,
                        gn_call_tree_find_string (tree, GN_MIXED_MODULE) };

  for (guint32 i = 0; i < self->workers.n_items; i++)
    {
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
      self->efforts[i] = measure_worker (&routines, &self->workers.items[i], &locations[i]);
    }
  gn_work_judge (self, &(GnWorkSource){ &routines, gn_call_tree_get_n_strings (tree), name_routine,
                                        list_routines });
  return g_steal_pointer (&self);
}

/* A class without loads is taken to be even, and one without time has loads that mean nothing. */
static double
time_class (const GnShare *share, guint32 rank)
{
  if (share->loads == NULL || share->seconds == 0)
    return share->seconds;
  return rank < share->loads->len ? share->seconds * g_array_index (share->loads, double, rank)
                                  : NAN;
}

/* @data: (element-type GnShare): the classes that are work */
static const char *
name_class (gconstpointer data, guint32 name)
{
  return ((const GnShare *) ((const GPtrArray *) data)->pdata[name])->name;
}

static void
list_classes (gconstpointer data, guint32 rank, GArray *work)
{
  const GPtrArray *classes = data;

  for (guint i = 0; i < classes->len; i++)
    if (time_class (classes->pdata[i], rank) > 0)
      g_array_append_vals (work, &(GnNamedWork){ i, time_class (classes->pdata[i], rank) }, 1);
}

GnWork *
gn_work_new_for_stage (const GnStage *stage, const char *const *patterns)
{
  g_autoptr (GPtrArray) classes = g_ptr_array_new ();
  guint32 n_ranks = 0;
  GnWork *self;

  for (guint i = 0; i < stage->shares->len; i++)
    {
      const GnShare *share = stage->shares->pdata[i];

      n_ranks = MAX (n_ranks, share->loads != NULL ? share->loads->len : 0);
    }

  self = gn_work_new (gn_workers_list_ranks (n_ranks), "s", 0);
  for (guint i = 0; i < stage->shares->len; i++)
    {
      GnShare *share = stage->shares->pdata[i];
      gboolean is_waiting = gn_share_is_waiting (share, patterns);

      if (!is_waiting)
        g_ptr_array_add (classes, share);
      for (guint32 rank = 0; rank < n_ranks; rank++)
        *(is_waiting ? &self->efforts[rank].waiting : &self->efforts[rank].work) +=
            time_class (share, rank);
    }
  gn_work_judge (self, &(GnWorkSource){ classes, classes->len, name_class, list_classes });
  return self;
}
