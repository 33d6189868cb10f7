#include "config.h"

#include "model/gn-analysis.h"

#include "model/tree/gn-call-tree.h"

static void
clear_input (gpointer data)
{
  GnSavedInput *input = data;

  g_object_unref (input->file);
  g_free (input->fingerprint);
}

static void
clear_run (gpointer data)
{
  GnSavedRun *run = data;

  g_object_unref (run->source);
  g_free (run->label);
}

GnAnalysis *
gn_analysis_new (void)
{
  GnAnalysis *self = g_new0 (GnAnalysis, 1);

  self->inputs = g_array_new (FALSE, FALSE, sizeof (GnSavedInput));
  g_array_set_clear_func (self->inputs, clear_input);
  self->runs = g_array_new (FALSE, FALSE, sizeof (GnSavedRun));
  g_array_set_clear_func (self->runs, clear_run);
  self->views =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_variant_unref);
  return self;
}

void
gn_analysis_free (GnAnalysis *self)
{
  g_array_unref (self->inputs);
  g_clear_pointer (&self->load_options, g_variant_unref);
  g_array_unref (self->runs);
  g_hash_table_unref (self->views);
  g_free (self->shown);
  g_free (self);
}

static guint
count_earlier_of_source (GPtrArray *runs, guint number)
{
  const char *source = gn_run_get_source (runs->pdata[number]);
  guint count = 0;

  while (count < number &&
         g_str_equal (gn_run_get_source (runs->pdata[number - count - 1]), source))
    count++;
  return count;
}

GnSavedRun *
gn_analysis_add_run (GnAnalysis *self, GPtrArray *runs, guint number)
{
  GnSavedRun run = { g_file_new_for_commandline_arg (gn_run_get_source (runs->pdata[number])),
                     count_earlier_of_source (runs, number), .number = number };

  g_array_append_val (self->runs, run);
  return &g_array_index (self->runs, GnSavedRun, self->runs->len - 1);
}

guint
gn_analysis_find_runs (GnAnalysis *self, GPtrArray *runs)
{
  g_autoptr (GHashTable) firsts =
      g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, NULL);
  g_autofree gboolean *taken = g_new0 (gboolean, runs->len + 1);
  guint n_missing = 0;

  for (guint number = runs->len; number-- > 0;)
    g_hash_table_insert (firsts,
                         g_file_new_for_commandline_arg (gn_run_get_source (runs->pdata[number])),
                         GUINT_TO_POINTER (number + 1));

  for (guint i = 0; i < self->runs->len; i++)
    {
      GnSavedRun *run = &g_array_index (self->runs, GnSavedRun, i);
      guint64 first = GPOINTER_TO_UINT (g_hash_table_lookup (firsts, run->source));
      guint64 number = first - 1 + run->index;

      run->number = GN_NONE;
      if (first > 0 && number < runs->len && !taken[number] &&
          count_earlier_of_source (runs, number) == run->index)
        {
          run->number = number;
          taken[number] = TRUE;
        }
      n_missing += run->number == GN_NONE;
    }
  return n_missing;
}

GArray *
gn_analysis_map_numbers (const GnAnalysis *self)
{
  GArray *numbers;

  if (self->runs->len == 0 || self->inputs->len == 0 ||
      g_array_index (self->inputs, GnSavedInput, 0).fingerprint == NULL)
    return NULL;

  /* New files come between the old ones, which keep their order. */
  numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint i = 0; i < self->runs->len; i++)
    g_array_append_val (numbers, g_array_index (self->runs, GnSavedRun, i).number);
  g_array_sort (numbers, gn_compare_ids);
  if (g_array_index (numbers, guint, numbers->len - 1) == GN_NONE)
    g_array_set_size (numbers, 0);
  return numbers;
}

static gboolean
is_repeat_of (const GnAnalysis *self, guint index, guint of)
{
  const GnSavedRun *run = &g_array_index (self->runs, GnSavedRun, index);

  return run->group != 0 && run->number != GN_NONE &&
         run->group == g_array_index (self->runs, GnSavedRun, of).group;
}

guint
gn_analysis_find_leader (const GnAnalysis *self, guint index)
{
  for (guint i = 0; i < index; i++)
    if (is_repeat_of (self, i, index))
      return i;
  return index;
}

GArray *
gn_analysis_list_repeats (const GnAnalysis *self, guint index)
{
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->runs->len; i++)
    if (is_repeat_of (self, i, index))
      g_array_append_val (numbers, g_array_index (self->runs, GnSavedRun, i).number);
  return numbers;
}
