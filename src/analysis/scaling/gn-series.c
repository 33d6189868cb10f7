#include "config.h"

#include "analysis/scaling/gn-series.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define SEPARATORS "-_./ "

/* One way to part the runs. */
typedef struct
{
  const char *key;
  GPtrArray *values; /* utf8, by point */
  gboolean is_fact;
} Way;

/* What a way would make of some runs. */
typedef struct
{
  guint n_series;
  guint n_clashes;  /* runs with the x of an earlier one of their series */
  guint n_in_lines; /* runs whose series has more than one x */
} Outcome;

static void
clear_way (gpointer data)
{
  g_ptr_array_unref (((Way *) data)->values);
}

static GPtrArray *
add_way (GArray *ways, const char *key, gboolean is_fact)
{
  Way way = { key, g_ptr_array_new_with_free_func (g_free), is_fact };

  g_array_append_val (ways, way);
  return way.values;
}

/* Returns: (transfer full) (element-type GStrv): the folders of each run and its own name, below
 * the folder that all have in common */
static GPtrArray *
split_paths (GArray *points)
{
  GPtrArray *paths = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
  const char *first = gn_run_get_source (gn_scaling_point_at (points, 0)->entry->run);
  gsize n_common = strlen (first);

  for (guint i = 1; i < points->len; i++)
    {
      const char *source = gn_run_get_source (gn_scaling_point_at (points, i)->entry->run);
      gsize n_equal = 0;

      while (n_equal < n_common && source[n_equal] == first[n_equal])
        n_equal++;
      n_common = n_equal;
    }
  while (n_common > 0 && first[n_common - 1] != '/')
    n_common--;
  for (guint i = 0; i < points->len; i++)
    g_ptr_array_add (
        paths,
        g_strsplit (gn_run_get_source (gn_scaling_point_at (points, i)->entry->run) + n_common, "/",
                    -1));
  return paths;
}

/* Each level of folders is a way of its own, since gcc/16 and 16/gcc are both common. */
static void
add_folder_ways (GArray *ways, GPtrArray *paths)
{
  guint n_levels = 0;

  for (guint i = 0; i < paths->len; i++)
    n_levels = MAX (n_levels, g_strv_length (paths->pdata[i]));
  for (guint level = 0; level + 1 < n_levels; level++)
    {
      GPtrArray *values = add_way (ways, "folder", FALSE);

      for (guint i = 0; i < paths->len; i++)
        {
          char **path = paths->pdata[i];

          g_ptr_array_add (values, g_strdup (level + 1 < g_strv_length (path) ? path[level] : "."));
        }
    }
}

static void
add_fact_ways (GArray *ways, GArray *points)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  /* When a run was made says nothing of what ran. */
  g_hash_table_add (seen, (char *) "date");
  for (guint i = 0; i < points->len; i++)
    {
      guint n_facts;
      const GnFact *facts =
          gn_run_get_facts (gn_scaling_point_at (points, i)->entry->run, &n_facts);

      for (const GnFact *fact = facts; fact < facts + n_facts; fact++)
        {
          GPtrArray *values =
              g_hash_table_add (seen, fact->key) ? add_way (ways, fact->key, TRUE) : NULL;

          for (guint j = 0; values != NULL && j < points->len; j++)
            {
              const char *value =
                  gn_run_get_fact (gn_scaling_point_at (points, j)->entry->run, fact->key);

              g_ptr_array_add (values, value != NULL && g_str_equal (fact->key, GN_FACT_SERIES)
                                           ? g_strdup (value)
                                           : g_strjoin (" ", fact->key, value ? value : "–", NULL));
            }
        }
    }
}

/* "gcc-16.yaml" on 16 cores gives "gcc". */
static char *
strip_cores (char **path, const GnScalingPoint *point)
{
  g_autofree char *whole = g_strjoinv ("/", path);
  char *extension = strrchr (whole, '.');
  GString *name = g_string_new (NULL);

  if (extension != NULL && g_ascii_isalpha (extension[1]) && strchr (extension, '/') == NULL)
    *extension = '\0';
  for (char *rest = whole; *rest != '\0';)
    {
      char *end = rest + MAX (strspn (rest, G_CSET_DIGITS), 1);
      double number = g_ascii_isdigit (*rest) ? (double) g_ascii_strtoull (rest, NULL, 10) : NAN;

      if (number != point->x && number != gn_run_get_ranks (point->entry->run))
        g_string_append_len (name, rest, end - rest);
      else if (name->len == 0 || strchr (SEPARATORS, name->str[name->len - 1]) != NULL)
        end += strspn (end, SEPARATORS);
      rest = end;
    }
  while (name->len > 1 && strchr (SEPARATORS, name->str[name->len - 1]) != NULL)
    g_string_truncate (name, name->len - 1);
  return g_string_free (name, FALSE);
}

/* Returns: (transfer full) (element-type Way): the most telling first */
static GArray *
list_ways (GArray *points)
{
  GArray *ways = g_array_new (FALSE, FALSE, sizeof (Way));
  g_autoptr (GPtrArray) paths = split_paths (points);
  GPtrArray *values;

  g_array_set_clear_func (ways, clear_way);
  add_folder_ways (ways, paths);
  values = add_way (ways, "threads", FALSE);
  for (guint i = 0; i < points->len; i++)
    {
      guint n = MAX (gn_run_get_threads (gn_scaling_point_at (points, i)->entry->run), 1);

      g_ptr_array_add (values, g_strdup_printf (ngettext ("%u thread", "%u threads", n), n));
    }
  add_fact_ways (ways, points);
  values = add_way (ways, "name", FALSE);
  for (guint i = 0; i < points->len; i++)
    g_ptr_array_add (values, strip_cores (paths->pdata[i], gn_scaling_point_at (points, i)));
  return ways;
}

/* @way: (nullable): NULL leaves the runs together. @members: (element-type guint): of @points */
static Outcome
try_way (const Way *way, GArray *points, GArray *members)
{
  g_autoptr (GHashTable) places = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) lengths = g_hash_table_new (g_str_hash, g_str_equal);
  Outcome outcome = { 0 };

  for (guint i = 0; i < members->len; i++)
    {
      guint index = g_array_index (members, guint, i);
      const char *value = way != NULL ? way->values->pdata[index] : "";
      double x = gn_scaling_point_at (points, index)->x;
      guint length = GPOINTER_TO_UINT (g_hash_table_lookup (lengths, value));

      if (!isnan (x) && !g_hash_table_add (places, g_strdup_printf ("%a %s", x, value)))
        outcome.n_clashes++;
      else if (!isnan (x))
        length++;
      g_hash_table_insert (lengths, (char *) value, GUINT_TO_POINTER (length));
    }
  for (guint i = 0; i < members->len; i++)
    outcome.n_in_lines +=
        GPOINTER_TO_UINT (g_hash_table_lookup (
            lengths, way != NULL ? way->values->pdata[g_array_index (members, guint, i)] : "")) > 1;
  outcome.n_series = g_hash_table_size (lengths);
  return outcome;
}

/* A job's id parts all runs, but leaves no series. @key: (nullable): the only one to try
 * Returns: (nullable): the way that leaves fewest clashes, and then fewest series */
static const Way *
choose_way (GArray *ways, const char *key, GArray *points, GArray *members)
{
  Outcome together = try_way (NULL, points, members), best = { 0, G_MAXUINT };
  const Way *chosen = NULL;

  for (guint i = 0; i < ways->len && (key != NULL || together.n_clashes > 0); i++)
    {
      const Way *way = &g_array_index (ways, Way, i);
      Outcome outcome = try_way (way, points, members);
      gboolean helps =
          outcome.n_clashes < together.n_clashes && 2 * outcome.n_in_lines >= together.n_in_lines;
      gboolean is_serial_number =
          way->is_fact && members->len > 2 && outcome.n_series == members->len;

      if (key != NULL ? !g_str_equal (key, way->key) || outcome.n_series < 2
                      : !helps || is_serial_number)
        continue;
      if (outcome.n_clashes < best.n_clashes ||
          (outcome.n_clashes == best.n_clashes && outcome.n_series < best.n_series))
        {
          chosen = way;
          best = outcome;
        }
    }
  return chosen;
}

/* Whether the cores of one part lie between those of another. */
static gboolean
interleaves (const Way *way, GArray *points)
{
  g_autoptr (GHashTable) ranges = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  GHashTableIter iter;
  double *range;
  gpointer value;

  for (guint i = 0; i < points->len; i++)
    {
      double x = gn_scaling_point_at (points, i)->x;

      if ((range = g_hash_table_lookup (ranges, way->values->pdata[i])) == NULL)
        {
          range = g_new (double, 2);
          range[0] = range[1] = x;
          g_hash_table_insert (ranges, way->values->pdata[i], range);
        }
      range[0] = fmin (range[0], x);
      range[1] = fmax (range[1], x);
    }
  g_hash_table_iter_init (&iter, ranges);
  while (g_hash_table_iter_next (&iter, &value, (gpointer *) &range))
    for (guint i = 0; i < points->len; i++)
      if (gn_scaling_point_at (points, i)->x > range[0] &&
          gn_scaling_point_at (points, i)->x < range[1] &&
          !g_str_equal (value, way->values->pdata[i]))
        return TRUE;
  return FALSE;
}

/* Folders that each hold a line over the same span are series, even if no two runs have equal
 * cores. Folders such as small/ and large/ continue one another. Returns: (nullable) */
static const Way *
find_folders_of_lines (GArray *ways, GArray *points, GArray *members)
{
  for (guint i = 0; i < ways->len; i++)
    {
      const Way *way = &g_array_index (ways, Way, i);

      if (!way->is_fact && g_str_equal (way->key, "folder") &&
          try_way (way, points, members).n_in_lines == members->len && interleaves (way, points))
        return way;
    }
  return NULL;
}

/* Series that a file names hold, unless each is a single point on cores of its own, as when
 * they name the sizes of a weak series. Returns: (nullable) */
static const Way *
find_usual_way (GArray *ways, GArray *points, GArray *members)
{
  const Way *named = choose_way (ways, GN_FACT_SERIES, points, members);

  return named != NULL && (try_way (named, points, members).n_in_lines > 0 ||
                           try_way (NULL, points, members).n_clashes > 0)
             ? named
             : find_folders_of_lines (ways, points, members);
}

typedef struct
{
  char *name;
  GArray *members; /* guint */
} Group;

static Group *
group_new (char *name)
{
  Group *self = g_new (Group, 1);

  *self = (Group){ name, g_array_new (FALSE, FALSE, sizeof (guint)) };
  return self;
}

static void
group_free (gpointer data)
{
  g_free (((Group *) data)->name);
  g_array_unref (((Group *) data)->members);
  g_free (data);
}

static Group *
group_all (GArray *points)
{
  Group *all = group_new (NULL);

  for (guint i = 0; i < points->len; i++)
    g_array_append_val (all->members, i);
  return all;
}

/* Puts the parts of the group at @index in its place. */
static void
part_group (GPtrArray *groups, guint index, const Way *way)
{
  g_autoptr (GHashTable) parts = g_hash_table_new (g_str_hash, g_str_equal);
  Group *whole = groups->pdata[index];

  for (guint i = 0; i < whole->members->len; i++)
    {
      guint member = g_array_index (whole->members, guint, i);
      char *value = way->values->pdata[member];
      Group *part = g_hash_table_lookup (parts, value);

      if (part == NULL)
        {
          part = group_new (whole->name != NULL ? g_strjoin (", ", whole->name, value, NULL)
                                                : g_strdup (value));
          g_hash_table_insert (parts, value, part);
          g_ptr_array_insert (groups, (int) (index + g_hash_table_size (parts)), part);
        }
      g_array_append_val (part->members, member);
    }
  g_ptr_array_remove_index (groups, index);
}

GPtrArray *
gn_series_list_keys (GArray *points)
{
  g_autoptr (GArray) ways = list_ways (points);
  GPtrArray *keys = g_ptr_array_new_with_free_func (g_free);
  Group *all = group_all (points);

  for (const Way *way = (gconstpointer) ways->data; way < &g_array_index (ways, Way, ways->len);
       way++)
    if (try_way (way, points, all->members).n_series > 1)
      g_ptr_array_add (keys, g_strdup (way->key));
  group_free (all);
  return keys;
}

static void
clear_series (gpointer data)
{
  g_free (((GnSeriesInfo *) data)->name);
}

GArray *
gn_series_split (GArray *points, const char *key)
{
  g_autoptr (GArray) ways = list_ways (points);
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (group_free);
  GArray *series = g_array_new (FALSE, FALSE, sizeof (GnSeriesInfo));
  const Way *way;
  GArray *all;

  g_array_set_clear_func (series, clear_series);
  g_ptr_array_add (groups, group_all (points));
  all = ((Group *) groups->pdata[0])->members;
  way = key != NULL ? choose_way (ways, key, points, all) : find_usual_way (ways, points, all);
  if (way != NULL)
    part_group (groups, 0, way);

  for (guint i = 0; i < groups->len; i++)
    {
      Group *group;
      GnSeriesInfo info;

      while ((way = choose_way (ways, NULL, points, ((Group *) groups->pdata[i])->members)))
        part_group (groups, i, way);
      group = groups->pdata[i];
      info = (GnSeriesInfo){ g_steal_pointer (&group->name),
                             try_way (NULL, points, group->members).n_clashes > 0 };
      g_array_append_val (series, info);
      for (guint j = 0; j < group->members->len; j++)
        gn_scaling_point_at (points, g_array_index (group->members, guint, j))->series = i;
    }
  return series;
}
