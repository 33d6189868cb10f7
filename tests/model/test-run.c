#include "config.h"

#include "model/breakdown/gn-breakdown.h"

#define N_THREADS 8

static int n_made;

static GnPart *
make (GnPart *part, gconstpointer input, GCancellable *cancellable, GError **error)
{
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  g_atomic_int_inc (&n_made);
  g_thread_yield ();
  return GN_PART (gn_breakdown_new (GPOINTER_TO_UINT (input)));
}

static guint
ask (GnPart *part, const char *key, guint digits)
{
  g_autoptr (GnPart) answer =
      gn_part_dup_cached (part, make, key, GUINT_TO_POINTER (digits), NULL, NULL);

  return gn_breakdown_get_digits (GN_BREAKDOWN (answer));
}

static void
test_last_key (void)
{
  g_autoptr (GnPart) part = GN_PART (gn_breakdown_new (0));
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  n_made = 0;
  g_cancellable_cancel (cancelled);
  g_assert_cmpuint (ask (part, "two", 2), ==, 2);
  g_assert_null (gn_part_dup_cached (part, make, "three", NULL, cancelled, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpuint (ask (part, "two", 2), ==, 2);
  g_assert_cmpint (n_made, ==, 1);
  g_assert_cmpuint (ask (part, "three", 3), ==, 3);
  g_assert_cmpuint (ask (part, "two", 2), ==, 2);
  g_assert_cmpint (n_made, ==, 3);
}

static gpointer
ask_in_thread (gpointer part)
{
  return gn_part_get_cached (part, make, NULL);
}

static void
test_threads (void)
{
  GnPart *part = GN_PART (gn_breakdown_new (0));
  GThread *threads[N_THREADS];
  gpointer answer;

  for (guint i = 0; i < N_THREADS; i++)
    threads[i] = g_thread_new (NULL, ask_in_thread, part);
  answer = ask_in_thread (part);
  for (guint i = 0; i < N_THREADS; i++)
    g_assert_true (g_thread_join (threads[i]) == answer);

  g_object_add_weak_pointer (answer, &answer);
  g_object_unref (part);
  g_assert_null (answer);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/run/cache/last-key", test_last_key);
  g_test_add_func ("/run/cache/threads", test_threads);
  return g_test_run ();
}
