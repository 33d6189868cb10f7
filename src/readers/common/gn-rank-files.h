/* What the formats with a file for each rank have in common: a file may be lost, and it may be that
 * of the slow rank. Such a run is unfinished.
 */

#pragma once

#include "readers/gn-reader.h"

/* Whether @n different numbers in the names of files are ranks, and not process ids. */
gboolean gn_numbers_are_ranks (guint64 lowest, guint64 highest, guint n);

/* Returns: (transfer full): @name without its digits, which is what the files of ranks share */
char *gn_dup_without_digits (const char *name);

/* Says that a file is left out of @run. @message: names the file and the cause */
void gn_report_lost_file (GnRun *run, const char *message);

/* Warns unless the ascending @ranks are all of the first @n_expected. One rank whose files the user
 * named is just what was asked for. */
void gn_report_missing_ranks (GnJob *job, GnRun *run, const guint32 *ranks, guint n_ranks,
                              guint n_expected);

/* Likewise for each metric of the run's call tree. Only the main one makes the run unfinished,
 * since a process need not have the others: it may use no GPU. */
void gn_report_missing_ranks_of_tree (GnJob *job, GnRun *run, guint n_expected);
