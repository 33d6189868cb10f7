/* Takes long lists of bare numbers out of a YAML text, as libyaml spends several allocations on
 * each item, and most of a profile of many ranks is such lists.
 *
 * The text is not parsed here, so a list may turn out to be part of a comment or a string. Whoever
 * parses what is left must meet every placeholder as a plain scalar, or else parse the original.
 */

#pragma once

#include <glib.h>

/* The one item that is left in each list: U+E000, for private use. */
#define GN_YAML_PLACEHOLDER "\xee\x80\x80"

/* Appends to @lists (element-type const char *) where the items of each list start in @text.
 * Returns: (transfer full) (nullable): what is left, with all its line breaks; NULL if nothing was
 * taken out */
GString *gn_yaml_lift_lists (const char *text, gsize length, GPtrArray *lists);

/* Steps through one of those lists, and adds the line breaks before the item to @line.
 * Returns: (nullable): the item at @cursor, or NULL after the last */
const char *gn_yaml_next_lifted (const char **cursor, gsize *length, guint64 *line);
