/* The tables of a sweep's points, and the columns that say which point a row is about. */

#pragma once

#include "model/gn-table.h"
#include "views/sweep/gn-curves.h"

/* Each function that adds columns has one that appends their cells. A @point is nullable. */

/* "run", if there are several sweeps. */
void gn_sweep_table_add_run (GnTable *table, GnCurves *curves);
void gn_sweep_table_append_run (GnTable *table, GnCurves *curves, const GnRunEntry *entry);

/* That, and "benchmark,mem_mhz,core_mhz". People see a column for each knob instead. */
void gn_sweep_table_add_key (GnTable *table, GnCurves *curves);
void gn_sweep_table_append_key (GnTable *table, GnCurves *curves, const GnCurve *curve,
                                const GnSweepPoint *point);

/* "setting": in words for people, and for programs as an option takes it. */
void gn_sweep_table_add_setting (GnTable *table);
void gn_sweep_table_append_setting (GnTable *table, const GnCurve *curve,
                                    const GnSweepPoint *point);

/* For programs: "knob,setting", and "knob2,setting2" if some sweep has two. */
void gn_sweep_table_add_knobs (GnTable *table, GnCurves *curves);
void gn_sweep_table_append_knobs (GnTable *table, GnCurves *curves, const GnCurve *curve,
                                  const GnSweepPoint *point);

/* The energy that is not the one shown, if the two conflict. */
void gn_sweep_table_add_rival (GnTable *table, GnCurves *curves);
void gn_sweep_table_append_rival (GnTable *table, GnCurves *curves, const GnCurve *curve,
                                  const GnSweepPoint *point);

/* Appends a number, or "none" for no cap. */
void gn_sweep_table_append_knob_value (GnTable *table, double value);
/* Appends two cells: the memory clock and the core clock. */
void gn_sweep_table_append_clocks (GnTable *table, const GnCurve *curve, const GnSweepPoint *point);
/* Appends the setting as an option takes it. */
void gn_sweep_table_append_value (GnTable *table, const GnCurve *curve, const GnSweepPoint *point);

/* A row for each item of @curves so far. Returns: (transfer full) */
GnTable *gn_sweep_points_table_new (GnCurves *curves);
/* A row for each setting of those items, and a column for each curve. Returns: (transfer full) */
GnTable *gn_sweep_matrix_new (GnCurves *curves, GnSweepQuantity quantity);
