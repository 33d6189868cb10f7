#include "config.h"

#include "views/scaling/gn-scaling-pop.h"

#include <glib/gi18n.h>

#include "views/scaling/gn-scaling-chart.h"

#define N_FACTORS 3

static double
get_factor (const GnPop *pop, guint factor)
{
  return (const double[N_FACTORS]){ pop->parallel, pop->load_balance, pop->communication }[factor];
}

static const char *
name_factor (guint factor)
{
  return (const char *[N_FACTORS]){ _ ("Parallel"), _ ("Load balance"),
                                    _ ("Communication") }[factor];
}

GnTable *
gn_scaling_pop_make_table (const GnScalingStudy *study, GArray *pops)
{
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "label", _ ("Run"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "cores", _ ("Cores"), GN_COLUMN_INTEGER },
    { "parallel", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "load_balance", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "communication", "", GN_COLUMN_QUANTITY, "", .audience = GN_AUDIENCE_PROGRAMS },
    { "parallel_percent", name_factor (0), GN_COLUMN_PERCENT, .audience = GN_AUDIENCE_PEOPLE },
    { "balance_percent", name_factor (1), GN_COLUMN_PERCENT, .audience = GN_AUDIENCE_PEOPLE },
    { "communication_percent", name_factor (2), GN_COLUMN_PERCENT, .audience = GN_AUDIENCE_PEOPLE },
    { "title", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "series", _ ("Series"), GN_COLUMN_TEXT,
      .audience = study->series->len > 1 ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < pops->len; i++)
    {
      const GnPopPoint *row = &g_array_index (pops, GnPopPoint, i);

      gn_table_append_number (table, row->point->entry->number);
      gn_table_append_text (table, row->point->entry->label);
      gn_table_append_number (table, row->point->cores);
      for (guint factor = 0; factor < N_FACTORS; factor++)
        gn_table_append_number (table, get_factor (&row->pop, factor));
      for (guint factor = 0; factor < N_FACTORS; factor++)
        gn_table_append_number (table, 100 * get_factor (&row->pop, factor));
      gn_table_append_text (table, row->point->entry->label);
      gn_table_append_text (table, gn_scaling_study_get_series (study, row->point->series)->name);
    }
  return table;
}

/* Colour tells the efficiencies apart, and dashes and markers the series. */
GnChart *
gn_scaling_pop_make_chart (const GnScalingStudy *study, GArray *pops)
{
  GnLineChart *chart = gn_scaling_chart_start_efficiency (study, 1);
  guint previous = GN_NONE, first = 0;

  for (guint32 i = 0; i < pops->len; i++)
    {
      const GnPopPoint *row = &g_array_index (pops, GnPopPoint, i);
      const GnScalingSeries *series = gn_scaling_study_get_series (study, row->point->series);

      for (guint factor = 0; factor < N_FACTORS && row->point->series != previous; factor++)
        first = gn_line_chart_add_series (
                    chart, &(GnSeries){ name_factor (factor), series->name,
                                        gn_palette_rank_style (factor), row->point->series,
                                        .draw = series->is_mixed ? GN_DRAW_POINTS
                                                                 : GN_DRAW_LINE_AND_POINTS }) -
                factor;
      for (guint factor = 0; factor < N_FACTORS; factor++)
        gn_line_chart_add_point (
            chart, 0, first + factor,
            &(GnLinePoint){ row->point->x, 100 * get_factor (&row->pop, factor), i });
      previous = row->point->series;
    }
  return GN_CHART (chart);
}
