/* Which columns of a table hold a power log, going by its header and its first rows. */

#pragma once

#include "io/parsers/gn-csv.h"
#include "readers/gn-reader.h"
#include "readers/power/gn-power-headings.h"

/* As many rows as are looked at. */
#define GN_SURVEYED_ROWS 200

typedef enum
{
  GN_CLOCK_NUMBER,
  GN_CLOCK_DATE,
  GN_CLOCK_TIME_OF_DAY,
} GnClockForm;

typedef struct
{
  char *title;
  GnHeading heading;

  /* What the first rows show. */
  guint n_values, n_rises, n_falls, n_repeats;
  double first, second, last, highest;
  gboolean has_fractions;
  GnClockForm form;
} GnPowerColumn;

typedef struct
{
  GnPowerColumn *columns;
  guint n_columns, n_rows;

  /* Set by gn_power_columns_settle(), which also gives each its factor. -1 stands for none. */
  int time, day, gpu, host, partition;
  GArray *readings; /* guint: one, or one for each GPU */
  /* If rows name their GPU and have both a power and an energy, the one reading is the power, and
   * this is the energy. */
  int counter;

  /*< private >*/
  GHashTable *counters; /* GnPowerColumn by GPU: what its own first rows show of that */
} GnPowerColumns;

/* Returns: (transfer full) (nullable): NULL unless @header may be that of a log */
GnPowerColumns *gn_power_columns_new (const GnCsvRow *header);
void gn_power_columns_free (GnPowerColumns *self);

/* Passes over a row of another width. */
void gn_power_columns_survey (GnPowerColumns *self, const GnCsvRow *row);

/* Chooses the columns and their units, by the load option "column" and else by the survey.
 * @causes: (element-type utf8): gains what to warn of.
 * Returns: (transfer full) (nullable): why the table cannot be read */
char *gn_power_columns_settle (GnPowerColumns *self, GnLoadOptions *options, GPtrArray *causes);

/* For a table with a counter: every row is then to be surveyed again, with its @gpu. */
void gn_power_columns_survey_counter (GnPowerColumns *self, const GnCsvRow *row, const char *gpu);
/* Returns: the column to read for @gpu: the counter if that is its running total, else @reading */
guint gn_power_columns_choose (const GnPowerColumns *self, guint reading, const char *gpu);

/* Returns: the length of the number in a cell such as "50.2 W" */
gsize gn_power_measure_number (const char *cell, gsize length);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnPowerColumns, gn_power_columns_free)
