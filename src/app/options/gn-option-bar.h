/* The one row of controls above a chart, made from a view's options: the common ones and a chip
 * for each filter. A popover has the others, and those that the row has no room for.
 */

#pragma once

#include <adwaita.h>

#include "document/gn-document.h"

#define GN_TYPE_OPTION_BAR (gn_option_bar_get_type ())
G_DECLARE_FINAL_TYPE (GnOptionBar, gn_option_bar, GN, OPTION_BAR, GtkBox)

/* Call once. The popover also gets the legend's place, from @figure. */
void gn_option_bar_set_view (GnOptionBar *self, GnView *view, GnFigure *figure,
                             GnDocument *document);

/* Shows a switcher between the pages of @siblings (nullable) before the controls. */
void gn_option_bar_set_siblings (GnOptionBar *self, GtkStack *siblings);

/* Adds a page's own widget before the controls, or at the end of the bar. */
void gn_option_bar_add_lead (GnOptionBar *self, GtkWidget *lead);
void gn_option_bar_add_tool (GnOptionBar *self, GtkWidget *tool);

/* Offers the choices that go with @runs and their @result (nullable), and hides any control that
 * is left with nothing to choose between. */
void gn_option_bar_update (GnOptionBar *self, GnRunSet *runs, GnResult *result);
void gn_option_bar_forget_result (GnOptionBar *self);
