/* What the names of Caliper's attributes mean, in its own formats and in Hatchet's exports. */

#pragma once

#include "readers/common/gn-tree-draft.h"

typedef enum
{
  GN_CALIPER_METRIC,
  GN_CALIPER_RANK,
  GN_CALIPER_THREAD,
  GN_CALIPER_CALL_PATH, /* of a sample */
  GN_CALIPER_SOURCE,    /* "FILE:LINE" */
  GN_CALIPER_MODULE,
  GN_CALIPER_OTHER, /* a number that measures nothing */
} GnCaliperRole;

/* What one record says about where it was taken. */
typedef struct
{
  guint32 rank, thread;
  const char *source, *module; /* nullable */
} GnCaliperPlace;

#define GN_CALIPER_PLACE_INIT ((GnCaliperPlace){ 0, GN_NONE, NULL, NULL })

GnCaliperRole gn_caliper_get_role (const char *attribute);

/* Whether the values of @attribute include those of the regions inside. */
gboolean gn_caliper_is_inclusive (const char *attribute);
gboolean gn_caliper_is_time (const char *attribute);

/* @alias and @unit: (nullable): as the file states them */
GnMetricInfo gn_caliper_describe (const char *attribute, const char *alias, const char *unit);

/* An attribute that becomes a metric with its first value. Starts zeroed. */
typedef struct
{
  gboolean is_declared, is_extreme;
  guint index;
} GnCaliperMetric;

void gn_caliper_metric_declare (GnCaliperMetric *self, GnTreeDraft *draft, const char *attribute,
                                const char *alias, const char *unit);
/* @location: as gn_caliper_place_apply() gave it for @place */
void gn_caliper_metric_add (const GnCaliperMetric *self, GnTreeDraft *draft,
                            const GnCaliperPlace *place, guint32 location, guint32 node,
                            double value);

/* Takes in @text, which must outlive @self, if @role is a part of a place.
 * Returns: FALSE for a rank or thread that is no whole number */
gboolean gn_caliper_place_set (GnCaliperPlace *self, GnCaliperRole role, const char *text,
                               gsize length);

/* Gives @node its source and module. Returns: the location */
guint32 gn_caliper_place_apply (const GnCaliperPlace *self, GnTreeDraft *draft, guint32 node);

/* Sets the date of @run, and its numbers of ranks and threads, from its facts. */
void gn_caliper_interpret_facts (GnRun *run);
