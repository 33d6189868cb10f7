/* The samples of one metric while a tree is being built. Only the tree builder uses it. */

#pragma once

#include "model/tree/gn-call-tree-private.h"
#include "model/tree/gn-tree-builder.h"

typedef struct _GnSampleStore GnSampleStore;

/* From the builder's ids to those of the finished tree. */
typedef struct
{
  const guint32 *nodes;
  const guint32 *locations;
} GnRenumbering;

GnSampleStore *gn_sample_store_new (const GnMetricInfo *info);
void gn_sample_store_free (GnSampleStore *self);

/* Returns: whether there is one sample more now */
gboolean gn_sample_store_add (GnSampleStore *self, const GnSample *sample,
                              const GnCallStats *stats);
void gn_sample_store_declare_rank (GnSampleStore *self, guint32 rank);

/* Returns: how many samples finishing would add, counted only until that is over @enough */
guint64 gn_sample_store_count_derived (GnSampleStore *self, const GnNode *nodes, guint32 n_nodes,
                                       guint64 enough);

/* Sorts the samples, derives what was not given, and moves it all into the result.
 * @tree has its nodes and locations already. */
GnMetric gn_sample_store_finish (GnSampleStore *self, GnCallTree *tree, GnRenumbering ids);
