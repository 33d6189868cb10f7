#include "config.h"

#include <glib/gi18n.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "cli/gn-command.h"
#include "cli/gn-figures-command.h"
#include "cli/gn-help.h"
#include "cli/gn-loading.h"
#include "io/gn-language.h"
#include "io/gn-output.h"
#include "views/gn-views.h"

#define VERSION_LINE "gnomon-cli " PACKAGE_VERSION "\n"

/* GLib would abort, and leave a core file as large as the memory limit. */
static void
fatal_error_cb (const char *domain, GLogLevelFlags level, const char *message, gpointer data)
{
  if (strstr (message, "failed to allocate") == NULL)
    {
      g_log_default_handler (domain, level, message, data);
      return;
    }
  gn_output_clean_up ();
  gn_console_say (GN_MESSAGE_ERROR, _ ("There is not enough memory for this input"));
  _Exit (GN_EXIT_TROUBLE);
}

static void
set_up (char **argv)
{
  gn_language_set_up ();
  g_set_prgname ("gnomon-cli");
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, fatal_error_cb, NULL);

  /* Plain paths need no session bus to ask about mounts, and a login node has none. */
  while (*argv != NULL && !gn_is_address (*argv))
    argv++;
  if (*argv == NULL)
    g_setenv ("GIO_USE_VFS", "local", FALSE);

  /* Both become failed writes, which leave no temporary file behind. */
  signal (SIGPIPE, SIG_IGN);
  signal (SIGXFSZ, SIG_IGN);
  gn_output_clean_up_on_signals ();
}

/* @help: (transfer full) */
static GnExitStatus
print_help (char *help)
{
  GnExitStatus status = gn_console_print (help);

  g_free (help);
  return status;
}

/* @command: (nullable): what stands where a command should */
static GnExitStatus
refuse_command (const char *command)
{
  g_autoptr (GPtrArray) views = gn_views_list ();
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *valid = NULL;

  for (guint i = 0; i < views->len; i++)
    if (GN_VIEW_GET_CLASS (g_ptr_array_index (views, i))->flag == NULL)
      g_ptr_array_add (names, (char *) GN_VIEW_GET_CLASS (g_ptr_array_index (views, i))->command);
  g_ptr_array_add (names, (char *) gn_figures_command.name);
  valid = gn_view_list_names (names);

  if (command == NULL)
    gn_console_say (GN_MESSAGE_ERROR, _ ("Name a command: %s"), valid);
  else
    gn_console_say (GN_MESSAGE_ERROR, _ ("“%s” is not a command. Start with one of: %s"), command,
                    valid);
  gn_console_say (GN_MESSAGE_NOTE, _ ("“gnomon-cli --help” has examples."));
  return GN_EXIT_TROUBLE;
}

/* @argv starts with the command. */
static GnExitStatus
run_command (char **argv, gboolean wants_help)
{
  g_autoptr (GnView) view = gn_views_create_for_command ((const char *const *) argv);
  g_autoptr (GnCommandLine) line = NULL;
  g_autoptr (GError) error = NULL;

  if (view == NULL && strcmp (argv[0], gn_figures_command.name) != 0)
    return refuse_command (argv[0]);

  line = view != NULL ? gn_command_line_new (view) : gn_figures_command_line_new ();
  if (!wants_help && !gn_command_line_parse (line, argv, &error))
    {
      gn_console_say (GN_MESSAGE_ERROR, "%s", error->message);
      gn_console_say (GN_MESSAGE_NOTE, _ ("“gnomon-cli %s --help” lists the options."), argv[0]);
      return GN_EXIT_TROUBLE;
    }

  if (wants_help || gn_command_line_asks_for (line, "help"))
    return print_help (gn_help_for_command (line));
  if (gn_command_line_asks_for (line, "version"))
    return gn_console_print (VERSION_LINE);
  if (gn_command_line_writes_data (line))
    gn_language_drop ();
  return view != NULL ? gn_command_run (line) : gn_figures_command_run (line);
}

int
main (int argc, char **argv)
{
  static const char *const help_words[] = { "--help", "-h", "help", NULL };

  set_up (argv);

  if (argc < 2)
    return refuse_command (NULL);
  if (strcmp (argv[1], "--version") == 0)
    return gn_console_print (VERSION_LINE);
  if (g_strv_contains (help_words, argv[1]))
    return argc > 2 ? run_command (argv + 2, TRUE) : print_help (gn_help_for_program ());
  return run_command (argv + 1, FALSE);
}
