/* The metrics of a report laid out in rows and fields, with the runs side by side. The terminal,
 * the files and the Metrics page all show such a sheet.
 */

#pragma once

#include "analysis/gpu/gn-metric-report.h"

typedef enum
{
  GN_SHEET_TEXT,
  GN_SHEET_FILE,
  GN_SHEET_PAGE, /* the baseline comes first, and the unit is in sight without scrolling */
} GnSheetForm;

typedef enum
{
  GN_SHEET_ID,
  GN_SHEET_NAME,
  GN_SHEET_UNIT,
  GN_SHEET_WORDS,
  GN_SHEET_VALUE,
  GN_SHEET_CHANGE, /* not in text, which has it in the value's cell */
  GN_SHEET_DIFFERENCE,
} GnSheetFieldKind;

typedef struct
{
  GnSheetFieldKind kind;
  guint column; /* in the table of the report; GN_NONE for the id and the name */
  guint run;
} GnSheetField;

/* The sheet of @table or, with NULL, of all tables of metrics, one below the other. Help and the
 * reasons for empty cells are hints. Returns: (transfer full) (nullable): NULL if there is none
 * @fields: (out) (optional) (transfer none) (element-type GnSheetField): what its columns hold */
GnTable *gn_metric_sheet_new (GnMetricReport *report, const GnReportTable *table, GnSheetForm form,
                              GArray **fields);

/* @table (transfer full) with rows for columns. Returns: (transfer full) */
GnTable *gn_metric_sheet_transpose (GnTable *table);
