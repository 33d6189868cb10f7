#include "config.h"

#include "model/gn-run-titles.h"

#include <string.h>

#define SEPARATORS "-_. /"
/* A name up to this long fits a sidebar or a legend, and is best known as it is. */
#define FITTING_CHARS 20
/* Fewer letters after a number are rather a suffix, as in "16k". */
#define MIN_UNIT_LETTERS 4

/* Bytes that are left out at either end of each name of a family. */
typedef struct
{
  gsize head, tail;
} Cut;

/* The point of "0.5" parts no words. */
static gboolean
parts_words (const char *name, gsize at)
{
  return strchr (SEPARATORS, name[at]) != NULL &&
         !(name[at] == '.' && at > 0 && g_ascii_isdigit (name[at - 1]) &&
           g_ascii_isdigit (name[at + 1]));
}

/* Returns: "" for a folder's name, or one that ends in a number */
static const char *
get_extension (const char *name)
{
  const char *dot = strrchr (name, '.');

  return dot != NULL && g_ascii_isalpha (dot[1]) && strpbrk (dot + 1, SEPARATORS) == NULL ? dot
                                                                                          : "";
}

/* The whole words that all of @family end with, and then those that they begin with. */
static Cut
find_shared (GPtrArray *family)
{
  const char *first = family->pdata[0];
  gsize first_length = strlen (first), shortest = first_length;
  gboolean is_shared = TRUE;
  Cut cut = { 0, 0 };

  for (guint i = 0; i < family->len; i++)
    shortest = MIN (shortest, strlen (family->pdata[i]));
  for (gsize tail = 1; is_shared && tail < shortest; tail++)
    {
      gboolean is_between_words = TRUE;

      for (guint i = 0; i < family->len; i++)
        {
          const char *name = family->pdata[i];

          is_shared &= name[strlen (name) - tail] == first[first_length - tail];
          is_between_words &= parts_words (name, strlen (name) - tail);
        }
      if (is_shared && is_between_words)
        cut.tail = tail;
    }

  is_shared = TRUE;
  for (gsize at = 0; is_shared && at + 1 + cut.tail < shortest; at++)
    {
      gboolean is_between_words = TRUE, leaves_bare_numbers = TRUE;

      for (guint i = 0; i < family->len; i++)
        {
          const char *name = family->pdata[i];

          is_shared &= name[at] == first[at];
          is_between_words &= parts_words (name, at);
          leaves_bare_numbers &=
              strspn (name + at, G_CSET_DIGITS SEPARATORS) >= strlen (name + at) - cut.tail;
        }
      /* "ranks-8" says more than "8". */
      if (is_shared && is_between_words && !leaves_bare_numbers)
        cut.head = at + 1;
    }
  return cut;
}

/* Returns: (transfer full) */
static char *
make_title (const char *name, Cut cut)
{
  GString *title =
      g_string_new_len (name + cut.head, (gssize) (strlen (name) - cut.head - cut.tail));
  gsize n_digits = strspn (title->str, G_CSET_DIGITS);
  gsize n_letters = strspn (title->str + n_digits, G_CSET_a_2_z);

  if (n_digits > 0 && n_letters >= MIN_UNIT_LETTERS && n_digits + n_letters == title->len)
    g_string_insert_c (title, (gssize) n_digits, ' ');
  return g_string_free (title, FALSE);
}

static void
title_family (gpointer extension, gpointer value, gpointer titles)
{
  GPtrArray *family = value;
  gboolean is_long = FALSE;
  Cut cut;

  for (guint i = 0; i < family->len; i++)
    is_long |= g_utf8_strlen (family->pdata[i], -1) > FITTING_CHARS;
  if (family->len < 2 || !is_long)
    return;
  cut = find_shared (family);
  for (guint i = 0; i < family->len; i++)
    g_hash_table_insert (titles, g_strdup (family->pdata[i]), make_title (family->pdata[i], cut));
}

GHashTable *
gn_shorten_file_names (GPtrArray *names)
{
  GHashTable *titles = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) families =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);

  /* A family has one extension. Within it, the names of two programs are part of what differs. */
  for (guint i = 0; i < names->len; i++)
    {
      const char *extension = get_extension (names->pdata[i]);

      if (!g_hash_table_contains (families, extension))
        g_hash_table_insert (families, (char *) extension, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (families, extension), names->pdata[i]);
    }
  g_hash_table_foreach (families, title_family, titles);
  return titles;
}
