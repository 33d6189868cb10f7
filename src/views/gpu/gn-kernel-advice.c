#include "config.h"

#include "views/gpu/gn-kernel-advice.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"

GPtrArray *
gn_kernel_advice_list (GnRun *run, GArray *rows, guint32 *row)
{
  GPtrArray *list = g_ptr_array_new ();
  guint n_dispatches, n_advice;
  const GnDispatch *all = gn_kernels_get_dispatches (gn_run_get_counted (run), &n_dispatches);
  const GnKernelAdvice *advice = gn_workload_get_advice (gn_run_get_workload (run), &n_advice);
  guint32 longest = GN_NONE;

  for (guint i = 0; i < rows->len; i++)
    if (longest == GN_NONE || isnan (all[longest].duration_s) ||
        all[g_array_index (rows, guint32, i)].duration_s > all[longest].duration_s)
      longest = g_array_index (rows, guint32, i);
  for (guint i = 0; i < n_advice && longest != GN_NONE; i++)
    if (advice[i].row == longest ||
        (advice[i].row == GN_NONE && advice[i].kernel == all[longest].kernel))
      g_ptr_array_add (list, (gpointer) &advice[i]);
  if (row != NULL)
    *row = longest;
  return list;
}

const GnKernelAdvice *
gn_kernel_advice_find_best (GPtrArray *advice)
{
  const GnKernelAdvice *best = NULL;

  for (guint i = 0; i < advice->len; i++)
    {
      const GnKernelAdvice *next = advice->pdata[i];

      if (!next->is_remark &&
          (best == NULL || next->speedup_percent > fmax (best->speedup_percent, 0)))
        best = next;
    }
  return best;
}

char *
gn_kernel_advice_dup_text (const GnKernelAdvice *advice)
{
  g_autofree char *text = gn_text_printable (advice->text);
  g_autofree char *percent = gn_format_percent (advice->speedup_percent);

  if (isnan (advice->speedup_percent))
    return g_steal_pointer (&text);
  /* Translators: a profiler's advice, in English, and a percentage */
  return g_strdup_printf (_ ("%s (Estimated speedup: %s)"), text, percent);
}
