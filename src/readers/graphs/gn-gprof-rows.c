#include "config.h"

#include "readers/graphs/gn-gprof-rows.h"

#include <math.h>
#include <string.h>

#include "io/parsers/gn-number.h"

#define BLANKS " \t"
#define DIGITS "0123456789"

/* Moves @text to the next word, if this one is a number with decimals. */
static gboolean
take_decimal (const char **text, double *value)
{
  gsize length = strcspn (*text, BLANKS), n_digits = strspn (*text, DIGITS);

  if (n_digits == 0 || n_digits == length || !gn_parse_reading (*text, length, value) ||
      !isfinite (*value))
    return FALSE;
  *text += length + strspn (*text + length, BLANKS);
  return TRUE;
}

/* Likewise for "N", "N+RECURSIVE" or "N/ALL". */
static gboolean
take_calls (const char **text, GnGprofRow *row)
{
  const char *end = *text + strspn (*text, DIGITS);
  char sign = *end;
  double first, second = 0;

  if (!gn_parse_double (*text, end - *text, &first))
    return FALSE;
  if (sign == '+' || sign == '/')
    {
      gsize length = strspn (end + 1, DIGITS);

      if (!gn_parse_double (end + 1, length, &second))
        return FALSE;
      end += 1 + length;
    }
  if (strspn (end, BLANKS) == 0 || !isfinite (first + second))
    return FALSE;
  row->calls = sign == '+' ? first + second : first;
  row->all_calls = sign == '/' ? second : NAN;
  *text = end + strspn (end, BLANKS);
  return TRUE;
}

/* Returns: where the digits before the name's last character start, with their value in @number */
static gsize
find_last_number (const GnGprofRow *row, guint32 *number)
{
  gsize start = row->name_length - 1;

  while (start > 0 && g_ascii_isdigit (row->name[start - 1]))
    start--;
  *number = g_ascii_isdigit (row->name[start])
                ? (guint32) g_ascii_strtoull (row->name + start, NULL, 10)
                : 0;
  return start;
}

/* " [N]", or " (N)" for a routine that the user has left out of the graph. */
static void
cut_index (GnGprofRow *row)
{
  char last = row->name[row->name_length - 1];
  guint32 index;
  gsize start = find_last_number (row, &index);

  if (index == 0 || start < 3 || (last != ']' && last != ')') ||
      strncmp (row->name + start - 2, last == ']' ? " [" : " (", 2) != 0)
    return;
  row->index = index;
  row->has_block = last == ']';
  row->name_length = start - 2;
}

/* " <cycle N>" */
static void
cut_cycle (GnGprofRow *row)
{
  guint32 cycle;
  gsize start = find_last_number (row, &cycle);

  if (cycle == 0 || start < 2 || row->name[row->name_length - 1] != '>' ||
      row->name[--start] != ' ')
    return;
  while (start > 0 && row->name[start - 1] != ' ')
    start--;
  if (start < 2 || row->name[start] != '<' ||
      strcspn (row->name + start, ",>") != row->name_length - 1 - start)
    return;
  row->cycle = cycle;
  row->name_length = start - 1;
}

static gboolean
take_name (const char *text, GnGprofRow *row)
{
  if (*text == '\0' || g_ascii_isdigit (*text))
    return FALSE;
  row->name = text;
  row->name_length = strlen (text);
  cut_index (row);
  /* "<cycle 1 as a whole>", but not Rust's "<T as Trait>::method". */
  row->is_cycle = *text == '<' && strcspn (text, ">") == row->name_length - 1 &&
                  strcspn (text, DIGITS) < row->name_length;
  cut_cycle (row);
  return TRUE;
}

gboolean
gn_gprof_parse_flat (const char *text, GnGprofRow *row)
{
  double unused;

  *row = (GnGprofRow){ 0 };
  if (!take_decimal (&text, &row->percent) || !take_decimal (&text, &unused) ||
      !take_decimal (&text, &row->self))
    return FALSE;
  for (guint n_times = take_calls (&text, row) ? 2 : 0; n_times > 0; n_times--)
    if (!take_decimal (&text, &unused))
      return FALSE;
  return take_name (text, row);
}

/* gprof cuts the first column to six characters, so "[10000" lacks its bracket. */
static const char *
skip_first_index (const char *text)
{
  text += 1 + strspn (text + 1, DIGITS);
  text += *text == ']';
  return text + strspn (text, BLANKS);
}

gboolean
gn_gprof_starts_primary (const char *text)
{
  return *text == '[' && g_ascii_isdigit (text[1]) && g_ascii_isdigit (*skip_first_index (text));
}

gboolean
gn_gprof_parse_primary (const char *text, GnGprofRow *row)
{
  *row = (GnGprofRow){ 0 };
  if (!gn_gprof_starts_primary (text))
    return FALSE;
  text = skip_first_index (text);
  if (!take_decimal (&text, &row->percent) || !take_decimal (&text, &row->self) ||
      !take_decimal (&text, &row->children))
    return FALSE;
  take_calls (&text, row);
  return take_name (text, row) && row->has_block;
}

gboolean
gn_gprof_parse_callee (const char *text, GnGprofRow *row)
{
  *row = (GnGprofRow){ 0 };
  if (take_decimal (&text, &row->self) && !take_decimal (&text, &row->children))
    return FALSE;
  return take_calls (&text, row) && take_name (text, row);
}
