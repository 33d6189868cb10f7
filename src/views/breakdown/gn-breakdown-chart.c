#include "config.h"

#include "views/breakdown/gn-breakdown-chart.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/breakdown/gn-stack-spread.h"
#include "analysis/compare/gn-repeats.h"
#include "analysis/scaling/gn-series.h"
#include "charts/bars/gn-stack-chart.h"
#include "model/breakdown/gn-offload.h"
#include "model/gn-format.h"
#include "views/breakdown/gn-part-styles.h"
#include "views/breakdown/gn-stack-tables.h"

/* A group goes by the title of its repeats, as the key says that they are means.
 * Returns: (transfer full) (element-type utf8) */
static GPtrArray *
name_bars (GnStacks *stacks)
{
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GHashTable) distinct = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < stacks->stacks->len; i++)
    {
      const GnRunEntry *entry = gn_stacks_get_stack (stacks, i)->entry;
      g_autoptr (GPtrArray) repeats = gn_run_list_repeats (entry->run);
      gboolean is_group = repeats->len > 1 && !entry->is_renamed;

      g_ptr_array_add (names,
                       g_strdup (is_group ? gn_run_get_title (repeats->pdata[0]) : entry->label));
      g_hash_table_add (distinct, names->pdata[i]);
    }
  for (guint i = 0; i < names->len && g_hash_table_size (distinct) < names->len; i++)
    {
      g_free (names->pdata[i]);
      names->pdata[i] = g_strdup (gn_stacks_get_stack (stacks, i)->entry->label);
    }
  return names;
}

static gboolean
are_named_by_ranks (GnStacks *stacks, GPtrArray *names, gboolean with_threads)
{
  for (guint i = 0; i < names->len; i++)
    {
      GnRun *run = gn_stacks_get_stack (stacks, i)->entry->run;
      g_autofree char *name =
          with_threads ? g_strdup_printf ("%u-%u", gn_run_get_ranks (run), gn_run_get_threads (run))
                       : g_strdup_printf ("%u", gn_run_get_ranks (run));

      if (strcmp (name, names->pdata[i]) != 0)
        return FALSE;
    }
  return TRUE;
}

static const char *
name_x_axis (GnStacks *stacks, const GnBreakdownPlan *plan, GPtrArray *names)
{
  if (gn_stacks_all (stacks, gn_stack_has_payload))
    return _ ("Payload size");
  if (plan->points != NULL)
    return _ ("Cores");
  if (are_named_by_ranks (stacks, names, FALSE))
    return _ ("MPI tasks");
  return are_named_by_ranks (stacks, names, TRUE) ? _ ("MPI tasks-threads") : _ ("Run");
}

/* A part weighs its seconds, hidden or not and in percent too, so that it keeps its place. Phases
 * follow one another. */
static void
add_parts (GnStackChart *chart, GnStacks *stacks, GCancellable *cancellable)
{
  g_autofree guint *styles = gn_part_styles_assign (stacks, cancellable);
  g_autofree double *seconds = g_new0 (double, stacks->parts->len);
  gboolean are_phases = gn_stacks_all (stacks, gn_stack_has_payload);

  for (guint i = 0; i < stacks->segments->len; i++)
    seconds[gn_stacks_get_segment (stacks, i)->part->index] +=
        fmax (gn_stacks_get_segment (stacks, i)->seconds, 0);
  for (guint i = 0; i < stacks->parts->len; i++)
    {
      const GnStackPart *part = g_ptr_array_index (stacks->parts, i);

      gn_stack_chart_add_series (chart, part->name, styles[i], part->is_hidden);
      gn_stack_chart_weigh_series (chart, i, are_phases ? 0 : seconds[i] + part->hidden_seconds);
    }
}

static void
add_stacks (GnStackChart *chart, GnStacks *stacks, const GnBreakdownPlan *plan, GPtrArray *names)
{
  for (guint i = 0; i < stacks->stacks->len; i++)
    {
      const GnStack *stack = gn_stacks_get_stack (stacks, i);

      gn_stack_chart_add_bar (chart, names->pdata[i],
                              plan->has_efficiency ? 100 * stack->efficiency : stack->speedup,
                              plan->lines != NULL ? plan->lines[i] : GN_NONE);
    }
  if (plan->lines != NULL)
    gn_stack_chart_set_line (chart, plan->has_efficiency ? _ ("Efficiency") : _ ("Speedup"),
                             plan->has_efficiency ? "%" : "");
}

static int
compare_xs (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (*(const double *) a, *(const double *) b);
}

static char *
name_slot (GnStacks *stacks, double x)
{
  return gn_stacks_all (stacks, gn_stack_has_payload) ? gn_payload_format ((guint64) x)
                                                      : gn_format_count (x);
}

static void
add_groups (GnStackChart *chart, GnStacks *stacks, const GnBreakdownPlan *plan)
{
  g_autoptr (GArray) xs = g_array_new (FALSE, FALSE, sizeof (double));
  guint n_slots = 0;

  for (guint i = 0; i < plan->points->len; i++)
    g_array_append_val (xs, gn_scaling_point_at (plan->points, i)->x);
  g_array_sort (xs, compare_xs);
  for (guint i = 0; i < xs->len; i++)
    if (n_slots == 0 || g_array_index (xs, double, i) != g_array_index (xs, double, n_slots - 1))
      {
        g_autofree char *name = name_slot (stacks, g_array_index (xs, double, i));

        g_array_index (xs, double, n_slots++) = g_array_index (xs, double, i);
        gn_stack_chart_add_slot (chart, name);
      }

  for (guint i = 0; i < plan->series->len; i++)
    {
      const char *name = g_array_index (plan->series, GnSeriesInfo, i).name;

      gn_stack_chart_add_lane (chart, name != NULL ? name : _ ("Total"));
    }
  for (guint i = 0; i < plan->points->len; i++)
    {
      const GnScalingPoint *point = gn_scaling_point_at (plan->points, i);
      guint slot = 0;

      while (g_array_index (xs, double, slot) != point->x)
        slot++;
      gn_stack_chart_place_bar (chart, slot, point->series);
    }
}

/* Percents have no error bars, as their whole is 100 in every repeat, and a deviation is not about
 * a median. Phases that a file has timed repeatedly have a spread each, but none of their sum. */
static void
add_segments (GnStackChart *chart, GnStacks *stacks, const GnBreakdownPlan *plan,
              GCancellable *cancellable)
{
  gboolean wants_errors = !plan->in_percent && !stacks->shows_medians;
  gboolean has_errors = FALSE;

  for (guint index = 0, i = 0; index < stacks->stacks->len; index++)
    {
      g_autofree double *spread =
          wants_errors ? gn_stacks_measure_spread (stacks, index, cancellable) : NULL;

      for (; i < stacks->segments->len && gn_stacks_get_segment (stacks, i)->stack == index; i++)
        {
          const GnSegment *segment = gn_stacks_get_segment (stacks, i);
          double error = spread != NULL           ? spread[segment->part->index]
                         : segment->share != NULL ? segment->share->stddev
                                                  : NAN;

          gn_stack_chart_add_segment (chart, index, (GnMark){ i, segment->part->index },
                                      plan->in_percent ? segment->percent : segment->seconds);
          if (plan->bars != GN_BREAKDOWN_PARTS || !wants_errors || isnan (error))
            continue;
          gn_stack_chart_set_error (chart, index, i, error);
          has_errors = TRUE;
        }
      if (!plan->in_percent)
        gn_stack_chart_set_total (chart, index, gn_stacks_get_stack (stacks, index)->shown_seconds);
      if (spread != NULL)
        gn_stack_chart_set_error (chart, index, GN_NONE, spread[stacks->parts->len]);
      has_errors |= spread != NULL;
    }
  if (has_errors)
    gn_stack_chart_name_errors (chart, _ ("±1 SD of repeats"));
}

GnChart *
gn_breakdown_chart_new (GnStacks *stacks, const GnBreakdownPlan *plan, GCancellable *cancellable)
{
  static const GnStackForm forms[] = {
    [GN_BREAKDOWN_GROUPED_TOTALS] = GN_STACK_TOTALS,
    [GN_BREAKDOWN_PARTS] = GN_STACK_PARTS,
  };
  g_autoptr (GPtrArray) names = name_bars (stacks);
  const char *share = plan->is_of_shown ? _ ("Share of parts shown") : _ ("Share");
  GnStackChart *chart = gn_stack_chart_new (
      name_x_axis (stacks, plan, names), plan->in_percent ? share : _ ("Time"),
      plan->in_percent ? "%" : "s", plan->in_percent ? 0 : gn_stacks_get_stack (stacks, 0)->digits);

  gn_chart_set_describe_func (GN_CHART (chart), gn_stacks_describe, g_object_ref (stacks),
                              g_object_unref);
  gn_stack_chart_set_form (chart, forms[plan->bars]);
  add_parts (chart, stacks, cancellable);
  if (plan->points != NULL)
    add_groups (chart, stacks, plan);
  else
    add_stacks (chart, stacks, plan, names);
  add_segments (chart, stacks, plan, cancellable);
  return GN_CHART (chart);
}
