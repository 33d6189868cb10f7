#include "config.h"

#include "charts/axes/gn-axis.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"

/* Keep the arithmetic on ranges finite. */
#define HUGE_VALUE 1e300
#define TINY_VALUE 1e-290
#define MAX_TICKS 200
#define ROUNDING 1e-9

static void
clear_tick (gpointer data)
{
  g_free (((GnTick *) data)->text);
}

GnAxis *
gn_axis_new (GnAxisKind kind, const char *quantity, const char *unit)
{
  GnAxis *self = g_new0 (GnAxis, 1);

  self->kind = kind;
  self->quantity = quantity;
  self->unit = unit;
  self->data_min = self->data_max = self->fixed_min = self->fixed_max = NAN;
  self->ticks = g_array_new (FALSE, FALSE, sizeof (GnTick));
  g_array_set_clear_func (self->ticks, clear_tick);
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
gn_axis_include (GnAxis *self, double value)
{
  self->data_min = fmin (self->data_min, showable (self, value));
  self->data_max = fmax (self->data_max, showable (self, value));
}

void
gn_axis_apply_figure (GnAxis *self, GnFigure *figure, const char *label_name,
                      gboolean is_value_axis)
{
  self->fixed_label = gn_figure_get_text (figure, label_name, NULL);
  if (is_value_axis)
    {
      gn_figure_get_y_range (figure, &self->fixed_min, &self->fixed_max);
      self->fixed_min = showable (self, self->fixed_min);
      self->fixed_max = showable (self, self->fixed_max);
    }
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
  return self->is_binary && g_strcmp0 (self->unit, "B") == 0;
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

static void
fit_linear (GnAxis *self, double n_steps, double factor)
{
  double step = round_step ((self->max - self->min) * factor / n_steps);
  double size, first;

  if (self->is_whole)
    step = fmax (step, 1);
  size = step / factor;
  if (!self->is_tight && isnan (self->fixed_min))
    self->min = floor (self->min / size + ROUNDING) * size;
  if (!self->is_tight && isnan (self->fixed_max))
    self->max = ceil (self->max / size - ROUNDING) * size;

  first = ceil (self->min / size - ROUNDING);
  for (int i = 0; i < MAX_TICKS && first + i <= self->max / size + ROUNDING; i++)
    add_tick (self, (first + i) * size, format_tick ((first + i) * step));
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
  int stride = MAX (1, ceil (decades / n_steps / 1.5));
  gboolean has_between = 3 * decades <= n_steps + 1;
  gboolean as_powers;

  if (!self->is_tight && decades >= 1 && isnan (self->fixed_min))
    self->min = pow (10, floor (log10 (self->min) + ROUNDING));
  if (!self->is_tight && decades >= 1 && isnan (self->fixed_max))
    self->max = pow (10, ceil (log10 (self->max) - ROUNDING));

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

  for (int power = first; power <= last; power++)
    add_tick (self, exp2 (power),
              (power - first) % stride == 0 ? format_binary_tick (self, exp2 (power)) : NULL);
}

/* Every category, or every second, fifth, tenth... where they are closer than @spacing. */
static void
fit_categories (GnAxis *self, double length, double spacing)
{
  double needed = self->n_categories * spacing / length;
  guint stride = needed <= 1 ? 1 : MIN (round_step (needed * 1.6), G_MAXINT);

  self->min = -0.5;
  self->max = MAX (self->n_categories, 1) - 0.5;
  for (guint i = 0; i < self->n_categories; i += stride)
    add_tick (self, i, g_strdup (self->categories[i]));
}

void
gn_axis_fit (GnAxis *self, double start, double end, double spacing)
{
  double direction = end >= start ? 1 : -1;
  double length = fmax (fabs (end - start) - self->start_room - self->end_room, 1);
  double n_steps = CLAMP (length / spacing, 3, 10);
  double factor;

  self->start = start + direction * self->start_room;
  self->end = self->start + direction * length;
  g_array_set_size (self->ticks, 0);
  choose_range (self);
  factor = choose_label (self);

  if (self->kind == GN_AXIS_CATEGORIES)
    fit_categories (self, length, spacing);
  else if (self->kind == GN_AXIS_LOG && self->is_binary)
    fit_binary (self, CLAMP (length / spacing, 1, 10));
  else if (self->kind == GN_AXIS_LOG && self->max / self->min >= 5)
    fit_log (self, n_steps);
  else
    {
      double min = self->min;

      fit_linear (self, n_steps, factor);
      if (self->kind == GN_AXIS_LOG && self->min <= 0)
        {
          self->min = min;
          g_array_remove_index (self->ticks, 0);
        }
    }
}

double
gn_axis_map (const GnAxis *self, double value)
{
  double low = to_scale (self, self->min);
  double along = (to_scale (self, value) - low) / (to_scale (self, self->max) - low);

  /* Cairo's coordinates wrap round at a few million. */
  return self->start + CLAMP (along, -100, 100) * (self->end - self->start);
}
