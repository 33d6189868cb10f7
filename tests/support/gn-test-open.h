/* Helpers for the tests of parsers and readers. */

#pragma once

#include "io/gn-source.h"
#include "model/tree/gn-call-tree.h"
#include "readers/gn-opener.h"
#include "support/gn-test.h"

/* Returns: (transfer full): a source over a new file in @dir, which it calls "input" */
GnSource *gn_test_source_new (GnTestDir *dir, const char *contents, gssize length);

/* Returns: (transfer full) */
char *gn_test_read_fixture (const char *name);
GBytes *gn_test_gzip (const char *contents, gssize length);
/* Returns: (transfer full): @text with every @old, of which there must be one, replaced */
char *gn_test_replace (const char *text, const char *old, const char *replacement);

/* Opens the paths, which end with NULL. @options: (nullable). Returns: (transfer full) */
GnOpened *gn_test_open (GnLoadOptions *options, const char *path, ...) G_GNUC_NULL_TERMINATED;
/* Opens a temporary file called "input" that holds @contents. Returns: (transfer full) */
GnOpened *gn_test_open_text (const char *contents, gssize length);

/* Each fails unless there is just that, and nothing went wrong besides. Returns: (transfer none) */
GnRun *gn_test_only_run (GnOpened *opened);
const char *gn_test_only_error (GnOpened *opened);

/* Fails unless one of @messages holds @part. */
#define gn_assert_message(messages, part) gn_test_check_message ((messages), (part), G_STRLOC)
void gn_test_check_message (GPtrArray *messages, const char *part, const char *where);

/* Fails unless the samples of @metric are @expected: by location and node, a line each of the
 * form "RANK[:THREAD,...] PATH CALLS INCLUSIVE EXCLUSIVE", with "-" for a missing number. */
#define gn_assert_samples(run, metric, expected)                                                   \
  gn_test_check_samples ((run), (metric), (expected), G_STRLOC)
void gn_test_check_samples (GnRun *run, const char *metric, const char *expected,
                            const char *where);

/* Fails if @run has no metric of that name. */
const GnMetric *gn_test_find_metric (GnRun *run, const char *name);

/* Fails unless the fixture gives the same call tree in UTF-16, with CRLF or CR, with a byte-order
 * mark and gzipped. */
void gn_test_check_encodings (const char *fixture, const char *metric);

/* Fails unless the fixture, cut at any byte before @n_spare from its end, gives an error or a
 * warning. */
void gn_test_check_cuts (const char *fixture, gsize n_spare);
