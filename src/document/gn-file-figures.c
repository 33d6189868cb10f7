/* The saved figures in an analysis file. Elsewhere in it an invalid value is passed over, but here
 * that would give another figure without a word.
 */

#include "config.h"

#include "document/gn-document-figures.h"
#include "document/gn-document-private.h"
#include "document/gn-file-values.h"

/* @seen: (element-type GnRunId). Returns: GN_NO_RUN if @node names none, or one for a second time
 */
static GnRunId
read_id (JsonNode *node, GFile *folder, GHashTable *seen)
{
  GnRunId id = gn_node_as_run (node, folder);

  return g_hash_table_add (seen, GUINT_TO_POINTER (id)) ? id : GN_NO_RUN;
}

static gboolean
read_runs (GnSavedFigure *figure, JsonNode *node, GFile *folder)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GList) items = gn_node_list_items (node);
  const GnViewClass *klass = GN_VIEW_GET_CLASS (figure->view);

  for (GList *item = items; item != NULL; item = item->next)
    {
      g_autoptr (GList) repeats = gn_node_list_items (gn_node_get (item->data, "repeats"));
      GnSavedRun *run =
          gn_saved_figure_add_run (figure, read_id (item->data, folder, seen),
                                   gn_node_as_text (gn_node_get (item->data, "label")));

      if (run->id == GN_NO_RUN)
        return FALSE;
      for (GList *repeat = repeats; repeat != NULL; repeat = repeat->next)
        {
          GnRunId id = read_id (repeat->data, folder, seen);

          if (id == GN_NO_RUN)
            return FALSE;
          g_array_append_val (run->repeats, id);
        }
      run->is_passed_over = !gn_view_shows_one_run (figure->view) && !klass->two_runs &&
                            gn_node_as_flag (gn_node_get (item->data, "passed-over"));
      if (gn_node_as_flag (gn_node_get (item->data, "baseline")))
        figure->baseline = run->id;
      if (gn_node_as_flag (gn_node_get (item->data, "view-baseline")))
        figure->view_baseline = run->id;
    }
  if (klass->two_runs)
    return figure->runs->len == 2 && figure->baseline != GN_NO_RUN;
  return gn_view_shows_one_run (figure->view) ? figure->runs->len == 1 : figure->runs->len > 0;
}

static gboolean
read_view (GnDocument *self, GnSavedFigure *figure, JsonNode *node, GFile *folder)
{
  GnView *kind = gn_document_get_view (self, gn_node_as_text (gn_node_get (node, "view")));
  JsonNode *fitting = gn_node_get (node, "fitting-options");

  if (kind == NULL || GN_VIEW_GET_CLASS (kind)->table_only)
    return FALSE;
  figure->view = g_object_new (G_OBJECT_TYPE (kind), NULL);
  if (fitting != NULL)
    {
      figure->fitting = g_object_new (G_OBJECT_TYPE (kind), NULL);
      gn_node_read_options (fitting, GN_OPTIONS (figure->fitting), NULL);
    }
  return gn_node_read_options (gn_node_get (node, "options"), GN_OPTIONS (figure->view), NULL) &&
         read_runs (figure, gn_node_get (node, "runs"), folder);
}

static gboolean
read_formats (GnSavedFigure *figure, JsonNode *node)
{
  g_autoptr (GList) items = gn_node_list_items (node);
  GnImageFormats formats = 0;

  for (GList *item = items; item != NULL; item = item->next)
    {
      GnImageFormats one = gn_export_find_format (gn_node_as_text (item->data));

      if (one == 0)
        return FALSE;
      formats |= one;
    }
  if (formats != 0)
    figure->formats = formats;
  return TRUE;
}

static gboolean
read_figure (GnDocument *self, GnSavedFigure *figure, JsonNode *node, GFile *folder)
{
  g_autoptr (GList) parts = gn_node_list_items (gn_node_get (node, "sheet"));

  for (GList *part = parts; part != NULL; part = part->next)
    {
      if (gn_node_as_text (part->data) == NULL)
        return FALSE;
      g_ptr_array_add (figure->parts, g_strdup (gn_node_as_text (part->data)));
    }
  return (parts != NULL || read_view (self, figure, node, folder)) &&
         read_formats (figure, gn_node_get (node, "formats")) &&
         gn_node_read_options (gn_node_get (node, "figure"), GN_OPTIONS (figure->figure), NULL);
}

/* Only a file that was edited by hand repeats a name. The number comes first, since the end of a
 * long name is not in its file's. @taken: (element-type utf8): the names of the files so far
 * Returns: (transfer full) */
static GnSavedFigure *
create_named (const char *name, GHashTable *taken)
{
  GnSavedFigure *figure = gn_saved_figure_new (name != NULL ? name : "");

  for (guint number = g_hash_table_size (taken) + 1;; number++)
    {
      g_autofree char *stem = gn_figure_name_to_stem (figure->name);
      g_autofree char *old = NULL;

      if (*figure->name != '\0' && g_hash_table_add (taken, g_utf8_casefold (stem, -1)))
        return figure;
      old = figure->name;
      figure->name = g_strchomp (g_strdup_printf ("%u %s", number, old));
    }
}

void
gn_document_read_saved_figures (GnDocument *self, JsonNode *node, GFile *folder)
{
  g_autoptr (GHashTable) taken = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) figures = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GList) items = gn_node_list_items (node);

  for (GList *item = items; item != NULL; item = item->next)
    if (JSON_NODE_HOLDS_OBJECT (item->data))
      {
        GnSavedFigure *figure =
            create_named (gn_node_as_text (gn_node_get (item->data, "name")), taken);

        if (!read_figure (self, figure, item->data, folder))
          figure->unreadable = json_to_string (item->data, FALSE);
        g_ptr_array_add (figures, figure);
      }
  gn_document_set_saved_figures (self, figures);
}

/* Returns: (transfer full) */
static JsonObject *
write_run (GnSavedFigure *figure, const GnSavedRun *run, GFile *folder)
{
  JsonObject *object = gn_object_new_for_run (run->id, folder);
  g_autoptr (JsonArray) repeats = json_array_new ();

  if (run->name != NULL)
    json_object_set_string_member (object, "label", run->name);
  if (run->id == figure->baseline)
    json_object_set_boolean_member (object, "baseline", TRUE);
  if (run->id == figure->view_baseline)
    json_object_set_boolean_member (object, "view-baseline", TRUE);
  if (run->is_passed_over)
    json_object_set_boolean_member (object, "passed-over", TRUE);
  for (guint i = 0; i < run->repeats->len; i++)
    json_array_add_object_element (
        repeats, gn_object_new_for_run (g_array_index (run->repeats, GnRunId, i), folder));
  if (run->repeats->len > 0)
    json_object_set_array_member (object, "repeats", g_steal_pointer (&repeats));
  return object;
}

static void
write_view (JsonObject *object, GnSavedFigure *figure, GFile *folder)
{
  JsonArray *runs = json_array_new ();

  json_object_set_string_member (object, "view", gn_view_get_id (figure->view));
  json_object_set_object_member (object, "options",
                                 gn_object_new_for_options (GN_OPTIONS (figure->view), NULL));
  if (figure->fitting != NULL)
    json_object_set_object_member (object, "fitting-options",
                                   gn_object_new_for_options (GN_OPTIONS (figure->fitting), NULL));
  for (guint i = 0; i < figure->runs->len; i++)
    json_array_add_object_element (runs, write_run (figure, figure->runs->pdata[i], folder));
  json_object_set_array_member (object, "runs", runs);
}

/* Returns: (transfer full) */
static JsonObject *
write_unreadable (GnSavedFigure *figure)
{
  g_autoptr (JsonNode) node = json_from_string (figure->unreadable, NULL);
  JsonObject *object = node != NULL ? json_node_dup_object (node) : json_object_new ();

  json_object_set_string_member (object, "name", figure->name);
  return object;
}

/* Returns: (transfer full) */
static JsonObject *
write_figure (GnSavedFigure *figure, GFile *folder)
{
  JsonObject *object = json_object_new ();
  JsonArray *formats = json_array_new ();
  g_autoptr (JsonArray) parts = json_array_new ();

  json_object_set_string_member (object, "name", figure->name);
  for (guint format = 0; format < GN_N_IMAGE_FORMATS; format++)
    if (figure->formats & GN_IMAGE_BIT (format))
      json_array_add_string_element (formats, gn_export_get_extension (format) + 1);
  json_object_set_array_member (object, "formats", formats);
  json_object_set_object_member (object, "figure",
                                 gn_object_new_for_options (GN_OPTIONS (figure->figure), NULL));
  for (guint i = 0; i < figure->parts->len; i++)
    json_array_add_string_element (parts, figure->parts->pdata[i]);
  if (gn_saved_figure_is_sheet (figure))
    json_object_set_array_member (object, "sheet", g_steal_pointer (&parts));
  else
    write_view (object, figure, folder);
  return object;
}

JsonArray *
gn_document_write_saved_figures (GnDocument *self, GFile *folder)
{
  JsonArray *array = json_array_new ();

  for (guint i = 0; i < self->saved_figures->len; i++)
    {
      GnSavedFigure *figure = self->saved_figures->pdata[i];

      json_array_add_object_element (array, figure->unreadable != NULL
                                                ? write_unreadable (figure)
                                                : write_figure (figure, folder));
    }
  return array;
}
