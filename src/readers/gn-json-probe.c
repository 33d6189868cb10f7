#include "config.h"

#include "readers/gn-json-probe.h"

#include "io/gn-number.h"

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

char *
gn_json_dup_scalar (GnJson *json)
{
  return gn_json_read_scalar (json) ? g_strndup (json->text, json->length) : NULL;
}

void
gn_json_read_fact (GnJson *json, GnRun *run)
{
  g_autofree char *key = g_strdup (json->text);
  g_autofree char *value = gn_json_dup_scalar (json);

  if (value != NULL && *value != '\0')
    gn_run_add_fact (run, key, value);
}

gboolean
gn_json_enter_list (GnJson *json, const char *key)
{
  if (!gn_json_key_is (json, key))
    return FALSE;
  /* Looking ahead may move the key, which the caller goes on to compare. */
  json->text = "";
  json->length = 0;
  return gn_json_peek (json) != GN_JSON_NULL && gn_json_enter_array (json);
}

guint32
gn_json_intern (GnJson *json, GnTreeDraft *draft)
{
  if (!gn_json_read_scalar (json))
    return GN_NONE;
  return gn_tree_draft_intern (draft, json->text, (gssize) json->length);
}

guint32
gn_json_read_line_number (GnJson *json)
{
  double line = gn_json_peek (json) == GN_JSON_NUMBER ? gn_json_read_double (json) : 0;

  return line >= 1 && line <= G_MAXINT32 ? (guint32) line : 0;
}

double
gn_json_read_measurement (GnJson *json)
{
  double value;

  if (gn_json_peek (json) == GN_JSON_NUMBER)
    return gn_json_read_double (json);
  return gn_json_read_scalar (json) && gn_parse_double (json->text, json->length, &value) ? value
                                                                                          : NAN;
}
