/* The numbers in a table's cells, with either decimal mark. */

#include "config.h"

#include "io/parsers/gn-csv-private.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-number.h"

#define MAX_NUMBER_LENGTH 64
#define MAX_QUOTED_LENGTH 40

typedef enum
{
  MARK_UNKNOWN,
  MARK_MIXED,
  MARK_CONTRADICTED,
} MarkProblem;

static gboolean
has_decimal_points (GnCsv *self)
{
  return self->decimal_mark == '.' || (self->decimal_mark == 0 && self->separator == ',');
}

/* Reads "123" or "123.45", with the result of gn_parse_double(). Returns: the length read, or 0 */
static inline guint
take_plain_decimal (const char *text, GnPlainNumber *number)
{
  static const double powers[] = { 1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8 };
  guint64 mantissa = 0;
  guint n_whole = gn_take_digits (text, &mantissa);
  gboolean has_point = text[n_whole] == '.';
  guint n_decimals = has_point ? gn_take_digits (text + n_whole + 1, &mantissa) : 0;

  if (FLT_EVAL_METHOD != 0 || n_whole == 0 || n_decimals >= G_N_ELEMENTS (powers) ||
      n_whole + n_decimals > DBL_DIG)
    return 0;
  number->value = (double) (gint64) mantissa / powers[n_decimals];
  number->tail = has_point + n_decimals;
  return n_whole + number->tail;
}

/* Returns: (nullable): the line after @text, if that is a whole row of plain decimals */
static inline const char *
take_plain_row (const char *text, char separator, guint n_columns, GnPlainNumber *numbers)
{
  for (guint i = 0; i < n_columns; i++)
    {
      guint length = take_plain_decimal (text, &numbers[i]);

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
  char separator = self->separator;
  guint n_rows = 0;

  if (self->error != NULL || !has_decimal_points (self))
    return 0;
  for (; n_rows < max_rows; n_rows++, numbers += n_columns, text = next)
    if ((next = take_plain_row (text, separator, n_columns, numbers)) == NULL)
      break;
  if (!self->has_read_point && memchr (start, '.', text - start) != NULL)
    self->assumed_point = TRUE;
  gn_lines_skip (self->lines, text - start, n_rows);
  return n_rows;
}

/* Whether the digits up to @end are grouped by @mark: the last three, and those before in @size. */
static gboolean
is_grouped_by (const char *text, const char *end, char mark, gsize size)
{
  gsize n_leading = strspn (text, G_CSET_DIGITS);

  if (n_leading < 1 || n_leading > size || *text == '0')
    return FALSE;
  for (text += n_leading; end - text > 4; text += size + 1)
    if (*text != mark || strspn (text + 1, G_CSET_DIGITS) != size)
      return FALSE;
  return end - text == 4 && *text == mark && strspn (text + 1, G_CSET_DIGITS) == 3;
}

/* As in 1,234,567, or in India's 12,34,567. */
static gboolean
is_grouped (const char *text, const char *end, char mark)
{
  text += *text == '-' || *text == '+';
  return is_grouped_by (text, end, mark, 3) || (mark == ',' && is_grouped_by (text, end, mark, 2));
}

/* Some locales group digits with a space that does not break, or with an apostrophe.
 * Replaces those in @text with @mark. */
static void
unify_thousands_marks (char *text, char mark)
{
  static const char *const others[] = { "\u00a0", "\u202f", "’", "'" };

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    for (char *found; (found = strstr (text, others[i])) != NULL;)
      {
        const char *rest = found + strlen (others[i]);

        *found = mark;
        memmove (found + 1, rest, strlen (rest) + 1);
      }
}

/* Rewrites @text as C would have it. Returns: FALSE if its thousands marks are out of place */
static gboolean
normalize (char *text, char decimal_mark)
{
  char thousands_mark = decimal_mark == ',' ? '.' : ',';
  char *out = text;

  unify_thousands_marks (text, thousands_mark);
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
  if (has_point || self->separator == ',')
    {
      self->assumed_point = TRUE;
      return '.';
    }
  return self->separator == ';' ? ',' : 0;
}

static gboolean
refuse_mark (GnCsv *self, const char *text, gsize length, MarkProblem problem, GError **error)
{
  g_autofree char *quoted = g_strndup (text, length);

  return gn_input_fail (
      error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (self->source), self->splitter.row.line,
      problem == MARK_UNKNOWN
          ? _ ("in “%s” the comma could mark decimals or thousands; save the file "
               "with decimal points and without thousands marks")
      : problem == MARK_MIXED
          ? _ ("“%s” could have decimals or thousands, since the numbers above it have both "
               "decimal marks; save the file with decimal points only")
          : _ ("“%s” has a decimal comma, but a number above it was read with a decimal "
               "point; save the file without thousands marks"),
      quoted);
}

static gboolean
refuse_number (GnCsv *self, const char *text, gsize length, GError **error)
{
  g_autofree char *quoted = g_strndup (text, MIN (length, MAX_QUOTED_LENGTH));

  return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, gn_source_get_name (self->source),
                        self->splitter.row.line, _ ("expected a number, but found “%s”"), quoted);
}

/* @text has been read as C would. A later decimal comma must know of its point. */
static inline void
note_point (GnCsv *self, const char *text, gsize length)
{
  if (self->has_read_point || self->assumed_point || memchr (text, '.', length) == NULL)
    return;
  self->has_read_point = find_own_mark (text, length) == '.';
  self->assumed_point = !self->has_read_point;
}

gboolean
gn_csv_parse_number (GnCsv *self, const char *text, gsize length, double *value, GError **error)
{
  gboolean has_point;
  char mark;

  if (has_decimal_points (self) && gn_parse_double (text, length, value))
    {
      note_point (self, text, length);
      return TRUE;
    }
  has_point = memchr (text, '.', length) != NULL;
  if (length >= MAX_NUMBER_LENGTH || (!has_point && memchr (text, ',', length) == NULL))
    return gn_parse_double (text, length, value) ||
           (length < MAX_NUMBER_LENGTH && parse_with_mark (text, length, '.', value)) ||
           refuse_number (self, text, length, error);

  mark = find_own_mark (text, length);
  if (mark != 0)
    self->decimal_mark = mark;
  else if (!parse_with_mark (text, length, '.', &(double){ 0 }))
    return refuse_number (self, text, length, error);
  else if ((mark = guess_mark (self, has_point)) == 0)
    return refuse_mark (self, text, length, MARK_UNKNOWN, error);
  else if (mark == ',' && self->has_read_point)
    return refuse_mark (self, text, length, MARK_MIXED, error);

  if (mark == ',' && self->assumed_point)
    return refuse_mark (self, text, length, MARK_CONTRADICTED, error);
  self->has_read_point |= self->decimal_mark == '.';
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
  guint64 count = 0;

  if (length > 2 && memcmp (text + length - 2, ".0", 2) == 0)
    length -= 2;
  if (length == 0 || length > DBL_DIG || gn_take_digits (text, &count) != length)
    return FALSE;
  *value = (double) (gint64) count;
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
