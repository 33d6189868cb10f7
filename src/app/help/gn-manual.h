/* The manual: the pages of docs/ that are for users. They are built into the program, so it needs
 * no network, no browser and no installed file.
 */

#pragma once

#include <adwaita.h>

#define GN_TYPE_MANUAL (gn_manual_get_type ())
G_DECLARE_FINAL_TYPE (GnManual, gn_manual, GN, MANUAL, AdwWindow)

/* Presents the one window of the manual. */
void gn_manual_show (GtkApplication *application);
