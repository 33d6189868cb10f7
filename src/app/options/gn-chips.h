/* A chip for each filter of a result, with a button that lifts it. */

#pragma once

#include <gtk/gtk.h>

#include "views/gn-result.h"

#define GN_TYPE_CHIPS (gn_chips_get_type ())
G_DECLARE_FINAL_TYPE (GnChips, gn_chips, GN, CHIPS, GtkBox)

GnChips *gn_chips_new (GnOptions *view);

/* @result: (nullable) */
void gn_chips_set_result (GnChips *self, GnResult *result);

/* One chip. Its button, which it has only with an @action, is called @purpose.
 * @target: (transfer floating) */
GtkWidget *gn_chip_new (const char *text, const char *purpose, const char *action,
                        GVariant *target);
