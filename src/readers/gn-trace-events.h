/* Parses Chrome's trace events into the slices of each thread. Times are whole nanoseconds, since
 * a double cannot hold fractions of a microsecond since 1970.
 */

#pragma once

#include "readers/gn-tree-draft.h"

typedef struct
{
  gint64 start, end;
  guint32 name;
  guint32 order; /* of two slices with equal times, the lower is outside */
} GnSlice;

typedef struct
{
  char *pid, *tid;
  GArray *slices;   /* GnSlice, from "X" events */
  GArray *marks;    /* GnSlice with only a start: "B" events, and "E" events, named GN_NONE */
  guint32 rank;     /* as its file states it, or GN_NONE */
  gboolean is_lost; /* its slices were thrown away */

  /* Known once the marks are paired. */
  guint n_open;      /* slices without an end */
  double ended_time; /* the sum of the other slices' lengths */
} GnTrack;

typedef struct
{
  GPtrArray *tracks;                      /* GnTrack */
  gint64 first, last;                     /* the span of all slices */
  gint64 origin;                          /* of its clock, if it tells */
  GDateTime *date;                        /* (nullable): as a browser states it */
  GArray *ranks;                          /* guint32: those that PyTorch's files state... */
  guint world_size;                       /* ...and how many there were, or 0 */
  guint n_closed_files, n_unclosed_files; /* an array need not be closed */

  /*< private >*/
  GHashTable *tracks_by_id;
} GnTrace;

GnTrace *gn_trace_new (void);
void gn_trace_free (GnTrace *self);

/* Adds the events of @source, as far as they are sound, on tracks of their own.
 * @draft: (nullable): takes the names; without it, the tracks get no slices */
gboolean gn_trace_read (GnTrace *trace, GnSource *source, GnTreeDraft *draft, GError **error);

/* Returns: (transfer full) (nullable): when it starts, if its clock or its metadata tells */
GDateTime *gn_trace_dup_date (const GnTrace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnTrace, gn_trace_free)
