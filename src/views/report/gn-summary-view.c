#include "config.h"

#include "views/report/gn-summary-view.h"

#include <glib/gi18n.h>

#include "model/energy/gn-power-log.h"
#include "model/tree/gn-call-tree.h"
#include "views/balance/gn-balance-view.h"
#include "views/scaling/gn-scaling-options.h"
#include "views/sweep/gn-settings-view.h"
#include "views/timeline/gn-power-alignment.h"
#include "views/timeline/gn-time-range.h"

G_DEFINE_TYPE (GnSummaryView, gn_summary_view, GN_TYPE_VIEW)

static void
clear_result (GnSummaryResult *self)
{
  g_clear_pointer (&self->findings, gn_findings_free);
  g_free (self->runs_heading);
  g_free (self->run_heading);
  g_clear_object (&self->printout);
}

GN_DEFINE_RESULT_TYPE (GnSummaryResult, gn_summary_result, clear_result)

static gboolean
differ_in_cores (GnRunSet *runs)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    gn_scaling_add_point (points, gn_run_set_get_picked (runs, i), NAN);
  return gn_scaling_varies_cores (points);
}

static int
compare_claims (GnRun *a, GnRun *b)
{
  if (gn_run_is_complete (a) != gn_run_is_complete (b))
    return gn_run_is_complete (a) - gn_run_is_complete (b);
  if (gn_run_get_cores (a) != gn_run_get_cores (b))
    return gn_run_get_cores (a) > gn_run_get_cores (b) ? 1 : -1;
  if ((gn_run_get_call_tree (a) != NULL) != (gn_run_get_call_tree (b) != NULL))
    return gn_run_get_call_tree (a) != NULL ? 1 : -1;
  if ((gn_run_get_power_log (a) != NULL) != (gn_run_get_power_log (b) != NULL))
    return gn_run_get_power_log (a) != NULL ? 1 : -1;
  return gn_run_compare_dates (a, b);
}

const GnRunEntry *
gn_summary_get_selected (GnRunSet *runs)
{
  const GnRunEntry *best = gn_run_set_get_selected (runs);

  if (best != NULL)
    return best;
  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    if (best == NULL || compare_claims (gn_run_set_get_picked (runs, i)->run, best->run) > 0)
      best = gn_run_set_get_picked (runs, i);
  return best;
}

GnResult *
gn_summary_ask (GnView *view, GnRequest *request, const GnRunEntry *entry)
{
  g_autoptr (GnRunSet) runs =
      entry != NULL ? gn_run_set_narrow (request->runs, entry) : g_object_ref (request->runs);

  return gn_view_has_enough_runs (view, runs)
             ? gn_view_compute (view, runs, GN_COMPUTE_FALL_BACK, request->cancellable, NULL)
             : NULL;
}

/* @entry: (nullable): the run to look into, or NULL for the picked runs together */
static void
gather (GnView *self, GnRequest *request, const GnRunEntry *entry, GnFindings *findings)
{
  GPtrArray *peers = gn_view_get_peers (self);

  /* The list ends with the specialised views, whose findings say most about what to do. */
  for (guint i = peers->len; i-- > 0;)
    {
      g_autoptr (GnView) view = g_object_new (G_OBJECT_TYPE (peers->pdata[i]), NULL);
      GnViewClass *klass = GN_VIEW_GET_CLASS (view);
      g_autoptr (GnResult) result = NULL;

      if ((entry != NULL ? klass->find_in_run : klass->find_across_runs) == NULL)
        continue;
      gn_options_take_premises (GN_OPTIONS (view), GN_OPTIONS (self));
      gn_options_take_premises (GN_OPTIONS (view), peers->pdata[i]);
      result = gn_summary_ask (view, request, entry);
      if (result == NULL)
        continue;

      findings->view = GN_OPTIONS (view);
      findings->run = entry != NULL ? entry->number : GN_NONE;
      findings->is_across_runs = entry == NULL;
      (entry != NULL ? klass->find_in_run : klass->find_across_runs) (view, result, findings);
      if (gn_result_get_pair (result) != NULL)
        g_ptr_array_add (findings->results, g_object_ref (result));
    }
  findings->view = NULL;
}

static GnTable *
make_table (GnRequest *request)
{
  GnSummaryResult *result = GN_SUMMARY_RESULT (request->result);
  const GnColumn columns[] = {
    { "finding", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "title", _ ("Finding"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "about", _ ("About"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "see", _ ("See"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "command", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "run", "", GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "value", "", GN_COLUMN_QUANTITY, .audience = GN_AUDIENCE_PROGRAMS },
    { "unit", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "text", "", GN_COLUMN_TEXT, .layout = GN_LAYOUT_BELOW },
    { "subject", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < result->findings->items->len; i++)
    {
      const GnFinding *finding = result->findings->items->pdata[i];
      GnViewClass *view = GN_VIEW_GET_CLASS (finding->view);
      g_autofree char *command = g_strjoin (" --", view->command, view->flag, NULL);
      g_autofree char *flag =
          finding->asks != NULL ? g_strconcat ("--", finding->asks, NULL) : NULL;
      g_autofree char *text = gn_request_dup_advice (request, finding->text, flag);

      gn_table_append_text (table, finding->id);
      gn_table_append_text (table, finding->title);
      gn_table_append_text (table,
                            finding->is_across_runs ? result->runs_heading : result->run_heading);
      gn_table_append_text (table, command);
      gn_table_append_text (table, view->command);
      gn_table_append_number (table, finding->run != GN_NONE ? (double) finding->run : NAN);
      gn_table_append_number (table, finding->value);
      gn_table_append_text (table, finding->unit);
      gn_table_append_text (table, text);
      gn_table_append_text (table, finding->subject);
    }
  return table;
}

/* The other views apply them; this names the range. @timeline: (nullable) */
static gboolean
check_timeline_options (GnView *self, GnRequest *request, GnTimeline *timeline, GError **error)
{
  g_auto (GnPowerAlignment) alignment = { NULL };
  GnInterval range;

  if (timeline != NULL)
    return gn_view_get_time_range (self, request, timeline, &range, error) &&
           gn_view_align_power (self, request, timeline, &alignment, error);
  gn_result_hide_options (request->result, "from", "to", "offset", "log", "log-gpus", NULL);
  return TRUE;
}

static gboolean
gn_summary_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnSummaryResult *result = GN_SUMMARY_RESULT (request->result);
  const GnRunEntry *selected = gn_summary_get_selected (request->runs);
  guint n_runs = gn_run_set_get_n_picked (request->runs);

  if (!check_timeline_options (self, request, gn_run_get_timeline (selected->run), error))
    return FALSE;
  result->runs_heading =
      g_strdup_printf (ngettext ("Across %u run", "Across %u runs", n_runs), n_runs);
  result->run_heading = gn_run_entry_dup_heading (selected);
  result->findings = gn_findings_new ();
  if (n_runs > 1)
    gather (self, request, NULL, result->findings);
  gather (self, request, selected, result->findings);

  gn_result_take_table (request->result, make_table (request));
  /* What tells series apart is chosen on the page that shows them. */
  gn_result_hide_option (request->result, "series");
  if (!differ_in_cores (request->runs))
    gn_scaling_options_hide (request->result);
  if (result->findings->items->len == 0)
    gn_result_add_note (request->result, _ ("These runs give no finding."));
  return !g_cancellable_set_error_if_cancelled (request->cancellable, error);
}

static void
gn_summary_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GPtrArray *findings = GN_SUMMARY_RESULT (result)->findings->items;
  const GnFinding *finding = mark.item < findings->len ? findings->pdata[mark.item] : NULL;

  if (finding != NULL)
    gn_links_add (links, GN_LINK_CLICK, g_object_ref (finding->view), finding->run, "%s",
                  finding->title);
}

static void
gn_summary_view_class_init (GnSummaryViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "summary";
  view_class->summary = N_ ("Say the few things that matter about the runs");
  view_class->examples = "gnomon-cli summary job/\n"
                         "gnomon-cli summary series/ --scaling weak";
  view_class->needs = N_ ("No run is picked");
  view_class->table_only = TRUE;
  view_class->uses_peers = TRUE;
  view_class->has_selected = TRUE;
  view_class->result_type = GN_TYPE_SUMMARY_RESULT;
  view_class->compute = gn_summary_view_compute;
  view_class->link = gn_summary_view_link;
  gn_scaling_options_install (view_class);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_waiting_option, 1);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), gn_sweep_premises, GN_N_SWEEP_PREMISES);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), gn_time_range_options,
                            GN_N_TIME_RANGE_OPTIONS);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), gn_power_alignment_options,
                            GN_N_POWER_ALIGNMENT_OPTIONS);
}

static void
gn_summary_view_init (GnSummaryView *self)
{
}
