#include "config.h"

#include "writers/tables/gn-text-grid.h"

#include "model/gn-text.h"
#include "writers/tables/gn-cells.h"

#define GAP 2
#define WIDEST_TEXT 60
#define NARROWEST_TEXT 24

typedef struct
{
  char *text;
  gboolean is_number;
  GnTint tint;
} Cell;

struct _GnTextGrid
{
  GArray *cells;
  guint n_rows;
};

typedef struct
{
  guint width;
  gboolean is_right;
  const Cell *cell; /* of the row at hand */
  const char *rest; /* what is still to write of it */
} Column;

void
gn_sink_append_tinted (GnSink *sink, const char *text, GnTint tint)
{
  /* Yellow and cyan: whether up is good depends on the metric. */
  static const char *const codes[] = {
    [GN_TINT_HEADING] = "1", [GN_TINT_UP] = "33", [GN_TINT_DOWN] = "36", [GN_TINT_DIM] = "2"
  };

  if (sink->terminal.use_color && tint != GN_TINT_NONE && *text != '\0')
    g_string_append_printf (sink->text, "\033[%sm%s\033[0m", codes[tint], text);
  else
    g_string_append (sink->text, text);
}

static void
clear_cell (gpointer data)
{
  g_free (((Cell *) data)->text);
}

GnTextGrid *
gn_text_grid_new (void)
{
  GnTextGrid *self = g_new0 (GnTextGrid, 1);

  self->cells = g_array_new (FALSE, FALSE, sizeof (Cell));
  g_array_set_clear_func (self->cells, clear_cell);
  return self;
}

void
gn_text_grid_free (GnTextGrid *self)
{
  g_array_unref (self->cells);
  g_free (self);
}

void
gn_text_grid_add (GnTextGrid *self, const char *text, gboolean is_number, GnTint tint)
{
  Cell cell = { gn_text_readable (text != NULL ? text : ""), is_number, tint };

  g_array_append_val (self->cells, cell);
}

void
gn_text_grid_end_row (GnTextGrid *self)
{
  self->n_rows++;
}

static const Cell *
get_cell (GnTextGrid *self, gboolean transpose, guint row, guint column)
{
  guint n_columns = self->cells->len / self->n_rows;

  return &g_array_index (self->cells, Cell,
                         transpose ? column * n_columns + row : row * n_columns + column);
}

/* Returns: (transfer full): what fits in @width of @text, broken after a blank where possible */
static char *
take_line (const char **text, guint width)
{
  const char *start = *text, *end = start, *blank = NULL;

  for (guint used = 0; *end != '\0'; end = g_utf8_next_char (end))
    {
      gunichar c = g_utf8_get_char (end);

      used += g_unichar_iszerowidth (c) ? 0 : 1 + g_unichar_iswide (c);
      if (c == ' ' && used > width / 3)
        blank = end;
      if (used > width && end > start)
        break;
    }
  if (*end != '\0' && blank != NULL)
    end = blank;
  *text = end + (*end == ' ');
  return g_strndup (start, end - start);
}

/* Returns: whether a cell goes on in the next line */
static gboolean
write_line (Column *columns, guint n_columns, GnSink *sink)
{
  gboolean goes_on = FALSE;
  gint64 owed = 0;

  for (Column *column = columns; column < columns + n_columns; column++)
    {
      g_autofree char *line = take_line (&column->rest, column->width);
      gint64 spare = (gint64) column->width - gn_cells_count (line);

      owed += GAP + (column->is_right ? spare : 0);
      if (*line != '\0')
        {
          gn_cells_pad (sink->text, owed);
          gn_sink_append_tinted (sink, line, column->cell->tint);
          owed = 0;
        }
      owed += column->is_right ? 0 : spare;
      goes_on |= *column->rest != '\0';
    }
  g_string_append_c (sink->text, '\n');
  return goes_on;
}

static void
fit_columns (Column *columns, guint n_columns, guint width)
{
  for (guint limit = WIDEST_TEXT; limit >= NARROWEST_TEXT; limit--)
    {
      guint total = 0;

      for (Column *column = columns; column < columns + n_columns; column++)
        {
          if (!column->is_right)
            column->width = MIN (column->width, limit);
          total += GAP + column->width;
        }
      if (width == 0 || total <= width)
        return;
    }
}

void
gn_text_grid_write (GnTextGrid *self, gboolean transpose, GnSink *sink)
{
  guint across = self->cells->len / MAX (self->n_rows, 1);
  guint n_rows = transpose ? across : self->n_rows, n_columns = transpose ? self->n_rows : across;
  g_autofree Column *columns = g_new0 (Column, n_columns);

  for (guint row = 0; row < n_rows; row++)
    for (guint i = 0; i < n_columns; i++)
      {
        const Cell *cell = get_cell (self, transpose, row, i);
        guint width = gn_cells_count (cell->text);

        /* The heading of numbers wraps sooner than widen them. */
        if (row == 0 && n_rows > 1 && get_cell (self, transpose, 1, i)->is_number)
          width = MIN (width, NARROWEST_TEXT);
        columns[i].width = MAX (columns[i].width, width);
        columns[i].is_right |= cell->is_number;
      }
  fit_columns (columns, n_columns, sink->terminal.width);

  for (guint row = 0; row < n_rows && gn_sink_is_ready (sink); row++)
    {
      for (guint i = 0; i < n_columns; i++)
        {
          columns[i].cell = get_cell (self, transpose, row, i);
          columns[i].rest = columns[i].cell->text;
        }
      while (write_line (columns, n_columns, sink))
        continue;
    }
}
