#include "config.h"

#include "readers/gn-analysis-reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-file.h"
#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-json.h"
#include "readers/gn-opener.h"

#define HEAD_SIZE 256

gboolean
gn_is_analysis_file (GFile *file, GCancellable *cancellable)
{
  g_autoptr (GnSource) source = gn_source_new (file, "", cancellable);
  char head[HEAD_SIZE + 1] = { 0 };

  return g_file_query_file_type (file, G_FILE_QUERY_INFO_NONE, cancellable) ==
             G_FILE_TYPE_REGULAR &&
         gn_source_read (source, head, HEAD_SIZE, NULL) > 0 &&
         strstr (head, "\"" GN_ANALYSIS_KEY "\"") != NULL;
}

/* Each of these passes over a value of another type. */

static gboolean
enter_object (GnJson *json)
{
  return gn_json_peek (json) == GN_JSON_OBJECT && gn_json_enter_object (json);
}

static gboolean
enter_array (GnJson *json)
{
  return gn_json_peek (json) == GN_JSON_ARRAY && gn_json_enter_array (json);
}

static void
read_text (GnJson *json, char **text)
{
  if (gn_json_peek (json) != GN_JSON_STRING)
    return;
  g_free (*text);
  *text = g_strdup (gn_json_read_string (json));
}

static guint
read_count (GnJson *json)
{
  double count = gn_json_peek (json) == GN_JSON_NUMBER ? gn_json_read_double (json) : 0;

  return count > 0 ? (guint) MIN (count, G_MAXINT32) : 0;
}

static gboolean
read_flag (GnJson *json)
{
  return gn_json_peek (json) == GN_JSON_BOOLEAN && gn_json_read_boolean (json);
}

static GFile *
resolve (GFile *folder, const char *path)
{
  return strstr (path, "://") != NULL ? g_file_new_for_uri (path)
                                      : g_file_resolve_relative_path (folder, path);
}

/* @folder: (nullable): what the values are relative to, if they are paths */
static GVariant *
read_values (GnJson *json, GFile *folder)
{
  GVariantBuilder values;

  g_variant_builder_init (&values, G_VARIANT_TYPE_STRING_ARRAY);
  if (enter_array (json))
    while (gn_json_next_item (json))
      {
        g_autofree char *text = NULL;
        g_autoptr (GFile) file = NULL;

        read_text (json, &text);
        if (text == NULL)
          continue;
        file = folder != NULL ? resolve (folder, text) : NULL;
        g_variant_builder_add_value (
            &values, g_variant_new_take_string (file != NULL ? g_file_get_parse_name (file)
                                                             : g_steal_pointer (&text)));
      }
  return g_variant_builder_end (&values);
}

/* Reads the object that has been entered.
 * @folder: (nullable): what the paths among the load options are relative to */
static GVariant *
read_options (GnJson *json, GFile *folder)
{
  g_autoptr (GnLoadOptions) declared = folder != NULL ? gn_load_options_new () : NULL;
  GVariantBuilder builder;

  g_variant_builder_init (&builder, G_VARIANT_TYPE ("a{sas}"));
  while (gn_json_next_member (json))
    {
      g_autofree char *name = g_strdup (json->text);
      const GnOption *option =
          declared != NULL ? gn_options_find (GN_OPTIONS (declared), name) : NULL;
      gboolean is_path = option != NULL && gn_option_takes_path (option);

      g_variant_builder_add (&builder, "{s@as}", name, read_values (json, is_path ? folder : NULL));
    }
  return g_variant_ref_sink (g_variant_builder_end (&builder));
}

static void
read_view (GnAnalysis *self, GnJson *json)
{
  g_autofree char *command = g_strdup (json->text);

  if (enter_object (json))
    g_hash_table_insert (self->views, g_steal_pointer (&command), read_options (json, NULL));
}

static void
read_input (GnAnalysis *self, GnJson *json, GFile *folder)
{
  g_autofree char *path = NULL;
  g_autofree char *fingerprint = NULL;

  if (!enter_object (json))
    return;
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "path"))
      read_text (json, &path);
    else if (gn_json_key_is (json, "fingerprint"))
      read_text (json, &fingerprint);

  if (path != NULL)
    g_array_append_vals (
        self->inputs, &(GnSavedInput){ resolve (folder, path), g_steal_pointer (&fingerprint) }, 1);
}

static void
read_run (GnAnalysis *self, GnJson *json, GFile *folder)
{
  g_autofree char *source = NULL;
  g_autofree char *label = NULL;
  GnSavedRun run = { .number = GN_NONE };

  if (!enter_object (json))
    return;
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, "source"))
      read_text (json, &source);
    else if (gn_json_key_is (json, "index"))
      run.index = read_count (json);
    else if (gn_json_key_is (json, "label"))
      read_text (json, &label);
    else if (gn_json_key_is (json, "ticked"))
      run.is_ticked = read_flag (json);
    else if (gn_json_key_is (json, "current"))
      run.is_current = read_flag (json);
    else if (gn_json_key_is (json, "baseline"))
      run.is_baseline = read_flag (json);
    else if (gn_json_key_is (json, "group"))
      run.group = read_count (json);

  if (source == NULL)
    return;
  run.source = resolve (folder, source);
  run.label = g_steal_pointer (&label);
  g_array_append_val (self->runs, run);
}

/* Returns: the version of the format, or 0 if it is not stated */
static guint
read_document (GnAnalysis *self, GnJson *json, GFile *folder)
{
  guint version = 0;

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_key_is (json, GN_ANALYSIS_KEY))
      version = read_count (json);
    else if (gn_json_key_is (json, "shown"))
      read_text (json, &self->shown);
    else if (gn_json_key_is (json, "inputs") && enter_array (json))
      while (gn_json_next_item (json))
        read_input (self, json, folder);
    else if (gn_json_key_is (json, "runs") && enter_array (json))
      while (gn_json_next_item (json))
        read_run (self, json, folder);
    else if (gn_json_key_is (json, "views") && enter_object (json))
      while (gn_json_next_member (json))
        read_view (self, json);
    else if (gn_json_key_is (json, "load-options") && self->load_options == NULL &&
             enter_object (json))
      self->load_options = read_options (json, folder);
  gn_json_expect_end (json);
  return version;
}

static gboolean
check_size (GnSource *source, GError **error)
{
  g_autoptr (GString) text = gn_source_read_text (source, GN_MAX_DOCUMENT_SIZE, error);

  return text != NULL;
}

static gboolean
check_document (const GnAnalysis *self, guint version, const char *name, GError **error)
{
  if (version > GN_ANALYSIS_VERSION)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0,
                          _ ("this analysis is of version %u, and needs a newer Gnomon"), version);
  if (version == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, name, 0,
                          _ ("the analysis file does not state its version"));
  if (self->inputs->len == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, name, 0,
                          _ ("the analysis names no profile"));
  return TRUE;
}

GnAnalysis *
gn_read_analysis (GFile *file, GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autofree char *name = gn_file_dup_name (file);
  g_autoptr (GnSource) source = gn_source_new (file, name, cancellable);
  g_autoptr (GnJson) json = NULL;
  g_autoptr (GnAnalysis) self = gn_analysis_new ();
  guint version;

  if (!check_size (source, error))
    return NULL;

  json = gn_json_new (source);
  version = read_document (self, json, folder);
  if (!gn_json_check (json, error) || !check_document (self, version, name, error))
    return NULL;
  return g_steal_pointer (&self);
}
