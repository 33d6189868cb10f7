#include "config.h"

#include "app/options/gn-item-list.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-file-choosers.h"
#include "app/gn-widgets.h"
#include "app/options/gn-chips.h"
#include "app/options/gn-item-dialog.h"
#include "model/gn-text.h"

#define MAX_CHARS 30

struct _GnItemList
{
  GtkBox parent_instance;

  GtkBox *chips;

  GnOptions *options;
  const GnOption *option;
  GnRunSet *runs;
  GnResult *result;
};

G_DEFINE_FINAL_TYPE (GnItemList, gn_item_list, GTK_TYPE_BOX)

static void
relist (GnItemList *self)
{
  const char *const *items = gn_options_get_list (self->options, self->option->name);

  gn_widget_remove_children (self->chips);
  gtk_widget_set_visible (GTK_WIDGET (self->chips), *items != NULL);
  for (guint i = 0; items[i] != NULL; i++)
    {
      g_autofree char *whole = gn_option_describe_item (self->option, items[i]);
      g_autofree char *text = gn_text_shorten (whole, MAX_CHARS);
      g_autofree char *purpose = g_strdup_printf (_ ("Remove “%s”"), text);
      GtkWidget *chip = gn_chip_new (text, purpose, "items.remove", g_variant_new_uint32 (i));

      g_object_set (chip, "halign", GTK_ALIGN_END, "tooltip-text", whole, NULL);
      gtk_label_set_ellipsize (GTK_LABEL (gtk_widget_get_first_child (chip)), PANGO_ELLIPSIZE_NONE);
      gtk_box_append (self->chips, chip);
    }
}

static void
remove_cb (GtkWidget *widget, const char *action, GVariant *index)
{
  GnItemList *self = GN_ITEM_LIST (widget);
  g_autofree char *item = g_strdup (
      gn_options_get_list (self->options, self->option->name)[g_variant_get_uint32 (index)]);

  gtk_widget_grab_focus (gtk_widget_get_first_child (widget));
  if (self->option->kind == GN_OPTION_LIST)
    gn_options_toggle_item (self->options, self->option->name, item);
  else
    gn_options_unset (self->options, self->option->name);
}

static void
files_chosen_cb (gpointer data, GPtrArray *files)
{
  GnItemList *self = data;

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *path = g_file_get_parse_name (files->pdata[i]);

      gn_options_parse (self->options, self->option->name, path, NULL);
    }
}

static void
add_cb (GnItemList *self)
{
  GtkWidget *popover = gtk_widget_get_ancestor (GTK_WIDGET (self), GTK_TYPE_POPOVER);

  if (popover != NULL)
    gtk_popover_popdown (GTK_POPOVER (popover));
  if (gn_option_takes_path (self->option))
    gn_choose_files (self, _ ("Open Files"), files_chosen_cb);
  else
    gn_ask_item (self, self->options, self->option, self->runs, self->result);
}

static void
gn_item_list_finalize (GObject *object)
{
  GnItemList *self = GN_ITEM_LIST (object);

  gn_item_list_set_result (self, NULL, NULL);
  g_object_unref (self->options);

  G_OBJECT_CLASS (gn_item_list_parent_class)->finalize (object);
}

static void
gn_item_list_class_init (GnItemListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_item_list_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "items.remove", "u", remove_cb);
}

static void
gn_item_list_init (GnItemList *self)
{
}

GtkWidget *
gn_item_list_new (GnOptions *options, const GnOption *option)
{
  GnItemList *self =
      g_object_new (GN_TYPE_ITEM_LIST, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4, NULL);
  const char *verb = option->kind == GN_OPTION_LIST ? _ ("Add…") : _ ("Set…");
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", verb, "halign", GTK_ALIGN_END, NULL);
  g_autofree char *name = g_strjoin (", ", _ (option->label), verb, NULL);
  g_autofree char *signal = g_strconcat ("notify::", option->name, NULL);

  self->options = g_object_ref (options);
  self->option = option;
  self->chips = GTK_BOX (gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (button), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gn_widget_set_accessible_name (button, name);
  gtk_box_append (GTK_BOX (self), button);
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->chips));
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (add_cb), self);
  g_signal_connect_object (options, signal, G_CALLBACK (relist), self, G_CONNECT_SWAPPED);
  relist (self);
  return GTK_WIDGET (self);
}

void
gn_item_list_set_result (GnItemList *self, GnRunSet *runs, GnResult *result)
{
  g_set_object (&self->runs, runs);
  g_set_object (&self->result, result);
}
