#include "config.h"

#include "app/pages/gn-categories-page.h"

#include <glib/gi18n.h>

#include "app/options/gn-item-dialog.h"

struct _GnCategoriesPage
{
  GnPage parent_instance;
};

G_DEFINE_FINAL_TYPE (GnCategoriesPage, gn_categories_page, GN_TYPE_PAGE)

static void
ask_merge_cb (GnPage *page)
{
  GnOptions *view = GN_OPTIONS (gn_page_get_view (page));

  if (gn_page_get_result (page) != NULL)
    gn_ask_item (page, view, gn_options_find (view, "group"), NULL, gn_page_get_result (page));
}

static void
gn_categories_page_class_init (GnCategoriesPageClass *klass)
{
}

static void
gn_categories_page_init (GnCategoriesPage *self)
{
  GtkWidget *button =
      g_object_new (GTK_TYPE_BUTTON, "label", _ ("Merge…"), "has-frame", FALSE, "tooltip-text",
                    _ ("Show several parts as one, under a new name"), NULL);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (ask_merge_cb), self);
  gn_option_bar_add_tool (gn_page_get_option_bar (GN_PAGE (self)), button);
}
