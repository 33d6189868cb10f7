#include "config.h"

#include "views/sweep/gn-curves.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"

#define MAX_STEP_DECIMALS 6

G_DEFINE_TYPE (GnCurves, gn_curves, G_TYPE_OBJECT)

static void
gn_curves_finalize (GObject *object)
{
  GnCurves *self = GN_CURVES (object);

  g_object_unref (self->runs);
  g_ptr_array_unref (self->sweeps);
  g_ptr_array_unref (self->knobs);
  g_ptr_array_unref (self->curves);
  g_ptr_array_unref (self->crowd);
  g_array_unref (self->items);
  g_ptr_array_unref (self->groups);
  g_free (self->reference_text);
  g_free (self->census);

  G_OBJECT_CLASS (gn_curves_parent_class)->finalize (object);
}

static void
gn_curves_class_init (GnCurvesClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_curves_finalize;
}

static void
free_curve (gpointer curve)
{
  gn_advice_clear (&((GnCurve *) curve)->advice);
  g_array_unref (((GnCurve *) curve)->violations);
  g_clear_pointer (&((GnCurve *) curve)->held.points, g_array_unref);
  g_free (curve);
}

static void
gn_curves_init (GnCurves *self)
{
  self->crowd = g_ptr_array_new_with_free_func (free_curve);
  self->curves = g_ptr_array_new ();
  self->items = g_array_new (FALSE, FALSE, sizeof (GnCurvePoint));
  self->groups = g_ptr_array_new ();
  self->sweeps = g_ptr_array_new ();
  self->knobs = g_ptr_array_new ();
  self->are_clocks = TRUE;
}

GnCurves *
gn_curves_new (GnRunSet *runs)
{
  GnCurves *self = g_object_new (GN_TYPE_CURVES, NULL);

  self->runs = g_object_ref (runs);
  return self;
}

static void
add_knob (GnCurves *self, const GnKnob *knob)
{
  if (knob->kind != GN_KNOB_NONE &&
      !g_ptr_array_find_with_equal_func (self->knobs, knob, (GEqualFunc) gn_knob_equal, NULL))
    g_ptr_array_add (self->knobs, (gpointer) knob);
}

void
gn_curves_add_sweep (GnCurves *self, const GnRunEntry *entry)
{
  const GnKnobs *knobs = gn_sweep_get_knobs (gn_run_get_sweep (entry->run));

  g_ptr_array_add (self->sweeps, (gpointer) entry);
  add_knob (self, &knobs->outer);
  add_knob (self, &knobs->inner);
  self->has_outer_knob |= knobs->outer.kind != GN_KNOB_NONE;
  self->are_clocks &= gn_knobs_are_clocks (knobs);
}

void
gn_curves_add_outer_choices (GnCurves *self, GnChoices *choices, GArray *values)
{
  for (guint i = 0; i < self->sweeps->len; i++)
    {
      GnSweep *sweep = gn_curves_get_sweep (self, i);
      const GnKnob *knob = &gn_sweep_get_knobs (sweep)->outer;
      guint n_settings;
      const GnSweepSetting *settings = gn_sweep_get_settings (sweep, &n_settings);

      for (guint j = 0; j < n_settings && knob->kind != GN_KNOB_NONE; j++)
        if (j == 0 || settings[j].outer != settings[j - 1].outer)
          {
            g_autofree char *value = gn_knob_value_to_string (settings[j].outer);
            g_autofree char *label = gn_knob_dup_text (knob, settings[j].outer);

            if (gn_choices_find (choices, value) == GN_NONE)
              g_array_append_val (values, settings[j].outer);
            gn_choices_add (choices, value, label);
          }
    }
}

/* Returns: (transfer full) (element-type GnSweepPoint): copies, which borrow their repeats */
static GArray *
list_points_at (const GnBenchmark *benchmark, double outer)
{
  GArray *points = g_array_new (FALSE, FALSE, sizeof (GnSweepPoint));

  for (guint i = 0; i < benchmark->points->len; i++)
    if (g_array_index (benchmark->points, GnSweepPoint, i).setting.outer == outer)
      g_array_append_val (points, g_array_index (benchmark->points, GnSweepPoint, i));
  return points;
}

GnCurve *
gn_curves_add (GnCurves *self, const GnRunEntry *entry, const GnBenchmark *recorded, double held,
               double tolerance)
{
  g_autoptr (GArray) points = !isnan (held) && recorded->knobs->outer.kind != GN_KNOB_NONE
                                  ? list_points_at (recorded, held)
                                  : NULL;
  GnCurve *curve;

  if (points != NULL && points->len == 0)
    return NULL;
  curve = g_new0 (GnCurve, 1);
  curve->entry = entry;
  if (points != NULL)
    {
      curve->held = *recorded;
      curve->held.points = g_steal_pointer (&points);
      recorded = &curve->held;
    }
  gn_advice_init (&curve->advice, gn_run_get_sweep (entry->run), recorded, self->source);
  curve->violations = gn_benchmark_list_violations (curve->advice.benchmark, tolerance);
  g_ptr_array_add (self->crowd, curve);
  return curve;
}

GPtrArray *
gn_curves_list_advices (GPtrArray *curves, const GnRunEntry *entry)
{
  GPtrArray *advices = g_ptr_array_new ();

  for (guint i = 0; i < curves->len; i++)
    if (((GnCurve *) curves->pdata[i])->entry == entry)
      g_ptr_array_add (advices, &((GnCurve *) curves->pdata[i])->advice);
  return advices;
}

gboolean
gn_curves_are_many (GnCurves *self, GPtrArray *curves)
{
  for (guint i = 0; i < self->sweeps->len; i++)
    {
      g_autoptr (GPtrArray) advices = gn_curves_list_advices (curves, self->sweeps->pdata[i]);

      if (advices->len > GN_MAX_CURVE_LINES)
        return TRUE;
    }
  return FALSE;
}

char *
gn_curves_dup_full_name (GnCurves *self, const GnCurve *curve)
{
  const char *name = curve->advice.benchmark->name;

  return self->sweeps->len > 1 ? g_strdup_printf ("%s (%s)", name, curve->entry->label)
                               : g_strdup (name);
}

const GnCurve *
gn_curves_find_disputed (GnCurves *self, guint *n_disputed)
{
  const GnCurve *first = NULL;
  guint n = 0;

  for (guint i = 0; i < self->curves->len; i++)
    if (gn_curves_get (self, i)->advice.disputed[0] != NULL && n++ == 0)
      first = gn_curves_get (self, i);
  if (n_disputed != NULL)
    *n_disputed = n;
  return first;
}

char *
gn_curve_dup_setting (const GnCurve *self, const GnSweepPoint *point)
{
  return gn_knobs_dup_text (gn_curve_get_knobs (self), point->setting);
}

char *
gn_name_setting (const GnKnobs *knobs, const char *kind, GnSweepSetting setting)
{
  g_autofree char *text = gn_knobs_dup_text (knobs, setting);

  return kind != NULL ? g_strdup_printf ("%s (%s)", kind, text) : g_steal_pointer (&text);
}

const GnViolation *
gn_curve_find_worst_violation (const GnCurve *self)
{
  const GnViolation *worst = NULL;

  for (guint i = 0; i < self->violations->len; i++)
    if (worst == NULL || fabs (gn_curve_get_violation (self, i)->percent) > fabs (worst->percent))
      worst = gn_curve_get_violation (self, i);
  return worst;
}

char *
gn_violation_dup_size (const GnViolation *self, gboolean has_sign)
{
  double size = fabs (self->percent);
  GString *text = g_string_new (!has_sign ? "" : self->percent > 0 ? "+" : "-");

  gn_append_fixed (text, size, CLAMP (ceil (-log10 (size)), 1, MAX_STEP_DECIMALS));
  return g_string_free (g_string_append_c (text, '%'), FALSE);
}

char *
gn_curve_describe_violation (const GnCurve *self, const GnViolation *violation)
{
  g_autofree char *change = gn_violation_dup_size (violation, FALSE);
  g_autofree char *start = gn_curve_dup_setting (self, violation->from);
  g_autofree char *end = gn_curve_dup_setting (self, violation->to);

  return g_strdup_printf (violation->quantity == GN_SWEEP_TIME ? _ ("time rises %s from %s to %s")
                                                               : _ ("power falls %s from %s to %s"),
                          change, start, end);
}

char *
gn_curve_describe_violations (const GnCurve *self)
{
  g_autofree char *step = gn_curve_describe_violation (self, gn_curve_find_worst_violation (self));
  guint n = self->violations->len;

  if (n == 1)
    return g_strdup_printf (_ ("Not monotonic: %s."), step);
  return g_strdup_printf (ngettext ("Not monotonic at %u step. At the largest, %s.",
                                    "Not monotonic at %u steps. At the largest, %s.", n),
                          n, step);
}

const char *
gn_curves_name_rival (GnCurves *self)
{
  return self->source == GN_ENERGY_PRODUCT ? _ ("Stored Energy") : _ ("Power × Time");
}
