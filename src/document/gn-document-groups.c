/* Groups of repeats, and how they and the rest of the list outlast reading the files again. */

#include "config.h"

#include "document/gn-document-private.h"

#include "analysis/compare/gn-repeats.h"

static GnRun *
run_of (GnDocument *self, const GnRunState *state)
{
  return self->sources.runs->pdata[state->number];
}

void
gn_run_states_unfold (GPtrArray *states, guint position)
{
  GnRunState *first = states->pdata[position];

  for (guint i = 0; i < first->repeats->len; i++)
    g_ptr_array_insert (states, (int) (position + 1 + i), first->repeats->pdata[i]);
  g_ptr_array_set_size (first->repeats, 0);
  g_clear_object (&first->mean);
}

/* @members: (element-type GnRunState): the repeats of @mean. The caller unlists all but the first.
 */
static void
fold (GnDocument *self, GPtrArray *members, GnRun *mean)
{
  GnRunState *first = members->pdata[0];

  first->mean = g_object_ref (mean);
  for (guint i = 1; i < members->len; i++)
    {
      GnRunState *state = members->pdata[i];

      g_ptr_array_add (first->repeats, state);
      self->current = self->current == state->id ? first->id : self->current;
      self->baseline = self->baseline == state->id ? first->id : self->baseline;
    }
}

gboolean
gn_document_add_group (GnDocument *self, GnRun *mean)
{
  g_autoptr (GPtrArray) runs = gn_run_list_members (mean);
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  guint index;

  for (guint i = 0; i < runs->len; i++)
    if (!g_ptr_array_find (self->sources.runs, runs->pdata[i], NULL))
      return FALSE;

  g_ptr_array_set_size (members, (int) runs->len);
  for (guint i = 0; i < self->listed->len; i++)
    {
      GnRunState *state = self->listed->pdata[i];

      /* A run is in one group at most. */
      for (guint j = 0; j < state->repeats->len; j++)
        if (g_ptr_array_find (runs, run_of (self, state->repeats->pdata[j]), NULL))
          gn_run_states_unfold (self->listed, i);
      if (g_ptr_array_find (runs, run_of (self, state), &index))
        {
          gn_run_states_unfold (self->listed, i);
          members->pdata[index] = state;
        }
    }
  g_return_val_if_fail (!g_ptr_array_find (members, NULL, NULL), FALSE);

  fold (self, members, mean);
  for (guint i = 1; i < members->len; i++)
    g_ptr_array_remove (self->listed, members->pdata[i]);
  gn_document_settle (self);
  return TRUE;
}

void
gn_document_ungroup (GnDocument *self, GnRunId id)
{
  if (!gn_document_is_group (self, id))
    return;
  gn_run_states_unfold (self->listed, gn_document_get_position (self, id));
  gn_document_settle (self);
}

gboolean
gn_document_is_group (GnDocument *self, GnRunId id)
{
  guint position = gn_document_get_position (self, id);

  return position != GN_NONE && ((GnRunState *) self->listed->pdata[position])->mean != NULL;
}

/* Returns: (transfer full) (nullable): NULL if @members no longer go together */
static GnRun *
average (GnDocument *self, GPtrArray *members, GnDocument *donor)
{
  GnRunId id = ((GnRunState *) members->pdata[0])->id;
  const GnRunEntry *made = donor != NULL ? gn_document_find_entry (donor, id) : NULL;
  g_autoptr (GPtrArray) averaged = made != NULL ? gn_run_list_members (made->run) : NULL;
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  gboolean is_made = averaged != NULL && averaged->len == members->len;

  for (guint i = 0; i < members->len; i++)
    {
      g_ptr_array_add (runs, run_of (self, members->pdata[i]));
      is_made = is_made && averaged->pdata[i] == runs->pdata[i];
    }
  return is_made ? g_object_ref (made->run) : gn_repeats_group (runs, NULL);
}

/* Lists what is left of @state and its repeats, and takes those out of @unlisted.
 * @state: (transfer full). @unlisted: (element-type GnRunId GnRunEntry) */
static void
list_again (GnDocument *self, GnRunState *state, GHashTable *unlisted, GnDocument *donor)
{
  g_autoptr (GPtrArray) members = g_ptr_array_new ();
  GPtrArray *gone = g_ptr_array_new ();
  g_autoptr (GnRun) mean = NULL;

  g_ptr_array_add (members, state);
  gn_run_states_unfold (members, 0);
  for (guint i = members->len; i-- > 0;)
    {
      GnRunState *member = members->pdata[i];
      const GnRunEntry *entry = g_hash_table_lookup (unlisted, GUINT_TO_POINTER (member->id));

      if (g_hash_table_remove (unlisted, GUINT_TO_POINTER (member->id)))
        member->number = entry->number;
      else
        g_ptr_array_add (gone, g_ptr_array_remove_index (members, i));
    }
  gn_run_states_free (gone);

  mean = members->len > 1 ? average (self, members, donor) : NULL;
  if (mean != NULL)
    fold (self, members, mean);
  for (guint i = 0; i < (mean != NULL ? 1 : members->len); i++)
    g_ptr_array_add (self->listed, members->pdata[i]);
}

/* Keeps those of the removed runs that are in @unlisted, and takes them out of it. */
static void
remove_again (GnDocument *self, GHashTable *unlisted)
{
  GPtrArray *gone = g_ptr_array_new ();
  /* A document whose other runs have all vanished would seem to be empty. */
  gboolean has_others = self->listed->len > 0 || g_hash_table_size (unlisted) > self->removed->len;

  for (guint i = self->removed->len; i-- > 0;)
    {
      GnRunState *state = self->removed->pdata[i];
      const GnRunEntry *entry = g_hash_table_lookup (unlisted, GUINT_TO_POINTER (state->id));

      if (has_others && g_hash_table_remove (unlisted, GUINT_TO_POINTER (state->id)))
        state->number = entry->number;
      else
        g_ptr_array_add (gone, g_ptr_array_remove_index (self->removed, i));
    }
  gn_run_states_free (gone);
}

GArray *
gn_document_relist (GnDocument *self, GnDocument *donor)
{
  g_autoptr (GnRunSet) open = gn_run_set_new (self->sources.runs);
  g_autoptr (GHashTable) unlisted = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) old = g_steal_pointer (&self->listed);
  GArray *added = g_array_new (FALSE, FALSE, sizeof (GnRunId));
  gboolean has_complete = FALSE;

  for (guint number = 0; number < self->sources.runs->len; number++)
    {
      const GnRunEntry *entry = gn_run_set_get_open (open, number);

      g_hash_table_insert (unlisted, GUINT_TO_POINTER (entry->id), (gpointer) entry);
      has_complete |= gn_run_is_complete (entry->run);
    }
  self->listed = g_ptr_array_new ();
  for (guint i = 0; i < old->len; i++)
    list_again (self, old->pdata[i], unlisted, donor);
  remove_again (self, unlisted);

  for (guint number = 0; number < self->sources.runs->len; number++)
    {
      const GnRunEntry *entry = gn_run_set_get_open (open, number);
      gboolean is_ticked = gn_run_is_complete (entry->run) || !has_complete;

      if (!g_hash_table_contains (unlisted, GUINT_TO_POINTER (entry->id)))
        continue;
      g_ptr_array_add (self->listed, gn_run_state_new (entry->id, number, NULL, is_ticked));
      g_array_append_val (added, entry->id);
    }
  gn_document_settle (self);
  return added;
}
