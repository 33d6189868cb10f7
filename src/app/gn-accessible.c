#include "config.h"

#include "app/gn-accessible.h"

void
gn_widget_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
gn_widget_replace_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_reset_relation (widget, GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gn_widget_set_accessible_name (widget, name);
}

void
gn_widget_name_children (gpointer widget, GType type, const char *name)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (G_TYPE_CHECK_INSTANCE_TYPE (child, type))
      gn_widget_set_accessible_name (child, name);
}

static void
free_name (gpointer name, GClosure *closure)
{
  g_free (name);
}

/* It is the button inside that takes the focus, and so what a screen reader speaks. */
static void
name_drop_down_button (GtkDropDown *drop_down, GParamSpec *pspec, const char *purpose)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);
  g_autofree char *name =
      g_strjoin (", ", purpose, item != NULL ? gtk_string_object_get_string (item) : NULL, NULL);

  gn_widget_name_children (drop_down, GTK_TYPE_BUTTON, name);
}

void
gn_drop_down_set_accessible_name (GtkDropDown *drop_down, const char *name)
{
  gn_widget_set_accessible_name (drop_down, name);
  g_signal_connect_data (drop_down, "notify::selected-item", G_CALLBACK (name_drop_down_button),
                         g_strdup (name), free_name, 0);
  name_drop_down_button (drop_down, NULL, name);
}

static void
pass_name_to_row (GtkWidget *child, const char *name)
{
  for (GtkWidget *row = child; row != NULL; row = gtk_widget_get_parent (row))
    {
      GtkAccessibleRole role = gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (row));

      if (role == GTK_ACCESSIBLE_ROLE_ROW || role == GTK_ACCESSIBLE_ROLE_LIST_ITEM)
        {
          gn_widget_set_accessible_name (row, name);
          return;
        }
    }
}

void
gn_widget_name_row (gpointer child, const char *name)
{
  g_signal_handlers_disconnect_matched (child, G_SIGNAL_MATCH_FUNC, 0, 0, NULL, pass_name_to_row,
                                        NULL);
  g_signal_connect_data (child, "map", G_CALLBACK (pass_name_to_row), g_strdup (name), free_name,
                         0);
  pass_name_to_row (child, name);
}

static gboolean
widget_mapped_cb (GSignalInvocationHint *hint, guint n_values, const GValue *values, gpointer data)
{
  GtkAccessible *widget = g_value_get_object (&values[0]);
  g_autofree char *label = NULL;
  g_autofree char *name = NULL;
  g_autofree char *markup = NULL;

  /* The type is private to GTK. */
  if (!g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkModelButton"))
    return TRUE;
  g_object_get (widget, "text", &label, NULL);
  markup = g_markup_escape_text (label, -1);
  if (pango_parse_markup (markup, -1, '_', NULL, &name, NULL, NULL))
    gn_widget_replace_accessible_name (widget, name);
  return TRUE;
}

void
gn_name_menu_items (void)
{
  g_autoptr (GTypeClass) with_signals = g_type_class_ref (GTK_TYPE_WIDGET);

  g_signal_add_emission_hook (g_signal_lookup ("map", G_TYPE_FROM_CLASS (with_signals)), 0,
                              widget_mapped_cb, NULL, NULL);
}
