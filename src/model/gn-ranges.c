#include "config.h"

#include "model/gn-ranges.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-options.h"

GArray *
gn_ranges_new (void)
{
  return g_array_new (FALSE, FALSE, sizeof (GnRange));
}

static const char *
skip_blanks (const char *text)
{
  return text + strspn (text, " \t");
}

/* Moves @text past the number and the blanks around it. */
static gboolean
take_number (const char **text, guint64 *number)
{
  const char *start = skip_blanks (*text);
  char *end;

  if (!g_ascii_isdigit (*start))
    return FALSE;
  *number = g_ascii_strtoull (start, &end, 10);
  *text = skip_blanks (end);
  return *number < G_MAXUINT64;
}

static gboolean
take_range (const char **text, GnRange *range)
{
  gboolean is_open = *skip_blanks (*text) == '>';

  if (is_open)
    *text = skip_blanks (*text) + 1;
  if (!take_number (text, &range->first))
    return FALSE;

  range->last = range->first;
  if (is_open)
    *range = (GnRange){ range->first + 1, G_MAXUINT64 };
  if (is_open || **text != '-')
    return TRUE;
  (*text)++;
  return take_number (text, &range->last);
}

gboolean
gn_ranges_parse (GArray *ranges, const char *text)
{
  for (GnRange range; take_range (&text, &range); text += *text == ',')
    {
      g_array_append_val (ranges, range);
      if (*text == '\0')
        return TRUE;
    }
  return FALSE;
}

gboolean
gn_ranges_check (const char *text, GError **error)
{
  g_autoptr (GArray) ranges = gn_ranges_new ();

  if (gn_ranges_parse (ranges, text))
    return TRUE;
  return gn_refuse_value (error, _ ("“%s” is not a list of numbers such as 5,2,7-9"), text);
}

gboolean
gn_range_contains (const GnRange *range, guint64 number)
{
  return number >= MIN (range->first, range->last) && number <= MAX (range->first, range->last);
}

gboolean
gn_ranges_contain (GArray *ranges, guint64 number)
{
  for (guint i = 0; i < ranges->len; i++)
    if (gn_range_contains (&g_array_index (ranges, GnRange, i), number))
      return TRUE;
  return FALSE;
}
