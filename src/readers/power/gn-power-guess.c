#include "config.h"

#include "readers/power/gn-power-guess.h"

#include <math.h>

#include "readers/power/gn-power-runs.h"

/* No sweep is in the order of its run times for so many rows by chance. */
#define MANY_RISES 40

gboolean
gn_power_column_is_clock (const GnPowerColumn *column)
{
  return column->heading.kind == GN_HEADING_STAMP || column->heading.kind == GN_HEADING_TIME;
}

int
gn_power_columns_find_kind (const GnPowerColumns *self, GnHeadingKind kind)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].heading.kind == kind)
      return i;
  return -1;
}

gboolean
gn_power_columns_are_from_amd (const GnPowerColumns *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].heading.is_amd)
      return gn_power_columns_find_kind (self, GN_HEADING_GPU) >= 0;
  return FALSE;
}

static gboolean
tells_the_date (const GnPowerColumn *column)
{
  return column->form != GN_CLOCK_NUMBER || !isnan (gn_power_find_epoch_tick (column->first));
}

int
gn_power_columns_find_time (const GnPowerColumns *self)
{
  int best = -1, best_score = 0;

  for (guint i = 0; i < self->n_columns; i++)
    {
      const GnPowerColumn *column = &self->columns[i];
      int score = 1 + (column->n_rises > 0) * 4 + tells_the_date (column) * 2 +
                  !isnan (column->heading.factor);

      /* A stamp that is no clock that Gnomon knows is still one, and is refused by name. */
      if (column->n_values == 0)
        score = column->form != GN_CLOCK_NUMBER;
      if (gn_power_column_is_clock (column) && column->n_falls <= column->n_rises &&
          score > best_score)
        {
          best = i;
          best_score = score;
        }
    }
  return best;
}

/* Whether some column other than @time holds how long each row's run took. */
static gboolean
has_run_time (const GnPowerColumns *self, int time)
{
  for (guint i = 0; i < self->n_columns; i++)
    {
      const GnPowerColumn *column = &self->columns[i];

      if ((int) i != time && column->n_values > 0 && !tells_the_date (column) &&
          (column->heading.kind == GN_HEADING_DURATION ||
           column->heading.kind == GN_HEADING_TIME) &&
          (column->n_falls > 0 || column->first > column->second - column->first))
        return TRUE;
    }
  return FALSE;
}

/* Whether only names of GPUs, numbers of rows and readings stand before @time. */
static gboolean
leads (const GnPowerColumns *self, int time)
{
  for (int i = 0; i < time; i++)
    if (self->columns[i].heading.kind == GN_HEADING_OTHER ||
        self->columns[i].heading.kind == GN_HEADING_KNOB)
      return FALSE;
  return TRUE;
}

/* In a log a clock or a cap stays for some samples, or goes both ways. */
static gboolean
has_swept_knob (const GnPowerColumns *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    {
      const GnPowerColumn *column = &self->columns[i];

      if (column->heading.kind == GN_HEADING_KNOB && column->n_values > 1 &&
          MAX (column->n_rises, column->n_falls) == column->n_values - 1)
        return TRUE;
    }
  return FALSE;
}

gboolean
gn_power_columns_are_log (GnPowerColumns *self)
{
  gboolean has_knob = gn_power_columns_find_kind (self, GN_HEADING_KNOB) >= 0, starts_at_zero;
  int time = gn_power_columns_find_time (self);
  const GnPowerColumn *column;

  if (time < 0)
    return gn_power_columns_are_from_amd (self) &&
           gn_power_columns_find_kind (self, GN_HEADING_TIME) < 0 && self->n_rows > 0 &&
           !has_run_time (self, time);
  column = &self->columns[time];
  if (has_knob && has_run_time (self, time))
    return FALSE;
  if (column->heading.kind == GN_HEADING_STAMP || tells_the_date (column))
    return TRUE;
  /* A sweep may have a time of 0 too, for a run that failed, but the others are far from it. */
  if (column->first == 0 && (!has_knob || leads (self, time) ||
                             (column->n_rises > 3 * column->n_falls &&
                              column->second < column->last / 2 && !has_swept_knob (self))))
    return TRUE;

  /* A sweep's run times may rise too. */
  if (column->n_rises <= 3 * column->n_falls || (has_swept_knob (self) && !leads (self, time)))
    return FALSE;
  starts_at_zero = column->first <= column->second - column->first;
  return (column->n_rises >= MANY_RISES && column->n_falls * MANY_RISES < column->n_rises) ||
         (leads (self, time) && (!has_knob || starts_at_zero));
}
