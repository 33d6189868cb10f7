/* Which columns a table view shows, and by which it is sorted. */

#include "config.h"

#include "app/table/gn-table-view-private.h"

#include "app/table/gn-row.h"

#define MAX_SEARCHED_ROWS 1000 /* for a reason to show a column */

static void
column_free (gpointer data)
{
  g_hash_table_unref (((GnShownColumn *) data)->cells);
  g_clear_object (&((GnShownColumn *) data)->names);
  g_free (data);
}

/* Before GTK 4.10 a column view does not tell which column it sorts by. So the columns' sorters
 * only record that they were asked, and sorter_changed_cb() asks once. */
static int
record_column_cb (gconstpointer a, gconstpointer b, gpointer data)
{
  GnShownColumn *column = data;

  column->view->sort_column = column;
  return GTK_ORDERING_SMALLER;
}

static void
sorter_changed_cb (GnTableView *self, GtkSorterChange change, GtkSorter *sorter)
{
  g_autoptr (GnRow) a = gn_row_new (0);
  g_autoptr (GnRow) b = gn_row_new (1);
  GnShownColumn *previous = g_steal_pointer (&self->sort_column);

  self->descending = gtk_sorter_compare (sorter, a, b) == GTK_ORDERING_LARGER;
  if (self->sort_column == NULL || self->updating)
    return;

  /* Whoever clicks on a column of times wants the largest first. */
  if (self->sort_column != previous && self->sort_column->numeric && !self->descending)
    gtk_column_view_sort_by_column (self->column_view, self->sort_column->widget,
                                    GTK_SORT_DESCENDING);
  else
    gn_row_list_sort (self->rows, self->sort_column->index, self->descending);
}

/* GTK's column titles sort only when they are clicked. */
static gboolean
sort_key_cb (GtkWidget *widget, GVariant *reverses, gpointer data)
{
  GnTableView *self = GN_TABLE_VIEW (widget);
  gboolean is_sorted = self->sort_column != NULL;
  guint index = 0;

  if (is_sorted && g_variant_get_boolean (reverses))
    gtk_column_view_sort_by_column (self->column_view, self->sort_column->widget,
                                    self->descending ? GTK_SORT_ASCENDING : GTK_SORT_DESCENDING);
  else if (self->columns->len > 0)
    {
      if (is_sorted && g_ptr_array_find (self->columns, self->sort_column, &index))
        index = (index + 1) % self->columns->len;
      /* Otherwise GTK 4.8 leaves the arrow on the last column. */
      gtk_column_view_sort_by_column (self->column_view, NULL, GTK_SORT_ASCENDING);
      gtk_column_view_sort_by_column (self->column_view,
                                      ((GnShownColumn *) self->columns->pdata[index])->widget,
                                      GTK_SORT_ASCENDING);
    }
  return TRUE;
}

static void
add_column (GnTableView *self, guint index)
{
  const GnColumn *source = gn_table_get_column (self->table, index);
  GnShownColumn *column = g_new (GnShownColumn, 1);
  GtkListItemFactory *factory = gn_shown_column_create_factory (column);
  g_autoptr (GtkCustomSorter) sorter = gtk_custom_sorter_new (record_column_cb, column, NULL);
  g_autoptr (GtkColumnViewColumn) widget = gtk_column_view_column_new (source->title, factory);

  *column = (GnShownColumn){ self, index, widget, g_hash_table_new (NULL, NULL),
                             source->kind != GN_COLUMN_TEXT && source->kind != GN_COLUMN_PATH };
  column->names = column->numeric ? NULL : gn_name_set_new ();
  g_ptr_array_add (self->columns, column);
  g_object_set (widget, "sorter", sorter, "resizable", TRUE, NULL);
  gtk_column_view_append_column (self->column_view, widget);
}

static gboolean
is_blank (GnTable *table, guint column)
{
  gsize n_rows = gn_table_get_n_rows (table);

  if (n_rows == 0 || n_rows > MAX_SEARCHED_ROWS)
    return FALSE;
  for (gsize row = 0; row < n_rows; row++)
    {
      GnCell cell = gn_table_get_cell (table, row, column);

      if (!gn_cell_is_missing (&cell) || cell.hint != NULL)
        return FALSE;
    }
  return TRUE;
}

static gboolean
is_shown (GnTable *table, guint column)
{
  return gn_column_is_for (gn_table_get_column (table, column), GN_AUDIENCE_PEOPLE) &&
         !is_blank (table, column);
}

void
gn_table_view_remove_columns (GnTableView *self)
{
  gtk_column_view_sort_by_column (self->column_view, NULL, GTK_SORT_ASCENDING);
  for (guint i = self->columns->len; i > 0; i--)
    gtk_column_view_remove_column (
        self->column_view, ((GnShownColumn *) g_ptr_array_index (self->columns, i - 1))->widget);
  g_ptr_array_set_size (self->columns, 0);
  self->sort_column = NULL;
}

/* GTK leaves every heading at the start; those of numbers belong over their digits, with the
 * arrow of the order before them. */
static void
align_headings (GnTableView *self)
{
  GtkWidget *heading =
      gtk_widget_get_first_child (gtk_widget_get_first_child (GTK_WIDGET (self->column_view)));

  for (guint i = 0; i < self->columns->len && heading != NULL;
       i++, heading = gtk_widget_get_next_sibling (heading))
    {
      GtkWidget *box = gtk_widget_get_first_child (heading);

      if (((GnShownColumn *) g_ptr_array_index (self->columns, i))->numeric && GTK_IS_BOX (box))
        {
          gtk_widget_set_halign (box, GTK_ALIGN_END);
          gtk_box_reorder_child_after (GTK_BOX (box), gtk_widget_get_last_child (box), NULL);
        }
    }
}

void
gn_table_view_update_columns (GnTableView *self)
{
  g_autoptr (GString) signature = g_string_new (NULL);

  for (guint i = 0; i < gn_table_get_n_columns (self->table); i++)
    if (is_shown (self->table, i))
      g_string_append_printf (signature, "%u %d %s\n", i,
                              gn_table_get_column (self->table, i)->kind,
                              gn_table_get_column (self->table, i)->title);
  if (g_strcmp0 (signature->str, self->column_signature) != 0)
    {
      gn_row_list_clear (self->rows);
      gn_table_view_remove_columns (self);
      for (guint i = 0; i < gn_table_get_n_columns (self->table); i++)
        if (is_shown (self->table, i))
          add_column (self, i);
      align_headings (self);
      g_free (self->column_signature);
      self->column_signature = g_strdup (signature->str);
    }

  gn_table_view_fit_columns (self);
}

void
gn_table_view_class_init_columns (GtkWidgetClass *klass)
{
  gtk_widget_class_add_binding (klass, GDK_KEY_s, 0, sort_key_cb, "b", FALSE);
  gtk_widget_class_add_binding (klass, GDK_KEY_r, 0, sort_key_cb, "b", TRUE);
}

void
gn_table_view_init_columns (GnTableView *self)
{
  self->columns = g_ptr_array_new_with_free_func (column_free);
  g_signal_connect_object (gtk_column_view_get_sorter (self->column_view), "changed",
                           G_CALLBACK (sorter_changed_cb), self, G_CONNECT_SWAPPED);
}
