/* The counters that one profiling pass collected: a column for each, a row for each dispatch.
 * Most counters are small whole numbers, so columns are packed, without loss, and unpacked on use.
 */

#pragma once

#include <glib.h>

typedef struct _GnCounterPass GnCounterPass;

/* @name: "pmc_perf", "SQ_LEVEL_WAVES". @columns: (element-type utf8), copied */
GnCounterPass *gn_counter_pass_new (const char *name, GPtrArray *columns);
void gn_counter_pass_free (GnCounterPass *self);

/* Returns: room for the next row, in which the caller sets every column; NaN is missing */
double *gn_counter_pass_add_row (GnCounterPass *self);
/* Comes after the last row, and before the first column is read. */
void gn_counter_pass_finish (GnCounterPass *self);

const char *gn_counter_pass_get_name (const GnCounterPass *self);
guint gn_counter_pass_get_n_rows (const GnCounterPass *self);
/* Whether any value is missing. */
gboolean gn_counter_pass_has_gaps (const GnCounterPass *self);
/* Returns: (transfer none) (element-type utf8) */
GPtrArray *gn_counter_pass_get_columns (const GnCounterPass *self);

/* Unpacks the column called @name, in any letter case, at the ascending @rows into @values. Rows
 * that the pass lacks give NaN. Returns: FALSE if there is no such column */
gboolean gn_counter_pass_read (const GnCounterPass *self, const char *name, const guint32 *rows,
                               guint n_rows, double *values);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnCounterPass, gn_counter_pass_free)
