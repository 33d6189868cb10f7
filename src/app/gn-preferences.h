#pragma once

#include <adwaita.h>

#define GN_TYPE_PREFERENCES (gn_preferences_get_type ())
G_DECLARE_FINAL_TYPE (GnPreferences, gn_preferences, GN, PREFERENCES, AdwPreferencesWindow)
