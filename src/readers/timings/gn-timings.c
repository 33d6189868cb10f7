/* A plain table of timings, as people keep in a spreadsheet: a count of cores and a time, and
 * perhaps a series, a size or the times of parts. Each run has a breakdown of one stage.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "model/gn-format.h"
#include "readers/timings/gn-timing-runs.h"

extern const GnReader gn_tidy_reader;

static GnMatch
sniff (GnProbe *probe)
{
  return strlen (probe->head) == probe->length ? GN_MATCH_MAYBE : GN_MATCH_NO;
}

/* Source code and prose may name the columns too, but have no numbers right below them. */
static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  g_autoptr (GnTimingTable) table = NULL;
  g_autoptr (GError) error = NULL;

  if (!gn_csv_text_has_header (probe->head, probe->length, gn_timing_is_header, NULL))
    return GN_MATCH_NO;
  table = gn_timing_table_read (source, 1, &error);
  if (table == NULL)
    return g_error_matches (error, GN_INPUT_ERROR, GN_INPUT_ERROR_MALFORMED) ? GN_MATCH_YES
                                                                             : GN_MATCH_NO;
  return table->lines->len > 0 &&
                 g_array_index (table->lines, guint64, 0) - table->header_line <= GN_MAX_TITLE_LINES
             ? GN_MATCH_YES
             : GN_MATCH_NO;
}

/* A sweep over threads looks the same if only the user can tell which column is its power. */
static gboolean
is_mapped_as_sweep (GnJob *job, const GnTimingTable *table)
{
  for (const char *const *item = gn_options_get_list (job->options, "column"); *item != NULL;
       item++)
    for (guint i = 0; i < table->n_columns; i++)
      {
        g_autofree char *name = NULL;

        if (!g_str_has_prefix (*item, "power=") && !g_str_has_prefix (*item, "energy="))
          break;
        name = g_strndup (strchr (*item, '=') + 1, strcspn (strchr (*item, '=') + 1, ":"));
        if (gn_csv_same_heading (name, table->columns[i].name))
          return TRUE;
      }
  return FALSE;
}

static void
warn (GnRun *run, const GnTimingTable *table)
{
  const char *name = gn_run_get_source (run);

  if (table->unitless != NULL)
    gn_run_warn_at (run, name, table->header_line,
                    _ ("“%s” has no unit, and was taken for seconds; write one in its heading, as "
                       "in “time (ms)”"),
                    table->unitless);
  if (table->has_excess)
    gn_run_warn_at (run, name, table->header_line,
                    _ ("The other times add up to more than the total, so they are not shown as "
                       "its parts"));
  if (table->has_unsummed)
    gn_run_warn_at (run, name, table->header_line,
                    _ ("Each column of times is shown as a series; if they are the parts of one "
                       "run, add a column “total”"));
  if (table->cut != NULL)
    gn_run_warn (run, _ ("%s; its complete part was read"), table->cut->message);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, job->files->pdata[0]);
  g_autoptr (GnTimingTable) table = gn_timing_table_read (source, G_MAXUINT, error);
  const char *unit = gn_unit_normalize (gn_load_options_get_unit (job->options, "time", NULL));

  if (table == NULL)
    return FALSE;
  if (is_mapped_as_sweep (job, table))
    {
      job->reader = &gn_tidy_reader;
      return job->reader->read (job, error);
    }
  gn_timing_table_settle (table, gn_unit_seconds (unit));
  if (!gn_timing_add_runs (job, table, error))
    return FALSE;
  if (job->runs->len > 0)
    warn (job->runs->pdata[0], table);
  return TRUE;
}

const GnReader gn_timings_reader = {
  .id = "timing-table",
  .title = N_ ("tables of timings"),
  .sniff = sniff,
  .confirm = confirm,
  .read = read_job,
};
