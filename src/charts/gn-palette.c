#include "config.h"

#include "charts/gn-palette.h"

#include <math.h>
#include <string.h>

#define RGB(hex)                                                                                   \
  {                                                                                                \
    ((hex) >> 16) / 255.0, (((hex) >> 8) & 0xff) / 255.0, ((hex) &0xff) / 255.0, 1                 \
  }

const GnTheme *
gn_theme_get (gboolean dark)
{
  static const GnTheme light_theme = {
    .background = RGB (0xffffff),
    .text = RGB (0x1d1d21),
    .dim_text = RGB (0x5c5e66),
    .axis = RGB (0x85878f),
    .grid = RGB (0xe3e4e8),
    .accent = RGB (0x2f7ebc),
    .neutral = RGB (0xc3c5cb),
  };
  static const GnTheme dark_theme = {
    .background = RGB (0x1e1e1e),
    .text = RGB (0xf4f4f5),
    .dim_text = RGB (0xb0b2b8),
    .axis = RGB (0x85878f),
    .grid = RGB (0x3a3b3f),
    .accent = RGB (0x56a4e0),
    .neutral = RGB (0x63656c),
  };

  return dark ? &dark_theme : &light_theme;
}

const GnTheme *
gn_theme_get_high_contrast (gboolean dark)
{
  static const GnTheme light_theme = {
    .background = RGB (0xffffff),
    .text = RGB (0x000000),
    .dim_text = RGB (0x1d1d21),
    .axis = RGB (0x000000),
    .grid = RGB (0x94969e),
    .accent = RGB (0x2f7ebc),
    .neutral = RGB (0xc3c5cb),
  };
  static const GnTheme dark_theme = {
    .background = RGB (0x1e1e1e),
    .text = RGB (0xffffff),
    .dim_text = RGB (0xf4f4f5),
    .axis = RGB (0xffffff),
    .grid = RGB (0x6b6d74),
    .accent = RGB (0x56a4e0),
    .neutral = RGB (0x63656c),
  };

  return dark ? &dark_theme : &light_theme;
}

GnColor
gn_palette_color (guint index)
{
  static const GnColor colors[GN_PALETTE_SIZE] = {
    RGB (0xe69f00), RGB (0x56b4e9), RGB (0x009e73), RGB (0xf0e442),
    RGB (0x0072b2), RGB (0xd55e00), RGB (0xcc79a7),
  };

  return colors[index % GN_PALETTE_SIZE];
}

guint
gn_palette_rank_style (guint rank)
{
  static const guint order[GN_PALETTE_SIZE] = { 4, 5, 2, 6, 0, 1, 3 };

  return rank - rank % GN_PALETTE_SIZE + order[rank % GN_PALETTE_SIZE];
}

GnColor
gn_palette_line_color (guint index, gboolean dark)
{
  /* Each has a contrast of at least 3 with its background. */
  static const GnColor colors[][GN_PALETTE_SIZE] = {
    { RGB (0xc48700), RGB (0x3d9bd6), RGB (0x009e73), RGB (0x1d1d21), RGB (0x005f9e),
      RGB (0xc74a00), RGB (0xc86fa1) },
    { RGB (0xe69f00), RGB (0x8ccff5), RGB (0x009e73), RGB (0xf4f4f5), RGB (0x2585c4),
      RGB (0xd55e00), RGB (0xcc79a7) },
  };

  return colors[dark != FALSE][index % GN_PALETTE_SIZE];
}

/* FNV-1a */
guint32
gn_palette_hash (const char *name)
{
  guint32 hash = 2166136261U;

  for (; *name != '\0'; name++)
    hash = (hash ^ (guchar) *name) * 16777619U;
  return hash;
}

double
gn_srgb_encode (double linear)
{
  linear = CLAMP (linear, 0, 1);
  return linear <= 0.0031308 ? 12.92 * linear : 1.055 * pow (linear, 1 / 2.4) - 0.055;
}

double
gn_srgb_decode (double encoded)
{
  return encoded <= 0.04045 ? encoded / 12.92 : pow ((encoded + 0.055) / 1.055, 2.4);
}

static double
cube (double x)
{
  return x * x * x;
}

GnColor
gn_color_from_tone (GnTone tone)
{
  double a = tone.chroma * cos (tone.hue * G_PI / 180);
  double b = tone.chroma * sin (tone.hue * G_PI / 180);
  double red, green, blue;

  for (int attempt = 0; attempt < 12; attempt++)
    {
      double l = cube (tone.lightness + 0.3963377774 * a + 0.2158037573 * b);
      double m = cube (tone.lightness - 0.1055613458 * a - 0.0638541728 * b);
      double s = cube (tone.lightness - 0.0894841775 * a - 1.2914855480 * b);

      red = 4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s;
      green = -1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s;
      blue = -0.0041960863 * l - 0.7034186147 * m + 1.7076147010 * s;
      if (fmin (red, fmin (green, blue)) > -0.001 && fmax (red, fmax (green, blue)) < 1.001)
        break;
      a *= 0.92;
      b *= 0.92;
    }
  return (GnColor){ gn_srgb_encode (red), gn_srgb_encode (green), gn_srgb_encode (blue), 1 };
}

GnColor
gn_color_mix (GnColor from, GnColor to, double amount)
{
  return (GnColor){
    from.red + (to.red - from.red) * amount,
    from.green + (to.green - from.green) * amount,
    from.blue + (to.blue - from.blue) * amount,
    from.alpha + (to.alpha - from.alpha) * amount,
  };
}

static double
luminance (GnColor color)
{
  return 0.2126 * gn_srgb_decode (color.red) + 0.7152 * gn_srgb_decode (color.green) +
         0.0722 * gn_srgb_decode (color.blue);
}

GnColor
gn_color_to_gray (GnColor color)
{
  double level = gn_srgb_encode (luminance (color));

  return (GnColor){ level, level, level, color.alpha };
}

gboolean
gn_color_parse (const char *text, GnColor *color)
{
  guint64 hex;

  if (*text != '#' || strlen (text) != 7 || strspn (text + 1, "0123456789abcdefABCDEF") != 6)
    return FALSE;
  hex = g_ascii_strtoull (text + 1, NULL, 16);
  *color = (GnColor) RGB (hex);
  return TRUE;
}

char *
gn_color_format (GnColor color)
{
  return g_strdup_printf ("#%02lx%02lx%02lx", lround (255 * color.red), lround (255 * color.green),
                          lround (255 * color.blue));
}

double
gn_color_contrast (GnColor a, GnColor b)
{
  double ratio = (luminance (a) + 0.05) / (luminance (b) + 0.05);

  return ratio >= 1 ? ratio : 1 / ratio;
}

GnColor
gn_color_for_text_on (GnColor fill)
{
  static const GnColor black = RGB (0x0c0c10);
  static const GnColor white = RGB (0xffffff);

  return gn_color_contrast (fill, white) >= gn_color_contrast (fill, black) ? white : black;
}

GnColor
gn_color_for_change (double change, gboolean dark)
{
  return gn_color_from_tone ((GnTone){ dark ? 0.78 : 0.54, 0.15, change < 0 ? 250 : 52 });
}
