#include "config.h"

#include "views/gpu/gn-roofline-view.h"

#include <glib/gi18n.h>

#include "analysis/gpu/vendors/gn-nvidia-work.h"
#include "charts/gn-message-chart.h"
#include "views/gpu/gn-bottleneck-text.h"
#include "views/gpu/gn-kernel-rows.h"
#include "views/gpu/gn-roofline-chart.h"

#define MAX_NAMED_RUNS 3

GN_DEFINE_VIEW_TYPE (GnRooflineView, gn_roofline_view, GnDispatchView, GN_TYPE_DISPATCH_VIEW)

/* After the first, in the order of GnPrecision and of GnMemoryLevel. */
static const GnChoice precisions[] = {
  { "auto", N_ ("Each Kernel’s") }, { "fp64", N_ ("FP64") }, { "fp32", N_ ("FP32") },
  { "fp16", N_ ("FP16") },          { "bf16", N_ ("BF16") }, { "fp8", N_ ("FP8") },
  { "fp4", N_ ("FP6/FP4") },        { "int8", N_ ("INT8") }, { NULL },
};
static const GnChoice levels[] = {
  { "auto", N_ ("Automatic") },
  { "hbm", N_ ("Main Memory") },
  { "l2", N_ ("L2") },
  { "l1", N_ ("L1") },
  { "lds", N_ ("LDS") },
  { "all", N_ ("All") },
  { NULL },
};

static const GnOption options[] = {
  { "precision", GN_OPTION_CHOICE, N_ ("Precision"),
    N_ ("Whose peaks to draw; by default those of each kernel’s own precision"), NULL,
    GN_OPTION_IN_TOOLBAR, precisions, .is_place = TRUE },
  { "level", GN_OPTION_CHOICE, N_ ("Memory"),
    N_ ("Whose bytes place the points; by default those of the GPU’s main memory"), NULL,
    GN_OPTION_IN_TOOLBAR, levels, .is_place = TRUE },
  { "theoretical", GN_OPTION_FLAG, N_ ("Theoretical Peaks"),
    N_ ("Draw the peaks that follow from the clock, even where measured ones are there") },
};

static GnRooflineRun *
run_at (GArray *runs, guint index)
{
  return &g_array_index (runs, GnRooflineRun, index);
}

static void
clear_run (gpointer data)
{
  GnRooflineRun *run = data;

  g_clear_pointer (&run->points, g_array_unref);
  gn_bottlenecks_free (run->bottlenecks);
}

/* Runs without the counters are left out, unless they all are.
 * Returns: (transfer full) (nullable) (element-type GnRooflineRun): borrows from @filtered */
static GArray *
measure_runs (GnView *self, GnResult *result, GArray *filtered, GError **error)
{
  g_autoptr (GArray) runs = g_array_new (FALSE, FALSE, sizeof (GnRooflineRun));

  g_array_set_clear_func (runs, clear_run);
  for (guint i = 0; i < filtered->len; i++)
    {
      const GnFilteredRun *source = &g_array_index (filtered, GnFilteredRun, i);
      GnRooflineRun run = {
        source,
        gn_bottlenecks_new (source->entry.run, source->rows,
                            !gn_options_get_flag (self, "theoretical")),
      };
      g_autoptr (GError) lack = NULL;

      run.points =
          gn_roofline_points_new (gn_run_get_workload (source->entry.run), run.bottlenecks, &lack);
      if (lack == NULL)
        {
          g_array_append_val (runs, run);
          continue;
        }
      clear_run (&run);
      if (runs->len == 0 && i + 1 == filtered->len)
        {
          g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, lack->message);
          return NULL;
        }
      gn_result_add_note (result, _ ("%s: %s"), source->entry.label, lack->message);
    }
  return g_steal_pointer (&runs);
}

/* Returns: (transfer full): @text, headed by the run's name if there are several */
static char *
dup_for_run (GArray *runs, guint index, const char *text)
{
  return runs->len > 1
             ? g_strdup_printf (_ ("%s: %s"), run_at (runs, index)->source->entry.label, text)
             : g_strdup (text);
}

static guint
count_left_out (const GnRooflineRun *run, GHashTable *names)
{
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
  GArray *kernels = run->bottlenecks->kernels;

  for (guint i = 0; i < run->points->len; i++)
    g_hash_table_add (placed, (gpointer) g_array_index (run->points, GnRooflinePoint, i).kernel);
  for (guint i = 0; i < kernels->len; i++)
    if (!g_hash_table_contains (placed, &g_array_index (kernels, GnBottleneck, i)))
      g_hash_table_add (names, (char *) gn_bottlenecks_get_name (
                                   run->bottlenecks, &g_array_index (kernels, GnBottleneck, i)));
  return kernels->len - run->points->len;
}

/* The figure counts a kernel once, however many runs have it. */
static void
announce_left_out (GnRequest *request, GArray *runs)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < runs->len; i++)
    {
      guint n = count_left_out (run_at (runs, i), names);
      g_autofree char *sentence = g_strdup_printf (
          ngettext ("%u kernel has no floating-point operations, and is left out.",
                    "%u kernels have no floating-point operations, and are left out.", n),
          n);
      g_autofree char *note = dup_for_run (runs, i, sentence);

      /* CSV and JSON have no caption. */
      if (n > 0 && !gn_request_falls_back (request))
        gn_result_add_note (request->result, "%s", note);
    }
  if (g_hash_table_size (names) > 0)
    gn_result_add_filter (request->result, NULL,
                          ngettext ("Without %u kernel that has no FLOPs",
                                    "Without %u kernels that have no FLOPs",
                                    g_hash_table_size (names)),
                          g_hash_table_size (names));
}

/* Says why a kernel has no nearest peak, or only the nearest of those that are known. */
static void
explain_bounds (GnTable *table, GArray *runs)
{
  for (guint i = 0; i < runs->len; i++)
    {
      const GnBottlenecks *bottlenecks = run_at (runs, i)->bottlenecks;
      g_autofree char *why = bottlenecks->all.bound < GN_BOUND_UNKNOWN
                                 ? gn_bottlenecks_dup_verdict (bottlenecks)
                                 : gn_bottlenecks_dup_lacks (bottlenecks, &bottlenecks->all);
      g_autofree char *text = why != NULL ? dup_for_run (runs, i, why) : NULL;

      if (text != NULL && run_at (runs, i)->points->len > 0)
        gn_table_add_caption (table, text);
    }
}

/* Returns: the slowest level whose bytes place any point */
static GnMemoryLevel
find_usual_level (GArray *runs)
{
  GnMemoryLevel slowest = GN_N_LEVELS;

  for (guint i = 0; i < runs->len; i++)
    for (guint j = 0; j < run_at (runs, i)->points->len; j++)
      for (GnMemoryLevel level = 0; level < slowest; level++)
        if (!isnan (
                g_array_index (run_at (runs, i)->points, GnRooflinePoint, j).intensities[level]))
          slowest = level;
  return slowest == GN_N_LEVELS ? GN_LEVEL_HBM : slowest;
}

static void
append_point (GnTable *table, const GnRooflineRun *run, const GnRooflinePoint *point)
{
  double percent;
  g_autofree char *bound = gn_roofline_point_name_bound (run, point, &percent);
  g_autofree char *kind = gn_roofline_point_name_kind (point);

  gn_table_append_text (table, gn_roofline_run_get_name (run, point));
  gn_table_append_number (table, point->gflop_per_s);
  gn_table_append_text (table, kind);
  gn_table_append_text (table, bound);
  gn_table_append_number (table, percent);
  gn_table_append_number (table, point->intensities[GN_LEVEL_L1]);
  gn_table_append_number (table, point->intensities[GN_LEVEL_L2]);
  gn_table_append_number (table, point->intensities[GN_LEVEL_HBM]);
}

static GnTable *
make_table (GArray *runs, GnResult *result)
{
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "label", _ ("Run"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "kernel", _ ("Kernel"), GN_COLUMN_TEXT },
    { "gflop_per_s", _ ("GFLOP/s"), GN_COLUMN_QUANTITY, "" },
    { "kind", _ ("Mostly"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE,
      .layout = GN_LAYOUT_OPTIONAL },
    { "roof", _ ("Nearest Peak"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "roof_percent", _ ("Reached"), GN_COLUMN_PERCENT, .audience = GN_AUDIENCE_PEOPLE },
    { "ai_l1", _ ("AI L1"), GN_COLUMN_QUANTITY, "" },
    { "ai_l2", _ ("AI L2"), GN_COLUMN_QUANTITY, "" },
    { "ai_hbm", _ ("AI Memory"), GN_COLUMN_QUANTITY, "" },
  };
  guint first = runs->len > 1 ? 0 : 2; /* a lone run needs no naming */
  GnTable *table = gn_table_new_with_columns (columns + first, G_N_ELEMENTS (columns) - first);

  for (guint i = 0; i < runs->len; i++)
    for (guint j = 0; j < run_at (runs, i)->points->len; j++)
      {
        const GnRooflineRun *run = run_at (runs, i);
        const GnRooflinePoint *point = &g_array_index (run->points, GnRooflinePoint, j);

        if (runs->len > 1)
          {
            gn_table_append_number (table, run->source->entry.number);
            gn_table_append_text (table, run->source->entry.label);
          }
        append_point (table, run, point);
        gn_kernel_rows_add (result, gn_roofline_run_get_name (run, point));
      }
  gn_table_add_caption (table, _ ("AI is the arithmetic intensity, in FLOPs per byte"));
  explain_bounds (table, runs);
  return table;
}

static gboolean
lacks_peak (const GnRooflineRun *run, GnPrecision precision)
{
  const GnRoofs *roofs = &run->bottlenecks->roofs;
  gboolean lacks = precision != GN_N_PRECISIONS &&
                   isnan (roofs->peaks[GN_PIPE_VECTOR][precision]) &&
                   isnan (roofs->peaks[GN_PIPE_MATRIX][precision]);

  for (guint i = 0; i < run->points->len && precision == GN_N_PRECISIONS; i++)
    {
      const GnRooflinePoint *point = &g_array_index (run->points, GnRooflinePoint, i);

      lacks |= isnan (roofs->peaks[point->pipe][point->precision]);
    }
  return lacks;
}

/* Returns: (transfer none): where the roofs come from, for the subtitle */
static const char *
explain_roofs (GnView *self, GArray *runs, GnPrecision precision, GnResult *result)
{
  guint n_measured = 0, n_without_peak = 0, n_drawn = 0, n_amd = 0;

  for (guint i = 0; i < runs->len; i++)
    if (run_at (runs, i)->points->len > 0)
      {
        n_drawn++;
        n_amd += run_at (runs, i)->bottlenecks->vendor == GN_VENDOR_AMD;
        n_measured += run_at (runs, i)->bottlenecks->roofs.is_measured;
        n_without_peak += lacks_peak (run_at (runs, i), precision);
      }
  if (n_without_peak > 0 && precision != GN_N_PRECISIONS)
    gn_result_add_note (result, _ ("The peak of this GPU in %s is not known."),
                        gn_precision_get_name (precision));
  else if (n_without_peak > 0)
    gn_result_add_note (result, _ ("For some kernels, the peak of their precision is not known."));
  if (n_without_peak > 0 && n_amd < n_drawn)
    gn_result_add_note (result, _ ("To record the rest, run ncu with %s."), GN_NCU_FOR_FLOPS);
  if (n_amd == 0)
    gn_result_hide_option (result, "theoretical");

  if (n_measured < n_amd && !gn_options_get_flag (self, "theoretical"))
    gn_result_add_note (
        result, "%s",
        n_measured == 0 ? _ ("Without a roofline.csv, the roofs are the theoretical peaks.")
                        : _ ("Runs without a roofline.csv have the theoretical peaks as roofs."));
  return n_measured == n_drawn ? _ ("measured peaks")
         : n_measured == 0     ? _ ("theoretical peaks")
                               : _ ("measured and theoretical peaks");
}

/* A kernel that does such work stands too low, so the figure must say it too.
 * Returns: whether there is any */
static gboolean
announce_uncounted (GnResult *result, GArray *runs)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();
  g_autofree char *list = NULL;

  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    for (guint precision = 0; precision < GN_N_PRECISIONS; precision++)
      for (guint i = 0; i < runs->len; i++)
        {
          const GnBottlenecks *bottlenecks = run_at (runs, i)->bottlenecks;

          if (bottlenecks->vendor != GN_VENDOR_NVIDIA ||
              bottlenecks->all.work.flops[pipe][precision].missing == NULL)
            continue;
          g_ptr_array_add (
              names, (char *) (pipe == GN_PIPE_MATRIX
                                   ? gn_resource_get_label (GN_RESOURCE_MATRIX, GN_VENDOR_NVIDIA)
                                   : gn_precision_get_name (precision)));
          break;
        }
  if (names->len == 0)
    return FALSE;
  list = gn_view_list_names (names);
  gn_result_add_filter (result, NULL, _ ("Not counted: %s"), list);
  gn_result_add_note (result, _ ("For the operations of every kind, run ncu with %s."),
                      GN_NCU_FOR_FLOPS);
  return TRUE;
}

/* Names the runs that have points. Returns: (nullable): NULL if there are none */
static char *
describe_runs (GArray *runs)
{
  g_autoptr (GPtrArray) labels = g_ptr_array_new ();
  guint shown = 0;

  for (guint i = 0; i < runs->len; i++)
    if (run_at (runs, i)->points->len > 0)
      {
        g_ptr_array_add (labels, run_at (runs, i)->source->entry.label);
        shown = i;
      }
  if (labels->len > MAX_NAMED_RUNS)
    return g_strdup_printf (ngettext ("%u run", "%u runs", labels->len), labels->len);
  if (labels->len > 1)
    return gn_view_list_names (labels);
  return labels->len > 0 ? gn_filtered_run_describe (run_at (runs, shown)->source, ": ") : NULL;
}

static void
present_nothing (GnRequest *request, GArray *runs, gboolean has_uncounted)
{
  g_autofree char *subject = gn_filtered_run_describe (run_at (runs, 0)->source, ": ");
  const char *text =
      has_uncounted ? _ ("These kernels do none of the floating-point work that was counted, so "
                         "they have no place on a roofline.")
                    : _ ("These kernels do no floating-point work, so they have no place on a "
                         "roofline.");

  gn_result_take_chart (request->result, gn_message_chart_new (text));
  gn_chart_set_titles (gn_result_get_chart (request->result), _ ("Roofline"),
                       runs->len == 1 ? subject : NULL);
  gn_result_hide_options (request->result, "precision", "level", "theoretical", NULL);
  if (!gn_request_falls_back (request))
    gn_result_add_note (request->result, "%s", text);
}

static gboolean
gn_roofline_view_compute (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GArray) filtered = gn_dispatch_view_filter (self, request, error);
  g_autoptr (GArray) runs =
      filtered != NULL ? measure_runs (self, request->result, filtered, error) : NULL;
  guint precision = gn_options_get_choice (self, "precision");
  guint level = gn_options_get_choice (self, "level");
  g_autofree char *subject = NULL;
  g_autofree char *subtitle = NULL;
  gboolean has_uncounted;
  GnChart *chart;

  if (runs == NULL)
    return FALSE;
  gn_result_take_table (request->result, make_table (runs, request->result));
  has_uncounted = announce_uncounted (request->result, runs);
  subject = describe_runs (runs);
  if (subject == NULL)
    {
      present_nothing (request, runs, has_uncounted);
      return TRUE;
    }

  precision = precision > 0 ? precision - 1 : GN_N_PRECISIONS;
  announce_left_out (request, runs);
  subtitle =
      g_strdup_printf ("%s; %s", subject, explain_roofs (self, runs, precision, request->result));
  chart = gn_roofline_chart_new (runs, precision, level > 0 ? level - 1 : find_usual_level (runs));
  gn_chart_set_titles (chart, _ ("Roofline"), subtitle);
  gn_result_take_chart (request->result, chart);
  return TRUE;
}

static void
gn_roofline_view_class_init (GnRooflineViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "roofline";
  view_class->summary = N_ ("Place GPU kernels under the peaks of arithmetic and of memory");
  view_class->examples = "gnomon-cli roofline workload/ -o roofline.pdf\n"
                         "gnomon-cli roofline before/ after/ --precision fp64 --level l2 -o l2.png";
  view_class->result_type = GN_TYPE_KERNEL_ROWS;
  view_class->compute = gn_roofline_view_compute;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
