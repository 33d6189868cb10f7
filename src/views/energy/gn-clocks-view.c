#include "config.h"

#include "views/energy/gn-clocks-view.h"

#include <glib/gi18n.h>
#include <math.h>

#include "views/energy/gn-energy-text.h"
#include "views/energy/gn-power-view.h"

G_DEFINE_ABSTRACT_TYPE (GnClocksView, gn_clocks_view, GN_TYPE_VIEW)

static void
clear_result (GnClocksResult *self)
{
  g_clear_object (&self->curves);
}

GN_DEFINE_RESULT_TYPE (GnClocksResult, gn_clocks_result, clear_result)

enum
{
  ONLY_ALL,
  ONLY_GOOD,
  ONLY_BAD
};

/* In the order of GnSweepQuantity, from GN_SWEEP_ENERGY. */
static const GnChoice goals[] = {
  { "energy", N_ ("Energy") },
  { "edp", N_ ("EDP") },
  { "ed2p", N_ ("ED²P") },
  { NULL },
};

/* In the order of GnEnergySource. */
static const GnChoice energy_sources[] = {
  { "unstated", N_ ("Not Chosen") },
  { "stored", N_ ("Stored Energy") },
  { "power", N_ ("Power × Time") },
  { NULL },
};

#define ENERGY_FROM_OPTION(place)                                                                     \
  {                                                                                                   \
    "energy-from", GN_OPTION_CHOICE, N_ ("Energy From"),                                              \
        N_ ("Which to believe where a file’s energy contradicts its power × time; without it, no " \
            "clocks are named that depend on that"),                                                  \
        NULL, place, energy_sources, .is_premise = TRUE                                               \
  }

const GnOption gn_energy_from_option = ENERGY_FROM_OPTION (GN_OPTION_NO_CONTROL);

static const GnOption options[] = {
  { "benchmark", GN_OPTION_LIST, N_ ("Benchmarks"), N_ ("Show only this benchmark"), "NAME",
    GN_OPTION_IN_SIDEBAR },
  { "only", GN_OPTION_TEXT, N_ ("Curves"),
    N_ ("Good benchmarks are monotonic: time never rises and power never falls with the core "
        "clock"),
    "good|bad" },
  { "tolerance", GN_OPTION_NUMBER, N_ ("Noise Tolerance (%)"),
    N_ ("A step this small, in percent, does not make a benchmark bad; by default any does"),
    "PERCENT", .min = 0, .max = 100 },
  { "reference", GN_OPTION_TEXT, N_ ("Relative To"),
    N_ ("The clocks to compare with: top (the default), default, or MEM/CORE in MHz"), "CLOCKS",
    .is_premise = TRUE },
  { "goal", GN_OPTION_CHOICE, N_ ("Minimize"),
    N_ ("What the best clocks minimize: energy, or its product with time or with time squared"),
    NULL, GN_OPTION_IN_TOOLBAR, goals, .is_premise = TRUE },
  { "max-slowdown", GN_OPTION_NUMBER, N_ ("Max Slowdown (%)"),
    N_ ("How much slower than the reference the best clocks may be, in percent; by default any"),
    "PERCENT", GN_OPTION_IN_TOOLBAR, .min = 0, .max = 1e6, .is_premise = TRUE },
  ENERGY_FROM_OPTION (GN_OPTION_IN_TOOLBAR),
};

static guint
gn_clocks_view_rate (GnRun *run)
{
  return gn_run_get_sweep (run) != NULL;
}

static void
gn_clocks_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GnCurvePoint found = gn_curves_find (GN_CLOCKS_RESULT (result)->curves, mark);
  const char *only[2] = { NULL };

  if (found.curve == NULL)
    return;

  only[0] = found.curve->advice.benchmark->name;
  if (found.point != NULL && found.point->raw != NULL)
    gn_links_add (links, GN_LINK_CLICK, gn_power_view_new_for_point (only[0], found.point->clocks),
                  found.curve->entry->number, _ ("Show Power Trace"));
  g_object_set (gn_links_add (links, GN_LINK_MENU, gn_options_copy (self), GN_NONE,
                              _ ("Show Only %s"), only[0]),
                "benchmark", only, NULL);
}

static void
gn_clocks_view_class_init (GnClocksViewClass *klass)
{
  GN_VIEW_CLASS (klass)->rate = gn_clocks_view_rate;
  GN_VIEW_CLASS (klass)->link = gn_clocks_view_link;
  GN_VIEW_CLASS (klass)->needs = N_ ("There is no frequency sweep to show");
  GN_VIEW_CLASS (klass)->result_type = GN_TYPE_CLOCKS_RESULT;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_clocks_view_init (GnClocksView *self)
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
list_ticked (GnView *self, GnRequest *request, GnCurves *curves, GPtrArray *sweeps, GError **error)
{
  GnChoices *choices = list_benchmarks (request->runs);
  g_autofree gboolean *ticked = gn_view_choose_some (self, request, "benchmark", choices, error);
  guint n_all = 0, n_recorded = 0;

  if (ticked == NULL)
    return FALSE;

  curves->n_names = choices->values->len;
  for (guint i = 0; i < sweeps->len; i++)
    {
      const GnRunEntry *entry = sweeps->pdata[i];
      GnSweep *sweep = gn_run_get_sweep (entry->run);

      n_all += gn_sweep_get_n_benchmarks (sweep);
      n_recorded += gn_sweep_get_n_recorded (sweep);
      curves->includes_idle |= gn_sweep_get_includes_idle (sweep);
      for (guint j = 0; j < gn_sweep_get_n_benchmarks (sweep); j++)
        {
          const GnBenchmark *benchmark = gn_sweep_get_benchmark (sweep, j);
          guint name_index = gn_choices_find (choices, benchmark->name);
          GnCurve *curve;

          if (!ticked[name_index])
            continue;
          curve = gn_curves_add (curves, entry, benchmark);
          curve->name_index = name_index;
          curve->violation = gn_benchmark_find_violation (
              curve->advice.benchmark, gn_options_get_number (self, "tolerance", 0));
        }
    }

  gn_result_announce_benchmark_list (request->result, n_all, n_recorded);
  if (curves->curves->len < n_all)
    gn_result_add_filter (request->result, "benchmark",
                          ngettext ("Only %u of %u benchmark", "Only %u of %u benchmarks", n_all),
                          curves->curves->len, n_all);
  return TRUE;
}

static gboolean
is_good (const GnCurve *curve)
{
  return curve->violation.from == NULL;
}

static gboolean
filter_monotonic (GnView *self, GnRequest *request, GnCurves *curves, GError **error)
{
  GnChoices *choices = gn_choices_new ();
  guint n_all = curves->curves->len;
  guint n_good = 0;
  guint only;

  for (guint i = 0; i < n_all; i++)
    n_good += is_good (gn_curves_get (curves, i));
  gn_choices_add_printf (choices, "all", _ ("All (%u)"), n_all);
  gn_choices_add_printf (choices, "good", _ ("Good (%u)"), n_good);
  gn_choices_add_printf (choices, "bad", _ ("Bad (%u)"), n_all - n_good);
  only = gn_view_choose (self, request, "only", choices, ONLY_ALL, error);

  for (guint i = n_all; only != ONLY_ALL && i-- > 0;)
    if (is_good (gn_curves_get (curves, i)) != (only == ONLY_GOOD))
      g_ptr_array_remove_index (curves->curves, i);
  if (curves->curves->len < n_all)
    gn_result_add_filter (request->result, "only",
                          only == ONLY_GOOD ? _ ("Only good (monotonic) benchmarks: %u of %u")
                                            : _ ("Only bad (not monotonic) benchmarks: %u of %u"),
                          curves->curves->len, n_all);
  curves->census = g_strdup_printf (ngettext ("%u benchmark: %u good (monotonic), %u bad",
                                              "%u benchmarks: %u good (monotonic), %u bad", n_all),
                                    n_all, n_good, n_all - n_good);
  return only != GN_NONE;
}

/* "top", "default" if some sweep knows its default clocks, and then @settings, which it fills. */
static GnChoices *
list_references (GPtrArray *sweeps, GArray *settings)
{
  GnChoices *choices = gn_choices_new ();
  GnClocks clocks;

  gn_choices_add (choices, "top", _ ("Top Clocks"));
  for (guint i = 0; i < sweeps->len; i++)
    {
      GnSweep *sweep = gn_run_get_sweep (((const GnRunEntry *) sweeps->pdata[i])->run);
      guint n_settings;
      const GnClocks *own = gn_sweep_get_settings (sweep, &n_settings);

      g_array_append_vals (settings, own, n_settings);
      if (gn_sweep_get_default_clocks (sweep, &clocks))
        gn_choices_add (choices, "default", _ ("Default Clocks"));
    }

  gn_clocks_sort_unique (settings);
  for (guint i = 0; i < settings->len; i++)
    {
      g_autofree char *value = gn_clocks_dup_value (g_array_index (settings, GnClocks, i));
      g_autofree char *label = gn_clocks_dup_text (g_array_index (settings, GnClocks, i));

      gn_choices_add (choices, value, label);
    }
  return choices;
}

static char *
describe_reference (GnCurves *curves, const char *kind)
{
  const GnSweepPoint *common = NULL;

  for (guint i = 0; i < curves->curves->len; i++)
    {
      const GnSweepPoint *reference = gn_curves_get (curves, i)->advice.reference;

      if (reference != NULL && common != NULL &&
          gn_clocks_compare (&reference->clocks, &common->clocks) != 0)
        return g_strdup (kind);
      if (reference != NULL)
        common = reference;
    }
  return common != NULL ? gn_clocks_dup_named (kind, common->clocks) : g_strdup (kind);
}

static gboolean
find_references (GnView *self, GnRequest *request, GnCurves *curves, GPtrArray *sweeps,
                 GError **error)
{
  g_autoptr (GArray) settings = g_array_new (FALSE, FALSE, sizeof (GnClocks));
  g_autoptr (GPtrArray) lacking = g_ptr_array_new ();
  GnChoices *choices = list_references (sweeps, settings);
  guint n_named = choices->values->len - settings->len;
  guint chosen = gn_view_choose (self, request, "reference", choices, 0, error);

  if (chosen == GN_NONE)
    return FALSE;

  for (guint i = 0; i < curves->curves->len; i++)
    {
      GnAdvice *advice = &gn_curves_get (curves, i)->advice;
      const GnSweepPoint *reference = advice->usual;

      if (chosen >= n_named)
        reference = gn_benchmark_find_point (advice->benchmark,
                                             g_array_index (settings, GnClocks, chosen - n_named));
      else if (chosen == 0)
        reference = gn_benchmark_get_top_point (advice->benchmark);
      gn_advice_aim (advice, reference, &curves->goal);
      if (reference == NULL)
        g_ptr_array_add (lacking, advice->benchmark->name);
    }

  if (chosen < n_named)
    curves->reference_kind = chosen == 0 ? _ ("the top clocks") : _ ("the default clocks");
  curves->reference_text = chosen < n_named ? describe_reference (curves, curves->reference_kind)
                                            : g_strdup (choices->labels->pdata[chosen]);
  if (lacking->len > 0)
    {
      g_autofree char *names = gn_view_list_names (lacking);

      gn_result_add_note (
          request->result,
          _ ("Not measured at the reference clocks, and so without relative values: %s."), names);
    }
  return TRUE;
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

GnCurves *
gn_clocks_view_resolve (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GPtrArray) sweeps = gn_view_list_supported (self, request->runs);
  GnCurves *curves = gn_curves_new (request->runs);

  GN_CLOCKS_RESULT (request->result)->curves = curves;
  curves->n_sweeps = sweeps->len;
  curves->source = gn_options_get_choice (self, "energy-from");
  curves->goal = (GnGoal){ GN_SWEEP_ENERGY + gn_options_get_choice (self, "goal"),
                           gn_options_get_number (self, "max-slowdown", INFINITY) };

  if (!list_ticked (self, request, curves, sweeps, error) ||
      !filter_monotonic (self, request, curves, error) ||
      !find_references (self, request, curves, sweeps, error))
    return NULL;
  note_conflicts (request, curves);
  if (curves->curves->len == 0)
    gn_result_add_note (request->result, _ ("No benchmark is left to show."));
  return curves;
}

void
gn_clocks_table_add_key (GnTable *table, GnCurves *curves)
{
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "label", _ ("Run"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "benchmark", _ ("Benchmark"), GN_COLUMN_TEXT },
    { "mem_mhz", _ ("Memory (MHz)"), GN_COLUMN_INTEGER },
    { "core_mhz", _ ("Core (MHz)"), GN_COLUMN_INTEGER },
  };
  guint first = curves->n_sweeps > 1 ? 0 : 2;

  gn_table_add_columns (table, columns + first, G_N_ELEMENTS (columns) - first);
}

void
gn_clocks_table_append_clocks (GnTable *table, const GnClocks *clocks)
{
  gn_table_append_number (table,
                          clocks != NULL && clocks->mem_mhz != 0 ? (double) clocks->mem_mhz : NAN);
  gn_table_append_number (table, clocks != NULL ? (double) clocks->core_mhz : NAN);
}

void
gn_clocks_table_append_key (GnTable *table, GnCurves *curves, const GnCurve *curve,
                            const GnSweepPoint *point)
{
  if (curves->n_sweeps > 1)
    {
      gn_table_append_number (table, curve->entry->number);
      gn_table_append_text (table, curve->entry->label);
    }
  gn_table_append_text (table, curve->advice.benchmark->name);
  gn_clocks_table_append_clocks (table, point != NULL ? &point->clocks : NULL);
}

void
gn_clocks_table_add_rival (GnTable *table, GnCurves *curves)
{
  const char *id = curves->source == GN_ENERGY_PRODUCT ? "stored_energy_j" : "power_times_time_j";

  if (curves->n_conflicts > 0)
    gn_table_add_column (table,
                         &(GnColumn){ id, gn_curves_name_rival (curves), GN_COLUMN_QUANTITY, "J" });
}

void
gn_clocks_table_append_rival (GnTable *table, GnCurves *curves, const GnCurve *curve,
                              const GnSweepPoint *point)
{
  if (curves->n_conflicts > 0)
    gn_table_append_number (
        table, point != NULL
                   ? gn_benchmark_find_point (curve->advice.rival, point->clocks)->energy_j
                   : NAN);
}

char *
gn_goal_dup_text (const GnGoal *goal)
{
  const char *name = goal->quantity == GN_SWEEP_ENERGY
                         ? _ ("energy")
                         : gn_sweep_quantity_get_name (goal->quantity);
  char limit[G_ASCII_DTOSTR_BUF_SIZE];

  if (isinf (goal->max_slowdown))
    /* Translators: %s is "energy", "EDP" or "ED²P" */
    return g_strdup_printf (_ ("least %s"), name);
  return g_strdup_printf (_ ("least %s within %s%% slowdown"), name,
                          g_ascii_formatd (limit, sizeof limit, "%g", goal->max_slowdown));
}
