#include "config.h"

#include "views/gpu/gn-kernel-rows.h"

G_DEFINE_TYPE (GnKernelRows, gn_kernel_rows, GN_TYPE_RESULT)

static void
gn_kernel_rows_finalize (GObject *object)
{
  GnKernelRows *self = GN_KERNEL_ROWS (object);

  g_ptr_array_unref (self->names);
  g_clear_pointer (&self->bottlenecks, gn_bottlenecks_free);

  G_OBJECT_CLASS (gn_kernel_rows_parent_class)->finalize (object);
}

static void
gn_kernel_rows_class_init (GnKernelRowsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_kernel_rows_finalize;
}

static void
gn_kernel_rows_init (GnKernelRows *self)
{
  self->names = g_ptr_array_new_with_free_func (g_free);
}

void
gn_kernel_rows_add (GnResult *result, const char *name)
{
  g_ptr_array_add (GN_KERNEL_ROWS (result)->names, g_strdup (name));
}
