/* The findings on what limits the kernels of a GPU. */

#pragma once

#include "analysis/gpu/gn-bottleneck.h"
#include "views/gn-finding.h"

/* Adds "nearest-peak", or "bottleneck-unknown" where there is no verdict, and "kernel-peaks". */
void gn_findings_add_bottlenecks (GnFindings *findings, const GnBottlenecks *bottlenecks);
