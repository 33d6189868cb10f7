/* The keys: one table both binds them and fills the window that lists them. */

#pragma once

#include <adwaita.h>

void gn_shortcuts_install (GtkApplication *application);

/* @parent: (nullable) */
void gn_shortcuts_show (GtkWindow *parent);
