/* Chrome's trace events. Slices are nested by time within each thread; each process is a rank,
 * unless several files state theirs. The order in time, arguments, counters, and asynchronous and
 * flow events are lost.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-text.h"
#include "readers/gn-json-probe.h"
#include "readers/gn-rank-files.h"
#include "readers/gn-trace-ending.h"
#include "readers/gn-trace-events.h"
#include "readers/gn-trace-groups.h"

typedef struct
{
  gint64 start, end, in_children;
  guint32 node;
} OpenSlice;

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

static int
compare_starts (gconstpointer a, gconstpointer b)
{
  const GnSlice *left = a, *right = b;

  return (left->start > right->start) - (left->start < right->start);
}

static int
compare_outer_first (gconstpointer a, gconstpointer b)
{
  const GnSlice *left = a, *right = b;

  if (left->start != right->start)
    return compare_starts (a, b);
  if (left->end != right->end)
    return left->end > right->end ? -1 : 1;
  return (left->order > right->order) - (left->order < right->order);
}

static double
get_length (const GnSlice *slice)
{
  return (double) (slice->end - slice->start);
}

/* Appends a slice for each "B" event, with its depth as its order. One without an "E" event ends
 * at @last. */
static void
pair_marks (GnTrack *track, gint64 last)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < track->slices->len; i++)
    track->ended_time += get_length (&g_array_index (track->slices, GnSlice, i));
  g_array_sort (track->marks, compare_starts);
  for (guint i = 0; i < track->marks->len; i++)
    {
      const GnSlice *mark = &g_array_index (track->marks, GnSlice, i);

      if (mark->name != GN_NONE)
        {
          GnSlice slice = { mark->start, last, mark->name, open->len };

          g_array_append_val (open, track->slices->len);
          g_array_append_val (track->slices, slice);
        }
      else if (open->len > 0)
        {
          guint begun = g_array_index (open, guint, open->len - 1);

          g_array_index (track->slices, GnSlice, begun).end = mark->start;
          track->ended_time += get_length (&g_array_index (track->slices, GnSlice, begun));
          g_array_set_size (open, open->len - 1);
        }
    }
  track->n_open = open->len;
}

static OpenSlice *
get_innermost (GArray *open)
{
  return &g_array_index (open, OpenSlice, open->len - 1);
}

static void
close_innermost (GnTreeDraft *draft, GArray *open, guint metric, guint32 location)
{
  OpenSlice slice = *get_innermost (open);
  double length = (double) (slice.end - slice.start);

  g_array_set_size (open, open->len - 1);
  if (open->len > 1)
    get_innermost (open)->in_children += slice.end - slice.start;
  gn_tree_draft_add_sample (draft, metric,
                            &(GnSample){ location, slice.node, length / 1000,
                                         (length - (double) slice.in_children) / 1000, 1 });
}

/* @by_depth: the slices come from pairs alone, whose order tells more than their times */
static void
nest_slices (GnTreeDraft *draft, GArray *slices, gboolean by_depth, guint metric, guint32 location)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (OpenSlice));
  OpenSlice top = { .end = G_MAXINT64, .node = GN_TREE_TOP };

  if (!by_depth)
    g_array_sort (slices, compare_outer_first);
  g_array_append_val (open, top);
  for (guint i = 0; i < slices->len; i++)
    {
      const GnSlice *slice = &g_array_index (slices, GnSlice, i);
      OpenSlice entered = { slice->start };

      while (by_depth ? open->len - 1 > slice->order : get_innermost (open)->end <= slice->start)
        close_innermost (draft, open, metric, location);
      entered.end = MIN (slice->end, get_innermost (open)->end);
      entered.node = gn_tree_draft_child (draft, get_innermost (open)->node, slice->name);
      g_array_append_val (open, entered);
    }
  while (open->len > 1)
    close_innermost (draft, open, metric, location);
}

/* By value where they are numbers, even negative ones. */
static int
compare_pids_or_tids (const char *a, const char *b)
{
  return *a == '-' && *b == '-' ? gn_text_compare_natural (b, a) : gn_text_compare_natural (a, b);
}

static int
compare_tracks (gconstpointer a, gconstpointer b)
{
  const GnTrack *left = *(GnTrack *const *) a, *right = *(GnTrack *const *) b;
  int order = compare_pids_or_tids (left->pid, right->pid);

  if (left->rank != right->rank)
    return left->rank < right->rank ? -1 : 1;
  return order != 0 ? order : compare_pids_or_tids (left->tid, right->tid);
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
      gboolean has_only_pairs = track->slices->len == 0;

      pair_marks (track, trace->last);
      /* A lost process keeps its number, so that the later ones keep theirs. */
      if (track->slices->len == 0 && !track->is_lost)
        continue;
      if (previous == NULL || previous->rank != track->rank ||
          (!is_stated && strcmp (previous->pid, track->pid) != 0))
        {
          n_ranks++;
          n_threads = 0;
        }
      previous = track;
      if (!track->is_lost)
        nest_slices (
            draft, track->slices, has_only_pairs, metric,
            gn_tree_draft_location (draft, is_stated ? track->rank : n_ranks - 1, n_threads++));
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
      if (!g_error_matches (cut.error, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT))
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
          gn_tree_draft_forgive_cut (draft, g_steal_pointer (&cut->error), NULL);
          continue;
        }
      gn_report_lost_file (draft->run, cut->error->message);
      for (guint j = cut->first_track; j < cut->end_track; j++)
        {
          GnTrack *track = g_ptr_array_index (trace->tracks, j);

          track->is_lost = TRUE;
          g_array_set_size (track->slices, 0);
          g_array_set_size (track->marks, 0);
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
