/* Reads the values that the JSON formats of call trees have in common. */

#pragma once

#include "io/parsers/gn-json.h"
#include "readers/common/gn-tree-draft.h"

/* Consumes a string or a number. Returns: (transfer full) (nullable): it as written */
char *gn_json_dup_scalar (GnJson *json);

/* Adds the member that is due to the facts of @run, if it is one of those. */
void gn_json_read_fact (GnJson *json, GnRun *run);

/* Enters the member that is due, if it is called @key and is not null. */
gboolean gn_json_enter_list (GnJson *json, const char *key);

/* Returns: the string or number that is due as a string of @draft; GN_NONE for other values */
guint32 gn_json_intern (GnJson *json, GnTreeDraft *draft);

/* Returns: 0 unless the value that is due is a line's number */
guint32 gn_json_read_line_number (GnJson *json);

/* Returns: the number that is due, even if it is in quotes; NaN for any other value */
double gn_json_read_measurement (GnJson *json);
