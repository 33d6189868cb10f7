#include "config.h"

#include "readers/timings/gn-timing-table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-number.h"

/* Also what may stand between the digits of a number, such as a no-break space. */
#define NUMBER_BYTES G_CSET_DIGITS ".,' \u00a0\u202f"

static gboolean
says_max (char *const *cells, guint n_cells)
{
  for (guint i = 0; i < n_cells; i++)
    if (strcasestr (cells[i], "max") != NULL && strcasestr (cells[i], "rss") == NULL)
      return TRUE;
  return FALSE;
}

/* Spares most lines of other files a look at each of their words. */
static gboolean
may_be_header (char *const *cells, guint n_cells)
{
  static const char *const stems[] = { "rank", "proc", "task", "thread", "core", "cpu",  "node",
                                       "gpu",  "mpi",  "omp",  "work",   "pes",  "world" };
  gboolean names_count = FALSE;

  for (guint i = 0; i < n_cells && n_cells <= GN_MAX_TIMING_COLUMNS; i++)
    {
      /* The row has been split in the wrong way. */
      if (strpbrk (cells[i], ";\t") != NULL)
        return FALSE;
      names_count |= strlen (cells[i]) <= strlen ("# np") && strpbrk (cells[i], "pPtT") != NULL;
      for (gsize j = 0; j < G_N_ELEMENTS (stems) && !names_count; j++)
        names_count = strcasestr (cells[i], stems[j]) != NULL;
    }
  return names_count && n_cells > 1;
}

/* Returns: (transfer full): for free_headings() */
static GnTimingHeading *
read_headings (char *const *cells, guint n_cells)
{
  GnTimingHeading *headings = g_new0 (GnTimingHeading, n_cells);
  gboolean has_max = says_max (cells, n_cells);

  for (guint i = 0; i < n_cells; i++)
    gn_timing_heading_init (&headings[i], cells[i], has_max);
  gn_timing_headings_find_bare_parts (headings, n_cells);
  return headings;
}

static void
free_headings (GnTimingHeading *headings, guint n_headings)
{
  for (guint i = 0; i < n_headings; i++)
    gn_timing_heading_clear (&headings[i]);
  g_free (headings);
}

static gboolean
are_headings (char *const *cells, guint n_cells)
{
  gboolean has_count = FALSE, has_time = FALSE, has_energy = FALSE;
  GnTimingHeading *headings;

  if (!may_be_header (cells, n_cells))
    return FALSE;
  headings = read_headings (cells, n_cells);
  for (guint i = 0; i < n_cells; i++)
    {
      has_energy |= headings[i].role == GN_TIMING_ENERGY;
      has_count |= headings[i].role < GN_TIMING_RANKS_PER_NODE;
      has_time |= gn_timing_role_is_time (headings[i].role);
    }
  free_headings (headings, n_cells);
  return has_count && has_time && !has_energy;
}

gboolean
gn_timing_is_header (const GnCsvRow *row, gpointer data)
{
  g_auto (GStrv) aligned = NULL;

  if (row->n_cells != 1 || strpbrk (row->cells[0], ",;\t") != NULL)
    return are_headings (row->cells, row->n_cells);
  aligned = g_strsplit (row->cells[0], "  ", GN_MAX_TIMING_COLUMNS);
  for (char **cell = aligned; *cell != NULL; cell++)
    g_strstrip (*cell);
  return are_headings (aligned, g_strv_length (aligned));
}

void
gn_timing_table_free (GnTimingTable *self)
{
  free_headings (self->columns, self->n_columns);
  g_array_unref (self->cells);
  g_array_unref (self->lines);
  g_clear_error (&self->cut);
  g_string_chunk_free (self->texts);
  g_free (self);
}

int
gn_timing_table_find (const GnTimingTable *self, GnTimingRole role)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].role == role)
      return (int) i;
  return -1;
}

/* "2:03.5", "1:02:03", or with days as Slurm has them, "1-02:03:04". Returns: seconds, or NaN */
static double
parse_clock (const char *text, gboolean counts_hours)
{
  g_auto (GStrv) fields = g_strsplit_set (text, "-:", 5);
  guint n = g_strv_length (fields);
  gboolean has_days = strchr (text, '-') != NULL;
  double seconds = 0, field;

  if (n > 4 || has_days != (n == 4))
    return NAN;
  for (guint i = 0; i < n; i++)
    {
      if (!gn_parse_reading (fields[i], strlen (fields[i]), &field) || (i > 0 && field >= 60))
        return NAN;
      seconds = seconds * (has_days && i == 1 ? 24 : 60) + field;
    }
  return counts_hours && n == 2 ? 60 * seconds : seconds;
}

/* Returns: the length of the number that @text starts with */
static gsize
measure_number (const char *text)
{
  gsize length = strspn (text, NUMBER_BYTES);

  if (length > 0 && g_ascii_tolower (text[length]) == 'e' && text[length + 1] != '\0' &&
      strchr ("+-" G_CSET_DIGITS, text[length + 1]) != NULL)
    length += 2 + strspn (text + length + 2, G_CSET_DIGITS);
  while (length > 0 && !g_ascii_isdigit (text[length - 1]) && text[length - 1] != '.')
    length--;
  return length;
}

/* "12.5 ms", "1m23.4s" or "1 h 5 min". Leaves @seconds NaN if @text is none such. */
static gboolean
parse_with_units (GnCsv *csv, const char *text, double *seconds, GError **error)
{
  double sum = 0;

  while (*text != '\0')
    {
      gsize length = measure_number (text), unit_length;
      const char *unit = text + length;
      double number, factor;

      while (g_unichar_isspace (g_utf8_get_char (unit)))
        unit = g_utf8_next_char (unit);
      unit_length = strcspn (unit, G_CSET_DIGITS " ");
      factor = unit_length == 1 && *unit == 'm' && g_str_has_suffix (unit, "s")
                   ? 60
                   : gn_timing_parse_unit (unit, unit_length);
      if (length == 0 || isnan (factor))
        return TRUE;
      if (!gn_csv_parse_number (csv, text, length, &number, error))
        return FALSE;
      sum += number * factor;
      text = unit + unit_length + strspn (unit + unit_length, " ");
    }
  *seconds = sum;
  return TRUE;
}

/* Words such as "failed" stand for a missing number, but anything that starts like one must be. */
static gboolean
parse_cell (GnCsv *csv, const GnTimingHeading *column, GnTimingCell *cell, GError **error)
{
  gboolean is_time = gn_timing_role_is_time (column->role);
  gsize length = strlen (cell->text);

  if (!g_ascii_isdigit (cell->text[strspn (cell->text, "+-.,")]) ||
      (column->role > GN_TIMING_VERSION && column->role != GN_TIMING_OTHER &&
       column->role != GN_TIMING_SIZE))
    return TRUE;
  if (column->role == GN_TIMING_SIZE)
    {
      /* A size may be "64x64" too. */
      if (!gn_csv_parse_number (csv, cell->text, length, &cell->value, NULL))
        cell->value = NAN;
      return TRUE;
    }

  if (is_time && strchr (cell->text, ':') != NULL)
    cell->value = parse_clock (cell->text, column->unit > 60);
  else if (column->role >= GN_N_TIMING_COUNTS &&
           !parse_with_units (csv, cell->text, &cell->value, error))
    return FALSE;
  if ((cell->has_unit = !isnan (cell->value)))
    return TRUE;
  if (column->role != GN_TIMING_OTHER)
    return gn_csv_parse_number (csv, cell->text, length, &cell->value, error);
  if (!gn_parse_reading (cell->text, length, &cell->value))
    cell->value = NAN;
  return TRUE;
}

static gboolean
check_value (const GnTimingHeading *column, const GnTimingCell *cell, const char *name,
             guint64 line, GError **error)
{
  double value = cell->value;

  if (column->role < GN_N_TIMING_COUNTS && !isnan (value) &&
      (value < 0 || value >= GN_MAX_RANKS || value != floor (value)))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, line,
                          _ ("“%s” cannot be a count of “%s”"), cell->text, column->name);
  if (gn_timing_role_is_time (column->role) && (value < 0 || isinf (value)))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, line, _ ("“%s” cannot be a time"),
                          cell->text);
  return TRUE;
}

static gboolean
add_row (GnTimingTable *self, GnCsv *csv, const GnCsvRow *row, const char *name, GError **error)
{
  if (gn_csv_row_count_filled (row) > self->n_columns)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, row->line,
                          _ ("The row has more cells than the header; decimal commas need quotes, "
                             "or semicolons between the cells"));
  if (self->cells->len + self->n_columns > GN_MAX_TIMING_CELLS)
    return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, name, row->line,
                          _ ("A table of timings may have at most %d cells"), GN_MAX_TIMING_CELLS);
  for (guint i = 0; i < self->n_columns; i++)
    {
      GnTimingCell cell = { g_string_chunk_insert (self->texts, gn_csv_row_get (row, (int) i)),
                            NAN };

      if (!parse_cell (csv, &self->columns[i], &cell, error) ||
          !check_value (&self->columns[i], &cell, name, row->line, error))
        return FALSE;
      g_array_append_val (self->cells, cell);
    }
  g_array_append_val (self->lines, row->line);
  return TRUE;
}

/* Returns: whether a count of cores, or a time, starts with a digit */
static gboolean
has_numbers (const GnTimingTable *self, const GnCsvRow *row)
{
  guint n_filled = 0, n_numbers = 0;

  for (guint i = 0; i < row->n_cells; i++)
    {
      n_filled += row->lengths[i] > 0;
      n_numbers += i < self->n_columns && self->columns[i].role <= GN_TIMING_VERSION &&
                   g_ascii_isdigit (row->cells[i][strspn (row->cells[i], "+-.,")]);
    }
  return n_numbers > 0 && (n_filled > 1 || strpbrk (row->cells[0], G_CSET_a_2_z) == NULL);
}

static gboolean
repeats_header (const GnCsvRow *row, GStrv header)
{
  for (guint i = 0; header[i] != NULL; i++)
    if (!gn_csv_same_heading (gn_csv_row_get (row, (int) i), header[i]))
      return FALSE;
  return TRUE;
}

/* Text between rows may head another series or other columns, which would pass for repeats. */
static gboolean
read_rows (GnTimingTable *self, GnCsv *csv, GStrv header, const char *name, guint max_rows,
           GError **error)
{
  guint64 text_line = 0;
  const GnCsvRow *row;

  while (self->lines->len < max_rows && (row = gn_csv_next (csv)) != NULL)
    {
      gboolean is_data = has_numbers (self, row);

      if (repeats_header (row, header) || (*row->cells[0] == '#' && row->cells[0][1] != '\0'))
        continue;
      if (!is_data && text_line == 0 && self->lines->len > 0)
        text_line = row->line;
      if (is_data && text_line > 0)
        return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, text_line,
                              _ ("Text stands between the rows; make them one table, with a column "
                                 "that names each series"));
      if (is_data && !add_row (self, csv, row, name, error))
        return FALSE;
    }
  if (gn_csv_check (csv, &self->cut) || gn_error_is_cut (self->cut))
    return TRUE;
  return gn_check_failure (self->cut, error);
}

/* Tables side by side are told apart only by a title above them. */
static gboolean
check_headings (const GnTimingTable *self, GStrv header, const char *name, GError **error)
{
  for (guint i = 0; i < self->n_columns; i++)
    for (guint j = 0; j < i && self->columns[i].role <= GN_TIMING_VERSION; j++)
      if (gn_csv_same_heading (header[i], header[j]))
        return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, self->header_line,
                              _ ("Two columns are called “%s”; make them one, and add a column "
                                 "that names each series"),
                              header[i]);
  return TRUE;
}

GnTimingTable *
gn_timing_table_read (GnSource *source, guint max_rows, GError **error)
{
  g_autoptr (GnCsv) csv = gn_csv_new (source);
  const GnCsvRow *row = gn_csv_find_header (csv, gn_timing_is_header, NULL);
  g_autoptr (GnTimingTable) self = NULL;
  g_auto (GStrv) header = NULL;

  if (row == NULL)
    {
      if (gn_csv_check (csv, error))
        gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, gn_source_get_name (source), 0,
                       _ ("The profile holds no measurements"));
      return NULL;
    }
  if (row->n_cells == 1)
    row = gn_csv_align (csv);

  self = g_new0 (GnTimingTable, 1);
  self->header_line = row->line;
  self->n_columns = gn_csv_row_count_filled (row);
  self->cells = g_array_new (FALSE, FALSE, sizeof (GnTimingCell));
  self->lines = g_array_new (FALSE, FALSE, sizeof (guint64));
  self->texts = g_string_chunk_new (4096);
  header = gn_csv_row_dup_cells (row, self->n_columns);
  self->columns = read_headings (header, self->n_columns);
  if (!check_headings (self, header, gn_source_get_name (source), error) ||
      !read_rows (self, csv, header, gn_source_get_name (source), max_rows, error))
    return NULL;
  return g_steal_pointer (&self);
}
