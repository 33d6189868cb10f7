#include "config.h"

#include "analysis/breakdown/gn-breakdown-tree.h"

#include "model/tree/gn-tree-builder.h"

double
gn_stage_get_unknown_seconds (const GnStage *stage)
{
  /* Not the wall time less the classes: their seconds are rounded too coarsely for that. */
  double seconds = stage->seconds * (100 - stage->measured_percent) / 100;

  return seconds < 0 ? 0 : seconds;
}

static guint32
add_node (GnTreeBuilder *builder, guint32 parent, const char *name, double seconds)
{
  GnSample sample = {
    .location = gn_tree_builder_location (builder, 0, NULL, 0),
    .node = gn_tree_builder_child (builder, parent, gn_tree_builder_intern (builder, name, -1)),
    .inclusive = seconds,
    .exclusive = NAN,
    .calls = NAN,
  };

  gn_tree_builder_add (builder, 0, &sample, NULL);
  return sample.node;
}

/* @seconds, or where the file lacks them, the sum of @shares. */
static double
stated_or_summed (double seconds, GPtrArray *shares)
{
  double sum = NAN;

  for (guint i = 0; i < shares->len; i++)
    sum = gn_add_known (sum, ((const GnShare *) g_ptr_array_index (shares, i))->seconds);
  return isnan (seconds) ? sum : seconds;
}

static void
add_share (GnTreeBuilder *builder, guint32 parent, const GnShare *share)
{
  guint32 node =
      add_node (builder, parent, share->name, stated_or_summed (share->seconds, share->parts));

  for (guint i = 0; i < share->parts->len; i++)
    {
      const GnShare *part = g_ptr_array_index (share->parts, i);

      add_node (builder, node, part->name, part->seconds);
    }
}

static void
add_stage (GnTreeBuilder *builder, const GnStage *stage)
{
  double unknown = gn_stage_get_unknown_seconds (stage);
  guint32 node = add_node (builder, GN_TREE_TOP, stage->name,
                           stated_or_summed (stage->seconds, stage->shares));

  for (guint i = 0; i < stage->shares->len; i++)
    add_share (builder, node, g_ptr_array_index (stage->shares, i));
  if (!isnan (unknown))
    add_node (builder, node, GN_UNKNOWN_PART, unknown);
}

GnCallTree *
gn_breakdown_tree_new (GnBreakdown *breakdown)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_FROM_BREAKDOWN);
  GnMetricInfo time = {
    .name = "time",
    .unit = "s",
    .digits = gn_breakdown_get_digits (breakdown),
    .given = GN_GIVEN_ROUNDED_INCLUSIVE,
  };

  gn_tree_builder_metric (builder, &time);
  for (guint i = 0; i < gn_breakdown_get_n_stages (breakdown); i++)
    add_stage (builder, gn_breakdown_get_stage (breakdown, i));
  return gn_tree_builder_finish (builder);
}

static GnPart *
make_tree (GnPart *part, gconstpointer input, GCancellable *cancellable, GError **error)
{
  return GN_PART (gn_breakdown_tree_new (GN_BREAKDOWN (part)));
}

GnCallTree *
gn_run_get_tree_or_breakdown (GnRun *run)
{
  GnCallTree *tree = gn_run_get_call_tree (run);
  GnBreakdown *breakdown = gn_run_get_breakdown (run);

  if (tree != NULL || breakdown == NULL)
    return tree;
  return GN_CALL_TREE (gn_part_get_cached (GN_PART (breakdown), make_tree, NULL));
}
