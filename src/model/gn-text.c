#include "config.h"

#include "model/gn-text.h"

#include <string.h>

#include "model/gn-demangle.h"
#include "model/gn-signature.h"

#define MIN_TEMPLATE_CHARS 8
#define ELLIPSIS "…"

static gboolean
is_harmful (gunichar c)
{
  return g_unichar_iscntrl (c) || c == 0x061c || c == 0x200e || c == 0x200f ||
         (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

char *
gn_text_printable (const char *text)
{
  GString *result = g_string_sized_new (strlen (text));

  while (*text != '\0')
    {
      gunichar c = g_utf8_get_char_validated (text, -1);

      if (!g_unichar_validate (c))
        {
          g_string_append_printf (result, "\\x%02x", (guchar) *text++);
          continue;
        }
      if (!is_harmful (c))
        g_string_append_unichar (result, c);
      else if (c == '\n' || c == '\r' || c == '\t')
        g_string_append (result, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
      else if (c < 0x80)
        g_string_append_printf (result, "\\x%02x", c);
      else
        g_string_append_printf (result, "\\u%04x", c);
      text = g_utf8_next_char (text);
    }
  return g_string_free (result, FALSE);
}

static gboolean
fits (const char *text, guint max_chars)
{
  return strnlen (text, 4 * (gsize) max_chars + 1) <= 4 * (gsize) max_chars &&
         g_utf8_strlen (text, -1) <= max_chars;
}

static const char *const kernel_marks[] = { " [clone .kd]", " (.kd)", ".kd", "" };

static gsize
measure_kernel_stem (const char *name)
{
  guint i = 0;

  while (!g_str_has_suffix (name, kernel_marks[i]))
    i++;
  return strlen (name) - strlen (kernel_marks[i]);
}

char *
gn_text_dup_kernel_stem (const char *name)
{
  return g_strndup (name, measure_kernel_stem (name));
}

static void
drop_clone_mark (GString *text)
{
  g_string_truncate (text, measure_kernel_stem (text->str));
}

/* The instances of a kernel differ only in their template arguments, so as many as fit are kept.
 * Returns: (transfer full) (nullable): NULL unless they end @name, and there is room for some */
static char *
keep_template_arguments (const char *name, guint max_chars)
{
  const char *open = strchr (name, '<');

  if (open == NULL || !g_str_has_suffix (name, ">") || strstr (open, ">::") != NULL)
    return NULL;
  if (fits (name, max_chars))
    return g_strdup (name);
  if (g_utf8_pointer_to_offset (name, open) + MIN_TEMPLATE_CHARS > (glong) max_chars)
    return NULL;
  return g_strdup_printf ("%.*s" ELLIPSIS ">",
                          (int) (g_utf8_offset_to_pointer (name, max_chars - 2) - name), name);
}

/* HPCToolkit ends a name in its library or GPU binary: "cos [libm.so.6]". */
static void
drop_module (GString *text)
{
  const char *start = g_str_has_suffix (text->str, "]") ? g_strrstr (text->str, " [") : NULL;

  if (start != NULL && start > text->str &&
      (strstr (start, ".so") != NULL || strstr (start, ".gpubin") != NULL))
    g_string_truncate (text, start - text->str);
}

/* "FILE:LINE(NAME)" loses its folders, the last one last. Then only NAME is left or, where that is
 * "<module>" or the like, only the place. */
static void
shorten_python_name (GString *text, guint max_chars)
{
  const char *colon = gn_signature_find_python_line (text->str), *start = colon, *open;
  const char *starts[2];

  if (colon == NULL)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (starts); i++)
    {
      start -= i > 0 && start > text->str;
      while (start > text->str && start[-1] != '/' && start[-1] != '\\')
        start--;
      starts[i] = start;
    }
  start = fits (starts[1], max_chars) ? starts[1] : starts[0];
  open = strchr (colon, '(');
  if (!fits (start, max_chars))
    {
      g_string_truncate (text, open[1] == '<' ? (gsize) (open - text->str) : text->len - 1);
      start = open[1] == '<' ? start : open + 1;
    }
  g_string_erase (text, 0, start - text->str);
}

char *
gn_text_readable (const char *name)
{
  g_autofree char *demangled = gn_demangle (name);

  return gn_text_printable (demangled != NULL ? demangled : name);
}

char *
gn_text_shorten (const char *name, guint max_chars)
{
  g_autofree char *printable = gn_text_readable (name);
  g_autoptr (GString) text = g_string_new (printable);
  const char *start, *scope, *head_end, *tail;
  glong n_tail;

  if (max_chars == 0)
    return g_strdup ("");
  if (!fits (text->str, max_chars))
    {
      drop_clone_mark (text);
      drop_module (text);
      shorten_python_name (text, max_chars);
    }
  if (!fits (text->str, max_chars))
    {
      g_autoptr (GString) bare = g_string_new (gn_signature_skip_return_type (text->str));

      gn_signature_drop_lists (text, '(', ')');
      gn_signature_drop_lists (bare, '(', ')');
      if (!fits (text->str, max_chars))
        g_string_assign (text, bare->str);
    }
  if (!fits (text->str, max_chars))
    {
      char *instance = keep_template_arguments (text->str, max_chars);

      if (instance != NULL)
        return instance;
      gn_signature_drop_lists (text, '<', '>');
    }

  start = text->str;
  while (!fits (start, max_chars) && (scope = gn_signature_skip_scope (start)) != NULL)
    start = scope;
  if (fits (start, max_chars))
    return g_strdup (start);

  n_tail = (max_chars - 1) / 2;
  head_end = g_utf8_offset_to_pointer (start, max_chars - 1 - n_tail);
  tail = g_utf8_offset_to_pointer (text->str + text->len, -n_tail);
  return g_strdup_printf ("%.*s" ELLIPSIS "%s", (int) (head_end - start), start, tail);
}

/* Compares the runs of digits at @a and @b by value, however long, and moves past them. */
static int
compare_digits (const char **a, const char **b)
{
  const char *first = *a + strspn (*a, "0");
  const char *second = *b + strspn (*b, "0");
  gsize n_first = strspn (first, "0123456789");
  gsize n_second = strspn (second, "0123456789");

  *a = first + n_first;
  *b = second + n_second;
  if (n_first != n_second)
    return n_first < n_second ? -1 : 1;
  return memcmp (first, second, n_first);
}

int
gn_text_compare_natural (const char *a, const char *b)
{
  const char *p = a;
  const char *q = b;
  int order = 0;

  while (order == 0 && (*p != '\0' || *q != '\0'))
    {
      if (g_ascii_isdigit (*p) && g_ascii_isdigit (*q))
        order = compare_digits (&p, &q);
      else
        order = (guchar) *p++ - (guchar) *q++;
    }
  return order != 0 ? order : strcmp (a, b);
}

gboolean
gn_text_matches_search (const char *text, const char *search)
{
  g_autofree char *folded_text = g_utf8_casefold (text, -1);
  g_autofree char *folded_search = g_utf8_casefold (search, -1);

  return strstr (folded_text, folded_search) != NULL;
}

char *
gn_text_glue_numbers (const char *text)
{
  g_auto (GStrv) pieces = g_strsplit (text, "\u2009", -1);

  return g_strjoinv ("\u202f", pieces);
}

gboolean
gn_text_differs_only_in_numbers (const char *a, const char *b)
{
  while (*a != '\0')
    if (g_ascii_isdigit (*a) && g_ascii_isdigit (*b))
      {
        a += strspn (a, G_CSET_DIGITS);
        b += strspn (b, G_CSET_DIGITS);
      }
    else if (*a++ != *b++)
      return FALSE;
  return *b == '\0';
}

gboolean
gn_text_starts_with (const char *text, const char *prefix)
{
  return g_ascii_strncasecmp (text, prefix, strlen (prefix)) == 0;
}

/* A pasted control character would act on the terminal even inside quotes, so it is spelt out. */
static void
append_escaped (GString *line, const char *word)
{
  g_string_append (line, "$'");
  for (; *word != '\0'; word++)
    if (g_ascii_isprint (*word) && strchr ("'\\!", *word) == NULL)
      g_string_append_c (line, *word);
    else
      g_string_append_printf (line, "\\%03o", (guchar) *word);
  g_string_append_c (line, '\'');
}

void
gn_append_shell_word (GString *line, const char *word)
{
  gboolean is_plain =
      *word != '\0' &&
      word[strspn (word, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_+=:,./@%")] == '\0';
  g_autofree char *printable = gn_text_printable (word);
  g_autofree char *quoted = g_shell_quote (word);

  if (strcmp (printable, word) != 0)
    append_escaped (line, word);
  else
    g_string_append (line, is_plain ? word : quoted);
}
