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

/* Suggests @name in the folder that was saved to last. The file must be written under the very name
 * that comes back, since a portal grants no other.
 * @free_data: (nullable): frees @data if @chosen is never called */
void gn_choose_destination (gpointer parent, const char *title, const char *name,
                            GnDestinationFunc chosen, gpointer data, GDestroyNotify free_data);
/* Likewise a folder, for several files. The caller asks before it replaces any. */
void gn_choose_destination_folder (gpointer parent, const char *title, GnDestinationFunc chosen,
                                   gpointer data, GDestroyNotify free_data);
