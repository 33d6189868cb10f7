/* One cell of a table for people, with the unit of time and the decimals that the user chose. */

#pragma once

#include "model/gn-table.h"
#include "writers/tables/gn-table-style.h"

typedef struct
{
  const char *time_unit; /* nullable */
  int decimals;          /* or -1 */
} GnCellStyle;

GnCellStyle gn_cell_style_from (GnTableStyle *style);

/* Returns: (transfer full): the cell, a path being spelt out */
char *gn_cell_style_format (const GnCellStyle *self, GnTable *table, gsize row, guint column);
