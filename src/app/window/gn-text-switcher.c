#include "config.h"

#include "app/window/gn-text-switcher.h"

struct _GnTextSwitcher
{
  GtkBox parent_instance;

  GtkSelectionModel *pages;
};

G_DEFINE_FINAL_TYPE (GnTextSwitcher, gn_text_switcher, GTK_TYPE_BOX)

static void
update_tabs (GnTextSwitcher *self)
{
  GtkWidget *tab = gtk_widget_get_first_child (GTK_WIDGET (self));

  for (guint i = 0; tab != NULL; i++, tab = gtk_widget_get_next_sibling (tab))
    {
      gboolean is_shown = gtk_selection_model_is_selected (self->pages, i);

      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (tab), is_shown);
      gtk_accessible_update_state (GTK_ACCESSIBLE (tab), GTK_ACCESSIBLE_STATE_SELECTED, is_shown,
                                   -1);
    }
}

static void
clicked_cb (GnTextSwitcher *self, GtkWidget *tab)
{
  guint position = 0;

  while ((tab = gtk_widget_get_prev_sibling (tab)) != NULL)
    position++;
  gtk_selection_model_select_item (self->pages, position, TRUE);
  update_tabs (self);
}

static void
gn_text_switcher_dispose (GObject *object)
{
  GnTextSwitcher *self = GN_TEXT_SWITCHER (object);

  if (self->pages != NULL)
    g_signal_handlers_disconnect_by_data (self->pages, self);
  g_clear_object (&self->pages);

  G_OBJECT_CLASS (gn_text_switcher_parent_class)->dispose (object);
}

static void
gn_text_switcher_class_init (GnTextSwitcherClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = gn_text_switcher_dispose;

  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "textswitcher");
  gtk_widget_class_set_accessible_role (GTK_WIDGET_CLASS (klass), GTK_ACCESSIBLE_ROLE_TAB_LIST);
}

static void
gn_text_switcher_init (GnTextSwitcher *self)
{
}

void
gn_text_switcher_set_stack (GnTextSwitcher *self, AdwViewStack *stack)
{
  self->pages = adw_view_stack_get_pages (stack);
  for (guint i = 0; i < g_list_model_get_n_items (G_LIST_MODEL (self->pages)); i++)
    {
      g_autoptr (AdwViewStackPage) page = g_list_model_get_item (G_LIST_MODEL (self->pages), i);
      GtkWidget *tab =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "accessible-role", GTK_ACCESSIBLE_ROLE_TAB,
                        "has-frame", FALSE, "label", adw_view_stack_page_get_title (page), NULL);

      g_object_bind_property (page, "visible", tab, "visible", G_BINDING_SYNC_CREATE);
      g_signal_connect_swapped (tab, "clicked", G_CALLBACK (clicked_cb), self);
      gtk_box_append (GTK_BOX (self), tab);
    }
  g_signal_connect_swapped (self->pages, "selection-changed", G_CALLBACK (update_tabs), self);
  update_tabs (self);
}
