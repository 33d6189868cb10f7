#include "config.h"

#include "readers/nvidia/gn-ncu-private.h"

#include <glib/gi18n.h>

/* Rows and counters that have next to nothing in common would make a huge, empty table. */
#define MAX_CELLS_PER_VALUE 64
#define FREE_CELLS 1e6

GnNcuDetails *
gn_ncu_details_new (GnKernels *counted)
{
  GnNcuDetails *self = g_new (GnNcuDetails, 1);

  *self = (GnNcuDetails){
    .counted = counted,
    .values = g_array_new (FALSE, FALSE, sizeof (GnNcuValue)),
    .listings = g_array_new (FALSE, FALSE, sizeof (GnNcuListing)),
    .advice = g_array_new (FALSE, FALSE, sizeof (GnNcuAdvice)),
    .strings = g_string_chunk_new (4096),
    .first_sections = g_ptr_array_new (),
    .others = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
    .section = "",
  };
  return self;
}

void
gn_ncu_details_free (GnNcuDetails *self)
{
  g_array_unref (self->values);
  g_array_unref (self->listings);
  g_array_unref (self->advice);
  g_string_chunk_free (self->strings);
  g_ptr_array_unref (self->first_sections);
  g_hash_table_unref (self->others);
  g_free (self);
}

static gboolean
is_new_listing (GnNcuDetails *self, guint32 counter)
{
  if (counter >= self->first_sections->len)
    g_ptr_array_set_size (self->first_sections, (int) counter + 1);
  if (self->first_sections->pdata[counter] == NULL)
    {
      self->first_sections->pdata[counter] = (char *) self->section;
      return TRUE;
    }
  return self->first_sections->pdata[counter] != self->section &&
         g_hash_table_add (self->others, g_strdup_printf ("%u %s", counter, self->section));
}

void
gn_ncu_details_add_value (GnNcuDetails *self, guint32 launch, const char *section,
                          const char *label, guint32 counter, double value)
{
  if (!g_str_equal (section, self->section))
    self->section = g_string_chunk_insert_const (self->strings, section);
  if (is_new_listing (self, counter))
    g_array_append_vals (
        self->listings,
        &(GnNcuListing){ self->section, g_string_chunk_insert (self->strings, label), counter }, 1);
  g_array_append_vals (self->values, &(GnNcuValue){ launch, counter, value }, 1);
}

void
gn_ncu_details_add_advice (GnNcuDetails *self, const GnKernelAdvice *advice)
{
  GnNcuAdvice kept = { *advice, self->section };

  kept.advice.text = g_string_chunk_insert_const (self->strings, advice->text);
  g_array_append_val (self->advice, kept);
}

static int
compare_launches (gconstpointer a, gconstpointer b)
{
  return GN_COMPARE (((const GnNcuValue *) a)->launch, ((const GnNcuValue *) b)->launch);
}

/* Returns: (transfer full): a dispatch for each of @kernels, which lasts as long as all its calls
 */
static GnKernels *
sum_up (GnKernels *kernels)
{
  GnKernels *sums = gn_kernels_new ();
  guint n;
  const GnKernel *all = gn_kernels_get_kernels (kernels, &n);

  for (guint32 i = 0; i < n; i++)
    gn_kernels_add_dispatch (sums, &(GnDispatch){ i, gn_kernels_ensure (sums, all[i].name), GN_NONE,
                                                  NAN, all[i].total_s });
  gn_kernels_finish (sums);
  return sums;
}

/* @own: (nullable): has the values of each row, for the first of the counters. The others are
 * those of the row's kernel. */
static GnCounterPass *
make_pass (GnKernels *kernels, GnKernels *rows, GnNcuDetails *own)
{
  g_autoptr (GPtrArray) columns = g_ptr_array_new ();
  guint n_counters, n_kernels, n_rows, n_own = 0, next = 0;
  const GnKernelCounter *counters = gn_kernels_get_counters (kernels, &n_counters);
  const GnKernel *totals = gn_kernels_get_kernels (kernels, &n_kernels);
  const GnDispatch *dispatches = gn_kernels_get_dispatches (rows, &n_rows);
  GnCounterPass *pass;

  for (guint i = 0; i < n_counters; i++)
    g_ptr_array_add (columns, counters[i].name);
  g_ptr_array_add (columns, (char *) GN_LAUNCHES_COLUMN);
  g_ptr_array_add (columns, (char *) GN_DURATION_COLUMN);
  pass = gn_counter_pass_new (GN_MAIN_PASS, columns);
  if (own != NULL)
    {
      gn_kernels_get_counters (own->counted, &n_own);
      g_array_sort (own->values, compare_launches);
    }

  for (guint32 row = 0; row < n_rows; row++)
    {
      double *cells = gn_counter_pass_add_row (pass);

      for (guint32 i = 0; i < n_counters; i++)
        cells[i] = i < n_own ? NAN : gn_kernels_get_value (kernels, i, dispatches[row].kernel);
      for (; own != NULL && next < own->values->len; next++)
        {
          const GnNcuValue *value = &g_array_index (own->values, GnNcuValue, next);

          if (value->launch != row)
            break;
          cells[value->counter] = value->value;
        }
      cells[n_counters] = own != NULL ? 1 : (double) MAX (totals[row].calls, 1);
      cells[n_counters + 1] = 1e9 * dispatches[row].duration_s;
    }
  gn_counter_pass_finish (pass);
  return pass;
}

static gboolean
is_too_sparse (GnKernels *kernels, GnKernels *rows, GPtrArray *files)
{
  guint n_counters, n_rows;
  double n_values = 0;

  gn_kernels_get_counters (kernels, &n_counters);
  gn_kernels_get_dispatches (rows, &n_rows);
  for (guint i = 0; i < files->len; i++)
    n_values += ((GnNcuDetails *) files->pdata[i])->values->len;
  return (double) n_rows * n_counters > FREE_CELLS + MAX_CELLS_PER_VALUE * n_values;
}

void
gn_ncu_add_workload (GnRun *run, GnKernels *kernels, GPtrArray *files, gboolean has_launches)
{
  g_autoptr (GnKernels) rows = has_launches ? g_object_ref (kernels) : sum_up (kernels);
  GnWorkload *workload;

  if (is_too_sparse (kernels, rows, files))
    {
      gn_run_warn (run, "%s",
                   _ ("The kernels have too few metrics in common to be compared, so only the raw "
                      "counters are shown"));
      return;
    }

  workload = gn_workload_new ();
  gn_workload_set_vendor (workload, GN_VENDOR_NVIDIA);
  gn_workload_set_merged (workload);
  gn_workload_take_pass (workload,
                         make_pass (kernels, rows, has_launches ? files->pdata[0] : NULL));
  if (!has_launches)
    gn_workload_set_summary (workload, rows);
  gn_ncu_add_sections (workload, kernels, files, has_launches);
  gn_run_take_part (run, workload);
}
