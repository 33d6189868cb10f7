/* Chrome's trace events. Slices are nested by time within each thread; each process is a rank.
 * The order in time, arguments, counters, and asynchronous and flow events are lost.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "model/gn-text.h"
#include "readers/gn-json-probe.h"
#include "readers/gn-parallel.h"
#include "readers/gn-rank-files.h"
#include "readers/gn-trace-events.h"

typedef struct
{
  gint64 start, end, in_children;
  guint32 node;
} OpenSlice;

typedef struct
{
  GnEntry *file;
  GnTrace *outline;
} Candidate;

extern const GnReader gn_chrome_trace_reader;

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

/* Appends a slice for each "B" event, with its depth as its order.
 * Returns: how many have no "E" event, and so end at @last */
static guint
pair_marks (GnTrack *track, gint64 last)
{
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (guint));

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
          g_array_set_size (open, open->len - 1);
        }
    }
  return open->len;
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

  return order != 0 ? order : compare_pids_or_tids (left->tid, right->tid);
}

static void
add_tracks (GnTreeDraft *draft, GnTrace *trace)
{
  guint metric = gn_tree_draft_metric (draft, &(GnMetricInfo){ "time", .unit = "us" });
  const char *pid = NULL;
  guint32 n_ranks = 0, n_threads = 0;
  guint n_open = 0;

  g_ptr_array_sort (trace->tracks, compare_tracks);
  for (guint i = 0; i < trace->tracks->len; i++)
    {
      GnTrack *track = g_ptr_array_index (trace->tracks, i);
      gboolean has_only_pairs = track->slices->len == 0;

      n_open += pair_marks (track, trace->last);
      if (track->slices->len == 0)
        continue;
      if (g_strcmp0 (pid, track->pid) != 0)
        {
          pid = track->pid;
          n_ranks++;
          n_threads = 0;
        }
      nest_slices (draft, track->slices, has_only_pairs, metric,
                   gn_tree_draft_location (draft, n_ranks - 1, n_threads++));
    }
  if (n_open > 0)
    gn_run_warn (draft->run,
                 ngettext ("%u slice never ends, and counts up to the end of the trace",
                           "%u slices never end, and count up to the end of the trace", n_open),
                 n_open);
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

static gboolean
read_files (GnTreeDraft *draft, GnTrace *trace, GArray *cuts, GError **error)
{
  for (guint i = 0; i < draft->job->files->len; i++)
    {
      g_autoptr (GnSource) source = gn_job_open (draft->job, draft->job->files->pdata[i]);
      Cut cut = { .first_track = trace->tracks->len };

      if (gn_trace_read (trace, source, draft, &cut.error))
        continue;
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
settle_cuts (GnTreeDraft *draft, GnTrace *trace, GArray *cuts)
{
  for (guint i = 0; i < cuts->len; i++)
    {
      Cut *cut = &g_array_index (cuts, Cut, i);

      if (cuts->len == draft->job->files->len)
        {
          gn_tree_draft_forgive_cut (draft, g_steal_pointer (&cut->error), NULL);
          continue;
        }
      gn_report_lost_file (draft->run, cut->error->message);
      for (guint j = cut->first_track; j < cut->end_track; j++)
        {
          GnTrack *track = g_ptr_array_index (trace->tracks, j);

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

  g_array_set_clear_func (cuts, clear_cut);
  if (!read_files (draft, trace, cuts, error))
    return FALSE;
  settle_cuts (draft, trace, cuts);
  /* A lone file is the run of its rank: its siblings may well be open beside it. */
  if (trace->ranks->len > 1)
    {
      g_array_sort (trace->ranks, gn_compare_ids);
      gn_report_missing_ranks (job, draft->run, (gconstpointer) trace->ranks->data,
                               trace->ranks->len, trace->world_size);
    }
  add_tracks (draft, trace);
  g_clear_pointer (&trace, gn_trace_free);
  return gn_tree_draft_finish (draft, error);
}

typedef struct
{
  GArray *candidates;
  GCancellable *cancellable;
} Survey;

/* A broken file keeps no outline, and so fails alone. */
static void
outline_cb (guint index, gpointer data)
{
  Survey *survey = data;
  Candidate *candidate = &g_array_index (survey->candidates, Candidate, index);
  g_autoptr (GnSource) source =
      gn_source_new (candidate->file->file, candidate->file->name, survey->cancellable);
  g_autoptr (GnTrace) trace = gn_trace_new ();
  g_autoptr (GError) error = NULL;

  if ((gn_trace_read (trace, source, NULL, &error) ||
       g_error_matches (error, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT)) &&
      trace->tracks->len > 0)
    candidate->outline = g_steal_pointer (&trace);
}

static void
clear_candidate (gpointer data)
{
  g_clear_pointer (&((Candidate *) data)->outline, gn_trace_free);
}

static double
time_of (const GnTrace *trace, gint64 time)
{
  return (double) trace->origin + (double) time;
}

static int
compare_candidates (gconstpointer a, gconstpointer b)
{
  const GnTrace *left = ((const Candidate *) a)->outline, *right = ((const Candidate *) b)->outline;
  double left_start = left != NULL ? time_of (left, left->first) : INFINITY;
  double right_start = right != NULL ? time_of (right, right->first) : INFINITY;

  return (left_start > right_start) - (left_start < right_start);
}

/* Adds the processes of @trace to @pids, unless one is there already. */
static gboolean
add_distinct_pids (GHashTable *pids, const GnTrace *trace)
{
  for (guint i = 0; i < trace->tracks->len; i++)
    if (g_hash_table_contains (pids, ((GnTrack *) g_ptr_array_index (trace->tracks, i))->pid))
      return FALSE;
  for (guint i = 0; i < trace->tracks->len; i++)
    g_hash_table_add (pids, ((GnTrack *) g_ptr_array_index (trace->tracks, i))->pid);
  return TRUE;
}

/* Makes one job of the candidate at @first and the later ones that ran beside it. */
static void
gather_run (GnPlan *plan, GArray *candidates, guint first)
{
  g_autoptr (GHashTable) pids = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) files = g_ptr_array_new ();
  g_autofree char *source = NULL;
  double end = -INFINITY;
  GnEntry *file;
  GnJob *job;

  for (guint i = first; i < candidates->len; i++)
    {
      const Candidate *candidate = &g_array_index (candidates, Candidate, i);
      const GnTrace *trace = candidate->outline;

      if (trace == NULL || (i > first && time_of (trace, trace->first) >= end))
        break;
      if (candidate->file->job == NULL && add_distinct_pids (pids, trace))
        {
          g_ptr_array_add (files, candidate->file);
          end = MAX (end, time_of (trace, trace->last));
        }
    }
  if (files->len < 2)
    return;

  file = g_ptr_array_index (files, 0);
  source = files->len == candidates->len ? g_path_get_dirname (file->name) : g_strdup (file->name);
  job = gn_plan_add_job (plan, &gn_chrome_trace_reader, source);
  for (guint i = 0; i < files->len; i++)
    gn_job_claim (job, g_ptr_array_index (files, i));
}

static void
group (GnPlan *plan, GPtrArray *files)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  Survey survey = { candidates, gn_plan_get_cancellable (plan) };

  g_array_set_clear_func (candidates, clear_candidate);
  for (guint i = 0; i < files->len; i++)
    {
      Candidate candidate = { g_ptr_array_index (files, i) };

      if (candidate.file->reader == &gn_chrome_trace_reader && candidate.file->job == NULL)
        g_array_append_val (candidates, candidate);
    }
  if (candidates->len < 2)
    return;

  gn_parallel_for (candidates->len, outline_cb, &survey, survey.cancellable);
  g_array_sort (candidates, compare_candidates);
  for (guint i = 0; i < candidates->len; i++)
    if (g_array_index (candidates, Candidate, i).file->job == NULL)
      gather_run (plan, candidates, i);
}

const GnReader gn_chrome_trace_reader = {
  .id = "chrome-trace",
  .title = N_ ("Chrome trace events"),
  .sniff = sniff,
  .confirm = confirm,
  .group = group,
  .read = read_job,
};
