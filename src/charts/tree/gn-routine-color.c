#include "config.h"

#include "charts/tree/gn-routine-color.h"

#include <math.h>

#include "model/tree/gn-routine-name.h"

/* Hues come in steps, so that two colours are either the same or plainly different. Lightness
 * differs too, for readers who confuse hues. */
#define N_HUES 14
#define YELLOW 100

static const GnTone tiers[] = {
  { 0.675, 0.125, 0 },
  { 0.735, 0.10, 180.0 / N_HUES },
  { 0.79, 0.115, 0 },
  { 0.845, 0.085, 180.0 / N_HUES },
};

/* Names that differ only in their last letter must not get hues side by side. */
static guint32
stir (guint32 hash)
{
  hash = (hash ^ (hash >> 16)) * 0x85ebca6b;
  hash = (hash ^ (hash >> 13)) * 0xc2b2ae35;
  return hash ^ (hash >> 16);
}

GnColor
gn_routine_color (const char *name, gboolean dark)
{
  g_autofree char *stem = g_strndup (name, gn_routine_name_measure (name));
  guint32 hash = stir (gn_palette_hash (stem));
  GnTone tone = tiers[hash / N_HUES % G_N_ELEMENTS (tiers)];

  tone.hue += hash % N_HUES * 360.0 / N_HUES;
  /* A yellow that is not light is mud. */
  tone.lightness +=
      0.35 * (0.95 - tone.lightness) * exp (-pow ((tone.hue - YELLOW) / 40, 2)) - (dark ? 0.02 : 0);
  return gn_color_from_tone (tone);
}
