/* "imbalance --work": the work and the waiting of each rank or thread, and the slow one.
 * People's rows come with the most work first, and are the items of the chart.
 */

#pragma once

#include "views/balance/gn-balance-view.h"

#define GN_TYPE_WORK_VIEW (gn_work_view_get_type ())
G_DECLARE_FINAL_TYPE (GnWorkView, gn_work_view, GN, WORK_VIEW, GnBalanceView)

#define GN_TYPE_WORK_RESULT (gn_work_result_get_type ())
G_DECLARE_FINAL_TYPE (GnWorkResult, gn_work_result, GN, WORK_RESULT, GnResult)

struct _GnWorkResult
{
  GnResult parent_instance;

  GnRun *run;
  GnWork *work;
  const GnMetric *metric; /* of the run's call tree, or NULL for a stage */
  char *stage;            /* nullable: as people call it */
  guint32 *workers;       /* by row */
};
