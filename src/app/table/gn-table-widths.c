/* How wide the columns of a GnTableView are. */

#include "config.h"

#include "app/table/gn-table-view-private.h"

/* Column widths are fixed from this many rows, so that they do not jump while scrolling. */
#define N_SAMPLED_ROWS 160
#define CELL_PADDING 18
#define SORT_ARROW_WIDTH 14
#define MAX_TEXT_WIDTH 190
#define MIN_SQUEEZED_WIDTH 150

static int
measure_text (GnTableView *self, const char *text)
{
  g_autoptr (PangoLayout) layout =
      gtk_widget_create_pango_layout (GTK_WIDGET (self->column_view), text);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  return width;
}

static void
give_width (GnShownColumn *column, int width)
{
  column->given_width = width;
  gtk_column_view_column_set_fixed_width (column->widget, width);
}

/* A number that the pane's edge cuts reads as another number, so long names give up some room if
 * that brings the whole column into sight, and otherwise take enough to push it out. */
static void
squeeze_names (GnTableView *self)
{
  int room = gtk_widget_get_width (GTK_WIDGET (self));
  GnShownColumn *names = NULL;
  gboolean cuts_numbers = FALSE;
  int start = 0, end = 0; /* of the last column in sight */

  for (guint i = 0; i < self->columns->len && end < room; i++)
    {
      GnShownColumn *column = g_ptr_array_index (self->columns, i);

      if (gtk_column_view_column_get_fixed_width (column->widget) != column->given_width)
        return;
      if (!column->numeric && (names == NULL || column->natural_width > names->natural_width))
        names = column;
      start = end;
      end += column->natural_width;
      cuts_numbers = column->numeric && end > room;
    }
  for (guint i = 0; i < self->columns->len; i++)
    {
      GnShownColumn *column = g_ptr_array_index (self->columns, i);
      int width = column->natural_width;

      if (column == names && width - (end - room) >= MIN_SQUEEZED_WIDTH)
        width -= MAX (end - room, 0);
      else if (column == names && cuts_numbers)
        width += room - start;
      if (width != column->given_width)
        give_width (column, width);
    }
}

static gboolean
squeeze_cb (gpointer data)
{
  GnTableView *self = data;

  self->squeeze_source = 0;
  squeeze_names (self);
  return G_SOURCE_REMOVE;
}

/* Widths cannot change in the middle of an allocation. */
void
gn_table_view_queue_squeeze (GnTableView *self)
{
  if (self->squeeze_source == 0 && self->rows != NULL)
    self->squeeze_source = g_idle_add (squeeze_cb, self);
}

static int
measure_cell (GnShownColumn *column, gsize row)
{
  g_autofree char *text = gn_table_format_cell (column->view->table, row, column->index);

  return MIN (measure_text (column->view, text), MAX_TEXT_WIDTH);
}

static void
fit_column (GnTableView *self, GnShownColumn *column)
{
  const GnColumn *source = gn_table_get_column (self->table, column->index);
  gsize n_rows = gn_table_get_n_rows (self->table);
  int width = MAX (measure_text (self, source->title) + SORT_ARROW_WIDTH,
                   measure_text (self, source->kind == GN_COLUMN_QUANTITY ? "0.00 min" : ""));

  for (gsize i = 0; i < MIN (n_rows, N_SAMPLED_ROWS); i++)
    {
      int sampled = measure_cell (column, i * n_rows / MIN (n_rows, N_SAMPLED_ROWS));

      width = MAX (width, sampled);
    }
  /* A tree's largest numbers are in its heaviest root, which the sample may miss. */
  if (self->tree != NULL && self->tree->first_child[GN_TREE_TOP + 1] > 0)
    width = MAX (width, measure_cell (column, self->tree->children[0]));
  if (self->tree != NULL && column == g_ptr_array_index (self->columns, 0))
    width = MAX_TEXT_WIDTH;
  /* Spare room goes to names that need it; spread over the rest, it would part the columns. */
  gtk_column_view_column_set_expand (column->widget, width >= MAX_TEXT_WIDTH);
  column->natural_width = width + CELL_PADDING;
  give_width (column, column->natural_width);
}

void
gn_table_view_fit_columns (GnTableView *self)
{
  for (guint i = 0; i < self->columns->len; i++)
    fit_column (self, g_ptr_array_index (self->columns, i));
  squeeze_names (self);
}
