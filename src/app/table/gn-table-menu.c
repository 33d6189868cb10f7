/* The context menu of a row of a GnTableView. */

#include "config.h"

#include "app/table/gn-table-view-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-widgets.h"

static GtkSelectionModel *
get_selection (GnTableView *self)
{
  return gtk_column_view_get_model (self->column_view);
}

/* Finds the row in sight that is at @position or, if that is GN_NONE, at the height @y.
 * Returns: its position, or GN_NONE */
static guint
find_row (GnTableView *self, guint position, double y, graphene_rect_t *bounds)
{
  GHashTableIter iter;
  gpointer cell, item;

  if (self->columns->len == 0)
    return GN_NONE;

  g_hash_table_iter_init (&iter, ((GnShownColumn *) self->columns->pdata[0])->cells);
  while (g_hash_table_iter_next (&iter, &cell, &item))
    if (gtk_widget_get_mapped (cell) &&
        gtk_widget_compute_bounds (gtk_widget_get_parent (cell), GTK_WIDGET (self), bounds) &&
        (position != GN_NONE ? gtk_list_item_get_position (item) == position
                             : y >= bounds->origin.y && y < bounds->origin.y + bounds->size.height))
      return gtk_list_item_get_position (item);
  return GN_NONE;
}

static void
pop_up (GnTableView *self, guint position, double x, double y)
{
  guint32 row = gn_row_list_get_id (self->rows, position);
  g_autofree char *copy = g_strdup_printf ("table.copy-row(uint32 %u)", row);
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) own = g_menu_new ();

  if (row == GN_NONE)
    return;
  if (!gtk_selection_model_is_selected (get_selection (self), position))
    gtk_selection_model_select_item (get_selection (self), position, TRUE);
  g_signal_emit_by_name (self, "fill-menu", menu, row);
  g_menu_append (own, _ ("Copy _Row"), copy);
  g_menu_append_section (menu, NULL, G_MENU_MODEL (own));
  gn_popup_menu (adw_bin_get_child (ADW_BIN (self)), G_MENU_MODEL (menu), self, x, y);
}

static void
pop_up_at (GnTableView *self, double x, double y, GtkGesture *gesture)
{
  GtkWidget *picked = gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT);
  graphene_rect_t bounds;

  /* A row may have scrolled under the titles. */
  if (picked == NULL || gtk_widget_get_ancestor (picked, GTK_TYPE_LIST_VIEW) == NULL)
    return;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  pop_up (self, find_row (self, GN_NONE, y, &bounds), x, y);
}

static void
pressed_cb (GnTableView *self, int n_press, double x, double y, GtkGesture *gesture)
{
  pop_up_at (self, x, y, gesture);
}

static gboolean
menu_key_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GnTableView *self = GN_TABLE_VIEW (widget);
  g_autoptr (GtkBitset) selected = gtk_selection_model_get_selection (get_selection (self));
  guint position = gtk_bitset_is_empty (selected) ? 0 : gtk_bitset_get_minimum (selected);
  graphene_rect_t bounds;

  if (find_row (self, position, 0, &bounds) == GN_NONE)
    bounds = GRAPHENE_RECT_INIT (0, 0, 0, 0);
  pop_up (self, position, MAX (bounds.origin.x + bounds.size.width / 2, 0),
          bounds.origin.y + bounds.size.height);
  return TRUE;
}

/* With tabs between the cells, as spreadsheets take them. */
static void
copy_row_cb (GtkWidget *widget, const char *action, GVariant *row)
{
  GnTableView *self = GN_TABLE_VIEW (widget);
  g_autoptr (GString) line = g_string_new (NULL);

  if (self->table == NULL || g_variant_get_uint32 (row) >= gn_table_get_n_rows (self->table))
    return;
  for (guint i = 0; i < self->columns->len; i++)
    {
      const GnShownColumn *column = self->columns->pdata[i];
      g_autofree char *text =
          gn_table_format_cell (self->table, g_variant_get_uint32 (row), column->index);

      g_string_append_printf (line, "%s%s", i > 0 ? "\t" : "", text);
    }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (widget), line->str);
  gn_show_toast (widget, _ ("Copied"));
}

void
gn_table_view_class_init_menu (GtkWidgetClass *klass)
{
  g_signal_new ("fill-menu", GN_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_MENU, G_TYPE_UINT);
  gtk_widget_class_install_action (klass, "table.copy-row", "u", copy_row_cb);
  gtk_widget_class_add_binding (klass, GDK_KEY_Menu, 0, menu_key_cb, NULL);
  gtk_widget_class_add_binding (klass, GDK_KEY_F10, GDK_SHIFT_MASK, menu_key_cb, NULL);
}

void
gn_table_view_init_menu (GnTableView *self)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", GDK_BUTTON_SECONDARY,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  GtkEventController *touch = g_object_new (GTK_TYPE_GESTURE_LONG_PRESS, "touch-only", TRUE, NULL);

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
  g_signal_connect_swapped (touch, "pressed", G_CALLBACK (pop_up_at), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
  gtk_widget_add_controller (GTK_WIDGET (self), touch);
}
