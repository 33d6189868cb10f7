#include "config.h"

#include "readers/trace/gn-trace-nesting.h"

/* A start and a length are each rounded to nanoseconds, so two ends that were equal may differ. */
#define ROUNDING 1
/* How many open slices an end is compared with by name, which keeps pairing linear. */
#define MAX_NAME_SEARCH 64

typedef struct
{
  gint64 start, end;
  gint64 in_children;  /* the time that any of them covers... */
  gint64 children_end; /* ...up to here */
  guint32 node;
} OpenSlice;

typedef struct
{
  GnTrack *track;
  GnTreeDraft *draft;
  guint metric;
  guint32 location;
  GArray *open;  /* OpenSlice, outermost first, after one for the top */
  GArray *begun; /* guint: the indices of the slices that await their end */
} Nesting;

static int
compare_halves (gconstpointer a, gconstpointer b)
{
  const GnHalf *left = a, *right = b;

  if (left->operation != right->operation)
    return GN_COMPARE (left->operation, right->operation);
  return GN_COMPARE (left->time, right->time);
}

static int
compare_outer_first (gconstpointer a, gconstpointer b)
{
  const GnSlice *left = a, *right = b;

  if (left->start != right->start)
    return GN_COMPARE (left->start, right->start);
  if (left->end != right->end)
    return left->end > right->end ? -1 : 1;
  return GN_COMPARE (left->order, right->order);
}

static GnSlice *
get_begun (Nesting *self, guint depth)
{
  return &g_array_index (self->track->slices, GnSlice, g_array_index (self->begun, guint, depth));
}

/* The slices of one asynchronous operation need not end in the order of a stack. */
static guint
find_beginning (Nesting *self, const GnHalf *end)
{
  guint n = self->begun->len;

  for (guint i = 1; end->name != GN_NONE && i <= MIN (n, MAX_NAME_SEARCH); i++)
    if (get_begun (self, n - i)->name == end->name)
      return n - i;
  return n - 1;
}

/* Appends a slice for each beginning, with its depth as its order. */
static void
pair_halves (Nesting *self, guint first, guint end, gint64 last)
{
  GnTrack *track = self->track;

  g_array_set_size (self->begun, 0);
  for (guint i = first; i < end; i++)
    {
      const GnHalf *half = &g_array_index (track->halves, GnHalf, i);

      if (!half->is_end)
        {
          GnSlice slice = { half->time, last, half->name, self->begun->len };

          g_array_append_val (self->begun, track->slices->len);
          g_array_append_val (track->slices, slice);
        }
      else if (self->begun->len > 0)
        {
          guint depth = find_beginning (self, half);
          GnSlice *slice = get_begun (self, depth);

          slice->end = half->time;
          track->ended_time += (double) (slice->end - slice->start);
          g_array_remove_index (self->begun, depth);
        }
    }
  track->n_open += self->begun->len;
}

static OpenSlice *
get_innermost (Nesting *self)
{
  return &g_array_index (self->open, OpenSlice, self->open->len - 1);
}

static void
close_innermost (Nesting *self)
{
  const OpenSlice *slice = get_innermost (self);
  gint64 length = slice->end - slice->start;

  gn_tree_draft_add_sample (self->draft, self->metric,
                            &(GnSample){ self->location, slice->node, (double) length / 1000,
                                         (double) (length - slice->in_children) / 1000, 1 });
  g_array_set_size (self->open, self->open->len - 1);
}

static void
enter (Nesting *self, const GnSlice *slice)
{
  OpenSlice *parent = get_innermost (self);
  OpenSlice entered = { slice->start, slice->end, 0, slice->start,
                        gn_tree_draft_child (self->draft, parent->node, slice->name) };
  gint64 end = MIN (slice->end, parent->end);

  if (self->open->len > 1 && end > parent->children_end)
    {
      parent->in_children += end - MAX (slice->start, parent->children_end);
      parent->children_end = end;
    }
  g_array_append_val (self->open, entered);
}

static gboolean
holds (const OpenSlice *outer, const GnSlice *slice)
{
  return slice->start < outer->end && slice->end - ROUNDING <= outer->end;
}

/* @by_depth: the slices come from the pairs of one stack, whose order tells more than times do */
static void
nest_slices (Nesting *self, gboolean by_depth)
{
  GArray *slices = self->track->slices;

  if (!by_depth)
    g_array_sort (slices, compare_outer_first);
  for (guint i = 0; i < slices->len; i++)
    {
      const GnSlice *slice = &g_array_index (slices, GnSlice, i);

      while (self->open->len > 1 &&
             (by_depth ? self->open->len - 1 > slice->order
                       : self->track->is_flat || !holds (get_innermost (self), slice)))
        close_innermost (self);
      enter (self, slice);
    }
  while (self->open->len > 1)
    close_innermost (self);
  g_array_set_size (slices, 0);
}

gboolean
gn_track_has_slices (const GnTrack *track)
{
  for (guint i = 0; i < track->halves->len; i++)
    if (!g_array_index (track->halves, GnHalf, i).is_end)
      return TRUE;
  return track->slices->len > 0;
}

static guint
find_end_of_operation (GArray *halves, guint first)
{
  guint end = first;

  while (end < halves->len && g_array_index (halves, GnHalf, end).operation ==
                                  g_array_index (halves, GnHalf, first).operation)
    end++;
  return end;
}

void
gn_track_nest (GnTrack *track, gint64 last, GnTreeDraft *draft, guint metric, guint32 location)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (OpenSlice));
  g_autoptr (GArray) begun = g_array_new (FALSE, FALSE, sizeof (guint));
  Nesting self = { track, draft, metric, location, open, begun };
  gboolean by_depth = track->slices->len == 0 && track->kind != GN_LOCATION_ASYNC;
  guint first = 0;

  g_array_append_vals (open, &(OpenSlice){ .end = G_MAXINT64, .node = GN_TREE_TOP }, 1);
  for (guint i = 0; i < track->slices->len; i++)
    track->ended_time += (double) (g_array_index (track->slices, GnSlice, i).end -
                                   g_array_index (track->slices, GnSlice, i).start);

  /* A thread is one operation. Asynchronous ones run side by side, so each nests on its own. */
  g_array_sort (track->halves, compare_halves);
  do
    {
      guint end = find_end_of_operation (track->halves, first);

      pair_halves (&self, first, end, last);
      nest_slices (&self, by_depth);
      first = end;
    }
  while (first < track->halves->len);
}
