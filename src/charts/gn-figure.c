#include "config.h"

#include "charts/gn-figure.h"

#include <glib/gi18n.h>
#include <string.h>

#include "charts/gn-figure-syntax.h"

#define PRINT_DPI 300
#define PAPER_FONT_SIZE 8
#define WIDEST_IN_PAPER (190 * GN_MM)

struct _GnFigure
{
  GnOptions parent_instance;
};

G_DEFINE_TYPE (GnFigure, gn_figure, GN_TYPE_OPTIONS)

const GnChoice gn_marker_choices[] = {
  { "circle", N_ ("Circle") },
  { "square", N_ ("Square") },
  { "triangle", N_ ("Triangle") },
  { "diamond", N_ ("Diamond") },
  { "triangle-down", N_ ("Downward Triangle") },
  { "plus", N_ ("Plus") },
  { "cross", N_ ("Cross") },
  { "none", N_ ("None") },
  { NULL },
};

const GnChoice gn_dash_choices[] = {
  { "solid", N_ ("Solid") },
  { "dashed", N_ ("Dashed") },
  { "dotted", N_ ("Dotted") },
  { "dash-dot", N_ ("Dashes and Dots") },
  { NULL },
};

const GnChoice gn_scale_choices[] = {
  [GN_SCALE_AUTO] = { "auto", N_ ("Automatic") },
  [GN_SCALE_LINEAR] = { "linear", N_ ("Linear") },
  [GN_SCALE_LOG] = { "log", N_ ("Logarithmic") },
  { NULL },
};

static const GnChoice presets[] = {
  { "none", N_ ("None") },
  { "ieee", N_ ("IEEE, One Column") },
  { "ieee-wide", N_ ("IEEE, Two Columns") },
  { "acm", N_ ("ACM, One Column") },
  { "acm-wide", N_ ("ACM, Two Columns") },
  { "slide", N_ ("Slide") },
  { NULL },
};

/* By preset: the widths of a column and of the text in IEEEtran and in acmart's sigconf. */
static const char *const preset_sizes[] = { "", "3.5in", "7.16in", "3.33in", "7in", "254x143mm" };

static const GnChoice legends[] = {
  [GN_LEGEND_AUTO] = { "auto", N_ ("Automatic") },
  [GN_LEGEND_RIGHT] = { "right", N_ ("Right") },
  [GN_LEGEND_BELOW] = { "below", N_ ("Below") },
  [GN_LEGEND_NONE] = { "none", N_ ("None") },
  [GN_LEGEND_TOP_LEFT] = { "top-left", N_ ("Top Left Corner") },
  [GN_LEGEND_TOP_RIGHT] = { "top-right", N_ ("Top Right Corner") },
  [GN_LEGEND_BOTTOM_LEFT] = { "bottom-left", N_ ("Bottom Left Corner") },
  [GN_LEGEND_BOTTOM_RIGHT] = { "bottom-right", N_ ("Bottom Right Corner") },
  { NULL },
};

static const GnChoice grids[] = {
  [GN_GRID_AUTO] = { "auto", N_ ("Automatic") }, [GN_GRID_BOTH] = { "both", N_ ("Both Ways") },
  [GN_GRID_X] = { "x", N_ ("Vertical Lines") },  [GN_GRID_Y] = { "y", N_ ("Horizontal Lines") },
  [GN_GRID_NONE] = { "none", N_ ("None") },      { NULL },
};

static const GnChoice values[] = {
  [GN_VALUES_AUTO] = { "auto", N_ ("Automatic") },
  [GN_VALUES_ON] = { "on", N_ ("Shown") },
  [GN_VALUES_OFF] = { "off", N_ ("Hidden") },
  { NULL },
};

static const GnChoice themes[] = {
  { "light", N_ ("Light") },
  { "dark", N_ ("Dark") },
  { NULL },
};

static const GnOption options[] = {
  { "preset", GN_OPTION_CHOICE, N_ ("Preset"),
    N_ ("The width of one or two columns of a journal, or a slide"), .choices = presets },
  { "size", GN_OPTION_TEXT, N_ ("Size"),
    N_ ("Width and height in mm, cm, in, pt or px, or only the width; by default the chart picks "
        "them"),
    "WxHUNIT", .check = gn_check_size },
  { "dpi", GN_OPTION_NUMBER, N_ ("Resolution"),
    N_ ("Pixels per inch of a PNG; 300 by default, or 96 for a size in px"), "N", .min = 10,
    .max = 2400 },
  { "font", GN_OPTION_TEXT, N_ ("Font"), N_ ("The family of the font"), "FAMILY" },
  { "font-size", GN_OPTION_NUMBER, N_ ("Font Size"),
    N_ ("Size of the text in points; by default it suits the figure’s size"), "POINTS", .min = 2,
    .max = 200 },
  { "theme", GN_OPTION_CHOICE, N_ ("Theme"), N_ ("A light or a dark background"), "THEME",
    .choices = themes },
  { "grayscale", GN_OPTION_FLAG, N_ ("Grayscale"),
    N_ ("Tell series apart by grays, hatching, dashes and markers") },
  { "transparent", GN_OPTION_FLAG, N_ ("Transparent Background"), N_ ("Leave out the background") },
  { "title", GN_OPTION_TEXT, N_ ("Title"),
    N_ ("Replaces the title; an empty one removes it and the subtitle"), "TEXT" },
  { "subtitle", GN_OPTION_TEXT, N_ ("Subtitle"),
    N_ ("Replaces the subtitle; an empty one removes it"), "TEXT" },
  { "footnote", GN_OPTION_TEXT, N_ ("Footnote"),
    N_ ("Replaces the note on what is left out; an empty one removes it"), "TEXT" },
  { "rows", GN_OPTION_INTEGER, N_ ("Rows"), N_ ("The most rows that a ranking draws"), "N",
    .min = 1, .max = 200 },
  { "legend", GN_OPTION_CHOICE, N_ ("Legend"), N_ ("Where the legend goes"), "PLACE",
    .choices = legends },
  { "grid", GN_OPTION_CHOICE, N_ ("Grid"), N_ ("Which axes have grid lines"), .choices = grids },
  { "values", GN_OPTION_CHOICE, N_ ("Values on Bars"),
    N_ ("Whether bars carry their numbers, where those fit"), .choices = values },

  { "columns", GN_OPTION_INTEGER, N_ ("Panels Across"), N_ ("How many panels stand side by side"),
    "N", .min = 1, .max = 64 },
  { "panel-letters", GN_OPTION_FLAG, N_ ("Panel Letters"),
    N_ ("Head the panels with (a), (b) and so on") },
  { "free-x", GN_OPTION_FLAG, N_ ("Free X Axes"),
    N_ ("Fit each panel’s horizontal axis to its own data") },
  { "free-y", GN_OPTION_FLAG, N_ ("Free Y Axes"),
    N_ ("Fit each panel’s vertical axis to its own data") },

  { "x-label", GN_OPTION_TEXT, N_ ("X Axis Label"),
    N_ ("Replaces the horizontal axis’s label, and keeps its numbers in the table’s unit"),
    "TEXT" },
  { "y-label", GN_OPTION_TEXT, N_ ("Y Axis Label"),
    N_ ("Replaces the first vertical axis’s label, and keeps its numbers in the table’s unit"),
    "TEXT" },
  { "x-range", GN_OPTION_TEXT, N_ ("Zoom Range"),
    N_ ("Zooms to this part of the x axis, in the table’s unit; bars and rows count from 0, and a "
        "flame chart runs from 0 to 100"),
    "A:B", .check = gn_check_range, .is_place = TRUE },
  { "y-range", GN_OPTION_TEXT, N_ ("Value Range"),
    N_ ("Ends of the first value axis, and of all others in its unit, such as 0:100"), "A:B",
    .check = gn_check_range, .is_place = TRUE },
  { "x-scale", GN_OPTION_CHOICE, N_ ("X Axis Scale"), N_ ("The scale of all horizontal axes"),
    .choices = gn_scale_choices },
  { "y-scale", GN_OPTION_CHOICE, N_ ("Y Axis Scale"), N_ ("The scale of all vertical axes"),
    .choices = gn_scale_choices },
  { "axis-label", GN_OPTION_LIST, N_ ("Axis Labels"),
    N_ ("Replaces the label of the axis that shows this quantity, such as Power"), "AXIS=TEXT",
    .check = gn_check_named_text },
  { "axis-range", GN_OPTION_LIST, N_ ("Axis Ranges"), N_ ("Ends of that axis"), "AXIS=A:B",
    .check = gn_check_named_range },
  { "axis-scale", GN_OPTION_LIST, N_ ("Axis Scales"), N_ ("Makes that axis linear or log"),
    "AXIS=SCALE", .check = gn_check_named_scale },
  { "axis-unit", GN_OPTION_LIST, N_ ("Axis Units"),
    N_ ("The unit of that axis and of its ends, such as ms"), "AXIS=UNIT",
    .check = gn_check_named_text },

  { "color", GN_OPTION_LIST, N_ ("Colors"), N_ ("The color of a series or part"), "NAME=#RRGGBB",
    .check = gn_check_named_color },
  { "rename", GN_OPTION_LIST, N_ ("Names"), N_ ("What the figure calls a series or part"),
    "OLD=NEW", .check = gn_check_named_text },
  { "order", GN_OPTION_LIST, N_ ("Order of Series"),
    N_ ("The series or parts that come first, by their own names"), "A,B" },
  { "marker", GN_OPTION_LIST, N_ ("Markers"),
    N_ ("The marker of a series: circle, square, triangle, diamond, triangle-down, plus, cross or "
        "none"),
    "NAME=MARKER", .check = gn_check_named_marker },
  { "dash", GN_OPTION_LIST, N_ ("Dashes"),
    N_ ("The line of a series: solid, dashed, dotted or dash-dot"), "NAME=DASH",
    .check = gn_check_named_dash },
  { "line-width", GN_OPTION_LIST, N_ ("Line Widths"), N_ ("The width of the line of a series"),
    "NAME=POINTS", .check = gn_check_named_width },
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

static const char *const screen_options[] = { "x-range", "y-range", "legend", "free-y", NULL };

gboolean
gn_figure_shows_on_screen (const char *option)
{
  return g_strv_contains (screen_options, option);
}

GnFigure *
gn_figure_new_for_screen (GnFigure *figure)
{
  GnFigure *self = gn_figure_new ();

  for (const char *const *name = screen_options; *name != NULL; name++)
    gn_options_assign_one (GN_OPTIONS (self), GN_OPTIONS (figure), *name);
  return self;
}

static GnStatedSize
get_stated_size (GnFigure *self)
{
  const char *text =
      gn_figure_get_text (self, "size", preset_sizes[gn_figure_get_choice (self, "preset")]);
  GnStatedSize size = { 0 };

  if (gn_check_size (text, NULL))
    gn_parse_size (text, &size);
  return size;
}

void
gn_figure_get_size (GnFigure *self, double *width, double *height)
{
  GnStatedSize size = get_stated_size (self);
  double scale = size.in_pixels ? GN_SCREEN_DPI / gn_figure_get_dpi (self) : 1;

  *width = size.width * scale;
  *height = size.height * scale;
}

char *
gn_figure_format_size (GnFigure *self, double width, double height)
{
  gboolean in_pixels = get_stated_size (self).in_pixels;
  double unit = in_pixels ? 72 / gn_figure_get_dpi (self) : GN_MM;

  return g_strdup_printf ("%.0fx%.0f%s", ceil (width / unit - 1e-6), ceil (height / unit - 1e-6),
                          in_pixels ? "px" : "mm");
}

double
gn_figure_get_dpi (GnFigure *self)
{
  return gn_options_get_number (self, "dpi",
                                get_stated_size (self).in_pixels ? GN_SCREEN_DPI : PRINT_DPI);
}

double
gn_figure_get_font_size (GnFigure *self)
{
  double width, height, suited = PAPER_FONT_SIZE;

  /* All figures of a paper have one size of type. Slides and posters have more. */
  gn_figure_get_size (self, &width, &height);
  if (width > WIDEST_IN_PAPER)
    suited = fmax (suited,
                   round (2 * (4.7 + sqrt (width * (height > 0 ? height : width / 2)) / 66)) / 2);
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
  return gn_figure_get_choice (self, "legend");
}

guint
gn_figure_get_choice (GnFigure *self, const char *name)
{
  return self != NULL ? gn_options_get_choice (self, name) : 0;
}

gboolean
gn_figure_get_flag (GnFigure *self, const char *name)
{
  return self != NULL && gn_options_get_flag (self, name);
}

guint
gn_figure_get_count (GnFigure *self, const char *name)
{
  return self != NULL ? CLAMP (gn_options_get_integer (self, name, 0), 0, G_MAXUINT16) : 0;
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

  return gn_parse_range (gn_figure_get_text (self, name, ""), &range) ? range : GN_NO_AXIS_RANGE;
}

void
gn_figure_set_range (GnFigure *self, const char *name, GnAxisRange range)
{
  g_autofree char *text = gn_format_range (range);

  if (gn_axis_range_is_about (range, range.subject))
    gn_options_parse (GN_OPTIONS (self), name, text, NULL);
  else
    gn_options_unset (GN_OPTIONS (self), name);
}

const char *
gn_figure_match_item (const char *option, const char *item, const char *key)
{
  gsize length = strlen (key);
  gboolean is_free_text = g_str_equal (option, "rename") || g_str_equal (option, "axis-label");
  int (*compare) (const char *, const char *, gsize) =
      g_str_has_prefix (option, "axis-") ? g_ascii_strncasecmp : strncmp;

  /* Names may hold the sign too, as "n=5" does. */
  if (compare (item, key, length) != 0 || item[length] != '=' ||
      (!is_free_text && strchr (item + length + 1, '=') != NULL))
    return NULL;
  return item + length + 1;
}

const char *
gn_figure_get_for (GnFigure *self, const char *option, const char *key)
{
  const char *found = NULL;

  if (self == NULL || key == NULL)
    return NULL;
  for (const char *const *item = gn_options_get_list (self, option); *item != NULL; item++)
    {
      const char *value = gn_figure_match_item (option, *item, key);

      found = value != NULL ? value : found;
    }
  return found;
}

gboolean
gn_figure_set_for (GnFigure *self, const char *option, const char *key, const char *value,
                   GError **error)
{
  g_autofree char *added = value != NULL ? g_strconcat (key, "=", value, NULL) : NULL;
  g_autoptr (GPtrArray) items = g_ptr_array_new ();
  g_auto (GStrv) copies = NULL;

  if (g_strcmp0 (value, gn_figure_get_for (self, option, key)) == 0)
    return TRUE;
  if (added != NULL && !gn_options_find (GN_OPTIONS (self), option)->check (added, error))
    return FALSE;
  for (const char *const *item = gn_options_get_list (self, option); *item != NULL; item++)
    if (gn_figure_match_item (option, *item, key) == NULL)
      g_ptr_array_add (items, (char *) *item);
  g_ptr_array_add (items, added);
  g_ptr_array_add (items, NULL);
  copies = g_strdupv ((char **) items->pdata);
  g_object_set (self, option, *copies != NULL ? copies : NULL, NULL);
  return TRUE;
}

guint
gn_figure_get_rank (GnFigure *self, const char *name)
{
  guint rank = 0;

  if (self == NULL || name == NULL)
    return G_MAXUINT;
  for (const char *const *item = gn_options_get_list (self, "order"); *item != NULL; item++)
    {
      g_auto (GStrv) names = g_strsplit (*item, ",", -1);

      /* A name with a comma is given as an item by itself. */
      if (g_str_equal (*item, name))
        return rank;
      for (char **each = names; *each != NULL; each++, rank++)
        if (g_str_equal (g_strstrip (*each), name))
          return rank;
    }
  return G_MAXUINT;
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
