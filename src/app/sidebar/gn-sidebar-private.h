#pragma once

#include "app/sidebar/gn-sidebar.h"

GnDocument *gn_sidebar_get_document (GnSidebar *self);
/* The slot of the task that averages repeats. */
GCancellable **gn_sidebar_get_grouping (GnSidebar *self);

/* Whether the filter lets @entry through. */
gboolean gn_sidebar_lists (GnSidebar *self, const GnRunEntry *entry);

void gn_sidebar_class_init_actions (GtkWidgetClass *klass);
void gn_sidebar_update_actions (GnSidebar *self);
