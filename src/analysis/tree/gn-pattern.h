/* What users type to name routines.
 *
 *   solve               that name; in a search, any name that holds it, in any letter case
 *   MPI_*               with * and ? as wildcards
 *   /^MPI_(Send|Recv)/  a regular expression, anywhere in the name
 *   solve > * > MPI_*   a call path, in which a lone * stands for any number of calls
 *
 * A mangled C++ name matches as it is stored, and as it is shown.
 */

#pragma once

#include "model/tree/gn-call-tree.h"

typedef enum
{
  GN_PATTERN_WHOLE_NAMES,
  GN_PATTERN_SEARCH,
} GnPatternUse;

typedef struct _GnPattern GnPattern;

/* Fails with G_OPTION_ERROR_BAD_VALUE. Returns: (transfer full) (nullable) */
GnPattern *gn_pattern_new (const char *text, GnPatternUse use, GError **error);
void gn_pattern_free (GnPattern *self);

/* Returns: (transfer full): a pattern for the whole of @name, and nothing else */
char *gn_pattern_quote (const char *name);

/* For a GnOption's check. */
gboolean gn_pattern_check (const char *text, GError **error);

/* Returns: (transfer full): by node, whether it matches */
guint8 *gn_pattern_match (const GnPattern *self, GnCallTree *tree);
/* Whether a name that has no callers matches. */
gboolean gn_pattern_match_name (const GnPattern *self, const char *name);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnPattern, gn_pattern_free)
