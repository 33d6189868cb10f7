/* Text measured in the cells of a terminal. All text here is printable (gn_text_printable()). */

#pragma once

#include "model/gn-name-set.h"

/* Wide characters take two cells, and combining ones none. */
guint gn_cells_count (const char *text);

void gn_cells_pad (GString *out, gint64 n_cells);

/* Returns: (transfer full): @name, shortened among @names (nullable) to at most @n_cells */
char *gn_cells_shorten (GnNameSet *names, const char *name, guint n_cells);

/* Appends @text and a newline, broken between words to end by cell @width (0: never). The text
 * starts at cell @indent, where @out already stands, and so do its later lines. */
void gn_cells_wrap (GString *out, const char *text, guint indent, guint width);
