/* The list in profile.db: which thread or GPU stream each profile is, and where its values lie. */

#pragma once

#include "readers/hpctoolkit/gn-hpctoolkit-meta.h"

/* A value is a u16 value id and an f64. */
#define GN_HPC_VALUE_SIZE 10
/* An index is a u32 context and the u64 number of its first value. */
#define GN_HPC_INDEX_SIZE 12

typedef struct
{
  guint64 values, n_values;
  guint64 indices, n_indices;
  guint32 location; /* the draft's */

  /*< private >*/
  guint32 ids[GN_HPC_N_IDS]; /* GN_NONE where it has none */
  guint64 host;
} GnHpcProfile;

/* Tells @draft and its run of the ranks, threads and hosts. A failure is left in @file.
 * Returns: (transfer full) (element-type GnHpcProfile): those that have values */
GArray *gn_hpc_profiles_read (GnHpcFile *file, const GnHpcMeta *meta, GnTreeDraft *draft);
