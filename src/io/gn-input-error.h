/* What can be wrong with the contents of a file. Failures to get at them are G_IO_ERROR. */

#pragma once

#include <glib.h>

#define GN_INPUT_ERROR (gn_input_error_quark ())

typedef enum
{
  GN_INPUT_ERROR_MALFORMED,
  GN_INPUT_ERROR_CUT,      /* sound as far as it goes, but it ends too soon */
  GN_INPUT_ERROR_LIMIT,    /* see gn-limits.h */
  GN_INPUT_ERROR_NO_DATA,  /* sound, but without the measurements asked for */
  GN_INPUT_ERROR_ENCODING, /* not text in the encoding that it was read in */
} GnInputError;

GQuark gn_input_error_quark (void);

/* Returns: (transfer full): "@name:@line: @cause", or without the line if that is 0 */
char *gn_input_message (const char *name, guint64 line, const char *cause);

/* Sets @error to a gn_input_message(). Returns: FALSE */
gboolean gn_input_fail (GError **error, GnInputError code, const char *name, guint64 line,
                        const char *format, ...) G_GNUC_PRINTF (5, 6);

/* For a binary file, which has no lines: GN_INPUT_ERROR_MALFORMED at @offset. Returns: FALSE */
gboolean gn_input_fail_at_byte (GError **error, const char *name, guint64 offset,
                                const char *cause);

/* @error: (nullable) */
gboolean gn_error_is_cut (const GError *error);

/* Copies an earlier @failure (nullable) into @error. Returns: whether there is none */
gboolean gn_check_failure (const GError *failure, GError **error);
