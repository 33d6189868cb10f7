#include "config.h"

#include "charts/scene/gn-legend.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/scene/gn-scene-private.h"

/* Lengths are in font sizes. */
#define TEXT_SCALE 0.92
#define LONG_LIST_SCALE 0.8
#define SCREEN_ROW 1.5
#define PRINT_ROW 1.25
#define MIN_ROW 1.15
#define BOX_SIZE 0.8
#define LETTER_BOX_SIZE 1.08
#define LETTER_SCALE 0.8
#define LINE_LENGTH 2.0
#define SPACE 0.4
#define COLUMN_GAP 0.9
#define MIN_NAME_WIDTH 3.5
#define MIN_SHORTENED_WIDTH 9.0 /* of names that are shortened only to make room for more */

#define MAX_ENTRIES 400 /* on screen; no more can fit */
#define MANY_ENTRIES 12
#define MAX_INNER_ENTRIES 8
/* Of the area. */
#define SIDE_SHARE 0.36
#define SPARE_SIDE_SHARE 0.24 /* what a figure gives up unasked */
#define SCREEN_FOOT_SHARE (1 / 3.0)
#define PRINT_FOOT_SHARE 0.6

typedef struct
{
  GnLegendEntry entry; /* with texts of the legend's own */
  double name_width, detail_width;
} Cell;

/* Cells run down the columns, and each column is as wide as it needs. */
struct _GnLegend
{
  GnScene *scene;
  GStringChunk *texts;
  GArray *cells;
  guint n_entries;
  double em, text_scale;

  double max_name_width;
  double row_height;
  guint n_rows, n_shown;
};

typedef struct
{
  double swatch, name, detail; /* each with its spacing */
} Column;

void
gn_legend_free (GnLegend *self)
{
  g_string_chunk_free (self->texts);
  g_array_unref (self->cells);
  g_free (self);
}

static GnFont
font_for (const GnLegend *self, const GnLegendEntry *entry)
{
  return (GnFont){ .scale = self->text_scale, .is_typed = entry->is_typed };
}

static gboolean
has_line (const GnLegendEntry *entry)
{
  return entry->swatch == GN_SWATCH_LINE || entry->swatch == GN_SWATCH_LINE_AND_MARKER;
}

static GnLegend *
gn_legend_new (GnScene *scene, const GnLegendEntry *entries, guint n_entries)
{
  GnLegend *self = g_new (GnLegend, 1);
  double em = gn_scene_get_em (scene);

  *self = (GnLegend){ scene, g_string_chunk_new (256), g_array_new (FALSE, FALSE, sizeof (Cell)),
                      n_entries, em };
  self->text_scale =
      !scene->canvas.on_screen && n_entries > MANY_ENTRIES ? LONG_LIST_SCALE : TEXT_SCALE;
  for (guint i = 0; i < MIN (n_entries, MAX_ENTRIES); i++)
    {
      Cell cell = { entries[i],
                    gn_label_measure (scene, entries[i].name, font_for (self, &entries[i])) };

      gn_scene_expect_name (scene, entries[i].name);
      cell.entry.name = g_string_chunk_insert (self->texts, entries[i].name);
      if (entries[i].letter != NULL)
        cell.entry.letter = g_string_chunk_insert (self->texts, entries[i].letter);
      if (entries[i].detail != NULL)
        {
          cell.entry.detail = g_string_chunk_insert (self->texts, entries[i].detail);
          cell.detail_width =
              SPACE * em + gn_label_measure (scene, entries[i].detail,
                                             (GnFont){ .scale = self->text_scale,
                                                       .is_typed = entries[i].has_formula });
        }
      g_array_append_val (self->cells, cell);
    }
  return self;
}

/* Of the column that starts with cell @first. */
static Column
measure_column (const GnLegend *self, guint first)
{
  Column column = { (BOX_SIZE + SPACE) * self->em };

  for (guint i = first; i < MIN (first + self->n_rows, self->n_shown); i++)
    {
      const Cell *cell = &g_array_index (self->cells, Cell, i);

      if (cell->entry.letter != NULL)
        column.swatch = (LETTER_BOX_SIZE + SPACE) * self->em;
      if (has_line (&cell->entry))
        column.swatch = (LINE_LENGTH + SPACE) * self->em;
      column.name = fmax (column.name, fmin (cell->name_width, self->max_name_width));
      column.detail = fmax (column.detail, cell->detail_width);
    }
  return column;
}

static double
get_column_width (Column column)
{
  return column.swatch + column.name + column.detail;
}

static double
get_width (const GnLegend *self)
{
  double width = -COLUMN_GAP * self->em;

  for (guint first = 0; first < self->n_shown; first += self->n_rows)
    width += get_column_width (measure_column (self, first)) + COLUMN_GAP * self->em;
  return width;
}

static double
get_height (const GnLegend *self)
{
  return self->n_rows * self->row_height;
}

/* Tries the numbers of rows from 1 up if @is_flat, or else the most. */
static gboolean
try_rows (GnLegend *self, double width, guint max_rows, gboolean is_flat)
{
  guint n_columns = (self->n_shown + max_rows - 1) / max_rows;

  for (self->n_rows = is_flat ? 1 : (self->n_shown + n_columns - 1) / n_columns;
       self->n_rows <= max_rows; self->n_rows++)
    if (get_width (self) <= width + 1e-6)
      return TRUE;
  self->n_rows = max_rows;
  return FALSE;
}

/* Returns: whether all entries fit, with whole names, in closer rows if they must */
static gboolean
arrange_whole (GnLegend *self, double width, double height, gboolean is_flat)
{
  const double rows[] = { self->scene->canvas.on_screen ? SCREEN_ROW
                                                        : PRINT_ROW * self->text_scale / TEXT_SCALE,
                          MIN_ROW };

  self->n_shown = self->cells->len;
  self->max_name_width = INFINITY;
  for (gsize i = 0; i < G_N_ELEMENTS (rows); i++)
    {
      self->row_height = fmax (rows[i], MIN_ROW) * self->em;
      self->n_rows = MIN (height / self->row_height + 1e-6, self->n_shown);
      if (self->n_rows > 0 && try_rows (self, width, self->n_rows, is_flat))
        return TRUE;
    }
  return FALSE;
}

/* Shortens the names, and then leaves entries out. Returns: whether anything is left */
static gboolean
arrange_somehow (GnLegend *self, double width, double height, gboolean is_flat)
{
  guint max_rows;
  Column all;

  if (arrange_whole (self, width, height, is_flat))
    return TRUE;
  gn_scene_set_cramped (self->scene);
  max_rows = self->n_rows;
  self->n_rows = self->n_shown;
  all = measure_column (self, 0);
  if (max_rows == 0 || width - all.swatch - all.detail < fmin (all.name, MIN_NAME_WIDTH * self->em))
    return FALSE;

  for (guint n_columns = 1;; n_columns++)
    {
      double room = (width + COLUMN_GAP * self->em) / n_columns - COLUMN_GAP * self->em -
                    all.swatch - all.detail;

      if (n_columns > 1 && room < MIN_SHORTENED_WIDTH * self->em)
        break;
      self->max_name_width = room;
      if (try_rows (self, width, max_rows, is_flat))
        return TRUE;
    }
  while (self->n_shown > max_rows && get_width (self) > width + 1e-6)
    self->n_shown = (self->n_shown - 1) / max_rows * max_rows;
  return TRUE;
}

static void
add_swatch (GnScene *scene, const GnLegendEntry *entry, GnPoint at, double width)
{
  GnMark mark = { GN_NONE, entry->group };
  double size = (entry->letter != NULL ? LETTER_BOX_SIZE : BOX_SIZE) * gn_scene_get_em (scene);
  GnPoint middle = { at.x + width / 2, at.y };
  GnPoint ends[] = { at, { at.x + width, at.y } };
  GnStyle line = entry->style;
  GnStyle solid = { .fill = line.fill, .hatch = line.hatch, .is_accessory = TRUE };

  line.fill = (GnColor){ 0 };
  line.hatch = GN_HATCH_NONE;
  line.is_accessory = TRUE;
  if (entry->swatch == GN_SWATCH_BOX)
    solid.stroke = line.stroke;
  if (entry->is_off)
    {
      line.stroke = gn_scene_get_theme (scene)->neutral;
      solid = (GnStyle){ .stroke = entry->style.fill, .is_accessory = TRUE };
    }

  if (entry->swatch == GN_SWATCH_BOX)
    gn_scene_add_rect (scene, mark, (GnRect){ middle.x - size / 2, at.y - size / 2, size, size },
                       &solid);
  if (entry->letter != NULL)
    gn_scene_add_label (
        scene,
        gn_label_new (scene, entry->letter,
                      (GnFont){ LETTER_SCALE, TRUE, gn_color_for_text_on (solid.fill) }),
        middle, 0.5, 0);
  if (has_line (entry))
    gn_scene_add_line (scene, mark, ends, 2, &line);
  if (entry->swatch == GN_SWATCH_MARKER || entry->swatch == GN_SWATCH_LINE_AND_MARKER)
    gn_scene_add_marker (scene, mark, entry->marker, middle, 0.68 * size, &solid);
  if (entry->swatch == GN_SWATCH_RING)
    gn_scene_add_marker (scene, mark, GN_MARKER_CIRCLE, middle, size, &line);
  if (entry->swatch == GN_SWATCH_ERROR_BAR)
    gn_scene_add_error_bar (scene, (GnPoint){ middle.x, at.y - size / 2 },
                            (GnPoint){ middle.x, at.y + size / 2 }, line.stroke);
}

void
gn_legend_add_swatch (GnScene *scene, const GnLegendEntry *entry)
{
  add_swatch (scene, entry, (GnPoint){ 0, scene->canvas.height / 2 },
              scene->canvas.width - SPACE * gn_scene_get_em (scene));
}

GnLegendEntry
gn_legend_entry_for (GnScene *scene, guint32 group, const GnLook *look, GnSwatch swatch)
{
  GnStyle line = { look->color, look->color, look->line_width, look->dash };

  return (GnLegendEntry){
    group,
    look->name,
    .style = swatch == GN_SWATCH_BOX ? gn_look_style_area (look, scene) : line,
    swatch,
    look->marker,
    .is_typed = look->is_renamed,
  };
}

GnLegendEntry
gn_legend_entry_for_errors (GnScene *scene, const char *name)
{
  GnLegendEntry entry = { GN_NONE, .style.stroke = gn_scene_get_theme (scene)->text,
                          .swatch = GN_SWATCH_ERROR_BAR };

  entry.name = gn_scene_rename (scene, GN_NONE, name, NULL, &entry.is_typed);
  return entry;
}

/* @at is the middle of the entry's left side. */
static void
add_entry (const GnLegend *self, const GnLegendEntry *entry, Column column, GnPoint at)
{
  GnScene *scene = self->scene;
  const GnTheme *theme = gn_scene_get_theme (scene);
  GnFont font = font_for (self, entry);
  GnRect row = { at.x, at.y - self->row_height / 2, get_column_width (column), self->row_height };

  font.color = entry->is_off ? theme->axis : theme->text;
  gn_scene_add_rect (scene, (GnMark){ GN_NONE, entry->group }, row, &(GnStyle){ 0 });
  add_swatch (scene, entry, at, column.swatch - SPACE * self->em);
  gn_scene_add_label (scene, gn_label_new_fitted (scene, entry->name, font, column.name),
                      (GnPoint){ at.x + column.swatch, at.y }, 0, 0);
  if (entry->detail != NULL)
    gn_scene_add_label (
        scene,
        gn_label_new (scene, entry->detail,
                      (GnFont){ self->text_scale, FALSE, theme->dim_text, entry->has_formula }),
        (GnPoint){ at.x + row.width - (entry->has_formula ? column.detail - SPACE * self->em : 0),
                   at.y },
        !entry->has_formula, 0);
}

static void
add_remainder (GnScene *scene, guint n_left, Column column, GnPoint at)
{
  GnFont font = { .scale = TEXT_SCALE, .color = gn_scene_get_theme (scene)->dim_text };
  g_autofree char *text = g_strdup_printf (ngettext ("+%u more", "+%u more", n_left), n_left);

  gn_scene_set_incomplete (scene);
  gn_scene_add_label (scene, gn_label_new_fitted (scene, text, font, get_column_width (column)), at,
                      0, 0);
}

void
gn_legend_draw (const GnLegend *self, GnPoint corner)
{
  for (guint first = 0; first < self->n_shown; first += self->n_rows)
    {
      Column column = measure_column (self, first);

      for (guint i = first; i < MIN (first + self->n_rows, self->n_shown); i++)
        {
          GnPoint at = { corner.x, corner.y + (i - first + 0.5) * self->row_height };

          if (i + 1 == self->n_shown && self->n_shown < self->n_entries)
            add_remainder (self->scene, self->n_entries - i, column, at);
          else
            add_entry (self, &g_array_index (self->cells, Cell, i).entry, column, at);
        }
      corner.x += get_column_width (column) + COLUMN_GAP * self->em;
    }
}

static void
turn_stack_over (GnLegend *self)
{
  Cell *cells = (Cell *) (gpointer) self->cells->data;
  guint n_stacked = 0;

  while (n_stacked < self->cells->len && cells[n_stacked].entry.is_stacked)
    n_stacked++;
  for (guint i = 0; i < n_stacked / 2; i++)
    {
      Cell lower = cells[i];

      cells[i] = cells[n_stacked - 1 - i];
      cells[n_stacked - 1 - i] = lower;
    }
}

static gboolean
suits_side (GnLegend *self, double max_width, GnRect area)
{
  if (area.width < 1.2 * area.height)
    return FALSE;
  return self->scene->canvas.on_screen ||
         (arrange_whole (self, max_width > 0 ? max_width : SPARE_SIDE_SHARE * area.width,
                         area.height, FALSE) &&
          (max_width > 0 || !arrange_whole (self, area.width, PRINT_ROW * self->em, TRUE)));
}

void
gn_legend_add (GnScene *scene, GnLegendPlace place, const GnLegendEntry *entries, guint n_entries,
               double max_width, GnRect *area)
{
  g_autoptr (GnLegend) self = NULL;
  double foot_share = scene->canvas.on_screen ? SCREEN_FOOT_SHARE : PRINT_FOOT_SHARE;
  double gap = COLUMN_GAP * gn_scene_get_em (scene), width, height;
  gboolean is_below;

  if (place == GN_LEGEND_NONE || n_entries == 0)
    return;
  self = gn_legend_new (scene, entries, n_entries);
  if (place >= GN_LEGEND_TOP_LEFT ||
      (place == GN_LEGEND_AUTO && scene->seeks_clear_place && n_entries <= MAX_INNER_ENTRIES))
    {
      g_return_if_fail (scene->inner_legend == NULL);
      turn_stack_over (self);
      scene->inner_place = place;
      scene->inner_legend = g_steal_pointer (&self);
      return;
    }

  is_below =
      place == GN_LEGEND_BELOW || (place == GN_LEGEND_AUTO && !suits_side (self, max_width, *area));
  if (!is_below)
    turn_stack_over (self);
  width = is_below ? area->width : max_width > 0 ? max_width : SIDE_SHARE * area->width;
  /* A key that cannot be whole need not take so much from the chart. */
  if (!arrange_somehow (self, width, area->height * (is_below ? foot_share : 1), is_below) ||
      (is_below && self->n_shown < n_entries &&
       !arrange_somehow (self, width, area->height * SCREEN_FOOT_SHARE, TRUE)))
    {
      gn_scene_set_incomplete (scene);
      return;
    }

  width = get_width (self);
  height = get_height (self);
  gn_legend_draw (self, (GnPoint){ area->x + (area->width - width) / (is_below ? 2 : 1),
                                   area->y + (area->height - height) / (is_below ? 1 : 2) });
  if (is_below)
    {
      area->height -= height + gap / 2;
      gn_scene_spend_height (scene, height + gap / 2);
    }
  else
    area->width -= width + gap;
}

gboolean
gn_legend_fit (GnLegend *self, double width, double height, gboolean must_be_whole, GnRect *box)
{
  if (!(must_be_whole ? arrange_whole : arrange_somehow) (self, width, fmax (height, 0), FALSE))
    return FALSE;
  box->width = get_width (self);
  box->height = get_height (self);
  return TRUE;
}
