#pragma once

#include "readers/nvidia/gn-ncu-details.h"

typedef struct
{
  guint32 launch, counter;
  double value;
} GnNcuValue;

/* A metric where a section lists it. */
typedef struct
{
  const char *section, *label;
  guint32 counter;
} GnNcuListing;

typedef struct
{
  GnKernelAdvice advice;
  const char *section;
} GnNcuAdvice;

struct _GnNcuDetails
{
  GnKernels *counted;
  GArray *values;   /* GnNcuValue */
  GArray *listings; /* GnNcuListing */
  GArray *advice;   /* GnNcuAdvice */

  GStringChunk *strings;
  GPtrArray *first_sections; /* by counter */
  GHashTable *others;        /* "counter section" for those listed again elsewhere */
  const char *section;       /* the latest */
};

/* Gives @workload a panel for each section of @files (element-type GnNcuDetails), their advice,
 * and NVIDIA's own names for the metrics that have only a label.
 * @kernels: those of the workload's rows. @has_launches: as for gn_ncu_add_workload() */
void gn_ncu_add_sections (GnWorkload *workload, GnKernels *kernels, GPtrArray *files,
                          gboolean has_launches);
