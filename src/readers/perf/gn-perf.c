/* Linux perf: the text of "perf script", or perf.data by way of that. Each event is a metric, whose
 * values are the sums of its periods. There are no calls.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "readers/common/gn-rank-files.h"
#include "readers/perf/gn-perf-data.h"
#include "readers/perf/gn-perf-files.h"
#include "readers/perf/gn-perf-names.h"
#include "readers/perf/gn-perf-run.h"
#include "readers/perf/gn-perf-syntax.h"

#define MAX_SNIFFED_LINES 200

/* Logs have times and colons too, and ftrace even events, but with the task's id after a dash. */
static gboolean
is_sample_alone (const GnPerfHeading *heading)
{
  GnPerfFrame frame;

  if (gn_perf_find_frame (heading, &frame) && frame.module.length > 0)
    return heading->event.length > 0 || !isnan (heading->seconds);
  return heading->tid != GN_NONE && !isnan (heading->seconds) &&
         (g_str_has_prefix (heading->rest.text, " PERF_RECORD_") ||
          (heading->event.length > 0 &&
           (!isnan (heading->period) || memchr (heading->event.text, ':', heading->event.length))));
}

static gboolean
has_sample (const char *head)
{
  gboolean follows_heading = FALSE;

  for (guint n = 0; *(head += strspn (head, "\r\n")) != '\0' && n < MAX_SNIFFED_LINES;
       head += strcspn (head, "\r\n"))
    {
      g_autofree char *line = g_strchomp (g_strndup (head, strcspn (head, "\r\n")));
      GnPerfHeading heading;
      GnPerfFrame frame;

      if (*line == '\0' || *line == '#')
        continue;
      n++;
      if (follows_heading && g_ascii_isspace (*line) &&
          gn_perf_parse_frame (line, strlen (line), &frame) &&
          (g_str_has_suffix (line, ")") ? frame.module.length > 0
                                        : *line == '\t' && frame.symbol.text - line > 16))
        return TRUE;
      follows_heading = gn_perf_parse_heading (line, strlen (line), &heading);
      if (follows_heading && is_sample_alone (&heading))
        return TRUE;
    }
  return FALSE;
}

static GnMatch
sniff (GnProbe *probe)
{
  if (gn_perf_data_has_signature (probe->head, probe->length))
    probe->hint = g_strdup (GN_HINT_PERF_DATA);
  else if (!has_sample (probe->head))
    /* The header of a large machine is longer than the head. */
    return !probe->is_whole && g_str_has_prefix (probe->head, "# ========") &&
                   strstr (probe->head, "# perf version") != NULL
               ? GN_MATCH_YES
               : GN_MATCH_NO;
  return GN_MATCH_YES;
}

typedef struct
{
  GnJob *job;
  GnPerfRecording **recordings; /* by file; NULL where there is an error */
  GError **errors;
} Batch;

static void
read_cb (guint index, gpointer data)
{
  Batch *batch = data;
  GnEntry *file = batch->job->files->pdata[index];
  g_autoptr (GnSource) source = NULL;

  /* It may be a pipe, on which a read would wait for ever. */
  if (file->state == GN_ENTRY_UNSUITABLE)
    return;
  source = gn_job_open (batch->job, file);
  batch->recordings[index] =
      gn_perf_read_file (file, source, GN_PERF_READ_ALL, &batch->errors[index]);
}

/* Returns: (transfer full): the rank of each file, from its name if that tells */
static guint32 *
number_ranks (GPtrArray *files)
{
  guint32 *ranks = g_new0 (guint32, files->len);
  g_autofree guint64 *numbers = gn_perf_number_family (files);
  /* Other files may be numbered from 1, or after hosts or processes. */
  gboolean are_ranks = (numbers[0] == 0 || gn_perf_family_says_rank (files)) &&
                       gn_numbers_are_ranks (numbers[0], numbers[files->len - 1], files->len);

  for (guint i = 1; i < files->len; i++)
    are_ranks &= numbers[i] > numbers[i - 1];
  for (guint i = 0; i < files->len; i++)
    ranks[i] = are_ranks ? (guint32) numbers[i] : i;
  return ranks;
}

static void
report_lost_file (GnRun *run, const GnEntry *file, const GError *error)
{
  g_autofree char *message = gn_input_message (file->name, 0, _ ("The file holds no samples"));

  gn_report_lost_file (run, error != NULL ? error->message : message);
}

static gboolean
add_ranks (GnTreeDraft *draft, const Batch *batch, GError **error)
{
  GPtrArray *files = batch->job->files;
  g_autofree guint32 *ranks = number_ranks (files);
  guint n_expected = ranks[files->len - 1] + 1, n_read = 0;
  g_autoptr (GPtrArray) hosts = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0; i < files->len; i++)
    {
      const GnPerfRecording *recording = batch->recordings[i];

      if (recording == NULL || recording->sums->len == 0)
        {
          report_lost_file (draft->run, files->pdata[i], batch->errors[i]);
          continue;
        }
      gn_perf_add_to_run (draft, recording, ranks[i]);
      if (recording->host != NULL)
        g_ptr_array_add (hosts, g_strdup (recording->host));
      n_read++;
    }
  if (hosts->len == n_expected)
    {
      g_ptr_array_add (hosts, NULL);
      gn_run_take_hosts (draft->run, g_strdupv ((GStrv) hosts->pdata));
    }
  if ((n_read == 0 && !gn_check_failure (batch->errors[0], error)) ||
      !gn_tree_draft_finish (draft, error))
    return FALSE;
  gn_report_missing_ranks_of_tree (batch->job, draft->run, n_expected);
  return TRUE;
}

static gboolean
make_run (const Batch *batch, GError **error)
{
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (batch->job);

  if (g_cancellable_set_error_if_cancelled (batch->job->cancellable, error))
    return FALSE;
  if (batch->job->files->len > 1)
    return add_ranks (draft, batch, error);
  if (!gn_check_failure (batch->errors[0], error))
    return FALSE;
  gn_perf_add_to_run (draft, batch->recordings[0], GN_NONE);
  return gn_tree_draft_finish (draft, error);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autofree GnPerfRecording **recordings = g_new0 (GnPerfRecording *, job->files->len);
  g_autofree GError **errors = g_new0 (GError *, job->files->len);
  Batch batch = { job, recordings, errors };
  gboolean is_made;

  gn_parallel_for (job->files->len, read_cb, &batch, job->cancellable);
  is_made = make_run (&batch, error);
  for (guint i = 0; i < job->files->len; i++)
    {
      g_clear_pointer (&recordings[i], gn_perf_recording_free);
      g_clear_error (&errors[i]);
    }
  return is_made;
}

const GnReader gn_perf_reader = {
  .id = "perf",
  .title = N_ ("Linux perf"),
  .sniff = sniff,
  .group = gn_perf_group_files,
  .read = read_job,
};
