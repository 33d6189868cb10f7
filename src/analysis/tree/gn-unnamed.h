/* What a sampler measured in routines that it could not name, as in a program that was stripped or
 * rebuilt. Unnamed waiting is left aside: the libraries of MPI and OpenMP seldom have names.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

/* Sums of self values, over all ranks and threads. */
typedef struct
{
  double work;    /* with or without a name */
  double unnamed; /* the part of the work without one */
  double heaviest_named;
} GnUnnamed;

GnUnnamed gn_unnamed_measure (GnCallTree *tree, const GnMetric *metric);

static inline double
gn_unnamed_get_percent (GnUnnamed self)
{
  return self.work > 0 ? 100 * self.unnamed / self.work : 0;
}
