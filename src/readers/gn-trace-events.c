#include "config.h"

#include "readers/gn-trace-events.h"

#include <glib/gi18n.h>

#include "io/gn-date.h"
#include "io/gn-digits.h"
#include "io/gn-limits.h"
#include "io/gn-number.h"
#include "readers/gn-json-values.h"

/* In microseconds. The sum of two such times still fits into 64 bits of nanoseconds. */
#define MAX_TIME 4.5e15
#define NO_TIME G_MININT64

typedef struct
{
  GnTrace *trace;
  GnTreeDraft *draft;
  GnJson *json;
  GString *name, *pid, *tid; /* of the current event */
  GnTrack *track;            /* of the previous one */
} Reading;

static void
track_free (gpointer data)
{
  GnTrack *track = data;

  g_free (track->pid);
  g_free (track->tid);
  g_array_unref (track->slices);
  g_array_unref (track->marks);
  g_free (track);
}

static guint
track_hash (gconstpointer data)
{
  const GnTrack *track = data;

  return g_str_hash (track->pid) * 1000003 + g_str_hash (track->tid);
}

static gboolean
track_equal (gconstpointer a, gconstpointer b)
{
  const GnTrack *left = a, *right = b;

  return g_str_equal (left->tid, right->tid) && g_str_equal (left->pid, right->pid);
}

GnTrace *
gn_trace_new (void)
{
  GnTrace *self = g_new0 (GnTrace, 1);

  self->tracks = g_ptr_array_new_with_free_func (track_free);
  self->tracks_by_id = g_hash_table_new (track_hash, track_equal);
  self->ranks = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->first = G_MAXINT64;
  self->last = G_MININT64;
  return self;
}

void
gn_trace_free (GnTrace *self)
{
  g_hash_table_unref (self->tracks_by_id);
  g_ptr_array_unref (self->tracks);
  g_array_unref (self->ranks);
  g_clear_pointer (&self->date, g_date_time_unref);
  g_free (self);
}

static GnTrack *
find_track (Reading *self)
{
  GnTrack key = { self->pid->str, self->tid->str };

  if (self->track == NULL || !track_equal (self->track, &key))
    self->track = g_hash_table_lookup (self->trace->tracks_by_id, &key);
  if (self->track != NULL)
    return self->track;

  self->track = g_new (GnTrack, 1);
  *self->track = (GnTrack){ g_strdup (key.pid), g_strdup (key.tid),
                            g_array_new (FALSE, FALSE, sizeof (GnSlice)),
                            g_array_new (FALSE, FALSE, sizeof (GnSlice)), GN_NONE };
  g_ptr_array_add (self->trace->tracks, self->track);
  g_hash_table_add (self->trace->tracks_by_id, self->track);
  return self->track;
}

/* Takes plain decimals only, and keeps their digits. */
static gboolean
parse_nanoseconds (const char *text, gsize length, gint64 *time)
{
  static const int weights[] = { 1000, 100, 10, 1 };
  guint64 whole = 0;
  gint64 fraction = 0; /* in tenths of a nanosecond */
  gsize i = gn_take_digits (text, &whole);

  if (i == 0 || whole > (guint64) MAX_TIME || (i < length && text[i++] != '.'))
    return FALSE;
  for (gsize place = 0; i < length; i++, place++)
    if (!g_ascii_isdigit (text[i]))
      return FALSE;
    else if (place < G_N_ELEMENTS (weights))
      fraction += (gint64) (text[i] - '0') * weights[place];
  *time = (gint64) whole * 1000 + (fraction + 5) / 10;
  return TRUE;
}

static gint64
read_time (GnJson *json)
{
  gint64 time;
  double value;

  if (!gn_json_read_scalar (json))
    return NO_TIME;
  if (parse_nanoseconds (json->text, json->length, &time))
    return time;
  if (gn_parse_double (json->text, json->length, &value) && fabs (value) <= MAX_TIME)
    return (gint64) floor (value) * 1000 + llround ((value - floor (value)) * 1000);
  gn_json_fail (json, GN_INPUT_ERROR_MALFORMED, _ ("Expected a time in microseconds"));
  return NO_TIME;
}

static void
read_text (GnJson *json, GString *text)
{
  if (gn_json_read_scalar (json))
    g_string_append_len (text, json->text, (gssize) json->length);
}

static void
add_event (Reading *self, char phase, gint64 start, gint64 duration)
{
  GnSlice slice = { start, start + (phase == 'X' ? MAX (duration, 0) : 0), GN_NONE };
  GnTrack *track = find_track (self);
  GArray *list = phase == 'X' ? track->slices : track->marks;

  self->trace->first = MIN (self->trace->first, slice.start);
  self->trace->last = MAX (self->trace->last, slice.end);
  if (self->draft == NULL)
    return;

  if (phase != 'E')
    slice.name = self->name->len > 0
                     ? gn_tree_draft_intern (self->draft, self->name->str, (gssize) self->name->len)
                     : gn_tree_draft_intern (self->draft, GN_UNNAMED, -1);
  /* A complete event is written when it ends, so after those inside it. */
  slice.order = G_MAXUINT32 - list->len;
  g_array_append_val (list, slice);
}

static void
read_event (Reading *self)
{
  GnJson *json = self->json;
  gint64 start = NO_TIME, duration = 0;
  char phase = '\0';

  g_string_truncate (self->name, 0);
  g_string_truncate (self->pid, 0);
  g_string_truncate (self->tid, 0);
  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "ph"))
      phase = *gn_json_read_string (json);
    else if (gn_json_key_is (json, "ts"))
      start = read_time (json);
    else if (gn_json_key_is (json, "dur"))
      duration = read_time (json);
    else if (gn_json_key_is (json, "name"))
      read_text (json, self->name);
    else if (gn_json_key_is (json, "pid"))
      read_text (json, self->pid);
    else if (gn_json_key_is (json, "tid"))
      read_text (json, self->tid);

  if (phase != 'X' && phase != 'B' && phase != 'E')
    return;
  if (start == NO_TIME)
    gn_json_fail (json, GN_INPUT_ERROR_MALFORMED, _ ("An event has no time"));
  if (!gn_json_has_failed (json))
    add_event (self, phase, start, duration);
}

/* Its writer may leave a comma after the last event, and need not close the array.
 * Returns: whether it stopped between two events */
static gboolean
read_array_form (Reading *self)
{
  GnJson *json = self->json;

  gn_json_enter_array (json);
  while (gn_json_next_item (json))
    {
      if (gn_json_peek_byte (json) == ']' || gn_json_has_failed (json))
        return TRUE;
      read_event (self);
      if (gn_json_has_failed (json))
        return FALSE;
    }
  gn_json_expect_end (json);
  return TRUE;
}

static void
read_distribution (GnTrace *trace, GnJson *json)
{
  if (gn_json_peek (json) != GN_JSON_OBJECT || !gn_json_enter_object (json))
    return;
  while (gn_json_next_member (json))
    {
      gboolean is_rank = gn_json_key_is (json, "rank");
      double number =
          is_rank || gn_json_key_is (json, "world_size") ? gn_json_read_measurement (json) : NAN;

      if (!(number >= 0 && number < GN_MAX_RANKS))
        continue;
      if (is_rank)
        g_array_append_vals (trace->ranks, &(guint32){ (guint32) number }, 1);
      else
        trace->world_size = (guint) number;
    }
}

static void
read_browser_metadata (GnTrace *trace, GnJson *json)
{
  if (gn_json_peek (json) != GN_JSON_OBJECT || !gn_json_enter_object (json))
    return;
  while (gn_json_next_member (json))
    if (trace->date == NULL &&
        (gn_json_key_is (json, "trace-capture-datetime") || gn_json_key_is (json, "startTime")))
      {
        g_autofree char *text = gn_json_dup_scalar (json);

        trace->date = gn_parse_date (text);
      }
}

static void
read_base_time (GnTrace *trace, GnJson *json)
{
  guint64 nanoseconds;

  if (gn_json_read_scalar (json) && gn_parse_uint64 (json->text, json->length, &nanoseconds) &&
      nanoseconds / 1000 <= (guint64) MAX_TIME)
    trace->origin = (gint64) nanoseconds;
}

static void
read_object_form (Reading *self)
{
  GnJson *json = self->json;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "beginningOfTime"))
      self->trace->origin = read_time (json);
    else if (gn_json_key_is (json, "baseTimeNanoseconds"))
      read_base_time (self->trace, json);
    else if (gn_json_key_is (json, "metadata"))
      read_browser_metadata (self->trace, json);
    else if (gn_json_key_is (json, "distributedInfo"))
      read_distribution (self->trace, json);
    else if (gn_json_enter_list (json, "traceEvents"))
      while (gn_json_next_item (json))
        read_event (self);
    else if (self->draft != NULL && !gn_json_key_is (json, "displayTimeUnit") &&
             !gn_json_key_is (json, "systemTraceEvents") &&
             gn_run_get_fact (self->draft->run, json->text) == NULL)
      gn_json_read_fact (json, self->draft->run);
  gn_json_expect_end (json);
  self->trace->origin = MAX (self->trace->origin, 0);
}

gboolean
gn_trace_read (GnTrace *trace, GnSource *source, GnTreeDraft *draft, GError **error)
{
  g_autoptr (GnJson) json = gn_json_new (source);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autoptr (GString) pid = g_string_new (NULL);
  g_autoptr (GString) tid = g_string_new (NULL);
  g_autoptr (GError) failure = NULL;
  Reading self = { trace, draft, json, name, pid, tid };
  guint first_track = trace->tracks->len, n_ranks = trace->ranks->len;
  gboolean may_end = FALSE;

  g_hash_table_remove_all (trace->tracks_by_id);
  if (gn_json_peek (json) != GN_JSON_ARRAY)
    read_object_form (&self);
  else
    may_end = read_array_form (&self) && !gn_source_is_cut (source);
  for (guint i = first_track; i < trace->tracks->len && trace->ranks->len > n_ranks; i++)
    ((GnTrack *) trace->tracks->pdata[i])->rank = g_array_index (trace->ranks, guint32, n_ranks);

  if (gn_json_check (json, &failure))
    trace->n_closed_files++;
  else if (may_end && g_error_matches (failure, GN_INPUT_ERROR, GN_INPUT_ERROR_CUT))
    trace->n_unclosed_files++;
  else
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  return TRUE;
}

GDateTime *
gn_trace_dup_date (const GnTrace *self)
{
  GDateTime *date = gn_date_from_unix ((double) self->first / 1e9);

  if (date == NULL)
    date = gn_date_from_unix (((double) self->origin + (double) self->first) / 1e9);
  return date == NULL && self->date != NULL ? g_date_time_ref (self->date) : date;
}
