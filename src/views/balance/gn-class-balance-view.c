#include "config.h"

#include "views/balance/gn-class-balance-view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "charts/bars/gn-bar-chart.h"
#include "model/gn-format.h"
#include "views/balance/gn-work-text.h"
#include "views/breakdown/gn-part-styles.h"
#include "views/breakdown/gn-stage-choice.h"
#include "views/gn-row-bars.h"

#define VISIBLE_PERCENT 5.0
#define MAX_RANKS_AS_BARS 16
#define MAX_RANKS_AS_LINES 200

GN_DEFINE_VIEW_TYPE (GnClassBalanceView, gn_class_balance_view, GnBalanceView, GN_TYPE_BALANCE_VIEW)

static void
clear_result (GnClassBalanceResult *self)
{
  g_clear_object (&self->loads);
}

GN_DEFINE_RESULT_TYPE (GnClassBalanceResult, gn_class_balance_result, clear_result)

/* In the order of GnLoadChart. */
static const GnChoice charts[] = {
  { "auto", N_ ("Automatic") },
  { "bars", N_ ("Bars") },
  { "lines", N_ ("Lines") },
  { "heat-map", N_ ("Heat Map") },
  { NULL },
};

static const GnOption options[] = {
  { "chart", GN_OPTION_CHOICE, N_ ("Chart"),
    N_ ("By default bars for up to 16 ranks, lines for up to 200, and a heat map for more"), NULL,
    GN_OPTION_IN_TOOLBAR, charts, .is_place = TRUE },
  { "all-classes", GN_OPTION_FLAG, N_ ("Small Classes"),
    /* xgettext:no-c-format */
    N_ ("Also draw the classes that take 5% of the time or less"), NULL, GN_OPTION_IN_TOOLBAR },
  { "show", GN_OPTION_LIST, N_ ("Show"), N_ ("Draw this class, however small"), "CLASS",
    GN_OPTION_NO_CONTROL },
  { "hide", GN_OPTION_LIST, N_ ("Hide"), N_ ("Do not draw this class"), "CLASS",
    GN_OPTION_NO_CONTROL, .filter = N_ ("Not drawn") },
};

/* A parallel run without loads is still supported, to be told how to record them. */
static guint
rate_stages (GnRun *run)
{
  GnBreakdown *breakdown = gn_run_get_breakdown (run);
  guint rating = 0;

  for (guint i = 0; breakdown != NULL && i < gn_breakdown_get_n_stages (breakdown); i++)
    {
      const GnStage *stage = gn_breakdown_get_stage (breakdown, i);

      if (stage->load_kind != GN_LOADS_NONE)
        return 2;
      if (gn_run_get_ranks (run) > 0 || !isnan (stage->measured_percent))
        rating = 1;
    }
  return rating;
}

static gboolean
lists (gpointer view, const char *option, const char *name)
{
  return g_strv_contains (gn_options_get_list (view, option), name);
}

/* A class that some picked run has is no mistake, even if this run lacks it. */
static gboolean
check_classes (GnView *self, GnRequest *request, const char *option, GnStacks *stacks,
               GError **error)
{
  g_autoptr (GnChoices) known = gn_choices_new ();

  for (guint i = 0; i < stacks->parts->len; i++)
    {
      const GnStackPart *part = g_ptr_array_index (stacks->parts, i);

      if (part->kind != GN_STACK_PART_REST)
        gn_choices_add (known, part->name, NULL);
    }
  for (const char *const *name = gn_options_get_list (self, option); *name != NULL; name++)
    if (!gn_request_falls_back (request) && gn_choices_find (known, *name) == GN_NONE)
      {
        gn_view_refuse (option, *name, known, error);
        return FALSE;
      }
  return TRUE;
}

/* A slow rank may hide in a small class. Bars and lines have room for only the worst of those, but
 * in a heat map each has a row of its own. */
static gboolean
is_notable (GnClassLoads *loads, guint index)
{
  const GnBalance *balance = gn_class_loads_get (loads, index);

  return !(balance->share->percent <= VISIBLE_PERCENT) ||
         (balance->is_unbalanced && (index == 0 || loads->chart == GN_LOAD_CHART_HEAT_MAP));
}

/* A class has the colour that it has in the breakdown. */
static gboolean
dress_classes (GnView *self, GnRequest *request, GnClassLoads *loads, const char *stage_name,
               GError **error)
{
  g_autoptr (GnStacks) stacks =
      gn_stacks_new (request->runs, stage_name, NULL, request->cancellable, error);
  gboolean shows_all = gn_options_get_flag (self, "all-classes");
  g_autofree guint *styles = NULL;

  if (stacks == NULL)
    return FALSE;

  styles = gn_part_styles_assign (stacks, request->cancellable);
  for (guint i = 0; i < loads->classes->len; i++)
    {
      const GnShare *share = gn_class_loads_get (loads, i)->share;
      const GnStackPart *part = gn_stacks_find_part (stacks, share->name);

      loads->is_shown[i] =
          !lists (self, "hide", share->name) &&
          (shows_all || is_notable (loads, i) || lists (self, "show", share->name));
      loads->styles[i] = part != NULL ? styles[part->index] : i;
    }
  return check_classes (self, request, "show", stacks, error) &&
         check_classes (self, request, "hide", stacks, error);
}

static GnLoadChart
choose_chart (GnView *self, GnClassLoads *loads)
{
  GnLoadChart chart = gn_options_get_choice (self, "chart");

  if (chart != GN_LOAD_CHART_AUTO)
    return chart;
  if (loads->n_loads <= MAX_RANKS_AS_BARS)
    return GN_LOAD_CHART_BARS;
  return loads->n_loads <= MAX_RANKS_AS_LINES ? GN_LOAD_CHART_LINES : GN_LOAD_CHART_HEAT_MAP;
}

static void
explain_no_loads (GnRequest *request, const char *stage_name)
{
  GnRun *run = request->entry->run;
  GnResult *result = request->result;
  const char *setting = gn_breakdown_get_load_setting (gn_run_get_breakdown (run));

  if (gn_run_find_stage (run, stage_name) == NULL)
    gn_result_add_note (result, _ ("This run has no counter %s."), stage_name);
  else if (strcmp (stage_name, GN_WHOLE_RUN) == 0 && rate_stages (run) > 1)
    /* Translators: here and below, %s is a setting, such as “-v” in the solver’s options */
    gn_result_add_note (result,
                        _ ("The highest and lowest loads of separate counters do not add "
                           "up. Choose one counter, or record the load of every rank with %s."),
                        setting);
  else if (gn_run_get_ranks (run) == 1)
    gn_result_add_note (result,
                        _ ("This run has no load data, as it had only one rank. With more, "
                           "%s records the load of each."),
                        setting);
  else
    gn_result_add_note (result, _ ("This run has no load data. %s records the load of every rank."),
                        setting);
  gn_result_hide_options (result, "chart", "all-classes", NULL);
}

static void
explain_loads (GnClassLoads *loads, GnResult *result)
{
  g_autoptr (GPtrArray) partial = g_ptr_array_new ();
  g_autofree char *names = NULL;

  if (!loads->is_per_rank)
    gn_result_add_note (result,
                        _ ("Only the highest and lowest loads are stored. %s records every rank."),
                        gn_breakdown_get_load_setting (gn_run_get_breakdown (loads->run)));
  for (guint i = 0; i < loads->classes->len; i++)
    if (gn_class_loads_get (loads, i)->has_unknown_loads)
      g_ptr_array_add (partial, gn_class_loads_get (loads, i)->share->name);
  names = gn_view_list_names (partial);
  if (partial->len > 0)
    gn_result_add_note (
        result, _ ("The file lacks some loads, perhaps the highest, of these classes: %s"), names);
  else if (!gn_class_loads_get (loads, 0)->is_unbalanced)
    gn_result_add_note (result, _ ("Every class is balanced: all loads lie within 0.9 to 1.1."));
}

static void
set_titles (GnRequest *request, GnClassLoads *loads, GnWork *work, const char *stage_name)
{
  GnTable *table = gn_result_get_table (request->result);
  g_autofree char *stage = gn_stage_describe (stage_name, NULL);
  g_autofree char *heading = g_strdup_printf ("%s · %s", request->entry->label, stage);
  /* Translators: %s is a counter, such as WFN_OPT */
  g_autofree char *title = g_strdup_printf (_ ("Load balance: %s"), stage);
  g_autofree char *subtitle =
      g_strdup_printf (_ ("Run “%s”: each rank’s time over the mean"), request->entry->label);
  g_autofree char *slowest = work != NULL ? gn_work_dup_slowest (work, request->entry->run) : NULL;
  g_autofree char *both = g_strjoin (". ", subtitle, slowest, NULL);

  gn_chart_set_titles (gn_result_get_chart (request->result), title, both);
  gn_table_add_caption (table, heading);
  if (slowest != NULL)
    gn_table_add_caption (table, slowest);
  if (gn_table_get_n_rows (table) > 0)
    gn_table_add_caption (table, _ ("Classes with a rank outside 0.9 to 1.1 of the mean time, and "
                                    "what perfect balance would save in each"));
}

static gboolean
compute_stages (GnView *self, GnRequest *request, GError **error)
{
  GnRun *run = request->entry->run;
  g_autoptr (GnWork) work = NULL;
  const char *stage_name;
  const GnStage *stage;
  GnClassLoads *loads;
  guint metric;

  if (!gn_balance_view_choose_metric (self, request, gn_metric_has_workers, TRUE, FALSE, &metric,
                                      error))
    return FALSE;
  gn_result_hide_option (request->result, "sorted");
  stage_name = gn_view_choose_stage (self, request, error);
  if (stage_name == NULL)
    return FALSE;

  stage = gn_run_find_stage (run, stage_name);
  gn_balance_offer_classes (request->result, stage);
  loads = gn_class_loads_new (run, stage, gn_options_get_list (self, "waiting"));
  if (loads->is_per_rank)
    work = gn_work_new_for_stage (stage, gn_options_get_list (self, "waiting"));
  GN_CLASS_BALANCE_RESULT (request->result)->loads = loads;
  loads->chart = choose_chart (self, loads);
  if (!dress_classes (self, request, loads, stage_name, error))
    return FALSE;

  gn_result_take_table (request->result, gn_class_loads_make_summary (loads));
  gn_result_take_records (request->result, gn_class_loads_make_records (loads));
  gn_result_take_chart (request->result, gn_class_loads_make_chart (loads));
  set_titles (request, loads, work, stage_name);
  if (loads->classes->len == 0)
    explain_no_loads (request, stage_name);
  else
    explain_loads (loads, request->result);
  return TRUE;
}

static void
add_toggle (GnView *self, GnClassLoads *loads, guint index, GnLinkKind kind, GPtrArray *links)
{
  const char *name = gn_class_loads_get (loads, index)->share->name;
  gboolean is_shown = loads->is_shown[index];
  GnView *target = gn_links_add (links, kind, gn_options_copy (self), GN_NONE,
                                 is_shown ? _ ("Hide %s") : _ ("Show %s"), name);

  if (lists (target, "hide", name) != is_shown)
    gn_options_toggle_item (target, "hide", name);
  if (lists (target, "show", name) == is_shown)
    gn_options_toggle_item (target, "show", name);
}

static void
link_classes (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GnClassLoads *loads = GN_CLASS_BALANCE_RESULT (result)->loads;
  guint index = gn_class_loads_find_class (loads, mark);

  if (index != GN_NONE)
    add_toggle (self, loads, index, mark.item == GN_NONE ? GN_LINK_CLICK : GN_LINK_MENU, links);

  /* A heat map has no legend to bring a class back with. */
  if (index != GN_NONE && loads->chart != GN_LOAD_CHART_HEAT_MAP)
    return;
  for (guint i = 0; i < loads->classes->len; i++)
    if (!loads->is_shown[i])
      add_toggle (self, loads, i, GN_LINK_MENU, links);
}

static GnChart *
draw_savings (GnClassLoads *loads)
{
  g_autoptr (GArray) ranking = gn_ranking_new ();
  GnBarChart *chart;

  for (guint i = 0; i < loads->classes->len; i++)
    if (!gn_class_loads_get (loads, i)->is_waiting)
      gn_ranking_add (ranking, GN_NO_MARK, gn_class_loads_get (loads, i)->share->name,
                      gn_class_loads_get (loads, i)->saving);
  gn_ranking_sort (ranking);
  chart =
      gn_bar_chart_new (_ ("Highest rank’s excess"), "s", 2, MIN (ranking->len, GN_EVIDENCE_BARS));
  for (guint i = 0; i < MIN (ranking->len, GN_EVIDENCE_BARS); i++)
    gn_bar_chart_add (chart, (GnMark){ i, GN_NONE }, g_array_index (ranking, GnRankedRow, i).name,
                      g_array_index (ranking, GnRankedRow, i).value);
  return GN_CHART (chart);
}

/* With every rank's load, the view of the work has the finding. The highest loads alone can only
 * show that a slow rank is possible, as those of two classes need not be on the same rank. */
static void
gn_class_balance_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnClassLoads *loads = GN_CLASS_BALANCE_RESULT (result)->loads;
  const GnBalance *worst =
      !loads->is_per_rank ? gn_balance_find_suspect (loads->classes, GN_SLOW_RATIO) : NULL;
  GnFinding *finding;

  if (worst == NULL)
    return;

  finding = gn_findings_add (
      findings, "imbalance-unknown", _ ("Balance"),
      _ ("Some rank spends %s times the mean in %s, or %s more. The file keeps only the highest "
         "and lowest loads, so it cannot tell which, or whether that rank has more work overall. "
         "%s records every rank."),
      gn_findings_keep (findings, gn_format_number (worst->max, 0)),
      gn_findings_name (findings, worst->share->name),
      gn_findings_amount (findings, worst->saving, "s", 2),
      gn_breakdown_get_load_setting (gn_run_get_breakdown (loads->run)));
  finding->is_open = TRUE;
  finding->evidence = draw_savings (loads);
}

static void
gn_class_balance_view_class_init (GnClassBalanceViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->rate = rate_stages;
  view_class->result_type = GN_TYPE_CLASS_BALANCE_RESULT;
  view_class->compute = compute_stages;
  view_class->link = link_classes;
  view_class->find_in_run = gn_class_balance_view_find_in_run;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
