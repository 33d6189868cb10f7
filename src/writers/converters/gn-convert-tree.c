/* Writes one metric of a call tree as folded stacks, for speedscope, or as a Hatchet literal. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/tree/gn-reduce.h"
#include "model/gn-format.h"
#include "views/gn-convert.h"
#include "writers/gn-json-text.h"
#include "writers/gn-shortest.h"
#include "writers/gn-sink.h"

typedef struct
{
  GnTreeValues *values;
  GnRequest *request;
  GnSink sink;
  guint32 n_nodes;
} Writing;

static gboolean
supports (GnRun *run)
{
  return gn_run_get_call_tree (run) != NULL;
}

static const char *
name_of (Writing *self, guint32 node)
{
  return gn_call_tree_get_name (self->values->tree, node);
}

/* Returns: the next node in preorder that the selection has; n_nodes at the end, or once writing
 * has failed */
static guint32
advance (Writing *self, guint32 node)
{
  if (!gn_sink_is_ready (&self->sink))
    return self->n_nodes;
  for (node++; node < self->n_nodes && !gn_tree_values_has_node (self->values, node);)
    node = self->values->nodes[node].end;
  return node;
}

/* Returns: the weight of the stack that ends in @node, or NaN if it needs none. A leaf without a
 * value of its own is written all the same, so that it is not lost. */
static double
weight_of (Writing *self, guint32 node)
{
  double weight = isfinite (self->values->exclusive[node]) ? self->values->exclusive[node] : 0;

  return weight != 0 || self->values->levels_below[node] == 0 ? weight : NAN;
}

/* flamegraph.pl takes no exponents. */
static void
append_decimal (GString *text, double value)
{
  gsize start = text->len;
  char format[16], digits[512];

  gn_append_shortest (text, value);
  if (strchr (text->str + start, 'e') == NULL)
    return;
  g_snprintf (format, sizeof format, "%%.%df", MAX (17 - (int) floor (log10 (fabs (value))), 0));
  g_string_append (g_string_truncate (text, start),
                   g_ascii_formatd (digits, sizeof digits, format, value));
}

/* Returns: whether @name had to be changed to stay one frame of a line that is no comment */
static gboolean
append_frame (GString *stack, const char *name)
{
  gsize start = stack->len;

  g_string_append (stack, name);
  g_strdelimit (stack->str + start, ";", ':');
  g_strdelimit (stack->str + start, "\r\n", ' ');
  if (start == 0 && (*name == '\0' || (*name == '#' && strchr (" \t", stack->str[1]) != NULL)))
    g_string_prepend_c (stack, '_');
  return strcmp (stack->str + start, name) != 0;
}

static void
write_folded (Writing *self)
{
  g_autoptr (GString) stack = g_string_new (NULL);
  g_autofree gsize *lengths = g_new0 (gsize, self->values->levels_below[GN_TREE_TOP] + 1);
  gboolean has_changed_names = FALSE;

  for (guint32 node = advance (self, GN_TREE_TOP); node < self->n_nodes;
       node = advance (self, node))
    {
      guint32 depth = self->values->nodes[node].depth;

      g_string_truncate (stack, lengths[depth - 1]);
      if (depth > 1)
        g_string_append_c (stack, ';');
      has_changed_names |= append_frame (stack, name_of (self, node));
      lengths[depth] = stack->len;
      if (isnan (weight_of (self, node)))
        continue;
      g_string_append_len (self->sink.text, stack->str, (gssize) stack->len);
      g_string_append_c (self->sink.text, ' ');
      append_decimal (self->sink.text, weight_of (self, node));
      g_string_append_c (self->sink.text, '\n');
    }
  if (has_changed_names)
    gn_result_add_note (self->request->result,
                        _ ("Some names cannot stand in folded stacks, and were changed: “;” "
                           "became “:”, and a line break a space."));
}

static void
append_string (GString *json, const char *text)
{
  gn_append_json (json, json_node_init_string (json_node_alloc (), text));
}

/* @type: (nullable). Returns: (transfer full) */
static JsonObject *
make_frame (Writing *self, guint32 node, const char *type)
{
  const GnNode *about = &self->values->nodes[node];
  JsonObject *frame = json_object_new ();

  if (type != NULL)
    json_object_set_string_member (frame, "type", type);
  json_object_set_string_member (frame, "name", name_of (self, node));
  if (about->file != GN_NONE)
    json_object_set_string_member (frame, "file",
                                   gn_call_tree_get_string (self->values->tree, about->file));
  if (about->line > 0)
    json_object_set_int_member (frame, "line", about->line);
  return frame;
}

/* Returns: (transfer full): by string id, one more than the index of its frame */
static guint32 *
write_frames (Writing *self)
{
  guint32 *frames = g_new0 (guint32, gn_call_tree_get_n_strings (self->values->tree));
  GString *json = self->sink.text;
  guint32 n_frames = 0;

  for (guint32 node = advance (self, GN_TREE_TOP); node < self->n_nodes;
       node = advance (self, node))
    if (frames[self->values->nodes[node].name] == 0)
      {
        g_string_append (json, n_frames > 0 ? ",\n" : "\n");
        gn_append_json_object (json, make_frame (self, node, NULL));
        frames[self->values->nodes[node].name] = ++n_frames;
      }
  return frames;
}

/* Returns: (transfer full) (element-type double): the weights of the samples */
static GArray *
write_samples (Writing *self, const guint32 *frames)
{
  g_autoptr (GString) stack = g_string_new (NULL);
  g_autofree gsize *lengths = g_new0 (gsize, self->values->levels_below[GN_TREE_TOP] + 1);
  GArray *weights = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean has_negative = FALSE;

  for (guint32 node = advance (self, GN_TREE_TOP); node < self->n_nodes;
       node = advance (self, node))
    {
      const GnNode *about = &self->values->nodes[node];
      double weight = weight_of (self, node);

      g_string_append_printf (g_string_truncate (stack, lengths[about->depth - 1]), "%s%u",
                              about->depth > 1 ? "," : "", frames[about->name] - 1);
      lengths[about->depth] = stack->len;
      if (isnan (weight))
        continue;
      has_negative |= weight < -1e-9 * fabs (self->values->inclusive[node]);
      weight = fmax (weight, 0);
      g_string_append_printf (self->sink.text, "%s\n[%s]", weights->len > 0 ? "," : "", stack->str);
      g_array_append_val (weights, weight);
    }
  if (has_negative)
    gn_result_add_note (self->request->result,
                        _ ("speedscope refuses negative values, so they were written as 0."));
  return weights;
}

static const char *
get_speedscope_unit (const char *unit)
{
  static const char *const units[][2] = {
    { "ns", "nanoseconds" }, { "us", "microseconds" }, { "ms", "milliseconds" },
    { "s", "seconds" },      { "B", "bytes" },         { "bytes", "bytes" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_strcmp0 (unit, units[i][0]) == 0)
      return units[i][1];
  return "none";
}

static void
write_speedscope (Writing *self)
{
  GString *json = self->sink.text;
  g_autofree guint32 *frames = NULL;
  g_autoptr (GArray) weights = NULL;
  double total = 0;

  g_string_append (json, "{\"$schema\": \"https://www.speedscope.app/file-format-schema.json\",\n"
                         "\"exporter\": \"gnomon\", \"name\": ");
  append_string (json, gn_run_get_title (self->request->entry->run));
  g_string_append (json, ",\n\"shared\": {\"frames\": [");
  frames = write_frames (self);
  g_string_append (json, "]},\n\"profiles\": [{\"type\": \"sampled\", \"name\": ");
  append_string (json, self->values->caption);
  g_string_append_printf (json, ", \"unit\": \"%s\",\n\"samples\": [",
                          get_speedscope_unit (self->values->metric->unit));
  weights = write_samples (self, frames);
  g_string_append (json, "],\n\"weights\": [");
  for (guint i = 0; i < weights->len && gn_sink_is_ready (&self->sink); i++)
    {
      gn_append_shortest (g_string_append (json, i > 0 ? "," : ""),
                          g_array_index (weights, double, i));
      total += g_array_index (weights, double, i);
    }
  gn_append_shortest (g_string_append (json, "],\n\"startValue\": 0, \"endValue\": "), total);
  g_string_append (json, "}]}\n");
}

/* Its children are left to the caller's loop, as json-glib would recurse through them. */
static void
open_literal_node (Writing *self, guint32 node, const char *inclusive_name)
{
  GnTreeValues *values = self->values;
  JsonObject *metrics = json_object_new ();
  GString *json = self->sink.text;

  if (values->calls != NULL && g_ascii_strcasecmp (values->metric->name, "calls") != 0)
    json_object_set_member (metrics, "calls", gn_json_number_new (values->calls[node]));
  json_object_set_member (metrics, values->metric->name,
                          gn_json_number_new (values->exclusive[node]));
  json_object_set_member (metrics, inclusive_name, gn_json_number_new (values->inclusive[node]));

  gn_append_json_object (g_string_append (json, "\n{\"frame\": "),
                         make_frame (self, node, "function"));
  gn_append_json_object (g_string_append (json, ", \"metrics\": "), metrics);
  g_string_append (json, ", \"children\": [");
}

static void
write_hatchet (Writing *self)
{
  g_autofree char *inclusive_name = g_strconcat (self->values->metric->name, " (inc)", NULL);
  GString *json = self->sink.text;
  guint32 n_open = 0;

  g_string_append_c (json, '[');
  for (guint32 node = advance (self, GN_TREE_TOP); node < self->n_nodes;
       node = advance (self, node))
    {
      for (guint32 depth = self->values->nodes[node].depth; n_open >= depth; n_open--)
        g_string_append (json, n_open == depth ? "]}," : "]}");
      open_literal_node (self, node, inclusive_name);
      n_open++;
    }
  for (; n_open > 0; n_open--)
    g_string_append (json, "]}");
  g_string_append (json, "\n]\n");
}

/* Stacks hold exclusive values alone, from which a reader sums the inclusive ones. */
static gboolean
check_stacks (GnTreeValues *values, GnRequest *request, GError **error)
{
  const GnSelection *selection = &values->selection;

  if (!gn_metric_check_nested (values->metric, error))
    return FALSE;
  if (values->metric->is_gauge)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                   _ ("The metric “%s” does not add up, so it cannot be written as stacks"),
                   values->metric->name);
      return FALSE;
    }
  if (values->metric->n_ranks > 1 && selection->rank == GN_NONE &&
      (selection->reduce == GN_REDUCE_MIN || selection->reduce == GN_REDUCE_MAX))
    gn_result_add_note (request->result,
                        _ ("The format holds only exclusive values. Their minima or maxima over "
                           "ranks do not add up to those of the inclusive values."));
  return TRUE;
}

static gboolean
write_tree (void (*write) (Writing *), GnSelectView *options, GnRequest *request,
            GOutputStream *stream, GError **error)
{
  GnSelection selection;
  GnCallTree *tree =
      gn_select_view_resolve (options, request, request->entry->run, &selection, error);
  g_autoptr (GnTreeValues) values =
      tree != NULL ? gn_reduce (tree, &selection, request->cancellable, error) : NULL;
  Writing self = { values, request };

  if (values == NULL || (write != write_hatchet && !check_stacks (values, request, error)))
    return FALSE;
  if (gn_run_set_get_n_picked (request->runs) > 1)
    gn_result_add_note (request->result, _ ("The format holds one run, so only “%s” is written."),
                        gn_run_get_title (request->entry->run));

  self.n_nodes = gn_call_tree_get_n_nodes (tree);
  self.sink = gn_sink_open (stream, NULL, request->cancellable);
  write (&self);
  return gn_sink_close (&self.sink, error);
}

static gboolean
convert_to_folded (GnSelectView *options, GnRequest *request, GOutputStream *stream, GError **error)
{
  return write_tree (write_folded, options, request, stream, error);
}

static gboolean
convert_to_speedscope (GnSelectView *options, GnRequest *request, GOutputStream *stream,
                       GError **error)
{
  return write_tree (write_speedscope, options, request, stream, error);
}

static gboolean
convert_to_hatchet (GnSelectView *options, GnRequest *request, GOutputStream *stream,
                    GError **error)
{
  return write_tree (write_hatchet, options, request, stream, error);
}

const GnConverter gn_folded_converter = {
  "folded", N_ ("Folded Stacks"), ".folded", NULL, supports, convert_to_folded,
};

const GnConverter gn_speedscope_converter = {
  "speedscope", N_ ("speedscope Profile"), ".speedscope.json", NULL,
  supports,     convert_to_speedscope,
};

const GnConverter gn_hatchet_converter = {
  "hatchet", N_ ("Hatchet Literal"), ".json", NULL, supports, convert_to_hatchet,
};
