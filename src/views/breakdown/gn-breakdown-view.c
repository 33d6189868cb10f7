#include "config.h"

#include "views/breakdown/gn-breakdown-view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/breakdown/gn-self-times.h"
#include "views/balance/gn-imbalance-view.h"
#include "views/balance/gn-work-view.h"
#include "views/breakdown/gn-breakdown-chart.h"
#include "views/breakdown/gn-breakdown-plan.h"
#include "views/breakdown/gn-dominance-text.h"
#include "views/breakdown/gn-stack-tables.h"
#include "views/breakdown/gn-stage-choice.h"
#include "views/gn-row-bars.h"
#include "views/scaling/gn-scaling-options.h"
#include "views/tree/gn-tree-view.h"

#define MAX_RUN_COLUMNS 64 /* more runs are easier to read down than across */

GN_DEFINE_VIEW_TYPE (GnBreakdownView, gn_breakdown_view, GnStacksView, GN_TYPE_STACKS_VIEW)

/* In the order of GnSpeedupLine. */
static const GnChoice speedup_choices[] = {
  { "auto", N_ ("If Cores Differ") },
  { "on", N_ ("Shown") },
  { "off", N_ ("Hidden") },
  { NULL },
};

static const GnChoice bar_choices[] = {
  [GN_BREAKDOWN_STACKS] = { "stacked", N_ ("A Stack for Each Run") },
  [GN_BREAKDOWN_GROUPED_STACKS] = { "grouped", N_ ("Stacks in Groups") },
  [GN_BREAKDOWN_GROUPED_TOTALS] = { "totals", N_ ("Totals in Groups") },
  [GN_BREAKDOWN_PARTS] = { "parts", N_ ("Parts Side by Side") },
  { NULL },
};

static const GnOption options[] = {
  {
      .name = "part",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Class"),
      .help = N_ ("Show the categories of this class"),
      .placeholder = "CLASS",
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
  {
      .name = "percent",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Percent"),
      .help = N_ ("Draw percents rather than seconds"),
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
  },
  {
      .name = "of-shown",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Percents of What Is Shown"),
      .help = N_ ("Give percents of the parts that are not hidden, not of the whole"),
  },
  {
      .name = "bars",
      .kind = GN_OPTION_CHOICE,
      .label = N_ ("Bars"),
      .help = N_ ("Group the series of runs, such as before and after, at each number of cores, as "
                  "stacks or as totals; or set the parts of each run side by side"),
      .choices = bar_choices,
  },
  {
      .name = "speedup",
      .kind = GN_OPTION_CHOICE,
      .label = N_ ("Speedup Line"),
      .help = N_ ("Draw speedup over seconds and efficiency over percents; by default only if the "
                  "runs differ in cores, and the kind of scaling is known"),
      .choices = speedup_choices,
  },
};

static guint
gn_breakdown_view_rate (GnRun *run)
{
  if (gn_run_find_stage (run, GN_WHOLE_RUN) != NULL)
    return 2;
  return gn_run_find_time_metric (run) != GN_NONE;
}

static gboolean
is_of_routines (const GnStack *stack)
{
  return stack->is_of_routines;
}

static gboolean
is_of_stage (const GnStack *stack)
{
  return !stack->is_of_routines;
}

static char *
make_title (GnStacks *stacks)
{
  if (gn_stacks_all (stacks, is_of_routines))
    return g_strdup (_ ("Self time by routine"));
  if (gn_stacks_all (stacks, gn_stack_has_payload))
    return g_strdup (stacks->shows_medians ? _ ("Median time by phase") : _ ("Mean time by phase"));
  return gn_stage_describe (stacks->stage, stacks->class_name);
}

static gboolean
shows_all (const GnStack *stack)
{
  return stack->shown_seconds == stack->seconds || isnan (stack->seconds);
}

static char *
explain_line (GnStacks *stacks, const GnBreakdownPlan *plan)
{
  const char *whole = plan->has_efficiency ? _ ("Efficiency") : _ ("Speedup");
  const char *shown =
      plan->has_efficiency ? _ ("Efficiency of the parts shown") : _ ("Speedup of the parts shown");

  return g_strdup_printf (stacks->kind == GN_SCALING_WEAK
                              /* Translators: "Speedup" or the like, and a run */
                              ? _ ("%s against “%s”, assuming equal work per core")
                              : _ ("%s against “%s”, assuming one problem size"),
                          gn_stacks_all (stacks, shows_all) ? whole : shown,
                          gn_stacks_get_stack (stacks, stacks->baseline)->entry->label);
}

/* The name of a counter does not say what is shown. */
static char *
name_figure (GnStacks *stacks, const char *title)
{
  if (gn_stacks_all (stacks, is_of_routines) || gn_stacks_all (stacks, gn_stack_has_payload))
    return g_strdup (title);
  /* Translators: %s is a counter, such as WFN_OPT, or a class in it */
  return g_strdup_printf (_ ("Time in %s"), title);
}

static gboolean
is_mean_over_ranks (const GnStack *stack)
{
  return !stack->is_of_routines && !gn_stack_has_payload (stack) &&
         gn_run_get_ranks (stack->entry->run) > 1;
}

/* Returns: (transfer full) (nullable) */
static char *
make_subtitle (GnStacks *stacks, const GnBreakdownPlan *plan)
{
  g_autofree char *line = plan->lines != NULL ? explain_line (stacks, plan) : NULL;

  if (stacks->shows_medians && !gn_stacks_all (stacks, gn_stack_has_payload))
    return g_strjoin (". ", _ ("Median of the repeats"), line, NULL);
  if (!gn_stacks_all (stacks, is_mean_over_ranks))
    return g_steal_pointer (&line);
  return g_strjoin (". ", _ ("Mean over ranks"), line, NULL);
}

static void
note_left_out (GnResult *result, GnStacks *stacks, const char *title)
{
  g_autoptr (GPtrArray) numbers = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *list = NULL;
  guint next = 0;

  for (guint i = 0; i < gn_run_set_get_n_picked (stacks->runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (stacks->runs, i);

      if (next < stacks->stacks->len && gn_stacks_get_stack (stacks, next)->entry == entry)
        next++;
      else
        g_ptr_array_add (numbers, g_strdup_printf ("%u", entry->number));
    }

  list = gn_view_list_names (numbers);
  if (numbers->len > 0)
    gn_result_add_note (result,
                        ngettext ("Run %s has no “%s”, and so no bar.",
                                  "Runs %s have no “%s”, and so no bars.", numbers->len),
                        list, title);
  if (!gn_stacks_all (stacks, is_of_routines) && !gn_stacks_all (stacks, is_of_stage))
    gn_result_add_note (result, _ ("Runs without counters show the routines of the whole run."));
}

static void
present (GnRequest *request, GnStacks *stacks, const GnBreakdownPlan *plan)
{
  GnResult *result = request->result;
  gboolean in_percent = plan->in_percent;
  g_autofree char *title = make_title (stacks);
  g_autofree char *heading = name_figure (stacks, title);
  g_autofree char *subtitle = make_subtitle (stacks, plan);

  gn_result_take_records (result, gn_stacks_to_table (stacks));
  if (stacks->stacks->len <= MAX_RUN_COLUMNS)
    {
      GArray *marks;

      gn_result_take_table (result, gn_stacks_to_overview (stacks, in_percent, &marks));
      gn_result_take_row_marks (result, marks);
    }
  else
    {
      gn_result_take_table (result, gn_stacks_to_table (stacks));
    }
  gn_table_add_caption (gn_result_get_table (result), title);
  if (stacks->shows_medians && !gn_stacks_all (stacks, gn_stack_has_payload))
    gn_table_add_caption (gn_result_get_table (result), _ ("Median of the repeats"));
  gn_result_take_grid (result, gn_stacks_to_grid (stacks, in_percent));
  gn_result_take_chart (result, gn_breakdown_chart_new (stacks, plan, request->cancellable));
  gn_chart_set_titles (gn_result_get_chart (result), heading, subtitle);
  note_left_out (result, stacks, title);
  if (gn_stacks_all (stacks, gn_stack_has_payload))
    gn_result_hide_option (result, "part");
}

static gboolean
gn_breakdown_view_compute (GnView *self, GnRequest *request, GError **error)
{
  const char *stage = gn_view_choose_stage (self, request, error);
  g_auto (GnBreakdownPlan) plan = { 0 };

  const char *class_name;
  GnStacks *stacks;

  if (stage == NULL || !gn_view_choose_part (self, request, stage, &class_name, error))
    return FALSE;
  stacks = gn_stacks_view_resolve (self, request, stage, class_name, error);
  if (stacks == NULL)
    return FALSE;

  if (stacks->parts->len == 0)
    {
      g_autofree char *title = gn_stage_describe (stage, class_name);

      /* The window keeps its controls, and the way back. */
      gn_result_add_note (request->result, _ ("“%s” is not split any further."), title);
    }
  if (stacks->stacks->len == 0)
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ (GN_VIEW_GET_CLASS (self)->needs));
      return FALSE;
    }
  if (!gn_breakdown_plan_resolve (&plan, self, request, stacks, error))
    return FALSE;

  if (plan.is_of_shown)
    {
      gn_stacks_rescale_to_shown (stacks);
      gn_result_add_filter (request->result, "of-shown", _ ("Percents are of the parts shown"));
    }
  else if (gn_stacks_all (stacks, shows_all))
    {
      gn_result_hide_option (request->result, "of-shown");
    }
  present (request, stacks, &plan);

  return TRUE;
}

/* Returns: (transfer none) (nullable): a view of @type, if it can show @entry */
static GnOptions *
link_view (GType type, const GnRunEntry *entry, const char *label, GPtrArray *links)
{
  g_autoptr (GnView) view = g_object_new (type, NULL);

  if (!gn_view_supports (view, entry->run))
    return NULL;
  return gn_links_add (links, GN_LINK_MENU, g_steal_pointer (&view), entry->number, "%s", label);
}

static void
link_run (GnStacks *stacks, const GnStack *stack, GPtrArray *links)
{
  GnOptions *balance;

  link_view (GN_TYPE_TREE_VIEW, stack->entry, _ ("Show This Run’s Routines"), links);
  balance = link_view (GN_TYPE_WORK_VIEW, stack->entry, _ ("Show This Run’s Balance"), links);
  if (balance == NULL)
    balance =
        link_view (GN_TYPE_IMBALANCE_VIEW, stack->entry, _ ("Show This Run’s Balance"), links);
  if (balance != NULL && !stack->is_of_routines)
    gn_options_parse (balance, "counter", stacks->stage, NULL);
}

static void
gn_breakdown_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GnStacks *stacks = GN_STACKS_RESULT (result)->stacks;
  const GnSegment *segment =
      mark.item < stacks->segments->len ? gn_stacks_get_segment (stacks, mark.item) : NULL;

  if (mark.group == stacks->parts->len)
    gn_options_parse (gn_links_add (links, segment == NULL ? GN_LINK_CLICK : GN_LINK_MENU,
                                    gn_options_copy (self), GN_NONE, _ ("Hide the Line")),
                      "speedup", "off", NULL);
  else if (segment != NULL && segment->part->index == mark.group &&
           segment->part->kind == GN_STACK_PART_CLASS)
    gn_options_parse (gn_links_add (links, GN_LINK_CLICK, gn_options_copy (self), GN_NONE,
                                    _ ("Open “%s”"), segment->part->name),
                      "part", segment->part->name, NULL);

  gn_stacks_view_link_part (self, result, mark, links);
  if (segment != NULL)
    link_run (stacks, gn_stacks_get_stack (stacks, segment->stack), links);
  if (stacks->class_name != NULL)
    gn_options_unset (
        gn_links_add (links, GN_LINK_BACK, gn_options_copy (self), GN_NONE, _ ("All Classes")),
        "part");
}

static void
gn_breakdown_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  GnStacks *stacks = GN_STACKS_RESULT (result)->stacks;
  const GnStack *stack = gn_stacks_get_stack (stacks, 0);
  g_autoptr (GArray) ranking = gn_ranking_new ();
  g_autoptr (GnDominance) dominance = gn_dominance_new (stacks, FALSE);
  GnLeadKind lead = gn_dominance_get_lead (dominance, 0)->kind;
  const GnSegment *largest;
  const char *name, *whole, *seconds, *percent;
  GnFinding *finding;

  for (guint i = 0; i < stacks->segments->len && !stack->is_of_routines; i++)
    gn_ranking_add (ranking, (GnMark){ i, GN_NONE }, gn_stacks_get_segment (stacks, i)->part->name,
                    gn_stacks_get_segment (stacks, i)->percent);
  /* A time that is not split has no largest part. */
  if (ranking->len == 0 || (ranking->len == 1 && !gn_stack_has_payload (stack)))
    return;

  gn_ranking_sort (ranking);
  g_array_set_size (ranking, MIN (ranking->len, GN_EVIDENCE_BARS));
  largest = gn_stacks_get_segment (stacks, g_array_index (ranking, GnRankedRow, 0).mark.item);
  name = gn_findings_name (findings, largest->part->name);
  whole = gn_stack_has_payload (stack) ? _ ("the offload")
                                       : gn_findings_name (findings, stack->stage->name);
  seconds = gn_findings_amount (findings, largest->seconds, "s", stack->digits);
  percent = gn_findings_percent (findings, largest->percent);
  if (largest->part->kind == GN_STACK_PART_REST)
    finding = gn_findings_add (
        findings, "largest-part", _ ("Largest Part"),
        /* Translators: a counter, a time and a percent */
        _ ("The largest part of %s is time that the program counted in no class: %s, or %s."),
        whole, seconds, percent);
  else
    finding = gn_findings_add (findings, "largest-part", _ ("Largest Part"),
                               /* Translators: a class, a counter, a time and a percent */
                               _ ("%s takes the largest part of %s: %s, or %s."), name, whole,
                               seconds, percent);
  if (largest->share != NULL && largest->share->traits.is_waiting)
    gn_finding_append (finding, _ ("That includes waiting for slower ranks."));
  if (stacks->has_medians && dominance->has_repeats && lead > GN_LEAD_CLEAR)
    /* Translators: %s is a reason, such as "spreads overlap" */
    gn_finding_append (finding, _ ("That is by the mean, and the repeats do not bear it out: %s."),
                       gn_lead_kind_describe (lead));
  gn_finding_set_result (finding, largest->part->name, largest->percent, "%");
  g_object_set (finding->view, "counter", stacks->stage, NULL);
  finding->evidence = gn_ranking_draw (ranking, _ ("Share"), "%",
                                       gn_result_get_table_for (result, GN_TABLE_CSV), 1);
}

static void
gn_breakdown_view_class_init (GnBreakdownViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "breakdown";
  view_class->summary = N_ ("Split each run’s time into classes or phases, as stacked bars");
  view_class->examples = "gnomon-cli breakdown jobs/ --sort cores -o classes.pdf -o classes.dat\n"
                         "gnomon-cli breakdown time.yaml --counter INIT --part Communications\n"
                         "gnomon-cli breakdown jobs/ --group 'Algebra=BLAS-LAPACK,Linear Algebra'\n"
                         "gnomon-cli breakdown eval_results/ --hide-one-time -o phases.svg";
  view_class->needs =
      N_ ("There are no times by class, phase or routine to show; a call tree needs a time unit "
          "and self times");
  view_class->rate = gn_breakdown_view_rate;
  view_class->compute = gn_breakdown_view_compute;
  view_class->link = gn_breakdown_view_link;
  view_class->find_in_run = gn_breakdown_view_find_in_run;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_counter_option, 1);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  gn_scaling_options_install (view_class);
}
