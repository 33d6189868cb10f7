/* GLib and json-glib print 17 digits, so that 0.1 becomes 0.10000000000000001. Finding the fewest
 * with printf() alone makes the CSV of a large tree take 1.8 times as long (scripts/bench tables).
 */

#include "config.h"

#include "writers/gn-shortest.h"

#include <float.h>
#include <math.h>

/* At most one number of 15 digits reads as a given double, so if there is a shorter one, it is
 * that one less its zeros. One of 17 digits always exists. */
#define FEWEST_DIGITS DBL_DIG
#define MOST_DIGITS DBL_DECIMAL_DIG

/* Appends @digits divided by ten to the power of @decimals, without zeros at the end. */
static void
append_decimal (GString *text, gboolean is_negative, guint64 digits, int decimals)
{
  char buffer[64];
  char *start = buffer + sizeof buffer;

  for (; decimals > 0 && digits % 10 == 0; decimals--)
    digits /= 10;
  do
    {
      *--start = (char) ('0' + digits % 10);
      digits /= 10;
      if (--decimals == 0)
        *--start = '.';
    }
  while (digits > 0 || decimals >= 0);

  if (is_negative)
    *--start = '-';
  g_string_append_len (text, start, buffer + sizeof buffer - start);
}

#ifdef __SIZEOF_INT128__
typedef unsigned __int128 Wide;

/* Exact in 128 bits for a fraction between 1e-9 and 1e13, and many times faster than printf(). */
static gboolean
append_by_integers (GString *text, double value)
{
  int exponent;
  guint64 mantissa = (guint64) ldexp (frexp (fabs (value), &exponent), DBL_MANT_DIG);
  /* Below a power of two, the neighbouring double is twice as near. */
  guint margin = mantissa == G_GUINT64_CONSTANT (1) << (DBL_MANT_DIG - 1) ? 4 : 2;
  /* Gives 14 or 15 digits, as the binary exponent leaves the decimal one open. */
  int decimals = FEWEST_DIGITS - 1 - (int) floor (exponent * G_LOG_2_BASE_10);
  Wide power = 1;

  for (int i = 0; i < decimals; i++)
    power *= 5;

  for (int count = FEWEST_DIGITS - 1; count <= MOST_DIGITS; count++, decimals++, power *= 5)
    {
      /* value * 10^decimals = scaled / 2^shift, and one unit in the last place is power. */
      int shift = DBL_MANT_DIG - exponent - decimals;
      Wide scaled = mantissa * power;
      Wide digits, rounded;

      if (shift < 1)
        break;
      digits = (scaled + ((Wide) 1 << (shift - 1))) >> shift;
      rounded = digits << shift;
      if (rounded > scaled ? (rounded - scaled) * 2 < power : (scaled - rounded) * margin < power)
        {
          append_decimal (text, value < 0, (guint64) digits, decimals);
          return TRUE;
        }
    }
  return FALSE;
}
#endif

static void
append_by_printf (GString *text, double value)
{
  static const char *const formats[] = { "%.15g", "%.16g", "%.17g" };
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, formats[i], value), NULL) == value)
      break;
  g_string_append (text, buffer);
}

void
gn_append_shortest (GString *text, double value)
{
  double size = fabs (value);

  if (size <= 0x1p53 && size == (double) (guint64) size)
    {
      append_decimal (text, value < 0, (guint64) size, 0);
      return;
    }
#ifdef __SIZEOF_INT128__
  if (size >= 1e-9 && size < 1e13 && append_by_integers (text, value))
    return;
#endif
  append_by_printf (text, value);
}
