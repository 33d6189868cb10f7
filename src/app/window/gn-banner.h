/* A bar above the pages that offers one action, until the user takes it or closes the bar. */

#pragma once

#include <adwaita.h>

#define GN_TYPE_BANNER (gn_banner_get_type ())
G_DECLARE_FINAL_TYPE (GnBanner, gn_banner, GN, BANNER, AdwBin)

void gn_banner_show (GnBanner *self, const char *text, const char *button_label,
                     const char *action);
/* A second button, before the first. */
void gn_banner_add_refusal (GnBanner *self, const char *label, const char *action);
void gn_banner_hide (GnBanner *self);
