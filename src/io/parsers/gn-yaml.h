/* One YAML document as a small tree. Scalars stay text, and a mapping keeps its order and any
 * repeated keys. Aliases share their contents, within the limits of gn-limits.h.
 */

#pragma once

#include <glib.h>

typedef enum
{
  GN_YAML_NULL, /* nothing, or a bare "~" or "null" */
  GN_YAML_SCALAR,
  GN_YAML_SEQUENCE,
  GN_YAML_MAPPING,
} GnYamlKind;

typedef struct _GnYamlNode GnYamlNode;

struct _GnYamlNode
{
  GnYamlKind kind;
  guint32 line;
  const char *key;   /* in a mapping, else "" */
  const char *text;  /* of a scalar, else "" */
  GnYamlNode *first; /* the first item or member */
  GnYamlNode *next;
};

typedef struct _GnYaml GnYaml;

/* Parses the first document of the UTF-8 @text, which begins on line @first_line of the file
 * called @name. Returns: (transfer full) (nullable) */
GnYaml *gn_yaml_parse (const char *text, gsize length, const char *name, guint64 first_line,
                       GError **error);
void gn_yaml_free (GnYaml *self);

/* Returns: never NULL; it lives as long as @self */
const GnYamlNode *gn_yaml_get_root (GnYaml *self);

/* Each of these takes NULL for a node that is absent, so that look-ups can be chained. */

/* Returns: (nullable): the first item or member of @node, if that is of @kind */
const GnYamlNode *gn_yaml_first (const GnYamlNode *node, GnYamlKind kind);
/* Keys compare without regard to letter case. */
gboolean gn_yaml_key_is (const GnYamlNode *node, const char *key);
/* Returns: (nullable): the first member of @mapping with @key */
const GnYamlNode *gn_yaml_find (const GnYamlNode *mapping, const char *key);
/* Returns: (nullable): the text of that member, if it is a scalar */
const char *gn_yaml_find_text (const GnYamlNode *mapping, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnYaml, gn_yaml_free)
