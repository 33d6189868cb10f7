/* Finds the next byte of a kind, 16 bytes at a time where the processor can.
 *
 * Every scan stops at a NUL at the latest, and may look GN_SCAN_PADDING bytes beyond it.
 */

#pragma once

#include <glib.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define GN_SCAN_PADDING 16

typedef enum
{
  GN_SCAN_NON_BLANK,   /* anything but a space, a tab, CR and LF */
  GN_SCAN_STRUCTURE,   /* a bracket, a brace or a double quote */
  GN_SCAN_UNUSUAL,     /* a control character, or a byte beyond ASCII */
  GN_SCAN_IN_STRING,   /* likewise, or a double quote or a backslash */
  GN_SCAN_NON_DECIMAL, /* anything but a digit and a point */
} GnScan;

static inline gboolean
gn_scan_stops_at (GnScan scan, guchar c)
{
  switch (scan)
    {
    case GN_SCAN_NON_BLANK:
      return c != ' ' && c != '\n' && c != '\r' && c != '\t';
    case GN_SCAN_STRUCTURE:
      return c == '{' || c == '}' || c == '[' || c == ']' || c == '"' || c == '\0';
    case GN_SCAN_UNUSUAL:
      return c < 0x20 || c >= 0x80;
    case GN_SCAN_NON_DECIMAL:
      return (c < '0' || c > '9') && c != '.';
    default:
      return c < 0x20 || c >= 0x80 || c == '"' || c == '\\';
    }
}

/* Returns: how many bytes from @text on come before the one sought */
static inline gsize
gn_scan_portable (GnScan scan, const char *text)
{
  gsize n = 0;

  while (!gn_scan_stops_at (scan, text[n]))
    n++;
  return n;
}

/* Returns: a bit for each of the 16 bytes at @text that is @separator or NUL */
static inline guint
gn_scan_separators_portable (const char *text, char separator)
{
  guint found = 0;

  for (guint i = 0; i < 16; i++)
    found |= (guint) (text[i] == separator || text[i] == '\0') << i;
  return found;
}

#ifdef __SSE2__

static inline guint
gn_scan_either (__m128i bytes, char a, char b)
{
  return _mm_movemask_epi8 (_mm_or_si128 (_mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (a)),
                                          _mm_cmpeq_epi8 (bytes, _mm_set1_epi8 (b))));
}

/* Returns: a bit for each of the @bytes that ends the scan */
static inline guint
gn_scan_block (GnScan scan, __m128i bytes)
{
  /* The comparison is signed, so bytes beyond ASCII count as small. */
  guint unusual = _mm_movemask_epi8 (_mm_cmplt_epi8 (bytes, _mm_set1_epi8 (0x20)));

  switch (scan)
    {
    case GN_SCAN_NON_BLANK:
      return 0xffff ^ (gn_scan_either (bytes, ' ', '\n') | gn_scan_either (bytes, '\r', '\t'));
    case GN_SCAN_STRUCTURE:
      /* Brackets and braces differ in one bit. */
      return gn_scan_either (_mm_or_si128 (bytes, _mm_set1_epi8 (0x20)), '{', '}') |
             gn_scan_either (bytes, '"', '\0');
    case GN_SCAN_UNUSUAL:
      return unusual;
    case GN_SCAN_NON_DECIMAL:
      /* A slash lies between the point and the digits. */
      return _mm_movemask_epi8 (_mm_or_si128 (_mm_cmplt_epi8 (bytes, _mm_set1_epi8 ('.')),
                                              _mm_cmpgt_epi8 (bytes, _mm_set1_epi8 ('9')))) |
             gn_scan_either (bytes, '/', '/');
    default:
      return unusual | gn_scan_either (bytes, '"', '\\');
    }
}

/* Always inlined, so that the constant @scan selects its code at compile time. */
__attribute__ ((always_inline)) static inline gsize
gn_scan (GnScan scan, const char *text)
{
  for (gsize n = 0;; n += 16)
    {
      guint stops = gn_scan_block (scan, _mm_loadu_si128 ((gconstpointer) (text + n)));

      if (stops != 0)
        return n + __builtin_ctz (stops);
    }
}

static inline guint
gn_scan_separators (const char *text, char separator)
{
  return gn_scan_either (_mm_loadu_si128 ((gconstpointer) text), separator, '\0');
}

#else
#define gn_scan gn_scan_portable
#define gn_scan_separators gn_scan_separators_portable
#endif
