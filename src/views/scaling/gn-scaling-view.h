/* "scaling": how time, speedup and efficiency change with the number of cores. */

#pragma once

#include "views/scaling/gn-scaling-table.h"
#include "views/tree/gn-select-view.h"

#define GN_TYPE_SCALING_VIEW (gn_scaling_view_get_type ())
G_DECLARE_FINAL_TYPE (GnScalingView, gn_scaling_view, GN, SCALING_VIEW, GnSelectView)

#define GN_TYPE_SCALING_RESULT (gn_scaling_result_get_type ())
G_DECLARE_FINAL_TYPE (GnScalingResult, gn_scaling_result, GN, SCALING_RESULT, GnResult)

struct _GnScalingResult
{
  GnResult parent_instance;

  GnScalingStudy study;
  gboolean lists_runs; /* the first rows are the study's points */
  GPtrArray *routines; /* nullable; utf8: by row, where routines are ranked */
};
