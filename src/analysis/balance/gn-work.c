#include "config.h"

#include "analysis/balance/gn-work-private.h"

#include "model/tree/gn-tree-values.h"

#define MIN_SAVING_SHARE 0.01
#define ALIKE_SHARE 0.99
/* Less than this, as in a lock that is never contended, does not show who waited. */
#define MIN_WAITING_SHARE 1e-4

/* What the workers together did under one name. */
typedef struct
{
  double sum;
  guint32 n_workers;
  guint32 next_worker; /* one past the last that was counted */
} Tally;

G_DEFINE_TYPE (GnWork, gn_work, G_TYPE_OBJECT)

static void
gn_work_finalize (GObject *object)
{
  GnWork *self = GN_WORK (object);

  g_free (self->unit);
  gn_workers_clear (&self->workers);
  g_free (self->efforts);
  g_free (self->cause);

  G_OBJECT_CLASS (gn_work_parent_class)->finalize (object);
}

static void
gn_work_class_init (GnWorkClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_work_finalize;
}

static void
gn_work_init (GnWork *self)
{
  self->slowest = GN_NONE;
  self->mean = self->cause_mean = NAN;
}

GnWork *
gn_work_new (GnWorkers workers, const char *unit, guint digits)
{
  GnWork *self = g_object_new (GN_TYPE_WORK, NULL);

  self->unit = g_strdup (unit);
  self->digits = digits;
  self->workers = workers;
  self->efforts = g_new0 (GnEffort, workers.n_items);
  return self;
}

/* Returns: (transfer none): the work of @worker, valid until the next call */
static GArray *
list_work (const GnWorkSource *source, guint32 worker, GArray *scratch)
{
  g_array_set_size (scratch, 0);
  source->list (source->data, worker, scratch);
  return scratch;
}

/* Of the workers that are compared. Returns: (transfer full): by name */
static Tally *
tally_names (GnWork *self, const GnWorkSource *source, GArray *scratch)
{
  Tally *tallies = g_new0 (Tally, source->n_names);

  for (guint32 i = 0; i < self->workers.n_items; i++)
    {
      guint32 weight = self->workers.items[i].n_merged;
      GArray *work = self->efforts[i].is_compared ? list_work (source, i, scratch) : NULL;

      for (guint j = 0; work != NULL && j < work->len; j++)
        {
          const GnNamedWork *part = &g_array_index (work, GnNamedWork, j);
          Tally *tally = &tallies[part->name];

          tally->sum += weight * part->value;
          tally->n_workers += tally->next_worker != i + 1 ? weight : 0;
          tally->next_worker = i + 1;
        }
    }
  return tallies;
}

static double
sum_name (GArray *work, guint32 name)
{
  double sum = 0;

  for (guint i = 0; i < work->len; i++)
    if (g_array_index (work, GnNamedWork, i).name == name)
      sum += g_array_index (work, GnNamedWork, i).value;
  return sum;
}

/* A program also has threads that log, poll or start the others. Only those that run the heaviest
 * shared routine are compared. */
static void
choose_team (GnWork *self, const GnWorkSource *source, GArray *scratch)
{
  g_autofree Tally *tallies = tally_names (self, source, scratch);
  guint32 heaviest = GN_NONE;

  for (guint32 name = 0; name < source->n_names; name++)
    if (tallies[name].n_workers > 1 &&
        (heaviest == GN_NONE || tallies[name].sum > tallies[heaviest].sum))
      heaviest = name;
  for (guint32 i = 0; i < self->workers.n_items; i++)
    self->efforts[i].is_compared = sum_name (list_work (source, i, scratch), heaviest) > 0;
}

/* Returns: the number of ranks or threads that the mean is over */
static double
find_slowest (GnWork *self)
{
  double sum = 0, weight = 0;

  for (guint32 i = 0; i < self->workers.n_items; i++)
    {
      if (!self->efforts[i].is_compared)
        continue;
      self->n_compared++;
      sum += self->workers.items[i].n_merged * self->efforts[i].work;
      weight += self->workers.items[i].n_merged;
      if (self->slowest == GN_NONE || self->efforts[i].work > self->efforts[self->slowest].work)
        self->slowest = i;
    }
  self->mean = weight > 0 ? sum / weight : NAN;
  return weight;
}

static gboolean
shares_most_work (const Tally *tallies, guint32 n_names)
{
  double all = 0, shared = 0;

  for (guint32 name = 0; name < n_names; name++)
    {
      all += tallies[name].sum;
      shared += tallies[name].n_workers > 1 ? tallies[name].sum : 0;
    }
  return shared >= all / 2;
}

/* Returns: the name whose work on the slowest most exceeds its mean, or GN_NONE */
static guint32
find_cause (GnWork *self, const GnWorkSource *source, const Tally *tallies, double weight,
            GArray *scratch)
{
  GArray *work = list_work (source, self->slowest, scratch);
  g_autofree double *own = g_new0 (double, source->n_names);
  guint32 cause = GN_NONE;
  double most = 0;

  for (guint i = 0; i < work->len; i++)
    own[g_array_index (work, GnNamedWork, i).name] += g_array_index (work, GnNamedWork, i).value;
  for (guint32 name = 0; name < source->n_names; name++)
    {
      double excess = own[name] - tallies[name].sum / weight;

      if (excess > most || (excess == most && cause != GN_NONE &&
                            g_strcmp0 (source->get_name (source->data, name),
                                       source->get_name (source->data, cause)) < 0))
        {
          cause = name;
          most = excess;
        }
    }
  return cause;
}

/* Returns: FALSE if a value is missing */
static gboolean
survey (GnWork *self)
{
  gboolean is_whole = TRUE;
  double waiting = 0;

  for (guint32 i = 0; i < self->workers.n_items; i++)
    {
      GnEffort *effort = &self->efforts[i];

      effort->is_compared = isfinite (effort->work);
      is_whole &= effort->is_compared;
      waiting = fmax (waiting, effort->waiting);
      self->runtime = fmax (self->runtime, effort->work + effort->waiting);
    }
  self->has_waiting = waiting > MIN_WAITING_SHARE * self->runtime;
  return is_whole;
}

static gboolean
waits_on_streams (GnWork *self)
{
  for (guint32 i = 0; i < self->workers.n_items; i++)
    if (self->efforts[i].on_streams > MIN_SAVING_SHARE * self->runtime)
      return TRUE;
  return FALSE;
}

/* MPI gives each rank a thread that wakes now and then. None of those holds the run up. */
static gboolean
compares_only_helpers (GnWork *self)
{
  guint32 last_rank = GN_NONE;

  for (guint32 i = 0; i < self->workers.n_items; i++)
    {
      const GnEffort *effort = &self->efforts[i];

      if (!effort->is_compared)
        continue;
      if (self->workers.items[i].rank == last_rank || self->workers.items[i].n_merged > 1 ||
          effort->work + effort->waiting >= self->runtime / 2)
        return FALSE;
      last_rank = self->workers.items[i].rank;
    }
  return self->workers.over == GN_OVER_THREADS;
}

static GnWorkVerdict
weigh_slowest (GnWork *self)
{
  for (guint32 i = 0; i < self->workers.n_items; i++)
    if (self->efforts[i].unclear > (GN_SLOW_RATIO - 1) * self->mean)
      return GN_WORK_NO_BARRIERS;
  for (guint32 i = 0; i < self->workers.n_items; i++)
    if (self->efforts[i].mixed > (GN_SLOW_RATIO - 1) * self->mean)
      return GN_WORK_MIXED;
  if (!(gn_work_get_ratio (self, self->slowest) >= GN_SLOW_RATIO))
    return self->has_waiting ? GN_WORK_EVEN : GN_WORK_NO_WAITING;
  return gn_work_get_saving (self) >= MIN_SAVING_SHARE * self->runtime ? GN_WORK_SLOW_ONE
                                                                       : GN_WORK_NEGLIGIBLE;
}

void
gn_work_judge (GnWork *self, const GnWorkSource *source)
{
  g_autoptr (GArray) scratch = g_array_new (FALSE, FALSE, sizeof (GnNamedWork));
  gboolean is_whole = survey (self);
  /* Ranks that wait for each other are one job, whatever each of them runs. */
  gboolean is_one_job = self->workers.over == GN_OVER_RANKS && self->has_waiting;
  g_autofree Tally *tallies = NULL;
  guint32 cause;
  double weight;

  if (is_whole && !is_one_job)
    choose_team (self, source, scratch);
  weight = find_slowest (self);
  tallies = tally_names (self, source, scratch);

  if (!is_whole)
    self->verdict = GN_WORK_INCOMPLETE;
  else if (waits_on_streams (self))
    self->verdict = GN_WORK_ON_STREAMS;
  else if (self->n_compared < 2 || compares_only_helpers (self) ||
           (!is_one_job && !shares_most_work (tallies, source->n_names)))
    self->verdict = GN_WORK_UNLIKE;
  else
    self->verdict = weigh_slowest (self);
  if (self->verdict != GN_WORK_SLOW_ONE ||
      (cause = find_cause (self, source, tallies, weight, scratch)) == GN_NONE)
    return;

  /* A routine that only one thread runs may be where it waits for the others, unrecorded. */
  if (!self->has_waiting && self->workers.over == GN_OVER_THREADS && tallies[cause].n_workers < 2)
    {
      self->verdict = GN_WORK_NO_WAITING;
      return;
    }
  self->cause = g_strdup (source->get_name (source->data, cause));
  self->cause_mean = tallies[cause].sum / weight;
  for (guint32 i = 0; i < self->workers.n_items; i++)
    self->efforts[i].in_cause = sum_name (list_work (source, i, scratch), cause);
}

double
gn_work_get_ratio (GnWork *self, guint32 worker)
{
  return self->efforts[worker].is_compared && self->mean > 0
             ? self->efforts[worker].work / self->mean
             : NAN;
}

guint32
gn_work_find_idle_one (GnWork *self, guint32 *n_busiest)
{
  guint32 least = self->slowest;

  *n_busiest = 0;
  for (guint32 i = 0; i < self->workers.n_items; i++)
    if (self->efforts[i].is_compared)
      {
        *n_busiest += self->efforts[i].work >= ALIKE_SHARE * self->efforts[self->slowest].work;
        least = self->efforts[i].work < self->efforts[least].work ? i : least;
      }
  return 2 * *n_busiest > self->n_compared ? least : GN_NONE;
}

double
gn_work_get_saving (GnWork *self)
{
  return self->slowest != GN_NONE ? self->efforts[self->slowest].work - self->mean : NAN;
}

gboolean
gn_work_get_pop (GnWork *self, GnPop *pop)
{
  if (!self->has_waiting || self->verdict > GN_WORK_SLOW_ONE || !(self->mean > 0))
    return FALSE;

  pop->load_balance = self->mean / self->efforts[self->slowest].work;
  pop->communication = self->efforts[self->slowest].work / self->runtime;
  pop->parallel = pop->load_balance * pop->communication;
  return TRUE;
}

guint32 *
gn_work_rank_workers (GnWork *self)
{
  guint32 *order = g_new (guint32, self->workers.n_items);
  g_autofree double *keys = g_new (double, self->workers.n_items);

  for (guint32 i = 0; i < self->workers.n_items; i++)
    {
      order[i] = i;
      keys[i] = self->efforts[i].work - (self->efforts[i].is_compared ? 0 : 2 * self->runtime);
    }
  gn_sort_largest_first (order, self->workers.n_items, keys);
  return order;
}
