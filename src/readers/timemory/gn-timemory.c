/* The JSON of timemory, omnitrace and rocprofiler-systems; see docs/formats/timemory.md.
 * This file recognises it, and works out which files belong to one job.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "io/parsers/gn-number.h"
#include "readers/timemory/gn-timemory-file.h"
#include "readers/timemory/gn-timemory-job.h"

static GnMatch
sniff (GnProbe *probe)
{
  static const char *const signs[] = {
    "\"timemory\"",  "\"omnitrace\"", "\"rocprofiler-systems\"", "\"cereal_class_version\"",
    "\"unit_repr\"", "\"repr_data\"",
  };
  const char *start = probe->head + strspn (probe->head, " \t\r\n");

  if (g_str_has_prefix (start, "|---") && strstr (start, " LABEL ") != NULL &&
      strstr (start, " DEPTH ") != NULL)
    {
      probe->cause = _ ("This is timemory’s text report; open the .json file of the same name");
      return GN_MATCH_COMPANION;
    }
  for (gsize i = 0; *start == '{' && i < G_N_ELEMENTS (signs); i++)
    if (strstr (start, signs[i]) != NULL)
      return GN_MATCH_MAYBE;
  return GN_MATCH_NO;
}

/* Looks through the member that is due. If it is a metric, the hint becomes the names that its
 * file may go by, a line each. */
static gboolean
find_layout (GnJson *json, GnProbe *probe)
{
  g_autofree char *name = gn_timemory_metric_name (json->text);
  g_autofree char *type = NULL;

  if (strcmp (name, "metadata") == 0 || strcmp (name, "functions") == 0)
    {
      probe->cause = _ ("This is timemory’s description of a job, without measurements; open its "
                        "folder");
      return FALSE;
    }
  if (!gn_json_try_object (json))
    return FALSE;

  while (gn_json_next_member (json))
    if (gn_timemory_at_tree_key (json) || gn_json_key_is (json, "ranks"))
      {
        if (gn_json_peek (json) == GN_JSON_ARRAY)
          {
            probe->hint = g_strjoin ("\n", name, type, NULL);
            return TRUE;
          }
      }
    else if (type == NULL && gn_json_key_is (json, "type") && gn_json_peek (json) == GN_JSON_STRING)
      type = g_ascii_strdown (gn_json_read_string (json), -1);
  return FALSE;
}

static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  g_autoptr (GnJson) json = gn_json_new (source);
  gboolean has_root_key = FALSE;

  probe->cause = NULL;
  gn_json_enter_object (json);
  while (gn_json_next_member (json))
    {
      has_root_key |= gn_json_key_is (json, "timemory") || gn_json_key_is (json, "omnitrace") ||
                      gn_json_key_is (json, "rocprofiler-systems");
      if (gn_json_try_object (json))
        while (gn_json_next_member (json))
          if (find_layout (json, probe))
            return GN_MATCH_YES;
    }

  if (!has_root_key)
    return GN_MATCH_NO;
  if (probe->cause != NULL)
    return GN_MATCH_COMPANION;
  /* Reading will say what is wrong with it. */
  return gn_json_has_failed (json) ? GN_MATCH_YES : GN_MATCH_LOOSE;
}

/* A file's name is [PREFIX]METRIC[-N][.tree].json[.gz]. */

static gboolean
cut_suffix (char *text, const char *suffix)
{
  if (!g_str_has_suffix (text, suffix))
    return FALSE;
  text[strlen (text) - strlen (suffix)] = '\0';
  return TRUE;
}

/* Returns: (transfer full): the name without its extensions, of which one may be .json */
static char *
dup_stem (const GnEntry *file, gboolean *is_json)
{
  char *stem = g_strdup (file->basename);

  cut_suffix (stem, ".gz");
  *is_json = cut_suffix (stem, ".json") || cut_suffix (stem, ".JSON");
  cut_suffix (stem, ".tree");
  return stem;
}

/* Returns: the N that was cut from the end of @stem, or GN_TIMEMORY_NO_NUMBER */
static guint64
cut_number (char *stem)
{
  char *dash = strrchr (stem, '-');
  guint64 number;

  if (dash == NULL || !gn_parse_uint64 (dash + 1, strlen (dash + 1), &number))
    return GN_TIMEMORY_NO_NUMBER;
  *dash = '\0';
  return number;
}

guint64
gn_timemory_get_file_number (const GnEntry *file)
{
  gboolean is_json;
  g_autofree char *stem = dup_stem (file, &is_json);

  return cut_number (stem);
}

/* Returns: the length of what comes before the word @metric at the end of @stem, or -1 */
static gssize
match_metric (const char *stem, const char *metric)
{
  g_autofree char *a = g_strdelimit (g_ascii_strdown (stem, -1), "- ", '_');
  g_autofree char *b = g_strdelimit (g_strdup (metric), "- ", '_');
  gssize length = (gssize) strlen (a) - (gssize) strlen (b);

  if (*b == '\0' || !g_str_has_suffix (a, b))
    return -1;
  return length == 0 || !g_ascii_isalpha (a[length - 1]) ? length : -1;
}

/* Returns: the length of the shortest prefix that leaves one of @names (lines), or -1 */
static gssize
measure_prefix (const char *stem, const char *names)
{
  g_auto (GStrv) metrics = g_strsplit (names, "\n", -1);
  gssize best = -1;

  for (guint i = 0; metrics[i] != NULL; i++)
    {
      gssize length = match_metric (stem, metrics[i]);

      if (length < 0 && cut_suffix (metrics[i], "_clock"))
        length = match_metric (stem, metrics[i]);
      if (length >= 0 && (best < 0 || length < best))
        best = length;
    }
  return best;
}

char *
gn_timemory_dup_file_prefix (const GnEntry *file)
{
  gboolean is_json;
  g_autofree char *stem = dup_stem (file, &is_json);
  gssize length;

  cut_number (stem);
  length = file->hint != NULL ? measure_prefix (stem, file->hint) : -1;
  return length >= 0 ? g_strndup (stem, length) : NULL;
}

/* Files that have the same pattern are one job. A file not named after its metric has a pattern
 * that only its other layout shares. A broken file cannot name its metric, so @known_names serve.
 * Returns: (transfer full) (nullable): "PREFIX*", "PREFIX*-*" or "STEM.*" */
static char *
find_pattern (const GnEntry *file, const char *known_names)
{
  gboolean is_json;
  g_autofree char *stem = dup_stem (file, &is_json);
  g_autofree char *unnumbered = g_strdup (stem);
  gboolean has_number = cut_number (unnumbered) != GN_TIMEMORY_NO_NUMBER;
  gssize length = measure_prefix (unnumbered, file->hint != NULL ? file->hint : known_names);

  if (length >= 0 && (is_json || file->hint != NULL))
    return g_strdup_printf ("%.*s%s", (int) length, stem, has_number ? "*-*" : "*");
  return file->hint != NULL ? g_strconcat (stem, ".*", NULL) : NULL;
}

static gboolean
is_ours (const GnEntry *file)
{
  return file->state == GN_ENTRY_PROFILE && strcmp (file->reader->id, "timemory") == 0;
}

static char *
list_known_names (GPtrArray *files)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GString *names = g_string_new ("wall_clock\ncpu_clock\npeak_rss");

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);

      if (is_ours (file) && file->hint != NULL && g_hash_table_add (seen, file->hint))
        g_string_append_printf (names, "\n%s", file->hint);
    }
  return g_string_free (names, FALSE);
}

/* A job goes by its folder if its files have no prefix, else by its only file or its pattern. */
static void
name_job (GnJob *job, const char *pattern)
{
  GnEntry *first = g_ptr_array_index (job->files, 0);
  g_autofree char *folder = g_path_get_dirname (first->name);

  if (job->files->len == 1 && (first->is_input || pattern[0] != '*'))
    return;
  g_free (job->source);
  if (pattern[0] != '*')
    job->source =
        g_strdup_printf ("%.*s%s", (int) (first->basename - first->name), first->name, pattern);
  else if (strcmp (folder, ".") != 0)
    job->source = g_steal_pointer (&folder);
  else
    {
      g_autoptr (GFile) here = g_file_get_parent (first->file);

      job->source = g_file_get_parse_name (here);
    }
}

/* Adds those of @files that are (not) @sound to the @jobs of their patterns. A broken file joins
 * a job, so that the run says what it lacks, but starts none. */
static void
sort_into_jobs (GnPlan *plan, GPtrArray *files, GHashTable *jobs, gboolean sound)
{
  g_autofree char *known_names = list_known_names (files);

  for (guint i = 0; i < files->len; i++)
    {
      GnEntry *file = g_ptr_array_index (files, i);
      gboolean is_broken = file->children == NULL && file->state != GN_ENTRY_COMPANION &&
                           (file->state != GN_ENTRY_PROFILE || is_ours (file));
      g_autofree char *pattern = NULL;

      if (file->job != NULL || (sound ? !is_ours (file) || file->hint == NULL : !is_broken))
        continue;
      pattern = find_pattern (file, known_names);
      if (sound && !g_hash_table_contains (jobs, pattern))
        g_hash_table_insert (jobs, g_strdup (pattern),
                             gn_plan_add_job (plan, file->reader, file->name));
      if (pattern != NULL && g_hash_table_contains (jobs, pattern))
        gn_job_claim (g_hash_table_lookup (jobs, pattern), file);
    }
}

static void
group (GnPlan *plan, GPtrArray *files)
{
  g_autoptr (GHashTable) jobs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer pattern, job;

  sort_into_jobs (plan, files, jobs, TRUE);
  sort_into_jobs (plan, files, jobs, FALSE);
  g_hash_table_iter_init (&iter, jobs);
  while (g_hash_table_iter_next (&iter, &pattern, &job))
    name_job (job, pattern);
}

const GnReader gn_timemory_reader = {
  .id = "timemory",
  .title = N_ ("timemory, omnitrace and rocprofiler-systems JSON"),
  .sniff = sniff,
  .confirm = confirm,
  .group = group,
  .read = gn_timemory_read_job,
};
