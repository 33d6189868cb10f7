#include "config.h"

#include "charts/gn-figure-syntax.h"

#include <glib/gi18n.h>
#include <string.h>

#include "charts/gn-palette.h"
#include "model/gn-text.h"

#define SUBJECT_DIGITS 8
#define MIN_POINTS 18
#define MAX_POINTS 14400 /* 200 inches, the most that PDF allows */
#define MIN_LINE_WIDTH 0.1
#define MAX_LINE_WIDTH 20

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
  if (!gn_text_starts_with (*text, word))
    return FALSE;
  *text += strlen (word);
  return TRUE;
}

gboolean
gn_parse_size (const char *text, GnStatedSize *size)
{
  static const struct
  {
    const char *name;
    double points;
  } units[] = {
    { "mm", 72 / 25.4 },
    { "cm", 72 / 2.54 },
    { "in", 72 },
    { "pt", 1 },
    { "px", 72.0 / GN_SCREEN_DPI },
  };
  double width, height = 0;

  if (!read_number (&text, &width))
    return FALSE;
  if ((skip (&text, "x") || skip (&text, "×")) && (!read_number (&text, &height) || height == 0))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (skip (&text, units[i].name))
      {
        *size = (GnStatedSize){ width * units[i].points, height * units[i].points,
                                strcmp (units[i].name, "px") == 0 };
        return text[strspn (text, " ")] == '\0';
      }
  return FALSE;
}

gboolean
gn_check_size (const char *text, GError **error)
{
  GnStatedSize size;

  if (!gn_parse_size (text, &size))
    return gn_refuse_value (error,
                            _ ("Expected a width, perhaps a height, and one of mm, cm, in, pt and "
                               "px, such as 85x60mm or 85mm"));
  if (size.width < MIN_POINTS || (size.height != 0 && size.height < MIN_POINTS) ||
      fmax (size.width, size.height) > MAX_POINTS)
    return gn_refuse_value (error, _ ("Each side must be from 0.25 to 200 inches (7 to 5080 mm, "
                                      "24 to 19200 px)"));
  return TRUE;
}

gboolean
gn_parse_range (const char *text, GnAxisRange *range)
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

gboolean
gn_check_range (const char *text, GError **error)
{
  GnAxisRange range;

  return gn_parse_range (text, &range) ||
         gn_refuse_value (error, _ ("Expected a lower and a higher number, such as 0:100; "
                                    "one of them may be left out"));
}

/* Returns: (transfer full): @value without the noise of its last digits, unless a range as short as
 * @span needs them */
static char *
format_end (double value, double span)
{
  const char *format = span < 1e-9 * fabs (value) ? "%.17g" : "%.14g";
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (isnan (value) ? "" : g_ascii_formatd (text, sizeof text, format, value));
}

char *
gn_format_range (GnAxisRange range)
{
  g_autofree char *min = format_end (range.min, range.max - range.min);
  g_autofree char *max = format_end (range.max, range.max - range.min);

  if (range.subject != 0)
    return g_strdup_printf ("%s:%s@%0*x", min, max, SUBJECT_DIGITS, range.subject);
  return g_strdup_printf ("%s:%s", min, max);
}

/* Returns: what follows the last "=" of @item, or "" if no name stands before that */
static const char *
get_value (const char *item)
{
  const char *sign = strrchr (item, '=');

  return sign != NULL && sign != item ? sign + 1 : "";
}

gboolean
gn_check_named_text (const char *item, GError **error)
{
  return (*item != '\0' && strchr (item + 1, '=') != NULL) ||
         gn_refuse_value (error, _ ("Expected a name, an equals sign and a text"));
}

gboolean
gn_check_named_color (const char *item, GError **error)
{
  GnColor color;

  return gn_color_parse (get_value (item), &color) ||
         gn_refuse_value (error, _ ("Expected a name and a color, such as Convolutions=#0072b2"));
}

static gboolean
check_named_choice (const char *item, const GnChoice *choices, GError **error)
{
  g_autofree char *valid = NULL;

  if (gn_find_choice (choices, get_value (item)) >= 0)
    return TRUE;
  valid = gn_join_choices (choices);
  return gn_refuse_value (error, _ ("Expected a name, an equals sign and one of: %s"), valid);
}

gboolean
gn_check_named_marker (const char *item, GError **error)
{
  return check_named_choice (item, gn_marker_choices, error);
}

gboolean
gn_check_named_dash (const char *item, GError **error)
{
  return check_named_choice (item, gn_dash_choices, error);
}

gboolean
gn_check_named_scale (const char *item, GError **error)
{
  return check_named_choice (item, gn_scale_choices, error);
}

gboolean
gn_check_named_width (const char *item, GError **error)
{
  const char *text = get_value (item);
  double width;

  return (read_number (&text, &width) && *text == '\0' && width >= MIN_LINE_WIDTH &&
          width <= MAX_LINE_WIDTH) ||
         gn_refuse_value (
             error, _ ("Expected a name and a width from 0.1 to 20 points, such as Model=1.5"));
}

gboolean
gn_check_named_range (const char *item, GError **error)
{
  GnAxisRange range;

  return gn_parse_range (get_value (item), &range) ||
         gn_refuse_value (error,
                          _ ("Expected an axis, a lower and a higher number, such as Power=0:250"));
}
