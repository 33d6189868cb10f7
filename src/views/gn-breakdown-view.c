#include "config.h"

#include "views/gn-breakdown-view.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/gn-self-times.h"
#include "charts/gn-stack-chart.h"
#include "model/gn-offload.h"
#include "views/gn-counter-choice.h"
#include "views/gn-part-looks.h"
#include "views/gn-stack-tables.h"
#include "views/gn-views.h"

struct _GnBreakdownView
{
  GnStacksView parent_instance;
};

G_DEFINE_TYPE (GnBreakdownView, gn_breakdown_view, GN_TYPE_STACKS_VIEW)

enum
{
  SPEEDUP_AUTO,
  SPEEDUP_ON,
  SPEEDUP_OFF,
};

static const GnChoice speedup_choices[] = {
  { "auto", N_ ("If Cores Differ") },
  { "on", N_ ("Shown") },
  { "off", N_ ("Hidden") },
  { NULL },
};

static const GnOption options[] = {
  {
      .name = "counter",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Counter"),
      .help = N_ ("The phase of the run, or “all”; by default WFN_OPT, or else the longest"),
      .placeholder = "NAME",
      .place = GN_OPTION_IN_TOOLBAR,
  },
  {
      .name = "part",
      .kind = GN_OPTION_TEXT,
      .label = N_ ("Class"),
      .help = N_ ("Show the categories of this class"),
      .placeholder = "CLASS",
      .place = GN_OPTION_IN_TOOLBAR,
  },
  {
      .name = "percent",
      .kind = GN_OPTION_FLAG,
      .label = N_ ("Percent"),
      .help = N_ ("Draw percents rather than seconds"),
      .place = GN_OPTION_IN_TOOLBAR,
  },
  {
      .name = "speedup",
      .kind = GN_OPTION_CHOICE,
      .label = N_ ("Speedup Line"),
      .help = N_ ("Draw speedup over seconds and efficiency over percents; by default only if the "
                  "runs differ in cores"),
      .choices = speedup_choices,
  },
};

static guint
gn_breakdown_view_rate (GnRun *run)
{
  if (gn_run_find_counter (run, GN_WHOLE_RUN) != NULL)
    return 2;
  return gn_run_find_time_metric (run) != GN_NONE;
}

static gboolean
all_stacks (GnStacks *stacks, gboolean (*test) (const GnStack *stack))
{
  for (guint i = 0; i < stacks->stacks->len; i++)
    if (!test (gn_stacks_get_stack (stacks, i)))
      return FALSE;
  return TRUE;
}

static gboolean
is_of_routines (const GnStack *stack)
{
  return stack->is_of_routines;
}

static gboolean
is_of_counter (const GnStack *stack)
{
  return !stack->is_of_routines;
}

static gboolean
has_payload (const GnStack *stack)
{
  return gn_run_get_payload (stack->entry->run) > 0;
}

static gboolean
lacks_efficiency (const GnStack *stack)
{
  return isnan (stack->efficiency);
}

static gboolean
is_named_by_cores (const GnStack *stack)
{
  GnRun *run = stack->entry->run;
  g_autofree char *name =
      g_strdup_printf ("%u-%u", gn_run_get_ranks (run), gn_run_get_threads (run));

  return strcmp (name, stack->entry->label) == 0;
}

static gboolean
is_named_by_ranks (const GnStack *stack)
{
  g_autofree char *name = g_strdup_printf ("%u", gn_run_get_ranks (stack->entry->run));

  return strcmp (name, stack->entry->label) == 0;
}

static gboolean
differ_in_cores (GnStacks *stacks)
{
  guint64 known = 0;

  for (guint i = 0; i < stacks->stacks->len; i++)
    {
      guint64 cores = gn_run_get_cores (gn_stacks_get_stack (stacks, i)->entry->run);

      if (cores > 0 && known > 0 && cores != known)
        return TRUE;
      known = MAX (known, cores);
    }
  return FALSE;
}

static gboolean
wants_line (GnView *self, GnRequest *request, GnStacks *stacks)
{
  guint choice = gn_options_get_choice (self, "speedup");

  if (stacks->stacks->len < 2 || all_stacks (stacks, has_payload))
    {
      gn_result_hide_option (request->result, "speedup");
      return FALSE;
    }
  if (choice == SPEEDUP_OFF || (choice == SPEEDUP_AUTO && !differ_in_cores (stacks)))
    return FALSE;
  if (!gn_options_get_flag (self, "percent") || !all_stacks (stacks, lacks_efficiency))
    return TRUE;

  gn_result_add_note (request->result,
                      _ ("There is no efficiency, as the first run’s cores or time are unknown."));
  return FALSE;
}

static const char *
name_x_axis (GnStacks *stacks)
{
  if (all_stacks (stacks, has_payload))
    return _ ("Payload size");
  if (all_stacks (stacks, is_named_by_ranks))
    return _ ("MPI tasks");
  return all_stacks (stacks, is_named_by_cores) ? _ ("MPI tasks-threads") : NULL;
}

static GnChart *
make_chart (GnStacks *stacks, gboolean in_percent, gboolean has_line, GCancellable *cancellable)
{
  g_autofree guint *looks = gn_part_looks_assign (stacks, cancellable);
  GnStackChart *chart = gn_stack_chart_new (
      name_x_axis (stacks), in_percent ? _ ("Share") : _ ("Time"), in_percent ? "%" : "s",
      in_percent ? 0 : gn_stacks_get_stack (stacks, 0)->digits);

  gn_chart_set_describe_func (GN_CHART (chart), gn_stacks_describe, g_object_ref (stacks),
                              g_object_unref);
  for (guint i = 0; i < stacks->parts->len; i++)
    {
      const GnStackPart *part = g_ptr_array_index (stacks->parts, i);

      gn_stack_chart_add_series (chart, part->name, looks[i], part->is_hidden);
    }
  for (guint i = 0; i < stacks->stacks->len; i++)
    {
      const GnStack *stack = gn_stacks_get_stack (stacks, i);

      gn_stack_chart_add_bar (chart, stack->entry->label,
                              in_percent ? 100 * stack->efficiency : stack->speedup);
    }
  for (guint i = 0; i < stacks->segments->len; i++)
    {
      const GnSegment *segment = gn_stacks_get_segment (stacks, i);

      gn_stack_chart_add_segment (chart, segment->stack, (GnMark){ i, segment->part->index },
                                  in_percent ? segment->percent : segment->seconds);
    }
  if (has_line)
    gn_stack_chart_set_line (chart, in_percent ? _ ("Efficiency") : _ ("Speedup"),
                             in_percent ? "%" : "");
  return GN_CHART (chart);
}

static char *
make_title (GnStacks *stacks)
{
  if (all_stacks (stacks, is_of_routines))
    return g_strdup (_ ("Self time by routine"));
  if (all_stacks (stacks, has_payload))
    return g_strdup (_ ("Mean time by phase"));
  return gn_counter_describe (stacks->counter, stacks->class_name);
}

static const char *
explain_line (gboolean in_percent)
{
  return in_percent ? _ ("Efficiency against the first run, assuming one problem size")
                    : _ ("Speedup against the first run, assuming one problem size");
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
  if (!all_stacks (stacks, is_of_routines) && !all_stacks (stacks, is_of_counter))
    gn_result_add_note (result, _ ("Runs without counters show the routines of the whole run."));
}

static void
present (GnView *self, GnRequest *request, GnStacks *stacks)
{
  GnResult *result = request->result;
  gboolean in_percent = gn_options_get_flag (self, "percent");
  gboolean has_line = wants_line (self, request, stacks);
  g_autofree char *title = make_title (stacks);
  const char *subtitle = has_line ? explain_line (in_percent) : NULL;

  gn_result_take_table (result, gn_stacks_to_table (stacks));
  gn_table_add_caption (gn_result_get_table (result), title);
  gn_result_take_grid (result, gn_stacks_to_grid (stacks, in_percent));
  gn_result_take_chart (result, make_chart (stacks, in_percent, has_line, request->cancellable));
  gn_chart_set_titles (gn_result_get_chart (result), title, subtitle);
  note_left_out (result, stacks, title);
  if (all_stacks (stacks, has_payload))
    gn_result_hide_option (result, "part");
}

static gboolean
gn_breakdown_view_compute (GnView *self, GnRequest *request, GError **error)
{
  const char *counter = gn_view_choose_counter (self, request, error);
  const char *class_name;
  GnStacks *stacks;

  if (counter == NULL || !gn_view_choose_part (self, request, counter, &class_name, error))
    return FALSE;
  stacks = gn_stacks_view_resolve (self, request, counter, class_name, error);
  if (stacks == NULL)
    return FALSE;

  if (stacks->parts->len == 0)
    {
      g_autofree char *title = gn_counter_describe (counter, class_name);

      /* The window keeps its controls, and the way back. */
      gn_result_add_note (request->result, _ ("“%s” is not split any further."), title);
    }
  if (stacks->stacks->len == 0)
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ (GN_VIEW_GET_CLASS (self)->needs));
      return FALSE;
    }
  present (self, request, stacks);
  return TRUE;
}

/* Returns: (transfer none) (nullable): the view @command, if it can show @entry */
static GnOptions *
link_view (const char *command, const GnRunEntry *entry, const char *label, GPtrArray *links)
{
  g_autoptr (GnView) view = gn_views_create (command);

  if (view == NULL || !gn_view_supports (view, entry->run))
    return NULL;
  return gn_links_add (links, GN_LINK_MENU, g_steal_pointer (&view), entry->number, "%s", label);
}

static void
link_run (GnStacks *stacks, const GnStack *stack, GPtrArray *links)
{
  GnOptions *balance;

  link_view ("tree", stack->entry, _ ("Show This Run’s Routines"), links);
  balance = link_view ("imbalance", stack->entry, _ ("Show This Run’s Balance"), links);
  if (balance != NULL && !stack->is_of_routines)
    gn_options_parse (balance, "counter", stacks->counter, NULL);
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
  else if (segment != NULL && segment->part->kind == GN_STACK_PART_CLASS)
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
gn_breakdown_view_class_init (GnBreakdownViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "breakdown";
  view_class->summary = N_ ("Split each run’s time into classes or phases, as stacked bars");
  view_class->examples = "gnomon-cli breakdown jobs/ --sort cores -o classes.pdf -o classes.dat\n"
                         "gnomon-cli breakdown time.yaml --counter INIT --part Communications\n"
                         "gnomon-cli breakdown jobs/ --group 'Algebra=BLAS-LAPACK,Linear Algebra'\n"
                         "gnomon-cli breakdown eval_results/ --hide Preprocess -o phases.svg";
  view_class->needs =
      N_ ("There are no times by class, phase or routine to show; a call tree needs a time unit "
          "and self times");
  view_class->rate = gn_breakdown_view_rate;
  view_class->compute = gn_breakdown_view_compute;
  view_class->link = gn_breakdown_view_link;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_breakdown_view_init (GnBreakdownView *self)
{
}
