/* final_stat.csv: the mean of each phase in a row, with the payload sizes as columns. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/breakdown/gn-stages.h"
#include "io/gn-input-error.h"
#include "model/breakdown/gn-offload.h"
#include "model/gn-format.h"
#include "writers/converters/gn-converter.h"
#include "writers/tables/gn-table-writer.h"

#define MIN_DECIMALS 8

static gboolean
supports (GnRun *run)
{
  return gn_run_get_payload (run) > 0;
}

/* Fifteen digits give back the decimal quotient. Exponents are as in "3.5E-7". */
static void
append_mean (GString *text, double seconds)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  char *mark = strchr (g_ascii_formatd (digits, sizeof digits, "%.14E", seconds), 'E');
  int exponent = (int) g_ascii_strtoll (mark + 1, NULL, 10);
  int length = mark - digits;

  while (digits[length - 1] == '0')
    length--;
  if (exponent < -6 || exponent > 6)
    g_string_append_printf (text, "%.*sE%d", length == 2 ? 1 : length, digits, exponent);
  else
    gn_append_fixed (text, seconds, MAX (MIN_DECIMALS, length - 2 - exponent));
}

static const GnStage *
stage_of (GPtrArray *runs, guint index)
{
  return gn_run_find_stage (g_ptr_array_index (runs, index), GN_WHOLE_RUN);
}

static void
append_phase (GnSink *sink, GPtrArray *runs, const char *phase)
{
  GString *text = sink->text;

  gn_write_csv_text (sink, phase);
  for (guint i = 0; i < runs->len; i++)
    {
      double seconds = gn_stage_get_seconds (stage_of (runs, i), phase);

      g_string_append_c (text, ',');
      if (isfinite (seconds))
        append_mean (text, seconds);
    }
  g_string_append_c (text, '\n');
}

static void
append_table (GnSink *sink, GPtrArray *runs)
{
  GString *text = sink->text;
  g_autoptr (GHashTable) written = g_hash_table_new (g_str_hash, g_str_equal);

  g_string_append (text, GN_FINAL_STAT_CORNER);
  for (guint i = 0; i < runs->len; i++)
    {
      g_autofree char *label = gn_payload_to_label (gn_run_get_payload (runs->pdata[i]));

      g_string_append_printf (text, ",%s", label);
    }
  g_string_append_c (text, '\n');

  for (guint i = 0; i < runs->len; i++)
    for (guint j = 0; j < stage_of (runs, i)->shares->len; j++)
      {
        const GnShare *share = g_ptr_array_index (stage_of (runs, i)->shares, j);

        if (g_hash_table_add (written, share->name))
          append_phase (sink, runs, share->name);
      }
}

static gboolean
write_final_stat (GnConversion *self, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();

  for (guint i = 0; i < gn_run_set_get_n_picked (self->runs); i++)
    if (supports (gn_run_set_get_picked (self->runs, i)->run))
      g_ptr_array_add (runs, gn_run_set_get_picked (self->runs, i)->run);
  g_ptr_array_sort (runs, gn_compare_payloads);

  for (guint i = 1; i < runs->len; i++)
    if (gn_compare_payloads (&runs->pdata[i - 1], &runs->pdata[i]) == 0)
      {
        g_set_error (
            error, GN_INPUT_ERROR, GN_INPUT_ERROR_NO_DATA,
            _ ("Several runs have the size %s, and the file has one column for it; pick one"),
            gn_run_get_title (runs->pdata[i]));
        return FALSE;
      }

  append_table (&self->sink, runs);
  return TRUE;
}

/* Returns: (nullable): the picked run of that size */
static GnRun *
find_size (GnRunSet *runs, guint64 payload)
{
  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    if (gn_run_get_payload (gn_run_set_get_picked (runs, i)->run) == payload)
      return gn_run_set_get_picked (runs, i)->run;
  return NULL;
}

static void
list_losses (GnRun *old, GnRunSet *runs, GnRun *first, GPtrArray *losses)
{
  GnRun *fresh = find_size (runs, gn_run_get_payload (old));
  GPtrArray *phases = gn_run_find_stage (old, GN_WHOLE_RUN)->shares;

  if (fresh == NULL)
    g_ptr_array_add (losses, g_strdup (gn_run_get_title (old)));
  for (guint i = 0; fresh != NULL && i < phases->len; i++)
    {
      const char *phase = ((GnShare *) phases->pdata[i])->name;

      if (!isfinite (gn_stage_get_seconds (gn_run_find_stage (fresh, GN_WHOLE_RUN), phase)))
        /* Translators: a phase, and the size of a payload */
        g_ptr_array_add (losses, g_strdup_printf (_ ("%s at %s"), phase, gn_run_get_title (old)));
    }
}

const GnConverter gn_final_stat_converter = {
  .id = "final-stat",
  .title = N_ ("Phase Means by Size"),
  .extension = ".csv",
  .basename = "final_stat",
  .supports = supports,
  .write = write_final_stat,
  .list_losses = list_losses,
};
