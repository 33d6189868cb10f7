/* A finding as a row of a list: its words, and a picture of its evidence. */

#pragma once

#include <gtk/gtk.h>

#include "views/gn-view.h"

/* If the finding asks for a premise that @view has, the row has a button for each answer. */
GtkWidget *gn_finding_row_new (const GnFinding *finding, GnView *view);
