#include "config.h"

#include "writers/gn-json-text.h"

#include <math.h>
#include <string.h>

#include "writers/gn-shortest.h"

JsonNode *
gn_json_number_new (double value)
{
  return isfinite (value) ? json_node_init_double (json_node_alloc (), value)
                          : json_node_new (JSON_NODE_NULL);
}

/* json-glib lets U+001F through, which JSON forbids, and controls that a terminal would obey.
 * Returns: what follows the string at @text */
static const char *
append_string (GString *json, const char *text)
{
  const char *copied = text;

  for (text++; *text != '"';)
    if (g_ascii_isprint (*text))
      text += *text == '\\' ? 2 : 1;
    else
      {
        gunichar c = g_utf8_get_char_validated (text, -1);
        const char *next = g_unichar_validate (c) ? g_utf8_next_char (text) : text + 1;

        if (!g_unichar_validate (c) || (c <= 0xffff && !g_unichar_isprint (c)))
          {
            g_string_append_len (json, copied, text - copied);
            g_string_append_printf (json, "\\u%04x", g_unichar_validate (c) ? c : 0xfffd);
            copied = next;
          }
        text = next;
      }
  g_string_append_len (json, copied, text + 1 - copied);
  return text + 1;
}

void
gn_append_json (GString *json, JsonNode *node)
{
  g_autofree char *made = json_to_string (node, FALSE);

  for (const char *text = made; *text != '\0';)
    if (*text == '"')
      text = append_string (json, text);
    else if (*text == '-' || g_ascii_isdigit (*text))
      {
        /* json-glib writes 0.1 as 0.10000000000000001, and 3 as 3.0, which is no count. */
        gn_append_shortest (json, g_ascii_strtod (text, NULL));
        text += strcspn (text, ",]}");
      }
    else
      {
        g_string_append_c (json, *text);
        if (strchr (":,", *text++) != NULL)
          g_string_append_c (json, ' ');
      }
  json_node_unref (node);
}

void
gn_append_json_object (GString *json, JsonObject *object)
{
  JsonNode *node = json_node_new (JSON_NODE_OBJECT);

  json_node_take_object (node, object);
  gn_append_json (json, node);
}
