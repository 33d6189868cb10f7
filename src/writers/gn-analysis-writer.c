#include "config.h"

#include "writers/gn-analysis-writer.h"

#include <string.h>

#include "writers/gn-file-writer.h"
#include "writers/gn-json-string.h"

typedef struct
{
  GString *json;
  int depth;
  GFile *folder; /* what paths are relative to */
} Writer;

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

/* Begins a member or, without @name, an item, on a line of its own. */
static GString *
begin (Writer *self, const char *name)
{
  char last = self->json->str[self->json->len - 1];

  g_string_append_printf (self->json, "%s\n%*s", last == '{' || last == '[' ? "" : ",",
                          2 * self->depth, "");
  if (name != NULL)
    {
      gn_append_json_string (self->json, name);
      g_string_append (self->json, ": ");
    }
  return self->json;
}

static void
enter (Writer *self, const char *name, char bracket)
{
  g_string_append_c (begin (self, name), bracket);
  self->depth++;
}

static void
leave (Writer *self, char bracket)
{
  self->depth--;
  g_string_append_printf (self->json, "\n%*s%c", 2 * self->depth, "", bracket);
}

static void
add_text (Writer *self, const char *name, const char *text)
{
  if (text != NULL)
    gn_append_json_string (begin (self, name), text);
}

static void
add_path (Writer *self, const char *name, GFile *file)
{
  g_autofree char *path = relate (self->folder, file);

  add_text (self, name, path);
}

static void
add_count (Writer *self, const char *name, guint count)
{
  g_string_append_printf (begin (self, name), "%u", count);
}

static void
add_flag (Writer *self, const char *name, gboolean value)
{
  if (value)
    g_string_append (begin (self, name), "true");
}

/* @declared: (nullable) */
static void
add_options (Writer *self, const char *name, GVariant *options, GnOptions *declared)
{
  GVariantIter iter;
  const char *option;
  const char **items;

  enter (self, name, '{');
  g_variant_iter_init (&iter, options);
  while (g_variant_iter_loop (&iter, "{&s^a&s}", &option, &items))
    {
      gboolean is_path =
          declared != NULL && gn_option_takes_path (gn_options_find (declared, option));

      enter (self, option, '[');
      for (const char **item = items; *item != NULL; item++)
        {
          g_autoptr (GFile) file = is_path ? g_file_new_for_commandline_arg (*item) : NULL;

          if (is_path)
            add_path (self, NULL, file);
          else
            add_text (self, NULL, *item);
        }
      leave (self, ']');
    }
  leave (self, '}');
}

static void
add_input (Writer *self, const GnSavedInput *input)
{
  enter (self, NULL, '{');
  add_path (self, "path", input->file);
  add_text (self, "fingerprint", input->fingerprint);
  leave (self, '}');
}

static void
add_run (Writer *self, const GnSavedRun *run)
{
  enter (self, NULL, '{');
  add_path (self, "source", run->source);
  add_count (self, "index", run->index);
  add_text (self, "label", run->label);
  add_flag (self, "ticked", run->is_ticked);
  add_flag (self, "current", run->is_current);
  add_flag (self, "baseline", run->is_baseline);
  if (run->group > 0)
    add_count (self, "group", run->group);
  leave (self, '}');
}

static GBytes *
build (const GnAnalysis *analysis, GnOptions *declared, GFile *folder)
{
  Writer writer = { g_string_new ("{"), 1, folder };
  g_autoptr (GList) commands =
      g_list_sort (g_hash_table_get_keys (analysis->views), (GCompareFunc) strcmp);

  add_count (&writer, GN_ANALYSIS_KEY, GN_ANALYSIS_VERSION);

  enter (&writer, "inputs", '[');
  for (guint i = 0; i < analysis->inputs->len; i++)
    add_input (&writer, &g_array_index (analysis->inputs, GnSavedInput, i));
  leave (&writer, ']');
  if (analysis->load_options != NULL)
    add_options (&writer, "load-options", analysis->load_options, declared);

  enter (&writer, "runs", '[');
  for (guint i = 0; i < analysis->runs->len; i++)
    add_run (&writer, &g_array_index (analysis->runs, GnSavedRun, i));
  leave (&writer, ']');

  enter (&writer, "views", '{');
  for (GList *command = commands; command != NULL; command = command->next)
    add_options (&writer, command->data, g_hash_table_lookup (analysis->views, command->data),
                 NULL);
  leave (&writer, '}');

  add_text (&writer, "shown", analysis->shown);
  leave (&writer, '}');
  return g_string_free_to_bytes (g_string_append_c (writer.json, '\n'));
}

gboolean
gn_write_analysis (const GnAnalysis *analysis, GnOptions *declared, GFile *file,
                   GCancellable *cancellable, GError **error)
{
  g_autoptr (GFile) folder = g_file_get_parent (file);
  g_autoptr (GBytes) bytes = build (analysis, declared, folder);

  return gn_write_bytes_to_file (bytes, file, cancellable, error);
}
