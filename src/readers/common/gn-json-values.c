#include "config.h"

#include "readers/common/gn-json-values.h"

#include "io/parsers/gn-number.h"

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
