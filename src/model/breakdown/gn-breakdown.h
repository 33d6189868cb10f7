/* Where a run's time went, by kind of work: consecutive stages (Futile's counters), each split
 * into shares (Futile's classes), each split again (its categories). A missing number is NaN.
 */

#pragma once

#include "model/gn-run.h"

/* The name of the time that no class accounts for. It is data, and so never translated. */
#define GN_UNKNOWN_PART "Unknown"

typedef enum
{
  GN_LOADS_NONE,
  GN_LOADS_MAX_MIN,  /* two values */
  GN_LOADS_PER_RANK, /* one value per rank, from rank 0 */
} GnLoadKind;

typedef struct
{
  char *name;
  char *info;          /* nullable */
  double seconds;      /* the mean over ranks or repeats */
  double percent;      /* of the stage, at either level */
  GArray *loads;       /* double: a rank's time over the mean; nullable */
  GPtrArray *parts;    /* GnShare, in file order; empty at the second level */
  gboolean is_waiting; /* a rank spends it on the others, so a fast rank has more of it */

  /* Of a measurement that was repeated; otherwise 0 and NaN. */
  guint repeats;
  double min, max, stddev;
} GnShare;

typedef struct
{
  char *name;
  double seconds;          /* the whole wall time, unmeasured part included */
  double measured_percent; /* NaN where the shares are all there is, and nothing is unknown */
  double summary_seconds;  /* as the run's own summary gives them, averaged over ranks */
  double summary_percent;
  GnLoadKind load_kind;
  GPtrArray *shares; /* GnShare, in file order */
} GnStage;

#define GN_TYPE_BREAKDOWN (gn_breakdown_get_type ())
G_DECLARE_FINAL_TYPE (GnBreakdown, gn_breakdown, GN, BREAKDOWN, GnPart)

/* @digits: significant digits of the seconds in the file, or 0 if they are exact */
GnBreakdown *gn_breakdown_new (guint digits);

/* For readers. Each returns the member of that name, appended with missing numbers if new. */
GnStage *gn_breakdown_ensure_stage (GnBreakdown *self, const char *name);
GnShare *gn_stage_ensure_share (GnStage *stage, const char *name);
/* Spares the search, for a @name that is known to be new. */
GnShare *gn_stage_add_share (GnStage *stage, const char *name);
GnShare *gn_share_ensure_part (GnShare *share, const char *name);

/* The whole run's time, where the file states it. A sum of rounded stages is less exact. */
void gn_breakdown_set_total_seconds (GnBreakdown *self, double seconds);
double gn_breakdown_get_total_seconds (GnBreakdown *self);
/* The bytes that an offload moved, or 0 if that is unknown or does not apply. */
void gn_breakdown_set_size (GnBreakdown *self, guint64 size);
guint64 gn_breakdown_get_size (GnBreakdown *self);

guint gn_breakdown_get_digits (GnBreakdown *self);
guint gn_breakdown_get_n_stages (GnBreakdown *self);
const GnStage *gn_breakdown_get_stage (GnBreakdown *self, guint index);
/* Returns: (nullable) */
const GnStage *gn_breakdown_find_stage (GnBreakdown *self, const char *name);

/* Returns: (transfer none) (nullable) */
static inline GnBreakdown *
gn_run_get_breakdown (GnRun *run)
{
  return gn_run_get_part (run, GN_TYPE_BREAKDOWN);
}
