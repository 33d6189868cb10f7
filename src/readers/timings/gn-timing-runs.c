#include "config.h"

#include "readers/timings/gn-timing-runs.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/compare/gn-repeats.h"
#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "model/breakdown/gn-breakdown.h"
#include "model/tree/gn-call-tree.h"

/* The name of the only stage, and of its share if the table has no parts. It is data. */
#define STAGE "time"
#define MAX_WARNINGS 5

/* What the rows that are equal but for their times have in common. */
typedef struct
{
  const GnTimingCell *cells; /* of the first */
  char *series;
  guint series_number, number; /* in the order of the file */
  guint ranks, threads;
  GPtrArray *repeats; /* GnBreakdown */
  GHashTable *n_seen; /* with a row for each part: how many each name has had */
} Setting;

typedef struct
{
  GnJob *job;
  const GnTimingTable *table;
  gboolean *varies; /* by column */
  GPtrArray *settings;
  GHashTable *by_key, *series_numbers;
} Maker;

static void
setting_free (gpointer data)
{
  Setting *self = data;

  g_free (self->series);
  g_ptr_array_unref (self->repeats);
  g_hash_table_unref (self->n_seen);
  g_free (self);
}

static gboolean
is_setting (GnTimingRole role)
{
  return role < GN_N_TIMING_COUNTS || (role >= GN_TIMING_SERIES && role <= GN_TIMING_OTHER);
}

/* Returns: (transfer full): the same for a number, however the table was saved */
static char *
spell_cell (const GnTimingHeading *column, const GnTimingCell *cell)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (isnan (cell->value) || cell->has_unit)
    return g_strdup (cell->text);
  if (column->role == GN_TIMING_OTHER)
    return g_strdelimit (g_strdup (cell->text), ",", '.');
  return g_strdup (g_ascii_formatd (number, sizeof number, "%.15g", cell->value));
}

/* Returns: FALSE unless the row has a count of cores, or of something to stand for them */
static gboolean
count_cores (const GnTimingTable *table, Setting *setting)
{
  guint64 n[GN_N_TIMING_COUNTS] = { 0 }, ranks, threads, cores;

  for (guint i = table->n_columns; i-- > 0;)
    if (table->columns[i].role < GN_N_TIMING_COUNTS && setting->cells[i].value > 0)
      n[table->columns[i].role] = (guint64) setting->cells[i].value;
  cores = n[GN_TIMING_CORES];
  threads = n[GN_TIMING_THREADS];
  ranks = n[GN_TIMING_RANKS] > 0 ? n[GN_TIMING_RANKS]
                                 : n[GN_TIMING_NODES] * n[GN_TIMING_RANKS_PER_NODE];

  if (cores > 0 && ranks > 0 && cores % ranks == 0)
    threads = cores > ranks ? cores / ranks : MIN (threads, 1);
  else if (cores > 0)
    {
      threads = threads > 0 && cores % threads == 0 ? threads : 0;
      ranks = cores / MAX (threads, 1);
    }
  else if (ranks == 0)
    ranks = MAX (MAX (n[GN_TIMING_GPUS], n[GN_TIMING_NODES]), threads > 0);
  setting->ranks = (guint) ranks;
  setting->threads = (guint) threads;
  return ranks > 0 && ranks < GN_MAX_RANKS;
}

static void
append_item (GString *list, const char *item)
{
  g_string_append (g_string_append (list, list->len > 0 && *item != '\0' ? ", " : ""), item);
}

/* @version: (nullable): the series that the time's heading names
 * Returns: (transfer none) (nullable): NULL if the row has no cores */
static Setting *
ensure_setting (Maker *self, const GnTimingCell *cells, const char *version)
{
  g_autoptr (GString) key = g_string_new (version);
  g_autoptr (GString) series = g_string_new (NULL);
  Setting fresh = { cells, .number = self->settings->len }, *setting;

  for (guint i = 0; i < self->table->n_columns; i++)
    if (self->varies[i])
      {
        g_autofree char *text = spell_cell (&self->table->columns[i], &cells[i]);

        g_string_append (g_string_append_c (key, '\x1f'), text);
        if (self->table->columns[i].role == GN_TIMING_SERIES)
          append_item (series, *text != '\0' ? text : "–");
      }
  if ((setting = g_hash_table_lookup (self->by_key, key->str)) != NULL ||
      !count_cores (self->table, &fresh))
    return setting;

  append_item (series, version != NULL ? version : "");
  fresh.series = g_strdup (series->str);
  if (!g_hash_table_contains (self->series_numbers, fresh.series))
    g_hash_table_insert (self->series_numbers, fresh.series, GUINT_TO_POINTER (fresh.number));
  fresh.series_number = GPOINTER_TO_UINT (g_hash_table_lookup (self->series_numbers, fresh.series));
  fresh.repeats = g_ptr_array_new_with_free_func (g_object_unref);
  fresh.n_seen = g_hash_table_new (g_str_hash, g_str_equal);
  *(setting = g_new (Setting, 1)) = fresh;
  g_ptr_array_add (self->settings, setting);
  g_hash_table_insert (self->by_key, g_strdup (key->str), setting);
  return setting;
}

/* @index: at most the number that @setting has. Returns: (transfer none) */
static GnStage *
ensure_repeat (Setting *setting, guint index)
{
  if (index == setting->repeats->len)
    g_ptr_array_add (setting->repeats, gn_breakdown_new (0));
  return gn_breakdown_ensure_stage (setting->repeats->pdata[index], STAGE);
}

static void
add_part (GnStage *stage, const char *name, double seconds)
{
  GnShare *share = gn_stage_ensure_share (stage, name);

  share->seconds = gn_add_known (share->seconds, seconds);
}

/* A part that comes again starts the next repeat. */
static void
add_named_part (Setting *setting, const char *name, double seconds)
{
  guint index = GPOINTER_TO_UINT (g_hash_table_lookup (setting->n_seen, name));
  GnStage *stage = ensure_repeat (setting, index);
  g_auto (GnTimingHeading) heading = { 0 };

  g_hash_table_insert (setting->n_seen, (char *) name, GUINT_TO_POINTER (index + 1));
  gn_timing_heading_init (&heading, name, FALSE);
  if (heading.role == GN_TIMING_TOTAL || *name == '\0' || gn_csv_same_heading (name, "all") ||
      gn_csv_same_heading (name, "sum"))
    stage->seconds = seconds;
  else
    add_part (stage, name, seconds);
}

/* Returns: FALSE if the row has no cores, or no time in @column, which is -1 for its parts */
static gboolean
add_time (Maker *self, const GnTimingCell *cells, int column)
{
  const GnTimingTable *table = self->table;
  const GnTimingHeading *heading = column >= 0 ? &table->columns[column] : NULL;
  int part_name = gn_timing_table_find (table, GN_TIMING_PART_NAME);
  gboolean has_time = column >= 0 && !isnan (cells[column].value), has_failed = FALSE;
  Setting *setting;
  GnStage *stage;

  /* An empty part took no time, but the sum of a run with a failed one is not its time. */
  for (guint i = 0; column < 0 && i < table->n_columns; i++)
    if (table->columns[i].role == GN_TIMING_PART)
      {
        has_time |= !isnan (cells[i].value);
        has_failed |= isnan (cells[i].value) && *cells[i].text != '\0' && *cells[i].text != '-';
      }
  if (!has_time || has_failed)
    return FALSE;
  setting = ensure_setting (
      self, cells, heading != NULL && heading->role == GN_TIMING_VERSION ? heading->name : NULL);
  if (setting != NULL && part_name >= 0)
    add_named_part (setting, cells[part_name].text, cells[column].value);
  if (setting == NULL || part_name >= 0)
    return setting != NULL;

  stage = ensure_repeat (setting, setting->repeats->len);
  stage->seconds = column >= 0 ? cells[column].value : NAN;
  for (guint i = 0; i < table->n_columns; i++)
    if (table->columns[i].role == GN_TIMING_PART && !isnan (cells[i].value))
      add_part (stage, table->columns[i].name, cells[i].value);
  return TRUE;
}

static void
add_row (Maker *self, guint row)
{
  const GnTimingTable *table = self->table;
  const GnTimingCell *cells = gn_timing_table_get_row (table, row);
  gboolean has_wholes = FALSE, is_added = FALSE, is_lost = FALSE;
  GError *failure = NULL;

  for (guint i = 0; i < table->n_columns; i++)
    if (gn_timing_role_is_time (table->columns[i].role) && table->columns[i].role != GN_TIMING_PART)
      {
        has_wholes = TRUE;
        if (add_time (self, cells, (int) i))
          is_added = TRUE;
        else
          is_lost |= *cells[i].text != '\0';
      }
  if (!has_wholes)
    is_added = add_time (self, cells, -1);
  if ((is_added && !is_lost) || self->job->failures->len >= MAX_WARNINGS)
    return;
  gn_input_fail (&failure, GN_INPUT_ERROR_NO_DATA, self->job->source,
                 g_array_index (table->lines, guint64, row),
                 _ ("A run without a time or without a count of cores was left out"));
  g_ptr_array_add (self->job->failures, failure);
}

static void
finish_stage (GnStage *stage)
{
  double sum = 0;

  if (stage->shares->len == 0)
    add_part (stage, STAGE, stage->seconds);
  for (guint i = 0; i < stage->shares->len; i++)
    sum += ((GnShare *) stage->shares->pdata[i])->seconds;
  if (isnan (stage->seconds))
    stage->seconds = sum;
  stage->measured_percent = sum < stage->seconds * (1 - 1e-9) ? 100 * sum / stage->seconds : NAN;
  for (guint i = 0; i < stage->shares->len; i++)
    {
      GnShare *share = stage->shares->pdata[i];

      share->percent = 100 * share->seconds / stage->seconds;
    }
}

/* The title has the series, the counts that vary, and then the other settings that do. */
static void
describe (Maker *self, const Setting *setting, GnRun *run)
{
  g_autoptr (GString) title = g_string_new (setting->series);
  g_autoptr (GString) others = g_string_new (NULL);
  g_autoptr (GString) problem = g_string_new (NULL);

  if (*setting->series != '\0')
    gn_run_add_fact (run, GN_FACT_SERIES, setting->series);
  for (guint i = 0; i < self->table->n_columns; i++)
    {
      const GnTimingHeading *column = &self->table->columns[i];
      g_autofree char *value = spell_cell (column, &setting->cells[i]);
      g_autofree char *name = g_ascii_strdown (column->name + strspn (column->name, "# "), -1);
      gboolean is_count = column->role < GN_N_TIMING_COUNTS;
      g_autofree char *item = g_strjoin (" ", name, value, NULL);

      if (!is_setting (column->role) || *value == '\0')
        continue;
      if (self->varies[i] && column->is_problem)
        append_item (problem, item);
      if (self->varies[i] && column->role != GN_TIMING_SERIES)
        append_item (is_count ? title : others, item);
      if (column->role > GN_TIMING_CORES && *name != '\0' && gn_run_get_fact (run, name) == NULL)
        gn_run_add_fact (run, name, value);
    }
  if (problem->len > 0 && gn_run_get_fact (run, GN_FACT_PROBLEM) == NULL)
    gn_run_add_fact (run, GN_FACT_PROBLEM, problem->str);
  append_item (title, others->str);
  if (title->len > 0)
    gn_run_set_title (run, title->str);
}

/* Returns: (transfer full) */
static GnRun *
make_run (Maker *self, const Setting *setting)
{
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func (g_object_unref);
  GnRun *mean;

  for (guint i = 0; i < setting->repeats->len; i++)
    {
      GnRun *run = gn_run_new (self->job->reader->id, self->job->source);

      finish_stage (gn_breakdown_ensure_stage (setting->repeats->pdata[i], STAGE));
      gn_run_take_part (run, g_object_ref (setting->repeats->pdata[i]));
      gn_run_set_parallelism (run, setting->ranks, setting->threads);
      describe (self, setting, run);
      g_ptr_array_add (runs, run);
    }
  if (runs->len == 1)
    return g_object_ref (runs->pdata[0]);
  mean = gn_repeats_merge (runs);
  /* The percents of the mean times are not the mean percents. */
  finish_stage (gn_breakdown_ensure_stage (gn_run_get_breakdown (mean), STAGE));
  return mean;
}

/* The first run is the baseline, so each series starts from its fewest cores. */
static int
compare_settings (gconstpointer left, gconstpointer right)
{
  const Setting *a = *(Setting *const *) left, *b = *(Setting *const *) right;
  guint64 a_cores = (guint64) a->ranks * MAX (a->threads, 1);
  guint64 b_cores = (guint64) b->ranks * MAX (b->threads, 1);

  if (a->series_number != b->series_number)
    return GN_COMPARE (a->series_number, b->series_number);
  return a_cores != b_cores ? GN_COMPARE (a_cores, b_cores) : GN_COMPARE (a->number, b->number);
}

gboolean
gn_timing_add_runs (GnJob *job, const GnTimingTable *table, GError **error)
{
  g_autofree gboolean *varies = g_new0 (gboolean, table->n_columns);
  g_autoptr (GPtrArray) settings = g_ptr_array_new_with_free_func (setting_free);
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) series_numbers = g_hash_table_new (g_str_hash, g_str_equal);
  Maker self = { job, table, varies, settings, by_key, series_numbers };

  for (guint row = 1; row < table->lines->len; row++)
    for (guint i = 0; i < table->n_columns; i++)
      varies[i] |= is_setting (table->columns[i].role) &&
                   !g_str_equal (gn_timing_table_get_row (table, row)[i].text,
                                 gn_timing_table_get_row (table, 0)[i].text);
  for (guint row = 0; row < table->lines->len; row++)
    {
      add_row (&self, row);
      if (settings->len > GN_MAX_TIMING_RUNS)
        return gn_input_fail (
            error, GN_INPUT_ERROR_LIMIT, job->source, g_array_index (table->lines, guint64, row),
            _ ("A table of timings may have at most %d different runs"), GN_MAX_TIMING_RUNS);
    }
  g_ptr_array_sort (settings, compare_settings);
  for (guint i = 0; i < settings->len; i++)
    g_ptr_array_add (job->runs, make_run (&self, settings->pdata[i]));
  return TRUE;
}
