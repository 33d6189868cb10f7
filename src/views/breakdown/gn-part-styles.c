#include "config.h"

#include "views/breakdown/gn-part-styles.h"

#include "charts/bars/gn-stack-chart.h"

/* Returns: GN_NONE if it has none */
static guint
get_fixed_style (const GnShareTraits *traits)
{
  if (traits->hue == GN_HUE_ANY)
    return GN_NONE;
  return traits->hue - GN_HUE_ORANGE + (traits->is_hatched ? GN_PALETTE_SIZE : 0);
}

/* Returns: the first style from @wanted on that is not among the bits of @taken, which it joins.
 * Once all are taken, they are given out again. */
static guint
take_style (guint32 *taken, guint wanted)
{
  if (*taken == (1U << GN_STACK_N_STYLES) - 1)
    *taken = 0;
  while ((*taken & 1U << wanted) != 0)
    wanted = (wanted + 1) % GN_STACK_N_STYLES;
  *taken |= 1U << wanted;
  return wanted;
}

/* Returns: (transfer full): the style of every name that an open run has */
static GHashTable *
assign_over_open_runs (GnStacks *stacks, GCancellable *cancellable)
{
  GHashTable *styles = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  guint32 taken = 0;

  for (guint i = 0; i < gn_run_set_get_n_open (stacks->runs); i++)
    {
      GPtrArray *shares =
          gn_stacks_get_shares (stacks, gn_run_set_get_open (stacks->runs, i)->run, cancellable);

      for (guint j = 0; shares != NULL && j < shares->len; j++)
        {
          const GnShare *share = g_ptr_array_index (shares, j);
          guint style = get_fixed_style (&share->traits);

          if (style != GN_NONE)
            {
              taken |= 1U << style;
              g_hash_table_insert (styles, share->name, GUINT_TO_POINTER (style));
            }
          else
            g_ptr_array_add (others, share->name);
        }
    }
  for (guint i = 0; i < others->len; i++)
    if (!g_hash_table_contains (styles, others->pdata[i]))
      g_hash_table_insert (styles, others->pdata[i], GUINT_TO_POINTER (take_style (&taken, 0)));
  return styles;
}

guint *
gn_part_styles_assign (GnStacks *stacks, GCancellable *cancellable)
{
  g_autoptr (GHashTable) by_name = assign_over_open_runs (stacks, cancellable);
  guint *styles = g_new (guint, stacks->parts->len);
  guint32 taken = 0;

  /* Groups are first in the stack but last to choose, so that they displace no other part. */
  for (guint i = stacks->parts->len; i-- > 0;)
    {
      const GnStackPart *part = g_ptr_array_index (stacks->parts, i);
      const char *name = part->members->len > 0 ? part->members->pdata[0] : part->name;

      styles[i] = part->kind == GN_STACK_PART_REST
                      ? GN_STACK_GREY
                      : take_style (&taken, GPOINTER_TO_UINT (g_hash_table_lookup (by_name, name)));
    }
  return styles;
}
