#include "config.h"

#include "views/gpu/metrics/gn-metric-sheet.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-text.h"

#define MAX_LABEL_CHARS 14
#define SHORT_LABEL_CHARS 8

typedef struct
{
  const GnReportTable *table;
  const GnReportRow *row;
} Line;

typedef struct
{
  GnMetricReport *report;
  GnSheetForm form;
  const GnFilteredRun *runs;
  guint n_runs, baseline;
  GArray *lines;   /* Line, by row */
  GArray *columns; /* GnReportColumn: those of the only table, or what stands for those of all */
  GArray *fields;  /* GnSheetField, by column of the sheet */
  guint untitled;  /* on the page, the main values, headed only by the names of their runs */
} Sheet;

static void
sheet_free (gpointer data)
{
  Sheet *self = data;

  g_object_unref (self->report);
  g_array_unref (self->lines);
  g_array_unref (self->columns);
  g_array_unref (self->fields);
  g_free (self);
}

static const GnReportColumn *
column_at (GArray *columns, guint index)
{
  return &g_array_index (columns, GnReportColumn, index);
}

static guint
find_title (GArray *columns, const char *title)
{
  for (guint i = 0; i < columns->len; i++)
    if (strcmp (column_at (columns, i)->title, title) == 0)
      return i;
  return GN_NONE;
}

/* Returns: where @table has the sheet's @column, or GN_NONE */
static guint
find_column (const Sheet *self, const GnReportTable *table, guint column)
{
  if (column == GN_NONE || self->columns == table->columns)
    return column;
  return self->form == GN_SHEET_PAGE
             ? gn_report_table_find_role (table, column_at (self->columns, column)->role)
             : find_title (table->columns, column_at (self->columns, column)->title);
}

static void
get_measured_cell (const Line *line, const GnSheetField *field, guint column, GnCell *cell)
{
  const GnReportCell *measured = gn_report_get_cell (line->table, line->row, field->run, column);

  if (field->kind == GN_SHEET_VALUE)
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
          field->kind == GN_SHEET_CHANGE ? measured->change_percent : measured->difference;
      if (isnan (cell->number) && fabs (measured->difference) > 0)
        cell->hint = _ ("The baseline is 0, so the change has no percentage.");
    }
}

static void
get_cell (gpointer data, gsize row, guint index, GnCell *cell)
{
  const Sheet *self = data;
  const Line *line = &g_array_index (self->lines, Line, row);
  const GnSheetField *field = &g_array_index (self->fields, GnSheetField, index);
  guint column = find_column (self, line->table, field->column);

  if (field->kind == GN_SHEET_ID)
    *cell = (GnCell){ line->row->id, NAN, .hint = line->table->title };
  else if (field->kind == GN_SHEET_NAME)
    *cell = (GnCell){ line->row->name, NAN, .hint = line->row->help };
  else if (field->kind == GN_SHEET_UNIT && self->form == GN_SHEET_PAGE)
    cell->text = line->row->unit;
  else if (column != GN_NONE && field->kind < GN_SHEET_VALUE)
    cell->text = gn_report_get_text (line->table, line->row, self->n_runs, column);
  else if (column != GN_NONE)
    get_measured_cell (line, field, column, cell);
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

static char *
dup_title (const Sheet *self, GnSheetField field, const char *name)
{
  const GnRunEntry *entry = &self->runs[field.run].entry;
  g_autofree char *label = NULL;

  if (field.kind < GN_SHEET_VALUE || self->n_runs == 1)
    return g_strdup (name);
  if (field.kind == GN_SHEET_CHANGE)
    return g_strdup (_ ("Change"));
  if (field.kind == GN_SHEET_DIFFERENCE)
    return g_strdup (self->form == GN_SHEET_TEXT   ? _ ("Abs Diff")
                     : self->form == GN_SHEET_FILE ? _ ("Difference")
                                                   : _ ("Diff."));
  if (self->form == GN_SHEET_TEXT)
    return g_strdup_printf ("%s [%u]", name, entry->number);
  if (self->form == GN_SHEET_FILE)
    return g_strdup_printf ("%s · %s", name, entry->label);

  label = field.run == self->baseline
              ? g_strdup (_ ("Baseline"))
              : abridge_label (entry->label, self->runs[self->baseline].entry.label);
  return field.column == self->untitled ? g_steal_pointer (&label)
                                        : g_strdup_printf ("%s, %s", name, label);
}

static void
add_field (Sheet *self, GnTable *table, GnSheetFieldKind kind, guint index, guint run)
{
  static const char *const suffixes[] = { [GN_SHEET_VALUE] = "", " change_percent", " difference" };
  const GnReportColumn *source = column_at (self->columns, index);
  GnSheetField field = { kind, index, run };
  gboolean is_page = self->form == GN_SHEET_PAGE;
  g_autofree char *title = dup_title (self, field, source->title);
  g_autofree char *printable = gn_text_printable (title);
  g_autofree char *id = kind < GN_SHEET_VALUE || self->n_runs == 1
                            ? g_strdup (source->title)
                            : g_strdup_printf ("%s%s (run %u)", source->title, suffixes[kind],
                                               self->runs[run].entry.number);
  GnColumn column = { id, is_page ? printable : title,
                      kind < GN_SHEET_VALUE ? GN_COLUMN_TEXT : GN_COLUMN_QUANTITY, "",
                      .is_change = is_page && kind > GN_SHEET_VALUE };

  if (kind == GN_SHEET_CHANGE ||
      (is_page && kind == GN_SHEET_VALUE && source->role == GN_ROLE_PERCENT_OF_PEAK))
    column.kind = GN_COLUMN_PERCENT;
  gn_table_add_column (table, &column);
  g_array_append_val (self->fields, field);
}

/* Each run's value, with how it differs. @unit: a column to follow the first change, or GN_NONE */
static void
add_values (Sheet *self, GnTable *table, guint column, guint unit)
{
  for (guint i = 0; i < self->n_runs; i++)
    {
      guint run = self->form == GN_SHEET_PAGE ? gn_metric_report_get_nth_run (self->report, i) : i;

      add_field (self, table, GN_SHEET_VALUE, column, run);
      if (run == self->baseline)
        continue;
      if (self->form != GN_SHEET_TEXT)
        add_field (self, table, GN_SHEET_CHANGE, column, run);
      if (i == 1 && unit != GN_NONE)
        add_field (self, table, GN_SHEET_UNIT, unit, 0);
      add_field (self, table, GN_SHEET_DIFFERENCE, column, run);
    }
}

static void
add_fields (Sheet *self, GnTable *table, const GnReportTable *shape, gboolean has_ids)
{
  g_autofree char *names = gn_text_printable (shape->name_title);
  guint moved_unit = self->untitled != GN_NONE && self->n_runs > 1
                         ? gn_report_table_find_role (shape, GN_ROLE_UNIT)
                         : GN_NONE;

  if (has_ids)
    {
      gn_table_add_column (table, &(GnColumn){ "id", _ ("Id") });
      g_array_append_vals (self->fields, &(GnSheetField){ GN_SHEET_ID, GN_NONE }, 1);
    }
  gn_table_add_column (table, &(GnColumn){ "metric", names });
  g_array_append_vals (self->fields, &(GnSheetField){ GN_SHEET_NAME, GN_NONE }, 1);

  for (guint i = 0; i < self->columns->len; i++)
    if (!gn_report_column_is_text (column_at (self->columns, i)))
      add_values (self, table, i, i == self->untitled ? moved_unit : GN_NONE);
    else if (i != moved_unit)
      add_field (self, table,
                 column_at (self->columns, i)->role == GN_ROLE_UNIT ? GN_SHEET_UNIT
                                                                    : GN_SHEET_WORDS,
                 i, 0);
}

/* Tables differ in their columns. A file has each title once, and the page only the main values. */
static GArray *
unite_columns (GPtrArray *sources, GnSheetForm form)
{
  const GnReportColumn mains[] = { { _ ("Value"), GN_ROLE_VALUE }, { _ ("Unit"), GN_ROLE_UNIT } };
  GArray *united = g_array_new (FALSE, FALSE, sizeof (GnReportColumn));

  if (form == GN_SHEET_PAGE)
    return g_array_append_vals (united, mains, G_N_ELEMENTS (mains));
  for (guint i = 0; i < sources->len; i++)
    {
      GArray *columns = ((GnReportTable *) sources->pdata[i])->columns;

      for (guint j = 0; j < columns->len; j++)
        if (find_title (united, column_at (columns, j)->title) == GN_NONE)
          g_array_append_vals (united, column_at (columns, j), 1);
    }
  return united;
}

GnTable *
gn_metric_sheet_new (GnMetricReport *report, const GnReportTable *table, GnSheetForm form,
                     GArray **fields)
{
  GPtrArray *tables = gn_metric_report_get_tables (report);
  g_autoptr (GPtrArray) sources = g_ptr_array_new ();
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (Line));
  GnReportTable shape;
  GnTable *sheet;
  Sheet *self;

  for (guint i = 0; i < tables->len; i++)
    {
      GnReportTable *source = tables->pdata[i];

      if (source->kind != GN_PANEL_TABLE_METRICS || (table != NULL && source != table))
        continue;
      g_ptr_array_add (sources, source);
      for (guint j = 0; j < source->rows->len; j++)
        g_array_append_vals (lines,
                             &(Line){ source, &g_array_index (source->rows, GnReportRow, j) }, 1);
    }
  if (sources->len == 0)
    return NULL;

  shape = *(GnReportTable *) sources->pdata[0];
  if (form == GN_SHEET_PAGE && table == NULL)
    shape = (GnReportTable){ .name_title = _ ("Metric") };
  shape.columns = table != NULL && form != GN_SHEET_FILE ? g_array_ref (table->columns)
                                                         : unite_columns (sources, form);

  self = g_new (Sheet, 1);
  *self = (Sheet){
    .report = g_object_ref (report),
    .form = form,
    .baseline = gn_metric_report_get_baseline (report),
    .lines = g_array_ref (lines),
    .columns = shape.columns,
    .fields = g_array_new (FALSE, FALSE, sizeof (GnSheetField)),
    .untitled = form == GN_SHEET_PAGE && !shape.is_per_channel
                    ? gn_report_table_find_role (&shape, GN_ROLE_VALUE)
                    : GN_NONE,
  };
  self->runs = gn_metric_report_get_runs (report, &self->n_runs);
  sheet = gn_table_new ();
  add_fields (self, sheet, &shape, form != GN_SHEET_PAGE || table == NULL);
  gn_table_set_source (sheet, lines->len, get_cell, self, sheet_free);
  if (fields != NULL)
    *fields = self->fields;
  return sheet;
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

GnTable *
gn_metric_sheet_transpose (GnTable *table)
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
