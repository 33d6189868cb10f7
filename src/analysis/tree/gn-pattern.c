#include "config.h"

#include "analysis/tree/gn-pattern.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-demangle.h"
#include "model/gn-options.h"

/* The steps that a path has passed are the bits of one word. */
#define MAX_STEPS 62

struct _GnPattern
{
  GPtrArray *steps; /* GRegex, or NULL for any number of calls */
};

static void
free_step (gpointer regex)
{
  if (regex != NULL)
    g_regex_unref (regex);
}

static char *
translate_wildcards (const char *text, gboolean is_anchored)
{
  GString *regex = g_string_new (is_anchored ? "^" : "");

  while (*text != '\0')
    {
      gsize n_plain = strcspn (text, "*?");
      g_autofree char *plain = g_regex_escape_string (text, n_plain);

      g_string_append (regex, plain);
      text += n_plain;
      if (*text != '\0')
        g_string_append (regex, *text++ == '*' ? ".*" : ".");
    }
  return g_string_free (g_string_append (regex, is_anchored ? "$" : ""), FALSE);
}

static GRegex *
compile_step (const char *text, gboolean is_loose, GError **error)
{
  gsize length = strlen (text);
  gboolean is_regex = length > 2 && text[0] == '/' && text[length - 1] == '/';
  gboolean is_anchored = !is_loose || strpbrk (text, "*?") != NULL;
  g_autofree char *source =
      is_regex ? g_strndup (text + 1, length - 2) : translate_wildcards (text, is_anchored);
  g_autoptr (GError) cause = NULL;
  GRegex *regex = g_regex_new (
      source, G_REGEX_DOTALL | (is_loose && !is_regex ? G_REGEX_CASELESS : 0), 0, &cause);

  if (regex == NULL)
    gn_refuse_value (error, "%s", cause->message);
  return regex;
}

GnPattern *
gn_pattern_new (const char *text, GnPatternUse use, GError **error)
{
  g_autoptr (GnPattern) self = g_new (GnPattern, 1);
  g_auto (GStrv) steps = g_strsplit (text, " > ", -1);
  guint n_steps = g_strv_length (steps);

  self->steps = g_ptr_array_new_with_free_func (free_step);
  if (n_steps == 0 || n_steps > MAX_STEPS || !g_utf8_validate (text, -1, NULL))
    {
      gn_refuse_value (error, _ ("expected a name, or a call path of up to %d steps"), MAX_STEPS);
      return NULL;
    }

  for (guint i = 0; i < n_steps; i++)
    {
      const char *step = g_strstrip (steps[i]);
      gboolean is_gap = n_steps > 1 && strcmp (step, "*") == 0;
      GRegex *regex =
          is_gap ? NULL : compile_step (step, use == GN_PATTERN_SEARCH && n_steps == 1, error);

      if (regex == NULL && !is_gap)
        return NULL;
      g_ptr_array_add (self->steps, regex);
    }
  return g_steal_pointer (&self);
}

void
gn_pattern_free (GnPattern *self)
{
  g_ptr_array_unref (self->steps);
  g_free (self);
}

char *
gn_pattern_quote (const char *name)
{
  g_autofree char *escaped = g_regex_escape_string (name, -1);
  GString *pattern;

  if (*name != '\0' && *name != '/' && strpbrk (name, "*? ;") == NULL)
    return g_strdup (name);

  /* Spelt as codes, a space cannot part steps, nor a semicolon the items of a list. */
  pattern = g_string_new ("/^");
  for (const char *c = escaped; *c != '\0'; c++)
    if (*c == ' ' || *c == ';')
      g_string_append_printf (pattern, "\\x%x", *c);
    else
      g_string_append_c (pattern, *c);
  return g_string_free (g_string_append (pattern, "$/"), FALSE);
}

gboolean
gn_pattern_check (const char *text, GError **error)
{
  g_autoptr (GnPattern) pattern = gn_pattern_new (text, GN_PATTERN_WHOLE_NAMES, error);

  return pattern != NULL;
}

/* Returns: a bit for each step that @name can take */
static guint64
match_name (const GnPattern *self, const char *name)
{
  g_autofree char *shown = gn_demangle (name);
  guint64 bits = 0;

  for (guint i = 0; i < self->steps->len; i++)
    {
      GRegex *regex = self->steps->pdata[i];

      if (regex == NULL || g_regex_match (regex, name, 0, NULL) ||
          (shown != NULL && g_regex_match (regex, shown, 0, NULL)))
        bits |= G_GUINT64_CONSTANT (1) << i;
    }
  return bits;
}

gboolean
gn_pattern_match_name (const GnPattern *self, const char *name)
{
  return self->steps->len == 1 && match_name (self, name) != 0;
}

guint8 *
gn_pattern_match (const GnPattern *self, GnCallTree *tree)
{
  const guint64 is_known = G_GUINT64_CONSTANT (1) << 63;
  const guint64 last = G_GUINT64_CONSTANT (1) << (self->steps->len - 1);
  const GnNode *nodes = gn_call_tree_get_nodes (tree);
  guint32 n_nodes = gn_call_tree_get_n_nodes (tree);
  g_autofree guint64 *by_name = g_new0 (guint64, gn_call_tree_get_n_strings (tree));
  g_autofree guint64 *taken = g_new0 (guint64, n_nodes); /* the steps that can end at a node */
  guint8 *matches = g_new0 (guint8, n_nodes);
  guint64 gaps = 0;

  for (guint i = 0; i < self->steps->len; i++)
    gaps |= (guint64) (self->steps->pdata[i] == NULL) << i;

  for (guint32 node = 1; node < n_nodes; node++)
    {
      guint64 above = taken[nodes[node].parent];
      guint64 open = 1 | above << 1 | (above & gaps);
      guint64 *name = &by_name[nodes[node].name];

      /* A gap may be empty, which opens the step after it. */
      while ((open | (open & gaps) << 1) != open)
        open |= (open & gaps) << 1;
      if (*name == 0)
        *name = is_known | match_name (self, gn_call_tree_get_name (tree, node));
      taken[node] = open & *name & ~is_known;
      matches[node] = (taken[node] & last) != 0;
    }
  return matches;
}
