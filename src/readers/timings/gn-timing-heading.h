/* What the heading of a column in a table of timings says about it. */

#pragma once

#include <glib.h>

typedef enum
{
  GN_TIMING_RANKS,
  GN_TIMING_THREADS,
  GN_TIMING_CORES,
  GN_TIMING_NODES,
  GN_TIMING_GPUS,
  GN_TIMING_RANKS_PER_NODE,
#define GN_N_TIMING_COUNTS (GN_TIMING_RANKS_PER_NODE + 1)

  GN_TIMING_TOTAL,     /* the time of a whole run */
  GN_TIMING_STATISTIC, /* a least, greatest or CPU time, which counts only if there is no other */
  GN_TIMING_PART,      /* the time of what the heading names */
  GN_TIMING_REPEAT,    /* the whole time, in one repeat */
  GN_TIMING_VERSION,   /* the whole time, in the series that the heading names */

  GN_TIMING_PART_NAME, /* says which part the row's time is of */
  GN_TIMING_SERIES,
  GN_TIMING_SIZE,
  GN_TIMING_NOTE,    /* tells rows apart, but names no series */
  GN_TIMING_OTHER,   /* its cells must tell */
  GN_TIMING_IGNORED, /* differs between repeats, or follows from the time */
  GN_TIMING_ENERGY,  /* the table is a sweep or a power log */
} GnTimingRole;

typedef struct
{
  GnTimingRole role;
  char *name;          /* the heading without its unit */
  double unit;         /* in seconds, or NaN */
  guint merit;         /* among totals and statistics, the greatest is the run's time */
  gboolean names_part; /* such as "solve" or "I/O" */
  gboolean is_problem; /* runs that differ in it do different work */
} GnTimingHeading;

/* @has_max: another heading says "max", so that "min" is not minutes */
void gn_timing_heading_init (GnTimingHeading *self, const char *text, gboolean has_max);
void gn_timing_heading_clear (GnTimingHeading *self);
/* Where no heading says that it is a time, those such as "compute" and "io" are. */
void gn_timing_headings_find_bare_parts (GnTimingHeading *headings, guint n_headings);

/* Returns: the seconds in a unit as people write it, or NaN */
double gn_timing_parse_unit (const char *text, gsize length);

static inline gboolean
gn_timing_role_is_time (GnTimingRole role)
{
  return role >= GN_TIMING_TOTAL && role <= GN_TIMING_VERSION;
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (GnTimingHeading, gn_timing_heading_clear)
