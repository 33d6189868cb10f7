#include "config.h"

#include "model/gn-run-set.h"

#include <string.h>

typedef struct
{
  GnRunEntry entry;
  gboolean is_last;
} OpenRun;

struct _GnRunSet
{
  GObject parent_instance;

  OpenRun *open;
  guint n_open;
  GPtrArray *picked; /* GnRunEntry */
  GnRunEntry *selected;
  guint baseline;
  gboolean is_ordered;
};

G_DEFINE_TYPE (GnRunSet, gn_run_set, G_TYPE_OBJECT)

GnRunId
gn_run_id_new (GFile *source, guint index)
{
  g_autofree char *uri = g_file_get_uri (source);
  g_autofree char *text = g_strdup_printf ("%u %s", index, uri);

  return g_quark_from_string (text);
}

static void
free_picked (gpointer data)
{
  g_free (((GnRunEntry *) data)->label);
  g_free (data);
}

static void
gn_run_set_finalize (GObject *object)
{
  GnRunSet *self = GN_RUN_SET (object);

  for (guint i = 0; i < self->n_open; i++)
    {
      g_object_unref (self->open[i].entry.run);
      g_free (self->open[i].entry.label);
    }
  g_free (self->open);
  g_ptr_array_unref (self->picked);
  g_clear_pointer (&self->selected, free_picked);

  G_OBJECT_CLASS (gn_run_set_parent_class)->finalize (object);
}

static void
gn_run_set_class_init (GnRunSetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_run_set_finalize;
}

static void
gn_run_set_init (GnRunSet *self)
{
  self->picked = g_ptr_array_new_with_free_func (free_picked);
  self->baseline = GN_NONE;
}

/* Returns: (transfer full): lists of the OpenRuns of @runs, by what @get_key says of each */
static GHashTable *
group_runs (GPtrArray *runs, const char *(*get_key) (GnRun *run))
{
  GHashTable *groups =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

  for (guint i = 0; i < runs->len; i++)
    {
      OpenRun *open = g_ptr_array_index (runs, i);
      const char *key = get_key (open->entry.run);

      if (!g_hash_table_contains (groups, key))
        g_hash_table_insert (groups, (char *) key, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (groups, key), open);
    }
  return groups;
}

static void
place_in_source (gpointer source, gpointer value, gpointer data)
{
  GPtrArray *runs = value;
  OpenRun *last = g_ptr_array_index (runs, runs->len - 1);
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (source);

  for (guint i = 0; i < runs->len; i++)
    {
      OpenRun *open = g_ptr_array_index (runs, i);

      open->entry.index = i;
      open->entry.id = gn_run_id_new (file, i);
      if (gn_run_is_complete (open->entry.run))
        last = open;
    }
  last->is_last = TRUE;
}

/* The last @n_components of @path. */
static const char *
path_tail (const char *path, guint n_components)
{
  for (gsize i = strlen (path); i > 1; i--)
    if (G_IS_DIR_SEPARATOR (path[i - 2]) && --n_components == 0)
      return path + i - 1;
  return path;
}

/* How much of their ends tells the keys of @by_source apart. Whole paths always do. */
static guint
count_telling_components (GHashTable *by_source)
{
  for (guint n_components = 1;; n_components++)
    {
      g_autoptr (GHashTable) tails = g_hash_table_new (g_str_hash, g_str_equal);
      GHashTableIter iter;
      gpointer source;

      g_hash_table_iter_init (&iter, by_source);
      while (g_hash_table_iter_next (&iter, &source, NULL))
        g_hash_table_add (tails, (char *) path_tail (source, n_components));
      if (g_hash_table_size (tails) == g_hash_table_size (by_source))
        return n_components;
    }
}

/* "16-1 (time.yaml)", "16-1 #2", "16-1 (time.yaml #2)", or "after/wall.json" for "wall.json" */
static void
label_namesakes (gpointer title, gpointer value, gpointer data)
{
  GPtrArray *runs = value;
  g_autoptr (GHashTable) by_source = group_runs (runs, gn_run_get_source);
  guint n_components = count_telling_components (by_source);

  for (guint i = 0; i < runs->len; i++)
    {
      OpenRun *open = g_ptr_array_index (runs, i);
      const char *source = gn_run_get_source (open->entry.run);
      const char *tail = path_tail (source, n_components);
      GPtrArray *neighbours = g_hash_table_lookup (by_source, source);
      g_autofree char *position =
          neighbours->len > 1 ? g_strdup_printf (" #%u", open->entry.index + 1) : g_strdup ("");

      if (g_hash_table_size (by_source) == 1)
        open->entry.label = g_strconcat (title, position, NULL);
      else if (strcmp (title, path_tail (source, 1)) == 0)
        open->entry.label = g_strconcat (tail, position, NULL);
      else
        open->entry.label = g_strconcat (title, " (", tail, position, ")", NULL);
    }
}

GnRunSet *
gn_run_set_new (GPtrArray *runs)
{
  GnRunSet *self = g_object_new (GN_TYPE_RUN_SET, NULL);
  g_autoptr (GPtrArray) all = g_ptr_array_new ();
  g_autoptr (GHashTable) by_source = NULL;
  g_autoptr (GHashTable) by_title = NULL;

  self->n_open = runs->len;
  self->open = g_new0 (OpenRun, runs->len);
  for (guint i = 0; i < runs->len; i++)
    {
      self->open[i].entry = (GnRunEntry){ g_object_ref (g_ptr_array_index (runs, i)), i, NULL };
      g_ptr_array_add (all, &self->open[i]);
    }

  by_source = group_runs (all, gn_run_get_source);
  g_hash_table_foreach (by_source, place_in_source, NULL);
  by_title = group_runs (all, gn_run_get_title);
  g_hash_table_foreach (by_title, label_namesakes, NULL);
  return self;
}

static GnRunEntry *
entry_new (GnRunSet *self, guint number, const char *label)
{
  GnRunEntry *entry = g_new (GnRunEntry, 1);

  *entry = self->open[number].entry;
  entry->is_renamed = label != NULL && *label != '\0';
  entry->label = g_strdup (entry->is_renamed ? label : entry->label);
  return entry;
}

void
gn_run_set_pick (GnRunSet *self, guint number, const char *label)
{
  g_return_if_fail (number < self->n_open);

  g_ptr_array_add (self->picked, entry_new (self, number, label));
}

void
gn_run_set_select (GnRunSet *self, guint number, const char *label)
{
  g_return_if_fail (number < self->n_open && self->selected == NULL);

  self->selected = entry_new (self, number, label);
}

const GnRunEntry *
gn_run_set_get_selected (GnRunSet *self)
{
  return self->selected;
}

void
gn_run_set_set_ordered (GnRunSet *self)
{
  self->is_ordered = TRUE;
}

gboolean
gn_run_set_is_ordered (GnRunSet *self)
{
  return self->is_ordered;
}

GnRunSet *
gn_run_set_narrow (GnRunSet *self, const GnRunEntry *entry)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_sized_new (self->n_open);
  GnRunSet *narrowed;

  for (guint i = 0; i < self->n_open; i++)
    g_ptr_array_add (runs, self->open[i].entry.run);
  narrowed = gn_run_set_new (runs);
  narrowed->baseline = self->baseline;
  gn_run_set_pick (narrowed, entry->number, entry->is_renamed ? entry->label : NULL);
  return narrowed;
}

void
gn_run_set_set_baseline (GnRunSet *self, guint number)
{
  g_return_if_fail (number == GN_NONE || number < self->n_open);

  self->baseline = number;
}

guint
gn_run_set_get_baseline (GnRunSet *self)
{
  return self->baseline;
}

guint
gn_run_set_get_n_picked (GnRunSet *self)
{
  return self->picked->len;
}

const GnRunEntry *
gn_run_set_get_picked (GnRunSet *self, guint position)
{
  g_return_val_if_fail (position < self->picked->len, NULL);

  return g_ptr_array_index (self->picked, position);
}

guint
gn_run_set_get_n_open (GnRunSet *self)
{
  return self->n_open;
}

const GnRunEntry *
gn_run_set_get_open (GnRunSet *self, guint number)
{
  g_return_val_if_fail (number < self->n_open, NULL);

  return &self->open[number].entry;
}

gboolean
gn_run_set_is_last_of_source (GnRunSet *self, guint number)
{
  g_return_val_if_fail (number < self->n_open, FALSE);

  return self->open[number].is_last;
}

char *
gn_run_entry_dup_heading (const GnRunEntry *entry)
{
  g_autofree char *file = g_path_get_basename (gn_run_get_source (entry->run));

  if (entry->is_renamed || strstr (entry->label, file) != NULL)
    return g_strdup (entry->label);
  return g_strdup_printf ("%s (%s)", file, entry->label);
}
