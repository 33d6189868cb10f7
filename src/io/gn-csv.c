#include "config.h"

#include "io/gn-csv.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-buffer.h"
#include "io/gn-digits.h"
#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/gn-number.h"
#include "io/gn-scan.h"

#define SEPARATORS ",;\t"
#define MAX_NUMBER_LENGTH 64
#define MAX_QUOTED_LENGTH 40

typedef struct
{
  GnCsvRow row;
  guint capacity;
} Splitter;

struct _GnCsv
{
  GnSource *source;
  GnLines *lines;
  Splitter splitter;
  GString *text; /* a copy of what was split, where the line itself will not do */
  char separator;
  char decimal_mark;      /* once a number has shown it */
  gboolean assumed_point; /* in a number such as 1.234, before that */
  GError *error;
};

static inline void
add_cell (Splitter *self, char *start, char *end)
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
split_unusual_cell (Splitter *self, char *text, char separator)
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
split_usual_cells (Splitter *self, char *text, char separator)
{
  /* A local copy stays in registers, though the cells' ends are written through a char *. */
  Splitter splitter = *self;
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
split (Splitter *self, char *text, char separator)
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
try_header (Splitter *splitter, GString *scratch, const char *line, gsize length,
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
splitter_clear (Splitter *self)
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
      if (ends_in_quotes (text, self->separator, FALSE))
        text = join_lines (self, &line);
      if (text == NULL)
        break;
      split (&self->splitter, text, self->separator);
      row->ended = line.ended;
      if (!is_empty (row))
        return check_width (self);
      row->follows_gap = TRUE;
    }
  return NULL;
}

static gboolean
has_decimal_points (GnCsv *self)
{
  return self->decimal_mark == '.' || (self->decimal_mark == 0 && self->separator == ',');
}

/* Returns: (nullable): the line after @text, if that is a whole row of plain decimals */
static inline const char *
take_plain_row (const char *text, char separator, guint n_columns, GnPlainNumber *numbers)
{
  for (guint i = 0; i < n_columns; i++)
    {
      guint length = gn_take_plain_decimal (text, &numbers[i].value, &numbers[i].tail);

      text += length;
      if (length == 0 || (i + 1 < n_columns && *text++ != separator))
        return NULL;
    }
  text += *text == '\r';
  return *text == '\n' ? text + 1 : NULL;
}

guint
gn_csv_read_plain_rows (GnCsv *self, guint n_columns, GnPlainNumber *numbers, guint max_rows)
{
  const char *start = gn_lines_peek (self->lines), *text = start, *next;
  guint n_rows = 0;

  if (self->error != NULL || !has_decimal_points (self))
    return 0;
  for (; n_rows < max_rows; n_rows++, numbers += n_columns, text = next)
    if ((next = take_plain_row (text, self->separator, n_columns, numbers)) == NULL)
      break;
  gn_lines_skip (self->lines, text - start, n_rows);
  return n_rows;
}

gboolean
gn_csv_check (GnCsv *self, GError **error)
{
  if (self->error == NULL)
    return gn_lines_check (self->lines, error);

  g_propagate_error (error, g_error_copy (self->error));
  return FALSE;
}

/* Whether the digits up to @end are grouped in threes by @mark, as in 1,234,567. */
static gboolean
is_grouped (const char *text, const char *end, char mark)
{
  gsize n_leading;

  text += *text == '-' || *text == '+';
  n_leading = strspn (text, G_CSET_DIGITS);
  if (n_leading < 1 || n_leading > 3 || *text == '0' || text + n_leading == end)
    return FALSE;
  for (text += n_leading; text < end; text += 4)
    if (*text != mark || strspn (text + 1, G_CSET_DIGITS) != 3)
      return FALSE;
  return text == end;
}

/* Rewrites @text as C would have it. Returns: FALSE if its thousands marks are out of place */
static gboolean
normalize (char *text, char decimal_mark)
{
  char thousands_mark = decimal_mark == ',' ? '.' : ',';
  char *out = text;

  if (strchr (text, thousands_mark) != NULL &&
      !is_grouped (text, strchrnul (text, decimal_mark), thousands_mark))
    return FALSE;
  for (; *text != '\0'; text++)
    if (*text != thousands_mark)
      *out++ = *text == decimal_mark ? '.' : *text;
  *out = '\0';
  return TRUE;
}

/* Reads @text, of less than MAX_NUMBER_LENGTH bytes, as if @mark were its decimal mark. */
static gboolean
parse_with_mark (const char *text, gsize length, char mark, double *value)
{
  char copy[MAX_NUMBER_LENGTH];

  *(char *) mempcpy (copy, text, length) = '\0';
  return normalize (copy, mark) && gn_parse_double (copy, strlen (copy), value);
}

/* Returns: the only decimal mark with which @text is a number, or 0 */
static char
find_own_mark (const char *text, gsize length)
{
  double ignored;
  gboolean by_point = length < MAX_NUMBER_LENGTH && parse_with_mark (text, length, '.', &ignored);
  gboolean by_comma = length < MAX_NUMBER_LENGTH && parse_with_mark (text, length, ',', &ignored);

  if (by_point == by_comma)
    return 0;
  return by_point ? '.' : ',';
}

/* For a number such as 1,234: the numbers before and beside it decide, or else the custom that goes
 * with the separator. Returns: 0 if nothing does */
static char
guess_mark (GnCsv *self, gboolean has_point)
{
  const GnCsvRow *row = &self->splitter.row;

  for (guint i = 0; self->decimal_mark == 0 && self->separator != ',' && i < row->n_cells; i++)
    self->decimal_mark = find_own_mark (row->cells[i], row->lengths[i]);
  if (self->decimal_mark != 0)
    return self->decimal_mark;
  self->assumed_point |= has_point;
  if (has_point || self->separator == ',')
    return '.';
  return self->separator == ';' ? ',' : 0;
}

/* @mark: the decimal mark that @text would be read with, or 0 if that is unknown */
static gboolean
refuse_mark (GnCsv *self, const char *text, gsize length, char mark, GError **error)
{
  g_autofree char *quoted = g_strndup (text, length);

  return gn_input_fail (
      error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (self->source), self->splitter.row.line,
      mark == 0 ? _ ("in “%s” the comma could mark decimals or thousands; save the file "
                     "with decimal points and without thousands marks")
                : _ ("“%s” has a decimal comma, but a number above it was read with a decimal "
                     "point; save the "
                     "file without thousands marks"),
      quoted);
}

static gboolean
refuse_number (GnCsv *self, const char *text, gsize length, GError **error)
{
  g_autofree char *quoted = g_strndup (text, MIN (length, MAX_QUOTED_LENGTH));

  return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (self->source),
                        self->splitter.row.line, _ ("expected a number, but found “%s”"), quoted);
}

gboolean
gn_csv_parse_number (GnCsv *self, const char *text, gsize length, double *value, GError **error)
{
  gboolean has_point;
  char mark;

  if (has_decimal_points (self) && gn_parse_double (text, length, value))
    return TRUE;
  has_point = memchr (text, '.', length) != NULL;
  if (length >= MAX_NUMBER_LENGTH || (!has_point && memchr (text, ',', length) == NULL))
    return gn_parse_double (text, length, value) || refuse_number (self, text, length, error);

  mark = find_own_mark (text, length);
  if (mark != 0)
    self->decimal_mark = mark;
  else if (!parse_with_mark (text, length, '.', &(double){ 0 }))
    return refuse_number (self, text, length, error);
  else
    mark = guess_mark (self, has_point);

  if (mark == 0 || (mark == ',' && self->assumed_point))
    return refuse_mark (self, text, length, mark, error);
  return parse_with_mark (text, length, mark, value);
}

gboolean
gn_csv_get_number (GnCsv *self, guint column, double *value, GError **error)
{
  const GnCsvRow *row = &self->splitter.row;

  *value = NAN;
  return column >= row->n_cells || row->lengths[column] == 0 ||
         gn_csv_parse_number (self, row->cells[column], row->lengths[column], value, error);
}

/* Nearly every counter is a short whole number, perhaps with ".0" after it. */
static inline gboolean
parse_count (const char *text, guint length, double *value)
{
  guint32 count;

  if (length > 2 && memcmp (text + length - 2, ".0", 2) == 0)
    length -= 2;
  if (!gn_parse_eight_digits (text, length, &count))
    return FALSE;
  *value = count;
  return TRUE;
}

gboolean
gn_csv_get_numbers (GnCsv *self, const guint *columns, guint n_columns, double *values,
                    GError **error)
{
  const GnCsvRow row = self->splitter.row;

  for (guint i = 0; i < n_columns; i++)
    if ((columns[i] >= row.n_cells ||
         !parse_count (row.cells[columns[i]], row.lengths[columns[i]], &values[i])) &&
        !gn_csv_get_number (self, columns[i], &values[i], error))
      return FALSE;
  return TRUE;
}

gboolean
gn_csv_text_has_header (const char *text, gsize length, GnCsvHeaderFunc is_header, gpointer data)
{
  g_autoptr (GString) scratch = g_string_new (NULL);
  g_autoptr (GString) repaired = g_string_new (NULL);
  Splitter splitter = { 0 };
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
