/* The choices of a list option, each with a tick, and a search field when they are many. */

#pragma once

#include <gtk/gtk.h>

#include "views/gn-result.h"

#define GN_TYPE_TICK_LIST (gn_tick_list_get_type ())
G_DECLARE_FINAL_TYPE (GnTickList, gn_tick_list, GN, TICK_LIST, GtkBox)

/* Signal: "pointed" (guint index): the choice under the pointer, or GN_NONE. */
GtkWidget *gn_tick_list_new (GnOptions *options, const GnOption *option);

void gn_tick_list_set_choices (GnTickList *self, const GnChoices *choices);
