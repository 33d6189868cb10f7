#include "config.h"

#include "app/window/gn-welcome.h"

#include "app/gn-settings.h"
#include "app/gn-widgets.h"
#include "app/window/gn-places.h"

struct _GnWelcome
{
  AdwBin parent_instance;

  GtkImage *icon;
  GtkWidget *recent_group;
  GtkListBox *recent_list;
  GtkListBox *example_list;
};

G_DEFINE_FINAL_TYPE (GnWelcome, gn_welcome, ADW_TYPE_BIN)

static void
append_row (GtkListBox *list, const GnPlace *place)
{
  g_autofree char *title_markup = g_markup_escape_text (place->title, -1);
  g_autofree char *subtitle_markup = g_markup_escape_text (place->subtitle, -1);
  GtkWidget *row =
      g_object_new (ADW_TYPE_ACTION_ROW, "title", title_markup, "subtitle", subtitle_markup,
                    "title-lines", 1, "subtitle-lines", 1, "activatable", TRUE, NULL);

  adw_action_row_add_suffix (ADW_ACTION_ROW (row),
                             gtk_image_new_from_icon_name ("go-next-symbolic"));
  gtk_actionable_set_action_target (GTK_ACTIONABLE (row), "s", place->addresses);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (row), "win.open-uri");
  gtk_list_box_append (list, row);
}

static void
fill (GtkListBox *list, GPtrArray *places)
{
  gn_list_box_clear (list);
  for (guint i = 0; i < places->len; i++)
    append_row (list, places->pdata[i]);
}

static void
update_recent (GnWelcome *self)
{
  g_autoptr (GPtrArray) recent = gn_places_list_recent ();

  fill (self->recent_list, recent);
  gtk_widget_set_visible (self->recent_group, recent->len > 0);
}

static void
gn_welcome_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), GN_TYPE_WELCOME);

  G_OBJECT_CLASS (gn_welcome_parent_class)->dispose (object);
}

static void
gn_welcome_class_init (GnWelcomeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_welcome_dispose;

  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-welcome.ui");
  gtk_widget_class_bind_template_child (widget_class, GnWelcome, icon);
  gtk_widget_class_bind_template_child (widget_class, GnWelcome, recent_group);
  gtk_widget_class_bind_template_child (widget_class, GnWelcome, recent_list);
  gtk_widget_class_bind_template_child (widget_class, GnWelcome, example_list);
}

static void
gn_welcome_init (GnWelcome *self)
{
  g_autoptr (GPtrArray) examples = gn_places_list_examples ();

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_image_set_from_icon_name (self->icon, APPLICATION_ID);
  fill (self->example_list, examples);

  g_signal_connect_object (gn_settings_get (), "changed::recent", G_CALLBACK (update_recent), self,
                           G_CONNECT_SWAPPED);
  update_recent (self);
}
