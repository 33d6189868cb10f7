#include "config.h"

#include "app/table/gn-table-view-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "app/table/gn-table-cell.h"

enum
{
  SIGNAL_SELECTED,
  SIGNAL_ACTIVATED,
  SIGNAL_CHOSEN,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnTableView, gn_table_view, ADW_TYPE_BIN)

static guint32
id_of (GnTableView *self, GtkListItem *item)
{
  return gn_row_list_get_id (self->rows, gtk_list_item_get_position (item));
}

static GnShownColumn *
get_first (GnTableView *self)
{
  return g_ptr_array_index (self->columns, 0);
}

static void
update_nesting (gpointer cell, gpointer item, gpointer data)
{
  GnTableView *self = data;
  guint32 id = id_of (self, item);
  GnExpander expander = self->tree != NULL ? GN_EXPANDER_LEAF : GN_EXPANDER_NONE;

  if (id == GN_NONE)
    return;
  if (gn_row_list_is_expandable (self->rows, id))
    expander = gn_row_list_is_expanded (self->rows, id) ? GN_EXPANDER_OPEN : GN_EXPANDER_CLOSED;
  gn_table_cell_set_nesting (cell, gn_row_list_get_level (self->rows, id), expander);
}

static void
update_all_nesting (GnTableView *self)
{
  if (self->columns->len > 0)
    g_hash_table_foreach (get_first (self)->cells, update_nesting, self);
}

/* The user cannot unselect a row, and current GTKs then keep the program from it too. */
static void
select_position (GnTableView *self, guint position)
{
  gtk_single_selection_set_can_unselect (self->selection, TRUE);
  gtk_single_selection_set_selected (self->selection, position);
  gtk_single_selection_set_can_unselect (self->selection, FALSE);
}

static void
set_expanded (GnTableView *self, guint position, gboolean expanded)
{
  guint32 selected =
      gn_row_list_get_id (self->rows, gtk_single_selection_get_selected (self->selection));

  gn_row_list_set_expanded (self->rows, position, expanded);
  if (expanded && selected != GN_NONE)
    select_position (self, gn_row_list_reveal (self->rows, selected));
  update_all_nesting (self);
}

static void
toggled_cb (GnTableView *self, GnTableCell *cell)
{
  GtkListItem *item = g_hash_table_lookup (get_first (self)->cells, cell);

  set_expanded (self, gtk_list_item_get_position (item),
                !gn_row_list_is_expanded (self->rows, id_of (self, item)));
}

static gboolean
is_first (GnShownColumn *column)
{
  return column == get_first (column->view);
}

static void
setup_cell_cb (GnShownColumn *column, GtkListItem *item)
{
  GtkWidget *cell = gn_table_cell_new (column->names);

  g_signal_connect_swapped (cell, "toggled", G_CALLBACK (toggled_cb), column->view);
  gtk_list_item_set_child (item, cell);
}

static void
fill_cell (gpointer cell, gpointer item, gpointer data)
{
  GnShownColumn *column = data;
  GnTableView *self = column->view;
  g_autofree char *text = gn_table_format_cell (self->table, id_of (self, item), column->index);
  const GnColumn *source = gn_table_get_column (self->table, column->index);
  GnCell value = gn_table_get_cell (self->table, id_of (self, item), column->index);
  gboolean has_bar = source->kind == GN_COLUMN_PERCENT && !source->is_change;

  /* The dash invites the hover that tells why. */
  gn_table_cell_set_text (cell, *text == '\0' && value.hint != NULL ? "–" : text,
                          has_bar ? value.number / 100 : NAN);
  gn_table_cell_set_remarks (cell, value.hint, source->is_change ? value.number : NAN);
  if (is_first (column))
    {
      update_nesting (cell, item, self);
      gn_widget_name_row (cell, text);
    }
}

static void
bind_cell_cb (GnShownColumn *column, GtkListItem *item)
{
  g_hash_table_insert (column->cells, gtk_list_item_get_child (item), item);
  fill_cell (gtk_list_item_get_child (item), item, column);
}

static void
unbind_cell_cb (GnShownColumn *column, GtkListItem *item)
{
  g_hash_table_remove (column->cells, gtk_list_item_get_child (item));
}

GtkListItemFactory *
gn_shown_column_create_factory (GnShownColumn *column)
{
  GtkListItemFactory *factory =
      gn_factory_new (G_CALLBACK (setup_cell_cb), G_CALLBACK (bind_cell_cb), column);

  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cell_cb), column);
  return factory;
}

/* Newer GTKs keep the cells of a hidden table bound after their rows have gone. */
static void
refill_cell (gpointer cell, gpointer item, gpointer column)
{
  if (id_of (((GnShownColumn *) column)->view, item) != GN_NONE)
    fill_cell (cell, item, column);
}

static void
refilled_cb (GnTableView *self, gboolean is_other)
{
  gboolean was_updating = self->updating;

  for (guint i = 0; i < self->columns->len; i++)
    g_hash_table_foreach (((GnShownColumn *) self->columns->pdata[i])->cells, refill_cell,
                          self->columns->pdata[i]);

  self->updating = TRUE;
  select_position (self, GTK_INVALID_LIST_POSITION);
  if (self->several != NULL)
    gtk_selection_model_unselect_all (self->several);
  if (is_other && g_list_model_get_n_items (G_LIST_MODEL (self->rows)) > 0)
    gn_list_scroll_to (self->column_view, 0);
  self->updating = was_updating;
}

static void
show_chosen (GnTableView *self)
{
  guint n_rows = self->table != NULL ? gn_table_get_n_rows (self->table) : 0;
  g_autoptr (GtkBitset) positions = gtk_bitset_new_empty ();
  g_autoptr (GtkBitset) all = gtk_bitset_new_range (0, n_rows);

  for (guint i = 0; i < n_rows && !gtk_bitset_is_empty (self->chosen); i++)
    if (gtk_bitset_contains (self->chosen, gn_row_list_get_id (self->rows, i)))
      gtk_bitset_add (positions, i);
  /* Only rows that the list has announced can be selected. */
  if (!gtk_bitset_is_empty (positions))
    gn_row_list_reveal (self->rows,
                        gn_row_list_get_id (self->rows, gtk_bitset_get_maximum (positions)));
  self->updating = TRUE;
  gtk_selection_model_set_selection (self->several, positions, all);
  self->updating = FALSE;
}

static void
several_changed_cb (GnTableView *self)
{
  g_autoptr (GtkBitset) positions = gtk_selection_model_get_selection (self->several);
  GtkBitsetIter iter;
  guint position;

  if (self->updating)
    return;

  gtk_bitset_remove_all (self->chosen);
  for (gboolean more = gtk_bitset_iter_init_first (&iter, positions, &position); more;
       more = gtk_bitset_iter_next (&iter, &position))
    gtk_bitset_add (self->chosen, gn_row_list_get_id (self->rows, position));
  g_signal_emit (self, signals[SIGNAL_CHOSEN], 0);
}

static void
sorted_cb (GnTableView *self)
{
  if (self->several != NULL)
    show_chosen (self);
  else
    gn_table_view_select (self, self->selected);
}

static void
selection_changed_cb (GnTableView *self)
{
  guint32 id = gn_row_list_get_id (self->rows, gtk_single_selection_get_selected (self->selection));

  if (self->updating || id == GN_NONE || id == self->selected)
    return;

  self->selected = id;
  g_signal_emit (self, signals[SIGNAL_SELECTED], 0, id);
}

static void
activate_cb (GnTableView *self, guint position)
{
  g_signal_emit (self, signals[SIGNAL_ACTIVATED], 0, gn_row_list_get_id (self->rows, position));
}

static gboolean
key_pressed_cb (GnTableView *self, guint key, guint code, GdkModifierType modifiers)
{
  guint position = gtk_single_selection_get_selected (self->selection);

  if (self->tree == NULL || (key != GDK_KEY_Left && key != GDK_KEY_Right) ||
      (modifiers & gtk_accelerator_get_default_mod_mask ()) != 0)
    return GDK_EVENT_PROPAGATE;

  set_expanded (self, position, key == GDK_KEY_Right);
  return GDK_EVENT_STOP;
}

static void
gn_table_view_dispose (GObject *object)
{
  GnTableView *self = GN_TABLE_VIEW (object);

  if (self->rows != NULL)
    {
      gn_table_view_set_table (self, NULL);
      self->updating = TRUE;
      gn_table_view_remove_columns (self);
    }
  g_clear_handle_id (&self->squeeze_source, g_source_remove);
  g_clear_object (&self->rows);
  g_clear_object (&self->selection);
  g_clear_object (&self->several);

  G_OBJECT_CLASS (gn_table_view_parent_class)->dispose (object);
}

static void
gn_table_view_finalize (GObject *object)
{
  GnTableView *self = GN_TABLE_VIEW (object);

  g_ptr_array_unref (self->columns);
  g_free (self->column_signature);
  gtk_bitset_unref (self->chosen);

  G_OBJECT_CLASS (gn_table_view_parent_class)->finalize (object);
}

static void
gn_table_view_class_init (GnTableViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = gn_table_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = gn_table_view_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "tableview");

  gn_table_view_class_init_columns (GTK_WIDGET_CLASS (klass));
  gn_table_view_class_init_menu (GTK_WIDGET_CLASS (klass));

  signals[SIGNAL_SELECTED] = g_signal_new ("selected", GN_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                           NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[SIGNAL_ACTIVATED] = g_signal_new ("activated", GN_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0,
                                            NULL, NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[SIGNAL_CHOSEN] = g_signal_new ("chosen", GN_TYPE_TABLE_VIEW, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 0);
}

static void
gn_table_view_init (GnTableView *self)
{
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  self->selected = GN_NONE;
  self->chosen = gtk_bitset_new_empty ();
  self->rows = gn_row_list_new ();
  self->selection =
      g_object_new (GTK_TYPE_SINGLE_SELECTION, "autoselect", FALSE, "model", self->rows, NULL);
  self->column_view =
      GTK_COLUMN_VIEW (gtk_column_view_new (GTK_SELECTION_MODEL (g_object_ref (self->selection))));
  gtk_column_view_set_reorderable (self->column_view, FALSE);
  gn_widget_set_accessible_name (self->column_view, _ ("Table"));
  gn_widget_name_children (self->column_view, GTK_TYPE_WIDGET, _ ("Column Titles"));
  gn_widget_name_children (self->column_view, GTK_TYPE_LIST_VIEW, _ ("Rows"));
  gtk_widget_add_css_class (GTK_WIDGET (self->column_view), "numeric");
  gtk_widget_add_css_class (GTK_WIDGET (self->column_view), "numbers");

  g_signal_connect_object (self->rows, "refilled", G_CALLBACK (refilled_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (self->rows, "sorted", G_CALLBACK (sorted_cb), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->selection, "selection-changed", G_CALLBACK (selection_changed_cb),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->column_view, "activate", G_CALLBACK (activate_cb), self,
                           G_CONNECT_SWAPPED);
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);

  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->column_view,
                                               "vexpand", TRUE, NULL));
  adw_bin_set_child (ADW_BIN (self), box);
  gn_table_view_init_columns (self);
  gn_table_view_init_menu (self);
  g_signal_connect_object (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->column_view)),
                           "notify::page-size", G_CALLBACK (gn_table_view_queue_squeeze), self,
                           G_CONNECT_SWAPPED);
}

void
gn_table_view_set_table (GnTableView *self, GnTable *table)
{
  gn_table_view_set_tree (self, table, NULL, GN_NONE);
}

void
gn_table_view_set_tree (GnTableView *self, GnTable *table, GnTreeValues *tree, guint32 root)
{
  self->updating = TRUE;
  g_set_object (&self->table, table);
  g_set_object (&self->tree, tree);
  self->selected = GN_NONE;
  gtk_bitset_remove_all (self->chosen);
  if (table != NULL)
    gn_table_view_update_columns (self);
  gn_row_list_set_table (self->rows, table, tree, root);
  if (table != NULL && self->sort_column != NULL)
    gn_row_list_sort (self->rows, self->sort_column->index, self->descending);
  self->updating = FALSE;
}

void
gn_table_view_select (GnTableView *self, guint32 row)
{
  guint position;

  /* A chart may have marks that are no rows. */
  if (self->table == NULL || row >= gn_table_get_n_rows (self->table))
    row = GN_NONE;
  self->updating = TRUE;
  self->selected = row;
  position = gn_row_list_reveal (self->rows, row);
  update_all_nesting (self);
  select_position (self, position);
  if (position != GN_NONE)
    gn_list_scroll_to (self->column_view, position);
  self->updating = FALSE;
}

GnRowKey *
gn_table_view_dup_selection (GnTableView *self)
{
  return self->table != NULL && self->selected != GN_NONE
             ? gn_row_key_new (self->table, self->selected)
             : NULL;
}

void
gn_table_view_restore_selection (GnTableView *self, const GnRowKey *key)
{
  if (self->table == NULL || self->selected != GN_NONE || self->several != NULL)
    return;

  gn_table_view_select (self, gn_row_key_find (key, self->table));
  if (gtk_single_selection_get_selected (self->selection) != GTK_INVALID_LIST_POSITION)
    g_signal_emit (self, signals[SIGNAL_SELECTED], 0, self->selected);
  else
    self->selected = GN_NONE;
}

void
gn_table_view_allow_several (GnTableView *self)
{
  self->several =
      GTK_SELECTION_MODEL (gtk_multi_selection_new (G_LIST_MODEL (g_object_ref (self->rows))));
  gtk_column_view_set_model (self->column_view, self->several);
  g_signal_connect_object (self->several, "selection-changed", G_CALLBACK (several_changed_cb),
                           self, G_CONNECT_SWAPPED);
}

GtkBitset *
gn_table_view_get_chosen (GnTableView *self)
{
  return self->chosen;
}

void
gn_table_view_choose (GnTableView *self, GtkBitset *rows)
{
  g_return_if_fail (self->several != NULL);

  gtk_bitset_remove_all (self->chosen);
  gtk_bitset_union (self->chosen, rows);
  show_chosen (self);
  if (!gtk_bitset_is_empty (rows))
    {
      guint position = gn_row_list_reveal (self->rows, gtk_bitset_get_minimum (rows));

      if (position != GN_NONE)
        gn_list_scroll_to (self->column_view, position);
    }
}
