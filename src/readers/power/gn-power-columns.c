#include "config.h"

#include "readers/power/gn-power-columns.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/parsers/gn-date.h"
#include "io/parsers/gn-number.h"
#include "readers/power/gn-power-guess.h"
#include "readers/power/gn-power-runs.h"

/* NVML has a "power_usage" as amd-smi does, but in milliwatts. */
#define MAX_AMD_WATTS 3000

static gboolean
is_reading (const GnPowerColumn *column)
{
  return column->heading.kind == GN_HEADING_POWER || column->heading.kind == GN_HEADING_ENERGY;
}

void
gn_power_columns_free (GnPowerColumns *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    g_free (self->columns[i].title);
  g_free (self->columns);
  g_array_unref (self->readings);
  g_hash_table_unref (self->counters);
  g_free (self);
}

GnPowerColumns *
gn_power_columns_new (const GnCsvRow *header)
{
  g_autoptr (GnPowerColumns) self = NULL;
  guint n_columns = gn_csv_row_count_filled (header);
  gboolean has_clock = FALSE, has_reading = FALSE;

  for (guint i = 0; i < n_columns; i++)
    if (g_ascii_isdigit (*header->cells[i]) || strpbrk (header->cells[i], "{\"=") != NULL)
      return NULL;
  if (n_columns < 2)
    return NULL;

  self = g_new0 (GnPowerColumns, 1);
  self->columns = g_new0 (GnPowerColumn, n_columns);
  self->n_columns = n_columns;
  self->readings = g_array_new (FALSE, FALSE, sizeof (guint));
  self->counters = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (guint i = 0; i < n_columns; i++)
    {
      self->columns[i].title = g_strdup (header->cells[i]);
      self->columns[i].heading = gn_heading_parse (header->cells[i]);
      has_clock |= gn_power_column_is_clock (&self->columns[i]);
      has_reading |= is_reading (&self->columns[i]);
    }
  return has_reading && (has_clock || gn_power_columns_are_from_amd (self))
             ? g_steal_pointer (&self)
             : NULL;
}

gsize
gn_power_measure_number (const char *cell, gsize length)
{
  gsize n = length;

  while (n > 0 && !g_ascii_isdigit (cell[n - 1]) && cell[n - 1] != '.')
    n--;
  return n > 0 ? n : length;
}

/* Only the whole table settles which mark is which, but in "1,234.5" and "1,234,567" it is plain.
 * Returns: NaN for anything but digits and marks */
static double
parse_grouped (const char *cell, gsize length)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  gboolean has_decimals = strchr (cell, '.') != NULL && strchr (cell, ',') != NULL;
  gsize n = 0;
  double value;

  if (strspn (cell, G_CSET_DIGITS ".,") != length || length >= sizeof digits)
    return NAN;
  for (gsize i = 0; i < length; i++)
    if (g_ascii_isdigit (cell[i]) || (has_decimals && strpbrk (cell + i + 1, ".,") == NULL))
      digits[n++] = cell[i];
  return gn_parse_reading (digits, n, &value) ? value : NAN;
}

/* Returns: NaN if @cell has no value */
static double
survey_cell (GnPowerColumn *column, const char *cell, gsize length)
{
  gsize n_digits = gn_power_measure_number (cell, length);
  double value;

  if (gn_power_column_is_clock (column) && strchr (cell, ':') != NULL)
    {
      value = gn_parse_time_of_day (cell);
      column->form = isnan (value) ? GN_CLOCK_DATE : GN_CLOCK_TIME_OF_DAY;
      return isnan (value) ? gn_parse_instant (cell) : value;
    }
  if (!gn_parse_reading (cell, n_digits, &value))
    value = parse_grouped (cell, n_digits);
  if (isnan (column->heading.factor) && n_digits < length)
    column->heading.factor = gn_heading_find_factor (
        column->heading.kind, cell + n_digits + strspn (cell + n_digits, " "));
  return value;
}

static void
survey_column (GnPowerColumn *column, const GnCsvRow *row, guint index)
{
  double value = survey_cell (column, row->cells[index], row->lengths[index]);

  if (!isfinite (value))
    return;
  if (column->n_values++ == 0)
    column->first = column->second = column->last = value;
  else
    column->n_repeats += value == column->first;
  if (column->second == column->first)
    column->second = value;
  if (column->form == GN_CLOCK_TIME_OF_DAY)
    value = gn_power_follow_day (value, column->last);
  column->n_rises += value > column->last;
  column->n_falls += value < column->last;
  column->has_fractions |= value != floor (value);
  column->highest = fmax (column->highest, value);
  column->last = value;
}

static gboolean
fits (const GnPowerColumns *self, const GnCsvRow *row)
{
  return row->n_cells >= self->n_columns && gn_csv_row_count_filled (row) <= self->n_columns;
}

void
gn_power_columns_survey (GnPowerColumns *self, const GnCsvRow *row)
{
  if (!fits (self, row))
    return;

  self->n_rows++;
  for (guint i = 0; i < self->n_columns; i++)
    survey_column (&self->columns[i], row, i);
}

void
gn_power_columns_survey_counter (GnPowerColumns *self, const GnCsvRow *row, const char *gpu)
{
  GnPowerColumn *own = g_hash_table_lookup (self->counters, gpu);

  if (!fits (self, row) || (own == NULL && g_hash_table_size (self->counters) == GN_SURVEYED_ROWS))
    return;

  if (own == NULL)
    {
      own = g_new0 (GnPowerColumn, 1);
      own->heading = self->columns[self->counter].heading;
      g_hash_table_insert (self->counters, g_strdup (gpu), own);
    }
  if (own->n_values < GN_SURVEYED_ROWS)
    survey_column (own, row, self->counter);
}

static int
find_gpu (const GnPowerColumns *self)
{
  int gpu = gn_power_columns_find_kind (self, GN_HEADING_GPU);

  /* "index", as nvidia-smi has it, is a GPU's only if its values come again. */
  for (guint i = 0; i < self->n_columns && gpu < 0; i++)
    if (gn_csv_same_heading (self->columns[i].title, "index") && self->columns[i].n_repeats > 0)
      gpu = i;
  return gpu;
}

/* Other columns of energy may hold what each row adds. */
static gboolean
is_plain_total (const GnPowerColumn *column)
{
  return column->heading.kind == GN_HEADING_ENERGY && !isnan (column->heading.factor) &&
         column->n_falls == 0 && 2 * column->n_rises > column->n_values;
}

guint
gn_power_columns_choose (const GnPowerColumns *self, guint reading, const char *gpu)
{
  const GnPowerColumn *own = self->counter >= 0 ? g_hash_table_lookup (self->counters, gpu) : NULL;

  return own != NULL && is_plain_total (own) ? (guint) self->counter : reading;
}

/* From 0 to 3: how surely it is of a GPU. */
static int
rate_device (const GnPowerColumn *column)
{
  return (column->heading.gpu >= 0) * 2 + column->heading.names_gpu;
}

/* A total has the joules that samples of the power miss between them. */
static int
rate_reading (const GnPowerColumn *column)
{
  gboolean is_total = is_plain_total (column);

  return is_reading (column) ? 1 + (column->n_values > 0) * 16 +
                                   (is_total || column->heading.kind == GN_HEADING_POWER) * 8 +
                                   rate_device (column) * 2 + is_total
                             : 0;
}

static gboolean
has_reading_of (const GnPowerColumns *self, int gpu)
{
  for (guint i = 0; i < self->readings->len; i++)
    if (self->columns[g_array_index (self->readings, guint, i)].heading.gpu == gpu)
      return TRUE;
  return FALSE;
}

/* With a column for each GPU, one may have a running total where another has only its power. */
static guint
find_best_of_gpu (const GnPowerColumns *self, guint best)
{
  int gpu = self->columns[best].heading.gpu;

  for (guint i = 0; i < self->n_columns && gpu >= 0; i++)
    if (self->columns[i].heading.gpu == gpu && !isnan (self->columns[i].heading.factor) &&
        rate_reading (&self->columns[i]) > rate_reading (&self->columns[best]))
      best = i;
  return best;
}

static void
choose_readings (GnPowerColumns *self, GPtrArray *causes)
{
  const GnPowerColumn *best = self->columns;
  gboolean has_rival = FALSE;

  for (guint i = 1; i < self->n_columns; i++)
    if (rate_reading (&self->columns[i]) > rate_reading (best))
      best = &self->columns[i];
  for (guint i = 0; i < self->n_columns; i++)
    {
      const GnPowerColumn *column = &self->columns[i];
      gboolean is_peer = column->heading.kind == best->heading.kind && best->heading.gpu >= 0 &&
                         column->heading.gpu >= 0;

      if ((column == best || is_peer) && !has_reading_of (self, column->heading.gpu))
        g_array_append_vals (self->readings, &(guint){ find_best_of_gpu (self, i) }, 1);
      else
        has_rival |= rate_reading (column) == rate_reading (best);
    }
  if (has_rival)
    g_ptr_array_add (causes,
                     g_strdup_printf (_ ("Of several columns that could be meant, “%s” is read; "
                                         "choose another with --column power=NAME or --column "
                                         "energy=NAME"),
                                      best->title));
}

/* An item that names no column may be meant for another input. */
static void
apply_item (GnPowerColumns *self, const char *item)
{
  g_autofree char *name = NULL;
  const char *unit;
  GnRole role;

  if (!gn_column_item_parse (item, &role, &name, &unit, NULL) ||
      (role != GN_ROLE_TIME && role != GN_ROLE_POWER && role != GN_ROLE_ENERGY))
    return;
  for (guint i = 0; i < self->n_columns; i++)
    {
      GnHeading *heading = &self->columns[i].heading;

      if (!gn_csv_same_heading (self->columns[i].title, name))
        continue;
      heading->kind = role == GN_ROLE_TIME    ? GN_HEADING_STAMP
                      : role == GN_ROLE_POWER ? GN_HEADING_POWER
                                              : GN_HEADING_ENERGY;
      if (unit != NULL)
        heading->factor = gn_heading_find_factor (heading->kind, unit);
      if (role == GN_ROLE_TIME)
        self->time = i;
      else
        g_array_append_val (self->readings, i);
      return;
    }
}

/* Returns: (transfer full) */
static char *
ask_for_unit (const GnPowerColumn *column)
{
  gboolean is_power = column->heading.kind == GN_HEADING_POWER;
  const char *role = gn_power_column_is_clock (column) ? "time" : is_power ? "power" : "energy";
  const char *unit = gn_power_column_is_clock (column) ? "ms" : is_power ? "mW" : "mJ";

  return g_strdup_printf (
      _ ("The unit of the column “%s” is unknown. State it, as in --column '%s=%s:%s', or "
         "end the heading with it, as in “%s (%s)”"),
      column->title, role, column->title, unit, role, unit);
}

/* Whole numbers could count anything, but a clock with fractions nearly always counts seconds. */
static char *
settle_time (GnPowerColumn *column, GPtrArray *causes)
{
  if (column->form != GN_CLOCK_NUMBER || !isnan (column->heading.factor))
    return NULL;
  column->heading.factor = gn_power_find_epoch_tick (column->first);
  if (!isnan (column->heading.factor))
    return NULL;
  if (!column->has_fractions)
    return ask_for_unit (column);

  column->heading.factor = 1;
  g_ptr_array_add (causes, g_strdup_printf (_ ("The column “%s” states no unit, and is read as "
                                               "seconds; if that is wrong, state it, as in "
                                               "--column 'time=%s:ms'"),
                                            column->title, column->title));
  return NULL;
}

/* Beside a time of day, a column of dates says which day. */
static int
find_day (const GnPowerColumns *self)
{
  for (guint i = 0; i < self->n_columns && self->time >= 0; i++)
    if (self->columns[self->time].form == GN_CLOCK_TIME_OF_DAY &&
        gn_csv_same_heading (self->columns[i].title, "date"))
      return i;
  return -1;
}

/* Returns: the best column of @kind that has a unit, or -1 */
static int
find_measure (const GnPowerColumns *self, GnHeadingKind kind)
{
  int best = -1;

  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].heading.kind == kind && !isnan (self->columns[i].heading.factor) &&
        (best < 0 || rate_reading (&self->columns[i]) > rate_reading (&self->columns[best])))
      best = i;
  return best;
}

/* Where the rows of several GPUs take turns, only each one's own show whether it has a total. */
static void
find_counter (GnPowerColumns *self)
{
  int power = find_measure (self, GN_HEADING_POWER),
      energy = find_measure (self, GN_HEADING_ENERGY);
  guint *reading = &g_array_index (self->readings, guint, 0);

  if (power < 0 || energy < 0 || self->time < 0 || (self->gpu < 0 && self->host < 0) ||
      self->columns[power].n_values == 0 ||
      rate_device (&self->columns[energy]) < rate_device (&self->columns[*reading]) ||
      rate_device (&self->columns[power]) < rate_device (&self->columns[*reading]))
    return;

  *reading = power;
  self->counter = energy;
}

char *
gn_power_columns_settle (GnPowerColumns *self, GnLoadOptions *options, GPtrArray *causes)
{
  gboolean is_stated;

  self->counter = -1;

  self->time = gn_power_columns_find_time (self);
  for (const char *const *item = gn_options_get_list (options, "column"); *item != NULL; item++)
    apply_item (self, *item);
  is_stated = self->readings->len > 0;
  if (!is_stated)
    choose_readings (self, causes);
  self->day = find_day (self);
  self->gpu = self->readings->len == 1 ? find_gpu (self) : -1;
  self->host = gn_power_columns_find_kind (self, GN_HEADING_HOST);
  self->partition = gn_power_columns_find_kind (self, GN_HEADING_PARTITION);

  for (guint i = 0; i < self->readings->len; i++)
    {
      GnPowerColumn *column = &self->columns[g_array_index (self->readings, guint, i)];

      if (isnan (column->heading.factor) && column->heading.is_amd &&
          gn_power_columns_are_from_amd (self) && column->highest < MAX_AMD_WATTS)
        column->heading.factor = 1;
      if (isnan (column->heading.factor))
        return ask_for_unit (column);
      if (column->heading.kind == GN_HEADING_ENERGY && self->time < 0)
        return g_strdup (_ ("An energy counter needs a column of times"));
    }
  if (!is_stated && self->readings->len == 1)
    find_counter (self);
  return self->time >= 0 ? settle_time (&self->columns[self->time], causes) : NULL;
}
