/* The lines of a roofline. */

#include "config.h"

#include "views/gpu/gn-roofline-chart-private.h"

#include "views/gpu/gn-bottleneck-text.h"

#define FAR 1e12       /* in FLOPs per byte: beyond any plot */
#define SAME_ROOF 0.05 /* two measurements of one GPU differ by less than this share */
/* No points have it, so that hovering a grey roof lights only the roof. */
#define UNLIT_STYLE 1000

/* Returns: NaN if that roof is not drawn */
static double
get_peak (const GnRooflineBuilder *self, const GnRoofs *roofs, guint kind)
{
  gboolean is_drawn = self->precision == GN_N_PRECISIONS
                          ? self->is_used[kind]
                          : kind % GN_N_PRECISIONS == self->precision;

  return is_drawn ? roofs->peaks[kind / GN_N_PRECISIONS][kind % GN_N_PRECISIONS] : NAN;
}

static gboolean
is_colored_by_kind (const GnRooflineBuilder *self)
{
  return self->runs->len == 1 && self->level != GN_N_LEVELS;
}

static gboolean
is_near (double a, double b)
{
  return (isnan (a) && isnan (b)) || fabs (a - b) <= SAME_ROOF * a;
}

/* @style: its colour, or GN_NONE for grey */
static void
add_roof (const GnRooflineBuilder *self, const GnRooflineRun *run, GnGuide line, const char *name,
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
    gn_tooltip_add (tooltip, _ ("Run"), run->source->entry.label, NULL);
  line.label = label;
  line.is_solid = line.is_passive = line.has_series = TRUE;
  line.is_colored = style != GN_NONE;
  line.series = add_series (self, &series, tooltip);
  gn_line_chart_add_guide (self->chart, 0, &line);
}

/* Precisions with one peak share a line, which is then gray. @fastest: the highest bandwidth */
static void
add_peaks (const GnRooflineBuilder *self, const GnRooflineRun *run, double fastest, guint style)
{
  const GnRoofs *roofs = &run->bottlenecks->roofs;
  gboolean is_done[N_KINDS] = { FALSE };

  for (guint kind = 0; kind < N_KINDS; kind++)
    {
      double first = get_peak (self, roofs, kind), peak = first;
      g_autoptr (GString) precisions = g_string_new (NULL);
      g_autofree char *name = NULL;
      g_autofree char *rate = NULL;
      guint n_kinds = 0;

      if (isnan (first) || is_done[kind])
        continue;
      for (guint other = kind; other / GN_N_PRECISIONS == kind / GN_N_PRECISIONS; other++)
        if (!is_done[other] && is_near (first, get_peak (self, roofs, other)))
          {
            g_string_append_printf (precisions, "%s%s", n_kinds++ > 0 ? ", " : "",
                                    gn_precision_get_name (other % GN_N_PRECISIONS));
            peak = fmax (peak, get_peak (self, roofs, other));
            is_done[other] = TRUE;
          }
      name = name_peak (kind / GN_N_PRECISIONS, precisions->str);
      rate = gn_format_gpu_rate (peak,
                                 kind % GN_N_PRECISIONS == GN_PRECISION_INT8 ? "OP/s" : "FLOP/s");
      add_roof (self, run, (GnGuide){ isnan (fastest) ? 1 / FAR : peak / fastest, peak, FAR, peak },
                name, rate,
                is_colored_by_kind (self) && n_kinds == 1 && self->is_used[kind] ? kind_styles[kind]
                                                                                 : style);
    }
}

static void
add_roofs (const GnRooflineBuilder *self, const GnRooflineRun *run, guint style)
{
  const GnRoofs *roofs = &run->bottlenecks->roofs;
  double top = NAN, fastest = NAN;

  for (guint kind = 0; kind < N_KINDS; kind++)
    top = fmax (top, get_peak (self, roofs, kind));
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
                name_level (run, level), rate,
                self->runs->len == 1 && self->level == GN_N_LEVELS ? level_styles[level] : style);
      /* Leaves room for the labels of the slopes, and for those of the level roofs. */
      gn_line_chart_add_label (self->chart, 0, 0.1, 0.1 * bandwidth, NULL);
      gn_line_chart_add_label (self->chart, 0, 60 * top / bandwidth, 1.5 * top, NULL);
    }
  add_peaks (self, run, fastest, style);
}

static gboolean
have_same_roofs (const GnRooflineBuilder *self, const GnRoofs *a, const GnRoofs *b)
{
  gboolean same = TRUE;

  for (guint level = 0; level < GN_N_LEVELS; level++)
    same &= !shows_level (self, level) || is_near (a->bandwidths[level], b->bandwidths[level]);
  for (guint kind = 0; kind < N_KINDS; kind++)
    same &= is_near (get_peak (self, a, kind), get_peak (self, b, kind));
  return same;
}

/* Runs on one kind of GPU share the roofs of the first of them, which are then grey. */
void
gn_roofline_add_roofs (const GnRooflineBuilder *self)
{
  g_autoptr (GPtrArray) owners = g_ptr_array_new ();

  for (guint i = 0; i < self->runs->len; i++)
    {
      gboolean is_new = run_at (self, i)->points->len > 0;

      for (guint j = 0; j < owners->len; j++)
        is_new &= !have_same_roofs (self, &((GnRooflineRun *) owners->pdata[j])->bottlenecks->roofs,
                                    &run_at (self, i)->bottlenecks->roofs);
      if (is_new)
        g_ptr_array_add (owners, (gpointer) run_at (self, i));
    }
  for (guint i = 0; i < owners->len; i++)
    add_roofs (self, owners->pdata[i],
               owners->len > 1 ? ((const GnRooflineRun *) owners->pdata[i])->source->entry.number
                               : GN_NONE);
}
