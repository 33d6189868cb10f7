#include "config.h"

#include "analysis/breakdown/gn-stacks-private.h"

#include <math.h>
#include <string.h>

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/breakdown/gn-self-times.h"
#include "analysis/breakdown/gn-stages.h"
#include "model/breakdown/gn-offload.h"

#define N_TOP_ROUTINES 7
#define MIN_REPEATS_FOR_QUARTILES 5 /* with fewer, they lie between the extremes and the rest */

G_DEFINE_TYPE (GnStacks, gn_stacks, G_TYPE_OBJECT)

static void
part_free (gpointer data)
{
  GnStackPart *part = data;

  g_free (part->name);
  g_ptr_array_unref (part->members);
  g_free (part);
}

static void
gn_stacks_finalize (GObject *object)
{
  GnStacks *self = GN_STACKS (object);

  g_object_unref (self->runs);
  g_free (self->stage);
  g_free (self->class_name);
  g_ptr_array_unref (self->parts);
  g_array_unref (self->stacks);
  g_array_unref (self->segments);
  g_hash_table_unref (self->by_name);

  G_OBJECT_CLASS (gn_stacks_parent_class)->finalize (object);
}

static void
gn_stacks_class_init (GnStacksClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_stacks_finalize;
}

void
gn_stacks_start_parts (GnStacks *self)
{
  self->parts = g_ptr_array_new_with_free_func (part_free);
  self->by_name = g_hash_table_new (g_str_hash, g_str_equal);
}

static void
gn_stacks_init (GnStacks *self)
{
  gn_stacks_start_parts (self);
  self->stacks = g_array_new (FALSE, FALSE, sizeof (GnStack));
  self->segments = g_array_new (FALSE, FALSE, sizeof (GnSegment));
}

GnStackPart *
gn_stacks_ensure_part (GnStacks *self, const char *name, GnStackPartKind kind)
{
  GnStackPart *part = g_hash_table_lookup (self->by_name, name);

  if (part != NULL)
    return part;

  part = g_new (GnStackPart, 1);
  *part = (GnStackPart){
    .name = g_strdup (name),
    .kind = kind,
    .members = g_ptr_array_new_with_free_func (g_free),
    .index = self->parts->len,
  };
  g_ptr_array_add (self->parts, part);
  g_hash_table_insert (self->by_name, part->name, part);
  return part;
}

GnStackPart *
gn_stacks_find_part (GnStacks *self, const char *name)
{
  GnStackPart *part = g_hash_table_lookup (self->by_name, name);

  for (guint i = 0; part == NULL && i < self->parts->len; i++)
    if (g_ascii_strcasecmp (((GnStackPart *) self->parts->pdata[i])->name, name) == 0)
      part = self->parts->pdata[i];
  return part;
}

const GnStage *
gn_stacks_find_stage (GnStacks *self, GnRun *run, GCancellable *cancellable)
{
  const GnStage *stage = gn_run_find_stage (run, self->stage);

  return stage != NULL || self->class_name != NULL ? stage
                                                   : gn_run_get_self_times (run, cancellable);
}

GPtrArray *
gn_stacks_get_shares (GnStacks *self, GnRun *run, GCancellable *cancellable)
{
  const GnStage *stage = gn_stacks_find_stage (self, run, cancellable);
  const GnShare *share;

  if (stage == NULL || self->class_name == NULL)
    return stage != NULL ? stage->shares : NULL;
  share = gn_stage_find_share (stage, self->class_name);
  return share != NULL ? share->parts : NULL;
}

static void
add_stack (GnStacks *self, const GnRunEntry *entry, const GnStage *stage)
{
  GnBreakdown *breakdown = gn_run_get_breakdown (entry->run);
  GnStack stack = {
    .entry = entry,
    .stage = stage,
    .is_of_routines = breakdown == NULL,
    .digits = breakdown != NULL ? gn_breakdown_get_digits (breakdown) : 0,
    .seconds = gn_stage_get_seconds (stage, self->class_name),
    .speedup = NAN,
    .efficiency = NAN,
  };

  stack.shown_seconds = stack.seconds;
  g_array_append_val (self->stacks, stack);
}

/* The same routines in every stack, so that they compare: those that weigh most in any run. */
static void
add_top_routines (GnStacks *self)
{
  for (guint n = 0; n < N_TOP_ROUTINES; n++)
    {
      const GnShare *best = NULL;

      for (guint i = 0; i < self->stacks->len; i++)
        {
          const GnStack *stack = gn_stacks_get_stack (self, i);

          for (guint j = 0; stack->is_of_routines && j < stack->stage->shares->len; j++)
            {
              const GnShare *share = g_ptr_array_index (stack->stage->shares, j);

              if (share->percent > (best != NULL ? best->percent : 0) &&
                  !g_hash_table_contains (self->by_name, share->name))
                best = share;
            }
        }
      if (best != NULL)
        gn_stacks_ensure_part (self, best->name, GN_STACK_PART_PLAIN);
    }
}

static void
add_rest (GnStacks *self, guint stack, const char *name, double seconds, double percent)
{
  GnSegment segment = { stack, gn_stacks_ensure_part (self, name, GN_STACK_PART_REST), seconds,
                        percent < 0 ? 0 : percent };

  segment.timing = (GnTiming){ 0, seconds, seconds, seconds, seconds };
  segment.part->has_recurring = TRUE;
  self->has_medians = FALSE;
  g_array_append_val (self->segments, segment);
}

static GnTiming
get_timing (const GnShare *share)
{
  gboolean are_few = share->repeats < MIN_REPEATS_FOR_QUARTILES;

  if (isnan (share->median))
    return (GnTiming){ 0, share->seconds, share->seconds, share->seconds, share->seconds };
  return (GnTiming){ share->repeats, share->seconds, share->median,
                     are_few ? share->min : share->lower_quartile,
                     are_few ? share->max : share->upper_quartile };
}

static void
add_timing (GnTiming *sum, const GnTiming *other)
{
  *sum = (GnTiming){ MAX (sum->repeats, other->repeats), sum->mean + other->mean,
                     sum->median + other->median, sum->low + other->low, sum->high + other->high };
}

static void
add_segments (GnStacks *self, guint index)
{
  const GnStack *stack = gn_stacks_get_stack (self, index);
  GPtrArray *shares = gn_stacks_get_shares (self, stack->entry->run, NULL);
  double left = stack->seconds;

  for (guint i = 0; i < shares->len; i++)
    {
      const GnShare *share = g_ptr_array_index (shares, i);
      GnSegment segment = {
        index, NULL, share->seconds, share->percent, share, get_timing (share)
      };

      if (stack->is_of_routines && !g_hash_table_contains (self->by_name, share->name))
        continue;
      segment.part = gn_stacks_ensure_part (self, share->name, GN_STACK_PART_PLAIN);
      if (share->parts->len > 0)
        segment.part->kind = GN_STACK_PART_CLASS;
      if (segment.part->info == NULL)
        segment.part->info = share->info;
      segment.part->moves_payload |= !share->traits.is_overhead;
      segment.part->has_one_time |= share->traits.is_one_time;
      segment.part->has_recurring |= !share->traits.is_one_time;
      self->has_medians &= segment.timing.repeats > 0;
      left -= share->seconds;
      g_array_append_val (self->segments, segment);
    }

  if (stack->is_of_routines && left > 1e-12 * stack->seconds)
    add_rest (self, index, GN_OTHER_ROUTINES, left, 100 * left / stack->seconds);
  else if (self->class_name == NULL && !isnan (stack->stage->measured_percent))
    add_rest (self, index, GN_UNKNOWN_PART, gn_stage_get_unknown_seconds (stack->stage),
              100 - stack->stage->measured_percent);
}

/* Classes have no order of their own, unlike phases, categories and routines. */
static int
compare_parts (gconstpointer a, gconstpointer b, gpointer by_name)
{
  const GnStackPart *first = *(GnStackPart *const *) a;
  const GnStackPart *second = *(GnStackPart *const *) b;
  int order = (first->kind == GN_STACK_PART_REST) - (second->kind == GN_STACK_PART_REST);

  if (order != 0)
    return order;
  return by_name != NULL ? strcmp (first->name, second->name)
                         : (int) first->index - (int) second->index;
}

static int
compare_segments (gconstpointer a, gconstpointer b)
{
  const GnSegment *first = a, *second = b;

  return first->stack != second->stack ? (int) first->stack - (int) second->stack
                                       : (int) first->part->index - (int) second->part->index;
}

void
gn_stacks_settle_segments (GnStacks *self)
{
  GnSegment *segments = (GnSegment *) self->segments->data;
  guint n_kept = 0;

  g_array_sort (self->segments, compare_segments);
  for (guint i = 0; i < self->segments->len; i++)
    if (n_kept > 0 && compare_segments (&segments[n_kept - 1], &segments[i]) == 0)
      {
        GnSegment *sum = &segments[n_kept - 1];

        sum->seconds = gn_add_known (sum->seconds, segments[i].seconds);
        sum->percent = gn_add_known (sum->percent, segments[i].percent);
        sum->share = NULL;
        add_timing (&sum->timing, &segments[i].timing);
      }
    else
      segments[n_kept++] = segments[i];
  g_array_set_size (self->segments, n_kept);
}

GnStacks *
gn_stacks_new (GnRunSet *runs, const char *stage, const char *class_name, GCancellable *cancellable,
               GError **error)
{
  g_autoptr (GnStacks) self = g_object_new (GN_TYPE_STACKS, NULL);

  self->runs = g_object_ref (runs);
  self->stage = g_strdup (stage);
  self->class_name = g_strdup (class_name);
  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);

      if (gn_stacks_get_shares (self, entry->run, cancellable) != NULL)
        add_stack (self, entry, gn_stacks_find_stage (self, entry->run, NULL));
      if (g_cancellable_set_error_if_cancelled (cancellable, error))
        return NULL;
    }

  add_top_routines (self);
  self->has_medians = class_name == NULL;
  for (guint i = 0; i < self->stacks->len; i++)
    add_segments (self, i);

  g_ptr_array_sort_with_data (self->parts, compare_parts,
                              g_hash_table_lookup (self->by_name, GN_UNKNOWN_PART));
  for (guint i = 0; i < self->parts->len; i++)
    ((GnStackPart *) g_ptr_array_index (self->parts, i))->index = i;
  gn_stacks_settle_segments (self);
  return g_steal_pointer (&self);
}

void
gn_stacks_use_medians (GnStacks *self)
{
  g_autofree double *sums = g_new0 (double, self->stacks->len);

  g_return_if_fail (self->has_medians);

  self->shows_medians = TRUE;
  for (guint i = 0; i < self->segments->len; i++)
    sums[gn_stacks_get_segment (self, i)->stack] += gn_stacks_get_segment (self, i)->timing.median;
  for (guint i = 0; i < self->segments->len; i++)
    {
      GnSegment *segment = &g_array_index (self->segments, GnSegment, i);
      GnStack *stack = &g_array_index (self->stacks, GnStack, segment->stack);

      stack->seconds = stack->shown_seconds = sums[segment->stack];
      segment->seconds = segment->timing.median;
      segment->percent = 100 * segment->seconds / stack->seconds;
    }
}

gboolean
gn_stacks_hide (GnStacks *self, const char *name)
{
  GnStackPart *part = gn_stacks_find_part (self, name);
  guint n_kept = 0;

  if (part == NULL)
    return FALSE;

  part->is_hidden = TRUE;
  for (guint i = 0; i < self->segments->len; i++)
    if (gn_stacks_get_segment (self, i)->part != part)
      g_array_index (self->segments, GnSegment, n_kept++) = *gn_stacks_get_segment (self, i);
    else
      part->hidden_seconds += fmax (gn_stacks_get_segment (self, i)->seconds, 0);
  g_array_set_size (self->segments, n_kept);

  for (guint i = 0; i < self->stacks->len; i++)
    g_array_index (self->stacks, GnStack, i).shown_seconds = 0;
  for (guint i = 0; i < self->segments->len; i++)
    {
      const GnSegment *segment = gn_stacks_get_segment (self, i);

      g_array_index (self->stacks, GnStack, segment->stack).shown_seconds +=
          fmax (segment->seconds, 0);
    }
  return TRUE;
}

void
gn_stacks_rescale_to_shown (GnStacks *self)
{
  g_autofree double *sums = g_new0 (double, self->stacks->len);

  for (guint i = 0; i < self->segments->len; i++)
    sums[gn_stacks_get_segment (self, i)->stack] +=
        fmax (gn_stacks_get_segment (self, i)->percent, 0);
  for (guint i = 0; i < self->segments->len; i++)
    {
      GnSegment *segment = &g_array_index (self->segments, GnSegment, i);

      segment->percent *= sums[segment->stack] > 0 ? 100 / sums[segment->stack] : NAN;
    }
}

static gboolean
is_whole (GnStacks *self, const GnStack *stack)
{
  return gn_run_has_whole_time (stack->entry->run, stack->is_of_routines ? NULL : self->stage);
}

void
gn_stacks_compare (GnStacks *self, GnScalingKind kind)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  guint marked = GN_NONE, first = GN_NONE;

  for (guint i = 0; i < self->stacks->len; i++)
    {
      const GnStack *stack = gn_stacks_get_stack (self, i);

      gn_scaling_add_point (points, stack->entry,
                            is_whole (self, stack) ? stack->shown_seconds : NAN);
      if (stack->entry->number == gn_run_set_get_baseline (self->runs))
        marked = i;
      if (first == GN_NONE && is_whole (self, stack))
        first = i;
    }

  self->kind = kind;
  self->baseline = marked != GN_NONE ? marked : first != GN_NONE ? first : 0;
  for (guint i = 0; i < self->stacks->len; i++)
    {
      GnScalingPoint *point = gn_scaling_point_at (points, i);

      gn_scaling_compare (point, gn_scaling_point_at (points, self->baseline), kind);
      g_array_index (self->stacks, GnStack, i).speedup = point->speedup;
      g_array_index (self->stacks, GnStack, i).efficiency = point->efficiency;
    }
}

double
gn_stacks_get_payload (GnStacks *self, guint stack)
{
  return gn_run_get_payload (gn_stacks_get_stack (self, stack)->entry->run);
}

double
gn_stacks_get_bandwidth (GnStacks *self, const GnSegment *segment, double seconds)
{
  return segment->part->moves_payload && seconds > 0
             ? gn_stacks_get_payload (self, segment->stack) / seconds / 1e9
             : NAN;
}

gboolean
gn_stacks_all (GnStacks *self, gboolean (*test) (const GnStack *stack))
{
  for (guint i = 0; i < self->stacks->len; i++)
    if (!test (gn_stacks_get_stack (self, i)))
      return FALSE;
  return TRUE;
}

gboolean
gn_stack_has_payload (const GnStack *self)
{
  return gn_run_get_payload (self->entry->run) > 0;
}
