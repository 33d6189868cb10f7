#include "config.h"

#include "analysis/breakdown/gn-stack-spread.h"

#include <math.h>

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/breakdown/gn-stages.h"
#include "analysis/compare/gn-repeats.h"
#include "model/gn-statistics.h"

/* Returns: (nullable): the part that @name is, or was merged into */
static const GnStackPart *
find_heir (GnStacks *stacks, const char *name)
{
  for (guint i = 0; i < stacks->parts->len; i++)
    {
      const GnStackPart *part = stacks->parts->pdata[i];

      if (g_ptr_array_find_with_equal_func (part->members, name, g_str_equal, NULL))
        return part;
    }
  return g_hash_table_lookup (stacks->by_name, name);
}

/* Adds what @repeat took to @seconds, by part. */
static void
split_repeat (GnStacks *stacks, const GnStack *stack, GnRun *repeat, double *seconds,
              GCancellable *cancellable)
{
  const GnStage *stage = gn_stacks_find_stage (stacks, repeat, cancellable);
  GPtrArray *shares = gn_stacks_get_shares (stacks, repeat, cancellable);
  const GnStackPart *rest =
      find_heir (stacks, stack->is_of_routines ? GN_OTHER_ROUTINES : GN_UNKNOWN_PART);

  for (guint i = 0; shares != NULL && i < shares->len; i++)
    {
      const GnShare *share = shares->pdata[i];
      const GnStackPart *part = find_heir (stacks, share->name);

      part = part != NULL ? part : rest;
      if (part != NULL && isfinite (share->seconds))
        seconds[part->index] += share->seconds;
    }
  if (rest != NULL && stage != NULL && !stack->is_of_routines && stacks->class_name == NULL)
    seconds[rest->index] += fmax (gn_stage_get_unknown_seconds (stage), 0);
}

double *
gn_stacks_measure_spread (GnStacks *stacks, guint index, GCancellable *cancellable)
{
  const GnStack *stack = gn_stacks_get_stack (stacks, index);
  g_autoptr (GPtrArray) repeats = gn_run_list_repeats (stack->entry->run);
  guint n_parts = stacks->parts->len;
  g_autofree GnMoments *moments = g_new0 (GnMoments, n_parts + 1);
  double *deviations;

  if (repeats->len < 2)
    return NULL;
  for (guint i = 0; i < repeats->len; i++)
    {
      g_autofree double *seconds = g_new0 (double, n_parts + 1);

      split_repeat (stacks, stack, repeats->pdata[i], seconds, cancellable);
      for (guint j = 0; j < n_parts; j++)
        seconds[n_parts] += ((GnStackPart *) stacks->parts->pdata[j])->is_hidden ? 0 : seconds[j];
      for (guint j = 0; j <= n_parts; j++)
        gn_moments_add (&moments[j], seconds[j]);
    }

  deviations = g_new (double, n_parts + 1);
  for (guint j = 0; j <= n_parts; j++)
    deviations[j] = gn_moments_get_deviation (&moments[j]);
  return deviations;
}
