/* Dates as profilers write them, whatever the locale and the time zone of the reader. */

#pragma once

#include <glib.h>

/* Takes a day and a time of day in the order of ISO 8601, with dashes or slashes, or as strftime()
 * writes "%c" and "%D" in English. Without a zone, or with an ambiguous one, it is taken for UTC.
 * @text: (nullable). Returns: (transfer full) (nullable) */
GDateTime *gn_parse_date (const char *text);

/* Returns: (transfer full) (nullable): NULL unless @seconds can be a time since 1970, and not the
 * reading of a clock that started with the program or the machine */
GDateTime *gn_date_from_unix (double seconds);
