/* Numbers from text, whatever the locale. The text needs no NUL, and all of it must be the number.
 */

#pragma once

#include <glib.h>

/* Takes decimal forms such as "54.", "-.5" and "1.08E-02", and gives the nearest double.
 * Also takes "NaN", "Inf" and "Infinity", in any case and with a sign. */
gboolean gn_parse_double (const char *text, gsize length, double *value);

/* Takes digits only, up to 2^64 - 1. */
gboolean gn_parse_uint64 (const char *text, gsize length, guint64 *value);
