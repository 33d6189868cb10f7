/* Tables that are aligned with blanks, as programs print them for a terminal. */

#include "config.h"

#include "io/parsers/gn-csv-private.h"

#include <string.h>

#include "io/gn-limits.h"

#define GAP "  "

static char *
skip_blanks (char *text)
{
  return text + strspn (text, " \t");
}

/* @text has no blanks at its ends. */
static guint
count_cells (char *text)
{
  guint n_cells = 1;

  for (; (text = strstr (text, GAP)) != NULL; text = skip_blanks (text))
    n_cells++;
  return n_cells;
}

static void
split_at_gaps (GnCsvSplitter *splitter, char *text)
{
  for (char *gap; (gap = strstr (text, GAP)) != NULL; text = skip_blanks (gap + 1))
    gn_csv_splitter_add (splitter, text, gap);
  gn_csv_splitter_add (splitter, text, text + strlen (text));
}

static void
read_rule (GnCsv *self, const char *rule)
{
  g_array_set_size (self->starts, 0);
  for (guint i = 0; rule[i] != '\0' && self->starts->len <= GN_MAX_COLUMNS; i++)
    if (rule[i] == '-' && (i == 0 || rule[i - 1] != '-'))
      g_array_append_val (self->starts, i);
}

/* Returns: (nullable): the gap that ends @column, which starts at @text after @position characters,
 * or NULL if the line has none there */
static char *
find_gap (GnCsv *self, guint column, char *text, guint *position)
{
  guint next = g_array_index (self->starts, guint, column + 1);

  for (; *text != '\0' && *position + strlen (GAP) < next; (*position)++)
    text = g_utf8_next_char (text);
  return strncmp (text, GAP, strlen (GAP)) == 0 ? text : NULL;
}

static gboolean
follows_rule (GnCsv *self, char *line)
{
  guint position = 0;

  for (guint column = 0; line != NULL && column + 1 < self->starts->len; column++)
    line = find_gap (self, column, line, &position);
  return line != NULL && self->starts->len > 0;
}

static void
split_by_rule (GnCsv *self, char *text)
{
  guint position = 0;

  for (guint column = 0; column + 1 < self->starts->len; column++)
    {
      char *gap = find_gap (self, column, text, &position);

      gn_csv_splitter_add (&self->splitter, MIN (skip_blanks (text), gap), gap);
      text = gap + 1;
      position++;
    }
  gn_csv_splitter_add (&self->splitter, skip_blanks (text), text + strlen (text));
}

gboolean
gn_csv_split_aligned (GnCsv *self, char *text)
{
  char *start = skip_blanks (g_strchomp (text));

  if (*start == '-' && start[strspn (start, "- ")] == '\0')
    {
      read_rule (self, text);
      return FALSE;
    }

  /* Pasting may have moved the columns, so the rule counts only where the gaps do not suffice. */
  self->splitter.row.n_cells = 0;
  if (g_ascii_isdigit (*start) && count_cells (start) != self->starts->len &&
      follows_rule (self, text))
    split_by_rule (self, text);
  else
    split_at_gaps (&self->splitter, start);
  return TRUE;
}

const GnCsvRow *
gn_csv_align (GnCsv *self)
{
  GnCsvRow *row = &self->splitter.row;

  if (self->starts == NULL)
    self->starts = g_array_new (FALSE, FALSE, sizeof (guint));
  g_array_set_size (self->starts, 0);
  self->is_aligned = TRUE;
  row->n_cells = 0;
  split_at_gaps (&self->splitter, row->cells[0]);
  return row;
}
