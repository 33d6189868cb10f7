/* What a workload's CSV files have in common. */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-number.h"

static const struct
{
  const char *old, *name;
} renamings[] = {
  { "Index", "Dispatch_ID" },
  { "KernelName", "Kernel_Name" },
  { "gpu-id", "GPU_ID" },
  { "BeginNs", "Start_Timestamp" },
  { "EndNs", "End_Timestamp" },
  { "grd", "Grid_Size" },
  { "wgr", "Workgroup_Size" },
  { "lds", "LDS_Per_Workgroup" },
  { "scr", "Scratch_Per_Workitem" },
  { "vgpr", "Arch_VGPR" },
  { "gpu_soc", "gpu_arch" },
  { "numSE", "se_per_gpu" },
  { "numCU", "cu_per_gpu" },
  { "numSIMD", "simd_per_cu" },
  { "waveSize", "wave_size" },
  { "maxWavesPerCU", "max_waves_per_cu" },
  { "maxWorkgroupSize", "workgroup_max_size" },
  { "sclk", "max_sclk" },
  { "mclk", "max_mclk" },
  { "L2Banks", "total_l2_chan" },
  { "numSQC", "sqc_per_gpu" },
  { "hbmBW", "hbm_bw" },
  { "host_name", "hostname" },
  { "date", "timestamp" },
  { "name", "gpu_model" },
};

const char *
gn_rocprof_rename (const char *name)
{
  for (guint i = 0; i < G_N_ELEMENTS (renamings); i++)
    if (gn_csv_same_heading (renamings[i].old, name))
      return renamings[i].name;
  return name;
}

static gboolean
has_column (const GnCsvRow *row, const char *name)
{
  for (guint i = 0; i < row->n_cells; i++)
    if (gn_csv_same_heading (gn_rocprof_rename (row->cells[i]), name))
      return TRUE;
  return FALSE;
}

gboolean
gn_rocprof_is_dispatch_header (const GnCsvRow *row, gpointer unused)
{
  return has_column (row, "Dispatch_ID") && has_column (row, "Kernel_Name") &&
         has_column (row, "GPU_ID");
}

gboolean
gn_rocprof_is_system_header (const GnCsvRow *row, gpointer unused)
{
  return has_column (row, "gpu_arch") &&
         (has_column (row, "workload_name") || has_column (row, "cu_per_gpu"));
}

gboolean
gn_rocprof_is_peak_header (const GnCsvRow *row, gpointer unused)
{
  return has_column (row, "HBMBw");
}

GnRocprofTable *
gn_rocprof_table_open (GnSource *source, GnRun *run, GnCsvHeaderFunc is_header, gpointer data,
                       const char *expected, GError **error)
{
  g_autoptr (GnRocprofTable) self = g_new (GnRocprofTable, 1);
  const GnCsvRow *header;
  guint n_columns;

  *self = (GnRocprofTable){ gn_csv_new (source), gn_source_get_name (source), run,
                            g_ptr_array_new_with_free_func (g_free) };
  header = gn_csv_find_header (self->csv, is_header, data);
  if (header == NULL)
    {
      if (gn_csv_check (self->csv, error))
        gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->name, 0,
                       _ ("The file is empty, cut short, or has no header with %s"), expected);
      return NULL;
    }

  n_columns = gn_csv_row_count_filled (header);
  for (guint i = 0; i < n_columns; i++)
    g_ptr_array_add (self->columns,
                     g_strdelimit (g_strdup (gn_rocprof_rename (header->cells[i])), " ", '_'));
  return g_steal_pointer (&self);
}

void
gn_rocprof_table_free (GnRocprofTable *self)
{
  gn_csv_free (self->csv);
  g_ptr_array_unref (self->columns);
  g_clear_error (&self->error);
  g_free (self);
}

int
gn_rocprof_table_find (GnRocprofTable *self, const char *name)
{
  for (guint i = 0; i < self->columns->len; i++)
    if (gn_csv_same_heading (g_ptr_array_index (self->columns, i), name))
      return (int) i;
  return -1;
}

const GnCsvRow *
gn_rocprof_table_next (GnRocprofTable *self)
{
  const GnCsvRow *row = gn_csv_next (self->csv);
  guint n = self->columns->len;

  if (row == NULL)
    gn_csv_check (self->csv, &self->error);
  else if (row->n_cells < n && !row->ended)
    gn_input_fail (&self->error, GN_INPUT_ERROR_CUT, self->name, row->line,
                   _ ("The file is cut short inside this row, which is left out"));
  else if (row->n_cells < n || gn_csv_row_count_filled (row) > n)
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->name, row->line,
                   _ ("expected %u cells, as in the header, but found %u"), n, row->n_cells);
  return self->error == NULL ? row : NULL;
}

/* Reads digits exactly, and apart from them the fraction that averaging passes may have left. */
static gboolean
split_number (GnRocprofTable *self, const GnCsvRow *row, int column, guint64 *whole,
              double *fraction, GError **error)
{
  const char *text = gn_csv_row_get (row, column);
  gsize length = strcspn (text, ".,");
  const char *rest = text + length + (text[length] != '\0');

  *fraction = 0;
  if (!gn_parse_uint64 (text, length, whole) || rest[strspn (rest, "0123456789")] != '\0')
    {
      g_autofree char *shown = g_utf8_make_valid (text, MIN (strlen (text), 40));

      return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->name, row->line,
                            _ ("expected a whole number with all its digits as %s, but found “%s”"),
                            (char *) g_ptr_array_index (self->columns, column), shown);
    }
  for (gsize i = strlen (rest); i-- > 0;)
    *fraction = (*fraction + (rest[i] - '0')) / 10;
  return TRUE;
}

gboolean
gn_rocprof_table_get_whole (GnRocprofTable *self, const GnCsvRow *row, int column, guint64 *whole,
                            GError **error)
{
  double fraction;

  return split_number (self, row, column, whole, &fraction, error);
}

/* Timestamps can be beyond what a double holds exactly. */
static double
subtract (guint64 a, guint64 b)
{
  return a >= b ? (double) (a - b) : -(double) (b - a);
}

gboolean
gn_rocprof_table_get_times (GnRocprofTable *self, const GnCsvRow *row, int start_column,
                            int end_column, GnRocprofClock *clock, double *start_s,
                            double *nanoseconds, GError **error)
{
  guint64 from, to;
  double from_fraction, to_fraction;

  *start_s = *nanoseconds = NAN;
  if (*gn_csv_row_get (row, start_column) == '\0' || *gn_csv_row_get (row, end_column) == '\0')
    return TRUE;
  if (!split_number (self, row, start_column, &from, &from_fraction, error) ||
      !split_number (self, row, end_column, &to, &to_fraction, error))
    return FALSE;

  if (!clock->has_origin)
    *clock = (GnRocprofClock){ TRUE, from };
  *start_s = subtract (from, clock->origin) / 1e9;
  if (to >= from)
    *nanoseconds = subtract (to, from) + (to_fraction - from_fraction);
  else
    self->n_backwards++;
  return TRUE;
}

gboolean
gn_rocprof_table_check (GnRocprofTable *self, guint n_rows, GError **error)
{
  if (self->n_backwards > 0)
    gn_run_warn (self->run,
                 ngettext ("%s: %u row ends before it starts, so its time is left out",
                           "%s: %u rows end before they start, so their times are left out",
                           self->n_backwards),
                 self->name, self->n_backwards);
  if (n_rows > 0 && gn_error_is_cut (self->error))
    {
      gn_run_warn (self->run, "%s", self->error->message);
      gn_run_set_unfinished (self->run);
    }
  else if (!gn_check_failure (self->error, error))
    return FALSE;
  return n_rows > 0 || gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, self->name, 0,
                                      _ ("The file has no rows below its header"));
}
