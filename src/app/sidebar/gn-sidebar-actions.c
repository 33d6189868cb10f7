/* Ticking, renaming, ordering and removing the runs of a sidebar. */

#include "config.h"

#include "app/sidebar/gn-sidebar-private.h"

#include <glib/gi18n.h>

#include "analysis/compare/gn-find-repeats.h"
#include "analysis/compare/gn-repeats.h"
#include "app/gn-dialogs.h"
#include "app/gn-task.h"

static GnDocument *
document_of (gpointer sidebar)
{
  return gn_sidebar_get_document (sidebar);
}

static void
show_files_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  g_autoptr (GPtrArray) messages = g_ptr_array_new ();

  g_ptr_array_extend (messages, gn_document_get_sources (document_of (widget))->broken, NULL, NULL);
  g_ptr_array_extend (messages, gn_document_get_sources (document_of (widget))->skipped, NULL,
                      NULL);
  gn_show_messages (widget, _ ("Files That Gave No Run"), messages);
}

static void
tick_cb (GtkWidget *widget, const char *action, GVariant *ticked)
{
  GnDocument *document = document_of (widget);

  for (guint i = 0; i < gn_document_get_n_runs (document); i++)
    if (gn_sidebar_lists (GN_SIDEBAR (widget), gn_document_get_entry (document, i)))
      gn_document_set_ticked (document, gn_document_get_entry (document, i)->id,
                              g_variant_get_boolean (ticked));
}

static void
tick_last_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_document_tick_last (document_of (widget));
}

static void
sort_cb (GtkWidget *widget, const char *action, GVariant *key)
{
  gn_document_sort (document_of (widget), g_str_equal (g_variant_get_string (key, NULL), "cores")
                                              ? GN_RUN_ORDER_CORES
                                              : GN_RUN_ORDER_OPENED);
}

static void
move_cb (GtkWidget *widget, const char *action, GVariant *offset)
{
  GnDocument *document = document_of (widget);
  GnRunId id = gn_document_get_current (document);
  gint64 position = (gint64) gn_document_get_position (document, id) + g_variant_get_int32 (offset);

  if (position >= 0 && position < gn_document_get_n_runs (document))
    gn_document_move (document, id, position);
}

static void
renamed_cb (GnDocument *document, const char *response, AdwMessageDialog *dialog)
{
  const char *name =
      gtk_editable_get_text (GTK_EDITABLE (adw_message_dialog_get_extra_child (dialog)));
  const GnRunEntry *entry = gn_document_find_entry (document, gn_document_get_current (document));

  if (entry != NULL && !g_str_equal (name, entry->label))
    gn_document_rename (document, entry->id, *name != '\0' ? name : NULL);
}

static void
rename_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnDocument *document = document_of (widget);
  const GnRunEntry *entry = gn_document_find_entry (document, gn_document_get_current (document));
  GtkEditable *name;

  if (entry == NULL)
    return;

  name = gn_entry_new (_ ("Name of the run"));
  gtk_editable_set_text (name, entry->label);
  g_signal_connect_object (
      gn_ask (widget, _ ("Rename Run"), GTK_WIDGET (name), "rename", _ ("_Rename")),
      "response::rename", G_CALLBACK (renamed_cb), document, G_CONNECT_SWAPPED);
  gtk_widget_grab_focus (GTK_WIDGET (name));
}

static void
baseline_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnDocument *document = document_of (widget);

  gn_document_set_baseline (document, g_str_equal (action, "sidebar.mark-baseline")
                                          ? gn_document_get_current (document)
                                          : GN_NO_RUN);
}

static gpointer
group_work (gpointer runs, GCancellable *cancellable, GError **error)
{
  return gn_repeats_group (runs, error);
}

static void
group_done (gpointer self, gpointer runs, gpointer mean, const GError *error)
{
  if (error != NULL)
    gn_show_message (self, _ ("Could Not Group the Runs"), error->message);
  else if (!gn_document_add_group (document_of (self), mean))
    gn_show_toast (self, _ ("The runs changed before they could be grouped"));
  gn_sidebar_update_actions (self);
}

static void
group_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const GnTask task = { group_work, group_done, (GDestroyNotify) g_ptr_array_unref,
                               g_object_unref };
  GnSidebar *self = GN_SIDEBAR (widget);
  GnDocument *document = document_of (self);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < gn_document_get_n_runs (document); i++)
    {
      const GnRunEntry *entry = gn_document_get_entry (document, i);

      if (gn_document_is_ticked (document, entry->id) && gn_sidebar_lists (self, entry))
        g_ptr_array_add (runs, g_object_ref (entry->run));
    }
  if (runs->len < 2)
    gn_show_toast (self, _ ("Tick two or more runs to group them"));
  else
    gn_task_start (gn_sidebar_get_grouping (self), &task, self, g_steal_pointer (&runs));
  gn_sidebar_update_actions (self);
}

static gpointer
group_all_work (gpointer runs, GCancellable *cancellable, GError **error)
{
  return gn_repeats_find_groups (runs);
}

/* The history takes what changes within one turn of the main loop for one edit. */
static void
group_all_done (gpointer self, gpointer runs, gpointer output, const GError *error)
{
  GPtrArray *groups = output;
  gboolean are_open = TRUE;

  for (guint i = 0; i < groups->len; i++)
    are_open &= gn_document_add_group (document_of (self), groups->pdata[i]);
  if (groups->len == 0)
    gn_show_message (self, _ ("No Repeats Found"),
                     _ ("Repeats must have one configuration, and paths that differ only in a "
                        "count, such as run1 and run2. To group other runs, tick them and choose "
                        "Group Ticked as Repeats."));
  else if (!are_open)
    gn_show_toast (self, _ ("The runs changed before they could be grouped"));
  gn_sidebar_update_actions (self);
}

static void
group_all_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const GnTask task = { group_all_work, group_all_done, (GDestroyNotify) g_ptr_array_unref,
                               (GDestroyNotify) g_ptr_array_unref };
  GnSidebar *self = GN_SIDEBAR (widget);
  GnDocument *document = document_of (self);
  GPtrArray *runs = g_ptr_array_new_with_free_func (g_object_unref);

  for (guint i = 0; i < gn_document_get_n_runs (document); i++)
    if (gn_sidebar_lists (self, gn_document_get_entry (document, i)))
      g_ptr_array_add (runs, g_object_ref (gn_document_get_entry (document, i)->run));
  gn_task_start (gn_sidebar_get_grouping (self), &task, self, runs);
  gn_sidebar_update_actions (self);
}

static void
ungroup_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_document_ungroup (document_of (widget), gn_document_get_current (document_of (widget)));
}

static void
remove_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_document_remove (document_of (widget), gn_document_get_current (document_of (widget)));
}

void
gn_sidebar_update_actions (GnSidebar *self)
{
  GnDocument *document = document_of (self);
  GnRunId current = gn_document_get_current (document),
          baseline = gn_document_get_baseline (document);

  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.mark-baseline",
                                 current != GN_NO_RUN && current != baseline);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.clear-baseline",
                                 baseline != GN_NO_RUN);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.ungroup",
                                 gn_document_is_group (document, current));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.remove",
                                 gn_document_get_n_runs (document) > 1);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.group",
                                 *gn_sidebar_get_grouping (self) == NULL);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "sidebar.group-all",
                                 *gn_sidebar_get_grouping (self) == NULL);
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
  gtk_widget_class_install_action (klass, "sidebar.group-all", NULL, group_all_cb);
  gtk_widget_class_install_action (klass, "sidebar.ungroup", NULL, ungroup_cb);
  gtk_widget_class_install_action (klass, "sidebar.remove", NULL, remove_cb);

  gtk_widget_class_add_binding_action (klass, GDK_KEY_F2, 0, "sidebar.rename", NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Delete, 0, "sidebar.remove", NULL);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Up, GDK_ALT_MASK, "sidebar.move", "i", -1);
  gtk_widget_class_add_binding_action (klass, GDK_KEY_Down, GDK_ALT_MASK, "sidebar.move", "i", 1);
}
