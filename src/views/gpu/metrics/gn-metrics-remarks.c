/* What is said beside the metrics: the verdicts, and the profiler's own advice. */

#include "config.h"

#include "views/gpu/metrics/gn-metrics-view.h"

#include <glib/gi18n.h>

#include "model/gn-text.h"
#include "views/gpu/gn-bottleneck-text.h"
#include "views/gpu/gn-kernel-advice.h"

#define MAX_NAME_CHARS 48

GStrv
gn_metrics_result_describe_limits (GnMetricsResult *self, gboolean is_brief)
{
  guint n_runs;
  const GnFilteredRun *runs = gn_metric_report_get_runs (self->report, &n_runs);
  GStrv paragraphs = g_new0 (char *, n_runs + 1);

  for (guint i = 0; i < n_runs; i++)
    {
      g_autofree char *label = gn_text_printable (runs[i].entry.label);
      g_autofree char *text = is_brief ? gn_bottlenecks_dup_verdict (self->bottlenecks->pdata[i])
                                       : gn_bottlenecks_dup_text (self->bottlenecks->pdata[i]);

      paragraphs[i] =
          n_runs > 1 ? g_strdup_printf (_ ("%s: %s"), label, text) : g_steal_pointer (&text);
    }
  return paragraphs;
}

static gboolean
is_about (GnWorkload *workload, const GnKernelAdvice *advice, const GnReportTable *table)
{
  GPtrArray *own = gn_workload_get_panels (workload)->tables;

  for (guint i = 0; i < own->len; i++)
    if (((const GnPanelTable *) own->pdata[i])->id == advice->table_id)
      return g_ascii_strcasecmp (((const GnPanelTable *) own->pdata[i])->title, table->title) == 0;
  return FALSE;
}

/* Returns: (transfer full): whom the advice on @row of @run is from, and for */
static char *
introduce_advice (const GnFilteredRun *run, guint32 row, gboolean names_run)
{
  guint n;
  const GnDispatch *dispatch = &gn_kernels_get_dispatches (run->kernels, &n)[row];
  g_autofree char *name = gn_text_shorten (
      gn_kernels_get_kernels (run->kernels, &n)[dispatch->kernel].name, MAX_NAME_CHARS);
  g_autofree char *label = gn_text_printable (run->entry.label);
  g_autofree char *text =
      run->rows->len > 1 ? g_strdup_printf (_ ("Nsight Compute, on the longest launch (%s):"), name)
                         : g_strdup (_ ("Nsight Compute:"));

  return names_run ? g_strdup_printf (_ ("%s: %s"), label, text) : g_steal_pointer (&text);
}

GPtrArray *
gn_metrics_result_list_advice (const GnMetricsResult *self, const GnReportTable *table)
{
  GPtrArray *paragraphs = g_ptr_array_new_with_free_func (g_free);
  guint n_runs;
  const GnFilteredRun *runs = gn_metric_report_get_runs (self->report, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      guint32 row;
      g_autoptr (GPtrArray) advice = gn_kernel_advice_list (runs[i].entry.run, runs[i].rows, &row);

      for (guint j = 0, start = paragraphs->len; j < advice->len; j++)
        {
          if (!is_about (gn_run_get_workload (runs[i].entry.run), advice->pdata[j], table))
            continue;
          if (paragraphs->len == start)
            g_ptr_array_add (paragraphs, introduce_advice (&runs[i], row, n_runs > 1));
          g_ptr_array_add (paragraphs, gn_kernel_advice_dup_text (advice->pdata[j]));
        }
    }
  return paragraphs;
}
