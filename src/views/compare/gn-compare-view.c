#include "config.h"

#include "views/compare/gn-compare-view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/compare/gn-repeats.h"
#include "analysis/gpu/gn-kernel-tree.h"
#include "analysis/tree/gn-elapsed.h"
#include "analysis/tree/gn-unnamed.h"
#include "charts/bars/gn-bar-chart.h"
#include "model/gn-format.h"
#include "model/tree/gn-routine-name.h"
#include "views/compare/gn-members.h"

/* In percent of a run's work. */
#define MOSTLY_UNNAMED 50
#define UNNAMED_GAP 25

G_DEFINE_ABSTRACT_TYPE (GnCompareView, gn_compare_view, GN_TYPE_EXPLORE_VIEW)

static void
clear_result (GnCompareResult *self)
{
  g_clear_object (&self->difference);
  g_clear_object (&self->matches);
  g_clear_pointer (&self->nodes, g_array_unref);
  g_free (self->metrics[GN_SIDE_BASE]);
  g_free (self->metrics[GN_SIDE_OTHER]);
  g_free (self->lost_names);
}

GN_DEFINE_RESULT_TYPE (GnCompareResult, gn_compare_result, clear_result)

typedef enum
{
  DATA_TREE,
  DATA_BREAKDOWN,
  DATA_KERNELS,
  N_DATA,
} Data;

static const GnChoice data_choices[N_DATA] = {
  { "tree", N_ ("Call Tree") },
  { "breakdown", N_ ("Breakdown") },
  { "kernels", N_ ("Kernels") },
};

static const GnOption compare_options[] = {
  { "data", GN_OPTION_TEXT, N_ ("Compare"),
    N_ ("What to compare: tree, breakdown or kernels; by default the first that both sides have"),
    "WHAT" },
};

static gboolean
has_data (GnRun *run, Data data)
{
  if (data == DATA_TREE)
    return gn_run_get_call_tree (run) != NULL;
  if (data == DATA_BREAKDOWN)
    return gn_run_get_breakdown (run) != NULL &&
           gn_breakdown_get_n_stages (gn_run_get_breakdown (run)) > 0;
  return gn_run_get_kernels (run) != NULL &&
         !isnan (gn_kernels_get_total (gn_run_get_kernels (run)));
}

static guint
gn_compare_view_rate (GnRun *run)
{
  for (Data data = 0; data < N_DATA; data++)
    if (has_data (run, data))
      return N_DATA - data;
  return 0;
}

static void
gn_compare_view_class_init (GnCompareViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->one_run = FALSE;
  view_class->two_runs = TRUE;
  view_class->min_runs = 2;
  view_class->result_type = GN_TYPE_COMPARE_RESULT;
  view_class->rate = gn_compare_view_rate;
  view_class->needs = N_ ("Comparing needs two runs with call trees, breakdowns or kernels");
  gn_options_class_install (GN_OPTIONS_CLASS (klass), compare_options,
                            G_N_ELEMENTS (compare_options));
}

static void
gn_compare_view_init (GnCompareView *self)
{
}

/* Returns: (nullable): the pair, which the result keeps */
static const GnPair *
choose_pair (GnView *self, GnRequest *request, GError **error)
{
  GnPair pair;

  if (!gn_view_find_pair (self, request->runs, GN_NONE, &pair))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ (GN_VIEW_GET_CLASS (self)->needs));
      return NULL;
    }

  gn_request_set_pair (request, &pair);
  if (pair.n_candidates > GN_N_SIDES)
    gn_result_add_note (request->result,
                        _ ("Comparing run %u with run %u; pick others with --run."),
                        pair.base->number, pair.other->number);
  return gn_result_get_pair (request->result);
}

/* Returns: a Data, or GN_NONE */
static guint
choose_data (GnView *self, GnRequest *request, const GnPair *pair, GError **error)
{
  g_autoptr (GnChoices) choices = gn_choices_new ();
  Data offered[N_DATA] = { 0 };
  guint index, usual = 0;

  for (Data data = 0; data < N_DATA; data++)
    if (has_data (pair->base->run, data) && has_data (pair->other->run, data))
      {
        offered[choices->values->len] = data;
        gn_choices_add (choices, data_choices[data].value, _ (data_choices[data].label));
      }
  if (choices->values->len == 0)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                   _ ("“%s” and “%s” have no call tree, breakdown or kernels in common"),
                   pair->base->label, pair->other->label);
      return GN_NONE;
    }
  if (choices->values->len == 1)
    gn_result_hide_option (request->result, "data");
  /* A profiler's list of launches is compared as its summary of them is. */
  if (offered[0] == DATA_TREE && offered[choices->values->len - 1] == DATA_KERNELS &&
      gn_call_tree_has_only_streams (gn_run_get_call_tree (pair->base->run)) &&
      !gn_kernels_are_derived (gn_run_get_kernels (pair->base->run)))
    usual = choices->values->len - 1;
  index = gn_view_choose (self, request, "data", g_steal_pointer (&choices), usual, error);
  return index != GN_NONE ? offered[index] : GN_NONE;
}

/* Returns: (transfer full) (nullable) */
static GnCallTree *
dup_tree (GnRun *run, Data data, GHashTable *spellings)
{
  if (data == DATA_TREE)
    return g_object_ref (gn_run_get_call_tree (run));
  return data == DATA_BREAKDOWN ? gn_breakdown_tree_new (gn_run_get_breakdown (run))
                                : gn_kernel_tree_new (gn_run_get_kernels (run), spellings);
}

static GArray *
list_members (const GnPair *pair, Data data)
{
  g_autoptr (GHashTable) spellings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *members = gn_members_new ();

  for (GnSide side = 0; side < GN_N_SIDES; side++)
    {
      const GnRunEntry *entry = side == GN_SIDE_BASE ? pair->base : pair->other;
      g_autoptr (GPtrArray) repeats = gn_run_list_repeats (entry->run);

      for (guint i = 0; i < repeats->len; i++)
        {
          GnRun *run = repeats->pdata[i];
          GnMember member = { side, entry->label,
                              gn_run_new (gn_run_get_format (run), gn_run_get_source (run)),
                              .total = NAN };

          gn_run_take_part (member.run, dup_tree (run, data, spellings));
          g_array_append_val (members, member);
        }
    }
  return members;
}

/* "time, mean of 8 ranks → mean of 64 ranks" */
static char *
join_captions (GnTreeValues *base, GnTreeValues *other)
{
  g_autofree char *prefix = g_strconcat (base->metric->name, ", ", NULL);
  gsize n_repeated = g_str_has_prefix (other->caption, prefix) ? strlen (prefix) : 0;

  if (g_str_equal (base->caption, other->caption) ||
      (n_repeated > 0 && g_str_equal (base->caption, base->metric->name)))
    return g_strdup (other->caption);
  return g_strdup_printf ("%s → %s", base->caption, other->caption + n_repeated);
}

static char *
describe_data (GArray *members, Data data, GnCompareFlags flags)
{
  GnTreeValues *base = g_array_index (members, GnMember, 0).values;
  GnTreeValues *other = g_array_index (members, GnMember, members->len - 1).values;
  g_autofree char *what = NULL;

  if (data == DATA_BREAKDOWN)
    what = g_strdup (_ ("time by counter, class and category"));
  else if (data == DATA_KERNELS)
    what = g_strdup (_ ("kernel time"));
  else
    what = join_captions (base, other);

  if ((flags & GN_COMPARE_NORMALIZED) != 0)
    /* Translators: %s says what was measured */
    return g_strdup_printf (_ ("%s, in percent of each run’s total"), what);
  return base->metric->unit == NULL ? g_strdup_printf (_ ("%s (unit not stated)"), what)
                                    : g_steal_pointer (&what);
}

/* The routines that only some runs have names for would seem to be new, or gone.
 * Returns: (transfer full) (nullable) */
static char *
describe_lost_names (GArray *members)
{
  const GnMember *worst = NULL;
  double most = 0, least = 100;

  for (guint i = 0; i < members->len; i++)
    {
      const GnMember *member = &g_array_index (members, GnMember, i);
      double percent = gn_unnamed_get_percent (
          gn_unnamed_measure (member->values->tree, member->values->metric));

      worst = percent > most ? member : worst;
      most = fmax (most, percent);
      least = fmin (least, percent);
    }
  if (worst == NULL || most < MOSTLY_UNNAMED || most - least < UNNAMED_GAP)
    return NULL;
  /* Translators: a run, and a sentence of advice */
  return g_strdup_printf (
      _ ("Most of the work of “%s” is in routines that have no names, so only the "
         "totals can be compared. %s"),
      worst->label, gn_unknown_routine_get_advice ());
}

/* @difference: (transfer full) */
static void
keep (GnCompareResult *result, GnDifference *difference, GArray *members)
{
  const GnMetric *base = g_array_index (members, GnMember, 0).values->metric;
  const GnMetric *other = g_array_index (members, GnMember, members->len - 1).values->metric;

  result->difference = difference;
  result->metrics[GN_SIDE_BASE] = g_strdup (base->name);
  result->metrics[GN_SIDE_OTHER] = g_strdup (other->name);
  result->lost_names = describe_lost_names (members);
  result->skips_time =
      !gn_metric_may_be_time (base) &&
      gn_metric_may_be_time (gn_call_tree_get_metric (gn_members_get_tree (members, 0), 0));
  if (!g_str_equal (base->name, other->name))
    gn_result_add_note (GN_RESULT (result),
                        _ ("The runs have no metric in common, so this compares %s with %s."),
                        base->name, other->name);
}

GnDifference *
gn_compare_view_resolve (GnView *self, GnRequest *request, GnCompareFlags flags, GError **error)
{
  const GnPair *pair = choose_pair (self, request, error);
  g_autoptr (GArray) members = NULL;
  GnDifference *difference;
  guint data;

  if (pair == NULL || (data = choose_data (self, request, pair, error)) == GN_NONE)
    return NULL;
  members = list_members (pair, data);
  if (!gn_members_reduce (self, request, flags, members, error) ||
      (difference = gn_members_subtract (request, flags, members, error)) == NULL)
    return NULL;

  difference->sizes->caption = describe_data (members, data, flags);
  keep (GN_COMPARE_RESULT (request->result), difference, members);
  if (GN_COMPARE_RESULT (request->result)->lost_names == NULL &&
      gn_difference_has_little_in_common (difference))
    gn_result_add_note (request->result, _ ("These runs have few call paths in common."));
  return difference;
}

char *
gn_pair_dup_title (const GnPair *pair)
{
  /* Translators: the run that is compared with, and the other one */
  return g_strdup_printf (_ ("%s (base) → %s"), pair->base->label, pair->other->label);
}

GnChart *
gn_difference_draw_sides (GnDifference *difference, const GnPair *pair, GnMeasure measure,
                          guint32 node)
{
  const GnMetric *metric = difference->sizes->metric;
  GnBarChart *chart = gn_bar_chart_new (metric->name, metric->unit, metric->digits, GN_N_SIDES);

  for (GnSide side = 0; side < GN_N_SIDES; side++)
    gn_bar_chart_add (chart, (GnMark){ node, side },
                      (side == GN_SIDE_BASE ? pair->base : pair->other)->label,
                      gn_difference_get_value (difference, side, measure, node));
  return GN_CHART (chart);
}
