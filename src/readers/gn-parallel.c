#include "config.h"

#include "readers/gn-parallel.h"

/* More gain little on reading, and a login node is shared. */
#define MAX_THREADS 16

typedef struct
{
  GnParallelFunc func;
  gpointer data;
  GCancellable *cancellable;
  guint cores_each;
} Loop;

/* Inside a loop: how many cores a nested one may use. */
static GPrivate cores;

static void
pool_cb (gpointer number, gpointer data)
{
  Loop *loop = data;

  g_private_set (&cores, GUINT_TO_POINTER (loop->cores_each));
  if (!g_cancellable_is_cancelled (loop->cancellable))
    loop->func (GPOINTER_TO_UINT (number) - 1, loop->data);
  g_private_set (&cores, NULL);
}

void
gn_parallel_for (guint n, GnParallelFunc func, gpointer data, GCancellable *cancellable)
{
  guint share = GPOINTER_TO_UINT (g_private_get (&cores));
  guint n_cores = share > 0 ? share : MIN (g_get_num_processors (), MAX_THREADS);
  guint n_threads = CLAMP (n, 1, n_cores);
  Loop loop = { func, data, cancellable, n_cores / n_threads };
  GThreadPool *pool =
      n_threads > 1 ? g_thread_pool_new (pool_cb, &loop, (int) n_threads, TRUE, NULL) : NULL;
  /* A login node may refuse to start any. */
  gboolean has_threads = pool != NULL && g_thread_pool_get_num_threads (pool) > 0;

  for (guint i = 0; i < n && !g_cancellable_is_cancelled (cancellable); i++)
    if (has_threads)
      g_thread_pool_push (pool, GUINT_TO_POINTER (i + 1), NULL);
    else
      func (i, data);
  if (pool != NULL)
    g_thread_pool_free (pool, FALSE, TRUE);
}
