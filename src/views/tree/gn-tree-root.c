#include "config.h"

#include "views/tree/gn-tree-root.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/tree/gn-pattern.h"
#include "model/gn-demangle.h"
#include "model/gn-text.h"
#include "model/tree/gn-routine-name.h"
#include "model/tree/gn-tree-variant.h"

const GnOption gn_tree_root_option = {
  "root",
  GN_OPTION_TEXT,
  N_ ("Root"),
  N_ ("Zoom in on a routine: the names from the top joined by “;”, or a name that occurs once"),
  "PATH",
  GN_OPTION_NO_CONTROL,
  .is_place = TRUE
};

const GnOption gn_tree_search_option = {
  "search",
  GN_OPTION_TEXT,
  N_ ("Search"),
  N_ ("List and highlight what matches: text, MPI_*, /regex/ or a call path such as “solve > * > "
      "MPI_*”"),
  "PATTERN",
  GN_OPTION_NO_CONTROL,
  .check = gn_pattern_check,
  .is_place = TRUE
};

/* Returns: how many nodes have @name, not counting those inside another; @found is the last */
static guint
find_by_name (GnCallTree *tree, const char *name, guint32 *found)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint count = 0;

  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (tree); node++)
    if (strcmp (gn_call_tree_get_name (tree, node), name) == 0)
      {
        *found = node;
        count++;
        node = nodes[node].end - 1;
      }
  return count;
}

/* Likewise, for a path or a name. */
static guint
find_by_path (GnCallTree *tree, const char *path, guint32 *found)
{
  *found = gn_call_tree_find_path (tree, path);
  return *found != GN_NONE ? 1 : find_by_name (tree, path, found);
}

/* Says how far @path leads, and how it could go on from there. */
static void
refuse_path (GnCallTree *tree, const char *path, GError **error)
{
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *start = g_strdup (path);
  g_autofree char *shown = gn_text_printable (path);
  g_autofree char *valid = NULL;
  g_autofree char *reached = NULL;
  guint32 node;

  while ((node = gn_call_tree_find_path (tree, start)) == GN_NONE)
    *(strchr (start, ';') != NULL ? strrchr (start, ';') : start) = '\0';
  for (guint32 child = node + 1; child < nodes[node].end; child = nodes[child].end)
    g_ptr_array_add (names, (char *) gn_call_tree_get_name (tree, child));
  valid = gn_view_list_names (names);
  reached = gn_text_printable (start);

  if (node == GN_TREE_TOP)
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("There is no routine “%s”. Paths start with: %s"), shown, valid);
  else if (names->len > 0)
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("There is no routine “%s”. “%s” calls: %s"), shown, reached, valid);
  else
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("There is no routine “%s”. “%s” calls nothing"), shown, reached);
}

guint32
gn_find_typed_node (GnCallTree *tree, const char *path, GError **error)
{
  g_autoptr (GnCallTree) demangled = NULL;
  guint32 node;
  guint count = find_by_path (tree, path, &node);

  if (count == 0)
    {
      tree = demangled = gn_call_tree_new_demangled (tree);
      count = find_by_path (tree, path, &node);
    }
  if (count == 0)
    refuse_path (tree, path, error);
  else if (count > 1)
    {
      g_autofree char *example = gn_call_tree_dup_path (tree, node);

      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                   _ ("“%s” is called from several places. Give a whole path, such as “%s”"), path,
                   example);
    }
  return count == 1 ? node : GN_NONE;
}

static guint32
find_home (GnCallTree *tree, GnTreeValues *values)
{
  gboolean has_one_root = gn_call_tree_get_nodes (tree)[1].end == gn_call_tree_get_n_nodes (tree);

  if (values != NULL)
    return gn_tree_values_get_home (values);
  return has_one_root ? 1 : GN_TREE_TOP;
}

guint32
gn_find_nearest_root (GnTreeValues *values, const char *path)
{
  guint32 node = path != NULL ? gn_tree_values_follow_path (values, path, NULL) : GN_TREE_TOP;

  return node != GN_TREE_TOP ? node : gn_tree_values_get_home (values);
}

guint32
gn_choose_tree_root (GnView *self, GnRequest *request, GnCallTree *tree, GnTreeValues *values,
                     GError **error)
{
  const char *path = gn_options_get_text (self, "root");
  gboolean falls_back = gn_request_falls_back (request);
  guint32 home = find_home (tree, values);
  gboolean is_whole = FALSE;
  guint32 root;

  if (path == NULL || *path == '\0')
    return home;
  if (values != NULL)
    gn_tree_values_follow_path (values, path, &is_whole);
  if (values != NULL && (is_whole || falls_back))
    return gn_find_nearest_root (values, path);

  root = falls_back ? gn_call_tree_find_path (tree, path) : gn_find_typed_node (tree, path, error);
  if (root != GN_NONE && (values == NULL || gn_tree_values_has_node (values, root)))
    return root;
  if (root != GN_NONE && !falls_back)
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("“%s” has no value for this selection (%s)"), path, values->caption);
  return falls_back ? home : GN_NONE;
}

guint32
gn_find_typed_name (GnCallTree *tree, const char *name)
{
  guint32 id = gn_call_tree_find_string (tree, name);

  for (guint32 i = 0; id == GN_NONE && i < gn_call_tree_get_n_strings (tree); i++)
    {
      g_autofree char *shown = gn_demangle (gn_call_tree_get_string (tree, i));

      if (g_strcmp0 (shown, name) == 0)
        id = i;
    }
  return id;
}
