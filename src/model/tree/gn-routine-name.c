#include "config.h"

#include "model/tree/gn-routine-name.h"

#include <glib/gi18n.h>
#include <string.h>

#define ID_START "(id=\""
#define ID_END "\")"

const char *
gn_unknown_routine_get_advice (void)
{
  return _ (
      "perf needs each program and library as it was recorded, and with its symbols. Put that "
      "build back, or record one that is not stripped.");
}

gboolean
gn_module_is_parallel_runtime (const char *path)
{
  static const char *const prefixes[] = {
    "libmpi.",    "libmpi_",   "libmpich", "libmpifort.", "libopen-pal.", "mca_btl_",
    "mca_pml_",   "mca_coll_", "mca_mtl_", "mca_osc_",    "libucp.",      "libuct",
    "libfabric.", "libpsm2.",  "libgomp.", "libgomp-",    "libomp.",      "libiomp5.",
  };
  const char *name = strrchr (path, '/') != NULL ? strrchr (path, '/') + 1 : path;

  for (gsize i = 0; i < G_N_ELEMENTS (prefixes); i++)
    if (g_str_has_prefix (name, prefixes[i]))
      return TRUE;
  return FALSE;
}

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
