/* A table for people: aligned, with units, and fitted to the terminal. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-text.h"
#include "writers/tables/gn-cell-style.h"
#include "writers/tables/gn-cells.h"
#include "writers/tables/gn-table-writer.h"
#include "writers/tables/gn-text-grid.h"
#include "writers/tables/gn-text-lines.h"

#define GAP 2
#define MAX_LEVEL 24
#define ROOMY_TEXT 44 /* optional columns give way before text gets narrower than this */
#define NARROWEST_TEXT 12
#define MAX_PADDING 100  /* with no width to fit, longer text runs over */
#define MAX_TEMPLATE 200 /* but a longer C++ template is shortened, for it may take kilobytes */

typedef struct
{
  const GnColumn *column;
  guint index;
  gboolean is_shown;
  gboolean has_long_template;
  guint width;
  guint unit_width;  /* units stand left-aligned after right-aligned numbers */
  GString *cells;    /* formatted, each ending in a NUL */
  const char *next;  /* the cell to write next */
  GnNameSet *names;  /* the cells around that one */
  const char *ahead; /* the cell to add to them next */
} Field;

typedef struct
{
  GnTable *table;
  GnSink *sink;
  GnCellStyle cell_style;
  guint max_level;
  GArray *lines;
  Field *fields;
  guint n_fields;
  GString *branches; /* of the line at hand */
} Writer;

static gboolean
is_text (const Field *field)
{
  return gn_column_is_text (field->column);
}

static char *
format_cell (Writer *self, const Field *field, const GnTextLine *line)
{
  if (field->column->layout == GN_LAYOUT_OUTLINE)
    return gn_text_readable (gn_call_tree_get_name (line->tree, line->node));
  if (line->row == GN_NO_ROW)
    return g_strdup ("");
  return gn_cell_style_format (&self->cell_style, self->table, line->row, field->index);
}

/* A call path is left whole, since its callers tell it from others. */
static gboolean
is_long_template (const char *text)
{
  return strlen (text) > MAX_TEMPLATE && strchr (text, '<') != NULL && strchr (text, '>') != NULL &&
         strchr (text, ';') == NULL;
}

/* The cells of a quantity's unit, with the space before it. */
static guint
count_unit_cells (const Field *field, const char *text)
{
  const char *unit = field->column->kind == GN_COLUMN_QUANTITY ? strchr (text, ' ') : NULL;

  return unit != NULL ? gn_cells_count (unit) : 0;
}

/* Returns: how many cells the branches take that stand before @field */
static guint
draw_branches (Writer *self, const Field *field, const GnTextLine *line)
{
  g_string_truncate (self->branches, 0);
  if (field->column->layout == GN_LAYOUT_OUTLINE)
    gn_text_line_append_branches (line, self->max_level, self->branches);
  return gn_cells_count (self->branches->str);
}

/* Formats and measures a column. One with nothing in it is not shown. */
static void
fill_field (Writer *self, Field *field)
{
  field->is_shown = self->lines->len == 0;
  for (guint i = 0; i < self->lines->len && gn_sink_is_ready (self->sink); i++)
    {
      const GnTextLine *line = &g_array_index (self->lines, GnTextLine, i);
      g_autofree char *text = format_cell (self, field, line);
      guint unit_width = count_unit_cells (field, text);
      guint width = draw_branches (self, field, line) + gn_cells_count (text) - unit_width;

      g_string_append_len (field->cells, text, (gssize) strlen (text) + 1);
      field->is_shown |= *text != '\0';
      field->has_long_template |= is_long_template (text);
      field->unit_width = MAX (field->unit_width, unit_width);
      field->width = MAX (field->width, width);
    }

  field->next = field->ahead = field->cells->str;
  field->width = MAX (field->width + field->unit_width, gn_cells_count (field->column->title));
  if (self->sink->terminal.width == 0)
    field->width = MIN (field->width, MAX_PADDING);
}

/* The width of a line if no text column were wider than @text_width. */
static guint
measure_line (Writer *self, guint text_width)
{
  guint width = 0;

  for (const Field *field = self->fields; field < self->fields + self->n_fields; field++)
    if (field->is_shown)
      width +=
          (width > 0 ? GAP : 0) + (is_text (field) ? MIN (field->width, text_width) : field->width);
  return width;
}

static void
fit_fields (Writer *self, guint width)
{
  guint text_width = width;

  for (guint i = self->n_fields; i-- > 0 && measure_line (self, ROOMY_TEXT) > width;)
    if (self->fields[i].column->layout == GN_LAYOUT_OPTIONAL)
      self->fields[i].is_shown = FALSE;

  while (text_width > NARROWEST_TEXT && measure_line (self, text_width) > width)
    text_width--;
  for (Field *field = self->fields; field < self->fields + self->n_fields; field++)
    if (is_text (field))
      field->width = MIN (field->width, text_width);
}

/* Writes @text, @indent cells into its column. */
static void
write_text (Writer *self, const Field *field, const char *text, guint indent, GnTint tint)
{
  guint room = field->width > indent ? field->width - indent : 0;
  g_autofree char *shorter = self->sink->terminal.width > 0 || is_long_template (text)
                                 ? gn_cells_shorten (field->names, text, room)
                                 : NULL;

  if (shorter != NULL)
    text = shorter;
  gn_sink_append_tinted (self->sink, text, tint);
  gn_cells_pad (self->sink->text, (gint64) room - gn_cells_count (text));
}

static void
write_number (Writer *self, const Field *field, const char *text)
{
  gint64 after = field->unit_width - count_unit_cells (field, text);

  gn_cells_pad (self->sink->text, field->width - after - gn_cells_count (text));
  g_string_append (self->sink->text, text);
  gn_cells_pad (self->sink->text, after);
}

static void
end_line (GString *out)
{
  while (out->len > 0 && out->str[out->len - 1] == ' ')
    g_string_truncate (out, out->len - 1);
  g_string_append_c (out, '\n');
}

static void
write_head (Writer *self)
{
  GPtrArray *captions = gn_table_get_captions (self->table);
  GString *out = self->sink->text;

  for (guint i = 0; i < captions->len; i++)
    {
      g_autofree char *caption = gn_text_printable (g_ptr_array_index (captions, i));

      gn_cells_wrap (out, caption, 0, self->sink->terminal.width);
    }
  if (captions->len > 0)
    g_string_append_c (out, '\n');

  for (const Field *field = self->fields; field < self->fields + self->n_fields; field++)
    {
      if (!field->is_shown)
        continue;
      if (is_text (field))
        write_text (self, field, field->column->title, 0, GN_TINT_HEADING);
      else
        {
          gn_cells_pad (out, (gint64) field->width - gn_cells_count (field->column->title));
          gn_sink_append_tinted (self->sink, field->column->title, GN_TINT_HEADING);
        }
      gn_cells_pad (out, GAP);
    }
  end_line (out);
}

static void
write_below (Writer *self, const Field *field, gsize row)
{
  const char *text = gn_table_get_cell (self->table, row, field->index).text;
  g_auto (GStrv) items = g_strsplit (text != NULL ? text : "", "\n", -1);
  guint indent = self->fields[0].width + GAP;

  for (guint i = 0; items[i] != NULL; i++)
    {
      g_autofree char *item = gn_text_printable (items[i]);
      guint title_width = gn_cells_count (field->column->title);

      gn_cells_pad (self->sink->text, indent);
      gn_sink_append_tinted (self->sink, field->column->title, GN_TINT_DIM);
      gn_cells_pad (self->sink->text, field->width - title_width + GAP);
      gn_cells_wrap (self->sink->text, item, indent + field->width + GAP,
                     self->sink->terminal.width);
    }
}

/* Keeps the set as many lines ahead of the one at hand as behind it. */
static void
look_ahead (Field *field)
{
  const char *end = field->cells->str + field->cells->len;

  for (guint n = field->ahead == field->cells->str ? GN_NAME_SET_CAPACITY / 2 : 1;
       n > 0 && field->ahead < end; n--, field->ahead += strlen (field->ahead) + 1)
    gn_name_set_add (field->names, field->ahead);
}

static void
write_line (Writer *self, const GnTextLine *line)
{
  for (Field *field = self->fields; field < self->fields + self->n_fields; field++)
    {
      if (!field->is_shown)
        continue;
      if (is_text (field))
        {
          guint indent = draw_branches (self, field, line);

          if (self->sink->terminal.width > 0 || field->has_long_template)
            look_ahead (field);
          gn_sink_append_tinted (self->sink, self->branches->str, GN_TINT_DIM);
          write_text (self, field, field->next, indent,
                      line->row == GN_NO_ROW ? GN_TINT_DIM : GN_TINT_NONE);
        }
      else
        write_number (self, field, field->next);
      field->next += strlen (field->next) + 1;
      gn_cells_pad (self->sink->text, GAP);
    }
  end_line (self->sink->text);

  for (const Field *field = self->fields; field < self->fields + self->n_fields; field++)
    if (field->column->layout == GN_LAYOUT_BELOW && line->row != GN_NO_ROW)
      write_below (self, field, line->row);
}

static void
write_foot (Writer *self, gsize n_left_out)
{
  guint count = MIN (n_left_out, G_MAXUINT);
  g_autofree char *text =
      g_strdup_printf (ngettext ("… and %u more row", "… and %u more rows", count), count);

  gn_sink_append_tinted (self->sink, text, GN_TINT_DIM);
  end_line (self->sink->text);
}

static void
lay_out (Writer *self, gsize max_rows)
{
  Field *end = self->fields + self->n_fields;
  guint outline = GN_NONE, widest_below = 0;

  for (const Field *field = self->fields; field < end; field++)
    if (field->column->layout == GN_LAYOUT_OUTLINE)
      outline = field->index;
  self->lines = gn_text_lines_new (self->table, outline, max_rows, self->max_level);

  for (Field *field = self->fields; field < end; field++)
    if (field->column->layout == GN_LAYOUT_BELOW)
      widest_below = MAX (widest_below, gn_cells_count (field->column->title));
    else
      fill_field (self, field);
  if (self->sink->terminal.width > 0)
    fit_fields (self, self->sink->terminal.width);

  for (Field *field = self->fields; field < end; field++)
    if (field->column->layout == GN_LAYOUT_BELOW)
      field->width = widest_below;
}

void
gn_write_text (GnTable *table, GArray *columns, GnTableStyle *style, GnSink *sink)
{
  gsize n_rows = gn_table_get_n_rows (table);
  gsize max_rows = gn_options_get_integer (style, "top", (gint64) n_rows);
  guint width = sink->terminal.width;
  Writer self = {
    .table = table,
    .sink = sink,
    .cell_style = gn_cell_style_from (style),
    /* Branches get at most a third of the line. */
    .max_level = width > 0 ? CLAMP (width / 6, 1, MAX_LEVEL) : MAX_LEVEL,
    .fields = g_new0 (Field, columns->len),
    .n_fields = columns->len,
    .branches = g_string_new (NULL),
  };

  for (guint i = 0; i < self.n_fields; i++)
    {
      self.fields[i].index = g_array_index (columns, guint, i);
      self.fields[i].column = gn_table_get_column (table, self.fields[i].index);
      self.fields[i].cells = g_string_new (NULL);
      self.fields[i].names = gn_name_set_new ();
    }

  lay_out (&self, max_rows);
  write_head (&self);
  for (guint i = 0; i < self.lines->len && gn_sink_is_ready (sink); i++)
    write_line (&self, &g_array_index (self.lines, GnTextLine, i));
  if (max_rows < n_rows)
    write_foot (&self, n_rows - max_rows);

  for (guint i = 0; i < self.n_fields; i++)
    {
      g_string_free (self.fields[i].cells, TRUE);
      g_object_unref (self.fields[i].names);
    }
  g_free (self.fields);
  g_array_unref (self.lines);
  g_string_free (self.branches, TRUE);
}
