#include "config.h"

#include "charts/scene/gn-legend.h"

#include <glib/gi18n.h>
#include <math.h>

/* Lengths are in font sizes. */
#define TEXT_SCALE 0.92
#define ROW_HEIGHT 1.5
#define MIN_ROW_HEIGHT 1.2
#define BOX_SIZE 0.8
#define LINE_LENGTH 1.8
#define SPACE 0.45
#define COLUMN_GAP 1.2
#define MIN_NAME_WIDTH 3.5
#define MAX_MEASURED 200
/* Of the width, for a legend at the side. */
#define SIDE_SHARE 0.36

typedef struct
{
  GnScene *scene;
  double em;
  double row_height;
  double swatch_width, name_width, detail_width; /* each with its spacing */
} Columns;

static Columns
measure (GnScene *scene, const GnLegendEntry *entries, guint n_entries)
{
  double em = gn_scene_get_em (scene);
  Columns columns = { scene, em, ROW_HEIGHT * em, (BOX_SIZE + SPACE) * em };
  GnFont font = { .scale = TEXT_SCALE };

  for (guint i = 0; i < MIN (n_entries, MAX_MEASURED); i++)
    {
      const GnLegendEntry *entry = &entries[i];

      gn_scene_expect_name (scene, entry->name);
      if (entry->swatch == GN_SWATCH_LINE || entry->swatch == GN_SWATCH_LINE_AND_MARKER)
        columns.swatch_width = (LINE_LENGTH + SPACE) * em;
      columns.name_width = fmax (columns.name_width, gn_label_measure (scene, entry->name, font));
      if (entry->detail != NULL)
        columns.detail_width =
            fmax (columns.detail_width, gn_label_measure (scene, entry->detail, font) + SPACE * em);
    }
  return columns;
}

static double
entry_width (const Columns *columns)
{
  return columns->swatch_width + columns->name_width + columns->detail_width;
}

/* Returns: whether an entry of at most @max_width can still be read */
static gboolean
narrow_to (Columns *columns, double max_width)
{
  double excess = entry_width (columns) - max_width;

  if (excess <= 0)
    return TRUE;
  columns->name_width -= excess;
  return columns->name_width >= MIN_NAME_WIDTH * columns->em;
}

static void
add_swatch (const Columns *columns, const GnLegendEntry *entry, GnPoint at)
{
  GnMark mark = { GN_NONE, entry->group };
  double width = columns->swatch_width - SPACE * columns->em;
  double size = BOX_SIZE * columns->em;
  GnPoint middle = { at.x + width / 2, at.y };
  GnPoint ends[] = { at, { at.x + width, at.y } };
  GnStyle line = entry->style;
  GnStyle solid = { .fill = line.fill, .hatch = line.hatch, .is_accessory = TRUE };

  line.fill = (GnColor){ 0 };
  line.is_accessory = TRUE;
  if (entry->is_off)
    {
      line.stroke = gn_scene_get_theme (columns->scene)->neutral;
      solid = (GnStyle){ .stroke = entry->style.fill, .is_accessory = TRUE };
    }

  if (entry->swatch == GN_SWATCH_BOX)
    gn_scene_add_rect (columns->scene, mark,
                       (GnRect){ middle.x - size / 2, at.y - size / 2, size, size }, &solid);
  if (entry->swatch == GN_SWATCH_LINE || entry->swatch == GN_SWATCH_LINE_AND_MARKER)
    gn_scene_add_line (columns->scene, mark, ends, 2, &line);
  if (entry->swatch == GN_SWATCH_MARKER || entry->swatch == GN_SWATCH_LINE_AND_MARKER)
    gn_scene_add_marker (columns->scene, mark, entry->marker, middle, 0.75 * size, &solid);
}

void
gn_legend_add_swatch (GnScene *scene, const GnLegendEntry *entry)
{
  const GnCanvas *canvas = gn_scene_get_canvas (scene);
  Columns columns = { scene, gn_scene_get_em (scene), .swatch_width = canvas->width };

  add_swatch (&columns, entry, (GnPoint){ 0, canvas->height / 2 });
}

/* @at is the middle of the entry's left side. */
static void
add_entry (const Columns *columns, const GnLegendEntry *entry, GnPoint at)
{
  GnScene *scene = columns->scene;
  const GnTheme *theme = gn_scene_get_theme (scene);
  GnFont font = { .scale = TEXT_SCALE, .color = entry->is_off ? theme->axis : theme->text };
  double height = columns->row_height;
  GnRect row = { at.x, at.y - height / 2, entry_width (columns), height };

  gn_scene_add_rect (scene, (GnMark){ GN_NONE, entry->group }, row, &(GnStyle){ 0 });
  add_swatch (columns, entry, at);
  gn_scene_add_label (scene, gn_label_new_fitted (scene, entry->name, font, columns->name_width),
                      (GnPoint){ at.x + columns->swatch_width, at.y }, 0, 0);
  font.color = theme->dim_text;
  if (entry->detail != NULL)
    gn_scene_add_label (scene, gn_label_new (scene, entry->detail, font),
                        (GnPoint){ at.x + row.width, at.y }, 1, 0);
}

static void
add_remainder (const Columns *columns, guint n_left, GnPoint at)
{
  GnScene *scene = columns->scene;
  GnFont font = { .scale = TEXT_SCALE, .color = gn_scene_get_theme (scene)->dim_text };
  g_autofree char *text = g_strdup_printf (ngettext ("+%u more", "+%u more", n_left), n_left);

  gn_scene_add_label (scene, gn_label_new_fitted (scene, text, font, entry_width (columns)), at, 0,
                      0);
}

void
gn_legend_add (GnScene *scene, GnLegendPlace place, const GnLegendEntry *entries, guint n_entries,
               double max_width, GnRect *area)
{
  gboolean below =
      place == GN_LEGEND_BELOW || (place == GN_LEGEND_AUTO && area->width < 1.2 * area->height);
  Columns columns;
  double row_height, gap, room, width, height;
  guint max_rows, n_rows, n_columns, n_cells;
  GnPoint corner;

  if (place == GN_LEGEND_NONE || n_entries == 0)
    return;

  columns = measure (scene, entries, n_entries);
  row_height = ROW_HEIGHT * columns.em;
  gap = COLUMN_GAP * columns.em;
  room = below ? area->width : max_width > 0 ? max_width : SIDE_SHARE * area->width;
  max_rows = area->height / (below ? 3 : 1) / row_height;
  if (max_rows == 0 || !narrow_to (&columns, room))
    return;

  /* Shorter names in two columns say more than a list that stops halfway. */
  if (below && n_entries > max_rows && (room - gap) / 2 > 12 * columns.em)
    narrow_to (&columns, (room - gap) / 2 - 1e-6);
  /* Closer rows, before any entry is left out. */
  if (!below && n_entries > max_rows)
    {
      row_height = MAX (area->height / n_entries, MIN_ROW_HEIGHT * columns.em);
      max_rows = area->height / row_height + 1e-6;
    }
  columns.row_height = row_height;
  n_columns = MAX (1, (room + gap) / (entry_width (&columns) + gap));
  n_rows = MIN (max_rows, below ? (n_entries + n_columns - 1) / n_columns : n_entries);
  n_columns = MIN (n_columns, (n_entries + n_rows - 1) / n_rows);
  n_cells = MIN (n_entries, n_rows * n_columns);
  width = n_columns * (entry_width (&columns) + gap) - gap;
  height = n_rows * row_height;
  if (n_cells < n_entries && n_entries <= 2 * n_cells)
    gn_scene_set_cramped (scene);

  corner.x = area->x + (area->width - width) / (below ? 2 : 1);
  corner.y = area->y + (area->height - height) / (below ? 1 : 2);
  if (below)
    area->height -= height + gap / 2;
  else
    area->width -= width + gap;

  for (guint i = 0; i < n_cells; i++)
    {
      guint column = i / n_rows;
      GnPoint at = { corner.x + column * (entry_width (&columns) + gap),
                     corner.y + (i % n_rows + 0.5) * row_height };

      if (i + 1 == n_cells && n_cells < n_entries)
        add_remainder (&columns, n_entries - i, at);
      else
        add_entry (&columns, &entries[i], at);
    }
}
