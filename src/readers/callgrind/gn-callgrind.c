/* Callgrind's format, which Cachegrind, Xdebug and pyprof2calltree write too.
 *
 * It is a graph: each function has its own cost, and the inclusive cost of each call that it makes.
 * Functions of one name are merged, and costs by line or instruction are summed. The files
 * of one process are one run.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-lines.h"
#include "io/parsers/gn-number.h"
#include "model/tree/gn-call-cycles.h"
#include "readers/callgrind/gn-callgrind-events.h"
#include "readers/callgrind/gn-callgrind-groups.h"

#define BLANKS " \t"

typedef enum
{
  TABLE_FUNCTIONS,
  TABLE_FILES,
  TABLE_OBJECTS,
  N_TABLES,
} Table;

typedef struct
{
  GnTreeDraft *draft;
  const char *name;             /* of the file */
  GHashTable *tables[N_TABLES]; /* from the file's ids to strings */
  GnCostEvents *events;
  guint n_positions, line_position;
  guint32 thread;

  guint32 function, file, object, callee;
  gint64 source_line;
  gboolean needs_source, is_in_call;
  double n_calls;

  const char *closing_key; /* (nullable): the header with which the file's writer ends each part */
  gboolean awaits_closing;
  guint64 line;
  GError *error;
} Reading;

static GnMatch
sniff (GnProbe *probe)
{
  if (gn_callgrind_find_line (probe->head, "# callgrind format") == NULL &&
      (gn_callgrind_find_line (probe->head, "events:") == NULL ||
       gn_callgrind_find_line (probe->head, "fn=") == NULL))
    return GN_MATCH_NO;
  probe->hint = gn_callgrind_dup_hint (probe->head);
  return GN_MATCH_YES;
}

static void
fail (Reading *self, GnInputError code, const char *cause)
{
  if (self->error == NULL)
    gn_input_fail (&self->error, code, self->name, self->line, "%s", cause);
}

/* Returns: the length of the word that @cursor is moved to, or 0 at the end */
static gsize
find_word (const char **cursor)
{
  *cursor += strspn (*cursor, BLANKS);
  return strcspn (*cursor, BLANKS);
}

static double
parse_number (Reading *self, const char *word, gsize length)
{
  double value = 0;
  char *end;

  if (length > 2 && word[0] == '0' && word[1] == 'x')
    {
      value = (double) g_ascii_strtoull (word, &end, 16);
      if (end == word + length)
        return value;
    }
  if (gn_parse_double (word, length, &value) && isfinite (value))
    return value;
  fail (self, GN_INPUT_ERROR_MALFORMED, _ ("Expected a number"));
  return 0;
}

static guint32
get_location (Reading *self)
{
  return gn_tree_draft_location (self->draft, 0, self->thread);
}

static guint32
get_routine (Reading *self, guint32 name)
{
  return gn_tree_draft_child (self->draft, GN_TREE_TOP, name);
}

static GnCostEvent *
get_event (Reading *self, guint index)
{
  return &g_array_index (self->events->items, GnCostEvent, index);
}

static void
flush_function (Reading *self)
{
  for (guint i = 0; self->function != GN_NONE && i < self->events->items->len; i++)
    {
      GnCostEvent *event = get_event (self, i);
      GnSample sample = { get_location (self), get_routine (self, self->function),
                          event->own + event->called, event->own, 0 };

      gn_tree_draft_add_sample (self->draft, event->metric, &sample);
      event->own = event->called = 0;
    }
}

static void
add_call (Reading *self, GnCostEvent *event)
{
  guint32 location = get_location (self);

  if (self->callee != self->function)
    event->called += event->cost;
  gn_tree_draft_add_edge (self->draft, event->metric, location, self->function, self->callee,
                          event->cost, self->n_calls);
  gn_tree_draft_add_sample (
      self->draft, event->metric,
      &(GnSample){ location, get_routine (self, self->callee), 0, 0, self->n_calls });
}

static void
move_to_line (Reading *self, const char *word, gsize length)
{
  gboolean is_relative = *word == '+' || *word == '-';
  double number;

  if (*word == '*')
    return;
  number = parse_number (self, word + is_relative, length - is_relative);
  if (is_relative)
    number = (double) self->source_line + (*word == '-' ? -number : number);
  self->source_line = (gint64) CLAMP (number, 0, G_MAXINT32);
}

static void
read_costs (Reading *self, const char *text)
{
  gsize length;

  if (self->function == GN_NONE || self->events->n_recorded == 0)
    {
      fail (self, GN_INPUT_ERROR_MALFORMED, _ ("A cost comes before “events:” and “fn=”"));
      return;
    }
  for (guint i = 0; i < self->n_positions && (length = find_word (&text)) > 0; i++, text += length)
    if (i == self->line_position)
      move_to_line (self, text, length);
  if (self->needs_source && self->file != GN_NONE)
    gn_tree_builder_set_source (self->draft->builder, get_routine (self, self->function),
                                self->file, (guint32) self->source_line);
  self->needs_source = FALSE;

  gn_cost_events_settle (self->events);
  for (guint i = 0; i < self->events->n_recorded; i++, text += length)
    get_event (self, i)->cost =
        (length = find_word (&text)) > 0 ? parse_number (self, text, length) : 0;
  gn_cost_events_derive (self->events);
  for (guint i = 0; i < self->events->items->len; i++)
    if (self->is_in_call)
      add_call (self, get_event (self, i));
    else
      get_event (self, i)->own += get_event (self, i)->cost;
  if (find_word (&text) > 0)
    fail (self, GN_INPUT_ERROR_MALFORMED, _ ("The line has more costs than there are events"));
  self->is_in_call = FALSE;
}

/* Takes "(7) name", "(7)" or "name". Returns: the string, or GN_NONE for an unknown file or object
 */
static guint32
read_name (Reading *self, Table table, const char *text)
{
  gsize n_digits;
  gpointer key, name;

  text += strspn (text, BLANKS);
  n_digits = *text == '(' ? strspn (text + 1, "0123456789") : 0;
  key = n_digits > 0 ? GSIZE_TO_POINTER (g_ascii_strtoull (text + 1, NULL, 10)) : NULL;
  if (n_digits > 0 && text[n_digits + 1] == ')')
    text += n_digits + 2 + strspn (text + n_digits + 2, BLANKS);
  else
    n_digits = 0;

  if (n_digits > 0 && *text == '\0')
    {
      if (g_hash_table_lookup_extended (self->tables[table], key, NULL, &name))
        return GPOINTER_TO_UINT (name);
      /* Some writers use the id of an object or a file without its name, and no cost hangs on it.
       */
      if (table == TABLE_FUNCTIONS)
        fail (self, GN_INPUT_ERROR_MALFORMED, _ ("A name’s id has not been defined"));
      return GN_NONE;
    }

  name = GUINT_TO_POINTER (table != TABLE_FUNCTIONS && g_str_equal (text, "???")
                               ? GN_NONE
                               : gn_tree_draft_intern (self->draft, text, -1));
  if (n_digits > 0)
    g_hash_table_insert (self->tables[table], key, name);
  return GPOINTER_TO_UINT (name);
}

static void
select_function (Reading *self, const char *text)
{
  flush_function (self);
  gn_cost_events_settle (self->events);
  self->function = read_name (self, TABLE_FUNCTIONS, text);
  self->needs_source = TRUE;
  if (self->function != GN_NONE)
    gn_tree_builder_set_module (self->draft->builder, get_routine (self, self->function),
                                self->object);
}

static void
read_assignment (Reading *self, const char *key, const char *value)
{
  if (g_str_equal (key, "fn"))
    select_function (self, value);
  else if (g_str_equal (key, "cfn"))
    self->callee = read_name (self, TABLE_FUNCTIONS, value);
  else if (g_str_equal (key, "calls"))
    {
      gsize length = find_word (&value);

      self->n_calls = parse_number (self, value, length);
      self->is_in_call = TRUE;
      if (self->callee == GN_NONE)
        fail (self, GN_INPUT_ERROR_MALFORMED, _ ("A call comes before “cfn=”"));
    }
  else if (g_str_equal (key, "fl") || g_str_equal (key, "fi") || g_str_equal (key, "fe"))
    self->file = read_name (self, TABLE_FILES, value);
  else if (g_str_equal (key, "ob"))
    self->object = read_name (self, TABLE_OBJECTS, value);
  else if (g_str_equal (key, "cfi") || g_str_equal (key, "cfl") || g_str_equal (key, "jfi"))
    read_name (self, TABLE_FILES, value);
  else if (g_str_equal (key, "cob"))
    read_name (self, TABLE_OBJECTS, value);
  else if (g_str_equal (key, "jfn"))
    read_name (self, TABLE_FUNCTIONS, value);
}

static void
read_positions (Reading *self, const char *text)
{
  self->n_positions = 0;
  self->line_position = GN_NONE;
  for (gsize length; (length = find_word (&text)) > 0; text += length, self->n_positions++)
    if (g_str_has_prefix (text, "line"))
      self->line_position = self->n_positions;
}

/* Cachegrind does not give its name, and starts with its caches or else with the command. */
static void
identify_writer (Reading *self, const char *key, const char *value)
{
  if (g_str_equal (key, "creator"))
    self->closing_key = g_str_has_prefix (value, "callgrind") ? "totals"
                        : g_str_has_prefix (value, "xdebug")  ? "summary"
                                                              : NULL;
  else if (self->line == 1 && (g_str_equal (key, "cmd") || (g_str_equal (key, "desc") &&
                                                            g_str_has_prefix (value, "I1 cache:"))))
    self->closing_key = "summary";
}

static void
read_header (Reading *self, const char *key, char *value)
{
  g_strchug (value);
  identify_writer (self, key, value);
  if (g_str_equal (key, "events") || g_str_equal (key, "part"))
    self->awaits_closing = self->closing_key != NULL;
  else if (g_strcmp0 (key, self->closing_key) == 0)
    self->awaits_closing = FALSE;

  if (g_str_equal (key, "events"))
    {
      flush_function (self);
      gn_cost_events_list (self->events, value);
    }
  else if (g_str_equal (key, "event"))
    {
      flush_function (self);
      gn_cost_events_define (self->events, value);
    }
  else if (g_str_equal (key, "positions"))
    read_positions (self, value);
  else if (g_str_equal (key, "thread"))
    {
      flush_function (self);
      self->function = GN_NONE;
      self->thread = MIN (g_ascii_strtoull (value, NULL, 10), GN_MAX_RANKS);
    }
  else if ((g_str_equal (key, "cmd") || g_str_equal (key, "creator") || g_str_equal (key, "pid")) &&
           gn_run_get_fact (self->draft->run, key) == NULL)
    gn_run_add_fact (self->draft->run, key, value);
}

static void
read_line (Reading *self, GnLine *line)
{
  char *text = g_strstrip (line->text);
  char *end = text;
  char separator;

  self->line = line->number;
  if (*text == '\0' || *text == '#')
    return;
  if (g_ascii_isdigit (*text) || *text == '+' || *text == '-' || *text == '*')
    {
      if (!line->ended && self->awaits_closing)
        fail (self, GN_INPUT_ERROR_CUT, _ ("The file is cut short"));
      else
        read_costs (self, text);
      return;
    }

  while (g_ascii_isalpha (*end))
    end++;
  separator = *end;
  *end = '\0';
  if (separator == ':')
    read_header (self, text, end + 1);
  else if (!line->ended)
    fail (self, GN_INPUT_ERROR_CUT, _ ("The file is cut short"));
  else if (separator == '=')
    read_assignment (self, text, end + 1);
  else if (self->events->n_recorded > 0)
    fail (self, GN_INPUT_ERROR_MALFORMED, _ ("Expected a cost, “key=value” or “key: value”"));
}

static gboolean
read_file (GnTreeDraft *draft, GnEntry *file, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (draft->job, file);
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GnCostEvents) events = gn_cost_events_new (draft);
  Reading self = {
    draft,
    file->name,
    .events = events,
    .n_positions = 1,
    .thread = GN_NONE,
    .function = GN_NONE,
    .file = GN_NONE,
    .object = GN_NONE,
    .callee = GN_NONE,
  };
  GnLine line;

  for (Table table = 0; table < N_TABLES; table++)
    self.tables[table] = g_hash_table_new (NULL, NULL);
  while (self.error == NULL && gn_lines_next (lines, &line))
    read_line (&self, &line);
  flush_function (&self);
  for (Table table = 0; table < N_TABLES; table++)
    g_hash_table_unref (self.tables[table]);

  if (self.error == NULL && gn_lines_check (lines, &self.error) && self.is_in_call)
    fail (&self, GN_INPUT_ERROR_CUT, _ ("The file is cut short"));
  if (self.awaits_closing)
    fail (&self, GN_INPUT_ERROR_CUT, _ ("The file is cut short, before the totals that end it"));
  return gn_tree_draft_accept_cut (draft, self.error, error);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);

  gn_tree_draft_start_graph (draft);
  for (guint i = 0; i < job->files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (job->files, i);

      if (file->problem == NULL && !read_file (draft, file, error))
        return FALSE;
    }
  gn_report_missing_parts (job, draft->run);
  if (!gn_tree_draft_finish (draft, error))
    return FALSE;
  gn_call_tree_bound_cycles (gn_run_get_call_tree (draft->run));
  return TRUE;
}

const GnReader gn_callgrind_reader = {
  .id = "callgrind",
  .title = N_ ("Callgrind"),
  .sniff = sniff,
  .group = gn_group_callgrind_files,
  .read = read_job,
};
