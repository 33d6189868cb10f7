#include "config.h"

#include "views/gpu/gn-bottleneck-findings.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-bar-chart.h"
#include "model/gn-text.h"
#include "views/gpu/gn-bottleneck-text.h"

/* Bars in tracks need more room than plain ones. */
#define MAX_LOADS (GN_EVIDENCE_BARS - 1)

/* Returns: (nullable) */
static GnChart *
draw_loads (const GnBottleneck *all, GnVendor vendor)
{
  GnBarChart *bars;

  if (!gn_bottleneck_has_verdict (all) || !(gn_bottleneck_get_nearest (all)->percent > 0))
    return NULL;

  bars = gn_bar_chart_new_of_kind (GN_BARS_SHARES, _ ("Share of the peak (%)"));
  for (guint i = 0; i < MAX_LOADS; i++)
    if (!isnan (all->loads[all->order[i]].percent))
      gn_bar_chart_add (bars, (GnMark){ i, GN_NONE }, gn_resource_get_label (all->order[i], vendor),
                        all->loads[all->order[i]].percent);
  return GN_CHART (bars);
}

static GnChart *
draw_kernels (const GnBottlenecks *self)
{
  GnBarChart *bars = gn_bar_chart_new_of_kind (GN_BARS_SHARES, _ ("Share of the nearest peak (%)"));

  for (guint i = 0; i < MIN (self->kernels->len, GN_JUDGED_KERNELS); i++)
    {
      const GnBottleneck *kernel = &g_array_index (self->kernels, GnBottleneck, i);

      if (gn_bottleneck_has_verdict (kernel))
        gn_bar_chart_add (bars, (GnMark){ i, GN_NONE }, gn_bottlenecks_get_name (self, kernel),
                          gn_bottleneck_get_nearest (kernel)->percent);
    }
  return GN_CHART (bars);
}

void
gn_findings_add_bottlenecks (GnFindings *findings, const GnBottlenecks *bottlenecks)
{
  const GnBottleneck *all = &bottlenecks->all, *longest;
  gboolean has_verdict = gn_bottleneck_has_verdict (all);
  g_autofree char *verdict = gn_bottlenecks_dup_verdict (bottlenecks);
  g_autofree char *kernels = gn_bottlenecks_dup_longest (bottlenecks);
  GnFinding *finding = gn_findings_add (
      findings, has_verdict ? "nearest-peak" : "bottleneck-unknown",
      has_verdict ? _ ("Nearest Peak") : _ ("Bottleneck Not Known"), "%s", verdict);

  finding->is_open = !has_verdict;
  finding->evidence = draw_loads (all, bottlenecks->vendor);
  if (has_verdict)
    gn_finding_set_result (finding, gn_resource_get_id (all->order[0], bottlenecks->vendor),
                           gn_bottleneck_get_nearest (all)->percent, "%");
  if (kernels == NULL)
    return;

  longest = &g_array_index (bottlenecks->kernels, GnBottleneck, 0);
  while (!gn_bottleneck_has_verdict (longest))
    longest++;
  finding = gn_findings_add (findings, "kernel-peaks", _ ("Limits of the Longest Kernels"), "%s",
                             kernels);
  finding->evidence = draw_kernels (bottlenecks);
  gn_finding_set_result (finding, gn_bottlenecks_get_name (bottlenecks, longest),
                         gn_bottleneck_get_nearest (longest)->percent, "%");
}
