#include "config.h"

#include "analysis/tree/gn-explore.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/gn-format.h"

G_DEFINE_TYPE (GnMatches, gn_matches, G_TYPE_OBJECT)

static void
gn_matches_finalize (GObject *object)
{
  g_free (GN_MATCHES (object)->kinds);
  g_array_unref (GN_MATCHES (object)->nodes);

  G_OBJECT_CLASS (gn_matches_parent_class)->finalize (object);
}

static void
gn_matches_class_init (GnMatchesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_matches_finalize;
}

static void
gn_matches_init (GnMatches *self)
{
  self->nodes = g_array_new (FALSE, FALSE, sizeof (guint32));
}

static GnMatches *
matches_new (GnTreeValues *values)
{
  GnMatches *self = g_object_new (GN_TYPE_MATCHES, NULL);

  self->kinds = g_new0 (guint8, gn_call_tree_get_n_nodes (values->tree));
  self->total = gn_metric_has_self_values (values->metric) ? 0 : NAN;
  return self;
}

static void
add_match (GnMatches *self, GnTreeValues *values, guint32 node)
{
  g_array_append_val (self->nodes, node);
  self->kinds[node] = GN_MATCH_HERE;
  for (node = values->nodes[node].parent; node != GN_NONE && self->kinds[node] == GN_MATCH_NOTHING;
       node = values->nodes[node].parent)
    self->kinds[node] = GN_MATCH_BELOW;
}

GnMatches *
gn_search (GnTreeValues *values, const GnPattern *pattern)
{
  g_autofree guint8 *matches = gn_pattern_match (pattern, values->tree);
  GnMatches *self = matches_new (values);
  guint32 counted_until = 0;

  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (values->tree); node++)
    {
      if (!matches[node] || values->presence[node] != GN_NODE_MEASURED)
        continue;
      add_match (self, values, node);
      if (node >= counted_until && !isnan (values->inclusive[node]))
        {
          self->total += values->inclusive[node];
          counted_until = values->nodes[node].end;
        }
    }
  gn_sort_largest_first ((gpointer) self->nodes->data, self->nodes->len, values->inclusive);
  return self;
}

char *
gn_matches_describe (GnMatches *self, GnTreeValues *values)
{
  guint n = self->nodes->len;
  g_autofree char *total =
      gn_format_quantity (self->total, values->metric->unit, values->metric->digits);
  g_autofree char *share = gn_format_percent (100 * self->total / values->inclusive[GN_TREE_TOP]);

  if (n == 0 || isnan (self->total))
    return g_strdup_printf (ngettext ("%u match", "%u matches", n), n);
  return g_strdup_printf (ngettext ("%u match, %s (%s)", "%u matches, %s (%s)", n), n, total,
                          share);
}

/* Of equals, the first name in byte order. Returns: GN_NONE for a leaf */
static guint32
find_largest_child (GnTreeValues *values, guint32 node)
{
  guint32 n_children;
  const guint32 *children = gn_tree_values_get_children (values, node, &n_children);
  guint32 best = n_children > 0 ? children[0] : GN_NONE;

  for (guint32 i = 1; i < n_children && values->inclusive[children[i]] == values->inclusive[best];
       i++)
    if (strcmp (gn_call_tree_get_name (values->tree, children[i]),
                gn_call_tree_get_name (values->tree, best)) < 0)
      best = children[i];
  return best;
}

GnMatches *
gn_find_hot_path (GnTreeValues *values, guint32 root)
{
  GnMatches *self = matches_new (values);
  guint32 node = root != GN_TREE_TOP ? root : find_largest_child (values, root);

  while (node != GN_NONE)
    {
      guint32 child = find_largest_child (values, node);

      add_match (self, values, node);
      self->total = values->inclusive[node];
      node = child != GN_NONE && values->inclusive[child] > 0 &&
                     values->inclusive[child] >= values->inclusive[node] / 2
                 ? child
                 : GN_NONE;
    }
  return self;
}

static gpointer
copy_by_node (GnTreeValues *values, gconstpointer array, gsize size)
{
  gsize n_bytes = size * gn_call_tree_get_n_nodes (values->tree);

  return array != NULL ? memcpy (g_malloc (n_bytes), array, n_bytes) : NULL;
}

GnTreeValues *
gn_prune (GnTreeValues *values, double percent)
{
  GnTreeValues *self = gn_tree_values_new (values->tree, &values->selection);
  double least = values->inclusive[GN_TREE_TOP] * percent / 100;
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  self->inclusive = copy_by_node (values, values->inclusive, sizeof (double));
  self->exclusive = copy_by_node (values, values->exclusive, sizeof (double));
  self->calls = copy_by_node (values, values->calls, sizeof (double));
  self->stats = copy_by_node (values, values->stats, sizeof (GnCallStats));
  /* Translators: what was measured, and a number */
  self->caption = g_strdup_printf (_ ("%s, pruned below %s%%"), values->caption,
                                   g_ascii_formatd (number, sizeof number, "%g", percent));

  /* Roots stay, as there is nobody to take their values. */
  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (values->tree);)
    {
      guint32 parent = values->nodes[node].parent;

      if (parent == GN_TREE_TOP || !(values->inclusive[node] < least))
        {
          self->presence[node] =
              values->presence[node] == GN_NODE_MEASURED ? GN_NODE_MEASURED : GN_NODE_ABSENT;
          node++;
          continue;
        }
      self->exclusive[parent] += values->inclusive[node];
      node = values->nodes[node].end;
    }
  gn_tree_values_link (self);
  return self;
}
