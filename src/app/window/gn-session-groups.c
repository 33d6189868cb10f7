/* Groups of repeats, each of which stands in a session as one run. */

#include "config.h"

#include "app/window/gn-session-private.h"

#include "analysis/compare/gn-repeats.h"

static void
replace_run (GnSession *self, guint number, GnRun *run)
{
  g_object_unref (self->runs->pdata[number]);
  self->runs->pdata[number] = run;
}

static void
dissolve_group (GnSession *self, guint number)
{
  GnRunState *state = gn_session_get_state (self, number);
  g_autoptr (GArray) repeats = g_steal_pointer (&state->repeats);

  if (repeats == NULL)
    return;
  replace_run (self, number, g_steal_pointer (&state->original));
  g_array_insert_vals (self->order, gn_session_get_position (self, number) + 1,
                       &g_array_index (repeats, guint, 1), repeats->len - 1);
}

gboolean
gn_session_form_group (GnSession *self, GArray *numbers, GError **error)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  guint first = g_array_index (numbers, guint, 0);
  GArray *repeats;
  GnRun *group;

  for (guint i = 0; i < numbers->len; i++)
    g_ptr_array_add (runs, self->runs->pdata[g_array_index (numbers, guint, i)]);
  group = gn_repeats_group (runs, error);
  if (group == NULL)
    return FALSE;

  repeats = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = g_array_index (numbers, guint, i);
      GArray *inner = gn_session_get_state (self, number)->repeats;

      g_array_append_vals (repeats, inner != NULL ? (gpointer) inner->data : &number,
                           inner != NULL ? inner->len : 1);
      dissolve_group (self, number);
    }
  for (guint i = 1; i < repeats->len; i++)
    {
      guint number = g_array_index (repeats, guint, i);

      g_array_remove_index (self->order, gn_session_get_position (self, number));
      self->current = self->current == number ? first : self->current;
      self->baseline = self->baseline == number ? first : self->baseline;
    }
  gn_session_get_state (self, first)->repeats = repeats;
  gn_session_get_state (self, first)->original = g_object_ref (self->runs->pdata[first]);
  replace_run (self, first, group);
  return TRUE;
}

GPtrArray *
gn_session_dissolve_groups (GnSession *self)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);

  for (guint number = 0; number < self->runs->len; number++)
    if (gn_session_get_state (self, number)->repeats != NULL)
      {
        g_ptr_array_add (groups, g_array_ref (gn_session_get_state (self, number)->repeats));
        dissolve_group (self, number);
      }
  return groups;
}

gboolean
gn_session_group (GnSession *self, GArray *numbers, GError **error)
{
  g_return_val_if_fail (numbers->len > 1, FALSE);

  if (!gn_session_form_group (self, numbers, error))
    return FALSE;
  gn_session_emit_runs_changed (self);
  return TRUE;
}

void
gn_session_ungroup (GnSession *self, guint number)
{
  dissolve_group (self, number);
  gn_session_emit_runs_changed (self);
}

GArray *
gn_session_get_repeats (GnSession *self, guint number)
{
  return gn_session_get_state (self, number)->repeats;
}

GnRun *
gn_session_get_opened_run (GnSession *self, guint number)
{
  g_return_val_if_fail (number < self->runs->len, NULL);

  return gn_session_get_state (self, number)->original != NULL
             ? gn_session_get_state (self, number)->original
             : self->runs->pdata[number];
}
