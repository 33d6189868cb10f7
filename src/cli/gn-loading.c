#include "config.h"

#include "cli/gn-loading.h"

#include <string.h>

#include "cli/gn-console.h"

gboolean
gn_is_address (const char *argument)
{
  g_autofree char *scheme = g_uri_parse_scheme (argument);

  return scheme != NULL && g_str_has_prefix (argument + strlen (scheme), "://");
}

GPtrArray *
gn_files_for_paths (const char *const *paths)
{
  GPtrArray *files = g_ptr_array_new_with_free_func (g_object_unref);

  for (; *paths != NULL; paths++)
    g_ptr_array_add (files, gn_is_address (*paths) ? g_file_new_for_uri (*paths)
                                                   : g_file_new_for_path (*paths));
  return files;
}

GnLoad *
gn_load_inputs (GPtrArray *inputs, GnLoadOptions *options, gboolean shows_skipped)
{
  g_autoptr (GnLoad) load = gn_load_new (NULL, GN_LOAD_REPLACE);
  g_autoptr (GError) error = NULL;
  GnProgressLine progress = gn_progress_line_start ();
  gboolean is_read =
      gn_load_run (load, inputs, options, gn_progress_line_update, &progress, NULL, &error);

  gn_progress_line_clear (&progress);
  if (!is_read)
    {
      gn_console_fail (error);
      return NULL;
    }
  if (shows_skipped)
    gn_console_say_all (GN_MESSAGE_SKIPPED, load->opened->skipped);
  gn_console_say_all (GN_MESSAGE_WARNING, load->opened->broken);
  gn_console_say_all (GN_MESSAGE_WARNING, load->opened->warnings);
  gn_console_say_all (GN_MESSAGE_ERROR, load->opened->errors);
  return g_steal_pointer (&load);
}
