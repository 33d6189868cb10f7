#include "config.h"

#include "views/balance/gn-tree-balance-view.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-bar-chart.h"
#include "charts/bars/gn-heat-map.h"
#include "model/gn-format.h"
#include "views/balance/gn-work-text.h"
#include "views/balance/gn-worker-names.h"
#include "views/balance/gn-worker-values.h"
#include "views/gn-row-bars.h"
#include "views/tree/gn-tree-root.h"

/* More rows than this cannot be read, and each costs a value per rank. */
#define MAX_ROWS 80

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

enum
{
  COLUMN_PATH,
  COLUMN_NAME,
  COLUMN_EXCESS,
  COLUMN_MEAN,
  COLUMN_MIN,
  COLUMN_MAX,
  COLUMN_MAX_RANK,
  COLUMN_RATIO,
  COLUMN_SAVING,
  COLUMN_MAX_THREAD, /* only where threads are compared */
  COLUMN_WAITING,
};

/* Routines such as MPI_Wait are called from many places, so they are named with their caller. */
typedef struct
{
  GnImbalance *imbalance;
  GPtrArray *names; /* of the first rows */
} Rows;

static void
rows_free (gpointer data)
{
  Rows *rows = data;

  g_object_unref (rows->imbalance);
  g_ptr_array_unref (rows->names);
  g_free (rows);
}

static GPtrArray *
name_rows (GnImbalance *imbalance)
{
  GnCallTree *tree = imbalance->tree;
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  g_autofree guint32 *uses = g_new0 (guint32, gn_call_tree_get_n_strings (tree));
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GPtrArray *names = g_ptr_array_new_with_free_func (g_free);

  for (guint32 row = 0; row < imbalance->n_nodes; row++)
    uses[nodes[imbalance->nodes[row]].name]++;
  for (guint32 row = 0; row < MIN (imbalance->n_nodes, MAX_ROWS); row++)
    {
      const GnNode *node = &nodes[imbalance->nodes[row]];
      g_autofree char *name = gn_text_readable (gn_call_tree_get_string (tree, node->name));
      g_autofree char *caller = uses[node->name] > 1 && node->parent != GN_TREE_TOP
                                    ? gn_text_readable (gn_call_tree_get_name (tree, node->parent))
                                    : NULL;
      g_autofree char *both = g_strjoin (" ‹ ", name, caller, NULL);
      guint n_seen = GPOINTER_TO_UINT (g_hash_table_lookup (seen, both)) + 1;

      /* In a recursion, the caller is the same too. */
      g_hash_table_insert (seen, g_strdup (both), GUINT_TO_POINTER (n_seen));
      if (n_seen > 1)
        {
          g_autofree char *plain = both;

          both = g_strdup_printf ("%s #%u", plain, n_seen);
        }
      if (imbalance->waiting[imbalance->nodes[row]] == 1)
        g_ptr_array_add (names, g_strdup_printf (_ ("%s (waiting)"), both));
      else if (gn_imbalance_holds_waiting (imbalance, imbalance->nodes[row]))
        /* Translators: %s is a routine that calls others in which ranks wait for each other */
        g_ptr_array_add (names, g_strdup_printf (_ ("%s (holds waiting)"), both));
      else
        g_ptr_array_add (names, g_steal_pointer (&both));
    }
  return names;
}

static double
number_or_missing (guint32 number)
{
  return number != GN_NONE ? (double) number : NAN;
}

static void
get_cell (gpointer data, gsize row, guint column, GnCell *cell)
{
  const Rows *rows = data;
  GnImbalance *imbalance = rows->imbalance;
  guint32 node = imbalance->nodes[row];
  const GnWorkerSpread *spread = &imbalance->spreads[node];
  GnWorker worker = spread->max_worker != GN_NONE ? imbalance->workers.items[spread->max_worker]
                                                  : (GnWorker){ GN_NONE, GN_NONE };
  const double numbers[] = {
    [COLUMN_EXCESS] = gn_worker_spread_get_saving (spread),
    [COLUMN_MEAN] = spread->mean,
    [COLUMN_MIN] = spread->min,
    [COLUMN_MAX] = spread->max,
    [COLUMN_MAX_RANK] = number_or_missing (worker.rank),
    [COLUMN_RATIO] = gn_worker_spread_get_ratio (spread),
    [COLUMN_SAVING] = gn_worker_spread_get_saving (spread),
    [COLUMN_MAX_THREAD] = number_or_missing (worker.thread),
  };

  if (column == (imbalance->workers.over == GN_OVER_THREADS ? COLUMN_WAITING : COLUMN_MAX_THREAD))
    {
      cell->text = gn_imbalance_holds_waiting (imbalance, node) ? "yes" : "no";
    }
  else if (column == COLUMN_NAME && row < rows->names->len)
    {
      cell->text = g_ptr_array_index (rows->names, row);
    }
  else if (column <= COLUMN_NAME)
    {
      cell->tree = imbalance->tree;
      cell->node = node;
    }
  else
    {
      cell->number = numbers[column];
    }
}

/* @rows: (transfer full) */
static GnTable *
make_table (Rows *rows)
{
  const char *unit = rows->imbalance->metric->unit;
  guint digits = rows->imbalance->metric->digits;
  gboolean has_threads = rows->imbalance->workers.over == GN_OVER_THREADS;
  gboolean has_ranks = !has_threads || rows->imbalance->metric->n_ranks > 1;
  const GnColumn columns[] = {
    { "path", _ ("Path"), GN_COLUMN_PATH, .audience = GN_AUDIENCE_PROGRAMS },
    { "routine", _ ("Routine"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "excess", _ ("Max − Mean"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PEOPLE },
    { "mean", _ ("Mean"), GN_COLUMN_QUANTITY, unit, digits },
    { "min", _ ("Min"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "max", _ ("Max"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "max_rank", _ ("Max Rank"), GN_COLUMN_INTEGER,
      .audience = has_ranks ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
    { "ratio", _ ("Max/Mean"), GN_COLUMN_QUANTITY, "", digits },
    { "saving", _ ("Saving"), GN_COLUMN_QUANTITY, unit, digits, GN_AUDIENCE_PROGRAMS },
    { "max_thread", _ ("Max Thread"), GN_COLUMN_INTEGER },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns) - !has_threads);

  gn_table_add_column (table, &(GnColumn){ "waiting", _ ("Waiting"), GN_COLUMN_TEXT,
                                           .audience = GN_AUDIENCE_PROGRAMS });
  gn_table_set_source (table, rows->imbalance->n_nodes, get_cell, rows, rows_free);
  return table;
}

typedef struct
{
  GnImbalance *imbalance;
  GnTable *table; /* keeps that alive */
} Described;

static void
described_free (gpointer data)
{
  g_object_unref (((Described *) data)->table);
  g_free (data);
}

static GnTooltip *
describe_mark (gpointer data, GnMark mark)
{
  const Described *described = data;
  GnImbalance *imbalance = described->imbalance;
  g_autofree char *name = NULL;
  GnTooltip *tooltip;

  if (mark.item >= imbalance->n_nodes)
    return NULL;
  name = gn_table_format_cell (described->table, mark.item, COLUMN_NAME);
  tooltip = gn_tooltip_new (name);
  if (mark.group < imbalance->workers.n_items)
    {
      g_autofree char *worker = gn_workers_dup_name (&imbalance->workers, mark.group);
      g_autofree double *values = gn_imbalance_dup_values (imbalance, imbalance->nodes[mark.item]);

      gn_tooltip_add (tooltip, gn_workers_get_title (&imbalance->workers), worker, NULL);
      gn_tooltip_add_quantity (tooltip, imbalance->is_self ? _ ("Self") : _ ("Total"),
                               values[mark.group], imbalance->metric->unit,
                               imbalance->metric->digits);
      gn_tooltip_end_section (tooltip);
    }
  gn_tooltip_add_table_row (tooltip, described->table, mark.item, COLUMN_EXCESS);
  if (gn_imbalance_holds_waiting (imbalance, imbalance->nodes[mark.item]))
    gn_tooltip_add_note (tooltip,
                         _ ("It holds waiting, so its highest rank may be one that waited."));
  return tooltip;
}

/* Colours are differences, not ratios, so that a tiny routine cannot outshine one that matters. */
static GnChart *
make_heat_map (const Rows *rows, GnTable *table)
{
  GnImbalance *imbalance = rows->imbalance;
  const GnMetric *metric = imbalance->metric;
  g_auto (GStrv) workers = gn_workers_dup_names (&imbalance->workers);
  GnColorScale scale = {
    _ ("Difference from mean"), metric->unit, metric->digits, TRUE, 0, NAN, NAN
  };
  GnHeatMap *chart =
      gn_heat_map_new (gn_workers_get_title (&imbalance->workers), imbalance->workers.n_items,
                       (const char *const *) workers, &scale);
  Described *described = g_new (Described, 1);

  for (guint row = 0; row < rows->names->len; row++)
    {
      g_autofree double *values = gn_imbalance_dup_values (imbalance, imbalance->nodes[row]);

      for (guint32 i = 0; i < imbalance->workers.n_items; i++)
        values[i] -= imbalance->spreads[imbalance->nodes[row]].mean;
      gn_heat_map_add_row (chart, row, g_ptr_array_index (rows->names, row), values);
    }
  gn_heat_map_set_ranking (chart, imbalance->n_nodes);
  *described = (Described){ imbalance, g_object_ref (table) };
  gn_chart_set_describe_func (GN_CHART (chart), describe_mark, described, described_free);
  return GN_CHART (chart);
}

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
  Rows *rows = g_new (Rows, 1);
  g_autofree char *values = describe_values (imbalance);
  /* Translators: %s says what was measured */
  g_autofree char *order = g_strdup_printf (_ ("%s, most uneven first"), values);
  g_autofree char *slowest = work != NULL ? gn_work_dup_slowest (work, request->entry->run) : NULL;
  GnTable *table;

  *rows = (Rows){ g_object_ref (imbalance), name_rows (imbalance) };
  table = make_table (rows);
  gn_result_take_table (request->result, table);
  gn_result_take_chart (request->result, make_heat_map (rows, table));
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
