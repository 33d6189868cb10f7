#include "config.h"

#include "model/gn-name-set.h"

#include <string.h>

#include "model/gn-excerpt.h"
#include "model/gn-signature.h"
#include "model/gn-text.h"

#define MAX_WORD 24
#define MIN_WORD 4
#define MAX_DIFFERENCES 8 /* more would not fit any label */

typedef enum
{
  FORM_BRIEF, /* without the namespaces of its arguments, which seldom tell anything */
  FORM_FULL,
  N_FORMS
} Form;

typedef struct
{
  char *given;
  /* The rest is filled in when a name of the set is first shortened. */
  char *whole;
  char *texts[N_FORMS];
  GnStretch cores[N_FORMS]; /* the function's own name, between its scopes and its lists */
} Name;

struct _GnNameSet
{
  GObject parent_instance;

  GQueue names;
  GHashTable *by_given;
};

G_DEFINE_TYPE (GnNameSet, gn_name_set, G_TYPE_OBJECT)

static void
name_free (gpointer data)
{
  Name *name = data;

  g_free (name->given);
  g_free (name->whole);
  g_free (name->texts[FORM_BRIEF]);
  g_free (name->texts[FORM_FULL]);
  g_free (name);
}

static void
gn_name_set_finalize (GObject *object)
{
  g_queue_clear (&GN_NAME_SET (object)->names);
  g_hash_table_unref (GN_NAME_SET (object)->by_given);

  G_OBJECT_CLASS (gn_name_set_parent_class)->finalize (object);
}

static void
gn_name_set_class_init (GnNameSetClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_name_set_finalize;
}

static void
gn_name_set_init (GnNameSet *self)
{
  self->by_given = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, name_free);
}

GnNameSet *
gn_name_set_new (void)
{
  return g_object_new (GN_TYPE_NAME_SET, NULL);
}

void
gn_name_set_add (GnNameSet *self, const char *name)
{
  Name *added;

  if (name == NULL || g_hash_table_contains (self->by_given, name))
    return;
  if (self->names.length == GN_NAME_SET_CAPACITY)
    g_hash_table_remove (self->by_given, ((Name *) g_queue_pop_head (&self->names))->given);

  added = g_new0 (Name, 1);
  added->given = g_strdup (name);
  g_queue_push_tail (&self->names, added);
  g_hash_table_insert (self->by_given, added->given, added);
}

static gboolean
is_letter (char c)
{
  return g_ascii_isalnum (c) || (guchar) c >= 0x80;
}

static gboolean
is_of_identifier (char c)
{
  return is_letter (c) || c == '_';
}

static char *
drop_inner_scopes (const char *text)
{
  const char *list = gn_signature_find_list (text);
  GString *brief = g_string_new_len (text, list - text);
  gsize word = brief->len;

  for (const char *p = list; *p != '\0'; p++)
    if (g_str_has_prefix (p, GN_ANONYMOUS_SCOPE))
      p += strlen (GN_ANONYMOUS_SCOPE) - 1;
    else if (p[0] == ':' && p[1] == ':' && word < brief->len)
      {
        g_string_truncate (brief, word);
        p++;
      }
    else
      {
        g_string_append_c (brief, *p);
        word = is_of_identifier (*p) ? word : brief->len;
      }
  return g_string_free (brief, FALSE);
}

static GnStretch
find_core (const char *text)
{
  const char *core = text;

  for (const char *inner; (inner = gn_signature_skip_scope (core)) != NULL;)
    core = inner;
  return (GnStretch){ core - text, gn_signature_find_list (core) - text };
}

static const Name *
parse (Name *name)
{
  if (name->whole == NULL)
    {
      const char *text;

      name->whole = gn_text_readable (name->given);
      text = gn_signature_skip_return_type (name->whole);
      name->texts[FORM_FULL] = gn_text_dup_kernel_stem (text);
      name->texts[FORM_BRIEF] = drop_inner_scopes (name->texts[FORM_FULL]);
      for (Form form = 0; form < N_FORMS; form++)
        name->cores[form] = find_core (name->texts[form]);
    }
  return name;
}

static gsize
count_equal_bytes (const char *a, const char *b, gsize limit)
{
  gsize n = 0;

  while (n < limit && a[n] != '\0' && a[n] == b[n])
    n++;
  return n;
}

static gsize
measure_core (const Name *name)
{
  return name->cores[FORM_FULL].end - name->cores[FORM_FULL].start;
}

/* Returns: how many bytes the two cores start with alike */
static gsize
match_cores (const Name *a, const Name *b)
{
  return count_equal_bytes (a->texts[FORM_FULL] + a->cores[FORM_FULL].start,
                            b->texts[FORM_FULL] + b->cores[FORM_FULL].start,
                            MIN (measure_core (a), measure_core (b)));
}

static gboolean
is_namesake (const Name *a, const Name *b)
{
  return measure_core (a) == measure_core (b) && match_cores (a, b) == measure_core (a);
}

/* Those that @name could be taken for, if only @stem bytes of its core were shown.
 * Returns: (transfer container) (element-type Name): none, unless they can be mistaken */
static GPtrArray *
find_rivals (GnNameSet *self, const Name *name, gsize stem, guint max_chars)
{
  GPtrArray *rivals = g_ptr_array_new ();
  gboolean can_be_mistaken = measure_core (name) > max_chars;

  for (GList *link = self->names.head; link != NULL; link = link->next)
    {
      const Name *other = parse (link->data);

      if ((match_cores (name, other) >= stem || is_namesake (name, other)) &&
          !g_str_equal (name->whole, other->whole))
        {
          g_ptr_array_add (rivals, link->data);
          can_be_mistaken |= is_namesake (name, other);
        }
    }
  if (!can_be_mistaken)
    g_ptr_array_set_size (rivals, 0);
  return rivals;
}

static gboolean
has_twin (const Name *name, GPtrArray *rivals, Form form)
{
  for (guint i = 0; i < rivals->len; i++)
    if (g_str_equal (name->texts[form], ((Name *) rivals->pdata[i])->texts[form]))
      return TRUE;
  return FALSE;
}

/* Returns: (transfer full) (element-type gsize): where @name parts from each rival, ascending */
static GArray *
find_differences (const Name *name, GPtrArray *rivals, Form form)
{
  GArray *places = g_array_new (FALSE, FALSE, sizeof (gsize));

  for (guint i = 0; i < rivals->len; i++)
    {
      const Name *rival = rivals->pdata[i];
      gsize place = is_namesake (name, rival)
                        ? count_equal_bytes (name->texts[form], rival->texts[form], G_MAXSIZE)
                        : name->cores[form].start + match_cores (name, rival);
      guint at = 0;

      while (at < places->len && g_array_index (places, gsize, at) < place)
        at++;
      if (at == places->len || g_array_index (places, gsize, at) != place)
        g_array_insert_val (places, at, place);
    }
  return places;
}

/* Returns: at most about @limit bytes around @place, which @belongs together */
static GnStretch
find_word (const char *text, gsize place, gsize limit, gboolean (*belongs) (char))
{
  GnStretch word = { place, place + (text[place] != '\0') };

  while (word.start > 0 && belongs (text[word.start - 1]))
    word.start--;
  if (place - word.start >= limit)
    word.start = place - limit / 2;
  if (!belongs (text[place]) && text[word.end] == ' ')
    word.end++;
  while (word.end - word.start < limit && belongs (text[word.end]))
    word.end++;

  /* Where it is cut short, then better at an underscore than within a word. */
  for (gsize i = word.start; i > 0 && i <= place && is_letter (text[word.start - 1]); i++)
    if (text[i - 1] == '_')
      word.start = i;
  for (gsize i = word.end; i > place && is_letter (text[word.end]); i--)
    if (text[i] == '_')
      word.end = i;
  return word;
}

static gboolean
keep_words (GnExcerpt *excerpt, const GArray *places, gsize limit)
{
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (GnStretch));

  for (guint i = 0; i < places->len; i++)
    {
      GnStretch word =
          find_word (excerpt->text, g_array_index (places, gsize, i), limit, is_letter);

      g_array_append_val (words, word);
    }
  return gn_excerpt_keep (excerpt, (GnStretch *) words->data, words->len);
}

/* Returns: whether all the differences fit */
static gboolean
keep_differences (GnExcerpt *excerpt, const GArray *places)
{
  for (gsize limit = MAX_WORD; limit >= MIN_WORD && places->len <= MAX_DIFFERENCES; limit -= 4)
    if (keep_words (excerpt, places, limit))
      return TRUE;
  return FALSE;
}

/* The last difference is the one that says most about a name. */
static void
widen_words (GnExcerpt *excerpt, const GArray *places, gboolean (*belongs) (char))
{
  for (guint i = places->len; i-- > 0;)
    {
      gsize place = g_array_index (places, gsize, i);
      gboolean is_done = place >= excerpt->core.start && place <= excerpt->core.end;

      for (gsize limit = MAX_WORD; limit > MIN_WORD && !is_done; limit--)
        {
          GnStretch word = find_word (excerpt->text, place, limit, belongs);

          is_done = gn_excerpt_keep (excerpt, &word, 1);
        }
    }
}

/* Spends the room that is left: on whole identifiers, the core, its lists and its scopes. */
static void
fill (GnExcerpt *excerpt, const GArray *places)
{
  GnStretch core = excerpt->core;
  gsize list_end = gn_signature_skip_list (excerpt->text + core.end) - excerpt->text;
  GnStretch stem = { core.start, core.start + 1 };

  widen_words (excerpt, places, is_letter);
  widen_words (excerpt, places, is_of_identifier);
  if (!gn_excerpt_keep (excerpt, &core, 1))
    while (gn_excerpt_keep (excerpt, &stem, 1))
      stem.end++;
  for (guint i = 0; i < places->len; i++)
    gn_excerpt_keep (excerpt, &(GnStretch){ core.start, g_array_index (places, gsize, i) }, 1);
  gn_excerpt_keep (excerpt, &(GnStretch){ core.start, list_end }, 1);
  gn_excerpt_keep (excerpt, &(GnStretch){ 0, list_end }, 1);
  gn_excerpt_keep (excerpt, &(GnStretch){ 0, strlen (excerpt->text) }, 1);
}

static char *
make_mark (const Name *name, GPtrArray *rivals)
{
  guint number = 1;

  for (guint i = 0; i < rivals->len; i++)
    number += gn_text_compare_natural (((Name *) rivals->pdata[i])->whole, name->whole) < 0;
  return g_strdup_printf (" #%u", number);
}

static char *
tell_apart (const Name *name, GPtrArray *rivals, gsize stem, guint max_chars)
{
  Form form = has_twin (name, rivals, FORM_BRIEF) ? FORM_FULL : FORM_BRIEF;
  GnStretch core = name->cores[form];
  g_autoptr (GArray) places = find_differences (name, rivals, form);
  g_autoptr (GnExcerpt) excerpt = gn_excerpt_new (name->texts[form], core, max_chars);
  g_autofree char *mark = NULL;
  g_autofree char *text = NULL;

  core.end = MIN (core.end, core.start + stem);
  gn_excerpt_keep (excerpt, &core, 1);
  if (has_twin (name, rivals, form) || !keep_differences (excerpt, places))
    {
      mark = make_mark (name, rivals);
      excerpt->max_chars -= MIN (strlen (mark), max_chars);
      while (places->len > 0 && !keep_differences (excerpt, places))
        g_array_set_size (places, MIN (places->len - 1, MAX_DIFFERENCES));
    }
  fill (excerpt, places);
  text = gn_excerpt_to_string (excerpt);
  return g_strconcat (text, mark, NULL);
}

/* Python's functions share long paths, which matter only if two would get one label. */
static gboolean
is_plain_python (GnNameSet *self, const Name *name, guint max_chars)
{
  const char *line = gn_signature_find_python_line (name->given);
  g_autofree char *label = line != NULL ? gn_text_shorten (name->given, max_chars) : NULL;
  gboolean is_plain = line != NULL;

  for (GList *link = self->names.head; link != NULL && is_plain; link = link->next)
    {
      const Name *other = link->data;
      const char *its_line = gn_signature_find_python_line (other->given);
      g_autofree char *rival = NULL;

      if (other != name && its_line != NULL &&
          strncmp (strchr (line, '('), strchr (its_line, '('), MIN_WORD) == 0)
        rival = gn_text_shorten (other->given, max_chars);
      is_plain = g_strcmp0 (label, rival) != 0;
    }
  return is_plain;
}

char *
gn_name_set_shorten (GnNameSet *self, const char *name, guint max_chars)
{
  Name *member = self != NULL ? g_hash_table_lookup (self->by_given, name) : NULL;
  gsize stem = CLAMP (max_chars / 3, 3, 12);
  g_autoptr (GPtrArray) rivals = NULL;
  g_autofree char *label = NULL;
  const char *bare;

  if (member == NULL)
    return gn_text_shorten (name, max_chars);
  bare = parse (member)->texts[FORM_FULL];
  if (g_str_equal (bare, member->whole) && g_utf8_strlen (bare, -1) <= max_chars)
    return g_strdup (bare);

  if (is_plain_python (self, member, max_chars))
    return gn_text_shorten (name, max_chars);

  /* A return type and a tool's mark go even where they fit, so that the labels look alike. */
  rivals = find_rivals (self, member, stem, max_chars);
  if (g_utf8_strlen (bare, -1) <= max_chars)
    label = g_strdup (has_twin (member, rivals, FORM_FULL) ? member->whole : bare);
  if (rivals->len > 0 && (label == NULL || g_utf8_strlen (label, -1) > max_chars))
    {
      g_free (label);
      label = tell_apart (member, rivals, stem, max_chars);
    }
  if (label != NULL && *label != '\0' && g_utf8_strlen (label, -1) <= max_chars)
    return g_steal_pointer (&label);
  return gn_text_shorten (name, max_chars);
}

GPtrArray *
gn_names_shorten (GPtrArray *names, guint max_chars)
{
  g_autoptr (GnNameSet) set = gn_name_set_new ();
  GPtrArray *labels = g_ptr_array_new_with_free_func (g_free);

  for (guint i = 0, ahead = 0; i < names->len; i++)
    {
      for (; ahead < MIN (names->len, i + GN_NAME_SET_CAPACITY / 2); ahead++)
        gn_name_set_add (set, names->pdata[ahead]);
      g_ptr_array_add (labels, gn_name_set_shorten (set, names->pdata[i], max_chars));
    }
  return labels;
}
