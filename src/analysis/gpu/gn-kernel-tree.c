#include "config.h"

#include "analysis/gpu/gn-kernel-tree.h"

#include <math.h>

#include "model/gn-text.h"
#include "model/tree/gn-tree-builder.h"

/* Versions of AMD's tools end a kernel's name differently, so it keeps the first spelling met. */
static const char *
spell_kernel (GHashTable *spellings, char *name)
{
  g_autofree char *stem = gn_text_dup_kernel_stem (name);
  const char *known = g_hash_table_lookup (spellings, stem);

  if (known != NULL)
    return known;
  g_hash_table_insert (spellings, g_steal_pointer (&stem), name);
  return name;
}

GnCallTree *
gn_kernel_tree_new (GnKernels *kernels, GHashTable *spellings)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  guint32 location = gn_tree_builder_location (builder, 0, NULL, 0);
  guint n_kernels;
  const GnKernel *list = gn_kernels_get_kernels (kernels, &n_kernels);

  gn_tree_builder_metric (builder, &(GnMetricInfo){ .name = "time", .unit = "s" });
  for (const GnKernel *kernel = list; kernel < list + n_kernels; kernel++)
    {
      guint32 name = gn_tree_builder_intern (builder, spell_kernel (spellings, kernel->name), -1);
      GnSample sample = { location, gn_tree_builder_child (builder, GN_TREE_TOP, name),
                          kernel->total_s, kernel->total_s, NAN };

      gn_tree_builder_add (builder, 0, &sample, NULL);
    }
  return gn_tree_builder_finish (builder);
}
