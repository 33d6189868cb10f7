#include "config.h"

#include "app/pages/routines/gn-routine-actions.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-pattern.h"
#include "app/gn-dialogs.h"
#include "app/gn-widgets.h"
#include "app/window/gn-source-window.h"
#include "model/tree/gn-routine-name.h"

struct _GnRoutineActions
{
  GObject parent_instance;

  GnPage *page; /* not owned: it owns this */
  GSimpleActionGroup *group;
  GMenu *menu, *ways;

  GnTreeValues *values;
  guint32 node;
};

G_DEFINE_FINAL_TYPE (GnRoutineActions, gn_routine_actions, G_TYPE_OBJECT)

void
gn_page_set_root (GnPage *page, GnTreeValues *values, guint32 node)
{
  g_autofree char *path = NULL;

  if (node != gn_tree_values_get_home (values))
    path = gn_call_tree_dup_path (values->tree, node);
  g_object_set (gn_page_get_view (page), "root", path, NULL);
}

void
gn_page_correct_root (GnPage *page, GnTreeValues *values, guint32 node)
{
  const char *path = gn_options_get_text (gn_page_get_view (page), "root");
  gboolean is_whole = TRUE;

  if (path != NULL)
    gn_tree_values_follow_path (values, path, &is_whole);
  if (!is_whole)
    gn_page_set_root (page, values, node);
}

static void
copy (GnRoutineActions *self, const char *text)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (self->page)), text);
  gn_show_toast (GTK_WIDGET (self->page), _ ("Copied"));
}

static void
zoom_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnRoutineActions *self = data;

  gn_page_set_root (self->page, self->values, self->node);
}

static void
copy_name_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnRoutineActions *self = data;

  copy (self, gn_tree_values_get_name (self->values, self->node));
}

static void
copy_path_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnRoutineActions *self = data;
  g_autofree char *path = gn_call_tree_dup_path (self->values->tree, self->node);

  copy (self, path);
}

static void
hide_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnRoutineActions *self = data;
  g_autofree char *pattern = gn_pattern_quote (gn_tree_values_get_name (self->values, self->node));

  gn_options_toggle_item (gn_page_get_view (self->page), "hide-routine", pattern);
}

static void
unhide_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  gn_options_unset (GN_OPTIONS (gn_page_get_view (GN_ROUTINE_ACTIONS (data)->page)),
                    "hide-routine");
}

static void
open_source_cb (GSimpleAction *action, GVariant *parameter, gpointer data)
{
  GnRoutineActions *self = data;
  const GnNode *node = &self->values->nodes[self->node];
  g_autoptr (GnQuestion) question = gn_page_ask_chart (self->page);

  gn_source_window_open (GTK_WIDGET (self->page),
                         gn_call_tree_get_string (self->values->tree, node->file), node->line,
                         gn_run_get_source (gn_run_set_get_picked (question->runs, 0)->run));
}

static void
fill_row_menu_cb (GnRoutineActions *self, GMenu *menu)
{
  for (int i = 0; i < g_menu_model_get_n_items (G_MENU_MODEL (self->menu)); i++)
    {
      g_autoptr (GMenuItem) section = g_menu_item_new_from_model (G_MENU_MODEL (self->menu), i);

      g_menu_append_item (menu, section);
    }
}

static void
gn_routine_actions_finalize (GObject *object)
{
  GnRoutineActions *self = GN_ROUTINE_ACTIONS (object);

  g_object_unref (self->group);
  g_object_unref (self->menu);
  g_object_unref (self->ways);
  g_clear_object (&self->values);

  G_OBJECT_CLASS (gn_routine_actions_parent_class)->finalize (object);
}

static void
gn_routine_actions_class_init (GnRoutineActionsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_routine_actions_finalize;
}

/* For what most profiles never offer. */
static void
append_optional (GMenu *menu, const char *label, const char *action)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, action);

  g_menu_item_set_attribute (item, "hidden-when", "s", "action-disabled");
  g_menu_append_item (menu, item);
}

static void
gn_routine_actions_init (GnRoutineActions *self)
{
  static const GActionEntry entries[] = {
    { "zoom", zoom_cb }, { "copy-name", copy_name_cb }, { "copy-path", copy_path_cb },
    { "hide", hide_cb }, { "unhide", unhide_cb },       { "open-source", open_source_cb },
  };
  g_autoptr (GMenu) hiding = g_menu_new ();
  g_autoptr (GMenu) copying = g_menu_new ();

  self->group = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->group), entries, G_N_ELEMENTS (entries),
                                   self);

  self->ways = g_menu_new ();
  g_menu_append (self->ways, _ ("_Zoom Here"), "routine.zoom");
  append_optional (self->ways, _ ("Open _Source"), "routine.open-source");
  g_menu_append (hiding, _ ("_Hide"), "routine.hide");
  append_optional (hiding, _ ("Show _All Hidden"), "routine.unhide");
  g_menu_append (copying, _ ("Copy _Name"), "routine.copy-name");
  g_menu_append (copying, _ ("Copy _Path"), "routine.copy-path");

  self->menu = g_menu_new ();
  g_menu_append_section (self->menu, NULL, G_MENU_MODEL (self->ways));
  g_menu_append_section (self->menu, NULL, G_MENU_MODEL (hiding));
  g_menu_append_section (self->menu, NULL, G_MENU_MODEL (copying));
}

GnRoutineActions *
gn_routine_actions_new (GnPage *page)
{
  static const char *const keys[][2] = {
    { "<Control>c", "routine.copy-name" },
    { "<Control>u", "routine.open-source" },
    { "Delete", "routine.hide" },
  };
  GnRoutineActions *self = g_object_new (GN_TYPE_ROUTINE_ACTIONS, NULL);

  self->page = page;
  gtk_widget_insert_action_group (GTK_WIDGET (page), "routine", G_ACTION_GROUP (self->group));
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    gn_widget_add_shortcut (page, GTK_SHORTCUT_SCOPE_LOCAL, keys[i][0],
                            gtk_named_action_new (keys[i][1]));
  g_signal_connect_object (gn_page_get_table_view (page), "fill-menu",
                           G_CALLBACK (fill_row_menu_cb), self, G_CONNECT_SWAPPED);
  gn_routine_actions_set_routine (self, NULL, GN_TREE_TOP, GN_TREE_TOP);
  return self;
}

static void
enable (GnRoutineActions *self, const char *name, gboolean is_enabled)
{
  g_simple_action_set_enabled (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->group), name)), is_enabled);
}

void
gn_routine_actions_set_routine (GnRoutineActions *self, GnTreeValues *values, guint32 node,
                                guint32 root)
{
  gboolean is_routine = values != NULL && node != GN_TREE_TOP;

  g_set_object (&self->values, values);
  self->node = node;
  enable (self, "zoom", is_routine && node != root && !values->metric->overlaps);
  enable (self, "copy-name", is_routine);
  enable (self, "copy-path", is_routine);
  enable (self, "hide", is_routine);
  enable (self, "open-source", is_routine && values->nodes[node].file != GN_NONE);
  enable (self, "unhide", gn_view_is_given (gn_page_get_view (self->page), "hide-routine"));
}

GMenuModel *
gn_routine_actions_get_menu (GnRoutineActions *self)
{
  return G_MENU_MODEL (self->menu);
}

void
gn_routine_actions_add_way (GnRoutineActions *self, const char *label, const char *action)
{
  g_menu_append (self->ways, label, action);
}
