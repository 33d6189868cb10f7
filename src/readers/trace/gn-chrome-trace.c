/* Chrome's trace events. Each process is a rank, unless several files state theirs; its threads,
 * the streams of its GPUs and its asynchronous slices are the threads of that rank. The order in
 * time, arguments, counters and flow events are lost.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-text.h"
#include "readers/common/gn-json-probe.h"
#include "readers/common/gn-rank-files.h"
#include "readers/trace/gn-trace-ending.h"
#include "readers/trace/gn-trace-events.h"
#include "readers/trace/gn-trace-groups.h"
#include "readers/trace/gn-trace-nesting.h"

static GnMatch
sniff (GnProbe *probe)
{
  char opening = gn_probe_get_opening (probe);

  if (opening == '[')
    return gn_probe_has_key (probe, "ph") ? GN_MATCH_YES : GN_MATCH_NO;
  if (opening != '{')
    return GN_MATCH_NO;
  if (gn_probe_has_key (probe, "traceEvents"))
    return GN_MATCH_YES;
  return probe->is_whole ? GN_MATCH_NO : GN_MATCH_MAYBE;
}

static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  return gn_source_match_keys (source, (const char *const[]){ "traceEvents", NULL });
}

/* By value where they are numbers, even negative ones. */
static int
compare_pids_or_tids (const char *a, const char *b)
{
  return *a == '-' && *b == '-' ? gn_text_compare_natural (b, a) : gn_text_compare_natural (a, b);
}

/* The main thread, the other threads, the streams, and what is asynchronous. */
static int
get_precedence (const GnTrack *track)
{
  if (track->kind != GN_LOCATION_THREAD)
    return 2 + (int) track->kind;
  if (!g_str_equal (track->pid, track->process))
    return 2;
  return g_str_equal (track->pid, track->tid) ? 0 : 1;
}

static int
compare_tracks (gconstpointer a, gconstpointer b)
{
  const GnTrack *left = *(GnTrack *const *) a, *right = *(GnTrack *const *) b;
  int order = GN_COMPARE (left->rank, right->rank);

  if (order == 0)
    order = compare_pids_or_tids (left->process, right->process);
  if (order == 0)
    order = get_precedence (left) - get_precedence (right);
  if (order == 0)
    order = compare_pids_or_tids (left->pid, right->pid);
  return order != 0 || left->tid == NULL ? order : compare_pids_or_tids (left->tid, right->tid);
}

/* In a lone file, the processes are what there is to tell apart. */
static gboolean
has_stated_ranks (const GnTrace *trace)
{
  for (guint i = 0; i < trace->tracks->len; i++)
    if (((GnTrack *) trace->tracks->pdata[i])->rank == GN_NONE)
      return FALSE;
  return trace->ranks->len > 1;
}

static void
add_tracks (GnTreeDraft *draft, GnTrace *trace)
{
  guint metric = gn_tree_draft_metric (draft, &(GnMetricInfo){ "time", .unit = "us" });
  gboolean is_stated = has_stated_ranks (trace);
  const GnTrack *previous = NULL;
  guint32 n_ranks = 0, n_threads = 0;

  g_ptr_array_sort (trace->tracks, compare_tracks);
  for (guint i = 0; i < trace->tracks->len; i++)
    {
      GnTrack *track = g_ptr_array_index (trace->tracks, i);
      guint32 location;

      /* A lost process keeps its number, so that the later ones keep theirs. */
      if (!gn_track_has_slices (track) && !track->is_lost)
        continue;
      if (previous == NULL || previous->rank != track->rank ||
          (!is_stated && strcmp (previous->process, track->process) != 0))
        {
          n_ranks++;
          n_threads = 0;
        }
      previous = track;
      if (track->is_lost)
        continue;
      location = gn_tree_draft_location (draft, is_stated ? track->rank : n_ranks - 1, n_threads++);
      gn_tree_builder_set_location_kind (draft->builder, location, track->kind);
      gn_track_nest (track, trace->last, draft, metric, location);
    }
  gn_trace_judge_ending (trace, draft->run);
}

/* A file that is cut short, and the tracks that it began. */
typedef struct
{
  GError *error;
  guint first_track, end_track;
} Cut;

static void
clear_cut (gpointer data)
{
  g_clear_error (&((Cut *) data)->error);
}

/* @n_whole: (out): how many files were read to their end */
static gboolean
read_files (GnTreeDraft *draft, GnTrace *trace, GArray *cuts, guint *n_whole, GError **error)
{
  *n_whole = 0;
  for (guint i = 0; i < draft->job->files->len; i++)
    {
      GnEntry *file = draft->job->files->pdata[i];
      g_autoptr (GnSource) source = gn_job_open (draft->job, file);
      Cut cut = { .first_track = trace->tracks->len };

      if (file->problem != NULL)
        {
          gn_report_lost_file (draft->run, file->problem);
          continue;
        }
      if (gn_trace_read (trace, source, draft, &cut.error))
        {
          ++*n_whole;
          continue;
        }
      if (!gn_error_is_cut (cut.error))
        {
          g_propagate_error (error, cut.error);
          return FALSE;
        }
      cut.end_track = trace->tracks->len;
      g_array_append_val (cuts, cut);
    }
  return TRUE;
}

/* Half a rank would skew every mean, so it is kept only if there is no whole one. */
static void
settle_cuts (GnTreeDraft *draft, GnTrace *trace, GArray *cuts, guint n_whole)
{
  for (guint i = 0; i < cuts->len; i++)
    {
      Cut *cut = &g_array_index (cuts, Cut, i);

      if (n_whole == 0)
        {
          gn_tree_draft_accept_cut (draft, g_steal_pointer (&cut->error), NULL);
          continue;
        }
      gn_report_lost_file (draft->run, cut->error->message);
      for (guint j = cut->first_track; j < cut->end_track; j++)
        {
          GnTrack *track = g_ptr_array_index (trace->tracks, j);

          track->is_lost = TRUE;
          g_array_set_size (track->slices, 0);
          g_array_set_size (track->halves, 0);
        }
    }
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GnTrace) trace = gn_trace_new ();
  g_autoptr (GArray) cuts = g_array_new (FALSE, FALSE, sizeof (Cut));
  g_autoptr (GDateTime) date = NULL;
  guint n_whole;

  g_array_set_clear_func (cuts, clear_cut);
  if (!read_files (draft, trace, cuts, &n_whole, error))
    return FALSE;
  settle_cuts (draft, trace, cuts, n_whole);
  /* A lone file is the run of its rank: its siblings may well be open beside it. */
  if (trace->ranks->len > 1)
    {
      g_array_sort (trace->ranks, gn_compare_ids);
      gn_report_missing_ranks (job, draft->run, (gconstpointer) trace->ranks->data,
                               trace->ranks->len, trace->world_size);
    }
  add_tracks (draft, trace);
  date = gn_trace_dup_date (trace);
  gn_run_set_date (draft->run, date);
  g_clear_pointer (&trace, gn_trace_free);
  return gn_tree_draft_finish (draft, error);
}

const GnReader gn_chrome_trace_reader = {
  .id = "chrome-trace",
  .title = N_ ("Chrome trace events"),
  .sniff = sniff,
  .confirm = confirm,
  .group = gn_group_traces,
  .read = read_job,
};
