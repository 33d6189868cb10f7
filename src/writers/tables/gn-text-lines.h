/* Which rows a table written as text shows, and where its paths stand in their tree. */

#pragma once

#include "model/gn-table.h"

#define GN_NO_ROW G_MAXSIZE

typedef struct
{
  gsize row; /* GN_NO_ROW for an ancestor that is there only to complete the tree */

  GnCallTree *tree; /* NULL, and the rest 0, in a table that is no outline */
  guint32 node;
  guint32 level;    /* 0 at the left edge */
  guint32 branches; /* bit n: level n goes on below this line */
} GnTextLine;

/* @outline: the column with GN_LAYOUT_OUTLINE, or GN_NONE. @max_rows: the first so many, or of an
 * outline the largest. @max_level: below 32; deeper lines are indented no further.
 * Returns: (transfer full) (element-type GnTextLine) */
GArray *gn_text_lines_new (GnTable *table, guint outline, gsize max_rows, guint max_level);

/* Appends the branches that lead to @line, and past @max_level its depth. */
void gn_text_line_append_branches (const GnTextLine *line, guint max_level, GString *out);
