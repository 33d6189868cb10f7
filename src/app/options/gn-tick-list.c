#include "config.h"

#include "app/options/gn-tick-list.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "app/table/gn-row.h"
#include "model/gn-text.h"

#define SEARCH_FROM_ITEMS 10

struct _GnTickList
{
  GtkBox parent_instance;

  GtkEditable *search;
  GListStore *rows;    /* GnRow: indices into the choices, of what the search lets through */
  GHashTable *buttons; /* each bound GtkCheckButton -> its index */

  GnOptions *options;
  const GnOption *option;
  GnChoices *choices;
  gboolean updating;
};

enum
{
  SIGNAL_POINTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnTickList, gn_tick_list, GTK_TYPE_BOX)

static const char *
value_at (GnTickList *self, guint index)
{
  return g_ptr_array_index (self->choices->values, index);
}

static gboolean
is_ticked (GnTickList *self, guint index)
{
  return g_strv_contains (gn_options_get_list (self->options, self->option->name),
                          value_at (self, index));
}

static void
update_button (gpointer button, gpointer index, gpointer data)
{
  GnTickList *self = data;

  self->updating = TRUE;
  gtk_check_button_set_active (button, is_ticked (self, GPOINTER_TO_UINT (index)));
  self->updating = FALSE;
}

static void
option_changed_cb (GnTickList *self)
{
  g_hash_table_foreach (self->buttons, update_button, self);
}

static guint
index_of (GnTickList *self, gpointer button)
{
  return GPOINTER_TO_UINT (g_hash_table_lookup (self->buttons, button));
}

static void
toggled_cb (GnTickList *self, GtkCheckButton *button)
{
  if (!self->updating)
    gn_options_toggle_item (self->options, self->option->name,
                            value_at (self, index_of (self, button)));
}

static void
entered_cb (GnTickList *self, double x, double y, GtkEventController *motion)
{
  g_signal_emit (self, signals[SIGNAL_POINTED], 0,
                 index_of (self, gtk_event_controller_get_widget (motion)));
}

static void
left_cb (GnTickList *self)
{
  g_signal_emit (self, signals[SIGNAL_POINTED], 0, GN_NONE);
}

static void
setup_cb (GnTickList *self, GtkListItem *item)
{
  GtkWidget *label = gn_line_new (NULL, NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, NULL);
  GtkEventController *motion = gtk_event_controller_motion_new ();

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "margin-start", 6, "hexpand", TRUE,
                NULL);
  g_signal_connect_object (button, "toggled", G_CALLBACK (toggled_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "enter", G_CALLBACK (entered_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (motion, "leave", G_CALLBACK (left_cb), self, G_CONNECT_SWAPPED);
  gtk_widget_add_controller (button, motion);
  gtk_list_item_set_child (item, button);
}

static void
bind_cb (GnTickList *self, GtkListItem *item)
{
  GtkWidget *button = gtk_list_item_get_child (item);
  guint index = gn_row_get_id (gtk_list_item_get_item (item));
  const char *label = g_ptr_array_index (self->choices->labels, index);

  gtk_label_set_text (GTK_LABEL (gtk_check_button_get_child (GTK_CHECK_BUTTON (button))), label);
  gtk_widget_set_tooltip_text (button, label);
  gn_widget_set_accessible_name (button, label);
  gn_widget_name_row (button, label);
  g_hash_table_insert (self->buttons, button, GUINT_TO_POINTER (index));
  update_button (button, GUINT_TO_POINTER (index), self);
}

static void
unbind_cb (GnTickList *self, GtkListItem *item)
{
  g_hash_table_remove (self->buttons, gtk_list_item_get_child (item));
}

static void
activate_cb (GnTickList *self, guint position)
{
  g_autoptr (GnRow) row = g_list_model_get_item (G_LIST_MODEL (self->rows), position);

  gn_options_toggle_item (self->options, self->option->name, value_at (self, gn_row_get_id (row)));
}

static void
relist (GnTickList *self)
{
  g_autoptr (GPtrArray) rows = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < self->choices->labels->len; i++)
    if (gn_text_matches_search (g_ptr_array_index (self->choices->labels, i),
                                gtk_editable_get_text (self->search)))
      g_ptr_array_add (rows, gn_row_new (i));
  g_list_store_remove_all (self->rows);
  g_list_store_splice (self->rows, 0, 0, rows->pdata, rows->len);
}

/* Ticks or unticks what the search lets through. */
static void
tick_cb (GtkWidget *widget, const char *action, GVariant *ticked)
{
  GnTickList *self = GN_TICK_LIST (widget);
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_auto (GStrv) items = NULL;

  for (guint i = 0; i < self->choices->labels->len; i++)
    if (gn_text_matches_search (g_ptr_array_index (self->choices->labels, i),
                                gtk_editable_get_text (self->search))
            ? g_variant_get_boolean (ticked)
            : is_ticked (self, i))
      g_strv_builder_add (builder, value_at (self, i));
  items = g_strv_builder_end (builder);
  g_object_set (self->options, self->option->name, items, NULL);
}

static GtkWidget *
tick_button_new (const char *label, gboolean ticked)
{
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "label", label, "has-frame", FALSE, NULL);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "b", ticked);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "list.tick");
  gtk_widget_add_css_class (button, "caption");
  return button;
}

static void
gn_tick_list_dispose (GObject *object)
{
  GnTickList *self = GN_TICK_LIST (object);

  g_list_store_remove_all (self->rows);
  g_clear_object (&self->options);

  G_OBJECT_CLASS (gn_tick_list_parent_class)->dispose (object);
}

static void
gn_tick_list_finalize (GObject *object)
{
  GnTickList *self = GN_TICK_LIST (object);

  g_object_unref (self->rows);
  g_hash_table_unref (self->buttons);
  gn_choices_free (self->choices);

  G_OBJECT_CLASS (gn_tick_list_parent_class)->finalize (object);
}

static void
gn_tick_list_class_init (GnTickListClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = gn_tick_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = gn_tick_list_finalize;

  signals[SIGNAL_POINTED] = g_signal_new ("pointed", GN_TYPE_TICK_LIST, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "list.tick", "b", tick_cb);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "ticklist");
}

static void
gn_tick_list_init (GnTickList *self)
{
  self->rows = g_list_store_new (GN_TYPE_ROW);
  self->buttons = g_hash_table_new (NULL, NULL);
  self->choices = gn_choices_new ();
}

GtkWidget *
gn_tick_list_new (GnOptions *options, const GnOption *option)
{
  GnTickList *self = g_object_new (GN_TYPE_TICK_LIST, "orientation", GTK_ORIENTATION_VERTICAL,
                                   "spacing", 4, "width-request", 190, NULL);
  GtkListItemFactory *factory = gn_factory_new (G_CALLBACK (setup_cb), G_CALLBACK (bind_cb), self);
  GtkWidget *list = gtk_list_view_new (
      GTK_SELECTION_MODEL (gtk_no_selection_new (g_object_ref (G_LIST_MODEL (self->rows)))),
      factory);
  GtkWidget *buttons = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);
  g_autofree char *signal = g_strconcat ("notify::", option->name, NULL);

  self->options = g_object_ref (options);
  self->option = option;
  self->search = g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search"), NULL);
  gn_widget_set_accessible_name (self->search, _ ("Search"));
  gn_widget_set_accessible_name (list, _ (option->label));

  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cb), self);
  g_signal_connect_object (list, "activate", G_CALLBACK (activate_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (relist), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (options, signal, G_CALLBACK (option_changed_cb), self,
                           G_CONNECT_SWAPPED);

  gtk_box_append (GTK_BOX (buttons), tick_button_new (_ ("Tick All"), TRUE));
  gtk_box_append (GTK_BOX (buttons), tick_button_new (_ ("Clear"), FALSE));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->search));
  gtk_box_append (GTK_BOX (self),
                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", list, "vexpand", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
                                TRUE, "max-content-height", 340, NULL));
  gtk_box_append (GTK_BOX (self), buttons);
  return GTK_WIDGET (self);
}

void
gn_tick_list_set_choices (GnTickList *self, const GnChoices *choices)
{
  /* Each tick brings a new result; relisting then would lose the scroll position and the focus. */
  if (gn_choices_equal (choices, self->choices))
    return;

  g_list_store_remove_all (self->rows);
  gn_choices_free (self->choices);
  self->choices = gn_choices_copy (choices);
  gtk_widget_set_visible (GTK_WIDGET (self->search), choices->values->len >= SEARCH_FROM_ITEMS);
  relist (self);
}
