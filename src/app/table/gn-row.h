/* An item of a list that is only a number, for lists whose data lives in arrays. */

#pragma once

#include <glib-object.h>

#define GN_TYPE_ROW (gn_row_get_type ())
G_DECLARE_FINAL_TYPE (GnRow, gn_row, GN, ROW, GObject)

GnRow *gn_row_new (guint32 id);
guint32 gn_row_get_id (GnRow *self);
