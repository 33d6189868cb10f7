/* The items of an option whose values are not all known beforehand, each as a chip that removes
 * it, and a button that asks for another.
 */

#pragma once

#include <gtk/gtk.h>

#include "views/gn-result.h"

#define GN_TYPE_ITEM_LIST (gn_item_list_get_type ())
G_DECLARE_FINAL_TYPE (GnItemList, gn_item_list, GN, ITEM_LIST, GtkBox)

GtkWidget *gn_item_list_new (GnOptions *options, const GnOption *option);

/* What new items are picked from. @runs, @result: (nullable) */
void gn_item_list_set_result (GnItemList *self, GnRunSet *runs, GnResult *result);
