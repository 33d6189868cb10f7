#include "config.h"

#include "views/breakdown/gn-stage-choice.h"

#include <glib/gi18n.h>
#include <string.h>

static const char *
label_counter (const char *counter)
{
  return strcmp (counter, GN_WHOLE_RUN) == 0 ? _ ("Whole run") : counter;
}

const char *
gn_view_choose_counter (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GPtrArray) names = gn_counters_list (request->runs);
  const char *usual = gn_counters_get_default (request->runs);
  GnOffer *offer = gn_offer_new ();
  guint index = 0;

  for (guint i = 0; i < names->len; i++)
    {
      gn_offer_add (offer, g_ptr_array_index (names, i), NULL);
      if (g_strcmp0 (g_ptr_array_index (names, i), usual) == 0)
        index = i;
    }
  gn_offer_add (offer, GN_WHOLE_RUN, label_counter (GN_WHOLE_RUN));
  if (names->len < 2)
    gn_result_hide_option (request->result, "counter");

  index = gn_view_choose (self, request, "counter", offer, index, error);
  return index != GN_NONE ? g_ptr_array_index (offer->values, index) : NULL;
}

gboolean
gn_view_choose_part (GnView *self, GnRequest *request, const char *counter_name, const char **part,
                     GError **error)
{
  GnOffer *offer = gn_offer_new ();
  guint index;

  gn_offer_add (offer, "", _ ("All classes"));
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      const GnCounter *counter =
          gn_run_find_counter (gn_run_set_get_picked (request->runs, i)->run, counter_name);

      for (guint j = 0; counter != NULL && j < counter->shares->len; j++)
        gn_offer_add (offer, ((const GnShare *) g_ptr_array_index (counter->shares, j))->name,
                      NULL);
    }
  if (offer->values->len == 1)
    gn_result_hide_option (request->result, "part");

  index = gn_view_choose (self, request, "part", offer, 0, error);
  *part = index != GN_NONE && index > 0 ? g_ptr_array_index (offer->values, index) : NULL;
  return index != GN_NONE;
}

char *
gn_counter_describe (const char *counter, const char *part)
{
  return part != NULL ? g_strdup_printf ("%s › %s", label_counter (counter), part)
                      : g_strdup (label_counter (counter));
}
