#include "config.h"

#include "charts/bars/gn-grouped-bars.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/axes/gn-axes.h"
#include "charts/scene/gn-legend.h"
#include "model/gn-format.h"

/* Lengths are in font sizes. */
#define MIN_ROW 1.25
#define MIN_BAR 0.25
#define MAX_SCREEN_ROW 2.6
#define AXIS_HEIGHT 3.4
#define VALUE_GAP 0.4
#define VALUE_SCALE 0.85
#define BAR_SHARE 0.72  /* of its row */
#define LEAST_TRACK 0.3 /* of the canvas */
#define TRACK_OPACITY 0.06

typedef struct
{
  guint32 item;
  char *name;
  double *values;
  double reach; /* of its longest bar; -1 if it has none */
  GnTooltip *tooltip;
} Row;

struct _GnGroupedBars
{
  GnChart parent_instance;

  GnBarsKind kind;
  char *quantity;
  GPtrArray *names; /* by series */
  GArray *styles;   /* guint, likewise */
  GPtrArray *rows;
};

G_DEFINE_TYPE (GnGroupedBars, gn_grouped_bars, GN_TYPE_CHART)

static GnStyle
get_style (GnGroupedBars *self, GnScene *scene, guint series, double value)
{
  guint style = g_array_index (self->styles, guint, series);

  if (self->names->len > 1)
    return gn_scene_style_area (scene, style);
  if (self->kind == GN_BARS_CHANGES)
    return (GnStyle){ .fill = gn_color_for_change (value, gn_scene_get_canvas (scene)->dark) };
  return (GnStyle){ .fill = gn_scene_get_theme (scene)->accent };
}

static char *
format_value (GnGroupedBars *self, double value)
{
  if (self->kind == GN_BARS_AMOUNTS)
    return gn_format_number (value, 0);
  return self->kind == GN_BARS_SHARES ? gn_format_percent (value) : gn_format_change (value);
}

/* Two series read as before and after; more have no room for their numbers.
 * Returns: (transfer full) (nullable) */
static GnLabel *
make_value_label (GnGroupedBars *self, GnScene *scene, const Row *row)
{
  GnFont font = { .scale = VALUE_SCALE, .color = gn_scene_get_theme (scene)->dim_text };
  g_autofree char *first = format_value (self, row->values[0]);
  g_autofree char *last = format_value (self, row->values[self->names->len - 1]);
  g_autofree char *both =
      g_strconcat (first, self->kind == GN_BARS_CHANGES ? ", " : " → ", last, NULL);

  if (self->names->len > 2)
    return NULL;
  return gn_label_new (scene, g_str_equal (first, last) ? first : both, font);
}

static void
add_row (GnGroupedBars *self, GnScene *scene, const GnAxes *axes, GnRect area, guint index,
         const Row *row)
{
  const GnAxis *x = axes->x;
  double em = gn_scene_get_canvas (scene)->font_size;
  double middle = gn_axis_map (axes->y, index);
  double height = gn_axis_map (axes->y, index + 1) - middle;
  double thickness = BAR_SHARE * fmin (height, (1.5 + self->names->len) * em);
  double top = middle - thickness / 2, each = thickness / self->names->len;
  double base = CLAMP (gn_axis_map (x, 0), x->start, x->end), right = base;
  GnStyle track = { .fill = gn_scene_get_theme (scene)->text, .is_accessory = TRUE };

  gn_scene_add_rect (scene, (GnMark){ row->item, GN_NONE },
                     (GnRect){ area.x, middle - height / 2, area.width, height },
                     &(GnStyle){ .is_accessory = TRUE });
  track.fill.alpha = TRACK_OPACITY;
  if (self->kind == GN_BARS_SHARES)
    gn_scene_add_rect (scene, (GnMark){ row->item, GN_NONE },
                       (GnRect){ base, top, fmin (gn_axis_map (x, 100), x->end) - base, thickness },
                       &track);
  for (guint series = 0; series < self->names->len; series++)
    {
      double tip = CLAMP (gn_axis_map (x, row->values[series]), x->start, x->end);
      GnStyle style = get_style (self, scene, series, row->values[series]);

      gn_scene_add_rect (scene, (GnMark){ row->item, series },
                         (GnRect){ base, top + series * each, tip - base, each }, &style);
      right = fmax (right, tip);
    }
  gn_scene_add_label (scene, make_value_label (self, scene, row),
                      (GnPoint){ right + VALUE_GAP * em, middle }, 0, 0);
}

static void
add_legend (GnGroupedBars *self, GnScene *scene, GnFigure *figure, GnRect *area)
{
  g_autofree GnLegendEntry *entries = g_new (GnLegendEntry, self->names->len);
  GnLegendPlace place = gn_figure_get_legend (figure);

  for (guint i = 0; i < self->names->len; i++)
    entries[i] =
        (GnLegendEntry){ i, self->names->pdata[i], .style = get_style (self, scene, i, 0) };
  gn_legend_add (scene, place == GN_LEGEND_AUTO ? GN_LEGEND_BELOW : place, entries,
                 self->names->len, 0, area);
}

static int
compare_reaches (gconstpointer a, gconstpointer b)
{
  double first = (*(Row *const *) a)->reach, second = (*(Row *const *) b)->reach;

  return (first < second) - (first > second);
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  guint32 first = (*(Row *const *) a)->item, second = (*(Row *const *) b)->item;

  return (first > second) - (first < second);
}

/* Says so at the top of @area if rows are left out. Returns: (transfer container) */
static GPtrArray *
choose_rows (GnGroupedBars *self, GnScene *scene, GnRect *area)
{
  double em = gn_scene_get_canvas (scene)->font_size;
  double n_fitting = (area->height / em - AXIS_HEIGHT) / fmax (MIN_ROW, MIN_BAR * self->names->len);
  GnFont font = { .scale = VALUE_SCALE, .color = gn_scene_get_theme (scene)->dim_text };
  GPtrArray *rows = g_ptr_array_new ();
  g_autofree char *text = NULL;

  for (guint i = 0; i < self->rows->len; i++)
    g_ptr_array_add (rows, self->rows->pdata[i]);
  if (rows->len <= n_fitting)
    return rows;

  g_ptr_array_sort (rows, compare_reaches);
  g_ptr_array_set_size (rows, MAX (n_fitting - 1, 0));
  g_ptr_array_sort (rows, compare_items);
  /* Translators: how many rows of bars are shown, and how many there are. */
  text = g_strdup_printf (_ ("Largest %u of %u"), rows->len, self->rows->len);
  gn_scene_add_label (scene, gn_label_new_fitted (scene, text, font, area->width),
                      (GnPoint){ area->x + area->width, area->y + 0.5 * em }, 1, 0);
  area->y += MIN_ROW * em;
  area->height -= MIN_ROW * em;
  return rows;
}

/* The value's label stands after the longest bar, and may use what is left of the track. */
static void
include_row (GnGroupedBars *self, GnScene *scene, GnAxis *x, const Row *row)
{
  g_autoptr (GnLabel) label = make_value_label (self, scene, row);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  double spare = self->kind == GN_BARS_SHARES
                     ? fmax (1 - row->reach / 100, 0) * LEAST_TRACK * canvas->width
                     : 0;

  for (guint series = 0; series < self->names->len; series++)
    gn_axis_include (x, row->values[series]);
  if (label != NULL)
    x->end_room = fmax (x->end_room, label->width + VALUE_GAP * canvas->font_size - spare);
}

static void
gn_grouped_bars_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnGroupedBars *self = GN_GROUPED_BARS (chart);
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  g_autoptr (GnAxis) x = gn_axis_new (GN_AXIS_LINEAR, self->quantity, "");
  g_autoptr (GnAxis) y = gn_axis_new (GN_AXIS_CATEGORIES, NULL, NULL);
  g_autofree const char **names = g_new (const char *, self->rows->len);
  g_autoptr (GPtrArray) rows = NULL;
  GnAxes axes = { x, y };
  GnRect plot;

  if (canvas->on_screen)
    area.height = fmin (
        area.height, (self->rows->len * fmax (MAX_SCREEN_ROW, self->names->len) + 2 * AXIS_HEIGHT) *
                         canvas->font_size);
  if (self->names->len > 1)
    add_legend (self, scene, figure, &area);
  rows = choose_rows (self, scene, &area);

  gn_axis_include (x, 0);
  gn_axis_include (x, self->kind == GN_BARS_SHARES ? 100 : 0);
  for (guint i = 0; i < rows->len; i++)
    {
      names[i] = ((const Row *) rows->pdata[i])->name;
      include_row (self, scene, x, rows->pdata[i]);
    }
  x->is_tight = TRUE;
  x->has_no_grid = TRUE;
  y->categories = names;
  y->n_categories = rows->len;
  gn_axis_apply_figure (x, figure, "x-label", TRUE);
  gn_axis_apply_figure (y, figure, "y-label", FALSE);
  if (rows->len == 0 || !gn_axes_measure (&axes, scene, area, &plot))
    {
      gn_scene_add_message (scene, area, _ ("Too small to draw"));
      return;
    }

  gn_axes_add (&axes, scene, area, plot);
  for (guint i = 0; i < rows->len; i++)
    add_row (self, scene, &axes, area, i, rows->pdata[i]);
}

static GnTooltip *
gn_grouped_bars_describe (GnChart *chart, GnMark mark)
{
  GnGroupedBars *self = GN_GROUPED_BARS (chart);

  if (mark.item == GN_NONE && mark.group < self->names->len)
    return gn_tooltip_new (self->names->pdata[mark.group]);
  for (guint i = 0; i < self->rows->len; i++)
    if (((const Row *) self->rows->pdata[i])->item == mark.item)
      return gn_tooltip_copy (((const Row *) self->rows->pdata[i])->tooltip);
  return NULL;
}

/* A bar lights its whole row, and a legend entry its series. */
static gboolean
gn_grouped_bars_lights (GnChart *chart, GnMark focus, GnMark other)
{
  return focus.item != GN_NONE ? focus.item == other.item : gn_mark_covers (focus, other);
}

static void
gn_grouped_bars_finalize (GObject *object)
{
  GnGroupedBars *self = GN_GROUPED_BARS (object);

  g_free (self->quantity);
  g_ptr_array_unref (self->names);
  g_array_unref (self->styles);
  g_ptr_array_unref (self->rows);

  G_OBJECT_CLASS (gn_grouped_bars_parent_class)->finalize (object);
}

static void
gn_grouped_bars_class_init (GnGroupedBarsClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_grouped_bars_finalize;
  GN_CHART_CLASS (klass)->layout = gn_grouped_bars_layout;
  GN_CHART_CLASS (klass)->describe = gn_grouped_bars_describe;
  GN_CHART_CLASS (klass)->lights = gn_grouped_bars_lights;
}

static void
free_row (gpointer data)
{
  Row *row = data;

  g_free (row->name);
  g_free (row->values);
  gn_tooltip_free (row->tooltip);
  g_free (row);
}

static void
gn_grouped_bars_init (GnGroupedBars *self)
{
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->styles = g_array_new (FALSE, FALSE, sizeof (guint));
  self->rows = g_ptr_array_new_with_free_func (free_row);
}

GnGroupedBars *
gn_grouped_bars_new (GnBarsKind kind, const char *quantity)
{
  GnGroupedBars *self = g_object_new (GN_TYPE_GROUPED_BARS, NULL);

  self->kind = kind;
  self->quantity = g_strdup (quantity);
  return self;
}

void
gn_grouped_bars_add_series (GnGroupedBars *self, const char *name, guint style)
{
  g_return_if_fail (self->rows->len == 0);

  g_ptr_array_add (self->names, g_strdup (name));
  g_array_append_val (self->styles, style);
}

GnTooltip *
gn_grouped_bars_add_row (GnGroupedBars *self, guint32 item, const char *name, const double *values)
{
  Row *row = g_new (Row, 1);

  *row =
      (Row){ item, g_strdup (name), g_new (double, self->names->len), -1, gn_tooltip_new (name) };
  for (guint series = 0; series < self->names->len; series++)
    {
      row->values[series] = values[series];
      row->reach = fmax (row->reach, fabs (values[series]));
    }
  g_ptr_array_add (self->rows, row);
  return row->tooltip;
}
