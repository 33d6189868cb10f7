#include "config.h"

#include "io/parsers/gn-number.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define MAX_EXACT_INTEGER (G_GUINT64_CONSTANT (1) << 53)
#define MAX_EXACT_POWER 22

static const double powers_of_ten[MAX_EXACT_POWER + 1] = {
  1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
  1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22,
};

/* Appends the digits at @cursor to @number, which stops growing once it is too large to be exact.
 * Returns: how many there were */
static inline gsize
take_digits (const char **cursor, const char *end, guint64 *number)
{
  const char *start = *cursor, *p = start;

  for (; p < end && (guchar) (*p - '0') < 10; p++)
    if (*number <= MAX_EXACT_INTEGER)
      *number = *number * 10 + (*p - '0');
  *cursor = p;
  return p - start;
}

static inline int
take_sign (const char **cursor, const char *end)
{
  if (*cursor == end || (**cursor != '-' && **cursor != '+'))
    return 1;
  return *(*cursor)++ == '-' ? -1 : 1;
}

static gboolean
parse_word (const char *text, gsize length, int sign, double *value)
{
  if (length == 3 && g_ascii_strncasecmp (text, "nan", length) == 0)
    *value = NAN;
  else if ((length == 3 || length == 8) && g_ascii_strncasecmp (text, "infinity", length) == 0)
    *value = sign * (double) INFINITY;
  else
    return FALSE;
  return TRUE;
}

static double
convert_slowly (const char *text, gsize length)
{
  char small[64];
  g_autofree char *large = length >= sizeof small ? g_malloc (length + 1) : NULL;
  char *copy = large != NULL ? large : small;

  memcpy (copy, text, length);
  copy[length] = '\0';
  return g_ascii_strtod (copy, NULL);
}

gboolean
gn_parse_double (const char *text, gsize length, double *value)
{
  const char *p = text, *end = text + length;
  int sign = take_sign (&p, end);
  guint64 mantissa = 0;
  gsize n_whole = take_digits (&p, end, &mantissa), n_decimals = 0;
  gint64 power = 0;

  if (p < end && *p == '.')
    {
      p++;
      n_decimals = take_digits (&p, end, &mantissa);
      if (n_whole + n_decimals == 0)
        return FALSE;
    }
  else if (n_whole == 0)
    return parse_word (p, end - p, sign, value);

  if (p < end && (*p == 'e' || *p == 'E'))
    {
      guint64 exponent = 0;

      p++;
      power = take_sign (&p, end);
      if (take_digits (&p, end, &exponent) == 0)
        return FALSE;
      power *= (gint64) exponent;
    }
  if (p != end)
    return FALSE;

  /* Where both operands are exact, the one rounding of the operation gives the nearest double. */
  power -= (gint64) n_decimals;
  if (FLT_EVAL_METHOD != 0 || mantissa > MAX_EXACT_INTEGER || ABS (power) > MAX_EXACT_POWER)
    *value = convert_slowly (text, length);
  else if (power < 0)
    *value = sign * ((double) mantissa / powers_of_ten[-power]);
  else
    *value = sign * ((double) mantissa * powers_of_ten[power]);
  return TRUE;
}

gboolean
gn_parse_uint64 (const char *text, gsize length, guint64 *value)
{
  guint64 number = 0;

  for (gsize i = 0; i < length; i++)
    {
      guchar digit = text[i] - '0';

      if (digit > 9 || __builtin_mul_overflow (number, 10, &number) ||
          __builtin_add_overflow (number, digit, &number))
        return FALSE;
    }
  *value = number;
  return length > 0;
}

gboolean
gn_parse_reading (const char *text, gsize length, double *value)
{
  char copy[G_ASCII_DTOSTR_BUF_SIZE];

  if (length >= sizeof copy)
    return FALSE;
  for (gsize i = 0; i < length; i++)
    copy[i] = text[i] == ',' ? '.' : text[i];
  copy[length] = '\0';
  return gn_parse_double (copy, length, value);
}

gboolean
gn_recover_digits (const char *text, double value, gint64 *whole, gint64 *step)
{
  guint64 digits = 0;
  long power;

  if (!(value >= 0 && value < 9e18))
    return FALSE;
  for (; *text != '\0' && !g_ascii_isalpha (*text) && digits < 1000000000000000000; text++)
    if (g_ascii_isdigit (*text))
      digits = digits * 10 + (*text - '0');

  *whole = 0;
  *step = 1;
  if (digits == 0 || value < 0.5)
    return TRUE;
  for (power = lround (log10 (value / (double) digits)); power > 0; power--)
    *step *= 10;
  for (; power < 0; power++)
    digits = (digits + (power == -1 ? 5 : 0)) / 10;
  return !__builtin_mul_overflow (digits, *step, whole);
}

gboolean
gn_is_missing_number (const char *text)
{
  static const char *const words[] = { "N/A", "NA", "#N/A", "[N/A]", "NaN", "null", "None", "-" };

  for (gsize i = 0; !g_ascii_isdigit (*text) && i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (text, words[i]) == 0)
      return TRUE;
  return FALSE;
}
