/* JSON is made by json-glib, a piece at a time: it holds a whole document in memory, and recurses
 * through it.
 */

#pragma once

#include <json-glib/json-glib.h>

/* Returns: (transfer full): null unless @value is finite */
JsonNode *gn_json_number_new (double value);

/* Appends @node (transfer full), which must not be deep, on one line. */
void gn_append_json (GString *json, JsonNode *node);
/* Likewise for an @object (transfer full). */
void gn_append_json_object (GString *json, JsonObject *object);
