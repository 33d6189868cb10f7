#include "config.h"

#include "app/table/gn-row.h"

struct _GnRow
{
  GObject parent_instance;

  guint32 id;
};

G_DEFINE_FINAL_TYPE (GnRow, gn_row, G_TYPE_OBJECT)

static void
gn_row_class_init (GnRowClass *klass)
{
}

static void
gn_row_init (GnRow *self)
{
}

GnRow *
gn_row_new (guint32 id)
{
  GnRow *self = g_object_new (GN_TYPE_ROW, NULL);

  self->id = id;
  return self;
}

guint32
gn_row_get_id (GnRow *self)
{
  return self->id;
}
