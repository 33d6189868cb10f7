/* The options "counter" and "part", for the views that have them. */

#pragma once

#include "analysis/breakdown/gn-stages.h"
#include "views/gn-view.h"

extern const GnOption gn_counter_option;

/* Offers the picked runs' stages and the whole run, and resolves the option "counter". The
 * control is hidden where there is nothing to choose.
 * Returns: (transfer none) (nullable): a name for gn_run_find_stage(), owned by the result */
const char *gn_view_choose_stage (GnView *self, GnRequest *request, GError **error);

/* Likewise for "part" and the classes of @stage. @part is set to NULL for all of them. */
gboolean gn_view_choose_part (GnView *self, GnRequest *request, const char *stage,
                              const char **part, GError **error);

/* Returns: (transfer full): what was chosen, for a title: "WFN_OPT", "Whole run › Potential".
 * @part: (nullable) */
char *gn_stage_describe (const char *stage, const char *part);
