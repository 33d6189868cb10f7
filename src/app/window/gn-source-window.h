/* Shows a source file, read-only. The path comes from a profile, so it is never handed to another
 * program, which might run it.
 */

#pragma once

#include <gtk/gtk.h>

/* Looks for @path as it is, and then in and above the folder of @profile; says so if it is nowhere.
 * @line: 0 if unknown */
void gn_source_window_open (GtkWidget *parent, const char *path, guint line, const char *profile);
