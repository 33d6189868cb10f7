/* Choices, each with a tick, and a search field when they are many.
 * Property: "values" (GStrv), as a list option holds them.
 * Signal: "pointed" (guint index): the choice under the pointer, or GN_NONE.
 */

#pragma once

#include <gtk/gtk.h>

#include "views/gn-result.h"

#define GN_TYPE_TICK_LIST (gn_tick_list_get_type ())
G_DECLARE_FINAL_TYPE (GnTickList, gn_tick_list, GN, TICK_LIST, GtkBox)

GnTickList *gn_tick_list_new (const char *accessible_name);
/* One that is kept in step with a list option. */
GnTickList *gn_tick_list_new_for_option (GnOptions *options, const GnOption *option);

void gn_tick_list_set_choices (GnTickList *self, const GnChoices *choices);
/* Makes it the key of @chart (nullable), whose series are the choices, in the same order. */
void gn_tick_list_set_chart (GnTickList *self, GnChart *chart);

/* Returns: never NULL */
const char *const *gn_tick_list_get_values (GnTickList *self);
guint gn_tick_list_count_ticks (GnTickList *self);
