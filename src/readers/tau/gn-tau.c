/* TAU's profile.RANK.CONTEXT.THREAD files, in one folder or in a MULTI__ folder for each metric.
 *
 * Whole call paths give a tree. Paths that TAU cut to their last parts, or none at all, give exact
 * routines and an estimated tree. Samples, parameters, call sites and user events are left out.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-date.h"
#include "io/parsers/gn-lines.h"
#include "io/parsers/gn-number.h"
#include "readers/common/gn-rank-files.h"
#include "readers/common/gn-tree-draft.h"
#include "readers/tau/gn-tau-files.h"

#define SIGNATURE " templated_functions"
#define ARROW " => "

typedef struct
{
  guint32 name, file, line;
} Timer;

typedef struct
{
  guint first, length; /* of its path, in the timers */
  double calls, exclusive, inclusive;
} Row;

typedef struct
{
  GnTreeDraft *draft;
  gboolean is_graph, needs_graph;
  gboolean has_facts, has_signal;
  gboolean skips_cut_files; /* half a file would skew the means over the whole ones */
  GPtrArray *lost;          /* utf8: why files were left out */

  /* Of the current file. */
  GArray *timers, *rows;
  GHashTable *callees;
} Reading;

static GnMatch
sniff (GnProbe *probe)
{
  const char *start = probe->head + strspn (probe->head, " \t\r\n");
  gsize n_digits = strspn (start, "0123456789");

  return n_digits > 0 && g_str_has_prefix (start + n_digits, SIGNATURE) ? GN_MATCH_YES
                                                                        : GN_MATCH_NO;
}

static void
add_fact (Reading *self, const char *name, const char *value)
{
  static const char *const wanted[] = {
    "Executable", "Command Line",       "CWD",        "Hostname",    "CPU Type",
    "CPU Cores",  "Local Time",         "OS Release", "TAU Version", "TAU Config",
    "username",   "TAU_CALLPATH_DEPTH", NULL,
  };
  static const char *const entities[][2] = {
    { "&lt;", "<" }, { "&gt;", ">" }, { "&quot;", "\"" }, { "&apos;", "'" }, { "&amp;", "&" },
  };
  g_autofree char *text = g_strdup (value);

  if (!g_strv_contains (wanted, name))
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (entities); i++)
    {
      g_auto (GStrv) pieces = g_strsplit (text, entities[i][0], -1);

      g_free (text);
      text = g_strjoinv (entities[i][1], pieces);
    }
  gn_run_add_fact (self->draft->run, name, text);
}

/* Returns: (nullable): what stands between @open and @close after @cursor, which moves past it */
static char *
cut_between (char **cursor, const char *open, const char *close)
{
  char *start = strstr (*cursor, open);
  char *end = start != NULL ? strstr (start, close) : NULL;

  if (end == NULL)
    return NULL;
  *end = '\0';
  *cursor = end + strlen (close);
  return start + strlen (open);
}

/* The start has microseconds; versions without it give the time in words. */
static void
note_date (GnRun *run, const char *name, const char *value)
{
  g_autoptr (GDateTime) date = NULL;

  if (g_str_equal (name, "Starting Timestamp"))
    date = gn_date_from_unix (g_ascii_strtod (value, NULL) / G_USEC_PER_SEC);
  else if (gn_run_get_date (run) == NULL &&
           (g_str_equal (name, "Local Time") || g_str_equal (name, "UTC Time")))
    date = gn_parse_date (value);
  gn_run_set_date (run, date);
}

/* With TAU_TRACK_SIGNALS, a process that dies still writes its profile, and names the signal. */
static void
note_signal (Reading *self, const char *metadata)
{
  if (self->has_signal || strstr (metadata, "<name>SIGNAL</name>") == NULL)
    return;
  self->has_signal = TRUE;
  gn_run_set_unfinished (self->draft->run);
  gn_run_warn (self->draft->run, _ ("The run is unfinished: a signal ended the program"));
}

static void
read_metadata (Reading *self, char *text)
{
  const char *name, *value;

  note_signal (self, text);
  while (!self->has_facts && (name = cut_between (&text, "<name>", "</name>")) != NULL &&
         (value = cut_between (&text, "<value>", "</value>")) != NULL)
    {
      add_fact (self, name, value);
      note_date (self->draft->run, name, value);
    }
  self->has_facts = TRUE;
}

/* Takes "name [{file} {line,column}-{line,column}]". */
static Timer
parse_timer (Reading *self, char *text)
{
  Timer timer = { .file = GN_NONE };
  char *place = strstr (text, " [{");
  char *end = place != NULL ? strstr (place, "} {") : NULL;

  if (end != NULL)
    timer.line = MIN (g_ascii_strtoull (end + strlen ("} {"), NULL, 10), G_MAXUINT32);
  if (timer.line > 0)
    timer.file = gn_tree_draft_intern (self->draft, place + 3, end - place - 3);
  if (place != NULL)
    *place = '\0';
  timer.name = gn_tree_draft_intern (self->draft, g_strstrip (text), -1);
  return timer;
}

static void
add_row (Reading *self, char *path, Row row)
{
  row.first = self->timers->len;
  for (char *next; path != NULL; path = next, row.length++)
    {
      Timer timer;

      next = strstr (path, ARROW);
      if (next != NULL)
        {
          *next = '\0';
          next += strlen (ARROW);
        }
      timer = parse_timer (self, path);
      g_array_append_val (self->timers, timer);
      if (row.length > 0)
        g_hash_table_add (self->callees, GUINT_TO_POINTER (timer.name));
    }
  g_array_append_val (self->rows, row);
}

/* Rows of these groups split up time that a plain timer holds too. */
static gboolean
repeats_a_timer (const char *groups)
{
  return strstr (groups, "TAU_SAMPLE") != NULL || strstr (groups, "TAU_UNWIND") != NULL ||
         strstr (groups, "TAU_PARAM") != NULL || strstr (groups, "TAU_CALLSITE") != NULL;
}

/* Takes `"name" calls subroutines exclusive inclusive profile-calls GROUP="A|B"`. */
static gboolean
read_row (Reading *self, char *text)
{
  char *groups = g_strrstr (text, " GROUP=\"");
  double numbers[4];
  char *quote;
  const char *word;

  if (groups != NULL)
    *groups++ = '\0';
  quote = strrchr (text, '"');
  if (*text != '"' || quote == text)
    return FALSE;
  *quote = '\0';

  word = quote + 1;
  for (gsize i = 0, length; i < G_N_ELEMENTS (numbers); i++, word += length)
    {
      word += strspn (word, " \t");
      length = strcspn (word, " \t");
      if (!gn_parse_double (word, length, &numbers[i]))
        return FALSE;
    }
  if (groups == NULL || !repeats_a_timer (groups))
    add_row (self, text + 1, (Row){ 0, 0, numbers[0], numbers[2], numbers[3] });
  return TRUE;
}

static const Timer *
path_of (Reading *self, const Row *row)
{
  return &g_array_index (self->timers, Timer, row->first);
}

static gboolean
starts_at_root (Reading *self, const Row *row)
{
  return !g_hash_table_contains (self->callees, GUINT_TO_POINTER (path_of (self, row)->name));
}

static gboolean
has_whole_paths (Reading *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);

      if (row->length > 1 && !starts_at_root (self, row))
        return FALSE;
    }
  return self->rows->len < 2 || g_hash_table_size (self->callees) > 0;
}

static void
add_rows (Reading *self, guint metric, guint32 location)
{
  for (guint i = 0; i < self->rows->len; i++)
    {
      const Row *row = &g_array_index (self->rows, Row, i);
      const Timer *path = path_of (self, row);
      GnSample sample = { location, GN_TREE_TOP, row->inclusive, row->exclusive, row->calls };

      if (self->is_graph && row->length > 1)
        gn_tree_draft_add_edge (self->draft, metric, location, path[row->length - 2].name,
                                path[row->length - 1].name, row->inclusive, row->calls);
      else if (self->is_graph || starts_at_root (self, row))
        {
          for (guint j = 0; j < row->length; j++)
            {
              sample.node = gn_tree_draft_child (self->draft, sample.node, path[j].name);
              gn_tree_builder_set_source (self->draft->builder, sample.node, path[j].file,
                                          path[j].line);
            }
          gn_tree_draft_add_sample (self->draft, metric, &sample);
        }
    }
}

static guint
read_metric (Reading *self, char *first_line)
{
  char *multi = strstr (first_line, "_MULTI_");
  GnMetricInfo info = { multi != NULL ? g_strstrip (multi + strlen ("_MULTI_")) : "TIME" };

  if (g_str_has_suffix (info.name, "TIME") || g_str_has_suffix (info.name, "TIMERS") ||
      g_str_equal (info.name, "GET_TIME_OF_DAY"))
    info.unit = "us";
  else if (g_str_has_prefix (info.name, "PAPI_"))
    info.unit = "";
  return gn_tree_draft_metric (self->draft, &info);
}

static gboolean
read_rows (Reading *self, GnLines *lines, const char *name, guint *metric, GError **error)
{
  guint64 n_left = G_MAXUINT64;
  gboolean has_count = FALSE;
  GnLine line = { 0 };

  while (n_left > 0 && gn_lines_next (lines, &line))
    {
      char *text = g_strchug (line.text);

      if (*text == '#')
        read_metadata (self, text);
      else if (*text == '\0')
        continue;
      else if (!has_count)
        {
          has_count = TRUE;
          n_left = g_ascii_strtoull (text, NULL, 10);
          *metric = read_metric (self, text);
        }
      /* A row's groups come last, and say whether it counts. */
      else if ((line.ended || g_pattern_match_simple ("* GROUP=\"*\"", g_strchomp (text))) &&
               read_row (self, text))
        n_left--;
      else
        return gn_line_fail (&line, name,
                             _ ("Expected a timer’s name in quotes, and then its numbers"), error);
    }
  return n_left == 0 || (gn_lines_check (lines, error) &&
                         gn_input_fail (error, GN_INPUT_ERROR_CUT, name, line.number,
                                        _ ("The file is cut short")));
}

static gboolean
read_file (Reading *self, GnEntry *file, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (self->draft->job, file);
  g_autoptr (GnLines) lines = gn_lines_new (source);
  guint32 rank = 0, thread = 0;
  guint metric = GN_NONE;
  GError *failure = NULL;

  g_array_set_size (self->timers, 0);
  g_array_set_size (self->rows, 0);
  g_hash_table_remove_all (self->callees);
  gn_tau_parse_basename (file->basename, &rank, &thread);
  read_rows (self, lines, file->name, &metric, &failure);

  if (self->skips_cut_files && failure != NULL && gn_error_is_cut (failure))
    {
      g_ptr_array_add (self->lost, g_strdup (failure->message));
      g_error_free (failure);
      return TRUE;
    }

  gn_tree_draft_declare_rank_of (self->draft, metric, rank);
  self->needs_graph = !self->is_graph && !has_whole_paths (self);
  add_rows (self, metric, gn_tree_draft_location (self->draft, rank, thread));
  return gn_tree_draft_accept_cut (self->draft, failure, error);
}

static gboolean
read_files (Reading *self, GPtrArray *files, GError **error)
{
  g_ptr_array_set_size (self->lost, 0);
  self->needs_graph = FALSE;
  for (guint i = 0; i < files->len && !self->needs_graph; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);

      if (file->state != GN_ENTRY_PROFILE)
        g_ptr_array_add (self->lost, g_strdup (file->problem));
      else if (!read_file (self, file, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GArray) timers = g_array_new (FALSE, FALSE, sizeof (Timer));
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_autoptr (GHashTable) callees = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) lost = g_ptr_array_new_with_free_func (g_free);
  Reading self = { draft,        .skips_cut_files = TRUE, .lost = lost, .timers = timers,
                   .rows = rows, .callees = callees };
  gboolean ok = read_files (&self, job->files, error);

  if (ok && lost->len == job->files->len)
    {
      self.skips_cut_files = FALSE;
      ok = read_files (&self, job->files, error);
    }
  if (ok && self.needs_graph)
    {
      gn_tree_draft_start_graph (draft);
      self.is_graph = TRUE;
      ok = read_files (&self, job->files, error);
    }
  if (!ok || !gn_tree_draft_finish (draft, error))
    return FALSE;

  for (guint i = 0; i < lost->len; i++)
    gn_report_lost_file (draft->run, lost->pdata[i]);
  gn_report_missing_ranks_of_tree (job, draft->run, gn_tau_count_ranks (job->files));
  gn_tau_report_missing_thread (job, draft->run);
  return TRUE;
}

const GnReader gn_tau_reader = {
  .id = "tau",
  .title = N_ ("TAU profiles"),
  .sniff = sniff,
  .claim = gn_tau_claim,
  .group = gn_tau_group,
  .read = read_job,
};
