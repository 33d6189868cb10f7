#include "config.h"

#include "document/gn-document-file.h"

#include <glib/gi18n.h>

#include "document/gn-document-private.h"
#include "document/gn-file-values.h"
#include "document/gn-fingerprint.h"
#include "io/gn-file.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-json.h"
#include "writers/gn-file-writer.h"

/* The key that marks an analysis file, and holds the version of its format. */
#define VERSION_KEY "gnomon-analysis"
#define VERSION 2
/* A Gnomon that knows no saved figures would drop them, so only a file with none is of this. */
#define VERSION_WITHOUT_FIGURES 1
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

/* Returns: how many there are */
static guint
read_runs (GnDocument *self, JsonNode *node, GFile *folder)
{
  g_autoptr (GHashTable) firsts = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) items = gn_node_list_items (node);
  guint n_runs = 0;

  for (GList *item = items; item != NULL; item = item->next)
    {
      GnRunId id = gn_node_as_run (item->data, folder);
      gpointer group = GUINT_TO_POINTER (gn_node_as_count (gn_node_get (item->data, "group")));
      GnRunState *first = g_hash_table_lookup (firsts, group), *state;

      if (id == GN_NO_RUN)
        continue;
      state = gn_run_state_new (id, GN_NONE, gn_node_as_text (gn_node_get (item->data, "label")),
                                gn_node_as_flag (gn_node_get (item->data, "ticked")));
      n_runs++;
      if (gn_node_as_flag (gn_node_get (item->data, "removed")))
        {
          g_ptr_array_add (self->removed, state);
          continue;
        }
      g_ptr_array_add (first != NULL ? first->repeats : self->listed, state);
      if (first == NULL && group != NULL)
        g_hash_table_insert (firsts, group, state);
      if (gn_node_as_flag (gn_node_get (item->data, "current")))
        self->current = state->id;
      if (gn_node_as_flag (gn_node_get (item->data, "baseline")))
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
  version = gn_node_as_count (gn_node_get (root, VERSION_KEY));
  if (version > VERSION)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0,
                          _ ("this analysis is of version %u, and needs a newer Gnomon"), version);
  if (version == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0,
                          _ ("the analysis file does not state its version"));

  inputs = gn_node_list_items (gn_node_get (root, "inputs"));
  for (GList *input = inputs; input != NULL; input = input->next)
    if (gn_node_as_text (gn_node_get (input->data, "path")) != NULL)
      {
        g_ptr_array_add (self->sources.inputs,
                         gn_node_as_file (gn_node_get (input->data, "path"), folder));
        g_ptr_array_add (saved->fingerprints,
                         g_strdup (gn_node_as_text (gn_node_get (input->data, "fingerprint"))));
      }
  if (self->sources.inputs->len == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, name, 0,
                          _ ("the analysis names no profile"));

  gn_node_read_options (gn_node_get (root, "load-options"), GN_OPTIONS (self->sources.options),
                        folder);
  saved->n_runs = read_runs (self, gn_node_get (root, "runs"), folder);
  for (guint i = 0; i < self->views->len; i++)
    {
      const char *id = gn_view_get_id (self->views->pdata[i]);

      gn_node_read_options (gn_node_get (gn_node_get (root, "views"), id), self->views->pdata[i],
                            NULL);
      gn_node_read_options (gn_node_get (gn_node_get (root, "figures"), id),
                            self->figures->pdata[i], NULL);
    }
  gn_document_read_saved_figures (self, gn_node_get (root, "saved-figures"), folder);
  self->shown = gn_document_get_view (self, gn_node_as_text (gn_node_get (root, "shown")));
  return TRUE;
}

/* Returns: (transfer none): the run as it stands in @runs */
static JsonObject *
write_run (GnDocument *self, const GnRunState *state, guint group, GFile *folder, JsonArray *runs)
{
  JsonObject *run = gn_object_new_for_run (state->id, folder);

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
      g_autoptr (JsonObject) written = gn_object_new_for_options (options->pdata[i], NULL);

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
      g_autofree char *path = gn_relate_path (folder, file);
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

  json_object_set_int_member (root, VERSION_KEY,
                              self->saved_figures->len > 0 ? VERSION : VERSION_WITHOUT_FIGURES);
  json_object_set_array_member (root, "inputs", inputs);
  json_object_set_object_member (
      root, "load-options", gn_object_new_for_options (GN_OPTIONS (self->sources.options), folder));
  json_object_set_array_member (root, "runs", runs);
  json_object_set_object_member (root, "views", write_by_view (self, self->views));
  if (json_object_get_size (figures) > 0)
    json_object_set_object_member (root, "figures", g_steal_pointer (&figures));
  if (self->saved_figures->len > 0)
    json_object_set_array_member (root, "saved-figures",
                                  gn_document_write_saved_figures (self, folder));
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
