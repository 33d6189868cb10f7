#include "config.h"

#include "views/scaling/gn-scaling-table.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"

const char *
gn_scaling_study_name_time (const GnScalingStudy *self)
{
  return self->is_in_seconds ? _ ("Time") : self->metric;
}

char *
gn_scaling_study_name_x (const GnScalingStudy *self, double x)
{
  g_autofree char *number = x == floor (x) ? gn_format_count (x) : gn_format_number (x, 0);

  if (self->against != NULL)
    return g_strjoin (" ", self->against, number, NULL);
  return g_strdup_printf (ngettext ("%s core", "%s cores", MIN (x, G_MAXINT)), number);
}

char *
gn_scaling_series_prefix (const GnScalingSeries *series, const char *text)
{
  return series->name != NULL ? g_strdup_printf (_ ("%s: %s"), series->name, text)
                              : g_strdup (text);
}

/* Programs find a prediction only under "model", so that none takes it for a measurement. */
static void
append_row (GnTable *table, const GnScalingStudy *self, const GnScalingPoint *point)
{
  const GnRunEntry *entry = point->entry;
  double measured = entry != NULL ? 1 : NAN;
  const GnScalingSeries *series = gn_scaling_study_get_series (self, point->series);
  gboolean has_serial = self->kind == GN_SCALING_STRONG && !isnan (point->speedup);
  double serial = has_serial ? gn_scaling_get_serial_fraction (point, series->origin) : NAN;

  gn_table_append_number (table, entry != NULL ? (double) entry->number : NAN);
  gn_table_append_text (table, entry != NULL ? entry->label : _ ("Predicted"));
  gn_table_append_text (table, series->name);
  gn_table_append_number (table, point->cores);
  gn_table_append_number (table, self->is_in_seconds ? measured * point->time : NAN);
  gn_table_append_number (table, point->time);
  gn_table_append_number (table, measured * point->speedup);
  gn_table_append_number (table, measured * point->efficiency);
  gn_table_append_number (table, 100 * point->efficiency);
  gn_table_append_text (table, entry != NULL ? entry->label : NULL);
  gn_table_append_number (table, measured * point->time);
  gn_table_append_text (table, self->unit);
  gn_table_append_number (table, measured * serial);
  gn_table_append_number (table, point->x);
  gn_table_append_number (table, series->forecast.model_status == GN_FIT_OK && !isnan (point->x)
                                     ? gn_fit_evaluate (&series->forecast.model, point->x)
                                     : NAN);
  gn_table_append_text (table, series->name);
}

GnTable *
gn_scaling_study_make_table (const GnScalingStudy *self)
{
  gboolean has_cores = self->against == NULL;
  GnAudience ratios = self->kind != GN_SCALING_UNKNOWN ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS;
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "label", _ ("Run"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "series_name", _ ("Series"), GN_COLUMN_TEXT,
      .audience = self->series->len > 1 ? GN_AUDIENCE_PEOPLE : GN_AUDIENCE_NOBODY },
    { "cores", _ ("Cores"), GN_COLUMN_INTEGER },
    { "seconds", _ ("Time"), GN_COLUMN_QUANTITY, "s", .audience = GN_AUDIENCE_PROGRAMS },
    { "time", gn_scaling_study_name_time (self), GN_COLUMN_QUANTITY, self->unit, self->time_digits,
      GN_AUDIENCE_PEOPLE },
    { "speedup", _ ("Speedup"), GN_COLUMN_QUANTITY, "", self->ratio_digits, ratios },
    { "efficiency", _ ("Efficiency"), GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "efficiency_percent", _ ("Efficiency"), GN_COLUMN_QUANTITY, "%", self->ratio_digits,
      has_cores && ratios == GN_AUDIENCE_ALL ? GN_AUDIENCE_PEOPLE : GN_AUDIENCE_NOBODY },
    { "title", _ ("Title"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "value", _ ("Value"), GN_COLUMN_QUANTITY, self->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "karp_flatt", _ ("Karp–Flatt"), GN_COLUMN_QUANTITY, "", self->ratio_digits,
      gn_scaling_study_is_strong (self) ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS,
      GN_LAYOUT_OPTIONAL },
    { "p", has_cores ? "p" : self->against, GN_COLUMN_COUNT,
      .audience = has_cores ? GN_AUDIENCE_PROGRAMS : GN_AUDIENCE_ALL },
    { "model", _ ("Model"), GN_COLUMN_QUANTITY, self->unit, .audience = GN_AUDIENCE_PROGRAMS },
    { "series", _ ("Series"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < self->points->len; i++)
    append_row (table, self, gn_scaling_point_at (self->points, i));
  for (guint i = 0; i < self->series->len; i++)
    {
      const GnScalingSeries *series = gn_scaling_study_get_series (self, i);
      GnScalingPoint predicted =
          gn_scaling_study_imagine (self, series, self->target, series->forecast.predicted);

      if (!isnan (predicted.time))
        append_row (table, self, &predicted);
    }
  return table;
}
