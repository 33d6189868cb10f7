/* Workloads of rocprof-compute, once called Omniperf: a folder with the counters of each dispatch
 * in pmc_perf.csv, more passes in SQ*.csv, the system in sysinfo.csv and its peaks in roofline.csv.
 * Only the first is needed; trouble with another costs that file and gives a warning.
 * Not kept: process, thread and queue ids, and the addresses of signals and code objects.
 */

#include "config.h"

#include "readers/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-date.h"
#include "io/gn-file.h"
#include "io/gn-input-error.h"

static const struct
{
  const char *name;
  gboolean is_usual; /* every profile of the SQ block has it */
} known_passes[] = {
  { "SQ_IFETCH_LEVEL", TRUE },     { "SQ_INST_LEVEL_LDS", TRUE }, { "SQ_INST_LEVEL_SMEM", TRUE },
  { "SQ_INST_LEVEL_VMEM", TRUE },  { "SQ_LEVEL_WAVES", TRUE },    { "SQC_DCACHE_INFLIGHT_LEVEL" },
  { "SQC_ICACHE_INFLIGHT_LEVEL" },
};

static const struct
{
  const char *key, *system_key;
} run_facts[] = {
  { "device", "gpu_model" },
  { "architecture", "gpu_arch" },
  { "host", "hostname" },
  { "command", "command" },
};

typedef enum
{
  ROLE_NONE,
  ROLE_MAIN,
  ROLE_SYSTEM,
  ROLE_PEAKS,
  ROLE_PASS,
  ROLE_LEFTOVER, /* what the profiler made the others from, or its own analysis */
} Role;

typedef struct
{
  GnJob *job;
  GnRun *run;
  GnWorkload *workload;
  GFile *folder;
  guint roles_seen; /* a bit for each */
  GHashTable *passes_seen;
  GFile *main_file;
} Reading;

extern const GnReader gn_rocprof_reader;

/* Returns: (transfer full) (nullable): @basename without ".csv" or ".csv.gz" */
static char *
dup_stem (const char *basename)
{
  const char *dot = strchr (basename, '.');

  if (dot == NULL ||
      (g_ascii_strcasecmp (dot, ".csv") != 0 && g_ascii_strcasecmp (dot, ".csv.gz") != 0))
    return NULL;
  return g_strndup (basename, dot - basename);
}

static Role
get_role (const char *basename)
{
  static const struct
  {
    const char *prefix;
    gboolean is_whole;
    Role role;
  } names[] = {
    { GN_MAIN_PASS, TRUE, ROLE_MAIN },     { "sysinfo", TRUE, ROLE_SYSTEM },
    { "roofline", TRUE, ROLE_PEAKS },      { "SQ_", FALSE, ROLE_PASS },
    { "SQC_", FALSE, ROLE_PASS },          { "pmc_", FALSE, ROLE_LEFTOVER },
    { "timestamps", TRUE, ROLE_LEFTOVER },
  };
  g_autofree char *stem = dup_stem (basename);

  for (guint i = 0; stem != NULL && i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strncasecmp (stem, names[i].prefix, strlen (names[i].prefix) + names[i].is_whole) ==
        0)
      return names[i].role;
  return ROLE_NONE;
}

static gboolean
has_header (GnProbe *probe, GnCsvHeaderFunc is_header)
{
  return gn_csv_text_has_header (probe->head, probe->length, is_header, NULL);
}

static GnMatch
rocprof_sniff (GnProbe *probe)
{
  Role role = get_role (probe->basename);
  gboolean has_dispatches;

  /* Spares other files the splitting. */
  if (strcasestr (probe->head, "gpu") == NULL && strcasestr (probe->head, "HBMBw") == NULL)
    return GN_MATCH_NO;

  has_dispatches = has_header (probe, gn_rocprof_is_dispatch_header);
  if (has_dispatches && (role == ROLE_MAIN || role == ROLE_NONE))
    return role == ROLE_MAIN ? GN_MATCH_YES : GN_MATCH_LOOSE;
  if (!has_dispatches && !has_header (probe, gn_rocprof_is_system_header) &&
      !has_header (probe, gn_rocprof_is_peak_header))
    return GN_MATCH_NO;
  if (role == ROLE_NONE)
    probe->hint = g_strdup (GN_HINT_COPY);
  probe->cause = _ ("This is a part of a rocprof-compute workload; open its folder");
  return GN_MATCH_COMPANION;
}

static Role
get_entry_role (GnEntry *entry)
{
  return entry->children == NULL && entry->job == NULL ? get_role (entry->basename) : ROLE_NONE;
}

/* Whether it is, or was meant to be: one that has lost pmc_perf.csv should say so. */
static gboolean
is_workload (GnEntry *folder, GCancellable *cancellable)
{
  gboolean has_companion = FALSE, has_nodes = FALSE;

  for (guint i = 0; i < folder->children->len; i++)
    {
      GnEntry *child = g_ptr_array_index (folder->children, i);
      Role role = get_entry_role (child);

      if (role == ROLE_MAIN)
        return TRUE;
      if (role == ROLE_SYSTEM || role == ROLE_PASS)
        {
          gn_entry_sniff (child, cancellable);
          has_companion |= child->state == GN_ENTRY_COMPANION;
        }
      for (guint j = 0; child->children != NULL && j < child->children->len; j++)
        has_nodes |= get_entry_role (g_ptr_array_index (child->children, j)) == ROLE_MAIN;
    }
  return has_companion && !has_nodes;
}

static void
rocprof_claim (GnPlan *plan, GnEntry *folder)
{
  GnJob *job;

  if (!is_workload (folder, gn_plan_get_cancellable (plan)))
    return;

  job = gn_plan_add_job (plan, &gn_rocprof_reader, folder->name);
  for (guint i = 0; i < folder->children->len; i++)
    {
      GnEntry *child = g_ptr_array_index (folder->children, i);
      Role role = get_entry_role (child);

      if (role == ROLE_LEFTOVER)
        {
          gn_entry_set_aside (child, GN_ENTRY_COMPANION,
                              _ ("pmc_perf.csv has all that this holds"));
          /* It is the profiler's all the same, and no export may replace it. */
          g_ptr_array_add (job->beside, g_object_ref (child->file));
        }
      else if (role != ROLE_NONE)
        gn_job_claim (job, child);
    }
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
has_fixed_name (const GnEntry *file)
{
  g_autofree char *stem = dup_stem (file->basename);

  for (gsize i = 0; i < G_N_ELEMENTS (known_passes); i++)
    if (g_ascii_strcasecmp (stem, known_passes[i].name) == 0)
      return TRUE;
  return get_role (file->basename) != ROLE_PASS;
}

/* A panel can name any pass, so a link must not bring in a file from elsewhere for it. Those with
 * the profiler's own names may lead anywhere, as they do in git-annex. */
static gboolean
check_inside (Reading *self, GnEntry *file, GError **error)
{
  g_autoptr (GFile) real = gn_file_follow_links (file->file);
  g_autoptr (GFile) folder = gn_file_follow_links (self->folder);
  g_autoptr (GFile) main_file = gn_file_follow_links (self->main_file);
  g_autoptr (GFile) main_folder = g_file_get_parent (main_file);

  return has_fixed_name (file) || g_file_has_prefix (real, folder) ||
         g_file_has_parent (real, main_folder) || !g_file_query_exists (real, NULL) ||
         gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, file->name, 0,
                        _ ("The link leads out of the workload’s folder, and is not followed"));
}

static gboolean
read_extra_pass (Reading *self, GnSource *source, const char *basename, GError **error)
{
  char *name = dup_stem (basename);
  guint expected = gn_counter_pass_get_n_rows (gn_workload_get_pass (self->workload, NULL)), found;

  g_hash_table_add (self->passes_seen, name);
  if (!gn_rocprof_read_pass (source, self->run, name, self->workload, NULL, error))
    return FALSE;

  found = gn_counter_pass_get_n_rows (gn_workload_get_pass (self->workload, name));
  if (found != expected)
    gn_run_warn (self->run,
                 _ ("%s: Its number of dispatches, %u, is not that of pmc_perf.csv, %u; they are "
                    "matched by position"),
                 gn_source_get_name (source), found, expected);
  return TRUE;
}

static void
read_companion (Reading *self, GnEntry *file)
{
  Role role = get_role (file->basename);
  g_autoptr (GnSource) source = gn_job_open (self->job, file);
  g_autoptr (GError) error = NULL;

  self->roles_seen |= 1U << role;
  if (role == ROLE_NONE || role == ROLE_MAIN || role == ROLE_LEFTOVER)
    return;
  if (!check_regular (file, &error) || !check_inside (self, file, &error))
    role = ROLE_NONE;

  if (role == ROLE_SYSTEM)
    gn_rocprof_read_system (source, self->run, self->workload, &error);
  else if (role == ROLE_PEAKS)
    gn_rocprof_read_peaks (source, self->run, self->workload, &error);
  else if (role == ROLE_PASS && !gn_workload_is_merged (self->workload))
    read_extra_pass (self, source, file->basename, &error);
  if (error != NULL)
    gn_run_warn (self->run, "%s", error->message);
}

/* The user named the main file, so the opener has not looked at those beside it. */
static void
read_neighbours (Reading *self)
{
  g_autoptr (GPtrArray) names =
      gn_rocprof_list_folder (self->folder, G_FILE_TYPE_REGULAR, "*", self->job->cancellable, NULL);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      const char *basename = g_ptr_array_index (names, i);
      g_autoptr (GFile) file = g_file_get_child (self->folder, basename);
      g_autofree char *name = gn_file_dup_name (file);

      read_companion (self, &(GnEntry){ file, name, basename });
      if (get_role (basename) != ROLE_NONE)
        g_ptr_array_add (self->job->beside, g_object_ref (file));
    }
}

static char *
dup_sibling_name (GFile *folder, const char *stem)
{
  g_autofree char *basename = g_strconcat (stem, ".csv", NULL);
  g_autoptr (GFile) file = g_file_get_child (folder, basename);

  return gn_file_dup_name (file);
}

static void
warn_missing (Reading *self, const char *stem)
{
  g_autofree char *name = dup_sibling_name (self->folder, stem);

  gn_run_warn (self->run, _ ("%s: The file is missing, so what needs it is left empty"), name);
}

static gboolean
was_profiled (Reading *self, const char *block)
{
  const char *text = gn_workload_get_fact (self->workload, "ip_blocks");
  g_auto (GStrv) blocks = g_strsplit (text != NULL ? text : "", "|", -1);

  return g_strv_contains ((const char *const *) blocks, block);
}

static void
warn_of_missing_files (Reading *self)
{
  gboolean expects_passes = was_profiled (self, "SQ") && !gn_workload_is_merged (self->workload);

  if ((self->roles_seen & 1U << ROLE_SYSTEM) == 0)
    warn_missing (self, "sysinfo");
  if ((self->roles_seen & 1U << ROLE_PEAKS) == 0 && was_profiled (self, "roofline"))
    warn_missing (self, "roofline");
  for (guint i = 0; expects_passes && i < G_N_ELEMENTS (known_passes); i++)
    if (known_passes[i].is_usual &&
        !g_hash_table_contains (self->passes_seen, known_passes[i].name) &&
        gn_workload_get_pass (self->workload, known_passes[i].name) == NULL)
      warn_missing (self, known_passes[i].name);
}

static gboolean
read_main (Reading *self, GnEntry *file, GError **error)
{
  g_autoptr (GnKernels) kernels = gn_kernels_new ();
  g_autoptr (GnSource) source = gn_job_open (self->job, file);

  if (!check_regular (file, error) ||
      !gn_rocprof_read_pass (source, self->run, GN_MAIN_PASS, self->workload, kernels, error))
    return FALSE;
  gn_kernels_finish (kernels);
  gn_run_take_part (self->run, g_steal_pointer (&kernels));
  return TRUE;
}

static gboolean
finish (Reading *self, GError **error)
{
  const char *const *corrections = gn_options_get_list (self->job->options, "specs-correction");
  g_autoptr (GDateTime) date = gn_parse_date (gn_workload_get_fact (self->workload, "timestamp"));
  GnPanelSet *panels;

  warn_of_missing_files (self);
  for (guint i = 0; corrections[i] != NULL; i++)
    if (!gn_rocprof_correct (corrections[i], self->workload, self->run, error))
      return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (run_facts); i++)
    if (gn_workload_get_fact (self->workload, run_facts[i].system_key) != NULL)
      gn_run_add_fact (self->run, run_facts[i].key,
                       gn_workload_get_fact (self->workload, run_facts[i].system_key));

  gn_run_set_date (self->run, date);

  panels = gn_rocprof_find_panels (self->job, self->folder, self->workload, self->run, error);
  if (panels == NULL)
    return FALSE;
  gn_workload_take_panels (self->workload, panels);
  gn_run_take_part (self->run, g_object_ref (self->workload));
  return TRUE;
}

static gboolean
rocprof_read (GnJob *job, GError **error)
{
  GnEntry *first = g_ptr_array_index (job->files, 0), *main_file = first->is_input ? first : NULL;
  g_autoptr (GFile) folder = g_file_get_parent (first->file);
  g_autoptr (GnWorkload) workload = gn_workload_new ();
  g_autoptr (GHashTable) passes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree char *main_name = dup_sibling_name (folder, GN_MAIN_PASS);
  Reading self = { job, gn_job_add_run (job), workload, folder, 0, passes };

  for (guint i = 0; i < job->files->len && main_file == NULL; i++)
    if (get_role (((GnEntry *) g_ptr_array_index (job->files, i))->basename) == ROLE_MAIN)
      main_file = g_ptr_array_index (job->files, i);
  if (main_file == NULL)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, main_name, 0,
                          _ ("The file is missing, and a workload needs it"));
  self.main_file = main_file->file;
  if (!read_main (&self, main_file, error))
    return FALSE;

  if (first->is_input)
    read_neighbours (&self);
  else
    for (guint i = 0; i < job->files->len; i++)
      read_companion (&self, g_ptr_array_index (job->files, i));
  return finish (&self, error);
}

const GnReader gn_rocprof_reader = {
  .id = "rocprof-compute",
  .title = N_ ("rocprof-compute (Omniperf) workloads"),
  .sniff = rocprof_sniff,
  .claim = rocprof_claim,
  .read = rocprof_read,
};
