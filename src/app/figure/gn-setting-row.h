/* The row of one setting. It edits a subject that its form keeps up to date. */

#pragma once

#include <adwaita.h>

#include "app/figure/gn-setting.h"

typedef struct _GnSettingRow GnSettingRow;

/* @subject: must outlive it */
GnSettingRow *gn_setting_row_new (const GnSetting *setting, const GnSubject *subject);
void gn_setting_row_free (gpointer data);

/* Returns: (transfer none) */
GtkWidget *gn_setting_row_get_widget (GnSettingRow *self);

/* Shows the subject as it is now. Returns: whether the setting is on offer */
gboolean gn_setting_row_update (GnSettingRow *self);
/* Offers a refused value again, as one end of a range may do once the other has moved. */
void gn_setting_row_retry (GnSettingRow *self);
/* Takes over what is still being typed. Returns: FALSE if that does not do */
gboolean gn_setting_row_commit (GnSettingRow *self);
