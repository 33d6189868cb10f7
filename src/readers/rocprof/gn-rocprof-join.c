#include "config.h"

#include "readers/rocprof/gn-rocprof-join.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "model/gn-statistics.h"

/* The values are held as a grid until the last, and a file could make that nearly empty. */
#define MAX_GRID_PER_VALUE 64
#define FREE_GRID_SIZE (16 * 1024 * 1024)

enum
{
  COLUMN_START,
  COLUMN_END,
  N_TIME_COLUMNS,
};

/* The launches of one kernel with the same sizes. */
typedef struct
{
  GPtrArray *dispatches; /* GnJoinedDispatch, not owned */
  guint pass, n_matched; /* how many of them the last pass that had any has matched */
} Series;

typedef struct
{
  double nanoseconds;
  guint count;
} Duration;

struct _GnJoinedDispatch
{
  GnDispatch dispatch;
  const Series *series;
  GArray *values;    /* double, by column; it may stop early */
  GArray *durations; /* Duration */
};

struct _GnPassJoin
{
  GPtrArray *dispatches;
  GHashTable *series;  /* kernel and sizes -> Series */
  GPtrArray *names;    /* of the columns */
  GHashTable *columns; /* name -> column + 1 */
  guint pass;
  guint64 n_values;
  gboolean renumbers_gpus;
};

static void
free_dispatch (gpointer data)
{
  GnJoinedDispatch *dispatch = data;

  g_clear_pointer (&dispatch->values, g_array_unref);
  g_array_unref (dispatch->durations);
  g_free (dispatch);
}

static void
free_series (gpointer data)
{
  g_ptr_array_unref (((Series *) data)->dispatches);
  g_free (data);
}

GnPassJoin *
gn_pass_join_new (void)
{
  GnPassJoin *self = g_new0 (GnPassJoin, 1);

  self->dispatches = g_ptr_array_new_with_free_func (free_dispatch);
  self->series = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, free_series);
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->columns = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  gn_pass_join_ensure_column (self, "Start_Timestamp");
  gn_pass_join_ensure_column (self, "End_Timestamp");
  return self;
}

void
gn_pass_join_free (GnPassJoin *self)
{
  g_ptr_array_unref (self->dispatches);
  g_hash_table_unref (self->series);
  g_ptr_array_unref (self->names);
  g_hash_table_unref (self->columns);
  g_free (self);
}

void
gn_pass_join_begin_pass (GnPassJoin *self)
{
  self->pass++;
}

static Series *
ensure_series (GnPassJoin *self, guint32 kernel, const double *sizes)
{
  g_autofree char *key =
      g_strdup_printf ("%u %.0f %.0f %.0f", kernel, sizes[0], sizes[1], sizes[2]);
  Series *series = g_hash_table_lookup (self->series, key);

  if (series == NULL)
    {
      series = g_new0 (Series, 1);
      series->dispatches = g_ptr_array_new ();
      g_hash_table_insert (self->series, g_steal_pointer (&key), series);
    }
  return series;
}

GnJoinedDispatch *
gn_pass_join_match (GnPassJoin *self, const GnDispatch *launch,
                    const double sizes[GN_N_LAUNCH_SIZES])
{
  Series *series = ensure_series (self, launch->kernel, sizes);

  if (series->pass != self->pass)
    series->n_matched = 0;
  series->pass = self->pass;

  if (series->n_matched == series->dispatches->len)
    {
      GnJoinedDispatch *dispatch = g_new (GnJoinedDispatch, 1);

      *dispatch = (GnJoinedDispatch){ *launch, series, g_array_new (FALSE, FALSE, sizeof (double)),
                                      g_array_new (FALSE, FALSE, sizeof (Duration)) };
      g_ptr_array_add (series->dispatches, dispatch);
      g_ptr_array_add (self->dispatches, dispatch);
    }
  return g_ptr_array_index (series->dispatches, series->n_matched++);
}

void
gn_joined_dispatch_add_duration (GnJoinedDispatch *self, double nanoseconds)
{
  guint n = self->durations->len;

  if (n > 0 && g_array_index (self->durations, Duration, n - 1).nanoseconds == nanoseconds)
    g_array_index (self->durations, Duration, n - 1).count++;
  else if (!isnan (nanoseconds))
    g_array_append_vals (self->durations, &(Duration){ nanoseconds, 1 }, 1);
}

guint
gn_pass_join_ensure_column (GnPassJoin *self, const char *name)
{
  guint found = GPOINTER_TO_UINT (g_hash_table_lookup (self->columns, name));

  if (found == 0)
    {
      g_ptr_array_add (self->names, g_utf8_make_valid (name, -1));
      found = self->names->len;
      g_hash_table_insert (self->columns, g_strdup (name), GUINT_TO_POINTER (found));
    }
  return found - 1;
}

/* Returns: the values of @dispatch, of which there are now at least @length */
static double *
widen (GnJoinedDispatch *dispatch, guint length)
{
  guint known = dispatch->values->len;

  if (known < length)
    g_array_set_size (dispatch->values, length);
  for (; known < length; known++)
    g_array_index (dispatch->values, double, known) = NAN;
  return &g_array_index (dispatch->values, double, 0);
}

gboolean
gn_pass_join_set (GnPassJoin *self, GnJoinedDispatch *dispatch, guint column, double value,
                  const char *file, guint64 line, GError **error)
{
  if ((guint64) self->dispatches->len * self->names->len >
      (guint64) FREE_GRID_SIZE + MAX_GRID_PER_VALUE * ++self->n_values)
    return gn_input_fail (error, GN_INPUT_ERROR_LIMIT, file, line,
                          _ ("The dispatches have hardly any counters in common"));
  if (!isnan (value))
    widen (dispatch, column + 1)[column] = value;
  return TRUE;
}

void
gn_pass_join_renumber_gpus (GnPassJoin *self)
{
  self->renumbers_gpus = TRUE;
}

gboolean
gn_pass_join_is_empty (GnPassJoin *self)
{
  return self->dispatches->len == 0;
}

static int
compare_ids (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE ((*(GnJoinedDispatch *const *) a)->dispatch.id,
                     (*(GnJoinedDispatch *const *) b)->dispatch.id);
}

static int
compare_gpus (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE ((*(GnJoinedDispatch *const *) a)->dispatch.gpu,
                     (*(GnJoinedDispatch *const *) b)->dispatch.gpu);
}

static void
renumber_gpus (GPtrArray *dispatches)
{
  guint32 previous = GN_NONE, n_gpus = 0;

  g_ptr_array_sort (dispatches, compare_gpus);
  for (guint i = 0; i < dispatches->len; i++)
    {
      GnDispatch *dispatch = &((GnJoinedDispatch *) g_ptr_array_index (dispatches, i))->dispatch;

      if (dispatch->gpu == GN_NONE)
        break;
      n_gpus += dispatch->gpu != previous;
      previous = dispatch->gpu;
      dispatch->gpu = n_gpus - 1;
    }
}

/* Copies to @values what they lack and @others have. Returns: whether there was any such */
static gboolean
fill_in (double *values, const double *others, guint n)
{
  gboolean has_filled = FALSE;

  for (guint i = 0; i < n; i++)
    if (isnan (values[i]) && !isnan (others[i]))
      {
        values[i] = others[i];
        has_filled = TRUE;
      }
  return has_filled;
}

/* A round of turns lasts while each of the @peers brings a new counter. Its dispatches share their
 * counters, and a last round that is cut short gets the rest from the one before. */
static void
share_among (GPtrArray *peers, guint n_columns)
{
  g_autofree double *round = g_new (double, n_columns);

  for (guint start = 0, end; start < peers->len; start = end)
    {
      memcpy (round, widen (peers->pdata[start], n_columns), n_columns * sizeof (double));
      for (end = start + 1; end < peers->len; end++)
        if (!fill_in (round, widen (peers->pdata[end], n_columns), n_columns))
          break;
      if (start > 0)
        fill_in (round, widen (peers->pdata[start - 1], n_columns), n_columns);
      for (guint i = start; i < end; i++)
        fill_in (widen (peers->pdata[i], n_columns), round, n_columns);
    }
}

static void
share_counters (GnPassJoin *self, GnCounterTurns turns)
{
  g_autoptr (GHashTable) groups =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) g_ptr_array_unref);
  GHashTableIter iter;
  gpointer peers;

  for (guint i = 0; i < self->dispatches->len; i++)
    {
      GnJoinedDispatch *dispatch = g_ptr_array_index (self->dispatches, i);
      gpointer key = turns == GN_TURNS_BY_KERNEL ? GUINT_TO_POINTER (dispatch->dispatch.kernel)
                                                 : (gpointer) dispatch->series;

      if (!g_hash_table_contains (groups, key))
        g_hash_table_insert (groups, key, g_ptr_array_new ());
      g_ptr_array_add (g_hash_table_lookup (groups, key), dispatch);
    }
  for (g_hash_table_iter_init (&iter, groups); g_hash_table_iter_next (&iter, NULL, &peers);)
    share_among (peers, self->names->len);
}

static double
find_median (GArray *durations)
{
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (double));

  for (guint i = 0; i < durations->len; i++)
    for (guint j = 0; j < g_array_index (durations, Duration, i).count; j++)
      g_array_append_val (all, g_array_index (durations, Duration, i).nanoseconds);
  return all->len > 0 ? gn_quantile (&g_array_index (all, double, 0), all->len, 0.5) : NAN;
}

/* Returns: (transfer full): for each column, whether any dispatch has a value in it */
static gboolean *
find_measured_columns (GnPassJoin *self)
{
  gboolean *is_measured = g_new0 (gboolean, self->names->len);

  for (guint i = 0; i < self->dispatches->len; i++)
    {
      GArray *values = ((GnJoinedDispatch *) g_ptr_array_index (self->dispatches, i))->values;

      for (guint column = N_TIME_COLUMNS; column < values->len; column++)
        is_measured[column] |= !isnan (g_array_index (values, double, column));
    }
  return is_measured;
}

GnCounterPass *
gn_pass_join_finish (GnPassJoin *self, const char *name, GnCounterTurns turns, GnKernels *kernels,
                     guint *n_incomplete)
{
  GnCounterPass *pass = gn_counter_pass_new (name, self->names);
  g_autofree gboolean *is_measured = find_measured_columns (self);
  guint n_columns = self->names->len;

  if (self->renumbers_gpus)
    renumber_gpus (self->dispatches);
  g_ptr_array_sort (self->dispatches, compare_ids);
  if (turns != GN_TURNS_NONE)
    share_counters (self, turns);

  *n_incomplete = 0;
  for (guint i = 0; i < self->dispatches->len; i++)
    {
      GnJoinedDispatch *joined = g_ptr_array_index (self->dispatches, i);
      double *values = gn_counter_pass_add_row (pass);
      gboolean is_incomplete = FALSE;

      memcpy (values, widen (joined, n_columns), n_columns * sizeof (double));
      g_clear_pointer (&joined->values, g_array_unref);
      for (guint column = 0; column < n_columns; column++)
        is_incomplete |= is_measured[column] && isnan (values[column]);
      *n_incomplete += is_incomplete;

      values[COLUMN_START] = 0;
      values[COLUMN_END] = find_median (joined->durations);
      joined->dispatch.duration_s = values[COLUMN_END] / 1e9;
      gn_kernels_add_dispatch (kernels, &joined->dispatch);
    }
  gn_counter_pass_finish (pass);
  return pass;
}
