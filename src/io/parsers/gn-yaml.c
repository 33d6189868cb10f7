#include "config.h"

#include "io/parsers/gn-yaml.h"

#include <glib/gi18n.h>
#include <string.h>
#include <yaml.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"

#define NODES_PER_BLOCK 256

struct _GnYaml
{
  GPtrArray *blocks;
  GnYamlNode *spare;
  guint n_spare;
  GStringChunk *strings;
  GnYamlNode document; /* a sequence that holds the root */
};

typedef struct
{
  GnYamlNode *node, *last;
  const char *key; /* read, and waiting for its value */
  guint32 key_line;
  const char *anchor;
  guint64 nodes_before;
  guint flow_depth;
} OpenNode;

typedef struct
{
  const GnYamlNode *node;
  guint64 n_nodes;
} Anchor;

typedef struct
{
  GnYaml *yaml;
  const char *name;
  guint64 first_line, line;
  GArray *open;        /* OpenNode */
  GHashTable *anchors; /* of finished nodes only, so that there can be no cycle */
  guint64 n_nodes;
} Composer;

static OpenNode *
innermost (Composer *self)
{
  return &g_array_index (self->open, OpenNode, self->open->len - 1);
}

static const char *
keep_text (Composer *self, const yaml_char_t *text)
{
  return text != NULL ? g_string_chunk_insert (self->yaml->strings, (const char *) text) : NULL;
}

static GnYamlNode *
new_node (Composer *self, GnYamlKind kind)
{
  GnYaml *yaml = self->yaml;

  if (yaml->n_spare == 0)
    {
      yaml->n_spare = NODES_PER_BLOCK;
      yaml->spare = g_new (GnYamlNode, NODES_PER_BLOCK);
      g_ptr_array_add (yaml->blocks, yaml->spare);
    }
  yaml->n_spare--;
  *yaml->spare = (GnYamlNode){ .kind = kind, .line = self->line, .key = "", .text = "" };
  return yaml->spare++;
}

/* @n_nodes: how many nodes @node stands for */
static gboolean
attach (Composer *self, GnYamlNode *node, guint64 n_nodes, GError **error)
{
  OpenNode *parent = innermost (self);

  self->n_nodes += n_nodes;
  if (self->n_nodes > GN_MAX_YAML_NODES)
    return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, self->name, self->line,
                          _ ("There are more than %d values, counting what aliases repeat"),
                          GN_MAX_YAML_NODES);

  if (parent->node->kind == GN_YAML_MAPPING)
    {
      if (parent->key == NULL)
        {
          parent->key = node->text;
          parent->key_line = node->line;
          return node->kind == GN_YAML_SCALAR || node->kind == GN_YAML_NULL ||
                 gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->name, self->line,
                                _ ("Expected plain text as a key"));
        }
      node->key = g_steal_pointer (&parent->key);
      node->line = parent->key_line;
    }
  *(parent->last != NULL ? &parent->last->next : &parent->node->first) = node;
  parent->last = node;
  return TRUE;
}

static void
remember (Composer *self, const char *name, const GnYamlNode *node, guint64 n_nodes)
{
  Anchor *anchor;

  if (name == NULL)
    return;
  anchor = g_new (Anchor, 1);
  *anchor = (Anchor){ node, n_nodes };
  g_hash_table_insert (self->anchors, (char *) name, anchor);
}

static gboolean
add_scalar (Composer *self, const yaml_event_t *event, GError **error)
{
  const char *text = (const char *) event->data.scalar.value;
  const OpenNode *parent = innermost (self);
  gboolean is_key = parent->node->kind == GN_YAML_MAPPING && parent->key == NULL;
  gboolean is_null =
      !is_key && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE && !g_ascii_isdigit (*text) &&
      (*text == '\0' || strcmp (text, "~") == 0 || g_ascii_strcasecmp (text, "null") == 0);
  GnYamlNode *node = new_node (self, is_null ? GN_YAML_NULL : GN_YAML_SCALAR);

  if (!is_null)
    node->text = keep_text (self, event->data.scalar.value);
  remember (self, keep_text (self, event->data.scalar.anchor), node, 1);
  return attach (self, node, 1, error);
}

static gboolean
add_alias (Composer *self, const char *name, GError **error)
{
  const Anchor *anchor = g_hash_table_lookup (self->anchors, name);
  GnYamlNode *node;

  if (anchor == NULL)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->name, self->line,
                          _ ("The alias “%s” refers to nothing before it"), name);
  node = new_node (self, anchor->node->kind);
  node->text = anchor->node->text;
  node->first = anchor->node->first;
  return attach (self, node, anchor->n_nodes, error);
}

static gboolean
open_node (Composer *self, GnYamlKind kind, const yaml_char_t *anchor, gboolean is_flow,
           GError **error)
{
  OpenNode open = {
    .node = new_node (self, kind),
    .anchor = keep_text (self, anchor),
    .nodes_before = self->n_nodes,
    .flow_depth = innermost (self)->flow_depth + is_flow,
  };

  if (self->open->len > GN_MAX_YAML_DEPTH || open.flow_depth > GN_MAX_YAML_FLOW_DEPTH)
    return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, self->name, self->line,
                          _ ("Values are nested more than %d deep"),
                          open.flow_depth > GN_MAX_YAML_FLOW_DEPTH ? GN_MAX_YAML_FLOW_DEPTH
                                                                   : GN_MAX_YAML_DEPTH);
  if (!attach (self, open.node, 1, error))
    return FALSE;
  g_array_append_val (self->open, open);
  return TRUE;
}

static void
close_node (Composer *self)
{
  const OpenNode *open = innermost (self);

  remember (self, open->anchor, open->node, self->n_nodes - open->nodes_before);
  g_array_set_size (self->open, self->open->len - 1);
}

static gboolean
add_event (Composer *self, const yaml_event_t *event, GError **error)
{
  self->line = self->first_line + event->start_mark.line;
  switch (event->type)
    {
    case YAML_SCALAR_EVENT:
      return add_scalar (self, event, error);
    case YAML_ALIAS_EVENT:
      return add_alias (self, (const char *) event->data.alias.anchor, error);
    case YAML_SEQUENCE_START_EVENT:
      return open_node (self, GN_YAML_SEQUENCE, event->data.sequence_start.anchor,
                        event->data.sequence_start.style == YAML_FLOW_SEQUENCE_STYLE, error);
    case YAML_MAPPING_START_EVENT:
      return open_node (self, GN_YAML_MAPPING, event->data.mapping_start.anchor,
                        event->data.mapping_start.style == YAML_FLOW_MAPPING_STYLE, error);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
      close_node (self);
      return TRUE;
    default:
      return TRUE;
    }
}

static gboolean
fail_syntax (Composer *self, const yaml_parser_t *parser, const char *text, gsize length,
             GError **error)
{
  gboolean by_offset = parser->error == YAML_READER_ERROR;
  guint64 n_breaks = 0;
  gsize end = by_offset ? MIN (parser->problem_offset, length) : length - (length > 0);

  for (gsize i = 0; i < end; i++)
    n_breaks += text[i] == '\n';
  /* libyaml puts the end of the text on a line after the last. */
  if (!by_offset)
    n_breaks = MIN (n_breaks, parser->problem_mark.line);
  return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->name, self->first_line + n_breaks,
                        _ ("Invalid YAML (%s)"),
                        parser->problem != NULL ? parser->problem : _ ("out of memory"));
}

static gboolean
compose (Composer *self, const char *text, gsize length, GError **error)
{
  yaml_parser_t parser;
  gboolean ok = TRUE, done = FALSE;

  if (!yaml_parser_initialize (&parser))
    return fail_syntax (self, &parser, text, length, error);
  yaml_parser_set_input_string (&parser, (const guchar *) text, length);
  while (ok && !done)
    {
      yaml_event_t event;

      ok = yaml_parser_parse (&parser, &event) ? add_event (self, &event, error)
                                               : fail_syntax (self, &parser, text, length, error);
      done = event.type == YAML_DOCUMENT_END_EVENT || event.type == YAML_STREAM_END_EVENT;
      yaml_event_delete (&event);
    }
  yaml_parser_delete (&parser);
  return ok;
}

GnYaml *
gn_yaml_parse (const char *text, gsize length, const char *name, guint64 first_line, GError **error)
{
  g_autoptr (GnYaml) self = g_new0 (GnYaml, 1);
  g_autoptr (GArray) open = g_array_new (FALSE, FALSE, sizeof (OpenNode));
  g_autoptr (GHashTable) anchors = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  Composer composer = { self, name, first_line, first_line, open, anchors };
  OpenNode document = { .node = &self->document };

  self->blocks = g_ptr_array_new_with_free_func (g_free);
  self->strings = g_string_chunk_new (4096);
  self->document.kind = GN_YAML_SEQUENCE;
  g_array_append_val (open, document);

  if (length > GN_MAX_TEXT_SIZE)
    {
      gn_input_fail (error, GN_INPUT_ERROR_LIMIT, name, first_line,
                     _ ("A YAML text is longer than %d MiB"), GN_MAX_TEXT_SIZE >> 20);
      return NULL;
    }
  if (!compose (&composer, text, length, error))
    return NULL;
  if (self->document.first == NULL)
    self->document.first = new_node (&composer, GN_YAML_NULL);
  return g_steal_pointer (&self);
}

void
gn_yaml_free (GnYaml *self)
{
  g_ptr_array_unref (self->blocks);
  g_string_chunk_free (self->strings);
  g_free (self);
}

const GnYamlNode *
gn_yaml_get_root (GnYaml *self)
{
  return self->document.first;
}

const GnYamlNode *
gn_yaml_first (const GnYamlNode *node, GnYamlKind kind)
{
  return node != NULL && node->kind == kind ? node->first : NULL;
}

gboolean
gn_yaml_key_is (const GnYamlNode *node, const char *key)
{
  return node != NULL && g_ascii_strcasecmp (node->key, key) == 0;
}

const GnYamlNode *
gn_yaml_find (const GnYamlNode *mapping, const char *key)
{
  const GnYamlNode *member = gn_yaml_first (mapping, GN_YAML_MAPPING);

  while (member != NULL && !gn_yaml_key_is (member, key))
    member = member->next;
  return member;
}

const char *
gn_yaml_find_text (const GnYamlNode *mapping, const char *key)
{
  const GnYamlNode *member = gn_yaml_find (mapping, key);

  return member != NULL && member->kind == GN_YAML_SCALAR ? member->text : NULL;
}
