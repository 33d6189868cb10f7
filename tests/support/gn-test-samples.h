/* A small synthetic sample of every text format and of some binary ones, and what opening one
 * gives. */

#pragma once

#include "support/gn-test-files.h"
#include "support/gn-test-open.h"

typedef struct
{
  const char *path;   /* below tests/fixtures: a file or a folder */
  const char *name;   /* (nullable): of a routine, kernel or the like that the results show */
  const char *tables; /* (nullable): a pattern for those of its files that are CSV */
  int header;         /* the line of their header, from 0; -1 if they have none */
  gboolean is_binary;
} GnTestSample;

/* Ends with a NULL path. */
extern const GnTestSample gn_test_samples[];

/* Opens @file, with the fixtures' panels for a workload. Returns: (transfer full) */
GnOpened *gn_test_open_sample (GFile *file);

/* Returns: (transfer full): the errors and warnings of @opened and of its runs, a line each */
char *gn_test_dump_messages (GnOpened *opened);

/* Returns: (transfer full): the CSV that each view of measurements gives for @opened */
char *gn_test_dump_results (GnOpened *opened);

/* Adds a test "@prefix/PATH" for each sample, which @func is given. */
void gn_test_add_for_samples (const char *prefix, GTestDataFunc func);
