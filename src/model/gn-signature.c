#include "config.h"

#include "model/gn-signature.h"

#include <string.h>

/* The length of "operator()" or "operator<<" at @text, whose brackets enclose nothing; or 0. */
static gsize
operator_length (const char *text)
{
  gsize length = strlen ("operator");

  if (strncmp (text, "operator", length) != 0)
    return 0;
  if (strncmp (text + length, "()", 2) == 0)
    return length + 2;
  return length + strspn (text + length, "<>=-");
}

static gboolean
follows_name (const char *text, const char *p)
{
  return p > text && strchr (" :", p[-1]) == NULL;
}

void
gn_signature_drop_lists (GString *text, char open, char close)
{
  g_autoptr (GString) kept = g_string_new (NULL);
  gsize depth = 0;

  for (const char *p = text->str; *p != '\0'; p++)
    {
      gsize length = depth == 0 ? operator_length (p) : 0;

      if (length > 0)
        {
          g_string_append_len (kept, p, length);
          p += length - 1;
        }
      else if (*p == open && (depth > 0 || follows_name (text->str, p)))
        depth++;
      else if (depth == 0)
        g_string_append_c (kept, *p);
      else if (*p == close && --depth == 0 && strncmp (p + 1, " const", 6) == 0)
        p += strlen (" const");
    }
  if (depth == 0)
    g_string_assign (text, kept->str);
}

const char *
gn_signature_skip_list (const char *text)
{
  char close = *text == '<' ? '>' : ')';
  gsize depth = 0;

  if (*text != '<' && *text != '(')
    return text;
  for (const char *p = text; *p != '\0'; p++)
    if (*p == *text)
      depth++;
    else if (*p == close && --depth == 0)
      return p + 1;
  return text + strlen (text);
}

static gboolean
opens_list (const char *text, const char *p)
{
  return (*p == '<' || *p == '(') && follows_name (text, p);
}

/* Returns: what follows the operator, the list or the single byte at @p */
static const char *
step (const char *text, const char *p)
{
  if (opens_list (text, p) || g_str_has_prefix (p, GN_ANONYMOUS_SCOPE))
    return gn_signature_skip_list (p);
  return p + MAX (operator_length (p), 1);
}

const char *
gn_signature_find_list (const char *text)
{
  const char *p = text;

  while (*p != '\0' && !opens_list (text, p))
    p = step (text, p);
  return p;
}

/* Only an instance of a template has its return type in its name. */
const char *
gn_signature_skip_return_type (const char *text)
{
  const char *name = g_str_has_prefix (text, "void ") ? text + strlen ("void ") : text;
  const char *word = name;

  for (const char *p = name; *p != '\0' && (guchar) *p < 0x80; p = step (text, p))
    if (*p == ' ')
      word = p + 1;
    else if (opens_list (text, p) && *p == '(')
      return p[-1] == '>' ? word : name;
  return name;
}

/* As in "java/util/Map.get" or "src/solver.c", and unlike "read/write". */
static gboolean
is_packaged (const char *text)
{
  const char *slash = strrchr (text, '/');

  return slash != NULL && slash < gn_signature_find_list (text) && strchr (text, ' ') == NULL &&
         strpbrk (slash, ".:") != NULL;
}

const char *
gn_signature_skip_scope (const char *text)
{
  if (is_packaged (text))
    return strchr (text, '/') + 1;
  for (const char *p = text; *p != '\0'; p = step (text, p))
    if (p[0] == ':' && p[1] == ':' && p[2] != '\0')
      return p + 2;
    else if (*p == ' ' && !g_str_has_prefix (p, " const::"))
      break;
  return NULL;
}

const char *
gn_signature_find_python_line (const char *text)
{
  const char *colon = g_str_has_suffix (text, ")") ? strrchr (text, ':') : NULL;
  gsize n_digits = colon != NULL ? strspn (colon + 1, G_CSET_DIGITS) : 0;

  return n_digits > 0 && colon[1 + n_digits] == '(' && strchr (colon, ')')[1] == '\0' ? colon
                                                                                      : NULL;
}
