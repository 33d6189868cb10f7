#include "config.h"

#include "charts/tree/gn-flame-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/scene/gn-viewport.h"
#include "charts/tree/gn-folds.h"
#include "charts/tree/gn-tree-key.h"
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
#define SMALL_SCALE 0.78
#define ROOMY_ROW 1.7

/* For an export whose size is not stated. */
#define MIN_NOTABLE_SHARE 0.01
#define MAX_NOTABLE_ROWS 24
#define MAX_ROWS 40
#define MAX_NARROW_ROWS 12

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
  GnFolds *folds;                /* nullable: heights that differ from row to row */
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
  return span->level == rows->last_level && !span->is_tail && !span->is_self &&
         rows->values->children_sum[span->node] > 0;
}

/* A row of nothing but hairs would be a blank in print. */
static guint
find_last_visible_level (GArray *spans, double thinnest)
{
  const GnSpan *span = &g_array_index (spans, GnSpan, spans->len - 1);

  while (span->level > 0 && span->end - span->start < thinnest)
    span--;
  return span->level;
}

/* @levels: which to show, as far as they fit; either end may be NaN */
static Rows
rows_new (const GnTreeShown *shown, guint32 root, GnScene *scene, GnRect area, double from,
          double to, GnAxisRange levels)
{
  double em = gn_scene_get_em (scene), thinnest = (to - from) * MIN_WIDTH * em / area.width;
  double height = area.height - SIGN_HEIGHT * em;
  double first = fmax (ceil (levels.min), 0);
  double n_fitting =
      fmax (floor (height / ((shown->max_levels > 0 ? MIN_ASKED_ROW : MIN_ROW) * em)), 2);
  guint max_level =
      fmin (fmin (first + n_fitting - 1, isnan (levels.max) ? INFINITY : fmax (levels.max, first)),
            shown->max_levels > 0 ? shown->max_levels : G_MAXUINT16);
  Rows rows = { shown->values, .area = area, from, to };

  /* Paper does not scroll. What the user has not narrowed down must reach its hot spot. */
  if (!gn_scene_get_canvas (scene)->on_screen && shown->max_levels == 0 && to - from == 1 &&
      isnan (levels.min) && isnan (levels.max))
    rows.folds = gn_folds_new (shown->values, root, height, MIN_ROW * em);
  if (rows.folds != NULL)
    max_level = rows.folds->n_levels - 1;
  rows.spans = gn_spans_new_between (shown->values, root, max_level, thinnest, from, to);
  rows.last_level = span_at (&rows, rows.spans->len - 1)->level;
  if (!gn_scene_get_canvas (scene)->on_screen && rows.folds == NULL)
    rows.last_level = find_last_visible_level (rows.spans, thinnest);
  /* A start that lies too deep moves up, until the rows fill their room. */
  rows.first_level = rows.last_level < max_level || first > max_level
                         ? fmin (first, fmax (rows.last_level + 1 - n_fitting, 0))
                         : first;
  rows.row_height = fmin (height / count_rows (&rows), MAX_ROW * em);
  for (guint i = 0; i < rows.spans->len && rows.last_level == max_level; i++)
    rows.is_cut |= calls_more (&rows, span_at (&rows, i));
  if (rows.folds != NULL)
    rows.first_level = 0;
  gn_spans_add_self_values (rows.spans, shown->values, thinnest);
  rows.colors = gn_tree_coloring_paint (shown->coloring, shown->values, rows.spans, scene);
  return rows;
}

static void
rows_clear (Rows *rows)
{
  g_array_unref (rows->spans);
  g_free (rows->colors);
  g_free (rows->folds);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Rows, rows_clear)

static double
map_share (const Rows *rows, double share)
{
  return rows->area.x +
         CLAMP ((share - rows->from) / (rows->to - rows->from), 0, 1) * rows->area.width;
}

static double
get_top (const Rows *rows, guint level)
{
  return rows->area.y + (rows->folds != NULL ? rows->folds->tops[level]
                                             : (level - rows->first_level) * rows->row_height);
}

static GnRect
box_of (const Rows *rows, const GnScene *scene, const GnSpan *span)
{
  double gap = 1.25 * gn_scene_get_hairline (scene);
  double width = map_share (rows, span->end) - map_share (rows, span->start);
  double top = get_top (rows, span->level), height = get_top (rows, span->level + 1) - top;

  return (GnRect){ map_share (rows, span->start), top, width - fmin (gap, width / 3),
                   height - fmin (gap, height / 4) };
}

/* Returns: (transfer full) (nullable): the name of @span, as far as it fits @room */
static GnLabel *
fit_name (const Rows *rows, GnScene *scene, const GnSpan *span, GnFont font, double room,
          gboolean *is_cut)
{
  g_autofree char *name = NULL;
  GnLabel *label;

  *is_cut = TRUE;
  if (room < (span->is_self ? 1 : MIN_LABELLED) * gn_scene_get_em (scene))
    return NULL;
  name = gn_span_dup_name (span, rows->values, scene, &font.is_typed);
  /* It stands right below its routine. */
  if (span->is_self && gn_label_measure (scene, name, font) > room)
    {
      *is_cut = gn_label_measure (scene, _ ("self"), font) > room;
      return *is_cut ? NULL : gn_label_new (scene, _ ("self"), font);
    }
  label = gn_label_new_fitted (scene, name, font, room);
  *is_cut = label == NULL || gn_label_is_cut (label, name);
  return label;
}

static gboolean
try_letter (const Rows *rows, GnScene *scene, guint index, GnRect box, GnTreeKey *key)
{
  const GnSpanColor *color = &rows->colors[index];
  g_autoptr (GnLabel) sample = gn_tree_letter_new (scene, NULL, color->fill);
  const char *letter = sample->width <= box.width
                           ? gn_tree_key_ask_letter (key, rows->values, rows->spans, index, color)
                           : NULL;

  if (letter != NULL)
    gn_scene_add_label (scene, gn_tree_letter_new (scene, letter, color->fill),
                        (GnPoint){ box.x + box.width / 2, box.y + box.height / 2 }, 0.5, 0);
  return letter != NULL;
}

/* The whole name, else a letter of the key, else a part of the name. */
static void
add_label (const Rows *rows, GnScene *scene, guint index, GnRect box, GnTreeKey *key)
{
  const GnSpan *span = span_at (rows, index);
  double em = gn_scene_get_em (scene);
  double room = box.width - 2 * PADDING * em;
  GnFont font = { TEXT_SCALE, span->level == 0, gn_color_for_text_on (rows->colors[index].fill) };
  g_autoptr (GnLabel) name = NULL;
  g_autofree char *value = NULL;
  gboolean is_cut;

  if (span->is_tail || box.width < em / 2 ||
      get_top (rows, span->level + 1) - box.y < GN_LINE_HEIGHT * TEXT_SCALE * em)
    return;
  name = fit_name (rows, scene, span, font, room, &is_cut);
  if (is_cut && key != NULL)
    {
      font.scale = SMALL_SCALE;
      g_clear_pointer (&name, gn_label_free);
      name = fit_name (rows, scene, span, font, room, &is_cut);
    }
  if (!is_cut)
    gn_tree_key_note_named (key, rows->values, rows->spans, index, &rows->colors[index]);
  else if (key != NULL && (try_letter (rows, scene, index, box, key) ||
                           (name != NULL && !gn_label_says_enough (name))))
    return;
  if (name == NULL)
    return;

  room -= name->width + em;
  gn_scene_add_label (scene, g_steal_pointer (&name),
                      (GnPoint){ box.x + PADDING * em, box.y + box.height / 2 }, 0, 0);
  value = (span->is_self ? gn_tree_format_self : gn_tree_format_node) (rows->values, span->node);
  font.bold = FALSE;
  if (room > 0 && gn_label_measure (scene, value, font) <= room)
    gn_scene_add_label (scene, gn_label_new (scene, value, font),
                        (GnPoint){ box.x + box.width - PADDING * em, box.y + box.height / 2 }, 1,
                        0);
}

static gboolean
is_in_view (const Rows *rows, const GnSpan *span)
{
  return span->level >= rows->first_level && span->level <= rows->last_level &&
         span->end > rows->from && span->start < rows->to;
}

/* A thin bar below the last row says that there is more inside. */
static void
add_depth_sign (const Rows *rows, GnScene *scene, guint index, GnRect box)
{
  const GnSpan *span = span_at (rows, index);
  double end = map_share (rows, span->start + gn_span_get_filled (span, rows->values));

  gn_scene_add_rect (scene, gn_span_get_mark (span, rows->values),
                     (GnRect){ box.x, get_top (rows, span->level + 1),
                               fmin (box.width, end - box.x),
                               0.7 * SIGN_HEIGHT * gn_scene_get_em (scene) },
                     &(GnStyle){ .fill = rows->colors[index].fill, .is_accessory = TRUE });
}

static void
add_still (const Rows *rows, GnScene *scene, GnTreeKey *key)
{
  for (guint i = 0; i < rows->spans->len; i++)
    if (is_in_view (rows, span_at (rows, i)) &&
        box_of (rows, scene, span_at (rows, i)).width > MIN_LABELLED * gn_scene_get_em (scene))
      gn_scene_expect_name (scene, gn_tree_values_get_name (rows->values, span_at (rows, i)->node));
  for (guint i = 0; i < rows->spans->len; i++)
    {
      const GnSpan *span = span_at (rows, i);
      GnStyle style = { .fill = rows->colors[i].fill,
                        .hatch = rows->colors[i].hatch,
                        .is_accessory = span->is_self };
      GnRect box;

      if (!is_in_view (rows, span))
        continue;
      box = box_of (rows, scene, span);
      gn_scene_add_rect (scene, gn_span_get_mark (span, rows->values), box, &style);
      add_label (rows, scene, i, box, key);
      if (calls_more (rows, span))
        add_depth_sign (rows, scene, i, box);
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
  g_auto (Rows) previous =
      rows_new (shown, shown->previous_root, scene, rows->area, 0, 1, GN_NO_AXIS_RANGE);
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
    .end = get_top (rows, rows->last_level + 1),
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
  if (viewport->scrolls && (viewport->x.is_zoomed || rows->folds != NULL))
    g_string_append (text, " · ");
  if (rows->folds != NULL)
    g_string_append_printf (
        text, ngettext ("%u level drawn thin", "%u levels drawn thin", rows->folds->n_thin),
        rows->folds->n_thin);
  if (viewport->x.is_zoomed)
    g_string_append_printf (text, _ ("From %s%% to %s%% of the whole width"), from->str, to->str);
  if (text->len > 0 && rows->area.height > 0)
    gn_scene_add_label (scene, gn_label_new_fitted (scene, text->str, font, rows->area.width), at,
                        0, 0);
}

/* Leaves room for the note, if there is to be one. */
static Rows
fit_rows (const GnTreeShown *shown, GnScene *scene, GnRect area, const GnAxisMap *x)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  GnAxisRange levels = gn_figure_get_range (gn_scene_get_figure (scene), "y-range");

  if (shown->previous_root != GN_NONE || !gn_axis_range_is_about (levels, x->subject))
    levels = GN_NO_AXIS_RANGE;
  if (x->is_zoomed || gn_axis_range_is_about (levels, x->subject) ||
      (shown->values->levels_below[shown->root] + 1) * MIN_ROW + SIGN_HEIGHT >
          area.height / canvas->font_size)
    area.height -= NOTE_HEIGHT * canvas->font_size;
  return rows_new (shown, shown->root, scene, area, x->min / 100, x->max / 100, levels);
}

static void
draw (gconstpointer data, GnScene *scene, GnRect area, GnTreeKey *key)
{
  const GnTreeShown *shown = data;
  GnViewport viewport = { area, map_root (shown, gn_scene_get_figure (scene)) };
  g_auto (Rows) rows = fit_rows (shown, scene, area, &viewport.x);

  viewport.x.start = area.x;
  viewport.x.end = area.x + area.width;
  viewport.y = map_levels (&rows, shown->root, viewport.x.subject);
  viewport.scrolls = scrolls (&rows, shown);
  gn_scene_add_viewport (scene, &viewport);
  add_note (&rows, shown->root, &viewport, scene);
  if (rows.folds != NULL)
    gn_scene_set_cramped (scene);
  if (rows.folds != NULL && !rows.folds->has_ends)
    gn_scene_set_incomplete (scene);

  if (shown->previous_root != GN_NONE)
    add_frame (shown, &rows, scene);
  else
    add_still (&rows, scene, key);
}

static void
gn_flame_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  const GnTreeShown *shown = gn_tree_chart_get_shown (chart);

  if (gn_tree_coloring_needs_legend (shown->coloring))
    {
      GnAxisMap x = map_root (shown, figure);
      g_auto (Rows) rows = fit_rows (shown, scene, area, &x);

      gn_tree_coloring_add_legend (shown->coloring, shown->values, rows.spans, scene, 0, &area);
    }
  gn_tree_key_lay_out (scene, area, 0, draw, shown);
}

/* Down to the end of the hot path, and to what else is wide enough to matter. */
static guint
count_wanted_rows (GnChart *chart, GnFigure *figure)
{
  const GnTreeShown *shown = gn_tree_chart_get_shown (chart);
  GnAxisMap x = map_root (shown, figure);
  GnAxisRange levels = gn_figure_get_range (figure, "y-range");
  g_autoptr (GArray) spans =
      gn_spans_new_between (shown->values, shown->root, MAX_NOTABLE_ROWS - 1,
                            MIN_NOTABLE_SHARE * (x.max - x.min) / 100, x.min / 100, x.max / 100);
  double count = 1 + MAX (g_array_index (spans, GnSpan, spans->len - 1).level,
                          gn_folds_measure_hot_path (shown->values, shown->root));

  if (shown->max_levels > 0)
    count = 1 + MIN (shown->max_levels, shown->values->levels_below[shown->root]);
  if (gn_axis_range_is_about (levels, x.subject))
    count = fmin (count, levels.max - fmax (levels.min, 0) + 1);
  return CLAMP (count, 2, MAX_ROWS);
}

static double
gn_flame_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  guint n_rows = count_wanted_rows (chart, figure);
  /* A scale of colours needs its length. */
  double least = gn_tree_coloring_needs_legend (gn_tree_chart_get_shown (chart)->coloring) ? 13 : 0;

  return em * fmax (least, n_rows * (n_rows > MAX_NARROW_ROWS ? MIN_ROW : ROOMY_ROW) + SIGN_HEIGHT +
                               NOTE_HEIGHT);
}

static gboolean
gn_flame_chart_is_wide (GnChart *chart, GnFigure *figure)
{
  return count_wanted_rows (chart, figure) > MAX_NARROW_ROWS;
}

static void
gn_flame_chart_class_init (GnFlameChartClass *klass)
{
  GN_CHART_CLASS (klass)->layout = gn_flame_chart_layout;
  GN_CHART_CLASS (klass)->suggest_height = gn_flame_chart_suggest_height;
  GN_CHART_CLASS (klass)->is_wide = gn_flame_chart_is_wide;
}

static void
gn_flame_chart_init (GnFlameChart *self)
{
}
