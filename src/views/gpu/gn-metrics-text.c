#include "config.h"

#include "views/gpu/gn-metrics-text.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-format.h"
#include "model/gn-ranges.h"
#include "views/gpu/gn-metrics-tables.h"
#include "writers/tables/gn-cells.h"
#include "writers/tables/gn-text-grid.h"

#define DEFAULT_DECIMALS 2
#define DEFAULT_TOP 10
#define MAX_REASONS 3
#define EMPTY "–"

/* AMD's panels of raw numbers for other tools; naming them as a block shows them. */
static const char *const hidden_panels[] = { "19", "20", NULL };

typedef struct
{
  GnMetricReport *report;
  GPtrArray *preface;
  GArray *columns; /* GnRange: those to show; none means all */
  gboolean shows_tips, shows_differences, shows_hidden;
} Text;

typedef struct
{
  const Text *text;
  const GnFilteredRun *runs;
  guint n_runs, baseline;
  GnTableStyle *style;
  GnSink *sink;
} Writer;

static char *
format_number (Writer *self, double number, gboolean is_signed)
{
  char buffer[G_ASCII_DTOSTR_BUF_SIZE + 16], format[16];
  int decimals = (int) gn_options_get_integer (self->style, "decimal", DEFAULT_DECIMALS);

  if (isnan (number))
    return g_strdup (EMPTY);
  g_snprintf (format, sizeof format, "%%%s.%d%c", is_signed && number != 0 ? "+" : "", decimals,
              fabs (number) < 1e18 ? 'f' : 'e');
  return g_strdup (g_ascii_formatd (buffer, sizeof buffer, format, number));
}

static void
write_paragraph (Writer *self, const char *text, guint indent)
{
  g_autofree char *printable = gn_text_printable (text);

  gn_cells_pad (self->sink->text, indent);
  gn_cells_wrap (self->sink->text, printable, indent, self->sink->terminal.width);
}

static void
write_heading (Writer *self, const char *id, const char *title, gboolean is_panel)
{
  g_autofree char *heading = g_strconcat (id, is_panel ? ". " : " ", title, NULL);
  g_autofree char *printable = gn_text_printable (heading);

  g_string_append_c (self->sink->text, '\n');
  gn_sink_append_tinted (self->sink, printable, GN_TINT_HEADING);
  g_string_append_c (self->sink->text, '\n');
  for (guint i = is_panel ? gn_cells_count (printable) : 0; i > 0; i--)
    g_string_append (self->sink->text, i > 1 ? "─" : "─\n");
}

/* Numbers count from the metric's name, which is 0 and always there. */
static gboolean
is_shown (Writer *self, guint column)
{
  return self->text->columns->len == 0 || gn_ranges_contain (self->text->columns, column + 1);
}

static gboolean
has_difference (Writer *self, const GnReportColumn *column, guint run)
{
  return self->text->shows_differences && run != self->baseline && column->role == GN_ROLE_VALUE;
}

static void
add_headings (Writer *self, GnTextGrid *grid, const GnReportColumn *column)
{
  if (gn_report_column_is_text (column) || self->n_runs == 1)
    {
      gn_text_grid_add (grid, column->title, FALSE, GN_TINT_HEADING);
      return;
    }
  for (guint run = 0; run < self->n_runs; run++)
    {
      g_autofree char *title =
          g_strdup_printf ("%s [%u]", column->title, self->runs[run].entry.number);

      gn_text_grid_add (grid, title, FALSE, GN_TINT_HEADING);
      if (has_difference (self, column, run))
        gn_text_grid_add (grid, _ ("Abs Diff"), FALSE, GN_TINT_HEADING);
    }
}

/* @factor: converts to the unit that the row is shown in */
static void
add_value (Writer *self, GnTextGrid *grid, const GnReportCell *cell, double factor,
           gboolean with_difference)
{
  GnTint tint = cell->difference > 0   ? GN_TINT_UP
                : cell->difference < 0 ? GN_TINT_DOWN
                                       : GN_TINT_NONE;
  g_autofree char *value = format_number (self, cell->value * factor, FALSE);
  g_autofree char *change = format_number (self, cell->change_percent, TRUE);
  g_autofree char *both = g_strdup_printf ("%s (%s%%)", value, change);
  g_autofree char *difference = format_number (self, cell->difference * factor, TRUE);

  if (cell->text != NULL)
    gn_text_grid_add (grid, cell->text, TRUE, GN_TINT_NONE);
  else
    gn_text_grid_add (grid, isnan (cell->change_percent) ? value : both, TRUE, tint);
  if (with_difference)
    gn_text_grid_add (grid, difference, TRUE, tint);
}

static void
add_row (Writer *self, GnTextGrid *grid, const GnReportTable *table, const GnReportRow *row)
{
  const char *time_unit = gn_table_style_get_time_unit (self->style);
  double factor =
      time_unit != NULL ? gn_unit_factor (gn_unit_normalize (row->unit), time_unit) : NAN;

  gn_text_grid_add (grid, row->id, FALSE, GN_TINT_NONE);
  gn_text_grid_add (grid, row->name, FALSE, GN_TINT_NONE);
  for (guint i = 0; i < table->columns->len; i++)
    {
      const GnReportColumn *column = &g_array_index (table->columns, GnReportColumn, i);
      gboolean is_converted = !isnan (factor) && column->role != GN_ROLE_PERCENT_OF_PEAK;

      if (!is_shown (self, i))
        continue;
      if (is_converted && column->role == GN_ROLE_UNIT)
        gn_text_grid_add (grid, time_unit, FALSE, GN_TINT_NONE);
      else if (gn_report_column_is_text (column))
        gn_text_grid_add (grid, gn_report_get_text (table, row, self->n_runs, i), FALSE,
                          GN_TINT_NONE);
      else
        for (guint run = 0; run < self->n_runs; run++)
          add_value (self, grid, gn_report_get_cell (table, row, run, i), is_converted ? factor : 1,
                     has_difference (self, column, run));
    }
  if (self->text->shows_tips)
    gn_text_grid_add (grid, row->help, FALSE, GN_TINT_NONE);
  gn_text_grid_end_row (grid);
}

/* Says under the table why values are empty. */
static void
write_reasons (Writer *self, const GnReportTable *table)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  guint n_columns = table->columns->len;

  for (guint i = 0; i < table->rows->len; i++)
    for (guint j = 0; j < self->n_runs * n_columns; j++)
      {
        const GnReportRow *row = &g_array_index (table->rows, GnReportRow, i);
        const char *why = row->cells[j].why_empty;
        g_autofree char *line = NULL;

        if (why == NULL || !is_shown (self, j % n_columns) ||
            g_array_index (table->columns, GnReportColumn, j % n_columns).role != GN_ROLE_VALUE ||
            (table->is_per_channel && g_hash_table_size (seen) == MAX_REASONS) ||
            !g_hash_table_add (seen, (char *) why))
          continue;
        line = g_strdup_printf (EMPTY " %s: %s", row->id, why);
        write_paragraph (self, line, 2);
      }
}

static void
write_metrics (Writer *self, const GnReportTable *table)
{
  g_autoptr (GnTextGrid) grid = gn_text_grid_new ();

  gn_text_grid_add (grid, _ ("Id"), FALSE, GN_TINT_HEADING);
  gn_text_grid_add (grid, table->name_title, FALSE, GN_TINT_HEADING);
  for (guint i = 0; i < table->columns->len; i++)
    if (is_shown (self, i))
      add_headings (self, grid, &g_array_index (table->columns, GnReportColumn, i));
  if (self->text->shows_tips)
    gn_text_grid_add (grid, _ ("Tips"), FALSE, GN_TINT_HEADING);
  gn_text_grid_end_row (grid);

  for (guint i = 0; i < table->rows->len; i++)
    add_row (self, grid, table, &g_array_index (table->rows, GnReportRow, i));
  gn_text_grid_write (grid, table->is_columnwise, self->sink);
  write_reasons (self, table);
}

static char *
format_plain_cell (Writer *self, GnTable *sheet, gsize row, guint column)
{
  GnColumnKind kind = gn_table_get_column (sheet, column)->kind;
  GnCell cell = gn_table_get_cell (sheet, row, column);
  const char *unit = kind == GN_COLUMN_PERCENT ? "%" : cell.unit;
  const char *time_unit = gn_table_style_get_time_unit (self->style);
  g_autofree char *number = NULL;
  double factor = 1;

  if (isnan (cell.number) || (kind != GN_COLUMN_QUANTITY && kind != GN_COLUMN_PERCENT))
    return cell.text != NULL ? g_strdup (cell.text) : gn_table_format_cell (sheet, row, column);

  if (g_strcmp0 (unit, "s") == 0 && time_unit == NULL)
    unit = gn_unit_fit (unit, cell.number, &factor);
  else if (g_strcmp0 (unit, "s") == 0)
    {
      factor = gn_unit_factor (unit, time_unit);
      unit = time_unit;
    }
  number = format_number (self, cell.number * factor, FALSE);
  return gn_format_with_unit (number, unit);
}

static void
write_plain (Writer *self, const GnReportTable *table)
{
  g_autoptr (GnTable) sheet = gn_metrics_sheet_new (self->text->report, table);
  g_autoptr (GnTextGrid) grid = gn_text_grid_new ();
  gboolean is_system = table->kind == GN_PANEL_TABLE_SYSTEM;
  gint64 top = is_system ? G_MAXINT32 : gn_options_get_integer (self->style, "top", DEFAULT_TOP);
  guint runs = gn_table_find_column (sheet, "run"), n_left_out = 0;
  g_autofree char *foot = NULL;
  gint64 n_of_run = 0;

  for (guint i = 0; i < gn_table_get_n_columns (sheet); i++)
    gn_text_grid_add (grid, gn_table_get_column (sheet, i)->title, FALSE, GN_TINT_HEADING);
  gn_text_grid_end_row (grid);

  for (gsize row = 0; row < gn_table_get_n_rows (sheet); row++)
    {
      if (row > 0 && runs != GN_NONE &&
          gn_table_get_cell (sheet, row, runs).number !=
              gn_table_get_cell (sheet, row - 1, runs).number)
        n_of_run = 0;
      if (n_of_run++ >= top)
        {
          n_left_out++;
          continue;
        }
      for (guint i = 0; i < gn_table_get_n_columns (sheet); i++)
        {
          g_autofree char *text = format_plain_cell (self, sheet, row, i);

          gn_text_grid_add (grid, text, gn_table_get_column (sheet, i)->kind != GN_COLUMN_TEXT,
                            GN_TINT_NONE);
        }
      gn_text_grid_end_row (grid);
    }
  gn_text_grid_write (grid, table->is_columnwise && !is_system, self->sink);

  foot = g_strdup_printf (ngettext ("… and %u more row", "… and %u more rows", n_left_out),
                          n_left_out);
  if (n_left_out > 0)
    write_paragraph (self, foot, 2);
}

static void
write_report (gpointer data, GnTableStyle *style, GnSink *sink)
{
  const Text *text = data;
  GPtrArray *tables = gn_metric_report_get_tables (text->report);
  Writer self = { text, .baseline = gn_metric_report_get_baseline (text->report), style, sink };
  const char *panel = NULL;

  self.runs = gn_metric_report_get_runs (text->report, &self.n_runs);
  for (guint i = 0; i < text->preface->len; i++)
    write_paragraph (&self, g_ptr_array_index (text->preface, i), 0);

  for (guint i = 0; i < tables->len && gn_sink_is_ready (sink); i++)
    {
      const GnReportTable *table = g_ptr_array_index (tables, i);

      if (!text->shows_hidden && g_strv_contains (hidden_panels, table->panel_id))
        continue;
      if (g_strcmp0 (panel, table->panel_id) != 0)
        write_heading (&self, table->panel_id, table->panel_title, TRUE);
      panel = table->panel_id;

      write_heading (&self, table->id, table->title, FALSE);
      if (table->kind == GN_PANEL_TABLE_METRICS)
        write_metrics (&self, table);
      else
        write_plain (&self, table);
    }
}

static void
free_text (gpointer data)
{
  Text *self = data;

  g_object_unref (self->report);
  g_ptr_array_unref (self->preface);
  g_array_unref (self->columns);
  g_free (self);
}

static void
note_absent_columns (Text *self, GnResult *result)
{
  GPtrArray *tables = gn_metric_report_get_tables (self->report);
  gboolean is_beyond = FALSE;
  guint n_columns = 0;

  for (guint i = 0; i < tables->len; i++)
    {
      const GnReportTable *table = tables->pdata[i];

      if (table->kind == GN_PANEL_TABLE_METRICS)
        n_columns = MAX (n_columns, table->columns->len);
    }
  for (guint i = 0; i < self->columns->len; i++)
    {
      const GnRange *range = &g_array_index (self->columns, GnRange, i);

      is_beyond |= MIN (range->first, range->last) > n_columns;
    }
  if (is_beyond)
    gn_result_add_note (result,
                        ngettext ("--cols names a column that no table has; there is at most %u.",
                                  "--cols names a column that no table has; there are at most %u.",
                                  n_columns),
                        n_columns);
}

void
gn_metrics_text_add (GnMetricReport *report, GnOptions *options, GPtrArray *preface,
                     GnResult *result)
{
  gboolean is_sifted =
      gn_options_is_set (options, "report-diff") || gn_options_is_set (options, "moved");
  Text *self = g_new (Text, 1);

  *self = (Text){
    .report = g_object_ref (report),
    .preface = g_ptr_array_ref (preface),
    .columns = gn_ranges_new (),
    .shows_tips = gn_options_get_flag (options, "tips"),
    .shows_differences = is_sifted || gn_options_get_flag (options, "difference"),
    .shows_hidden =
        is_sifted || gn_options_is_set (options, "block") || gn_options_is_set (options, "search"),
  };
  for (const char *const *item = gn_options_get_list (options, "cols"); *item != NULL; item++)
    gn_ranges_parse (self->columns, *item);
  note_absent_columns (self, result);
  gn_result_set_text_func (result, write_report, self, free_text);
}
