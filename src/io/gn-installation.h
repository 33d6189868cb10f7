/* Finds the program's own data, so that it runs from its build folder or from any prefix, even one
 * that was moved, with no environment set.
 */

#pragma once

#include <glib.h>

/* Returns: (transfer full) (nullable): @path, taken from the folder of the running program */
char *gn_path_beside_program (const char *path);
