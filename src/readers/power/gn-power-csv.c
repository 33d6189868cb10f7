/* Power logs as tables with a header: home-made ones of watts or of an energy counter, and the CSV
 * of amd-smi and rocm-smi. That of nvidia-smi is read with NVIDIA's other tables.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-date.h"
#include "readers/power/gn-power-columns.h"
#include "readers/power/gn-power-guess.h"
#include "readers/power/gn-power-runs.h"

#define MAX_WARNINGS 5
/* A counter that falls at more than this share of its steps is none. */
#define MAX_RESET_SHARE 0.25
#define MIN_SUSPECT_RESETS 3

typedef struct
{
  const char *file;
  GnCsv *csv;
  GnPowerColumns *table;
  GPtrArray *gpus;
  GPtrArray *warnings;
  GString *name;  /* of the GPU at hand */
  double clock_s; /* of the last row, or of the last line that is only a date */
  GError *error;
} Reading;

/* Returns: the time that @row holds and nothing else, or NaN */
static double
parse_lone_stamp (const GnCsvRow *row)
{
  guint n_filled = gn_csv_row_count_filled (row);

  for (guint i = 0; i + 1 < n_filled; i++)
    if (row->lengths[i] > 0)
      return NAN;
  return n_filled > 0 ? gn_power_parse_stamp (row->cells[n_filled - 1]) : NAN;
}

static gboolean
is_header_cb (const GnCsvRow *row, gpointer data)
{
  g_autoptr (GnPowerColumns) table = gn_power_columns_new (row);
  double *clock_s = data;

  if (clock_s != NULL && !isnan (parse_lone_stamp (row)))
    *clock_s = parse_lone_stamp (row);
  return table != NULL;
}

/* Sees each line split in every way, of which only one leaves no other separator in its cells. */
static gboolean
survey_cb (const GnCsvRow *row, gpointer data)
{
  GnPowerColumns **table = data;

  for (guint i = 0; i < row->n_cells; i++)
    if (strpbrk (row->cells[i], ";\t") != NULL)
      return FALSE;
  if (*table == NULL)
    *table = gn_power_columns_new (row);
  else
    gn_power_columns_survey (*table, row);
  return *table != NULL && (*table)->n_rows == GN_SURVEYED_ROWS;
}

/* Spares the files of other formats a look at every line. */
static gboolean
mentions_reading (const char *text)
{
  static const char *const stems[] = { "pow", "pwr", "watt", "draw", "energ", "joule",
                                       "_w",  "_mw", "w)",   "w]",   "_j",    "j)" };

  for (gsize i = 0; i < G_N_ELEMENTS (stems); i++)
    if (strcasestr (text, stems[i]) != NULL)
      return TRUE;
  return FALSE;
}

static GnMatch
sniff (GnProbe *probe)
{
  g_autoptr (GnPowerColumns) table = NULL;
  gsize length = strlen (probe->head);

  /* The head may end inside a number. */
  while (!probe->is_whole && length > 0 && strchr ("\r\n", probe->head[length - 1]) == NULL)
    length--;
  if (mentions_reading (probe->head))
    gn_csv_text_has_header (probe->head, length, survey_cb, &table);
  return table != NULL && gn_power_columns_are_log (table) ? GN_MATCH_YES : GN_MATCH_NO;
}

static void
warn (Reading *self, guint64 line, const char *cause)
{
  if (self->warnings->len < MAX_WARNINGS)
    g_ptr_array_add (self->warnings, gn_input_message (self->file, line, cause));
}

/* Returns: (transfer full) (nullable): with its columns and units settled */
static GnPowerColumns *
survey (Reading *self, GnJob *job, GnSource *source)
{
  g_autoptr (GnCsv) csv = gn_csv_new (source);
  g_autoptr (GPtrArray) causes = g_ptr_array_new_with_free_func (g_free);
  const GnCsvRow *row = gn_csv_find_header (csv, is_header_cb, NULL);
  g_autoptr (GnPowerColumns) table = row != NULL ? gn_power_columns_new (row) : NULL;
  g_autofree char *cause = NULL;
  guint64 line;

  if (table == NULL)
    {
      gn_csv_check (csv, &self->error);
      return NULL;
    }
  line = row->line;
  while (table->n_rows < GN_SURVEYED_ROWS && (row = gn_csv_next (csv)) != NULL)
    gn_power_columns_survey (table, row);

  cause = gn_power_columns_settle (table, job->options, causes);
  for (guint i = 0; i < causes->len; i++)
    warn (self, line, causes->pdata[i]);
  if (cause == NULL)
    return g_steal_pointer (&table);
  gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->file, line, "%s", cause);
  return NULL;
}

/* In the base unit. Returns: NaN after a failure */
static double
read_number (Reading *self, const GnCsvRow *row, guint column)
{
  const GnHeading *heading = &self->table->columns[column].heading;
  const char *cell = row->cells[column];
  gsize length = gn_power_measure_number (cell, row->lengths[column]);
  double factor = heading->factor, value;

  if (length < row->lengths[column])
    factor = gn_heading_find_factor (heading->kind, cell + length + strspn (cell + length, " "));
  /* The error then quotes the whole cell. */
  if (isnan (factor))
    length = row->lengths[column];
  return gn_csv_parse_number (self->csv, cell, length, &value, &self->error) ? value * factor : NAN;
}

static gboolean
read_clock (Reading *self, const GnCsvRow *row)
{
  const GnPowerColumns *table = self->table;
  const char *cell = row->cells[table->time];
  g_autofree char *joined =
      table->day >= 0 ? g_strjoin (" ", row->cells[table->day], cell, NULL) : NULL;

  if (joined != NULL)
    cell = joined;
  if (table->columns[table->time].form == GN_CLOCK_NUMBER)
    self->clock_s = read_number (self, row, table->time);
  else if (table->columns[table->time].form == GN_CLOCK_DATE || joined != NULL)
    self->clock_s = gn_parse_instant (cell);
  else
    self->clock_s = gn_power_follow_day (gn_parse_time_of_day (cell), self->clock_s);

  if (self->error == NULL && !isfinite (self->clock_s))
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->file, row->line,
                   _ ("expected a time such as 2024-10-30 18:42:33.5, but found “%s”"), cell);
  return self->error == NULL;
}

/* Returns: (transfer none): until the next call */
static const char *
name_gpu (Reading *self, const GnCsvRow *row, const GnPowerColumn *column)
{
  const GnPowerColumns *table = self->table;

  g_string_assign (self->name, gn_csv_row_get (row, table->host));
  if (self->name->len > 0 && (table->gpu >= 0 || table->readings->len > 1))
    g_string_append_c (self->name, ':');
  if (table->readings->len == 1)
    g_string_append (self->name, gn_csv_row_get (row, table->gpu));
  else if (column->heading.gpu >= 0)
    g_string_append_printf (self->name, "%d", column->heading.gpu);
  else
    g_string_append (self->name, column->title);
  return self->name->str;
}

static void
read_cell (Reading *self, const GnCsvRow *row, guint reading)
{
  const char *gpu = name_gpu (self, row, &self->table->columns[reading]);
  guint index = gn_power_columns_choose (self->table, reading, gpu);
  const GnPowerColumn *column = &self->table->columns[index];
  GnPowerSeries *series =
      gn_power_gpus_ensure (self->gpus, gpu, self->file, row->line, &self->error);
  double value;

  /* With a column for each GPU, a row need not be about all of them. */
  if (series == NULL || (row->lengths[index] == 0 && self->table->readings->len > 1))
    return;
  series->is_gpu =
      column->heading.names_gpu || column->heading.is_amd ||
      (self->table->gpu >= 0 && self->table->columns[self->table->gpu].heading.names_gpu);
  if (row->lengths[index] == 0 || gn_power_is_missing (row->cells[index]))
    {
      gn_power_series_add_missing (series, self->clock_s);
      return;
    }

  value = read_number (self, row, index);
  if (self->error != NULL)
    return;
  if (!isfinite (value) || value < 0)
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->file, row->line,
                   _ ("expected a power or an energy, but found “%s”"), row->cells[index]);
  else if (column->heading.kind == GN_HEADING_ENERGY)
    gn_power_series_add_energy (series, self->clock_s, value);
  else
    gn_power_series_add (series, self->clock_s, value);
}

/* The first partition of an AMD GPU has the power of the whole. */
static gboolean
is_later_partition (const GnPowerColumns *table, const GnCsvRow *row)
{
  const char *partition = gn_csv_row_get (row, table->partition);

  return *partition >= '1' && *partition <= '9';
}

/* To the end, since a GPU's rows may all come after those of the others. */
static void
survey_counters (Reading *self, GnSource *source)
{
  g_autoptr (GnCsv) csv = gn_csv_new (source);
  GnPowerColumns *table = self->table;
  const GnCsvRow *row = gn_csv_find_header (csv, is_header_cb, NULL);

  while (row != NULL && (row = gn_csv_next (csv)) != NULL)
    if (!is_later_partition (table, row))
      gn_power_columns_survey_counter (table, row,
                                       name_gpu (self, row, &table->columns[table->counter]));
}

static void
read_row (Reading *self, const GnCsvRow *row)
{
  const GnPowerColumns *table = self->table;
  guint first = g_array_index (table->readings, guint, 0);
  guint last = g_array_index (table->readings, guint, table->readings->len - 1);
  guint n_filled = gn_csv_row_count_filled (row);

  /* A loop around a tool repeats its header, and may print the date before that. */
  if (gn_csv_same_heading (gn_csv_row_get (row, first), table->columns[first].title))
    return;
  if (table->time < 0 && !isnan (parse_lone_stamp (row)))
    self->clock_s = parse_lone_stamp (row);
  else if (!row->ended && row->n_cells < table->n_columns)
    warn (self, row->line, _ ("The file is cut short"));
  /* amd-smi writes lists without quotes, which adds cells after the power. */
  else if (row->n_cells < table->n_columns ||
           (n_filled == 1 && !g_ascii_isdigit (*row->cells[0])) ||
           (n_filled > table->n_columns && !table->columns[last].heading.is_amd))
    warn (self, row->line, _ ("The line does not fit its table, and was left out"));
  else if (!is_later_partition (table, row) && (table->time < 0 || read_clock (self, row)))
    for (guint i = 0; i < table->readings->len && self->error == NULL; i++)
      read_cell (self, row, g_array_index (table->readings, guint, i));
}

static void
check_counters (Reading *self)
{
  for (guint i = 0; i < self->gpus->len && self->error == NULL; i++)
    {
      const GnPowerSeries *series = self->gpus->pdata[i];

      if (series->n_resets >= MIN_SUSPECT_RESETS &&
          series->n_resets > MAX_RESET_SHARE * series->samples->len)
        gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->file, 0,
                       _ ("The energy falls too often to be a counter. Log a running total, or "
                          "the power; if the rows are of several GPUs, add a column “gpu”"));
    }
}

static void
read_rows (Reading *self, GnSource *source)
{
  g_autoptr (GnCsv) csv = self->csv = gn_csv_new (source);
  const GnCsvRow *row = gn_csv_find_header (csv, is_header_cb, &self->clock_s);

  if (self->table->time >= 0)
    self->clock_s = NAN;
  while (row != NULL && self->error == NULL && (row = gn_csv_next (csv)) != NULL)
    {
      read_row (self, row);
      if (self->error != NULL && !row->ended)
        {
          g_clear_error (&self->error);
          warn (self, row->line, _ ("The file is cut short"));
        }
    }
  check_counters (self);
  if (self->error == NULL)
    gn_csv_check (csv, &self->error);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  GnEntry *file = job->files->pdata[0];
  g_autoptr (GnSource) source = gn_job_open (job, file);
  g_autoptr (GPtrArray) gpus = gn_power_gpus_new ();
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GString) name = g_string_new (NULL);
  Reading self = { file->name, .gpus = gpus, .warnings = warnings, .name = name, .clock_s = NAN };
  g_autoptr (GnPowerColumns) table = survey (&self, job, source);

  self.table = table;
  if (table != NULL && table->counter >= 0)
    survey_counters (&self, source);
  if (table != NULL)
    read_rows (&self, source);
  return gn_job_finish_power_log (job, gpus, warnings, self.error, error);
}

const GnReader gn_power_csv_reader = {
  .id = "power-csv",
  .title = N_ ("Tables of power or energy over time"),
  .sniff = sniff,
  .read = read_job,
};
