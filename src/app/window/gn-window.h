#pragma once

#include <adwaita.h>

#define GN_TYPE_WINDOW (gn_window_get_type ())
G_DECLARE_FINAL_TYPE (GnWindow, gn_window, GN, WINDOW, AdwApplicationWindow)

GnWindow *gn_window_new (GtkApplication *application);

/* Loads @inputs (element-type GFile) in the background, in place of what is open.
 * What is open stays if they give no run. */
void gn_window_open (GnWindow *self, GPtrArray *inputs);

/* Presents a new window when its load ends, or after a moment. A small profile is then there from
 * the first frame, without a flash of the empty window. */
void gn_window_present_when_loaded (GnWindow *self);
