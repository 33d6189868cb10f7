/* The numbered tables of the metric panels under their headings, and a search over all metrics.
 * It sets the options "block" and "search" of a metrics view.
 * Signal: "done": the user has settled on a table, or on a search.
 */

#pragma once

#include <gtk/gtk.h>

#include "views/gn-result.h"

#define GN_TYPE_PANEL_LIST (gn_panel_list_get_type ())
G_DECLARE_FINAL_TYPE (GnPanelList, gn_panel_list, GN, PANEL_LIST, GtkBox)

GnPanelList *gn_panel_list_new (GnOptions *options);

/* @blocks: the view's choices. @shown: (nullable): the id of the one table that is on screen */
void gn_panel_list_update (GnPanelList *self, const GnChoices *blocks, const char *shown);

/* Returns: a short name for what is shown, since the last update */
const char *gn_panel_list_get_title (GnPanelList *self);
