/* The values of an analysis file, for the code that reads and writes one. The getters pass over
 * what is missing, or of another type, and every @node is nullable.
 */

#pragma once

#include <json-glib/json-glib.h>

#include "document/gn-document.h"

JsonNode *gn_node_get (JsonNode *node, const char *key);
/* Returns: (transfer container) (element-type JsonNode) */
GList *gn_node_list_items (JsonNode *node);
/* Returns: (nullable) */
const char *gn_node_as_text (JsonNode *node);
guint gn_node_as_count (JsonNode *node);
gboolean gn_node_as_flag (JsonNode *node);
/* Returns: (transfer full) (nullable) */
GFile *gn_node_as_file (JsonNode *node, GFile *folder);
/* Returns: the run that an object names by "source" and "index", or GN_NO_RUN */
GnRunId gn_node_as_run (JsonNode *node, GFile *folder);

/* @folder: (nullable): what the values are relative to, where they are paths
 * Returns: whether nothing had to be passed over */
gboolean gn_node_read_options (JsonNode *node, GnOptions *options, GFile *folder);

/* These return (transfer full). */
JsonObject *gn_object_new_for_options (GnOptions *options, GFile *folder);
JsonObject *gn_object_new_for_run (GnRunId id, GFile *folder);
/* The way from @folder to @file or, where there is none, its address. */
char *gn_relate_path (GFile *folder, GFile *file);

/* In gn-file-figures.c. */
void gn_document_read_saved_figures (GnDocument *self, JsonNode *node, GFile *folder);
JsonArray *gn_document_write_saved_figures (GnDocument *self, GFile *folder);
