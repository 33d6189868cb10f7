#include "config.h"

#include "views/breakdown/gn-part-styles.h"

#include <string.h>

#include "charts/bars/gn-stack-chart.h"

#define HATCHED(color) (GN_PALETTE_SIZE + (color))

enum
{
  ORANGE,
  SKY,
  GREEN,
  YELLOW,
  BLUE,
  RED,
  PINK,
};

/* Neighbours in a stack differ well, and the parts that tend to be small are the hatched ones. */
static const struct
{
  const char *name;
  guint style;
} usual[] = {
  { "BLAS-LAPACK", GREEN },
  { "Communications", RED },
  { "Convolutions", SKY },
  { "Finalization", HATCHED (BLUE) },
  { "Flib LowLevel", YELLOW },
  { "Initialization", HATCHED (ORANGE) },
  { "Linear Algebra", HATCHED (GREEN) },
  { "Other", PINK },
  { "PS Computation", BLUE },
  { "Potential", ORANGE },

  { "Preprocess", SKY },
  { "Buffer Allocation", YELLOW },
  { "Memory Copy", ORANGE },
  { "Set Arguments", PINK },
  { "Kernel API", GREEN },
  { "PCIe Transfer", RED },
  { "Dev2Host", BLUE },
  { "Postprocess", HATCHED (SKY) },
};

static guint
find_usual (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (usual); i++)
    if (strcmp (name, usual[i].name) == 0)
      return usual[i].style;
  return GN_NONE;
}

/* Returns: the first look from @wanted on that is not among the bits of @taken, which it joins.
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
          char *name = ((GnShare *) g_ptr_array_index (shares, j))->name;
          guint style = find_usual (name);

          if (style != GN_NONE)
            taken |= 1U << style;
          if (g_hash_table_insert (styles, name, GUINT_TO_POINTER (style)) && style == GN_NONE)
            g_ptr_array_add (others, name);
        }
    }
  for (guint i = 0; i < others->len; i++)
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
