/* A finding as a row of a list: its words, and a picture of its evidence. */

#pragma once

#include <gtk/gtk.h>

#include "document/gn-document.h"

/* If the finding asks for a premise that @view has, or compares two runs of @document, the row has
 * buttons to answer with. */
GtkWidget *gn_finding_row_new (const GnFinding *finding, GnView *view, GnDocument *document);
