/* Caliper's json-split: rows of "data", whose cells are values or indices into "nodes".
 * The rows usually come before what explains them, so the file is read twice.
 * Time outside all regions is left out, and a routine keeps only its first source line.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "readers/caliper/gn-caliper.h"
#include "readers/common/gn-json-probe.h"
#include "readers/common/gn-json-values.h"

typedef struct
{
  const char *name, *alias, *unit;
  gboolean is_reference;
  GnCaliperRole role;
  GnCaliperMetric metric; /* declared by its first number, since a column may hold text */
  double value;           /* in the current row */
} Column;

typedef struct
{
  const char *label;
  guint32 parent;
  guint32 node; /* in the tree, or GN_TREE_TOP until a row needs it */
} Label;

typedef struct
{
  GnTreeDraft *draft;
  GStringChunk *texts;
  GArray *columns;
  GArray *labels;
  GArray *chain; /* scratch */
  guint path_column;
} Reading;

static GnMatch
sniff (GnProbe *probe)
{
  return gn_probe_get_opening (probe) == '{' &&
                 (gn_probe_has_key (probe, "data") || gn_probe_has_key (probe, "columns") ||
                  gn_probe_has_key (probe, "nodes"))
             ? GN_MATCH_MAYBE
             : GN_MATCH_NO;
}

static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  return gn_source_match_keys (
      source, (const char *const[]){ "data", "columns", "column_metadata", "nodes", NULL });
}

static const char *
keep_text (Reading *self, GnJson *json)
{
  g_autofree char *text = gn_json_dup_scalar (json);

  return text != NULL ? g_string_chunk_insert (self->texts, text) : NULL;
}

static Column *
ensure_column (Reading *self, guint index)
{
  if (index >= self->columns->len)
    g_array_set_size (self->columns, index + 1);
  return &g_array_index (self->columns, Column, index);
}

static void
read_column_metadata (Reading *self, GnJson *json, Column *column)
{
  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "is_value"))
      column->is_reference = !gn_json_read_boolean (json);
    else if (gn_json_key_is (json, "attribute.unit"))
      column->unit = keep_text (self, json);
    else if (gn_json_key_is (json, "attribute.alias"))
      column->alias = keep_text (self, json);
}

static void
read_label (Reading *self, GnJson *json)
{
  Label label = { NULL, GN_NONE, GN_TREE_TOP };

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "label"))
      label.label = keep_text (self, json);
    else if (gn_json_key_is (json, "parent"))
      label.parent =
          gn_json_peek (json) == GN_JSON_NULL ? GN_NONE : gn_json_read_uint64 (json, GN_NONE - 1);
  if (label.label == NULL)
    gn_json_refuse (json, _ ("A node has no label"));
  g_array_append_val (self->labels, label);
}

static void
read_description (Reading *self, GnJson *json)
{
  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_enter_list (json, "columns"))
      for (guint i = 0; gn_json_next_item (json); i++)
        ensure_column (self, i)->name = keep_text (self, json);
    else if (gn_json_enter_list (json, "column_metadata"))
      for (guint i = 0; gn_json_next_item (json); i++)
        read_column_metadata (self, json, ensure_column (self, i));
    else if (gn_json_enter_list (json, "nodes"))
      while (gn_json_next_item (json))
        read_label (self, json);
    else if (!gn_json_has_failed (json))
      gn_json_read_fact (json, self->draft->run);
  gn_json_expect_end (json);
}

static void
assign_roles (Reading *self, GnJson *json)
{
  for (guint i = 0; i < self->columns->len; i++)
    {
      Column *column = ensure_column (self, i);

      if (column->name == NULL)
        {
          gn_json_fail (json, GN_INPUT_ERROR_MALFORMED, _ ("Column %u has no name"), i + 1);
          return;
        }
      column->role = gn_caliper_get_role (column->name);
      if (column->is_reference &&
          (g_str_equal (column->name, "path") ||
           (column->role == GN_CALIPER_CALL_PATH && self->path_column == GN_NONE)))
        self->path_column = i;
    }
  if (self->path_column == GN_NONE)
    gn_json_fail (json, GN_INPUT_ERROR_NO_DATA, _ ("No column holds a call path"));
}

/* Returns: the node of the path that ends in the label at @index; the top after a failure */
static guint32
find_node (Reading *self, GnJson *json, guint32 index)
{
  Label *labels = &g_array_index (self->labels, Label, 0);
  guint32 node = GN_TREE_TOP;

  g_array_set_size (self->chain, 0);
  for (; index != GN_NONE && node == GN_TREE_TOP; index = labels[index].parent)
    {
      if (index >= self->labels->len || self->chain->len > self->labels->len)
        {
          gn_json_refuse (json, _ ("The parents of a node do not lead to a root"));
          return GN_TREE_TOP;
        }
      node = labels[index].node;
      if (node == GN_TREE_TOP)
        g_array_append_val (self->chain, index);
    }

  for (guint i = self->chain->len; i-- > 0;)
    {
      Label *label = &labels[g_array_index (self->chain, guint32, i)];

      node = label->node = gn_tree_draft_child (
          self->draft, node, gn_tree_draft_intern (self->draft, label->label, -1));
    }
  return node;
}

static void
read_cell (Reading *self, GnJson *json, guint index, GnCaliperPlace *place, guint32 *node)
{
  Column *column = ensure_column (self, index);
  gboolean is_valid = TRUE;

  column->value = NAN;
  if (gn_json_peek (json) == GN_JSON_NULL)
    return;

  if (column->is_reference)
    {
      guint32 label = gn_json_read_uint64 (json, GN_NONE);
      const char *text;

      if (label >= self->labels->len)
        {
          gn_json_fail (json, GN_INPUT_ERROR_MALFORMED, _ ("There is no node %u"), label);
          return;
        }
      text = g_array_index (self->labels, Label, label).label;
      is_valid = gn_caliper_place_set (place, column->role, text, strlen (text));
      if (index == self->path_column)
        *node = find_node (self, json, label);
    }
  else if (column->role == GN_CALIPER_METRIC)
    column->value = gn_json_read_measurement (json);
  else if (column->role == GN_CALIPER_RANK || column->role == GN_CALIPER_THREAD)
    is_valid = !isnan (gn_json_read_measurement (json)) &&
               gn_caliper_place_set (place, column->role, json->text, json->length);

  if (!is_valid)
    gn_json_refuse (json, _ ("Expected the number of a rank or thread"));
}

static void
read_row (Reading *self, GnJson *json)
{
  GnCaliperPlace place = GN_CALIPER_PLACE_INIT;
  guint32 node = GN_TREE_TOP, location = 0;
  guint n_cells = 0;

  gn_json_enter_array (json);
  for (; gn_json_next_item (json); n_cells++)
    if (n_cells < self->columns->len)
      read_cell (self, json, n_cells, &place, &node);
  if (n_cells != self->columns->len)
    gn_json_refuse (json, _ ("A row does not have one cell per column"));
  if (gn_json_has_failed (json))
    return;

  gn_tree_draft_declare_rank (self->draft, place.rank);
  if (node == GN_TREE_TOP)
    return;

  location = gn_caliper_place_apply (&place, self->draft, node);
  for (guint i = 0; i < n_cells; i++)
    {
      Column *column = ensure_column (self, i);

      if (isnan (column->value))
        continue;
      if (!column->metric.is_declared)
        gn_caliper_metric_declare (&column->metric, self->draft, column->name, column->alias,
                                   column->unit);
      gn_caliper_metric_add (&column->metric, self->draft, &place, location, node, column->value);
    }
}

static gboolean
read_rows (Reading *self, GnSource *source, GError **error)
{
  g_autoptr (GnJson) json = gn_json_new (source);

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_enter_list (json, "data"))
      while (gn_json_next_item (json))
        read_row (self, json);
  return gn_json_check (json, error);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, g_ptr_array_index (job->files, 0));
  g_autoptr (GnJson) json = gn_json_new (source);
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GArray) columns = g_array_new (FALSE, TRUE, sizeof (Column));
  g_autoptr (GArray) labels = g_array_new (FALSE, FALSE, sizeof (Label));
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (guint32));
  Reading self = { draft, texts, columns, labels, chain, GN_NONE };

  read_description (&self, json);
  assign_roles (&self, json);
  gn_caliper_interpret_facts (draft->run);
  return gn_json_check (json, error) && read_rows (&self, source, error) &&
         gn_tree_draft_finish (draft, error);
}

const GnReader gn_caliper_json_reader = {
  .id = "caliper-json",
  .title = N_ ("Caliper json-split"),
  .sniff = sniff,
  .confirm = confirm,
  .read = read_job,
};
