/* Nsight Compute's sections as panels. The usual ones have fixed ids, whichever of them a file has.
 * A raw page has no sections, so there the metrics that matter most are listed under their labels.
 */

#include "config.h"

#include "readers/nvidia/gn-ncu-private.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/formula/gn-formula.h"

#define SPEED_OF_LIGHT "GPU Speed Of Light Throughput"
#define LAUNCH "Launch Statistics"
#define OCCUPANCY "Occupancy"
#define MEMORY "Memory Workload Analysis"
#define SCHEDULER "Scheduler Statistics"
#define WARPS "Warp State Statistics"
#define ELAPSED ".avg.pct_of_peak_sustained_elapsed"

#define FIRST_PANEL 200
#define MAX_OTHER_SECTIONS 98

/* How their titles start, in any letter case. All other sections share the panel after these. */
static const char *const usual_sections[] = {
  "GPU Speed Of Light",
  LAUNCH,
  OCCUPANCY,
  "Compute Workload Analysis",
  MEMORY,
  SCHEDULER,
  WARPS,
  "Instruction Statistics",
  "Source Counters",
};

#define OTHER_PANEL (FIRST_PANEL + 100 * G_N_ELEMENTS (usual_sections))

/* One name may have had several labels; the present one comes first. */
static const struct
{
  const char *section, *label, *name;
  const char *unit; /* optional: where the label alone could be that of another metric */
} labels[] = {
  { SPEED_OF_LIGHT, "Duration", "gpu__time_duration.sum" },
  { SPEED_OF_LIGHT, "Compute (SM) Throughput", "sm__throughput" ELAPSED },
  { SPEED_OF_LIGHT, "Compute (SM) [%]", "sm__throughput" ELAPSED },
  { SPEED_OF_LIGHT, "SM [%]", "sm__throughput" ELAPSED },
  { SPEED_OF_LIGHT, "Memory Throughput", "gpu__compute_memory_throughput" ELAPSED, "%" },
  { SPEED_OF_LIGHT, "Memory [%]", "gpu__compute_memory_throughput" ELAPSED },
  { SPEED_OF_LIGHT, "DRAM Throughput", "gpu__dram_throughput" ELAPSED, "%" },
  { SPEED_OF_LIGHT, "SOL DRAM", "gpu__dram_throughput" ELAPSED },
  { SPEED_OF_LIGHT, "SOL FB", "gpu__dram_throughput" ELAPSED },
  { SPEED_OF_LIGHT, "L2 Cache Throughput", "lts__throughput" ELAPSED, "%" },
  { SPEED_OF_LIGHT, "SOL L2 Cache", "lts__throughput" ELAPSED },
  { SPEED_OF_LIGHT, "SOL L2", "lts__throughput" ELAPSED },
  { SPEED_OF_LIGHT, "L1/TEX Cache Throughput", "l1tex__throughput.avg.pct_of_peak_sustained_active",
    "%" },
  { SPEED_OF_LIGHT, "SOL L1/TEX Cache", "l1tex__throughput.avg.pct_of_peak_sustained_active" },
  { SPEED_OF_LIGHT, "SOL TEX", "l1tex__throughput" ELAPSED },
  { SPEED_OF_LIGHT, "Elapsed Cycles", "gpc__cycles_elapsed.max" },
  { SPEED_OF_LIGHT, "SM Active Cycles", "sm__cycles_active.avg" },
  { SPEED_OF_LIGHT, "SM Frequency", "gpc__cycles_elapsed.avg.per_second" },
  { SPEED_OF_LIGHT, "DRAM Frequency", "dram__cycles_elapsed.avg.per_second" },
  { LAUNCH, "Block Size", "launch__block_size" },
  { LAUNCH, "Grid Size", "launch__grid_size" },
  { LAUNCH, "Registers Per Thread", "launch__registers_per_thread" },
  { LAUNCH, "Static Shared Memory Per Block", "launch__shared_mem_per_block_static" },
  { LAUNCH, "Dynamic Shared Memory Per Block", "launch__shared_mem_per_block_dynamic" },
  { LAUNCH, "Waves Per SM", "launch__waves_per_multiprocessor" },
  { OCCUPANCY, "Achieved Occupancy", "sm__warps_active.avg.pct_of_peak_sustained_active" },
  { OCCUPANCY, "Theoretical Occupancy", "sm__maximum_warps_per_active_cycle_pct" },
  { OCCUPANCY, "Block Limit SM", "launch__occupancy_limit_blocks" },
  { OCCUPANCY, "Block Limit Registers", "launch__occupancy_limit_registers" },
  { OCCUPANCY, "Block Limit Shared Mem", "launch__occupancy_limit_shared_mem" },
  { OCCUPANCY, "Block Limit Warps", "launch__occupancy_limit_warps" },
  { MEMORY, "Memory Throughput", "dram__bytes.sum.per_second", "B/s" },
  { MEMORY, "L1/TEX Hit Rate", "l1tex__t_sector_hit_rate.pct" },
  { MEMORY, "L1 Hit Rate", "l1tex__t_sector_hit_rate.pct" },
  { MEMORY, "L2 Hit Rate", "lts__t_sector_hit_rate.pct" },
  { SCHEDULER, "No Eligible", "smsp__issue_inst0.avg.pct_of_peak_sustained_active" },
  { WARPS, "Avg. Active Threads Per Warp", "smsp__thread_inst_executed_per_inst_executed.ratio" },
  { WARPS, "Warp Cycles Per Issued Instruction",
    "smsp__average_warp_latency_per_inst_issued.ratio" },
};

/* Base units that make for numbers too long or too short to read. */
static const struct
{
  const char *base, *shown, *factor;
} scales[] = {
  { "s", "µs", "1e6" },
  { "B/s", "GB/s", "1e-9" },
  { "Hz", "MHz", "1e-6" },
  { "cycle/s", "MHz", "1e-6" },
};

typedef struct
{
  GnWorkload *workload;
  GnPanelSet *set;
  GHashTable *tables; /* by the title of the section */
  GHashTable *rows;   /* "table label" */
  guint n_tables[G_N_ELEMENTS (usual_sections) + 1];
  gboolean is_timed;
} Builder;

static GnPanelTable *
ensure_table (Builder *self, const char *section)
{
  GnPanelTable *table = g_hash_table_lookup (self->tables, section);
  guint panel = 0;

  if (table != NULL)
    return table;
  while (panel < G_N_ELEMENTS (usual_sections) &&
         g_ascii_strncasecmp (section, usual_sections[panel], strlen (usual_sections[panel])) != 0)
    panel++;
  if (self->n_tables[panel] >= MAX_OTHER_SECTIONS && *section != '\0')
    return ensure_table (self, "");

  table = gn_panel_set_add_table (self->set, GN_PANEL_TABLE_METRICS,
                                  FIRST_PANEL + 100 * panel + ++self->n_tables[panel]);
  table->panel_id = FIRST_PANEL + 100 * panel;
  table->title = gn_panel_set_keep (self->set, *section != '\0' ? section : "All Metrics");
  table->panel_title = table->panel_id != OTHER_PANEL ? usual_sections[panel] : "Other Metrics";
  table->name_title = "Metric";
  g_ptr_array_add (table->columns, (char *) "Value");
  g_ptr_array_add (table->columns, (char *) "Unit");
  g_hash_table_insert (self->tables, (char *) section, table);
  return table;
}

/* A share or a rate of several launches is their mean by time, and a count that by launch. */
static char *
write_formula (Builder *self, const GnKernelCounter *counter, const char *factor)
{
  g_autofree char *quoted = gn_formula_quote (counter->name);
  gboolean is_rate = g_str_equal (counter->unit, "%") || g_str_equal (counter->unit, "Hz") ||
                     g_str_has_suffix (counter->unit, "/s") ||
                     g_str_has_suffix (counter->unit, "/cycle");
  const char *weight = is_rate && self->is_timed ? GN_DURATION_COLUMN : GN_LAUNCHES_COLUMN;

  return g_strdup_printf ("%s * SUM (%s * %s) / SUM (%s)", factor, quoted, weight, weight);
}

static void
add_metric (Builder *self, const char *section, const char *label, const GnKernelCounter *counter)
{
  GnPanelTable *table = ensure_table (self, section);
  const char *unit = counter->unit, *factor = "1";
  g_autofree char *formula = NULL;
  GnPanelMetric *metric;

  if (!g_hash_table_add (self->rows, g_strdup_printf ("%u %s", table->id, label)))
    label = counter->name;
  for (gsize i = 0; i < G_N_ELEMENTS (scales); i++)
    if (g_str_equal (counter->unit, scales[i].base))
      {
        unit = scales[i].shown;
        factor = scales[i].factor;
      }
  formula = write_formula (self, counter, factor);
  metric = gn_panel_table_add_metric (table, gn_panel_set_keep (self->set, label));
  metric->cells->pdata[0] = (char *) gn_panel_set_keep (self->set, formula);
  metric->cells->pdata[1] = (char *) gn_panel_set_keep (self->set, unit);
}

static const GnKernelCounter *
get_counter (const GnNcuDetails *file, const GnNcuListing *listing)
{
  guint n;

  return &gn_kernels_get_counters (file->counted, &n)[listing->counter];
}

static void
add_listed (Builder *self, const GnNcuDetails *file, GHashTable *labelled)
{
  for (guint i = 0; i < file->listings->len; i++)
    {
      const GnNcuListing *listing = &g_array_index (file->listings, GnNcuListing, i);
      const GnKernelCounter *counter = get_counter (file, listing);

      add_metric (self, listing->section, listing->label, counter);
      for (gsize j = 0; j < G_N_ELEMENTS (labels); j++)
        if (g_ascii_strcasecmp (listing->label, labels[j].label) == 0 &&
            (labels[j].unit == NULL || g_str_equal (counter->unit, labels[j].unit)))
          {
            gn_workload_add_alias (self->workload, labels[j].name, counter->name);
            g_hash_table_add (labelled, (char *) labels[j].name);
          }
    }
}

static void
add_unlabelled (Builder *self, GnKernels *kernels, GHashTable *labelled)
{
  guint n;
  const GnKernelCounter *counters = gn_kernels_get_counters (kernels, &n);

  for (gsize i = 0; i < G_N_ELEMENTS (labels); i++)
    for (guint j = 0; j < n; j++)
      if (g_ascii_strcasecmp (counters[j].name, labels[i].name) == 0 &&
          g_hash_table_add (labelled, (char *) labels[i].name))
        add_metric (self, labels[i].section, labels[i].label, &counters[j]);
}

/* The advice of other files, or of a summary, is about a kernel and not a launch. */
static void
add_advice (Builder *self, GnKernels *kernels, const GnNcuDetails *file, gboolean has_launches)
{
  guint n;
  const GnKernel *names = gn_kernels_get_kernels (file->counted, &n);

  for (guint i = 0; i < file->advice->len; i++)
    {
      const GnNcuAdvice *kept = &g_array_index (file->advice, GnNcuAdvice, i);
      GnKernelAdvice advice = kept->advice;

      advice.kernel = gn_kernels_ensure (kernels, names[advice.kernel].name);
      advice.row = has_launches ? advice.row : GN_NONE;
      advice.table_id = ensure_table (self, kept->section)->id;
      gn_workload_add_advice (self->workload, &advice);
    }
}

static gboolean
is_timed (GnKernels *kernels)
{
  guint n;
  const GnKernel *all = gn_kernels_get_kernels (kernels, &n);

  for (guint i = 0; i < n; i++)
    if (!(all[i].total_s > 0))
      return FALSE;
  return TRUE;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE ((*(GnPanelTable *const *) a)->id, (*(GnPanelTable *const *) b)->id);
}

static int
compare_names (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(GnPanelMetric *const *) a)->name, (*(GnPanelMetric *const *) b)->name);
}

static void
add_list (GnPanelSet *set, GnPanelTableKind kind, guint id, const char *title)
{
  GnPanelTable *table = gn_panel_set_add_table (set, kind, id);

  table->title = title;
  table->panel_title = "Kernels";
}

void
gn_ncu_add_sections (GnWorkload *workload, GnKernels *kernels, GPtrArray *files,
                     gboolean has_launches)
{
  g_autoptr (GHashTable) tables = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) rows = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) labelled = g_hash_table_new (g_str_hash, g_str_equal);
  Builder self = { workload, gn_panel_set_new (), tables, rows, .is_timed = is_timed (kernels) };

  self.set->title = _ ("Nsight Compute’s sections");
  self.set->description = _ ("These are Nsight Compute’s sections. Over several launches, shares "
                             "and rates are means by time, and counts are means by launch.");
  if (has_launches)
    {
      add_list (self.set, GN_PANEL_TABLE_KERNELS, 1, "Top Kernels");
      add_list (self.set, GN_PANEL_TABLE_DISPATCHES, 2, "Dispatches");
    }
  for (guint i = 0; i < files->len; i++)
    add_listed (&self, files->pdata[i], labelled);
  add_unlabelled (&self, kernels, labelled);
  for (guint i = 0; i < files->len; i++)
    add_advice (&self, kernels, files->pdata[i], has_launches && i == 0);
  /* The order of a raw page's columns means nothing, and must not change the ids. */
  if (g_hash_table_contains (tables, ""))
    g_ptr_array_sort (ensure_table (&self, "")->metrics, compare_names);
  g_ptr_array_sort (self.set->tables, compare_ids);
  gn_workload_take_panels (workload, self.set);
}
