#include "config.h"

#include "views/timeline/gn-activity-text.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"
#include "model/gn-name-set.h"
#include "views/energy/gn-power-answer.h"
#include "views/gn-finding.h"

#define MAX_NAME_CHARS 40
#define MAX_HOST_NAMES 3
/* A smaller share is not worth a sentence. */
#define MIN_SHARE 0.1
#define FULL_COVERAGE 0.75

typedef struct
{
  const GnActivity *activity;
  GnFindings *words;
  GString *text;
  const GnRequest *request;
} Speech;

const char *
gn_gpu_use_get_title (GnGpuUse use)
{
  static const char *const titles[GN_N_USES] = { N_ ("Compute"), N_ ("Exposed communication"),
                                                 N_ ("Exposed copies"), N_ ("Idle") };

  return _ (titles[use]);
}

static const char *
get_use_word (GnGpuUse use)
{
  /* Translators: these four stand inside sentences */
  static const char *const words[GN_N_USES] = { N_ ("compute"), N_ ("exposed communication"),
                                                N_ ("exposed copies"), N_ ("idle time") };

  return _ (words[use]);
}

gboolean
gn_activity_has_ranks (const GnActivity *activity)
{
  return activity->gpus->len > 0 &&
         gn_activity_get_gpu (activity, activity->gpus->len - 1)->rank > 0;
}

char *
gn_activity_dup_gpu_name (const GnActivity *activity, guint32 index)
{
  const GnGpuActivity *gpu = gn_activity_get_gpu (activity, index);

  return gn_activity_has_ranks (activity)
             ? g_strdup_printf (_ ("GPU %u of rank %u"), gpu->gpu, gpu->rank)
             : g_strdup_printf (_ ("GPU %u"), gpu->gpu);
}

char *
gn_activity_dup_host_work (const GnActivity *activity, GnHostWork *work, double whole,
                           guint max_names)
{
  g_autoptr (GArray) shares = gn_host_work_list (work);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autoptr (GPtrArray) shown = NULL;
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < MIN (shares->len, max_names); i++)
    {
      const GnHostShare *share = &g_array_index (shares, GnHostShare, i);

      if (i == 0 || share->time >= MIN_SHARE / 2 * whole)
        g_ptr_array_add (names, share->name != GN_NONE ? (char *) gn_timeline_get_string (
                                                             activity->timeline, share->name)
                                                       : _ ("untraced code"));
    }
  shown = gn_names_shorten (names, MAX_NAME_CHARS);
  for (guint i = 0; i < shown->len; i++)
    {
      g_autofree char *percent =
          gn_format_percent (100 * g_array_index (shares, GnHostShare, i).time / whole);

      g_string_append_printf (text, "%s%s (%s)", i > 0 ? ", " : "", (char *) shown->pdata[i],
                              percent);
    }
  return g_string_free (text, FALSE);
}

static const char *
percent (Speech *self, double part, double whole)
{
  return gn_findings_percent (self->words, 100 * part / whole);
}

static const char *
duration (Speech *self, double nanoseconds)
{
  return gn_findings_amount (self->words, nanoseconds / 1e9, "s", 0);
}

/* "idle time (54%) on GPU 0" */
static const char *
describe_use_of (Speech *self, guint32 index, GnGpuUse use)
{
  const GnGpuActivity *gpu = gn_activity_get_gpu (self->activity, index);

  return gn_findings_keep (
      self->words,
      /* Translators: "compute" or the like, a percentage, and a GPU */
      g_strdup_printf (
          _ ("%s (%s) on %s"), get_use_word (use),
          percent (self, (double) gpu->uses[use], (double) gpu->span),
          gn_findings_keep (self->words, gn_activity_dup_gpu_name (self->activity, index))));
}

/* The range is rounded inwards, so that none of the pause comes back. */
static void
say_pause (Speech *self)
{
  GnInterval range = gn_activity_avoid_pause (self->activity);
  double from_s = gn_timeline_to_seconds (self->activity->timeline, range.start);
  double to_s = gn_timeline_to_seconds (self->activity->timeline, range.end);
  int decimals = CLAMP (2 - floor (log10 (to_s - from_s)), 0, 9);
  double scale = pow (10, decimals);
  g_autoptr (GString) flags = g_string_new ("--from ");
  g_autofree char *words = NULL;
  g_autofree char *text = NULL;

  g_autofree char *advice = NULL;

  if (to_s <= from_s)
    {
      gn_say (self->text, _ ("No verdict: most of the idle time is a single pause."));
      return;
    }
  from_s = ceil (from_s * scale - 1e-6) / scale + 0.0;
  to_s = floor (to_s * scale + 1e-6) / scale;
  gn_append_fixed (flags, from_s, decimals);
  gn_append_fixed (g_string_append (flags, " --to "), to_s, decimals);
  words = gn_power_dup_range_text (from_s, to_s);
  /* Translators: %s is a range, as in "0 s to 5 s" */
  text = g_strdup_printf (_ ("No verdict: most of the idle time is a single pause, so choose a "
                             "range without it, such as %s."),
                          words);
  advice = gn_request_dup_advice (self->request, text, flags->str);
  gn_say (self->text, "%s", advice);
}

static void
say_bound (Speech *self, const GnActivityVerdict *verdict)
{
  static const char *const sentences[] = {
    [GN_BOUND_BY_COMPUTE] = N_ ("The run is bound by compute."),
    [GN_BOUND_BY_COMMUNICATION] =
        N_ ("The run is bound by communication, which includes waiting for other ranks."),
    [GN_BOUND_BY_COPIES] = N_ ("The run is bound by copies."),
    [GN_BOUND_BY_LAUNCHING] = N_ ("The run is bound by launching many small pieces of work."),
    [GN_BOUND_BY_HOST] = N_ ("The run is bound by the host, which leaves the GPU without work."),
    [GN_BOUND_BRIEF] = N_ ("No verdict: the GPU is in use for too little of the trace."),
    [GN_BOUND_COUNTED] =
        N_ ("No verdict: collecting counters holds the GPU up, so record a trace without them."),
    [GN_BOUND_UNSEEN_COPIES] =
        N_ ("No verdict: the host was copying while the GPU seems idle, so record the copies too."),
    [GN_BOUND_MIXED] = N_ ("No verdict: idle time is the largest part, and has several causes."),
    [GN_BOUND_QUEUED] = N_ ("No verdict: idle time is the largest part, but not for lack of work."),
    [GN_BOUND_UNEXPLAINED] =
        N_ ("No verdict: idle time is the largest part, and its cause is not known."),
  };

  if (verdict->bound == GN_BOUND_ONE_PAUSE)
    say_pause (self);
  else if (verdict->bound == GN_BOUND_GPUS_DIFFER)
    /* Translators: each %s is like "compute (80%) on GPU 0" */
    gn_say (self->text, _ ("No verdict: the GPUs differ. The largest part is %s, but %s."),
            describe_use_of (self, verdict->usual, verdict->first),
            describe_use_of (self, verdict->odd, verdict->odd_use));
  else if (verdict->bound == GN_BOUND_CLOSE)
    /* Translators: each %s is "compute" or the like */
    gn_say (self->text, _ ("No verdict: the shares of %s and %s are too close."),
            get_use_word (verdict->first), get_use_word (verdict->second));
  else
    gn_say (self->text, "%s", _ (sentences[verdict->bound]));
}

static void
say_shares (Speech *self, const GnActivityVerdict *verdict)
{
  const GnActivity *activity = self->activity;
  g_autoptr (GString) list = g_string_new (NULL);

  for (GnGpuUse use = 0; use < GN_N_USES; use++)
    if (activity->uses[use] > 0)
      g_string_append_printf (list, "%s%s %s", list->len > 0 ? ", " : "", get_use_word (use),
                              percent (self, activity->uses[use], activity->span));
  /* Translators: %s is a list such as "compute 80%, idle time 20%" */
  gn_say (self->text, ngettext ("The GPU’s time: %s.", "The GPUs’ time: %s.", activity->gpus->len),
          list->str);
  if (verdict->coverage < FULL_COVERAGE)
    gn_say (self->text,
            _ ("That is from the first work to the last, which leaves out %s of the trace."),
            percent (self, 1 - verdict->coverage, 1));
}

static void
say_late (Speech *self, double late, double idle)
{
  const GnActivity *activity = self->activity;
  g_autofree char *host =
      gn_activity_dup_host_work (activity, activity->host, late, MAX_HOST_NAMES);

  if (activity->idle[GN_IDLE_PAUSE] > late / 2)
    /* Translators: a percentage, and "1 ms" */
    gn_say (self->text,
            _ ("For %s of the idle time the host had not yet launched the next work, mostly in "
               "pauses of over %s."),
            percent (self, late, idle), duration (self, GN_PAUSE_NS));
  else
    gn_say (self->text,
            _ ("For %s of the idle time the host had not yet launched the next work, mostly in "
               "short gaps."),
            percent (self, late, idle));
  if (*host != '\0')
    /* Translators: %s is a list of routines, with percentages */
    gn_say (self->text, _ ("Meanwhile it was in %s."), host);
}

static void
say_longest_gap (Speech *self, const GnGap *gap)
{
  double length = (double) gn_gap_get_length (gap);

  /* Translators: two times, such as "1.2 s" */
  gn_say (
      self->text, _ ("The longest gap lasts %s, from %s into the trace."), duration (self, length),
      gn_findings_amount (
          self->words, gn_timeline_to_seconds (self->activity->timeline, gap->time.start), "s", 0));
}

static void
say_why_idle (Speech *self)
{
  const GnActivity *activity = self->activity;
  const GnGap *longest = &g_array_index (activity->gaps, GnGap, 0);
  double idle = activity->uses[GN_USE_IDLE];
  double late = activity->idle[GN_IDLE_LAUNCHING] + activity->idle[GN_IDLE_PAUSE];
  double queued = activity->idle[GN_IDLE_QUEUED];

  /* The larger cause first, since a page shows only the start. */
  if (late >= MIN_SHARE * idle && late >= queued)
    say_late (self, late, idle);
  if (queued >= MIN_SHARE * idle)
    gn_say (self->text,
            _ ("For %s of the idle time work was already queued, and waited for another GPU, "
               "another process, or work that the trace lacks."),
            percent (self, queued, idle));
  if (late >= MIN_SHARE * idle && late < queued)
    say_late (self, late, idle);
  if (activity->idle[GN_IDLE_STARTING] >= MIN_SHARE * idle)
    gn_say (self->text,
            _ ("For %s of the idle time the GPU was going from one queued kernel to the next."),
            percent (self, activity->idle[GN_IDLE_STARTING], idle));
  if (activity->idle[GN_IDLE_UNKNOWN] >= MIN_SHARE * idle)
    gn_say (self->text,
            _ ("For %s of the idle time the trace lacks the launching call; record the host’s "
               "calls too, to see the cause."),
            percent (self, activity->idle[GN_IDLE_UNKNOWN], idle));
  if ((double) gn_gap_get_length (longest) >= MIN_SHARE * idle / activity->gpus->len)
    say_longest_gap (self, longest);
  if (!activity->has_copies)
    gn_say (self->text, _ ("The trace has no copies; any that it missed count as idle time."));
}

char *
gn_activity_dup_verdict (const GnActivity *activity, const GnActivityVerdict *verdict,
                         const GnRequest *request)
{
  Speech self = { activity, gn_findings_new (), g_string_new (NULL), request };

  say_bound (&self, verdict);
  if (activity->span > 0)
    say_shares (&self, verdict);
  if (activity->gaps->len > 0 && activity->uses[GN_USE_IDLE] >= MIN_SHARE * activity->span)
    say_why_idle (&self);
  gn_findings_free (self.words);
  return g_string_free (self.text, FALSE);
}
