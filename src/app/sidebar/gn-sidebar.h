/* The open runs, grouped by file, with the details of the current one. */

#pragma once

#include <gtk/gtk.h>

#include "document/gn-document.h"

#define GN_TYPE_SIDEBAR (gn_sidebar_get_type ())
G_DECLARE_FINAL_TYPE (GnSidebar, gn_sidebar, GN, SIDEBAR, GtkBox)

/* Call once. */
void gn_sidebar_set_document (GnSidebar *self, GnDocument *document);
