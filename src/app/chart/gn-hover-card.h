/* Shows a GnTooltip beside the pointer, at once and without taking any input.
 * It must be an overlay child of a GtkOverlay.
 */

#pragma once

#include <gtk/gtk.h>

#include "charts/tree/gn-clearance.h"

#define GN_TYPE_HOVER_CARD (gn_hover_card_get_type ())
G_DECLARE_FINAL_TYPE (GnHoverCard, gn_hover_card, GN, HOVER_CARD, GtkBox)

/* @tooltip: (nullable): NULL hides the card */
void gn_hover_card_set_tooltip (GnHoverCard *self, const GnTooltip *tooltip);

/* Has it stand where @clearance (transfer full) (nullable) says, and not beside the pointer. */
void gn_hover_card_take_clearance (GnHoverCard *self, GnClearance *clearance);

/* @x and @y are relative to @widget. */
void gn_hover_card_point_at (GnHoverCard *self, GtkWidget *widget, double x, double y);

/* A handler for the overlay's "get-child-position". */
gboolean gn_hover_card_position_cb (GtkOverlay *overlay, GtkWidget *card, GdkRectangle *box);
