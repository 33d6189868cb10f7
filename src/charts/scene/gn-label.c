#include "config.h"

#include "charts/scene/gn-label.h"

#include <math.h>
#include <string.h>

#include "charts/scene/gn-scene-private.h"
#include "model/gn-text.h"

/* Journals ask for Helvetica or a twin of it. */
#define DEFAULT_FAMILY "Liberation Sans,Arial,Helvetica,sans-serif"
#define MAX_CHARS 400
#define MIN_SHORTENED_CHARS 5
/* In font sizes. */
#define SUPERSCRIPT_RISE 0.36
#define SUBSCRIPT_RISE (-0.16)

PangoContext *
gn_label_context_new (const GnCanvas *canvas)
{
  PangoContext *context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  PangoFontDescription *font = pango_font_description_new ();
  cairo_font_options_t *options = cairo_font_options_create ();

  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (context, options);
  cairo_font_options_destroy (options);
#if PANGO_VERSION_CHECK(1, 44, 0)
  pango_context_set_round_glyph_positions (context, FALSE);
#endif

  pango_font_description_set_family (font,
                                     canvas->font_family ? canvas->font_family : DEFAULT_FAMILY);
  pango_context_set_font_description (context, font);
  pango_font_description_free (font);
  return context;
}

static void
add_attribute (PangoAttrList *attributes, PangoAttribute *attribute, const GnScript *script)
{
  attribute->start_index = script->start;
  attribute->end_index = script->end;
  pango_attr_list_insert (attributes, attribute);
}

/* Takes the braces of scripts out of @text. */
static void
read_scripts (GnLabel *self, char *text, PangoAttrList *attributes)
{
  self->scripts = g_array_new (FALSE, FALSE, sizeof (GnScript));
  for (char *at = text; *at != '\0';)
    {
      char *close = strchr ("_^", *at) != NULL && at[1] == '{' ? strchr (at, '}') : NULL;
      GnScript script;

      if (close == NULL)
        {
          at++;
          continue;
        }
      script = (GnScript){ at - text, close - 2 - text,
                           self->size * (*at == '^' ? SUPERSCRIPT_RISE : SUBSCRIPT_RISE) };
      memmove (close, close + 1, strlen (close));
      memmove (at, at + 2, strlen (at + 1));
      at = text + script.end;
      g_array_append_val (self->scripts, script);
      add_attribute (attributes, pango_attr_rise_new (script.rise * PANGO_SCALE), &script);
      add_attribute (attributes,
                     pango_attr_size_new_absolute (GN_SCRIPT_SCALE * self->size * PANGO_SCALE),
                     &script);
    }
}

static double
choose_size (const GnCanvas *canvas, GnFont font)
{
  double size = canvas->font_size * (font.scale > 0 ? font.scale : 1);

  return canvas->on_screen ? size : fmax (size, fmin (canvas->font_size, GN_MIN_TEXT_SIZE));
}

GnLabel *
gn_label_new (GnScene *scene, const char *text, GnFont font)
{
  GnLabel *self = g_new0 (GnLabel, 1);
  g_autofree char *shown = gn_name_set_shorten (scene->names, text, MAX_CHARS);
  double size = choose_size (&scene->canvas, font);
  PangoFontDescription *description = pango_font_description_new ();
  PangoAttrList *attributes = pango_attr_list_new ();
  int width;

  self->size = size;
  self->is_bold = font.bold;
  self->layout = pango_layout_new (scene->context);
  pango_font_description_set_absolute_size (description, size * PANGO_SCALE);
  pango_font_description_set_weight (description,
                                     font.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
  pango_layout_set_font_description (self->layout, description);
  pango_font_description_free (description);

  /* A search for "diff" in a PDF does not find a ligature. */
  pango_attr_list_insert (attributes, pango_attr_font_features_new ("liga=0"));
  if (font.is_typed)
    read_scripts (self, shown, attributes);
  pango_layout_set_attributes (self->layout, attributes);
  pango_attr_list_unref (attributes);

  pango_layout_set_auto_dir (self->layout, FALSE);
  pango_layout_set_text (self->layout, shown, -1);
  pango_layout_get_size (self->layout, &width, NULL);

  self->width = pango_units_to_double (width);
  self->height = size * GN_LINE_HEIGHT;
  self->color = font.color.alpha > 0 ? font.color : gn_scene_get_theme (scene)->text;
  return self;
}

void
gn_scene_expect_name (GnScene *scene, const char *name)
{
  gn_name_set_add (scene->names, name);
}

GnLabel *
gn_label_new_fitted (GnScene *scene, const char *text, GnFont font, double max_width)
{
  GnLabel *self = gn_label_new (scene, text, font);

  while (self->width > max_width)
    {
      double n_chars = g_utf8_strlen (gn_label_get_text (self), -1);
      double n_kept = fmin (n_chars - 1, ceil (n_chars * max_width / self->width));
      g_autofree char *shorter = NULL;

      gn_label_free (self);
      if (n_kept < MIN_SHORTENED_CHARS)
        return NULL;
      shorter = gn_name_set_shorten (scene->names, text, n_kept);
      self = gn_label_new (scene, shorter, font);
    }
  return self;
}

GnLabel *
gn_label_new_essential (GnScene *scene, const char *text, GnFont font, double max_width)
{
  if (gn_label_measure (scene, text, font) > max_width)
    gn_scene_set_incomplete (scene);
  return gn_label_new_fitted (scene, text, font, max_width);
}

GPtrArray *
gn_label_wrap (GnScene *scene, const char *text, GnFont font, double max_width, guint max_lines)
{
  /* The braces of scripts stay, for the lines to be read again. */
  g_autoptr (GnLabel) whole = gn_label_new (scene, text, (GnFont){ font.scale, font.bold });
  GPtrArray *lines = g_ptr_array_new_with_free_func (g_free);
  guint n_lines;

  if (gn_label_measure (scene, text, font) <= max_width)
    max_lines = MIN (max_lines, 1);
  pango_layout_set_wrap (whole->layout, PANGO_WRAP_WORD);
  pango_layout_set_width (whole->layout, pango_units_from_double (CLAMP (max_width, 1, 1e6)));
  n_lines = MIN (max_lines, (guint) pango_layout_get_line_count (whole->layout));
  for (guint i = 0; i < n_lines; i++)
    {
      PangoLayoutLine *line = pango_layout_get_line_readonly (whole->layout, i);
      const char *start = gn_label_get_text (whole) + line->start_index;
      g_autofree char *part = i + 1 < n_lines ? g_strndup (start, line->length) : g_strdup (start);
      g_autoptr (GnLabel) fitted = gn_label_new_fitted (scene, g_strstrip (part), font, max_width);
      gboolean is_whole = gn_label_measure (scene, part, font) <= max_width;

      if (!is_whole)
        gn_scene_set_cramped (scene);
      if (fitted != NULL && *part != '\0')
        g_ptr_array_add (lines, g_strdup (is_whole ? part : gn_label_get_text (fitted)));
    }
  return lines;
}

double
gn_label_measure (GnScene *scene, const char *text, GnFont font)
{
  g_autoptr (GnLabel) label = gn_label_new (scene, text, font);

  return label->width;
}

const char *
gn_label_get_text (const GnLabel *self)
{
  return pango_layout_get_text (self->layout);
}

cairo_matrix_t
gn_label_get_frame (const GnLabel *self, double offset)
{
  cairo_matrix_t frame;

  cairo_matrix_init_translate (&frame, self->x, self->y);
  cairo_matrix_rotate (&frame, self->angle);
  if (self->radius == 0)
    cairo_matrix_translate (&frame, offset, 0);
  else
    {
      cairo_matrix_translate (&frame, 0, self->radius);
      cairo_matrix_rotate (&frame, offset / self->radius);
      cairo_matrix_translate (&frame, 0, -self->radius);
    }
  return frame;
}

/* Shows one glyph as text or, given an @upright context to trace it in, adds its outline to the
 * path. That spares cairo from loading the font anew for every angle. */
static void
paint_glyph (PangoFont *font, PangoGlyphInfo *info, cairo_t *upright, cairo_t *cr)
{
  int cluster = 0;
  PangoGlyphString glyph = { .num_glyphs = 1, .glyphs = info, .log_clusters = &cluster };
  cairo_path_t *outline;

  if (upright == NULL)
    {
      cairo_move_to (cr, 0, 0);
      pango_cairo_show_glyph_string (cr, font, &glyph);
      return;
    }

  cairo_new_path (upright);
  cairo_move_to (upright, 0, 0);
  pango_cairo_glyph_string_path (upright, font, &glyph);
  outline = cairo_copy_path (upright);
  cairo_append_path (cr, outline);
  cairo_path_destroy (outline);
}

static double
get_rise (const GnLabel *self, guint offset)
{
  for (guint i = 0; self->scripts != NULL && i < self->scripts->len; i++)
    {
      const GnScript *script = &g_array_index (self->scripts, GnScript, i);

      if (offset >= script->start && offset < script->end)
        return script->rise;
    }
  return 0;
}

static void
paint_glyphs (const GnLabel *self, PangoLayoutLine *line, cairo_t *upright, cairo_t *cr)
{
  double offset = -self->width / 2;

  for (GSList *link = line->runs; link != NULL; link = link->next)
    {
      PangoGlyphItem *run = link->data;

      for (int i = 0; i < run->glyphs->num_glyphs; i++)
        {
          double advance = pango_units_to_double (run->glyphs->glyphs[i].geometry.width);
          cairo_matrix_t frame = gn_label_get_frame (self, offset + advance / 2);

          cairo_save (cr);
          cairo_transform (cr, &frame);
          cairo_translate (cr, -advance / 2,
                           self->height * GN_BASELINE - get_rise (self, run->item->offset));
          paint_glyph (run->item->analysis.font, &run->glyphs->glyphs[i], upright, cr);
          cairo_restore (cr);
          offset += advance;
        }
    }
}

static void
paint_outlines (const GnLabel *self, PangoLayoutLine *line, cairo_t *cr)
{
  cairo_surface_t *scratch = cairo_image_surface_create (CAIRO_FORMAT_A8, 1, 1);
  cairo_t *upright = cairo_create (scratch);

  /* Paths are kept to 1/256 of a device unit, which would show in small print. */
  cairo_scale (upright, 8, 8);
  paint_glyphs (self, line, upright, cr);
  cairo_fill (cr);
  cairo_destroy (upright);
  cairo_surface_destroy (scratch);
}

/* Cairo 1.18 embeds colour glyphs, and the boxes for missing ones, as Type 3 fonts, which
 * publishers refuse. */
static gboolean
can_embed (const GnLabel *self, PangoLayoutLine *line)
{
#if PANGO_VERSION_CHECK(1, 50, 0)
  for (GSList *link = line->runs; link != NULL; link = link->next)
    for (int i = 0; i < ((PangoGlyphItem *) link->data)->glyphs->num_glyphs; i++)
      if (((PangoGlyphItem *) link->data)->glyphs->glyphs[i].attr.is_color)
        return FALSE;
#endif
  return pango_layout_get_unknown_glyphs_count (self->layout) == 0;
}

void
gn_label_paint (const GnLabel *self, cairo_t *cr)
{
  PangoLayoutLine *line = pango_layout_get_line_readonly (self->layout, 0);

  cairo_save (cr);
  gn_cairo_set_color (cr, self->color);
  /* Outlines, unlike cached glyph images, are spaced evenly at fractional positions. */
  if (cairo_surface_get_type (cairo_get_target (cr)) != CAIRO_SURFACE_TYPE_PDF ||
      !can_embed (self, line))
    paint_outlines (self, line, cr);
  else if (self->radius != 0)
    paint_glyphs (self, line, NULL, cr);
  else
    {
      cairo_matrix_t frame = gn_label_get_frame (self, -self->width / 2);

      cairo_transform (cr, &frame);
      cairo_move_to (cr, 0, self->height * GN_BASELINE);
      pango_cairo_show_layout_line (cr, line);
    }
  cairo_new_path (cr);
  cairo_restore (cr);
}

void
gn_label_free (GnLabel *self)
{
  g_object_unref (self->layout);
  g_clear_pointer (&self->scripts, g_array_unref);
  g_free (self);
}
