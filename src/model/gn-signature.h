/* The parts of a C++ function's name, as a demangler or a profiler writes it. Any other text has
 * no such parts, and comes through unharmed. */

#pragma once

#include <glib.h>

#define GN_ANONYMOUS_SCOPE "(anonymous namespace)::"

/* Removes the bracketed lists that directly follow a name, so that "(anonymous namespace)" and
 * "solve (inner)" stay whole. Leaves @text alone if the brackets do not pair up. */
void gn_signature_drop_lists (GString *text, char open, char close);

/* Returns: (nullable): the colon, if @text is "FILE:LINE(NAME)", as Python's profilers write it */
const char *gn_signature_find_python_line (const char *text);

/* Each returns a place in @text. */
const char *gn_signature_skip_return_type (const char *text);
/* Returns: (nullable): what follows the outermost package, namespace or class */
const char *gn_signature_skip_scope (const char *text);
/* Returns: where the first list of arguments, or of template arguments, starts; or the end */
const char *gn_signature_find_list (const char *text);
/* Returns: what follows the list that starts at @text, or @text itself if none does */
const char *gn_signature_skip_list (const char *text);
