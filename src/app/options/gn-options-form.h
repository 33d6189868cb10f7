/* A label and a control for each of some options, one below the other. */

#pragma once

#include <adwaita.h>

#include "model/gn-options.h"

#define GN_TYPE_OPTIONS_FORM (gn_options_form_get_type ())
G_DECLARE_FINAL_TYPE (GnOptionsForm, gn_options_form, GN, OPTIONS_FORM, GtkGrid)

/* Fills an empty form with the controls of @options. @names: (nullable): only these. */
void gn_options_form_add (GnOptionsForm *self, GnOptions *options, const char *const *names);

/* Applies what was typed a moment ago. Returns: FALSE, with the focus there, if a value is invalid
 */
gboolean gn_options_form_commit (GnOptionsForm *self);
