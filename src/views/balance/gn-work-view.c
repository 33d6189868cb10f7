#include "config.h"

#include "views/balance/gn-work-view.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-pattern.h"
#include "charts/bars/gn-work-chart.h"
#include "model/gn-format.h"
#include "views/balance/gn-work-text.h"
#include "views/balance/gn-worker-names.h"
#include "views/breakdown/gn-stage-choice.h"
#include "views/gn-row-bars.h"

#define MAX_TITLE_CHARS 28

GN_DEFINE_VIEW_TYPE (GnWorkView, gn_work_view, GnBalanceView, GN_TYPE_BALANCE_VIEW)

static void
clear_result (GnWorkResult *self)
{
  g_clear_object (&self->run);
  g_clear_object (&self->work);
  g_free (self->stage);
  g_free (self->workers);
}

GN_DEFINE_RESULT_TYPE (GnWorkResult, gn_work_result, clear_result)

static guint
gn_work_view_rate (GnRun *run)
{
  return gn_run_get_load_kind (run) == GN_LOADS_PER_RANK ||
         gn_run_has_metric (run, gn_work_fits_metric);
}

static char *
gn_work_view_advise (GnRun *run)
{
  GnBreakdown *breakdown = gn_run_get_breakdown (run);

  if (breakdown == NULL || gn_run_get_ranks (run) == 0)
    return NULL;
  /* Translators: %s is a setting, such as “-v” in the solver’s options */
  return g_strdup_printf (_ ("Or record the load of every rank with %s"),
                          gn_breakdown_get_load_setting (breakdown));
}

static gboolean
measure_stage (GnView *self, GnRequest *request, GError **error)
{
  GnWorkResult *result = GN_WORK_RESULT (request->result);
  const char *name = gn_view_choose_stage (self, request, error);
  const GnStage *stage = name != NULL ? gn_run_find_stage (result->run, name) : NULL;

  if (name == NULL)
    return FALSE;
  result->stage = gn_stage_describe (name, NULL);
  if (stage == NULL || stage->load_kind != GN_LOADS_PER_RANK)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                   _ ("This run does not have the load of every rank in “%s”"), result->stage);
      return FALSE;
    }
  gn_balance_offer_classes (request->result, stage);
  result->work = gn_work_new_for_stage (stage, gn_options_get_list (self, "waiting"));
  return TRUE;
}

/* Ranks can be even while their threads are not, and then the threads are the answer. */
static void
look_into_threads (GnView *self, GnRequest *request, GnCallTree *tree)
{
  GnWorkResult *result = GN_WORK_RESULT (request->result);
  g_autoptr (GnWork) threads =
      gn_work_new_for_tree (tree, result->metric, GN_OVER_THREADS,
                            gn_options_get_list (self, "waiting"), request->cancellable, NULL);

  if (threads == NULL || threads->verdict != GN_WORK_SLOW_ONE)
    return;
  g_set_object (&result->work, threads);
  gn_balance_view_choose_over (self, request, tree, result->metric, GN_OVER_THREADS, NULL);
}

static gboolean
measure (GnView *self, GnRequest *request, GError **error)
{
  GnWorkResult *result = GN_WORK_RESULT (request->result);
  GnCallTree *tree = gn_run_get_call_tree (result->run);
  guint metric, over;

  if (!gn_balance_view_choose_metric (self, request, gn_work_fits_metric,
                                      gn_run_get_load_kind (result->run) == GN_LOADS_PER_RANK,
                                      FALSE, &metric, error))
    return FALSE;
  if (metric == GN_NONE)
    return measure_stage (self, request, error);

  result->metric = gn_call_tree_get_metric (tree, metric);
  over = gn_balance_view_choose_over (self, request, tree, result->metric,
                                      gn_workers_get_usual_over (result->metric), error);
  if (over != GN_NONE)
    result->work =
        gn_work_new_for_tree (tree, result->metric, over, gn_options_get_list (self, "waiting"),
                              request->cancellable, error);
  if (result->work == NULL)
    return FALSE;
  if (result->work->verdict == GN_WORK_EVEN && !gn_view_is_given (self, "over") &&
      gn_workers_count_threads (tree, result->metric) > result->work->workers.n_items)
    look_into_threads (self, request, tree);
  return TRUE;
}

/* @order: (nullable): the worker of each row */
static GnTable *
make_table (GnWork *work, GnRun *run, const guint32 *order)
{
  g_autofree char *cause =
      gn_text_shorten (work->cause != NULL ? work->cause : "", MAX_TITLE_CHARS);
  /* Translators: the heading of a column; %s is a routine */
  g_autofree char *in_cause = g_strdup_printf (_ ("In %s"), cause);
  const GnColumn columns[] = {
    { "worker", gn_workers_get_title (&work->workers), GN_COLUMN_INTEGER,
      .audience = GN_AUDIENCE_PEOPLE },
    { "rank", _ ("Rank"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "work", _ ("Work"), GN_COLUMN_QUANTITY, work->unit, work->digits },
    { "waiting", _ ("Waiting"), GN_COLUMN_QUANTITY, work->unit, work->digits },
    { "ratio", _ ("Work / Mean"), GN_COLUMN_QUANTITY, "" },
    { "host", _ ("Host"), GN_COLUMN_TEXT,
      .audience = gn_run_get_host (run, 0) != NULL ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
    { "thread", _ ("Thread"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "in_cause", in_cause, GN_COLUMN_QUANTITY, work->unit, work->digits, GN_AUDIENCE_PEOPLE },
  };
  GnTable *table =
      gn_table_new_with_columns (columns, G_N_ELEMENTS (columns) - (work->cause == NULL));

  for (guint32 row = 0; row < work->workers.n_items; row++)
    {
      guint32 index = order != NULL ? order[row] : row;
      const GnWorker *worker = &work->workers.items[index];
      g_autofree char *name = gn_workers_dup_name (&work->workers, index);

      if (work->workers.over == GN_OVER_RANKS)
        gn_table_append_number (table, worker->rank);
      else
        gn_table_append_text (table, name);
      gn_table_append_number (table, worker->rank);
      gn_table_append_number (table, work->efforts[index].work);
      gn_table_append_number (table, work->efforts[index].waiting);
      gn_table_append_number (table, gn_work_get_ratio (work, index));
      gn_table_append_text (table, gn_run_get_host (run, worker->rank));
      gn_table_append_number (table, worker->thread != GN_NONE ? (double) worker->thread : NAN);
      gn_table_append_text (table, work->unit);
      if (work->cause != NULL)
        gn_table_append_number (table, work->efforts[index].in_cause);
    }
  gn_table_share_unit (table, "work", "waiting", NULL);
  return table;
}

static gboolean
has_culprit (GnWork *work)
{
  guint32 n_busiest;

  return work->verdict == GN_WORK_SLOW_ONE && gn_work_find_idle_one (work, &n_busiest) == GN_NONE;
}

static GnChart *
make_chart (GnWorkResult *result, gboolean is_sorted)
{
  GnWork *work = result->work;
  const guint32 *order = result->workers;
  g_auto (GStrv) names = is_sorted ? NULL : gn_workers_dup_names (&work->workers);
  g_autofree guint32 *rows = g_new (guint32, work->workers.n_items);
  GnWorkChart *chart = gn_work_chart_new (
      is_sorted ? _ ("Position, most work first") : gn_workers_get_title (&work->workers),
      (const char *const *) names, is_sorted,
      result->metric != NULL && work->unit == NULL ? result->metric->name : _ ("Time"), work->unit);

  for (guint32 row = 0; row < work->workers.n_items; row++)
    rows[order[row]] = row;
  for (guint32 i = 0; i < work->workers.n_items; i++)
    {
      guint32 index = is_sorted ? order[i] : i;
      const GnEffort *effort = &work->efforts[index];

      gn_work_chart_add_column (
          chart, &(GnWorkColumn){ rows[index], effort->work, effort->waiting, effort->in_cause });
    }
  if (work->verdict != GN_WORK_UNLIKE)
    gn_work_chart_set_mean (chart, work->mean);
  if (has_culprit (work))
    {
      g_autofree char *name = gn_workers_dup_full_name (&work->workers, work->slowest, result->run);

      gn_work_chart_set_slowest (chart, rows[work->slowest], name, work->cause);
    }
  return GN_CHART (chart);
}

/* Returns: (transfer full): "time, longest thread of each rank" */
static char *
describe_measure (GnWorkResult *result)
{
  const GnMetric *metric = result->metric;
  GString *text;

  if (metric == NULL)
    /* Translators: %s is a counter, such as WFN_OPT */
    return g_strdup_printf (_ ("Time in the classes of %s"), result->stage);

  text = g_string_new (metric->name);
  if (metric->unit == NULL)
    g_string_append_printf (text, " (%s)", _ ("unit not stated"));
  if (result->work->workers.over == GN_OVER_RANKS &&
      gn_workers_count_threads (gn_run_get_call_tree (result->run), metric) > metric->n_ranks)
    g_string_append_printf (text, ", %s", _ ("longest thread of each rank"));
  return g_string_free (text, FALSE);
}

static void
describe (GnRequest *request)
{
  GnWorkResult *result = GN_WORK_RESULT (request->result);
  GnWork *work = result->work;
  guint n_others = work->workers.n_items - work->n_compared;
  g_autofree char *heading = gn_run_entry_dup_heading (request->entry);
  /* Translators: %s is a run */
  g_autofree char *title = g_strdup_printf (_ ("Work and waiting: %s"), heading);
  g_autofree char *measured = describe_measure (result);
  g_autofree char *efficiencies = gn_work_dup_efficiencies (work);
  g_autofree char *subtitle = g_strjoin (". ", measured, efficiencies, NULL);
  g_autofree char *verdict = gn_work_dup_verdict (work, result->run);

  if (result->metric != NULL && result->metric->unit == NULL)
    gn_result_set_unitless (request->result, result->metric->name);
  gn_result_set_titles (request->result, title, subtitle);
  gn_result_name_figure (request->result, _ ("Work and waiting"), request->entry);
  gn_result_set_headline (request->result, verdict);
  if (n_others > 0 && work->verdict < GN_WORK_UNLIKE)
    gn_result_add_note (request->result,
                        ngettext ("%u of them does another job, and is left out of the mean.",
                                  "%u of them do other jobs, and are left out of the mean.",
                                  n_others),
                        n_others);
}

static gboolean
gn_work_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnWorkResult *result = GN_WORK_RESULT (request->result);

  result->run = g_object_ref (request->entry->run);
  if (!measure (self, request, error))
    return FALSE;

  result->workers = gn_work_rank_workers (result->work);
  gn_result_take_rows (request->result, make_table (result->work, result->run, result->workers),
                       make_chart (result, gn_options_get_flag (self, "sorted")));
  gn_result_take_records (request->result, make_table (result->work, result->run, NULL));
  describe (request);
  return TRUE;
}

static void
gn_work_view_link (GnView *self, GnResult *base, GnMark mark, GPtrArray *links)
{
  GnWorkResult *result = GN_WORK_RESULT (base);
  GnWork *work = result->work;
  g_autofree char *cause = work->cause != NULL ? gn_pattern_quote (work->cause) : NULL;

  if (result->metric != NULL && mark.item < work->workers.n_items)
    g_object_set (gn_balance_link_worker (&work->workers, result->workers[mark.item],
                                          result->metric->name, links),
                  "search", cause, NULL);
}

static void
report (GnWorkResult *result, GnFindings *findings)
{
  GnWork *work = result->work;
  const char *title = work->workers.over == GN_OVER_RANKS ? _ ("Slow Rank") : _ ("Slow Thread");
  const char *verdict = gn_findings_keep (findings, gn_work_dup_verdict (work, result->run));
  GnFinding *finding;

  if (work->verdict == GN_WORK_SLOW_ONE)
    {
      finding = gn_findings_add (findings, "imbalance", has_culprit (work) ? title : _ ("Balance"),
                                 "%s", verdict);
      gn_finding_set_result (
          finding, gn_findings_keep (findings, gn_workers_dup_name (&work->workers, work->slowest)),
          gn_work_get_ratio (work, work->slowest), "");
    }
  else
    {
      finding = gn_findings_add (findings, "imbalance-unknown", _ ("Balance"), "%s", verdict);
      finding->is_open = TRUE;
      if (work->verdict == GN_WORK_NO_WAITING || work->verdict == GN_WORK_NO_BARRIERS)
        finding->asks = "waiting";
    }
  if (result->stage != NULL)
    /* Translators: %s is a counter, such as WFN_OPT */
    gn_finding_append (finding, _ ("This is in %s."), gn_findings_name (findings, result->stage));
  finding->evidence = make_chart (result, FALSE);
}

static void
gn_work_view_find_in_run (GnView *self, GnResult *base, GnFindings *findings)
{
  GnWorkResult *result = GN_WORK_RESULT (base);
  GnWork *work = result->work;

  /* Each rank of a killed job stopped where it happened to be. */
  if (!gn_run_is_complete (result->run) && result->metric != NULL)
    return;
  /* Threads that do different jobs raise no question. */
  if (work->verdict >= GN_WORK_SLOW_ONE && work->verdict != GN_WORK_UNLIKE)
    report (result, findings);
}

static void
gn_work_view_class_init (GnWorkViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->flag = "work";
  view_class->summary = N_ ("Find the slow rank or thread, and what makes it slow");
  view_class->examples = "gnomon-cli imbalance --work profile.cubex --top 5\n"
                         "gnomon-cli imbalance --work time.yaml --counter INIT -o work.pdf\n"
                         "gnomon-cli imbalance --work output/ --waiting halo_exchange --sorted";
  view_class->needs =
      N_ ("There are no times of routines, without what they call, on several ranks or threads. "
          "Record call paths on each");
  view_class->result_type = GN_TYPE_WORK_RESULT;
  view_class->rate = gn_work_view_rate;
  view_class->advise = gn_work_view_advise;
  view_class->compute = gn_work_view_compute;
  view_class->link = gn_work_view_link;
  view_class->find_in_run = gn_work_view_find_in_run;
}
