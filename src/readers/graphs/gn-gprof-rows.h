/* The rows of gprof's report. They are told by their shape, since gprof translates its words. */

#pragma once

#include <glib.h>

typedef struct
{
  const char *name; /* within the line, without the cycle and the index */
  gsize name_length;
  guint32 index, cycle; /* 0 if it has none */
  gboolean has_block;   /* the report promises a block with this index */
  gboolean is_cycle;    /* it sums up the members of one */

  double percent, self, children;
  double calls;     /* recursive ones too */
  double all_calls; /* of a callee: from all its callers; NaN for a call within a cycle */
} GnGprofRow;

/* Each takes a line without blanks at its ends, and returns whether it is of that kind. */

/* "PERCENT CUMULATIVE SELF [CALLS SELF/CALL TOTAL/CALL] NAME" */
gboolean gn_gprof_parse_flat (const char *text, GnGprofRow *row);
/* "[N] PERCENT SELF CHILDREN [CALLS[+RECURSIVE]] NAME [N]": the routine that a block is about */
gboolean gn_gprof_parse_primary (const char *text, GnGprofRow *row);
/* "[SELF CHILDREN] CALLS[/ALL] NAME [N]" */
gboolean gn_gprof_parse_callee (const char *text, GnGprofRow *row);

/* Whether it starts as a primary row does, whatever follows. */
gboolean gn_gprof_starts_primary (const char *text);
