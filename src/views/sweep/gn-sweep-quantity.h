/* What people call the quantities of a sweep. */

#pragma once

#include "analysis/energy/gn-advice.h"
#include "model/gn-options.h"

/* In the order of GnSweepQuantity, from GN_SWEEP_ENERGY on. */
extern const GnChoice gn_sweep_goal_choices[];
/* A view's default, and then all quantities in that order. */
extern const GnChoice gn_sweep_plot_choices[];
extern const GnChoice gn_sweep_map_choices[];

/* The translated name of @quantity, that of its ratio to the reference, and its unit. */
const char *gn_sweep_quantity_get_name (GnSweepQuantity quantity);
const char *gn_sweep_quantity_get_relative_name (GnSweepQuantity quantity);
const char *gn_sweep_quantity_get_unit (GnSweepQuantity quantity);

/* Returns: (transfer full): "least energy within 5% slowdown" */
char *gn_goal_dup_text (const GnGoal *goal);
