/* meta.db: the metrics of a database, and its tree of calling contexts. */

#pragma once

#include "readers/common/gn-id-map.h"
#include "readers/common/gn-tree-draft.h"
#include "readers/hpctoolkit/gn-hpctoolkit-file.h"

/* Values name their metric and scope by 16 bits. */
#define GN_HPC_N_VALUE_IDS (G_MAXUINT16 + 1)

/* What a part of a profile's identifier tells. */
typedef enum
{
  GN_HPC_ID_OTHER,
  GN_HPC_ID_NODE,
  GN_HPC_ID_CORE,
  GN_HPC_ID_RANK,
  GN_HPC_ID_THREAD,
  GN_HPC_ID_DEVICE,
  GN_HPC_ID_CONTEXT,
  GN_HPC_ID_STREAM,
  GN_HPC_N_IDS,
} GnHpcId;

typedef struct
{
  const char *name; /* the draft's */
  guint16 value_id; /* of the one scope that is read */
  GnGiven given;
} GnHpcMetric;

typedef struct
{
  guint8 ids[G_MAXUINT8 + 1];             /* GnHpcId, by the number that profile.db gives it */
  gboolean is_listed[GN_HPC_N_VALUE_IDS]; /* by value id */
  GArray *metrics;                        /* GnHpcMetric */
  GnIdMap *nodes; /* the draft's, by context; GN_TREE_TOP for a loop, a line or an instruction */
} GnHpcMeta;

/* Adds the nodes to @draft. Returns: (transfer full) (nullable) */
GnHpcMeta *gn_hpc_meta_read (GnTreeDraft *draft, GnEntry *entry, GError **error);
void gn_hpc_meta_free (GnHpcMeta *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnHpcMeta, gn_hpc_meta_free)
