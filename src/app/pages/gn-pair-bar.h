/* Names the two runs that a page compares, tags the base, and swaps them with one click. */

#pragma once

#include <gtk/gtk.h>

#include "document/gn-document.h"

#define GN_TYPE_PAIR_BAR (gn_pair_bar_get_type ())
G_DECLARE_FINAL_TYPE (GnPairBar, gn_pair_bar, GN, PAIR_BAR, GtkBox)

GtkWidget *gn_pair_bar_new (GnDocument *document);

/* @pair: (nullable): NULL hides the bar */
void gn_pair_bar_set_pair (GnPairBar *self, const GnPair *pair);
