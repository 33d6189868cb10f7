/* Asks for files. @parent is any widget in the window that the chooser belongs to. Each callback is
 * called only if the user accepts, and while @parent lives.
 */

#pragma once

#include <gtk/gtk.h>

/* @files: (element-type GFile) */
typedef void (*GnChosenFunc) (gpointer parent, GPtrArray *files);

void gn_choose_files (gpointer parent, const char *title, GnChosenFunc chosen);
void gn_choose_folders (gpointer parent, const char *title, GnChosenFunc chosen);

/* @data: (transfer full) */
typedef void (*GnDestinationFunc) (gpointer parent, GFile *file, gpointer data);

/* Suggests @name in the folder that was saved to last. A name that is typed without an extension
 * gets that of @name. @free_data: (nullable): frees @data if @chosen is never called */
void gn_choose_destination (gpointer parent, const char *title, const char *name,
                            GnDestinationFunc chosen, gpointer data, GDestroyNotify free_data);
