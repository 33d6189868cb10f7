/* The files that version 3.11 writes for each pass and process, as KIND_PASS_PID.csv.gz: its
 * kernels, GPUs, dispatches and counters, which refer to one another by ids of that process.
 */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>

#include "io/gn-input-error.h"

/* Each list of headings begins with the key of its table. */
static const char *const symbol_headings[] = { "kernel_id", "kernel_name", NULL };
static const char *const agent_headings[] = { "node_id", NULL };
static const char *const launch_headings[] = { "dispatch_id",     "kernel_id",     "gpu_id",
                                               "start_timestamp", "end_timestamp", NULL };
static const char *const counter_headings[] = { "dispatch_id", "counter_name", "counter_value",
                                                NULL };

enum
{
  KEY,
  SYMBOL_NAME = 1,
  LAUNCH_KERNEL = 1,
  LAUNCH_GPU,
  LAUNCH_START,
  LAUNCH_END,
  COUNTER_NAME = 1,
  COUNTER_VALUE,
  MAX_HEADINGS = 5,
};

/* What formulas can use besides the counters. The sizes begin with those that a join compares. */
static const char *const register_names[] = { "Arch_VGPR", "Accum_VGPR", "SGPR" };
static const char *const size_names[] = { "Grid_Size", "Workgroup_Size", "LDS_Per_Workgroup",
                                          "Scratch_Per_Workitem" };

typedef struct
{
  guint64 id;
  char *name;
  double registers[G_N_ELEMENTS (register_names)];
} Symbol;

typedef struct
{
  guint column;
  double value;
} Total;

typedef struct
{
  GnDispatch dispatch;
  const Symbol *symbol;
  double nanoseconds;
  double sizes[G_N_ELEMENTS (size_names)];
  GArray *totals; /* Total */
} Launch;

typedef struct
{
  GnRocprofPass *pass;
  GHashTable *symbols;  /* by id */
  GArray *nodes;        /* guint64: of the GPUs */
  GHashTable *launches; /* by id */
  const char *file;     /* of the counters */

  /* Of the table at hand. */
  GnRocprofTable *table;
  int columns[MAX_HEADINGS];
} Process;

typedef gboolean (*RowFunc) (Process *self, const GnCsvRow *row, guint64 key, GError **error);

static void
free_symbol (gpointer data)
{
  g_free (((Symbol *) data)->name);
  g_free (data);
}

static void
free_launch (gpointer data)
{
  g_array_unref (((Launch *) data)->totals);
  g_free (data);
}

static gboolean
has_headings (const GnCsvRow *row, gpointer data)
{
  for (const char *const *heading = data; *heading != NULL; heading++)
    if (gn_csv_row_find (row, *heading) < 0)
      return FALSE;
  return TRUE;
}

static gboolean
read_table (Process *self, GnSource *source, const char *const *headings, RowFunc read_row,
            GError **error)
{
  g_autofree char *expected = g_strjoinv (", ", (char **) headings);
  g_autoptr (GnRocprofTable) table = gn_rocprof_table_open (source, self->pass->run, has_headings,
                                                            (gpointer) headings, expected, error);
  const GnCsvRow *row;
  guint64 key;

  if (table == NULL)
    return FALSE;
  self->table = table;
  for (guint i = 0; headings[i] != NULL; i++)
    self->columns[i] = gn_rocprof_table_find (table, headings[i]);

  while ((row = gn_rocprof_table_next (table)) != NULL)
    if (!gn_rocprof_table_get_whole (table, row, self->columns[KEY], &key, error) ||
        !read_row (self, row, key, error))
      return FALSE;
  /* A process may have launched nothing. But a cut file may have only a part of a counter. */
  return gn_check_failure (table->error, error) && gn_rocprof_table_check (table, 1, error);
}

static gboolean
get_named_numbers (Process *self, const char *const *names, guint n, double *values, GError **error)
{
  for (guint i = 0; i < n; i++)
    {
      int column = gn_rocprof_table_find (self->table, names[i]);

      values[i] = NAN;
      if (column >= 0 && !gn_csv_get_number (self->table->csv, column, &values[i], error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_symbol (Process *self, const GnCsvRow *row, guint64 key, GError **error)
{
  Symbol *symbol = g_new (Symbol, 1);

  *symbol = (Symbol){ key, g_strdup (row->cells[self->columns[SYMBOL_NAME]]) };
  g_hash_table_replace (self->symbols, &symbol->id, symbol);
  return get_named_numbers (self, register_names, G_N_ELEMENTS (register_names), symbol->registers,
                            error);
}

static gboolean
read_agent (Process *self, const GnCsvRow *row, guint64 key, GError **error)
{
  g_array_append_val (self->nodes, key);
  return TRUE;
}

/* Returns: the place of @node among the GPUs, or GN_NONE */
static guint32
number_gpu (Process *self, guint64 node)
{
  gboolean is_known = FALSE;
  guint32 n_before = 0;

  for (guint i = 0; i < self->nodes->len; i++)
    {
      is_known |= g_array_index (self->nodes, guint64, i) == node;
      n_before += g_array_index (self->nodes, guint64, i) < node;
    }
  return is_known ? n_before : GN_NONE;
}

static gboolean
refuse_id (Process *self, const GnCsvRow *row, int column, GError **error)
{
  return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->table->name, row->line,
                        _ ("The other files of this process do not have the %s %s"),
                        (char *) g_ptr_array_index (self->table->columns, column),
                        row->cells[column]);
}

static gboolean
read_launch (Process *self, const GnCsvRow *row, guint64 key, GError **error)
{
  Launch *launch = g_new0 (Launch, 1);
  guint64 kernel, node;

  launch->dispatch.id = key;
  launch->totals = g_array_new (FALSE, FALSE, sizeof (Total));
  g_hash_table_replace (self->launches, &launch->dispatch.id, launch);
  if (!gn_rocprof_table_get_whole (self->table, row, self->columns[LAUNCH_KERNEL], &kernel,
                                   error) ||
      !gn_rocprof_table_get_whole (self->table, row, self->columns[LAUNCH_GPU], &node, error))
    return FALSE;

  launch->dispatch.gpu = number_gpu (self, node);
  launch->symbol = g_hash_table_lookup (self->symbols, &kernel);
  if (launch->symbol == NULL)
    return refuse_id (self, row, self->columns[LAUNCH_KERNEL], error);
  return get_named_numbers (self, size_names, G_N_ELEMENTS (size_names), launch->sizes, error) &&
         gn_rocprof_table_get_times (self->table, row, self->columns[LAUNCH_START],
                                     self->columns[LAUNCH_END], &self->pass->clock,
                                     &launch->dispatch.start_s, &launch->nanoseconds, error);
}

/* A counter has a row for each of the units that count it. */
static gboolean
read_counter (Process *self, const GnCsvRow *row, guint64 key, GError **error)
{
  Launch *launch = g_hash_table_lookup (self->launches, &key);
  Total part = { gn_pass_join_ensure_column (self->pass->join,
                                             row->cells[self->columns[COUNTER_NAME]]) };

  if (launch == NULL)
    return refuse_id (self, row, self->columns[KEY], error);
  if (!gn_csv_get_number (self->table->csv, self->columns[COUNTER_VALUE], &part.value, error))
    return FALSE;

  if (launch->totals->len > 0 &&
      g_array_index (launch->totals, Total, launch->totals->len - 1).column == part.column)
    g_array_index (launch->totals, Total, launch->totals->len - 1).value += part.value;
  else
    g_array_append_val (launch->totals, part);
  return TRUE;
}

static gboolean
set_named (Process *self, GnJoinedDispatch *dispatch, const char *const *names,
           const double *values, guint n, GError **error)
{
  GnPassJoin *join = self->pass->join;

  for (guint i = 0; i < n; i++)
    if (!gn_pass_join_set (join, dispatch, gn_pass_join_ensure_column (join, names[i]), values[i],
                           self->file, 0, error))
      return FALSE;
  return TRUE;
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const Total *) a)->column, ((const Total *) b)->column);
}

static gboolean
join_launch (Process *self, Launch *launch, GError **error)
{
  GnDispatch dispatch = launch->dispatch;
  GnJoinedDispatch *joined;
  double sum = 0;

  /* Ids begin anew in each process. */
  dispatch.id = ++self->pass->n_launches;
  dispatch.kernel = gn_kernels_ensure (self->pass->kernels, launch->symbol->name);
  joined = gn_pass_join_match (self->pass->join, &dispatch, launch->sizes);

  g_array_sort (launch->totals, compare_totals);
  for (guint i = 0; i < launch->totals->len; i++)
    {
      const Total *total = &g_array_index (launch->totals, Total, i);

      sum += total->value;
      if (i + 1 < launch->totals->len && total[1].column == total->column)
        continue;
      if (!gn_pass_join_set (self->pass->join, joined, total->column, sum, self->file, 0, error))
        return FALSE;
      /* Once for each counter, as in the long form. */
      gn_joined_dispatch_add_duration (joined, launch->nanoseconds);
      sum = 0;
    }
  return set_named (self, joined, size_names, launch->sizes, G_N_ELEMENTS (size_names), error) &&
         set_named (self, joined, register_names, launch->symbol->registers,
                    G_N_ELEMENTS (register_names), error);
}

static int
compare_launches (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const Launch *) a)->dispatch.id, ((const Launch *) b)->dispatch.id);
}

gboolean
gn_rocprof_join_process (GnRocprofPass *pass, GnSource *const sources[GN_N_PROCESS_FILES],
                         GError **error)
{
  g_autoptr (GHashTable) symbols =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_symbol);
  g_autoptr (GHashTable) launches =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_launch);
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (guint64));
  g_autoptr (GList) order = NULL;
  Process self = { pass, symbols, nodes, launches,
                   gn_source_get_name (sources[GN_PROCESS_COUNTERS]) };

  if (!read_table (&self, sources[GN_PROCESS_SYMBOLS], symbol_headings, read_symbol, error) ||
      !read_table (&self, sources[GN_PROCESS_AGENTS], agent_headings, read_agent, error) ||
      !read_table (&self, sources[GN_PROCESS_DISPATCHES], launch_headings, read_launch, error) ||
      !read_table (&self, sources[GN_PROCESS_COUNTERS], counter_headings, read_counter, error))
    return FALSE;

  /* The rows are in the order in which the kernels ended. Those without counters were filtered out.
   */
  order = g_list_sort (g_hash_table_get_values (launches), compare_launches);
  for (const GList *item = order; item != NULL; item = item->next)
    if (((Launch *) item->data)->totals->len > 0 && !join_launch (&self, item->data, error))
      return FALSE;
  return TRUE;
}
