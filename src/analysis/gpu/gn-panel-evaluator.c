#include "config.h"

#include "analysis/gpu/gn-panel-evaluator.h"

#include <glib/gi18n.h>
#include <string.h>

#include "model/gn-statistics.h"

/* A placeholder's range comes from a file. The largest GPUs have 128 channels. */
#define MAX_CHANNELS 4096
#define MAX_REPEATED_ROWS 100000

static const char *const box_titles[] = { "Min", "Q1", "Median", "Q3", "Max" };
static const double box_fractions[] = { 0, 0.25, 0.5, 0.75, 1 };

#define N_BOX_COLUMNS G_N_ELEMENTS (box_titles)

/* Any other title is that of a value. */
static const GnReportColumn roles[] = {
  { "Min", GN_ROLE_SPREAD },
  { "Max", GN_ROLE_SPREAD },
  { "Q1", GN_ROLE_SPREAD },
  { "Q3", GN_ROLE_SPREAD },
  { "Std Dev", GN_ROLE_SPREAD },
  { "Peak", GN_ROLE_PEAK },
  { "Peak (Empirical)", GN_ROLE_PEAK },
  { "Percent of Peak", GN_ROLE_PERCENT_OF_PEAK },
  { "Pct of Peak", GN_ROLE_PERCENT_OF_PEAK },
  { "PoP", GN_ROLE_PERCENT_OF_PEAK },
  { "Unit", GN_ROLE_UNIT },
  { "Units", GN_ROLE_UNIT },
  { "Xfer", GN_ROLE_TEXT },
  { "Coherency", GN_ROLE_TEXT },
  { "Type", GN_ROLE_TEXT },
  { "Transaction", GN_ROLE_TEXT },
};

struct _GnPanelEvaluator
{
  GnWorkloadScope *scope;
  guint n_dispatches;
  GnNormalization normalization;
  GStringChunk *strings;
  GPtrArray *problems;
  GHashTable *faulty; /* the metrics that have been reported */
  guint n_repeated;
};

GnPanelEvaluator *
gn_panel_evaluator_new (const GnFilteredRun *run, GnNormalization normalization,
                        GStringChunk *strings, GPtrArray *problems)
{
  GnPanelEvaluator *self = g_new (GnPanelEvaluator, 1);

  *self = (GnPanelEvaluator){
    .scope = gn_workload_scope_new (gn_run_get_workload (run->entry.run), run->rows, normalization),
    .n_dispatches = run->rows->len,
    .normalization = normalization,
    .strings = strings,
    .problems = problems,
    .faulty = g_hash_table_new (NULL, NULL),
  };
  return self;
}

void
gn_panel_evaluator_free (GnPanelEvaluator *self)
{
  gn_workload_scope_free (self->scope);
  g_hash_table_unref (self->faulty);
  g_free (self);
}

/* @text: (transfer full) */
static const char *
keep (GnPanelEvaluator *self, char *text)
{
  g_autofree char *owned = text;

  return g_string_chunk_insert_const (self->strings, owned);
}

static char *
replace (const char *text, const char *old, const char *replacement)
{
  g_auto (GStrv) parts = g_strsplit (text, old, -1);

  return g_strjoinv (replacement, parts);
}

static char *
put_channel (const char *text, guint channel)
{
  char number[16];

  if (channel == GN_NONE)
    return g_strdup (text);
  g_snprintf (number, sizeof number, "%u", channel);
  return replace (text, GN_PANEL_PLACEHOLDER, number);
}

/* Runs with the same panels meet the same faults. */
static void
add_problem (GnPanelEvaluator *self, const char *problem)
{
  if (!g_ptr_array_find (self->problems, problem, NULL))
    g_ptr_array_add (self->problems, (char *) problem);
}

const char *
gn_panel_evaluator_get_id (GnPanelEvaluator *self, const GnPanelTable *table)
{
  return keep (self, g_strdup_printf ("%u.%u", table->id / 100, table->id % 100));
}

const char *
gn_panel_evaluator_spell (GnPanelEvaluator *self, const char *text)
{
  const char *unit = gn_normalization_get_unit (self->normalization);
  const char *plus = strchr (text, '+');
  g_autofree char *start = NULL;

  if (plus == NULL || strstr (plus, "$normUnit") == NULL)
    return keep (self, replace (text, "per normUnit", unit));

  text += *text == '(';
  start = g_strstrip (g_strndup (text, plus - text));
  return keep (self, g_strconcat (start, " ", unit, NULL));
}

static GnReportColumn
describe_column (const char *title)
{
  for (guint i = 0; i < G_N_ELEMENTS (roles); i++)
    if (g_ascii_strcasecmp (roles[i].title, title) == 0)
      return (GnReportColumn){ title, roles[i].role };
  return (GnReportColumn){ title, GN_ROLE_VALUE };
}

static gboolean
is_box (const GnPanelTable *table, const GnReportColumn *column)
{
  return strcmp (table->style, "simple_box") == 0 && !gn_report_column_is_text (column);
}

GArray *
gn_panel_table_list_columns (const GnPanelTable *table)
{
  GArray *columns = g_array_new (FALSE, FALSE, sizeof (GnReportColumn));

  for (guint i = 0; i < table->columns->len; i++)
    {
      GnReportColumn column = describe_column (g_ptr_array_index (table->columns, i));

      if (!is_box (table, &column))
        g_array_append_val (columns, column);
      else
        for (guint j = 0; j < N_BOX_COLUMNS; j++)
          {
            column = describe_column (box_titles[j]);
            g_array_append_val (columns, column);
          }
    }
  return columns;
}

static void
refuse_range (GnPanelEvaluator *self, const GnPanelTable *table, const char *cause)
{
  add_problem (self, keep (self, g_strdup_printf (_ ("%s: the placeholder range of table %s: %s"),
                                                  table->file,
                                                  gn_panel_evaluator_get_id (self, table), cause)));
}

static guint
count_channels (GnPanelEvaluator *self, const GnPanelTable *table)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *cause = NULL;
  GnValue count;

  if (!gn_workload_scope_evaluate (self->scope, table->repeat, NULL, &count, &error))
    cause = g_strdup (error->message);
  else if (count.kind != GN_VALUE_NUMBER || !(count.number >= 0 && count.number <= MAX_CHANNELS))
    cause = g_strdup_printf (_ ("expected a number from 0 to %d"), MAX_CHANNELS);
  else if (self->n_repeated + count.number * table->metrics->len > MAX_REPEATED_ROWS)
    cause = g_strdup_printf (_ ("the panels repeat more than %d rows"), MAX_REPEATED_ROWS);
  else
    {
      self->n_repeated += (guint) count.number * table->metrics->len;
      return (guint) count.number;
    }
  refuse_range (self, table, cause);
  return 0;
}

GArray *
gn_panel_evaluator_list_metrics (GnPanelEvaluator *self, const GnPanelTable *table)
{
  GArray *instances = g_array_new (FALSE, FALSE, sizeof (GnMetricInstance));
  const char *table_id = gn_panel_evaluator_get_id (self, table);
  guint n_channels = table->repeat != NULL ? count_channels (self, table) : 0;

  for (guint i = 0; i < table->metrics->len; i++)
    {
      const GnPanelMetric *metric = g_ptr_array_index (table->metrics, i);
      gboolean repeats =
          table->repeat != NULL && strstr (metric->name, GN_PANEL_PLACEHOLDER) != NULL;

      for (guint j = 0; j < (repeats ? n_channels : 1); j++)
        {
          GnMetricInstance instance = { metric, .channel = repeats ? j : GN_NONE };

          instance.id = keep (self, g_strdup_printf ("%s.%u", table_id, instances->len));
          instance.name = keep (self, put_channel (metric->name, instance.channel));
          g_array_append_val (instances, instance);
        }
    }
  return instances;
}

/* Returns: why the cell stays empty */
static const char *
report_fault (GnPanelEvaluator *self, const GnPanelTable *table, const GnMetricInstance *instance,
              guint column, const char *cause)
{
  const char *problem = keep (
      self, g_strdup_printf (_ ("%s:%u: the formula for “%s”, column “%s”, is wrong %s"),
                             table->file, instance->metric->line, instance->metric->name,
                             (const char *) g_ptr_array_index (table->columns, column), cause));

  if (g_hash_table_add (self->faulty, (gpointer) instance->metric))
    add_problem (self, problem);
  return problem;
}

/* Returns: (nullable): why there is no @value */
static const char *
evaluate (GnPanelEvaluator *self, const GnPanelTable *table, const GnMetricInstance *instance,
          guint column, GnValue *value)
{
  const char *text = g_ptr_array_index (instance->metric->cells, column);
  g_autofree char *formula = NULL;
  g_autoptr (GError) error = NULL;

  if (text == NULL || *text == '\0' || strcmp (text, "None") == 0 ||
      g_ascii_strcasecmp (text, "false") == 0)
    return _ ("The panel has no formula for this");

  formula = put_channel (text, instance->channel);
  if (gn_workload_scope_evaluate (self->scope, formula, instance->metric->pass, value, &error))
    return NULL;
  if (error->code == GN_FORMULA_ERROR_UNKNOWN_NAME)
    return g_string_chunk_insert_const (self->strings, error->message);
  return report_fault (self, table, instance, column, error->message);
}

static void
set_number (GnPanelEvaluator *self, GnReportCell *cell, double number)
{
  if (isfinite (number))
    cell->value = number + 0.0; /* never -0 */
  else if (self->n_dispatches == 0)
    cell->why_empty = _ ("No dispatch of this run passes the filters");
  else
    cell->why_empty = _ ("A divisor is zero, or there is nothing to measure in these dispatches");
}

static void
fill_box (GnPanelEvaluator *self, const GnPanelTable *table, const GnMetricInstance *instance,
          guint column, GnReportCell *cells)
{
  GnValue value = { GN_VALUE_NUMBER, NAN };
  const char *why_empty = evaluate (self, table, instance, column, &value);
  double results[N_BOX_COLUMNS];

  if (value.kind == GN_VALUE_COLUMN)
    gn_quantiles (value.column, self->n_dispatches, box_fractions, N_BOX_COLUMNS, results);
  else
    gn_quantiles (&value.number, value.kind == GN_VALUE_NUMBER, box_fractions, N_BOX_COLUMNS,
                  results);

  for (guint i = 0; i < N_BOX_COLUMNS; i++)
    if (why_empty != NULL)
      cells[i].why_empty = why_empty;
    else
      set_number (self, &cells[i], results[i]);
}

static void
fill_value (GnPanelEvaluator *self, const GnPanelTable *table, const GnMetricInstance *instance,
            guint column, GnReportCell *cell)
{
  GnValue value = { GN_VALUE_NUMBER, NAN };

  cell->why_empty = evaluate (self, table, instance, column, &value);
  if (cell->why_empty != NULL)
    return;

  if (value.kind == GN_VALUE_NUMBER)
    set_number (self, cell, value.number);
  else if (value.kind == GN_VALUE_TEXT)
    cell->text = g_string_chunk_insert_const (self->strings, value.text);
  else
    cell->why_empty = report_fault (
        self, table, instance, column,
        _ ("as a whole: it gives a value for each dispatch, so it needs AVG, MIN or the like"));
}

/* Returns: (nullable): the first of a metric's @cells whose column has @role */
static const GnReportCell *
find_cell (GArray *columns, const GnReportCell *cells, GnColumnRole role)
{
  for (guint i = 0; i < columns->len; i++)
    if (g_array_index (columns, GnReportColumn, i).role == role)
      return &cells[i];
  return NULL;
}

/* In place of a formula, a panel may just say “true”. */
static void
fill_percent_of_peak (GnPanelEvaluator *self, const GnPanelTable *table, const GnReportCell *cells,
                      GnReportCell *cell)
{
  g_autoptr (GArray) columns = gn_panel_table_list_columns (table);
  const GnReportCell *value = find_cell (columns, cells, GN_ROLE_VALUE);
  const GnReportCell *peak = find_cell (columns, cells, GN_ROLE_PEAK);

  if (value == NULL || peak == NULL)
    cell->why_empty = _ ("The panel has no formula for this");
  else if (value->why_empty != NULL || peak->why_empty != NULL)
    cell->why_empty = value->why_empty != NULL ? value->why_empty : peak->why_empty;
  else
    set_number (self, cell, 100 * value->value / peak->value);
}

void
gn_panel_evaluator_fill (GnPanelEvaluator *self, const GnPanelTable *table,
                         const GnMetricInstance *instance, gboolean text_only, GnReportCell *cells)
{
  GnReportCell *first = cells, *percent = NULL;

  for (guint i = 0; i < table->columns->len; i++)
    {
      GnReportColumn column = describe_column (g_ptr_array_index (table->columns, i));
      const char *text = g_ptr_array_index (instance->metric->cells, i);
      guint n_cells = is_box (table, &column) ? N_BOX_COLUMNS : 1;

      for (guint j = 0; j < n_cells; j++)
        cells[j] = (GnReportCell){ TRUE, NAN, .difference = NAN, .change_percent = NAN };

      if (gn_report_column_is_text (&column))
        cells->text = text != NULL ? gn_panel_evaluator_spell (self, text) : NULL;
      else if (!text_only && n_cells > 1)
        fill_box (self, table, instance, i, cells);
      else if (column.role == GN_ROLE_PERCENT_OF_PEAK && text != NULL &&
               g_ascii_strcasecmp (text, "true") == 0)
        percent = cells;
      else if (!text_only)
        fill_value (self, table, instance, i, cells);
      cells += n_cells;
    }
  if (percent != NULL && !text_only)
    fill_percent_of_peak (self, table, first, percent);
}
