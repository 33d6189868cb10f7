/* Score-P's and Cube's .cubex: a tar archive of anchor.xml and, for each metric, an index of rows
 * and their values at every location. Derived metrics, parameters and topologies are left out.
 */

#include "config.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-tar.h"
#include "readers/cube/gn-cube-anchor.h"
#include "readers/cube/gn-cube-metrics.h"

static GnMatch
sniff (GnProbe *probe)
{
  g_autofree char *first = g_strndup (probe->head, 100);

  if (!gn_tar_has_signature (probe->head, probe->length))
    return GN_MATCH_NO;
  if (g_str_has_suffix (first, "anchor.xml") || g_str_has_suffix (first, "remapping.spec"))
    return GN_MATCH_YES;
  for (gsize i = 0; i + strlen ("ZCUBEX.") <= probe->length; i += 512)
    if (g_str_has_prefix (probe->head + i + (probe->head[i] == 'Z'), "CUBEX."))
      return GN_MATCH_YES;
  return GN_MATCH_NO;
}

/* Returns: (transfer full) (nullable) */
static GnCubeAnchor *
read_anchor (GBytes *member, GnTreeDraft *draft, GError **error)
{
  g_autoptr (GString) xml = g_string_new (NULL);
  gsize size;
  const char *data = g_bytes_get_data (member, &size);

  if (size <= 2 || memcmp (data, "\x1f\x8b", 2) != 0)
    return gn_cube_anchor_parse (data, size, draft, error);
  if (gn_cube_decompress (G_ZLIB_COMPRESSOR_FORMAT_GZIP, data, size,
                          MAX (GN_GZIP_FREE_SIZE, size * GN_MAX_GZIP_RATIO), xml))
    return gn_cube_anchor_parse (xml->str, xml->len, draft, error);
  gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, draft->job->source, 0, "anchor.xml: %s",
                 _ ("The gzip data is damaged"));
  return NULL;
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, g_ptr_array_index (job->files, 0));
  g_autoptr (GHashTable) members = gn_tar_read (source, error);
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  g_autoptr (GnCubeAnchor) anchor = NULL;

  if (members == NULL)
    return FALSE;
  if (!g_hash_table_contains (members, "anchor.xml"))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, job->source, 0,
                          _ ("The archive holds no anchor.xml"));
  anchor = read_anchor (g_hash_table_lookup (members, "anchor.xml"), draft, error);
  if (anchor == NULL || !gn_cube_add_metrics (draft, members, anchor, error))
    return FALSE;
  g_hash_table_remove_all (members);
  return gn_tree_draft_finish (draft, error);
}

const GnReader gn_cube_reader = {
  .id = "cube",
  .title = N_ ("Score-P and Cube .cubex"),
  .sniff = sniff,
  .read = read_job,
};
