/* Merges parts of stacks under new names. */

#include "config.h"

#include "analysis/breakdown/gn-stacks-private.h"

#include <string.h>

char *
gn_group_get_name (const char *group)
{
  const char *sign = strchr (group, '=');
  g_autofree char *name = sign != NULL ? g_strstrip (g_strndup (group, sign - group)) : NULL;

  return name != NULL && *name != '\0' && sign[1] != '\0' ? g_steal_pointer (&name) : NULL;
}

/* Reads the longest name of a part that @list starts with and that ends at a comma, or failing
 * that, up to the first comma. Returns: (transfer full): the name; @list moves on */
static char *
take_member (GnStacks *self, const char **list)
{
  const char *start = *list;
  gsize first = strcspn (start, ",");

  for (gsize length = strlen (start);; length--)
    if (start[length] == ',' || start[length] == '\0')
      {
        g_autofree char *name = g_strstrip (g_strndup (start, length));

        *list = start + length + (start[length] == ',');
        if (length == first || gn_stacks_find_part (self, name) != NULL)
          return g_steal_pointer (&name);
      }
}

/* Names @name as the group, in @owners, of each part in @list that has none yet.
 * Returns: whether there was any */
static gboolean
claim_members (GnStacks *self, const char *name, const char *list, const char **owners,
               GPtrArray *unmatched)
{
  gboolean has_members = FALSE;

  while (*list != '\0')
    {
      g_autofree char *member = take_member (self, &list);
      const GnStackPart *part = gn_stacks_find_part (self, member);

      if (part == NULL && *member != '\0')
        g_ptr_array_add (unmatched, g_steal_pointer (&member));
      else if (part != NULL && owners[part->index] == NULL)
        {
          owners[part->index] = name;
          has_members = TRUE;
        }
    }
  return has_members;
}

/* Makes the parts anew: the groups called @names, and then those that have no owner. */
static void
regroup (GnStacks *self, GPtrArray *names, const char **owners)
{
  g_autoptr (GPtrArray) old = self->parts;
  g_autofree GnStackPart **heirs = g_new (GnStackPart *, old->len);

  g_hash_table_unref (self->by_name);
  gn_stacks_start_parts (self);
  for (guint i = 0; i < names->len; i++)
    {
      GnStackPart *group = gn_stacks_ensure_part (self, names->pdata[i], GN_STACK_PART_GROUP);

      for (guint stack = 0; stack < self->stacks->len; stack++)
        g_array_append_vals (self->segments, &(GnSegment){ stack, group }, 1);
    }

  for (guint i = 0; i < old->len; i++)
    {
      const GnStackPart *part = g_ptr_array_index (old, i);

      heirs[i] =
          gn_stacks_ensure_part (self, owners[i] != NULL ? owners[i] : part->name, part->kind);
      heirs[i]->moves_payload |= part->moves_payload;
      heirs[i]->has_one_time |= part->has_one_time;
      heirs[i]->has_recurring |= part->has_recurring;
      if (heirs[i]->kind == GN_STACK_PART_GROUP)
        g_ptr_array_add (heirs[i]->members, g_strdup (part->name));
      else
        heirs[i]->info = part->info;
    }
  for (guint i = 0; i < self->segments->len; i++)
    {
      GnSegment *segment = &g_array_index (self->segments, GnSegment, i);

      if (segment->part->kind != GN_STACK_PART_GROUP)
        segment->part = heirs[segment->part->index];
    }
  gn_stacks_settle_segments (self);
}

GPtrArray *
gn_stacks_group (GnStacks *self, const char *const *groups, gboolean keeps_empty)
{
  g_autofree const char **owners = g_new0 (const char *, self->parts->len);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  GPtrArray *unmatched = g_ptr_array_new_with_free_func (g_free);

  for (; *groups != NULL; groups++)
    {
      g_autofree char *name = gn_group_get_name (*groups);

      if (name != NULL &&
          (claim_members (self, name, strchr (*groups, '=') + 1, owners, unmatched) || keeps_empty))
        g_ptr_array_add (names, g_steal_pointer (&name));
    }
  if (names->len > 0)
    regroup (self, names, owners);
  return unmatched;
}
