/* The tabs of a stack as words alone, for a header too narrow for an AdwViewSwitcher. */

#pragma once

#include <adwaita.h>

#define GN_TYPE_TEXT_SWITCHER (gn_text_switcher_get_type ())
G_DECLARE_FINAL_TYPE (GnTextSwitcher, gn_text_switcher, GN, TEXT_SWITCHER, GtkBox)

/* Call once, when @stack has all its pages. */
void gn_text_switcher_set_stack (GnTextSwitcher *self, AdwViewStack *stack);
