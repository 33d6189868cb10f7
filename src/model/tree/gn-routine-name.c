#include "config.h"

#include "model/tree/gn-routine-name.h"

#include <string.h>

#define ID_START "(id=\""
#define ID_END "\")"

gsize
gn_routine_name_measure (const char *name)
{
  const char *id = g_str_has_suffix (name, ID_END) ? g_strrstr (name, ID_START) : NULL;

  while (id != NULL && id > name && id[-1] == ' ')
    id--;
  return id != NULL && id > name ? (gsize) (id - name) : strlen (name);
}

/* Returns: (nullable): what follows in @path, if its first step is the routine @name */
static const char *
skip_step (const char *path, const char *name)
{
  gsize length = gn_routine_name_measure (name);
  const char *id, *end;

  if (strncmp (path, name, length) != 0)
    return NULL;
  path += length;
  id = path + strspn (path, " ");
  if (strncmp (id, ID_START, strlen (ID_START)) == 0 && (end = strstr (id, ID_END)) != NULL)
    path = end + strlen (ID_END);
  if (*path == ';')
    return path + 1;
  return *path == '\0' ? path : NULL;
}

guint32
gn_tree_values_follow_path (GnTreeValues *values, const char *path, gboolean *is_whole)
{
  guint32 node = gn_call_tree_find_path (values->tree, path);
  const char *rest = "";

  if (!gn_tree_values_has_node (values, node))
    for (node = GN_TREE_TOP, rest = path; *rest != '\0';)
      {
        guint32 n_children, i = 0;
        const guint32 *children = gn_tree_values_get_children (values, node, &n_children);
        const char *next = NULL;

        while (i < n_children && next == NULL)
          next = skip_step (rest, gn_call_tree_get_name (values->tree, children[i++]));
        if (next == NULL)
          break;
        node = children[i - 1];
        rest = next;
      }
  if (is_whole != NULL)
    *is_whole = *rest == '\0';
  return node;
}
