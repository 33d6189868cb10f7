/* The table of formats, and the choice among them. */

#include "config.h"

#include "readers/gn-reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "readers/gn-foreign.h"

#define HEAD_SIZE (16 * 1024)
/* For a named file: a header may be wider than the head, or a program's output stand above it. */
#define LONG_HEAD_SIZE (1024 * 1024)
/* More lines may be a damaged part of the profile, so they are found, but not passed over. */
#define MAX_TITLE_LINES 8
#define MAX_SEARCHED_LINES 50

/* One row a format. Of two that are equally sure of a file, the earlier gets it. */
#define READERS(ROW)                                                                               \
  ROW (gn_futile_reader)                                                                           \
  ROW (gn_phase_timings_reader)                                                                    \
  ROW (gn_timemory_reader)                                                                         \
  ROW (gn_sweep_folder_reader)                                                                     \
  ROW (gn_rocprof_reader)                                                                          \
  ROW (gn_kernel_tuner_reader)                                                                     \
  ROW (gn_nvidia_reader)                                                                           \
  ROW (gn_aggregated_reader)                                                                       \
  ROW (gn_tidy_reader)                                                                             \
  ROW (gn_caliper_json_reader)                                                                     \
  ROW (gn_cali_reader)                                                                             \
  ROW (gn_hatchet_reader)                                                                          \
  ROW (gn_speedscope_reader)                                                                       \
  ROW (gn_chrome_trace_reader)                                                                     \
  ROW (gn_tau_reader)                                                                              \
  ROW (gn_cube_reader)                                                                             \
  ROW (gn_callgrind_reader)                                                                        \
  ROW (gn_folded_reader)

#define DECLARE(reader) extern const GnReader reader;
#define LIST(reader) &(reader),

READERS (DECLARE)

static const GnReader *const readers[] = { READERS (LIST) NULL };

#define N_READERS (G_N_ELEMENTS (readers) - 1)

const GnReader *const *
gn_readers_get (void)
{
  return readers;
}

static gboolean
is_sure (GnMatch match)
{
  return match == GN_MATCH_YES || match == GN_MATCH_COMPANION;
}

/* Returns: (nullable): the reader that has the best claim, with that in @match */
static const GnReader *
choose_reader (GnProbe *probe, GnSource *source, GnMatch *match)
{
  GnMatch matches[N_READERS];
  const GnReader *loose = NULL;

  for (gsize i = 0; i < N_READERS; i++)
    {
      *match = matches[i] = readers[i]->sniff (probe);
      if (is_sure (*match))
        return readers[i];
      g_clear_pointer (&probe->hint, g_free);
    }

  for (gsize i = 0; i < N_READERS; i++)
    {
      *match = matches[i] == GN_MATCH_MAYBE ? readers[i]->confirm (probe, source) : matches[i];
      if (is_sure (*match))
        return readers[i];
      g_clear_pointer (&probe->hint, g_free);
      if (*match == GN_MATCH_LOOSE && loose == NULL)
        loose = readers[i];
    }
  *match = loose != NULL ? GN_MATCH_LOOSE : GN_MATCH_NO;
  return loose;
}

/* Returns: (nullable) */
static const GnReader *
choose_by_long_head (GnProbe *probe, GnSource *source, GnMatch *match)
{
  g_autofree char *head = g_malloc (LONG_HEAD_SIZE + 1);
  GnProbe longer = { head, .basename = probe->basename };
  const GnReader *reader;
  gssize length;

  gn_source_rewind (source);
  length = gn_source_read (source, head, LONG_HEAD_SIZE, NULL);
  if (length < 0)
    return NULL;
  head[length] = '\0';
  longer.length = length;
  longer.is_whole = length < LONG_HEAD_SIZE;
  reader = choose_reader (&longer, source, match);
  probe->hint = longer.hint;
  probe->cause = longer.cause;
  return reader;
}

/* Whether the @length bytes at @line are a piece of JSON, whose inside must not pass for a whole.
 */
static gboolean
is_json (const char *line, gsize length)
{
  return *line == '{' || (*line == '"' && memmem (line, length, "\":", 2) != NULL);
}

/* Many formats are known by how they start, and a title or a log's lines may stand above that.
 * Blanks those in @head, which is the probe's. @n_lines: (out): how many. Returns: (nullable) */
static const GnReader *
choose_below_title (GnEntry *self, GnProbe *probe, char *head, GnSource *source, guint *n_lines)
{
  char *line = head;

  for (guint i = 1; i <= MAX_SEARCHED_LINES; i++)
    {
      const GnReader *reader;
      GnMatch match;
      gsize length;

      line += strspn (line, " \t\r\n");
      length = strcspn (line, "\r\n");
      if (is_json (line, length) || line[length] == '\0')
        break;
      memset (line, ' ', length);
      line += length;
      gn_source_hide_title (source, line - head);
      reader = choose_reader (probe, source, &match);
      if (match == GN_MATCH_YES)
        {
          self->title_size = line - head;
          *n_lines = i;
          return reader;
        }
      g_clear_pointer (&probe->hint, g_free);
    }
  return NULL;
}

static void
refuse_long_title (GnEntry *self, const GnReader *reader, guint n_lines)
{
  /* Translators: %s is the name of a file format */
  g_autofree char *cause = g_strdup_printf (
      ngettext ("%u line of other text stands above the profile (%s); remove it",
                "%u lines of other text stand above the profile (%s); remove them", n_lines),
      n_lines, _ (reader->title));

  gn_entry_set_aside (self, GN_ENTRY_UNREADABLE, cause);
}

static void
refuse_other_profiler (GnEntry *self, const char *advice)
{
  g_free (self->hint);
  self->hint = g_strdup (GN_HINT_OTHER_PROFILER);
  gn_entry_set_aside (self, GN_ENTRY_FOREIGN, advice);
}

static void
recognise (GnEntry *self, GnProbe *probe, char *head, GnSource *source)
{
  GnMatch match;
  const GnReader *reader = choose_reader (probe, source, &match);
  g_autoptr (GError) error = NULL;
  gboolean is_blank = probe->is_whole && strspn (head, " \t\r\n") == probe->length;
  /* Now, since the search for a title blanks the head. */
  const char *advice = is_sure (match) ? NULL : gn_foreign_identify (probe);
  const char *description = is_sure (match) ? NULL : gn_foreign_describe (probe);
  guint n_title_lines = 0;
  char byte;

  if (reader == NULL && self->is_input && !probe->is_whole)
    reader = choose_by_long_head (probe, source, &match);
  if (reader == NULL && self->is_input &&
      (reader = choose_below_title (self, probe, head, source, &n_title_lines)) != NULL)
    match = GN_MATCH_YES;

  self->hint = probe->hint;
  if (n_title_lines > MAX_TITLE_LINES)
    refuse_long_title (self, reader, n_title_lines);
  else if (advice != NULL && !is_sure (match))
    refuse_other_profiler (self, advice);
  else if (match == GN_MATCH_YES || (match == GN_MATCH_LOOSE && self->is_input))
    {
      self->state = GN_ENTRY_PROFILE;
      self->reader = reader;
    }
  else if (match == GN_MATCH_COMPANION)
    gn_entry_set_aside (self, GN_ENTRY_COMPANION, probe->cause);
  else if (gn_source_read (source, &byte, 1, &error) < 0)
    gn_entry_set_unreadable (self, error);
  else if (gn_source_is_cut (source))
    gn_entry_set_aside (self, GN_ENTRY_UNREADABLE, _ ("The file is cut short"));
  else if (is_blank)
    gn_entry_set_aside (self, GN_ENTRY_UNSUITABLE, _ ("The file is empty"));
  else
    gn_entry_set_aside (self, GN_ENTRY_FOREIGN, description);
}

void
gn_entry_sniff (GnEntry *self, GCancellable *cancellable)
{
  g_autoptr (GnSource) source = NULL;
  g_autoptr (GError) error = NULL;
  char head[HEAD_SIZE + 1];
  gssize length;

  if (self->state != GN_ENTRY_UNSEEN || self->children != NULL)
    return;
  /* Not opening it also spares the files of /proc, where a read can wait for ever. */
  if (self->size == 0 && g_file_is_native (self->file))
    {
      gn_entry_set_aside (self, GN_ENTRY_UNSUITABLE, _ ("The file is empty"));
      return;
    }

  source = gn_source_new (self->file, self->name, cancellable);
  length = gn_source_read (source, head, HEAD_SIZE, &error);
  if (length < 0)
    {
      gn_entry_set_unreadable (self, error);
      return;
    }
  head[length] = '\0';
  recognise (self, &(GnProbe){ head, length, length < HEAD_SIZE, self->basename }, head, source);
}
