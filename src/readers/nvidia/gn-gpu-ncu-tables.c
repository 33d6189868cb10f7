/* Nsight Compute's CSV: a row per launch and metric, the same summarised by kernel, or a row per
 * launch with a column per metric. Values become base units.
 */

#include "config.h"

#include "io/parsers/gn-date.h"
#include "readers/nvidia/gn-gpu-table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "io/parsers/gn-number.h"

/* The best first. */
static const char *const duration_metrics[] = { "gpu__time_duration.sum", "Duration",
                                                "gpu__time_active.avg" };

static const char *const identifying_columns[] = { "ID",        "Process ID", "Kernel Name",
                                                   "Grid Size", "Block Size", "Device" };

/* Or, in a summary, all launches of one kernel and size. */
typedef struct
{
  GnDispatch dispatch;
  double calls;
  guint rank; /* of the metric that gave the duration */
} Launch;

typedef struct
{
  GnGpuTable *table;
  int id, kernel, device, invocations, date, section;
  guint first_launch; /* among the dispatches of the log */
  int identity[G_N_ELEMENTS (identifying_columns)];
  GArray *launches;
  GHashTable *index; /* from the identifying cells to a launch's place plus one */
  GString *key;
  GHashTable *paired; /* the names that have come with a second unit */
} Ncu;

/* Letter case may have been lost, but there are neither millibytes nor megaseconds.
 * Returns: the base unit of a lower-case @word, with the multiplier in @factor */
static const char *
reduce_word (const char *word, double *factor)
{
  static const struct
  {
    const char *word, *base, *prefixes;
    int direction;
  } bases[] = {
    { "byte", "B", "kmgt", 1 }, { "bytes", "B", "kmgt", 1 },  { "b", "B", "kmgt", 1 },
    { "hz", "Hz", "kmgt", 1 },  { "second", "s", "mun", -1 }, { "s", "s", "mun", -1 },
    { "sm", "SM", "" },         { "tpc", "TPC", "" },
  };

  *factor = 1;
  for (gsize i = 0; i < G_N_ELEMENTS (bases) && *word != '\0'; i++)
    {
      const char *prefix = strchr (bases[i].prefixes, *word);

      if (g_str_equal (word, bases[i].word))
        return bases[i].base;
      if (prefix != NULL && g_str_equal (word + 1, bases[i].word))
        {
          *factor = pow (1000, (double) (prefix - bases[i].prefixes + 1) * bases[i].direction);
          return bases[i].base;
        }
    }
  return word;
}

/* Returns: (transfer full): the base unit of @unit, whatever its letter case and blanks */
static char *
reduce_unit (const char *unit, double *factor)
{
  g_autofree char *plain = g_malloc (strlen (unit) + 1);
  char *end = plain, *slash;
  const char *base, *per;
  double divisor;

  for (; *unit != '\0'; unit++)
    if (*unit != ' ')
      *end++ = g_ascii_tolower (*unit);
  *end = '\0';

  slash = strchr (plain, '/');
  if (slash == NULL)
    return g_strdup (reduce_word (plain, factor));
  *slash = '\0';
  base = reduce_word (plain, factor);
  per = reduce_word (slash + 1, &divisor);
  *factor /= divisor;
  return g_strconcat (base, "/", per, NULL);
}

static void
ncu_init (Ncu *self, GnGpuTable *table, const GnCsvRow *header)
{
  self->table = table;
  self->id = gn_csv_row_find (header, "ID");
  self->kernel = gn_csv_row_find (header, "Kernel Name");
  self->device = gn_csv_row_find (header, "Device");
  self->invocations = gn_csv_row_find (header, "Invocations");
  self->date = gn_csv_row_find (header, "Kernel Time");
  self->section = gn_csv_row_find (header, "Section Name");
  gn_kernels_get_dispatches (table->log->launches, &self->first_launch);
  if (table->log->streams != NULL && table->log->details == NULL)
    table->log->details = gn_ncu_details_new (table->log->counted);
  for (gsize i = 0; i < G_N_ELEMENTS (identifying_columns); i++)
    self->identity[i] = gn_csv_row_find (header, identifying_columns[i]);
  self->launches = g_array_new (FALSE, FALSE, sizeof (Launch));
  self->index = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->key = g_string_new (NULL);
  self->paired = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  table->log->is_replayed = TRUE;
}

static void
ncu_finish (Ncu *self)
{
  GnGpuLog *log = self->table->log;
  guint n;
  const GnKernel *kernels = gn_kernels_get_kernels (log->counted, &n);

  for (guint i = 0; i < self->launches->len && self->table->error == NULL; i++)
    {
      Launch *launch = &g_array_index (self->launches, Launch, i);
      const char *name = kernels[launch->dispatch.kernel].name;

      if (self->invocations < 0)
        {
          launch->dispatch.kernel = gn_kernels_ensure (log->launches, name);
          gn_kernels_add_dispatch (log->launches, &launch->dispatch);
        }
      else if (!isnan (launch->dispatch.duration_s))
        gn_gpu_add_total (log->totals, name, launch->calls,
                          launch->calls * launch->dispatch.duration_s, NAN);
    }
  g_array_unref (self->launches);
  g_hash_table_unref (self->index);
  g_string_free (self->key, TRUE);
  g_hash_table_unref (self->paired);
}

static void
add_launch (Ncu *self, const GnCsvRow *row)
{
  const char *id = gn_csv_row_get (row, self->id), *device = gn_csv_row_get (row, self->device);
  Launch launch = { { self->launches->len, 0, GN_NONE, NAN, NAN }, 1, GN_NONE };
  guint64 number;

  launch.dispatch.kernel =
      gn_kernels_ensure (self->table->log->counted, gn_csv_row_get (row, self->kernel));
  if (gn_parse_uint64 (id, strlen (id), &number))
    launch.dispatch.id = number;
  if (gn_parse_uint64 (device, strlen (device), &number))
    launch.dispatch.gpu = MIN (number, GN_NONE);
  if (self->invocations >= 0)
    launch.calls = gn_gpu_table_get_amount (self->table, row, self->invocations);
  if (self->launches->len == 0 && self->table->log->date == NULL)
    self->table->log->date = gn_parse_date (gn_csv_row_get (row, self->date));
  g_array_append_val (self->launches, launch);
}

static Launch *
ensure_launch (Ncu *self, const GnCsvRow *row)
{
  guint place;

  g_string_truncate (self->key, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (self->identity); i++)
    g_string_append_c (g_string_append (self->key, gn_csv_row_get (row, self->identity[i])), '\n');
  place = GPOINTER_TO_UINT (g_hash_table_lookup (self->index, self->key->str));
  if (place == 0)
    {
      add_launch (self, row);
      place = self->launches->len;
      g_hash_table_insert (self->index, g_strdup (self->key->str), GUINT_TO_POINTER (place));
    }
  return &g_array_index (self->launches, Launch, place - 1);
}

static gboolean
is_metric_name (const char *heading)
{
  return strstr (heading, "__") != NULL;
}

/* Sections use one label for a percentage and for a rate, such as Memory Throughput. Any other
 * second unit is a surprise. */
static void
note_second_unit (Ncu *self, const GnCsvRow *row, const char *name, const char *first,
                  const char *unit)
{
  gboolean is_pair =
      !is_metric_name (name) && (g_str_equal (first, "%") || g_str_equal (unit, "%"));
  g_autofree char *cause = NULL;

  if (g_hash_table_add (self->paired, g_strdup (name)) && is_pair)
    return;
  cause = g_strdup_printf (_ ("“%s” has another unit here, “%s”, and counts as another metric"),
                           name, unit);
  gn_gpu_log_warn (self->table->log, row->line, cause);
}

static guint32
ensure_counter (Ncu *self, const GnCsvRow *row, const char *name, const char *unit)
{
  GnKernels *kernels = self->table->log->counted;
  guint32 counter = gn_kernels_ensure_counter (kernels, name, unit, "");
  guint n_counters;
  const char *first = gn_kernels_get_counters (kernels, &n_counters)[counter].unit;
  g_autofree char *longer = NULL;

  if (g_str_equal (first, unit))
    return counter;
  longer = g_strdup_printf ("%s [%s]", name, unit);
  counter = gn_kernels_ensure_counter (kernels, longer, unit, "");
  if (counter == n_counters)
    note_second_unit (self, row, name, first, unit);
  return counter;
}

/* Some values are words, such as "n/a" and "CachePreferNone". Returns: NaN for those */
static double
get_value (Ncu *self, const GnCsvRow *row, int column, const char *unit)
{
  g_autoptr (GError) error = NULL;
  double value;

  if (gn_csv_get_number (self->table->csv, column, &value, *unit != '\0' ? &error : NULL))
    return value;
  if (error != NULL && strcasestr (row->cells[column], "n/a") == NULL)
    gn_gpu_log_take_warning (self->table->log, g_strdup (error->message));
  return NAN;
}

/* Returns: its index among the dispatches of the log, or GN_NONE in a summary */
static guint32
place_launch (const Ncu *self, const Launch *launch)
{
  return self->invocations < 0
             ? self->first_launch + (guint32) (launch - &g_array_index (self->launches, Launch, 0))
             : GN_NONE;
}

static void
add_metric (Ncu *self, Launch *launch, const char *name, const char *unit, const GnCsvRow *row,
            int column)
{
  GnKernels *counted = self->table->log->counted;
  g_autofree char *base = NULL;
  double value = get_value (self, row, column, unit), factor;
  GnNcuDetails *details = self->table->log->details;
  guint32 counter;

  if (!isfinite (value))
    return;
  base = reduce_unit (unit, &factor);
  counter = ensure_counter (self, row, name, base);
  gn_kernels_add_value (counted, counter, launch->dispatch.kernel, value * factor, launch->calls);
  if (details != NULL)
    gn_ncu_details_add_value (details, place_launch (self, launch),
                              gn_csv_row_get (row, self->section), name, counter, value * factor);

  for (guint rank = 0; rank < MIN (G_N_ELEMENTS (duration_metrics), launch->rank); rank++)
    if (g_ascii_strcasecmp (name, duration_metrics[rank]) == 0)
      {
        launch->rank = rank;
        launch->dispatch.duration_s =
            gn_gpu_table_get_amount (self->table, row, column) *
            (strcmp (base, "s") == 0 ? factor
                                     : gn_gpu_table_get_seconds_per (self->table, row, unit));
      }
}

static int
find_value (const GnCsvRow *header)
{
  int column = gn_csv_row_find (header, "Metric Value");

  return column >= 0 ? column : gn_csv_row_find (header, "Average");
}

static gboolean
is_long_header (const GnCsvRow *row)
{
  return gn_csv_row_find (row, "Kernel Name") >= 0 && gn_csv_row_find (row, "Metric Name") >= 0 &&
         gn_csv_row_find (row, "Metric Unit") >= 0 && find_value (row) >= 0;
}

typedef struct
{
  int text, kind, speedup, speedup_kind;
} RuleColumns;

static void
add_advice (Ncu *self, const GnCsvRow *row, const RuleColumns *columns)
{
  const Launch *launch = ensure_launch (self, row);
  const char *kind = gn_csv_row_get (row, columns->kind);
  GnKernelAdvice advice = {
    .kernel = launch->dispatch.kernel,
    .row = place_launch (self, launch),
    .text = gn_csv_row_get (row, columns->text),
    .is_remark = g_ascii_strcasecmp (kind, "INF") == 0 || g_ascii_strcasecmp (kind, "OK") == 0,
    .speedup_percent = NAN,
  };

  /* A local speedup is of one unit of the GPU, and says nothing of the kernel's time. */
  if (g_ascii_strcasecmp (gn_csv_row_get (row, columns->speedup_kind), "global") == 0 &&
      *gn_csv_row_get (row, columns->speedup) != '\0')
    advice.speedup_percent = get_value (self, row, columns->speedup, "");
  gn_ncu_details_add_advice (self->table->log->details, &advice);
}

static void
read_long (GnGpuTable *table, const GnCsvRow *header)
{
  int name = gn_csv_row_find (header, "Metric Name");
  int unit = gn_csv_row_find (header, "Metric Unit");
  int value = find_value (header);
  RuleColumns rule = { gn_csv_row_find (header, "Rule Description"),
                       gn_csv_row_find (header, "Rule Type"),
                       gn_csv_row_find (header, "Estimated Speedup"),
                       gn_csv_row_find (header, "Estimated Speedup Type") };
  const GnCsvRow *row;
  Ncu ncu;

  ncu_init (&ncu, table, header);
  table->n_needed = MAX (name, value) + 1;
  while ((row = gn_gpu_table_next (table)) != NULL)
    if (row->lengths[name] > 0)
      add_metric (&ncu, ensure_launch (&ncu, row), row->cells[name], gn_csv_row_get (row, unit),
                  row, value);
    else if (table->log->details != NULL && *gn_csv_row_get (row, rule.text) != '\0')
      add_advice (&ncu, row, &rule);
  ncu_finish (&ncu);
}

static gboolean
is_wide_header (const GnCsvRow *row)
{
  if (gn_csv_row_find (row, "Kernel Name") < 0 || gn_csv_row_find (row, "Process ID") < 0)
    return FALSE;
  for (guint i = 0; i < row->n_cells; i++)
    if (is_metric_name (row->cells[i]))
      return TRUE;
  return FALSE;
}

static void
read_wide (GnGpuTable *table, const GnCsvRow *header)
{
  g_auto (GStrv) names = gn_csv_row_dup_cells (header, header->n_cells);
  g_auto (GStrv) units = NULL;
  const GnCsvRow *row;
  Ncu ncu;

  ncu_init (&ncu, table, header);
  while ((row = gn_gpu_table_next (table)) != NULL)
    if (row->lengths[ncu.kernel] > 0)
      {
        Launch *launch = ensure_launch (&ncu, row);

        for (guint i = 0; names[i] != NULL; i++)
          if (is_metric_name (names[i]))
            add_metric (&ncu, launch, names[i], units != NULL ? units[i] : "", row, i);
      }
    else if (units == NULL)
      units = gn_csv_row_dup_cells (row, row->n_cells);
  ncu_finish (&ncu);
}

const GnGpuTableKind gn_ncu_long_table = { GN_GPU_HINT_COUNTERS, is_long_header, read_long };
const GnGpuTableKind gn_ncu_wide_table = { GN_GPU_HINT_COUNTERS, is_wide_header, read_wide };
