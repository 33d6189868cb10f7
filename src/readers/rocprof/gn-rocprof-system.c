/* The system that a workload ran on: its facts, corrections of them, and its measured peaks. */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

static const struct
{
  const char *key, *value;
} defaults[] = { { "lds_banks_per_cu", "32" }, { "pipes_per_gpu", "4" }, { "num_xcd", "1" } };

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
      gn_rocprof_table_open (source, run, gn_rocprof_is_system_header, NULL, "gpu_arch", error);
  const GnCsvRow *row = table != NULL ? gn_rocprof_table_next (table) : NULL;
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  if (table == NULL || !gn_rocprof_table_check (table, row != NULL, error) || row == NULL)
    return FALSE;
  /* Version 1 never ends the row, whose last column this is. */
  if (gn_rocprof_table_find (table, "ip_blocks") == (int) table->columns->len - 1)
    gn_source_ignore_damage (source, GN_DAMAGE_OPEN_END);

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
      gn_rocprof_table_open (source, run, gn_rocprof_is_peak_header, NULL, "HBMBw", error);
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
