/* A file of counters: a row for each dispatch or, in the long form, for each dispatch and counter.
 */

#include "config.h"

#include "readers/gn-rocprof.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-number.h"
#include "model/gn-statistics.h"

/* The long form is held as a grid until its last row, and a file could make that nearly empty. */
#define MAX_GRID_PER_ROW 64
#define FREE_GRID_SIZE (16 * 1024 * 1024)

typedef enum
{
  FIELD_DISPATCH,
  FIELD_KERNEL,
  FIELD_GPU,
  FIELD_START,
  FIELD_END,
  FIELD_COUNTER,
  FIELD_VALUE,
  N_FIELDS,
} Field;

static const char *const field_names[N_FIELDS] = {
  "Dispatch_ID",   "Kernel_Name",  "GPU_ID",        "Start_Timestamp",
  "End_Timestamp", "Counter_Name", "Counter_Value",
};

static const char *const bookkeeping[] = {
  "",    "queue-id", "queue-index", "Queue_ID",   "pid",        "tid",
  "sig", "obj",      "fbar",        "DispatchNs", "CompleteNs", "Kernel_ID",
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
  GnRocprofTable *table;
  int fields[N_FIELDS];
  GArray *kept;     /* guint: the file's columns of numbers */
  GPtrArray *names; /* of the pass's columns: the times, the kept ones, a long form's counters */
  GnKernels *kernels;
  gboolean has_origin;
  guint64 origin;
  guint n_backwards;
} Reader;

/* A dispatch of the long form. */
typedef struct
{
  GnDispatch dispatch;
  GArray *values;    /* double, by column of the pass */
  GArray *durations; /* double */
} Group;

static gboolean
is_counter (Reader *self, guint column)
{
  const char *name = g_ptr_array_index (self->table->columns, column);
  double ignored;

  for (guint i = 0; i < N_FIELDS; i++)
    if (self->fields[i] == (int) column)
      return FALSE;
  for (guint i = 0; i < G_N_ELEMENTS (bookkeeping); i++)
    if (g_ascii_strcasecmp (bookkeeping[i], name) == 0)
      return FALSE;
  /* Each pass that was joined in brings addresses of its own. */
  if (g_ascii_strncasecmp (name, "obj_", 4) == 0 || g_ascii_strncasecmp (name, "sig_", 4) == 0)
    return FALSE;
  /* Counters begin with their block in capitals, which tells nothing if the whole header is in
   * capitals. Any other column may be one of text. */
  return (g_ascii_isupper (name[0]) && g_ascii_isupper (name[1]) &&
          strpbrk (self->table->columns->pdata[self->fields[FIELD_DISPATCH]], G_CSET_a_2_z) !=
              NULL) ||
         gn_csv_get_number (self->table->csv, column, &ignored, NULL);
}

static void
choose_columns (Reader *self)
{
  g_ptr_array_add (self->names, g_strdup (field_names[FIELD_START]));
  g_ptr_array_add (self->names, g_strdup (field_names[FIELD_END]));
  for (guint i = 0; i < self->table->columns->len; i++)
    if (is_counter (self, i))
      {
        g_array_append_val (self->kept, i);
        g_ptr_array_add (self->names, g_strdup (g_ptr_array_index (self->table->columns, i)));
      }
}

/* Reads digits exactly, and apart from them the fraction that averaging passes may have left. */
static gboolean
get_whole (Reader *self, const GnCsvRow *row, Field field, guint64 *whole, double *fraction,
           GError **error)
{
  const char *text = gn_csv_row_get (row, self->fields[field]);
  gsize length = strcspn (text, ".,");
  const char *rest = text + length + (text[length] != '\0');

  *fraction = 0;
  if (!gn_parse_uint64 (text, length, whole) || rest[strspn (rest, "0123456789")] != '\0')
    {
      g_autofree char *shown = g_utf8_make_valid (text, MIN (strlen (text), 40));

      return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, self->table->name, row->line,
                            _ ("expected a whole number with all its digits as %s, but found “%s”"),
                            field_names[field], shown);
    }
  for (gsize i = strlen (rest); i-- > 0;)
    *fraction = (*fraction + (rest[i] - '0')) / 10;
  return TRUE;
}

static gboolean
is_blank (Reader *self, const GnCsvRow *row, Field field)
{
  return *gn_csv_row_get (row, self->fields[field]) == '\0';
}

static double
subtract (guint64 a, guint64 b)
{
  return a >= b ? (double) (a - b) : -(double) (b - a);
}

/* Timestamps can be beyond what a double holds exactly. Both results are in nanoseconds. */
static gboolean
get_times (Reader *self, const GnCsvRow *row, double *start, double *duration, GError **error)
{
  guint64 from, to;
  double from_fraction, to_fraction;

  *start = *duration = NAN;
  if (is_blank (self, row, FIELD_START) || is_blank (self, row, FIELD_END))
    return TRUE;
  if (!get_whole (self, row, FIELD_START, &from, &from_fraction, error) ||
      !get_whole (self, row, FIELD_END, &to, &to_fraction, error))
    return FALSE;

  if (!self->has_origin)
    self->origin = from;
  self->has_origin = TRUE;
  *start = subtract (from, self->origin);
  if (to >= from)
    *duration = subtract (to, from) + (to_fraction - from_fraction);
  else
    self->n_backwards++;
  return TRUE;
}

static gboolean
get_identity (Reader *self, const GnCsvRow *row, GnDispatch *dispatch, GError **error)
{
  g_autofree char *name = g_utf8_make_valid (gn_csv_row_get (row, self->fields[FIELD_KERNEL]), -1);
  guint64 gpu = GN_NONE;
  double ignored;

  if (!get_whole (self, row, FIELD_DISPATCH, &dispatch->id, &ignored, error) ||
      (!is_blank (self, row, FIELD_GPU) &&
       !get_whole (self, row, FIELD_GPU, &gpu, &ignored, error)))
    return FALSE;
  dispatch->gpu = MIN (gpu, GN_NONE);
  dispatch->kernel = gn_kernels_ensure (self->kernels, name);
  return TRUE;
}

static gboolean
get_numbers (Reader *self, double *values, GError **error)
{
  return gn_csv_get_numbers (self->table->csv, (gconstpointer) self->kept->data, self->kept->len,
                             values, error);
}

static gboolean
read_wide (Reader *self, const GnCsvRow *row, GnCounterPass *pass, GError **error)
{
  for (; row != NULL; row = gn_rocprof_table_next (self->table))
    {
      double *values = gn_counter_pass_add_row (pass), start;
      GnDispatch dispatch;

      values[SLOT_START] = 0;
      if (!get_times (self, row, &start, &values[SLOT_END], error) ||
          !get_numbers (self, values + N_TIME_SLOTS, error))
        return FALSE;
      if (self->kernels == NULL)
        continue;

      if (!get_identity (self, row, &dispatch, error))
        return FALSE;
      dispatch.start_s = start / 1e9;
      dispatch.duration_s = values[SLOT_END] / 1e9;
      gn_kernels_add_dispatch (self->kernels, &dispatch);
    }
  return TRUE;
}

static void
free_group (gpointer data)
{
  Group *group = data;

  g_array_unref (group->values);
  g_array_unref (group->durations);
  g_free (group);
}

static void
widen (GArray *values, guint length)
{
  for (double missing = NAN; values->len < length;)
    g_array_append_val (values, missing);
}

static Group *
add_group (Reader *self, const GnCsvRow *row, GPtrArray *groups, GError **error)
{
  Group *group = g_new0 (Group, 1);

  group->values = g_array_new (FALSE, FALSE, sizeof (double));
  group->durations = g_array_new (FALSE, FALSE, sizeof (double));
  g_ptr_array_add (groups, group);
  widen (group->values, N_TIME_SLOTS + self->kept->len);
  if (!get_identity (self, row, &group->dispatch, error) ||
      !get_numbers (self, &g_array_index (group->values, double, N_TIME_SLOTS), error))
    return NULL;
  return group;
}

static gboolean
add_to_group (Reader *self, const GnCsvRow *row, Group *group, GHashTable *slots, GError **error)
{
  const char *counter = row->cells[self->fields[FIELD_COUNTER]];
  guint slot = GPOINTER_TO_UINT (g_hash_table_lookup (slots, counter));
  double start, duration;

  if (slot == 0)
    {
      slot = self->names->len;
      g_ptr_array_add (self->names, g_utf8_make_valid (counter, -1));
      g_hash_table_insert (slots, g_strdup (counter), GUINT_TO_POINTER (slot));
    }
  if (!get_times (self, row, &start, &duration, error))
    return FALSE;
  if (group->durations->len == 0)
    group->dispatch.start_s = start / 1e9;
  g_array_append_val (group->durations, duration);

  widen (group->values, slot + 1);
  return gn_csv_get_number (self->table->csv, self->fields[FIELD_VALUE],
                            &g_array_index (group->values, double, slot), error);
}

static gboolean
read_groups (Reader *self, const GnCsvRow *row, GPtrArray *groups, GError **error)
{
  const int keys[] = {
    self->fields[FIELD_DISPATCH],
    gn_rocprof_table_find (self->table, "Grid_Size"),
    gn_rocprof_table_find (self->table, "Workgroup_Size"),
    gn_rocprof_table_find (self->table, "LDS_Per_Workgroup"),
    self->fields[FIELD_KERNEL],
  };
  g_autoptr (GHashTable) by_key = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) slots = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GString) key = g_string_new (NULL);

  for (; row != NULL; row = gn_rocprof_table_next (self->table))
    {
      Group *group;

      g_string_truncate (key, 0);
      for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
        g_string_append_c (g_string_append (key, gn_csv_row_get (row, keys[i])), '\n');
      group = g_hash_table_lookup (by_key, key->str);
      if (group == NULL && (group = add_group (self, row, groups, error)) != NULL)
        g_hash_table_insert (by_key, g_strdup (key->str), group);
      if (group == NULL || !add_to_group (self, row, group, slots, error))
        return FALSE;

      if ((guint64) groups->len * self->names->len >
          (guint64) FREE_GRID_SIZE + MAX_GRID_PER_ROW * row->line)
        return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, self->table->name, row->line,
                              _ ("The dispatches have hardly any counters in common"));
    }
  return TRUE;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  guint64 x = (*(Group *const *) a)->dispatch.id, y = (*(Group *const *) b)->dispatch.id;

  return (x > y) - (x < y);
}

static int
compare_gpus (gconstpointer a, gconstpointer b)
{
  guint32 x = (*(Group *const *) a)->dispatch.gpu, y = (*(Group *const *) b)->dispatch.gpu;

  return (x > y) - (x < y);
}

static void
renumber (GPtrArray *groups)
{
  guint32 previous = GN_NONE, n_gpus = 0;

  g_ptr_array_sort (groups, compare_gpus);
  for (guint i = 0; i < groups->len; i++)
    {
      GnDispatch *dispatch = &((Group *) g_ptr_array_index (groups, i))->dispatch;

      if (dispatch->gpu == GN_NONE)
        break;
      n_gpus += dispatch->gpu != previous;
      previous = dispatch->gpu;
      dispatch->gpu = n_gpus - 1;
    }

  g_ptr_array_sort (groups, compare_ids);
  for (guint i = 0; i < groups->len; i++)
    ((Group *) g_ptr_array_index (groups, i))->dispatch.id = i;
}

static void
store_groups (Reader *self, GPtrArray *groups, GnCounterPass *pass)
{
  renumber (groups);
  for (guint i = 0; i < groups->len; i++)
    {
      Group *group = g_ptr_array_index (groups, i);
      double *values = gn_counter_pass_add_row (pass);

      widen (group->values, self->names->len);
      memcpy (values, group->values->data, self->names->len * sizeof (double));
      values[SLOT_START] = 0;
      values[SLOT_END] =
          gn_quantile (&g_array_index (group->durations, double, 0), group->durations->len, 0.5);
      group->dispatch.duration_s = values[SLOT_END] / 1e9;
      gn_kernels_add_dispatch (self->kernels, &group->dispatch);
    }
}

static GnCounterPass *
read_rows (Reader *self, const char *name, gboolean is_long, GError **error)
{
  g_autoptr (GPtrArray) groups = g_ptr_array_new_with_free_func (free_group);
  g_autoptr (GnCounterPass) pass = NULL;
  const GnCsvRow *first = gn_rocprof_table_next (self->table);

  if (first != NULL)
    choose_columns (self);
  if (is_long && !read_groups (self, first, groups, error))
    return NULL;

  pass = gn_counter_pass_new (name, self->names);
  if (is_long)
    store_groups (self, groups, pass);
  else if (!read_wide (self, first, pass, error))
    return NULL;

  gn_counter_pass_finish (pass);
  if (!gn_rocprof_table_check (self->table, gn_counter_pass_get_n_rows (pass), error))
    return NULL;
  return g_steal_pointer (&pass);
}

gboolean
gn_rocprof_read_pass (GnSource *source, GnRun *run, const char *name, GnWorkload *workload,
                      GnKernels *kernels, GError **error)
{
  g_autoptr (GnRocprofTable) table = gn_rocprof_table_open (
      source, run, gn_rocprof_is_dispatch_header, "Dispatch_ID, Kernel_Name, GPU_ID", error);
  g_autoptr (GArray) kept = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  Reader self = { table, .kept = kept, .names = names, .kernels = kernels };
  GnCounterPass *pass;
  gboolean is_long;

  if (table == NULL)
    return FALSE;
  for (guint i = 0; i < N_FIELDS; i++)
    self.fields[i] = gn_rocprof_table_find (table, field_names[i]);
  if (kernels != NULL && (self.fields[FIELD_START] < 0 || self.fields[FIELD_END] < 0))
    return gn_input_fail (error, GN_INPUT_ERROR_MALFORMED, table->name, 0,
                          _ ("The header lacks Start_Timestamp or End_Timestamp"));

  is_long = kernels != NULL && self.fields[FIELD_COUNTER] >= 0 && self.fields[FIELD_VALUE] >= 0;
  pass = read_rows (&self, name, is_long, error);
  if (pass == NULL)
    return FALSE;

  if (self.n_backwards > 0)
    gn_run_warn (run,
                 ngettext ("%s: %u row ends before it starts, so its time is left out",
                           "%s: %u rows end before they start, so their times are left out",
                           self.n_backwards),
                 table->name, self.n_backwards);
  if (is_long)
    gn_workload_set_merged (workload);
  gn_workload_take_pass (workload, pass);
  return TRUE;
}
