/* The samples in the text of "perf script", summed by thread, event and stack. Which threads make a
 * rank shows only at the end, so this comes before the call tree. The fields are read-only.
 */

#pragma once

#include "io/gn-source.h"
#include "model/gn-hash-index.h"
#include "model/tree/gn-tree-builder.h"

typedef struct
{
  guint32 pid, tid;   /* GN_NONE if they were not printed */
  guint32 command;    /* a string: the latest, since exec changes it */
  double first, last; /* the seconds of its samples, or NaN */
} GnPerfThread;

typedef struct
{
  guint32 name;   /* a string */
  guint32 thread; /* of its first sample */
  gboolean has_periods;
} GnPerfEvent;

typedef struct
{
  guint32 parent;
  guint32 name, module; /* strings; the module may be GN_NONE */
} GnPerfNode;

typedef struct
{
  guint32 thread, event, node; /* indices */
  double value;
} GnPerfSum;

typedef struct
{
  GArray *threads, *events, *sums; /* of the types above, in order of arrival */
  GArray *nodes;                   /* GnPerfNode, from GN_TREE_TOP */
  GnTreeBuilder *names;            /* has the strings */
  GPtrArray *warnings;             /* utf8 */
  GError *cut;                     /* (nullable): why only a part was read */

  double first, last;                /* the seconds of the first and the last sample, or NaN */
  char *date, *host, *cpu, *command; /* (nullable): from the header */

  /*< private >*/
  GnHashIndex thread_index, event_index, sum_index;
} GnPerfRecording;

GnPerfRecording *gn_perf_recording_new (void);
void gn_perf_recording_free (GnPerfRecording *self);

typedef enum
{
  GN_PERF_READ_ALL,
  GN_PERF_READ_SPAN, /* stops as soon as the first thread and both times are known */
} GnPerfExtent;

/* @fraction: of the recording's time, which is known only if the header states it */
typedef void (*GnPerfProgressFunc) (double fraction, gpointer data);

/* @progress: (nullable) */
gboolean gn_perf_recording_read (GnPerfRecording *self, GnSource *source, GnPerfExtent extent,
                                 GnPerfProgressFunc progress, gpointer data, GError **error);

static inline const char *
gn_perf_recording_get_string (const GnPerfRecording *self, guint32 id)
{
  return gn_tree_builder_get_string (self->names, id);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnPerfRecording, gn_perf_recording_free)
