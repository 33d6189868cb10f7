#include "config.h"

#include "app/options/gn-option-control.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-file-choosers.h"
#include "app/gn-widgets.h"
#include "app/options/gn-chooser.h"
#include "app/options/gn-item-list.h"
#include "app/options/gn-tick-list.h"

#define TYPING_PAUSE_MS 350

struct _GnOptionControl
{
  AdwBin parent_instance;

  GnOptions *options;
  const GnOption *option;
  GnTickList *tick_list; /* in the popover of a list that has choices */
  gboolean none_is_all;
  guint typing_source;
  gboolean updating; /* the change that is being signalled is our own */
};

G_DEFINE_FINAL_TYPE (GnOptionControl, gn_option_control, ADW_TYPE_BIN)

static GtkWidget *
get_child (GnOptionControl *self)
{
  return adw_bin_get_child (ADW_BIN (self));
}

static void
show_problem (GnOptionControl *self, const GError *error)
{
  GtkEntry *entry = GTK_ENTRY (get_child (self));

  gn_widget_set_style_class (entry, "error", error != NULL);
  gtk_entry_set_icon_from_icon_name (entry, GTK_ENTRY_ICON_SECONDARY,
                                     error != NULL ? "dialog-warning-symbolic" : NULL);
  gtk_widget_set_tooltip_text (GTK_WIDGET (entry), error != NULL ? error->message : NULL);
}

static gboolean
apply_text (GnOptionControl *self, const char *text, GError **error)
{
  gboolean valid = TRUE;

  self->updating = TRUE;
  if (*text == '\0')
    gn_options_unset (self->options, self->option->name);
  else
    valid = gn_options_parse (self->options, self->option->name, text, error);
  self->updating = FALSE;
  return valid;
}

static void
chosen_cb (GnOptionControl *self, const char *value)
{
  apply_text (self, value, NULL);
}

static gboolean
typing_paused_cb (gpointer data)
{
  GnOptionControl *self = data;

  self->typing_source = 0;
  gn_option_control_commit (self);
  return G_SOURCE_REMOVE;
}

static void
typed_cb (GnOptionControl *self)
{
  g_clear_handle_id (&self->typing_source, g_source_remove);
  if (!self->updating)
    self->typing_source = g_timeout_add (TYPING_PAUSE_MS, typing_paused_cb, self);
}

static void
entry_activated_cb (GnOptionControl *self)
{
  gn_option_control_commit (self);
}

static void
use_chooser (GnOptionControl *self, const GnChoices *choices)
{
  if (!GN_IS_CHOOSER (get_child (self)))
    {
      GtkWidget *chooser = gn_chooser_new (_ (self->option->label));

      g_clear_handle_id (&self->typing_source, g_source_remove);
      g_signal_connect_object (chooser, "chosen", G_CALLBACK (chosen_cb), self, G_CONNECT_SWAPPED);
      adw_bin_set_child (ADW_BIN (self), chooser);
    }
  gn_chooser_set_choices (GN_CHOOSER (get_child (self)), choices);
}

static void
update_tick_count (GnOptionControl *self)
{
  guint n_ticked = gn_tick_list_count_ticks (self->tick_list);
  g_autofree char *count =
      g_strdup_printf (ngettext ("%u Ticked", "%u Ticked", n_ticked), n_ticked);
  const char *unset = self->none_is_all ? _ ("All") : _ ("None");
  const char *label =
      n_ticked > 0 && *gn_tick_list_get_values (self->tick_list) != NULL ? count : unset;
  g_autofree char *name = g_strjoin (", ", _ (self->option->label), label, NULL);
  GtkWidget *inner = gtk_widget_get_first_child (get_child (self));

  gtk_menu_button_set_label (GTK_MENU_BUTTON (get_child (self)), label);
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (inner), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gn_widget_set_accessible_name (inner, name);
}

static void
use_tick_list (GnOptionControl *self, const GnChoices *choices)
{
  if (self->tick_list == NULL)
    {
      GtkWidget *list = GTK_WIDGET (gn_tick_list_new_for_option (self->options, self->option));
      GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover",
                                        g_object_new (GTK_TYPE_POPOVER, "child", list, NULL), NULL);

      self->tick_list = GN_TICK_LIST (list);
      gtk_widget_set_size_request (list, 280, -1);
      gn_widget_set_accessible_name (button, _ (self->option->label));
      adw_bin_set_child (ADW_BIN (self), button);
      g_signal_connect_object (list, "notify::values", G_CALLBACK (update_tick_count), self,
                               G_CONNECT_SWAPPED);
    }
  self->none_is_all = choices->none_is_all;
  gn_tick_list_set_choices (self->tick_list, choices);
  update_tick_count (self);
}

static void
path_chosen_cb (gpointer data, GPtrArray *files)
{
  GnOptionControl *self = data;
  g_autofree char *path = g_file_get_parse_name (files->pdata[0]);

  gtk_editable_set_text (GTK_EDITABLE (get_child (self)), path);
  gtk_editable_set_position (GTK_EDITABLE (get_child (self)), -1);
  gn_option_control_commit (self);
}

static void
browse_cb (GnOptionControl *self, GtkEntryIconPosition icon)
{
  if (icon == GTK_ENTRY_ICON_PRIMARY && g_str_equal (self->option->placeholder, "DIR"))
    gn_choose_folders (self, _ ("Open Folder"), path_chosen_cb);
  else if (icon == GTK_ENTRY_ICON_PRIMARY)
    gn_choose_files (self, _ ("Open Files"), path_chosen_cb);
}

static void
use_entry (GnOptionControl *self)
{
  gboolean numeric =
      self->option->kind == GN_OPTION_INTEGER || self->option->kind == GN_OPTION_NUMBER;
  int chars = numeric ? 6 : 16;
  GtkWidget *entry =
      g_object_new (GTK_TYPE_ENTRY, "width-chars", chars, "max-width-chars", chars,
                    "activates-default", TRUE, "placeholder-text", _ ("Not set"), NULL);

  if (gn_option_takes_path (self->option))
    {
      g_object_set (entry, "primary-icon-name", "document-open-symbolic",
                    "primary-icon-tooltip-text", _ ("Browse"), NULL);
      gn_widget_name_children (entry, GTK_TYPE_IMAGE, _ ("Browse"));
      g_signal_connect_object (entry, "icon-release", G_CALLBACK (browse_cb), self,
                               G_CONNECT_SWAPPED);
    }
  gn_widget_set_accessible_name (entry, _ (self->option->label));
  g_signal_connect_object (entry, "changed", G_CALLBACK (typed_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (entry, "activate", G_CALLBACK (entry_activated_cb), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), entry);
}

static gboolean
has_items (const GnOption *option)
{
  return option->kind == GN_OPTION_LIST || option->pieces != NULL;
}

static void
use_item_list (GnOptionControl *self)
{
  self->tick_list = NULL;
  adw_bin_set_child (ADW_BIN (self), gn_item_list_new (self->options, self->option));
}

static void
use_switch (GnOptionControl *self)
{
  GtkWidget *toggle = g_object_new (GTK_TYPE_SWITCH, "halign", GTK_ALIGN_END, NULL);

  gn_widget_set_accessible_name (toggle, _ (self->option->label));
  g_object_bind_property (self->options, self->option->name, toggle, "active",
                          G_BINDING_BIDIRECTIONAL | G_BINDING_SYNC_CREATE);
  adw_bin_set_child (ADW_BIN (self), toggle);
}

static void
option_changed_cb (GnOptionControl *self)
{
  if (self->updating)
    return;

  if (self->option->kind == GN_OPTION_CHOICE)
    {
      g_autoptr (GnChoices) choices = gn_choices_new_translated (
          self->option->choices, gn_options_get_choice (self->options, self->option->name));

      use_chooser (self, choices);
    }
  else if (GTK_IS_ENTRY (get_child (self)))
    {
      const char *text = gn_options_get_text (self->options, self->option->name);

      self->updating = TRUE;
      gtk_editable_set_text (GTK_EDITABLE (get_child (self)), text != NULL ? text : "");
      self->updating = FALSE;
      show_problem (self, NULL);
    }
}

static void
gn_option_control_dispose (GObject *object)
{
  GnOptionControl *self = GN_OPTION_CONTROL (object);

  g_clear_handle_id (&self->typing_source, g_source_remove);
  g_clear_object (&self->options);

  G_OBJECT_CLASS (gn_option_control_parent_class)->dispose (object);
}

static void
gn_option_control_class_init (GnOptionControlClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = gn_option_control_dispose;
}

static void
gn_option_control_init (GnOptionControl *self)
{
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
}

GtkWidget *
gn_option_control_new (GnOptions *options, const GnOption *option)
{
  GnOptionControl *self =
      g_object_new (GN_TYPE_OPTION_CONTROL, "tooltip-text", _ (option->help), NULL);
  g_autofree char *signal = g_strconcat ("notify::", option->name, NULL);

  self->options = g_object_ref (options);
  self->option = option;
  if (option->kind == GN_OPTION_FLAG)
    use_switch (self);
  else if (has_items (option))
    use_item_list (self);
  else if (option->kind != GN_OPTION_CHOICE)
    use_entry (self);

  g_signal_connect_object (options, signal, G_CALLBACK (option_changed_cb), self,
                           G_CONNECT_SWAPPED);
  option_changed_cb (self);
  return GTK_WIDGET (self);
}

void
gn_option_control_set_result (GnOptionControl *self, GnRunSet *runs, GnResult *result)
{
  const GnChoices *choices =
      result != NULL ? gn_result_get_choices (result, self->option->name) : NULL;

  if (choices != NULL && self->option->kind == GN_OPTION_LIST)
    use_tick_list (self, choices);
  else if (choices != NULL)
    use_chooser (self, choices);
  else if (result != NULL && self->tick_list != NULL)
    use_item_list (self);

  if (GN_IS_ITEM_LIST (get_child (self)))
    gn_item_list_set_result (GN_ITEM_LIST (get_child (self)), runs, result);
}

gboolean
gn_option_control_commit (GnOptionControl *self)
{
  g_autoptr (GError) error = NULL;

  if (!GTK_IS_ENTRY (get_child (self)))
    return TRUE;

  g_clear_handle_id (&self->typing_source, g_source_remove);
  apply_text (self, gtk_editable_get_text (GTK_EDITABLE (get_child (self))), &error);
  show_problem (self, error);
  return error == NULL;
}
