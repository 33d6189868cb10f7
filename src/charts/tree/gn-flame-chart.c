#include "config.h"

#include "charts/tree/gn-flame-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/scene/gn-viewport.h"
#include "charts/tree/gn-tree-tooltip.h"
#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define MIN_ROW 1.3
#define MAX_ROW 2.6
#define MIN_ASKED_ROW 0.2 /* when the user has chosen the depth */
#define MIN_WIDTH 0.12
#define PADDING 0.3
#define SIGN_HEIGHT 0.3
#define NOTE_HEIGHT 1.5
#define MIN_LABELLED 2.4
#define TEXT_SCALE 0.92

struct _GnFlameChart
{
  GnTreeChart parent_instance;
};

G_DEFINE_TYPE (GnFlameChart, gn_flame_chart, GN_TYPE_TREE_CHART)

typedef struct
{
  GnTreeValues *values;
  GArray *spans;
  GnSpanColor *colors;
  GnRect area;
  double from, to; /* what is in view, of the root's 0 to 1 */
  double row_height;
  guint first_level, last_level; /* what is in view; the root's is 0 */
  gboolean is_cut;               /* there is more below the last level */
} Rows;

static const GnSpan *
span_at (const Rows *rows, guint index)
{
  return &g_array_index (rows->spans, GnSpan, index);
}

static guint
count_rows (const Rows *rows)
{
  return rows->last_level - rows->first_level + 1;
}

static gboolean
calls_more (const Rows *rows, const GnSpan *span)
{
  return span->level == rows->last_level && !span->is_tail &&
         rows->values->children_sum[span->node] > 0;
}

/* @levels: which to show, as far as they fit; either end may be NaN */
static Rows
rows_new (const GnTreeShown *shown, guint32 root, const GnCanvas *canvas, GnRect area, double from,
          double to, GnAxisRange levels)
{
  double em = canvas->font_size;
  double height = area.height - SIGN_HEIGHT * em;
  double first = fmax (ceil (levels.min), 0);
  double n_fitting =
      fmax (floor (height / ((shown->max_levels > 0 ? MIN_ASKED_ROW : MIN_ROW) * em)), 2);
  guint max_level =
      fmin (fmin (first + n_fitting - 1, isnan (levels.max) ? INFINITY : fmax (levels.max, first)),
            shown->max_levels > 0 ? shown->max_levels : G_MAXUINT16);
  Rows rows = { shown->values,
                gn_spans_new_between (shown->values, root, max_level,
                                      (to - from) * MIN_WIDTH * em / area.width, from, to),
                .area = area, from, to };

  rows.colors = gn_tree_coloring_paint (shown->coloring, shown->values, rows.spans, canvas->dark);
  rows.last_level = span_at (&rows, rows.spans->len - 1)->level;
  /* A start that lies too deep moves up, until the rows fill their room. */
  rows.first_level = rows.last_level < max_level || first > max_level
                         ? fmin (first, fmax (rows.last_level + 1 - n_fitting, 0))
                         : first;
  rows.row_height = fmin (height / count_rows (&rows), MAX_ROW * em);
  for (guint i = 0; i < rows.spans->len && rows.last_level == max_level; i++)
    rows.is_cut |= calls_more (&rows, span_at (&rows, i));
  return rows;
}

static void
rows_clear (Rows *rows)
{
  g_array_unref (rows->spans);
  g_free (rows->colors);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rows, rows_clear)

static double
map_share (const Rows *rows, double share)
{
  return rows->area.x +
         CLAMP ((share - rows->from) / (rows->to - rows->from), 0, 1) * rows->area.width;
}

static GnRect
box_of (const Rows *rows, const GnScene *scene, const GnSpan *span)
{
  double gap = 1.25 * gn_scene_get_hairline (scene);
  double width = map_share (rows, span->end) - map_share (rows, span->start);

  return (GnRect){ map_share (rows, span->start),
                   rows->area.y + (span->level - rows->first_level) * rows->row_height,
                   width - fmin (gap, width / 3),
                   rows->row_height - fmin (gap, rows->row_height / 4) };
}

static void
add_label (const Rows *rows, GnScene *scene, const GnSpan *span, GnRect box, GnColor fill)
{
  double em = gn_scene_get_em (scene);
  double room = box.width - 2 * PADDING * em;
  GnFont font = { TEXT_SCALE, span->level == 0, gn_color_for_text_on (fill) };
  g_autofree char *value = NULL;
  GnLabel *name;

  if (span->is_tail || room < MIN_LABELLED * em ||
      rows->row_height < GN_LINE_HEIGHT * TEXT_SCALE * em)
    return;
  name =
      gn_label_new_fitted (scene, gn_tree_values_get_name (rows->values, span->node), font, room);
  if (name == NULL)
    return;

  room -= name->width + em;
  gn_scene_add_label (scene, name, (GnPoint){ box.x + PADDING * em, box.y + box.height / 2 }, 0, 0);
  value = gn_tree_format_node (rows->values, span->node);
  font.bold = FALSE;
  if (room > 0 && gn_label_measure (scene, value, font) <= room)
    gn_scene_add_label (scene, gn_label_new (scene, value, font),
                        (GnPoint){ box.x + box.width - PADDING * em, box.y + box.height / 2 }, 1,
                        0);
}

static void
add_still (const Rows *rows, GnScene *scene)
{
  double sign = SIGN_HEIGHT * gn_scene_get_em (scene);
  guint first = 0;

  while (span_at (rows, first)->level < rows->first_level)
    first++;
  for (guint i = first; i < rows->spans->len; i++)
    if (box_of (rows, scene, span_at (rows, i)).width > MIN_LABELLED * gn_scene_get_em (scene))
      gn_scene_expect_name (scene, gn_tree_values_get_name (rows->values, span_at (rows, i)->node));
  for (guint i = first; i < rows->spans->len; i++)
    {
      const GnSpan *span = span_at (rows, i);
      GnMark mark = gn_span_get_mark (span, rows->values);
      GnRect box = box_of (rows, scene, span);

      gn_scene_add_rect (scene, mark, box, &(GnStyle){ .fill = rows->colors[i].fill });
      add_label (rows, scene, span, box, rows->colors[i].fill);

      /* A thin bar below the last row says that there is more inside. */
      if (calls_more (rows, span))
        gn_scene_add_rect (
            scene, mark,
            (GnRect){ box.x, box.y + rows->row_height,
                      fmin (box.width, map_share (rows, span->start + gn_span_get_filled (
                                                                          span, rows->values)) -
                                           box.x),
                      0.7 * sign },
            &(GnStyle){ .fill = rows->colors[i].fill, .is_accessory = TRUE });
    }
}

static void
add_moving (const Rows *rows, GnScene *scene, GnTreeWindow own, GnTreeWindow now, double row_height,
            double opacity)
{
  for (guint i = 0; i < rows->spans->len; i++)
    {
      const GnSpan *span = span_at (rows, i);
      double start = CLAMP ((own.start + span->start * own.width - now.start) / now.width, 0, 1);
      double end = CLAMP ((own.start + span->end * own.width - now.start) / now.width, 0, 1);
      GnRect box = { rows->area.x + start * rows->area.width,
                     rows->area.y + (span->level + own.depth - now.depth) * row_height,
                     (end - start) * rows->area.width - 1, row_height - 1 };
      GnStyle style = { .fill = rows->colors[i].fill };

      /* Whole pixels fill several times as fast, and in motion nobody sees the difference. */
      box = (GnRect){ round (box.x), round (box.y), round (box.width), round (box.height) };
      style.fill.alpha = opacity;
      if (box.width > 0)
        gn_scene_add_rect (scene, gn_span_get_mark (span, rows->values), box, &style);
    }
}

static void
add_frame (const GnTreeShown *shown, const Rows *rows, GnScene *scene)
{
  g_auto (Rows) previous = rows_new (shown, shown->previous_root, gn_scene_get_canvas (scene),
                                     rows->area, 0, 1, GN_NO_AXIS_RANGE);
  double t = shown->progress;
  double row_height = previous.row_height + t * (rows->row_height - previous.row_height);
  GnTreeWindow from = gn_tree_shown_locate (shown, shown->previous_root);
  GnTreeWindow to = gn_tree_shown_locate (shown, shown->root);
  GnTreeWindow now = { from.start + t * (to.start - from.start),
                       from.width + t * (to.width - from.width),
                       from.depth + t * (to.depth - from.depth) };

  gn_scene_set_clip (scene, &rows->area);
  add_moving (&previous, scene, from, now, row_height, 1 - t * t);
  add_moving (rows, scene, to, now, row_height, t * (2 - t));
  gn_scene_set_clip (scene, NULL);
}

/* The x axis is the root's width in percent. */
static GnAxisMap
map_root (const GnTreeShown *shown, GnFigure *figure)
{
  GnAxisMap map = { 0, 100, 0, 100 };

  for (guint32 node = shown->root; node != GN_TREE_TOP; node = shown->values->nodes[node].parent)
    map.subject = gn_subject_add (map.subject, gn_tree_values_get_name (shown->values, node));
  map.subject = gn_subject_add (map.subject, "%");
  if (shown->previous_root == GN_NONE)
    gn_axis_map_apply (&map, gn_figure_get_range (figure, "x-range"));
  map.min = fmax (map.min, 0);
  map.max = fmin (map.max, 100);
  return map.min < map.max ? map : (GnAxisMap){ 0, 100, 0, 100, .subject = map.subject };
}

static gboolean
scrolls (const Rows *rows, const GnTreeShown *shown)
{
  return rows->first_level > 0 ||
         (rows->is_cut && (shown->max_levels == 0 || rows->last_level < shown->max_levels));
}

/* The y axis counts the levels. What is too thin to draw at this zoom cannot be scrolled to. */
static GnAxisMap
map_levels (const Rows *rows, guint32 root, guint32 subject)
{
  return (GnAxisMap){
    .min = rows->first_level - 0.5,
    .max = rows->last_level + 0.5,
    .whole_min = -0.5,
    .whole_max = (rows->is_cut ? rows->values->levels_below[root] : rows->last_level) + 0.5,
    .start = rows->area.y,
    .end = rows->area.y + count_rows (rows) * rows->row_height,
    .subject = subject,
    .is_zoomed = rows->first_level > 0,
    .has_slots = TRUE,
    .max_slots = count_rows (rows),
  };
}

/* A chart that is cut off looks like a whole one, so it has to be said. */
static void
add_note (const Rows *rows, guint32 root, const GnViewport *viewport, GnScene *scene)
{
  GnFont font = { .scale = 0.85, .color = gn_scene_get_theme (scene)->dim_text };
  int decimals = CLAMP (ceil (-log10 (rows->to - rows->from) - 1), 0, 12);
  g_autoptr (GString) from = gn_append_fixed (g_string_new (NULL), 100 * rows->from, decimals);
  g_autoptr (GString) to = gn_append_fixed (g_string_new (NULL), 100 * rows->to, decimals);
  g_autoptr (GString) text = g_string_new (NULL);
  GnPoint at = { rows->area.x,
                 viewport->y.end + (SIGN_HEIGHT + NOTE_HEIGHT / 2) * gn_scene_get_em (scene) };

  if (viewport->scrolls)
    g_string_printf (text, _ ("Levels %u to %u of %u"), rows->first_level, rows->last_level,
                     (guint) rows->values->levels_below[root]);
  if (viewport->scrolls && viewport->x.is_zoomed)
    g_string_append (text, " · ");
  if (viewport->x.is_zoomed)
    g_string_append_printf (text, _ ("From %s%% to %s%% of the whole width"), from->str, to->str);
  if (text->len > 0 && rows->area.height > 0)
    gn_scene_add_label (scene, gn_label_new_fitted (scene, text->str, font, rows->area.width), at,
                        0, 0);
}

/* Leaves room for the note, if there is to be one. */
static Rows
fit_rows (const GnTreeShown *shown, const GnCanvas *canvas, GnFigure *figure, GnRect area,
          const GnAxisMap *x)
{
  GnAxisRange levels = gn_figure_get_range (figure, "y-range");

  if (shown->previous_root != GN_NONE || !gn_axis_range_is_about (levels, x->subject))
    levels = GN_NO_AXIS_RANGE;
  if (x->is_zoomed || gn_axis_range_is_about (levels, x->subject) ||
      (shown->values->levels_below[shown->root] + 1) * MIN_ROW + SIGN_HEIGHT >
          area.height / canvas->font_size)
    area.height -= NOTE_HEIGHT * canvas->font_size;
  return rows_new (shown, shown->root, canvas, area, x->min / 100, x->max / 100, levels);
}

static void
gn_flame_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  const GnTreeShown *shown = gn_tree_chart_get_shown (chart);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  GnLegendPlace place = gn_figure_get_legend (figure);
  GnViewport viewport = { .x = map_root (shown, figure) };
  g_auto (Rows) rows = fit_rows (shown, canvas, figure, area, &viewport.x);

  /* The boxes name the branches, so those need a legend only if it is asked for. */
  if (gn_tree_coloring_needs_legend (shown->coloring) ||
      (place != GN_LEGEND_AUTO && !canvas->on_screen))
    {
      gn_tree_coloring_add_legend (shown->coloring, shown->values, rows.spans, rows.colors, scene,
                                   place, 0, &area);
      rows_clear (&rows);
      rows = fit_rows (shown, canvas, figure, area, &viewport.x);
    }

  viewport.plot = area;
  viewport.x.start = area.x;
  viewport.x.end = area.x + area.width;
  viewport.y = map_levels (&rows, shown->root, viewport.x.subject);
  viewport.scrolls = scrolls (&rows, shown);
  gn_scene_add_viewport (scene, &viewport);
  add_note (&rows, shown->root, &viewport, scene);

  if (shown->previous_root != GN_NONE)
    add_frame (shown, &rows, scene);
  else
    add_still (&rows, scene);
}

static void
gn_flame_chart_class_init (GnFlameChartClass *klass)
{
  GN_CHART_CLASS (klass)->layout = gn_flame_chart_layout;
}

static void
gn_flame_chart_init (GnFlameChart *self)
{
}
