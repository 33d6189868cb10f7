/* The unit, the label and the round ticks of an axis. */

#include "config.h"

#include <glib/gi18n.h>
#include <math.h>

#include "charts/axes/gn-axis.h"
#include "model/gn-format.h"

#define MAX_TICKS 200
#define ROUNDING 1e-9
/* Of a step. */
#define SLIGHT_EXCESS 0.5
#define HEADROOM 0.12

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
  double least =
      self->is_whole || (self->is_binary && self->max - self->min >= 2) ? self->factor : 0;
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
  gboolean renames = gn_figure_get_text (self->figure, "rename", NULL) != NULL;

  self->min = first - 0.5;
  self->max = self->min + MAX (n_shown, 1);
  for (guint i = (first + stride - 1) / stride * stride; i < first + n_shown; i += stride)
    {
      g_autofree char *key = renames ? gn_text_readable (self->categories[i]) : NULL;
      const char *typed = gn_figure_get_for (self->figure, "rename", key);
      GnTick tick = { i, g_strdup (typed != NULL ? typed : self->categories[i]), typed != NULL };

      g_array_append_val (self->ticks, tick);
    }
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
gn_axis_choose_ticks (GnAxis *self)
{
  double length = fabs (self->end - self->start), spacing = self->spacing;
  double factor = self->factor = choose_label (self);

  g_array_set_size (self->ticks, 0);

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
      self->min != 0 || model->min != 0 || model->ticks->len < 2 ||
      !(self->data_max > GN_AXIS_TINY))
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
