#include "config.h"

#include "charts/gpu/gn-card-chart.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "charts/scene/gn-targets.h"

/* Lengths are in font sizes. */
#define MIN_WIDTH 26.0
#define MAX_WIDTH 48.0
#define NARROWEST 16.0
#define GAP 0.8
#define PADDING 0.7
#define LINE 1.4
#define REMARK_LINE 1.2
#define BAR_HEIGHT 0.6
#define MIN_TRACK 3.0
#define COUNT_HEIGHT 1.5

#define SMALL 0.92
#define HEAD_LINES 3
#define USUAL_REMARK_LINES 2
#define MAX_REMARK_LINES 12
#define FEW_ROWS 3
#define CARDS_ON_PAPER 3 /* in each column */

struct _GnCardChart
{
  GnChart parent_instance;

  guint n_items;
  GArray *cards;
  GPtrArray *tooltips;
  GStringChunk *texts;
};

G_DEFINE_TYPE (GnCardChart, gn_card_chart, GN_TYPE_CHART)

static const GnCard *
card_at (GnCardChart *self, guint index)
{
  return &g_array_index (self->cards, GnCard, index);
}

static double
get_card_height (guint n_remark_lines)
{
  return 2 * PADDING + (HEAD_LINES + GN_CARD_BARS) * LINE + n_remark_lines * REMARK_LINE;
}

static guint
count_columns (GnCardChart *self, GnFigure *figure, double width_in_em)
{
  guint stated = gn_figure_get_count (figure, "columns");
  double fitting = stated > 0 ? stated : floor ((width_in_em + GAP) / (MIN_WIDTH + GAP));

  return (guint) CLAMP (fitting, 1, MAX (self->cards->len, 1));
}

/* Takes a line off the top of @area. Returns: where its text starts */
static GnPoint
take_line (GnRect *area, double height)
{
  area->y += height;
  area->height -= height;
  return (GnPoint){ area->x, area->y - height / 2 };
}

static void
add_head (GnScene *scene, const GnCard *card, GnRect *area)
{
  const GnTheme *theme = gn_scene_get_theme (scene);
  double em = gn_scene_get_em (scene), room = area->width;
  GnFont title = { .bold = TRUE };
  GnRect box = { area->x, area->y, area->width, LINE * em };
  const char *name = gn_scene_rename (scene, GN_NONE, card->name, &box, &title.is_typed);
  GnPoint at = take_line (area, LINE * em);

  gn_scene_add_label (scene, gn_label_new_fitted (scene, name, title, room), at, 0, 0);
  at = take_line (area, LINE * em);
  if (card->change != NULL)
    {
      GnColor color = gn_color_for_change (card->change_percent, gn_scene_get_canvas (scene)->dark);
      GnLabel *change = gn_label_new (scene, card->change, (GnFont){ SMALL, TRUE, color });

      room -= change->width + GAP * em;
      gn_scene_add_label (scene, change, (GnPoint){ area->x + area->width, at.y }, 1, 0);
    }
  gn_scene_add_label (
      scene,
      gn_label_new_essential (scene, card->size, (GnFont){ SMALL, FALSE, theme->dim_text }, room),
      at, 0, 0);
  gn_scene_add_label (scene,
                      gn_label_new_essential (scene, card->verdict, GN_PLAIN_FONT, area->width),
                      take_line (area, LINE * em), 0, 0);
}

/* The tracks of all cards are alike, so that their bars compare. */
typedef struct
{
  double label, value;
} Margins;

static Margins
measure_margins (GnCardChart *self, GnScene *scene, guint n_shown)
{
  GnFont font = { SMALL };
  Margins margins = { 0 };

  for (guint i = 0; i < n_shown; i++)
    for (guint j = 0; j < GN_CARD_BARS && card_at (self, i)->bars[j].label != NULL; j++)
      {
        const GnCardBar *bar = &card_at (self, i)->bars[j];

        margins.label = fmax (margins.label, gn_label_measure (scene, bar->label, font));
        margins.value = fmax (margins.value, gn_label_measure (scene, bar->value, font));
      }
  return margins;
}

static void
add_bar (GnScene *scene, GnMark mark, const GnCardBar *bar, Margins margins, GnRect *area)
{
  const GnTheme *theme = gn_scene_get_theme (scene);
  double em = gn_scene_get_em (scene), left = margins.label + GAP * em;
  GnPoint at = take_line (area, LINE * em);
  GnRect track = { at.x + left, at.y - BAR_HEIGHT * em / 2,
                   area->width - left - margins.value - GAP * em, BAR_HEIGHT * em };
  GnStyle style = { theme->grid, .is_accessory = TRUE };
  GnFont font = { SMALL };

  gn_scene_add_label (
      scene, gn_label_new_essential (scene, bar->label, font, area->width - margins.value - em), at,
      0, 0);
  gn_scene_add_label (scene, gn_label_new (scene, bar->value, font),
                      (GnPoint){ at.x + area->width, at.y }, 1, 0);
  if (track.width < MIN_TRACK * em)
    {
      gn_scene_set_cramped (scene);
      return;
    }
  gn_scene_add_rect (scene, mark, track, &style);
  track.width *= CLAMP (bar->percent / 100, 0, 1);
  style.fill = bar->is_main ? theme->accent : theme->neutral;
  gn_scene_add_rect (scene, mark, track, &style);
}

/* Returns: (transfer full) (element-type utf8) */
static GPtrArray *
wrap_remarks (GnScene *scene, const GnCard *card, double width)
{
  return gn_label_wrap (scene, card->remarks, (GnFont){ SMALL }, width, G_MAXUINT);
}

/* What has no room is in the tooltip and the table, so it is no reason for smaller type. */
static void
add_remarks (GnScene *scene, const GnCard *card, GnRect *area)
{
  double height = REMARK_LINE * gn_scene_get_em (scene);
  GnFont font = { SMALL };
  g_autoptr (GPtrArray) lines = wrap_remarks (scene, card, area->width);
  guint n_lines = (guint) fmin (lines->len, area->height / height + 1e-6);

  for (guint i = 0; i < n_lines; i++)
    {
      g_autofree char *text = g_strdup (lines->pdata[i]);
      char *space = strrchr (text, ' ');

      if (i + 1 == n_lines && n_lines < lines->len && space != NULL)
        {
          g_autofree char *start = g_strndup (text, space - text);

          g_free (text);
          text = g_strconcat (start, "…", NULL);
        }
      gn_scene_add_label (scene, gn_label_new_fitted (scene, text, font, area->width),
                          take_line (area, height), 0, 0);
    }
}

static void
add_card (GnScene *scene, guint index, const GnCard *card, Margins margins, GnRect box)
{
  const GnTheme *theme = gn_scene_get_theme (scene);
  double padding = PADDING * gn_scene_get_em (scene);
  GnRect area = { box.x + padding, box.y + padding, box.width - 2 * padding,
                  box.height - 2 * padding };
  GnMark mark = { index, GN_NONE };

  gn_scene_add_rect (scene, mark, box,
                     &(GnStyle){ gn_color_mix (theme->background, theme->text, 0.03),
                                 gn_color_mix (theme->background, theme->text, 0.25) });
  add_head (scene, card, &area);
  for (guint i = 0; i < GN_CARD_BARS && card->bars[i].label != NULL; i++)
    add_bar (scene, mark, &card->bars[i], margins, &area);
  add_remarks (scene, card, &area);
}

static guint
count_remark_lines (GnCardChart *self, GnScene *scene, guint n_cards, double card_width)
{
  guint most = 0;

  for (guint i = 0; i < MIN (n_cards, self->cards->len); i++)
    {
      g_autoptr (GPtrArray) lines = wrap_remarks (
          scene, card_at (self, i), card_width - 2 * PADDING * gn_scene_get_em (scene));

      most = MAX (most, lines->len);
    }
  return MIN (most, MAX_REMARK_LINES);
}

static void
add_count (GnCardChart *self, GnScene *scene, guint n_shown, GnPoint at)
{
  g_autofree char *text = g_strdup_printf (_ ("Top %u of %u"), n_shown, self->n_items);
  GnFont font = { SMALL, FALSE, gn_scene_get_theme (scene)->dim_text };

  gn_scene_add_label (scene, gn_label_new (scene, text, font), at, 1, 0);
}

static void
gn_card_chart_layout (GnChart *chart, GnScene *scene, GnFigure *figure, GnRect area)
{
  GnCardChart *self = GN_CARD_CHART (chart);
  double em = gn_scene_get_em (scene);
  guint n_columns = count_columns (self, figure, area.width / em);
  double width = fmin ((area.width + GAP * em) / n_columns - GAP * em, MAX_WIDTH * em);
  double room = area.height / em + GAP - (self->n_items > 1 ? COUNT_HEIGHT : 0), height;
  guint n_lines, n_rows, n_shown;
  Margins margins;

  if (width < NARROWEST * em || room < get_card_height (0) + GAP || self->cards->len == 0)
    {
      gn_scene_give_up (scene, area);
      return;
    }

  n_lines = MIN (count_remark_lines (self, scene, GN_MAX_CARDS, width), USUAL_REMARK_LINES);
  /* One more row of cards is worth a line of their remarks. */
  n_rows = (guint) fmax (1, floor (room / (get_card_height (MIN (n_lines, 1)) + GAP) + 1e-6));
  if (n_rows > FEW_ROWS)
    n_rows = (guint) fmax (FEW_ROWS, floor (room / (get_card_height (n_lines) + GAP) + 1e-6));
  n_shown = MIN (self->cards->len, n_rows * n_columns);
  if (n_shown == 1 && self->cards->len > 1)
    gn_scene_set_cramped (scene);
  n_rows = (n_shown + n_columns - 1) / n_columns;
  height = em * fmin (room / n_rows - GAP,
                      get_card_height (count_remark_lines (self, scene, n_shown, width)));
  margins = measure_margins (self, scene, n_shown);

  for (guint i = 0; i < n_shown; i++)
    gn_scene_expect_name (scene, card_at (self, i)->name);
  for (guint i = 0, row = 0; i < n_shown; i++, row = i / n_columns)
    add_card (scene, i, card_at (self, i), margins,
              (GnRect){ area.x + (i % n_columns) * (width + GAP * em),
                        area.y + row * (height + GAP * em), width, height });
  if (n_shown < self->n_items)
    add_count (self, scene, n_shown,
               (GnPoint){ area.x + n_columns * (width + GAP * em) - GAP * em,
                          area.y + n_rows * (height + GAP * em) + (COUNT_HEIGHT / 2 - GAP) * em });
}

static double
gn_card_chart_suggest_height (GnChart *chart, GnFigure *figure, double width, double em)
{
  GnCardChart *self = GN_CARD_CHART (chart);
  guint n_columns = count_columns (self, figure, width / em);
  guint n_rows = MIN ((self->cards->len + n_columns - 1) / n_columns, CARDS_ON_PAPER);
  guint n_lines = 0;

  /* A character is about half as wide as the font is high. */
  for (guint i = 0; i < MIN (self->cards->len, n_rows * n_columns); i++)
    n_lines = MAX (n_lines, (guint) ceil ((double) g_utf8_strlen (card_at (self, i)->remarks, -1) /
                                          (1.8 * width / em / n_columns)));
  n_lines = MIN (n_lines, MAX_REMARK_LINES / MAX (n_rows, 1));
  return em * (n_rows * (get_card_height (n_lines) + GAP) + COUNT_HEIGHT + 1);
}

static GnTooltip *
gn_card_chart_describe (GnChart *chart, GnMark mark)
{
  GPtrArray *tooltips = GN_CARD_CHART (chart)->tooltips;

  return mark.item < tooltips->len ? gn_tooltip_copy (tooltips->pdata[mark.item]) : NULL;
}

static void
gn_card_chart_finalize (GObject *object)
{
  GnCardChart *self = GN_CARD_CHART (object);

  g_array_unref (self->cards);
  g_ptr_array_unref (self->tooltips);
  g_string_chunk_free (self->texts);

  G_OBJECT_CLASS (gn_card_chart_parent_class)->finalize (object);
}

static void
gn_card_chart_class_init (GnCardChartClass *klass)
{
  GnChartClass *chart_class = GN_CHART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gn_card_chart_finalize;
  chart_class->layout = gn_card_chart_layout;
  chart_class->suggest_height = gn_card_chart_suggest_height;
  chart_class->describe = gn_card_chart_describe;
}

static void
gn_card_chart_init (GnCardChart *self)
{
  self->cards = g_array_new (FALSE, FALSE, sizeof (GnCard));
  self->tooltips = g_ptr_array_new_with_free_func ((GDestroyNotify) gn_tooltip_free);
  self->texts = g_string_chunk_new (1024);
}

GnCardChart *
gn_card_chart_new (guint n_items)
{
  GnCardChart *self = g_object_new (GN_TYPE_CARD_CHART, NULL);

  self->n_items = n_items;
  return self;
}

static void
keep (GnCardChart *self, const char **text)
{
  if (*text != NULL)
    *text = g_string_chunk_insert_const (self->texts, *text);
}

GnTooltip *
gn_card_chart_add (GnCardChart *self, const GnCard *card)
{
  GnTooltip *tooltip = gn_tooltip_new (card->name);
  GnCard copy = *card;

  keep (self, &copy.name);
  keep (self, &copy.size);
  keep (self, &copy.change);
  keep (self, &copy.verdict);
  keep (self, &copy.remarks);
  for (guint i = 0; i < GN_CARD_BARS; i++)
    {
      keep (self, &copy.bars[i].label);
      keep (self, &copy.bars[i].value);
    }
  g_array_append_val (self->cards, copy);
  g_ptr_array_add (self->tooltips, tooltip);
  return tooltip;
}
