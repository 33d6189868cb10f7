#pragma once

#include <gio/gio.h>

#include "readers/gn-opener.h"
#include "views/gn-export.h"

/* Returns: (transfer none): the application's settings */
GSettings *gn_settings_get (void);

/* The size and style of the last export; titles and ranges belong to one figure, and are not kept.
 * Returns: (transfer full) */
GnFigure *gn_settings_get_figure (void);
void gn_settings_save_figure (GnFigure *figure);
/* Never none. */
GnImageFormats gn_settings_get_formats (void);
void gn_settings_save_formats (GnImageFormats formats);

/* The load options that outlast a profile: the folder of metric panels. Returns: (transfer full) */
GnLoadOptions *gn_settings_get_load_options (void);
void gn_settings_save_load_options (GnLoadOptions *options);
