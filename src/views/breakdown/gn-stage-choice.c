#include "config.h"

#include "views/breakdown/gn-stage-choice.h"

#include <glib/gi18n.h>
#include <string.h>

const GnOption gn_counter_option = {
  "counter",
  GN_OPTION_TEXT,
  N_ ("Counter"),
  N_ ("The phase of the run, such as WFN_OPT, or “all”; by default the main one, else the longest"),
  "NAME",
  GN_OPTION_IN_TOOLBAR,
  .is_place = TRUE,
};

static const char *
label_stage (const char *stage)
{
  return strcmp (stage, GN_WHOLE_RUN) == 0 ? _ ("Whole run") : stage;
}

const char *
gn_view_choose_stage (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GPtrArray) names = gn_stages_list (request->runs);
  const char *usual = gn_stages_get_default (request->runs);
  GnChoices *choices = gn_choices_new ();
  guint index;

  for (guint i = 0; i < names->len; i++)
    gn_choices_add (choices, g_ptr_array_index (names, i), NULL);
  gn_choices_add (choices, GN_WHOLE_RUN, label_stage (GN_WHOLE_RUN));
  if (names->len < 2)
    gn_result_hide_option (request->result, "counter");

  index = gn_view_choose (self, request, "counter", choices,
                          usual != NULL ? gn_choices_find (choices, usual) : 0, error);
  return index != GN_NONE ? g_ptr_array_index (choices->values, index) : NULL;
}

gboolean
gn_view_choose_part (GnView *self, GnRequest *request, const char *stage_name, const char **part,
                     GError **error)
{
  GnChoices *choices = gn_choices_new ();
  guint index;

  gn_choices_add (choices, "", _ ("All classes"));
  for (guint i = 0; i < gn_run_set_get_n_picked (request->runs); i++)
    {
      const GnStage *stage =
          gn_run_find_stage (gn_run_set_get_picked (request->runs, i)->run, stage_name);

      for (guint j = 0; stage != NULL && j < stage->shares->len; j++)
        gn_choices_add (choices, ((const GnShare *) g_ptr_array_index (stage->shares, j))->name,
                        NULL);
    }
  if (choices->values->len == 1)
    gn_result_hide_option (request->result, "part");

  index = gn_view_choose (self, request, "part", choices, 0, error);
  *part = index != GN_NONE && index > 0 ? g_ptr_array_index (choices->values, index) : NULL;
  return index != GN_NONE;
}

char *
gn_stage_describe (const char *stage, const char *part)
{
  return part != NULL ? g_strdup_printf ("%s › %s", label_stage (stage), part)
                      : g_strdup (label_stage (stage));
}
