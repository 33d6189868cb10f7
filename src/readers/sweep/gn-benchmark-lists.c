#include "config.h"

#include "readers/sweep/gn-benchmark-lists.h"

#include <glib/gi18n.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-lines.h"
#include "model/energy/gn-sweep.h"

#define MAX_WARNINGS 10

/* @warns: whether a name that the sweep lacks is worth a warning */
static gboolean
apply (GnRun *run, const char *path, gboolean warns, GnEncoding *encoding,
       GCancellable *cancellable, GError **error)
{
  GnSweep *sweep = gn_run_get_sweep (run);
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  g_autoptr (GnSource) source = gn_source_new (file, path, cancellable);
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GHashTable) kept = g_hash_table_new (NULL, NULL);
  guint n_unknown = 0;
  GnLine line;

  gn_source_set_encoding (source, encoding);
  while (gn_lines_next (lines, &line))
    {
      const char *name = g_strstrip (line.text);
      const GnBenchmark *benchmark = gn_sweep_find_benchmark (sweep, name);

      if (benchmark != NULL)
        g_hash_table_add (kept, (gpointer) benchmark);
      else if (warns && *name != '\0' && *name != '#' && n_unknown++ < MAX_WARNINGS)
        gn_run_warn (run, _ ("%s:%u: the sweep has no benchmark “%s”"), path, (guint) line.number,
                     name);
    }
  if (!gn_lines_check (lines, error))
    return FALSE;
  if (g_hash_table_size (kept) == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, path, 0,
                          _ ("names none of the benchmarks of %s"), gn_run_get_source (run));

  gn_sweep_keep_benchmarks (sweep, kept);
  return TRUE;
}

void
gn_benchmark_lists_apply (GnOpened *opened, GnLoadOptions *options, GnEncoding *encoding,
                          GCancellable *cancellable)
{
  const char *const *paths = gn_options_get_list (options, "benchmarks");
  guint n_paths = g_strv_length ((char **) paths);
  g_autoptr (GPtrArray) sweeps = g_ptr_array_new ();

  for (guint i = 0; n_paths > 0 && i < opened->runs->len; i++)
    if (gn_run_get_sweep (opened->runs->pdata[i]) != NULL)
      g_ptr_array_add (sweeps, opened->runs->pdata[i]);

  if (n_paths > 1 && sweeps->len > 0 && n_paths != sweeps->len)
    {
      g_ptr_array_add (
          opened->errors,
          g_strdup_printf (
              _ ("There are %u lists of benchmarks: give one, or as many as there are sweeps (%u)"),
              n_paths, sweeps->len));
      for (guint i = 0; i < sweeps->len; i++)
        g_ptr_array_remove (opened->runs, sweeps->pdata[i]);
      return;
    }

  for (guint i = 0; i < sweeps->len; i++)
    {
      g_autoptr (GError) error = NULL;

      if (apply (sweeps->pdata[i], paths[n_paths > 1 ? i : 0], n_paths == sweeps->len, encoding,
                 cancellable, &error))
        continue;
      g_ptr_array_add (opened->errors, g_strdup (error->message));
      g_ptr_array_remove (opened->runs, sweeps->pdata[i]);
    }
}
