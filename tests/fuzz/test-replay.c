/* Runs every fuzz target on its seeds, and on the inputs that once showed a fault. */

#include "fuzz/gn-fuzz.h"
#include "support/gn-test.h"

static void
test_replay (gconstpointer data)
{
  const GnFuzzTarget *target = data;
  g_autoptr (GPtrArray) seeds = gn_fuzz_load_seeds (target, gn_test_fixture ("."));

  g_assert_cmpuint (seeds->len, >, 0);
  for (guint i = 0; i < seeds->len; i++)
    {
      const GnTestFile *seed = seeds->pdata[i];

      g_test_message ("%s", seed->name);
      target->run (seed->contents->str, seed->contents->len);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (const GnFuzzTarget *target = gn_fuzz_targets; target->name != NULL; target++)
    {
      g_autofree char *path = g_strconcat ("/fuzz/", target->name, NULL);

      g_test_add_data_func (path, target, test_replay);
    }
  return g_test_run ();
}
