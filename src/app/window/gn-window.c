#include "config.h"

#include "app/window/gn-window-private.h"

#include "app/gn-accessible.h"
#include "app/gn-settings.h"
#include "app/gn-task.h"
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
  gn_window_enable_action (self, "save-analysis-as", has_runs);
  gn_window_enable_action (self, "load-options", has_runs);
  gn_window_enable_action (self, "cancel-load", gn_loader_is_busy (self->loader));
}

/* The bar of libadwaita 1.2 counts the visible tabs only when it is given a stack. */
static void
update_switchers (GnWindow *self)
{
  adw_view_switcher_bar_set_stack (self->switcher_bar, NULL);
  if (gn_document_get_n_runs (self->document) > 0)
    adw_view_switcher_bar_set_stack (self->switcher_bar, self->view_stack);
}

static gboolean
is_null_cb (GnWindow *self, GObject *object)
{
  return object == NULL;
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

/* The header serves its middle first, so that asks only for the narrowest tabs, and the name of the
 * work gets its room before they get their icons. */
static void
measure_switchers_cb (GtkWidget *bin, GtkOrientation orientation, int for_size, int *minimum,
                      int *natural, int *minimum_baseline, int *natural_baseline)
{
  GtkWidget *squeezer = gtk_widget_get_first_child (bin);

  gtk_widget_measure (squeezer, orientation, for_size, minimum, natural, NULL, NULL);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    gtk_widget_measure (gtk_widget_get_last_child (squeezer), orientation, -1, NULL, natural, NULL,
                        NULL);
}

static void
allocate_child_cb (GtkWidget *bin, int width, int height, int baseline)
{
  gtk_widget_allocate (gtk_widget_get_first_child (bin), width, height, baseline, NULL);
}

static gboolean
shows_runs_cb (GnWindow *self, const char *visible_child)
{
  return g_strcmp0 (visible_child, "runs") == 0;
}

static void
close_for_good (GnWindow *self, gpointer data)
{
  GtkWindow *window = GTK_WINDOW (self);
  int width, height;

  gtk_window_get_default_size (window, &width, &height);
  g_settings_set (gn_settings_get (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (gn_settings_get (), "window-maximized", gtk_window_is_maximized (window));
  gn_window_discard_draft (self);
  gtk_window_destroy (window);
}

static gboolean
gn_window_close_request (GtkWindow *window)
{
  gn_window_secure_work (GN_WINDOW (window), close_for_good, NULL, NULL);
  return GDK_EVENT_STOP;
}

static void
gn_window_dispose (GObject *object)
{
  GnWindow *self = GN_WINDOW (object);

  gn_task_cancel (&self->copy_task);
  gn_task_cancel (&self->figure_task);
  gn_task_cancel (&self->mount_task);
  gn_task_cancel (&self->orphan_task);
  gn_task_cancel (&self->draft_task);
  g_clear_handle_id (&self->draft_source, g_source_remove);
  g_clear_weak_pointer (&self->edit_toast);
  g_clear_weak_pointer (&self->figure_dialog);
  g_clear_pointer (&self->figure_names, g_hash_table_unref);
  g_clear_pointer (&self->request, gn_load_request_free);
  g_queue_clear_full (&self->waiting, gn_load_request_free);
  g_clear_object (&self->analysis);
  g_clear_object (&self->draft);
  g_clear_object (&self->orphan);
  g_clear_object (&self->history);
  g_clear_object (&self->watcher);
  g_clear_object (&self->pages);
  if (self->loader != NULL)
    {
      g_signal_handlers_disconnect_by_data (self->loader, self);
      g_signal_handlers_disconnect_by_data (self->document, self);
      g_signal_handlers_disconnect_by_data (self->flap, self);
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
  g_type_ensure (GN_TYPE_TEXT_SWITCHER);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-window.ui");
  gtk_widget_class_bind_template_child (widget_class, GnWindow, switcher);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, text_switcher);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, switcher_bar);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, switchers_bin);
  gtk_widget_class_bind_template_callback (widget_class, is_null_cb);
  gtk_widget_class_bind_template_callback (widget_class, welcome_mapped_cb);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, modified_mark);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, name_label);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, run_label);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, warning_button);
  gtk_widget_class_bind_template_child (widget_class, GnWindow, draft_banner);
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

  /* Not accelerators, which would take these keys from a text field. */
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK, "win.undo", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_z, GDK_CONTROL_MASK | GDK_SHIFT_MASK,
                                       "win.redo", NULL);
}

/* Not before it is on screen: Weston 10 disconnects a window that starts maximized. */
static void
maximize_once_cb (GtkWindow *window)
{
  g_signal_handlers_disconnect_by_func (window, maximize_once_cb, NULL);
  gtk_window_maximize (window);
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
  int width, height;

  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (
      adw_flap_get_content (self->flap),
      gtk_custom_layout_new (NULL, measure_content_cb, allocate_child_cb));
  gtk_widget_set_layout_manager (
      self->switchers_bin, gtk_custom_layout_new (NULL, measure_switchers_cb, allocate_child_cb));
  gn_widget_name_children (self->export_button, GTK_TYPE_MENU_BUTTON,
                           adw_split_button_get_dropdown_tooltip (self->export_button));

  g_settings_get (gn_settings_get (), "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_settings_get_boolean (gn_settings_get (), "window-maximized"))
    g_signal_connect (self, "notify::is-active", G_CALLBACK (maximize_once_cb), NULL);

  self->document = gn_document_new ();
  self->history = gn_history_new (self->document);
  gn_sidebar_set_document (self->sidebar, self->document);
  gn_window_init_header (self);
  gn_window_init_history (self);
  gn_window_init_saving (self);
  gn_window_init_drafts (self);
  gn_window_init_opening (self);
  gn_window_init_reloading (self);
  gn_window_init_command (self);
  gn_window_init_options (self);
  gn_window_init_exporting (self);
  self->pages = gn_pages_new (self->view_stack, self->document);
  gn_window_init_figures (self);
  /* Only now, as a switcher makes all its buttons anew for each tab that is added. */
  adw_view_switcher_set_stack (self->switcher, self->view_stack);
  gn_text_switcher_set_stack (self->text_switcher, self->view_stack);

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
  if (gtk_widget_get_visible (GTK_WIDGET (self)) || self->document == NULL)
    return;

  /* The answer is worked out while the window opens, and is then in its first frame. */
  if (gn_document_get_n_runs (self->document) > 0 && gn_pages_get_shown (self->pages) != NULL)
    gn_page_prepare (gn_pages_get_shown (self->pages));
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
