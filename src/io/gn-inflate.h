/* Compressed data that lies in memory, such as a member of an archive. */

#pragma once

#include <gio/gio.h>

/* Appends what one zlib or gzip stream holds to @out, unless that would grow beyond @limit.
 * Returns: FALSE if it would, or if the data is damaged */
gboolean gn_inflate (GZlibCompressorFormat format, const guint8 *data, gsize size, gsize limit,
                     GString *out);
