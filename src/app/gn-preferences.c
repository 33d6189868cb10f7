#include "config.h"

#include "app/gn-preferences.h"

#include "app/gn-settings.h"

struct _GnPreferences
{
  AdwPreferencesWindow parent_instance;

  AdwComboRow *style;
  AdwComboRow *on_change;
  GtkSwitch *keep_recent;
};

G_DEFINE_FINAL_TYPE (GnPreferences, gn_preferences, ADW_TYPE_PREFERENCES_WINDOW)

static void
selected_cb (AdwComboRow *row, GParamSpec *pspec, const char *key)
{
  g_settings_set_enum (gn_settings_get (), key, (int) adw_combo_row_get_selected (row));
}

/* The row lists the values of the enumeration in their order. @key: static */
static void
bind_choice (AdwComboRow *row, const char *key)
{
  adw_combo_row_set_selected (row, g_settings_get_enum (gn_settings_get (), key));
  g_signal_connect (row, "notify::selected", G_CALLBACK (selected_cb), (char *) key);
}

static void
keep_recent_cb (GtkSwitch *toggle)
{
  if (!gtk_switch_get_active (toggle))
    g_settings_reset (gn_settings_get (), "recent");
}

static void
gn_preferences_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), GN_TYPE_PREFERENCES);

  G_OBJECT_CLASS (gn_preferences_parent_class)->dispose (object);
}

static void
gn_preferences_class_init (GnPreferencesClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_preferences_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-preferences.ui");
  gtk_widget_class_bind_template_child (widget_class, GnPreferences, style);
  gtk_widget_class_bind_template_child (widget_class, GnPreferences, on_change);
  gtk_widget_class_bind_template_child (widget_class, GnPreferences, keep_recent);
  gtk_widget_class_bind_template_callback (widget_class, keep_recent_cb);
}

static void
gn_preferences_init (GnPreferences *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  bind_choice (self->style, "style");
  bind_choice (self->on_change, "on-change");
  g_settings_bind (gn_settings_get (), "keep-recent", self->keep_recent, "active",
                   G_SETTINGS_BIND_DEFAULT);
}
