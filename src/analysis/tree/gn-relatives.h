/* Who calls a routine, and what it calls. */

#pragma once

#include "model/tree/gn-tree-values.h"

typedef struct
{
  guint32 name;
  double inclusive, calls;
} GnRelative;

typedef struct
{
  GnRelative routine; /* its outermost calls only */
  GArray *callers;    /* GnRelative, the largest first: the routine's value under each */
  GArray *callees;    /* likewise: each one's value under the routine */
} GnRelatives;

/* A pair of caller and callee counts once on a path, however often it recurs there. */
GnRelatives *gn_relatives_new (GnTreeValues *values, guint32 name);
void gn_relatives_free (GnRelatives *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnRelatives, gn_relatives_free)
