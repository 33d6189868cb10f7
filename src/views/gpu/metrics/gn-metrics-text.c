#include "config.h"

#include "views/gpu/metrics/gn-metrics-text.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-format.h"
#include "model/gn-ranges.h"
#include "views/gpu/metrics/gn-metric-sheet.h"
#include "views/gpu/metrics/gn-metrics-tables.h"
#include "writers/tables/gn-cells.h"
#include "writers/tables/gn-table-writer.h"
#include "writers/tables/gn-text-grid.h"

#define DEFAULT_DECIMALS 2
#define DEFAULT_TOP 10
#define MAX_REASONS 3
#define MAX_IDS_LENGTH 400
#define EMPTY "–"

/* AMD's panels of raw numbers for other tools; naming them as a block shows them. */
static const char *const hidden_panels[] = { "19", "20", NULL };

typedef struct
{
  const GnMetricsResult *result;
  guint n_runs;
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

static GnColumnRole
get_role (const GnReportTable *table, guint column)
{
  return g_array_index (table->columns, GnReportColumn, column).role;
}

/* Numbers count from the metric's name, which is 0 and always there. */
static gboolean
is_shown (Writer *self, guint column)
{
  return self->result->columns->len == 0 || gn_ranges_contain (self->result->columns, column + 1);
}

static gboolean
shows_field (Writer *self, const GnReportTable *table, const GnSheetField *field)
{
  if (field->column == GN_NONE)
    return TRUE;
  return is_shown (self, field->column) &&
         (field->kind != GN_SHEET_DIFFERENCE ||
          (self->result->shows_differences && get_role (table, field->column) == GN_ROLE_VALUE));
}

/* @factor: converts to the unit that the row is shown in */
static void
add_number (Writer *self, GnTextGrid *grid, const GnReportCell *cell, GnSheetFieldKind kind,
            double factor)
{
  GnTint tint = cell->difference > 0   ? GN_TINT_UP
                : cell->difference < 0 ? GN_TINT_DOWN
                                       : GN_TINT_NONE;
  gboolean is_value = kind == GN_SHEET_VALUE;
  g_autofree char *number =
      format_number (self, (is_value ? cell->value : cell->difference) * factor, !is_value);
  g_autofree char *change = format_number (self, cell->change_percent, TRUE);
  g_autofree char *both = g_strdup_printf ("%s (%s%%)", number, change);

  gn_text_grid_add (grid, is_value && !isnan (cell->change_percent) ? both : number, TRUE, tint);
}

/* @words: (nullable): the text of the sheet's cell */
static void
add_cell (Writer *self, GnTextGrid *grid, const GnReportTable *table, const GnReportRow *row,
          const GnSheetField *field, const char *words)
{
  const char *time_unit = gn_table_style_get_time_unit (self->style);
  double factor =
      time_unit != NULL ? gn_unit_factor (gn_unit_normalize (row->unit), time_unit) : NAN;

  if (field->kind == GN_SHEET_UNIT && !isnan (factor))
    gn_text_grid_add (grid, time_unit, FALSE, GN_TINT_NONE);
  else if (field->kind < GN_SHEET_VALUE || words != NULL)
    gn_text_grid_add (grid, words, field->kind == GN_SHEET_VALUE, GN_TINT_NONE);
  else
    add_number (
        self, grid, gn_report_get_cell (table, row, field->run, field->column), field->kind,
        isnan (factor) || get_role (table, field->column) == GN_ROLE_PERCENT_OF_PEAK ? 1 : factor);
}

/* Says under the table why values are empty. */
static void
write_reasons (Writer *self, const GnReportTable *table)
{
  g_autoptr (GHashTable) ids = g_hash_table_new_full (g_str_hash, g_str_equal, NULL, g_free);
  g_autoptr (GPtrArray) reasons = g_ptr_array_new ();
  guint n_columns = table->columns->len;

  for (guint i = 0; i < table->rows->len; i++)
    for (guint j = 0; j < self->n_runs * n_columns; j++)
      {
        const GnReportRow *row = &g_array_index (table->rows, GnReportRow, i);
        const char *why = row->cells[j].why_empty, *before;

        if (why == NULL || !is_shown (self, j % n_columns) ||
            get_role (table, j % n_columns) != GN_ROLE_VALUE)
          continue;
        before = g_hash_table_lookup (ids, why);
        if (before == NULL && !(table->is_per_channel && reasons->len == MAX_REASONS))
          {
            g_ptr_array_add (reasons, (char *) why);
            g_hash_table_insert (ids, (char *) why, g_strdup (row->id));
          }
        else if (before != NULL && !table->is_per_channel && strlen (before) < MAX_IDS_LENGTH &&
                 !g_str_has_suffix (before, row->id))
          g_hash_table_insert (ids, (char *) why, g_strjoin (", ", before, row->id, NULL));
      }
  for (guint i = 0; i < reasons->len; i++)
    {
      g_autofree char *line =
          g_strdup_printf (EMPTY " %s: %s", (char *) g_hash_table_lookup (ids, reasons->pdata[i]),
                           (char *) reasons->pdata[i]);

      write_paragraph (self, line, 2);
    }
}

static void
write_metrics (Writer *self, const GnReportTable *table)
{
  GArray *list = NULL;
  g_autoptr (GnTable) sheet =
      gn_metric_sheet_new (self->result->report, table, GN_SHEET_TEXT, &list);
  const GnSheetField *fields = &g_array_index (list, GnSheetField, 0);
  g_autoptr (GnTextGrid) grid = gn_text_grid_new ();

  for (guint i = 0; i < list->len; i++)
    if (shows_field (self, table, &fields[i]))
      gn_text_grid_add (grid, gn_table_get_column (sheet, i)->title, FALSE, GN_TINT_HEADING);
  if (self->result->shows_tips)
    gn_text_grid_add (grid, _ ("Tips"), FALSE, GN_TINT_HEADING);
  gn_text_grid_end_row (grid);

  for (guint line = 0; line < table->rows->len; line++)
    {
      const GnReportRow *row = &g_array_index (table->rows, GnReportRow, line);

      for (guint i = 0; i < list->len; i++)
        if (shows_field (self, table, &fields[i]))
          add_cell (self, grid, table, row, &fields[i], gn_table_get_cell (sheet, line, i).text);
      if (self->result->shows_tips)
        gn_text_grid_add (grid, row->help, FALSE, GN_TINT_NONE);
      gn_text_grid_end_row (grid);
    }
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
  g_autoptr (GnTable) sheet = gn_metrics_table_new (self->result->report, table);
  g_autoptr (GnTextGrid) grid = gn_text_grid_new ();
  gboolean is_system = table->kind == GN_PANEL_TABLE_SYSTEM;
  gint64 top = is_system ? G_MAXINT32 : gn_options_get_integer (self->style, "top", DEFAULT_TOP);
  gboolean has_run_column = self->n_runs > 1 && !is_system;
  guint n_left_out = 0;
  g_autofree char *foot = NULL;
  gint64 n_of_run = 0;

  for (guint i = 0; i < gn_table_get_n_columns (sheet); i++)
    gn_text_grid_add (grid, gn_table_get_column (sheet, i)->title, FALSE, GN_TINT_HEADING);
  gn_text_grid_end_row (grid);

  for (gsize row = 0; row < gn_table_get_n_rows (sheet); row++)
    {
      if (row > 0 && has_run_column &&
          gn_table_get_cell (sheet, row, 0).number != gn_table_get_cell (sheet, row - 1, 0).number)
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
write_advice (Writer *self, const GnReportTable *table)
{
  g_autoptr (GPtrArray) paragraphs = gn_metrics_result_list_advice (self->result, table);

  for (guint i = 0; i < paragraphs->len; i++)
    write_paragraph (self, paragraphs->pdata[i], 2);
}

gboolean
gn_metrics_text_write (GnResult *result, GnTableStyle *style, const GnTerminal *terminal,
                       GOutputStream *stream, GCancellable *cancellable, GError **error)
{
  const GnMetricsResult *text = GN_METRICS_RESULT (result);
  GPtrArray *tables = gn_metric_report_get_tables (text->report);
  GnSink sink;
  Writer self = { text, .style = style, &sink };
  const char *panel = NULL;

  if (text->preface == NULL)
    return gn_write_table (gn_result_get_table (result), GN_TABLE_TEXT, style, terminal, stream,
                           cancellable, error);

  sink = gn_sink_open (stream, terminal, cancellable);
  gn_metric_report_get_runs (text->report, &self.n_runs);
  for (guint i = 0; i < text->preface->len; i++)
    write_paragraph (&self, g_ptr_array_index (text->preface, i), 0);

  for (guint i = 0; i < tables->len && gn_sink_is_ready (&sink); i++)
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
      write_advice (&self, table);
    }
  return gn_sink_close (&sink, error);
}

static void
note_absent_columns (GnMetricsResult *self)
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
    gn_result_add_note (GN_RESULT (self),
                        ngettext ("--cols names a column that no table has; there is at most %u.",
                                  "--cols names a column that no table has; there are at most %u.",
                                  n_columns),
                        n_columns);
}

void
gn_metrics_text_choose (GnMetricsResult *self, GnOptions *options)
{
  gboolean is_sifted =
      gn_options_is_set (options, "report-diff") || gn_options_is_set (options, "moved");

  self->columns = gn_ranges_new ();
  self->shows_tips = gn_options_get_flag (options, "tips");
  self->shows_differences = is_sifted || gn_options_get_flag (options, "difference");
  self->shows_hidden =
      is_sifted || gn_options_is_set (options, "block") || gn_options_is_set (options, "search");
  for (const char *const *item = gn_options_get_list (options, "cols"); *item != NULL; item++)
    gn_ranges_parse (self->columns, *item);
  note_absent_columns (self);
}
