#include "config.h"

#include "readers/perf/gn-perf-names.h"

#include <string.h>

#include "model/gn-run.h"

static const char *
name_at (GPtrArray *files, guint index)
{
  return ((GnEntry *) files->pdata[index])->basename;
}

/* Returns: where the number at @index starts, or the end of @name if it has fewer */
static const char *
find_number (const char *name, guint index)
{
  name += strcspn (name, G_CSET_DIGITS);
  for (; index > 0; index--)
    {
      name += strspn (name, G_CSET_DIGITS);
      name += strcspn (name, G_CSET_DIGITS);
    }
  return name;
}

static guint64
read_number (const char *name, guint index)
{
  return g_ascii_strtoull (find_number (name, index), NULL, 10);
}

/* Returns: the index of the number after "rank", or GN_NONE */
static guint
find_rank (const char *name)
{
  const char *number;

  for (guint i = 0; *(number = find_number (name, i)) != '\0'; i++)
    {
      const char *end = number - (number > name && strchr ("-_.", number[-1]) != NULL);

      if (end - name >= 4 && g_ascii_strncasecmp (end - 4, "rank", 4) == 0)
        return i;
    }
  return GN_NONE;
}

gboolean
gn_perf_family_says_rank (GPtrArray *family)
{
  return find_rank (name_at (family, 0)) != GN_NONE;
}

static guint
find_counter (GPtrArray *family)
{
  const char *first = name_at (family, 0);
  guint counter = 0;

  if (gn_perf_family_says_rank (family))
    return find_rank (first);
  for (guint index = 1; *find_number (first, index) != '\0'; index++)
    for (guint i = 1; i < family->len && counter != index; i++)
      if (read_number (name_at (family, i), index) != read_number (first, index))
        counter = index;
  return counter;
}

guint64 *
gn_perf_number_family (GPtrArray *family)
{
  guint64 *numbers = g_new (guint64, family->len);
  guint counter = find_counter (family);

  for (guint i = 0; i < family->len; i++)
    numbers[i] = read_number (name_at (family, i), counter);
  return numbers;
}

/* Returns: (transfer full): @name with a slash for the number at @only, or for all if GN_NONE */
static char *
blank_numbers (const char *name, guint only)
{
  GString *pattern = g_string_new (NULL);

  for (guint index = 0; *name != '\0';)
    if (g_ascii_isdigit (*name))
      {
        gsize length = strspn (name, G_CSET_DIGITS);

        if (index++ == only || only == GN_NONE)
          g_string_append_c (pattern, '/');
        else
          g_string_append_len (pattern, name, (gssize) length);
        name += length;
      }
    else
      g_string_append_c (pattern, *name++);
  return g_string_free (pattern, FALSE);
}

/* Appends to @families the @files whose names are equal but for the number at @only, or for all. */
static void
part_files (GPtrArray *files, guint only, GPtrArray *families)
{
  g_autoptr (GHashTable) by_pattern = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *pattern = blank_numbers (name_at (files, i), only);
      GPtrArray *family = g_hash_table_lookup (by_pattern, pattern);

      if (family == NULL)
        {
          g_hash_table_insert (by_pattern, g_steal_pointer (&pattern), family = g_ptr_array_new ());
          g_ptr_array_add (families, family);
        }
      g_ptr_array_add (family, files->pdata[i]);
    }
}

static int
compare_numbers (gconstpointer a, gconstpointer b, gpointer counter)
{
  guint64 left = read_number ((*(GnEntry *const *) a)->basename, GPOINTER_TO_UINT (counter));
  guint64 right = read_number ((*(GnEntry *const *) b)->basename, GPOINTER_TO_UINT (counter));

  return GN_COMPARE (left, right);
}

GPtrArray *
gn_perf_list_families (GPtrArray *files)
{
  g_autoptr (GPtrArray) clans = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  GPtrArray *families = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  part_files (files, GN_NONE, clans);
  for (guint i = 0; i < clans->len; i++)
    {
      GPtrArray *clan = clans->pdata[i];
      gpointer counter = GUINT_TO_POINTER (find_counter (clan));
      gboolean has_twins = FALSE;

      g_ptr_array_sort_with_data (clan, compare_numbers, counter);
      for (guint j = 1; j < clan->len; j++)
        has_twins |= compare_numbers (&clan->pdata[j - 1], &clan->pdata[j], counter) == 0;
      /* "node1.rank0" and "node2.rank1" are one job, but "np2.rank0" and "np4.rank0" are two. */
      part_files (clan, has_twins ? GPOINTER_TO_UINT (counter) : GN_NONE, families);
    }
  return families;
}
