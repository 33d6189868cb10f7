#include "config.h"

#include "charts/gn-figure.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define DEFAULT_SIZE "160x110mm"
#define PRINT_DPI 300
#define SCREEN_DPI 96
#define SUBJECT_DIGITS 8
#define MIN_POINTS 18
#define MAX_POINTS 14400 /* 200 inches, the most that PDF allows */

struct _GnFigure
{
  GnOptions parent_instance;
};

G_DEFINE_TYPE (GnFigure, gn_figure, GN_TYPE_OPTIONS)

typedef struct
{
  double width, height; /* in points; a pixel counts as 1/SCREEN_DPI of an inch */
  gboolean in_pixels;
} Size;

/* Reads a finite number, and the spaces round it. */
static gboolean
read_number (const char **text, double *number)
{
  const char *start = *text + strspn (*text, " ");
  g_autofree char *digits = g_strndup (start, strspn (start, "0123456789.+-eE"));
  char *end;
  double value = g_ascii_strtod (digits, &end);

  *text = start;
  if (end == digits || !isfinite (value))
    return FALSE;
  *number = value;
  *text += end - digits;
  *text += strspn (*text, " ");
  return TRUE;
}

static gboolean
skip (const char **text, const char *word)
{
  if (g_ascii_strncasecmp (*text, word, strlen (word)) != 0)
    return FALSE;
  *text += strlen (word);
  return TRUE;
}

static gboolean
parse_size (const char *text, Size *size)
{
  static const struct
  {
    const char *name;
    double points;
  } units[] = {
    { "mm", 72 / 25.4 }, { "cm", 72 / 2.54 },         { "in", 72 },
    { "pt", 1 },         { "px", 72.0 / SCREEN_DPI },
  };
  double width, height;

  if (!read_number (&text, &width) || !(skip (&text, "x") || skip (&text, "×")) ||
      !read_number (&text, &height))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (skip (&text, units[i].name))
      {
        *size = (Size){ width * units[i].points, height * units[i].points,
                        strcmp (units[i].name, "px") == 0 };
        return text[strspn (text, " ")] == '\0';
      }
  return FALSE;
}

static gboolean
refuse (GError **error, const char *message)
{
  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE, message);
  return FALSE;
}

static gboolean
check_size (const char *text, GError **error)
{
  Size size;

  if (!parse_size (text, &size))
    return refuse (error, _ ("Expected a width, a height and one of mm, cm, in, pt and px, "
                             "such as 85x60mm"));
  if (fmin (size.width, size.height) < MIN_POINTS || fmax (size.width, size.height) > MAX_POINTS)
    return refuse (error, _ ("Each side must be from 0.25 to 200 inches (7 to 5080 mm, "
                             "24 to 19200 px)"));
  return TRUE;
}

static gboolean
parse_range (const char *text, GnAxisRange *range)
{
  *range = GN_NO_AXIS_RANGE;
  read_number (&text, &range->min);
  if (!skip (&text, ":"))
    return FALSE;
  read_number (&text, &range->max);
  if (skip (&text, "@") && strspn (text, "0123456789abcdef") == SUBJECT_DIGITS)
    {
      range->subject = g_ascii_strtoull (text, NULL, 16);
      text += SUBJECT_DIGITS;
    }
  return *text == '\0' && text[-1] != '@' && !(range->min >= range->max) &&
         gn_axis_range_is_about (*range, range->subject);
}

static gboolean
check_range (const char *text, GError **error)
{
  GnAxisRange range;

  return parse_range (text, &range) ||
         refuse (error, _ ("Expected a lower and a higher number, such as 0:100; "
                           "one of them may be left out"));
}

static const GnChoice legends[] = {
  [GN_LEGEND_AUTO] = { "auto", N_ ("Automatic") },
  [GN_LEGEND_RIGHT] = { "right", N_ ("Right") },
  [GN_LEGEND_BELOW] = { "below", N_ ("Below") },
  [GN_LEGEND_NONE] = { "none", N_ ("None") },
  { NULL },
};

static const GnChoice themes[] = {
  { "light", N_ ("Light") },
  { "dark", N_ ("Dark") },
  { NULL },
};

static const GnOption options[] = {
  { "size", GN_OPTION_TEXT, N_ ("Size"),
    N_ ("Width and height in mm, cm, in, pt or px; 160x110mm by default"), "WxHUNIT",
    .check = check_size },
  { "dpi", GN_OPTION_NUMBER, N_ ("Resolution"),
    N_ ("Pixels per inch of a PNG; 300 by default, or 96 for a size in px"), "N", .min = 10,
    .max = 2400 },
  { "font-size", GN_OPTION_NUMBER, N_ ("Font Size"),
    N_ ("Size of the text in points; by default it suits the figure’s size"), "POINTS", .min = 2,
    .max = 200 },
  { "title", GN_OPTION_TEXT, N_ ("Title"),
    N_ ("Replaces the title; an empty one removes it and the subtitle"), "TEXT" },
  { "x-label", GN_OPTION_TEXT, N_ ("X Axis Label"),
    N_ ("Replaces the horizontal axis’s label, and keeps its numbers in the table’s unit"),
    "TEXT" },
  { "y-label", GN_OPTION_TEXT, N_ ("Y Axis Label"),
    N_ ("Replaces the vertical axis’s label, and keeps its numbers in the table’s unit"), "TEXT" },
  { "x-range", GN_OPTION_TEXT, N_ ("Zoom Range"),
    N_ ("Zooms to this part of the x axis, in the table’s unit; bars and rows count from 0, and a "
        "flame chart runs from 0 to 100"),
    "A:B", .check = check_range, .is_place = TRUE },
  { "y-range", GN_OPTION_TEXT, N_ ("Value Range"),
    N_ ("Ends of the value axis in the table’s unit, such as 0:100"), "A:B", .check = check_range,
    .is_place = TRUE },
  { "legend", GN_OPTION_CHOICE, N_ ("Legend"), N_ ("Where the legend goes"), "PLACE",
    .choices = legends },
  { "theme", GN_OPTION_CHOICE, N_ ("Theme"), N_ ("A light or a dark background"), "THEME",
    .choices = themes },
};

static void
gn_figure_class_init (GnFigureClass *klass)
{
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_figure_init (GnFigure *self)
{
}

GnFigure *
gn_figure_new (void)
{
  return g_object_new (GN_TYPE_FIGURE, NULL);
}

static Size
get_size (GnFigure *self)
{
  const char *text = gn_figure_get_text (self, "size", DEFAULT_SIZE);
  Size size = { 0 };

  parse_size (check_size (text, NULL) ? text : DEFAULT_SIZE, &size);
  return size;
}

void
gn_figure_get_size (GnFigure *self, double *width, double *height)
{
  Size size = get_size (self);
  double scale = size.in_pixels ? SCREEN_DPI / gn_figure_get_dpi (self) : 1;

  *width = size.width * scale;
  *height = size.height * scale;
}

double
gn_figure_get_dpi (GnFigure *self)
{
  return gn_options_get_number (self, "dpi", get_size (self).in_pixels ? SCREEN_DPI : PRINT_DPI);
}

double
gn_figure_get_font_size (GnFigure *self)
{
  double width, height, suited;

  /* 7 points in one column of a journal, 9 across the page, and more on a poster. */
  gn_figure_get_size (self, &width, &height);
  suited = round (2 * (4.7 + sqrt (width * height) / 88)) / 2;
  return gn_options_get_number (self, "font-size", suited);
}

gboolean
gn_figure_is_dark (GnFigure *self)
{
  return g_strcmp0 (gn_options_get_text (self, "theme"), "dark") == 0;
}

GnLegendPlace
gn_figure_get_legend (GnFigure *self)
{
  return self != NULL ? gn_options_get_choice (self, "legend") : GN_LEGEND_AUTO;
}

const char *
gn_figure_get_text (GnFigure *self, const char *name, const char *fallback)
{
  const char *text = self != NULL ? gn_options_get_text (self, name) : NULL;

  return text != NULL ? text : fallback;
}

GnAxisRange
gn_figure_get_range (GnFigure *self, const char *name)
{
  GnAxisRange range;

  return parse_range (gn_figure_get_text (self, name, ""), &range) ? range : GN_NO_AXIS_RANGE;
}

/* Returns: (transfer full): @value without the noise of its last digits */
static char *
format_end (double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (isnan (value) ? "" : g_ascii_formatd (text, sizeof text, "%.14g", value));
}

void
gn_figure_set_range (GnFigure *self, const char *name, GnAxisRange range)
{
  g_autofree char *min = format_end (range.min);
  g_autofree char *max = format_end (range.max);
  g_autofree char *text =
      range.subject != 0 ? g_strdup_printf ("%s:%s@%0*x", min, max, SUBJECT_DIGITS, range.subject)
                         : g_strdup_printf ("%s:%s", min, max);

  if (gn_axis_range_is_about (range, range.subject))
    gn_options_parse (GN_OPTIONS (self), name, text, NULL);
  else
    gn_options_unset (GN_OPTIONS (self), name);
}

gboolean
gn_axis_range_is_about (GnAxisRange range, guint32 subject)
{
  return !(isnan (range.min) && isnan (range.max)) &&
         (range.subject == 0 || range.subject == subject);
}

guint32
gn_subject_add (guint32 subject, const char *text)
{
  return (subject * 1000003 + g_str_hash (text != NULL ? text : "")) | 1u << 31;
}
