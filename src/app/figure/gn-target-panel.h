/* The list of a figure's title, axes and series, from which one opens its settings.
 * Signal: "selected" (const GnTarget *, nullable).
 */

#pragma once

#include <adwaita.h>

#include "app/figure/gn-setting.h"

#define GN_TYPE_TARGET_PANEL (gn_target_panel_get_type ())
G_DECLARE_FINAL_TYPE (GnTargetPanel, gn_target_panel, GN, TARGET_PANEL, AdwBin)

/* @whole: has no target. What it points to must stay valid until it is replaced. */
void gn_target_panel_set_subject (GnTargetPanel *self, const GnSubject *whole);
/* Shows the settings of @target or, with NULL, the list. */
void gn_target_panel_select (GnTargetPanel *self, const GnTarget *target);

/* As gn_setting_form_commit(). */
gboolean gn_target_panel_commit (GnTargetPanel *self);
