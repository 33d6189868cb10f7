/* The fuzz targets. Each takes any bytes, and aborts if the code under test breaks a promise.
 *
 * An input that starts with "-- NAME --" on a line is a folder: each such line begins a file.
 */

#pragma once

#include "support/gn-test-files.h"

typedef struct
{
  const char *name;
  void (*run) (const char *data, gsize size);
  const char *sources; /* patterns below src/: their strings are the fuzzer's dictionary */
  const char *seeds;   /* patterns below tests/fixtures/, besides fuzz/NAME/ */
} GnFuzzTarget;

/* Ends with a NULL name. */
extern const GnFuzzTarget gn_fuzz_targets[];

/* Returns: (transfer full): the paths below @folder that match the blank-separated @patterns */
GStrv gn_fuzz_expand (const char *folder, const char *patterns);

/* Returns: (transfer full) (element-type GnTestFile): the target's seeds and kept inputs */
GPtrArray *gn_fuzz_load_seeds (const GnFuzzTarget *target, const char *fixtures);

/* Returns: (transfer full): @files as one input */
GString *gn_fuzz_pack (GPtrArray *files);

void gn_fuzz_profile (const char *data, gsize size);
/* Likewise, but a folder becomes a tar archive. */
void gn_fuzz_archive (const char *data, gsize size);
void gn_fuzz_analysis (const char *data, gsize size);
void gn_fuzz_tokens (const char *data, gsize size);
void gn_fuzz_formula (const char *data, gsize size);
void gn_fuzz_arguments (const char *data, gsize size);
