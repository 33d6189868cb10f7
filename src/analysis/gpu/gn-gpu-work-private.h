/* Between the sums and each vendor's counters. */

#pragma once

#include "analysis/gpu/gn-gpu-work.h"

typedef struct
{
  GnWorkload *workload;
  GArray *rows;   /* guint32: those with a duration */
  GnGpuWork *all; /* the first of the works */
  guint *places;  /* for each row, where its kernel is among them */
} GnWorkSums;

/* Adds @factor times each row's value to a count of its kernel, and to @total, which is that count
 * in @self->all. @values: (nullable): NULL if there are none. @missing: what a gap is blamed on */
void gn_work_sums_add (GnWorkSums *self, GnCount *total, double factor, const double *values,
                       const char *missing);

void gn_work_sums_add_amd (GnWorkSums *sums);
void gn_work_sums_add_nvidia (GnWorkSums *sums);
