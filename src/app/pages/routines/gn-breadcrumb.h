/* The call path down to the zoomed node, as buttons. Signal: "chosen" (guint node). */

#pragma once

#include <gtk/gtk.h>

#include "model/tree/gn-tree-values.h"

#define GN_TYPE_BREADCRUMB (gn_breadcrumb_get_type ())
G_DECLARE_FINAL_TYPE (GnBreadcrumb, gn_breadcrumb, GN, BREADCRUMB, GtkBox)

void gn_breadcrumb_set_path (GnBreadcrumb *self, GnTreeValues *values, guint32 node);
