/* Caliper's own .cali stream: lines that define the nodes of one tree of attributes and values,
 * and records that refer to them. Records of one path and rank are summed, which loses time series.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/parsers/gn-lines.h"
#include "io/parsers/gn-number.h"
#include "readers/caliper/gn-caliper.h"
#include "readers/caliper/gn-spot-means.h"

/* The built-in nodes. */
enum
{
  TYPE_INT = 1,
  TYPE_UINT = 2,
  TYPE_DOUBLE = 5,
  ATTRIBUTE_NAME = 8,
  ATTRIBUTE_PROPERTIES = 10,
  N_BUILT_IN = 12,
};

#define PROPERTY_HIDDEN 128
#define PROPERTY_NESTED 256

typedef struct
{
  guint64 properties;
  gboolean is_number;
  const char *alias, *unit;
} Traits;

/* A chain of nodes that make up a call path. */
typedef struct _Step Step;
struct _Step
{
  Step *parent;
  const char *name;
  guint32 node; /* in the tree, or GN_TREE_TOP until a record needs it */
};

/* Where the values of an attribute go. */
typedef struct
{
  GnCaliperMetric metric;
  GnSpotColumn *spot_column; /* (nullable) */
} Target;

/* Each node inherits from its parent, so that a record need not walk up the chain. */
typedef struct _Node Node;
struct _Node
{
  guint64 id;
  Node *parent, *attribute;
  const char *data;
  Traits traits;
  GnCaliperPlace place;
  Step step, *region, *frame;
  gboolean is_fact;

  /* If it declares an attribute. */
  GnCaliperRole role;
  Target *target; /* (nullable): from its first value on */
};

typedef enum
{
  FIELD_RECORD,
  FIELD_ID,
  FIELD_PARENT,
  FIELD_REF,
  FIELD_ATTR,
  FIELD_DATA,
  N_FIELDS,
} Field;

typedef struct
{
  GnTreeDraft *draft;
  GHashTable *nodes; /* by id */
  GStringChunk *texts;
  GPtrArray *fields[N_FIELDS]; /* the values of the current line */
  GPtrArray *chain;            /* scratch */
  GPtrArray *targets;
  GnSpotMeans *means;
  GnLine line;
  gboolean expects_globals, has_globals;
  GError *error;
} Reading;

static GnMatch
sniff (GnProbe *probe)
{
  return g_str_has_prefix (probe->head + strspn (probe->head, " \t\r\n"), "__rec=") ? GN_MATCH_YES
                                                                                    : GN_MATCH_NO;
}

static void
fail (Reading *self, const char *cause)
{
  if (self->error == NULL)
    gn_line_fail (&self->line, self->draft->job->source, cause, &self->error);
}

/* Unescapes the word at @cursor in place, and moves past it. Returns: what ended it */
static char
take_word (char **cursor)
{
  char *in = *cursor, *out = in;
  char end;

  for (; *in != '\0' && *in != ',' && *in != '='; in++)
    if (*in == '\\' && in[1] != '\0')
      *out++ = *++in == 'n' ? '\n' : *in;
    else
      *out++ = *in;
  end = *in;
  *out = '\0';
  *cursor = in + 1;
  return end;
}

static void
split_fields (Reading *self, char *text)
{
  static const char *const keys[] = { "__rec", "id", "parent", "ref", "attr", "data" };
  char end = ',';

  for (Field field = 0; field < N_FIELDS; field++)
    g_ptr_array_set_size (self->fields[field], 0);
  while (end == ',')
    {
      const char *key = text;
      Field field = 0;

      end = take_word (&text);
      while (field < N_FIELDS && strcmp (key, keys[field]) != 0)
        field++;
      while (end == '=')
        {
          if (field < N_FIELDS)
            g_ptr_array_add (self->fields[field], text);
          end = take_word (&text);
        }
    }
}

static const char *
value_at (Reading *self, Field field, guint index)
{
  return index < self->fields[field]->len ? g_ptr_array_index (self->fields[field], index) : "";
}

/* Returns: (nullable): NULL after a failure */
static Node *
node_at (Reading *self, Field field, guint index)
{
  const char *text = value_at (self, field, index);
  guint64 id;
  Node *node =
      gn_parse_uint64 (text, strlen (text), &id) ? g_hash_table_lookup (self->nodes, &id) : NULL;

  if (node == NULL)
    fail (self, _ ("The line refers to a node that has not been defined"));
  return node;
}

static Node *
add_node (Reading *self, guint64 id)
{
  Node *node = g_new0 (Node, 1);

  *node = (Node){ id, .data = "", .place = GN_CALIPER_PLACE_INIT };
  g_hash_table_insert (self->nodes, &node->id, node);
  return node;
}

static void
set_place (Reading *self, GnCaliperPlace *place, const Node *attribute, const char *text)
{
  if (!gn_caliper_place_set (place, attribute->role, text, strlen (text)))
    fail (self, _ ("Expected the number of a rank or thread"));
}

static void
apply_attribute (Reading *self, Node *node)
{
  const Node *attribute = node->attribute;
  Step **path = attribute->role == GN_CALIPER_CALL_PATH            ? &node->frame
                : (attribute->traits.properties & PROPERTY_NESTED) ? &node->region
                                                                   : NULL;

  if (attribute->id == ATTRIBUTE_NAME)
    node->role = gn_caliper_get_role (node->data);
  else if (attribute->id == ATTRIBUTE_PROPERTIES)
    node->traits.properties = g_ascii_strtoull (node->data, NULL, 10);
  else if (g_str_equal (attribute->data, "attribute.alias"))
    node->traits.alias = node->data;
  else if (g_str_equal (attribute->data, "attribute.unit"))
    node->traits.unit = node->data;
  else if (path != NULL && !(attribute->traits.properties & PROPERTY_HIDDEN))
    {
      node->step = (Step){ *path, node->data };
      *path = &node->step;
    }
  set_place (self, &node->place, attribute, node->data);
}

/* Whether only a Caliper that ends its files with their globals has such an attribute. */
static gboolean
promises_globals (const char *attribute)
{
  return g_str_equal (attribute, "cali.caliper.version") ||
         g_str_equal (attribute, "cali.channel") || g_str_equal (attribute, "spot.channel");
}

static void
read_node (Reading *self)
{
  const char *text = value_at (self, FIELD_ID, 0);
  Node *attribute = node_at (self, FIELD_ATTR, 0);
  Node *parent = self->fields[FIELD_PARENT]->len > 0 ? node_at (self, FIELD_PARENT, 0) : NULL;
  Node *node;
  guint64 id = 0;

  if (!gn_parse_uint64 (text, strlen (text), &id))
    fail (self, _ ("A node has no id"));
  if (self->error != NULL || id < N_BUILT_IN)
    return;

  node = g_hash_table_lookup (self->nodes, &id);
  if (node != NULL)
    {
      if (node->parent != parent || node->attribute != attribute ||
          !g_str_equal (node->data, value_at (self, FIELD_DATA, 0)))
        fail (self, _ ("A node is defined twice; files that were joined must be opened apart"));
      return;
    }

  node = add_node (self, id);
  node->parent = parent;
  node->attribute = attribute;
  node->data = g_string_chunk_insert (self->texts, value_at (self, FIELD_DATA, 0));
  if (parent != NULL)
    {
      node->traits = parent->traits;
      node->place = parent->place;
      node->region = parent->region;
      node->frame = parent->frame;
    }
  apply_attribute (self, node);
  self->expects_globals |= attribute->id == ATTRIBUTE_NAME && promises_globals (node->data);
}

/* Returns: the node that @step leads to, when its path starts below @base */
static guint32
follow_path (Reading *self, guint32 base, Step *step)
{
  gboolean is_from_top = base == GN_TREE_TOP;
  guint32 node = base;

  g_ptr_array_set_size (self->chain, 0);
  for (; step != NULL && !(is_from_top && step->node != GN_TREE_TOP); step = step->parent)
    g_ptr_array_add (self->chain, step);
  if (step != NULL)
    node = step->node;

  for (guint i = self->chain->len; i-- > 0;)
    {
      step = g_ptr_array_index (self->chain, i);
      node = gn_tree_draft_child (self->draft, node,
                                  gn_tree_draft_intern (self->draft, step->name, -1));
      if (is_from_top)
        step->node = node;
    }
  return node;
}

/* Returns: the record's node, or the top if it has no path */
static guint32
locate_record (Reading *self, GnCaliperPlace *place)
{
  guint32 node = GN_TREE_TOP;
  Step *frame = NULL;

  for (guint i = 0; i < self->fields[FIELD_REF]->len; i++)
    {
      Node *ref = node_at (self, FIELD_REF, i);

      if (ref == NULL)
        return GN_TREE_TOP;
      node = follow_path (self, node, ref->region);
      frame = ref->frame != NULL ? ref->frame : frame;
      place->rank = MAX (place->rank, ref->place.rank);
      place->thread = MIN (place->thread, ref->place.thread);
      place->source = ref->place.source != NULL ? ref->place.source : place->source;
      place->module = ref->place.module != NULL ? ref->place.module : place->module;
    }
  for (guint i = 0; i < self->fields[FIELD_ATTR]->len; i++)
    {
      Node *attribute = node_at (self, FIELD_ATTR, i);

      if (attribute != NULL)
        set_place (self, place, attribute, value_at (self, FIELD_DATA, i));
    }
  return follow_path (self, node, frame);
}

static void
add_value (Reading *self, Node *attribute, const char *text, const GnCaliperPlace *place,
           guint32 location, guint32 node)
{
  const Traits *traits = &attribute->traits;
  Target *target = attribute->target;
  double value;

  if (!traits->is_number || attribute->role != GN_CALIPER_METRIC ||
      (traits->properties & PROPERTY_HIDDEN))
    return;
  if (!gn_parse_double (text, strlen (text), &value))
    {
      fail (self, _ ("Expected a number"));
      return;
    }
  if (target == NULL)
    {
      target = attribute->target = g_new (Target, 1);
      g_ptr_array_add (self->targets, target);
      gn_caliper_metric_declare (&target->metric, self->draft, attribute->data, traits->alias,
                                 traits->unit);
      target->spot_column = gn_spot_means_follow (self->means, attribute->data, traits->unit);
    }
  gn_caliper_metric_add (&target->metric, self->draft, place, location, node, value);
  if (target->spot_column != NULL)
    gn_spot_column_add (target->spot_column, location, node, value);
}

static void
read_record (Reading *self)
{
  GnCaliperPlace place = GN_CALIPER_PLACE_INIT;
  guint32 node = locate_record (self, &place);
  guint32 location;

  if (self->fields[FIELD_ATTR]->len != self->fields[FIELD_DATA]->len)
    fail (self, _ ("A record does not have one value per attribute"));
  gn_tree_draft_declare_rank (self->draft, place.rank);
  if (self->error != NULL || node == GN_TREE_TOP)
    return;

  location = gn_caliper_place_apply (&place, self->draft, node);
  for (guint i = 0; i < self->fields[FIELD_ATTR]->len; i++)
    add_value (self, node_at (self, FIELD_ATTR, i), value_at (self, FIELD_DATA, i), &place,
               location, node);
}

static void
add_fact (Reading *self, const Node *attribute, const char *value)
{
  if (attribute != NULL && *value != '\0' && !(attribute->traits.properties & PROPERTY_HIDDEN))
    gn_run_add_fact (self->draft->run, attribute->data, value);
}

static void
read_globals (Reading *self)
{
  self->has_globals = TRUE;
  for (guint i = 0; i < self->fields[FIELD_REF]->len; i++)
    for (Node *node = node_at (self, FIELD_REF, i); node != NULL && !node->is_fact;
         node = node->parent)
      {
        add_fact (self, node->attribute, node->data);
        node->is_fact = TRUE;
      }
  for (guint i = 0; i < self->fields[FIELD_ATTR]->len; i++)
    add_fact (self, node_at (self, FIELD_ATTR, i), value_at (self, FIELD_DATA, i));
}

static void
read_line (Reading *self, GnLine *line)
{
  const char *kind;

  self->line = *line;
  split_fields (self, g_strstrip (line->text));
  kind = value_at (self, FIELD_RECORD, 0);

  /* Caliper ends every line, and what is left of a cut one may still parse. */
  if (!line->ended && !self->has_globals && !g_str_equal (kind, "globals") && *kind != '\0')
    fail (self, _ ("The file is cut short"));
  else if (g_str_equal (kind, "node"))
    read_node (self);
  else if (g_str_equal (kind, "ctx"))
    read_record (self);
  else if (g_str_equal (kind, "globals"))
    read_globals (self);
  else if (*kind == '\0' && line->text[strspn (line->text, " \t")] != '\0')
    fail (self, _ ("Expected a line that starts with “__rec=”"));
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, g_ptr_array_index (job->files, 0));
  g_autoptr (GnLines) lines = gn_lines_new (source);
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GHashTable) nodes = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, g_free);
  g_autoptr (GStringChunk) texts = g_string_chunk_new (4096);
  g_autoptr (GPtrArray) chain = g_ptr_array_new ();
  g_autoptr (GPtrArray) targets = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GnSpotMeans) means = gn_spot_means_new ();
  Reading self = { draft, nodes, texts, .chain = chain, .targets = targets, .means = means };
  GnLine line;

  for (guint64 id = 0; id < N_BUILT_IN; id++)
    add_node (&self, id)->traits.is_number = id == TYPE_INT || id == TYPE_UINT || id == TYPE_DOUBLE;
  for (Field field = 0; field < N_FIELDS; field++)
    self.fields[field] = g_ptr_array_new ();
  while (self.error == NULL && gn_lines_next (lines, &line))
    read_line (&self, &line);
  for (Field field = 0; field < N_FIELDS; field++)
    g_ptr_array_unref (self.fields[field]);

  if (self.error == NULL && gn_lines_check (lines, &self.error) && self.expects_globals &&
      !self.has_globals)
    gn_input_fail (&self.error, GN_INPUT_ERROR_CUT, job->source, self.line.number,
                   _ ("The file is cut short, before the globals that end it"));
  gn_caliper_interpret_facts (draft->run);
  gn_spot_means_add_metrics (means, draft);
  return gn_tree_draft_accept_cut (draft, self.error, error) && gn_tree_draft_finish (draft, error);
}

const GnReader gn_cali_reader = {
  .id = "caliper",
  .title = N_ ("Caliper .cali"),
  .sniff = sniff,
  .read = read_job,
};
