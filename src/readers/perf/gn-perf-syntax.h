/* The two kinds of line that "perf script" prints. Users choose its fields, so most are optional.
 */

#pragma once

#include "model/gn-run.h"

/* A part of a line. Its length is 0 if the line lacks it. */
typedef struct
{
  const char *text;
  gsize length;
} GnPerfText;

/* "ADDRESS SYMBOL+0xOFFSET (MODULE)" */
typedef struct
{
  GnPerfText symbol, module;
} GnPerfFrame;

/* "COMMAND PID/TID [CPU] SECONDS: PERIOD EVENT: REST" */
typedef struct
{
  GnPerfText command, event, rest;
  guint32 pid, tid; /* or GN_NONE */
  double seconds;   /* or NaN */
  double period;    /* or NaN */
} GnPerfHeading;

/* Each takes a line of @length bytes that ends in a NUL, and returns FALSE if it is none such. */
gboolean gn_perf_parse_heading (const char *line, gsize length, GnPerfHeading *heading);
gboolean gn_perf_parse_frame (const char *line, gsize length, GnPerfFrame *frame);

/* Without stacks, a sample's only frame follows whatever else its event prints. */
gboolean gn_perf_find_frame (const GnPerfHeading *heading, GnPerfFrame *frame);

/* Whether the line tells of a mapping, a fork or the like, and is no sample. */
gboolean gn_perf_is_side_record (const GnPerfHeading *heading);
