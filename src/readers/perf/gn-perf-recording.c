#include "config.h"

#include "readers/perf/gn-perf-recording.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-lines.h"
#include "io/parsers/gn-number.h"
#include "model/tree/gn-routine-name.h"
#include "readers/common/gn-tree-limits.h"
#include "readers/perf/gn-perf-syntax.h"
#include "readers/perf/gn-perf-unnamed.h"

#define SAMPLES_PER_REPORT 256

typedef struct
{
  GnPerfRecording *recording;
  const char *name;
  GArray *modules; /* guint32, by a routine's name: where it was first seen */
  double stated_last;
  GnPerfUnnamed *unnamed;

  /* The sample at hand. */
  gboolean is_open;
  gboolean has_stack; /* its frames are on lines of their own */
  gboolean is_closed; /* an empty line came after them */
  GnPerfSum sample;
  GArray *frames;     /* guint32 names, leaf first */
  guint32 unnamed_in; /* the module of a leaf that has no name, or GN_NONE */

  guint64 n_samples, n_frameless, n_lost, first_skipped;
  guint n_skipped;
} Reading;

GnPerfRecording *
gn_perf_recording_new (void)
{
  GnPerfRecording *self = g_new0 (GnPerfRecording, 1);

  self->threads = g_array_new (FALSE, FALSE, sizeof (GnPerfThread));
  self->events = g_array_new (FALSE, FALSE, sizeof (GnPerfEvent));
  self->sums = g_array_new (FALSE, FALSE, sizeof (GnPerfSum));
  self->nodes = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (GnPerfNode)), 1);
  self->names = gn_limited_builder_new ();
  self->warnings = g_ptr_array_new_with_free_func (g_free);
  self->first = self->last = NAN;
  gn_hash_index_init (&self->thread_index);
  gn_hash_index_init (&self->event_index);
  gn_hash_index_init (&self->sum_index);
  return self;
}

void
gn_perf_recording_free (GnPerfRecording *self)
{
  g_array_unref (self->threads);
  g_array_unref (self->events);
  g_array_unref (self->sums);
  g_array_unref (self->nodes);
  gn_tree_builder_free (self->names);
  g_ptr_array_unref (self->warnings);
  g_clear_error (&self->cut);
  g_free (self->date);
  g_free (self->host);
  g_free (self->cpu);
  g_free (self->command);
  gn_hash_index_clear (&self->thread_index);
  gn_hash_index_clear (&self->event_index);
  gn_hash_index_clear (&self->sum_index);
  g_free (self);
}

static guint32
intern (GnPerfRecording *self, GnPerfText text, const char *otherwise)
{
  return text.length > 0 ? gn_tree_builder_intern (self->names, text.text, (gssize) text.length)
                         : gn_tree_builder_intern (self->names, otherwise, -1);
}

static guint32
ensure_thread (GnPerfRecording *self, const GnPerfHeading *heading)
{
  GnHashProbe probe =
      gn_hash_index_probe (&self->thread_index, gn_hash_pair (heading->pid, heading->tid));
  GnPerfThread fresh = { heading->pid, heading->tid, intern (self, heading->command, ""),
                         heading->seconds, heading->seconds };
  guint32 row;

  while (gn_hash_index_next (&self->thread_index, &probe, &row))
    {
      GnPerfThread *thread = &g_array_index (self->threads, GnPerfThread, row);

      if (thread->pid != fresh.pid || thread->tid != fresh.tid)
        continue;
      fresh.first = thread->first;
      *thread = fresh;
      return row;
    }
  gn_hash_index_insert (&self->thread_index, &probe, self->threads->len);
  return g_array_append_val (self->threads, fresh)->len - 1;
}

static guint32
ensure_event (GnPerfRecording *self, const GnPerfHeading *heading, guint32 thread)
{
  gboolean has_period = !isnan (heading->period);
  GnPerfEvent fresh = { intern (self, heading->event, has_period ? "period" : "samples"), thread,
                        has_period };
  GnHashProbe probe = gn_hash_index_probe (&self->event_index, gn_hash_pair (fresh.name, 0));
  guint32 row;

  while (gn_hash_index_next (&self->event_index, &probe, &row))
    if (g_array_index (self->events, GnPerfEvent, row).name == fresh.name)
      return row;
  gn_hash_index_insert (&self->event_index, &probe, self->events->len);
  return g_array_append_val (self->events, fresh)->len - 1;
}

static void
add_sum (GnPerfRecording *self, const GnPerfSum *sample)
{
  GnHashProbe probe = gn_hash_index_probe (
      &self->sum_index, gn_hash_pair (gn_hash_pair (sample->thread, sample->event), sample->node));
  guint32 row;

  while (gn_hash_index_next (&self->sum_index, &probe, &row))
    {
      GnPerfSum *sum = &g_array_index (self->sums, GnPerfSum, row);

      if (sum->node == sample->node && sum->thread == sample->thread && sum->event == sample->event)
        {
          sum->value += sample->value;
          return;
        }
    }
  gn_hash_index_insert (&self->sum_index, &probe, self->sums->len);
  g_array_append_vals (self->sums, sample, 1);
}

static gboolean
names_module (const GnPerfFrame *frame)
{
  return frame->module.length > 0 && frame->symbol.length > 0 &&
         !g_str_has_prefix (frame->module.text, "inlined)") &&
         !g_str_has_prefix (frame->symbol.text, GN_UNKNOWN_ROUTINE);
}

static void
add_frame (Reading *self, const GnPerfFrame *frame)
{
  guint32 name = intern (self->recording, frame->symbol, GN_UNKNOWN_ROUTINE);

  while (self->modules->len <= name)
    g_array_append_vals (self->modules, &(guint32){ GN_NONE }, 1);
  if (g_array_index (self->modules, guint32, name) == GN_NONE && names_module (frame))
    g_array_index (self->modules, guint32, name) = intern (self->recording, frame->module, "");
  if (self->frames->len == 0)
    self->unnamed_in = frame->module.length > 0 &&
                               g_str_equal (gn_perf_recording_get_string (self->recording, name),
                                            GN_UNKNOWN_ROUTINE)
                           ? intern (self->recording, frame->module, "")
                           : GN_NONE;
  g_array_append_val (self->frames, name);
}

static void
finish_sample (Reading *self)
{
  GnPerfRecording *recording = self->recording;

  if (!self->is_open)
    return;
  self->is_open = FALSE;
  self->n_samples++;
  if (self->frames->len == 0)
    {
      self->n_frameless++;
      add_frame (self, &(GnPerfFrame){ 0 });
    }

  self->sample.node = GN_TREE_TOP;
  for (guint i = self->frames->len; i-- > 0;)
    {
      guint32 name = g_array_index (self->frames, guint32, i);
      GnPerfNode node = { self->sample.node, name, g_array_index (self->modules, guint32, name) };

      self->sample.node = gn_tree_builder_child (recording->names, node.parent, name);
      if (self->sample.node == recording->nodes->len)
        g_array_append_val (recording->nodes, node);
    }
  add_sum (recording, &self->sample);
  if (self->unnamed_in != GN_NONE)
    gn_perf_unnamed_add (self->unnamed, self->sample.node, self->unnamed_in);
}

static void
start_sample (Reading *self, const GnPerfHeading *heading)
{
  GnPerfRecording *recording = self->recording;
  guint32 thread = ensure_thread (recording, heading);
  GnPerfFrame frame;

  self->is_open = TRUE;
  self->has_stack = self->is_closed = FALSE;
  self->sample = (GnPerfSum){ thread, ensure_event (recording, heading, thread),
                              .value = isnan (heading->period) ? 1 : heading->period };
  recording->first = fmin (recording->first, heading->seconds);
  recording->last = fmax (recording->last, heading->seconds);
  g_array_set_size (self->frames, 0);
  if (gn_perf_find_frame (heading, &frame))
    add_frame (self, &frame);
}

static void
read_side_record (Reading *self, const char *line)
{
  const char *lost = strstr (line, "PERF_RECORD_LOST lost ");

  if (lost != NULL)
    self->n_lost += g_ascii_strtoull (lost + strlen ("PERF_RECORD_LOST lost "), NULL, 10);
}

/* "# KEY : VALUE" */
static void
read_comment (Reading *self, char *line)
{
  GnPerfRecording *recording = self->recording;
  const struct
  {
    const char *key;
    char **value;
  } facts[] = { { "captured on", &recording->date },
                { "hostname", &recording->host },
                { "cpudesc", &recording->cpu },
                { "cmdline", &recording->command } };
  char *key = line + 1, *value = strchr (line, ':');

  if (value == NULL)
    return;
  *value++ = '\0';
  g_strstrip (key);
  g_strstrip (value);
  for (gsize i = 0; i < G_N_ELEMENTS (facts); i++)
    if (g_str_equal (key, facts[i].key) && *facts[i].value == NULL)
      *facts[i].value = g_strdup (value);
  if (g_str_equal (key, "time of last sample") && g_ascii_strtod (value, NULL) > 0)
    self->stated_last = g_ascii_strtod (value, NULL);
}

/* Other text may look like a heading without a time, so those count only where all are such. */
static gboolean
parse_heading (Reading *self, const GnLine *line, GnPerfHeading *heading)
{
  GnPerfRecording *recording = self->recording;

  if (!gn_perf_parse_heading (line->text, line->length, heading))
    return FALSE;
  if (!isnan (heading->seconds))
    return TRUE;
  if (!isnan (recording->first))
    return FALSE;
  /* perf ends each field with a space. */
  return recording->events->len > 0 || heading->event.length > 0 ||
         line->text[line->length - 1] == ' ';
}

static void
read_stack_line (Reading *self, const GnPerfFrame *frame)
{
  if (!self->has_stack)
    g_array_set_size (self->frames, 0);
  self->has_stack = TRUE;
  self->is_closed = FALSE;
  add_frame (self, frame);
}

static void
read_line (Reading *self, GnLine *line)
{
  char first = *line->text;
  GnPerfHeading heading;
  GnPerfFrame frame;

  if (first == '\t' && self->is_open && gn_perf_parse_frame (line->text, line->length, &frame))
    read_stack_line (self, &frame);
  else if (line->text[strspn (line->text, " \t")] == '\0')
    self->is_closed = TRUE;
  else if (first == '#' && (line->text[1] == ' ' || line->length == 1))
    read_comment (self, line->text);
  else if (first == '|' || g_str_has_prefix (line->text, "PERF_RECORD_"))
    return; /* source code, and the end of a round */
  else if (first != '\t' && parse_heading (self, line, &heading))
    {
      finish_sample (self);
      if (gn_perf_is_side_record (&heading))
        read_side_record (self, line->text);
      else
        start_sample (self, &heading);
    }
  else if (first == ' ' && self->is_open)
    {
      /* A frame whose tab has become spaces; or else a source line, registers or the like. */
      if ((self->has_stack || self->frames->len == 0) &&
          gn_perf_parse_frame (line->text, line->length, &frame) && frame.module.length > 0)
        read_stack_line (self, &frame);
    }
  else if (self->recording->events->len > 0 || first == '\t')
    {
      /* It may be a damaged heading, whose frames are not those of the sample before. */
      if (first != '\t')
        finish_sample (self);
      if (self->n_skipped++ == 0)
        self->first_skipped = line->number;
    }
}

/* @cause: (transfer full) */
static void
warn (Reading *self, guint64 line, char *cause)
{
  g_ptr_array_add (self->recording->warnings, gn_input_message (self->name, line, cause));
  g_free (cause);
}

static void
warn_of_gaps (Reading *self)
{
  guint n_lost = MIN (self->n_lost, G_MAXUINT);
  char *unnamed = gn_perf_unnamed_finish (self->unnamed, self->n_samples);

  if (unnamed != NULL)
    warn (self, 0, unnamed);
  if (self->n_skipped > 0)
    warn (self, self->first_skipped,
          g_strdup_printf (ngettext ("%u line is not part of a sample, and was skipped",
                                     "%u lines are not part of a sample, and were skipped",
                                     self->n_skipped),
                           self->n_skipped));
  if (n_lost > 0)
    warn (self, 0,
          g_strdup_printf (ngettext ("perf lost %u sample while recording",
                                     "perf lost %u samples while recording", n_lost),
                           n_lost));
  if (self->n_frameless > self->n_samples / 2)
    warn (self, 0,
          g_strdup (_ ("Most samples name no routine; print them with “perf script -F "
                       "+ip,+sym,+dso”")));
}

/* perf ends a stack with an empty line, which an editor may have trimmed. A stack that reaches a
 * known root is whole all the same. Returns: whether the last sample shows a cut */
static gboolean
finish_last_sample (Reading *self)
{
  guint32 n_nodes = self->recording->nodes->len;
  gboolean is_unclosed = self->is_open && !self->is_closed;

  if (is_unclosed && self->frames->len == 0 && self->n_frameless <= self->n_samples / 2)
    return TRUE;
  finish_sample (self);
  return is_unclosed && self->has_stack && self->n_samples > 1 &&
         self->recording->nodes->len - n_nodes == self->frames->len;
}

gboolean
gn_perf_recording_read (GnPerfRecording *self, GnSource *source, GnPerfExtent extent,
                        GnPerfProgressFunc progress, gpointer data, GError **error)
{
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GArray) modules = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GnPerfUnnamed) unnamed = gn_perf_unnamed_new (self);
  Reading reading = { self, gn_source_get_name (source), modules, NAN, unnamed, .frames = frames };
  guint64 next_report = SAMPLES_PER_REPORT;
  g_autoptr (GError) failure = NULL;
  gboolean is_cut = FALSE;
  GnLine line = { 0 };

  while (gn_lines_next (lines, &line))
    {
      /* Only the end of a module shows that a last line is whole. */
      if ((is_cut = !line.ended && !g_str_has_suffix (g_strchomp (line.text), ")")))
        break;
      line.length = line.ended ? line.length : strlen (line.text);
      read_line (&reading, &line);
      if (extent == GN_PERF_READ_SPAN && reading.is_open && !isnan (reading.stated_last))
        {
          self->last = reading.stated_last;
          return TRUE;
        }
      if (reading.n_samples >= next_report && progress != NULL && reading.stated_last > self->first)
        {
          progress ((self->last - self->first) / (reading.stated_last - self->first), data);
          next_report += SAMPLES_PER_REPORT;
        }
    }

  is_cut |= finish_last_sample (&reading);
  warn_of_gaps (&reading);
  if (gn_lines_check (lines, &failure) && is_cut)
    gn_input_fail (&failure, GN_INPUT_ERROR_CUT, reading.name, line.number,
                   _ ("The file is cut short"));
  if (gn_error_is_cut (failure))
    self->cut = g_steal_pointer (&failure);
  return gn_check_failure (failure, error) &&
         gn_limited_builder_check (self->names, reading.name, error);
}
