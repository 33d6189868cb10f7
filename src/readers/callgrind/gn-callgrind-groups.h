/* Finds the files of one Callgrind process, which writes one for each dump and thread. */

#pragma once

#include "readers/gn-reader.h"

/* Returns: (nullable): what follows @start on the first line of @head that has it first */
const char *gn_callgrind_find_line (const char *head, const char *start);

/* Returns: (transfer full) (nullable): the hint by which a file that starts with @head is grouped
 */
char *gn_callgrind_dup_hint (const char *head);

/* The reader's group(). @files: (element-type GnEntry) */
void gn_group_callgrind_files (GnPlan *plan, GPtrArray *files);

/* Warns if the files of @job are not all that their process wrote. */
void gn_report_missing_parts (GnJob *job, GnRun *run);
