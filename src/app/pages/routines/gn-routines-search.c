/* Search and the hot path, which both light some nodes of the Routines page. */

#include "config.h"

#include "app/pages/routines/gn-routines-page-private.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "views/tree/gn-tree-view.h"

static GnOptions *
get_options (GnRoutinesPage *self)
{
  return GN_OPTIONS (gn_page_get_view (GN_PAGE (self)));
}

static GnMatches *
get_matches (GnRoutinesPage *self)
{
  GnResult *result = gn_page_get_result (GN_PAGE (self));

  return result != NULL ? GN_TREE_RESULT (result)->matches : NULL;
}

static void
update_label (GnRoutinesPage *self)
{
  GnMatches *matches = gn_options_is_set (get_options (self), "search") ? get_matches (self) : NULL;
  g_autofree char *total = matches != NULL ? gn_matches_describe (matches, self->values) : NULL;
  g_autofree char *position = NULL;

  if (matches != NULL && self->match != GN_NONE)
    /* Translators: a number, and a text such as "17 matches, 2.1 s (4.2%)" */
    position = g_strdup_printf (_ ("%u of %s"), self->match + 1, total);
  gtk_label_set_text (self->search_label, position != NULL ? position : total != NULL ? total : "");
}

static void
go_to (GnRoutinesPage *self, guint32 node)
{
  if (!gn_node_is_within (self->values->nodes, node, self->root))
    gn_routines_page_zoom_to (self, gn_tree_values_get_home (self->values));
  gn_routines_page_select (self, node, TRUE);
}

void
gn_routines_page_show_matches (GnRoutinesPage *self)
{
  GnMatches *matches = get_matches (self);

  if (self->wants_hot_end && matches != NULL && matches->nodes->len > 0)
    go_to (self, g_array_index (matches->nodes, guint32, matches->nodes->len - 1));
  self->wants_hot_end = FALSE;
  self->match = GN_NONE;
  update_label (self);
}

static void
step_cb (GtkWidget *widget, const char *action, GVariant *forward)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (widget);
  GnMatches *matches = get_matches (self);
  guint n_matches = matches != NULL ? matches->nodes->len : 0;

  if (n_matches == 0)
    return;

  if (g_variant_get_boolean (forward))
    self->match = self->match + 1 < n_matches ? self->match + 1 : 0;
  else
    self->match = self->match - 1 < n_matches ? self->match - 1 : n_matches - 1;
  go_to (self, g_array_index (matches->nodes, guint32, self->match));
  update_label (self);
}

static void
next_cb (GtkWidget *page)
{
  gtk_widget_activate_action (page, "routines.step", "b", TRUE);
}

static void
previous_cb (GtkWidget *page)
{
  gtk_widget_activate_action (page, "routines.step", "b", FALSE);
}

static void
search_changed_cb (GnRoutinesPage *self)
{
  const char *text = gtk_editable_get_text (self->search_entry);
  g_autoptr (GError) error = NULL;

  if (*text == '\0')
    gn_options_unset (get_options (self), "search");
  else if (!gn_options_parse (get_options (self), "search", text, &error))
    gtk_label_set_text (self->search_label, error->message);
  gn_widget_set_style_class (self->search_entry, "error", error != NULL);
}

/* The option can also be set from elsewhere, as when another profile is opened. */
static void
option_changed_cb (GnRoutinesPage *self)
{
  const char *text = gn_options_get_text (get_options (self), "search");

  if (g_strcmp0 (text != NULL ? text : "", gtk_editable_get_text (self->search_entry)) == 0)
    return;
  gtk_search_bar_set_search_mode (self->search_bar, text != NULL);
  gtk_editable_set_text (self->search_entry, text != NULL ? text : "");
}

static void
search_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gtk_search_bar_set_search_mode (GN_ROUTINES_PAGE (widget)->search_bar, TRUE);
  gtk_widget_grab_focus (GTK_WIDGET (GN_ROUTINES_PAGE (widget)->search_entry));
}

static void
hot_path_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnOptions *options = get_options (GN_ROUTINES_PAGE (widget));

  g_object_set (options, "hot-path", !gn_options_get_flag (options, "hot-path"), NULL);
}

static void
hot_path_changed_cb (GnRoutinesPage *self)
{
  self->wants_hot_end = gn_options_get_flag (get_options (self), "hot-path");
  if (self->wants_hot_end)
    {
      gtk_search_bar_set_search_mode (self->search_bar, FALSE);
      gn_options_unset (get_options (self), "search");
    }
}

void
gn_routines_page_class_init_search (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "routines.search", NULL, search_cb);
  gtk_widget_class_install_action (klass, "routines.step", "b", step_cb);
  gtk_widget_class_install_action (klass, "routines.hot-path", NULL, hot_path_cb);
}

static void
add_step_button (GtkWidget *box, const char *icon, const char *name, gboolean forward)
{
  GtkWidget *button = gn_icon_button_new (GTK_TYPE_BUTTON, icon, name);

  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "b", forward);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "routines.step");
  gtk_box_append (GTK_BOX (box), button);
}

/* They work wherever the focus is, as long as the page is on screen. */
static void
add_shortcuts (GnRoutinesPage *self)
{
  static const char *const shortcuts[][2] = { { "<Control>f", "routines.search" },
                                              { "h", "routines.hot-path" } };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (controller),
                                     GTK_SHORTCUT_SCOPE_MANAGED);
  for (gsize i = 0; i < G_N_ELEMENTS (shortcuts); i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (shortcuts[i][0]),
                          gtk_named_action_new (shortcuts[i][1])));
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

void
gn_routines_page_init_search (GnRoutinesPage *self)
{
  GnOptionBar *option_bar = gn_page_get_option_bar (GN_PAGE (self));
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "spacing", 4, NULL);
  GtkWidget *search_button =
      gn_icon_button_new (GTK_TYPE_TOGGLE_BUTTON, "edit-find-symbolic", _ ("Search"));
  GtkWidget *hot_button =
      gn_icon_button_new (GTK_TYPE_TOGGLE_BUTTON, "gn-hot-symbolic", _ ("Hot Path (H)"));

  self->search_entry =
      g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text",
                    _ ("Text, MPI_*, /regex/ or a > * > b"), "max-width-chars", 34, NULL);
  gn_widget_set_accessible_name (self->search_entry, _ ("Search routines"));
  self->search_label =
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "max-width-chars", 40, "width-chars", 12,
                    "ellipsize", PANGO_ELLIPSIZE_END, "margin-start", 8, "hexpand", TRUE, NULL);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->search_entry));
  add_step_button (box, "go-up-symbolic", _ ("Previous Match"), FALSE);
  add_step_button (box, "go-down-symbolic", _ ("Next Match"), TRUE);
  gtk_box_append (GTK_BOX (box), GTK_WIDGET (self->search_label));

  self->search_bar = g_object_new (GTK_TYPE_SEARCH_BAR, "child", box, NULL);
  gtk_search_bar_connect_entry (self->search_bar, self->search_entry);
  gtk_box_insert_child_after (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (option_bar))),
                              GTK_WIDGET (self->search_bar), GTK_WIDGET (option_bar));
  gn_option_bar_add_tool (option_bar, hot_button);
  gn_option_bar_add_tool (option_bar, search_button);
  add_shortcuts (self);

  g_object_bind_property (self->search_bar, "search-mode-enabled", search_button, "active",
                          G_BINDING_BIDIRECTIONAL);
  g_object_bind_property (get_options (self), "hot-path", hot_button, "active",
                          G_BINDING_BIDIRECTIONAL);
  g_signal_connect_object (self->search_entry, "search-changed", G_CALLBACK (search_changed_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "activate", G_CALLBACK (next_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "next-match", G_CALLBACK (next_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->search_entry, "previous-match", G_CALLBACK (previous_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (get_options (self), "notify::search", G_CALLBACK (option_changed_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (get_options (self), "notify::hot-path", G_CALLBACK (hot_path_changed_cb),
                           self, G_CONNECT_SWAPPED);
}
