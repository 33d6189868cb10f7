#include "config.h"

#include "views/report/gn-report-view.h"

#include <glib/gi18n.h>

#define MAX_LISTED_RUNS 40
#define MAX_WARNINGS 10

GN_DEFINE_VIEW_TYPE (GnReportView, gn_report_view, GnSummaryView, GN_TYPE_SUMMARY_VIEW)

static const struct
{
  const char *view, *heading;
  const char *flag; /* nullable: the option that makes it another figure */
} figures[] = {
  { "tree", N_ ("Routines") },
  { "flat", N_ ("Routines by Self Value") },
  { "diff", N_ ("What Changed") },
  { "breakdown", N_ ("Categories") },
  { "phases", N_ ("Phases by Size") },
  { "work", N_ ("Work and Waiting") },
  { "imbalance", N_ ("Balance") },
  { "scaling", N_ ("Scaling") },
  { "scaling", N_ ("Parallel Efficiency"), "pop" },
  { "sweep", N_ ("Sweep") },
  { "optimum", N_ ("Best Setting") },
  { "savings", N_ ("Savings") },
  { "configurations", N_ ("Configurations") },
  { "power", N_ ("Power") },
  { "energy", N_ ("Energy") },
  { "activity", N_ ("GPU Activity") },
  { "activity", N_ ("Longest Gaps"), "gaps" },
  { "kernels", N_ ("Kernels") },
  { "limits", N_ ("Limits") },
  { "memory", N_ ("Memory") },
  { "metrics", N_ ("Counters") },
  { "roofline", N_ ("Roofline") },
};

static void
add_runs (GnPrintout *printout, GnRunSet *runs)
{
  guint n_runs = gn_run_set_get_n_picked (runs);
  guint n_warnings = 0;

  gn_printout_add_heading (printout, _ ("Runs"));
  for (guint i = 0; i < MIN (n_runs, MAX_LISTED_RUNS); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);
      GPtrArray *warnings = gn_run_get_warnings (entry->run);
      g_autofree char *heading = gn_run_entry_dup_heading (entry);
      g_autofree char *contents = gn_run_summarize (entry->run);

      gn_printout_add_text (printout, heading, contents);
      for (guint j = 0; j < warnings->len && n_warnings++ < MAX_WARNINGS; j++)
        gn_printout_add_text (printout, _ ("Warning"), warnings->pdata[j]);
    }
  if (n_runs > MAX_LISTED_RUNS)
    {
      g_autofree char *more = g_strdup_printf (
          ngettext ("and %u more run", "and %u more runs", n_runs - MAX_LISTED_RUNS),
          n_runs - MAX_LISTED_RUNS);

      gn_printout_add_text (printout, "", more);
    }
}

/* A view is shown as the user has set it, and for the selected run where it can be. */
static void
add_figure (GnPrintout *printout, GnView *self, GnRequest *request, const char *id,
            const char *heading, const char *flag)
{
  GnView *peer = gn_view_find (gn_view_get_peers (self), id);
  g_autoptr (GnView) view = g_object_new (G_OBJECT_TYPE (peer), NULL);
  const GnRunEntry *entry = gn_summary_get_selected (request->runs);
  g_autoptr (GnResult) result = NULL;
  GPtrArray *notes;

  gn_options_take_premises (GN_OPTIONS (view), GN_OPTIONS (self));
  gn_options_take_defaults (GN_OPTIONS (view), GN_OPTIONS (peer));
  if (flag != NULL && gn_options_get_flag (view, flag))
    return;
  if (flag != NULL)
    g_object_set (view, flag, TRUE, NULL);
  if (!gn_view_supports (view, entry->run))
    entry = gn_view_find_default_run (view, request->runs);

  result = gn_summary_ask (view, request, GN_VIEW_GET_CLASS (view)->one_run ? entry : NULL);
  if (result == NULL || gn_result_get_chart (result) == NULL ||
      (flag != NULL && !gn_result_uses_option (result, flag)) ||
      gn_table_get_n_rows (gn_result_get_table_for (result, GN_TABLE_CSV)) == 0)
    return;

  notes = gn_result_get_notes (result);
  gn_printout_add_figure (printout, heading, gn_result_get_chart (result));
  for (guint i = 0; i < MIN (notes->len, 3); i++)
    gn_printout_add_text (printout, NULL, notes->pdata[i]);
}

static void
add_findings (GnPrintout *printout, GnSummaryResult *result)
{
  const GnFinding *previous = NULL;

  for (guint i = 0; i < result->findings->items->len; i++)
    {
      const GnFinding *finding = result->findings->items->pdata[i];
      /* Translators: %s is a run, or "Across 6 runs" */
      g_autofree char *heading = g_strdup_printf (
          _ ("Findings: %s"), finding->is_across_runs ? result->runs_heading : result->run_heading);

      if (previous == NULL || previous->is_across_runs != finding->is_across_runs)
        gn_printout_add_heading (printout, heading);
      gn_printout_add_text (printout, finding->title, finding->text);
      previous = finding;
    }
}

static gboolean
gn_report_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnSummaryResult *result = GN_SUMMARY_RESULT (request->result);

  if (!GN_VIEW_CLASS (gn_report_view_parent_class)->compute (self, request, error))
    return FALSE;

  result->printout = gn_printout_new (_ ("Performance Report"));
  add_findings (result->printout, result);
  add_runs (result->printout, request->runs);
  for (gsize i = 0; i < G_N_ELEMENTS (figures); i++)
    add_figure (result->printout, self, request, figures[i].view, _ (figures[i].heading),
                figures[i].flag);
  return !g_cancellable_set_error_if_cancelled (request->cancellable, error);
}

static void
gn_report_view_class_init (GnReportViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "report";
  view_class->summary = N_ ("Write the findings and every figure as one PDF");
  view_class->examples = "gnomon-cli report series/ --scaling strong -o report.pdf\n"
                         "gnomon-cli report study.gnomon -o report.pdf";
  view_class->compute = gn_report_view_compute;
}
