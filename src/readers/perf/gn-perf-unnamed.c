#include "config.h"

#include "readers/perf/gn-perf-unnamed.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"
#include "model/gn-text.h"
#include "model/tree/gn-routine-name.h"

#define MIN_RUNTIME_SHARE 0.9
#define MIN_MIXED_SHARE 0.02
#define MIN_WARNED_SHARE 0.1

typedef struct
{
  guint64 n_samples, n_in_runtime;
  guint32 runtime; /* a string */
} Node;

struct _GnPerfUnnamed
{
  GnPerfRecording *recording;
  GArray *nodes;  /* Node */
  GArray *others; /* guint64, by string: the samples of a module that is no runtime */
};

GnPerfUnnamed *
gn_perf_unnamed_new (GnPerfRecording *recording)
{
  GnPerfUnnamed *self = g_new (GnPerfUnnamed, 1);

  *self = (GnPerfUnnamed){ recording, g_array_new (FALSE, TRUE, sizeof (Node)),
                           g_array_new (FALSE, TRUE, sizeof (guint64)) };
  return self;
}

void
gn_perf_unnamed_free (GnPerfUnnamed *self)
{
  g_array_unref (self->nodes);
  g_array_unref (self->others);
  g_free (self);
}

void
gn_perf_unnamed_add (GnPerfUnnamed *self, guint32 node, guint32 module)
{
  Node *counts;

  g_array_set_size (self->nodes, MAX (self->nodes->len, node + 1));
  g_array_set_size (self->others, MAX (self->others->len, module + 1));
  counts = &g_array_index (self->nodes, Node, node);
  counts->n_samples++;
  if (gn_module_is_parallel_runtime (gn_perf_recording_get_string (self->recording, module)))
    {
      counts->n_in_runtime++;
      counts->runtime = module;
    }
  else
    g_array_index (self->others, guint64, module)++;
}

char *
gn_perf_unnamed_finish (GnPerfUnnamed *self, guint64 n_samples)
{
  const guint64 *others = (const guint64 *) (gpointer) self->others->data;
  g_autofree char *share = NULL;
  g_autofree char *file = NULL;
  guint64 n_others = 0;
  guint32 most = 0;

  for (guint32 i = 0; i < self->nodes->len; i++)
    {
      const Node *node = &g_array_index (self->nodes, Node, i);
      guint32 *module = &g_array_index (self->recording->nodes, GnPerfNode, i).module;

      if ((double) node->n_in_runtime > MIN_RUNTIME_SHARE * (double) node->n_samples)
        *module = node->runtime;
      else if ((double) node->n_in_runtime > MIN_MIXED_SHARE * (double) node->n_samples)
        *module = gn_tree_builder_intern (self->recording->names, GN_MIXED_MODULE, -1);
    }
  for (guint32 i = 0; i < self->others->len; i++)
    {
      n_others += others[i];
      most = others[i] > others[most] ? i : most;
    }
  if ((double) n_others <= MIN_WARNED_SHARE * (double) n_samples)
    return NULL;

  share = gn_format_percent (100 * (double) n_others / (double) n_samples);
  file = gn_text_printable (gn_perf_recording_get_string (self->recording, most));
  /* Translators: a percent, the file of a program or a library, and a sentence of advice */
  return g_strdup_printf (_ ("%s of the samples name no routine, above all in %s. %s"), share, file,
                          gn_unknown_routine_get_advice ());
}
