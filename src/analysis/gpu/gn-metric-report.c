#include "config.h"

#include "analysis/gpu/gn-metric-report.h"

#include <glib/gi18n.h>
#include <string.h>

#include "analysis/gpu/gn-panel-evaluator.h"

struct _GnMetricReport
{
  GObject parent_instance;

  GArray *runs;
  guint baseline;
  GPtrArray *tables;
  GPtrArray *problems;
  GStringChunk *strings;
};

G_DEFINE_TYPE (GnMetricReport, gn_metric_report, G_TYPE_OBJECT)

/* One run's side of a table. */
typedef struct
{
  const GnPanelTable *table; /* NULL if its panels lack it */
  GArray *instances;         /* GnMetricInstance */
  GHashTable *by_name;
  GArray *places; /* guint: where its columns are in the report's table */
} Side;

/* The tables of all runs that are the same table. */
typedef struct
{
  const GnPanelTable *first;
  guint first_run;
  Side sides[];
} Pairing;

typedef struct
{
  GnMetricReport *report;
  const GnReportQuery *query;
  GCancellable *cancellable;
  guint n_runs;
  GPtrArray *evaluators;
  GStrv words; /* of the search, case-folded */
} Builder;

static void
clear_filtered_run (gpointer data)
{
  GnFilteredRun *run = data;

  g_object_unref (run->entry.run);
  g_free (run->entry.label);
  g_array_unref (run->rows);
}

GArray *
gn_filtered_runs_new (void)
{
  GArray *runs = g_array_new (FALSE, FALSE, sizeof (GnFilteredRun));

  g_array_set_clear_func (runs, clear_filtered_run);
  return runs;
}

void
gn_filtered_runs_add (GArray *runs, const GnRunEntry *entry, GnKernels *kernels, GArray *rows)
{
  GnFilteredRun run = { { g_object_ref (entry->run), entry->number, g_strdup (entry->label),
                          entry->is_renamed },
                        kernels,
                        rows };

  g_array_append_val (runs, run);
}

guint
gn_report_table_find_role (const GnReportTable *table, GnColumnRole role)
{
  for (guint i = 0; i < table->columns->len; i++)
    if (g_array_index (table->columns, GnReportColumn, i).role == role)
      return i;
  return GN_NONE;
}

/* A value that has left 0 has moved by more than any percentage. */
static gboolean
cell_moved (const GnReportCell *cell, double percent)
{
  return isnan (cell->change_percent) ? fabs (cell->difference) > 0
                                      : fabs (cell->change_percent) > percent;
}

static gboolean
row_moved (const GnReportTable *table, const GnReportRow *row, guint n_runs, double percent)
{
  for (guint column = 0; column < table->columns->len; column++)
    {
      if (g_array_index (table->columns, GnReportColumn, column).role != GN_ROLE_VALUE)
        continue;
      for (guint run = 0; run < n_runs; run++)
        if (cell_moved (gn_report_get_cell (table, row, run, column), percent))
          return TRUE;
    }
  return FALSE;
}

static void
clear_row (gpointer data)
{
  GnReportRow *row = data;

  g_free (row->ids);
  g_free (row->cells);
}

static void
free_table (gpointer data)
{
  GnReportTable *table = data;

  g_array_unref (table->columns);
  g_array_unref (table->rows);
  g_free (table);
}

static void
gn_metric_report_finalize (GObject *object)
{
  GnMetricReport *self = GN_METRIC_REPORT (object);

  g_ptr_array_unref (self->tables);
  g_ptr_array_unref (self->problems);
  g_string_chunk_free (self->strings);
  g_array_unref (self->runs);

  G_OBJECT_CLASS (gn_metric_report_parent_class)->finalize (object);
}

static void
gn_metric_report_class_init (GnMetricReportClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_metric_report_finalize;
}

static void
gn_metric_report_init (GnMetricReport *self)
{
  self->tables = g_ptr_array_new_with_free_func (free_table);
  self->problems = g_ptr_array_new ();
  self->strings = g_string_chunk_new (16384);
}

/* Ids shift between architectures, and titles between versions. Under another title, a channel's
 * number says nothing about what is measured. */
static gboolean
is_same_table (const GnPanelTable *a, const GnPanelTable *b, gboolean by_title)
{
  if (a->kind != b->kind || a->panel_id != b->panel_id)
    return FALSE;
  if (by_title)
    return g_ascii_strcasecmp (a->title, b->title) == 0;
  return a->id == b->id && a->repeat == NULL && b->repeat == NULL;
}

static gboolean
join_pairing (GPtrArray *pairings, const GnPanelTable *table, guint run, gboolean by_title)
{
  for (guint i = 0; i < pairings->len; i++)
    {
      Pairing *pairing = g_ptr_array_index (pairings, i);

      if (pairing->sides[run].table == NULL && is_same_table (pairing->first, table, by_title))
        {
          pairing->sides[run].table = table;
          return TRUE;
        }
    }
  return FALSE;
}

static void
pair_tables_of (Builder *self, GPtrArray *pairings, guint run)
{
  GnRun *owner = g_array_index (self->report->runs, GnFilteredRun, run).entry.run;
  GPtrArray *tables = gn_workload_get_panels (gn_run_get_workload (owner))->tables;
  g_autoptr (GPtrArray) left = g_ptr_array_new ();

  for (guint i = 0; i < tables->len; i++)
    if (!join_pairing (pairings, g_ptr_array_index (tables, i), run, TRUE))
      g_ptr_array_add (left, g_ptr_array_index (tables, i));

  for (guint i = 0; i < left->len; i++)
    if (!join_pairing (pairings, g_ptr_array_index (left, i), run, FALSE))
      {
        Pairing *pairing = g_malloc0 (sizeof (Pairing) + self->n_runs * sizeof (Side));

        pairing->first = pairing->sides[run].table = g_ptr_array_index (left, i);
        pairing->first_run = run;
        g_ptr_array_add (pairings, pairing);
      }
}

static int
compare_panels (gconstpointer a, gconstpointer b)
{
  guint first = (*(Pairing *const *) a)->first->panel_id;
  guint second = (*(Pairing *const *) b)->first->panel_id;

  return GN_COMPARE (first, second);
}

static gboolean
is_in_blocks (Builder *self, const char *id)
{
  const char *const *blocks = self->query->blocks;

  for (guint i = 0; blocks != NULL && blocks[i] != NULL; i++)
    if (gn_report_id_is_within (id, blocks[i]))
      return TRUE;
  return blocks == NULL || blocks[0] == NULL;
}

/* A channel has only a number for a name, so it goes by its table's title. */
static gboolean
matches_search (Builder *self, const GnReportTable *table, const GnMetricInstance *instance)
{
  g_autofree char *name =
      g_utf8_casefold (instance->channel != GN_NONE ? table->title : instance->name, -1);

  for (guint i = 0; self->words[i] != NULL; i++)
    if (strstr (name, self->words[i]) == NULL)
      return FALSE;
  return TRUE;
}

/* Returns: where @column is in @table, to which it is added unless another run has brought it */
static guint
place_column (GnReportTable *table, const GnReportColumn *column, GArray *taken)
{
  for (guint i = 0; i < table->columns->len; i++)
    {
      gboolean is_free =
          strcmp (g_array_index (table->columns, GnReportColumn, i).title, column->title) == 0;

      for (guint j = 0; is_free && j < taken->len; j++)
        is_free = g_array_index (taken, guint, j) != i;
      if (is_free)
        return i;
    }
  g_array_append_vals (table->columns, column, 1);
  return table->columns->len - 1;
}

static void
open_side (Side *side, GnPanelEvaluator *evaluator, GnReportTable *table)
{
  g_autoptr (GArray) columns = gn_panel_table_list_columns (side->table);

  side->places = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < columns->len; i++)
    {
      guint place = place_column (table, &g_array_index (columns, GnReportColumn, i), side->places);

      g_array_append_val (side->places, place);
    }

  side->instances = gn_panel_evaluator_list_metrics (evaluator, side->table);
  side->by_name = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < side->instances->len; i++)
    {
      GnMetricInstance *instance = &g_array_index (side->instances, GnMetricInstance, i);

      g_hash_table_insert (side->by_name, (char *) instance->name, instance);
    }
}

static void
close_side (Side *side)
{
  g_clear_pointer (&side->by_name, g_hash_table_unref);
  g_clear_pointer (&side->instances, g_array_unref);
  g_clear_pointer (&side->places, g_array_unref);
}

static void
fill_side (Builder *self, const Side *side, guint run, const GnReportTable *table, GnReportRow *row)
{
  const GnMetricInstance *instance =
      side->table != NULL ? g_hash_table_lookup (side->by_name, row->name) : NULL;
  g_autofree GnReportCell *cells = NULL;

  for (guint i = 0; i < table->columns->len; i++)
    *gn_report_get_cell (table, row, run, i) =
        (GnReportCell){ FALSE, NAN, NULL, _ ("The panels of this run lack this metric"), NAN, NAN };
  if (instance == NULL)
    return;

  row->ids[run] = instance->id;
  cells = g_new (GnReportCell, side->places->len);
  gn_panel_evaluator_fill (g_ptr_array_index (self->evaluators, run), side->table, instance,
                           self->query->names_only, cells);
  for (guint i = 0; i < side->places->len; i++)
    *gn_report_get_cell (table, row, run, g_array_index (side->places, guint, i)) = cells[i];
}

static void
compare_row (Builder *self, const GnReportTable *table, GnReportRow *row)
{
  for (guint turn = 1; turn < self->n_runs; turn++)
    for (guint i = 0; i < table->columns->len; i++)
      {
        GnReportCell *cell =
            gn_report_get_cell (table, row, gn_metric_report_get_nth_run (self->report, turn), i);
        double base = gn_report_get_cell (table, row, self->query->baseline, i)->value;

        cell->difference = cell->value - base;
        cell->change_percent = base != 0 ? 100 * cell->difference / base + 0.0 : NAN;
      }
}

static void
add_row (Builder *self, Pairing *pairing, GnReportTable *table, const GnMetricInstance *instance,
         guint owner)
{
  guint units = gn_report_table_find_role (table, GN_ROLE_UNIT);
  GnReportRow row = { instance->id, instance->name, "", instance->metric->help };

  row.ids = g_new0 (const char *, self->n_runs);
  row.cells = g_new (GnReportCell, (gsize) self->n_runs * table->columns->len);
  for (guint run = 0; run < self->n_runs; run++)
    fill_side (self, &pairing->sides[run], run, table, &row);
  compare_row (self, table, &row);
  if (units != GN_NONE && gn_report_get_cell (table, &row, owner, units)->text != NULL)
    row.unit = gn_report_get_cell (table, &row, owner, units)->text;

  if (!self->query->only_moved || row_moved (table, &row, self->n_runs, self->query->moved_percent))
    g_array_append_val (table->rows, row);
  else
    clear_row (&row);
}

static void
add_rows (Builder *self, Pairing *pairing, GnReportTable *table)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint turn = 0; turn < self->n_runs; turn++)
    {
      guint run = gn_metric_report_get_nth_run (self->report, turn);

      if (pairing->sides[run].table != NULL)
        open_side (&pairing->sides[run], g_ptr_array_index (self->evaluators, run), table);
    }

  for (guint turn = 0; turn < self->n_runs; turn++)
    {
      guint run = gn_metric_report_get_nth_run (self->report, turn);
      GArray *instances = pairing->sides[run].instances;

      for (guint i = 0; instances != NULL && i < instances->len; i++)
        {
          const GnMetricInstance *instance = &g_array_index (instances, GnMetricInstance, i);

          if (g_hash_table_add (seen, (char *) instance->name) &&
              is_in_blocks (self, instance->id) && matches_search (self, table, instance) &&
              !g_cancellable_is_cancelled (self->cancellable))
            add_row (self, pairing, table, instance, run);
        }
    }

  for (guint run = 0; run < self->n_runs; run++)
    close_side (&pairing->sides[run]);
}

static void
add_table (Builder *self, Pairing *pairing)
{
  const GnPanelTable *first = pairing->first;
  GnPanelEvaluator *evaluator = g_ptr_array_index (self->evaluators, pairing->first_run);
  g_autofree char *panel_id = g_strdup_printf ("%u", first->panel_id / 100);
  GnReportTable *table = g_new (GnReportTable, 1);
  gboolean is_wanted;

  *table = (GnReportTable){
    .kind = first->kind,
    .id = gn_panel_evaluator_get_id (evaluator, first),
    .title = gn_panel_evaluator_spell (evaluator, first->title),
    .panel_id = g_string_chunk_insert_const (self->report->strings, panel_id),
    .panel_title = first->panel_title,
    .name_title = first->name_title,
    .is_per_channel = first->repeat != NULL,
    .is_columnwise = first->is_columnwise,
    .columns = g_array_new (FALSE, FALSE, sizeof (GnReportColumn)),
    .rows = g_array_new (FALSE, FALSE, sizeof (GnReportRow)),
  };
  g_array_set_clear_func (table->rows, clear_row);

  if (table->kind == GN_PANEL_TABLE_METRICS)
    {
      add_rows (self, pairing, table);
      is_wanted = table->rows->len > 0;
    }
  else
    is_wanted =
        is_in_blocks (self, table->id) && self->words[0] == NULL && !self->query->only_moved;

  if (is_wanted)
    g_ptr_array_add (self->report->tables, table);
  else
    free_table (table);
}

GnMetricReport *
gn_metric_report_new (GArray *runs, const GnReportQuery *query, GCancellable *cancellable,
                      GError **error)
{
  g_autoptr (GnMetricReport) self = g_object_new (GN_TYPE_METRIC_REPORT, NULL);
  g_autoptr (GPtrArray) pairings = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GPtrArray) evaluators =
      g_ptr_array_new_with_free_func ((GDestroyNotify) gn_panel_evaluator_free);
  g_autofree char *search = g_utf8_casefold (query->search != NULL ? query->search : "", -1);
  g_auto (GStrv) words = g_strsplit (g_strstrip (search), " ", -1);
  Builder builder = { self, query, cancellable, runs->len, evaluators, words };

  self->runs = g_array_ref (runs);
  self->baseline = query->baseline;
  for (guint i = 0; i < runs->len; i++)
    {
      g_ptr_array_add (evaluators, gn_panel_evaluator_new (&g_array_index (runs, GnFilteredRun, i),
                                                           query->normalization, self->strings,
                                                           self->problems));
      pair_tables_of (&builder, pairings, gn_metric_report_get_nth_run (self, i));
    }
  g_ptr_array_sort (pairings, compare_panels);
  for (guint i = 0; i < pairings->len; i++)
    add_table (&builder, g_ptr_array_index (pairings, i));

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}

gboolean
gn_report_id_is_within (const char *id, const char *block)
{
  gsize length = strlen (block);

  return strncmp (id, block, length) == 0 && (id[length] == '\0' || id[length] == '.');
}

const GnFilteredRun *
gn_metric_report_get_runs (GnMetricReport *self, guint *n_runs)
{
  *n_runs = self->runs->len;
  return &g_array_index (self->runs, GnFilteredRun, 0);
}

guint
gn_metric_report_get_baseline (GnMetricReport *self)
{
  return self->baseline;
}

guint
gn_metric_report_get_nth_run (GnMetricReport *self, guint place)
{
  guint baseline = gn_metric_report_get_baseline (self);

  return place == 0 ? baseline : place - (place <= baseline);
}

GPtrArray *
gn_metric_report_get_tables (GnMetricReport *self)
{
  return self->tables;
}

GPtrArray *
gn_metric_report_get_problems (GnMetricReport *self)
{
  return self->problems;
}
