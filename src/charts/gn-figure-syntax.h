/* How the values of a figure's options are spelled. Each check is a GnOption.check. */

#pragma once

#include "charts/gn-figure.h"

#define GN_SCREEN_DPI 96

typedef struct
{
  double width, height; /* in points, of which a pixel is 72 / GN_SCREEN_DPI; no height is 0 */
  gboolean in_pixels;
} GnStatedSize;

gboolean gn_parse_size (const char *text, GnStatedSize *size);
gboolean gn_parse_range (const char *text, GnAxisRange *range);
/* Returns: (transfer full) */
char *gn_format_range (GnAxisRange range);

gboolean gn_check_size (const char *text, GError **error);
gboolean gn_check_range (const char *text, GError **error);

/* For items of the form NAME=VALUE. */
gboolean gn_check_named_text (const char *item, GError **error);
gboolean gn_check_named_color (const char *item, GError **error);
gboolean gn_check_named_marker (const char *item, GError **error);
gboolean gn_check_named_dash (const char *item, GError **error);
gboolean gn_check_named_width (const char *item, GError **error);
gboolean gn_check_named_range (const char *item, GError **error);
gboolean gn_check_named_scale (const char *item, GError **error);
