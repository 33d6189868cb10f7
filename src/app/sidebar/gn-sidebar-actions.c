/* Ticking, renaming and ordering the runs of a sidebar. */

#include "config.h"

#include "app/sidebar/gn-sidebar-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"

static GnSession *
session_of (gpointer sidebar)
{
  return gn_sidebar_get_session (sidebar);
}

static void
show_files_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();

  g_ptr_array_extend (messages, gn_session_get_broken_files (session_of (widget)), NULL, NULL);
  g_ptr_array_extend (messages, gn_session_get_skipped_files (session_of (widget)), NULL, NULL);
  gn_show_messages (widget, _ ("Files That Gave No Run"), messages);
}

static void
tick_cb (GtkWidget *widget, const char *action, GVariant *ticked)
{
  GnSession *session = session_of (widget);

  for (guint i = 0; i < gn_session_get_n_runs (session); i++)
    if (gn_sidebar_lists (GN_SIDEBAR (widget), gn_session_get_entry (session, i)))
      gn_session_set_ticked (session, gn_session_get_entry (session, i)->number,
                             g_variant_get_boolean (ticked));
}

static void
tick_last_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_session_tick_last (session_of (widget));
}

static void
sort_cb (GtkWidget *widget, const char *action, GVariant *key)
{
  gn_session_sort (session_of (widget), g_str_equal (g_variant_get_string (key, NULL), "cores")
                                            ? GN_RUN_ORDER_CORES
                                            : GN_RUN_ORDER_OPENED);
}

static void
move_cb (GtkWidget *widget, const char *action, GVariant *offset)
{
  GnSession *session = session_of (widget);
  guint number = gn_session_get_current (session);
  gint64 position =
      (gint64) gn_session_get_position (session, number) + g_variant_get_int32 (offset);

  if (position >= 0 && position < gn_session_get_n_runs (session))
    gn_session_move (session, number, position);
}

static void
renamed_cb (GnSession *session, const char *response, AdwMessageDialog *dialog)
{
  const char *name =
      gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)));

  if (gn_session_get_current (session) != GN_NONE)
    gn_session_rename (session, gn_session_get_current (session), *name != '\0' ? name : NULL);
}

static void
rename_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnSession *session = session_of (widget);
  const GnRunEntry *entry = gn_session_find_entry (session, gn_session_get_current (session));
  GtkEditable *name;

  if (entry == NULL)
    return;

  name = gn_entry_new (_ ("Name of the run"));
  gtk_editable_set_text (name, entry->label);
  g_signal_connect_object (
      gn_ask (widget, _ ("Rename Run"), GTK_WIDGET (name), "rename", _ ("_Rename")),
      "response::rename", G_CALLBACK (renamed_cb), session, G_CONNECT_SWAPPED);
  gtk_widget_grab_focus (GTK_WIDGET (name));
}

static void
baseline_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnSession *session = session_of (widget);

  gn_session_set_baseline (session, g_str_equal (action, "sidebar.mark-baseline")
                                        ? gn_session_get_current (session)
                                        : GN_NONE);
}

/* Returns: (transfer full) (element-type guint) */
static GArray *
list_ticked (GnSidebar *self)
{
  GnSession *session = session_of (self);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < gn_session_get_n_runs (session); i++)
    {
      const GnRunEntry *entry = gn_session_get_entry (session, i);

      if (gn_session_is_ticked (session, entry->number) && gn_sidebar_lists (self, entry))
        g_array_append_val (numbers, entry->number);
    }
  return numbers;
}

static void
group_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GArray) numbers = list_ticked (GN_SIDEBAR (widget));
  g_autoptr (GError) error = NULL;

  if (numbers->len < 2)
    gn_show_toast (widget, _ ("Tick two or more runs to group them"));
  else if (!gn_session_group (session_of (widget), numbers, &error))
    gn_show_message (widget, _ ("Could Not Group the Runs"), error->message);
}

static void
ungroup_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_session_ungroup (session_of (widget), gn_session_get_current (session_of (widget)));
}

void
gn_sidebar_update_actions (GnSidebar *self)
{
  GnSession *session = session_of (self);
  guint current = gn_session_get_current (session), baseline = gn_session_get_baseline (session);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.mark-baseline",
                                 current != GN_NONE && current != baseline);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.clear-baseline", baseline != GN_NONE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.ungroup",
                                 current != GN_NONE &&
                                     gn_session_get_repeats (session, current) != NULL);
}

void
gn_sidebar_class_init_actions (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "sidebar.show-files", NULL, show_files_cb);
  gtk_widget_class_install_action (klass, "sidebar.tick", "b", tick_cb);
  gtk_widget_class_install_action (klass, "sidebar.tick-last", NULL, tick_last_cb);
  gtk_widget_class_install_action (klass, "sidebar.sort", "s", sort_cb);
  gtk_widget_class_install_action (klass, "sidebar.move", "i", move_cb);
  gtk_widget_class_install_action (klass, "sidebar.rename", NULL, rename_cb);
  gtk_widget_class_install_action (klass, "sidebar.mark-baseline", NULL, baseline_cb);
  gtk_widget_class_install_action (klass, "sidebar.clear-baseline", NULL, baseline_cb);
  gtk_widget_class_install_action (klass, "sidebar.group", NULL, group_cb);
  gtk_widget_class_install_action (klass, "sidebar.ungroup", NULL, ungroup_cb);

  gtk_widget_class_add_binding_action (klass, GDK_KEY_F2, 0, "sidebar.rename", NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Up, GDK_ALT_MASK, "sidebar.move", "i", -1);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Down, GDK_ALT_MASK, "sidebar.move", "i", 1);
}
