/* Chrome's trace events. Each process is a rank, unless several files state theirs; its threads,
 * the streams of its GPUs and its asynchronous slices are the threads of that rank. Flow events are
 * lost, and so are all arguments but counters and PyTorch's links from launches to kernels.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/parsers/gn-date.h"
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
get_precedence (const GnTraceTrack *track)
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
  const GnTraceTrack *left = *(GnTraceTrack *const *) a, *right = *(GnTraceTrack *const *) b;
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
    if (((GnTraceTrack *) trace->tracks->pdata[i])->rank == GN_NONE)
      return FALSE;
  return trace->ranks->len > 1;
}

static gboolean
is_copy (const char *name)
{
  return gn_text_starts_with (name, "memcpy") || gn_text_starts_with (name, "memset") ||
         gn_text_starts_with (name, "[CUDA mem");
}

static void
mark_activities (GnTimelineBuilder *builder, GArray *slices, gboolean are_copies)
{
  for (guint i = 0; i < slices->len; i++)
    {
      GnRawSlice *slice = &g_array_index (slices, GnRawSlice, i);
      const char *name = gn_timeline_builder_get_string (builder, slice->name);

      if (slice->kind == GN_SLICE_HOST)
        slice->kind = are_copies || is_copy (name) ? GN_SLICE_COPY : GN_SLICE_KERNEL;
    }
}

/* Returns: the GPU of all streams that name one, which is 0 if none does; GN_NONE for several */
static guint32
find_only_gpu (const GnTrace *trace)
{
  guint32 only = GN_NONE;

  for (guint i = 0; i < trace->tracks->len; i++)
    {
      guint32 gpu = ((GnTraceTrack *) trace->tracks->pdata[i])->gpu;

      if (gpu != GN_NONE && only != GN_NONE && gpu != only)
        return GN_NONE;
      only = MIN (only, gpu);
    }
  return only != GN_NONE ? only : 0;
}

/* Not translated, since options and scripts name a track by it. */
static char *
name_track (const GnTraceTrack *track)
{
  if (track->name != NULL && *track->name != '\0')
    return g_strstrip (g_strdup (track->name));
  if (track->tid == NULL)
    return g_strdup ("Asynchronous");
  return g_strdup_printf (track->kind == GN_LOCATION_STREAM ? "Stream %s" : "Thread %s",
                          track->tid);
}

/* The origin of a file counts unless its times are dates already. */
static gint64
get_shift (const GnTrace *trace, const GnTraceTrack *track)
{
  g_autoptr (GDateTime) date = gn_date_from_unix ((double) trace->first / 1e9);

  return date == NULL && trace->last <= GN_MAX_TIME_NS ? track->origin : 0;
}

static void
add_track (GnTimelineDraft *draft, GnTrace *trace, guint index, guint32 only_gpu)
{
  GnTraceTrack *track = g_ptr_array_index (trace->tracks, index);
  GnTrackDraft *target = gn_timeline_builder_add_track (draft->builder, track->kind);

  target->name = name_track (track);
  target->rank = track->number;
  target->order = index;
  target->shift = get_shift (trace, track);
  if (track->kind == GN_LOCATION_STREAM)
    target->gpu = track->gpu != GN_NONE ? track->gpu : only_gpu;
  if (target->gpu != GN_NONE && track->is_flat)
    mark_activities (draft->builder, track->slices, g_str_has_suffix (target->name, "COPY"));
  /* Such a slice is the activity of no GPU that is known. */
  for (guint i = 0;
       target->gpu == GN_NONE && (track->seen & GN_SEEN_DEVICE_WORK) && i < track->slices->len; i++)
    g_array_index (track->slices, GnRawSlice, i).kind = GN_SLICE_HOST;
  gn_trace_track_nest (track, trace->last, draft->builder, target);
}

static void
place_counters (GnTrace *trace)
{
  for (guint i = 0; i < trace->counters->len; i++)
    {
      const GnTraceCounter *counter = &g_array_index (trace->counters, GnTraceCounter, i);

      if (counter->owner == NULL || counter->owner->is_lost)
        {
          g_array_set_size (counter->draft->samples, 0);
          continue;
        }
      counter->draft->rank = counter->owner->number;
      counter->draft->shift = get_shift (trace, counter->owner);
    }
}

static void
add_tracks (GnTimelineDraft *draft, GnTrace *trace)
{
  gboolean is_stated = has_stated_ranks (trace);
  const GnTraceTrack *previous = NULL;
  guint32 n_ranks = 0, only_gpu = find_only_gpu (trace);

  g_ptr_array_sort (trace->tracks, compare_tracks);
  for (guint i = 0; i < trace->tracks->len; i++)
    {
      GnTraceTrack *track = g_ptr_array_index (trace->tracks, i);

      /* A lost process keeps its number, so that the later ones keep theirs. */
      if (!gn_trace_track_has_slices (track) && !track->is_lost)
        continue;
      if (previous == NULL || previous->rank != track->rank ||
          (!is_stated && strcmp (previous->process, track->process) != 0))
        n_ranks++;
      previous = track;
      track->number = is_stated ? track->rank : n_ranks - 1;
      if (!track->is_lost)
        add_track (draft, trace, i, only_gpu);
    }
  place_counters (trace);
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
read_files (GnTimelineDraft *draft, GnTrace *trace, GArray *cuts, guint *n_whole, GError **error)
{
  *n_whole = 0;
  for (guint i = 0; i < draft->tree->job->files->len; i++)
    {
      GnEntry *file = draft->tree->job->files->pdata[i];
      g_autoptr (GnSource) source = gn_job_open (draft->tree->job, file);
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
settle_cuts (GnTimelineDraft *draft, GnTrace *trace, GArray *cuts, guint n_whole)
{
  for (guint i = 0; i < cuts->len; i++)
    {
      Cut *cut = &g_array_index (cuts, Cut, i);

      if (n_whole == 0)
        {
          gn_tree_draft_accept_cut (draft->tree, g_steal_pointer (&cut->error), NULL);
          continue;
        }
      gn_report_lost_file (draft->run, cut->error->message);
      for (guint j = cut->first_track; j < cut->end_track; j++)
        {
          GnTraceTrack *track = g_ptr_array_index (trace->tracks, j);

          track->is_lost = TRUE;
          g_array_set_size (track->slices, 0);
          g_array_set_size (track->halves, 0);
        }
    }
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnTimelineDraft) draft = gn_timeline_draft_new (job);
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
  if (date != NULL && date != trace->date)
    gn_timeline_builder_set_epoch (draft->builder, 0);
  g_clear_pointer (&trace, gn_trace_free);
  return gn_timeline_draft_finish (draft, error);
}

const GnReader gn_chrome_trace_reader = {
  .id = "chrome-trace",
  .title = N_ ("Chrome trace events"),
  .sniff = sniff,
  .confirm = confirm,
  .group = gn_group_traces,
  .read = read_job,
};
