#include "config.h"

#include "app/pages/gn-categories-page.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/gn-dialogs.h"
#include "app/options/gn-tick-list.h"

struct _GnCategoriesPage
{
  GnPage parent_instance;

  /* While the dialog is open. The parts are ticked in the "hide" list of a scratch view. */
  GnOptions *ticks;
  GtkEditable *name;
  AdwMessageDialog *dialog;
};

G_DEFINE_FINAL_TYPE (GnCategoriesPage, gn_categories_page, GN_TYPE_PAGE)

static void
update_dialog (GnCategoriesPage *self)
{
  const char *name = gtk_editable_get_text (self->name);

  adw_message_dialog_set_response_enabled (self->dialog, "merge",
                                           *name != '\0' && strchr (name, '=') == NULL &&
                                               gn_options_is_set (self->ticks, "hide"));
}

static void
merge_cb (GnCategoriesPage *self)
{
  g_autofree char *parts = g_strjoinv (",", (char **) gn_options_get_list (self->ticks, "hide"));
  g_autofree char *group = g_strconcat (gtk_editable_get_text (self->name), "=", parts, NULL);

  gn_options_toggle_item (gn_page_get_view (GN_PAGE (self)), "group", group);
}

static void
ask_merge_cb (GnCategoriesPage *self)
{
  GnResult *result = gn_page_get_result (GN_PAGE (self));
  const GnChoices *parts = result != NULL ? gn_result_get_choices (result, "hide") : NULL;
  GtkWidget *box, *list;

  if (parts == NULL)
    return;

  g_clear_object (&self->ticks);
  self->ticks = g_object_new (G_OBJECT_TYPE (gn_page_get_view (GN_PAGE (self))), NULL);
  list = gn_tick_list_new (self->ticks, gn_options_find (self->ticks, "hide"));
  gn_tick_list_set_choices (GN_TICK_LIST (list), parts);
  self->name = gn_entry_new (_ ("Name of the merged part"));

  box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 12);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->name));
  gtk_box_append (GTK_BOX (box), list);
  self->dialog = gn_ask (self, _ ("Merge Parts"), box, "merge", _ ("_Merge"));
  gtk_widget_grab_focus (GTK_WIDGET (self->name));

  g_signal_connect_object (self->dialog, "response::merge", G_CALLBACK (merge_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->name, "changed", G_CALLBACK (update_dialog), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->ticks, "notify::hide", G_CALLBACK (update_dialog), self,
                           G_CONNECT_SWAPPED);
  update_dialog (self);
}

static void
gn_categories_page_finalize (GObject *object)
{
  g_clear_object (&GN_CATEGORIES_PAGE (object)->ticks);

  G_OBJECT_CLASS (gn_categories_page_parent_class)->finalize (object);
}

static void
gn_categories_page_class_init (GnCategoriesPageClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_categories_page_finalize;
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
