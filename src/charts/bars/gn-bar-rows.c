/* Draws rows of bars, with their values and their key. */

#include "config.h"

#include <math.h>

#include "charts/axes/gn-axes.h"
#include "charts/bars/gn-bar-chart-private.h"
#include "charts/scene/gn-legend.h"
#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define VALUE_GAP 0.4
#define VALUE_SCALE 0.85

#define BAR_SHARE 0.7        /* of its row */
#define LEAST_TRACK 0.3      /* of the canvas */
#define MAX_VALUE_SHARE 0.25 /* of the width */
#define TRACK_OPACITY 0.06

/* The series in the order in which a layout draws them. */
typedef struct
{
  guint series;
  guint rank;
  GnLook look;
} Lane;

GnFont
gn_bar_get_value_font (GnScene *scene)
{
  return (GnFont){ .scale = VALUE_SCALE, .color = gn_scene_get_theme (scene)->dim_text };
}

static int
compare_lanes (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const Lane *) a)->rank, ((const Lane *) b)->rank);
}

/* Returns: (transfer full) (element-type Lane) */
GArray *
gn_bar_chart_make_lanes (GnBarChart *self, GnScene *scene, GnFigure *figure, guint plot)
{
  GArray *lanes = g_array_new (FALSE, FALSE, sizeof (Lane));

  for (guint i = 0; i < gn_bar_chart_count_bars (self); i++)
    {
      const char *name =
          self->names->len > 0 ? self->names->pdata[i] : self->quantities->pdata[plot];
      GnStyle style = { .fill = gn_scene_get_theme (scene)->accent };
      Lane lane = { i, gn_figure_get_rank (figure, name) };

      if (gn_bar_chart_count_bars (self) > 1)
        style = gn_scene_style_area (scene, g_array_index (self->styles, guint, i));
      else if (plot > 0)
        style = gn_scene_style_area (scene, gn_palette_rank_style (plot));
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
  if (gn_bar_chart_count_bars (self) == 1 && self->kind == GN_BARS_CHANGES)
    return (GnStyle){ .fill = gn_color_for_change (value, gn_scene_get_canvas (scene)->dark) };
  return gn_look_style_area (&lane->look, scene);
}

/* In the unit of the first bar, so that values compare at a glance, unless it is far smaller. */
static char *
format_value (GnBarChart *self, const GnBarRow *row, double value)
{
  double factor;
  const char *unit = row->unit != NULL ? gn_unit_fit (row->unit, NAN, &factor)
                                       : gn_unit_fit (self->unit, row->leading, &factor);
  g_autofree char *number = NULL;

  factor = row->unit != NULL ? gn_unit_factor (self->unit, row->unit) : factor;
  number = gn_format_number (value * factor, self->digits);
  if (self->kind == GN_BARS_SHARES || self->kind == GN_BARS_PERCENTS)
    return gn_format_percent (value);
  if (self->kind == GN_BARS_CHANGES)
    return gn_format_change (value);
  return value == 0 || row->unit != NULL || fabs (value * factor) >= 0.01
             ? gn_format_with_unit (number, unit)
             : gn_format_quantity (value, self->unit, self->digits);
}

/* Two series read as before and after; more have no room for their numbers in one text.
 * Returns: (transfer full) (nullable): what stands after bar number @lane of @row */
static GnLabel *
make_value_label (GnBarChart *self, GnScene *scene, GArray *lanes, const GnBarRow *row, guint lane)
{
  double value = row->values[g_array_index (lanes, Lane, lane).series];
  g_autofree char *own = format_value (self, row, value);
  g_autofree char *last =
      format_value (self, row, row->values[g_array_index (lanes, Lane, lanes->len - 1).series]);
  g_autofree char *both =
      g_strconcat (own, gn_bar_chart_is_signed (self) ? ", " : " → ", last, NULL);

  if (row->shown == GN_BAR_VALUES_OF_BARS && !isnan (value))
    return gn_label_new (scene, own, gn_bar_get_value_font (scene));
  if (row->shown != GN_BAR_VALUES_OF_ROW || lane > 0 || lanes->len > 2)
    return NULL;
  return gn_label_new (scene, g_str_equal (own, last) ? own : both, gn_bar_get_value_font (scene));
}

/* One row can be picked out by a colour of its own. */
static void
dress_row (GnScene *scene, const GnBarRow *row, GnStyle *style)
{
  g_autofree char *key =
      gn_scene_get_canvas (scene)->on_screen ? NULL : gn_text_readable (row->name);
  const char *color = gn_figure_get_for (gn_scene_get_figure (scene), "color", key);
  GnTarget *target =
      key != NULL ? gn_scene_add_target (scene, GN_TARGET_SERIES, key, key, NULL) : NULL;

  if (color != NULL)
    gn_color_parse (color, &style->fill);
  if (target == NULL)
    return;
  target->traits |= GN_HAS_COLOR;
  target->look.color = style->fill;
}

static double
map_within (const GnAxis *x, double value)
{
  return gn_axis_map_clamped (x, isnan (value) ? 0 : value);
}

/* A value always stands to the right: of its bar or the longest, or of zero if the bars point left.
 * @bars: where those of @row are */
static void
add_values (GnBarChart *self, GnScene *scene, const GnAxis *x, GArray *lanes, const GnBarRow *row,
            GnRect bars)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  gboolean is_own = row->shown == GN_BAR_VALUES_OF_BARS;

  for (guint i = 0; i < lanes->len; i++)
    {
      GnLabel *label = make_value_label (self, scene, lanes, row, i);
      GnPoint at = { bars.x, bars.y + bars.height * (is_own ? (i + 0.5) / lanes->len : 0.5) };
      double height =
          is_own ? bars.height / lanes->len : GN_LINE_HEIGHT * VALUE_SCALE * canvas->font_size;

      if (label == NULL)
        continue;
      for (guint series = 0; series < lanes->len; series++)
        if (!is_own || series == g_array_index (lanes, Lane, i).series)
          at.x = fmax (at.x, map_within (x, row->values[series] + row->errors[series]));
      at.x += VALUE_GAP * canvas->font_size;
      /* Keeps the grid from striking through the value. */
      if (!canvas->on_screen && !x->has_no_grid && !canvas->is_transparent)
        gn_scene_add_rect (scene, GN_NO_MARK,
                           (GnRect){ at.x, at.y - height / 2, label->width, height },
                           &(GnStyle){ .fill = gn_scene_get_theme (scene)->background });
      gn_scene_add_label (scene, label, at, 0, 0);
    }
}

void
gn_bar_chart_draw_row (GnBarChart *self, GnScene *scene, const GnAxes *axes, GArray *lanes,
                       GnRect area, guint index, const GnBarRow *row)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  const GnAxis *x = axes->x;
  guint n_bars = gn_bar_chart_count_bars (self);
  double middle = gn_axis_map (axes->y, index);
  double height = gn_axis_map (axes->y, index + 1) - middle;
  double tallest =
      fmax (self->kind == GN_BARS_RANKING ? 1.5 * GN_BAR_MAX_SCREEN_ROW : 1.5 + n_bars,
            row->shown == GN_BAR_VALUES_OF_BARS ? GN_BAR_LABELLED_HEIGHT * n_bars : n_bars);
  double thickness = BAR_SHARE * fmin (height, tallest * canvas->font_size);
  double top = middle - thickness / 2, base = map_within (x, 0);
  GnStyle track = { .fill = gn_scene_get_theme (scene)->text, .is_accessory = TRUE };

  if (row->is_summary)
    gn_scene_add_line (
        scene, GN_NO_MARK,
        (GnPoint[]){ { area.x, gn_scene_snap (scene, middle - height / 2) },
                     { area.x + area.width, gn_scene_snap (scene, middle - height / 2) } },
        2, &(GnStyle){ .stroke = gn_scene_get_theme (scene)->axis });
  if (canvas->on_screen)
    {
      top = round (top);
      thickness = round (thickness);
    }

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
      /* A value of 0 must not look like a missing one. */
      if (n_bars > 1 && fabs (bar.width) < 2 * gn_scene_get_hairline (scene))
        bar.width = 2 * gn_scene_get_hairline (scene);
      if (n_bars == 1)
        dress_row (scene, row, &style);
      /* The hatching says that the range cuts the bar short. Series use it to differ. */
      if (n_bars == 1 && (value > x->fixed_max || value < x->fixed_min))
        style.hatch = GN_HATCH_RISING;
      gn_scene_add_rect (scene,
                         self->names->len > 0 ? (GnMark){ row->mark.item, series } : row->mark, bar,
                         &style);
      if (row->hatched > 0)
        {
          double start = map_within (x, value - row->hatched);

          gn_scene_add_rect (
              scene, row->mark, (GnRect){ start, bar.y, bar.x + bar.width - start, each },
              &(GnStyle){ style.fill, .hatch = GN_HATCH_FALLING, .is_accessory = TRUE });
        }
      if (self->names->len == 0 && self->kind != GN_BARS_CHANGES)
        gn_scene_add_target (scene, GN_TARGET_SERIES, x->quantity, NULL, &bar);
      if (error > 0 && isfinite (value))
        gn_scene_add_error_bar (scene, (GnPoint){ map_within (x, value - error), bar.y + each / 2 },
                                (GnPoint){ map_within (x, value + error), bar.y + each / 2 },
                                gn_scene_get_theme (scene)->text);
    }
  add_values (self, scene, x, lanes, row, (GnRect){ base, top, 0, thickness });
}

void
gn_bar_chart_add_legend (GnBarChart *self, GnScene *scene, GnFigure *figure, GArray *lanes,
                         GnRect *area)
{
  g_autofree GnLegendEntry *entries = g_new (GnLegendEntry, lanes->len + 2);
  GnLegendPlace place = gn_figure_get_legend (figure);
  guint n_entries = 0;

  for (guint i = 0; i < lanes->len && lanes->len > 1; i++)
    entries[n_entries++] =
        gn_legend_entry_for (scene, g_array_index (lanes, Lane, i).series,
                             &g_array_index (lanes, Lane, i).look, GN_SWATCH_BOX);
  if (self->hatch_name != NULL && !gn_scene_get_canvas (scene)->is_thumbnail)
    {
      GnLegendEntry *entry = &entries[n_entries++];

      *entry = (GnLegendEntry){ GN_NONE, .style = { g_array_index (lanes, Lane, 0).look.color,
                                                    .hatch = GN_HATCH_FALLING } };
      entry->name = gn_scene_rename (scene, GN_NONE, self->hatch_name, NULL, &entry->is_typed);
    }
  if (self->error_name != NULL && !gn_scene_get_canvas (scene)->is_thumbnail)
    entries[n_entries++] = gn_legend_entry_for_errors (scene, self->error_name);
  gn_legend_add (scene, place == GN_LEGEND_AUTO ? GN_LEGEND_BELOW : place, entries, n_entries, 0,
                 area);
}

/* The value's label stands after the longest bar, and may use what is left of the track. */
static void
include_row (GnBarChart *self, GnScene *scene, GArray *lanes, GnAxis *x, const GnBarRow *row)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  double spare = self->kind == GN_BARS_SHARES
                     ? fmax (1 - row->reach / 100, 0) * LEAST_TRACK * canvas->width
                     : 0;

  for (guint series = 0; series < gn_bar_chart_count_bars (self); series++)
    {
      g_autoptr (GnLabel) label = make_value_label (self, scene, lanes, row, series);

      gn_axis_include (x, row->values[series]);
      gn_axis_include_base (x, row->values[series] + row->errors[series]);
      if (gn_bar_chart_is_signed (self))
        gn_axis_include_base (x, row->values[series] - row->errors[series]);
      if (label != NULL)
        x->end_room = fmax (x->end_room, label->width + VALUE_GAP * canvas->font_size - spare);
    }
}

/* On paper each bar has its own value if the rows are tall enough. Values that would take the room
 * of the bars are left to the axis. */
void
gn_bar_chart_include_rows (GnBarChart *self, GnScene *scene, GArray *lanes, GnAxis *x, GArray *rows,
                           GnRect area)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  GnValues wanted = gn_figure_get_choice (gn_scene_get_figure (scene), "values");
  double height = (area.height / canvas->font_size - GN_BAR_AXIS_HEIGHT) / rows->len;
  GnBarValues shown =
      wanted == GN_VALUES_OFF ? GN_BAR_VALUES_NONE
      : !canvas->on_screen && lanes->len > 1 && height >= GN_BAR_LABELLED_HEIGHT * lanes->len
          ? GN_BAR_VALUES_OF_BARS
          : GN_BAR_VALUES_OF_ROW;

  for (guint i = 0; i < rows->len; i++)
    {
      g_array_index (rows, GnBarRow, i).shown = shown;
      g_array_index (rows, GnBarRow, i).unit = x->fixed_unit;
      include_row (self, scene, lanes, x, gn_bar_row_at (rows, i));
    }
  if (canvas->on_screen || wanted == GN_VALUES_ON || x->end_room <= MAX_VALUE_SHARE * area.width)
    return;
  x->end_room = 0;
  for (guint i = 0; i < rows->len; i++)
    g_array_index (rows, GnBarRow, i).shown = GN_BAR_VALUES_NONE;
}
