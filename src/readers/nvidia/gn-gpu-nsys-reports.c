/* Which of the reports in the output of "nsys stats" count. One call may print a dozen: most are
 * not about kernels, and several may describe the same launches.
 */

#include "config.h"

#include "readers/nvidia/gn-gpu-table.h"

#include <math.h>
#include <string.h>

#include "model/gn-text.h"

/* What rounding leaves between two sums of the same times; two runs differ by more. */
#define TWIN_TOLERANCE 1e-9
/* The twins of a report come right after it. */
#define MAX_COMPARED_REPORTS 16

gboolean
gn_nsys_is_summary_header (const GnCsvRow *row)
{
  return gn_csv_row_find (row, "Time(%)") >= 0 && gn_gpu_find_column (row, "Total Time", NULL) >= 0;
}

gboolean
gn_nsys_is_text_header (const char *line, gboolean *has_kernels)
{
  g_autofree char *lower = NULL;

  if (strstr (line, "  ") == NULL ||
      (!gn_text_starts_with (line, "time") && !gn_text_starts_with (line, "start")))
    return FALSE;
  lower = g_ascii_strdown (line, -1);
  *has_kernels = g_pattern_match_simple ("start*  duration*  grdx  *  name", lower);
  if (*has_kernels)
    return TRUE;
  *has_kernels = g_pattern_match_simple ("*  instances  *  name", lower) &&
                 strstr (lower, "  source  ") == NULL;
  return g_pattern_match_simple ("time*(%)  *total time*  *", lower);
}

static gboolean
are_twins (const GnNsysReport *a, const GnNsysReport *b)
{
  return a->is_by_size == b->is_by_size && a->calls == b->calls &&
         fabs (a->total_s - b->total_s) <= TWIN_TOLERANCE * a->total_s;
}

void
gn_nsys_add_report (GnGpuTable *table, GnKernels *kernels, gboolean is_by_size)
{
  GnKernels **totals = is_by_size ? &table->log->totals_by_size : &table->log->totals;
  GnNsysReport report = { 0, gn_kernels_get_total (kernels), is_by_size };
  GArray *earlier = table->reports;
  guint n;
  const GnKernel *rows = gn_kernels_get_kernels (kernels, &n);

  for (guint i = 0; i < n; i++)
    report.calls += rows[i].calls;
  for (guint i = earlier->len - MIN (earlier->len, MAX_COMPARED_REPORTS); i < earlier->len; i++)
    if (are_twins (&g_array_index (earlier, GnNsysReport, i), &report))
      return;

  g_array_append_val (earlier, report);
  if (*totals == NULL)
    *totals = gn_kernels_new ();
  for (guint i = 0; i < n; i++)
    gn_kernels_add_total (*totals, gn_kernels_ensure (*totals, rows[i].name), rows[i].calls,
                          rows[i].total_s, rows[i].median_s);
}
