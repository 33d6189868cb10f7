#include "config.h"

#include "readers/callgrind/gn-callgrind-events.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-format.h"

#define BLANKS " \t"

typedef struct
{
  char *name;
  char *formula, *description; /* nullable */
} Definition;

/* Adds a multiple of one event to a later one. */
typedef struct
{
  guint from, to;
  double factor;
} Term;

static void
definition_free (gpointer data)
{
  Definition *definition = data;

  g_free (definition->name);
  g_free (definition->formula);
  g_free (definition->description);
  g_free (definition);
}

GnCostEvents *
gn_cost_events_new (GnTreeDraft *draft)
{
  GnCostEvents *self = g_new0 (GnCostEvents, 1);

  self->items = g_array_new (FALSE, FALSE, sizeof (GnCostEvent));
  self->draft = draft;
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->definitions = g_ptr_array_new_with_free_func (definition_free);
  self->definitions_by_name = g_hash_table_new (g_str_hash, g_str_equal);
  self->terms = g_array_new (FALSE, FALSE, sizeof (Term));
  return self;
}

void
gn_cost_events_free (GnCostEvents *self)
{
  g_array_unref (self->items);
  g_ptr_array_unref (self->names);
  g_ptr_array_unref (self->definitions);
  g_hash_table_unref (self->definitions_by_name);
  g_array_unref (self->terms);
  g_free (self);
}

void
gn_cost_events_list (GnCostEvents *self, const char *text)
{
  g_ptr_array_set_size (self->names, 0);
  for (text += strspn (text, BLANKS); *text != '\0'; text += strspn (text, BLANKS))
    {
      gsize length = strcspn (text, BLANKS);

      g_ptr_array_add (self->names, g_strndup (text, length));
      text += length;
    }
  self->n_recorded = self->names->len;
  self->is_stale = TRUE;
}

void
gn_cost_events_define (GnCostEvents *self, const char *text)
{
  const char *name_end = text + strcspn (text, "=:"), *colon = text + strcspn (text, ":");
  g_autofree char *name = g_strstrip (g_strndup (text, name_end - text));
  Definition *definition = g_hash_table_lookup (self->definitions_by_name, name);

  if (*name == '\0')
    return;
  if (definition == NULL)
    {
      definition = g_new0 (Definition, 1);
      definition->name = g_steal_pointer (&name);
      g_ptr_array_add (self->definitions, definition);
      g_hash_table_insert (self->definitions_by_name, definition->name, definition);
    }
  if (*name_end == '=' && definition->formula == NULL)
    definition->formula = g_strndup (name_end + 1, colon - name_end - 1);
  if (*colon == ':' && definition->description == NULL)
    definition->description = g_strstrip (g_strdup (colon + 1));
  self->is_stale = TRUE;
}

static const char *
guess_unit (const char *name, const char *description)
{
  static const char *const stated[][2] = { { " ns)", "ns" }, { " us)", "us" }, { " ms)", "ms" } };

  /* As in "sysTime (elapsed ns)". */
  for (gsize i = 0; description != NULL && i < G_N_ELEMENTS (stated); i++)
    if (g_str_has_suffix (description, stated[i][0]))
      return stated[i][1];
  if (!isnan (gn_unit_seconds (gn_unit_normalize (name))))
    return name;
  /* Valgrind's events, such as Ir and D1mr, are counts; other writers have long names. */
  return strlen (name) <= 4 && g_ascii_isupper (*name) && !g_str_equal (name, "Time") ? "" : NULL;
}

/* @indices: by name, one more than the index of each event so far */
static void
add_event (GnCostEvents *self, GHashTable *indices, const char *name)
{
  const Definition *definition = g_hash_table_lookup (self->definitions_by_name, name);
  const char *description = definition != NULL ? definition->description : NULL;
  GnMetricInfo info = { name, description, guess_unit (name, description) };
  GnCostEvent event = { gn_tree_draft_metric (self->draft, &info) };

  g_array_append_val (self->items, event);
  g_hash_table_insert (indices, (char *) name, GUINT_TO_POINTER (self->items->len));
}

/* Takes "Dr", "10 Dr" or "10 * Dr". Returns: (transfer none): the name */
static const char *
split_term (char *text, double *factor)
{
  gsize n_digits = strspn (g_strstrip (text), G_CSET_DIGITS ".");
  g_autofree char *number = g_strndup (text, n_digits);

  *factor = n_digits > 0 ? g_ascii_strtod (number, NULL) : 1;
  return text + n_digits + strspn (text + n_digits, BLANKS "*");
}

static void
add_derived_event (GnCostEvents *self, GHashTable *indices, Definition *definition)
{
  g_auto (GStrv) parts = g_strsplit (definition->formula, "+", -1);
  guint first_term = self->terms->len;
  gboolean is_sound = parts[0] != NULL;

  for (guint i = 0; parts[i] != NULL && is_sound; i++)
    {
      Term term = { .to = self->items->len };
      guint number =
          GPOINTER_TO_UINT (g_hash_table_lookup (indices, split_term (parts[i], &term.factor)));

      is_sound = number > 0 && isfinite (term.factor);
      term.from = number - 1;
      g_array_append_val (self->terms, term);
    }
  if (is_sound)
    {
      add_event (self, indices, definition->name);
      return;
    }
  g_array_set_size (self->terms, first_term);
  g_clear_pointer (&definition->formula, g_free);
  gn_run_warn (self->draft->run,
               _ ("The derived event “%s” was left out, as it is no sum of recorded events"),
               definition->name);
}

void
gn_cost_events_settle (GnCostEvents *self)
{
  g_autoptr (GHashTable) indices = NULL;

  if (!self->is_stale || self->n_recorded == 0)
    return;
  self->is_stale = FALSE;
  indices = g_hash_table_new (g_str_hash, g_str_equal);
  g_array_set_size (self->items, 0);
  g_array_set_size (self->terms, 0);
  for (guint i = 0; i < self->names->len; i++)
    add_event (self, indices, self->names->pdata[i]);
  for (guint i = 0; i < self->definitions->len; i++)
    {
      Definition *definition = g_ptr_array_index (self->definitions, i);

      if (definition->formula != NULL && !g_hash_table_contains (indices, definition->name))
        add_derived_event (self, indices, definition);
    }
}

void
gn_cost_events_derive (GnCostEvents *self)
{
  GnCostEvent *events = (GnCostEvent *) (gpointer) self->items->data;

  for (guint i = self->n_recorded; i < self->items->len; i++)
    events[i].cost = 0;
  for (guint i = 0; i < self->terms->len; i++)
    {
      const Term *term = &g_array_index (self->terms, Term, i);

      events[term->to].cost += term->factor * events[term->from].cost;
    }
}
