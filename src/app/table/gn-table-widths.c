/* How wide the columns of a GnTableView are. */

#include "config.h"

#include "app/table/gn-table-view-private.h"

/* Column widths are fixed from this many rows, so that they do not jump while scrolling. */
#define N_SAMPLED_ROWS 160
#define CELL_PADDING 18
#define SORT_ARROW_WIDTH 14
#define MAX_TEXT_WIDTH 520
#define MIN_NAMES_WIDTH 220 /* about 26 letters */
#define MAX_AIR 28
#define TREE_INDENT 60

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

/* What a column is left with when room is short. */
static int
get_least_width (const GnShownColumn *column)
{
  return column->numeric ? column->natural_width : MIN (column->natural_width, MIN_NAMES_WIDTH);
}

/* A number that the pane's edge cuts reads as another number. So as many whole columns are in
 * sight as leave the names readable, and the names get the rest. */
static void
squeeze_names (GnTableView *self)
{
  int spare = gtk_widget_get_width (GTK_WIDGET (self));
  guint n_in_sight = 0;
  int wanted = 0; /* by the names in sight, beyond their least */
  int air = 0;    /* for each column, where all have what they want */

  for (guint i = 0; i < self->columns->len; i++)
    {
      GnShownColumn *column = g_ptr_array_index (self->columns, i);

      if (gtk_column_view_column_get_fixed_width (column->widget) != column->given_width)
        return;
      if (n_in_sight == i && get_least_width (column) <= spare)
        {
          n_in_sight++;
          spare -= get_least_width (column);
          wanted += column->natural_width - get_least_width (column);
        }
    }

  if (n_in_sight == self->columns->len && n_in_sight > 0 && self->tree == NULL)
    air = CLAMP ((spare - wanted) / (int) n_in_sight, 0, MAX_AIR);

  for (guint i = self->columns->len; i-- > 0;)
    {
      GnShownColumn *column = g_ptr_array_index (self->columns, i);
      int width = get_least_width (column);
      int wish = i < n_in_sight ? column->natural_width - width : 0;
      int granted = wish > 0 ? MIN (wish, spare * wish / wanted) : 0;

      granted += air;

      /* The first column pushes one that would be cut out of sight. */
      if (i == 0 && n_in_sight > 0 && (n_in_sight < self->columns->len || self->tree != NULL))
        granted = spare;
      spare -= granted;
      wanted -= wish;
      if (width + granted != column->given_width)
        give_width (column, width + granted);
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
                   measure_text (self, source->kind == GN_COLUMN_QUANTITY ? "0.000 s" : ""));

  for (gsize i = 0; i < MIN (n_rows, N_SAMPLED_ROWS); i++)
    {
      int sampled = measure_cell (column, i * n_rows / MIN (n_rows, N_SAMPLED_ROWS));

      width = MAX (width, sampled);
    }
  /* A tree's largest numbers are in its heaviest root, which the sample may miss. */
  if (self->tree != NULL && self->tree->first_child[GN_TREE_TOP + 1] > 0)
    width = MAX (width, measure_cell (column, self->tree->children[0]));
  if (self->tree != NULL && column == g_ptr_array_index (self->columns, 0))
    width = MAX (width + TREE_INDENT, MIN_NAMES_WIDTH);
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
