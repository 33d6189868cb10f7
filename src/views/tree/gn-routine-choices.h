/* The routines of some runs, to pick from. */

#pragma once

#include "model/gn-run-set.h"
#include "views/gn-choices.h"

/* Returns: (transfer full): the names in the picked runs, sorted, each as the pattern that matches
 * it alone. A huge tree gives only its first, and a typed pattern has to reach the others. */
GnChoices *gn_routine_choices_new (GnRunSet *runs);
