/* A file of counters: a row for each dispatch or, in the long form, for each dispatch and counter.
 */

#include "config.h"

#include "readers/rocprof/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "model/gn-text.h"

typedef enum
{
  FIELD_DISPATCH,
  FIELD_KERNEL,
  FIELD_GPU,
  FIELD_START,
  FIELD_END,
  FIELD_COUNTER,
  FIELD_VALUE,
  FIELD_GRID,
  FIELD_WORKGROUP,
  FIELD_LDS,
  N_FIELDS,
} Field;

static const char *const field_names[N_FIELDS] = {
  "Dispatch_ID",  "Kernel_Name",   "GPU_ID",    "Start_Timestamp", "End_Timestamp",
  "Counter_Name", "Counter_Value", "Grid_Size", "Workgroup_Size",  "LDS_Per_Workgroup",
};

static const char *const bookkeeping[] = {
  "",    "queue-id", "queue-index", "Queue_ID",   "pid",       "tid",  "sig",
  "obj", "fbar",     "DispatchNs",  "CompleteNs", "Kernel_ID", "GUID", "Correlation_ID",
};

/* The first columns of every pass. */
enum
{
  SLOT_START,
  SLOT_END,
  N_TIME_SLOTS,
};

typedef struct
{
  GnRocprofPass *pass;
  GnRocprofTable *table;
  int fields[N_FIELDS];
  gboolean is_long;
  GArray *kept; /* guint: the file's columns of numbers */
  guint n_rows;
} Reader;

static gboolean
is_counter (Reader *self, guint column)
{
  const char *name = g_ptr_array_index (self->table->columns, column);
  double ignored;

  for (guint i = 0; i <= FIELD_VALUE; i++)
    if (self->fields[i] == (int) column)
      return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (bookkeeping); i++)
    if (g_ascii_strcasecmp (bookkeeping[i], name) == 0)
      return FALSE;
  /* Each pass that was joined in brings ids and addresses of its own. */
  if (gn_text_starts_with (name, "guid_") || gn_text_starts_with (name, "obj_") ||
      gn_text_starts_with (name, "sig_"))
    return FALSE;
  /* Counters begin with their block in capitals, which tells nothing if the whole header is in
   * capitals. Any other column may be one of text. */
  return (!self->is_long && g_ascii_isupper (name[0]) && g_ascii_isupper (name[1]) &&
          strchr (name, '_') != NULL &&
          strpbrk (self->table->columns->pdata[self->fields[FIELD_DISPATCH]], G_CSET_a_2_z) !=
              NULL) ||
         gn_csv_get_number (self->table->csv, column, &ignored, NULL);
}

static const char *
get_kept_name (Reader *self, guint index)
{
  return g_ptr_array_index (self->table->columns, g_array_index (self->kept, guint, index));
}

static gboolean
get_times (Reader *self, const GnCsvRow *row, double *start_s, double *nanoseconds, GError **error)
{
  return gn_rocprof_table_get_times (self->table, row, self->fields[FIELD_START],
                                     self->fields[FIELD_END], &self->pass->clock, start_s,
                                     nanoseconds, error);
}

static gboolean
get_identity (Reader *self, const GnCsvRow *row, GnDispatch *dispatch, GError **error)
{
  guint64 gpu = GN_NONE;

  if (!gn_rocprof_table_get_whole (self->table, row, self->fields[FIELD_DISPATCH], &dispatch->id,
                                   error) ||
      (*gn_csv_row_get (row, self->fields[FIELD_GPU]) != '\0' &&
       !gn_rocprof_table_get_whole (self->table, row, self->fields[FIELD_GPU], &gpu, error)))
    return FALSE;
  dispatch->gpu = MIN (gpu, GN_NONE);
  dispatch->kernel =
      gn_kernels_ensure (self->pass->kernels, gn_csv_row_get (row, self->fields[FIELD_KERNEL]));
  return TRUE;
}

static gboolean
get_numbers (Reader *self, double *values, GError **error)
{
  if (!self->is_long)
    return gn_csv_get_numbers (self->table->csv, (gconstpointer) self->kept->data, self->kept->len,
                               values, error);

  /* No column of the long form is a counter, so it may turn out to be one of text. */
  for (guint i = 0; i < self->kept->len; i++)
    if (!gn_csv_get_number (self->table->csv, g_array_index (self->kept, guint, i), &values[i],
                            NULL))
      values[i] = NAN;
  return TRUE;
}

static GnCounterPass *
make_pass (Reader *self)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  g_ptr_array_add (names, (char *) field_names[FIELD_START]);
  g_ptr_array_add (names, (char *) field_names[FIELD_END]);
  for (guint i = 0; i < self->kept->len; i++)
    g_ptr_array_add (names, (char *) get_kept_name (self, i));
  return gn_counter_pass_new (self->pass->name, names);
}

/* The rows are packed as they come, which takes far less memory than joining them. */
static gboolean
store_rows (Reader *self, const GnCsvRow *row, GnCounterPass *pass, GError **error)
{
  for (; row != NULL; row = gn_rocprof_table_next (self->table), self->n_rows++)
    {
      double *values = gn_counter_pass_add_row (pass);
      GnDispatch dispatch;

      values[SLOT_START] = 0;
      if (!get_times (self, row, &dispatch.start_s, &values[SLOT_END], error) ||
          !get_numbers (self, values + N_TIME_SLOTS, error))
        return FALSE;
      if (self->pass->kernels == NULL)
        continue;

      if (!get_identity (self, row, &dispatch, error))
        return FALSE;
      dispatch.duration_s = values[SLOT_END] / 1e9;
      gn_kernels_add_dispatch (self->pass->kernels, &dispatch);
    }
  gn_counter_pass_finish (pass);
  return TRUE;
}

static guint
ensure_column (Reader *self, const char *name)
{
  g_autofree char *own_name = NULL;

  if (g_ascii_strcasecmp (name, GN_ACCUMULATOR) == 0 &&
      gn_text_starts_with (self->pass->name, "SQ"))
    name = own_name = g_strconcat (
        self->pass->name,
        g_str_has_suffix (self->pass->name, GN_ACCUMULATOR_SUFFIX) ? "" : GN_ACCUMULATOR_SUFFIX,
        NULL);
  return gn_pass_join_ensure_column (self->pass->join, name);
}

static void
append_fields (Reader *self, const GnCsvRow *row, Field first, Field last, GString *text)
{
  for (guint i = first; i <= last; i++)
    g_string_append_c (g_string_append (text, gn_csv_row_get (row, self->fields[i])), '\n');
}

/* @columns: those of the join for the kept ones. Returns: (transfer none) (nullable) */
static GnJoinedDispatch *
join_launch (Reader *self, const GnCsvRow *row, double start_s, const guint *columns,
             GError **error)
{
  g_autofree double *values = g_new (double, self->kept->len);
  double sizes[GN_N_LAUNCH_SIZES];
  GnDispatch launch = { .start_s = start_s };
  GnJoinedDispatch *dispatch;

  if (!get_numbers (self, values, error) || !get_identity (self, row, &launch, error))
    return NULL;
  for (guint i = 0; i < GN_N_LAUNCH_SIZES; i++)
    if (self->fields[FIELD_GRID + i] < 0 ||
        !gn_csv_get_number (self->table->csv, self->fields[FIELD_GRID + i], &sizes[i], NULL))
      sizes[i] = NAN;
  dispatch = gn_pass_join_match (self->pass->join, &launch, sizes);
  for (guint i = 0; i < self->kept->len; i++)
    if (!gn_pass_join_set (self->pass->join, dispatch, columns[i], values[i], self->table->name,
                           row->line, error))
      return NULL;
  return dispatch;
}

static gboolean
join_counter (Reader *self, const GnCsvRow *row, GnJoinedDispatch *dispatch, GError **error)
{
  double value;

  return gn_csv_get_number (self->table->csv, self->fields[FIELD_VALUE], &value, error) &&
         gn_pass_join_set (self->pass->join, dispatch,
                           ensure_column (self, row->cells[self->fields[FIELD_COUNTER]]), value,
                           self->table->name, row->line, error);
}

/* As when the files of several passes were put one after another. */
static gboolean
repeats_header (Reader *self, const GnCsvRow *row)
{
  return self->is_long &&
         gn_csv_same_heading (row->cells[self->fields[FIELD_VALUE]], field_names[FIELD_VALUE]);
}

static gboolean
join_rows (Reader *self, const GnCsvRow *row, GError **error)
{
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) key = g_string_new (NULL);
  g_autofree guint *columns = g_new0 (guint, self->kept->len);

  for (guint i = 0; i < self->kept->len; i++)
    columns[i] = ensure_column (self, get_kept_name (self, i));

  for (; row != NULL; row = gn_rocprof_table_next (self->table))
    {
      GnJoinedDispatch *dispatch;
      double start_s, nanoseconds;

      if (repeats_header (self, row))
        continue;
      if (!get_times (self, row, &start_s, &nanoseconds, error))
        return FALSE;

      g_string_truncate (key, 0);
      append_fields (self, row, FIELD_DISPATCH, FIELD_KERNEL, key);
      append_fields (self, row, FIELD_GRID, FIELD_LDS, key);
      dispatch = g_hash_table_lookup (by_key, key->str);
      if (dispatch == NULL &&
          (dispatch = join_launch (self, row, start_s, columns, error)) != NULL && self->is_long)
        g_hash_table_insert (by_key, g_strdup (key->str), dispatch);
      if (dispatch == NULL || (self->is_long && !join_counter (self, row, dispatch, error)))
        return FALSE;
      gn_joined_dispatch_add_duration (dispatch, nanoseconds);
      self->n_rows++;
    }
  return TRUE;
}

gboolean
gn_rocprof_read_pass (GnRocprofPass *pass, GnSource *source, GnWorkload *workload, GError **error)
{
  g_autoptr (GnRocprofTable) table =
      gn_rocprof_table_open (source, pass->run, gn_rocprof_is_dispatch_header, NULL,
                             "Dispatch_ID, Kernel_Name, GPU_ID", error);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GnCounterPass) stored = NULL;
  Reader self = { pass, table, .kept = kept };
  const GnCsvRow *first;

  if (table == NULL)
    return FALSE;
  for (guint i = 0; i < N_FIELDS; i++)
    self.fields[i] = gn_rocprof_table_find (table, field_names[i]);
  if (pass->kernels != NULL && (self.fields[FIELD_START] < 0 || self.fields[FIELD_END] < 0))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, table->name, 0,
                          _ ("The header lacks Start_Timestamp or End_Timestamp"));
  if ((self.fields[FIELD_COUNTER] < 0) != (self.fields[FIELD_VALUE] < 0))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, table->name, 0,
                          _ ("The header lacks Counter_Name or Counter_Value"));

  self.is_long = pass->join != NULL && self.fields[FIELD_COUNTER] >= 0;
  pass->was_wide = !self.is_long;
  if (self.is_long)
    gn_pass_join_renumber_gpus (pass->join);
  first = gn_rocprof_table_next (table);
  for (guint i = 0; first != NULL && i < table->columns->len; i++)
    if (is_counter (&self, i))
      g_array_append_val (kept, i);

  if (self.is_long || workload == NULL)
    return join_rows (&self, first, error) && gn_rocprof_table_check (table, self.n_rows, error);

  stored = make_pass (&self);
  if (!store_rows (&self, first, stored, error) ||
      !gn_rocprof_table_check (table, self.n_rows, error))
    return FALSE;
  gn_workload_take_pass (workload, g_steal_pointer (&stored));
  return TRUE;
}
