/* The database that HPCToolkit's hpcprof writes: a folder, of which meta.db has the tree and
 * profile.db the values. Loops, lines and instructions count for the routine that they lie in.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "io/gn-file.h"
#include "readers/hpctoolkit/gn-hpctoolkit-profiles.h"

/* The first finds the metrics that have values, since hpcrun declares dozens for any GPU. */
#define N_PASSES 2

typedef enum
{
  PART_META,
  PART_PROFILE,
  N_PARTS,
} Part;

static const struct
{
  const char *name, *signature;
} parts[N_PARTS] = {
  { "meta.db", GN_HPCTOOLKIT_SIGNATURE "meta" },
  { "profile.db", GN_HPCTOOLKIT_SIGNATURE "prof" },
};

/* The better defaults come first. The total of a GPU's operations holds the others. */
static const struct
{
  const char *name, *description;
} known_metrics[] = {
  { "REALTIME (sec)", N_ ("Wall-clock time") },
  { "CPUTIME (sec)", N_ ("CPU time") },
  { "GPUOP (sec)", N_ ("Time of all GPU operations") },
  { "GKER (sec)", N_ ("Time of GPU kernels") },
  { "GXCOPY (sec)", N_ ("Time of explicit GPU copies") },
};

typedef struct
{
  GnTreeDraft *draft;
  const GnHpcMeta *meta;
  GnHpcFile *file;
  GString *values, *indices; /* of one profile */
  guint32 *first_locations;  /* with a value, by value id; or GN_NONE */
  guint *metrics;            /* the draft's, by value id; or GN_NONE */
} Reading;

extern const GnReader gn_hpctoolkit_reader;

/* Returns: N_PARTS for any other name */
static Part
part_of (const char *basename)
{
  Part part = 0;

  while (part < N_PARTS && !(g_str_has_prefix (basename, parts[part].name) &&
                             g_strv_contains ((const char *[]){ "", ".gz", NULL },
                                              basename + strlen (parts[part].name))))
    part++;
  return part;
}

static const char *
describe_companion (void)
{
  return _ ("This is part of an HPCToolkit database; open the folder with meta.db and profile.db");
}

static GnMatch
sniff (GnProbe *probe)
{
  Part part = part_of (probe->basename);

  if (!g_str_has_prefix (probe->head, GN_HPCTOOLKIT_SIGNATURE))
    return GN_MATCH_NO;
  if (part < N_PARTS && g_str_has_prefix (probe->head, parts[part].signature))
    return GN_MATCH_YES;
  probe->cause = describe_companion ();
  return strlen (probe->head) < probe->length ? GN_MATCH_COMPANION : GN_MATCH_NO;
}

/* Returns: (transfer none) (nullable) */
static GnEntry *
find_part (GPtrArray *files, Part part)
{
  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = files->pdata[i];

      if (file->children != NULL || part_of (file->basename) != part)
        continue;
      gn_entry_sniff (file);
      if (file->reader == &gn_hpctoolkit_reader)
        return file;
    }
  return NULL;
}

/* A database holds copies of the program's sources, which are not to be searched for profiles. */
static void
claim (GnPlan *plan, GnEntry *folder)
{
  static const char *const extras[] = { "src", "metrics", "FORMATS.md", NULL };

  if (find_part (folder->children, PART_META) == NULL)
    return;
  for (guint i = 0; i < folder->children->len; i++)
    {
      GnEntry *child = folder->children->pdata[i];
      g_autoptr (GPtrArray) below =
          g_strv_contains (extras, child->basename) ? gn_entry_flatten (child) : NULL;

      for (guint j = 0; below != NULL && j < below->len; j++)
        if (((GnEntry *) below->pdata[j])->children == NULL)
          gn_entry_set_aside (below->pdata[j], GN_ENTRY_COMPANION, describe_companion ());
    }
}

static void
group (GnPlan *plan, GPtrArray *files)
{
  GnJob *job = NULL;

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = files->pdata[i];

      if (file->reader != &gn_hpctoolkit_reader || file->job != NULL)
        continue;
      if (job == NULL)
        {
          g_autoptr (GFile) folder = g_file_get_parent (file->file);
          g_autofree char *source = gn_file_dup_name (folder);

          job = gn_plan_add_job (plan, &gn_hpctoolkit_reader, source);
        }
      gn_job_claim (job, file);
    }
}

/* The opener does not look beside a file that the user has named.
 * @sibling: (out) (transfer full): set if @part is not among the job's files
 * Returns: (transfer none) (nullable) */
static GnEntry *
get_part (GnJob *job, Part part, GnEntry **sibling, GError **error)
{
  GnEntry *file = find_part (job->files, part), *other = job->files->pdata[0];
  g_autofree char *name = NULL;
  g_autoptr (GFile) folder = NULL, location = NULL;

  if (file != NULL)
    return file;
  name = g_strconcat (parts[part].name, g_str_has_suffix (other->name, ".gz") ? ".gz" : "", NULL);
  folder = g_file_get_parent (other->file);
  location = g_file_get_child (folder, name);
  g_ptr_array_add (job->beside, g_object_ref (location));
  *sibling = gn_entry_new_for_input (location, job->encoding, job->cancellable);
  if ((*sibling)->problem == NULL)
    return *sibling;
  g_set_error_literal (error, GN_INPUT_ERROR, GN_INPUT_ERROR_NO_DATA, (*sibling)->problem);
  return NULL;
}

static double
decode_value (const char *value)
{
  guint64 bits = gn_hpc_decode (value + 2, 8);
  double number;

  memcpy (&number, &bits, sizeof number);
  return number;
}

static gboolean
load_values (Reading *self, const GnHpcProfile *profile)
{
  return gn_hpc_file_read (self->file, profile->values, profile->n_values, GN_HPC_VALUE_SIZE,
                           self->values);
}

static void
survey_values (Reading *self, const GnHpcProfile *profile)
{
  if (!load_values (self, profile))
    return;
  for (gsize at = 0; at < self->values->len; at += GN_HPC_VALUE_SIZE)
    {
      guint16 id = gn_hpc_decode (self->values->str + at, 2);
      double value = decode_value (self->values->str + at);

      if (!self->meta->is_listed[id])
        gn_hpc_file_fail (self->file, profile->values + at,
                          _ ("A value is of a metric that meta.db does not list"));
      else if (!isfinite (value))
        gn_hpc_file_fail (self->file, profile->values + at, _ ("Expected a number"));
      if (value != 0 && self->first_locations[id] == GN_NONE)
        self->first_locations[id] = profile->location;
    }
}

/* Returns: an index of known_metrics, or their number */
static gsize
find_known (const GnHpcMetric *metric)
{
  gsize i = 0;

  while (i < G_N_ELEMENTS (known_metrics) && !g_str_equal (known_metrics[i].name, metric->name))
    i++;
  return i;
}

static int
compare_metrics (gconstpointer a, gconstpointer b)
{
  const GnHpcMetric *left = a, *right = b;

  return find_known (left) != find_known (right)
             ? GN_COMPARE (find_known (left), find_known (right))
             : strcmp (left->name, right->name);
}

/* A name ends in its unit, as "GMEM:DEV (B)" does, unless it counts events. */
static char *
dup_unit (const char *name)
{
  const char *start = strrchr (name, '(');

  return start != NULL && g_str_has_suffix (name, ")") ? g_strndup (start + 1, strlen (start) - 2)
                                                       : g_strdup ("");
}

/* A routine that only another metric saw has 0 of this one. */
static void
list_all_nodes (GnTreeDraft *draft, guint metric, guint32 location)
{
  for (guint32 node = 1; metric != GN_NONE && node < gn_tree_builder_get_n_nodes (draft->builder) &&
                         gn_tree_builder_get_excess (draft->builder) == GN_EXCESS_NONE;
       node++)
    gn_tree_draft_add (draft, metric, location, node, 0, NAN);
}

static void
add_metrics (Reading *self)
{
  g_array_sort (self->meta->metrics, compare_metrics);
  memset (self->metrics, 0xff, GN_HPC_N_VALUE_IDS * sizeof *self->metrics);
  for (guint i = 0; i < self->meta->metrics->len; i++)
    {
      const GnHpcMetric *metric = &g_array_index (self->meta->metrics, GnHpcMetric, i);
      g_autofree char *unit = dup_unit (metric->name);
      GnMetricInfo info = { metric->name, NULL, unit, .given = metric->given };
      guint32 location = self->first_locations[metric->value_id];

      if (find_known (metric) < G_N_ELEMENTS (known_metrics))
        info.description = _ (known_metrics[find_known (metric)].description);
      if (location == GN_NONE)
        continue;
      self->metrics[metric->value_id] = gn_tree_draft_metric (self->draft, &info);
      list_all_nodes (self->draft, self->metrics[metric->value_id], location);
    }
}

static void
add_values (Reading *self, const GnHpcProfile *profile)
{
  if (!load_values (self, profile) ||
      !gn_hpc_file_read (self->file, profile->indices, profile->n_indices, GN_HPC_INDEX_SIZE,
                         self->indices))
    return;
  if (profile->n_indices == 0 || gn_hpc_decode (self->indices->str + 4, 8) != 0)
    gn_hpc_file_fail (self->file, profile->indices, _ ("The index of the values is out of order"));
  for (guint64 i = 0; i < profile->n_indices && self->file->error == NULL; i++)
    {
      const char *index = self->indices->str + i * GN_HPC_INDEX_SIZE;
      const char *next = i + 1 < profile->n_indices ? index + GN_HPC_INDEX_SIZE : NULL;
      guint64 context = gn_hpc_decode (index, 4), first = gn_hpc_decode (index + 4, 8);
      guint64 end = next != NULL ? gn_hpc_decode (next + 4, 8) : profile->n_values;
      gint64 node = gn_id_map_get (self->meta->nodes, (gint64) context);

      if (first > end || end > profile->n_values ||
          (next != NULL && gn_hpc_decode (next, 4) <= context))
        gn_hpc_file_fail (self->file, profile->indices + i * GN_HPC_INDEX_SIZE,
                          _ ("The index of the values is out of order"));
      /* meta.db leaves out most instructions, whose values their routines hold as well. */
      else if (node != GN_NO_INTEGER && node != GN_TREE_TOP)
        for (const char *value = self->values->str + first * GN_HPC_VALUE_SIZE; first < end;
             first++, value += GN_HPC_VALUE_SIZE)
          gn_tree_draft_add (self->draft, self->metrics[gn_hpc_decode (value, 2)],
                             profile->location, (guint32) node, decode_value (value), NAN);
    }
}

static gboolean
read_profiles (GnTreeDraft *draft, const GnHpcMeta *meta, GnEntry *entry, GError **error)
{
  g_autoptr (GnHpcFile) file = gn_hpc_file_open (draft->job, entry, "prof", N_PASSES);
  g_autoptr (GArray) profiles = gn_hpc_profiles_read (file, meta, draft);
  g_autoptr (GString) values = g_string_new (NULL), indices = g_string_new (NULL);
  g_autofree guint32 *first_locations = g_new (guint32, GN_HPC_N_VALUE_IDS);
  g_autofree guint *metrics = g_new (guint, GN_HPC_N_VALUE_IDS);
  Reading self = { draft, meta, file, values, indices, first_locations, metrics };

  memset (first_locations, 0xff, GN_HPC_N_VALUE_IDS * sizeof *first_locations);
  for (guint i = 0; i < profiles->len; i++)
    survey_values (&self, &g_array_index (profiles, GnHpcProfile, i));
  add_metrics (&self);
  for (guint i = 0; i < profiles->len; i++)
    add_values (&self, &g_array_index (profiles, GnHpcProfile, i));
  return gn_check_failure (file->error, error);
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GnEntry) sibling = NULL;
  g_autoptr (GnHpcMeta) meta = NULL;
  GnEntry *entry = get_part (job, PART_META, &sibling, error);

  if (entry == NULL || (meta = gn_hpc_meta_read (draft, entry, error)) == NULL)
    return FALSE;
  entry = get_part (job, PART_PROFILE, &sibling, error);
  return entry != NULL && read_profiles (draft, meta, entry, error) &&
         gn_tree_draft_finish (draft, error);
}

const GnReader gn_hpctoolkit_reader = {
  .id = "hpctoolkit",
  .title = N_ ("HPCToolkit database"),
  .sniff = sniff,
  .claim = claim,
  .group = group,
  .read = read_job,
};
