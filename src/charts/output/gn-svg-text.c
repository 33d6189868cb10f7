#include "config.h"

#include "charts/output/gn-svg-text.h"

#include <math.h>
#include <string.h>

#include "charts/scene/gn-scene-private.h"

/* In turns, to either side of the middle of a curved label, so that it can be made longer. */
#define PATH_REACH 0.45
/* Librsvg cannot bend text, and says so by not claiming this. Inkscape and browsers do. */
#define BENDS_TEXT "http://www.w3.org/TR/SVG11/feature#Text"

static void
append_number (GString *svg, const char *before, double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  g_string_append (svg, before);
  /* Adding zero takes the sign off -0. */
  g_string_append (svg,
                   g_ascii_formatd (text, sizeof text, "%.7g", round (number * 1e3) / 1e3 + 0.0));
}

static void
append_attribute (GString *svg, const char *name, double number)
{
  g_string_append_printf (svg, " %s=", name);
  append_number (svg, "\"", number);
  g_string_append_c (svg, '"');
}

/* XML has no way to write some characters, not even as numbers. */
static void
append_escaped (GString *svg, const char *text, const char *end)
{
  for (; text < end; text = g_utf8_next_char (text))
    {
      gunichar c = g_utf8_get_char (text);

      if (c == '<' || c == '>' || c == '&' || c == '"')
        g_string_append_printf (svg, "&#%u;", c);
      else
        g_string_append_unichar (svg, c < ' ' || c == 0xfffe || c == 0xffff ? 0xfffd : c);
    }
}

static void
append_families (GString *svg, const GnScene *scene)
{
  static const char *const generic[] = { "serif", "sans-serif", "monospace", NULL };
  g_auto (GStrv) families = g_strsplit (
      pango_font_description_get_family (pango_context_get_font_description (scene->context)), ",",
      -1);

  g_string_append (svg, " font-family=\"");
  for (char **family = families; *family != NULL; family++)
    {
      const char *name = g_strstrip (g_strdelimit (*family, "'\\", ' '));
      const char *quote = g_strv_contains (generic, name) ? "" : "'";

      g_string_append_printf (svg, "%s%s", family > families ? ", " : "", quote);
      append_escaped (svg, name, name + strlen (name));
      g_string_append (svg, quote);
    }
  g_string_append_c (svg, '"');
}

static void
append_font (GString *svg, const GnLabel *label)
{
  g_autofree char *fill = gn_color_format (label->color);

  append_attribute (svg, "font-size", label->size);
  if (label->is_bold)
    g_string_append (svg, " font-weight=\"bold\"");
  g_string_append_printf (svg, " fill=\"%s\"", fill);
  if (label->color.alpha < 1)
    append_attribute (svg, "fill-opacity", label->color.alpha);
}

/* The bytes from @start to @end. */
static void
append_content (GString *svg, const GnLabel *label, guint start, guint end)
{
  const char *text = gn_label_get_text (label);

  for (guint i = 0; label->scripts != NULL && i < label->scripts->len; i++)
    {
      const GnScript *script = &g_array_index (label->scripts, GnScript, i);
      guint from = MAX (script->start, start), to = MIN (script->end, end);

      if (from >= to)
        continue;
      append_escaped (svg, text + start, text + from);
      g_string_append (svg, "<tspan");
      append_attribute (svg, "font-size", GN_SCRIPT_SCALE * label->size);
      append_attribute (svg, "baseline-shift", script->rise);
      g_string_append_c (svg, '>');
      append_escaped (svg, text + from, text + to);
      g_string_append (svg, "</tspan>");
      start = to;
    }
  append_escaped (svg, text + start, text + end);
}

/* Where the baseline is, @offset along the label from its middle. */
static void
append_position (GString *svg, const GnLabel *label, double offset)
{
  cairo_matrix_t frame = gn_label_get_frame (label, offset);
  double x = 0, y = GN_BASELINE * label->height, angle = atan2 (frame.yx, frame.xx);

  cairo_matrix_transform_point (&frame, &x, &y);
  append_attribute (svg, "x", x);
  append_attribute (svg, "y", y);
  if (fabs (angle) < 1e-9)
    return;
  append_number (svg, " transform=\"rotate(", angle * 180 / G_PI);
  append_number (svg, " ", x);
  append_number (svg, " ", y);
  g_string_append (svg, ")\"");
}

/* It is held by the point that it was placed by, so that it stays aligned in another font. */
static void
append_straight (GString *svg, const GnLabel *label)
{
  static const char *const anchors[] = { "start", "middle", "end" };
  int anchor = CLAMP ((int) round (2 * label->align), 0, 2);

  g_string_append (svg, "<text");
  append_position (svg, label, (anchor - 1) * label->width / 2);
  g_string_append_printf (svg, " text-anchor=\"%s\"", anchors[anchor]);
  append_font (svg, label);
  g_string_append_c (svg, '>');
  append_content (svg, label, 0, strlen (gn_label_get_text (label)));
  g_string_append (svg, "</text>\n");
}

static void
append_path (GString *svg, const GnLabel *label, guint id)
{
  double radius = fabs (label->radius);

  g_string_append_printf (svg, "<defs><path id=\"curve%u\" d=\"", id);
  for (int side = -1; side <= 1; side++)
    {
      cairo_matrix_t frame = gn_label_get_frame (label, side * PATH_REACH * 2 * G_PI * radius);

      if (side > -1)
        {
          append_number (svg, " A ", radius);
          append_number (svg, " ", radius);
          g_string_append_printf (svg, " 0 0 %d", label->radius > 0);
        }
      append_number (svg, side > -1 ? " " : "M ", frame.x0);
      append_number (svg, " ", frame.y0);
    }
  g_string_append (svg, "\"/></defs>\n");
}

static void
append_letters (GString *svg, const GnLabel *label)
{
  const char *text = gn_label_get_text (label);
  g_autofree PangoLogAttr *breaks = NULL;
  const char *start = text, *end = text;
  int n_breaks;

  pango_layout_get_log_attrs (label->layout, &breaks, &n_breaks);
  for (int i = 1; i < n_breaks; i++)
    {
      PangoRectangle box;

      end = g_utf8_next_char (end);
      if (!breaks[i].is_cursor_position)
        continue;
      pango_layout_index_to_pos (label->layout, start - text, &box);
      g_string_append (svg, "<text");
      append_position (svg, label, (box.x + box.width / 2.0) / PANGO_SCALE - label->width / 2);
      g_string_append_c (svg, '>');
      append_content (svg, label, start - text, end - text);
      g_string_append (svg, "</text>");
      start = end;
    }
}

static void
append_curved (GString *svg, const GnLabel *label, guint id)
{
  append_path (svg, label, id);
  g_string_append (svg, "<switch text-anchor=\"middle\"");
  append_font (svg, label);
  g_string_append_printf (svg,
                          ">\n<text requiredFeatures=\"" BENDS_TEXT "\">"
                          "<textPath xlink:href=\"#curve%u\" startOffset=\"50%%\"><tspan",
                          id);
  append_attribute (svg, "dy", GN_BASELINE * label->height);
  g_string_append_c (svg, '>');
  append_content (svg, label, 0, strlen (gn_label_get_text (label)));
  g_string_append (svg, "</tspan></textPath></text>\n<g>");
  append_letters (svg, label);
  g_string_append (svg, "</g>\n</switch>\n");
}

char *
gn_svg_text_new (const GnScene *scene)
{
  GString *svg = g_string_new ("<g id=\"labels\" xml:space=\"preserve\"");

  append_families (svg, scene);
  g_string_append (svg, " style=\"font-variant-ligatures:none\">\n");
  for (guint i = 0; i < scene->labels->len; i++)
    {
      const GnLabel *label = scene->labels->pdata[i];

      if (label->radius != 0)
        append_curved (svg, label, i);
      else
        append_straight (svg, label);
    }
  return g_string_free (g_string_append (svg, "</g>\n"), FALSE);
}
