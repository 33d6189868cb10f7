/* What Python's cProfile, profile and pstats save: one marshaled dictionary, from a function's
 * (file, line, name) to (primitive calls, calls, self time, cumulative time, callers).
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/parsers/gn-marshal.h"
#include "readers/common/gn-tree-draft.h"

#define N_FIELDS 5

typedef struct
{
  guint32 name, file, line;
  double calls, self, total;
} Function;

typedef struct
{
  guint32 caller, callee;
  double calls, total;
} Call;

typedef struct
{
  GnTreeDraft *draft;
  GnMarshal *parser;
  GArray *functions, *calls;
  GString *name;
  gboolean is_sampled; /* so what it gives as calls are samples */
} Reading;

static GnMatch
sniff (GnProbe *probe)
{
  return gn_marshal_starts_like_profile (probe->head, probe->length) ? GN_MATCH_YES : GN_MATCH_NO;
}

static gboolean
expect (Reading *self, gboolean condition)
{
  if (!condition)
    gn_marshal_fail (self->parser, _ ("Expected a function with its calls, times and callers"));
  return condition;
}

/* @shape: "s" for each member that is to be a string, and "n" for each number */
static gboolean
has_shape (const GnMarshalObject *object, GnMarshalKind kind, const char *shape)
{
  if (object->kind != kind || object->n_members != strlen (shape))
    return FALSE;
  for (guint i = 0; i < object->n_members; i++)
    if (shape[i] == 's' ? object->members[i].text == NULL : !isfinite (object->members[i].number))
      return FALSE;
  return TRUE;
}

static double
read_number (Reading *self)
{
  GnMarshalObject object = gn_marshal_next (self->parser);

  return expect (self, has_shape (&object, GN_MARSHAL_SCALAR, "n")) ? object.members[0].number : 0;
}

/* Names it as pstats does, since "__init__" and "<module>" alone would merge unrelated code. */
static Function
identify (Reading *self, const GnMarshalObject *key)
{
  const char *file = key->members[0].text, *name = key->members[2].text;
  Function function = { .file = GN_NONE,
                        .line = (guint32) CLAMP (key->members[1].number, 0, G_MAXINT32) };

  if (!g_str_equal (file, "~") || function.line != 0)
    {
      g_string_printf (self->name, "%s:%u(%s)", file, function.line, name);
      if (*file != '\0')
        function.file = gn_tree_draft_intern (self->draft, file, -1);
    }
  else if (*name == '<' && g_str_has_suffix (name, ">"))
    g_string_printf (self->name, "{%.*s}", (int) strlen (name) - 2, name + 1);
  else
    g_string_assign (self->name, name);
  function.name = gn_tree_draft_intern (self->draft, self->name->str, (gssize) self->name->len);
  return function;
}

/* cProfile gives a caller (calls, primitive calls, self time, cumulative time), and the module
 * profile only the calls. */
static void
read_callers (Reading *self, const Function *callee)
{
  GnMarshalObject key;

  expect (self, gn_marshal_next (self->parser).kind == GN_MARSHAL_DICT);
  while ((key = gn_marshal_next (self->parser)).kind != GN_MARSHAL_END &&
         expect (self, has_shape (&key, GN_MARSHAL_TUPLE, "sns")))
    {
      GnMarshalObject value = gn_marshal_next (self->parser);
      Call call = { identify (self, &key).name, callee->name, value.members[0].number,
                    value.members[3].number };

      if (has_shape (&value, GN_MARSHAL_SCALAR, "n"))
        call.total = callee->total * call.calls / fmax (callee->calls, fmax (call.calls, 1));
      else
        expect (self, has_shape (&value, GN_MARSHAL_TUPLE, "nnnn"));
      g_array_append_val (self->calls, call);
    }
}

static void
read_function (Reading *self, const GnMarshalObject *key)
{
  Function function = identify (self, key);
  GnMarshalObject value = gn_marshal_next (self->parser);

  expect (self, value.kind == GN_MARSHAL_LONG_TUPLE && value.n_members == N_FIELDS);
  read_number (self);
  function.calls = read_number (self);
  function.self = read_number (self);
  function.total = read_number (self);
  read_callers (self, &function);
  g_array_append_val (self->functions, function);
}

static void
read_functions (Reading *self)
{
  GnMarshalObject key;

  expect (self, gn_marshal_next (self->parser).kind == GN_MARSHAL_DICT);
  while ((key = gn_marshal_next (self->parser)).kind != GN_MARSHAL_END)
    if (has_shape (&key, GN_MARSHAL_TUPLE, "s") && g_str_equal (key.members[0].text, "__sampled__"))
      self->is_sampled = read_number (self) != 0;
    else if (expect (self, has_shape (&key, GN_MARSHAL_TUPLE, "sns")))
      read_function (self, &key);
    else
      return;
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const Function *) b)->total, ((const Function *) a)->total);
}

/* A program starts in exec(), which imports call too. A tree enters a cycle that nothing calls by
 * its first routine, so the longest goes first. */
static void
add_graph (Reading *self)
{
  GnTreeDraft *draft = self->draft;
  guint metric = gn_tree_draft_metric (draft, &(GnMetricInfo){ "time", .unit = "s" });
  guint32 location = gn_tree_draft_location (draft, 0, GN_NONE);

  g_array_sort (self->functions, compare_totals);
  for (guint i = 0; i < self->functions->len; i++)
    {
      const Function *function = &g_array_index (self->functions, Function, i);
      guint32 node = gn_tree_draft_child (draft, GN_TREE_TOP, function->name);

      gn_tree_builder_set_source (draft->builder, node, function->file, function->line);
      gn_tree_draft_add_sample (draft, metric,
                                &(GnSample){ location, node, function->total, function->self,
                                             self->is_sampled ? NAN : function->calls });
    }
  for (guint i = 0; i < self->calls->len; i++)
    {
      const Call *call = &g_array_index (self->calls, Call, i);

      gn_tree_draft_add_edge (draft, metric, location, call->caller, call->callee, call->total,
                              self->is_sampled ? NAN : call->calls);
    }
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, job->files->pdata[0]);
  g_autoptr (GnMarshal) parser = gn_marshal_new (source);
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GArray) functions = g_array_new (FALSE, FALSE, sizeof (Function));
  g_autoptr (GArray) calls = g_array_new (FALSE, FALSE, sizeof (Call));
  g_autoptr (GString) name = g_string_new (NULL);
  Reading self = { draft, parser, functions, calls, name };

  gn_tree_draft_start_graph (draft);
  read_functions (&self);
  if (!gn_marshal_finish (parser, error))
    return FALSE;
  add_graph (&self);
  if (!gn_tree_draft_finish (draft, error))
    return FALSE;
  gn_call_tree_set_totals (gn_run_get_call_tree (draft->run), GN_TOTALS_EXACT);
  return TRUE;
}

const GnReader gn_pstats_reader = {
  .id = "pstats",
  .title = N_ ("Python’s cProfile"),
  .sniff = sniff,
  .read = read_job,
};
