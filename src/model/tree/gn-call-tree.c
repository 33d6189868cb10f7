#include "config.h"

#include "model/tree/gn-call-tree-private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/gn-format.h"
#include "model/gn-options.h"
#include "model/gn-statistics.h"

G_DEFINE_TYPE (GnCallTree, gn_call_tree, GN_TYPE_PART)

static char *
gn_call_tree_summarize (GnPart *part)
{
  GnCallTree *self = GN_CALL_TREE (part);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < self->n_metrics; i++)
    g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", self->metrics[i].name);
  /* Translators: %s is a list of metrics */
  return g_strdup_printf (_ ("call tree: %s"), names->str);
}

static void
free_contents (GnCallTree *self)
{
  for (guint i = 0; i < self->n_metrics; i++)
    {
      g_free ((gpointer) self->metrics[i].name);
      g_free ((gpointer) self->metrics[i].description);
      g_free ((gpointer) self->metrics[i].unit);
      g_free ((gpointer) self->metrics[i].ranks);
      g_free ((gpointer) self->metrics[i].samples);
      g_free ((gpointer) self->metrics[i].stats);
    }
  for (guint32 i = 0; i < self->n_locations; i++)
    g_free ((gpointer) self->locations[i].threads);
  g_free (self->metrics);
  g_free (self->locations);
  g_free (self->nodes);
  g_clear_pointer (&self->strings, gn_string_pool_free);
}

static void
gn_call_tree_finalize (GObject *object)
{
  GnCallTree *self = GN_CALL_TREE (object);

  if (self->base == NULL)
    free_contents (self);
  g_clear_pointer (&self->owned, g_ptr_array_unref);
  g_clear_object (&self->base);
  g_clear_object (&self->routines);
  g_clear_object (&self->edges);

  G_OBJECT_CLASS (gn_call_tree_parent_class)->finalize (object);
}

static void
gn_call_tree_class_init (GnCallTreeClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_call_tree_finalize;
  GN_PART_CLASS (klass)->summarize = gn_call_tree_summarize;
}

static void
gn_call_tree_init (GnCallTree *self)
{
}

GnTreeKind
gn_call_tree_get_kind (GnCallTree *self)
{
  return self->kind;
}

GnCallTree *
gn_call_tree_get_routines (GnCallTree *self)
{
  return self->routines;
}

GnCallTree *
gn_call_tree_get_edges (GnCallTree *self)
{
  return self->edges;
}

GnTotals
gn_call_tree_get_totals (GnCallTree *self)
{
  return self->totals;
}

void
gn_call_tree_set_totals (GnCallTree *self, GnTotals totals)
{
  self->totals = totals;
}

guint32
gn_call_tree_get_n_nodes (GnCallTree *self)
{
  return self->n_nodes;
}

const GnNode *
gn_call_tree_get_nodes (GnCallTree *self)
{
  return self->nodes;
}

const char *
gn_call_tree_get_name (GnCallTree *self, guint32 node)
{
  g_return_val_if_fail (node < self->n_nodes, "");

  return gn_call_tree_get_string (self, self->nodes[node].name);
}

guint32
gn_call_tree_get_n_strings (GnCallTree *self)
{
  return gn_string_pool_get_size (self->strings);
}

const char *
gn_call_tree_get_string (GnCallTree *self, guint32 id)
{
  if (self->aliases != NULL && self->aliases[id] != NULL)
    return self->aliases[id];
  return gn_string_pool_get (self->strings, id);
}

const GnLocation *
gn_call_tree_get_locations (GnCallTree *self, guint32 *n_locations)
{
  *n_locations = self->n_locations;
  return self->locations;
}

gboolean
gn_call_tree_has_only_streams (GnCallTree *self)
{
  guint32 n;
  const GnLocation *locations = gn_call_tree_get_locations (self, &n);

  for (guint32 i = 0; i < n; i++)
    if (locations[i].kind != GN_LOCATION_STREAM)
      return FALSE;
  return n > 0;
}

guint
gn_call_tree_get_n_metrics (GnCallTree *self)
{
  return self->n_metrics;
}

const GnMetric *
gn_call_tree_get_metric (GnCallTree *self, guint index)
{
  g_return_val_if_fail (index < self->n_metrics, NULL);

  return &self->metrics[index];
}

void
gn_call_tree_trace_path (GnCallTree *self, guint32 node, GArray *path)
{
  g_return_if_fail (node < self->n_nodes);

  g_array_set_size (path, self->nodes[node].depth);
  for (; node != GN_TREE_TOP; node = self->nodes[node].parent)
    g_array_index (path, guint32, self->nodes[node].depth - 1) = node;
}

char *
gn_call_tree_dup_path (GnCallTree *self, guint32 node)
{
  g_autoptr (GArray) path = g_array_new (FALSE, FALSE, sizeof (guint32));
  GString *text = g_string_new (NULL);

  gn_call_tree_trace_path (self, node, path);
  for (guint i = 0; i < path->len; i++)
    {
      if (i > 0)
        g_string_append_c (text, ';');
      g_string_append (text, gn_call_tree_get_name (self, g_array_index (path, guint32, i)));
    }
  return g_string_free (text, FALSE);
}

guint32
gn_call_tree_find_path (GnCallTree *self, const char *path)
{
  /* By depth, where the name starts in @path. As a name may hold ";", several siblings can match,
   * so this is a preorder walk that steps over the subtrees that do not. */
  g_autoptr (GArray) starts = g_array_new (FALSE, TRUE, sizeof (gsize));
  guint32 node = 1;

  g_array_set_size (starts, 2);
  while (node < self->n_nodes)
    {
      guint32 depth = self->nodes[node].depth;
      const char *name = gn_call_tree_get_name (self, node);
      gsize start = g_array_index (starts, gsize, depth);
      gsize length = strlen (name);
      gboolean matches = strncmp (path + start, name, length) == 0;

      if (matches && path[start + length] == '\0')
        return node;
      if (matches && path[start + length] == ';')
        {
          g_array_set_size (starts, depth + 2);
          g_array_index (starts, gsize, depth + 1) = start + length + 1;
          node++;
        }
      else
        node = self->nodes[node].end;
    }
  return *path == '\0' ? GN_TREE_TOP : GN_NONE;
}

static gsize
count_samples_before (const GnMetric *metric, guint32 location)
{
  gsize low = 0, high = metric->n_samples;

  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (metric->samples[middle].location < location)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

const GnSample *
gn_metric_get_samples_at (const GnMetric *metric, guint32 location, gsize *n_samples)
{
  gsize first = count_samples_before (metric, location);

  *n_samples = count_samples_before (metric, location + 1) - first;
  return *n_samples > 0 ? metric->samples + first : NULL;
}

gboolean
gn_metric_check_nested (const GnMetric *metric, GError **error)
{
  if (metric->overlaps)
    gn_refuse_value (
        error,
        /* Translators: %s is a metric */
        _ ("%s has only totals that overlap, without who called whom; record a profile "
           "with call paths instead"),
        metric->name);
  return !metric->overlaps;
}

int
gn_compare_ids (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (*(const guint32 *) a, *(const guint32 *) b);
}

static GnMoments
get_moments (const GnCallStats *stats)
{
  return (GnMoments){ stats->count, stats->mean,
                      stats->count > 1 ? stats->stddev * stats->stddev * (stats->count - 1) : 0 };
}

void
gn_call_stats_pool (GnCallStats *self, const GnCallStats *other)
{
  GnMoments all = get_moments (self), more = get_moments (other);

  if (!(other->count > 0))
    return;
  if (!(self->count > 0))
    {
      *self = *other;
      return;
    }

  gn_moments_merge (&all, &more);
  *self =
      (GnCallStats){ all.n, all.mean, fmin (self->min, other->min), fmax (self->max, other->max),
                     all.n > 1 ? gn_moments_get_deviation (&all) : 0 };
}

guint32
gn_call_tree_find_string (GnCallTree *self, const char *text)
{
  for (guint32 id = 0; id < gn_call_tree_get_n_strings (self); id++)
    if (strcmp (gn_call_tree_get_string (self, id), text) == 0)
      return id;
  return GN_NONE;
}

guint
gn_call_tree_find_metric (GnCallTree *self, const char *name)
{
  for (guint i = 0; i < self->n_metrics; i++)
    if (strcmp (self->metrics[i].name, name) == 0)
      return i;
  return GN_NONE;
}

gboolean
gn_metric_is_time (const GnMetric *metric)
{
  return !isnan (gn_unit_seconds (metric->unit));
}
