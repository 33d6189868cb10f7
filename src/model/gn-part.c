#include "config.h"

#include "model/gn-part.h"

typedef struct
{
  GnPartFunc func;
  char *key;
  GnPart *answer;
} Cached;

typedef struct
{
  GMutex lock;
  GArray *cache; /* Cached */
} GnPartPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (GnPart, gn_part, G_TYPE_OBJECT)

static void
clear_cached (gpointer data)
{
  g_free (((Cached *) data)->key);
  g_object_unref (((Cached *) data)->answer);
}

static void
gn_part_finalize (GObject *object)
{
  GnPartPrivate *priv = gn_part_get_instance_private (GN_PART (object));

  g_mutex_clear (&priv->lock);
  g_array_unref (priv->cache);

  G_OBJECT_CLASS (gn_part_parent_class)->finalize (object);
}

static void
gn_part_class_init (GnPartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_part_finalize;
}

static void
gn_part_init (GnPart *self)
{
  GnPartPrivate *priv = gn_part_get_instance_private (self);

  g_mutex_init (&priv->lock);
  priv->cache = g_array_new (FALSE, FALSE, sizeof (Cached));
  g_array_set_clear_func (priv->cache, clear_cached);
}

/* Returns: (transfer full) (nullable): the answer that is kept for @key, or else @made, kept from
 * now on */
static GnPart *
consult_cache (GnPart *self, GnPartFunc func, const char *key, GnPart *made)
{
  GnPartPrivate *priv = gn_part_get_instance_private (self);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&priv->lock);

  for (guint i = priv->cache->len; i-- > 0;)
    {
      const Cached *cached = &g_array_index (priv->cache, Cached, i);

      if (cached->func == func && g_strcmp0 (cached->key, key) == 0)
        return g_object_ref (cached->answer);
      if (cached->func == func && made != NULL)
        g_array_remove_index_fast (priv->cache, i);
    }
  if (made == NULL)
    return NULL;
  g_array_append_vals (priv->cache, &(Cached){ func, g_strdup (key), g_object_ref (made) }, 1);
  return g_object_ref (made);
}

/* The work is done outside the lock, so the window never waits for a worker. Of two threads that
 * both do it, both get the answer of the first. */
GnPart *
gn_part_dup_cached (GnPart *self, GnPartFunc func, const char *key, gconstpointer input,
                    GCancellable *cancellable, GError **error)
{
  GnPart *known = consult_cache (self, func, key, NULL);
  g_autoptr (GnPart) made = known == NULL ? func (self, input, cancellable, error) : NULL;

  return made != NULL ? consult_cache (self, func, key, made) : known;
}

GnPart *
gn_part_get_cached (GnPart *self, GnPartFunc func, GCancellable *cancellable)
{
  g_autoptr (GnPart) answer = gn_part_dup_cached (self, func, NULL, NULL, cancellable, NULL);

  return answer;
}
