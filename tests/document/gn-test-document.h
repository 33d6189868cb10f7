/* Helpers for the tests of documents. Their profiles are synthetic folded stacks. */

#pragma once

#include "document/gn-load.h"
#include "support/gn-test-open.h"

/* Writes a profile called @name in which main takes @weight. */
void gn_test_write_profile (GnTestDir *dir, const char *name, guint weight);

/* Reads @path, to be applied to @document (nullable). Returns: (transfer full) */
GnLoad *gn_test_load (GnDocument *document, GnLoadMode mode, const char *path);
/* Does both. */
void gn_test_load_into (GnDocument *document, GnLoadMode mode, const char *path);

/* Returns: the listed run with that @label */
GnRunId gn_test_find_run (GnDocument *document, const char *label);

/* Returns: (transfer full): the mean of the listed runs with these @labels, parted by "|" */
GnRun *gn_test_average (GnDocument *document, const char *labels);

/* Fails unless the list is @expected: "NUMBER:LABEL" for each run, parted by "|", followed by "-"
 * if it is not ticked, "*" if it is current and "^" if it is the baseline. */
#define gn_assert_list(document, expected)                                                         \
  G_STMT_START                                                                                     \
  {                                                                                                \
    g_autofree char *list = gn_test_describe_list (document);                                      \
    g_assert_cmpstr (list, ==, expected);                                                          \
  }                                                                                                \
  G_STMT_END
char *gn_test_describe_list (GnDocument *document);
