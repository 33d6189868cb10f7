/* Numbers as people read them. Machine formats (CSV, JSON) do not come through here.
 *
 * A unit is a short string. Durations are "s", "ms", "us" and "ns"; others are shown as written
 * ("MB", "W", "%"). "" is a plain number, and NULL a unit that the file does not state.
 * The decimal mark is always a point, so that a figure is the same in every locale.
 */

#pragma once

#include "model/gn-text.h"

/* Returns: (transfer none): the usual spelling of a file's unit ("msec" gives "ms"), or @spelling
 * itself if it is no known unit */
const char *gn_unit_normalize (const char *spelling);

/* Returns: how many seconds one @unit is, or NaN if it is no duration */
double gn_unit_seconds (const char *unit);

/* Returns: what to multiply by to get from @from to @to, or NaN if they do not convert */
double gn_unit_factor (const char *from, const char *to);

/* Takes any letter case, so that "MJ" is the millijoule of a heading in capitals.
 * Returns: (nullable): the usual spelling, if it is that of a unit which converts to @unit */
const char *gn_unit_find_alike (const char *spelling, const char *unit);

/* Returns: (transfer container) (element-type utf8): those that @unit converts to, for a picker */
GPtrArray *gn_unit_list_alike (const char *unit);

/* Returns: the unit, as displayed, in which @value reads best ("ms", "µs", "min", "GB"), with
 * the multiplier in @factor. A unit without multiples comes back as it is; NULL gives "". */
const char *gn_unit_fit (const char *unit, double value, double *factor);

/* Returns: the value to fit @unit to, so that it suits both @a and @b, of which one may be NaN.
 * That is the larger, but minutes and hours must suit the smaller too. */
double gn_unit_choose_scale (const char *unit, double a, double b);

/* Each returns a new string; a missing (NaN) value gives "–".
 * @digits: significant digits that the source has, or 0 if it is exact. At most 3 are shown, or
 * all before the point if it has them. */
char *gn_format_quantity (double value, const char *unit, guint digits); /* "340 ms", "11.4 min" */
char *gn_format_number (double value, guint digits);                     /* "0.0123", "4096" */
char *gn_format_percent (double percent);                                /* "99.7%", "<0.1%" */
char *gn_format_change (double percent); /* likewise, with its sign: "+4.2%" */
char *gn_format_count (double count); /* every digit, grouped by thin spaces; a mean may be "2.5" */

/* Returns: (transfer full): a quantity with its sign: "+340 ms" */
char *gn_format_difference (double value, const char *unit, guint digits);

/* Returns: (transfer full): @number, already formatted, with the displayed @unit after it */
char *gn_format_with_unit (const char *number, const char *unit);

/* Appends @value as "%.*f" does in the C locale. Returns: @text */
GString *gn_append_fixed (GString *text, double value, int decimals);

/* Likewise, without the zeros that end a fraction. */
GString *gn_append_trimmed (GString *text, double value, int decimals);
