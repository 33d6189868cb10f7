/* The pages of a window: makes them, and offers those that the open runs have data for.
 * Signal: "changed", when another page is shown or the shown one has a new result.
 */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_PAGES (gn_pages_get_type ())
G_DECLARE_FINAL_TYPE (GnPages, gn_pages, GN, PAGES, GObject)

/* Fills @stack, which must outlive the result. */
GnPages *gn_pages_new (AdwViewStack *stack, GnDocument *document);

/* Returns: (transfer none) (nullable): the page on screen, if any run is open */
GnPage *gn_pages_get_shown (GnPages *self);

/* Shows the page of the view @id. Returns: (transfer none) (nullable): NULL if not on offer */
GnPage *gn_pages_show (GnPages *self, const char *id);

/* Shows the tab at @position among those on offer, if there is one. A position that @is_relative
 * counts from the shown tab, and wraps round. */
void gn_pages_show_tab (GnPages *self, int position, gboolean is_relative);
