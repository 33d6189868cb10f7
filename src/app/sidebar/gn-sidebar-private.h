#pragma once

#include "app/sidebar/gn-sidebar.h"

GnSession *gn_sidebar_get_session (GnSidebar *self);

/* Whether the filter lets @entry through. */
gboolean gn_sidebar_lists (GnSidebar *self, const GnRunEntry *entry);

void gn_sidebar_class_init_actions (GtkWidgetClass *klass);
void gn_sidebar_update_actions (GnSidebar *self);
