#include "config.h"

#include "charts/axes/gn-axis.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/gn-figure-syntax.h"
#include "model/gn-format.h"

/* Keep the arithmetic on ranges finite. */
#define HUGE_VALUE 1e300
#define TINY_VALUE 1e-290
#define MAX_TICKS 200
#define ROUNDING 1e-9
/* Of a step. */
#define SLIGHT_EXCESS 0.5
#define HEADROOM 0.12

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
  if (!isfinite (value) || (self->kind == GN_AXIS_LOG && value < TINY_VALUE))
    return NAN;
  return CLAMP (value, -HUGE_VALUE, HUGE_VALUE);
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

  if (!(high - low > fmax (TINY_VALUE, ROUNDING * fabs (high))))
    {
      gboolean top_is_fixed = isnan (self->fixed_min) && !isnan (self->fixed_max);
      double anchor = top_is_fixed ? high : isnan (low) ? 0 : low;
      double span = self->kind == GN_AXIS_LOG || fabs (anchor) < TINY_VALUE ? 1 : fabs (anchor) / 5;
      gboolean centred = isnan (self->fixed_min) && anchor != 0;

      low = anchor - (top_is_fixed ? span : centred ? span / 2 : 0);
      high = low + span;
    }
  self->min = from_scale (self, low);
  self->max = from_scale (self, high);
}

/* Bytes carry their unit on each tick, since 4 KiB reads better than 4096. */
static gboolean
has_byte_ticks (const GnAxis *self)
{
  return self->kind == GN_AXIS_LOG && self->is_binary && self->fixed_unit == NULL &&
         g_strcmp0 (self->unit, "B") == 0;
}

/* Returns: what to multiply values by for the unit that the label states */
static double
choose_label (GnAxis *self)
{
  gboolean keeps_unit = self->fixed_label != NULL || !isnan (self->fixed_min) ||
                        !isnan (self->fixed_max) || self->kind == GN_AXIS_LOG;
  double factor;
  const char *unit = gn_unit_fit (
      self->unit, keeps_unit ? NAN : fmax (fabs (self->min), fabs (self->max)) / 2, &factor);

  if (self->fixed_unit != NULL)
    {
      unit = gn_unit_fit (self->fixed_unit, NAN, &factor);
      factor = gn_unit_factor (self->unit, self->fixed_unit);
    }
  self->tick_unit = gn_unit_normalize (unit);
  g_clear_pointer (&self->label, g_free);
  if (self->fixed_label != NULL)
    self->label = *self->fixed_label != '\0' ? g_strdup (self->fixed_label) : NULL;
  else if (self->quantity != NULL && *unit != '\0' && !has_byte_ticks (self))
    /* Translators: an axis label: a quantity and its unit, such as "Time (ms)". */
    self->label = g_strdup_printf (_ ("%s (%s)"), self->quantity, unit);
  else
    self->label = g_strdup (self->quantity);
  return factor;
}

/* A tick keeps all its digits: 1005 and 1010 must differ. Whatever its size, a step of 1, 2 or 5
 * times a power of ten has no more than twelve. */
static char *
format_tick (double value)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  g_autofree char *brief = gn_format_number (fabs (value), 0);
  double rounded = g_ascii_strtod (g_ascii_formatd (buffer, sizeof buffer, "%.3g", value), NULL);
  const char *sign = value < 0 ? "−" : "";

  if (fabs (rounded - value) <= 1e-12 * fabs (value))
    return g_strconcat (sign, brief, NULL);
  return g_strconcat (sign, g_ascii_formatd (buffer, sizeof buffer, "%.12g", fabs (value)), NULL);
}

/* Takes over @text. */
static void
add_tick (GnAxis *self, double value, char *text)
{
  GnTick tick = { value, text };

  g_array_append_val (self->ticks, tick);
}

static double
round_step (double rough)
{
  double power = pow (10, floor (log10 (rough)));
  double leading = rough / power;

  return power * (leading <= 1.4 ? 1 : leading <= 3.2 ? 2 : leading <= 7 ? 5 : 10);
}

/* Of 1, 2 and 5 times a power of ten. */
static double
next_smaller_step (double step)
{
  return round_step (step * 0.45);
}

static void
fit_linear (GnAxis *self, double n_steps)
{
  double step = round_step ((self->max - self->min) / n_steps);
  double least = self->is_whole || (self->is_binary && self->max - self->min >= 2) ? 1 : 0;
  gboolean rounds_min = !self->is_tight && isnan (self->fixed_min);
  gboolean rounds_max = !self->is_tight && isnan (self->fixed_max);
  double first, last, low, high;

  for (step = fmax (step, least);; step = next_smaller_step (step))
    {
      first = rounds_min ? floor (self->min / step + ROUNDING) : ceil (self->min / step - ROUNDING);
      last = rounds_max ? ceil (self->max / step - ROUNDING) : floor (self->max / step + ROUNDING);
      if (!(last - first + 1 < GN_MIN_TICKS && next_smaller_step (step) >= least))
        break;
    }
  low = first * step;
  high = last * step;
  /* An end just past a tick does not call for a whole step more. */
  if (rounds_min && self->min - low > (1 - SLIGHT_EXCESS) * step && last - first >= GN_MIN_TICKS)
    {
      first++;
      low = self->min - HEADROOM * step;
    }
  if (rounds_max && high - self->max > (1 - SLIGHT_EXCESS) * step && last - first >= GN_MIN_TICKS)
    {
      last--;
      high = self->max + HEADROOM * step;
    }
  self->min = rounds_min ? low : self->min;
  self->max = rounds_max ? high : self->max;
  for (int i = 0; i < MAX_TICKS && first + i <= last; i++)
    add_tick (self, (first + i) * step, format_tick ((first + i) * step));
}

/* "10⁻⁴", "2×10⁶" */
static char *
format_power (int digit, int power)
{
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  g_autofree char *exponent = g_strdup_printf ("%d", power);
  GString *text = g_string_new (NULL);

  if (digit != 1)
    g_string_append_printf (text, "%d×", digit);
  g_string_append (text, "10");
  for (const char *c = exponent; *c != '\0'; c++)
    g_string_append (text, *c == '-' ? "⁻" : raised[*c - '0']);
  return g_string_free (text, FALSE);
}

static void
fit_log (GnAxis *self, double n_steps)
{
  double decades = log10 (self->max) - log10 (self->min);
  int stride = MAX (1, fmin (ceil (decades / n_steps / 1.5), floor (decades / GN_MIN_TICKS)));
  gboolean has_between;
  gboolean as_powers;

  if (!self->is_tight && decades >= 1 && isnan (self->fixed_min))
    self->min = pow (10, floor (log10 (self->min) + ROUNDING));
  if (!self->is_tight && decades >= 1 && isnan (self->fixed_max))
    self->max = pow (10, ceil (log10 (self->max) - ROUNDING));

  has_between =
      3 * decades <= n_steps + 1 ||
      floor (log10 (self->max) + ROUNDING) - ceil (log10 (self->min) - ROUNDING) + 1 < GN_MIN_TICKS;
  as_powers = self->min < 0.999e-3 || self->max > 1.001e5;
  for (int power = floor (log10 (self->min)); power <= log10 (self->max) + ROUNDING; power++)
    for (int digit = 1; digit <= (stride == 1 && decades < 9 ? 9 : 1); digit++)
      {
        double value = digit * pow (10, power);
        gboolean major =
            digit == 1 ? power % stride == 0 : has_between && (digit == 2 || digit == 5);

        if (value >= self->min * (1 - ROUNDING) && value <= self->max * (1 + ROUNDING))
          add_tick (self, value,
                    !major      ? NULL
                    : as_powers ? format_power (digit, power)
                                : format_tick (value));
      }
}

static char *
format_binary_tick (const GnAxis *self, double value)
{
  double factor;
  const char *unit = gn_unit_fit ("KiB", value / 1024, &factor);
  g_autofree char *number = NULL;

  if (!has_byte_ticks (self))
    return format_tick (value);
  number = format_tick (value < 1024 ? value : value / 1024 * factor);
  return gn_format_with_unit (number, value < 1024 ? "B" : unit);
}

static void
fit_binary (GnAxis *self, double n_steps)
{
  int first, last, stride;
  gboolean is_tight = self->is_tight && self->max >= 8 * self->min;

  if (!is_tight && isnan (self->fixed_min))
    self->min = exp2 (floor (log2 (self->min) + ROUNDING));
  if (!is_tight && isnan (self->fixed_max))
    self->max = exp2 (ceil (log2 (self->max) - ROUNDING));
  first = ceil (log2 (self->min) - ROUNDING);
  last = floor (log2 (self->max) + ROUNDING);
  stride = MAX (1, ceil ((last - first) / n_steps / (has_byte_ticks (self) ? 1 : 1.3)));
  stride = CLAMP ((last - first) / (GN_MIN_TICKS - 1), 1, stride);

  for (int power = first; power <= last; power++)
    add_tick (self, exp2 (power),
              (power - first) % stride == 0 ? format_binary_tick (self, exp2 (power)) : NULL);
}

/* Every category, or every second, fifth, tenth... where they are closer than @spacing. */
static void
fit_categories (GnAxis *self, double length, double spacing)
{
  guint first, n_shown = gn_axis_count_slots (self, &first);
  double needed = n_shown * spacing / length;
  guint stride = needed <= 1 ? 1 : MIN (round_step (needed * 1.6), G_MAXINT);

  self->min = first - 0.5;
  self->max = self->min + MAX (n_shown, 1);
  for (guint i = (first + stride - 1) / stride * stride; i < first + n_shown; i += stride)
    add_tick (self, i, g_strdup (self->categories[i]));
}

static void
fit_numbers (GnAxis *self, double n_steps)
{
  gboolean is_log = self->kind == GN_AXIS_LOG;
  double min = self->min, ratio = self->max / self->min;

  if (is_log && self->is_binary &&
      ratio >= (self->is_zoomed         ? 8
                : has_byte_ticks (self) ? 1
                                        : 2.001))
    fit_binary (self, CLAMP (n_steps, 1, 10));
  else if (is_log && ratio >= 10)
    fit_log (self, CLAMP (n_steps, 3, 10));
  else
    fit_linear (self, CLAMP (n_steps, 3, 10));
  if (is_log && self->min <= 0)
    {
      self->min = min;
      g_array_remove_index (self->ticks, 0);
    }
}

void
gn_axis_fit (GnAxis *self, double start, double end, double spacing)
{
  double direction = end >= start ? 1 : -1;
  double length = fmax (fabs (end - start) - self->start_room - self->end_room, 1);
  double factor;

  self->spacing = spacing;
  self->start = start + direction * self->start_room;
  self->end = self->start + direction * length;
  g_array_set_size (self->ticks, 0);
  choose_range (self);
  factor = self->factor = choose_label (self);

  if (self->kind == GN_AXIS_CATEGORIES)
    {
      fit_categories (self, length, spacing);
      return;
    }

  /* Ticks are round in the unit that is shown. */
  self->min *= factor;
  self->max *= factor;
  fit_numbers (self, length / spacing);
  self->min /= factor;
  self->max /= factor;
  for (guint i = 0; i < self->ticks->len; i++)
    g_array_index (self->ticks, GnTick, i).value /= factor;
}

void
gn_axis_align (GnAxis *self, const GnAxis *model)
{
  static const double leading[] = { 1, 2, 2.5, 3, 4, 5, 6, 8, 10 };
  double n_steps, least, power;
  gsize i = 0;

  if (self->kind != GN_AXIS_LINEAR || model->kind != GN_AXIS_LINEAR || self->is_zoomed ||
      self->min != 0 || model->min != 0 || model->ticks->len < 2 || !(self->data_max > TINY_VALUE))
    return;
  n_steps = model->max / g_array_index (model->ticks, GnTick, 1).value;
  least = self->data_max * self->factor / n_steps;
  power = pow (10, floor (log10 (least)));
  while (i + 1 < G_N_ELEMENTS (leading) && leading[i] * power < least * (1 - ROUNDING))
    i++;

  self->max = n_steps * leading[i] * power / self->factor;
  self->end = model->end;
  g_array_set_size (self->ticks, 0);
  for (guint tick = 0; tick < model->ticks->len; tick++)
    add_tick (self, tick * leading[i] * power / self->factor,
              format_tick (tick * leading[i] * power));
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
