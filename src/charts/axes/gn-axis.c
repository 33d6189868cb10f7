#include "config.h"

#include "charts/axes/gn-axis.h"

#include <math.h>

#include "charts/gn-figure-syntax.h"
#include "model/gn-format.h"

#define ROUNDING 1e-9

static void
clear_tick (gpointer data)
{
  g_free (((GnTick *) data)->text);
}

static GArray *
new_ticks (void)
{
  GArray *ticks = g_array_new (FALSE, FALSE, sizeof (GnTick));

  g_array_set_clear_func (ticks, clear_tick);
  return ticks;
}

GnAxis *
gn_axis_new (GnAxisKind kind, const char *quantity, const char *unit)
{
  GnAxis *self = g_new0 (GnAxis, 1);

  self->kind = kind;
  self->quantity = quantity;
  self->unit = unit;
  self->data_min = self->data_max = self->fixed_min = self->fixed_max = NAN;
  self->ticks = new_ticks ();
  return self;
}

void
gn_axis_free (GnAxis *self)
{
  g_array_unref (self->ticks);
  g_free (self->label);
  g_free (self);
}

/* Returns: @value within what the axis can show, or NaN */
static double
showable (const GnAxis *self, double value)
{
  if (!isfinite (value) || (self->kind == GN_AXIS_LOG && value < GN_AXIS_TINY))
    return NAN;
  return CLAMP (value, -GN_AXIS_HUGE, GN_AXIS_HUGE);
}

void
gn_axis_include_base (GnAxis *self, double value)
{
  self->data_min = fmin (self->data_min, showable (self, value));
  self->data_max = fmax (self->data_max, showable (self, value));
}

void
gn_axis_include (GnAxis *self, double value)
{
  gn_axis_include_base (self, value);
  self->has_lost_values |= self->is_rescaled && self->kind == GN_AXIS_LOG && value <= 0;
}

static guint32
get_subject (const GnAxis *self)
{
  guint32 subject = gn_subject_add (gn_subject_add (0, self->quantity), self->unit);

  for (guint i = 0; self->categories != NULL && i < self->n_categories; i++)
    subject = gn_subject_add (subject, self->categories[i]);
  return subject;
}

static void
apply_scale (GnAxis *self, GnFigure *figure, const char *option)
{
  int own = gn_find_choice (gn_scale_choices, gn_figure_get_for (figure, "axis-scale", self->key));
  GnScale scale = own >= 0 ? (GnScale) own : gn_figure_get_choice (figure, option);
  GnAxisKind kind = scale == GN_SCALE_LOG ? GN_AXIS_LOG : GN_AXIS_LINEAR;

  if (scale == GN_SCALE_AUTO || kind == self->kind || self->is_linear_only)
    return;
  self->kind = kind;
  self->is_rescaled = TRUE;
}

static void
apply_unit (GnAxis *self, GnFigure *figure)
{
  const char *unit = gn_unit_normalize (gn_figure_get_for (figure, "axis-unit", self->key));

  if (unit != NULL && isnan (gn_unit_factor (self->unit, unit)))
    self->unfit_unit = unit;
  else
    self->fixed_unit = unit;
}

static void
fix_range (GnAxis *self, GnAxisRange range, double factor)
{
  self->fixed_min = showable (self, range.min / factor);
  self->fixed_max = showable (self, range.max / factor);
  self->is_zoomed = TRUE;
}

void
gn_axis_apply_figure (GnAxis *self, GnFigure *figure, GnAxisRole role)
{
  gboolean is_y = (role & GN_AXIS_Y) != 0;
  GnAxisRange range = gn_figure_get_range (figure, "y-range");
  const char *own_range;

  self->figure = figure;
  self->key = self->quantity != NULL ? self->quantity : is_y ? "y" : "x";
  self->fixed_label = gn_figure_get_for (figure, "axis-label", self->key);
  if (self->fixed_label == NULL && (role & GN_AXIS_TAKES_LABEL) != 0)
    self->fixed_label = gn_figure_get_text (figure, is_y ? "y-label" : "x-label", NULL);
  if (self->kind == GN_AXIS_CATEGORIES || self->has_slots)
    return;

  apply_scale (self, figure, is_y ? "y-scale" : "x-scale");
  apply_unit (self, figure);
  own_range = gn_figure_get_for (figure, "axis-range", self->key);
  if (own_range != NULL && gn_parse_range (own_range, &range))
    fix_range (self, range,
               self->fixed_unit != NULL ? gn_unit_factor (self->unit, self->fixed_unit) : 1);
  else if ((role & GN_AXIS_TAKES_RANGE) != 0 && gn_axis_range_is_about (range, get_subject (self)))
    fix_range (self, range, 1);
}

/* A map that shows all the data, and has no coordinates. */
static GnAxisMap
map_data (const GnAxis *self)
{
  gboolean named = self->kind == GN_AXIS_CATEGORIES;
  double min = named ? -0.5 : self->data_min;
  double max = named ? self->n_categories - 0.5 : self->data_max;

  return (GnAxisMap){ min,
                      max,
                      min,
                      max,
                      .subject = get_subject (self),
                      .is_log = self->kind == GN_AXIS_LOG,
                      .has_slots = named || self->has_slots };
}

void
gn_axis_zoom (GnAxis *self, GnFigure *figure)
{
  GnAxisMap map = map_data (self);

  /* The axis has a range of its own. */
  if (self->is_zoomed)
    return;
  gn_axis_map_apply (&map, gn_figure_get_range (figure, "x-range"));
  self->is_zoomed = map.is_zoomed;
  if (map.is_zoomed)
    {
      self->fixed_min = showable (self, map.min);
      self->fixed_max = showable (self, map.max);
    }
}

gboolean
gn_axis_shows (const GnAxis *self, double value)
{
  return !(value < self->fixed_min || value > self->fixed_max);
}

guint
gn_axis_count_slots (const GnAxis *self, guint *first)
{
  gboolean named = self->kind == GN_AXIS_CATEGORIES;
  double origin = named ? -0.5 : self->data_min;

  if (first != NULL)
    *first = self->is_zoomed ? self->fixed_min - origin : 0;
  if (self->is_zoomed)
    return self->fixed_max - self->fixed_min;
  return named ? self->n_categories : self->data_max - origin;
}

/* The scale on which the axis is linear, and back. */
static double
to_scale (const GnAxis *self, double value)
{
  return self->kind == GN_AXIS_LOG ? (value > 0 ? log10 (value) : NAN) : value;
}

static double
from_scale (const GnAxis *self, double position)
{
  return self->kind == GN_AXIS_LOG ? pow (10, position) : position;
}

static void
choose_range (GnAxis *self)
{
  double low = to_scale (self, isnan (self->fixed_min) ? self->data_min : self->fixed_min);
  double high = to_scale (self, isnan (self->fixed_max) ? self->data_max : self->fixed_max);

  if (!(high - low > fmax (GN_AXIS_TINY, ROUNDING * fabs (high))))
    {
      gboolean top_is_fixed = isnan (self->fixed_min) && !isnan (self->fixed_max);
      double anchor = top_is_fixed ? high : isnan (low) ? 0 : low;
      double span =
          self->kind == GN_AXIS_LOG || fabs (anchor) < GN_AXIS_TINY ? 1 : fabs (anchor) / 5;
      gboolean centred = isnan (self->fixed_min) && anchor != 0;

      low = anchor - (top_is_fixed ? span : centred ? span / 2 : 0);
      high = low + span;
    }
  self->min = from_scale (self, low);
  self->max = from_scale (self, high);
}

void
gn_axis_fit (GnAxis *self, double start, double end, double spacing)
{
  double direction = end >= start ? 1 : -1;
  double length = fmax (fabs (end - start) - self->start_room - self->end_room, 1);

  self->spacing = spacing;
  self->start = start + direction * self->start_room;
  self->end = self->start + direction * length;
  choose_range (self);
  gn_axis_choose_ticks (self);
}

static double
map_within (const GnAxis *self, double value, double n_lengths)
{
  double low = to_scale (self, self->min);
  double along = (to_scale (self, value) - low) / (to_scale (self, self->max) - low);

  return self->start + CLAMP (along, -n_lengths, n_lengths) * (self->end - self->start);
}

double
gn_axis_map (const GnAxis *self, double value)
{
  /* Cairo's coordinates wrap round at a few million. */
  return map_within (self, value, 100);
}

double
gn_axis_map_clamped (const GnAxis *self, double value)
{
  double at = gn_axis_map (self, value);

  return isnan (at) ? self->start
                    : CLAMP (at, fmin (self->start, self->end), fmax (self->start, self->end));
}

double
gn_axis_map_far (const GnAxis *self, double value)
{
  return map_within (self, value, 1e9);
}

GnAxisMap
gn_axis_get_map (const GnAxis *self)
{
  GnAxisMap map = map_data (self);

  map.min = self->min;
  map.max = self->max;
  map.start = self->start;
  map.end = self->end;
  map.is_zoomed = self->is_zoomed;

  /* Zooming out ends where the axis would by itself, which may be beyond the data. */
  if (!map.has_slots)
    {
      GnAxis unzoomed = *self;
      g_autoptr (GArray) ticks = new_ticks ();

      unzoomed.ticks = ticks;
      unzoomed.label = NULL;
      unzoomed.is_zoomed = FALSE;
      unzoomed.fixed_min = unzoomed.fixed_max = NAN;
      unzoomed.start_room = unzoomed.end_room = 0;
      gn_axis_fit (&unzoomed, self->start, self->end, self->spacing);
      g_free (unzoomed.label);
      map.whole_min = unzoomed.min;
      map.whole_max = unzoomed.max;
    }
  return map;
}
