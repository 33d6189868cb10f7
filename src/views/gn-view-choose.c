/* Resolves a view's options against the values that the runs offer. */

#include "config.h"

#include "views/gn-view.h"

#include <glib/gi18n.h>

#include "model/gn-text.h"

#define MAX_LISTED_NAMES 60

char *
gn_view_list_names (GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = g_ptr_array_index (names, i);

      if (i == MAX_LISTED_NAMES && i + 1 < names->len)
        {
          name = "…";
          i = names->len - 2;
        }
      if (*name != '\0')
        g_string_append_printf (list, "%s%s", list->len > 0 ? ", " : "", name);
    }
  return gn_text_printable (list->str);
}

/* An exact match wins over one in another letter case. */
static guint
find_choice (const GnChoices *choices, const char *value)
{
  guint found = gn_choices_find (choices, value);

  for (guint i = 0; i < choices->values->len && found == GN_NONE; i++)
    if (g_ascii_strcasecmp (choices->values->pdata[i], value) == 0)
      found = i;
  return found;
}

void
gn_view_refuse (const char *option, const char *value, const GnChoices *choices, GError **error)
{
  g_autofree char *valid = gn_view_list_names (choices->values);
  g_autofree char *shown = gn_text_printable (value);

  if (*valid == '\0')
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("--%s cannot be “%s”: the profile has none to choose from"), option, shown);
  else
    g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                 _ ("--%s cannot be “%s”. The profile has: %s"), option, shown, valid);
}

guint
gn_view_choose (GnView *self, GnRequest *request, const char *option, GnChoices *choices,
                guint fallback, GError **error)
{
  const char *value = gn_options_get_text (self, option);
  char number[32];

  gn_result_take_choices (request->result, option, choices);
  choices->current = fallback;
  if (value == NULL || *value == '\0')
    return fallback;

  /* Rank 007 is rank 7. */
  if (gn_options_find (GN_OPTIONS (self), option)->kind == GN_OPTION_INTEGER)
    {
      g_snprintf (number, sizeof number, "%" G_GINT64_FORMAT,
                  gn_options_get_integer (self, option, 0));
      value = number;
    }

  choices->current = find_choice (choices, value);
  if (choices->current == GN_NONE && gn_request_falls_back (request))
    choices->current = fallback;
  else if (choices->current == GN_NONE)
    gn_view_refuse (option, value, choices, error);
  return choices->current;
}

static guint
find_number (const GnChoices *choices, guint number, guint fallback)
{
  g_autofree char *text = g_strdup_printf ("%u", number);

  return gn_choices_find (choices, text) != GN_NONE ? gn_choices_find (choices, text) : fallback;
}

guint
gn_view_choose_baseline (GnView *self, GnRequest *request, GnChoices *choices, guint usual,
                         GError **error)
{
  return gn_view_choose (self, request, "baseline", choices,
                         find_number (choices, gn_run_set_get_baseline (request->runs),
                                      find_number (choices, usual, 0)),
                         error);
}

gboolean *
gn_view_choose_some (GnView *self, GnRequest *request, const char *option, GnChoices *choices,
                     GError **error)
{
  g_autofree gboolean *chosen = g_new0 (gboolean, choices->values->len + 1);
  gboolean any = FALSE;

  choices->none_is_all = TRUE;
  gn_result_take_choices (request->result, option, choices);
  for (const char *const *value = gn_options_get_list (self, option); *value != NULL; value++)
    {
      guint index = find_choice (choices, *value);

      if (index != GN_NONE)
        {
          any = chosen[index] = TRUE;
        }
      else if (!gn_request_falls_back (request))
        {
          gn_view_refuse (option, *value, choices, error);
          return NULL;
        }
    }
  for (guint i = 0; !any && i < choices->values->len; i++)
    chosen[i] = TRUE;
  return g_steal_pointer (&chosen);
}
