#include "config.h"

#include "analysis/tree/gn-flat-profile.h"

#include "analysis/tree/gn-reducer.h"

G_DEFINE_TYPE (GnFlatProfile, gn_flat_profile, G_TYPE_OBJECT)

static void
gn_flat_profile_finalize (GObject *object)
{
  GnFlatProfile *self = GN_FLAT_PROFILE (object);

  g_clear_object (&self->tree);
  g_free (self->caption);
  g_free (self->inclusive);
  g_free (self->exclusive);
  g_free (self->calls);
  g_free (self->stats);
  g_free (self->rows);
  g_free (self->names);

  G_OBJECT_CLASS (gn_flat_profile_parent_class)->finalize (object);
}

static void
gn_flat_profile_class_init (GnFlatProfileClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_flat_profile_finalize;
}

static void
gn_flat_profile_init (GnFlatProfile *self)
{
  self->exclusive_sum = NAN;
}

static void
rank_names (GnFlatProfile *self, GnReducer *reducer)
{
  guint32 n_strings = gn_call_tree_get_n_strings (self->tree);
  g_autofree guint8 *presence = g_new0 (guint8, n_strings);

  gn_reducer_mark_measured (reducer, presence);
  self->names = g_new0 (guint32, n_strings);
  self->rows = g_new (guint32, n_strings);
  for (guint32 name = 0; name < n_strings; name++)
    {
      self->rows[name] = GN_NONE;
      if (presence[name] == GN_NODE_ABSENT)
        continue;
      self->names[self->n_names++] = name;
      self->exclusive_sum = gn_add_known (self->exclusive_sum, self->exclusive[name]);
    }

  self->ranking = gn_metric_has_self_values (self->metric) ? self->exclusive : self->inclusive;
  gn_sort_largest_first (self->names, self->n_names, self->ranking);
  for (guint32 row = 0; row < self->n_names; row++)
    self->rows[self->names[row]] = row;
}

GnFlatProfile *
gn_flat_profile_new (GnCallTree *tree, const GnSelection *selection, GCancellable *cancellable,
                     GError **error)
{
  GnCallTree *exact = gn_call_tree_get_routines (tree);
  g_autoptr (GnReducer) reducer =
      gn_reducer_new (exact != NULL ? exact : tree, selection, GN_KEY_NAME);
  g_autoptr (GnFlatProfile) self = g_object_new (GN_TYPE_FLAT_PROFILE, NULL);

  self->tree = g_object_ref (tree);
  self->metric = gn_call_tree_get_metric (exact != NULL ? exact : tree, selection->metric);
  self->inclusive = gn_reducer_compute (reducer, GN_QUANTITY_INCLUSIVE, cancellable);
  self->exclusive = gn_reducer_compute (reducer, GN_QUANTITY_EXCLUSIVE, cancellable);
  self->calls = gn_reducer_compute (reducer, GN_QUANTITY_CALLS, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;

  self->stats = gn_reducer_pool_stats (reducer);
  self->caption = gn_reducer_describe (reducer);
  rank_names (self, reducer);
  return g_steal_pointer (&self);
}
