#include "config.h"

#include "charts/bars/gn-work-chart.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/axes/gn-axes.h"
#include "charts/scene/gn-legend.h"

/* Lengths are in font sizes. */
#define MIN_SLOT 0.16
#define MIN_SLOT_WITH_GAP 0.5
#define MAX_BAR_WIDTH 7.0
#define POINTER_SIZE 0.75
#define POINTER_ROOM 2.3
#define BAR_SHARE 0.8 /* of its slot */
#define CAUSE_STYLE 5

/* From the bottom up, and then the line. */
typedef enum
{
  LAYER_CAUSE,
  LAYER_WORK,
  LAYER_WAITING,
  LAYER_MEAN,
} Layer;

struct _GnWorkChart
{
  GnChart parent_instance;

  char *x_quantity, *quantity, *unit;
  GStrv names;
  guint first;
  GArray *columns; /* GnWorkColumn */
  double mean;
  guint32 slowest;
  char *slowest_label, *cause;
};

G_DEFINE_TYPE (GnWorkChart, gn_work_chart, GN_TYPE_CHART)

static double
measure_pointer (GnScene *scene)
{
  return (gn_scene_get_canvas (scene)->is_thumbnail ? 1.3 * POINTER_SIZE : POINTER_ROOM) *
         gn_scene_get_em (scene);
}

static const GnWorkColumn *
column_at (GnWorkChart *self, guint index)
{
  return &g_array_index (self->columns, GnWorkColumn, index);
}

#define N_LAYERS (LAYER_MEAN + 1)

/* A layer that is not there has no name. */
static void
dress_layers (GnWorkChart *self, GnScene *scene, GnLook *looks)
{
  const GnTheme *theme = gn_scene_get_theme (scene);

  looks[LAYER_CAUSE] = (GnLook){ self->cause, gn_palette_color (CAUSE_STYLE) };
  looks[LAYER_WORK] =
      (GnLook){ self->cause != NULL ? _ ("Other work") : _ ("Work"), theme->accent };
  looks[LAYER_WAITING] = (GnLook){ NULL, theme->neutral };
  looks[LAYER_MEAN] =
      (GnLook){ isnan (self->mean) ? NULL : _ ("Mean work"), theme->text, .dash = GN_DASH_DASHED,
                .line_width = 0.1 * gn_scene_get_em (scene) };
  for (guint i = 0; i < self->columns->len && looks[LAYER_WAITING].name == NULL; i++)
    if (column_at (self, i)->waiting > 0)
      looks[LAYER_WAITING].name = _ ("Waiting");
  for (Layer layer = 0; layer < N_LAYERS; layer++)
    looks[layer] = gn_scene_dress_series (scene, layer, looks[layer],
                                          layer == LAYER_MEAN ? GN_HAS_LINE : GN_HAS_AREA);
}

/* On screen a mark stands for a whole column; in a figure, its group says what to edit. */
static guint32
group_of (GnScene *scene, Layer layer)
{
  return gn_scene_get_canvas (scene)->on_screen ? GN_NONE : layer;
}

static void
add_legend (GnScene *scene, GnFigure *figure, const GnLook *looks, GnRect *area)
{
  GnLegendEntry entries[N_LAYERS];
  guint n_entries = 0;

  for (guint layer = N_LAYERS; layer-- > 0;)
    if (looks[layer].name != NULL)
      entries[n_entries++] =
          gn_legend_entry_for (scene, group_of (scene, layer), &looks[layer],
                               layer == LAYER_MEAN ? GN_SWATCH_LINE : GN_SWATCH_BOX);
  gn_legend_add (scene, gn_figure_get_legend (figure), entries, n_entries, 0, area);
}

static void
add_column (GnScene *scene, const GnLook *looks, const GnAxis *y, const GnWorkColumn *column,
            double left, double right)
{
  const double tops[] = { column->in_cause, column->work, column->work + column->waiting };
  GnMark mark = { column->item, GN_NONE };
  double base = gn_axis_map_clamped (y, 0), bottom = base;

  for (Layer layer = 0; layer < G_N_ELEMENTS (tops) && isfinite (tops[layer]); layer++)
    {
      double top = gn_axis_map_clamped (y, tops[layer]);
      GnStyle style = { .fill = looks[layer].color, .hatch = looks[layer].hatch };

      style.is_accessory = TRUE;
      if (top < bottom)
        gn_scene_add_rect (scene, (GnMark){ column->item, group_of (scene, layer) },
                           (GnRect){ left, top, right - left, bottom - top }, &style);
      bottom = fmin (bottom, top);
    }
  if (gn_scene_get_canvas (scene)->on_screen)
    gn_scene_add_rect (scene, mark, (GnRect){ left, bottom, right - left, base - bottom },
                       &(GnStyle){ 0 });
}

static void
add_pointer (GnWorkChart *self, GnScene *scene, GnRect plot, GnPoint tip)
{
  double size = POINTER_SIZE * gn_scene_get_em (scene);
  GnLabel *label = gn_scene_get_canvas (scene)->is_thumbnail
                       ? NULL
                       : gn_label_new_fitted (scene, self->slowest_label,
                                              (GnFont){ .scale = 0.92, .bold = TRUE }, plot.width);

  gn_scene_add_marker (scene, GN_NO_MARK, GN_MARKER_TRIANGLE_DOWN,
                       (GnPoint){ tip.x, tip.y - 0.7 * size }, size,
                       &(GnStyle){ .fill = gn_scene_get_theme (scene)->text });
  if (label != NULL)
    gn_scene_add_label (
        scene, label,
        (GnPoint){ CLAMP (tip.x - label->width / 2, plot.x, plot.x + plot.width - label->width),
                   tip.y - 1.3 * size - label->height / 2 },
        0, 0);
}

/* Returns: of the columns from @first up to @end, the slowest or else the one with most work */
static const GnWorkColumn *
choose_column (GnWorkChart *self, guint first, guint end)
{
  const GnWorkColumn *chosen = column_at (self, first);

  for (guint i = first + 1; i < end && chosen->item != self->slowest; i++)
    if (column_at (self, i)->item == self->slowest || column_at (self, i)->work > chosen->work ||
        isnan (chosen->work))
      chosen = column_at (self, i);
  return chosen;
}

static void
add_columns (GnWorkChart *self, GnScene *scene, const GnLook *looks, const GnAxes *axes,
             GnRect plot, double highest)
{
  double origin = axes->x->kind == GN_AXIS_CATEGORIES ? 0 : self->first;
  double slot = gn_axis_map (axes->x, origin + 1) - gn_axis_map (axes->x, origin);
  guint start, n_shown = gn_axis_count_slots (axes->x, &start);
  guint step = CLAMP (ceil (MIN_SLOT * gn_scene_get_em (scene) / slot), 1, n_shown);
  gboolean on_screen = gn_scene_get_canvas (scene)->on_screen;
  double gap = slot < MIN_SLOT_WITH_GAP * gn_scene_get_em (scene)
                   ? 0
                   : slot - fmin (BAR_SHARE * slot, MAX_BAR_WIDTH * gn_scene_get_em (scene));

  for (guint first = start; first < start + n_shown; first += step)
    {
      guint end = MIN (first + step, start + n_shown);
      const GnWorkColumn *column = choose_column (self, first, end);
      double left = gn_axis_map (axes->x, origin + first - 0.5) + gap / 2;
      double right = gn_axis_map (axes->x, origin + end - 0.5) - gap / 2;

      right = fmax (right, left + MIN_SLOT * gn_scene_get_em (scene));
      if (column->item == self->slowest)
        add_pointer (self, scene, plot,
                     (GnPoint){ (left + right) / 2, fmax (gn_axis_map (axes->y, highest),
                                                          plot.y + measure_pointer (scene)) });
      /* Off the pixel grid, the next column covers the seam. */
      if (on_screen)
        add_column (scene, looks, axes->y, column, round (left), round (right));
      else
        add_column (
            scene, looks, axes->y, column, left,
            right + (gap == 0 && end < start + n_shown ? MIN_SLOT * gn_scene_get_em (scene) : 0));
    }
}

/* Returns: (transfer full) */
static char *
name_x_axis (GnWorkChart *self, GnScene *scene, guint n_shown, double width)
{
  if (n_shown * MIN_SLOT * gn_scene_get_em (scene) <= width ||
      gn_scene_get_canvas (scene)->is_thumbnail)
    return g_strdup (self->x_quantity);
  /* Translators: %s is "Rank" or "Thread" */
  return g_strdup_printf (_ ("%s (busiest of its neighbors)"), self->x_quantity);
}

static GnAxis *
make_x_axis (GnWorkChart *self)
{
  GnAxis *x = gn_axis_new (self->names != NULL ? GN_AXIS_CATEGORIES : GN_AXIS_LINEAR,
                           self->x_quantity, NULL);

  x->categories = (const char *const *) self->names;
  x->n_categories = self->names != NULL ? self->columns->len : 0;
  x->is_whole = x->has_slots = x->is_tight = x->has_no_grid = TRUE;
  if (self->names == NULL)
    {
      gn_axis_include (x, self->first - 0.5);
      gn_axis_include (x, self->first + self->columns->len - 0.5);
    }
  return x;
}

static void
gn_work_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnWorkChart *self = GN_WORK_CHART (chart);
  g_autofree char *x_name = NULL;
  g_autoptr (GnAxis) x = make_x_axis (self);
  g_autoptr (GnAxis) y = gn_axis_new (GN_AXIS_LINEAR, self->quantity, self->unit);
  GnAxes axes = { x, y };
  GnLook looks[N_LAYERS];
  const GnLook *mean = &looks[LAYER_MEAN];
  double highest = 0, level;
  guint first, n_shown;
  GnRect plot;

  if (self->columns->len == 0)
    {
      gn_scene_add_message (scene, area, _ ("Nothing to show"));
      return;
    }

  gn_axis_zoom (x, figure);
  n_shown = gn_axis_count_slots (x, &first);
  x_name = name_x_axis (self, scene, n_shown, area.width);
  dress_layers (self, scene, looks);
  add_legend (scene, figure, looks, &area);
  y->is_linear_only = TRUE;
  gn_axis_apply_figure (x, figure, GN_AXIS_X | GN_AXIS_TAKES_LABEL);
  for (guint i = first; i < first + n_shown; i++)
    highest = fmax (highest, column_at (self, i)->work + fmax (column_at (self, i)->waiting, 0));
  gn_axis_include (y, 0);
  gn_axis_include (y, highest);
  y->is_tight = TRUE;
  y->end_room = self->slowest != GN_NONE ? measure_pointer (scene) : gn_scene_get_em (scene) / 2;
  x->fixed_label = x->fixed_label != NULL ? x->fixed_label : x_name;
  gn_axis_apply_figure (y, figure, GN_AXIS_Y | GN_AXIS_TAKES_LABEL | GN_AXIS_TAKES_RANGE);
  if (!gn_axes_measure (&axes, scene, area, &plot) || plot.height < 1.5 * y->end_room)
    {
      gn_scene_give_up (scene, area);
      return;
    }

  gn_axes_add (&axes, scene, area, plot);
  gn_scene_add_viewport (scene, &(GnViewport){ plot, gn_axis_get_map (x) });
  add_columns (self, scene, looks, &axes, plot, highest);
  level = gn_axis_map (y, self->mean);
  if (level >= y->end && level <= y->start)
    gn_scene_add_line (scene, GN_NO_MARK,
                       (GnPoint[]){ { plot.x, level }, { plot.x + plot.width, level } }, 2,
                       &(GnStyle){ .stroke = mean->color, mean->line_width, mean->dash });
}

static gboolean
gn_work_chart_lights (GnChart *chart, GnMark focus, GnMark other)
{
  return focus.item == other.item;
}

static void
gn_work_chart_finalize (GObject *object)
{
  GnWorkChart *self = GN_WORK_CHART (object);

  g_free (self->x_quantity);
  g_free (self->quantity);
  g_free (self->unit);
  g_strfreev (self->names);
  g_array_unref (self->columns);
  g_free (self->slowest_label);
  g_free (self->cause);

  G_OBJECT_CLASS (gn_work_chart_parent_class)->finalize (object);
}

static void
gn_work_chart_class_init (GnWorkChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_work_chart_finalize;
  GN_CHART_CLASS (klass)->layout = gn_work_chart_layout;
  GN_CHART_CLASS (klass)->lights = gn_work_chart_lights;
}

static void
gn_work_chart_init (GnWorkChart *self)
{
  self->columns = g_array_new (FALSE, FALSE, sizeof (GnWorkColumn));
  self->mean = NAN;
  self->slowest = GN_NONE;
}

GnWorkChart *
gn_work_chart_new (const char *x_quantity, const char *const *names, guint first,
                   const char *quantity, const char *unit)
{
  GnWorkChart *self = g_object_new (GN_TYPE_WORK_CHART, NULL);

  self->x_quantity = g_strdup (x_quantity);
  self->names = g_strdupv ((char **) names);
  self->first = first;
  self->quantity = g_strdup (quantity);
  self->unit = g_strdup (unit);
  return self;
}

void
gn_work_chart_add_column (GnWorkChart *self, const GnWorkColumn *column)
{
  g_array_append_vals (self->columns, column, 1);
}

void
gn_work_chart_set_mean (GnWorkChart *self, double mean)
{
  self->mean = mean;
}

void
gn_work_chart_set_slowest (GnWorkChart *self, guint32 item, const char *label, const char *cause)
{
  g_return_if_fail (self->slowest == GN_NONE);

  self->slowest = item;
  self->slowest_label = g_strdup (label);
  self->cause = g_strdup (cause);
}
