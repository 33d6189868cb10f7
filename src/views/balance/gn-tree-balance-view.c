#include "config.h"

#include "views/balance/gn-tree-balance-view.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-bar-chart.h"
#include "model/gn-format.h"
#include "views/balance/gn-routine-spreads.h"
#include "views/balance/gn-work-text.h"
#include "views/balance/gn-worker-values.h"
#include "views/tree/gn-tree-root.h"

GN_DEFINE_VIEW_TYPE (GnTreeBalanceView, gn_tree_balance_view, GnBalanceView, GN_TYPE_BALANCE_VIEW)

static void
clear_result (GnTreeBalanceResult *self)
{
  g_clear_object (&self->imbalance);
  g_clear_pointer (&self->workers, g_array_unref);
}

GN_DEFINE_RESULT_TYPE (GnTreeBalanceResult, gn_tree_balance_result, clear_result)

/* In the order of GnArrangement. */
static const GnChoice arrangements[] = {
  { "in-order", N_ ("In Order") },
  { "sorted", N_ ("Sorted") },
  { "histogram", N_ ("Histogram") },
  { NULL },
};

static const GnOption options[] = {
  { "self", GN_OPTION_FLAG, N_ ("Self"), N_ ("Leave out what each routine calls"),
    .place = GN_OPTION_IN_TOOLBAR, .is_place = TRUE },
  { "pop", GN_OPTION_FLAG, N_ ("Efficiencies"),
    N_ ("Give the POP efficiencies of a profile with MPI calls"), .place = GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
  { "routine", GN_OPTION_TEXT, N_ ("Routine"),
    N_ ("Give one routine’s value on each rank: a path, or a name that occurs once"), "PATH",
    GN_OPTION_NO_CONTROL, .is_place = TRUE },
  { "arrange", GN_OPTION_CHOICE, N_ ("Values"), N_ ("How that routine’s values are arranged"), NULL,
    GN_OPTION_IN_TOOLBAR, arrangements, .is_place = TRUE },
};

static char *
describe_values (GnImbalance *imbalance)
{
  guint n = imbalance->workers.n_items;
  g_autofree char *count = gn_format_count (n);
  /* Translators: %s is a metric */
  g_autofree char *what =
      g_strdup_printf (imbalance->is_self ? _ ("Self %s") : "%s", imbalance->metric->name);
  /* Translators: a metric, and a number */
  g_autofree char *text =
      g_strdup_printf (imbalance->workers.over == GN_OVER_RANKS
                           ? ngettext ("%s on %s rank", "%s on %s ranks", n)
                           : ngettext ("%s on %s thread", "%s on %s threads", n),
                       what, count);

  /* Translators: %s says what was measured */
  return g_strdup_printf (imbalance->metric->unit == NULL ? _ ("%s (unit not stated)") : "%s",
                          text);
}

/* @subtitle: (transfer full) */
static void
set_titles (GnRequest *request, char *subtitle)
{
  g_autofree char *heading = gn_run_entry_dup_heading (request->entry);
  /* Translators: %s is a run or a counter */
  g_autofree char *title = g_strdup_printf (_ ("Load balance: %s"), heading);

  gn_result_set_titles (request->result, title, subtitle);
  gn_result_name_figure (request->result, _ ("Load balance"), request->entry);
  g_free (subtitle);
}

/* @work: (nullable) */
static void
show_routines (GnRequest *request, GnImbalance *imbalance, GnWork *work)
{
  g_autofree char *values = describe_values (imbalance);
  /* Translators: %s says what was measured */
  g_autofree char *order = g_strdup_printf (_ ("%s, most uneven first"), values);
  g_autofree char *slowest = work != NULL ? gn_work_dup_slowest (work, request->entry->run) : NULL;

  gn_routine_spreads_show (imbalance, request->result);
  set_titles (request, g_strjoin (". ", order, slowest, NULL));
}

static void
show_routine (GnView *view, GnRequest *request, GnImbalance *imbalance, guint32 node)
{
  const GnMetric *metric = imbalance->metric;
  const GnWorkerSpread *spread = &imbalance->spreads[node];
  g_autofree char *name = gn_text_readable (gn_call_tree_get_name (imbalance->tree, node));
  g_autofree char *values = describe_values (imbalance);
  g_autofree char *ratio = gn_format_number (gn_worker_spread_get_ratio (spread), metric->digits);
  g_autofree char *saving =
      gn_format_quantity (gn_worker_spread_get_saving (spread), metric->unit, metric->digits);

  gn_worker_values_show (imbalance, node, gn_options_get_choice (view, "arrange"),
                         request->entry->run, request->result);
  GN_TREE_BALANCE_RESULT (request->result)->routine = node;
  if (gn_imbalance_holds_waiting (imbalance, node))
    /* Translators: a routine, and what was measured */
    set_titles (request,
                g_strdup_printf (_ ("%s: %s. It holds waiting, so its highest may have waited"),
                                 name, values));
  else
    /* Translators: a routine, what was measured, and two numbers */
    set_titles (request, g_strdup_printf (_ ("%s: %s. Max/mean %s; balance would save %s"), name,
                                          values, ratio, saving));
}

static void
show_pop (GnRequest *request, const GnMetric *metric, const GnPop *pop)
{
  const char *const ids[] = { "parallel", "load_balance", "communication" };
  const char *const titles[] = { _ ("Parallel"), _ ("Load balance"), _ ("Communication") };
  const double values[] = { pop->parallel, pop->load_balance, pop->communication };
  GnBarChart *chart = gn_bar_chart_new (_ ("Efficiency"), "%", 0, G_N_ELEMENTS (ids));
  GnTable *table = gn_table_new (), *records = gn_table_new ();

  gn_table_add_column (table, &(GnColumn){ "name", _ ("Efficiency"), GN_COLUMN_TEXT });
  gn_table_add_column (table, &(GnColumn){ "percent", _ ("Value"), GN_COLUMN_PERCENT });
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    gn_table_add_column (records, &(GnColumn){ ids[i], titles[i], GN_COLUMN_QUANTITY, "" });
  for (guint i = 0; i < G_N_ELEMENTS (ids); i++)
    {
      gn_table_append_text (table, titles[i]);
      gn_table_append_number (table, 100 * values[i]);
      gn_table_append_number (records, values[i]);
      gn_bar_chart_add (chart, (GnMark){ i, GN_NONE }, titles[i], 100 * values[i]);
    }
  gn_result_take_table (request->result, table);
  gn_result_take_records (request->result, records);
  gn_result_take_chart (request->result, GN_CHART (chart));
  set_titles (request, g_strdup_printf (_ ("POP efficiencies, from each rank’s %s outside waiting"),
                                        metric->name));
  gn_result_hide_options (request->result, "over", "self", "arrange", NULL);
}

/* Returns: a node of @imbalance, the top for none, or GN_NONE */
static guint32
choose_routine (GnView *view, GnRequest *request, GnImbalance *imbalance, GError **error)
{
  GnCallTree *tree = gn_run_get_call_tree (request->entry->run);
  const char *path = gn_options_get_text (view, "routine");
  g_autoptr (GError) cause = NULL;
  g_autofree char *shown = NULL;
  guint32 node;

  if (path == NULL || *path == '\0')
    return GN_TREE_TOP;
  /* Where threads are compared, a name will do however often it occurs, and so will a path. */
  node = gn_find_typed_node (imbalance->tree, path, NULL);
  if (node == GN_NONE && (node = gn_find_typed_node (tree, path, &cause)) != GN_NONE)
    node = gn_imbalance_find_node (imbalance, tree, node);
  if (node != GN_NONE && imbalance->spreads[node].max_worker != GN_NONE)
    return node;
  if (gn_request_falls_back (request))
    return GN_TREE_TOP;

  shown = gn_text_printable (path);
  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("“%s” has no value for this metric"), shown);
  return GN_NONE;
}

static void
add_notes (GnResult *result, GnImbalance *imbalance)
{
  gboolean has_merged = FALSE;

  for (guint32 i = 0; i < imbalance->workers.n_items; i++)
    has_merged |= imbalance->workers.items[i].n_merged > 1;
  if (has_merged)
    gn_result_add_note (result, _ ("Threads that the file stores as one sum count as one, with "
                                   "their mean."));
  if (imbalance->workers.n_items < 2)
    gn_result_add_note (result, _ ("This metric has one rank, so there is nothing to balance."));
}

/* A thread's outermost routines only say how it was started, so threads are listed by self values.
 */
static gboolean
choose_self (GnView *view, GnRequest *request, const GnMetric *metric, GnOver over)
{
  gboolean is_forced = over == GN_OVER_THREADS && !gn_options_is_set (GN_OPTIONS (view), "routine");

  if (!gn_metric_has_self_values (metric) || is_forced)
    gn_result_hide_option (request->result, "self");
  return gn_metric_has_self_values (metric) && (is_forced || gn_options_get_flag (view, "self"));
}

static gboolean
compute_metric (GnView *view, GnRequest *request, guint metric, GError **error)
{
  GnCallTree *tree = gn_run_get_call_tree (request->entry->run);
  const GnMetric *about = gn_call_tree_get_metric (tree, metric);
  const char *const *patterns = gn_options_get_list (view, "waiting");
  guint over = gn_balance_view_choose_over (view, request, tree, about,
                                            gn_workers_get_usual_over (about), error);
  g_autoptr (GnWork) work = NULL;
  GnImbalance *imbalance;
  guint32 node;
  GnPop pop;

  if (over == GN_NONE || (gn_work_fits_metric (about) &&
                          (work = gn_work_new_for_tree (tree, about, over, patterns,
                                                        request->cancellable, error)) == NULL))
    return FALSE;
  if (work == NULL || !gn_work_get_pop (work, &pop))
    {
      gn_result_hide_option (request->result, "pop");
    }
  else if (gn_options_get_flag (view, "pop"))
    {
      show_pop (request, about, &pop);
      return TRUE;
    }
  if (gn_options_get_flag (view, "pop") && !gn_request_falls_back (request))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ ("POP efficiencies need the times of several ranks, with MPI calls"));
      return FALSE;
    }

  if (about->unit == NULL)
    gn_result_set_unitless (request->result, about->name);
  imbalance = gn_imbalance_new (tree, metric, over, choose_self (view, request, about, over),
                                request->cancellable, error);
  if (imbalance == NULL)
    return FALSE;
  GN_TREE_BALANCE_RESULT (request->result)->imbalance = imbalance;
  node = choose_routine (view, request, imbalance, error);
  if (node == GN_NONE)
    return FALSE;

  gn_imbalance_measure_waiting (imbalance, tree, about, patterns);
  if (node == GN_TREE_TOP)
    show_routines (request, imbalance, work);
  else
    show_routine (view, request, imbalance, node);
  gn_result_hide_option (request->result, node == GN_TREE_TOP ? "arrange" : "pop");
  add_notes (request->result, imbalance);
  return TRUE;
}

static gboolean
gn_tree_balance_view_compute (GnView *self, GnRequest *request, GError **error)
{
  gboolean has_stages = gn_run_get_load_kind (request->entry->run) != GN_LOADS_NONE;
  guint metric;

  gn_result_hide_option (request->result, "sorted");
  return gn_balance_view_choose_metric (self, request, gn_metric_has_workers, has_stages, TRUE,
                                        &metric, error) &&
         compute_metric (self, request, metric, error);
}

static void
gn_tree_balance_view_link (GnView *view, GnResult *result, GnMark mark, GPtrArray *links)
{
  GnImbalance *imbalance = GN_TREE_BALANCE_RESULT (result)->imbalance;
  GArray *workers = GN_TREE_BALANCE_RESULT (result)->workers;

  if (imbalance == NULL)
    return;
  if (GN_TREE_BALANCE_RESULT (result)->routine != GN_TREE_TOP)
    {
      if (workers != NULL && mark.item < workers->len)
        gn_balance_link_worker (&imbalance->workers, g_array_index (workers, guint32, mark.item),
                                imbalance->metric->name, links);
      gn_options_unset (
          gn_links_add (links, GN_LINK_BACK, gn_options_copy (view), GN_NONE, _ ("All Routines")),
          "routine");
    }
  else if (mark.item < imbalance->n_nodes)
    {
      guint32 node = imbalance->nodes[mark.item];
      g_autofree char *path = gn_call_tree_dup_path (imbalance->tree, node);
      g_autofree char *name = gn_text_readable (gn_call_tree_get_name (imbalance->tree, node));
      gboolean is_cell = mark.group < imbalance->workers.n_items;

      if (is_cell)
        gn_balance_link_worker (&imbalance->workers, mark.group, imbalance->metric->name, links);
      g_object_set (gn_links_add (links, is_cell ? GN_LINK_MENU : GN_LINK_CLICK,
                                  gn_options_copy (view), GN_NONE, _ ("Values of %s"), name),
                    "routine", path, "self", imbalance->is_self, NULL);
    }
}

static guint
gn_tree_balance_view_rate (GnRun *run)
{
  return gn_run_has_metric (run, gn_metric_has_workers) ? 2 : 0;
}

static void
gn_tree_balance_view_class_init (GnTreeBalanceViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->rate = gn_tree_balance_view_rate;
  view_class->result_type = GN_TYPE_TREE_BALANCE_RESULT;
  view_class->compute = gn_tree_balance_view_compute;
  view_class->link = gn_tree_balance_view_link;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
