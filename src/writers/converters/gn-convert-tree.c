/* Writes one metric of a call tree as folded stacks, for speedscope, or as a Hatchet literal. */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "model/gn-format.h"
#include "writers/converters/gn-converter.h"
#include "writers/gn-json-text.h"
#include "writers/gn-shortest.h"

static gboolean
supports (GnRun *run)
{
  return gn_run_get_call_tree (run) != NULL;
}

static const char *
name_of (GnConversion *self, guint32 node)
{
  return gn_call_tree_get_name (self->values->tree, node);
}

/* Returns: the next node in preorder that the selection has; GN_NONE at the end, or once writing
 * has failed */
static guint32
advance (GnConversion *self, guint32 node)
{
  guint32 n_nodes = gn_call_tree_get_n_nodes (self->values->tree);

  for (node++; node < n_nodes && !gn_tree_values_has_node (self->values, node);)
    node = self->values->nodes[node].end;
  return node < n_nodes && gn_sink_is_ready (&self->sink) ? node : GN_NONE;
}

/* Returns: the weight of the stack that ends in @node, or NaN if it needs none. A leaf without a
 * value of its own is written all the same, so that it is not lost. */
static double
weight_of (GnConversion *self, guint32 node)
{
  double weight = isfinite (self->values->exclusive[node]) ? self->values->exclusive[node] : 0;

  return weight != 0 || self->values->levels_below[node] == 0 ? weight : NAN;
}

static void
note_other_runs (GnConversion *self)
{
  if (gn_run_set_get_n_picked (self->runs) > 1)
    gn_conversion_add_note (self, _ ("The format holds one run, so only “%s” is written."),
                            gn_run_get_title (self->first->run));
}

/* Stacks hold exclusive values alone, from which a reader sums the inclusive ones. */
static gboolean
check_stacks (GnConversion *self, GError **error)
{
  GnTreeValues *values = self->values;
  const GnSelection *selection = &values->selection;

  if (!gn_metric_check_nested (values->metric, error))
    return FALSE;
  if (values->metric->is_gauge)
    {
      g_set_error (error, GN_INPUT_ERROR, GN_INPUT_ERROR_NO_DATA,
                   _ ("The metric “%s” does not add up, so it cannot be written as stacks"),
                   values->metric->name);
      return FALSE;
    }
  if (values->metric->n_ranks > 1 && selection->rank == GN_NONE &&
      (selection->reduce == GN_REDUCE_MIN || selection->reduce == GN_REDUCE_MAX))
    gn_conversion_add_note (
        self, _ ("The format holds only exclusive values. Their minima or maxima over "
                 "ranks do not add up to those of the inclusive values."));
  note_other_runs (self);
  return TRUE;
}

/* flamegraph.pl takes no exponents. */
static void
append_decimal (GString *text, double value)
{
  gsize start = text->len;

  gn_append_shortest (text, value);
  if (strchr (text->str + start, 'e') != NULL)
    gn_append_fixed (g_string_truncate (text, start), value,
                     MAX (17 - (int) floor (log10 (fabs (value))), 0));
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

static gboolean
write_folded (GnConversion *self, GError **error)
{
  g_autoptr (GString) stack = g_string_new (NULL);
  g_autofree gsize *lengths = g_new0 (gsize, self->values->levels_below[GN_TREE_TOP] + 1);
  gboolean has_changed_names = FALSE;

  if (!check_stacks (self, error))
    return FALSE;
  for (guint32 node = advance (self, GN_TREE_TOP); node != GN_NONE; node = advance (self, node))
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
    gn_conversion_add_note (self,
                            _ ("Some names cannot stand in folded stacks, and were changed: “;” "
                               "became “:”, and a line break a space."));
  return TRUE;
}

static void
append_string (GString *json, const char *text)
{
  gn_append_json (json, json_node_init_string (json_node_alloc (), text));
}

/* @type: (nullable). Returns: (transfer full) */
static JsonObject *
make_frame (GnConversion *self, guint32 node, const char *type)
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
write_frames (GnConversion *self)
{
  guint32 *frames = g_new0 (guint32, gn_call_tree_get_n_strings (self->values->tree));
  GString *json = self->sink.text;
  guint32 n_frames = 0;

  for (guint32 node = advance (self, GN_TREE_TOP); node != GN_NONE; node = advance (self, node))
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
write_samples (GnConversion *self, const guint32 *frames)
{
  g_autoptr (GString) stack = g_string_new (NULL);
  g_autofree gsize *lengths = g_new0 (gsize, self->values->levels_below[GN_TREE_TOP] + 1);
  GArray *weights = g_array_new (FALSE, FALSE, sizeof (double));
  gboolean has_negative = FALSE;

  for (guint32 node = advance (self, GN_TREE_TOP); node != GN_NONE; node = advance (self, node))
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
    gn_conversion_add_note (self,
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

static gboolean
write_speedscope (GnConversion *self, GError **error)
{
  GString *json = self->sink.text;
  g_autofree guint32 *frames = NULL;
  g_autoptr (GArray) weights = NULL;
  double total = 0;

  if (!check_stacks (self, error))
    return FALSE;
  g_string_append (json, "{\"$schema\": \"https://www.speedscope.app/file-format-schema.json\",\n"
                         "\"exporter\": \"gnomon\", \"name\": ");
  append_string (json, gn_run_get_title (self->first->run));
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
  return TRUE;
}

/* Its children are left to the caller's loop, as json-glib would recurse through them. */
static void
open_literal_node (GnConversion *self, guint32 node, const char *inclusive_name)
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

static gboolean
write_hatchet (GnConversion *self, GError **error)
{
  g_autofree char *inclusive_name = g_strconcat (self->values->metric->name, " (inc)", NULL);
  GString *json = self->sink.text;
  guint32 n_open = 0;

  note_other_runs (self);
  g_string_append_c (json, '[');
  for (guint32 node = advance (self, GN_TREE_TOP); node != GN_NONE; node = advance (self, node))
    {
      for (guint32 depth = self->values->nodes[node].depth; n_open >= depth; n_open--)
        g_string_append (json, n_open == depth ? "]}," : "]}");
      open_literal_node (self, node, inclusive_name);
      n_open++;
    }
  for (; n_open > 0; n_open--)
    g_string_append (json, "]}");
  g_string_append (json, "\n]\n");
  return TRUE;
}

const GnConverter gn_folded_converter = {
  "folded", N_ ("Folded Stacks"), ".folded", NULL, TRUE, supports, write_folded,
};

const GnConverter gn_speedscope_converter = {
  "speedscope", N_ ("speedscope Profile"), ".speedscope.json", NULL, TRUE,
  supports,     write_speedscope,
};

const GnConverter gn_hatchet_converter = {
  "hatchet", N_ ("Hatchet Literal"), ".json", NULL, TRUE, supports, write_hatchet,
};
