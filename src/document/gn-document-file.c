#include "config.h"

#include "document/gn-document-file.h"

#include <glib/gi18n.h>
#include <json-glib/json-glib.h>

#include "document/gn-document-private.h"
#include "document/gn-fingerprint.h"
#include "io/gn-file.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-json.h"
#include "writers/gn-file-writer.h"

/* The key that marks an analysis file, and holds the version of its format. */
#define VERSION_KEY "gnomon-analysis"
#define VERSION 1
#define HEAD_SIZE 256

gboolean
gn_is_analysis_file (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GnSource) source = gn_source_new (file, "", cancellable);
  char head[HEAD_SIZE + 1] = { 0 };

  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) ==
             G_FILE_TYPE_REGULAR &&
         gn_source_read (source, head, HEAD_SIZE, NULL) > 0 &&
         strstr (head, "\"" VERSION_KEY "\"") != NULL;
}

/* json-glib recurses without a limit and keeps every value in memory, so it is given only what has
 * passed this. @n_values counts up. */
static void
check_limits (GnJson *json, guint depth, guint *n_values)
{
  GnJsonType type = gn_json_peek (json);

  if (depth > GN_MAX_ANALYSIS_DEPTH)
    gn_json_fail (json, GN_INPUT_ERROR_LIMIT, _ ("Values are nested more than %d deep"),
                  GN_MAX_ANALYSIS_DEPTH);
  else if (++*n_values > GN_MAX_ANALYSIS_VALUES)
    gn_json_fail (json, GN_INPUT_ERROR_LIMIT, _ ("An analysis may hold at most %d values"),
                  GN_MAX_ANALYSIS_VALUES);
  else if (type == GN_JSON_OBJECT && gn_json_enter_object (json))
    while (gn_json_next_member (json))
      check_limits (json, depth + 1, n_values);
  else if (type == GN_JSON_ARRAY && gn_json_enter_array (json))
    while (gn_json_next_item (json))
      check_limits (json, depth + 1, n_values);
  else if (type == GN_JSON_STRING)
    gn_json_read_string (json);
  else if (type == GN_JSON_BOOLEAN)
    gn_json_read_boolean (json);
  else
    gn_json_read_double (json);
}

static gboolean
parse (JsonParser *parser, GnSource *source, GError **error)
{
  g_autoptr (GString) text = gn_source_read_text (source, GN_MAX_DOCUMENT_SIZE, error);
  g_autoptr (GnJson) json = text != NULL ? gn_json_new (source) : NULL;
  guint n_values = 0;

  if (json == NULL)
    return FALSE;
  check_limits (json, 0, &n_values);
  gn_json_expect_end (json);
  if (!gn_json_check (json, error))
    return FALSE;
  if (json_parser_load_from_data (parser, text->str, (gssize) text->len, error))
    return TRUE;
  g_prefix_error (error, "%s: ", gn_source_get_name (source));
  return FALSE;
}

/* These pass over what is missing, or of another type. Every @node is nullable. */

static JsonNode *
get (JsonNode *node, const char *key)
{
  return node != NULL && JSON_NODE_HOLDS_OBJECT (node)
             ? json_object_get_member (json_node_get_object (node), key)
             : NULL;
}

/* Returns: (transfer container) (element-type JsonNode) */
static GList *
list_items (JsonNode *node)
{
  return node != NULL && JSON_NODE_HOLDS_ARRAY (node)
             ? json_array_get_elements (json_node_get_array (node))
             : NULL;
}

/* json-glib turns half a surrogate pair into invalid UTF-8. */
static const char *
as_text (JsonNode *node)
{
  const char *text =
      node != NULL && JSON_NODE_HOLDS_VALUE (node) ? json_node_get_string (node) : NULL;

  return text != NULL && g_utf8_validate (text, -1, NULL) ? text : NULL;
}

static guint
as_count (JsonNode *node)
{
  GType type = node != NULL ? json_node_get_value_type (node) : G_TYPE_INVALID;
  double count = type == G_TYPE_INT64 || type == G_TYPE_DOUBLE ? json_node_get_double (node) : 0;

  return count > 0 ? (guint) MIN (count, G_MAXINT32) : 0;
}

static gboolean
as_flag (JsonNode *node)
{
  return node != NULL && json_node_get_value_type (node) == G_TYPE_BOOLEAN &&
         json_node_get_boolean (node);
}

/* Returns: (transfer full) (nullable) */
static GFile *
as_file (JsonNode *node, GFile *folder)
{
  const char *path = as_text (node);

  if (path == NULL)
    return NULL;
  return strstr (path, "://") != NULL ? g_file_new_for_uri (path)
                                      : g_file_resolve_relative_path (folder, path);
}

/* @folder: (nullable): what the values are relative to, where they are paths */
static void
read_options (GnOptions *options, JsonNode *node, GFile *folder)
{
  g_autoptr (GPtrArray) declared = gn_options_list (options);

  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];
      JsonNode *values = get (node, option->name);
      g_autoptr (GList) items =
          list_items (values == NULL && option->alias != NULL ? get (node, option->alias) : values);

      for (GList *item = items; item != NULL; item = item->next)
        {
          g_autoptr (GFile) file =
              folder != NULL && gn_option_takes_path (option) ? as_file (item->data, folder) : NULL;
          g_autofree char *text =
              file != NULL ? g_file_get_parse_name (file) : g_strdup (as_text (item->data));

          if (text != NULL)
            gn_options_parse (options, option->name, text, NULL);
        }
    }
}

/* Returns: how many there are */
static guint
read_runs (GnDocument *self, JsonNode *node, GFile *folder)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) items = list_items (node);
  guint n_runs = 0;

  for (GList *item = items; item != NULL; item = item->next)
    {
      g_autoptr (GFile) source = as_file (get (item->data, "source"), folder);
      gpointer group = GUINT_TO_POINTER (as_count (get (item->data, "group")));
      GnRunState *first = g_hash_table_lookup (firsts, group), *state;

      if (source == NULL)
        continue;
      state = gn_run_state_new (gn_run_id_new (source, as_count (get (item->data, "index"))),
                                GN_NONE, as_text (get (item->data, "label")),
                                as_flag (get (item->data, "ticked")));
      n_runs++;
      if (as_flag (get (item->data, "removed")))
        {
          g_ptr_array_add (self->removed, state);
          continue;
        }
      g_ptr_array_add (first != NULL ? first->repeats : self->listed, state);
      if (first == NULL && group != NULL)
        g_hash_table_insert (firsts, group, state);
      if (as_flag (get (item->data, "current")))
        self->current = state->id;
      if (as_flag (get (item->data, "baseline")))
        self->baseline = state->id;
    }
  return n_runs;
}

gboolean
gn_document_read (GnDocument *self, GFile *file, GnSaved *saved, GCancellable *cancellable,
                  GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = gn_file_dup_name (file);
  g_autoptr (GnSource) source = gn_source_new (file, name, cancellable);
  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autoptr (GList) inputs = NULL;
  JsonNode *root;
  guint version;

  if (!parse (parser, source, error))
    return FALSE;
  root = json_parser_get_root (parser);
  version = as_count (get (root, VERSION_KEY));
  if (version > VERSION)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0,
                          _ ("this analysis is of version %u, and needs a newer Gnomon"), version);
  if (version == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0,
                          _ ("the analysis file does not state its version"));

  inputs = list_items (get (root, "inputs"));
  for (GList *input = inputs; input != NULL; input = input->next)
    if (as_text (get (input->data, "path")) != NULL)
      {
        g_ptr_array_add (self->sources.inputs, as_file (get (input->data, "path"), folder));
        g_ptr_array_add (saved->fingerprints,
                         g_strdup (as_text (get (input->data, "fingerprint"))));
      }
  if (self->sources.inputs->len == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, name, 0,
                          _ ("the analysis names no profile"));

  read_options (GN_OPTIONS (self->sources.options), get (root, "load-options"), folder);
  saved->n_runs = read_runs (self, get (root, "runs"), folder);
  for (guint i = 0; i < self->views->len; i++)
    {
      const char *id = gn_view_get_id (self->views->pdata[i]);

      read_options (self->views->pdata[i], get (get (root, "views"), id), NULL);
      read_options (self->figures->pdata[i], get (get (root, "figures"), id), NULL);
    }
  self->shown = gn_document_get_view (self, as_text (get (root, "shown")));
  return TRUE;
}

/* Returns: (transfer full): the way from @folder to @file or, where there is none, its address */
static char *
relate (GFile *folder, GFile *file)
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

/* @folder: as for read_options(). Returns: (transfer full) */
static JsonObject *
write_options (GnOptions *options, GFile *folder)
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
          g_autofree char *text = file != NULL ? relate (folder, file) : g_strdup (*item);

          json_array_add_string_element (values, text);
        }
      json_object_set_array_member (object, option->name, values);
    }
  return object;
}

/* Returns: (transfer none): the run as it stands in @runs */
static JsonObject *
write_run (GnDocument *self, const GnRunState *state, guint group, GFile *folder, JsonArray *runs)
{
  const GnRunEntry *entry = gn_run_set_get_open (self->all, state->number);
  g_autoptr (GFile) source = g_file_new_for_commandline_arg (gn_run_get_source (entry->run));
  g_autofree char *path = relate (folder, source);
  JsonObject *run = json_object_new ();

  json_object_set_string_member (run, "source", path);
  json_object_set_int_member (run, "index", entry->index);
  if (state->name != NULL)
    json_object_set_string_member (run, "label", state->name);
  if (state->is_ticked)
    json_object_set_boolean_member (run, "ticked", TRUE);
  if (state->id == self->current)
    json_object_set_boolean_member (run, "current", TRUE);
  if (state->id == self->baseline)
    json_object_set_boolean_member (run, "baseline", TRUE);
  if (group > 0)
    json_object_set_int_member (run, "group", group);
  json_array_add_object_element (runs, run);
  for (guint i = 0; i < state->repeats->len; i++)
    write_run (self, state->repeats->pdata[i], group, folder, runs);
  return run;
}

/* @options: (element-type GnOptions): one for each view. Returns: (transfer full) */
static JsonObject *
write_by_view (GnDocument *self, GPtrArray *options)
{
  JsonObject *object = json_object_new ();

  for (guint i = 0; i < self->views->len; i++)
    {
      g_autoptr (JsonObject) written = write_options (options->pdata[i], NULL);

      if (json_object_get_size (written) > 0)
        json_object_set_object_member (object, gn_view_get_id (self->views->pdata[i]),
                                       g_steal_pointer (&written));
    }
  return object;
}

/* Returns: (transfer full) */
static JsonObject *
write_document (GnDocument *self, GFile *folder)
{
  JsonObject *root = json_object_new ();
  g_autoptr (JsonObject) figures = write_by_view (self, self->figures);
  JsonArray *inputs = json_array_new (), *runs = json_array_new ();

  for (guint i = 0; i < self->sources.inputs->len; i++)
    {
      GFile *file = self->sources.inputs->pdata[i];
      g_autofree char *path = relate (folder, file);
      g_autofree char *fingerprint = gn_fingerprint_input (file, self->sources.profiles, NULL);
      JsonObject *input = json_object_new ();

      json_object_set_string_member (input, "path", path);
      json_object_set_string_member (input, "fingerprint", fingerprint);
      json_array_add_object_element (inputs, input);
    }
  for (guint i = 0; i < self->listed->len; i++)
    {
      const GnRunState *state = self->listed->pdata[i];

      write_run (self, state, state->mean != NULL ? i + 1 : 0, folder, runs);
    }
  for (guint i = 0; i < self->removed->len; i++)
    json_object_set_boolean_member (write_run (self, self->removed->pdata[i], 0, folder, runs),
                                    "removed", TRUE);

  json_object_set_int_member (root, VERSION_KEY, VERSION);
  json_object_set_array_member (root, "inputs", inputs);
  json_object_set_object_member (root, "load-options",
                                 write_options (GN_OPTIONS (self->sources.options), folder));
  json_object_set_array_member (root, "runs", runs);
  json_object_set_object_member (root, "views", write_by_view (self, self->views));
  if (json_object_get_size (figures) > 0)
    json_object_set_object_member (root, "figures", g_steal_pointer (&figures));
  if (self->shown != NULL)
    json_object_set_string_member (root, "shown", gn_view_get_id (self->shown));
  return root;
}

gboolean
gn_document_write (GnDocument *self, GFile *file, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);
  g_autoptr (GBytes) bytes = NULL;
  g_autofree char *text = NULL;

  if (!gn_document_check_destination (self, file, NULL, error))
    return FALSE;
  json_node_take_object (root, write_document (self, folder));
  text = json_to_string (root, TRUE);
  bytes = g_string_free_to_bytes (g_string_append_c (g_string_new (text), '\n'));
  return gn_write_bytes_to_file (bytes, file, NULL, error);
}
