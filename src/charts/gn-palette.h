/* Colours: the two themes, and palettes that colour-blind readers can tell apart. */

#pragma once

#include <glib.h>

/* sRGB, from 0 to 1. All zeros is "none". */
typedef struct
{
  double red, green, blue, alpha;
} GnColor;

/* Oklab in polar form, in which equal steps look equal. The hue is in degrees. */
typedef struct
{
  double lightness, chroma, hue;
} GnTone;

typedef struct
{
  GnColor background;
  GnColor text, dim_text;
  GnColor axis, grid;
  GnColor accent;  /* for a chart of one series */
  GnColor neutral; /* for what is unknown, merged or switched off */
} GnTheme;

#define GN_PALETTE_SIZE 7

const GnTheme *gn_theme_get (gboolean dark);
const GnTheme *gn_theme_get_high_contrast (gboolean dark);

/* Okabe and Ito's colours, which repeat after GN_PALETTE_SIZE. */
GnColor gn_palette_color (guint index);

/* Returns: the style for the series at @rank, where the clearest colours are to come first */
guint gn_palette_rank_style (guint rank);

/* The same hues, strong enough for a thin line. The theme's text stands in for the yellow. */
GnColor gn_palette_line_color (guint index, gboolean dark);

/* The same on every machine, so that a name keeps its colour. */
guint32 gn_palette_hash (const char *name);

/* Between a channel of a colour and its linear light, both from 0 to 1. */
double gn_srgb_decode (double encoded);
double gn_srgb_encode (double linear);

/* A tone that the screen cannot show loses chroma. */
GnColor gn_color_from_tone (GnTone tone);
/* Reads "#RRGGBB". */
gboolean gn_color_parse (const char *text, GnColor *color);
/* Returns: (transfer full): that form, without the alpha */
char *gn_color_format (GnColor color);
/* The gray that is as light. */
GnColor gn_color_to_gray (GnColor color);
GnColor gn_color_mix (GnColor from, GnColor to, double amount);

/* Blue for less and orange for more, strong enough for text. */
GnColor gn_color_for_change (double change, gboolean dark);

/* WCAG's ratio, from 1 to 21. */
double gn_color_contrast (GnColor a, GnColor b);

/* Black or white, whichever reads better on @fill. */
GnColor gn_color_for_text_on (GnColor fill);
