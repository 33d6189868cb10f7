#include "config.h"

#include "cli/gn-console.h"

#include <gio/gunixoutputstream.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "model/gn-text.h"
#include "writers/tables/gn-cells.h"

#define DEFAULT_WIDTH 80
#define MAX_WIDTH 10000
#define PROGRESS_DELAY (G_USEC_PER_SEC / 3)
#define PROGRESS_INTERVAL (G_USEC_PER_SEC / 10)
#define CLEAR_LINE "\r\033[K"

static const char *
get_variable (const char *name)
{
  return g_getenv (name) != NULL ? g_getenv (name) : "";
}

static gboolean
is_dumb (void)
{
  return strcmp (get_variable ("TERM"), "dumb") == 0;
}

/* What the descriptor @fd leads to, with regard to NO_COLOR and COLUMNS. */
static GnTerminal
get_terminal (int fd)
{
  GnTerminal terminal = { .is_terminal = isatty (fd) };
  guint64 columns;
  struct winsize size;

  if (!terminal.is_terminal)
    return terminal;

  terminal.use_color = *get_variable ("NO_COLOR") == '\0' && !is_dumb ();
  if (g_ascii_string_to_unsigned (get_variable ("COLUMNS"), 10, 1, MAX_WIDTH, &columns, NULL))
    terminal.width = columns;
  else if (ioctl (fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0)
    terminal.width = size.ws_col;
  else
    terminal.width = DEFAULT_WIDTH;
  return terminal;
}

void
gn_console_say (GnMessageKind kind, const char *format, ...)
{
  static const struct
  {
    const char *word;
    int color;
  } kinds[] = {
    [GN_MESSAGE_NOTE] = { N_ ("note:"), 36 },
    [GN_MESSAGE_SKIPPED] = { N_ ("skipped:"), 36 },
    [GN_MESSAGE_WARNING] = { N_ ("warning:"), 33 },
    [GN_MESSAGE_ERROR] = { N_ ("error:"), 31 },
  };
  g_autofree char *message = NULL;
  g_autofree char *printable = NULL;
  va_list args;

  va_start (args, format);
  message = g_strdup_vprintf (format, args);
  va_end (args);
  printable = gn_text_printable (message);

  if (get_terminal (STDERR_FILENO).use_color)
    fprintf (stderr, "\033[1;%dm%s\033[0m %s\n", kinds[kind].color, _ (kinds[kind].word),
             printable);
  else
    fprintf (stderr, "%s: %s %s\n", g_get_prgname (), _ (kinds[kind].word), printable);
}

void
gn_console_say_all (GnMessageKind kind, GPtrArray *messages)
{
  for (guint i = 0; i < messages->len; i++)
    gn_console_say (kind, "%s", (const char *) g_ptr_array_index (messages, i));
}

GnExitStatus
gn_console_fail (const GError *error)
{
  gn_console_say (GN_MESSAGE_ERROR, "%s", error->message);
  return GN_EXIT_TROUBLE;
}

GOutputStream *
gn_console_open_output (void)
{
  return g_unix_output_stream_new (STDOUT_FILENO, FALSE);
}

GnExitStatus
gn_console_judge_output (const GError *error)
{
  if (error == NULL || g_error_matches (error, G_IO_ERROR, G_IO_ERROR_BROKEN_PIPE))
    return GN_EXIT_DONE;
  gn_console_say (GN_MESSAGE_ERROR, _ ("standard output: %s"), error->message);
  return GN_EXIT_TROUBLE;
}

GnExitStatus
gn_console_print (const char *text)
{
  g_autoptr (GOutputStream) stream = gn_console_open_output ();
  g_autoptr (GError) error = NULL;

  g_output_stream_write_all (stream, text, strlen (text), NULL, NULL, &error);
  return gn_console_judge_output (error);
}

GnExitStatus
gn_console_print_result (GnResult *result, GnTableStyle *style)
{
  g_autoptr (GOutputStream) stream = gn_console_open_output ();
  g_autoptr (GError) error = NULL;
  GnTerminal terminal = get_terminal (STDOUT_FILENO);

  gn_result_write (result, gn_table_style_get_format (style), style, &terminal, stream, NULL,
                   &error);
  return gn_console_judge_output (error);
}

GnProgressLine
gn_progress_line_start (void)
{
  return (GnProgressLine){ get_terminal (STDERR_FILENO), g_get_monotonic_time () + PROGRESS_DELAY };
}

void
gn_progress_line_update (double fraction, const char *name, gpointer data)
{
  GnProgressLine *self = data;
  g_autofree char *text = NULL;
  g_autofree char *printable = NULL;
  g_autofree char *line = NULL;

  if (!self->terminal.is_terminal || is_dumb () || g_get_monotonic_time () < self->next_update)
    return;

  text = g_strdup_printf (_ ("%3d%% reading %s"), (int) (fraction * 100), name != NULL ? name : "");
  printable = gn_text_printable (text);
  line = gn_cells_shorten (NULL, printable, self->terminal.width - 1);
  fprintf (stderr, CLEAR_LINE "%s", line);
  self->is_shown = TRUE;
  self->next_update = g_get_monotonic_time () + PROGRESS_INTERVAL;
}

void
gn_progress_line_clear (GnProgressLine *self)
{
  if (self->is_shown)
    fputs (CLEAR_LINE, stderr);
  self->is_shown = FALSE;
}
