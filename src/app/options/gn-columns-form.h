/* Asks which column of an unfamiliar table plays which role in a sweep, and in what unit. Nothing
 * is chosen in advance. Signal: "changed".
 */

#pragma once

#include <gtk/gtk.h>

#include "readers/gn-opener.h"

#define GN_TYPE_COLUMNS_FORM (gn_columns_form_get_type ())
G_DECLARE_FINAL_TYPE (GnColumnsForm, gn_columns_form, GN, COLUMNS_FORM, GtkGrid)

GtkWidget *gn_columns_form_new (const GnUnmapped *table);

/* Whether the choices are enough for a sweep, and each has its unit. */
gboolean gn_columns_form_is_complete (GnColumnsForm *self);

/* Sets the option "column". */
void gn_columns_form_apply (GnColumnsForm *self, GnLoadOptions *options);
