#include "config.h"

#include "document/gn-file-values.h"

#include <string.h>

JsonNode *
gn_node_get (JsonNode *node, const char *key)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node)
             ? json_object_get_member (json_node_get_object (node), key)
             : NULL;
}

GList *
gn_node_list_items (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node)
             ? json_array_get_elements (json_node_get_array (node))
             : NULL;
}

/* json-glib turns half a surrogate pair into invalid UTF-8. */
const char *
gn_node_as_text (JsonNode *node)
{
  const char *text =
      node != NULL && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_string (node) : NULL;

  return text != NULL && g_utf8_validate (text, -1, NULL) ? text : NULL;
}

guint
gn_node_as_count (JsonNode *node)
{
  GType type = node != NULL ? json_node_get_value_type (node) : G_TYPE_INVALID;
  double count = type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double (node) : 0;

  return count > 0 ? (guint) MIN (count, G_MAXINT32) : 0;
}

gboolean
gn_node_as_flag (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_BOOLEAN &&
         json_node_get_boolean (node);
}

GFile *
gn_node_as_file (JsonNode *node, GFile *folder)
{
  const char *path = gn_node_as_text (node);

  if (path == NULL)
    return NULL;
  return strstr (path, "://") != NULL ? g_file_new_for_uri (path)
                                      : g_file_resolve_relative_path (folder, path);
}

GnRunId
gn_node_as_run (JsonNode *node, GFile *folder)
{
  g_autoptr (GFile) source = gn_node_as_file (gn_node_get (node, "source"), folder);

  return source != NULL ? gn_run_id_new (source, gn_node_as_count (gn_node_get (node, "index")))
                        : GN_NO_RUN;
}

gboolean
gn_node_read_options (JsonNode *node, GnOptions *options, GFile *folder)
{
  g_autoptr (GPtrArray) declared = gn_options_list (options);
  gboolean is_whole = TRUE;
  guint n_known = 0;

  if (node == NULL || !JSON_NODE_HOLDS_OBJECT (node))
    return node == NULL;
  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];
      JsonNode *values = gn_node_get (node, option->name);
      g_autoptr (GList) items = gn_node_list_items (
          values == NULL && option->alias != NULL ? gn_node_get (node, option->alias) : values);

      n_known += items != NULL;
      for (GList *item = items; item != NULL; item = item->next)
        {
          g_autoptr (GFile) file = folder != NULL && gn_option_takes_path (option)
                                       ? gn_node_as_file (item->data, folder)
                                       : NULL;
          g_autofree char *text =
              file != NULL ? g_file_get_parse_name (file) : g_strdup (gn_node_as_text (item->data));

          is_whole &= text != NULL && gn_options_parse (options, option->name, text, NULL);
        }
    }
  return is_whole && n_known == json_object_get_size (json_node_get_object (node));
}

char *
gn_relate_path (GFile *folder, GFile *file)
{
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (GFile) base = g_object_ref (folder);

  while (base != NULL)
    {
      g_autofree char *rest =
          g_file_equal (base, file) ? g_strdup (".") : g_file_get_relative_path (base, file);
      g_autoptr (GFile) child = g_steal_pointer (&base);

      if (rest != NULL && g_utf8_validate (rest, -1, NULL))
        return g_strconcat (path->str, rest, NULL);
      g_string_append (path, "../");
      base = g_file_get_parent (child);
    }
  return g_file_get_uri (file);
}

JsonObject *
gn_object_new_for_options (GnOptions *options, GFile *folder)
{
  g_autoptr (GPtrArray) declared = gn_options_list (options);
  JsonObject *object = json_object_new ();

  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];
      JsonArray *values;

      if (!gn_options_is_set (options, option->name))
        continue;
      values = json_array_new ();
      for (const char *const *item = gn_options_get_list (options, option->name); *item != NULL;
           item++)
        {
          g_autoptr (GFile) file = folder != NULL && gn_option_takes_path (option)
                                       ? g_file_new_for_commandline_arg (*item)
                                       : NULL;
          g_autofree char *text = file != NULL ? gn_relate_path (folder, file) : g_strdup (*item);

          json_array_add_string_element (values, text);
        }
      json_object_set_array_member (object, option->name, values);
    }
  return object;
}

JsonObject *
gn_object_new_for_run (GnRunId id, GFile *folder)
{
  guint index;
  g_autoptr (GFile) source = gn_run_id_dup_source (id, &index);
  g_autofree char *path = gn_relate_path (folder, source);
  JsonObject *run = json_object_new ();

  json_object_set_string_member (run, "source", path);
  json_object_set_int_member (run, "index", index);
  return run;
}
