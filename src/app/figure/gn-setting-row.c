#include "config.h"

#include "app/figure/gn-setting-row.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "model/gn-text.h"

#define MAX_CHOICE_CHARS 20
#define UNIT_CHARS 3

struct _GnSettingRow
{
  const GnSetting *setting;
  const GnSubject *subject;
  const char *title;

  GtkWidget *row;
  gpointer control;
  GtkLabel *unit;   /* nullable */
  GtkWidget *reset; /* nullable */
  GnChoices *choices;

  char *shown;      /* (nullable): the value or default that the control was last given or gave */
  gboolean is_busy; /* the change of the control or of the figure is its own doing */
};

static void
store (GnSettingRow *self, const char *value)
{
  if (self->is_busy || self->subject->scene == NULL)
    return;
  self->is_busy = TRUE;
  gn_widget_set_style_class (self->control, "error",
                             !gn_setting_set (self->setting, self->subject, value));
  g_free (self->shown);
  self->shown = gn_setting_get (self->setting, self->subject);
  self->is_busy = FALSE;
  gn_setting_row_update (self);
}

static void
reset_cb (GnSettingRow *self)
{
  /* The button is about to go. */
  gtk_widget_grab_focus (self->control);
  gn_setting_set (self->setting, self->subject, NULL);
}

static void
switched_cb (GnSettingRow *self)
{
  store (self, gtk_switch_get_active (self->control) ? "true" : NULL);
}

static void
chosen_cb (GnSettingRow *self)
{
  guint index = gtk_drop_down_get_selected (self->control);
  const char *value = index < self->choices->values->len ? self->choices->values->pdata[index] : "";

  store (self, *value != '\0' ? value : NULL);
}

static void
typed_cb (GnSettingRow *self)
{
  store (self, gtk_editable_get_text (self->control));
}

/* A spin button also reports that it has rounded what it was given, when it loses the focus. */
static void
spun_cb (GnSettingRow *self)
{
  double number = gtk_spin_button_get_value (self->control);
  g_autofree char *value = gn_setting_spell_number (number);

  if (self->shown == NULL ||
      fabs (number - g_ascii_strtod (self->shown, NULL)) > 0.51 * pow (0.1, self->setting->digits))
    store (self, value);
}

static void
amount_typed_cb (GnSettingRow *self)
{
  g_autofree char *text = g_strstrip (g_strdup (gtk_editable_get_text (self->control)));
  char *end;
  double number = g_strtod (text, &end);
  g_autofree char *value = *text != '\0' ? gn_setting_spell_number (number) : NULL;

  if (*end == '\0' && isfinite (number))
    store (self, value);
  else
    gtk_widget_add_css_class (self->control, "error");
}

static void
color_set_cb (GnSettingRow *self)
{
  g_autofree char *value = NULL;
  GdkRGBA color;

  gtk_color_chooser_get_rgba (self->control, &color);
  value = gn_color_format ((GnColor){ color.red, color.green, color.blue });
  store (self, value);
}

static void
set_up_choice_cb (gpointer data, GtkListItem *item)
{
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize",
                                               PANGO_ELLIPSIZE_END, "max-width-chars",
                                               MAX_CHOICE_CHARS, NULL));
}

static void
bind_choice_cb (gpointer data, GtkListItem *item)
{
  const char *label = gtk_string_object_get_string (gtk_list_item_get_item (item));

  gtk_label_set_text (GTK_LABEL (gtk_list_item_get_child (item)), label);
  gn_widget_name_row (gtk_list_item_get_child (item), label);
}

static GtkWidget *
drop_down_new (GnSettingRow *self)
{
  g_autoptr (GtkListItemFactory) factory =
      gn_factory_new (G_CALLBACK (set_up_choice_cb), G_CALLBACK (bind_choice_cb), NULL);
  GtkStringList *labels = gtk_string_list_new (NULL);
  GtkWidget *drop_down;

  self->choices = gn_setting_list_choices (self->setting, self->subject);
  for (guint i = 0; i < self->choices->labels->len; i++)
    gtk_string_list_append (labels, self->choices->labels->pdata[i]);
  drop_down = gtk_drop_down_new (
      G_LIST_MODEL (labels), gtk_property_expression_new (GTK_TYPE_STRING_OBJECT, NULL, "string"));
  g_object_set (drop_down, "enable-search", self->setting->has_search, "factory", factory, NULL);
  gn_drop_down_set_accessible_name (GTK_DROP_DOWN (drop_down), self->title);
  return drop_down;
}

static GtkSpinButton *
spin_button_new (GnSettingRow *self)
{
  const GnSetting *setting = self->setting;
  GtkSpinButton *spin = gn_spin_button_new (setting->min, setting->max, setting->step, self->title);

  g_object_set (spin, "digits", setting->digits, "width-chars", 5, "max-width-chars", 5, NULL);
  return spin;
}

static void
connect_control (GnSettingRow *self, gpointer control, const char *signal, GCallback callback)
{
  self->control = g_object_ref_sink (control);
  g_signal_connect_swapped (control, signal, callback, self);
}

static void
make_control (GnSettingRow *self)
{
  switch (self->setting->kind)
    {
    case GN_SETTING_SWITCH:
      connect_control (self, gtk_switch_new (), "notify::active", G_CALLBACK (switched_cb));
      break;
    case GN_SETTING_CHOICE:
      connect_control (self, drop_down_new (self), "notify::selected", G_CALLBACK (chosen_cb));
      break;
    case GN_SETTING_TEXT:
      connect_control (self, g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, NULL), "changed",
                       G_CALLBACK (typed_cb));
      break;
    case GN_SETTING_NUMBER:
      connect_control (self, spin_button_new (self), "value-changed", G_CALLBACK (spun_cb));
      break;
    case GN_SETTING_AMOUNT:
      connect_control (self,
                       g_object_new (GTK_TYPE_ENTRY, "width-chars", 9, "max-width-chars", 9,
                                     "xalign", 1.0, "input-purpose", GTK_INPUT_PURPOSE_NUMBER,
                                     NULL),
                       "changed", G_CALLBACK (amount_typed_cb));
      break;
    case GN_SETTING_COLOR:
      connect_control (self,
                       g_object_new (GTK_TYPE_COLOR_BUTTON, "use-alpha", FALSE, "modal", TRUE,
                                     "title", _ ("Color of the Series"), NULL),
                       "color-set", G_CALLBACK (color_set_cb));
      gn_widget_name_children (self->control, GTK_TYPE_BUTTON, self->title);
      break;
    }
}

/* For the controls in which a default looks like any other value. */
static GtkWidget *
reset_button_new (GnSettingRow *self)
{
  g_autofree char *name = g_strdup_printf (_ ("Make “%s” Automatic"), self->title);
  GtkWidget *button = gn_icon_button_new (GTK_TYPE_BUTTON, "edit-undo-symbolic", name);

  g_signal_connect_swapped (button, "clicked", G_CALLBACK (reset_cb), self);
  return g_object_ref_sink (button);
}

/* An AdwEntryRow of libadwaita 1.2 does not tell a screen reader that it has the focus. */
static GtkWidget *
text_row_new (GnSettingRow *self)
{
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 6, NULL);

  gtk_widget_add_css_class (GTK_WIDGET (grid), "text-setting");
  gtk_grid_attach (grid, gn_line_new (self->title, NULL), 0, 0, 1, 1);
  gtk_grid_attach (grid, self->control, 0, 1, 1, 1);
  gtk_grid_attach (grid, self->reset, 1, 1, 1, 1);
  return g_object_new (ADW_TYPE_PREFERENCES_ROW, "child", grid, "activatable", FALSE, NULL);
}

static GtkWidget *
action_row_new (GnSettingRow *self)
{
  const GnSetting *setting = self->setting;
  AdwActionRow *row = g_object_new (ADW_TYPE_ACTION_ROW, "title", self->title, "subtitle",
                                    setting->hint != NULL ? _ (setting->hint) : "", NULL);
  GtkBox *box = g_object_new (GTK_TYPE_BOX, "spacing", 6, "valign", GTK_ALIGN_CENTER, NULL);

  if (self->reset != NULL)
    gtk_box_append (box, self->reset);
  gtk_box_append (box, self->control);
  if (setting->unit != NULL || setting->get_unit != NULL)
    {
      self->unit =
          GTK_LABEL (gn_line_new (setting->unit != NULL ? _ (setting->unit) : NULL, "dim-label"));
      gtk_label_set_width_chars (self->unit, UNIT_CHARS);
      gtk_box_append (box, GTK_WIDGET (self->unit));
    }
  adw_action_row_add_suffix (row, GTK_WIDGET (box));
  if (setting->kind == GN_SETTING_SWITCH)
    adw_action_row_set_activatable_widget (row, self->control);
  return GTK_WIDGET (row);
}

GnSettingRow *
gn_setting_row_new (const GnSetting *setting, const GnSubject *subject)
{
  GnSettingRow *self = g_new0 (GnSettingRow, 1);
  GnSettingKind kind = setting->kind;

  self->setting = setting;
  self->subject = subject;
  self->title = _ (setting->title != NULL
                       ? setting->title
                       : gn_options_find (GN_OPTIONS (subject->figure), setting->option)->label);
  make_control (self);
  if (kind == GN_SETTING_TEXT || kind == GN_SETTING_NUMBER || kind == GN_SETTING_COLOR)
    self->reset = reset_button_new (self);
  self->row =
      g_object_ref_sink (kind == GN_SETTING_TEXT ? text_row_new (self) : action_row_new (self));
  /* Tab stops at the control, and not at its row too. */
  gtk_widget_set_focusable (self->row, FALSE);
  gn_widget_replace_accessible_name (self->row, self->title);
  gn_widget_replace_accessible_name (self->control, self->title);
  return self;
}

void
gn_setting_row_free (gpointer data)
{
  GnSettingRow *self = data;

  g_signal_handlers_disconnect_by_data (self->control, self);
  if (self->reset != NULL)
    g_signal_handlers_disconnect_by_data (self->reset, self);
  g_clear_object (&self->reset);
  g_object_unref (self->control);
  g_object_unref (self->row);
  g_clear_pointer (&self->choices, gn_choices_free);
  g_free (self->shown);
  g_free (self);
}

GtkWidget *
gn_setting_row_get_widget (GnSettingRow *self)
{
  return self->row;
}

/* A file may name what is not among the choices, such as a font of another machine. */
static void
show_choice (GnSettingRow *self, const char *value)
{
  if (value != NULL && gn_choices_find (self->choices, value) == GN_NONE)
    {
      g_autofree char *label = gn_text_printable (value);

      gn_choices_add (self->choices, value, label);
      gtk_string_list_append (GTK_STRING_LIST (gtk_drop_down_get_model (self->control)), label);
    }
  gtk_drop_down_set_selected (self->control,
                              value != NULL ? gn_choices_find (self->choices, value) : 0);
}

static void
show_value (GnSettingRow *self, const char *value)
{
  g_autofree char *text = g_utf8_make_valid (value != NULL ? value : "", -1);
  GdkRGBA color;

  switch (self->setting->kind)
    {
    case GN_SETTING_SWITCH:
      gtk_switch_set_active (self->control, value != NULL);
      break;
    case GN_SETTING_CHOICE:
      show_choice (self, value);
      break;
    case GN_SETTING_TEXT:
    case GN_SETTING_AMOUNT:
      gtk_editable_set_text (self->control, text);
      break;
    case GN_SETTING_NUMBER:
      gtk_spin_button_set_value (self->control, g_ascii_strtod (text, NULL));
      break;
    case GN_SETTING_COLOR:
      if (gdk_rgba_parse (&color, text))
        gtk_color_chooser_set_rgba (self->control, &color);
      break;
    }
  gtk_widget_remove_css_class (self->control, "error");
}

gboolean
gn_setting_row_update (GnSettingRow *self)
{
  const GnSetting *setting = self->setting;
  gboolean is_offered = gn_setting_is_offered (setting, self->subject);
  g_autofree char *value = NULL;
  g_autofree char *fallback = NULL;
  g_autofree char *unit = NULL;

  gtk_widget_set_visible (self->row, is_offered);
  if (!is_offered || self->is_busy)
    return is_offered;

  value = gn_setting_get (setting, self->subject);
  fallback = setting->get_default != NULL ? setting->get_default (self->subject) : NULL;
  unit = setting->get_unit != NULL ? setting->get_unit (self->subject) : NULL;
  if (self->reset != NULL)
    gtk_widget_set_visible (self->reset, value != NULL);
  if (unit != NULL)
    gtk_label_set_text (self->unit, unit);
  if (setting->kind == GN_SETTING_AMOUNT)
    gtk_entry_set_placeholder_text (self->control, fallback);
  else if (value == NULL)
    value = g_steal_pointer (&fallback);

  /* What the user is typing stays as it is. */
  if (g_strcmp0 (value, self->shown) == 0)
    return TRUE;
  self->is_busy = TRUE;
  show_value (self, value);
  g_free (self->shown);
  self->shown = g_steal_pointer (&value);
  self->is_busy = FALSE;
  return TRUE;
}

void
gn_setting_row_retry (GnSettingRow *self)
{
  if (self->setting->kind == GN_SETTING_AMOUNT && gtk_widget_has_css_class (self->control, "error"))
    amount_typed_cb (self);
}

gboolean
gn_setting_row_commit (GnSettingRow *self)
{
  if (self->setting->kind == GN_SETTING_NUMBER)
    gtk_spin_button_update (self->control);
  return !gtk_widget_has_css_class (self->control, "error");
}
