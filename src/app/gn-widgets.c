#include "config.h"

#include "app/gn-widgets.h"

#include "model/gn-text.h"

GtkWidget *
gn_line_new (const char *text, const char *style_class)
{
  GtkWidget *label = gtk_label_new (text);

  gtk_label_set_xalign (GTK_LABEL (label), 0);
  if (style_class != NULL)
    gtk_widget_add_css_class (label, style_class);
  return label;
}

GtkWidget *
gn_paragraph_new (const char *text, const char *style_class)
{
  g_autofree char *glued = gn_text_glue_numbers (text != NULL ? text : "");
  GtkWidget *label = gn_line_new (glued, style_class);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* A hyphen added inside a path or a name would read as part of it. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  g_object_set (label, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "attributes", attributes,
                "yalign", 0.0, NULL);
  return label;
}

void
gn_widget_set_accessible_name (gpointer widget, const char *name)
{
  gtk_accessible_update_property (widget, GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void
gn_widget_name_children (gpointer widget, GType type, const char *name)
{
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (G_TYPE_CHECK_INSTANCE_TYPE (child, type))
      gn_widget_set_accessible_name (child, name);
}

/* It is the button inside that takes the focus, and so what a screen reader speaks. */
static void
name_drop_down_button (GtkDropDown *drop_down)
{
  GtkStringObject *item = gtk_drop_down_get_selected_item (drop_down);
  g_autofree char *name =
      g_strjoin (", ", g_object_get_data (G_OBJECT (drop_down), "purpose"),
                 item != NULL ? gtk_string_object_get_string (item) : NULL, NULL);

  gn_widget_name_children (drop_down, GTK_TYPE_BUTTON, name);
}

void
gn_drop_down_set_accessible_name (GtkDropDown *drop_down, const char *name)
{
  gn_widget_set_accessible_name (drop_down, name);
  g_object_set_data_full (G_OBJECT (drop_down), "purpose", g_strdup (name), g_free);
  g_signal_connect (drop_down, "notify::selected-item", G_CALLBACK (name_drop_down_button), NULL);
  name_drop_down_button (drop_down);
}

static void
pass_name_to_row (GtkWidget *child)
{
  for (GtkWidget *row = child; row != NULL; row = gtk_widget_get_parent (row))
    {
      GtkAccessibleRole role = gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (row));

      if (role == GTK_ACCESSIBLE_ROLE_ROW || role == GTK_ACCESSIBLE_ROLE_LIST_ITEM)
        {
          gn_widget_set_accessible_name (row, g_object_get_data (G_OBJECT (child), "row-name"));
          return;
        }
    }
}

void
gn_widget_name_row (gpointer child, const char *name)
{
  if (g_object_get_data (child, "row-name") == NULL)
    g_signal_connect (child, "map", G_CALLBACK (pass_name_to_row), NULL);
  g_object_set_data_full (child, "row-name", g_strdup (name), g_free);
  pass_name_to_row (child);
}

void
gn_widget_set_style_class (gpointer widget, const char *style_class, gboolean present)
{
  if (present)
    gtk_widget_add_css_class (widget, style_class);
  else
    gtk_widget_remove_css_class (widget, style_class);
}

void
gn_widget_remove_children (gpointer widget)
{
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (widget)) != NULL)
    gtk_widget_unparent (child);
}

void
gn_list_scroll_to (gpointer list, guint position)
{
  /* Before GTK 4.12 there is only the list view's action, and a column view keeps its list last. */
  GtkWidget *view = GTK_IS_COLUMN_VIEW (list) ? gtk_widget_get_last_child (list) : list;

  gtk_widget_activate_action (view, "list.scroll-to-item", "u", position);
}

GtkListItemFactory *
gn_factory_new (GCallback setup, GCallback bind, gpointer data)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();

  g_signal_connect_swapped (factory, "setup", setup, data);
  g_signal_connect_swapped (factory, "bind", bind, data);
  return factory;
}

cairo_surface_t *
gn_surface_new_for_scene (const GnScene *scene, int width, int height, double scale)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, scale, scale);
  cr = cairo_create (surface);
  gn_scene_paint (scene, cr);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

GdkTexture *
gn_texture_new_for_scene (const GnScene *scene, int width, int height, double scale)
{
  cairo_surface_t *surface = gn_surface_new_for_scene (scene, width, height, scale);
  gsize stride = cairo_image_surface_get_stride (surface);
  g_autoptr (GBytes) pixels =
      g_bytes_new_with_free_func (cairo_image_surface_get_data (surface), stride * height,
                                  (GDestroyNotify) cairo_surface_destroy, surface);

  return gdk_memory_texture_new (width, height, GDK_MEMORY_DEFAULT, pixels, stride);
}

void
gn_menu_append_text (GMenu *menu, const char *text, const char *detailed_action)
{
  g_autoptr (GString) label = g_string_new (text);

  g_string_replace (label, "_", "__", 0);
  g_menu_append (menu, label->str, detailed_action);
}

void
gn_popup_menu (gpointer parent, GMenuModel *menu, gpointer widget, double x, double y)
{
  GtkWidget *popover = g_object_get_data (parent, "context-menu");
  graphene_point_t point;

  if (!gtk_widget_compute_point (widget, parent, &GRAPHENE_POINT_INIT (x, y), &point))
    return;

  /* It is kept for the next time: GTK 4.8 can crash if a popover goes from under the pointer. */
  if (popover == NULL)
    {
      popover =
          g_object_new (GTK_TYPE_POPOVER_MENU, "has-arrow", FALSE, "halign", GTK_ALIGN_START, NULL);
      gtk_widget_set_parent (popover, parent);
      g_object_set_data (parent, "context-menu", popover);
    }
  g_object_set (popover, "menu-model", menu, "pointing-to",
                &(GdkRectangle){ point.x, point.y, 1, 1 }, NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
}
