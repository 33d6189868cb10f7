/* The inside of a GnCsv, for the files that split its rows and convert its numbers. */

#pragma once

#include "io/gn-csv.h"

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
  char decimal_mark;      /* once a number has shown it */
  gboolean assumed_point; /* in a number such as 1.234, before that */
  GError *error;
};
