#include "config.h"

#include "analysis/tree/gn-unnamed.h"

#include "analysis/balance/gn-waiting.h"
#include "model/tree/gn-routine-name.h"

GnUnnamed
gn_unnamed_measure (GnCallTree *tree, const GnMetric *metric)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 unknown = gn_call_tree_find_string (tree, GN_UNKNOWN_ROUTINE);
  g_autofree guint8 *marks = NULL;
  g_autofree double *by_name = NULL;
  GnUnnamed sums = { 0 };

  if (unknown == GN_NONE)
    return sums;
  marks = gn_waiting_mark_nodes (tree, (const char *const[]){ NULL });
  by_name = g_new0 (double, gn_call_tree_get_n_strings (tree));
  for (gsize i = 0; i < metric->n_samples; i++)
    {
      guint32 node = metric->samples[i].node, name = nodes[node].name;
      double value = metric->samples[i].exclusive;

      if (!(value > 0))
        continue;
      if (name != unknown)
        sums.heaviest_named = fmax (sums.heaviest_named, by_name[name] += value);
      if (gn_spent_is_waiting (marks[node]))
        continue;
      sums.work += value;
      sums.unnamed += name == unknown ? value : 0;
    }
  return sums;
}
