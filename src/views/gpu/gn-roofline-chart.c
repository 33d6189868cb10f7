/* One run is colored by precision or, with all levels of memory, by level; several are colored by
 * run. The area of a point is its kernel's time.
 */

#include "config.h"

#include "views/gpu/gn-roofline-chart-private.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"
#include "model/gn-name-set.h"
#include "views/gpu/gn-bottleneck-text.h"

#define N_NAMED_KERNELS 8
#define CROWD 30 /* among more kernels, a name could be that of any neighbour */
#define MAX_NAME_CHARS 24
#define LARGEST_MARKER 2.4
#define SMALLEST_MARKER 0.55

#define OTHER_KINDS N_KINDS
#define OTHER_VARIANT 4

static const GnRooflinePoint *
point_at (const GnRooflineRun *run, guint index)
{
  return &g_array_index (run->points, GnRooflinePoint, index);
}

static guint
get_kind (const GnRooflinePoint *point)
{
  return point->pipe * GN_N_PRECISIONS + point->precision;
}

const char *
gn_roofline_run_get_name (const GnRooflineRun *self, const GnRooflinePoint *point)
{
  return gn_bottlenecks_get_name (self->bottlenecks, point->kernel);
}

char *
gn_roofline_point_name_kind (const GnRooflinePoint *point)
{
  return name_peak (point->pipe, gn_precision_get_name (point->precision));
}

static gboolean
lacks_roof (const GnBottleneck *kernel)
{
  for (guint i = GN_RESOURCE_MEMORY; i < GN_N_RESOURCES; i++)
    if (kernel->loads[i].lack != GN_LACKS_NOTHING && kernel->loads[i].lack != GN_LACKS_COUNTER)
      return TRUE;
  return FALSE;
}

char *
gn_roofline_point_name_bound (const GnRooflineRun *run, const GnRooflinePoint *point,
                              double *percent)
{
  const GnBottleneck *kernel = point->kernel;
  const GnLoad *load = gn_bottleneck_get_nearest (kernel);
  GnResource nearest = kernel->order[0];
  GnVendor vendor = run->bottlenecks->vendor;

  *percent = NAN;
  if (kernel->bound < GN_BOUND_UNKNOWN || !(load->percent > 0) ||
      (kernel->bound == GN_BOUND_UNKNOWN && lacks_roof (kernel)))
    return NULL;

  *percent = load->percent;
  if (load->is_busy)
    /* Translators: a resource of a GPU, such as "Vector units", whose share of time follows */
    return g_strdup_printf (_ ("%s (busy)"), gn_resource_get_label (nearest, vendor));
  if (nearest >= GN_RESOURCE_MEMORY)
    return g_strdup (name_level (run, nearest - GN_RESOURCE_MEMORY));
  return (guint) nearest == point->pipe && vendor == GN_VENDOR_AMD
             ? gn_roofline_point_name_kind (point)
             : g_strdup (gn_resource_get_label (nearest, vendor));
}

static GnTooltip *
describe_point (const GnRooflineBuilder *self, const GnRooflineRun *run,
                const GnRooflinePoint *point)
{
  GnTooltip *tooltip = gn_tooltip_new (gn_roofline_run_get_name (run, point));
  g_autofree char *speed = gn_format_gpu_rate (point->gflop_per_s, "FLOP/s");
  double percent;
  g_autofree char *bound = gn_roofline_point_name_bound (run, point, &percent);
  g_autofree char *kind = gn_roofline_point_name_kind (point);
  g_autofree char *share = gn_format_percent (percent);

  if (self->runs->len > 1)
    gn_tooltip_add (tooltip, _ ("Run"), run->source->entry.label, NULL);
  gn_tooltip_add (tooltip, _ ("Performance"), speed, kind);
  gn_tooltip_add_quantity (tooltip, _ ("Time"), point->kernel->work.seconds, "s", 0);
  if (bound != NULL)
    gn_tooltip_add (tooltip, _ ("Nearest peak"), bound, share);
  if (gn_roofline_point_may_be_packed (point, run->bottlenecks->vendor))
    gn_tooltip_add_note (tooltip, _ ("A packed instruction counts once, in the roof too."));
  if (percent > 100 && run->bottlenecks->roofs.is_measured)
    gn_tooltip_add_note (tooltip, _ ("It beats the benchmark that measured the roof."));
  gn_tooltip_end_section (tooltip);
  for (guint level = 0; level < GN_N_LEVELS; level++)
    gn_tooltip_add_quantity (tooltip, name_level (run, level), point->intensities[level],
                             "FLOP/byte", 0);
  return tooltip;
}

/* Returns: the series of @point among those of its run and level */
static guint
classify (const GnRooflineBuilder *self, const GnRooflinePoint *point)
{
  if (self->precision != GN_N_PRECISIONS && point->precision != self->precision)
    return OTHER_KINDS;
  return self->level == GN_N_LEVELS ? 0 : get_kind (point);
}

/* With several runs, the key has each run's color, and then the markers. */
static guint
add_point_series (const GnRooflineBuilder *self, const GnRooflineRun *run, GnMemoryLevel level,
                  const GnRooflinePoint *first)
{
  g_autofree char *kind = gn_roofline_point_name_kind (first);
  GnSeries series = { kind, .style = kind_styles[get_kind (first)], .draw = GN_DRAW_POINTS,
                      .is_scaled = TRUE };

  for (guint i = 0; i < get_kind (first); i++)
    series.variant += self->is_used[i];
  if (self->level == GN_N_LEVELS)
    {
      series.name = name_level (run, level);
      series.style = level_styles[level];
      series.variant = level;
    }
  if (classify (self, first) == OTHER_KINDS)
    {
      series.name = _ ("Other precisions");
      series.variant = OTHER_VARIANT;
      series.is_faint = TRUE;
    }
  /* Those of all levels then share one entry. */
  if (self->runs->len > 1 || series.is_faint)
    series.parent = self->runs->len > 1 && !series.is_faint ? run->source->entry.label : "";
  if (self->runs->len > 1)
    {
      series.style = run->source->entry.number;
      /* An unchanged kernel has one place in all runs. */
      series.is_open = run != run_at (self, self->runs->len - 1);
    }
  return add_series (self, &series, NULL);
}

static void
add_points (const GnRooflineBuilder *self, const GnRooflineRun *run, GnMemoryLevel level)
{
  for (guint kind = 0; kind <= OTHER_KINDS; kind++)
    for (guint i = 0, series = GN_NONE; i < run->points->len; i++)
      {
        const GnRooflinePoint *kernel = point_at (run, i);
        double share = kernel->kernel->work.seconds / self->longest_s;
        GnLinePoint point = { kernel->intensities[level], kernel->gflop_per_s,
                              self->tooltips->points->len + i,
                              .scale =
                                  (float) fmax (LARGEST_MARKER * sqrt (share), SMALLEST_MARKER) };

        if (classify (self, kernel) != kind || isnan (point.x + point.y))
          continue;
        if (series == GN_NONE)
          series = add_point_series (self, run, level, kernel);
        gn_line_chart_add_point (self->chart, 0, series, &point);
      }
}

/* Returns: the number of points */
static guint
survey (GnRooflineBuilder *self)
{
  guint n_points = 0;

  for (guint i = 0; i < self->runs->len; i++)
    for (guint j = 0; j < run_at (self, i)->points->len; j++, n_points++)
      {
        const GnRooflinePoint *point = point_at (run_at (self, i), j);

        self->is_used[get_kind (point)] = TRUE;
        self->longest_s = fmax (self->longest_s, point->kernel->work.seconds);
      }
  return n_points;
}

static double
find_rightmost (const GnRooflineBuilder *self, const GnRooflinePoint *point)
{
  double x = NAN;

  for (guint level = 0; level < GN_N_LEVELS; level++)
    if (shows_level (self, level))
      x = fmax (x, point->intensities[level]);
  return x;
}

/* Names the longest kernels of the last run, and shows where each was in the run before. */
static void
name_kernels (const GnRooflineBuilder *self)
{
  const GnRooflineRun *run = run_at (self, self->runs->len - 1);
  g_autoptr (GnNameSet) names = gn_name_set_new ();
  const GnRooflineRun *before;

  while (run > run_at (self, 0) && run->points->len == 0)
    run--;
  before = run > run_at (self, 0) ? run - 1 : NULL;

  for (guint i = 0; i < MIN (run->points->len, CROWD); i++)
    gn_name_set_add (names, gn_roofline_run_get_name (run, point_at (run, i)));
  for (guint i = 0; i < MIN (run->points->len, N_NAMED_KERNELS) && run->points->len <= CROWD; i++)
    {
      const GnRooflinePoint *point = point_at (run, i);
      const char *name = gn_roofline_run_get_name (run, point);
      g_autofree char *label = gn_name_set_shorten (names, name, MAX_NAME_CHARS);
      double x = find_rightmost (self, point);
      GnGuide tie = { x, point->gflop_per_s, x, point->gflop_per_s };

      gn_line_chart_add_label (self->chart, 0, x, point->gflop_per_s, label);
      /* One name serves the points of all levels. */
      for (guint level = 0; level < GN_N_LEVELS && self->level == GN_N_LEVELS; level++)
        tie.x1 = fmin (tie.x1, point->intensities[level]);
      if (tie.x1 < tie.x2)
        gn_line_chart_add_guide (self->chart, 0, &tie);
      for (guint j = 0; before != NULL && j < before->points->len; j++)
        {
          const GnRooflinePoint *old = point_at (before, j);
          GnGuide move = { find_rightmost (self, old), old->gflop_per_s, x, point->gflop_per_s };

          if (g_str_equal (name, gn_roofline_run_get_name (before, old)) &&
              !isnan (move.x1 + move.y1 + move.x2 + move.y2))
            gn_line_chart_add_guide (self->chart, 0, &move);
        }
    }
}

static GnTooltip *
describe (gpointer data, GnMark mark)
{
  const GnRooflineTooltips *tooltips = data;
  GPtrArray *list = mark.item != GN_NONE ? tooltips->points : tooltips->series;
  guint32 index = mark.item != GN_NONE ? mark.item : mark.group;

  return index < list->len && list->pdata[index] != NULL ? gn_tooltip_copy (list->pdata[index])
                                                         : NULL;
}

static void
free_tooltip (gpointer tooltip)
{
  if (tooltip != NULL)
    gn_tooltip_free (tooltip);
}

static void
free_tooltips (gpointer data)
{
  GnRooflineTooltips *tooltips = data;

  g_ptr_array_unref (tooltips->points);
  g_ptr_array_unref (tooltips->series);
  g_free (tooltips);
}

GnChart *
gn_roofline_chart_new (GArray *runs, GnPrecision precision, GnMemoryLevel level)
{
  GnRooflineBuilder self = { gn_line_chart_new (1, 1), g_new (GnRooflineTooltips, 1), runs,
                             precision, level };
  g_autofree char *intensity = level < GN_N_LEVELS
                                   /* Translators: %s is a level of memory, such as HBM */
                                   ? g_strdup_printf (_ ("Arithmetic intensity at %s"),
                                                      name_level (run_at (&self, 0), level))
                                   : g_strdup (_ ("Arithmetic intensity"));

  self.tooltips->points = g_ptr_array_new_with_free_func (free_tooltip);
  self.tooltips->series = g_ptr_array_new_with_free_func (free_tooltip);
  gn_line_chart_set_scatter (self.chart);
  gn_line_chart_set_x_axis (self.chart, 0, &(GnLineAxis){ GN_AXIS_LOG, intensity, "FLOP/byte" });
  gn_line_chart_set_y_axis (self.chart, 0,
                            &(GnLineAxis){ GN_AXIS_LOG, _ ("Performance"), "GFLOP/s" });
  if (survey (&self) > 1)
    gn_line_chart_name_key (self.chart, GN_KEY_RING, _ ("Size shows time"));
  gn_roofline_add_roofs (&self);
  for (guint i = 0; i < runs->len; i++)
    {
      const GnRooflineRun *run = run_at (&self, i);

      if (runs->len > 1 && run->points->len > 0)
        add_series (&self,
                    &(GnSeries){ run->source->entry.label, .style = run->source->entry.number,
                                 .draw = GN_DRAW_LINE },
                    NULL);
      for (guint shown = 0; shown < GN_N_LEVELS; shown++)
        if (shows_level (&self, shown))
          add_points (&self, run, shown);
      for (guint j = 0; j < run->points->len; j++)
        g_ptr_array_add (self.tooltips->points, describe_point (&self, run, point_at (run, j)));
    }
  name_kernels (&self);
  gn_chart_set_describe_func (GN_CHART (self.chart), describe, self.tooltips, free_tooltips);
  return GN_CHART (self.chart);
}
