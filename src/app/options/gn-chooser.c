#include "config.h"

#include "app/options/gn-chooser.h"

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"

#define BUTTON_CHARS 24
#define LIST_CHARS 60
#define SEARCH_FROM_ITEMS 16

struct _GnChooser
{
  AdwBin parent_instance;

  GtkDropDown *drop_down;
  GnChoices *choices;
  gboolean updating;
};

enum
{
  SIGNAL_CHOSEN,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnChooser, gn_chooser, ADW_TYPE_BIN)

static void
setup_label_cb (gpointer max_chars, GtkListItem *item)
{
  GtkWidget *label = gn_line_new (NULL, NULL);

  g_object_set (label, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, "max-width-chars",
                GPOINTER_TO_INT (max_chars), NULL);
  gtk_list_item_set_child (item, label);
}

/* A popup takes the least width that it can, which for an ellipsized label is none. */
static void
bind_label_cb (gpointer max_chars, GtkListItem *item)
{
  GtkLabel *label = GTK_LABEL (gtk_list_item_get_child (item));
  const char *text = gtk_string_object_get_string (gtk_list_item_get_item (item));

  gtk_label_set_text (label, text);
  if (GPOINTER_TO_INT (max_chars) == LIST_CHARS)
    gn_widget_name_row (label, text);
  gtk_label_set_ellipsize (label, g_utf8_strlen (text, -1) > GPOINTER_TO_INT (max_chars)
                                      ? PANGO_ELLIPSIZE_MIDDLE
                                      : PANGO_ELLIPSIZE_NONE);
}

static void
selected_cb (GnChooser *self)
{
  guint selected = gtk_drop_down_get_selected (self->drop_down);
  g_autofree char *value = NULL;

  if (self->updating || selected >= self->choices->values->len)
    return;

  /* A handler may replace the choices. */
  value = g_strdup (g_ptr_array_index (self->choices->values, selected));
  g_signal_emit (self, signals[SIGNAL_CHOSEN], 0, value);
}

static void
gn_chooser_finalize (GObject *object)
{
  GnChooser *self = GN_CHOOSER (object);

  gn_choices_free (self->choices);

  G_OBJECT_CLASS (gn_chooser_parent_class)->finalize (object);
}

static void
gn_chooser_class_init (GnChooserClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_chooser_finalize;

  signals[SIGNAL_CHOSEN] = g_signal_new ("chosen", GN_TYPE_CHOOSER, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
gn_chooser_init (GnChooser *self)
{
  g_autoptr (GtkListItemFactory) button = gn_factory_new (
      G_CALLBACK (setup_label_cb), G_CALLBACK (bind_label_cb), GINT_TO_POINTER (BUTTON_CHARS));
  g_autoptr (GtkListItemFactory) list = gn_factory_new (
      G_CALLBACK (setup_label_cb), G_CALLBACK (bind_label_cb), GINT_TO_POINTER (LIST_CHARS));

  self->choices = gn_choices_new ();
  self->drop_down = GTK_DROP_DOWN (gtk_drop_down_new (
      NULL, gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string")));
  /* Newer GTKs name it after its value, which would hide what it chooses. */
  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self->drop_down),
                                 GTK_ACCESSIBLE_RELATION_LABELLED_BY);
  gtk_drop_down_set_factory (self->drop_down, button);
  gtk_drop_down_set_list_factory (self->drop_down, list);
  g_signal_connect_object (self->drop_down, "notify::selected", G_CALLBACK (selected_cb), self,
                           G_CONNECT_SWAPPED);
  adw_bin_set_child (ADW_BIN (self), GTK_WIDGET (self->drop_down));
  gtk_widget_set_valign (GTK_WIDGET (self), GTK_ALIGN_CENTER);
}

GtkWidget *
gn_chooser_new (const char *accessible_name)
{
  GnChooser *self = g_object_new (GN_TYPE_CHOOSER, NULL);

  gn_drop_down_set_accessible_name (self->drop_down, accessible_name);
  return GTK_WIDGET (self);
}

void
gn_chooser_set_choices (GnChooser *self, const GnChoices *choices)
{
  self->updating = TRUE;
  if (!gn_choices_equal (choices, self->choices))
    {
      g_autoptr (GtkStringList) model = gtk_string_list_new (NULL);

      for (guint i = 0; i < choices->labels->len; i++)
        gtk_string_list_append (model, g_ptr_array_index (choices->labels, i));
      gtk_drop_down_set_model (self->drop_down, G_LIST_MODEL (model));
      gtk_drop_down_set_enable_search (self->drop_down, choices->values->len >= SEARCH_FROM_ITEMS);
      gn_choices_free (self->choices);
      self->choices = gn_choices_copy (choices);
    }
  gtk_drop_down_set_selected (self->drop_down, choices->current);
  self->updating = FALSE;
}

const char *
gn_chooser_get_value (GnChooser *self)
{
  guint selected = gtk_drop_down_get_selected (self->drop_down);

  return selected < self->choices->values->len ? g_ptr_array_index (self->choices->values, selected)
                                               : "";
}
