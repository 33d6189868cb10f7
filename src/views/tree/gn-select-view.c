#include "config.h"

#include "views/tree/gn-select-view.h"

#include <glib/gi18n.h>

#include "analysis/breakdown/gn-breakdown-tree.h"
#include "analysis/compare/gn-repeats.h"

G_DEFINE_ABSTRACT_TYPE (GnSelectView, gn_select_view, GN_TYPE_VIEW)

/* In the order of GnReduce. */
static const GnChoice reductions[] = {
  { "mean", N_ ("Mean") },
  { "sum", N_ ("Sum") },
  { "min", N_ ("Minimum") },
  { "max", N_ ("Maximum") },
  { NULL },
};

static const GnOption options[] = {
  { "metric", GN_OPTION_TEXT, N_ ("Metric"),
    N_ ("What was measured, such as wall_clock; by default the run’s main metric"), "NAME",
    GN_OPTION_IN_TOOLBAR, .short_name = 'm', .is_place = TRUE },
  { "rank", GN_OPTION_INTEGER, N_ ("Rank"), N_ ("Only this rank"), "N", GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
  { "reduce", GN_OPTION_CHOICE, N_ ("Over Ranks"),
    N_ ("How ranks are combined: by default their mean, but in a check their longest time; a rank "
        "that lacks a routine counts as 0"),
    NULL, GN_OPTION_IN_TOOLBAR, reductions },
  { "thread", GN_OPTION_INTEGER, N_ ("Thread"),
    N_ ("Only this thread; otherwise the threads of a rank are summed"), "N", GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
};

static guint
gn_select_view_rate (GnRun *run)
{
  GnBreakdown *breakdown = gn_run_get_breakdown (run);

  if (gn_run_get_call_tree (run) != NULL)
    return 2;
  return breakdown != NULL && gn_breakdown_get_n_stages (breakdown) > 0 ? 1 : 0;
}

static void
gn_select_view_class_init (GnSelectViewClass *klass)
{
  GN_VIEW_CLASS (klass)->rate = gn_select_view_rate;
  GN_VIEW_CLASS (klass)->needs = N_ ("There is no call tree and no breakdown of time to show");
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_select_view_init (GnSelectView *self)
{
}

static GnChoices *
list_metrics (GnCallTree *tree)
{
  GnChoices *choices = gn_choices_new ();

  for (guint i = 0; i < gn_call_tree_get_n_metrics (tree); i++)
    gn_choices_add (choices, gn_call_tree_get_metric (tree, i)->name, NULL);
  return choices;
}

/* @label: (transfer full) */
static void
add_number (GnChoices *choices, guint32 number, char *label)
{
  g_autofree char *value = g_strdup_printf ("%u", number);

  gn_choices_add (choices, value, label);
  g_free (label);
}

static GnChoices *
list_ranks (const GnMetric *metric)
{
  GnChoices *choices = gn_choices_new ();

  gn_choices_add (choices, "", _ ("All Ranks"));
  for (guint32 i = 0; i < metric->n_ranks; i++)
    add_number (choices, metric->ranks[i], g_strdup_printf (_ ("Rank %u"), metric->ranks[i]));
  return choices;
}

static int
compare_threads (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (GPOINTER_TO_UINT (a), GPOINTER_TO_UINT (b));
}

/* @kinds: a bit for each GnLocationKind that has that number in some rank */
static char *
name_thread (guint32 thread, guint kinds)
{
  if (kinds == 1u << GN_LOCATION_STREAM)
    return g_strdup_printf (_ ("Thread %u (GPU Stream)"), thread);
  if (kinds == 1u << GN_LOCATION_ASYNC)
    return g_strdup_printf (_ ("Thread %u (Asynchronous)"), thread);
  return g_strdup_printf (_ ("Thread %u"), thread);
}

static GnChoices *
list_threads (GnCallTree *tree, const GnMetric *metric, guint32 rank)
{
  g_autoptr (GHashTable) threads = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) sorted = NULL;
  guint32 n_locations;
  const GnLocation *locations = gn_call_tree_get_locations (tree, &n_locations);
  GnChoices *choices = gn_choices_new ();
  gsize n_samples;

  for (guint32 i = 0; i < n_locations; i++)
    if ((rank == GN_NONE || rank == locations[i].rank) &&
        gn_metric_get_samples_at (metric, i, &n_samples) != NULL)
      for (guint32 j = 0; j < locations[i].n_threads; j++)
        {
          gpointer thread = GUINT_TO_POINTER (locations[i].threads[j]);
          guint kinds = GPOINTER_TO_UINT (g_hash_table_lookup (threads, thread));

          g_hash_table_insert (threads, thread, GUINT_TO_POINTER (kinds | 1u << locations[i].kind));
        }

  gn_choices_add (choices, "", _ ("All Threads"));
  sorted = g_list_sort (g_hash_table_get_keys (threads), compare_threads);
  for (GList *link = sorted; link != NULL; link = link->next)
    {
      guint32 thread = GPOINTER_TO_UINT (link->data);
      guint kinds = GPOINTER_TO_UINT (g_hash_table_lookup (threads, link->data));

      add_number (choices, thread, name_thread (thread, kinds));
    }
  return choices;
}

/* @choices: (transfer full): "" and then numbers */
static gboolean
choose_number (GnView *self, GnRequest *request, const char *option, GnChoices *choices,
               guint32 *number, GError **error)
{
  guint index = gn_view_choose (self, request, option, choices, 0, error);

  if (index == GN_NONE)
    return FALSE;
  *number = index == 0 ? GN_NONE
                       : g_ascii_strtoull (g_ptr_array_index (choices->values, index), NULL, 10);
  return TRUE;
}

static const char *
describe_estimate (GnCallTree *tree)
{
  static const char *const notes[] = {
    [GN_TOTALS_BOUNDED] = N_ ("This profile does not hold whole call paths, so its tree is "
                              "estimated. The values by routine are exact, but for the totals "
                              "of routines that call each other, which are upper bounds."),
    [GN_TOTALS_EXACT] = N_ ("This profile does not hold whole call paths, so its tree is "
                            "estimated. The values by routine are exact."),
    [GN_TOTALS_SHARED_BY_CALLS] =
        N_ ("This profile measures only self times and calls. Its totals and "
            "its tree are estimated, as if all calls of a routine took equally long. "
            "The totals of routines that call each other leave one another out."),
  };

  if (gn_call_tree_get_routines (tree) == NULL)
    return _ ("This profile does not hold whole call paths, so its tree is estimated. Here the "
              "values by routine come from that tree, and are estimates too.");
  return _ (notes[gn_call_tree_get_totals (tree)]);
}

gboolean
gn_select_view_resolve (GnView *self, GnRequest *request, GnCallTree *tree, GnSelection *selection,
                        GError **error)
{
  const GnMetric *metric;

  *selection = (GnSelection){ .reduce = gn_options_get_choice (self, "reduce") };
  selection->metric = gn_view_choose (self, request, "metric", list_metrics (tree), 0, error);
  if (selection->metric == GN_NONE)
    return FALSE;

  metric = gn_call_tree_get_metric (tree, selection->metric);
  if (!choose_number (self, request, "rank", list_ranks (metric), &selection->rank, error) ||
      !choose_number (self, request, "thread", list_threads (tree, metric, selection->rank),
                      &selection->thread, error))
    return FALSE;

  if (metric->unit == NULL)
    gn_result_set_unitless (request->result, metric->name);
  if (metric->n_ranks < 2)
    gn_result_hide_option (request->result, "rank");
  if (metric->n_ranks < 2 || selection->rank != GN_NONE)
    gn_result_hide_option (request->result, "reduce");
  if (gn_result_get_choices (request->result, "thread")->values->len < 3)
    gn_result_hide_option (request->result, "thread");

  if (gn_call_tree_get_kind (tree) == GN_TREE_FROM_BREAKDOWN)
    gn_result_add_note (request->result, _ ("This run has no routine tree, so its counters, "
                                            "classes and categories stand in for one."));
  if (gn_call_tree_get_kind (tree) == GN_TREE_ESTIMATED)
    gn_result_add_note (request->result, "%s", describe_estimate (tree));
  return TRUE;
}

/* Some formats store the routines of one rank only. */
static char *
add_origin (const char *caption, GnRun *run)
{
  guint n_ranks = gn_run_get_ranks (run);

  if (gn_run_get_call_tree (run) == NULL ||
      gn_call_tree_get_metric (gn_run_get_call_tree (run), 0)->n_ranks != 1 || n_ranks < 2)
    return g_strdup (caption);
  /* Translators: %s says what was measured */
  return g_strdup_printf (
      ngettext ("%s, one profile for %u rank", "%s, one profile for %u ranks", n_ranks), caption,
      n_ranks);
}

/* The @caption has the ranks. A run that states none is known only by its @heading. */
static char *
add_configuration (const char *caption, const GnRunEntry *entry, const char *heading)
{
  g_autoptr (GPtrArray) repeats = gn_run_list_repeats (entry->run);
  guint n_threads = gn_run_get_threads (entry->run);
  gboolean is_named = entry->is_renamed || gn_run_get_ranks (entry->run) < 2;
  GString *text = g_string_new (NULL);

  if (is_named)
    g_string_printf (text, "%s; ", heading);
  g_string_append (text, caption);
  if (n_threads > 1)
    g_string_append_printf (g_string_append (text, "; "),
                            ngettext ("%u thread per rank", "%u threads per rank", n_threads),
                            n_threads);
  /* The title of a group says so itself. */
  if (repeats->len > 1 && (entry->is_renamed || !is_named))
    g_string_append_printf (g_string_append (text, "; "),
                            ngettext ("mean of %u repeat", "mean of %u repeats", repeats->len),
                            repeats->len);
  return g_string_free (text, FALSE);
}

void
gn_select_view_set_titles (GnRequest *request, GnCallTree *tree, const GnMetric *metric,
                           const char *subject, const char *caption)
{
  gboolean stands_in = gn_call_tree_get_kind (tree) == GN_TREE_FROM_BREAKDOWN;
  const char *measure =
      stands_in ? _ ("in place of a routine tree: time by counter, class and category") : caption;
  g_autofree char *title = gn_run_entry_dup_heading (request->entry);
  g_autofree char *what = add_origin (measure, request->entry->run);
  g_autofree char *subtitle = metric->unit != NULL
                                  ? g_strdup (what)
                                  /* Translators: %s says what was measured */
                                  : g_strdup_printf (_ ("%s (unit not stated)"), what);
  guint n_ranks = gn_run_get_ranks (request->entry->run);
  g_autofree char *ranks = g_strdup_printf (ngettext ("%u rank", "%u ranks", n_ranks), n_ranks);
  g_autofree char *circumstances = add_configuration (
      stands_in && n_ranks > 1 && gn_call_tree_get_metric (tree, 0)->n_ranks < 2 ? ranks : subtitle,
      request->entry, title);

  /* It names no unit, since every number has its own beside it. */
  gn_result_set_titles (request->result, title, subtitle);
  if (gn_result_get_chart (request->result) != NULL)
    gn_chart_set_titles (gn_result_get_chart (request->result),
                         stands_in ? _ ("Time by counter, class and category") : subject,
                         circumstances);
}
