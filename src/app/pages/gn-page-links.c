#include "config.h"

#include "app/pages/gn-page-private.h"

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"

static GPtrArray *
list_links (GnPage *self, GnMark mark)
{
  GnResult *result = gn_page_get_result (self);

  return result != NULL ? gn_view_list_links (gn_page_get_view (self), result, mark)
                        : gn_links_new ();
}

static void
follow (GnPage *self, GnMark mark, GnLinkKind kind)
{
  g_autoptr (GPtrArray) links = list_links (self, mark);
  const GnLink *link = gn_links_find (links, kind);

  if (link != NULL)
    g_signal_emit_by_name (self, "follow-link", link);
}

static void
gn_page_real_mark_activated (GnPage *self, GnMark mark)
{
  follow (self, mark, GN_LINK_CLICK);
}

static void
gn_page_real_row_activated (GnPage *self, guint32 row)
{
  GnMark mark = gn_chart_view_get_selection (gn_page_get_chart_view (self));
  GnMark own = gn_result_get_row_mark (gn_page_get_result (self), row);

  /* A row that the chart has no room for still leads somewhere. */
  if (gn_result_links_table (gn_page_get_result (self)))
    follow (self, mark.item == own.item ? mark : own, GN_LINK_CLICK);
}

static void
gn_page_real_back (GnPage *self)
{
  follow (self, GN_NO_MARK, GN_LINK_BACK);
}

static void
gn_page_real_reset (GnPage *self)
{
  gn_chart_view_set_selection (gn_page_get_chart_view (self), GN_NO_MARK);
  gn_table_view_select (gn_page_get_table_view (self), GN_NONE);
  gn_page_real_back (self);
}

static void
append_links (GnPage *self, GMenu *menu, GnMark mark)
{
  GnPagePrivate *priv = gn_page_get_private (self);

  g_clear_pointer (&priv->menu_links, g_ptr_array_unref);
  priv->menu_links = list_links (self, mark);
  for (guint i = 0; i < priv->menu_links->len; i++)
    {
      g_autofree char *action = g_strdup_printf ("page.follow(uint32 %u)", i);

      gn_menu_append_text (menu, ((const GnLink *) g_ptr_array_index (priv->menu_links, i))->label,
                           action);
    }
}

static void
fill_row_menu_cb (GnPage *self, GMenu *menu, guint row)
{
  GnResult *result = gn_page_get_result (self);
  GnMark mark = gn_chart_view_get_selection (gn_page_get_chart_view (self));

  if (result != NULL && gn_result_links_table (result))
    append_links (self, menu, mark.item == row ? mark : (GnMark){ row, GN_NONE });
}

static void
gn_page_real_secondary (GnPage *self, GnMark mark, double x, double y)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  g_autoptr (GMenu) menu = g_menu_new ();

  append_links (self, menu, mark);
  if (priv->menu_links->len > 0)
    gn_popup_menu (priv->chart_box, G_MENU_MODEL (menu), priv->chart_view, x, y);
}

static void
follow_cb (GtkWidget *widget, const char *action, GVariant *index)
{
  GPtrArray *links = gn_page_get_private (GN_PAGE (widget))->menu_links;

  if (links != NULL && g_variant_get_uint32 (index) < links->len)
    g_signal_emit_by_name (widget, "follow-link",
                           g_ptr_array_index (links, g_variant_get_uint32 (index)));
}

static void
back_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GN_PAGE_GET_CLASS (widget)->back (GN_PAGE (widget));
}

void
gn_page_class_init_links (GnPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  klass->mark_activated = gn_page_real_mark_activated;
  klass->row_activated = gn_page_real_row_activated;
  klass->secondary = gn_page_real_secondary;
  klass->back = gn_page_real_back;
  klass->reset = gn_page_real_reset;

  g_signal_new ("follow-link", GN_TYPE_PAGE, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_POINTER);
  gtk_widget_class_install_action (widget_class, "page.follow", "u", follow_cb);
  gtk_widget_class_install_action (widget_class, "page.back", NULL, back_cb);
}

void
gn_page_init_links (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);

  priv->back_button = g_object_new (
      GTK_TYPE_BUTTON, "visible", FALSE, "has-frame", FALSE, "action-name", "page.back", "child",
      g_object_new (ADW_TYPE_BUTTON_CONTENT, "icon-name", "go-up-symbolic", NULL), NULL);
  gn_option_bar_add_lead (priv->option_bar, GTK_WIDGET (priv->back_button));
  g_signal_connect_swapped (priv->table_view, "fill-menu", G_CALLBACK (fill_row_menu_cb), self);
}

void
gn_page_update_back_button (GnPage *self)
{
  GtkButton *button = gn_page_get_private (self)->back_button;
  g_autoptr (GPtrArray) links = list_links (self, GN_NO_MARK);
  const GnLink *link = gn_links_find (links, GN_LINK_BACK);

  gtk_widget_set_visible (GTK_WIDGET (button), link != NULL);
  if (link != NULL)
    {
      adw_button_content_set_label (ADW_BUTTON_CONTENT (gtk_button_get_child (button)),
                                    link->label);
      gn_widget_set_accessible_name (button, link->label);
    }
}
