/* Where a workload's panels come from. */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-file.h"
#include "model/gn-text.h"

/* The workload, its parent, and that one's: rocprof-compute writes workloads/NAME/GPU. */
#define N_NEARBY_FOLDERS 3

#define NAME_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

/* From scripts/make-panels. */
void gn_built_in_panels_register_resource (void);

#define FOLDER_IN_ROCM "libexec/rocprofiler-compute/rocprof_compute_soc/analysis_configs"

static const char *const folders_in_rocm[] = {
  FOLDER_IN_ROCM,
  "libexec/omniperf/omniperf_soc/analysis_configs",
};

typedef enum
{
  ORIGIN_CHOSEN,       /* by the "panels" load option */
  ORIGIN_BESIDE,       /* an analysis_configs folder in or beside the workload */
  ORIGIN_INSTALLED,    /* those of ROCm on this computer */
  ORIGIN_BUILT_IN,     /* Gnomon's own */
  ORIGIN_RAW_COUNTERS, /* none fit the architecture, so the counters are listed as they are */
} Origin;

typedef struct
{
  char *architecture; /* NULL unless it is safe as the name of a folder */
  GnRun *run;
  GCancellable *cancellable;
  GPtrArray *files_read; /* GFile */
} Search;

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return gn_text_compare_natural (*(char *const *) a, *(char *const *) b);
}

GPtrArray *
gn_rocprof_list_folder (GFile *folder, GFileType type, const char *pattern,
                        GCancellable *cancellable, GError **error)
{
  g_autoptr (GFileEnumerator) children = g_file_enumerate_children (
      folder, "standard::name,standard::type", G_FILE_QUERY_INFO_NONE, cancellable, error);
  GPtrArray *names;
  GFileInfo *info;

  if (children == NULL)
    return NULL;

  names = g_ptr_array_new_with_free_func (g_free);
  while (g_file_enumerator_iterate (children, &info, NULL, cancellable, NULL) && info != NULL)
    {
      g_autofree char *lower = g_ascii_strdown (g_file_info_get_name (info), -1);

      if (g_file_info_get_file_type (info) == type && *lower != '.' &&
          g_utf8_validate (lower, -1, NULL) && g_pattern_match_simple (pattern, lower))
        g_ptr_array_add (names, g_strdup (g_file_info_get_name (info)));
    }
  g_ptr_array_sort (names, compare_names);
  return names;
}

static int
compare_tables (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE ((*(GnPanelTable *const *) a)->panel_id,
                     (*(GnPanelTable *const *) b)->panel_id);
}

/* @subject: the folder that was read, or for raw counters the architecture */
static char *
describe (Origin origin, const char *subject)
{
  if (origin == ORIGIN_BUILT_IN)
    return g_strdup_printf (_ ("These are Gnomon’s built-in panels. For all of AMD’s tables, copy "
                               "%s from the cluster to beside the workload."),
                            "/opt/rocm/" FOLDER_IN_ROCM);
  if (origin != ORIGIN_RAW_COUNTERS)
    return g_strdup_printf (origin == ORIGIN_INSTALLED ? _ ("Panels from the installed ROCm: %s")
                                                       : _ ("Panels from %s"),
                            subject);
  if (*subject == '\0')
    return g_strdup (
        _ ("sysinfo.csv does not give the GPU’s architecture, so these are the raw counters."));
  return g_strdup_printf (_ ("There are no panels for the architecture “%s”, so these are the "
                             "raw counters. For metrics, copy %s from the cluster to beside "
                             "the workload."),
                          subject, "/opt/rocm/" FOLDER_IN_ROCM);
}

static GnPanelSet *
start_set (Origin origin, const char *subject)
{
  static const char *const titles[] = {
    [ORIGIN_CHOSEN] = N_ ("Panels: your folder"), [ORIGIN_BESIDE] = N_ ("Panels: the workload’s"),
    [ORIGIN_INSTALLED] = N_ ("Panels: ROCm’s"),   [ORIGIN_BUILT_IN] = N_ ("Panels: built in"),
    [ORIGIN_RAW_COUNTERS] = N_ ("Panels: none"),
  };
  g_autofree char *description = describe (origin, subject);
  GnPanelSet *set = gn_panel_set_new ();

  set->title = _ (titles[origin]);
  set->description = gn_panel_set_keep (set, description);
  set->is_fallback = origin == ORIGIN_BUILT_IN || origin == ORIGIN_RAW_COUNTERS;
  return set;
}

/* Returns: (nullable): NULL if no panel could be read from @folder itself */
static GnPanelSet *
read_folder (Search *self, GFile *folder, Origin origin)
{
  g_autoptr (GPtrArray) names =
      gn_rocprof_list_folder (folder, G_FILE_TYPE_REGULAR, "*.yaml", self->cancellable, NULL);
  g_autofree char *folder_name = gn_file_dup_name (folder);
  g_autoptr (GnPanelSet) set = start_set (origin, folder_name);

  for (guint i = 0; names != NULL && i < names->len; i++)
    {
      g_autoptr (GFile) file = g_file_get_child (folder, g_ptr_array_index (names, i));
      g_autofree char *name = gn_file_dup_name (file);
      g_autoptr (GnSource) source = gn_source_new (file, name, self->cancellable);
      g_autoptr (GError) error = NULL;

      if (origin != ORIGIN_BUILT_IN)
        g_ptr_array_add (self->files_read, g_object_ref (file));
      if (!gn_rocprof_read_panel (source, self->run, set, &error))
        gn_run_warn (self->run, "%s", error->message);
    }
  g_ptr_array_sort (set->tables, compare_tables);
  return set->tables->len > 0 ? g_steal_pointer (&set) : NULL;
}

static GnPanelSet *
read_for_architecture (Search *self, GFile *folder, Origin origin)
{
  g_autoptr (GFile) own =
      self->architecture != NULL ? g_file_get_child (folder, self->architecture) : NULL;
  GnPanelSet *set = own != NULL ? read_folder (self, own, origin) : NULL;
  g_autofree char *family = NULL;
  g_autoptr (GFile) shared = NULL;

  if (set != NULL || own == NULL)
    return set;
  /* The panels of gfx1151 are in gfx115x. */
  family = g_strdup (self->architecture);
  family[strlen (family) - 1] = 'x';
  shared = g_file_get_child (folder, family);
  return read_folder (self, shared, origin);
}

static GnPanelSet *
read_either (Search *self, GFile *folder, Origin origin)
{
  GnPanelSet *set = read_for_architecture (self, folder, origin);

  return set != NULL ? set : read_folder (self, folder, origin);
}

static GnPanelSet *
find_nearby (Search *self, GFile *workload)
{
  g_autoptr (GFile) folder = g_object_ref (workload);
  GnPanelSet *set = NULL;

  for (guint i = 0; i < N_NEARBY_FOLDERS && folder != NULL && set == NULL; i++)
    {
      g_autoptr (GFile) configs = g_file_get_child (folder, "analysis_configs");
      g_autoptr (GFile) parent = g_file_get_parent (folder);

      set = read_either (self, configs, ORIGIN_BESIDE);
      g_set_object (&folder, parent);
    }
  return set;
}

static GnPanelSet *
find_in_rocm (Search *self, const char *parent, const char *name)
{
  GnPanelSet *set = NULL;

  for (guint i = 0; i < G_N_ELEMENTS (folders_in_rocm) && set == NULL; i++)
    {
      g_autoptr (GFile) folder = g_file_new_build_filename (parent, name, folders_in_rocm[i], NULL);

      set = read_for_architecture (self, folder, ORIGIN_INSTALLED);
    }
  return set;
}

static GnPanelSet *
find_installed (Search *self)
{
  const char *chosen = g_getenv ("ROCM_PATH");
  g_autoptr (GFile) opt = g_file_new_for_path ("/opt");
  g_autoptr (GPtrArray) versions =
      gn_rocprof_list_folder (opt, G_FILE_TYPE_DIRECTORY, "rocm-*", self->cancellable, NULL);
  GnPanelSet *set = chosen != NULL && *chosen != '\0' ? find_in_rocm (self, chosen, ".") : NULL;

  if (set == NULL)
    set = find_in_rocm (self, "/opt", "rocm");
  for (guint i = versions != NULL ? versions->len : 0; set == NULL && i-- > 0;)
    set = find_in_rocm (self, "/opt", g_ptr_array_index (versions, i));
  return set;
}

static GnPanelSet *
find_built_in (Search *self)
{
  static gsize is_registered;
  g_autoptr (GFile) folder = g_file_new_for_uri ("resource://" RESOURCE_PATH "/panels");

  if (g_once_init_enter (&is_registered))
    {
      gn_built_in_panels_register_resource ();
      g_once_init_leave (&is_registered, TRUE);
    }
  return read_for_architecture (self, folder, ORIGIN_BUILT_IN);
}

static GnPanelTable *
add_plain_table (GnPanelSet *set, GnPanelTableKind kind, guint id, const char *title)
{
  GnPanelTable *table = gn_panel_set_add_table (set, kind, id);

  table->panel_id = id / 100 * 100;
  table->title = table->panel_title = title;
  return table;
}

static void
add_raw_counter (GnPanelSet *set, GnPanelTable *table, const char *name)
{
  GnPanelMetric *metric = gn_panel_table_add_metric (table, gn_panel_set_keep (set, name));
  g_auto (GStrv) parts = g_strsplit (name, "\"", -1);
  g_autofree char *escaped = g_strjoinv ("\"\"", parts);

  /* The columns are named after their functions. */
  for (guint i = 0; i < table->columns->len; i++)
    {
      g_autofree char *formula =
          g_strdup_printf ("%s (\"%s\")", (char *) g_ptr_array_index (table->columns, i), escaped);

      metric->cells->pdata[i] = (char *) gn_panel_set_keep (set, formula);
    }
}

static GnPanelSet *
list_raw_counters (GnWorkload *workload)
{
  static const char *const functions[] = { "Avg", "Min", "Max", "Sum" };
  GPtrArray *names = gn_counter_pass_get_columns (gn_workload_get_pass (workload, NULL));
  GnPanelSet *set = start_set (ORIGIN_RAW_COUNTERS, gn_workload_get_architecture (workload));
  GnPanelTable *table;

  add_plain_table (set, GN_PANEL_TABLE_KERNELS, 1, _ ("Top Kernels"));
  add_plain_table (set, GN_PANEL_TABLE_DISPATCHES, 2, _ ("Dispatch List"));
  add_plain_table (set, GN_PANEL_TABLE_SYSTEM, 101, _ ("System Info"))->is_columnwise = TRUE;
  table = add_plain_table (set, GN_PANEL_TABLE_METRICS, 201, _ ("Raw Counters"));
  table->name_title = "Counter";
  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    g_ptr_array_add (table->columns, (char *) functions[i]);
  for (guint i = 0; i < names->len; i++)
    if (!g_str_has_suffix (g_ptr_array_index (names, i), "_Timestamp"))
      add_raw_counter (set, table, g_ptr_array_index (names, i));
  return set;
}

/* @set: (out) (nullable) */
static gboolean
find_chosen (Search *self, const char *path, GnPanelSet **set, GError **error)
{
  g_autoptr (GFile) folder = g_file_new_for_commandline_arg (path);
  g_autofree char *name = gn_file_dup_name (folder);
  g_autoptr (GPtrArray) contents =
      gn_rocprof_list_folder (folder, G_FILE_TYPE_DIRECTORY, "*", self->cancellable, error);

  if (contents == NULL)
    {
      gn_file_error_set_name (error, name);
      g_prefix_error (error, "%s", _ ("The folder of panels cannot be read: "));
      return FALSE;
    }
  *set = read_either (self, folder, ORIGIN_CHOSEN);
  if (*set == NULL && self->architecture != NULL)
    gn_run_warn (self->run, _ ("%s: There are no panels in it for the architecture “%s”"), name,
                 self->architecture);
  return TRUE;
}

GnPanelSet *
gn_rocprof_find_panels (GnJob *job, GFile *folder, GnWorkload *workload, GnRun *run, GError **error)
{
  g_autofree char *architecture = g_ascii_strdown (gn_workload_get_architecture (workload), -1);
  gboolean is_name =
      *architecture != '\0' && architecture[strspn (architecture, NAME_CHARACTERS)] == '\0';
  Search search = { is_name ? architecture : NULL, run, job->cancellable, job->beside };
  const char *chosen = gn_options_get_text (job->options, "panels");
  GnPanelSet *set = NULL;

  if (chosen != NULL && *chosen != '\0' && !find_chosen (&search, chosen, &set, error))
    return NULL;
  if (set == NULL)
    set = find_nearby (&search, folder);
  if (set == NULL)
    set = find_installed (&search);
  if (set == NULL)
    set = find_built_in (&search);
  return set != NULL ? set : list_raw_counters (workload);
}
