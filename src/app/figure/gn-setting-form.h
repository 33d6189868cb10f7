/* Groups of settings, as rows. */

#pragma once

#include <adwaita.h>

#include "app/figure/gn-setting.h"

#define GN_TYPE_SETTING_FORM (gn_setting_form_get_type ())
G_DECLARE_FINAL_TYPE (GnSettingForm, gn_setting_form, GN, SETTING_FORM, GtkBox)

/* @groups: ends with { NULL }. @subject: is copied, and what it points to must stay valid until it
 * is replaced */
GnSettingForm *gn_setting_form_new (const GnSettingGroup *groups, const GnSubject *subject);
/* The same figure in another scene. @subject: (nullable): NULL when the form is about to go */
void gn_setting_form_set_subject (GnSettingForm *self, const GnSubject *subject);

/* Takes over what is still being typed. Returns: FALSE, with the focus there, if that does not do
 */
gboolean gn_setting_form_commit (GnSettingForm *self);
/* Leaves all its settings to the chart again. */
void gn_setting_form_reset (GnSettingForm *self);
