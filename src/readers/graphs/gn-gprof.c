/* The report of gprof: a flat profile, a call graph, or both, in either order and among
 * explanations. The graph has a block for each routine, of which the callers repeat other blocks.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/parsers/gn-lines.h"
#include "readers/common/gn-tree-draft.h"
#include "readers/graphs/gn-gprof-rows.h"

/* "time seconds seconds calls ms/call ms/call name", in any language. The group is the unit. */
#define FLAT_HEADING "^ *\\S+ +(\\S+) +\\1 +\\S+ +(\\S*/\\S*) +\\2 +\\S+ *$"
#define PRIMARY_ROW "^\\[\\d+\\] +\\d+[.,]\\d( +\\d+[.,]\\d\\d){2} .* \\[\\d+\\] *$"
/* Rounding, and samples between routines, take little from a whole table's 100%. */
#define LEAST_WHOLE_PERCENT 90

/* All routines of one name, such as the static ones of several files. */
typedef struct
{
  gboolean is_listed;
  double flat_self, flat_calls;
  double self, children, calls; /* by the graph */
} Routine;

typedef struct
{
  guint32 name, cycle;
  double total;
} Block;

typedef struct
{
  guint32 caller, callee; /* names */
  guint32 index;          /* of the callee */
  gboolean has_block;
  double calls, all_calls, total;
} Call;

typedef struct
{
  GnTreeDraft *draft;
  const char *name; /* of the file */
  GRegex *flat_heading;
  char *unit;         /* (nullable): as the flat profile's heading has it */
  GArray *routines;   /* Routine, by name */
  GArray *calls;      /* Call */
  GHashTable *blocks; /* Block, by index */
  GHashTable *cycles; /* double: the total of each, by its number */

  gboolean is_in_table, is_in_block;
  guint32 caller; /* of the block; GN_NONE in that of a whole cycle */
  double percent; /* of the flat rows so far */
  GError *error;
} Reading;

static GnMatch
sniff (GnProbe *probe)
{
  return g_regex_match_simple (FLAT_HEADING "|" PRIMARY_ROW, probe->head,
                               G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF | G_REGEX_RAW, 0)
             ? GN_MATCH_YES
             : GN_MATCH_NO;
}

static Routine *
get_routine (Reading *self, guint32 name)
{
  if (name >= self->routines->len)
    g_array_set_size (self->routines, name + 1);
  return &g_array_index (self->routines, Routine, name);
}

static guint32
intern (Reading *self, const GnGprofRow *row)
{
  return gn_tree_draft_intern (self->draft, row->name, (gssize) row->name_length);
}

static void
refuse_second_report (Reading *self, const GnLine *line)
{
  gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->name, line->number,
                 _ ("A second report starts here; save each in a file of its own"));
}

static void
add_flat_row (Reading *self, const GnGprofRow *row)
{
  Routine *routine = get_routine (self, intern (self, row));

  routine->is_listed = TRUE;
  routine->flat_self += row->self;
  routine->flat_calls += row->calls;
  self->percent += row->percent;
  self->is_in_table = TRUE;
}

static double *
get_cycle_total (Reading *self, guint32 cycle)
{
  double *total = g_hash_table_lookup (self->cycles, GUINT_TO_POINTER (cycle));

  if (total == NULL)
    g_hash_table_insert (self->cycles, GUINT_TO_POINTER (cycle), total = g_new0 (double, 1));
  return total;
}

static void
start_block (Reading *self, const GnLine *line, const GnGprofRow *row)
{
  Routine *routine;
  Block *block;

  self->is_in_block = TRUE;
  self->caller = row->is_cycle ? GN_NONE : intern (self, row);
  if (row->is_cycle)
    return;
  block = g_new (Block, 1);
  *block = (Block){ self->caller, row->cycle, row->self + row->children };
  *get_cycle_total (self, row->cycle) += block->total;
  if (!g_hash_table_insert (self->blocks, GUINT_TO_POINTER (row->index), block))
    refuse_second_report (self, line);

  routine = get_routine (self, self->caller);
  routine->is_listed = TRUE;
  routine->self += row->self;
  routine->children += row->children;
  routine->calls += row->calls;
}

static void
continue_block (Reading *self, const GnLine *line, const char *text)
{
  GnGprofRow row;

  if (*text == '-')
    self->is_in_block = FALSE;
  else if (!line->ended || !gn_gprof_parse_callee (text, &row))
    gn_line_fail (line, self->name, _ ("Expected a callee, or the dashes that end a block"),
                  &self->error);
  else if (self->caller != GN_NONE)
    g_array_append_vals (self->calls,
                         &(Call){ self->caller, intern (self, &row), row.index, row.has_block,
                                  row.calls, row.all_calls, row.self + row.children },
                         1);
}

/* Words end a table, and may be the heading of one. */
static void
read_words (Reading *self, const GnLine *line, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;

  self->is_in_table = g_regex_match (self->flat_heading, text, 0, &match);
  if (self->is_in_table && self->unit != NULL)
    refuse_second_report (self, line);
  else if (self->is_in_table)
    self->unit = g_match_info_fetch (match, 1);
}

static void
read_line (Reading *self, GnLine *line)
{
  const char *text = g_strstrip (line->text);
  GnGprofRow row;

  if (*text == '\0')
    return;
  if (self->is_in_block)
    continue_block (self, line, text);
  else if (gn_gprof_parse_primary (text, &row))
    start_block (self, line, &row);
  else if (gn_gprof_parse_flat (text, &row))
    add_flat_row (self, &row);
  else if (gn_gprof_starts_primary (text) || (self->is_in_table && g_ascii_isdigit (*text)))
    gn_line_fail (line, self->name, _ ("Expected a routine’s times, calls and name"), &self->error);
  else if (!g_ascii_isdigit (*text))
    read_words (self, line, text);
}

static const Block *
find_block (Reading *self, const Call *call)
{
  return g_hash_table_lookup (self->blocks, GUINT_TO_POINTER (call->index));
}

static gboolean
is_cut (Reading *self)
{
  for (guint i = 0; i < self->calls->len; i++)
    {
      const Call *call = &g_array_index (self->calls, Call, i);

      if (call->has_block && call->calls > 0 && find_block (self, call) == NULL)
        return TRUE;
    }
  return self->is_in_block ||
         (self->is_in_table && self->percent > 0 && self->percent < LEAST_WHOLE_PERCENT);
}

/* gprof shares a callee's total, or that of its cycle, by the number of calls. Doing so again keeps
 * the shares that its two decimals round to nothing. Returns: NaN for a call within a cycle */
static double
time_call (Reading *self, const Call *call)
{
  const Block *callee = find_block (self, call);

  if (isnan (call->all_calls))
    return NAN;
  if (callee == NULL || call->all_calls < fmax (call->calls, 1))
    return call->total;
  return (callee->cycle != 0 ? *get_cycle_total (self, callee->cycle) : callee->total) *
         call->calls / call->all_calls;
}

/* Returns: the sum of the self times */
static double
add_routines (Reading *self, guint metric, guint32 location)
{
  double sum = 0;

  for (guint32 name = 0; name < self->routines->len; name++)
    {
      const Routine *routine = get_routine (self, name);
      double own = fmax (routine->self, routine->flat_self);

      sum += own;
      if (routine->is_listed)
        gn_tree_draft_add_sample (self->draft, metric,
                                  &(GnSample){ location,
                                               gn_tree_draft_child (self->draft, GN_TREE_TOP, name),
                                               own + fmax (routine->children, 0), own,
                                               fmax (routine->calls, routine->flat_calls) });
    }
  return sum;
}

static void
add_graph (Reading *self)
{
  /* Simulators write other things than seconds into gmon.out. */
  gboolean is_time = self->unit == NULL || g_str_equal (self->unit, "seconds");
  guint metric = gn_tree_draft_metric (
      self->draft, &(GnMetricInfo){ is_time ? "time" : self->unit, .unit = is_time ? "s" : "" });
  guint32 location = gn_tree_draft_location (self->draft, 0, GN_NONE);

  /* One of a C++ class's destructors calls the other, and both have one name. */
  for (guint i = 0; i < self->calls->len; i++)
    {
      const Call *call = &g_array_index (self->calls, Call, i);

      if (call->caller == call->callee)
        get_routine (self, call->caller)->children -= call->total;
    }
  if (add_routines (self, metric, location) == 0 && self->routines->len > 0)
    gn_run_warn (self->draft->run, _ ("gprof took no sample in the program’s own code, so only "
                                      "the calls are known; let it run for longer"));
  for (guint i = 0; i < self->calls->len; i++)
    {
      const Call *call = &g_array_index (self->calls, Call, i);

      gn_tree_draft_add_edge (self->draft, metric, location, call->caller, call->callee,
                              time_call (self, call), call->calls);
    }
}

static gboolean
read_job (GnJob *job, GError **error)
{
  GnEntry *file = job->files->pdata[0];
  g_autoptr (GnSource) source = gn_job_open (job, file);
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GRegex) flat_heading = g_regex_new (FLAT_HEADING, G_REGEX_RAW, 0, NULL);
  g_autoptr (GArray) routines = g_array_new (FALSE, TRUE, sizeof (Routine));
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autoptr (GHashTable) blocks = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  g_autoptr (GHashTable) cycles = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  Reading self = { draft, file->name, flat_heading, NULL, routines, calls, blocks, cycles };
  GnLine line;

  gn_tree_draft_start_graph (draft);
  while (self.error == NULL && gn_lines_next (lines, &line))
    read_line (&self, &line);
  if (self.error == NULL && gn_lines_check (lines, &self.error) && is_cut (&self))
    gn_input_fail (&self.error, GN_INPUT_ERROR_CUT, file->name, 0, _ ("The file is cut short"));
  add_graph (&self);
  g_free (self.unit);
  if (!gn_tree_draft_accept_cut (draft, self.error, error) || !gn_tree_draft_finish (draft, error))
    return FALSE;
  gn_call_tree_set_totals (gn_run_get_call_tree (draft->run), GN_TOTALS_SHARED_BY_CALLS);
  return TRUE;
}

const GnReader gn_gprof_reader = {
  .id = "gprof",
  .title = N_ ("gprof"),
  .sniff = sniff,
  .read = read_job,
};
