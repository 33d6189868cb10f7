#include "config.h"

#include "views/gpu/gn-metric-sheet.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-text.h"

#define MAX_LABEL_CHARS 14
#define SHORT_LABEL_CHARS 8

typedef enum
{
  FIELD_ID,
  FIELD_NAME,
  FIELD_UNIT,
  FIELD_VALUE,
  FIELD_CHANGE,
  FIELD_DIFFERENCE,
} Field;

typedef struct
{
  Field field;
  guint run;
  guint column; /* of the report's table; GN_NONE for whichever holds its main value */
} Source;

typedef struct
{
  const GnReportTable *table;
  const GnReportRow *row;
} Line;

typedef struct
{
  GnMetricReport *report;
  GArray *sources; /* by column */
  GArray *lines;   /* by row */
} Sheet;

static void
sheet_free (gpointer data)
{
  Sheet *self = data;

  g_object_unref (self->report);
  g_array_unref (self->sources);
  g_array_unref (self->lines);
  g_free (self);
}

static void
get_measured_cell (const Line *line, const Source *source, GnCell *cell)
{
  guint column = source->column != GN_NONE ? source->column
                                           : gn_report_table_find_role (line->table, GN_ROLE_VALUE);
  const GnReportCell *measured;

  if (column == GN_NONE)
    return;
  measured = gn_report_get_cell (line->table, line->row, source->run, column);
  if (source->field == FIELD_VALUE)
    {
      cell->text = measured->text;
      cell->number = measured->value;
      cell->hint = measured->exists ? measured->why_empty
                                    : _ ("The panels of this run’s GPU do not have this metric.");
      if (cell->hint == NULL && column == gn_report_table_find_role (line->table, GN_ROLE_VALUE) &&
          *line->row->unit != '\0')
        cell->hint = line->row->unit;
    }
  else
    {
      cell->number =
          source->field == FIELD_CHANGE ? measured->change_percent : measured->difference;
      if (isnan (cell->number) && fabs (measured->difference) > 0)
        cell->hint = _ ("The baseline is 0, so the change has no percentage.");
    }
}

static void
get_cell (gpointer data, gsize row, guint column, GnCell *cell)
{
  const Sheet *self = data;
  const Line *line = &g_array_index (self->lines, Line, row);
  const Source *source = &g_array_index (self->sources, Source, column);

  if (source->field == FIELD_ID)
    *cell = (GnCell){ line->row->id, NAN, .hint = line->table->title };
  else if (source->field == FIELD_NAME)
    *cell = (GnCell){ line->row->name, NAN, .hint = line->row->help };
  else if (source->field == FIELD_UNIT)
    cell->text = line->row->unit;
  else
    get_measured_cell (line, source, cell);
}

static void
add_column (Sheet *self, GnTable *table, const char *title, GnColumnKind kind, Source source)
{
  g_autofree char *printable = gn_text_printable (title);

  gn_table_add_column (table, &(GnColumn){ printable, printable, kind, "",
                                           .is_change = source.field >= FIELD_CHANGE });
  g_array_append_val (self->sources, source);
}

/* A heading has little room, so the words that @label shares with the baseline's are left out. */
static char *
abridge_label (const char *label, const char *baseline)
{
  g_autofree char *abridged = NULL;
  gsize start = 0;

  for (gsize i = 0; label[i] != '\0' && (i == 0 || label[i - 1] == baseline[i - 1]); i++)
    if (i > 0 && label[i + 1] != '\0' && strchr ("-_ /", label[i]) != NULL &&
        (baseline[i] == label[i] || baseline[i] == '\0'))
      start = i + 1;
  if (start == 0 || g_utf8_strlen (label, -1) <= SHORT_LABEL_CHARS)
    return gn_text_shorten (label, MAX_LABEL_CHARS);
  abridged = g_strconcat ("…", label + start, NULL);
  return gn_text_shorten (abridged, MAX_LABEL_CHARS);
}

/* The baseline first, then each other run with how it differs. The unit follows the first
 * change, to be in sight without scrolling. @title, @unit_title: (nullable) */
static void
add_comparison (Sheet *self, GnTable *table, guint column, const char *title, GnColumnKind kind,
                const char *unit_title)
{
  guint n_runs, baseline = gn_metric_report_get_baseline (self->report);
  const GnFilteredRun *runs = gn_metric_report_get_runs (self->report, &n_runs);

  for (guint i = 0; i < n_runs; i++)
    {
      guint run = gn_metric_report_get_nth_run (self->report, i);
      g_autofree char *label =
          run == baseline ? g_strdup (_ ("Baseline"))
                          : abridge_label (runs[run].entry.label, runs[baseline].entry.label);
      g_autofree char *heading =
          title != NULL ? g_strdup_printf ("%s, %s", title, label) : g_strdup (label);

      add_column (self, table, heading, kind, (Source){ FIELD_VALUE, run, column });
      if (run == baseline)
        continue;
      add_column (self, table, _ ("Change"), GN_COLUMN_PERCENT,
                  (Source){ FIELD_CHANGE, run, column });
      if (i == 1 && unit_title != NULL)
        add_column (self, table, unit_title, GN_COLUMN_TEXT, (Source){ FIELD_UNIT });
      add_column (self, table, _ ("Diff."), GN_COLUMN_QUANTITY,
                  (Source){ FIELD_DIFFERENCE, run, column });
    }
}

/* Returns: (nullable): the heading of the units, where they go among the compared main values */
static const char *
find_moved_unit (const GnReportTable *source, guint n_runs)
{
  guint unit = gn_report_table_find_role (source, GN_ROLE_UNIT);

  if (n_runs == 1 || unit == GN_NONE || source->is_per_channel ||
      gn_report_table_find_role (source, GN_ROLE_VALUE) == GN_NONE)
    return NULL;
  return g_array_index (source->columns, GnReportColumn, unit).title;
}

static void
add_report_column (Sheet *self, GnTable *table, const GnReportTable *source, guint index,
                   guint n_runs)
{
  const GnReportColumn *column = &g_array_index (source->columns, GnReportColumn, index);
  gboolean is_main =
      !source->is_per_channel && index == gn_report_table_find_role (source, GN_ROLE_VALUE);
  GnColumnKind kind =
      column->role == GN_ROLE_PERCENT_OF_PEAK ? GN_COLUMN_PERCENT : GN_COLUMN_QUANTITY;
  const char *moved_unit = find_moved_unit (source, n_runs);

  if (column->role == GN_ROLE_UNIT && moved_unit != NULL)
    return;
  if (column->role == GN_ROLE_UNIT)
    add_column (self, table, column->title, GN_COLUMN_TEXT, (Source){ FIELD_UNIT });
  else if (column->role == GN_ROLE_TEXT || n_runs == 1)
    add_column (self, table, column->title, column->role == GN_ROLE_TEXT ? GN_COLUMN_TEXT : kind,
                (Source){ FIELD_VALUE, gn_metric_report_get_baseline (self->report), index });
  else
    add_comparison (self, table, index, is_main ? NULL : column->title, kind,
                    is_main ? moved_unit : NULL);
}

/* Tables differ in their columns, so several together show only their main values.
 * @only: (nullable) */
static void
add_columns (Sheet *self, GnTable *table, const GnReportTable *only)
{
  guint n_runs;

  gn_metric_report_get_runs (self->report, &n_runs);
  if (only == NULL)
    {
      add_column (self, table, _ ("Id"), GN_COLUMN_TEXT, (Source){ FIELD_ID });
      add_column (self, table, _ ("Metric"), GN_COLUMN_TEXT, (Source){ FIELD_NAME });
      if (n_runs > 1)
        {
          add_comparison (self, table, GN_NONE, NULL, GN_COLUMN_QUANTITY, _ ("Unit"));
          return;
        }
      add_column (self, table, _ ("Value"), GN_COLUMN_QUANTITY,
                  (Source){ FIELD_VALUE, 0, GN_NONE });
      add_column (self, table, _ ("Unit"), GN_COLUMN_TEXT, (Source){ FIELD_UNIT });
      return;
    }

  add_column (self, table, only->name_title, GN_COLUMN_TEXT, (Source){ FIELD_NAME });
  for (guint i = 0; i < only->columns->len; i++)
    add_report_column (self, table, only, i, n_runs);
}

static void
get_transposed_cell (gpointer data, gsize row, guint column, GnCell *cell)
{
  const GnColumn *source = gn_table_get_column (data, row + 1);

  if (column == 0)
    {
      cell->text = source->title;
      return;
    }
  *cell = gn_table_get_cell (data, column - 1, row + 1);
  if (source->kind == GN_COLUMN_PERCENT)
    cell->unit = "%";
}

/* The first column of @table (transfer full) becomes the headings. */
static GnTable *
transpose (GnTable *table)
{
  GnTable *transposed = gn_table_new ();

  gn_table_add_column (transposed, &(GnColumn){ "", "", GN_COLUMN_TEXT });
  for (gsize row = 0; row < gn_table_get_n_rows (table); row++)
    {
      g_autofree char *name = gn_table_format_cell (table, row, 0);

      gn_table_add_column (transposed, &(GnColumn){ name, name, GN_COLUMN_QUANTITY, "" });
    }
  gn_table_set_source (transposed, gn_table_get_n_columns (table) - 1, get_transposed_cell, table,
                       g_object_unref);
  return transposed;
}

GnTable *
gn_metric_sheet_new (GnMetricReport *report, gboolean *is_transposed)
{
  GPtrArray *tables = gn_metric_report_get_tables (report);
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (Line));
  const GnReportTable *only;
  GnTable *table;
  Sheet *self;

  for (guint i = 0; i < tables->len; i++)
    {
      const GnReportTable *source = tables->pdata[i];

      for (guint j = 0; source->kind == GN_PANEL_TABLE_METRICS && j < source->rows->len; j++)
        g_array_append_vals (lines,
                             &(Line){ source, &g_array_index (source->rows, GnReportRow, j) }, 1);
    }
  *is_transposed = FALSE;
  if (lines->len == 0)
    return NULL;

  self = g_new (Sheet, 1);
  *self = (Sheet){ g_object_ref (report), g_array_new (FALSE, FALSE, sizeof (Source)),
                   g_array_ref (lines) };
  only = g_array_index (lines, Line, 0).table;
  if (only->rows->len < lines->len)
    only = NULL;
  table = gn_table_new ();
  add_columns (self, table, only);
  gn_table_set_source (table, lines->len, get_cell, self, sheet_free);
  *is_transposed = only != NULL && only->is_columnwise;
  return *is_transposed ? transpose (table) : table;
}
