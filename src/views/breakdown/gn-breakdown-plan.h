/* How the bars of a breakdown are arranged, and what line runs over them. */

#pragma once

#include "views/breakdown/gn-stacks-view.h"

/* The option "speedup". */
typedef enum
{
  GN_SPEEDUP_AUTO,
  GN_SPEEDUP_ON,
  GN_SPEEDUP_OFF,
} GnSpeedupLine;

typedef enum
{
  GN_BREAKDOWN_STACKS,
  GN_BREAKDOWN_GROUPED_STACKS,
  GN_BREAKDOWN_GROUPED_TOTALS,
  GN_BREAKDOWN_PARTS,
} GnBreakdownBars;

typedef struct
{
  GnBreakdownBars bars;
  gboolean in_percent;
  gboolean is_of_shown; /* the percents are of the parts that are not hidden */

  /* For a line over plain stacks. */
  guint *lines; /* nullable: for each stack, the line that it is on */
  gboolean has_efficiency;

  /* For groups. No two stacks of a series have one x. */
  GArray *points; /* GnScalingPoint: for each stack */
  GArray *series; /* GnSeriesInfo */
} GnBreakdownPlan;

/* Follows the options of the breakdown @view. @plan: starts as zeros */
gboolean gn_breakdown_plan_resolve (GnBreakdownPlan *plan, GnView *view, GnRequest *request,
                                    GnStacks *stacks, GError **error);

void gn_breakdown_plan_clear (GnBreakdownPlan *plan);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GnBreakdownPlan, gn_breakdown_plan_clear)
