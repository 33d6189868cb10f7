/* The load option "benchmarks": files that name, one on a line, the benchmarks to keep. */

#pragma once

#include "readers/gn-reader.h"

/* One list applies to every sweep of @opened, and several to one each. A list that cannot be
 * applied is an error, and costs its sweep. */
void gn_benchmark_lists_apply (GnOpened *opened, GnLoadOptions *options, GnEncoding *encoding,
                               GCancellable *cancellable);
