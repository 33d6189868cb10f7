#include "config.h"

#include "views/sweep/gn-settings-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "views/energy/gn-power-view.h"
#include "views/sweep/gn-energy-text.h"
#include "views/sweep/gn-sweep-reference.h"

G_DEFINE_ABSTRACT_TYPE (GnSettingsView, gn_settings_view, GN_TYPE_VIEW)

static void
clear_result (GnSettingsResult *self)
{
  g_clear_object (&self->curves);
}

GN_DEFINE_RESULT_TYPE (GnSettingsResult, gn_settings_result, clear_result)

enum
{
  ONLY_ALL,
  ONLY_GOOD,
  ONLY_BAD
};

/* In the order of GnEnergySource. */
static const GnChoice energy_sources[] = {
  { "unstated", N_ ("Not Chosen") },
  { "stored", N_ ("Stored Energy") },
  { "power", N_ ("Power × Time") },
  { NULL },
};

/* clang-format off */
#define PREMISES(place) \
  { "goal", GN_OPTION_CHOICE, N_ ("Minimize"), \
    N_ ("What the best setting minimizes: energy, or its product with time or with time squared"), \
    NULL, place, gn_sweep_goal_choices, .is_premise = TRUE }, \
  { "max-slowdown", GN_OPTION_NUMBER, N_ ("Max Slowdown (%)"), \
    N_ ("How much slower than the reference the best setting may be, in percent; by default any"), \
    "PERCENT", place, .min = 0, .max = 1e6, .is_premise = TRUE }, \
  { "energy-from", GN_OPTION_CHOICE, N_ ("Energy From"), \
    N_ ("Which to believe where a file’s energy contradicts its power × time; without it, no " \
        "setting is named that depends on that"), \
    NULL, place, energy_sources, .is_premise = TRUE }
/* clang-format on */

const GnOption gn_held_knob_option = {
  "at",
  GN_OPTION_TEXT,
  N_ ("Second Knob"),
  N_ ("Hold the memory clock, or another second knob, at this value"),
  "VALUE",
  GN_OPTION_IN_TOOLBAR,
};

const GnOption gn_sweep_premises[GN_N_SWEEP_PREMISES] = { PREMISES (GN_OPTION_NO_CONTROL) };

static const GnOption options[] = {
  { "benchmark", GN_OPTION_LIST, N_ ("Benchmarks"),
    N_ ("Show only this benchmark; among many, its line lies over their median"), "NAME",
    GN_OPTION_IN_SIDEBAR },
  { "only", GN_OPTION_TEXT, N_ ("Curves"),
    N_ ("Good benchmarks are monotonic: time never rises and power never falls as a clock or a "
        "power cap goes up"),
    "good|bad" },
  { "tolerance", GN_OPTION_NUMBER, N_ ("Noise Tolerance (%)"),
    N_ ("A step this small, in percent, does not make a benchmark bad; by default any does"),
    "PERCENT", .min = 0, .max = 100 },
  { "reference", GN_OPTION_TEXT, N_ ("Relative To"),
    N_ ("The setting to compare with: top (the default), default, or one such as 250 or, "
        "for two knobs, 3505/975"),
    "SETTING", .is_premise = TRUE },
  PREMISES (GN_OPTION_IN_TOOLBAR),
};

static guint
gn_settings_view_rate (GnRun *run)
{
  return gn_run_get_sweep (run) != NULL;
}

static void
gn_settings_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GnCurvePoint found = gn_curves_find (GN_SETTINGS_RESULT (result)->curves, mark);
  const char *only[2] = { NULL };

  if (found.curve == NULL)
    return;

  only[0] = found.curve->advice.benchmark->name;
  if (found.point != NULL && found.point->raw != NULL)
    gn_links_add (links, GN_LINK_CLICK,
                  gn_power_view_new_for_point (found.curve->advice.benchmark, found.point->setting),
                  found.curve->entry->number, _ ("Show Power Trace"));
  g_object_set (gn_links_add (links, GN_LINK_MENU, gn_options_copy (self), GN_NONE,
                              _ ("Show Only %s"), only[0]),
                "benchmark", only, NULL);
}

static void
gn_settings_view_class_init (GnSettingsViewClass *klass)
{
  GN_VIEW_CLASS (klass)->rate = gn_settings_view_rate;
  GN_VIEW_CLASS (klass)->link = gn_settings_view_link;
  GN_VIEW_CLASS (klass)->needs = N_ ("There is no sweep to show");
  GN_VIEW_CLASS (klass)->result_type = GN_TYPE_SETTINGS_RESULT;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_settings_view_init (GnSettingsView *self)
{
}

static GnChoices *
list_benchmarks (GnRunSet *runs)
{
  GnChoices *choices = gn_choices_new ();

  for (guint number = 0; number < gn_run_set_get_n_open (runs); number++)
    {
      GnSweep *sweep = gn_run_get_sweep (gn_run_set_get_open (runs, number)->run);

      for (guint i = 0; sweep != NULL && i < gn_sweep_get_n_benchmarks (sweep); i++)
        gn_choices_add (choices, gn_sweep_get_benchmark (sweep, i)->name, NULL);
    }
  return choices;
}

void
gn_result_announce_benchmark_list (GnResult *result, guint n_read, guint n_recorded)
{
  if (n_read < n_recorded)
    gn_result_add_filter (result, NULL,
                          ngettext ("Read with a list that keeps %u of %u benchmark",
                                    "Read with a list that keeps %u of %u benchmarks", n_recorded),
                          n_read, n_recorded);
}

static gboolean
is_good (const GnCurve *curve)
{
  return curve->violations->len == 0;
}

/* Of a benchmark that several sweeps have, the badge is that of its largest wrong step in any. */
static void
add_badges (GnCurves *curves)
{
  g_autofree double *largest = g_new0 (double, curves->n_names);

  for (guint i = 0; i < curves->crowd->len; i++)
    {
      const GnCurve *curve = curves->crowd->pdata[i];
      double size = is_good (curve) ? 0 : fabs (gn_curve_find_worst_violation (curve)->percent);
      g_autofree char *text = NULL;
      g_autofree char *explanation = NULL;

      if (size <= largest[curve->name_index])
        continue;
      largest[curve->name_index] = size;
      text = gn_violation_dup_size (gn_curve_find_worst_violation (curve), FALSE);
      explanation = gn_curve_describe_violations (curve);
      curves->benchmarks->badge_key = _ ("Badge: largest step that is not monotonic");
      gn_choices_set_badge (curves->benchmarks, curve->name_index, text, explanation);
    }
}

static void
announce_picks (GnView *self, GnRequest *request, GnCurves *curves)
{
  GnSettingsViewClass *klass = GN_SETTINGS_VIEW_GET_CLASS (self);
  guint n_all = curves->crowd->len;

  if (curves->curves->len < n_all)
    gn_result_add_filter (
        request->result, "benchmark",
        klass->shows_crowd != NULL && klass->shows_crowd (self, curves)
            ? ngettext ("Picked: %u of %u benchmark", "Picked: %u of %u benchmarks", n_all)
            : ngettext ("Only %u of %u benchmark", "Only %u of %u benchmarks", n_all),
        curves->curves->len, n_all);
}

/* @held: (out): NaN unless the option holds the outer knob */
static gboolean
choose_held_value (GnView *self, GnRequest *request, GnCurves *curves, double *held, GError **error)
{
  g_autoptr (GArray) values = g_array_new (FALSE, FALSE, sizeof (double));
  GnChoices *choices;
  guint chosen;

  *held = NAN;
  if (gn_options_find (GN_OPTIONS (self), "at") != &gn_held_knob_option)
    return TRUE;

  choices = gn_choices_new ();
  gn_choices_add (choices, "all", _ ("Both Knobs"));
  gn_curves_add_outer_choices (curves, choices, values);
  if (values->len < 2)
    gn_result_hide_option (request->result, "at");
  chosen = gn_view_choose (self, request, "at", choices, 0, error);
  curves->is_at_one_value = chosen != GN_NONE && chosen > 0;
  if (curves->is_at_one_value)
    {
      *held = g_array_index (values, double, chosen - 1);
      gn_result_add_filter (request->result, "at", _ ("Only %s"),
                            (char *) choices->labels->pdata[chosen]);
    }
  return chosen != GN_NONE;
}

static gboolean
list_curves (GnView *self, GnRequest *request, GnCurves *curves, GError **error)
{
  GnChoices *choices = curves->benchmarks = list_benchmarks (request->runs);
  g_autofree gboolean *ticked = gn_view_choose_some (self, request, "benchmark", choices, error);
  double tolerance = gn_options_get_number (self, "tolerance", 0);
  guint n_read = 0, n_recorded = 0;
  double held;

  if (ticked == NULL || !choose_held_value (self, request, curves, &held, error))
    return FALSE;

  curves->n_names = choices->values->len;
  for (guint i = 0; i < curves->sweeps->len; i++)
    {
      GnSweep *sweep = gn_curves_get_sweep (curves, i);

      n_read += gn_sweep_get_n_benchmarks (sweep);
      n_recorded += gn_sweep_get_n_recorded (sweep);
      curves->includes_idle |= gn_sweep_get_includes_idle (sweep);
      for (guint j = 0; j < gn_sweep_get_n_benchmarks (sweep); j++)
        {
          const GnBenchmark *benchmark = gn_sweep_get_benchmark (sweep, j);
          GnCurve *curve =
              gn_curves_add (curves, curves->sweeps->pdata[i], benchmark, held, tolerance);

          if (curve == NULL)
            continue;
          curve->name_index = gn_choices_find (choices, benchmark->name);
          if (ticked[curve->name_index])
            g_ptr_array_add (curves->curves, curve);
        }
    }
  for (const char *const *name = gn_options_get_list (self, "benchmark"); *name != NULL; name++)
    curves->has_picks |=
        curves->curves->len < curves->crowd->len || gn_choices_find (choices, *name) != GN_NONE;

  add_badges (curves);
  gn_result_announce_benchmark_list (request->result, n_read, n_recorded);
  announce_picks (self, request, curves);
  return TRUE;
}

static gboolean
has_verdict (const GnCurve *curve)
{
  return gn_knob_is_throttle (&gn_curve_get_knobs (curve)->inner);
}

/* @curves: (element-type GnCurve) */
static void
keep_only (GPtrArray *curves, gboolean is_wanted_good)
{
  guint n_kept = 0;

  for (guint i = 0; i < curves->len; i++)
    if (has_verdict (curves->pdata[i]) && is_good (curves->pdata[i]) == is_wanted_good)
      {
        gpointer kept = curves->pdata[i];

        curves->pdata[i] = curves->pdata[n_kept];
        curves->pdata[n_kept++] = kept;
      }
  g_ptr_array_set_size (curves, n_kept);
}

static gboolean
filter_monotonic (GnView *self, GnRequest *request, GnCurves *curves, GError **error)
{
  GnChoices *choices = gn_choices_new ();
  guint n_all = curves->curves->len, n_judged = 0, n_bad = 0, only;

  for (guint i = 0; i < n_all; i++)
    {
      n_judged += has_verdict (gn_curves_get (curves, i));
      n_bad += !is_good (gn_curves_get (curves, i));
    }
  gn_choices_add_printf (choices, "all", _ ("All (%u)"), n_all);
  if (n_judged > 0)
    {
      gn_choices_add_printf (choices, "good", _ ("Good (%u)"), n_judged - n_bad);
      gn_choices_add_printf (choices, "bad", _ ("Bad (%u)"), n_bad);
      curves->census =
          g_strdup_printf (ngettext ("%u benchmark: %u good (monotonic), %u bad",
                                     "%u benchmarks: %u good (monotonic), %u bad", n_judged),
                           n_judged, n_judged - n_bad, n_bad);
    }
  else
    gn_result_hide_options (request->result, "only", "tolerance", NULL);
  only = gn_view_choose (self, request, "only", choices, ONLY_ALL, error);

  if (only == ONLY_GOOD || only == ONLY_BAD)
    {
      keep_only (curves->curves, only == ONLY_GOOD);
      keep_only (curves->crowd, only == ONLY_GOOD);
    }
  if (curves->curves->len < n_all)
    gn_result_add_filter (request->result, "only",
                          only == ONLY_GOOD ? _ ("Only good (monotonic) benchmarks: %u of %u")
                                            : _ ("Only bad (not monotonic) benchmarks: %u of %u"),
                          curves->curves->len, n_all);
  return only != GN_NONE;
}

static void
note_conflicts (GnRequest *request, GnCurves *curves)
{
  g_autofree char *note = NULL;
  guint n_disputed;

  for (guint i = 0; i < curves->curves->len; i++)
    curves->n_conflicts += gn_curves_get (curves, i)->advice.n_conflicts;
  note = gn_curves_describe_conflict (curves);
  if (note != NULL)
    gn_request_advise (request, note,
                       gn_curves_find_disputed (curves, &n_disputed) != NULL
                           ? "--energy-from stored|power"
                           : NULL);
  else if (curves->source != GN_ENERGY_PRODUCT)
    gn_result_hide_option (request->result, "energy-from");
}

/* A knob such as the batch size may change how much is done in the time that a row states. */
static void
note_work (GnRequest *request, GnCurves *curves)
{
  for (guint i = 0; i < curves->knobs->len; i++)
    {
      const GnKnob *knob = curves->knobs->pdata[i];

      if (knob->kind == GN_KNOB_BATCH_SIZE || knob->kind == GN_KNOB_OTHER)
        gn_result_add_note (request->result,
                            /* Translators: %s is "batch size" or the like */
                            _ ("Settings compare only if each %s was timed on the same work."),
                            gn_knob_get_noun (knob));
    }
}

GnCurves *
gn_settings_view_resolve (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GPtrArray) sweeps = gn_view_list_supported (self, request->runs);
  GnCurves *curves = gn_curves_new (request->runs);

  GN_SETTINGS_RESULT (request->result)->curves = curves;
  for (guint i = 0; i < sweeps->len; i++)
    if (!GN_VIEW_GET_CLASS (self)->one_run || sweeps->pdata[i] == request->entry)
      gn_curves_add_sweep (curves, sweeps->pdata[i]);
  curves->source = gn_options_get_choice (self, "energy-from");
  curves->goal = (GnGoal){ GN_SWEEP_ENERGY + gn_options_get_choice (self, "goal"),
                           gn_options_get_number (self, "max-slowdown", INFINITY) };

  if (!list_curves (self, request, curves, error) ||
      !filter_monotonic (self, request, curves, error) ||
      !gn_view_choose_references (self, request, curves, error))
    return NULL;
  note_conflicts (request, curves);
  note_work (request, curves);
  if (curves->curves->len == 0)
    gn_result_add_note (request->result, _ ("No benchmark is left to show."));
  return curves;
}

void
gn_result_announce_unreferenced (GnResult *result, GnCurves *curves)
{
  guint n = 0;

  for (guint i = 0; i < curves->curves->len; i++)
    n += gn_curves_get (curves, i)->advice.reference == NULL;
  if (n > 0)
    gn_result_add_filter (result, NULL,
                          ngettext ("Without %u benchmark that lacks the reference setting",
                                    "Without %u benchmarks that lack the reference setting", n),
                          n);
}
