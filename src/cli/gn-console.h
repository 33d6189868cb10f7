/* Standard output and standard error. Everything is written as UTF-8, whatever the locale. */

#pragma once

#include "views/gn-result.h"

typedef enum
{
  GN_EXIT_DONE = 0,
  GN_EXIT_CHECK_FAILED = 1,
  GN_EXIT_TROUBLE = 2, /* bad usage, unreadable input or a failed write */
} GnExitStatus;

typedef enum
{
  GN_MESSAGE_NOTE,
  GN_MESSAGE_SKIPPED,
  GN_MESSAGE_WARNING,
  GN_MESSAGE_ERROR,
} GnMessageKind;

/* A message on standard error, made printable. */
void gn_console_say (GnMessageKind kind, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* @messages: (element-type utf8) */
void gn_console_say_all (GnMessageKind kind, GPtrArray *messages);
/* Says @error. Returns: GN_EXIT_TROUBLE */
GnExitStatus gn_console_fail (const GError *error);

/* Returns: (transfer full): standard output, unbuffered */
GOutputStream *gn_console_open_output (void);
/* How writing to it ended. Reports @error (nullable), unless the reader of a pipe merely left. */
GnExitStatus gn_console_judge_output (const GError *error);
GnExitStatus gn_console_print (const char *text);
GnExitStatus gn_console_print_result (GnResult *result, GnTableStyle *style);

/* A line of progress on standard error, if that is a terminal and the work takes a while. */
typedef struct
{
  GnTerminal terminal;
  gint64 next_update;
  gboolean is_shown;
} GnProgressLine;

GnProgressLine gn_progress_line_start (void);
/* A GnProgressFunc; @data is the line. */
void gn_progress_line_update (double fraction, const char *name, gpointer data);
void gn_progress_line_clear (GnProgressLine *self);
