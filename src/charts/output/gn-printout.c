#include "config.h"

#include "charts/output/gn-printout.h"

#include "model/gn-text.h"

/* In points. */
#define MARGIN 56.0
#define TEXT_WIDTH (GN_PRINTOUT_WIDTH - 2 * MARGIN)
#define TERM_WIDTH 130.0
#define FIGURE_HEIGHT 300.0
#define FIGURE_FONT 8.5
#define TITLE_FONT 20.0
#define HEADING_FONT 13.0
#define TEXT_FONT 9.5
#define MAX_LINES 12

/* The Pango of older clusters has no g_autoptr() support of its own. */
typedef PangoLayout Layout;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Layout, g_object_unref)

typedef enum
{
  BLOCK_HEADING,
  BLOCK_TEXT,
  BLOCK_FIGURE,
} BlockKind;

typedef struct
{
  BlockKind kind;
  char *term, *text;
  GnChart *chart;
} Block;

struct _GnPrintout
{
  GObject parent_instance;

  char *title;
  GArray *blocks;
};

G_DEFINE_TYPE (GnPrintout, gn_printout, G_TYPE_OBJECT)

static void
clear_block (gpointer data)
{
  Block *block = data;

  g_free (block->term);
  g_free (block->text);
  g_clear_object (&block->chart);
}

static void
gn_printout_finalize (GObject *object)
{
  g_free (GN_PRINTOUT (object)->title);
  g_array_unref (GN_PRINTOUT (object)->blocks);

  G_OBJECT_CLASS (gn_printout_parent_class)->finalize (object);
}

static void
gn_printout_class_init (GnPrintoutClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_printout_finalize;
}

static void
gn_printout_init (GnPrintout *self)
{
  self->blocks = g_array_new (FALSE, FALSE, sizeof (Block));
  g_array_set_clear_func (self->blocks, clear_block);
}

GnPrintout *
gn_printout_new (const char *title)
{
  GnPrintout *self = g_object_new (GN_TYPE_PRINTOUT, NULL);

  self->title = g_strdup (title);
  return self;
}

const char *
gn_printout_get_title (GnPrintout *self)
{
  return self->title;
}

void
gn_printout_add_heading (GnPrintout *self, const char *text)
{
  g_array_append_vals (self->blocks, &(Block){ BLOCK_HEADING, NULL, gn_text_printable (text) }, 1);
}

void
gn_printout_add_text (GnPrintout *self, const char *term, const char *text)
{
  g_array_append_vals (self->blocks,
                       &(Block){ BLOCK_TEXT, term != NULL ? gn_text_printable (term) : NULL,
                                 gn_text_printable (text) },
                       1);
}

void
gn_printout_add_figure (GnPrintout *self, const char *heading, GnChart *chart)
{
  g_array_append_vals (
      self->blocks,
      &(Block){ BLOCK_FIGURE, NULL, gn_text_printable (heading), g_object_ref (chart) }, 1);
}

typedef struct
{
  cairo_t *cr;
  double y;
  guint page;
} Cursor;

static PangoLayout *
layout_new (Cursor *cursor, const char *text, double size, gboolean bold, double width)
{
  PangoLayout *layout = pango_cairo_create_layout (cursor->cr);
  PangoFontDescription *font = pango_font_description_from_string (bold ? "Sans Bold" : "Sans");
  g_autofree char *glued = gn_text_glue_numbers (text);

  pango_font_description_set_absolute_size (font, size * PANGO_SCALE);
  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_set_width (layout, width * PANGO_SCALE);
  pango_layout_set_wrap (layout, PANGO_WRAP_WORD_CHAR);
  pango_layout_set_height (layout, -MAX_LINES);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_text (layout, glued, -1);
  return layout;
}

static double
height_of (PangoLayout *layout)
{
  int height;

  pango_layout_get_size (layout, NULL, &height);
  return pango_units_to_double (height);
}

static void
show (Cursor *cursor, PangoLayout *layout, double x, double y, double gray)
{
  cairo_set_source_rgb (cursor->cr, gray, gray, gray);
  cairo_move_to (cursor->cr, x, y);
  pango_cairo_show_layout (cursor->cr, layout);
}

static void
end_page (Cursor *cursor)
{
  g_autofree char *number = g_strdup_printf ("%u", ++cursor->page);
  g_autoptr (Layout) layout = layout_new (cursor, number, TEXT_FONT, FALSE, TEXT_WIDTH);

  pango_layout_set_alignment (layout, PANGO_ALIGN_CENTER);
  show (cursor, layout, MARGIN, GN_PRINTOUT_HEIGHT - 0.7 * MARGIN, 0.4);
  cairo_show_page (cursor->cr);
  cursor->y = MARGIN;
}

static void
make_room (Cursor *cursor, double height)
{
  if (cursor->y + height > GN_PRINTOUT_HEIGHT - MARGIN)
    end_page (cursor);
}

/* @following: the height of what must stay with it */
static void
paint_heading (Cursor *cursor, const char *text, double size, double following)
{
  g_autoptr (Layout) layout = layout_new (cursor, text, size, TRUE, TEXT_WIDTH);

  cursor->y += cursor->y > MARGIN ? size : 0;
  make_room (cursor, height_of (layout) + following);
  show (cursor, layout, MARGIN, cursor->y, 0.1);
  cursor->y += height_of (layout) + size / 3;
}

static void
paint_text (Cursor *cursor, const Block *block)
{
  double indent = block->term != NULL ? TERM_WIDTH : 0;
  g_autoptr (Layout) term = layout_new (cursor, block->term != NULL ? block->term : "", TEXT_FONT,
                                        TRUE, TERM_WIDTH - TEXT_FONT);
  g_autoptr (Layout) text =
      layout_new (cursor, block->text, block->term != NULL ? TEXT_FONT : FIGURE_FONT, FALSE,
                  TEXT_WIDTH - indent);
  double height = MAX (height_of (term), height_of (text));

  make_room (cursor, height);
  show (cursor, term, MARGIN, cursor->y, 0.1);
  show (cursor, text, MARGIN + indent, cursor->y, block->term != NULL ? 0.1 : 0.35);
  cursor->y += height + TEXT_FONT / 2;
}

static void
paint_figure (Cursor *cursor, const Block *block)
{
  g_autoptr (GnScene) scene =
      gn_chart_layout (block->chart, &(GnCanvas){ TEXT_WIDTH, FIGURE_HEIGHT, FIGURE_FONT }, NULL);

  paint_heading (cursor, block->text, HEADING_FONT, FIGURE_HEIGHT + 3 * TEXT_FONT);
  cairo_save (cursor->cr);
  cairo_translate (cursor->cr, MARGIN, cursor->y);
  cairo_new_path (cursor->cr);
  cairo_rectangle (cursor->cr, 0, 0, TEXT_WIDTH, FIGURE_HEIGHT);
  cairo_clip (cursor->cr);
  gn_scene_paint (scene, cursor->cr);
  cairo_restore (cursor->cr);
  cursor->y += FIGURE_HEIGHT;
}

void
gn_printout_paint (GnPrintout *self, cairo_t *cr)
{
  Cursor cursor = { cr, MARGIN };

  paint_heading (&cursor, self->title, TITLE_FONT, 0);
  for (guint i = 0; i < self->blocks->len; i++)
    {
      const Block *block = &g_array_index (self->blocks, Block, i);

      if (block->kind == BLOCK_HEADING)
        paint_heading (&cursor, block->text, HEADING_FONT, 3 * TEXT_FONT);
      else if (block->kind == BLOCK_TEXT)
        paint_text (&cursor, block);
      else
        paint_figure (&cursor, block);
    }
  end_page (&cursor);
}
