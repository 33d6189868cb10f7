/* A table as a gnuplot data file: a line of quoted column names, then the rows, parted by tabs. */

#pragma once

#include "model/gn-table.h"

/* Text is quoted, and loses what could end the quotes or run a command. A missing cell is NaN.
 * Returns: (transfer full) */
GBytes *gn_table_to_gnuplot (GnTable *table);
