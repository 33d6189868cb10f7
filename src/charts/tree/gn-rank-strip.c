#include "config.h"

#include "charts/tree/gn-rank-strip.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/scene/gn-shapes.h"
#include "charts/tree/gn-routine-color.h"
#include "model/gn-format.h"

#define MIN_BAR 2 /* in hairlines */
#define TEXT_SCALE 0.9

struct _GnRankStrip
{
  GnChart parent_instance;

  GnCallTree *tree;
  const GnMetric *metric;
  char *routine;
  double *values;
  double mean;
};

G_DEFINE_TYPE (GnRankStrip, gn_rank_strip, GN_TYPE_CHART)

static guint32
find_highest (GnRankStrip *self, guint32 first, guint32 end)
{
  guint32 highest = first;

  for (guint32 i = first; i < end; i++)
    if (self->values[i] > self->values[highest] || isnan (self->values[highest]))
      highest = i;
  return highest;
}

static char *
name_rank (GnRankStrip *self, guint32 index)
{
  return g_strdup_printf (_ ("Rank %u"), self->metric->ranks[index]);
}

static void
add_bars (GnRankStrip *self, GnScene *scene, GnRect area, double max)
{
  guint64 n_ranks = self->metric->n_ranks;
  guint n_bars = CLAMP (area.width / (MIN_BAR * gn_scene_get_hairline (scene)), 1, n_ranks);
  double step = area.width / n_bars;
  double gap = step >= 4 * gn_scene_get_hairline (scene) ? step / 8 : 0;
  GnStyle style = { .fill = gn_routine_color (self->routine, gn_scene_get_canvas (scene)->dark) };

  for (guint bar = 0; bar < n_bars; bar++)
    {
      guint32 index = find_highest (self, bar * n_ranks / n_bars, (bar + 1) * n_ranks / n_bars);
      double height = self->values[index] > 0 ? area.height * self->values[index] / max : 0;
      GnRect column = { area.x + bar * step + gap / 2, area.y, step - gap, area.height };
      GnMark mark = { index, GN_NONE };

      /* A low bar is picked by all of its column. */
      gn_scene_add_rect (scene, mark, (GnRect){ area.x + bar * step, area.y, step, area.height },
                         &(GnStyle){ .is_accessory = TRUE });
      gn_scene_add_rect (scene, mark,
                         (GnRect){ column.x, area.y + area.height - height, column.width, height },
                         &style);
    }
}

static void
add_rule (GnScene *scene, GnRect area, double share, const GnStyle *style)
{
  double y = gn_scene_snap (scene, area.y + area.height * (1 - share));

  gn_scene_add_line (scene, GN_NO_MARK, (GnPoint[]){ { area.x, y }, { area.x + area.width, y } }, 2,
                     style);
}

static void
gn_rank_strip_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnRankStrip *self = GN_RANK_STRIP (chart);
  const GnTheme *theme = gn_scene_get_theme (scene);
  GnFont font = { TEXT_SCALE, .color = theme->dim_text };
  double line = TEXT_SCALE * GN_LINE_HEIGHT * gn_scene_get_em (scene);
  double max = self->values[find_highest (self, 0, self->metric->n_ranks)];

  area.height -= line;
  if (area.height <= 0)
    return;

  add_bars (self, scene, area, max);
  add_rule (scene, area, 0, &(GnStyle){ .stroke = theme->axis });
  if (self->mean > 0)
    add_rule (scene, area, self->mean / max,
              &(GnStyle){ .stroke = theme->text, .dash = GN_DASH_DASHED });
  for (guint end = 0; end <= 1; end++)
    {
      g_autofree char *name = name_rank (self, end * (self->metric->n_ranks - 1));

      gn_scene_add_label (scene, gn_label_new_fitted (scene, name, font, 0.48 * area.width),
                          (GnPoint){ area.x + end * area.width, area.y + area.height + 0.7 * line },
                          end, 0);
    }
}

static GnTooltip *
gn_rank_strip_describe (GnChart *chart, GnMark mark)
{
  GnRankStrip *self = GN_RANK_STRIP (chart);
  g_autofree char *name = NULL;
  GnTooltip *tooltip;

  if (mark.item >= self->metric->n_ranks)
    return NULL;
  name = name_rank (self, mark.item);
  tooltip = gn_tooltip_new (name);
  gn_tooltip_add_quantity (tooltip, _ ("Total"), self->values[mark.item], self->metric->unit,
                           self->metric->digits);
  return tooltip;
}

static void
gn_rank_strip_finalize (GObject *object)
{
  GnRankStrip *self = GN_RANK_STRIP (object);

  g_object_unref (self->tree);
  g_free (self->routine);
  g_free (self->values);

  G_OBJECT_CLASS (gn_rank_strip_parent_class)->finalize (object);
}

static void
gn_rank_strip_class_init (GnRankStripClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_rank_strip_finalize;
  GN_CHART_CLASS (klass)->layout = gn_rank_strip_layout;
  GN_CHART_CLASS (klass)->describe = gn_rank_strip_describe;
}

static void
gn_rank_strip_init (GnRankStrip *self)
{
}

GnChart *
gn_rank_strip_new (GnCallTree *tree, const GnMetric *metric, const char *routine, double *values,
                   double mean)
{
  GnRankStrip *self;

  g_return_val_if_fail (metric->n_ranks > 0, NULL);

  self = g_object_new (GN_TYPE_RANK_STRIP, NULL);
  self->tree = g_object_ref (tree);
  self->metric = metric;
  self->routine = g_strdup (routine);
  self->values = values;
  self->mean = mean;
  return GN_CHART (self);
}
