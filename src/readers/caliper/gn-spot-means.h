/* The mean times of a Spot file, over all its ranks.
 *
 * Its own "avg#X" is over the ranks that entered each region, so it does not add up: a region that
 * one rank ran can outweigh its parent. "mean#X" is "sum#X" over the number of ranks, and does.
 * It becomes the default metric where the two differ enough to matter.
 */

#pragma once

#include "readers/common/gn-tree-draft.h"

typedef struct _GnSpotMeans GnSpotMeans;
typedef struct _GnSpotColumn GnSpotColumn;

GnSpotMeans *gn_spot_means_new (void);
void gn_spot_means_free (GnSpotMeans *self);

/* @attribute and @unit (nullable) must outlive @self.
 * Returns: (transfer none) (nullable): where the values of @attribute go, if they are needed */
GnSpotColumn *gn_spot_means_follow (GnSpotMeans *self, const char *attribute, const char *unit);
void gn_spot_column_add (GnSpotColumn *self, guint32 location, guint32 node, double value);

/* After the last record, and once the run knows its number of ranks. */
void gn_spot_means_add_metrics (GnSpotMeans *self, GnTreeDraft *draft);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnSpotMeans, gn_spot_means_free)
