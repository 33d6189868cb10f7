#include "config.h"

#include "io/parsers/gn-yaml-lists.h"

#include <string.h>

/* A shorter list gains little, and is more often found in a comment. */
#define MIN_ITEMS 8

static inline gboolean
is_in_number (char c)
{
  return g_ascii_isdigit (c) || c == '.' || c == 'E' || c == 'e' || c == '-' || c == '+';
}

static const char *
skip_blanks (const char *p, const char *end, gsize *n_breaks)
{
  for (; p < end && (*p == ' ' || *p == '\n' || (*p == '\r' && p + 1 < end && p[1] == '\n')); p++)
    *n_breaks += *p == '\n';
  return p;
}

/* @p: just after an opening bracket. Returns: (nullable): the closing one, if the list qualifies */
static const char *
find_list_end (const char *p, const char *end, gsize *n_breaks)
{
  for (gsize n_items = 1;; n_items++, p++)
    {
      p = skip_blanks (p, end, n_breaks);
      /* Without a digit first, the item might be YAML's own "---", "..." or "- ". */
      p += p < end && *p == '-';
      if (p == end || !g_ascii_isdigit (*p))
        return NULL;
      while (p < end && is_in_number (*p))
        p++;
      p = skip_blanks (p, end, n_breaks);
      if (p == end || *p != ',')
        return p < end && *p == ']' && n_items >= MIN_ITEMS ? p : NULL;
    }
}

GString *
gn_yaml_lift_lists (const char *text, gsize length, GPtrArray *lists)
{
  g_autoptr (GString) rest = g_string_new (NULL);
  const char *end = text + length, *copied = text;

  if (memmem (text, length, GN_YAML_PLACEHOLDER, strlen (GN_YAML_PLACEHOLDER)) != NULL)
    return NULL;
  for (const char *p = text; (p = memchr (p, '[', end - p)) != NULL;)
    {
      gsize n_breaks = 0;
      const char *list_end = find_list_end (++p, end, &n_breaks);

      if (list_end == NULL)
        continue;
      g_ptr_array_add (lists, (char *) p);
      g_string_append_len (rest, copied, p - copied);
      g_string_append (rest, GN_YAML_PLACEHOLDER);
      while (n_breaks-- > 0)
        g_string_append_c (rest, '\n');
      p = copied = list_end;
    }
  return copied > text ? g_string_append_len (g_steal_pointer (&rest), copied, end - copied) : NULL;
}

const char *
gn_yaml_next_lifted (const char **cursor, gsize *length, guint64 *line)
{
  const char *item = *cursor;

  for (; !is_in_number (*item); item++)
    {
      if (*item == ']')
        return NULL;
      *line += *item == '\n';
    }
  *cursor = item;
  while (is_in_number (**cursor))
    ++*cursor;
  *length = *cursor - item;
  return item;
}
