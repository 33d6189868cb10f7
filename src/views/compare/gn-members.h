/* The runs on the two sides of a comparison: reduces them all alike, and takes their difference. */

#pragma once

#include "views/compare/gn-compare-view.h"

/* One run of a side, or one repeat. */
typedef struct
{
  GnSide side;
  const char *label;
  GnRun *run; /* holds nothing but the tree to compare */
  GnTreeValues *values;
  double total;
} GnMember;

/* Returns: (transfer full) (element-type GnMember): it owns their runs and values. The members of
 * the base go first. */
GArray *gn_members_new (void);
/* Returns: (transfer none) */
GnCallTree *gn_members_get_tree (GArray *members, guint index);

/* Sets their values and totals, by the options of @self. The member with the most ranks gives the
 * choices, and the others must follow it exactly. */
gboolean gn_members_reduce (GnView *self, GnRequest *request, GnCompareFlags flags, GArray *members,
                            GError **error);
/* Call it after that. Returns: (transfer full) (nullable) */
GnDifference *gn_members_subtract (GnRequest *request, GnCompareFlags flags, GArray *members,
                                   GError **error);
