/* A Hatchet GraphFrame or a Thicket, as parsed from either of their JSON forms. */

#pragma once

#include "io/gn-source.h"
#include "model/gn-run.h"
#include "model/gn-string-pool.h"

typedef struct
{
  guint32 name, file, module; /* in the strings, or GN_NONE */
  guint32 line;
} GnFrameNode;

typedef struct
{
  guint32 parent, child;
} GnFrameEdge;

typedef struct
{
  guint32 profile, rank, thread; /* the thread is GN_NONE if there is no such index */
  guint32 node, column;
  double value;
} GnFrameCell;

typedef struct
{
  guint32 profile, key, value;
} GnFrameFact;

typedef struct
{
  GnStringPool *strings;
  GnStringPool *columns;
  GnStringPool *profiles; /* a GraphFrame has one, called "" */
  GHashTable *inclusive;  /* the names of the columns that are declared so */
  GArray *nodes;
  GArray *edges; /* by parent, then child; none twice */
  GArray *cells; /* by profile */
  GArray *facts;
  GHashTable *titles; /* by the name of a profile: the file that it came from, or NULL */
} GnFrame;

/* Returns: (transfer full) (nullable) */
GnFrame *gn_frame_read (GnSource *source, GError **error);
void gn_frame_free (GnFrame *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnFrame, gn_frame_free)
