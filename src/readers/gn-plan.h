/* Decides which files are read together, and reads them. For the opener alone. */

#pragma once

#include "readers/gn-reader.h"

/* Sniffs what is in or below @inputs (GnEntry), gives every profile a job, and reads them.
 * @progress, @cancellable: (nullable)
 * Returns: (transfer full) (element-type GnJob): each with its runs or its error */
GPtrArray *gn_read_inputs (GPtrArray *inputs, GnLoadOptions *options, GnEncoding *encoding,
                           GnProgressFunc progress, gpointer progress_data,
                           GCancellable *cancellable);
