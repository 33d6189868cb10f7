/* One run is coloured by level of memory, roofs and points alike; several are coloured by run. */

#include "config.h"

#include "views/gpu/gn-roofline-chart.h"

#include <glib/gi18n.h>

#include "charts/lines/gn-line-chart.h"
#include "model/gn-format.h"
#include "model/gn-name-set.h"
#include "views/gpu/gn-bottleneck-text.h"

#define FAR 1e12       /* in FLOPs per byte: beyond any plot */
#define SAME_ROOF 0.05 /* two measurements of one GPU differ by less than this share */
#define N_NAMED_KERNELS 8
#define CROWD 30 /* among more kernels, a name could be that of any neighbour */
#define MAX_NAME_CHARS 24
/* No points have it, so that hovering a grey roof lights only the roof. */
#define UNLIT_STYLE 1000

/* Colours and markers by level; the palette's yellow would be too faint for a line. */
static const guint level_styles[GN_N_LEVELS] = { 5, 1, 2, 4 };

typedef struct
{
  GPtrArray *points; /* GnTooltip, by item */
  GPtrArray *series; /* GnTooltip, nullable */
} Tooltips;

typedef struct
{
  GnLineChart *chart;
  Tooltips *tooltips;
  GArray *runs;
  GnPrecision precision;
  GnMemoryLevel level;
} Builder;

static const GnRooflineRun *
run_at (const Builder *self, guint index)
{
  return &g_array_index (self->runs, GnRooflineRun, index);
}

static const GnRooflinePoint *
point_at (const GnRooflineRun *run, guint index)
{
  return &g_array_index (run->points, GnRooflinePoint, index);
}

static gboolean
shows_level (const Builder *self, GnMemoryLevel level)
{
  return self->level == GN_N_LEVELS || self->level == level;
}

const char *
gn_roofline_run_get_name (const GnRooflineRun *self, const GnRooflinePoint *point)
{
  return gn_bottlenecks_get_name (self->bottlenecks, point->kernel);
}

static char *
name_peak (GnPipe pipe, GnPrecision precision)
{
  /* Translators: a precision, such as FP64, and the units of the GPU that compute in it */
  return g_strdup_printf (pipe == GN_PIPE_VECTOR ? _ ("%s vector") : _ ("%s matrix"),
                          gn_precision_get_name (precision));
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
gn_roofline_point_name_bound (const GnRooflinePoint *point, double *percent)
{
  const GnBottleneck *kernel = point->kernel;
  const GnLoad *load = gn_bottleneck_get_nearest (kernel);
  GnResource nearest = kernel->order[0];

  *percent = NAN;
  if (kernel->bound < GN_BOUND_UNKNOWN || !(load->percent > 0) ||
      (kernel->bound == GN_BOUND_UNKNOWN && lacks_roof (kernel)))
    return NULL;

  *percent = load->percent;
  if (load->is_busy)
    /* Translators: a resource of a GPU, such as "Vector units", whose share of time follows */
    return g_strdup_printf (_ ("%s (busy)"), gn_resource_get_label (nearest));
  if (nearest >= GN_RESOURCE_MEMORY)
    return g_strdup (gn_memory_level_get_name (nearest - GN_RESOURCE_MEMORY));
  return (guint) nearest == point->pipe ? name_peak (point->pipe, point->precision)
                                        : g_strdup (gn_resource_get_label (nearest));
}

static GnTooltip *
describe_point (const Builder *self, const GnRooflineRun *run, const GnRooflinePoint *point)
{
  GnTooltip *tooltip = gn_tooltip_new (gn_roofline_run_get_name (run, point));
  g_autofree char *speed = gn_format_gpu_rate (point->gflop_per_s, "FLOP/s");
  double percent;
  g_autofree char *bound = gn_roofline_point_name_bound (point, &percent);
  g_autofree char *share = gn_format_percent (percent);

  if (self->runs->len > 1)
    gn_tooltip_add (tooltip, _ ("Run"), run->entry->label, NULL);
  gn_tooltip_add (tooltip, _ ("Performance"), speed, NULL);
  gn_tooltip_add_quantity (tooltip, _ ("Time"), point->kernel->work.seconds, "s", 0);
  if (bound != NULL)
    gn_tooltip_add (tooltip, _ ("Nearest peak"), bound, share);
  gn_tooltip_end_section (tooltip);
  for (guint level = 0; level < GN_N_LEVELS; level++)
    gn_tooltip_add_quantity (tooltip, gn_memory_level_get_name (level), point->intensities[level],
                             "FLOP/byte", 0);
  return tooltip;
}

/* @tooltip: (transfer full) (nullable) */
static guint
add_series (const Builder *self, const GnSeries *series, GnTooltip *tooltip)
{
  g_ptr_array_add (self->tooltips->series, tooltip);
  return gn_line_chart_add_series (self->chart, series);
}

/* @style: its colour, or GN_NONE for grey */
static void
add_roof (const Builder *self, const GnRooflineRun *run, GnGuide line, const char *name,
          const char *rate, guint style)
{
  g_autofree char *label = g_strjoin (" ", name, rate, NULL);
  GnTooltip *tooltip = gn_tooltip_new (name);
  GnSeries series = { .style =
                          style != GN_NONE ? style : UNLIT_STYLE + self->tooltips->series->len };

  gn_tooltip_add (
      tooltip, run->bottlenecks->roofs.is_measured ? _ ("Measured peak") : _ ("Theoretical peak"),
      rate, NULL);
  if (self->runs->len > 1)
    gn_tooltip_add (tooltip, _ ("Run"), run->entry->label, NULL);
  line.label = label;
  line.is_solid = line.is_passive = line.has_series = TRUE;
  line.is_colored = style != GN_NONE;
  line.series = add_series (self, &series, tooltip);
  gn_line_chart_add_guide (self->chart, 0, &line);
}

static void
add_roofs (const Builder *self, const GnRooflineRun *run, guint style)
{
  const GnRoofs *roofs = &run->bottlenecks->roofs;
  double top = fmax (roofs->peaks[GN_PIPE_VECTOR][self->precision],
                     roofs->peaks[GN_PIPE_MATRIX][self->precision]);
  double fastest = NAN;

  for (guint level = 0; level < GN_N_LEVELS; level++)
    {
      double bandwidth = roofs->bandwidths[level];
      double ridge = isnan (top) ? FAR : top / bandwidth;
      g_autofree char *rate = gn_format_gpu_rate (bandwidth, "B/s");

      /* A point is bound by the roof of its own level alone. */
      if (isnan (bandwidth) || !shows_level (self, level))
        continue;
      fastest = fmax (fastest, bandwidth);
      add_roof (self, run, (GnGuide){ 1 / FAR, bandwidth / FAR, ridge, bandwidth * ridge },
                gn_memory_level_get_name (level), rate,
                self->runs->len == 1 ? level_styles[level] : style);
      /* Leaves room for the labels of the slopes, and for those of the level roofs. */
      gn_line_chart_add_label (self->chart, 0, 0.1, 0.1 * bandwidth, NULL);
      gn_line_chart_add_label (self->chart, 0, 60 * top / bandwidth, 1.5 * top, NULL);
    }
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    {
      double peak = roofs->peaks[pipe][self->precision];
      g_autofree char *name = name_peak (pipe, self->precision);
      g_autofree char *rate =
          gn_format_gpu_rate (peak, self->precision == GN_PRECISION_INT8 ? "OP/s" : "FLOP/s");

      if (!isnan (peak))
        add_roof (self, run,
                  (GnGuide){ isnan (fastest) ? 1 / FAR : peak / fastest, peak, FAR, peak }, name,
                  rate, style);
    }
}

static gboolean
is_near (double a, double b)
{
  return (isnan (a) && isnan (b)) || fabs (a - b) <= SAME_ROOF * a;
}

static gboolean
have_same_roofs (const Builder *self, const GnRoofs *a, const GnRoofs *b)
{
  gboolean same = TRUE;

  for (guint level = 0; level < GN_N_LEVELS; level++)
    same &= !shows_level (self, level) || is_near (a->bandwidths[level], b->bandwidths[level]);
  for (guint pipe = 0; pipe < GN_N_PIPES; pipe++)
    same &= is_near (a->peaks[pipe][self->precision], b->peaks[pipe][self->precision]);
  return same;
}

gboolean
gn_roofline_draws_roofs (GArray *runs, guint index)
{
  for (guint i = 0; i < runs->len; i++)
    if (g_array_index (runs, GnRooflineRun, i).points->len > 0)
      return g_array_index (runs, GnRooflineRun, index).points->len > 0;
  return TRUE;
}

/* Runs on one kind of GPU share the roofs of the first of them, which are then grey. */
static void
add_all_roofs (const Builder *self)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new ();

  for (guint i = 0; i < self->runs->len; i++)
    {
      gboolean is_new = gn_roofline_draws_roofs (self->runs, i);

      for (guint j = 0; j < owners->len; j++)
        is_new &= !have_same_roofs (self, &((GnRooflineRun *) owners->pdata[j])->bottlenecks->roofs,
                                    &run_at (self, i)->bottlenecks->roofs);
      if (is_new)
        g_ptr_array_add (owners, (gpointer) run_at (self, i));
    }
  for (guint i = 0; i < owners->len; i++)
    {
      const GnRooflineRun *run = owners->pdata[i];

      add_roofs (self, run, owners->len > 1 ? run->entry->number : GN_NONE);
      /* Without points, nothing else would tell whose colour that is. */
      if (owners->len > 1 && run->points->len == 0)
        add_series (
            self,
            &(GnSeries){ run->entry->label, .style = run->entry->number, .draw = GN_DRAW_LINE },
            NULL);
    }
}

static void
add_points (const Builder *self, const GnRooflineRun *run, GnMemoryLevel level, guint n_inside)
{
  const char *level_name = gn_memory_level_get_name (level);
  GnSeries style = { level_name, .style = level_styles[level], .draw = GN_DRAW_POINTS };
  guint series = GN_NONE;

  if (self->runs->len > 1)
    style = (GnSeries){ run->entry->label, self->level == GN_N_LEVELS ? level_name : NULL,
                        run->entry->number, self->level == GN_N_LEVELS ? level : 0,
                        .draw = GN_DRAW_POINTS };
  /* An unchanged kernel has one place in all runs, and one that no cache helps at all levels. */
  style.nesting = 1 + n_inside;
  for (guint i = 0; i < run->points->len; i++)
    {
      GnLinePoint point = { point_at (run, i)->intensities[level], point_at (run, i)->gflop_per_s,
                            self->tooltips->points->len + i };

      if (isnan (point.x + point.y))
        continue;
      if (series == GN_NONE)
        series = add_series (self, &style, NULL);
      gn_line_chart_add_point (self->chart, 0, series, &point);
    }
}

/* How many series have smaller markers: those of later runs, or else of the slower levels. */
static guint
count_inside (const Builder *self, guint index, GnMemoryLevel level)
{
  guint count = self->level == GN_N_LEVELS ? level : 0;

  for (guint later = index + 1; later < self->runs->len; later++)
    if (run_at (self, later)->points->len > 0)
      count += self->level == GN_N_LEVELS ? GN_N_LEVELS : 1;
  return count;
}

static double
find_rightmost (const Builder *self, const GnRooflinePoint *point)
{
  double x = NAN;

  for (guint level = 0; level < GN_N_LEVELS; level++)
    if (shows_level (self, level))
      x = fmax (x, point->intensities[level]);
  return x;
}

/* Names the longest kernels of the last run, and shows where each was in the run before. */
static void
name_kernels (const Builder *self)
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
  const Tooltips *tooltips = data;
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
  Tooltips *tooltips = data;

  g_ptr_array_unref (tooltips->points);
  g_ptr_array_unref (tooltips->series);
  g_free (tooltips);
}

GnChart *
gn_roofline_chart_new (GArray *runs, GnPrecision precision, GnMemoryLevel level)
{
  Builder self = { gn_line_chart_new (1, 1), g_new (Tooltips, 1), runs, precision, level };
  g_autofree char *intensity =
      level < GN_N_LEVELS
          /* Translators: %s is a level of memory, such as HBM */
          ? g_strdup_printf (_ ("Arithmetic intensity at %s"), gn_memory_level_get_name (level))
          : g_strdup (_ ("Arithmetic intensity"));

  self.tooltips->points = g_ptr_array_new_with_free_func (free_tooltip);
  self.tooltips->series = g_ptr_array_new_with_free_func (free_tooltip);
  gn_line_chart_set_scatter (self.chart);
  gn_line_chart_set_x_axis (self.chart, 0, &(GnLineAxis){ GN_AXIS_LOG, intensity, "FLOP/byte" });
  gn_line_chart_set_y_axis (self.chart, 0,
                            &(GnLineAxis){ GN_AXIS_LOG, _ ("Performance"), "GFLOP/s" });
  add_all_roofs (&self);
  for (guint i = 0; i < runs->len; i++)
    {
      const GnRooflineRun *run = run_at (&self, i);

      for (guint shown = 0; shown < GN_N_LEVELS; shown++)
        if (shows_level (&self, shown))
          add_points (&self, run, shown, count_inside (&self, i, shown));
      for (guint j = 0; j < run->points->len; j++)
        g_ptr_array_add (self.tooltips->points, describe_point (&self, run, point_at (run, j)));
    }
  name_kernels (&self);
  gn_chart_set_describe_func (GN_CHART (self.chart), describe, self.tooltips, free_tooltips);
  return GN_CHART (self.chart);
}
