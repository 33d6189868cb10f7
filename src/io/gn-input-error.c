#include "config.h"

#include "io/gn-input-error.h"

#include <glib/gi18n.h>

G_DEFINE_QUARK (GnInputError, gn_input_error)

char *
gn_input_message (const char *name, guint64 line, const char *cause)
{
  /* A library's message may quote half a character. */
  g_autofree char *valid = g_utf8_make_valid (cause, -1);

  if (line == 0)
    return g_strdup_printf ("%s: %s", name, valid);
  return g_strdup_printf ("%s:%" G_GUINT64_FORMAT ": %s", name, line, valid);
}

gboolean
gn_input_fail (GError **error, GnInputError code, const char *name, guint64 line,
               const char *format, ...)
{
  g_autofree char *cause = NULL;
  g_autofree char *message = NULL;
  va_list args;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  message = gn_input_message (name, line, cause);
  g_set_error_literal (error, GN_INPUT_ERROR, code, message);
  return FALSE;
}

gboolean
gn_input_fail_at_byte (GError **error, const char *name, guint64 offset, const char *cause)
{
  g_autofree char *place = g_strdup_printf ("%" G_GUINT64_FORMAT, offset);

  return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0,
                        /* Translators: a number, and what is wrong there */
                        _ ("The file is damaged at byte %s: %s"), place, cause);
}

gboolean
gn_error_is_cut (const GError *error)
{
  return g_error_matches (error, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT);
}

gboolean
gn_check_failure (const GError *failure, GError **error)
{
  if (failure != NULL)
    g_propagate_error (error, g_error_copy (failure));
  return failure == NULL;
}
