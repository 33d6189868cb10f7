/* Converts plain decimals eight digits at a time, for the loops that see millions of them.
 *
 * Like the scans, these may look GN_SCAN_PADDING bytes beyond the end of the text. They decline
 * signs, exponents and long numbers, which are left to gn_parse_double().
 */

#pragma once

#include <float.h>
#include <glib.h>
#include <string.h>

/* With so many digits, a whole number is exact as a double. */
#define GN_MAX_PLAIN_DIGITS 15

#define GN_EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

static const guint32 gn_powers_of_ten[] = {
  1, 10, 100, 1000, 10000, 100000, 1000000, 10000000, 100000000,
};

/* Returns: eight bytes, the first lowest, with each digit turned into its value */
static inline guint64
gn_digits_load (const char *text)
{
  guint64 word;

  memcpy (&word, text, sizeof word);
  return GUINT64_FROM_LE (word) ^ GN_EACH_BYTE ('0');
}

/* Returns: 0 if all bytes are digits; else its lowest bit lies in the first that is not */
static inline guint64
gn_digits_find_others (guint64 word)
{
  return (word | (word + GN_EACH_BYTE (0x80 - 10))) & GN_EACH_BYTE (0x80);
}

/* Joins eight digits into pairs, fours and one number. */
static inline guint32
gn_digits_join (guint64 word)
{
  word = (word * (10 << 8 | 1)) >> 8 & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  word = (word * (100 << 16 | 1)) >> 16 & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  return (word * (G_GUINT64_CONSTANT (10000) << 32 | 1)) >> 32;
}

/* Returns: whether the @length bytes at @text are one to eight digits */
static inline gboolean
gn_parse_eight_digits (const char *text, guint length, guint32 *number)
{
  guint64 word;

  if (length - 1 >= 8)
    return FALSE;
  word = gn_digits_load (text) << (64 - 8 * length);
  *number = gn_digits_join (word);
  return gn_digits_find_others (word) == 0;
}

/* Appends up to eight digits at @text to @number. Returns: how many */
static inline guint
gn_take_eight_digits (const char *text, guint64 *number)
{
  guint64 word = gn_digits_load (text), others = gn_digits_find_others (word);
  guint n = others != 0 ? (guint) __builtin_ctzll (others) / 8 : 8;

  if (n > 0)
    *number = *number * gn_powers_of_ten[n] + gn_digits_join (word << (64 - 8 * n));
  return n;
}

/* Likewise for up to sixteen. */
static inline guint
gn_take_digits (const char *text, guint64 *number)
{
  guint n = gn_take_eight_digits (text, number);

  return n < 8 ? n : 8 + gn_take_eight_digits (text + 8, number);
}

/* Reads "123" or "123.45" at @text, with the result of gn_parse_double(). Of more than eight
 * decimals, the rest is left over.
 * @tail: (out): the length of what follows the whole part
 * Returns: the length read, or 0 */
static inline guint
gn_take_plain_decimal (const char *text, double *value, guint *tail)
{
  guint64 mantissa = 0;
  guint n_whole = gn_take_digits (text, &mantissa), n_decimals = 0;
  gboolean has_point = text[n_whole] == '.';

  if (has_point)
    n_decimals = gn_take_eight_digits (text + n_whole + 1, &mantissa);
  *tail = has_point + n_decimals;
  if (FLT_EVAL_METHOD != 0 || n_whole == 0 || n_whole + n_decimals > GN_MAX_PLAIN_DIGITS)
    return 0;
  *value = (double) (gint64) mantissa / gn_powers_of_ten[n_decimals];
  return n_whole + *tail;
}
