#include "config.h"

#include "views/scaling/gn-scaling-times.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/balance/gn-work.h"
#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/compare/gn-repeats.h"
#include "model/gn-format.h"
#include "model/gn-statistics.h"
#include "views/breakdown/gn-stage-choice.h"
#include "views/tree/gn-tree-root.h"

static const char *const tree_options[] = {
  "metric", "rank", "reduce", "thread", "routine", "self"
};

static gboolean
has_trees (GnRunSet *runs)
{
  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    if (gn_run_get_call_tree (gn_run_set_get_picked (runs, i)->run) != NULL)
      return TRUE;
  return FALSE;
}

/* Stages come first, unless the command line asks for something that only a tree has. */
static gboolean
uses_trees (GnView *view, GnRequest *request)
{
  gboolean has_stages = FALSE, asks_for_tree = FALSE;

  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      GnRun *run = gn_run_set_get_picked (request->runs, i)->run;

      has_stages |= gn_run_find_stage (run, GN_WHOLE_RUN) != NULL;
    }
  for (gsize i = 0; i < G_N_ELEMENTS (tree_options); i++)
    asks_for_tree |= gn_options_is_set (GN_OPTIONS (view), tree_options[i]);
  return !has_stages || (has_trees (request->runs) && gn_options_get_flag (view, "by-routine")) ||
         (has_trees (request->runs) && asks_for_tree && !gn_request_falls_back (request) &&
          !gn_options_is_set (GN_OPTIONS (view), "counter") &&
          !gn_options_is_set (GN_OPTIONS (view), "part"));
}

static gboolean
add_point (GnScalingStudy *study, const GnRunEntry *entry, double time, guint digits)
{
  if (!(time > 0))
    return FALSE;
  gn_scaling_add_point (study->points, entry, time);
  if (digits > 0 && (study->ratio_digits == 0 || digits < study->ratio_digits))
    study->ratio_digits = digits;
  return TRUE;
}

/* Of the latest point, from the times of its repeats. */
static void
set_deviation (GnScalingStudy *study, const GnMoments *times)
{
  if (times->n > 1 && isfinite (times->mean))
    gn_scaling_point_at (study->points, study->points->len - 1)->deviation =
        gn_moments_get_deviation (times);
}

/* A repeat that lacks what was timed counts as 0, as it does in the mean. */
static GnMoments
time_stage_repeats (GnRun *run, const char *stage_name, const char *part)
{
  g_autoptr (GPtrArray) repeats = gn_run_list_repeats (run);
  GnMoments times = { 0 };

  for (guint i = 0; i < repeats->len; i++)
    gn_moments_add (
        &times,
        fmax (gn_stage_get_seconds (gn_run_find_stage (repeats->pdata[i], stage_name), part), 0));
  return times;
}

static void
collect_stages (GnRequest *request, const char *stage_name, const char *part, GnScalingStudy *study)
{
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (request->runs, i);
      GnBreakdown *breakdown = gn_run_get_breakdown (entry->run);
      GnMoments times = time_stage_repeats (entry->run, stage_name, part);

      if (breakdown != NULL &&
          add_point (study, entry,
                     gn_stage_get_seconds (gn_run_find_stage (entry->run, stage_name), part),
                     gn_breakdown_get_digits (breakdown)))
        set_deviation (study, &times);
    }
  study->subject = gn_stage_describe (stage_name, part);
  study->stage = stage_name;
  study->is_in_seconds = TRUE;
  study->unit = "s";
  if (strcmp (stage_name, GN_WHOLE_RUN) == 0)
    study->time_digits = study->ratio_digits;
  for (gsize i = 0; i < G_N_ELEMENTS (tree_options); i++)
    gn_result_hide_option (request->result, tree_options[i]);
}

/* @tree: (nullable). @name: (nullable): NULL for the first */
static guint
find_metric (GnCallTree *tree, const char *name)
{
  if (tree == NULL)
    return GN_NONE;
  return name != NULL ? gn_call_tree_find_metric (tree, name) : 0;
}

/* The run to resolve the options against: one with the metric, and with the most ranks to offer. */
static GnRun *
find_model_run (GnView *view, GnRequest *request)
{
  GnRun *best = request->entry->run;
  guint32 most_ranks = 0;

  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      GnRun *run = gn_run_set_get_picked (request->runs, i)->run;
      GnCallTree *tree = gn_run_get_call_tree (run);
      guint metric = find_metric (tree, gn_options_get_text (view, "metric"));

      if (metric != GN_NONE && gn_call_tree_get_metric (tree, metric)->n_ranks > most_ranks)
        {
          best = run;
          most_ranks = gn_call_tree_get_metric (tree, metric)->n_ranks;
        }
    }
  return best;
}

static char *
describe_selection (const GnMetric *metric, const GnSelection *selection, const char *routine,
                    gboolean is_self, gboolean has_threads)
{
  const char *const reductions[] = {
    [GN_REDUCE_MEAN] = _ ("mean over ranks"),
    [GN_REDUCE_SUM] = _ ("sum over ranks"),
    [GN_REDUCE_MIN] = _ ("minimum over ranks"),
    [GN_REDUCE_MAX] = _ ("maximum over ranks"),
  };
  g_autofree char *shown = routine != NULL ? gn_text_readable (routine) : NULL;
  GString *text = g_string_new (metric->name);

  if (routine != NULL)
    /* Translators: a metric, and a routine */
    g_string_printf (text, is_self ? _ ("Self %s of %s") : _ ("%s of %s"), metric->name, shown);
  if (selection->rank != GN_NONE)
    g_string_append_printf (g_string_append (text, ", "), _ ("rank %u"), selection->rank);
  else if (metric->n_ranks > 1)
    g_string_append_printf (text, ", %s", reductions[selection->reduce]);
  if (selection->thread != GN_NONE)
    g_string_append_printf (g_string_append (text, ", "), _ ("thread %u"), selection->thread);
  else if (has_threads)
    g_string_append_printf (text, ", %s", _ ("longest thread"));
  if (metric->unit == NULL)
    g_string_append_printf (text, " (%s)", _ ("unit not stated"));
  return g_string_free (text, FALSE);
}

static void
profile_clear (gpointer data)
{
  gn_elapsed_free (((GnScalingProfile *) data)->times);
}

/* In the window, a routine that none of the ticked runs has gives way to the total. */
static const char *
choose_routine (GnView *view, GnRequest *request)
{
  const char *name = gn_options_get_text (view, "routine");

  if (name == NULL)
    return NULL;
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      GnCallTree *tree = gn_run_get_call_tree (gn_run_set_get_picked (request->runs, i)->run);
      guint32 id = tree != NULL ? gn_find_typed_name (tree, name) : GN_NONE;

      if (id != GN_NONE)
        return gn_call_tree_get_string (tree, id);
    }
  return gn_request_falls_back (request) ? NULL : name;
}

/* Ranks that record their waiting all take as long as the job. Others do not, and their mean may
 * fall while the job takes as long as ever. */
static gboolean
mean_hides_straggler (GnRequest *request, const GnMetric *metric)
{
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      GnCallTree *tree = gn_run_get_call_tree (gn_run_set_get_picked (request->runs, i)->run);
      guint index = find_metric (tree, metric->name);

      if (index != GN_NONE &&
          gn_elapsed_get_rank_ratio (tree, index, request->cancellable) >= GN_SLOW_RATIO)
        return TRUE;
    }
  return FALSE;
}

static double
get_time (const GnScalingStudy *study, GnElapsed *times, gboolean is_self)
{
  return study->routine != NULL ? gn_elapsed_get (times, study->routine, is_self) : times->total;
}

static GnMoments
time_tree_repeats (const GnScalingStudy *study, GnRun *run, GnSelection selection, gboolean is_self,
                   GCancellable *cancellable)
{
  g_autoptr (GPtrArray) repeats = gn_run_list_repeats (run);
  GnMoments times = { 0 };

  for (guint i = 0; i < repeats->len && repeats->len > 1; i++)
    {
      GnCallTree *tree = gn_run_get_call_tree (repeats->pdata[i]);
      g_autoptr (GnElapsed) elapsed = NULL;

      selection.metric = find_metric (tree, study->metric);
      if (selection.metric != GN_NONE)
        elapsed = gn_elapsed_new (tree, &selection, cancellable, NULL);
      if (elapsed == NULL)
        return (GnMoments){ 0 };
      gn_moments_add (
          &times,
          fmax (get_time (study, elapsed, is_self), 0) *
              gn_unit_factor (gn_call_tree_get_metric (tree, selection.metric)->unit, study->unit));
    }
  return times;
}

static gboolean
collect_trees (GnView *view, GnRequest *request, GnScalingStudy *study, GError **error)
{
  GnSelection selection;
  GnCallTree *model = gn_run_get_tree_or_breakdown (find_model_run (view, request));
  gboolean is_self = gn_options_get_flag (view, "self"), has_threads = FALSE;
  const GnMetric *metric;

  if (!gn_select_view_resolve (view, request, model, &selection, error))
    return FALSE;

  metric = gn_call_tree_get_metric (model, selection.metric);
  study->routine = choose_routine (view, request);
  if (study->routine == NULL && !gn_view_is_given (view, "reduce") &&
      !gn_options_get_flag (view, "by-routine") && selection.rank == GN_NONE && !metric->is_gauge &&
      gn_metric_may_be_time (metric) && mean_hides_straggler (request, metric))
    selection.reduce = GN_REDUCE_MAX;
  study->metric = metric->name;
  if (metric->unit == NULL)
    gn_result_set_unitless (request->result, metric->name);
  study->is_in_seconds = gn_metric_is_time (metric);
  study->unit = study->is_in_seconds ? "s" : metric->unit;
  study->profiles = g_array_new (FALSE, FALSE, sizeof (GnScalingProfile));
  g_array_set_clear_func (study->profiles, profile_clear);
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (request->runs, i);
      GnCallTree *tree = gn_run_get_call_tree (entry->run);
      const GnMetric *own;
      GnScalingProfile profile;
      GnMoments repeats;

      selection.metric = find_metric (tree, metric->name);
      if (selection.metric == GN_NONE)
        continue;
      own = gn_call_tree_get_metric (tree, selection.metric);
      profile = (GnScalingProfile){ gn_elapsed_new (tree, &selection, request->cancellable, error),
                                    gn_unit_factor (own->unit, study->unit) };
      if (profile.times == NULL)
        return FALSE;
      has_threads |= profile.times->has_threads;
      if (!add_point (study, entry, get_time (study, profile.times, is_self) * profile.factor,
                      own->digits))
        {
          profile_clear (&profile);
          continue;
        }
      g_array_append_val (study->profiles, profile);
      repeats = time_tree_repeats (study, entry->run, selection, is_self, request->cancellable);
      set_deviation (study, &repeats);
    }
  study->subject = describe_selection (metric, &selection, study->routine, is_self, has_threads);
  study->time_digits = study->ratio_digits;
  gn_result_hide_options (request->result, "counter", "part",
                          study->routine != NULL ? "by-routine" : "self", NULL);
  return TRUE;
}

gboolean
gn_scaling_collect_times (GnView *view, GnRequest *request, GnScalingStudy *study, GError **error)
{
  const char *stage = gn_view_choose_stage (view, request, error);
  const char *part;
  g_autofree char *subject = NULL;

  if (stage == NULL || !gn_view_choose_part (view, request, stage, &part, error))
    return FALSE;

  if (!has_trees (request->runs))
    gn_result_hide_option (request->result, "by-routine");
  if (!uses_trees (view, request))
    collect_stages (request, stage, part, study);
  else if (!collect_trees (view, request, study, error))
    return FALSE;
  if (study->points->len > 0)
    return TRUE;

  subject = gn_text_printable (study->subject);
  g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, _ ("No run has a time for %s"),
               subject);
  return FALSE;
}
