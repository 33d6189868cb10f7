#include "config.h"

#include "readers/nvidia/gn-gpu-table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-number.h"
#include "model/gn-format.h"
#include "readers/power/gn-power-runs.h"

#define MAX_WARNINGS 5
/* Far above any count or time, and within 64 bits. */
#define MAX_AMOUNT 9e18

static const GnGpuTableKind *const kinds[] = {
  &gn_power_table,    &gn_kernel_summary_table, &gn_kernel_trace_table, &gn_nvprof_metrics_table,
  &gn_ncu_long_table, &gn_ncu_wide_table,       &gn_bare_power_table,
};

static GnGpuLog *
log_new (const char *name)
{
  GnGpuLog *self = g_new0 (GnGpuLog, 1);

  self->name = name;
  self->totals = gn_kernels_new ();
  self->launches = gn_kernels_new ();
  self->counted = gn_kernels_new ();
  self->series = gn_power_gpus_new ();
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
gn_gpu_log_free (GnGpuLog *self)
{
  g_free (self->device);
  g_clear_pointer (&self->date, g_date_time_unref);
  g_object_unref (self->totals);
  g_clear_object (&self->totals_by_size);
  g_object_unref (self->launches);
  g_clear_pointer (&self->streams, gn_gpu_streams_free);
  g_clear_pointer (&self->details, gn_ncu_details_free);
  g_object_unref (self->counted);
  g_ptr_array_unref (self->series);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

void
gn_gpu_log_take_warning (GnGpuLog *self, char *message)
{
  if (self->warnings->len < MAX_WARNINGS)
    g_ptr_array_add (self->warnings, message);
  else
    g_free (message);
}

void
gn_gpu_log_warn (GnGpuLog *self, guint64 line, const char *cause)
{
  gn_gpu_log_take_warning (self, gn_input_message (self->name, line, cause));
}

void
gn_gpu_log_set_unfinished (GnGpuLog *self, guint64 line, const char *cause)
{
  if (!self->is_unfinished)
    g_ptr_array_add (self->warnings, gn_input_message (self->name, line, cause));
  self->is_unfinished = TRUE;
}

void
gn_gpu_log_note_message (GnGpuLog *self, guint64 line, const char *message)
{
  if (strstr (message, "Error: Application received signal") != NULL ||
      strstr (message, "Error: Application returned non-zero code") != NULL ||
      strstr (message, "==ERROR== The application returned an error code") != NULL)
    gn_gpu_log_set_unfinished (self, line,
                               _ ("The run is unfinished: the program was killed, or failed"));
  if (strstr (message, "API calls:") != NULL || strstr (message, "NVTX result:") != NULL ||
      strstr (message, "Unified Memory profiling result:") != NULL)
    self->is_aside = TRUE;
  else if (strstr (message, "result:") != NULL)
    self->is_aside = FALSE;
}

void
gn_gpu_log_set_device (GnGpuLog *self, const char *device)
{
  const char *number = g_strrstr (device, " (");

  if (self->device == NULL && *device != '\0')
    self->device = number != NULL ? g_strndup (device, number - device) : g_strdup (device);
}

GnKernels *
gn_gpu_log_get_times (GnGpuLog *self)
{
  GnKernels *const best_first[] = { self->launches, self->totals, self->totals_by_size };

  for (gsize i = 0; i < G_N_ELEMENTS (best_first); i++)
    if (best_first[i] != NULL && !isnan (gn_kernels_get_total (best_first[i])))
      return best_first[i];
  return NULL;
}

gboolean
gn_gpu_log_has_counters (GnGpuLog *self)
{
  guint n_counters;

  gn_kernels_get_counters (self->counted, &n_counters);
  return n_counters > 0;
}

gboolean
gn_gpu_log_is_empty (GnGpuLog *self)
{
  return gn_gpu_log_get_times (self) == NULL && !gn_gpu_log_has_counters (self) &&
         self->series->len == 0;
}

int
gn_gpu_find_column (const GnCsvRow *header, const char *name, char **unit)
{
  for (guint i = 0; i < header->n_cells; i++)
    {
      const char *cell = header->cells[i];
      gsize length = strcspn (cell, "([");
      g_autofree char *bare = NULL;

      if (g_ascii_tolower (*cell) != g_ascii_tolower (*name))
        continue;
      bare = g_strndup (cell, length);
      /* "Time(%)" is not a time. */
      if (!gn_csv_same_heading (bare, name) || strchr (cell, '%') != NULL)
        continue;
      if (unit != NULL && cell[length] != '\0')
        *unit = g_strndup (cell + length + 1, strcspn (cell + length + 1, ")]"));
      return i;
    }
  return -1;
}

double
gn_gpu_table_get_amount (GnGpuTable *self, const GnCsvRow *row, int column)
{
  double value;

  if (self->error != NULL || !gn_csv_get_number (self->csv, column, &value, &self->error))
    return NAN;
  if (value >= 0 && value < MAX_AMOUNT)
    return value;
  gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->log->name, row->line,
                 _ ("expected a time or a count in column %d, but found “%s”"), column + 1,
                 gn_csv_row_get (row, column));
  return NAN;
}

double
gn_gpu_table_get_seconds_per (GnGpuTable *self, const GnCsvRow *row, const char *unit)
{
  g_autofree char *lower = g_ascii_strdown (unit, -1);
  double seconds = gn_unit_seconds (gn_unit_normalize (lower));

  if (isnan (seconds) && self->error == NULL)
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->log->name, row->line,
                   _ ("expected a unit of time (s, ms, us or ns), but found “%s”"), unit);
  return seconds;
}

static const GnGpuTableKind *
find_kind (const GnCsvRow *row)
{
  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (kinds[i]->is_header (row))
      return kinds[i];
  return NULL;
}

static gboolean
is_nsys_text_of_kernels (const GnCsvRow *row)
{
  gboolean has_kernels;

  return row->n_cells == 1 && gn_nsys_is_text_header (row->cells[0], &has_kernels) && has_kernels;
}

static gboolean
is_message (const GnCsvRow *row)
{
  return row->cells[0][0] == '=' && row->cells[0][1] == '=';
}

/* Sees every line between tables, so it also follows the messages. */
static gboolean
is_header_cb (const GnCsvRow *row, gpointer data)
{
  GnGpuTable *self = data;
  const GnGpuTableKind *kind;

  if (is_message (row))
    {
      gn_gpu_log_note_message (self->log, row->line, row->cells[0]);
      return FALSE;
    }
  if (g_str_has_prefix (row->cells[0], "No kernels were profiled"))
    self->log->is_known = TRUE;
  if (row->n_cells == 1 && gn_nvprof_text_find_hint (row->cells[0]) != NULL)
    return self->is_text = TRUE;
  if (is_nsys_text_of_kernels (row))
    return self->is_aligned = TRUE;
  kind = self->log->is_aside ? NULL : find_kind (row);
  if (kind != NULL)
    self->kind = kind;
  return kind != NULL;
}

/* A header starts with a letter, which spares rows of numbers the test. */
static gboolean
starts_other_table (GnGpuTable *self, const GnCsvRow *row)
{
  const GnGpuTableKind *kind;

  if (!g_ascii_isalpha (row->cells[0][0]))
    return FALSE;
  kind = find_kind (row);
  if (kind == NULL || kind == &gn_bare_power_table)
    return gn_nsys_is_summary_header (row);
  self->kind = kind;
  self->next_header = row;
  return TRUE;
}

static gboolean
fits (GnGpuTable *self, const GnCsvRow *row)
{
  for (guint i = self->n_columns; i < row->n_cells; i++)
    if (row->lengths[i] > 0)
      return self->kind->is_open_ended;
  if (row->n_cells < self->n_needed)
    return FALSE;
  /* A spreadsheet pads a remark to the width of the table. */
  for (guint i = 1; i < row->n_cells; i++)
    if (row->lengths[i] > 0)
      return TRUE;
  return self->n_needed <= 1;
}

const GnCsvRow *
gn_gpu_table_next (GnGpuTable *self)
{
  gboolean is_open_ended = self->kind->is_open_ended;
  const GnCsvRow *row;

  while (self->error == NULL && (row = gn_csv_next (self->csv)) != NULL)
    {
      if (is_message (row))
        {
          gn_gpu_log_note_message (self->log, row->line, row->cells[0]);
          if (self->log->is_aside || strstr (row->cells[0], "result:") != NULL ||
              strstr (row->cells[0], "NVPROF") != NULL)
            break;
          continue;
        }
      if (starts_other_table (self, row))
        break;
      if (fits (self, row))
        return row;
      if (row->follows_gap && !is_open_ended && !g_ascii_isdigit (row->cells[0][0]))
        break;
      if (row->ended)
        gn_gpu_log_warn (self->log, row->line,
                         _ ("The line does not fit its table, and was left out"));
      else
        gn_gpu_log_set_unfinished (self->log, row->line, _ ("The file is cut short"));
    }
  return NULL;
}

/* Returns: (nullable): the next header, whose kind is then that of @table */
static const GnCsvRow *
find_table (GnGpuTable *table)
{
  const GnCsvRow *header;

  do
    {
      table->is_aligned = FALSE;
      header = gn_csv_find_header (table->csv, is_header_cb, table);
      if (header == NULL || !table->is_aligned)
        return header;
      header = gn_csv_align (table->csv);
    }
  while ((table->kind = find_kind (header)) == NULL);
  return header;
}

static gboolean
read_tables (GnGpuTable *table, GError **error)
{
  g_autoptr (GnCsv) csv = table->csv = gn_csv_new (table->source);
  g_autoptr (GArray) reports = table->reports = g_array_new (FALSE, FALSE, sizeof (GnNsysReport));
  const GnCsvRow *header = find_table (table);

  while (header != NULL && !table->is_text)
    {
      table->log->is_known = TRUE;
      table->n_needed = table->n_columns = header->n_cells;
      table->next_header = NULL;
      table->kind->read (table, header);
      if (table->error != NULL)
        {
          g_propagate_error (error, table->error);
          return FALSE;
        }
      header = table->next_header != NULL ? table->next_header : find_table (table);
    }
  return gn_csv_check (csv, error);
}

GnGpuLog *
gn_gpu_log_read (GnJob *job, GnEntry *file, gboolean wants_timeline, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, file);
  g_autoptr (GnGpuLog) self = log_new (file->name);
  g_autoptr (GError) failure = NULL;
  GnGpuTable table = { self, source };

  if (wants_timeline)
    self->streams = gn_gpu_streams_new ();
  if (read_tables (&table, &failure) && table.is_text)
    gn_nvprof_text_read (self, source, &failure);
  for (GnDamage damage = 0; !self->is_known && damage < GN_N_DAMAGES; damage++)
    gn_source_ignore_damage (source, damage);

  if (gn_error_is_cut (failure))
    {
      self->is_unfinished = TRUE;
      g_ptr_array_add (self->warnings, g_strdup (failure->message));
    }
  else if (failure != NULL && (self->is_known || failure->domain != GN_INPUT_ERROR))
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return NULL;
    }
  gn_power_gpus_drop_silent (self->series, self->name, self->warnings);
  /* A power log is as good wherever it stops, and its writer is mostly killed. */
  self->is_unfinished &= self->series->len == 0;
  return g_steal_pointer (&self);
}

static gboolean
note_hint_cb (const GnCsvRow *row, gpointer data)
{
  const char **hint = data;
  const GnGpuTableKind *kind = find_kind (row);
  const char *found = kind != NULL ? kind->hint : gn_nvprof_text_find_hint (row->cells[0]);

  if (is_nsys_text_of_kernels (row))
    found = GN_GPU_HINT_TIMES;
  if (found != NULL)
    *hint = found;
  return found != NULL;
}

static gboolean
is_utilisation_cb (const GnCsvRow *row, gpointer data)
{
  double value;

  return row->n_cells > 2 && gn_parse_double (row->cells[1], row->lengths[1], &value) &&
         gn_parse_double (row->cells[2], row->lengths[2], &value);
}

static gboolean
is_nsys_header_cb (const GnCsvRow *row, gpointer data)
{
  return gn_nsys_is_summary_header (row) ||
         gn_nsys_is_text_header (row->cells[0], &(gboolean){ FALSE });
}

static gboolean
has_nsys_report (GnProbe *probe)
{
  return strcasestr (probe->head, "Total Time") != NULL &&
         gn_csv_text_has_header (probe->head, strlen (probe->head), is_nsys_header_cb, NULL);
}

GnMatch
gn_gpu_log_sniff (GnProbe *probe)
{
  const char *hint = NULL;

  if (strstr (probe->head, "Power measure [") != NULL &&
      (strstr (probe->head, "[mW]") != NULL ||
       gn_csv_text_has_header (probe->head, probe->length, is_utilisation_cb, NULL)))
    {
      probe->cause = _ ("gpowerSAMPLER writes this beside its power trace; open "
                        "out_power_samples.csv instead");
      return GN_MATCH_COMPANION;
    }
  if (gn_csv_text_has_header (probe->head, strlen (probe->head), note_hint_cb, &hint))
    {
      probe->hint = g_strdup (hint);
      return GN_MATCH_YES;
    }
  if (strstr (probe->head, "== NVPROF is profiling") == NULL &&
      strstr (probe->head, "== Profiling result:") == NULL &&
      strstr (probe->head, "==PROF== ") == NULL)
    return has_nsys_report (probe) ? GN_MATCH_MAYBE : GN_MATCH_NO;
  return strstr (probe->head, "No kernels were profiled") != NULL ? GN_MATCH_YES : GN_MATCH_MAYBE;
}

GnMatch
gn_gpu_log_confirm (GnProbe *probe, GnSource *source)
{
  g_autoptr (GnCsv) csv = gn_csv_new (source);
  const char *hint = NULL;

  if (gn_csv_find_header (csv, note_hint_cb, &hint) != NULL)
    {
      probe->hint = g_strdup (hint);
      return GN_MATCH_YES;
    }
  probe->cause =
      has_nsys_report (probe)
          ? _ ("This is a report of nsys without a table of kernels; open the output of “nsys "
               "stats --report cuda_gpu_kern_sum”")
          : _ ("This holds a profiler’s messages, but no table of kernels that Gnomon reads; "
               "run nvprof or ncu with --csv, and let it finish");
  return GN_MATCH_COMPANION;
}
