#include "config.h"

#include "readers/hpctoolkit/gn-hpctoolkit-profiles.h"

#include <glib/gi18n.h>

#define SECTION_HEADER_SIZE 0x0d
#define PROFILE_SIZE 0x2c
#define TUPLE_HEADER_SIZE 8
#define ID_SIZE 16
#define IS_SUMMARY 1

/* Returns: the number of bytes that it takes */
static guint64
read_tuple (GnHpcFile *file, const GnHpcMeta *meta, guint64 tuple, GnHpcProfile *profile)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  memset (profile->ids, 0xff, sizeof profile->ids);
  if (tuple == 0)
    return gn_hpc_file_fail (file, tuple, _ ("A pointer is missing"));
  if (!gn_hpc_file_read (file, tuple, 1, TUPLE_HEADER_SIZE, bytes) ||
      !gn_hpc_file_read (file, tuple + TUPLE_HEADER_SIZE, gn_hpc_decode (bytes->str, 2), ID_SIZE,
                         bytes))
    return 0;
  for (const char *id = bytes->str; id < bytes->str + bytes->len; id += ID_SIZE)
    {
      GnHpcId kind = meta->ids[(guchar) *id];

      profile->ids[kind] = MIN (gn_hpc_decode (id + 0x04, 4), GN_NONE - 1);
      if (kind == GN_HPC_ID_NODE)
        profile->host = gn_hpc_decode (id + 0x08, 8);
    }
  return bytes->len;
}

/* The first profile, and any other summary, repeats the rest. */
static void
list_profiles (GnHpcFile *file, const GnHpcMeta *meta, GArray *profiles)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  guint64 section, array, count, n_claimed = 0;
  guint stride;

  if (!gn_hpc_file_read (file, GN_HPC_SECTION (0), 1, 8, bytes))
    return;
  section = gn_hpc_decode (bytes->str, 8);
  if (!gn_hpc_file_read (file, section, 1, SECTION_HEADER_SIZE, bytes))
    return;
  array = gn_hpc_decode (bytes->str, 8);
  count = gn_hpc_decode (bytes->str + 0x08, 4);
  stride = gn_hpc_decode (bytes->str + 0x0c, 1);
  if (stride < PROFILE_SIZE)
    gn_hpc_file_fail (file, section, _ ("An array has an impossible layout"));
  if (file->error != NULL || !gn_hpc_file_read (file, array, count, stride, bytes))
    return;

  for (guint64 i = 1; i < count && file->error == NULL; i++)
    {
      const char *info = bytes->str + i * stride;
      GnHpcProfile profile = { gn_hpc_decode (info + 0x08, 8), gn_hpc_decode (info, 8),
                               gn_hpc_decode (info + 0x18, 8), gn_hpc_decode (info + 0x10, 4) };

      if (gn_hpc_decode (info + 0x28, 4) & IS_SUMMARY)
        continue;
      gn_hpc_file_check (file, profile.values, profile.n_values, GN_HPC_VALUE_SIZE);
      gn_hpc_file_check (file, profile.indices, profile.n_indices, GN_HPC_INDEX_SIZE);
      n_claimed += read_tuple (file, meta, gn_hpc_decode (info + 0x20, 8), &profile) +
                   profile.n_values * GN_HPC_VALUE_SIZE + profile.n_indices * GN_HPC_INDEX_SIZE;
      if (n_claimed > file->size)
        gn_hpc_file_fail (file, array + i * stride, _ ("The profiles overlap"));
      g_array_append_val (profiles, profile);
    }
}

/* Without MPI there are no ranks, but what ran on different nodes is no one process. */
static void
supply_ranks (GArray *profiles)
{
  GnHpcProfile *all = (gpointer) profiles->data;
  gboolean has_ranks = FALSE;

  for (guint i = 0; i < profiles->len; i++)
    has_ranks |= all[i].ids[GN_HPC_ID_RANK] != GN_NONE;
  for (guint i = 0; i < profiles->len; i++)
    if (all[i].ids[GN_HPC_ID_RANK] == GN_NONE)
      all[i].ids[GN_HPC_ID_RANK] =
          has_ranks || all[i].ids[GN_HPC_ID_NODE] == GN_NONE ? 0 : all[i].ids[GN_HPC_ID_NODE];
}

static gboolean
is_stream (const GnHpcProfile *profile)
{
  return profile->ids[GN_HPC_ID_STREAM] != GN_NONE || profile->ids[GN_HPC_ID_CONTEXT] != GN_NONE ||
         profile->ids[GN_HPC_ID_DEVICE] != GN_NONE;
}

/* By rank; then threads before streams. */
static int
compare_profiles (gconstpointer a, gconstpointer b)
{
  const GnHpcProfile *left = a, *right = b;

  if (left->ids[GN_HPC_ID_RANK] == right->ids[GN_HPC_ID_RANK] &&
      is_stream (left) != is_stream (right))
    return is_stream (left) ? 1 : -1;
  for (GnHpcId id = GN_HPC_ID_RANK; id < GN_HPC_N_IDS; id++)
    if (left->ids[id] != right->ids[id])
      return GN_COMPARE (left->ids[id], right->ids[id]);
  return 0;
}

/* A thread keeps its number unless that is taken, as it is where a process has forked. Those that
 * are bound to one core, as MPI's helpers are with their main thread, count as one.
 * Returns: how many threads of the rank could work at once */
static guint
locate_rank (GnTreeDraft *draft, GnHpcProfile *profile, const GnHpcProfile *end)
{
  g_autoptr (GHashTable) cores = g_hash_table_new (NULL, NULL);
  guint32 rank = profile->ids[GN_HPC_ID_RANK];
  guint n_threads = 0;

  gn_tree_draft_declare_rank (draft, rank);
  for (guint32 number = 0; profile < end; profile++, number++)
    {
      guint32 core = profile->ids[GN_HPC_ID_CORE];

      if (!is_stream (profile) && profile->ids[GN_HPC_ID_THREAD] != GN_NONE)
        number = MAX (number, profile->ids[GN_HPC_ID_THREAD]);
      if (profile->n_values == 0)
        continue;
      profile->location = gn_tree_draft_location (draft, rank, number);
      if (is_stream (profile))
        gn_tree_builder_set_location_kind (draft->builder, profile->location, GN_LOCATION_STREAM);
      else
        n_threads += core == GN_NONE || g_hash_table_add (cores, GUINT_TO_POINTER (core));
    }
  return n_threads;
}

/* A node is known only by what the command hostid prints on it. */
static void
locate (GnTreeDraft *draft, GArray *profiles)
{
  GnHpcProfile *all = (gpointer) profiles->data;
  GPtrArray *hosts = g_ptr_array_new ();
  guint n_ranks = 0, n_threads = 0;

  for (guint first = 0, end = 0; first < profiles->len; first = end, n_ranks++)
    {
      guint32 rank = all[first].ids[GN_HPC_ID_RANK];
      guint in_rank;

      while (end < profiles->len && all[end].ids[GN_HPC_ID_RANK] == rank)
        end++;
      in_rank = locate_rank (draft, all + first, all + end);
      n_threads = MAX (n_threads, in_rank);
      if (rank == hosts->len && all[first].ids[GN_HPC_ID_NODE] != GN_NONE)
        g_ptr_array_add (hosts, g_strdup_printf ("%08" G_GINT64_MODIFIER "x", all[first].host));
    }
  g_ptr_array_add (hosts, NULL);
  gn_run_take_hosts (draft->run, (GStrv) g_ptr_array_free (hosts, FALSE));
  gn_run_set_parallelism (draft->run, n_ranks, n_threads);
}

GArray *
gn_hpc_profiles_read (GnHpcFile *file, const GnHpcMeta *meta, GnTreeDraft *draft)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (GnHpcProfile));
  GArray *measured = g_array_new (FALSE, FALSE, sizeof (GnHpcProfile));

  list_profiles (file, meta, all);
  if (file->error != NULL)
    return measured;
  supply_ranks (all);
  g_array_sort (all, compare_profiles);
  locate (draft, all);
  for (guint i = 0; i < all->len; i++)
    if (g_array_index (all, GnHpcProfile, i).n_values > 0)
      g_array_append_val (measured, g_array_index (all, GnHpcProfile, i));
  return measured;
}
