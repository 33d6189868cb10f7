#include "config.h"

#include "model/tree/gn-sample-store.h"

#include <stdlib.h>

#include "model/gn-hash-index.h"

/* Less than this is what subtracting rounded numbers leaves of nothing. */
#define ROUNDING_RESIDUE 1e-9

/* Not a GArray, whose size in bytes is limited to 32 bits in older GLib. */
typedef struct
{
  GnSample *samples;
  GnCallStats *stats; /* NULL until a sample has some */
  gsize length, capacity;
} SampleList;

struct _GnSampleStore
{
  GnMetric metric; /* its description only */
  GnGiven given;
  SampleList list;
  GnHashIndex index; /* of the first rows; it catches up only when a sample may be a repeat */
  guint64 highest_key;
  GArray *ranks;
};

static void
list_clear (SampleList *list)
{
  g_free (list->samples);
  g_free (list->stats);
  *list = (SampleList){ 0 };
}

static void
list_resize (SampleList *list, gsize capacity)
{
  list->capacity = MAX (capacity, 1);
  list->samples = g_renew (GnSample, list->samples, list->capacity);
  if (list->stats != NULL)
    list->stats = g_renew (GnCallStats, list->stats, list->capacity);
}

static inline void
list_append (SampleList *list, const GnSample *sample, const GnCallStats *stats)
{
  if (list->length == list->capacity)
    list_resize (list, list->capacity * 2);
  if (list->stats != NULL)
    list->stats[list->length] = stats != NULL ? *stats : (GnCallStats){ 0 };
  list->samples[list->length++] = *sample;
}

static inline void
list_append_from (SampleList *list, const SampleList *from, gsize row)
{
  list_append (list, &from->samples[row], from->stats != NULL ? &from->stats[row] : NULL);
}

/* An empty list with room for @other. */
static SampleList
list_like (const SampleList *other)
{
  SampleList list = { .stats = other->stats != NULL ? g_new (GnCallStats, 1) : NULL };

  list_resize (&list, other->length);
  return list;
}

GnSampleStore *
gn_sample_store_new (const GnMetricInfo *info)
{
  GnSampleStore *self = g_new0 (GnSampleStore, 1);

  self->metric.name = g_strdup (info->name);
  self->metric.description = g_strdup (info->description);
  self->metric.unit = g_strdup (info->unit);
  self->metric.digits = info->digits;
  self->metric.is_gauge = info->is_gauge;
  self->given = info->given;
  self->ranks = g_array_new (FALSE, FALSE, sizeof (guint32));
  gn_hash_index_init (&self->index);
  return self;
}

void
gn_sample_store_free (GnSampleStore *self)
{
  g_free ((gpointer) self->metric.name);
  g_free ((gpointer) self->metric.description);
  g_free ((gpointer) self->metric.unit);
  list_clear (&self->list);
  gn_hash_index_clear (&self->index);
  g_array_unref (self->ranks);
  g_free (self);
}

static inline guint64
get_key (const GnSample *sample)
{
  return (guint64) sample->location << 32 | sample->node;
}

static inline guint32
hash_sample (const GnSample *sample)
{
  return gn_hash_pair (sample->location, sample->node);
}

static inline void
update_index (GnSampleStore *self)
{
  for (gsize row = self->index.n_rows; row < self->list.length; row++)
    gn_hash_index_add (&self->index, hash_sample (&self->list.samples[row]), row);
}

static inline double
merge_values (GnGiven given, double a, double b)
{
  if (G_UNLIKELY (gn_given_is_extreme (given)))
    return given == GN_GIVEN_MINIMA ? fmin (a, b) : fmax (a, b);
  return gn_add_known (a, b);
}

/* Returns: the row that @sample went into */
static inline gsize
merge_sample (GnSampleStore *self, const GnSample *sample)
{
  GnHashProbe probe;
  guint32 row;

  if (get_key (sample) > self->highest_key)
    {
      self->highest_key = get_key (sample);
      list_append (&self->list, sample, NULL);
      return self->list.length - 1;
    }

  update_index (self);
  probe = gn_hash_index_probe (&self->index, hash_sample (sample));
  while (gn_hash_index_next (&self->index, &probe, &row))
    {
      GnSample *earlier = &self->list.samples[row];

      if (earlier->node == sample->node && earlier->location == sample->location)
        {
          earlier->inclusive = merge_values (self->given, earlier->inclusive, sample->inclusive);
          earlier->exclusive = merge_values (self->given, earlier->exclusive, sample->exclusive);
          earlier->calls = gn_add_known (earlier->calls, sample->calls);
          return row;
        }
    }
  gn_hash_index_insert (&self->index, &probe, self->list.length);
  list_append (&self->list, sample, NULL);
  return self->list.length - 1;
}

gboolean
gn_sample_store_add (GnSampleStore *self, const GnSample *sample, const GnCallStats *stats)
{
  gsize n_before = self->list.length, row = merge_sample (self, sample);

  self->metric.has_calls |= !isnan (sample->calls);
  if (stats != NULL && stats->count > 0)
    {
      if (self->list.stats == NULL)
        self->list.stats = g_new0 (GnCallStats, self->list.capacity);
      gn_call_stats_pool (&self->list.stats[row], stats);
    }
  return self->list.length > n_before;
}

static int
compare_keys (const void *a, const void *b)
{
  return GN_COMPARE (*(const guint64 *) a, *(const guint64 *) b);
}

guint64
gn_sample_store_count_derived (GnSampleStore *self, const GnNode *nodes, guint32 n_nodes,
                               guint64 enough)
{
  g_autofree guint32 *visitors = NULL; /* by node: the last location there, plus 1 */
  g_autofree guint64 *keys = NULL;
  gsize length = self->list.length;
  guint64 count = 0;

  if (self->given != GN_GIVEN_EXCLUSIVE || self->metric.is_gauge || length == 0)
    return 0;

  keys = g_new (guint64, length);
  for (gsize row = 0; row < length; row++)
    keys[row] = get_key (&self->list.samples[row]);
  qsort (keys, length, sizeof *keys, compare_keys);

  visitors = g_new0 (guint32, n_nodes);
  for (gsize i = 0; i < length && count <= length + enough; i++)
    {
      guint32 visitor = (guint32) (keys[i] >> 32) + 1;

      for (guint32 node = (guint32) keys[i]; node != GN_TREE_TOP && visitors[node] != visitor;
           node = nodes[node].parent, count++)
        visitors[node] = visitor;
    }
  return count - length;
}

void
gn_sample_store_declare_rank (GnSampleStore *self, guint32 rank)
{
  GArray *ranks = self->ranks;

  if (ranks->len == 0 || g_array_index (ranks, guint32, ranks->len - 1) != rank)
    g_array_append_val (ranks, rank);
}

/* Turns the number of rows with each key into the position of the first. */
static void
counts_to_starts (guint32 *counts, guint32 n_keys)
{
  guint32 start = 0;

  for (guint32 key = 0; key < n_keys; key++)
    {
      guint32 count = counts[key];

      counts[key] = start;
      start += count;
    }
}

/* Returns: whether the samples are in order then, as those of a file in preorder are */
static gboolean
renumber_samples (SampleList *list, GnRenumbering ids)
{
  gboolean are_sorted = TRUE;
  guint64 previous = 0;

  for (gsize row = 0; row < list->length; row++)
    {
      GnSample *sample = &list->samples[row];

      sample->node = ids.nodes[sample->node];
      sample->location = ids.locations[sample->location];
      are_sorted &= get_key (sample) > previous;
      previous = get_key (sample);
    }
  return are_sorted;
}

/* By location and node, with two counting passes. */
static void
sort_samples (SampleList *list, GnCallTree *tree)
{
  g_autofree guint32 *node_starts = g_new0 (guint32, tree->n_nodes);
  g_autofree guint32 *location_starts = g_new0 (guint32, tree->n_locations);
  g_autofree guint32 *by_node = g_new0 (guint32, list->length);
  SampleList sorted = list_like (list);

  for (gsize row = 0; row < list->length; row++)
    {
      node_starts[list->samples[row].node]++;
      location_starts[list->samples[row].location]++;
    }
  counts_to_starts (node_starts, tree->n_nodes);
  counts_to_starts (location_starts, tree->n_locations);

  for (gsize row = 0; row < list->length; row++)
    by_node[node_starts[list->samples[row].node]++] = row;
  for (gsize i = 0; i < list->length; i++)
    {
      guint32 row = by_node[i];
      guint32 position = location_starts[list->samples[row].location]++;

      sorted.samples[position] = list->samples[row];
      if (list->stats != NULL)
        sorted.stats[position] = list->stats[row];
    }

  sorted.length = list->length;
  list_clear (list);
  *list = sorted;
}

/* The walks below note, for each node, its latest row. Samples come by location and then parents
 * first, so if that row is at the current location, it is the one wanted; nothing needs clearing
 * between locations, and each costs only what it touches. */
static inline GnSample *
sample_at (const SampleList *list, const guint32 *rows, guint32 node, guint32 location)
{
  GnSample *sample = &list->samples[rows[node]];

  if (rows[node] < list->length && sample->node == node && sample->location == location)
    return sample;
  return NULL;
}

/* Gives every sample's ancestors a sample at its location, with nothing of their own. */
static void
add_ancestors (SampleList *list, const GnNode *nodes, guint32 *rows)
{
  g_autoptr (GArray) lacking = g_array_new (FALSE, FALSE, sizeof (guint32));
  SampleList whole = list_like (list);

  for (gsize row = 0; row < list->length; row++)
    {
      const GnSample *sample = &list->samples[row];
      guint32 node = nodes[sample->node].parent;

      for (; node != GN_TREE_TOP && sample_at (&whole, rows, node, sample->location) == NULL;
           node = nodes[node].parent)
        g_array_append_val (lacking, node);

      for (guint i = lacking->len; i > 0; i--)
        {
          GnSample blank = { sample->location, g_array_index (lacking, guint32, i - 1), NAN, 0,
                             NAN };

          rows[blank.node] = whole.length;
          list_append (&whole, &blank, NULL);
        }
      if (lacking->len > 0)
        g_array_set_size (lacking, 0);

      rows[sample->node] = whole.length;
      list_append_from (&whole, list, row);
    }
  list_clear (list);
  *list = whole;
}

static void
derive_inclusive (SampleList *list, GnCallTree *tree)
{
  g_autofree guint32 *rows = g_new0 (guint32, tree->n_nodes);
  gsize end;

  add_ancestors (list, tree->nodes, rows);
  for (gsize first = 0; first < list->length; first = end)
    {
      GnSample *samples = list->samples;

      for (end = first; end < list->length && samples[end].location == samples[first].location;
           end++)
        {
          rows[samples[end].node] = end;
          samples[end].inclusive = samples[end].exclusive;
        }
      for (gsize row = end; row-- > first;)
        {
          guint32 parent = tree->nodes[samples[row].node].parent;

          if (parent != GN_TREE_TOP)
            samples[rows[parent]].inclusive =
                gn_add_known (samples[rows[parent]].inclusive, samples[row].inclusive);
        }
    }
}

static void
derive_exclusive (SampleList *list, GnCallTree *tree, gboolean is_rounded)
{
  g_autofree guint32 *rows = g_new0 (guint32, tree->n_nodes);

  for (gsize row = 0; row < list->length; row++)
    {
      GnSample *sample = &list->samples[row];
      GnSample *parent = sample_at (list, rows, tree->nodes[sample->node].parent, sample->location);

      rows[sample->node] = row;
      sample->exclusive = sample->inclusive;
      if (parent != NULL && !isnan (sample->inclusive))
        parent->exclusive -= sample->inclusive;
    }

  for (gsize row = 0; is_rounded && row < list->length; row++)
    if (list->samples[row].exclusive < ROUNDING_RESIDUE)
      list->samples[row].exclusive = 0;
}

static void
keep_readings_only (SampleList *list)
{
  for (gsize row = 0; row < list->length; row++)
    {
      GnSample *sample = &list->samples[row];

      if (isnan (sample->inclusive))
        sample->inclusive = sample->exclusive;
      sample->exclusive = NAN;
    }
}

static gboolean
has_only_totals (const SampleList *list, const GnNode *nodes)
{
  gboolean has_total = FALSE;

  for (gsize row = 0; row < list->length; row++)
    {
      const GnSample *sample = &list->samples[row];

      if (!isnan (sample->exclusive))
        return FALSE;
      has_total |= nodes[sample->node].parent == GN_TREE_TOP && !isnan (sample->inclusive);
    }
  return has_total;
}

static void
collect_ranks (GnSampleStore *self, GnCallTree *tree, GnMetric *metric)
{
  guint32 *ranks;

  for (gsize row = 0; row < self->list.length; row++)
    gn_sample_store_declare_rank (self, tree->locations[self->list.samples[row].location].rank);
  g_array_sort (self->ranks, gn_compare_ids);

  metric->ranks = ranks = g_new (guint32, self->ranks->len);
  for (guint i = 0; i < self->ranks->len; i++)
    if (i == 0 || g_array_index (self->ranks, guint32, i) != ranks[metric->n_ranks - 1])
      ranks[metric->n_ranks++] = g_array_index (self->ranks, guint32, i);
}

static guint32
count_threads (const SampleList *list, GnCallTree *tree)
{
  guint32 n_threads = 0;

  for (gsize i = 0; i < list->length; i++)
    if (i == 0 || list->samples[i].location != list->samples[i - 1].location)
      n_threads += tree->locations[list->samples[i].location].kind == GN_LOCATION_THREAD;
  return n_threads;
}

GnMetric
gn_sample_store_finish (GnSampleStore *self, GnCallTree *tree, GnRenumbering ids)
{
  GnMetric metric = self->metric;

  gn_hash_index_clear (&self->index);
  if (!renumber_samples (&self->list, ids))
    sort_samples (&self->list, tree);

  if (metric.is_gauge)
    keep_readings_only (&self->list);
  else if (self->given == GN_GIVEN_EXCLUSIVE)
    derive_inclusive (&self->list, tree);
  else if (self->given != GN_GIVEN_BOTH)
    derive_exclusive (&self->list, tree, self->given == GN_GIVEN_ROUNDED_INCLUSIVE);
  else
    metric.overlaps = has_only_totals (&self->list, tree->nodes);

  collect_ranks (self, tree, &metric);
  list_resize (&self->list, self->list.length);
  metric.n_threads = count_threads (&self->list, tree);
  metric.n_samples = self->list.length;
  metric.samples = self->list.samples;
  metric.stats = self->list.stats;

  self->metric = (GnMetric){ 0 };
  self->list = (SampleList){ 0 };
  return metric;
}
