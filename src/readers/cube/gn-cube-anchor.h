/* The anchor.xml of a Cube archive: what its rows and columns of numbers stand for. */

#pragma once

#include "readers/common/gn-tree-draft.h"

typedef struct
{
  const char *id, *type, *name, *title, *data_type, *unit; /* never NULL */
} GnCubeMetric;

typedef struct
{
  guint32 parent; /* GN_NONE for a root */
  guint32 end;    /* one past its last descendant */
  guint32 node;   /* in the draft */
} GnCubeCall;

typedef struct
{
  guint64 id;
  guint32 rank, thread;
} GnCubeLocation;

typedef struct
{
  GArray *metrics;
  GArray *calls;     /* in preorder */
  GArray *locations; /* by id */
  GStringChunk *texts;
} GnCubeAnchor;

/* Gives @draft its nodes and facts. Returns: (transfer full) (nullable) */
GnCubeAnchor *gn_cube_anchor_parse (const char *xml, gsize size, GnTreeDraft *draft,
                                    GError **error);
void gn_cube_anchor_free (GnCubeAnchor *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnCubeAnchor, gn_cube_anchor_free)
