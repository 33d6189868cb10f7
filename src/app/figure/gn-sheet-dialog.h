/* Asks which saved figures go on a sheet, in what order and in how many columns, and saves it. */

#pragma once

#include <adwaita.h>

#include "document/gn-document-figures.h"

/* @sheet: (nullable): the one to change; NULL makes a new one */
void gn_ask_for_sheet (gpointer parent, GnDocument *document, GnSavedFigure *sheet);
