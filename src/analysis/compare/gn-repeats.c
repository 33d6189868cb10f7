#include "config.h"

#include "analysis/compare/gn-repeats.h"

#include <glib/gi18n.h>

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/compare/gn-gate.h"
#include "analysis/compare/gn-means.h"
#include "analysis/tree/gn-reduce.h"
#include "model/gn-format.h"

#define GN_TYPE_REPEATS (gn_repeats_get_type ())
G_DECLARE_FINAL_TYPE (GnRepeats, gn_repeats, GN, REPEATS, GnPart)

struct _GnRepeats
{
  GnPart parent_instance;

  GPtrArray *runs;
  GPtrArray *members; /* the runs that were opened; none if a reader has made the group */
};

G_DEFINE_TYPE (GnRepeats, gn_repeats, GN_TYPE_PART)

static char *
gn_repeats_summarize (GnPart *part)
{
  guint n = GN_REPEATS (part)->runs->len;

  return g_strdup_printf (ngettext ("mean of %u repeat", "mean of %u repeats", n), n);
}

static void
gn_repeats_finalize (GObject *object)
{
  g_ptr_array_unref (GN_REPEATS (object)->runs);
  g_ptr_array_unref (GN_REPEATS (object)->members);

  G_OBJECT_CLASS (gn_repeats_parent_class)->finalize (object);
}

static void
gn_repeats_class_init (GnRepeatsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_repeats_finalize;
  GN_PART_CLASS (klass)->summarize = gn_repeats_summarize;
}

static void
gn_repeats_init (GnRepeats *self)
{
  self->runs = g_ptr_array_new_with_free_func (g_object_unref);
  self->members = g_ptr_array_new_with_free_func (g_object_unref);
}

/* Appends those that @run stands for, or else @run itself. */
static GPtrArray *
append_runs (GPtrArray *to, GnRun *run, gboolean wants_members)
{
  GnRepeats *repeats = gn_run_get_part (run, GN_TYPE_REPEATS);
  GPtrArray *runs = repeats == NULL ? NULL : wants_members ? repeats->members : repeats->runs;

  if (runs == NULL || runs->len == 0)
    g_ptr_array_add (to, g_object_ref (run));
  for (guint i = 0; runs != NULL && i < runs->len; i++)
    g_ptr_array_add (to, g_object_ref (runs->pdata[i]));
  return to;
}

GPtrArray *
gn_run_list_repeats (GnRun *run)
{
  return append_runs (g_ptr_array_new_with_free_func (g_object_unref), run, FALSE);
}

GPtrArray *
gn_run_list_members (GnRun *run)
{
  return append_runs (g_ptr_array_new_with_free_func (g_object_unref), run, TRUE);
}

gboolean
gn_run_is_group (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_REPEATS) != NULL;
}

static gboolean
has_overlaps (GnRun *run)
{
  GnCallTree *tree = gn_run_get_call_tree (run);

  return tree != NULL && gn_call_tree_get_metric (tree, 0)->overlaps;
}

const char *
gn_repeats_find_mismatch (GnRun *a, GnRun *b)
{
  GnBreakdown *first = gn_run_get_breakdown (a), *second = gn_run_get_breakdown (b);

  if (gn_run_is_complete (a) != gn_run_is_complete (b))
    return _ ("one of them is unfinished");
  if (gn_run_get_ranks (a) != gn_run_get_ranks (b))
    return _ ("they ran on different numbers of ranks");
  if (gn_run_get_threads (a) != gn_run_get_threads (b))
    return _ ("they ran on different numbers of threads");
  if (first != NULL && second != NULL &&
      gn_breakdown_get_size (first) != gn_breakdown_get_size (second))
    return _ ("they moved payloads of different sizes");
  if (has_overlaps (a) != has_overlaps (b))
    return _ ("one of them was recorded without call paths");
  return NULL;
}

static gboolean
check_configuration (GPtrArray *runs, GError **error)
{
  for (guint i = 1; i < runs->len; i++)
    {
      const char *mismatch = gn_repeats_find_mismatch (runs->pdata[0], runs->pdata[i]);

      if (mismatch == NULL)
        continue;
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                   /* Translators: two runs, and how they differ */
                   _ ("“%s” and “%s” are not repeats of one configuration: %s"),
                   gn_run_get_title (runs->pdata[0]), gn_run_get_title (runs->pdata[i]), mismatch);
      return FALSE;
    }
  return TRUE;
}

/* The total of @run in @metric (nullable), else of its kernels. */
static double
find_total (GnRun *run, const GnMetric *metric, gboolean is_measured)
{
  g_autoptr (GnCallTree) tree = NULL;
  g_autoptr (GnTreeValues) values = NULL;
  GnSelection selection = GN_SELECTION_DEFAULT;

  if (metric == NULL)
    return gn_kernels_get_total (gn_run_get_kernels (run));
  tree = is_measured ? g_object_ref (gn_run_get_call_tree (run))
                     : gn_breakdown_tree_new (gn_run_get_breakdown (run));
  selection.metric = gn_call_tree_find_metric (tree, metric->name);
  values = gn_reduce (tree, &selection, NULL, NULL);
  return values->inclusive[GN_TREE_TOP] * gn_unit_factor (values->metric->unit, metric->unit);
}

static void
add_spread_fact (GnRun *group, GPtrArray *runs)
{
  GnCallTree *tree = gn_run_get_tree_or_breakdown (group);
  const GnMetric *metric = tree != NULL ? gn_call_tree_get_metric (tree, 0) : NULL;
  const char *unit = metric != NULL ? metric->unit : "s";
  GnMoments spread = { 0 };
  g_autofree char *mean = NULL;
  g_autofree char *deviation = NULL;
  g_autofree char *text = NULL;

  for (guint i = 0; i < runs->len; i++)
    gn_moments_add (&spread,
                    find_total (runs->pdata[i], metric, gn_run_get_call_tree (group) != NULL));
  mean = gn_format_quantity (spread.mean, unit, 0);
  deviation = gn_format_quantity (gn_moments_get_deviation (&spread), unit, 2);
  text = g_strdup_printf ("%s ± %s", mean, deviation);
  if (isfinite (spread.mean))
    gn_run_add_fact (group, "total", text);
}

/* Keeps the facts on which all repeats agree, the latest date, and every warning. */
static void
describe (GnRun *group, GPtrArray *runs)
{
  GnRun *first = runs->pdata[0];
  /* Translators: a run's title, and the number of its repeats */
  g_autofree char *title =
      g_strdup_printf (_ ("%s, mean of %u"), gn_run_get_title (first), runs->len);
  guint n_facts;
  const GnFact *facts = gn_run_get_facts (first, &n_facts);

  gn_run_set_title (group, title);
  gn_run_set_parallelism (group, gn_run_get_ranks (first), gn_run_get_threads (first));
  if (!gn_run_is_complete (first))
    gn_run_set_unfinished (group);
  if (gn_run_get_call_tree (group) != NULL &&
      gn_call_tree_get_kind (gn_run_get_call_tree (first)) == GN_TREE_ESTIMATED)
    gn_run_warn (group, _ ("The repeats have no call paths of their own, so this is the mean of "
                           "estimated trees"));
  add_spread_fact (group, runs);

  for (const GnFact *fact = facts; n_facts-- > 0; fact++)
    {
      gboolean is_shared = TRUE;

      for (guint i = 1; i < runs->len; i++)
        is_shared &= g_strcmp0 (gn_run_get_fact (runs->pdata[i], fact->key), fact->value) == 0;
      if (is_shared)
        gn_run_add_fact (group, fact->key, fact->value);
    }
  for (guint i = 0; i < runs->len; i++)
    gn_run_advance_date (group, gn_run_get_date (runs->pdata[i]));
  for (guint i = 0; i < runs->len; i++)
    for (guint j = 0; j < gn_run_get_warnings (runs->pdata[i])->len; j++)
      gn_run_warn (group, "%s", (const char *) gn_run_get_warnings (runs->pdata[i])->pdata[j]);
}

static gboolean
take_means (GnRun *group, GPtrArray *runs)
{
  gpointer means[] = { gn_mean_call_tree (runs), gn_mean_breakdown (runs), gn_mean_kernels (runs) };
  gboolean any = FALSE;

  for (gsize i = 0; i < G_N_ELEMENTS (means); i++)
    if (means[i] != NULL)
      {
        gn_run_take_part (group, means[i]);
        any = TRUE;
      }
  return any;
}

GnRun *
gn_repeats_group (GPtrArray *runs, GError **error)
{
  g_autoptr (GnRepeats) repeats = g_object_new (GN_TYPE_REPEATS, NULL);
  g_autoptr (GnRun) group = NULL;

  g_return_val_if_fail (runs->len > 1, NULL);

  for (guint i = 0; i < runs->len; i++)
    {
      append_runs (repeats->runs, runs->pdata[i], FALSE);
      append_runs (repeats->members, runs->pdata[i], TRUE);
    }
  if (!check_configuration (repeats->runs, error))
    return NULL;

  group = gn_run_new (gn_run_get_format (runs->pdata[0]), gn_run_get_source (runs->pdata[0]));
  if (!take_means (group, repeats->runs))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_INVALID_ARGUMENT,
                           _ ("Repeats must have a metric of a call tree, a breakdown or a table "
                              "of kernels in common"));
      return NULL;
    }
  describe (group, repeats->runs);
  gn_run_take_part (group, g_steal_pointer (&repeats));
  return g_steal_pointer (&group);
}

GnRun *
gn_repeats_merge (GPtrArray *runs)
{
  GnRepeats *repeats = g_object_new (GN_TYPE_REPEATS, NULL);
  GnRun *group = gn_run_new_like (runs->pdata[0]);

  for (guint i = 0; i < runs->len; i++)
    append_runs (repeats->runs, runs->pdata[i], FALSE);
  take_means (group, repeats->runs);
  gn_run_take_part (group, repeats);
  return group;
}

GPtrArray *
gn_repeats_list_others (GnRun *group, GnRunSet *runs)
{
  g_autoptr (GPtrArray) repeats = gn_run_list_members (group);
  GPtrArray *others = g_ptr_array_new ();

  for (guint i = 1; i < repeats->len; i++)
    for (guint number = 0; number < gn_run_set_get_n_open (runs); number++)
      if (gn_run_set_get_open (runs, number)->run == repeats->pdata[i])
        g_ptr_array_add (others, (gpointer) gn_run_set_get_open (runs, number));
  return others;
}
