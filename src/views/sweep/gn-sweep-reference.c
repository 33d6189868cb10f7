#include "config.h"

#include "views/sweep/gn-sweep-reference.h"

#include <glib/gi18n.h>

/* "top", "default" if some sweep knows its default clocks, and then @settings, which it fills. */
static GnChoices *
list_references (GnCurves *curves, GArray *settings)
{
  GPtrArray *sweeps = curves->sweeps;
  GnChoices *choices = gn_choices_new ();
  GnSweepSetting usual;

  gn_choices_add (choices, "top", curves->are_clocks ? _ ("Top Clocks") : _ ("Highest Setting"));
  for (guint i = 0; i < sweeps->len; i++)
    if (gn_sweep_get_default (gn_curves_get_sweep (curves, i), &usual))
      gn_choices_add (choices, "default", _ ("Default Clocks"));

  for (guint i = 0; i < sweeps->len; i++)
    {
      const GnKnobs *knobs = gn_sweep_get_knobs (gn_curves_get_sweep (curves, i));
      guint n_settings;
      const GnSweepSetting *own =
          gn_sweep_get_settings (gn_curves_get_sweep (curves, i), &n_settings);

      for (guint j = 0; j < n_settings; j++)
        {
          g_autofree char *value = gn_knobs_dup_value (knobs, own[j]);
          g_autofree char *label = gn_knobs_dup_text (knobs, own[j]);

          if (gn_choices_find (choices, value) == GN_NONE)
            g_array_append_val (settings, own[j]);
          gn_choices_add (choices, value, label);
        }
    }
  return choices;
}

static char *
describe_reference (GnCurves *curves, const char *kind)
{
  const GnCurve *common = NULL;

  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (curves, i);

      if (curve->advice.reference == NULL)
        continue;
      if (common != NULL &&
          (gn_sweep_setting_compare (curve->advice.reference, common->advice.reference) != 0 ||
           !gn_knobs_equal (gn_curve_get_knobs (curve), gn_curve_get_knobs (common))))
        return g_strdup (kind);
      common = curve;
    }
  return common != NULL ? gn_name_setting (gn_curve_get_knobs (common), kind,
                                           common->advice.reference->setting)
                        : g_strdup (kind);
}

/* A benchmark whose run at the highest setting failed is measured from another than the rest. */
static void
announce_lower_tops (GnResult *result, GnCurves *curves)
{
  g_autoptr (GPtrArray) lower = g_ptr_array_new_with_free_func (g_free);
  g_autofree char *names = NULL;

  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnCurve *curve = gn_curves_get (curves, i);
      GnSweep *sweep = gn_run_get_sweep (curve->entry->run);
      GnSweepSetting top = gn_sweep_get_top (sweep);
      g_autofree char *name = NULL;
      g_autofree char *setting = NULL;

      if (gn_sweep_get_tuned (sweep) != NULL || curves->is_at_one_value ||
          gn_sweep_setting_compare (curve->advice.reference, &top) == 0)
        continue;
      name = gn_curves_dup_full_name (curves, curve);
      setting = gn_curve_dup_setting (curve, curve->advice.reference);
      g_ptr_array_add (lower, g_strdup_printf (_ ("%s at %s"), name, setting));
    }
  if (lower->len == 0)
    return;
  names = gn_view_list_names (lower);
  gn_result_add_filter (result, NULL, _ ("With a lower reference, for lack of the highest: %s"),
                        names);
}

gboolean
gn_view_choose_references (GnView *self, GnRequest *request, GnCurves *curves, GError **error)
{
  g_autoptr (GArray) settings = g_array_new (FALSE, FALSE, sizeof (GnSweepSetting));
  g_autoptr (GPtrArray) lacking = g_ptr_array_new_with_free_func (g_free);
  GnChoices *choices = list_references (curves, settings);
  guint n_named = choices->values->len - settings->len;
  guint chosen = gn_view_choose (self, request, "reference", choices, 0, error);

  if (chosen == GN_NONE)
    return FALSE;

  for (guint i = 0; i < curves->crowd->len; i++)
    {
      GnAdvice *advice = &((GnCurve *) curves->crowd->pdata[i])->advice;
      const GnSweepPoint *reference = advice->usual;

      if (chosen >= n_named)
        reference = gn_benchmark_find_point (
            advice->benchmark, g_array_index (settings, GnSweepSetting, chosen - n_named));
      else if (chosen == 0)
        reference = gn_benchmark_get_top_point (advice->benchmark);
      gn_advice_aim (advice, reference, &curves->goal);
    }
  for (guint i = 0; i < curves->curves->len; i++)
    if (gn_curves_get (curves, i)->advice.reference == NULL)
      g_ptr_array_add (lacking, gn_curves_dup_full_name (curves, gn_curves_get (curves, i)));

  if (chosen == 0)
    announce_lower_tops (request->result, curves);
  if (chosen < n_named)
    curves->reference_kind = chosen > 0           ? _ ("the default clocks")
                             : curves->are_clocks ? _ ("the top clocks")
                                                  : _ ("the highest setting");
  curves->reference_text = chosen < n_named ? describe_reference (curves, curves->reference_kind)
                                            : g_strdup (choices->labels->pdata[chosen]);
  if (lacking->len > 0)
    {
      g_autofree char *names = gn_view_list_names (lacking);

      gn_result_add_note (
          request->result,
          _ ("Not measured at the reference setting, and so without relative values: %s."), names);
    }
  return TRUE;
}
