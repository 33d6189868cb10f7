#include "config.h"

#include "readers/timemory/gn-timemory-label.h"

#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-number.h"

#define DIGITS "0123456789"

static gboolean
parse_ids (const char *p, const char *end, GnTimemoryIds *ids)
{
  for (p += strspn (p, "| "); p < end; p += strspn (p, "| "))
    {
      gsize length = strspn (p, DIGITS);
      guint64 id;

      if (ids->n_ids == 2 || !gn_parse_uint64 (p, length, &id) || id >= GN_MAX_RANKS)
        return FALSE;
      ids->ids[ids->n_ids++] = id;
      p += length;
      if (*p == ':')
        {
          ids->has_range = TRUE;
          p += 1 + strspn (p + 1, DIGITS);
        }
    }
  return TRUE;
}

const char *
gn_timemory_split_prefix (const char *prefix, GnTimemoryIds *ids)
{
  const char *mark = prefix + strspn (prefix, "|: " DIGITS);
  const char *label, *branch;

  *ids = (GnTimemoryIds){ 0 };
  if (!g_str_has_prefix (mark, ">>>") || !parse_ids (prefix, mark, ids))
    {
      *ids = (GnTimemoryIds){ 0 };
      return prefix;
    }
  label = mark + 3 + (mark[3] == ' ');
  branch = label + strspn (label, " ");
  return g_str_has_prefix (branch, "|_") ? branch + 2 : label;
}

/* Pieces of a label; each ends just before its second pointer. */
typedef struct
{
  const char *name, *name_end;
  const char *file, *file_end;
  const char *tail; /* "/TAIL", or NULL */
} Pieces;

/* Returns: (nullable): the colon of a ":LINE" that ends the text from @start to @end */
static const char *
find_final_line (const char *start, const char *end)
{
  const char *p = end;

  while (p > start && g_ascii_isdigit (p[-1]))
    p--;
  return p < end && p > start + 1 && p[-1] == ':' ? p - 1 : NULL;
}

/* Returns: (nullable): the colon of the first ":LINE" after @start that "/TAIL" or the end follows
 */
static const char *
find_line_and_tail (const char *start, const char **tail)
{
  for (const char *colon = strchr (start, ':'); colon != NULL; colon = strchr (colon + 1, ':'))
    {
      *tail = colon + 1 + strspn (colon + 1, DIGITS);
      if (colon > start && *tail > colon + 1 && (**tail == '\0' || **tail == '/'))
        return colon;
    }
  return NULL;
}

/* [FUNC][FILE] or [FUNC][FILE:LINE] */
static gboolean
match_brackets (const char *label, const char *end, Pieces *pieces)
{
  const char *middle = label[0] == '[' && end[-1] == ']' ? g_strrstr (label, "][") : NULL;
  const char *colon;

  if (middle == NULL || middle == label + 1)
    return FALSE;
  colon = find_final_line (middle + 2, end - 1);
  *pieces = (Pieces){ label + 1, middle, middle + 2, colon != NULL ? colon : end - 1 };
  return TRUE;
}

/* TEXT [FUNC/FILE:LINE] */
static gboolean
match_source_line (const char *label, const char *end, Pieces *pieces)
{
  const char *open = end[-1] == ']' ? g_strrstr (label, " [") : NULL;
  const char *slash = open != NULL ? strchr (open, '/') : NULL;
  const char *colon = slash != NULL ? find_final_line (slash + 1, end - 1) : NULL;

  if (colon == NULL)
    return FALSE;
  while (open > label && g_ascii_isspace (open[-1]))
    open--;
  *pieces = (Pieces){ label, open, slash + 1, colon };
  return open > label;
}

/* FUNC@FILE:LINE/TAIL */
static gboolean
match_at_sign (const char *label, Pieces *pieces)
{
  const char *at = strchr (label + 1, '@');
  const char *tail = NULL;
  const char *colon = at != NULL ? find_line_and_tail (at + 1, &tail) : NULL;

  *pieces = (Pieces){ label, at, at != NULL ? at + 1 : NULL, colon, tail };
  return colon != NULL;
}

/* FUNC/FILE.EXT:LINE/TAIL */
static gboolean
match_slash (const char *label, Pieces *pieces)
{
  const char *slash = strchr (label, '/');
  const char *tail = NULL;
  const char *colon = slash > label ? find_line_and_tail (slash + 1, &tail) : NULL;
  const char *extension = colon;

  if (colon == NULL)
    return FALSE;
  while (g_ascii_isalnum (extension[-1]) || extension[-1] == '+')
    extension--;
  *pieces = (Pieces){ label, slash, slash + 1, colon, tail };
  return extension < colon && extension[-1] == '.';
}

char *
gn_timemory_split_label (const char *label, char **file, guint32 *line)
{
  const char *end = label + strlen (label);
  g_autofree char *name = NULL;
  guint64 number;
  Pieces pieces;

  *file = NULL;
  *line = 0;
  if (label == end ||
      !(match_brackets (label, end, &pieces) || match_source_line (label, end, &pieces) ||
        match_at_sign (label, &pieces) || match_slash (label, &pieces)))
    return g_strdup (label);

  if (pieces.file_end > pieces.file)
    *file = g_strndup (pieces.file, pieces.file_end - pieces.file);
  if (*pieces.file_end == ':' &&
      gn_parse_uint64 (pieces.file_end + 1, strspn (pieces.file_end + 1, DIGITS), &number) &&
      number <= G_MAXINT32)
    *line = number;
  name = g_strndup (pieces.name, pieces.name_end - pieces.name);
  return g_strconcat (name, pieces.tail, NULL);
}
