#include "config.h"

#include "model/gn-format.h"

#include <math.h>
#include <string.h>

#define MISSING "–"
#define THIN_SPACE "\u2009"
#define MAX_DIGITS 3

typedef enum
{
  DURATION,
  BYTES,
  BINARY_BYTES,
  ENERGY,
  WATT_HOURS,
  POWER,
  FREQUENCY,
} Family;

typedef struct
{
  const char *name;
  Family family;
  double size;           /* in the family's base unit */
  double fits_from;      /* the least size that reads best in it; 0 if it is never chosen */
  const char *spellings; /* others, in any letter case, each between spaces */
} Unit;

/* Ascending within a family. */
static const Unit units[] = {
  { "ns", DURATION, 1e-9, 1e-9, " nsec nsecs nanosecond nanoseconds " },
  { "us", DURATION, 1e-6, 1e-6,
    " µs μs usec usecs µsec μsec µsecs μsecs microsecond microseconds " },
  { "ms", DURATION, 1e-3, 1e-3, " msec msecs millisecond milliseconds " },
  { "s", DURATION, 1, 1, " sec secs second seconds " },
  { "min", DURATION, 60, 600, " minute minutes " },
  { "h", DURATION, 3600, 3 * 3600, " hr hour hours " },
  { "B", BYTES, 1, 1, " byte bytes " },
  { "kB", BYTES, 1e3, 1e3, " kilobyte kilobytes " },
  { "KB", BYTES, 1e3, 0, "" },
  { "MB", BYTES, 1e6, 1e6, " megabyte megabytes " },
  { "GB", BYTES, 1e9, 1e9, " gigabyte gigabytes " },
  { "TB", BYTES, 1e12, 1e12, " terabyte terabytes " },
  { "KiB", BINARY_BYTES, 0x1p10, 0x1p10, "" },
  { "MiB", BINARY_BYTES, 0x1p20, 0x1p20, "" },
  { "GiB", BINARY_BYTES, 0x1p30, 0x1p30, "" },
  { "TiB", BINARY_BYTES, 0x1p40, 0x1p40, "" },
  { "uJ", ENERGY, 1e-6, 0, " µj μj microjoule microjoules " },
  { "mJ", ENERGY, 1e-3, 1e-3, " millijoule millijoules " },
  { "J", ENERGY, 1, 1, " joule joules " },
  { "kJ", ENERGY, 1e3, 1e3, " kilojoule kilojoules " },
  { "MJ", ENERGY, 1e6, 1e6, "" },
  { "Wh", WATT_HOURS, 3600, 0, "" },
  { "kWh", WATT_HOURS, 3.6e6, 0, "" },
  { "uW", POWER, 1e-6, 0, " µw μw microwatt microwatts " },
  { "mW", POWER, 1e-3, 0, " milliwatt milliwatts " },
  { "W", POWER, 1, 0, " watt watts " },
  { "kW", POWER, 1e3, 0, " kilowatt kilowatts " },
  { "Hz", FREQUENCY, 1, 0, "" },
  { "kHz", FREQUENCY, 1e3, 0, "" },
  { "MHz", FREQUENCY, 1e6, 0, "" },
  { "GHz", FREQUENCY, 1e9, 0, "" },
};

static const Unit *
find_unit (const char *name)
{
  for (gsize i = 0; name != NULL && i < G_N_ELEMENTS (units); i++)
    if (strcmp (name, units[i].name) == 0)
      return &units[i];
  return NULL;
}

const char *
gn_unit_normalize (const char *spelling)
{
  g_autofree char *lower = NULL;
  g_autofree char *word = NULL;

  if (spelling == NULL || strchr (spelling, ' ') != NULL)
    return spelling;

  lower = g_ascii_strdown (spelling, -1);
  word = g_strconcat (" ", lower, " ", NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (strstr (units[i].spellings, word) != NULL)
      return units[i].name;
  return spelling;
}

double
gn_unit_seconds (const char *unit)
{
  return gn_unit_factor (unit, "s");
}

static Family
dimension_of (const Unit *unit)
{
  return unit->family == BINARY_BYTES ? BYTES : unit->family == WATT_HOURS ? ENERGY : unit->family;
}

double
gn_unit_factor (const char *from, const char *to)
{
  const Unit *source = find_unit (from);
  const Unit *target = find_unit (to);

  if (g_strcmp0 (from, to) == 0)
    return 1;
  if (source == NULL || target == NULL || dimension_of (source) != dimension_of (target))
    return NAN;
  return source->size / target->size;
}

const char *
gn_unit_find_alike (const char *spelling, const char *unit)
{
  const char *usual = gn_unit_normalize (spelling);

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_ascii_strcasecmp (usual, units[i].name) == 0 &&
        !isnan (gn_unit_factor (units[i].name, unit)))
      return units[i].name;
  return NULL;
}

GPtrArray *
gn_unit_list_alike (const char *unit)
{
  GPtrArray *alike = g_ptr_array_new ();

  /* "KB" is another spelling of "kB". */
  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (!isnan (gn_unit_factor (unit, units[i].name)) && strcmp (units[i].name, "KB") != 0)
      g_ptr_array_add (alike, (char *) units[i].name);
  return alike;
}

const char *
gn_unit_fit (const char *unit, double value, double *factor)
{
  const Unit *given = find_unit (unit);
  const Unit *best = NULL;

  *factor = 1;
  if (given == NULL)
    return unit != NULL ? unit : "";

  if (isfinite (value) && value != 0)
    {
      /* What rounds up to 1000 ms is 1 s. */
      double size = fabs (value) * given->size / 0.9995;

      for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
        if (units[i].family == given->family && units[i].fits_from > 0 &&
            (best == NULL || size >= units[i].fits_from))
          best = &units[i];
    }
  if (best == NULL)
    best = given;

  *factor = given->size / best->size;
  return strcmp (best->name, "us") == 0 ? "µs" : best->name;
}

double
gn_unit_choose_scale (const char *unit, double a, double b)
{
  double one_second = gn_unit_factor ("s", unit);

  return fmax (fmin (fabs (a), fabs (b)), fmin (fmax (fabs (a), fabs (b)), one_second));
}

GString *
gn_append_fixed (GString *text, double value, int decimals)
{
  char format[16], digits[512];

  g_snprintf (format, sizeof format, "%%.%df", decimals);
  return g_string_append (text, g_ascii_formatd (digits, sizeof digits, format, value));
}

GString *
gn_append_trimmed (GString *text, double value, int decimals)
{
  gn_append_fixed (text, value, decimals);
  while (decimals > 0 && g_str_has_suffix (text->str, "0"))
    g_string_truncate (text, text->len - 1);
  return g_string_truncate (text, text->len - g_str_has_suffix (text->str, "."));
}

/* Drops the zeros that end a fraction, and groups a whole part of five digits or more. */
static GString *
format_fixed (double value, int decimals)
{
  GString *text = gn_append_trimmed (g_string_new (NULL), fabs (value), decimals);
  gssize whole = strcspn (text->str, ".");

  for (gssize at = whole - 3; whole > 4 && at > 0; at -= 3)
    g_string_insert (text, at, THIN_SPACE);
  if (value < 0 && strcmp (text->str, "0") != 0)
    g_string_prepend_c (text, '-');
  return text;
}

char *
gn_format_number (double value, guint digits)
{
  int decimals = (digits == 0 ? MAX_DIGITS : MIN (digits, MAX_DIGITS)) - 1;
  char format[16];
  char rounded[G_ASCII_DTOSTR_BUF_SIZE];
  char *mark;
  GString *text;
  int exponent;

  if (isnan (value))
    return g_strdup (MISSING);
  if (isinf (value))
    return g_strdup (value < 0 ? "-∞" : "∞");

  g_snprintf (format, sizeof format, "%%.%de", decimals);
  g_ascii_formatd (rounded, sizeof rounded, format, value);
  mark = strchr (rounded, 'e');
  exponent = g_ascii_strtoll (mark + 1, NULL, 10);
  /* Zeros in place of digits that are known would be no shorter: 4096, not 4100. */
  if (exponent >= MAX_DIGITS && exponent < 9 && (digits == 0 || (int) digits > exponent))
    text = format_fixed (value, 0);
  else if (exponent >= -4 && exponent < 9)
    text = format_fixed (g_ascii_strtod (rounded, NULL), MAX (0, decimals - exponent));
  else
    {
      *mark = '\0';
      text = format_fixed (g_ascii_strtod (rounded, NULL), decimals);
      g_string_append_printf (text, "e%d", exponent);
    }
  return g_string_free (text, FALSE);
}

char *
gn_format_with_unit (const char *number, const char *unit)
{
  g_autofree char *shown = gn_text_printable (unit);

  return g_strconcat (number, *shown == '\0' || strcmp (shown, "%") == 0 ? "" : " ", shown, NULL);
}

char *
gn_format_quantity (double value, const char *unit, guint digits)
{
  double factor;
  const char *fitted = gn_unit_fit (unit, value, &factor);
  g_autofree char *number = gn_format_number (value * factor, digits);

  return gn_format_with_unit (number, isnan (value) ? "" : fitted);
}

char *
gn_format_percent (double percent)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  double size = fabs (percent);

  if (isnan (percent))
    return g_strdup (MISSING);
  if (size == 0 || size >= 99.95)
    {
      g_autofree char *number = gn_format_number (percent, 0);

      return gn_format_with_unit (number, "%");
    }
  if (size < 0.0995)
    return g_strdup (percent > 0 ? "<0.1%" : ">-0.1%");
  return gn_format_with_unit (g_ascii_formatd (buffer, sizeof buffer, "%.1f", percent), "%");
}

char *
gn_format_change (double percent)
{
  g_autofree char *text = gn_format_percent (percent);

  return g_strconcat (percent > 0 && g_ascii_isdigit (text[0]) ? "+" : "", text, NULL);
}

char *
gn_format_count (double count)
{
  if (!isfinite (count) || fabs (count) >= 1e20 || fabs (count) < 1)
    return gn_format_number (count, 0);
  return g_string_free (format_fixed (count, fabs (count) < 10 ? 2 : 1), FALSE);
}

char *
gn_format_difference (double value, const char *unit, guint digits)
{
  g_autofree char *text = gn_format_quantity (value, unit, digits);

  return g_strconcat (value > 0 ? "+" : "", text, NULL);
}
