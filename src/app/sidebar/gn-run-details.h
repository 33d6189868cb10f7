/* What is known about one run, and what its reader warned of. */

#pragma once

#include <gtk/gtk.h>

#include "model/gn-run-set.h"

#define GN_TYPE_RUN_DETAILS (gn_run_details_get_type ())
G_DECLARE_FINAL_TYPE (GnRunDetails, gn_run_details, GN, RUN_DETAILS, GtkBox)

/* @entry: (nullable) */
void gn_run_details_show (GnRunDetails *self, const GnRunEntry *entry);
