/* Writes runs in other programs' formats, the same way for the window and the command line. */

#pragma once

#include "views/gn-view.h"
#include "writers/converters/gn-converter.h"

/* The "convert" command: the SELECT options and "to". Its table lists the formats that fit. */
GType gn_convert_view_get_type (void);

/* Returns: (nullable): the format that @view asks for in place of its result */
const GnConverter *gn_view_find_converter (GnView *view);
/* Whether what @view writes can go by the name of @file; a front end asks before the slow work. */
gboolean gn_view_check_output_name (GnView *view, GFile *file, GError **error);

/* Both block, and are safe on any thread. A failure leaves an existing file as it was.
 * @options: (nullable): a view, of which the SELECT options count
 * @summary: (nullable) (element-type GnRun): what @file holds, if it is one of the inputs. It is
 * then replaced only by a summary of its own kind that has all of that.
 * Returns: (transfer full) (element-type utf8): notes for the user, or NULL on failure */
GPtrArray *gn_convert (const GnConverter *self, GnRunSet *runs, GnOptions *options,
                       GOutputStream *stream, GCancellable *cancellable, GError **error);
GPtrArray *gn_convert_to_file (const GnConverter *self, GnRunSet *runs, GnOptions *options,
                               GFile *file, GPtrArray *summary, GCancellable *cancellable,
                               GError **error);
