/* What a workload's CSV files have in common, and the two small ones. */

#include "config.h"

#include "readers/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"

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

static const struct
{
  const char *key, *value;
} defaults[] = { { "lds_banks_per_cu", "32" }, { "pipes_per_gpu", "4" }, { "num_xcd", "1" } };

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
gn_rocprof_table_open (GnSource *source, GnRun *run, GnCsvHeaderFunc is_header,
                       const char *expected, GError **error)
{
  g_autoptr (GnRocprofTable) self = g_new (GnRocprofTable, 1);
  const GnCsvRow *header;

  *self = (GnRocprofTable){ gn_csv_new (source), gn_source_get_name (source), run,
                            g_ptr_array_new_with_free_func (g_free) };
  header = gn_csv_find_header (self->csv, is_header, NULL);
  if (header == NULL)
    {
      if (gn_csv_check (self->csv, error))
        gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->name, 0,
                       _ ("The file is empty, cut short, or has no header with %s"), expected);
      return NULL;
    }

  for (guint i = 0; i < header->n_cells; i++)
    g_ptr_array_add (self->columns,
                     g_strdelimit (g_strdup (gn_rocprof_rename (header->cells[i])), " ", '_'));
  while (*(char *) g_ptr_array_index (self->columns, self->columns->len - 1) == '\0')
    g_ptr_array_set_size (self->columns, (int) self->columns->len - 1);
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

static guint
count_cells (const GnCsvRow *row, guint at_least)
{
  guint n = row->n_cells;

  while (n > at_least && row->lengths[n - 1] == 0)
    n--;
  return n;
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
  else if (count_cells (row, n) != n)
    gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->name, row->line,
                   _ ("expected %u cells, as in the header, but found %u"), n, row->n_cells);
  return self->error == NULL ? row : NULL;
}

gboolean
gn_rocprof_table_check (GnRocprofTable *self, guint n_rows, GError **error)
{
  if (n_rows > 0 && g_error_matches (self->error, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT))
    {
      gn_run_warn (self->run, "%s", self->error->message);
      gn_run_set_unfinished (self->run);
    }
  else if (self->error != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&self->error));
      return FALSE;
    }
  return n_rows > 0 || gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, self->name, 0,
                                      _ ("The file has no rows below its header"));
}

/* Returns: the cell, or in @buffer the number that it spells with a decimal comma or thousands
 * marks */
static const char *
get_fact (GnCsv *csv, const GnCsvRow *row, guint column, char *buffer)
{
  const char *text = row->cells[column];
  double number;

  if (strpbrk (text, ",.") != NULL && gn_csv_get_number (csv, column, &number, NULL) &&
      (strchr (text, ',') != NULL || number != g_ascii_strtod (text, NULL)))
    return g_ascii_formatd (buffer, G_ASCII_DTOSTR_BUF_SIZE, "%.15g", number);
  return text;
}

gboolean
gn_rocprof_read_system (GnSource *source, GnRun *run, GnWorkload *workload, GError **error)
{
  g_autoptr (GnRocprofTable) table =
      gn_rocprof_table_open (source, run, gn_rocprof_is_system_header, "gpu_arch", error);
  const GnCsvRow *row = table != NULL ? gn_rocprof_table_next (table) : NULL;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (table == NULL || !gn_rocprof_table_check (table, row != NULL, error) || row == NULL)
    return FALSE;
  /* Version 1 never ends the row, whose last column this is. */
  if (gn_rocprof_table_find (table, "ip_blocks") == (int) table->columns->len - 1)
    gn_source_waive_doubt (source, GN_DOUBT_OPEN_END);

  for (guint i = 0; i < table->columns->len; i++)
    gn_workload_set_fact (workload, g_ptr_array_index (table->columns, i),
                          get_fact (table->csv, row, i, buffer));
  for (guint i = 0; i < G_N_ELEMENTS (defaults); i++)
    if (gn_workload_get_fact (workload, defaults[i].key) == NULL)
      gn_workload_set_fact (workload, defaults[i].key, defaults[i].value);
  return TRUE;
}

/* As in "L2Bw" and "FP32Flops". Any other column may be one of text. */
static gboolean
names_peak (const char *name)
{
  return strcasestr (name, "bw") != NULL || strcasestr (name, "ops") != NULL;
}

gboolean
gn_rocprof_read_peaks (GnSource *source, GnRun *run, GnWorkload *workload, GError **error)
{
  g_autoptr (GnRocprofTable) table =
      gn_rocprof_table_open (source, run, gn_rocprof_is_peak_header, "HBMBw", error);
  g_autoptr (GnTable) peaks = gn_table_new ();
  double number;

  if (table == NULL)
    return FALSE;
  for (guint i = 0; i < table->columns->len; i++)
    {
      const char *name = g_ptr_array_index (table->columns, i);
      gboolean is_device = gn_csv_same_heading (name, "device");

      /* It was taken for the old name of a system fact. */
      if (g_str_equal (name, "hbm_bw"))
        name = "HBMBw";
      gn_table_add_column (peaks,
                           &(GnColumn){ is_device ? "device" : name, name,
                                        is_device ? GN_COLUMN_INTEGER : GN_COLUMN_QUANTITY, "" });
    }

  while (gn_rocprof_table_next (table) != NULL)
    for (guint i = 0; i < table->columns->len; i++)
      {
        gboolean is_peak = names_peak (g_ptr_array_index (table->columns, i));

        if (!gn_csv_get_number (table->csv, i, &number, is_peak ? error : NULL) && is_peak)
          return FALSE;
        gn_table_append_number (peaks, number);
      }
  if (!gn_rocprof_table_check (table, gn_table_get_n_rows (peaks), error))
    return FALSE;
  gn_workload_take_peaks (workload, g_steal_pointer (&peaks));
  return TRUE;
}

static void
correct_fact (GnWorkload *workload, GnRun *run, const char *key, const char *value)
{
  guint before, after;

  gn_workload_get_facts (workload, &before);
  gn_workload_set_fact (workload, key, value);
  gn_workload_get_facts (workload, &after);
  if (after > before)
    gn_run_warn (run, _ ("sysinfo.csv has no “%s” to correct, so it was added"), key);
}

gboolean
gn_rocprof_correct (const char *text, GnWorkload *workload, GnRun *run, GError **error)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);

  for (guint i = 0; items[i] != NULL; i++)
    {
      g_auto (GStrv) halves = g_strsplit_set (items[i], ":=", 2);

      if (g_strv_length (halves) != 2 || *g_strstrip (halves[0]) == '\0')
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("“%s” is not a correction such as max_sclk:1700"), items[i]);
          return FALSE;
        }
      if (workload != NULL)
        correct_fact (workload, run, gn_rocprof_rename (halves[0]), g_strstrip (halves[1]));
    }
  return TRUE;
}
