/* How the xy chart's series look, and the legend that says so. */

#include "config.h"

#include <math.h>

#include "charts/lines/gn-line-chart-private.h"
#include "charts/scene/gn-scene-private.h"

/* Lengths are in font sizes. */
#define LINE_WIDTH 0.14
#define FIT_WIDTH 0.11
#define FLAG_WIDTH 0.8
#define MARKER_SIZE 0.52
#define NARROW_CHART 42.0 /* has no room for a legend at its side */
#define LARGE_FIGURE (29.0 * 29)

#define MANY_SERIES 12
#define CROWDED_WEIGHT 0.72
#define FLAG_OPACITY 0.4
#define PALLOR 0.65
#define N_DASHES (GN_DASH_DASH_DOT + 1)

/* Markers change with every look, so that series differ in grey print too. */
static GnLook
get_own_look (const GnSeries *series, GnScene *scene, double weight)
{
  guint round = series->style / GN_PALETTE_SIZE;
  /* The order of the clearest colours is its own inverse, so they get the clearest markers. */
  guint rank = gn_palette_rank_style (series->style % GN_PALETTE_SIZE);
  gboolean has_own_shape = series->parent == NULL && !series->is_plain && !series->is_faint;
  GnLook look = { series->name,
                  .line_width = weight *
                                (series->is_fit || series->is_pale ? FIT_WIDTH : LINE_WIDTH) *
                                gn_scene_get_em (scene) };

  if (series->is_faint)
    look.color =
        gn_color_mix (gn_scene_get_theme (scene)->dim_text, gn_scene_get_theme (scene)->background,
                      series->is_pale ? PALLOR : 0);
  else if (series->is_plain)
    look.color = gn_scene_get_theme (scene)->accent;
  else if (series->draw == GN_DRAW_BARS)
    look.color = gn_palette_color (series->style);
  else
    look.color = gn_palette_line_color (series->style, gn_scene_get_canvas (scene)->dark);
  look.hatch = gn_scene_style_area (scene, series->style + series->variant * GN_PALETTE_SIZE).hatch;
  look.dash = (series->variant + (has_own_shape ? round : 0)) % N_DASHES;
  look.marker = (series->variant + (has_own_shape ? rank + round : 0)) % GN_MARKER_NONE;
  /* The outline of a cross is a tangle. */
  if (series->is_scaled)
    look.marker = series->variant % GN_MARKER_PLUS;
  return look;
}

static GnTraits
get_traits (const GnSeries *series)
{
  static const GnTraits by_draw[] = {
    [GN_DRAW_LINE_AND_POINTS] = GN_HAS_LINE | GN_HAS_MARKER,
    [GN_DRAW_LINE] = GN_HAS_LINE,
    [GN_DRAW_POINTS] = GN_HAS_MARKER,
    [GN_DRAW_BARS] = GN_HAS_AREA,
    [GN_DRAW_BAND] = 0,
  };

  return by_draw[series->draw] | (series->name != NULL ? GN_HAS_ORDER : 0);
}

typedef struct
{
  GnLineChart *chart;
  guint *ranks;
} Sorting;

/* Parents come before all children. */
static int
compare_series (gconstpointer a, gconstpointer b, gpointer data)
{
  const Sorting *sorting = data;
  guint first = *(const guint *) a, second = *(const guint *) b;
  int generation = (gn_line_chart_get_series (sorting->chart, first)->parent != NULL) -
                   (gn_line_chart_get_series (sorting->chart, second)->parent != NULL);

  return generation != 0 ? generation : GN_COMPARE (sorting->ranks[first], sorting->ranks[second]);
}

static GArray *
order_series (GnLineChart *chart, GnFigure *figure)
{
  GArray *order = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autofree guint *ranks = g_new (guint, chart->series->len);

  for (guint i = 0; i < chart->series->len; i++)
    {
      ranks[i] = gn_figure_get_rank (figure, gn_line_chart_get_series (chart, i)->name);
      g_array_append_val (order, i);
    }
  g_array_sort_with_data (order, compare_series, &(Sorting){ chart, ranks });
  return order;
}

/* In gray, the dash tells parents apart if markers can tell their children. */
static GnLook
dress_child (GnScene *scene, guint index, const GnSeries *series, GnLook own, const GnLook *parent)
{
  GnLook look;

  own.color = parent->color;
  own.line_width = series->is_fit ? own.line_width : parent->line_width;
  look = gn_scene_dress_series (scene, index, own, get_traits (series));
  if (gn_scene_get_canvas (scene)->is_gray)
    look.color = parent->color;
  if (gn_scene_get_canvas (scene)->is_gray && series->draw == GN_DRAW_LINE_AND_POINTS)
    look.dash = parent->dash;
  return look;
}

static gpointer
style_key (const GnSeries *series)
{
  return GUINT_TO_POINTER ((series->style * 31 + series->variant) * 2 + series->is_plain);
}

static void
dress_all (GnPens *self, GnLineChart *chart, GnScene *scene)
{
  g_autoptr (GHashTable) by_name = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) by_style = g_hash_table_new (NULL, NULL);

  for (guint i = 0; i < self->order->len; i++)
    {
      guint index = g_array_index (self->order, guint, i);
      const GnSeries *series = gn_line_chart_get_series (chart, index);
      const GnLook *parent =
          series->parent != NULL ? g_hash_table_lookup (by_name, series->parent) : NULL;
      GnLook *look = &self->looks[index];

      if (series->name == NULL || series->is_off)
        continue;
      *look = parent != NULL ? dress_child (scene, index, series, *look, parent)
                             : gn_scene_dress_series (scene, index, *look, get_traits (series));
      if (parent == NULL)
        g_hash_table_insert (by_name, (char *) series->name, look);
      g_hash_table_insert (by_style, style_key (series), look);
    }
  for (guint i = 0; i < chart->series->len; i++)
    {
      const GnSeries *series = gn_line_chart_get_series (chart, i);
      const GnLook *twin = g_hash_table_lookup (by_style, style_key (series));

      if (series->name == NULL && twin != NULL)
        self->looks[i] = *twin;
      else if (series->name == NULL && series->is_plain && chart->n_rows > 0)
        {
          /* A lone series goes by what it shows. */
          self->looks[i].name = chart->y_axes[0].quantity;
          self->looks[i] = gn_scene_dress_series (scene, i, self->looks[i], get_traits (series));
        }
    }
}

static GnPens
make_plain_pens (GnLineChart *chart, GnScene *scene)
{
  GnPens self = { g_new (GnLook, chart->series->len) };
  guint n_named = 0;
  double weight;

  for (guint i = 0; i < chart->series->len; i++)
    n_named += gn_line_chart_get_series (chart, i)->name != NULL;
  self.is_crowded = n_named > MANY_SERIES;
  weight = self.is_crowded ? CROWDED_WEIGHT : 1;
  self.marker_size = weight * MARKER_SIZE * gn_scene_get_em (scene);
  for (guint i = 0; i < chart->series->len; i++)
    self.looks[i] = get_own_look (gn_line_chart_get_series (chart, i), scene, weight);
  self.order = order_series (chart, gn_scene_get_figure (scene));
  return self;
}

GnPens
gn_pens_make (GnLineChart *chart, GnScene *scene)
{
  GnPens self = make_plain_pens (chart, scene);

  dress_all (&self, chart, scene);
  self.guide =
      (GnLook){ chart->key_names[GN_KEY_GUIDE], gn_scene_get_theme (scene)->dim_text,
                .dash = GN_DASH_DASHED, .line_width = GN_GUIDE_WIDTH * gn_scene_get_em (scene) };
  self.guide = gn_scene_dress_series (scene, chart->series->len, self.guide, GN_HAS_LINE);
  return self;
}

void
gn_pens_clear (GnPens *self)
{
  g_free (self->looks);
  g_array_unref (self->order);
}

/* The colour of a child is its parent's to explain. */
static GnLegendEntry
entry_for (GnLineChart *self, GnScene *scene, guint index, GnLook look)
{
  static const GnSwatch swatches[] = {
    [GN_DRAW_LINE_AND_POINTS] = GN_SWATCH_LINE_AND_MARKER,
    [GN_DRAW_LINE] = GN_SWATCH_LINE,
    [GN_DRAW_POINTS] = GN_SWATCH_MARKER,
    [GN_DRAW_BARS] = GN_SWATCH_BOX,
    [GN_DRAW_BAND] = GN_SWATCH_BOX,
  };
  const GnSeries *series = gn_line_chart_get_series (self, index);
  GnSwatch swatch = swatches[series->draw];
  GnLegendEntry entry;

  if (series->parent != NULL &&
      gn_figure_get_for (gn_scene_get_figure (scene), "color", series->name) == NULL)
    look.color = gn_scene_get_theme (scene)->dim_text;
  if (series->parent != NULL && swatch == GN_SWATCH_LINE_AND_MARKER &&
      gn_scene_get_canvas (scene)->is_gray)
    swatch = GN_SWATCH_MARKER;
  entry = gn_legend_entry_for (scene, index, &look, swatch);
  entry.detail = series->parent == NULL ? series->detail : NULL;
  entry.has_formula = series->is_fit;
  entry.is_off = series->is_off;
  if (series->draw == GN_DRAW_BAND)
    entry.style =
        (GnStyle){ .fill = gn_color_mix (gn_scene_get_theme (scene)->background, look.color,
                                         1 - pow (1 - GN_SPREAD_OPACITY, series->nesting + 1)) };
  return entry;
}

GnScene *
gn_line_chart_lay_out_swatch (GnLineChart *self, guint series, const GnCanvas *canvas)
{
  GnScene *scene = gn_scene_new (canvas);
  g_auto (GnPens) pens = make_plain_pens (self, scene);

  if (gn_line_chart_has_series (self, series))
    {
      GnLegendEntry entry = entry_for (self, scene, series, pens.looks[series]);

      gn_legend_add_swatch (scene, &entry);
    }
  return scene;
}

GnStyle
gn_flag_style (GnScene *scene)
{
  GnStyle style = { .stroke = gn_color_for_change (1, gn_scene_get_canvas (scene)->dark),
                    FLAG_WIDTH * gn_scene_get_em (scene) };

  style.stroke.alpha = FLAG_OPACITY;
  return style;
}

static GnLegendEntry
entry_for_key (GnScene *scene, GnKey key, guint32 group, const char *name)
{
  const GnTheme *theme = gn_scene_get_theme (scene);
  double width = GN_GUIDE_WIDTH * gn_scene_get_em (scene);
  const GnLegendEntry entries[] = {
    [GN_KEY_RING] = { GN_NONE, name, .swatch = GN_SWATCH_RING,
                      .style = { .stroke = theme->text, width } },
    [GN_KEY_BAND] = { GN_NONE, name,
                      .style.fill =
                          gn_color_mix (theme->background, theme->text, GN_BAND_OPACITY) },
    [GN_KEY_ERROR_BAR] = { GN_NONE, name, .style.stroke = theme->text,
                           .swatch = GN_SWATCH_ERROR_BAR },
    [GN_KEY_RANGE] = { GN_NONE, name, .style = gn_span_get_style (scene, GN_KEY_RANGE) },
    [GN_KEY_GAP] = { GN_NONE, name, .style = gn_span_get_style (scene, GN_KEY_GAP) },
    [GN_KEY_FLAG] = { GN_NONE, name, .style = gn_flag_style (scene), .swatch = GN_SWATCH_LINE },
  };
  GnLegendEntry entry = entries[key];

  entry.group = group;
  entry.name = gn_scene_rename (scene, group, name, NULL, &entry.is_typed);
  return entry;
}

void
gn_line_chart_add_legend (GnLineChart *self, GnScene *scene, const GnPens *pens, GnRect *area)
{
  g_autofree GnLegendEntry *entries = g_new (GnLegendEntry, self->series->len + GN_N_KEYS);
  g_autoptr (GHashTable) children = g_hash_table_new (g_str_hash, g_str_equal);
  GnLegendPlace place = gn_figure_get_legend (gn_scene_get_figure (scene));
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  gboolean has_list = FALSE;
  guint n_entries = 0;

  for (guint i = 0; i < pens->order->len; i++)
    {
      guint index = g_array_index (pens->order, guint, i);
      const GnSeries *series = gn_line_chart_get_series (self, index);

      has_list |= series->is_listed;
      /* On paper nothing can be switched back on. */
      if (series->name != NULL && !(canvas->on_screen ? series->is_listed : series->is_off) &&
          (series->parent == NULL || g_hash_table_add (children, (char *) series->name)))
        entries[n_entries++] = entry_for (self, scene, index, pens->looks[index]);
    }
  for (GnKey key = 0; key < GN_N_KEYS && !canvas->is_thumbnail; key++)
    if (self->key_names[key] != NULL)
      entries[n_entries++] =
          key == GN_KEY_GUIDE
              ? gn_legend_entry_for (scene, self->series->len, &pens->guide, GN_SWATCH_LINE)
              : entry_for_key (scene, key, self->series->len + key, self->key_names[key]);
  /* Formulas are worth their room only in a large figure; the table has them too. */
  for (guint i = 0; i < n_entries && !canvas->on_screen &&
                    area->width * area->height < LARGE_FIGURE * pow (canvas->font_size, 2);
       i++)
    if (entries[i].has_formula)
      entries[i].detail = NULL;
  /* On screen, only series light up. */
  for (guint i = 0; i < n_entries && canvas->on_screen; i++)
    if (entries[i].group >= self->series->len)
      entries[i].group = GN_NONE;
  if (place == GN_LEGEND_AUTO && canvas->on_screen &&
      (has_list || area->width < NARROW_CHART * canvas->font_size))
    place = GN_LEGEND_BELOW;
  gn_legend_add (scene, place, entries, n_entries, 0, area);
}
