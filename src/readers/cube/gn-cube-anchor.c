#include "config.h"

#include "readers/cube/gn-cube-anchor.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-buffer.h"

typedef struct
{
  guint32 name, file, line;
} Region;

typedef struct
{
  GnCubeAnchor *anchor;
  GnTreeDraft *draft;
  GHashTable *regions; /* by id */
  Region *region;      /* the latest */
  guint32 call;        /* the innermost open one, or GN_NONE */
  guint32 rank;
  GString *text;
} Parsing;

typedef struct
{
  const char **names, **values;
} Attributes;

static const char *
get_attribute (Attributes attributes, const char *name)
{
  for (guint i = 0; attributes.names[i] != NULL; i++)
    if (g_ascii_strcasecmp (attributes.names[i], name) == 0)
      return attributes.values[i];
  return "";
}

static const char *
get_parent (GMarkupParseContext *context)
{
  const GSList *parent = g_markup_parse_context_get_element_stack (context)->next;

  return parent != NULL ? parent->data : "";
}

static guint32
parse_number (const char *text)
{
  gint64 number = g_ascii_strtoll (text, NULL, 10);

  return CLAMP (number, 0, GN_MAX_RANKS);
}

static void
open_region (Parsing *self, Attributes attributes)
{
  const char *file = get_attribute (attributes, "mod");

  self->region = g_new (Region, 1);
  *self->region = (Region){ gn_tree_draft_intern (self->draft, GN_UNNAMED, -1), GN_NONE,
                            parse_number (get_attribute (attributes, "begin")) };
  /* Without a line, it names a paradigm such as "MPI". */
  if (*file != '\0' && (self->region->line > 0 || strpbrk (file, "./") != NULL))
    self->region->file = gn_tree_draft_intern (self->draft, file, -1);
  g_hash_table_insert (self->regions, g_strdup (get_attribute (attributes, "id")), self->region);
}

static void
open_call (Parsing *self, Attributes attributes, GError **error)
{
  const Region *region =
      g_hash_table_lookup (self->regions, get_attribute (attributes, "calleeId"));
  GArray *calls = self->anchor->calls;
  GnCubeCall call = { self->call, 0, GN_TREE_TOP };

  if (region == NULL)
    {
      g_set_error_literal (error, G_MARKUP_ERROR, G_MARKUP_ERROR_INVALID_CONTENT,
                           _ ("A call refers to a region that has not been defined"));
      return;
    }
  if (call.parent != GN_NONE)
    call.node = g_array_index (calls, GnCubeCall, call.parent).node;
  call.node = gn_tree_draft_child (self->draft, call.node, region->name);
  gn_tree_builder_set_source (self->draft->builder, call.node, region->file, region->line);
  self->call = calls->len;
  g_array_append_val (calls, call);
}

/* Before Cube 4.2, processes and threads had elements of their own. */
static gboolean
is_location (const char *element)
{
  return g_str_equal (element, "location") || g_str_equal (element, "thread");
}

static void
start_element_cb (GMarkupParseContext *context, const char *element, const char **names,
                  const char **values, gpointer data, GError **error)
{
  Parsing *self = data;
  GnCubeAnchor *anchor = self->anchor;
  Attributes attributes = { names, values };

  g_string_truncate (self->text, 0);
  if (g_str_equal (element, "cnode"))
    open_call (self, attributes, error);
  else if (g_str_equal (element, "region"))
    open_region (self, attributes);
  else if (is_location (element))
    {
      GnCubeLocation location = { g_ascii_strtoull (get_attribute (attributes, "id"), NULL, 10),
                                  self->rank };

      g_array_append_val (anchor->locations, location);
    }
  else if (g_str_equal (element, "metric"))
    {
      GnCubeMetric metric = {
        g_string_chunk_insert (anchor->texts, get_attribute (attributes, "id")),
        g_string_chunk_insert (anchor->texts, get_attribute (attributes, "type")),
        "",
        "",
        "",
        "",
      };

      g_array_append_val (anchor->metrics, metric);
    }
  else if (g_str_equal (element, "attr") && g_str_equal (get_parent (context), "cube"))
    gn_run_add_fact (self->draft->run, get_attribute (attributes, "key"),
                     get_attribute (attributes, "value"));
}

/* A metric's own elements come before those of the metrics inside it. */
static void
describe_metric (GnCubeAnchor *anchor, const char *element, const char *text)
{
  GnCubeMetric *metric = &g_array_index (anchor->metrics, GnCubeMetric, anchor->metrics->len - 1);
  const char **field = g_str_equal (element, "uniq_name")   ? &metric->name
                       : g_str_equal (element, "disp_name") ? &metric->title
                       : g_str_equal (element, "dtype")     ? &metric->data_type
                       : g_str_equal (element, "uom")       ? &metric->unit
                                                            : NULL;

  if (field != NULL)
    *field = g_string_chunk_insert (anchor->texts, text);
}

static void
end_element_cb (GMarkupParseContext *context, const char *element, gpointer data, GError **error)
{
  Parsing *self = data;
  GArray *calls = self->anchor->calls, *locations = self->anchor->locations;
  const char *parent = get_parent (context);
  const char *text = g_strstrip (self->text->str);

  if (g_str_equal (element, "cnode"))
    {
      g_array_index (calls, GnCubeCall, self->call).end = calls->len;
      self->call = g_array_index (calls, GnCubeCall, self->call).parent;
    }
  else if (g_str_equal (parent, "metric"))
    describe_metric (self->anchor, element, text);
  else if (g_str_equal (parent, "region") && g_str_equal (element, "name"))
    self->region->name = gn_tree_draft_intern (self->draft, text, -1);
  else if (g_str_equal (element, "rank") && is_location (parent))
    g_array_index (locations, GnCubeLocation, locations->len - 1).thread = parse_number (text);
  else if (g_str_equal (element, "rank"))
    self->rank = parse_number (text);
  g_string_truncate (self->text, 0);
}

static void
text_cb (GMarkupParseContext *context, const char *text, gsize length, gpointer data,
         GError **error)
{
  g_string_append_len (((Parsing *) data)->text, text, (gssize) length);
}

static int
compare_locations (gconstpointer a, gconstpointer b)
{
  const GnCubeLocation *left = a, *right = b;

  return GN_COMPARE (left->id, right->id);
}

GnCubeAnchor *
gn_cube_anchor_parse (const char *xml, gsize size, GnTreeDraft *draft, GError **error)
{
  static const GMarkupParser parser = { start_element_cb, end_element_cb, text_cb };
  g_autoptr (GnCubeAnchor) anchor = g_new0 (GnCubeAnchor, 1);
  g_autoptr (GHashTable) regions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GString) document = g_string_sized_new (size);
  Parsing self = { anchor, draft, regions, .call = GN_NONE, .text = text };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (
      &parser, G_MARKUP_TREAT_CDATA_AS_TEXT | G_MARKUP_PREFIX_ERROR_POSITION, &self, NULL);
  g_autoptr (GError) failure = NULL;

  anchor->metrics = g_array_new (FALSE, FALSE, sizeof (GnCubeMetric));
  anchor->calls = g_array_new (FALSE, FALSE, sizeof (GnCubeCall));
  anchor->locations = g_array_new (FALSE, FALSE, sizeof (GnCubeLocation));
  anchor->texts = g_string_chunk_new (1024);

  while (size > 0 && xml[size - 1] == '\0')
    size--;
  gn_append_repaired_text (document, size > 0 ? xml : "", size);
  if (!g_markup_parse_context_parse (context, document->str, (gssize) document->len, &failure) ||
      !g_markup_parse_context_end_parse (context, &failure))
    {
      gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, draft->job->source, 0, "anchor.xml: %s",
                     failure->message);
      return NULL;
    }
  g_array_sort (anchor->locations, compare_locations);
  return g_steal_pointer (&anchor);
}

void
gn_cube_anchor_free (GnCubeAnchor *self)
{
  g_array_unref (self->metrics);
  g_array_unref (self->calls);
  g_array_unref (self->locations);
  g_string_chunk_free (self->texts);
  g_free (self);
}
