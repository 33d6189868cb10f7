/* The empty window: ways to open something, the recent profiles and the examples. */

#pragma once

#include <adwaita.h>

#define GN_TYPE_WELCOME (gn_welcome_get_type ())
G_DECLARE_FINAL_TYPE (GnWelcome, gn_welcome, GN, WELCOME, AdwBin)
