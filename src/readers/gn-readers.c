/* The table of formats, and the choice among them. */

#include "config.h"

#include "readers/gn-reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/parsers/gn-lines.h"
#include "readers/gn-foreign.h"

#define HEAD_SIZE (16 * 1024)
/* For a named file: a header may be wider than the head, or a program's output stand above it. */
#define LONG_HEAD_SIZE (1024 * 1024)
/* Most formats are found below any text, but JSON, .cali and TAU are known by how they start. So a
 * title ends at the first line that starts like one of them, or is a member of a JSON object, whose
 * inside must not pass for a whole. */
#define AFTER_TITLE "^[ \\t]*(\\{|\\[\\s*\\{|\".*\":|__rec=|\\d+ templated_functions)"

/* One row a format. Of two that are equally sure of a file, the earlier gets it. */
#define READERS(ROW)                                                                               \
  ROW (gn_hpctoolkit_reader)                                                                       \
  ROW (gn_pstats_reader)                                                                           \
  ROW (gn_futile_reader)                                                                           \
  ROW (gn_phase_timings_reader)                                                                    \
  ROW (gn_timemory_reader)                                                                         \
  ROW (gn_sweep_folder_reader)                                                                     \
  ROW (gn_rocprof_reader)                                                                          \
  ROW (gn_rocprof_trace_reader)                                                                    \
  ROW (gn_kernel_tuner_reader)                                                                     \
  ROW (gn_nvidia_reader)                                                                           \
  ROW (gn_aggregated_reader)                                                                       \
  ROW (gn_power_csv_reader)                                                                        \
  ROW (gn_power_monitor_reader)                                                                    \
  ROW (gn_tidy_reader)                                                                             \
  ROW (gn_timings_reader)                                                                          \
  ROW (gn_caliper_json_reader)                                                                     \
  ROW (gn_cali_reader)                                                                             \
  ROW (gn_hatchet_reader)                                                                          \
  ROW (gn_speedscope_reader)                                                                       \
  ROW (gn_chrome_trace_reader)                                                                     \
  ROW (gn_tau_reader)                                                                              \
  ROW (gn_rocpd_reader)                                                                            \
  ROW (gn_nsys_reader)                                                                             \
  ROW (gn_cube_reader)                                                                             \
  ROW (gn_perf_reader)                                                                             \
  ROW (gn_gprof_reader)                                                                            \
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
      *match = matches[i] = readers[i]->sniff != NULL ? readers[i]->sniff (probe) : GN_MATCH_NO;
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

/* Blanks the title in @head, which is the probe's. Returns: how many of its lines had text */
static guint
hide_title (GnEntry *self, char *head, GnSource *source)
{
  g_autoptr (GRegex) regex =
      g_regex_new (AFTER_TITLE, G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF | G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) found = NULL;
  guint n_lines = 0;
  int size = 0;

  if (g_regex_match (regex, head, 0, &found))
    g_match_info_fetch_pos (found, 0, &size, NULL);
  for (char *line = head; (line += strspn (line, " \t\r\n")) < head + size; n_lines++)
    memset (line, ' ', strcspn (line, "\r\n"));
  self->title_size = size;
  gn_source_hide_title (source, size);
  return n_lines;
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

/* Returns: FALSE if the head is text, but not valid, which may be why no reader is sure of it */
static gboolean
check_encoding (const GnProbe *probe, GnSource *source, GError **error)
{
  g_autoptr (GnLines) lines = NULL;
  GnLine line;

  if (strlen (probe->head) < probe->length || g_utf8_validate (probe->head, -1, NULL))
    return TRUE;
  gn_source_set_lenient (source, FALSE);
  lines = gn_lines_new (source);
  for (gsize size = 0; size < probe->length && gn_lines_next (lines, &line);)
    size += line.length + 1;
  return gn_lines_check (lines, error);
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
  if (reader == NULL && self->is_input && (n_title_lines = hide_title (self, head, source)) > 0)
    reader = choose_reader (probe, source, &match);

  self->hint = probe->hint;
  if (n_title_lines > GN_MAX_TITLE_LINES && match == GN_MATCH_YES)
    refuse_long_title (self, reader, n_title_lines);
  else if (advice != NULL && !is_sure (match))
    refuse_other_profiler (self, advice);
  else if (match == GN_MATCH_YES ||
           (match == GN_MATCH_LOOSE && self->is_input && n_title_lines == 0))
    {
      self->state = GN_ENTRY_PROFILE;
      self->reader = reader;
    }
  else if (match == GN_MATCH_COMPANION)
    gn_entry_set_aside (self, GN_ENTRY_COMPANION, probe->cause);
  else if (((self->is_input || match == GN_MATCH_LOOSE) &&
            !check_encoding (probe, source, &error)) ||
           gn_source_read (source, &byte, 1, &error) < 0)
    gn_entry_set_unreadable (self, error);
  else if (gn_source_is_cut (source))
    gn_entry_set_aside (self, GN_ENTRY_UNREADABLE, _ ("The file is cut short"));
  else if (is_blank)
    gn_entry_set_aside (self, GN_ENTRY_UNSUITABLE, _ ("The file is empty"));
  else
    gn_entry_set_aside (self, GN_ENTRY_FOREIGN, description);
}

void
gn_entry_sniff (GnEntry *self)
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

  source = gn_entry_open (self);
  gn_source_set_lenient (source, TRUE);
  length = gn_source_read (source, head, HEAD_SIZE, &error);
  if (length < 0)
    {
      gn_entry_set_unreadable (self, error);
      return;
    }
  head[length] = '\0';
  recognise (self, &(GnProbe){ head, length, length < HEAD_SIZE, self->basename }, head, source);
}
