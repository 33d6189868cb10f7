/* One thing that matters about the runs, in a sentence or two, with its evidence. Each view states
 * its own, from the analysis that it ran.
 */

#pragma once

#include <math.h>

#include "views/gn-result.h"

/* The bars that the chart of a finding has room for. */
#define GN_EVIDENCE_BARS 4

typedef struct
{
  const char *id;    /* for programs */
  const char *title; /* translated */
  char *text;
  gboolean is_across_runs; /* is about the picked runs together, not the selected one */

  /* For the view to set, or to change. The finding owns them. */
  char *subject;     /* nullable: the rank, routine, kernel or resource that it names */
  double value;      /* NaN if it has none */
  char *unit;        /* nullable */
  GnChart *evidence; /* nullable: a chart that reads well when small */
  GnOptions *view;   /* the GnView that shows it: at first, a copy of the one that found it */
  guint run;         /* the number of the run to show it for, or GN_NONE */

  /* It gives no verdict, as the data cannot settle the question; the text says what would. */
  gboolean is_open;
  const char *asks; /* nullable: the option by which the user can settle it */

  const GnPair *pair; /* nullable: the runs that it compares, from the view's result */
} GnFinding;

typedef struct
{
  GPtrArray *items; /* GnFinding */

  /* For whoever asks the views: what the findings that are added next start with. */
  GnOptions *view;
  guint run;
  gboolean is_across_runs;

  GPtrArray *results; /* GnResult: for whoever asks to add what the findings point into */
  GPtrArray *words;   /* private */
} GnFindings;

GnFindings *gn_findings_new (void);
void gn_findings_free (GnFindings *self);

/* @id and @title must be static. Returns: (transfer none) */
GnFinding *gn_findings_add (GnFindings *self, const char *id, const char *title, const char *format,
                            ...) G_GNUC_PRINTF (4, 5);

/* Adds a sentence. */
void gn_finding_append (GnFinding *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds one if @routine, which it is about, only waits. */
void gn_finding_note_waiting (GnFinding *self, const char *routine);
/* What programs read of it. @subject, @unit: (nullable) */
void gn_finding_set_result (GnFinding *self, const char *subject, double value, const char *unit);
/* @view: (transfer full): the GnView that shows it. Returns: (transfer none): @view */
gpointer gn_finding_take_view (GnFinding *self, gpointer view);

/* Adds a sentence to a paragraph. */
void gn_say (GString *text, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The words of a sentence. Each returns (transfer none) text that lives as long as @self. */
const char *gn_findings_keep (GnFindings *self, char *text);       /* @text: (transfer full) */
const char *gn_findings_name (GnFindings *self, const char *name); /* readable, and short */
const char *gn_findings_amount (GnFindings *self, double value, const char *unit, guint digits);
const char *gn_findings_percent (GnFindings *self, double percent);
