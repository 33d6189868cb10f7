#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-settings.h"
#include "app/gn-task.h"
#include "app/window/gn-places.h"
#include "app/window/gn-welcome.h"

#define PATIENCE_MS 150
#define ROOMY_CONTENT_WIDTH 640

G_DEFINE_FINAL_TYPE (GnWindow, gn_window, ADW_TYPE_APPLICATION_WINDOW)

void
gn_window_enable_action (GnWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)), enabled);
}

static void
update_actions (GnWindow *self)
{
  gboolean has_runs = gn_document_get_n_runs (self->document) > 0;

  gn_window_update_exporting (self);
  gn_window_enable_action (self, "close-all", has_runs);
  gn_window_enable_action (self, "reload", has_runs);
  gn_window_enable_action (self, "save-analysis", has_runs);
  gn_window_enable_action (self, "load-options", has_runs);
  gn_window_enable_action (self, "cancel-load", gn_loader_is_busy (self->loader));
}

static void
update_title (GnWindow *self)
{
  GPtrArray *inputs = gn_document_get_sources (self->document)->inputs;
  g_autofree char *title = inputs->len > 0 ? gn_places_name_inputs (inputs) : NULL;

  gtk_window_set_title (GTK_WINDOW (self), title != NULL ? title : _ ("Gnomon"));
}

/* The switchers of libadwaita 1.2 count the visible tabs only when they are given a stack. */
static void
update_switchers (GnWindow *self)
{
  adw_view_switcher_title_set_stack (self->title, NULL);
  if (gn_document_get_n_runs (self->document) > 0)
    adw_view_switcher_title_set_stack (self->title, self->view_stack);
}

static void
welcome_mapped_cb (AdwBin *place)
{
  if (adw_bin_get_child (place) == NULL)
    adw_bin_set_child (place, g_object_new (GN_TYPE_WELCOME, NULL));
}

static void
runs_changed_cb (GnWindow *self)
{
  gtk_stack_set_visible_child_name (
      self->stack, gn_document_get_n_runs (self->document) > 0 ? "runs" : "welcome");
  update_switchers (self);
  update_title (self);
  update_actions (self);
}

static void
show_view_cb (GSimpleAction *action, GVariant *command, gpointer self)
{
  gn_pages_show (GN_WINDOW (self)->pages, g_variant_get_string (command, NULL));
}

static void
show_page_cb (GSimpleAction *action, GVariant *number, gpointer self)
{
  gn_pages_show_tab (GN_WINDOW (self)->pages, g_variant_get_int32 (number) - 1, FALSE);
}

static void
turn_page_cb (GSimpleAction *action, GVariant *offset, gpointer self)
{
  gn_pages_show_tab (GN_WINDOW (self)->pages, g_variant_get_int32 (offset), TRUE);
}

static void
focus_chart_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  GnPage *page = gn_pages_get_shown (GN_WINDOW (self)->pages);

  if (page != NULL && gtk_widget_get_mapped (GTK_WIDGET (gn_page_get_chart_view (page))))
    gtk_widget_grab_focus (GTK_WIDGET (gn_page_get_chart_view (page)));
}

/* A window too narrow for the list hides it, which is not the user's choice. */
static void
sidebar_revealed_cb (GnWindow *self)
{
  if (!adw_flap_get_folded (self->flap) && gtk_widget_get_mapped (GTK_WIDGET (self->flap)))
    g_settings_set_boolean (gn_settings_get (), "show-sidebar",
                            adw_flap_get_reveal_flap (self->flap));
}

/* The flap folds where the pages would get less than their natural width, so that is made the
 * least at which they look well. The window can still be narrower. */
static void
measure_content_cb (GtkWidget *content, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
  gtk_widget_measure (gtk_widget_get_first_child (content), orientation, for_size, minimum, natural,
                      NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    *natural = MAX (*minimum, ROOMY_CONTENT_WIDTH);
}

static void
allocate_content_cb (GtkWidget *content, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (content), width, height, baseline, NULL);
}

static gboolean
shows_runs_cb (GnWindow *self, const char *visible_child)
{
  return g_strcmp0 (visible_child, "runs") == 0;
}

static gboolean
gn_window_close_request (GtkWindow *window)
{
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (gn_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (gn_settings_get (), "window-maximized", gtk_window_is_maximized (window));

  return GTK_WINDOW_CLASS (gn_window_parent_class)->close_request (window);
}

static void
gn_window_dispose (GObject *object)
{
  GnWindow *self = GN_WINDOW (object);

  gn_task_cancel (&self->copy_task);
  gn_task_cancel (&self->mount_task);
  g_clear_object (&self->watcher);
  g_clear_object (&self->pages);
  if (self->loader != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->loader, self);
      gn_loader_cancel (self->loader);
    }
  gtk_widget_dispose_template (GTK_WIDGET (self), GN_TYPE_WINDOW);
  g_clear_object (&self->document);

  G_OBJECT_CLASS (gn_window_parent_class)->dispose (object);
}

static void
gn_window_class_init (GnWindowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = gn_window_close_request;

  g_type_ensure (GN_TYPE_BANNER);
  g_type_ensure (GN_TYPE_LOADER);
  g_type_ensure (GN_TYPE_SIDEBAR);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-window.ui");
  gtk_widget_class_bind_template_child (widget_class, GnWindow, title);
  gtk_widget_class_bind_template_callback (widget_class, welcome_mapped_cb);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, open_button);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, export_button);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, stack);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, flap);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, sidebar);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, view_stack);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, loader);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, options_banner);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, reload_banner);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, convert_menu);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, example_menu);
  gtk_widget_class_bind_template_callback (widget_class, shows_runs_cb);
}

static void
name_arrow (AdwSplitButton *button)
{
  gn_widget_name_children (button, GTK_TYPE_MENU_BUTTON,
                           adw_split_button_get_dropdown_tooltip (button));
}

static void
gn_window_init (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "show-view", show_view_cb, "s" },
    { "show-page", show_page_cb, "i" },
    { "turn-page", turn_page_cb, "i" },
    { "focus-chart", focus_chart_cb },
  };
  g_autoptr (GPropertyAction) show_sidebar = NULL;
  int width, height;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (
      adw_flap_get_content (self->flap),
      gtk_custom_layout_new (NULL, measure_content_cb, allocate_content_cb));
  name_arrow (self->open_button);
  name_arrow (self->export_button);

  g_settings_get (gn_settings_get (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  g_object_set (self, "maximized", g_settings_get_boolean (gn_settings_get (), "window-maximized"),
                NULL);
  adw_flap_set_reveal_flap (self->flap,
                            g_settings_get_boolean (gn_settings_get (), "show-sidebar"));
  g_signal_connect_swapped (self->flap, "notify::reveal-flap", G_CALLBACK (sidebar_revealed_cb),
                            self);

  self->document = gn_document_new ();
  gn_sidebar_set_document (self->sidebar, self->document);
  gn_window_init_opening (self);
  gn_window_init_reloading (self);
  gn_window_init_analysis (self);
  gn_window_init_options (self);
  gn_window_init_exporting (self);
  self->pages = gn_pages_new (self->view_stack, self->document);

  show_sidebar = g_property_action_new ("show-sidebar", self->flap, "reveal-flap");
  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (show_sidebar));
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);

  g_signal_connect_object (self->document, "runs-changed", G_CALLBACK (runs_changed_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_swapped (self->pages, "changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (self->loader, "notify::busy", G_CALLBACK (update_actions), self);
  runs_changed_cb (self);
}

GnWindow *
gn_window_new (GtkApplication *application)
{
  return g_object_new (GN_TYPE_WINDOW, "application", application, NULL);
}

void
gn_window_present_once (GnWindow *self)
{
  if (!gtk_widget_get_visible (GTK_WIDGET (self)) && self->document != NULL)
    gtk_window_present (GTK_WINDOW (self));
}

static gboolean
present_once_cb (GnWindow *self)
{
  gn_window_present_once (self);
  return G_SOURCE_REMOVE;
}

void
gn_window_present_when_loaded (GnWindow *self)
{
  g_autoptr (GSource) patience = g_timeout_source_new (PATIENCE_MS);

  g_source_set_closure (patience,
                        g_cclosure_new_object (G_CALLBACK (present_once_cb), G_OBJECT (self)));
  g_source_attach (patience, NULL);
  g_signal_connect_swapped (self->loader, "notify::busy", G_CALLBACK (present_once_cb), self);
}
