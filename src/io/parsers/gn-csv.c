#include "config.h"

#include "io/parsers/gn-csv-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-buffer.h"
#include "io/parsers/gn-scan.h"

#define SEPARATORS ",;\t"

static inline void
add_cell (GnCsvSplitter *self, char *start, char *end)
{
  if (G_UNLIKELY (self->row.n_cells == self->capacity))
    {
      /* There are enough cells to refuse the row. */
      if (self->capacity > GN_MAX_COLUMNS)
        return;
      self->capacity = MAX (2 * self->capacity, 32);
      self->row.cells = g_renew (char *, self->row.cells, self->capacity);
      self->row.lengths = g_renew (guint32, self->row.lengths, self->capacity);
    }
  while (G_UNLIKELY (end > start && (end[-1] == ' ' || end[-1] == '\t')))
    end--;
  *end = '\0';
  self->row.cells[self->row.n_cells] = start;
  self->row.lengths[self->row.n_cells++] = end - start;
}

void
gn_csv_splitter_add (GnCsvSplitter *self, char *start, char *end)
{
  add_cell (self, start, end);
}

/* Moves the text after an opening quote to @out. Returns: what follows the closing quote */
static char *
unquote (char *in, char **out)
{
  while (*in != '\0' && (*in != '"' || *++in == '"'))
    *(*out)++ = *in++;
  return in;
}

/* For a cell that starts with a blank or a quote. Returns: (nullable): the next cell, if any */
static char *
split_unusual_cell (GnCsvSplitter *self, char *text, char separator)
{
  char *start = text + strspn (text, " "), *end = start, *next;

  text = *start == '"' ? unquote (start + 1, &end) : start;
  while (*text != separator && *text != '\0')
    *end++ = *text++;
  next = *text != '\0' ? text + 1 : NULL;
  while (start < end && *start == ' ')
    start++;
  add_cell (self, start, end);
  return next;
}

/* Splits off cells up to an unusual one. Returns: (nullable): that */
static inline char *
split_usual_cells (GnCsvSplitter *self, char *text, char separator)
{
  /* A local copy stays in registers, though the cells' ends are written through a char *. */
  GnCsvSplitter splitter = *self;
  char *block = text;
  guint ends = gn_scan_separators (block, separator);

  while (text != NULL && *text != ' ' && *text != '"')
    {
      char *start = text, *end;

      while (ends == 0)
        ends = gn_scan_separators (block += 16, separator);
      end = block + __builtin_ctz (ends);
      ends &= ends - 1;
      text = *end != '\0' ? end + 1 : NULL;
      add_cell (&splitter, start, end);
    }
  *self = splitter;
  return text;
}

/* Splits @text, which must be padded for scans, in place. */
static void
split (GnCsvSplitter *self, char *text, char separator)
{
  self->row.n_cells = 0;
  while (text != NULL && (text = split_usual_cells (self, text, separator)) != NULL)
    text = split_unusual_cell (self, text, separator);
}

/* Follows the quotes of one line. Returns: whether a quoted cell is open at its end */
static gboolean
ends_in_quotes (const char *line, char separator, gboolean quoted)
{
  for (const char *quote = strchr (line, '"'); quote != NULL; quote = strchr (quote + 1, '"'))
    {
      const char *before = quote;

      if (quoted)
        {
          quoted = quote[1] == '"';
          quote += quoted;
          continue;
        }
      while (before > line && before[-1] == ' ')
        before--;
      quoted = before == line || before[-1] == separator;
    }
  return quoted;
}

static gboolean
is_empty (const GnCsvRow *row)
{
  for (guint i = 0; i < row->n_cells; i++)
    if (row->lengths[i] > 0)
      return FALSE;
  return TRUE;
}

/* Returns: the separator that makes @line a header, or 0. Of several, the one giving most cells. */
static char
try_header (GnCsvSplitter *splitter, GString *scratch, const char *line, gsize length,
            GnCsvHeaderFunc is_header, gpointer data)
{
  guint most_cells = 0;
  char best = 0;

  for (const char *separator = SEPARATORS; *separator != '\0'; separator++)
    {
      if (*separator != ',' && memchr (line, *separator, length) == NULL)
        continue;
      g_string_append_len (g_string_truncate (scratch, 0), line, length);
      split (splitter, gn_pad_for_scans (scratch), *separator);
      if (splitter->row.n_cells > most_cells && !is_empty (&splitter->row) &&
          is_header (&splitter->row, data))
        {
          most_cells = splitter->row.n_cells;
          best = *separator;
        }
    }
  return best;
}

static void
splitter_clear (GnCsvSplitter *self)
{
  g_free (self->row.cells);
  g_free (self->row.lengths);
}

GnCsv *
gn_csv_new (GnSource *source)
{
  GnCsv *self = g_new0 (GnCsv, 1);

  self->source = source;
  self->lines = gn_lines_new (source);
  self->text = g_string_new (NULL);
  self->separator = ',';
  return self;
}

void
gn_csv_free (GnCsv *self)
{
  gn_lines_free (self->lines);
  splitter_clear (&self->splitter);
  g_string_free (self->text, TRUE);
  g_clear_pointer (&self->starts, g_array_unref);
  g_clear_error (&self->error);
  g_free (self);
}

static gboolean
next_line (GnCsv *self, GnLine *line)
{
  return self->error == NULL && gn_lines_next (self->lines, line);
}

/* Returns: (nullable): the row that has been split */
static const GnCsvRow *
check_width (GnCsv *self)
{
  if (G_LIKELY (self->splitter.row.n_cells <= GN_MAX_COLUMNS))
    return &self->splitter.row;
  gn_input_fail (&self->error, GN_INPUT_ERROR_LIMIT, gn_source_get_name (self->source),
                 self->splitter.row.line, _ ("A row has more than %d cells"), GN_MAX_COLUMNS);
  return NULL;
}

const GnCsvRow *
gn_csv_find_header (GnCsv *self, GnCsvHeaderFunc is_header, gpointer data)
{
  GnLine line;

  self->splitter.row.follows_gap = FALSE;
  self->is_aligned = FALSE;
  while (next_line (self, &line))
    {
      char separator =
          try_header (&self->splitter, self->text, line.text, line.length, is_header, data);

      if (separator == 0)
        {
          self->splitter.row.follows_gap = strspn (line.text, SEPARATORS " \"") == line.length;
          continue;
        }
      self->separator = separator;
      split (&self->splitter, line.text, separator);
      self->splitter.row.line = line.number;
      self->splitter.row.ended = line.ended;
      return check_width (self);
    }
  return NULL;
}

/* Joins the lines of a row in which a quoted cell holds line breaks. Returns: (nullable) */
static char *
join_lines (GnCsv *self, GnLine *line)
{
  const char *name = gn_source_get_name (self->source);
  guint64 first = line->number;

  g_string_assign (self->text, line->text);
  while (self->text->len < GN_MAX_TEXT_SIZE && next_line (self, line))
    {
      g_string_append_len (g_string_append_c (self->text, '\n'), line->text, line->length);
      if (!ends_in_quotes (line->text, self->separator, TRUE))
        return gn_pad_for_scans (self->text);
    }
  if (self->error == NULL && gn_lines_check (self->lines, &self->error))
    gn_input_fail (&self->error, GN_INPUT_ERROR_CUT, name, first,
                   _ ("a quoted cell is never closed"));
  return NULL;
}

const GnCsvRow *
gn_csv_next (GnCsv *self)
{
  GnCsvRow *row = &self->splitter.row;
  GnLine line;

  row->follows_gap = FALSE;
  while (next_line (self, &line))
    {
      char *text = line.text;

      row->line = line.number;
      if (G_UNLIKELY (self->is_aligned))
        {
          if (!gn_csv_split_aligned (self, text))
            continue;
        }
      else if (!ends_in_quotes (text, self->separator, FALSE) ||
               (text = join_lines (self, &line)) != NULL)
        split (&self->splitter, text, self->separator);
      else
        break;
      row->ended = line.ended;
      if (!is_empty (row))
        return check_width (self);
      row->follows_gap = TRUE;
    }
  return NULL;
}

gboolean
gn_csv_check (GnCsv *self, GError **error)
{
  return gn_check_failure (self->error, error) && gn_lines_check (self->lines, error);
}

gboolean
gn_csv_text_has_header (const char *text, gsize length, GnCsvHeaderFunc is_header, gpointer data)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) repaired = g_string_new (NULL);
  GnCsvSplitter splitter = { 0 };
  gboolean found = FALSE;
  const char *end;

  /* As with the rows of a file, @is_header sees only valid UTF-8. */
  gn_append_repaired_text (repaired, text, length);
  text = repaired->str;
  end = text + repaired->len;
  while (text < end && !found)
    {
      const char *line = text;

      while (text < end && *text != '\n' && *text != '\r')
        text++;
      found = try_header (&splitter, scratch, line, text - line, is_header, data) != 0;
      text += text < end;
    }
  splitter_clear (&splitter);
  return found;
}

const char *
gn_csv_row_get (const GnCsvRow *row, int column)
{
  return column >= 0 && (guint) column < row->n_cells ? row->cells[column] : "";
}

GStrv
gn_csv_row_dup_cells (const GnCsvRow *row, guint n_cells)
{
  GStrv cells = g_new0 (char *, n_cells + 1);

  for (guint i = 0; i < n_cells; i++)
    cells[i] = g_strdup (gn_csv_row_get (row, i));
  return cells;
}

guint
gn_csv_row_count_filled (const GnCsvRow *row)
{
  guint n = row->n_cells;

  while (n > 0 && row->lengths[n - 1] == 0)
    n--;
  return n;
}

int
gn_csv_row_find (const GnCsvRow *row, const char *name)
{
  for (guint i = 0; i < row->n_cells; i++)
    if (gn_csv_same_heading (row->cells[i], name))
      return i;
  return -1;
}

gboolean
gn_csv_same_heading (const char *a, const char *b)
{
  for (;; a++, b++)
    {
      while (*a == ' ' || *a == '_')
        a++;
      while (*b == ' ' || *b == '_')
        b++;
      if (*a == '\0' || (*a != *b && ((*a ^ *b) != ('a' ^ 'A') || !g_ascii_isalpha (*a))))
        return *a == *b;
    }
}
