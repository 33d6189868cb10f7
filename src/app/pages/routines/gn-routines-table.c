/* The table of the Routines page: the tree, the flat list, or one routine's callers and callees.
 * The last two are other views' answers, whose tree may differ from the chart's, as it does when
 * that is bottom-up; so they meet the chart by name.
 */

#include "config.h"

#include "app/pages/routines/gn-routines-page-private.h"

#include <glib/gi18n.h>

#include "app/gn-task.h"
#include "app/gn-widgets.h"
#include "views/gn-views.h"
#include "views/tree/gn-callers-view.h"
#include "views/tree/gn-flat-view.h"
#include "views/tree/gn-tree-tables.h"
#include "views/tree/gn-tree-view.h"

static GnTableView *
get_table_view (GnRoutinesPage *self)
{
  return gn_page_get_table_view (GN_PAGE (self));
}

static GnQuestion *
gn_routines_page_ask_table (GnPage *page)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);
  g_autoptr (GnQuestion) tree = gn_page_ask_chart (page);
  g_autoptr (GnView) view = NULL;

  if (self->mode == GN_TABLE_OF_TREE)
    return g_steal_pointer (&tree);

  view = gn_views_create (self->mode == GN_TABLE_OF_NAMES ? "flat" : "callers");
  gn_options_assign (GN_OPTIONS (view), GN_OPTIONS (tree->view));
  if (self->mode == GN_TABLE_OF_CALLERS && self->routine != NULL &&
      gn_call_tree_find_string (self->values->tree, self->routine) != GN_NONE)
    g_object_set (view, "routine", self->routine, NULL);
  return gn_question_new (view, tree->runs);
}

static void
select_name (GnRoutinesPage *self)
{
  guint32 row = gn_flat_result_find_named_row (self->listing, self->routine);

  gn_table_view_select (get_table_view (self), row);
  if (row != GN_NONE)
    gn_routines_page_select_namesakes (self, self->routine);
}

static void
listed (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  GnRoutinesPage *self = owner;

  g_set_object (&self->listing, result);
  gn_table_view_set_table (get_table_view (self),
                           result != NULL ? gn_result_get_table (result) : NULL);
  if (self->mode != GN_TABLE_OF_NAMES || result == NULL)
    return;
  if (self->selects_name)
    select_name (self);
  else
    gn_routines_page_select_in_table (self);
}

void
gn_routines_page_show_table (GnRoutinesPage *self)
{
  static const GnTask task = { gn_question_answer, listed, gn_question_free, g_object_unref };
  g_autoptr (GnTable) table = NULL;

  gn_task_cancel (&self->listing_task);
  g_clear_object (&self->listing);
  if (self->values == NULL || self->mode != GN_TABLE_OF_TREE)
    {
      gn_table_view_set_table (get_table_view (self), NULL);
      if (self->values != NULL)
        gn_task_start (&self->listing_task, &task, self, gn_page_ask_table (GN_PAGE (self)));
      return;
    }

  table = gn_node_table_new (self->values,
                             GN_TREE_RESULT (gn_page_get_result (GN_PAGE (self)))->more_metrics);
  gn_table_choose_units (table);
  gn_table_view_set_tree (get_table_view (self), table, self->values, self->root);
  gn_table_view_select (get_table_view (self), self->selected);
}

/* Returns: whether that is another routine than before */
static gboolean
set_routine (GnRoutinesPage *self, const char *name)
{
  g_autofree char *old = self->routine;

  self->routine = g_strdup (name);
  return g_strcmp0 (old, self->routine) != 0;
}

void
gn_routines_page_select_in_table (GnRoutinesPage *self)
{
  gboolean is_routine = self->selected != GN_NONE && self->selected != GN_TREE_TOP;
  gboolean is_new =
      is_routine && set_routine (self, gn_call_tree_get_name (self->values->tree, self->selected));

  self->selects_name = FALSE;
  if (self->mode == GN_TABLE_OF_TREE)
    gn_table_view_select (get_table_view (self), self->selected);
  else if (self->mode == GN_TABLE_OF_CALLERS && is_new)
    gn_routines_page_show_table (self);
  else if (self->mode == GN_TABLE_OF_NAMES && self->listing != NULL)
    gn_table_view_select (get_table_view (self),
                          is_routine ? gn_flat_result_find_named_row (self->listing, self->routine)
                                     : GN_NONE);
}

static const char *
name_in_row (GnRoutinesPage *self, guint32 row)
{
  GnFlatProfile *flat;

  if (GN_IS_CALLERS_RESULT (self->listing))
    return GN_CALLERS_RESULT (self->listing)->routines->pdata[row];
  flat = GN_FLAT_RESULT (self->listing)->profile;
  return gn_call_tree_get_string (flat->tree, flat->names[row]);
}

static void
gn_routines_page_row_selected (GnPage *page, guint32 row)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  if (self->listing == NULL)
    {
      self->selects_name = FALSE;
      set_routine (self, gn_call_tree_get_name (self->values->tree, row));
      gn_routines_page_select (self, row, FALSE);
      return;
    }

  self->selects_name = self->mode == GN_TABLE_OF_NAMES;
  if (self->selects_name)
    set_routine (self, name_in_row (self, row));
  gn_routines_page_select_namesakes (self, name_in_row (self, row));
}

static void
gn_routines_page_row_activated (GnPage *page, guint32 row)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);
  guint32 node = row;

  if (self->mode == GN_TABLE_OF_CALLERS)
    {
      if (set_routine (self, name_in_row (self, row)))
        gn_routines_page_show_table (self);
      return;
    }

  if (self->listing != NULL)
    {
      gn_routines_page_select_namesakes (self, name_in_row (self, row));
      node = gn_routines_page_get_routine (self);
    }
  if (node != GN_TREE_TOP)
    gn_routines_page_zoom_to (self, node);
}

static void
show_callers_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (widget);
  guint32 node = gn_routines_page_get_routine (self);

  if (node != GN_TREE_TOP)
    set_routine (self, gn_call_tree_get_name (self->values->tree, node));
  if (self->mode == GN_TABLE_OF_CALLERS)
    gn_routines_page_show_table (self);
  gtk_toggle_button_set_active (self->mode_buttons[GN_TABLE_OF_CALLERS], TRUE);
}

void
gn_routines_page_class_init_table (GnPageClass *klass)
{
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "routines.show-callers", NULL,
                                   show_callers_cb);
  klass->ask_table = gn_routines_page_ask_table;
  klass->row_selected = gn_routines_page_row_selected;
  klass->row_activated = gn_routines_page_row_activated;
}

static void
mode_toggled_cb (GnRoutinesPage *self, GtkToggleButton *button)
{
  if (!gtk_toggle_button_get_active (button))
    return;

  for (self->mode = 0; self->mode_buttons[self->mode] != button;)
    self->mode++;
  gn_routines_page_show_table (self);
}

void
gn_routines_page_init_table (GnRoutinesPage *self)
{
  static const struct
  {
    const char *label, *tooltip;
  } modes[] = {
    [GN_TABLE_OF_TREE] = { N_ ("Call Tree"), N_ ("Routines under their callers") },
    [GN_TABLE_OF_NAMES] = { N_ ("Flat List"),
                            N_ ("Each routine once, summed over all its callers") },
    [GN_TABLE_OF_CALLERS] = { N_ ("Callers"),
                              N_ ("Who calls the selected routine, and what it calls") },
  };
  GtkWidget *header = g_object_new (GTK_TYPE_BOX, "spacing", 4, NULL);
  GtkWidget *menu =
      gn_icon_button_new (GTK_TYPE_MENU_BUTTON, "view-more-symbolic", _ ("Selected Routine"));

  for (guint mode = 0; mode < G_N_ELEMENTS (modes); mode++)
    {
      GtkWidget *button =
          g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ (modes[mode].label), "tooltip-text",
                        _ (modes[mode].tooltip), "has-frame", FALSE, "active", mode == 0, "group",
                        gtk_widget_get_first_child (header), NULL);

      self->mode_buttons[mode] = GTK_TOGGLE_BUTTON (button);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (mode_toggled_cb), self);
      gtk_box_append (GTK_BOX (header), button);
    }
  gn_routine_actions_add_way (self->actions, _ ("Show _Callers"), "routines.show-callers");
  g_object_set (menu, "menu-model", gn_routine_actions_get_menu (self->actions), "hexpand", TRUE,
                "halign", GTK_ALIGN_END, NULL);
  gtk_box_append (GTK_BOX (header), menu);
  gtk_widget_add_css_class (header, "pane-header");
  gtk_box_prepend (gn_page_get_table_box (GN_PAGE (self)), header);
}
