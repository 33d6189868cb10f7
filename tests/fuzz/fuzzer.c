/* libFuzzer's entry points, for the target that GNOMON_FUZZ_TARGET names. */

#include "fuzz/gn-fuzz.h"

#include <stdlib.h>

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);

static const GnFuzzTarget *target = gn_fuzz_targets;

/* Stands in for GLib's. On one thread, an input covers the same code every time. */
guint
g_get_num_processors (void)
{
  return 1;
}

/* GLib ends a program with SIGTRAP, for which libFuzzer would not save the input. */
static void
log_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
    {
      g_printerr ("%s\n", message);
      abort ();
    }
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  g_log_set_default_handler (log_cb, NULL);
  /* An input may look like perf.data, and perf is not what is being tried. */
  g_setenv ("PATH", "/nonexistent", TRUE);
  while (target->name != NULL && g_strcmp0 (target->name, g_getenv ("GNOMON_FUZZ_TARGET")) != 0)
    target++;
  if (target->name == NULL)
    g_error ("GNOMON_FUZZ_TARGET names no target");
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  target->run ((const char *) data, size);
  return 0;
}
