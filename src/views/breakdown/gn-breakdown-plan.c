#include "config.h"

#include "views/breakdown/gn-breakdown-plan.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/breakdown/gn-offload.h"
#include "views/scaling/gn-scaling-options.h"

static gboolean
lacks_efficiency (const GnStack *stack)
{
  return isnan (stack->efficiency);
}

/* The speedup of a weak series would grow over bars that stay level. */
static gboolean
draws_efficiency (GnView *self, GnStacks *stacks)
{
  return gn_options_get_flag (self, "percent") || stacks->kind == GN_SCALING_WEAK;
}

/* Only neighbors of one series are joined, as lines that cross would need a key.
 * Returns: (transfer full): for each stack, the line that it is on */
static guint *
assign_lines (GArray *points, GArray *series)
{
  const GnScalingPoint *all = (gconstpointer) points->data;
  guint *lines = g_new (guint, points->len);

  for (guint i = 0, line = 0; i < points->len; i++)
    {
      line += i > 0 && all[i].series != all[i - 1].series;
      lines[i] = g_array_index (series, GnSeriesInfo, all[i].series).is_mixed ? GN_NONE : line;
    }
  return lines;
}

/* Compares the stacks if there is to be a line over them.
 * @lines: (out) (transfer full) (nullable): for each stack, the line that it is on */
static gboolean
resolve_lines (GnView *self, GnRequest *request, GnStacks *stacks, guint **lines, GError **error)
{
  GnSpeedupLine choice = gn_options_get_choice (self, "speedup");
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  g_autoptr (GArray) series = NULL;
  gboolean can_compare = stacks->stacks->len > 1 &&
                         gn_options_get_choice (self, "bars") == GN_BREAKDOWN_STACKS &&
                         !gn_stacks_all (stacks, gn_stack_has_payload);
  GnScalingKind kind;

  for (guint i = 0; i < stacks->stacks->len; i++)
    gn_scaling_add_point (points, gn_stacks_get_stack (stacks, i)->entry, NAN);
  if (!can_compare)
    gn_result_hide_option (request->result, "speedup");
  if (!can_compare || choice == GN_SPEEDUP_OFF ||
      (choice == GN_SPEEDUP_AUTO && !gn_scaling_varies_cores (points)))
    {
      gn_scaling_options_hide (request->result);
      return TRUE;
    }

  series = gn_scaling_options_resolve (self, request, points, &kind, error);
  if (series == NULL)
    return FALSE;
  /* Whoever asks for the speedup of these runs says that they solve one problem. */
  if (kind == GN_SCALING_UNKNOWN && choice == GN_SPEEDUP_ON)
    kind = GN_SCALING_STRONG;
  gn_stacks_compare (stacks, kind);

  if (kind == GN_SCALING_UNKNOWN)
    gn_request_advise (request, gn_scaling_explain_unknown_kind (), "--strong, --weak");
  else if (draws_efficiency (self, stacks) && gn_stacks_all (stacks, lacks_efficiency))
    gn_result_add_note (request->result,
                        _ ("There is no efficiency, as the baseline’s cores or time are unknown."));
  else if (gn_scaling_varies_cores (points))
    *lines = assign_lines (points, series);
  else
    *lines = g_new0 (guint, points->len);
  return TRUE;
}

/* Sorts the stacks into series. Where they form none, the window draws them one by one. */
static gboolean
resolve_groups (GnView *self, GnRequest *request, GnStacks *stacks, GnBreakdownPlan *plan,
                GError **error)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  g_autoptr (GArray) series = NULL;
  const char *refusal = NULL;
  GnScalingKind kind;

  for (guint i = 0; i < stacks->stacks->len; i++)
    {
      const GnRunEntry *entry = gn_stacks_get_stack (stacks, i)->entry;

      gn_scaling_add_point (points, entry, NAN);
      if (gn_stacks_all (stacks, gn_stack_has_payload))
        gn_scaling_point_at (points, i)->x = gn_run_get_payload (entry->run);
      if (isnan (gn_scaling_point_at (points, i)->x))
        refusal = _ ("Bars are grouped by cores, which not every run states.");
    }
  series = gn_scaling_options_resolve (self, request, points, &kind, error);
  if (series == NULL)
    return FALSE;
  gn_result_hide_options (request->result, "speedup", "scaling", NULL);
  for (guint i = 0; i < series->len && refusal == NULL; i++)
    if (g_array_index (series, GnSeriesInfo, i).is_mixed)
      refusal =
          _ ("Bars cannot be grouped: some runs are on equal cores, and nothing sorts them into "
             "series. Leave some out, or group those that are repeats.");

  if (refusal == NULL)
    {
      plan->points = g_steal_pointer (&points);
      plan->series = g_steal_pointer (&series);
      return TRUE;
    }
  plan->bars = GN_BREAKDOWN_STACKS;
  return gn_request_refuse (request, refusal, error);
}

gboolean
gn_breakdown_plan_resolve (GnBreakdownPlan *plan, GnView *view, GnRequest *request,
                           GnStacks *stacks, GError **error)
{
  gboolean is_resolved;

  plan->bars = gn_options_get_choice (view, "bars");
  plan->in_percent = gn_options_get_flag (view, "percent");
  plan->is_of_shown = gn_options_get_flag (view, "of-shown");
  if (plan->bars == GN_BREAKDOWN_GROUPED_STACKS || plan->bars == GN_BREAKDOWN_GROUPED_TOTALS)
    is_resolved = resolve_groups (view, request, stacks, plan, error);
  else
    is_resolved = resolve_lines (view, request, stacks, &plan->lines, error);
  plan->has_efficiency = draws_efficiency (view, stacks);
  return is_resolved;
}

void
gn_breakdown_plan_clear (GnBreakdownPlan *plan)
{
  g_clear_pointer (&plan->lines, g_free);
  g_clear_pointer (&plan->points, g_array_unref);
  g_clear_pointer (&plan->series, g_array_unref);
}
