#include "config.h"

#include "charts/bars/gn-bar-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/axes/gn-axes.h"
#include "charts/scene/gn-legend.h"
#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define MIN_ROW 1.25
#define RANKING_ROW 1.35
#define SCREEN_RANKING_ROW 1.8
#define MAX_SCREEN_ROW 2.6
#define MIN_BAR 0.25
#define AXIS_HEIGHT 3.3
#define MAX_PRINTED_ROWS 15 /* of a ranking, unless the height is stated */
#define MAX_PRINTED_HEIGHT 70
#define VALUE_GAP 0.4
#define VALUE_SCALE 0.85
#define BAR_SHARE 0.7   /* of its row */
#define LEAST_TRACK 0.3 /* of the canvas */
#define TRACK_OPACITY 0.06

typedef struct
{
  GnMark mark;
  guint place;
  char *name;
  double *values, *errors;
  double reach; /* of its longest bar; -1 if it has none */
  GnTooltip *tooltip;
  double leading; /* in a layout: the first value in view */
} Row;

struct _GnBarChart
{
  GnChart parent_instance;

  GnBarsKind kind;
  char *quantity;
  char *unit;
  guint digits;
  guint n_total;
  GPtrArray *names; /* by series */
  GArray *styles;   /* guint, likewise */
  GArray *rows;
  char *error_name;
};

G_DEFINE_TYPE (GnBarChart, gn_bar_chart, GN_TYPE_CHART)

static const Row *
row_at (GArray *rows, guint index)
{
  return &g_array_index (rows, Row, index);
}

static guint
count_bars (GnBarChart *self)
{
  return MAX (self->names->len, 1);
}

static GnFont
get_small_font (GnScene *scene)
{
  return (GnFont){ .scale = VALUE_SCALE, .color = gn_scene_get_theme (scene)->dim_text };
}

/* The series in the order in which a layout draws them. */
typedef struct
{
  guint series;
  guint rank;
  GnLook look;
} Lane;

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const Lane *) a)->rank, ((const Lane *) b)->rank);
}

/* Returns: (transfer full) (element-type Lane) */
static GArray *
make_lanes (GnBarChart *self, GnScene *scene, GnFigure *figure)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (Lane));

  for (guint i = 0; i < count_bars (self); i++)
    {
      const char *name = self->names->len > 0 ? self->names->pdata[i] : self->quantity;
      GnStyle style = { .fill = gn_scene_get_theme (scene)->accent };
      Lane lane = { i, gn_figure_get_rank (figure, name) };

      if (count_bars (self) > 1)
        style = gn_scene_style_area (scene, g_array_index (self->styles, guint, i));
      lane.look = (GnLook){ name, style.fill, style.hatch };
      g_array_append_val (lanes, lane);
    }
  g_array_sort (lanes, compare_lanes);
  for (guint i = 0; i < lanes->len && (lanes->len > 1 || self->kind != GN_BARS_CHANGES); i++)
    {
      Lane *lane = &g_array_index (lanes, Lane, i);

      lane->look =
          gn_scene_dress_series (scene, self->names->len > 0 ? lane->series : GN_NONE, lane->look,
                                 GN_HAS_AREA | (lanes->len > 1 ? GN_HAS_ORDER : 0));
    }
  return lanes;
}

static GnStyle
get_style (GnBarChart *self, GnScene *scene, const Lane *lane, double value)
{
  if (count_bars (self) == 1 && self->kind == GN_BARS_CHANGES)
    return (GnStyle){ .fill = gn_color_for_change (value, gn_scene_get_canvas (scene)->dark) };
  return gn_look_style_area (&lane->look, scene);
}

/* In the unit of the first bar, so that values compare at a glance, unless it is far smaller. */
static char *
format_value (GnBarChart *self, const Row *row, double value)
{
  double factor;
  const char *unit = gn_unit_fit (self->unit, row->leading, &factor);
  g_autofree char *number = gn_format_number (value * factor, self->digits);

  if (self->kind == GN_BARS_SHARES)
    return gn_format_percent (value);
  if (self->kind == GN_BARS_CHANGES)
    return gn_format_change (value);
  return value == 0 || fabs (value * factor) >= 0.01
             ? gn_format_with_unit (number, unit)
             : gn_format_quantity (value, self->unit, self->digits);
}

/* Two series read as before and after; more have no room for their numbers.
 * Returns: (transfer full) (nullable) */
static GnLabel *
make_value_label (GnBarChart *self, GnScene *scene, GArray *lanes, const Row *row)
{
  g_autofree char *first =
      format_value (self, row, row->values[g_array_index (lanes, Lane, 0).series]);
  g_autofree char *last =
      format_value (self, row, row->values[g_array_index (lanes, Lane, lanes->len - 1).series]);
  g_autofree char *both =
      g_strconcat (first, self->kind == GN_BARS_CHANGES ? ", " : " → ", last, NULL);

  if (count_bars (self) > 2 ||
      gn_figure_get_choice (gn_scene_get_figure (scene), "values") == GN_VALUES_OFF)
    return NULL;
  return gn_label_new (scene, g_str_equal (first, last) ? first : both, get_small_font (scene));
}

static double
map_within (const GnAxis *x, double value)
{
  return gn_axis_map_clamped (x, isnan (value) ? 0 : value);
}

/* A value always stands to the right: of its longest bar, or of zero if the bars point left. */
static void
add_row (GnBarChart *self, GnScene *scene, const GnAxes *axes, GArray *lanes, GnRect area,
         guint index, const Row *row)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  const GnAxis *x = axes->x;
  guint n_bars = count_bars (self);
  double middle = gn_axis_map (axes->y, index);
  double height = gn_axis_map (axes->y, index + 1) - middle;
  double tallest =
      self->kind == GN_BARS_RANKING ? fmax (1.5 * MAX_SCREEN_ROW, n_bars) : 1.5 + n_bars;
  double thickness = BAR_SHARE * fmin (height, tallest * canvas->font_size);
  double top = middle - thickness / 2, base = map_within (x, 0);
  GnStyle track = { .fill = gn_scene_get_theme (scene)->text, .is_accessory = TRUE };
  GnLabel *label = make_value_label (self, scene, lanes, row);
  GnPoint at = { base, middle };

  for (guint series = 0; series < n_bars; series++)
    at.x = fmax (at.x, map_within (x, row->values[series] + row->errors[series]));
  at.x += VALUE_GAP * canvas->font_size;
  if (canvas->on_screen)
    {
      top = round (top);
      thickness = round (thickness);
    }
  else if (label != NULL && !x->has_no_grid &&
           !canvas->is_transparent) /* Keeps the grid from striking through the value. */
    gn_scene_add_rect (scene, GN_NO_MARK,
                       (GnRect){ at.x, middle - label->height / 2, label->width, label->height },
                       &(GnStyle){ .fill = gn_scene_get_theme (scene)->background });

  gn_scene_add_rect (scene, row->mark, (GnRect){ area.x, middle - height / 2, area.width, height },
                     &(GnStyle){ .is_accessory = TRUE });
  track.fill.alpha = TRACK_OPACITY;
  if (self->kind == GN_BARS_SHARES)
    gn_scene_add_rect (scene, row->mark,
                       (GnRect){ base, top, map_within (x, 100) - base, thickness }, &track);
  for (guint i = 0; i < n_bars; i++)
    {
      guint series = g_array_index (lanes, Lane, i).series;
      double value = row->values[series], error = row->errors[series], each = thickness / n_bars;
      GnStyle style = get_style (self, scene, &g_array_index (lanes, Lane, i), value);
      GnRect bar = { base, top + i * each, map_within (x, value) - base, each };

      if (isnan (value) && n_bars > 1)
        continue;
      /* The hatching says that the range cuts the bar short. Series use it to differ. */
      if (n_bars == 1 && (value > x->fixed_max || value < x->fixed_min))
        style.hatch = GN_HATCH_RISING;
      gn_scene_add_rect (scene,
                         self->names->len > 0 ? (GnMark){ row->mark.item, series } : row->mark, bar,
                         &style);
      if (self->names->len == 0 && self->kind != GN_BARS_CHANGES)
        gn_scene_add_target (scene, GN_TARGET_SERIES, self->quantity, NULL, &bar);
      if (error > 0 && isfinite (value))
        gn_scene_add_error_bar (scene, (GnPoint){ map_within (x, value - error), bar.y + each / 2 },
                                (GnPoint){ map_within (x, value + error), bar.y + each / 2 },
                                gn_scene_get_theme (scene)->text);
    }
  gn_scene_add_label (scene, label, at, 0, 0);
}

static void
add_legend (GnBarChart *self, GnScene *scene, GnFigure *figure, GArray *lanes, GnRect *area)
{
  g_autofree GnLegendEntry *entries = g_new (GnLegendEntry, lanes->len + 1);
  GnLegendPlace place = gn_figure_get_legend (figure);
  guint n_entries = 0;

  for (guint i = 0; i < lanes->len && lanes->len > 1; i++)
    entries[n_entries++] =
        gn_legend_entry_for (scene, g_array_index (lanes, Lane, i).series,
                             &g_array_index (lanes, Lane, i).look, GN_SWATCH_BOX);
  if (self->error_name != NULL && !gn_scene_get_canvas (scene)->is_thumbnail)
    entries[n_entries++] = gn_legend_entry_for_errors (scene, self->error_name);
  gn_legend_add (scene, place == GN_LEGEND_AUTO ? GN_LEGEND_BELOW : place, entries, n_entries, 0,
                 area);
}

static int
compare_reaches (gconstpointer a, gconstpointer b)
{
  const Row *first = a, *second = b;

  return (first->reach < second->reach) - (first->reach > second->reach);
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  return (int) ((const Row *) a)->place - (int) ((const Row *) b)->place;
}

/* The rows that the figure's x range leaves, in a map without coordinates. */
static GnAxisMap
map_rows (GnBarChart *self, GnFigure *figure)
{
  guint n_rows = self->kind == GN_BARS_RANKING ? MIN (self->rows->len, GN_BAR_CHART_MAX_BARS)
                                               : self->rows->len;
  GnAxisMap map = { -0.5, n_rows - 0.5, -0.5, n_rows - 0.5, .has_slots = TRUE };

  for (guint i = 0; i < n_rows; i++)
    map.subject = gn_subject_add (map.subject, row_at (self->rows, i)->name);
  gn_axis_map_apply (&map, gn_figure_get_range (figure, "x-range"));
  return map;
}

/* @room: in font sizes. Narrows @map to the rows of a ranking that fit.
 * Returns: (transfer container) (element-type Row): those of @map that fit */
static GArray *
choose_rows (GnBarChart *self, GnAxisMap *map, const GnCanvas *canvas, double room)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));
  double remark = MIN_ROW, row = fmax (MIN_ROW, MIN_BAR * count_bars (self));
  guint n_fitting;

  for (guint i = ceil (map->min); i < map->max; i++)
    {
      Row copy = *row_at (self->rows, i);

      copy.leading = rows->len > 0 ? row_at (rows, 0)->leading : copy.values[0];
      g_array_append_val (rows, copy);
    }
  if (self->kind == GN_BARS_RANKING)
    {
      remark = RANKING_ROW;
      row =
          fmax (row, canvas->on_screen && !canvas->is_thumbnail ? SCREEN_RANKING_ROW : RANKING_ROW);
    }
  if (rows->len == self->n_total && rows->len * row <= room)
    return rows;

  n_fitting = CLAMP ((room - remark) / row, 0, self->rows->len);
  if (self->kind != GN_BARS_RANKING)
    g_array_sort (rows, compare_reaches);
  g_array_set_size (rows, MIN (n_fitting, rows->len));
  g_array_sort (rows, compare_places);
  if (self->kind == GN_BARS_RANKING)
    {
      map->max = map->min + rows->len;
      map->max_slots = self->n_total * row <= room ? 0 : n_fitting;
    }
  return rows;
}

/* Returns: (transfer full): which @n_shown rows of @map there are */
static char *
describe_rows (GnBarChart *self, const GnAxisMap *map, guint n_shown)
{
  guint first = ceil (map->min) + 1, last = ceil (map->max);

  if (!map->is_zoomed || (first == 1 && self->kind == GN_BARS_RANKING))
    /* Translators: how many rows of bars are shown, and how many there are. */
    return g_strdup_printf (self->kind == GN_BARS_RANKING ? _ ("Top %u of %u")
                                                          : _ ("Largest %u of %u"),
                            n_shown, self->n_total);
  if (n_shown <= last - first)
    return g_strdup_printf (_ ("Largest %u of rows %u to %u"), n_shown, first, last);
  return g_strdup_printf (_ ("Rows %u to %u of %u"), first, last, self->n_total);
}

static void
add_viewport (GnScene *scene, GnRect plot, GnAxisMap map, GArray *rows)
{
  g_autofree guint *places = g_new (guint, rows->len);

  for (guint i = 0; i < rows->len; i++)
    places[i] = row_at (rows, i)->place;
  map.start = plot.y;
  map.end = plot.y + plot.height;
  map.chosen = rows->len < map.max - map.min ? places : NULL;
  map.n_chosen = rows->len;
  gn_scene_add_viewport (scene, &(GnViewport){ plot, map, .is_upright = TRUE });
}

/* Takes a line off the top of @area. */
static void
add_remark (GnScene *scene, const char *text, GnRect *area)
{
  double height = RANKING_ROW * gn_scene_get_em (scene);

  if (gn_label_measure (scene, text, get_small_font (scene)) <= area->width)
    gn_scene_add_label (scene, gn_label_new (scene, text, get_small_font (scene)),
                        (GnPoint){ area->x + area->width, area->y + 0.4 * height }, 1, 0);
  area->y += height;
  area->height -= height;
}

/* The value's label stands after the longest bar, and may use what is left of the track. */
static void
include_row (GnBarChart *self, GnScene *scene, GArray *lanes, GnAxis *x, const Row *row)
{
  g_autoptr (GnLabel) label = make_value_label (self, scene, lanes, row);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  double spare = self->kind == GN_BARS_SHARES
                     ? fmax (1 - row->reach / 100, 0) * LEAST_TRACK * canvas->width
                     : 0;

  for (guint series = 0; series < count_bars (self); series++)
    {
      gn_axis_include (x, row->values[series]);
      gn_axis_include_base (x, row->values[series] + row->errors[series]);
    }
  if (label != NULL)
    x->end_room = fmax (x->end_room, label->width + VALUE_GAP * canvas->font_size - spare);
}

static void
gn_bar_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnBarChart *self = GN_BAR_CHART (chart);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  gboolean is_ranking = self->kind == GN_BARS_RANKING;
  /* The values stand at the bars, so the thumbnail of a ranking needs only the name of its axis. */
  gboolean is_bare = is_ranking && canvas->is_thumbnail;
  double em = canvas->font_size, axis_height = is_bare ? RANKING_ROW : AXIS_HEIGHT;
  g_autoptr (GnAxis) x = gn_axis_new (GN_AXIS_LINEAR, self->quantity, self->unit);
  g_autoptr (GnAxis) y = gn_axis_new (GN_AXIS_CATEGORIES, NULL, NULL);
  g_autofree const char **names = g_new (const char *, self->rows->len);
  g_autoptr (GArray) lanes = make_lanes (self, scene, figure);
  g_autoptr (GArray) rows = NULL;
  g_autofree char *count = NULL;
  GnAxisMap map = map_rows (self, figure);
  GnAxes axes = { x, y };
  GnRect plot;

  if (canvas->on_screen && !is_ranking)
    area.height =
        fmin (area.height,
              (self->rows->len * fmax (MAX_SCREEN_ROW, count_bars (self)) + 2 * AXIS_HEIGHT) * em);
  add_legend (self, scene, figure, lanes, &area);
  rows = choose_rows (self, &map, canvas, area.height / em - axis_height);
  if (rows->len == 0)
    {
      if (self->rows->len == 0)
        gn_scene_add_message (scene, area, _ ("Nothing to show"));
      else
        gn_scene_give_up (scene, area);
      return;
    }
  count = describe_rows (self, &map, rows->len);
  if (is_bare || rows->len < self->n_total)
    add_remark (scene, is_bare ? self->quantity : count, &area);
  if (canvas->on_screen && is_ranking)
    area.height = fmin (area.height, (rows->len * MAX_SCREEN_ROW + axis_height) * em);

  x->is_linear_only = self->kind == GN_BARS_CHANGES;
  gn_axis_apply_figure (x, figure, GN_AXIS_X | GN_AXIS_TAKES_LABEL | GN_AXIS_TAKES_RANGE);
  gn_axis_include_base (x, 0);
  gn_axis_include_base (x, self->kind == GN_BARS_SHARES ? 100 : 0);
  for (guint i = 0; i < rows->len; i++)
    {
      names[i] = row_at (rows, i)->name;
      include_row (self, scene, lanes, x, row_at (rows, i));
    }
  x->is_tight = x->kind == GN_AXIS_LINEAR;
  /* On a log axis, the shortest bar would start where it ends. */
  gn_axis_include_base (x, x->kind == GN_AXIS_LOG ? x->data_min / 1.5 : NAN);
  x->is_hidden = x->is_bare = is_bare;
  x->has_no_grid = is_bare || !is_ranking;
  y->categories = names;
  y->n_categories = rows->len;
  gn_axis_apply_figure (y, figure, GN_AXIS_Y | GN_AXIS_TAKES_LABEL);
  if (!gn_axes_measure (&axes, scene, area, &plot))
    {
      gn_scene_give_up (scene, area);
      return;
    }

  gn_axes_add (&axes, scene, area, plot);
  add_viewport (scene, plot, map, rows);
  for (guint i = 0; i < rows->len; i++)
    add_row (self, scene, &axes, lanes, area, i, row_at (rows, i));
}

static double
gn_bar_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  GnBarChart *self = GN_BAR_CHART (chart);
  GnAxisMap map = map_rows (self, figure);
  double row = fmax (RANKING_ROW, 2 * MIN_BAR * count_bars (self) + 0.6),
         n_rows = map.max - map.min;

  if (self->kind == GN_BARS_RANKING && !map.is_zoomed)
    n_rows = fmin (n_rows, MAX_PRINTED_ROWS);
  return em * (fmin (fmax (n_rows, 2) * row, MAX_PRINTED_HEIGHT) + AXIS_HEIGHT + 1.1 +
               (n_rows < self->n_total ? RANKING_ROW : 0));
}

static GnTooltip *
gn_bar_chart_describe (GnChart *chart, GnMark mark)
{
  GnBarChart *self = GN_BAR_CHART (chart);

  if (mark.item == GN_NONE && mark.group < self->names->len)
    return gn_tooltip_new (self->names->pdata[mark.group]);
  if (self->names->len > 0)
    mark.group = GN_NONE;
  for (guint i = 0; i < self->rows->len; i++)
    if (gn_mark_covers (mark, row_at (self->rows, i)->mark))
      {
        GnTooltip *tooltip = gn_tooltip_copy (row_at (self->rows, i)->tooltip);

        if (tooltip->rows->len == 0 && count_bars (self) == 1)
          gn_tooltip_add_quantity (tooltip, self->quantity, row_at (self->rows, i)->values[0],
                                   self->unit, self->digits);
        return tooltip;
      }
  return NULL;
}

/* A bar lights its whole row, and a legend entry its series. */
static gboolean
gn_bar_chart_lights (GnChart *chart, GnMark focus, GnMark other)
{
  if (GN_BAR_CHART (chart)->names->len > 0 && focus.item != GN_NONE)
    return focus.item == other.item;
  return GN_CHART_CLASS (gn_bar_chart_parent_class)->lights (chart, focus, other);
}

static void
gn_bar_chart_finalize (GObject *object)
{
  GnBarChart *self = GN_BAR_CHART (object);

  g_free (self->quantity);
  g_free (self->unit);
  g_ptr_array_unref (self->names);
  g_array_unref (self->styles);
  g_array_unref (self->rows);
  g_free (self->error_name);

  G_OBJECT_CLASS (gn_bar_chart_parent_class)->finalize (object);
}

static void
gn_bar_chart_class_init (GnBarChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_bar_chart_finalize;
  GN_CHART_CLASS (klass)->layout = gn_bar_chart_layout;
  GN_CHART_CLASS (klass)->suggest_height = gn_bar_chart_suggest_height;
  GN_CHART_CLASS (klass)->describe = gn_bar_chart_describe;
  GN_CHART_CLASS (klass)->lights = gn_bar_chart_lights;
}

static void
clear_row (gpointer data)
{
  Row *row = data;

  g_free (row->name);
  g_free (row->values);
  g_free (row->errors);
  gn_tooltip_free (row->tooltip);
}

static void
gn_bar_chart_init (GnBarChart *self)
{
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->styles = g_array_new (FALSE, FALSE, sizeof (guint));
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  g_array_set_clear_func (self->rows, clear_row);
}

GnBarChart *
gn_bar_chart_new (const char *quantity, const char *unit, guint digits, guint n_total)
{
  GnBarChart *self = g_object_new (GN_TYPE_BAR_CHART, NULL);

  self->quantity = g_strdup (quantity);
  self->unit = g_strdup (unit);
  self->digits = digits;
  self->n_total = n_total;
  return self;
}

GnBarChart *
gn_bar_chart_new_of_kind (GnBarsKind kind, const char *quantity)
{
  GnBarChart *self = gn_bar_chart_new (quantity, "", 0, 0);

  self->kind = kind;
  return self;
}

void
gn_bar_chart_add_series (GnBarChart *self, const char *name, guint style)
{
  g_return_if_fail (self->rows->len == 0);

  g_ptr_array_add (self->names, g_strdup (name));
  g_array_append_val (self->styles, style);
}

GnTooltip *
gn_bar_chart_add_row (GnBarChart *self, GnMark mark, const char *name, const double *values)
{
  Row row = { mark,
              self->rows->len,
              g_strdup (name),
              g_new (double, count_bars (self)),
              g_new0 (double, count_bars (self)),
              -1,
              gn_tooltip_new (name) };

  for (guint series = 0; series < count_bars (self); series++)
    {
      row.values[series] = values[series];
      row.reach = fmax (row.reach, fabs (values[series]));
    }
  g_array_append_val (self->rows, row);
  self->n_total = MAX (self->n_total, self->rows->len);
  return row.tooltip;
}

GnTooltip *
gn_bar_chart_add (GnBarChart *self, GnMark mark, const char *name, double value)
{
  g_return_val_if_fail (count_bars (self) == 1, NULL);

  return gn_bar_chart_add_row (self, mark, name, &value);
}

void
gn_bar_chart_set_error (GnBarChart *self, guint series, double reach)
{
  g_return_if_fail (self->rows->len > 0 && series < count_bars (self));

  row_at (self->rows, self->rows->len - 1)->errors[series] = isfinite (reach) ? reach : 0;
}

void
gn_bar_chart_name_errors (GnBarChart *self, const char *name)
{
  g_free (self->error_name);
  self->error_name = g_strdup (name);
}
