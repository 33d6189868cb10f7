/* Which of TAU's files make one run, and which are missing, going by their names. */

#pragma once

#include "readers/gn-reader.h"

extern const GnReader gn_tau_reader;

/* Returns: whether @basename is "profile.N.C.T", perhaps with ".gz" */
gboolean gn_tau_parse_basename (const char *basename, guint32 *rank, guint32 *thread);

void gn_tau_claim (GnPlan *plan, GnEntry *folder);
void gn_tau_group (GnPlan *plan, GPtrArray *files);

/* The files do not state it, but their names tell how many there were at least. */
guint gn_tau_count_ranks (GPtrArray *files);
/* Without the main thread, little of a rank is left, so @run is then unfinished. */
void gn_tau_report_missing_thread (GnJob *job, GnRun *run);
