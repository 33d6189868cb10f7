/* A drop-down over a GnChoices. It emits "chosen" (const char *value) for the user's choices only.
 */

#pragma once

#include <adwaita.h>

#include "views/gn-result.h"

#define GN_TYPE_CHOOSER (gn_chooser_get_type ())
G_DECLARE_FINAL_TYPE (GnChooser, gn_chooser, GN, CHOOSER, AdwBin)

GtkWidget *gn_chooser_new (const char *accessible_name);

/* Shows a copy of @choices, with its current value selected. */
void gn_chooser_set_choices (GnChooser *self, const GnChoices *choices);
const char *gn_chooser_get_value (GnChooser *self);
