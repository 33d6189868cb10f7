#include "config.h"

#include "readers/timemory/gn-timemory-file.h"

#include "io/gn-limits.h"

/* Of several tree layouts, which hold the same processes, the first of these is read. */
static const char *const tree_keys[] = { "mpi", "upcxx", "upc", "graph" };

static guint
find_tree_key (GnJson *json)
{
  guint i = 0;

  while (i < G_N_ELEMENTS (tree_keys) && strcmp (json->text, tree_keys[i]) != 0)
    i++;
  return i;
}

gboolean
gn_timemory_at_tree_key (GnJson *json)
{
  return find_tree_key (json) < G_N_ELEMENTS (tree_keys);
}

char *
gn_timemory_metric_name (const char *key)
{
  static const char *const scopes[] = { "tim::", "component::" };
  char *name = g_ascii_strdown (key, -1);

  for (gsize i = 0; i < G_N_ELEMENTS (scopes); i++)
    for (char *at = strstr (name, scopes[i]); at != NULL; at = strstr (at, scopes[i]))
      memmove (at, at + strlen (scopes[i]), strlen (at + strlen (scopes[i])) + 1);
  return name;
}

static void
metric_free (gpointer data)
{
  GnTimemoryMetric *self = data;

  g_free (self->name);
  g_ptr_array_unref (self->types);
  g_ptr_array_unref (self->descriptions);
  g_ptr_array_unref (self->units);
  g_clear_pointer (&self->tree, gn_timemory_layout_free);
  g_clear_pointer (&self->flat, gn_timemory_layout_free);
  g_free (self);
}

static void
read_text (GnJson *json, GPtrArray *texts)
{
  if (gn_json_peek (json) == GN_JSON_STRING)
    g_ptr_array_add (texts, g_strstrip (g_strdup (gn_json_read_string (json))));
}

/* Reads a string, or an array or object of them. Returns: whether it was more than a string */
static gboolean
read_texts (GnJson *json, GPtrArray *texts)
{
  GnJsonType type = gn_json_peek (json);

  if (gn_json_try_array (json))
    while (gn_json_next_item (json))
      read_text (json, texts);
  else if (gn_json_try_object (json))
    while (gn_json_next_member (json))
      read_text (json, texts);
  else
    read_text (json, texts);
  return type == GN_JSON_ARRAY || type == GN_JSON_OBJECT;
}

/* A prefix with one id gives the thread, except under MPI when that always equals the rank. */
static void
settle_lone_ids (GnTimemoryMetric *metric)
{
  GnTimemoryLayout *flat = metric->flat;

  if (flat == NULL || flat->has_ranks_in_ids || metric->mpi_size <= 1)
    return;
  for (guint i = 0; i < flat->rows->len; i++)
    {
      const GnTimemoryRow *row = &g_array_index (flat->rows, GnTimemoryRow, i);

      if (row->n_threads > 0 &&
          g_array_index (flat->threads, guint32, row->first_thread) != row->rank)
        return;
    }
  for (guint i = 0; i < flat->rows->len; i++)
    g_array_index (flat->rows, GnTimemoryRow, i).n_threads = 0;
  g_array_set_size (flat->threads, 0);
}

/* Returns: whether @metric took the layout. One that is cut or empty displaces no other. */
static gboolean
read_tree (GnJson *json, GnTimemoryMetric *metric)
{
  GnTimemoryLayout *layout = gn_timemory_read_tree_layout (json, metric->labels);

  if (layout->rows->len == 0 || (metric->tree != NULL && !layout->is_whole))
    {
      gn_timemory_layout_free (layout);
      return FALSE;
    }
  g_clear_pointer (&metric->tree, gn_timemory_layout_free);
  metric->tree = layout;
  return TRUE;
}

static void
read_metric (GnJson *json, GnTimemoryMetric *metric)
{
  guint best_key = G_N_ELEMENTS (tree_keys);

  while (gn_json_next_member (json))
    {
      guint tree_key = find_tree_key (json);

      if (tree_key < best_key)
        best_key =
            gn_json_peek (json) == GN_JSON_ARRAY && read_tree (json, metric) ? tree_key : best_key;
      else if (gn_json_key_is (json, "ranks") && metric->flat == NULL)
        metric->flat = gn_timemory_read_flat_layout (json, metric->labels);
      else if (gn_json_key_is (json, "type"))
        metric->is_vector = read_texts (json, metric->types);
      else if (gn_json_key_is (json, "description"))
        read_texts (json, metric->descriptions);
      else if (gn_json_key_is (json, "unit_repr"))
        read_texts (json, metric->units);
      else if (gn_json_key_is (json, "mpi_size"))
        metric->mpi_size = gn_json_read_uint64 (json, GN_MAX_RANKS);
      else if (gn_json_key_is (json, "thread_count"))
        metric->thread_count = gn_json_read_uint64 (json, GN_MAX_RANKS);
    }
  if (metric->flat != NULL && metric->flat->rows->len == 0)
    g_clear_pointer (&metric->flat, gn_timemory_layout_free);
  settle_lone_ids (metric);
}

static void
read_member (GnTimemoryFile *self, GnJson *json, GnJob *job, GnEntry *entry)
{
  g_autofree char *name = gn_timemory_metric_name (json->text);
  GnTimemoryMetric *metric;

  if (gn_json_peek (json) != GN_JSON_OBJECT || strcmp (name, "metadata") == 0 ||
      strcmp (name, "functions") == 0)
    return;
  if (!gn_load_options_want_metric (job->options, name))
    {
      g_ptr_array_add (self->unwanted, g_steal_pointer (&name));
      return;
    }

  metric = g_new0 (GnTimemoryMetric, 1);
  metric->name = g_steal_pointer (&name);
  metric->types = g_ptr_array_new_with_free_func (g_free);
  metric->descriptions = g_ptr_array_new_with_free_func (g_free);
  metric->units = g_ptr_array_new_with_free_func (g_free);
  metric->labels = self->labels;
  metric->file_name = entry->name;
  gn_json_enter_object (json);
  read_metric (json, metric);
  if (metric->tree != NULL || metric->flat != NULL)
    g_ptr_array_add (self->metrics, metric);
  else
    metric_free (metric);
}

GnTimemoryFile *
gn_timemory_file_read (GnJob *job, GnEntry *entry)
{
  GnTimemoryFile *self = g_new0 (GnTimemoryFile, 1);
  g_autoptr (GnSource) source = gn_job_open (job, entry);
  g_autoptr (GnJson) json = gn_json_new (source);

  self->metrics = g_ptr_array_new_with_free_func (metric_free);
  self->unwanted = g_ptr_array_new_with_free_func (g_free);
  self->labels = gn_string_pool_new ();
  if (entry->state != GN_ENTRY_PROFILE)
    {
      g_set_error_literal (&self->error, GN_INPUT_ERROR, GN_INPUT_ERROR_MALFORMED, entry->problem);
      return self;
    }

  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    if (gn_json_try_object (json))
      while (gn_json_next_member (json))
        read_member (self, json, job, entry);
  gn_json_expect_end (json);

  if (!gn_json_check (json, &self->error) && !gn_error_is_cut (self->error))
    g_ptr_array_set_size (self->metrics, 0);
  return self;
}

void
gn_timemory_file_free (GnTimemoryFile *self)
{
  g_ptr_array_unref (self->metrics);
  g_ptr_array_unref (self->unwanted);
  gn_string_pool_free (self->labels);
  g_clear_error (&self->error);
  g_free (self);
}
