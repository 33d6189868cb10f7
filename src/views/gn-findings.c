#include "config.h"

#include "views/gn-findings.h"

#include <glib/gi18n.h>
#include <math.h>

#include "analysis/gn-pattern.h"
#include "model/gn-breakdown.h"
#include "model/gn-format.h"
#include "views/gn-curves.h"
#include "views/gn-metric-summary.h"
#include "views/gn-scaling-view.h"
#include "views/gn-tree-view.h"
#include "views/gn-views.h"

#define MAX_NAME_CHARS 60
#define NOTABLE_IMBALANCE 1.05

typedef struct
{
  GnView *asker;
  GnRequest *request;
  GPtrArray *findings;

  /* Of the finding that is being looked for. */
  GnView *view;
  const GnRunEntry *entry;
  GnResult *result;
  GPtrArray *texts; /* what its sentence is made from */
} Search;

static void
finding_free (gpointer data)
{
  GnFinding *finding = data;

  g_free (finding->text);
  g_free (finding->unit);
  g_object_unref (finding->view);
  g_free (finding);
}

/* Returns: (transfer full) (nullable): the runs to ask @view about */
static GnRunSet *
pick_runs (GnView *view, GnRunSet *runs, const GnRunEntry *entry)
{
  GnViewClass *klass = GN_VIEW_GET_CLASS (view);
  const GnRunEntry *base, *other;
  GnRunSet *pair;

  if (!gn_view_has_enough_runs (view, runs))
    return NULL;
  if (!klass->two_runs || !gn_view_find_pair (view, runs, GN_NONE, &base, &other))
    return klass->one_run ? gn_run_set_narrow (runs, entry) : g_object_ref (runs);

  pair = gn_run_set_narrow (runs, base);
  gn_run_set_pick (pair, other->number, other->is_renamed ? other->label : NULL);
  return pair;
}

GnResult *
gn_ask_quietly (GnView *view, GnRequest *request, const GnRunEntry *entry)
{
  g_autoptr (GnRunSet) runs = pick_runs (view, request->runs, entry);

  return runs != NULL
             ? gn_view_compute (view, runs, GN_COMPUTE_FORGIVING, request->cancellable, NULL)
             : NULL;
}

/* Returns: the view of @command, to be set further before ask() */
static gpointer
begin (Search *self, const char *command)
{
  g_clear_object (&self->view);
  g_clear_object (&self->result);
  self->view = gn_view_dup_peer (self->asker, command);
  self->entry = gn_view_find_default_run (self->view, self->request->runs);
  return self->view;
}

/* Returns: (nullable): the view's table, if it has rows */
static GnTable *
ask (Search *self)
{
  g_clear_object (&self->result);
  self->result =
      self->entry != NULL ? gn_ask_quietly (self->view, self->request, self->entry) : NULL;
  if (self->result == NULL || gn_table_get_n_rows (gn_result_get_table (self->result)) == 0)
    return NULL;
  return gn_result_get_table (self->result);
}

static GnCell
cell (GnTable *table, gsize row, const char *id)
{
  guint column = gn_table_find_column (table, id);

  return column != GN_NONE ? gn_table_get_cell (table, row, column) : (GnCell){ .number = NAN };
}

static const char *
keep (Search *self, char *text)
{
  g_ptr_array_add (self->texts, text);
  return text;
}

static const char *
name_in (Search *self, GnCell name)
{
  return keep (self,
               gn_text_shorten (name.tree != NULL   ? gn_call_tree_get_name (name.tree, name.node)
                                : name.text != NULL ? name.text
                                                    : "",
                                MAX_NAME_CHARS));
}

static const char *
amount_in (Search *self, GnCell amount)
{
  return keep (self, gn_format_quantity (fabs (amount.number), amount.unit, amount.digits));
}

static const char *
percent_of (Search *self, double percent)
{
  return keep (self, gn_format_percent (percent));
}

/* Returns: the row whose cell is largest, or with @sign -1 smallest; GN_NONE if all are missing */
static gsize
find_extreme (GnTable *table, const char *id, int sign)
{
  gsize best = GN_NONE;
  double extreme = -INFINITY;

  for (gsize row = 0; row < gn_table_get_n_rows (table); row++)
    {
      double value = sign * cell (table, row, id).number;

      if (value > extreme)
        {
          extreme = value;
          best = row;
        }
    }
  return best;
}

G_GNUC_PRINTF (6, 7)
static void
report (Search *self, const char *id, const char *title, double value, const char *unit,
        const char *format, ...)
{
  gboolean is_of_one = GN_VIEW_GET_CLASS (self->view)->one_run;
  GnFinding *finding = g_new (GnFinding, 1);
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);

  *finding = (GnFinding){ id,
                          title,
                          NULL,
                          value,
                          g_strdup (unit),
                          g_object_ref (self->view),
                          is_of_one ? self->entry->number : GN_NONE };
  if (is_of_one && gn_run_set_get_n_picked (self->request->runs) > 1)
    /* Translators: a sentence, and the run that it is about */
    finding->text = g_strdup_printf (_ ("%s This is in the run “%s”."), text,
                                     keep (self, gn_run_entry_dup_heading (self->entry)));
  else
    finding->text = g_steal_pointer (&text);
  g_ptr_array_add (self->findings, finding);
}

static void
find_hot_path (Search *self)
{
  GnTreeValues *values;
  GnMatches *path;
  guint32 last;
  double percent;

  g_object_set (begin (self, "tree"), "hot-path", TRUE, "search", NULL, "root", NULL, "invert",
                FALSE, NULL);
  if (self->entry == NULL || gn_run_get_call_tree (self->entry->run) == NULL || ask (self) == NULL)
    return;

  values = gn_result_get_subject (self->result);
  path = gn_tree_result_get_matches (self->result);
  if (path->nodes->len == 0 || values->metric->is_gauge || !(values->inclusive[GN_TREE_TOP] > 0))
    return;
  last = g_array_index (path->nodes, guint32, path->nodes->len - 1);
  percent = 100 * values->inclusive[last] / values->inclusive[GN_TREE_TOP];
  report (self, "hot-path", _ ("Hot Path"), percent, "%",
          _ ("The hot path ends in %s, which takes %s, or %s of the total %s."),
          name_in (self, (GnCell){ .tree = values->tree, .node = last }),
          amount_in (self, (GnCell){ .number = values->inclusive[last],
                                     .unit = values->metric->unit,
                                     .digits = values->metric->digits }),
          percent_of (self, percent), name_in (self, (GnCell){ values->metric->name }));
}

static void
find_top_routine (Search *self)
{
  g_autoptr (GnView) tree = gn_view_dup_peer (self->asker, "tree");
  g_autofree char *pattern = NULL;
  GnTable *table;
  gsize row;

  gn_options_assign (begin (self, "flat"), GN_OPTIONS (tree));
  if (self->entry == NULL || gn_run_get_call_tree (self->entry->run) == NULL || ask (self) == NULL)
    return;
  table = gn_result_get_table_for (self->result, GN_TABLE_CSV);
  row = find_extreme (table, "percent", 1);
  if (row == GN_NONE)
    return;

  /* The finding leads to the tree, with the routine lit wherever it is called. */
  pattern = gn_pattern_quote (cell (table, row, "name").text);
  g_object_set (tree, "search", pattern, "hot-path", FALSE, "root", NULL, "invert", FALSE, NULL);
  g_set_object (&self->view, tree);
  report (self, "top-routine", _ ("Top Routine"), cell (table, row, "percent").number, "%",
          _ ("%s takes the most by itself, without what it calls: %s, or %s of the total."),
          name_in (self, cell (table, row, "name")),
          amount_in (self, cell (table, row, "exclusive")),
          percent_of (self, cell (table, row, "percent").number));
}

static void
find_largest_part (Search *self)
{
  GnTable *table;
  gsize row;

  g_object_set (begin (self, "breakdown"), "part", NULL, NULL);
  if (self->entry == NULL || gn_run_get_breakdown (self->entry->run) == NULL || ask (self) == NULL)
    return;

  table = gn_result_get_table_for (self->result, GN_TABLE_CSV);
  row = find_extreme (table, "percent", 1);
  if (row != GN_NONE)
    report (self, "largest-part", _ ("Largest Part"), cell (table, row, "percent").number, "%",
            _ ("%s takes the largest share of %s: %s, in run %s."),
            name_in (self, cell (table, row, "part")),
            name_in (self, (GnCell){ gn_chart_get_title (gn_result_get_chart (self->result)) }),
            percent_of (self, cell (table, row, "percent").number),
            name_in (self, (GnCell){ gn_run_set_get_open (self->request->runs,
                                                          cell (table, row, "run").number)
                                         ->label }));
}

static guint64
count_cores (const GnRunEntry *entry)
{
  return gn_run_is_complete (entry->run) ? gn_run_get_cores (entry->run) : 0;
}

/* Imbalance grows with the number of ranks, so the largest run is the one to look at. */
static void
find_imbalance (Search *self)
{
  GnTable *table;
  GnCell name;
  gboolean is_of_threads;
  double ratio, worker;
  char *text;
  gsize row;

  g_object_set (begin (self, "imbalance"), "routine", NULL, NULL);
  for (guint i = 0; self->entry != NULL && i < gn_run_set_get_n_picked (self->request->runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (self->request->runs, i);

      if (gn_view_supports (self->view, entry->run) &&
          count_cores (entry) > count_cores (self->entry))
        self->entry = entry;
    }
  table = ask (self);
  row = table != NULL ? find_extreme (table, "saving", 1) : GN_NONE;
  if (row == GN_NONE)
    return;

  name = cell (table, row, "path");
  ratio = cell (table, row, name.tree != NULL ? "ratio" : "max").number;
  if (name.tree == NULL)
    name = cell (table, row, "part");
  if (!(ratio >= NOTABLE_IMBALANCE))
    return;

  is_of_threads = gn_table_find_column (table, "max_thread") != GN_NONE;
  worker = cell (table, row, is_of_threads ? "max_thread" : "max_rank").number;
  text = g_strdup_printf (
      is_of_threads
          ? _ ("In %s the slowest thread takes %s times the mean; perfect balance would save %s.")
          : _ ("In %s the slowest rank takes %s times the mean; perfect balance would save %s."),
      name_in (self, name), keep (self, gn_format_number (ratio, 0)),
      amount_in (self, cell (table, row, "saving")));
  if (!isnan (worker))
    /* Translators: a sentence about the slowest thread or rank, and its number */
    text = g_strdup_printf (is_of_threads ? _ ("%s That is thread %u.") : _ ("%s That is rank %u."),
                            keep (self, text), (guint) worker);
  report (self, "imbalance", _ ("Worst Imbalance"), ratio, "", "%s", keep (self, text));
}

/* Efficiency means nothing until the user has said whether the problem grew with the cores. */
static void
find_scaling_limit (Search *self)
{
  GnView *scaling = begin (self, "scaling");
  const GnScalingPoint *limit;

  g_object_set (scaling, "against", NULL, "predict", NULL, "by-routine", FALSE, NULL);
  if (gn_options_get_choice (self->asker, "scaling") != GN_SCALING_UNSTATED)
    g_object_set (scaling, "kind", gn_options_get_text (self->asker, "scaling"), "strong", FALSE,
                  "weak", FALSE, NULL);
  if (gn_scaling_view_get_kind (scaling) == GN_SCALING_UNSTATED || ask (self) == NULL)
    return;
  limit = gn_scaling_result_get_limit (self->result);
  if (limit == NULL)
    return;

  report (self, "scaling", _ ("Scaling"), limit->cores, "cores",
          limit->efficiency < GN_SCALING_MIN_EFFICIENCY
              ? _ ("Scaling breaks down at %s cores, where efficiency falls to %s (%s).")
              : _ ("Scaling holds up to %s cores, the most measured, where efficiency is %s (%s)."),
          keep (self, gn_format_count (limit->cores)),
          keep (self, g_strdup_printf ("%.0f%%", 100 * limit->efficiency)),
          gn_scaling_view_get_kind (scaling) == GN_SCALING_WEAK
              ? _ ("assuming equal work per core")
              : _ ("assuming the same work in every run"));
}

static void
find_biggest_change (Search *self)
{
  const GnRunEntry *base, *other;
  GnCell change;
  GnTable *table;
  gsize most, least;

  g_object_set (begin (self, "diff"), "self", TRUE, "normalize", FALSE, "root", NULL, NULL);
  if (ask (self) == NULL)
    return;

  table = gn_result_get_table_for (self->result, GN_TABLE_CSV);
  most = find_extreme (table, "self_change", 1);
  least = find_extreme (table, "self_change", -1);
  if (most == GN_NONE)
    return;
  if (-cell (table, least, "self_change").number > cell (table, most, "self_change").number)
    most = least;
  change = cell (table, most, "self_change");
  if (change.number == 0 ||
      !gn_view_find_pair (self->view, self->request->runs, GN_NONE, &base, &other))
    return;

  report (self, "change", _ ("Biggest Change"), change.number, change.unit,
          change.number > 0 ? _ ("From %s to %s, the self value of %s grows by %s.")
                            : _ ("From %s to %s, the self value of %s falls by %s."),
          keep (self, gn_run_entry_dup_heading (base)),
          keep (self, gn_run_entry_dup_heading (other)), name_in (self, cell (table, most, "path")),
          amount_in (self, change));
  ((GnFinding *) self->findings->pdata[self->findings->len - 1])->run = other->number;
}

static void
find_best_clocks (Search *self)
{
  GnTable *table;
  gsize row;

  begin (self, "optimum");
  table = ask (self);
  row = table != NULL ? find_extreme (table, "saving_percent", 1) : GN_NONE;
  if (row == GN_NONE || !(cell (table, row, "saving_percent").number > 0))
    return;

  report (
      self, "best-clocks", _ ("Best Clocks"), cell (table, row, "saving_percent").number, "%",
      _ ("%s gains most: at %s it saves %s of its energy for a slowdown of %s, compared with %s."),
      name_in (self, cell (table, row, "benchmark")),
      keep (self, gn_clocks_dup_text (
                      g_array_index (GN_CURVES (gn_result_get_subject (self->result))->items,
                                     GnCurvePoint, row)
                          .point->clocks)),
      percent_of (self, cell (table, row, "saving_percent").number),
      percent_of (self, cell (table, row, "slowdown_percent").number),
      GN_CURVES (gn_result_get_subject (self->result))->reference_text);
}

static void
find_top_kernel (Search *self)
{
  GnTable *table;
  gsize row;

  g_object_set (begin (self, "kernels"), "dispatches", FALSE, NULL);
  if (self->entry == NULL || gn_run_get_kernels (self->entry->run) == NULL)
    return;
  table = ask (self);
  row = table != NULL ? find_extreme (table, "percent", 1) : GN_NONE;
  if (row != GN_NONE)
    report (self, "top-kernel", _ ("Top Kernel"), cell (table, row, "percent").number, "%",
            _ ("%s takes %s, or %s of the time in kernels."),
            name_in (self, cell (table, row, "kernel")),
            amount_in (self, cell (table, row, "total_s")),
            percent_of (self, cell (table, row, "percent").number));
}

static void
find_nearest_peak (Search *self)
{
  g_autoptr (GPtrArray) paragraphs = NULL;

  g_object_set (begin (self, "metrics"), "block", NULL, "search", NULL, NULL);
  if (ask (self) == NULL)
    return;
  paragraphs = gn_metric_summary_new (gn_result_get_subject (self->result), TRUE);
  if (paragraphs->len == 0)
    return;
  g_ptr_array_add (paragraphs, NULL);
  report (self, "nearest-peak", _ ("Nearest Peak"), NAN, NULL, "%s",
          keep (self, g_strjoinv (" ", (char **) paragraphs->pdata)));
}

GPtrArray *
gn_findings_new (GnView *view, GnRequest *request)
{
  static void (*const finders[]) (Search *) = {
    find_hot_path,       find_top_routine, find_largest_part, find_imbalance,    find_scaling_limit,
    find_biggest_change, find_best_clocks, find_top_kernel,   find_nearest_peak,
  };
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  Search self = { view, request, g_ptr_array_new_with_free_func (finding_free), .texts = texts };

  for (gsize i = 0; i < G_N_ELEMENTS (finders); i++)
    finders[i](&self);
  g_clear_object (&self.view);
  g_clear_object (&self.result);
  return self.findings;
}
