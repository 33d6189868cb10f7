#include "config.h"

#include "charts/timeline/gn-time-curve.h"

#define BLOCK 64

GnPoint
gn_time_curve_get (const GnTimeCurve *self, guint32 index)
{
  const GnPowerSample *sample;

  if (self->counter != NULL)
    return (GnPoint){ (self->counter->samples[index].time - self->origin) / 1e9,
                      self->counter->samples[index].value };
  sample = &gn_power_trace_get_samples (self->power)[index];
  return (GnPoint){ sample->seconds, sample->watts };
}

static GnPoint
widen (GnPoint extremes, GnPoint by)
{
  return (GnPoint){ fmin (extremes.x, by.x), fmax (extremes.y, by.y) };
}

static GnPoint
read_extremes (const GnTimeCurve *self, guint32 index)
{
  double value = gn_time_curve_get (self, index).y;

  return isfinite (value) ? (GnPoint){ value, value } : (GnPoint){ NAN, NAN };
}

GnPoint
gn_time_curve_find_extremes (const GnTimeCurve *self, guint32 first, guint32 end)
{
  GnPoint extremes = { NAN, NAN };

  while (first < end)
    {
      gboolean is_whole = first % BLOCK == 0 && end - first >= BLOCK;

      extremes =
          widen (extremes, is_whole ? self->blocks[first / BLOCK] : read_extremes (self, first));
      first += is_whole ? BLOCK : 1;
    }
  return extremes;
}

static GnTimeCurve *
make_curve (GnTimeCurve model)
{
  GnTimeCurve *self = g_new (GnTimeCurve, 1);
  GnPoint all;

  *self = model;
  self->blocks = g_new0 (GnPoint, self->length / BLOCK + 1);
  for (guint32 i = 0; i < self->length; i++)
    self->blocks[i / BLOCK] = i % BLOCK == 0
                                  ? read_extremes (self, i)
                                  : widen (self->blocks[i / BLOCK], read_extremes (self, i));
  all = widen (gn_time_curve_find_extremes (self, 0, self->length), (GnPoint){ 0, 0 });
  self->low = all.x;
  self->high = all.y;
  return self;
}

GnTimeCurve *
gn_time_curve_new_for_counter (const GnCounterTrack *counter, gint64 origin)
{
  return make_curve ((GnTimeCurve){ counter, NULL, origin, counter->n_samples, counter->unit });
}

GnTimeCurve *
gn_time_curve_new_for_power (GnPowerTrace *power)
{
  return make_curve ((GnTimeCurve){ NULL, g_object_ref (power), 0,
                                    gn_power_trace_get_summary (power)->n_samples, "W" });
}

void
gn_time_curve_free (GnTimeCurve *self)
{
  g_clear_object (&self->power);
  g_free (self->blocks);
  g_free (self);
}

guint32
gn_time_curve_count_until (const GnTimeCurve *self, double seconds)
{
  guint32 low = 0, high = self->length;

  while (low < high)
    {
      guint32 middle = low + (high - low) / 2;

      if (gn_time_curve_get (self, middle).x <= seconds)
        low = middle + 1;
      else
        high = middle;
    }
  return low;
}

double
gn_time_curve_read (const GnTimeCurve *self, double seconds)
{
  guint32 count;

  if (self->power != NULL)
    return gn_power_trace_get_watts (self->power, seconds);
  count = gn_time_curve_count_until (self, seconds);
  return count > 0 ? gn_time_curve_get (self, count - 1).y : NAN;
}
