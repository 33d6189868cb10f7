#include "config.h"

#include "readers/common/gn-tree-limits.h"

#include <glib/gi18n.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"

GnTreeBuilder *
gn_limited_builder_new (void)
{
  GnTreeBuilder *builder = gn_tree_builder_new (GN_TREE_MEASURED);

  gn_tree_builder_set_limits (
      builder, (GnTreeLimits){ GN_MAX_TREE_NODES, GN_MAX_TREE_METRICS, GN_MAX_TREE_VALUES });
  return builder;
}

gboolean
gn_limited_builder_check (GnTreeBuilder *builder, const char *name, GError **error)
{
  switch (gn_tree_builder_get_excess (builder))
    {
    case GN_EXCESS_OF_SHAPE:
      return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, name, 0,
                            _ ("The call tree has more than %d nodes or %d metrics"),
                            GN_MAX_TREE_NODES, GN_MAX_TREE_METRICS);
    case GN_EXCESS_OF_VALUES:
      return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, name, 0,
                            _ ("The call tree has more than %d values"), GN_MAX_TREE_VALUES);
    default:
      return TRUE;
    }
}
