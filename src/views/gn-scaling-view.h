/* How time, speedup and efficiency change with the number of cores. */

#pragma once

#include "analysis/gn-scaling.h"
#include "views/gn-select-view.h"

#define GN_TYPE_SCALING_VIEW (gn_scaling_view_get_type ())
G_DECLARE_FINAL_TYPE (GnScalingView, gn_scaling_view, GN, SCALING_VIEW, GnSelectView)

typedef enum
{
  GN_SCALING_UNSTATED, /* computed as strong */
  GN_SCALING_STRONG,
  GN_SCALING_WEAK,
} GnScalingKind;

/* In that order. */
extern const GnChoice gn_scaling_kind_choices[];

/* What the user has said, by the option "kind" or by the flags "strong" and "weak". */
GnScalingKind gn_scaling_view_get_kind (GnView *self);

/* Returns: (transfer none) (nullable): gn_scaling_find_limit() of the series in @result */
const GnScalingPoint *gn_scaling_result_get_limit (GnResult *result);
