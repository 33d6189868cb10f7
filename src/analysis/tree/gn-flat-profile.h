/* A call tree's values by name. Names are summed within a rank before the ranks are reduced, and
 * an inclusive value counts only the outermost occurrence on a path. Its fields are read-only.
 */

#pragma once

#include <gio/gio.h>

#include "model/tree/gn-tree-values.h"

#define GN_TYPE_FLAT_PROFILE (gn_flat_profile_get_type ())
G_DECLARE_FINAL_TYPE (GnFlatProfile, gn_flat_profile, GN, FLAT_PROFILE, GObject)

struct _GnFlatProfile
{
  GObject parent_instance;

  GnCallTree *tree;
  const GnMetric *metric;
  char *caption;

  /* By the string id of a name. */
  double *inclusive;
  double *exclusive;
  double *calls;      /* NULL if the metric has none */
  GnCallStats *stats; /* likewise */
  guint32 *rows;      /* its position in @names, or GN_NONE */

  /* The names that the selection has, by falling @ranking: the exclusive values, or for a metric
   * that has none, the inclusive ones. */
  guint32 *names;
  guint32 n_names;
  const double *ranking;
  double exclusive_sum; /* NaN if there are none */
};

/* Returns: (transfer full): the profile, or NULL if, and only if, it was cancelled */
GnFlatProfile *gn_flat_profile_new (GnCallTree *tree, const GnSelection *selection,
                                    GCancellable *cancellable, GError **error);
