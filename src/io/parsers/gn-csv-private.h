/* The inside of a GnCsv, for the files that split its rows and convert its numbers. */

#pragma once

#include "io/parsers/gn-csv.h"

typedef struct
{
  GnCsvRow row;
  guint capacity;
} GnCsvSplitter;

struct _GnCsv
{
  GnSource *source;
  GnLines *lines;
  GnCsvSplitter splitter;
  GString *text; /* a copy of what was split, where the line itself will not do */
  char separator;
  GArray *starts;          /* (nullable) guint: of each aligned column, in characters */
  gboolean is_aligned;     /* with blanks, in place of the separator */
  char decimal_mark;       /* once a number has shown it */
  gboolean has_read_point; /* in a number that can be read in no other way, such as 0.5 */
  gboolean assumed_point;  /* in one such as 1.234, before that */
  GError *error;
};

/* Splits the row @text of an aligned table in place. Returns: FALSE if it is the rule of dashes */
gboolean gn_csv_split_aligned (GnCsv *self, char *text);
void gn_csv_splitter_add (GnCsvSplitter *self, char *start, char *end);
