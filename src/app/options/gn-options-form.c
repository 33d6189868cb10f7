#include "config.h"

#include "app/options/gn-options-form.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"
#include "app/options/gn-option-control.h"

struct _GnOptionsForm
{
  GtkGrid parent_instance;

  GPtrArray *controls;
};

G_DEFINE_FINAL_TYPE (GnOptionsForm, gn_options_form, GTK_TYPE_GRID)

static void
gn_options_form_finalize (GObject *object)
{
  g_ptr_array_unref (GN_OPTIONS_FORM (object)->controls);

  G_OBJECT_CLASS (gn_options_form_parent_class)->finalize (object);
}

static void
gn_options_form_class_init (GnOptionsFormClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_options_form_finalize;
}

static void
gn_options_form_init (GnOptionsForm *self)
{
  self->controls = g_ptr_array_new ();
  g_object_set (self, "row-spacing", 10, "column-spacing", 12, NULL);
}

void
gn_options_form_add (GnOptionsForm *self, GnOptions *options, const char *const *names)
{
  g_autoptr (GPtrArray) all = gn_options_list (options);
  int row = 0;

  for (guint i = 0; i < all->len; i++)
    {
      const GnOption *option = g_ptr_array_index (all, i);
      GtkWidget *control;

      if (names != NULL && !g_strv_contains (names, option->name))
        continue;
      control = gn_option_control_new (options, option);
      gtk_grid_attach (GTK_GRID (self), gn_line_new (_ (option->label), NULL), 0, row, 1, 1);
      gtk_grid_attach (GTK_GRID (self), control, 1, row++, 1, 1);
      g_ptr_array_add (self->controls, control);
    }
}

gboolean
gn_options_form_commit (GnOptionsForm *self)
{
  for (guint i = 0; i < self->controls->len; i++)
    if (!gn_option_control_commit (g_ptr_array_index (self->controls, i)))
      {
        gtk_widget_child_focus (g_ptr_array_index (self->controls, i), GTK_DIR_TAB_FORWARD);
        gtk_widget_error_bell (GTK_WIDGET (self));
        return FALSE;
      }
  return TRUE;
}
