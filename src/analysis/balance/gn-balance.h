/* How evenly the ranks shared the work of each class of a stage. */

#pragma once

#include "model/breakdown/gn-breakdown.h"

/* A load is a rank's time over the mean. One outside these limits is unbalanced. */
#define GN_BALANCED_MIN 0.9
#define GN_BALANCED_MAX 1.1

typedef struct
{
  const GnShare *share;
  double max, min;   /* of the loads that are known, or NaN */
  guint32 max_index; /* the first of the highest in the share's loads, or GN_NONE */
  double saving;     /* the seconds by which the slowest rank exceeds the mean */
  gboolean has_unknown_loads;
  gboolean is_unbalanced;
  gboolean is_waiting; /* so its highest rank is one that waited, and there is no saving */
} GnBalance;

/* @stage: (nullable). @patterns: as in gn-waiting.h
 * Returns: (transfer full) (element-type GnBalance): the classes with loads and time: the
 * unbalanced ones by their saving, then the others by their time, largest first */
GArray *gn_balance_list (const GnStage *stage, const char *const *patterns);

/* Returns: (nullable): the class of @list with the largest saving, if a rank that had the highest
 * load in every class would have @ratio times the mean work */
const GnBalance *gn_balance_find_suspect (GArray *list, double ratio);
