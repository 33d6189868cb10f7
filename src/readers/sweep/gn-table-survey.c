#include "config.h"

#include "model/gn-hash-index.h"
#include "readers/sweep/gn-table-survey.h"

#include <math.h>
#include <string.h>

#define MAX_EXAMPLES 64
#define MAX_EXAMPLE_CELLS 100000

/* Cells are compared by their hashes, so that a long table costs four bytes a cell. */
typedef struct
{
  GArray *hashes; /* guint32, by row; NULL while all are equal */
  guint32 first;
} Column;

struct _GnTableSurvey
{
  guint n_rows, n_columns;
  Column *columns;
  GPtrArray *examples;
  guint64 total_line;
};

static void
add_cell (Column *column, guint row, const char *text)
{
  guint32 hash = gn_hash_bytes (text, strlen (text));

  if (row == 0)
    column->first = hash;
  if (column->hashes == NULL && hash == column->first)
    return;
  if (column->hashes == NULL)
    column->hashes = g_array_new (FALSE, FALSE, sizeof (guint32));
  while (column->hashes->len < row)
    g_array_append_val (column->hashes, column->first);
  g_array_append_val (column->hashes, hash);
}

/* Not a header that comes again, a remark or the stump of a row. */
static gboolean
is_data (const GnCsvRow *row, GStrv headings, guint n_columns)
{
  return gn_csv_row_count_filled (row) > 2 && (row->ended || row->n_cells >= n_columns) &&
         (strcmp (row->cells[1], headings[1]) != 0 || strcmp (row->cells[2], headings[2]) != 0);
}

static gboolean
is_total (const GnCsvRow *row)
{
  return g_ascii_tolower (*row->cells[0]) == 't' &&
         g_ascii_strcasecmp (row->cells[0], "total") == 0;
}

GnTableSurvey *
gn_table_survey_new (GnCsv *csv, GStrv headings, GArray *tracked, guint max_rows)
{
  GnTableSurvey *self = g_new0 (GnTableSurvey, 1);
  guint n_columns = g_strv_length (headings);
  guint n_examples = CLAMP (MAX_EXAMPLE_CELLS / MAX (n_columns, 1), 1, MAX_EXAMPLES);
  gboolean follows_total = FALSE;
  const GnCsvRow *row = NULL;

  self->n_columns = n_columns;
  self->columns = g_new0 (Column, n_columns);
  self->examples = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  if (tracked->len == 0)
    max_rows = n_examples;
  while (n_columns > 2 && self->n_rows < max_rows && (row = gn_csv_next (csv)) != NULL)
    {
      if (!is_data (row, headings, n_columns))
        continue;
      self->total_line = is_total (row) && !follows_total && self->n_rows > 0 ? row->line : 0;
      follows_total |= is_total (row);
      if (self->n_rows < n_examples)
        g_ptr_array_add (self->examples, gn_csv_row_dup_cells (row, n_columns));
      for (guint i = 0; i < tracked->len; i++)
        {
          int column = g_array_index (tracked, int, i);

          add_cell (&self->columns[column], self->n_rows, gn_csv_row_get (row, column));
        }
      self->n_rows++;
    }
  if (row != NULL)
    self->total_line = 0;
  self->n_rows -= self->total_line > 0;
  g_ptr_array_set_size (self->examples, MIN (self->examples->len, self->n_rows));
  return self;
}

void
gn_table_survey_free (GnTableSurvey *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    g_clear_pointer (&self->columns[i].hashes, g_array_unref);
  g_free (self->columns);
  g_ptr_array_unref (self->examples);
  g_free (self);
}

guint
gn_table_survey_get_n_rows (const GnTableSurvey *self)
{
  return self->n_rows;
}

guint64
gn_table_survey_get_total_line (const GnTableSurvey *self)
{
  return self->total_line;
}

GPtrArray *
gn_table_survey_get_examples (const GnTableSurvey *self)
{
  return self->examples;
}

double
gn_table_survey_peek (const GnTableSurvey *self, guint example, int column, const char **unit)
{
  const char *cell = ((GStrv) self->examples->pdata[example])[column];
  g_autofree char *text = g_strdelimit (g_strdup (cell), ",", '.');
  char *end;
  double value = g_ascii_strtod (text, &end);

  if (unit != NULL)
    *unit = cell + (end - text) + strspn (end, " ");
  return end > text && isfinite (value) ? value : NAN;
}

double
gn_table_survey_peek_first (const GnTableSurvey *self, int column, const char **unit)
{
  double first = NAN;

  for (guint i = 0; i < self->examples->len && !(first > 0); i++)
    first = fmax (first, gn_table_survey_peek (self, i, column, unit));
  if (unit != NULL && !(first > 0))
    *unit = "";
  return first;
}

gboolean
gn_table_survey_looks_measured (const GnTableSurvey *self, int column)
{
  g_autoptr (GHashTable) fractions = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < self->examples->len; i++)
    if (fabs (remainder (gn_table_survey_peek (self, i, column, NULL), 1)) > 0)
      g_hash_table_add (fractions, ((GStrv) self->examples->pdata[i])[column]);
  return g_hash_table_size (fractions) > MAX_EXAMPLES * 3 / 4;
}

static guint64
mix (const GnTableSurvey *self, guint64 hash, int column, guint row)
{
  GArray *hashes = column >= 0 ? self->columns[column].hashes : NULL;

  hash ^= hashes != NULL ? g_array_index (hashes, guint32, row) : 0;
  hash *= 0x9E3779B97F4A7C15U;
  return hash ^ (hash >> 29);
}

static gpointer
hash_key (const GnTableSurvey *self, GArray *key, int column, guint row)
{
  guint64 hash = 1;

  for (guint i = 0; key != NULL && i < key->len; i++)
    hash = mix (self, hash, g_array_index (key, int, i), row);
  return GSIZE_TO_POINTER (mix (self, hash, column, row));
}

gboolean
gn_table_survey_differs (const GnTableSurvey *self, GArray *key, int column)
{
  GArray *hashes = self->columns[column].hashes;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);

  for (guint row = 0; hashes != NULL && row < self->n_rows; row++)
    {
      gpointer group = hash_key (self, key, -1, row);
      gpointer value = GUINT_TO_POINTER (g_array_index (hashes, guint32, row));
      gpointer known;

      if (!g_hash_table_lookup_extended (seen, group, NULL, &known))
        g_hash_table_insert (seen, group, value);
      else if (known != value)
        return TRUE;
    }
  return FALSE;
}

guint
gn_table_survey_count (const GnTableSurvey *self, GArray *key, int column)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  gpointer last = NULL;

  for (guint row = 0; row < self->n_rows; row++)
    {
      gpointer hash = hash_key (self, key, column, row);

      if (row == 0 || hash != last)
        g_hash_table_add (seen, hash);
      last = hash;
    }
  return g_hash_table_size (seen);
}
