/* The finding on which clocks to run at. */

#pragma once

#include "views/energy/gn-curves.h"
#include "views/gn-finding.h"

/* Adds "best-clocks", or "energy-conflict" while they depend on which energy is believed.
 * @curves: of one sweep. Returns: (transfer none) (nullable) */
GnFinding *gn_findings_add_best_clocks (GnFindings *findings, GnCurves *curves);
