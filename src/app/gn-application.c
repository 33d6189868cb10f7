#include "config.h"

#include "app/gn-application.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-preferences.h"
#include "app/gn-settings.h"
#include "app/gn-shortcuts.h"
#include "app/help/gn-manual.h"
#include "app/window/gn-window.h"

struct _GnApplication
{
  AdwApplication parent_instance;
};

G_DEFINE_FINAL_TYPE (GnApplication, gn_application, ADW_TYPE_APPLICATION)

static void
present_new_window (GApplication *application)
{
  gtk_window_present (GTK_WINDOW (gn_window_new (GTK_APPLICATION (application))));
}

static void
new_window_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  present_new_window (application);
}

static void
about_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  adw_show_about_window (gtk_application_get_active_window (application), "application-name",
                         _ ("Gnomon"), "application-icon", APPLICATION_ID, "comments",
                         _ ("See where the time and energy of HPC and GPU programs went"),
                         "developer-name", _ ("The Gnomon contributors"), "license-type",
                         GTK_LICENSE_MIT_X11, "version", PACKAGE_VERSION, NULL);
}

static void
preferences_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  gtk_window_present (g_object_new (GN_TYPE_PREFERENCES, "transient-for",
                                    gtk_application_get_active_window (application), NULL));
}

static void
update_style (void)
{
  /* In the order of the settings schema. */
  static const AdwColorScheme schemes[] = { ADW_COLOR_SCHEME_DEFAULT, ADW_COLOR_SCHEME_FORCE_LIGHT,
                                            ADW_COLOR_SCHEME_FORCE_DARK };

  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      schemes[g_settings_get_enum (gn_settings_get (), "style")]);
}

static void
shortcuts_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  gn_shortcuts_show (gtk_application_get_active_window (application));
}

static void
help_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  gn_manual_show (application);
}

static void
quit_cb (GSimpleAction *action, GVariant *parameter, gpointer application)
{
  /* Closing, unlike g_application_quit(), lets each window ask about unsaved work. */
  g_autoptr (GList) windows = g_list_copy (gtk_application_get_windows (application));

  for (GList *link = windows; link != NULL; link = link->next)
    gtk_window_close (link->data);
}

/* Indexing the icon theme and loading the SVG library would each hold up the first window. */
static void
load_icons_cb (GTask *task, gpointer theme, gpointer data, GCancellable *cancellable)
{
  g_object_unref (gtk_icon_theme_lookup_icon (theme, "gn-sidebar-symbolic", NULL, 16, 1,
                                              GTK_TEXT_DIR_LTR, GTK_ICON_LOOKUP_PRELOAD));
}

static void
gn_application_startup (GApplication *application)
{
  static const GActionEntry actions[] = {
    { "new-window", new_window_cb }, { "preferences", preferences_cb },
    { "shortcuts", shortcuts_cb },   { "help", help_cb },
    { "about", about_cb },           { "quit", quit_cb },
  };
  g_autoptr (GTask) icons = NULL;

  G_APPLICATION_CLASS (gn_application_parent_class)->startup (application);
  icons =
      g_task_new (gtk_icon_theme_get_for_display (gdk_display_get_default ()), NULL, NULL, NULL);
  g_task_run_in_thread (icons, load_icons_cb);

  gtk_window_set_default_icon_name (APPLICATION_ID);
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  gn_name_menu_items ();
  gn_shortcuts_install (GTK_APPLICATION (application));

  g_signal_connect (gn_settings_get (), "changed::style", G_CALLBACK (update_style), NULL);
  update_style ();
}

static void
gn_application_activate (GApplication *application)
{
  present_new_window (application);
}

static void
gn_application_open (GApplication *application, GFile **files, int n_files, const char *hint)
{
  g_autoptr (GPtrArray) inputs = g_ptr_array_new ();
  GnWindow *window = gn_window_new (GTK_APPLICATION (application));

  for (int i = 0; i < n_files; i++)
    g_ptr_array_add (inputs, files[i]);
  gn_window_open (window, inputs);
  gn_window_present_when_loaded (window);
}

static int
gn_application_handle_local_options (GApplication *application, GVariantDict *options)
{
  if (!g_variant_dict_contains (options, "version"))
    return -1;

  g_print ("gnomon %s\n", PACKAGE_VERSION);
  return 0;
}

static void
gn_application_class_init (GnApplicationClass *klass)
{
  GApplicationClass *application_class = G_APPLICATION_CLASS (klass);

  application_class->startup = gn_application_startup;
  application_class->activate = gn_application_activate;
  application_class->open = gn_application_open;
  application_class->handle_local_options = gn_application_handle_local_options;
}

static void
gn_application_init (GnApplication *self)
{
  GApplication *application = G_APPLICATION (self);

  g_set_application_name (_ ("Gnomon"));
  g_application_set_option_context_parameter_string (application, _ ("[PATH…]"));
  g_application_set_option_context_summary (
      application, _ ("Opens profiles, or folders of them, in a window. For tables and figures "
                      "without a display, use gnomon-cli."));
  g_application_add_main_option (application, "version", 0, G_OPTION_FLAG_NONE, G_OPTION_ARG_NONE,
                                 _ ("Print the version and exit"), NULL);
}

GnApplication *
gn_application_new (void)
{
  return g_object_new (GN_TYPE_APPLICATION, "application-id", APPLICATION_ID, "flags",
                       G_APPLICATION_HANDLES_OPEN, NULL);
}
