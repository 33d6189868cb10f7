/* Numbers from text, whatever the locale. The text needs no NUL, and all of it must be the number.
 */

#pragma once

#include <glib.h>

/* Takes decimal forms such as "54.", "-.5" and "1.08E-02", and gives the nearest double.
 * Also takes "NaN", "Inf" and "Infinity", in any case and with a sign. */
gboolean gn_parse_double (const char *text, gsize length, double *value);

/* For a time or a reading, which has no thousands marks, but may have a decimal comma. */
gboolean gn_parse_reading (const char *text, gsize length, double *value);

/* Whether @text, which ends in a NUL, is a word that tables have in place of a number: "N/A". */
gboolean gn_is_missing_number (const char *text);

/* Takes digits only, up to 2^64 - 1. */
gboolean gn_parse_uint64 (const char *text, gsize length, guint64 *value);

/* For a @value that is the unsigned number at the start of @text, in any notation, times a power of
 * ten: gives the nearest @whole number from the digits, which a double may not hold, and the @step
 * of the last of them, which is at least 1. Returns: FALSE if that is beyond 63 bits */
gboolean gn_recover_digits (const char *text, double value, gint64 *whole, gint64 *step);

/* Appends the digits at @text to @number, which more than 19 overflow. Returns: how many */
static inline guint
gn_take_digits (const char *text, guint64 *number)
{
  guint n = 0;

  for (; (guchar) (text[n] - '0') < 10; n++)
    *number = *number * 10 + (text[n] - '0');
  return n;
}
