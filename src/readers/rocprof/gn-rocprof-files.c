/* What the files of a workload are, by their names, and which of them are to be opened. */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-file.h"
#include "io/gn-input-error.h"

const GnRocprofKnownPass gn_rocprof_known_passes[] = {
  { "SQ_IFETCH_LEVEL", TRUE },     { "SQ_INST_LEVEL_LDS", TRUE },
  { "SQ_INST_LEVEL_SMEM", TRUE },  { "SQ_INST_LEVEL_VMEM", TRUE },
  { "SQ_LEVEL_WAVES", TRUE },      { "SQC_DCACHE_INFLIGHT_LEVEL" },
  { "SQC_ICACHE_INFLIGHT_LEVEL" }, { NULL },
};

/* The first that matches counts. */
static const struct
{
  const char *pattern; /* of the name in lower case, without its extension */
  GnRocprofRole role;
} csv_names[] = {
  { GN_MAIN_PASS, GN_ROCPROF_MAIN },
  { "sysinfo", GN_ROCPROF_SYSTEM },
  { "roofline", GN_ROCPROF_PEAKS },
  { "sq_*", GN_ROCPROF_PASS },
  { "sqc_*", GN_ROCPROF_PASS },
  { "results_pmc_perf*", GN_ROCPROF_RESULTS },
  { "results_sq_*", GN_ROCPROF_RESULTS },
  { "results_sqc_*", GN_ROCPROF_RESULTS },
  { "pmc_perf_*", GN_ROCPROF_UNJOINED },
  { "counters_pmc_perf_*", GN_ROCPROF_PROCESS_COUNTERS },
  { "dispatch_pmc_perf_*", GN_ROCPROF_PROCESS_TABLE },
  { "kernel_symbols_pmc_perf_*", GN_ROCPROF_PROCESS_TABLE },
  { "agents_pmc_perf_*", GN_ROCPROF_PROCESS_TABLE },
  { "pmc_*", GN_ROCPROF_LEFTOVER },
  { "timestamps", GN_ROCPROF_LEFTOVER },
  { "results_*", GN_ROCPROF_MAYBE_RESULTS },
};

char *
gn_rocprof_dup_stem (const char *basename)
{
  const char *dot = strchr (basename, '.');

  if (dot == NULL ||
      (g_ascii_strcasecmp (dot, ".csv") != 0 && g_ascii_strcasecmp (dot, ".csv.gz") != 0))
    return NULL;
  return g_strndup (basename, dot - basename);
}

GnRocprofRole
gn_rocprof_get_role (const char *basename)
{
  g_autofree char *lower = g_ascii_strdown (basename, -1);
  g_autofree char *stem = gn_rocprof_dup_stem (lower);

  if (g_str_equal (lower, "profiling_config.yaml"))
    return GN_ROCPROF_SETTINGS;
  if (stem == NULL || !g_utf8_validate (stem, -1, NULL))
    return GN_ROCPROF_NONE;
  for (guint i = 0; i < G_N_ELEMENTS (csv_names); i++)
    if (g_pattern_match_simple (csv_names[i].pattern, stem))
      return csv_names[i].role;
  return GN_ROCPROF_NONE;
}

GnRocprofRole
gn_rocprof_choose_counters (guint roles)
{
  /* An analysis joins the results into pmc_perf.csv, which a later profile leaves as it was. */
  static const GnRocprofRole order[] = { GN_ROCPROF_RESULTS, GN_ROCPROF_PROCESS_COUNTERS,
                                         GN_ROCPROF_MAIN, GN_ROCPROF_UNJOINED };

  for (guint i = 0; i < G_N_ELEMENTS (order); i++)
    if ((roles & 1U << order[i]) != 0)
      return order[i];
  return GN_ROCPROF_NONE;
}

gboolean
gn_rocprof_is_needed (GnRocprofRole role, GnRocprofRole counters)
{
  if (role == GN_ROCPROF_PROCESS_TABLE)
    return counters == GN_ROCPROF_PROCESS_COUNTERS;
  return role == counters || role == GN_ROCPROF_SYSTEM || role == GN_ROCPROF_PEAKS ||
         role == GN_ROCPROF_SETTINGS || role == GN_ROCPROF_PASS;
}

const GnRocprofFile *
gn_rocprof_find_file (GPtrArray *files, GnRocprofRole role)
{
  for (guint i = 0; i < files->len; i++)
    if (((GnRocprofFile *) g_ptr_array_index (files, i))->role == role)
      return g_ptr_array_index (files, i);
  return NULL;
}

/* Opening a pipe would wait for ever, and so would some files of /proc, whose size is 0. */
static gboolean
check_regular (GnEntry *file, GError **error)
{
  g_autoptr (GFileInfo) info = g_file_query_info (file->file, "standard::type,standard::size",
                                                  G_FILE_QUERY_INFO_NONE, NULL, NULL);
  GFileType type = info != NULL ? g_file_info_get_file_type (info) : G_FILE_TYPE_UNKNOWN;

  if (type == G_FILE_TYPE_SPECIAL)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, file->name, 0,
                          _ ("This is not a regular file"));
  if (type == G_FILE_TYPE_REGULAR && g_file_is_native (file->file) &&
      g_file_info_get_size (info) == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, file->name, 0, _ ("The file is empty"));
  return TRUE;
}

/* Whether the profiler itself gives a file this name. */
static gboolean
has_fixed_name (const GnRocprofFile *file)
{
  g_autofree char *stem = gn_rocprof_dup_stem (file->entry->basename);

  if (file->role != GN_ROCPROF_PASS)
    return TRUE;
  for (const GnRocprofKnownPass *pass = gn_rocprof_known_passes; pass->name != NULL; pass++)
    if (g_ascii_strcasecmp (stem, pass->name) == 0)
      return TRUE;
  return FALSE;
}

/* A panel can name any pass, so a link must not bring in a file from elsewhere for it. Those with
 * the profiler's own names may lead anywhere, as they do in git-annex. */
static gboolean
check_inside (const GnRocprofFile *file, GError **error)
{
  g_autoptr (GFile) real = gn_file_follow_links (file->entry->file);
  g_autoptr (GFile) parent = g_file_get_parent (file->entry->file);
  g_autoptr (GFile) folder = gn_file_follow_links (parent);
  g_autoptr (GFile) anchor = gn_file_follow_links (file->anchor);
  g_autoptr (GFile) anchor_folder = g_file_get_parent (anchor);

  return g_file_has_prefix (real, folder) || g_file_has_parent (real, anchor_folder) ||
         !g_file_query_exists (real, NULL) ||
         gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, file->entry->name, 0,
                        _ ("The link leads out of the workload’s folder, and is not followed"));
}

gboolean
gn_rocprof_check_file (const GnRocprofFile *file, GError **error)
{
  return check_regular (file->entry, error) &&
         (has_fixed_name (file) || check_inside (file, error));
}
