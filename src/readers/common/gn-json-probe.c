#include "config.h"

#include "readers/common/gn-json-probe.h"

#include "io/parsers/gn-json.h"

#define BLANKS " \t\r\n"

char
gn_probe_get_opening (const GnProbe *probe)
{
  const char *start = probe->head + strspn (probe->head, BLANKS);

  /* A log's line may start with "[INFO]". */
  if (*start == '[' && start[1 + strspn (start + 1, BLANKS)] != '{')
    return '\0';
  return *start;
}

gboolean
gn_probe_has_key (const GnProbe *probe, const char *key)
{
  g_autofree char *quoted = g_strdup_printf ("\"%s\"", key);

  for (const char *p = probe->head; (p = strstr (p, quoted)) != NULL;)
    {
      p += strlen (quoted);
      if (p[strspn (p, BLANKS)] == ':')
        return TRUE;
    }
  return FALSE;
}

GnMatch
gn_source_match_keys (GnSource *source, const char *const *keys)
{
  g_autoptr (GnJson) json = gn_json_new (source);
  guint all = (1u << g_strv_length ((GStrv) keys)) - 1, found = 0;

  gn_json_enter_object (json);
  while (found != all && gn_json_next_member (json))
    for (guint i = 0; keys[i] != NULL; i++)
      if (gn_json_key_is (json, keys[i]))
        found |= 1u << i;

  if (found == all)
    return GN_MATCH_YES;
  return found != 0 && gn_json_has_failed (json) ? GN_MATCH_LOOSE : GN_MATCH_NO;
}
