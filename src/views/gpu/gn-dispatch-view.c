#include "config.h"

#include "views/gpu/gn-dispatch-view.h"

#include <glib/gi18n.h>

#include "analysis/gpu/gn-dispatch-filter.h"
#include "model/gn-text.h"

#define MAX_NAME_CHARS 48
#define CAPTION_NAME_CHARS 32
/* More than this are typed rather than ticked. */
#define MAX_CHOICES 500

G_DEFINE_ABSTRACT_TYPE (GnDispatchView, gn_dispatch_view, GN_TYPE_VIEW)

/* Asked for only where they are too many to list. */
static const GnPiece number_pieces[] = { { N_ ("Numbers"), .example = "5-9" }, { NULL } };

static const GnOption options[] = {
  { "kernel", GN_OPTION_LIST, N_ ("Kernels"),
    N_ ("Keep only these kernels, by their rank in time from 0, such as 0,2-4"), "LIST",
    .short_name = 'k', .check = gn_ranges_check, .pieces = number_pieces, .is_place = TRUE },
  { "dispatch", GN_OPTION_LIST, N_ ("Dispatches"),
    N_ ("Keep only the dispatches with these ids, such as 1,5-9 or “>3”"), "LIST",
    .short_name = 'd', .check = gn_ranges_check, .pieces = number_pieces, .is_place = TRUE },
  { "gpu", GN_OPTION_LIST, N_ ("GPUs"), N_ ("Keep only the dispatches on these GPUs"), "LIST",
    .check = gn_ranges_check, .pieces = number_pieces, .alias = "gpu-id" },
};

static guint
gn_dispatch_view_rate (GnRun *run)
{
  return gn_run_get_workload (run) != NULL;
}

static void
gn_dispatch_view_class_init (GnDispatchViewClass *klass)
{
  GN_VIEW_CLASS (klass)->needs = N_ ("No run has counters from rocprof-compute or Nsight Compute");
  GN_VIEW_CLASS (klass)->rate = gn_dispatch_view_rate;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_dispatch_view_init (GnDispatchView *self)
{
}

gboolean
gn_dispatch_view_is_filtered (GnView *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    if (gn_options_is_set (GN_OPTIONS (self), options[i].name))
      return TRUE;
  return FALSE;
}

gboolean
gn_dispatch_view_do_without (GnView *self, GnRequest *request, GError **error)
{
  gn_result_hide_options (request->result, "kernel", "dispatch", "gpu", NULL);
  if (!gn_dispatch_view_is_filtered (self) || gn_request_falls_back (request))
    return TRUE;
  g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                       _ ("--kernel, --dispatch and --gpu need a profile that lists its launches"));
  return FALSE;
}

static const char *
get_ranked_name (GnKernels *kernels, GArray *ranking, guint rank)
{
  guint n;

  return gn_kernels_get_kernels (kernels, &n)[g_array_index (ranking, guint32, rank)].name;
}

static void
add_number (GnChoices *choices, guint64 number, const char *name)
{
  g_autofree char *value = g_strdup_printf ("%" G_GUINT64_FORMAT, number);
  g_autofree char *brief = name != NULL ? gn_text_shorten (name, MAX_NAME_CHARS) : NULL;
  g_autofree char *label = g_strjoin (" · ", value, brief, NULL);

  gn_choices_add (choices, value, label);
}

/* @choice_lists: one for each option. Without @needs_ids, that of the dispatches ends once it is
 * too long to be offered. */
static void
add_to_choices (GnKernels *kernels, gboolean needs_ids, GnChoices **choice_lists)
{
  g_autoptr (GArray) ranking = gn_kernels_rank (kernels);
  guint n_kernels, n;
  const GnKernel *names = gn_kernels_get_kernels (kernels, &n_kernels);
  const GnDispatch *all = gn_kernels_get_dispatches (kernels, &n);

  for (guint rank = 0; rank < ranking->len; rank++)
    add_number (choice_lists[0], rank, get_ranked_name (kernels, ranking, rank));
  for (guint i = 0; i < n; i++)
    {
      if (needs_ids || choice_lists[1]->values->len <= MAX_CHOICES)
        add_number (choice_lists[1], all[i].id,
                    n <= MAX_CHOICES ? names[all[i].kernel].name : NULL);
      if (all[i].gpu != GN_NONE && (i == 0 || all[i].gpu != all[i - 1].gpu))
        add_number (choice_lists[2], all[i].gpu, NULL);
    }
}

static gboolean
is_listed (const GnChoices *choices, const GnRange *range)
{
  for (guint i = 0; i < choices->values->len; i++)
    if (gn_range_contains (range,
                           g_ascii_strtoull (g_ptr_array_index (choices->values, i), NULL, 10)))
      return TRUE;
  return FALSE;
}

/* Fills @ranges from @option. One that names nothing is refused, or in the window dropped. */
static gboolean
resolve (GnView *self, GnRequest *request, const char *option, const GnChoices *choices,
         GArray *ranges, GError **error)
{
  for (const char *const *item = gn_options_get_list (self, option); *item != NULL; item++)
    {
      guint start = ranges->len;

      gn_ranges_parse (ranges, *item);
      for (guint i = ranges->len; i-- > start;)
        {
          if (is_listed (choices, &g_array_index (ranges, GnRange, i)))
            continue;
          if (!gn_request_falls_back (request))
            {
              gn_view_refuse (option, *item, choices, error);
              return FALSE;
            }
          g_array_remove_index (ranges, i);
        }
    }
  return TRUE;
}

static gboolean
resolve_all (GnView *self, GnRequest *request, GPtrArray *parts, GArray **ranges, GError **error)
{
  GnChoices *choice_lists[] = { gn_choices_new (), gn_choices_new (), gn_choices_new () };
  gboolean is_valid = TRUE;

  for (guint i = 0; i < parts->len; i++)
    add_to_choices (parts->pdata[i], gn_options_is_set (GN_OPTIONS (self), "dispatch"),
                    choice_lists);

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      is_valid =
          is_valid && resolve (self, request, options[i].name, choice_lists[i], ranges[i], error);
      choice_lists[i]->none_is_all = TRUE;
      if (choice_lists[i]->values->len <= MAX_CHOICES)
        gn_result_take_choices (request->result, options[i].name, choice_lists[i]);
      else
        gn_choices_free (choice_lists[i]);
    }
  return is_valid;
}

/* A change that speeds a kernel up moves it in the ranking, so it is followed by its name.
 * Returns: (transfer full): the ranks in @other of those that @ranks picks in @first */
static GArray *
follow_kernels (GArray *ranks, GnKernels *first, GnKernels *other)
{
  g_autoptr (GArray) ranking = gn_kernels_rank (first);
  g_autoptr (GHashTable) places = gn_kernels_map_ranks (other);
  GArray *followed = gn_ranges_new ();

  for (guint i = 0; i < MAX (ranking->len, g_hash_table_size (places)); i++)
    {
      const char *name = i < ranking->len ? get_ranked_name (first, ranking, i) : NULL;
      guint32 found = name != NULL ? gn_kernel_ranks_find (places, name) : GN_NONE;
      guint rank = found != GN_NONE ? found : i;

      if (gn_ranges_contain (ranks, i))
        g_array_append_vals (followed, &(GnRange){ rank, rank }, 1);
    }
  return followed;
}

static GPtrArray *
list_entries (GnView *self, GnRequest *request)
{
  GPtrArray *entries;

  if (!GN_VIEW_GET_CLASS (self)->one_run)
    {
      entries = gn_view_list_supported (self, request->runs);
      gn_order_for_comparison (entries, request->runs);
      return entries;
    }

  entries = g_ptr_array_new ();
  g_ptr_array_add (entries, (gpointer) request->entry);
  return entries;
}

/* What a filter lets through, over all @parts. */
typedef struct
{
  guint n_kernels, n_dispatches, n_gpus;
} Census;

/* Returns: (transfer full) (element-type guint32): the rows of part @index that pass */
static GArray *
apply (GnDispatchFilter filter, GPtrArray *parts, guint index)
{
  GnKernels *first = parts->pdata[0];
  GnKernels *kernels = parts->pdata[index];
  g_autoptr (GArray) followed =
      filter.kernels != NULL ? follow_kernels (filter.kernels, first, kernels) : NULL;

  filter.kernels = followed;
  return gn_dispatch_filter_apply (&filter, kernels);
}

static Census
take_census (GnDispatchFilter filter, GPtrArray *parts)
{
  g_autoptr (GHashTable) names = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) gpus = g_hash_table_new (NULL, NULL);
  guint n_passed = 0, n;

  for (guint i = 0; i < parts->len; i++)
    {
      GnKernels *part = parts->pdata[i];
      const GnKernel *kernels = gn_kernels_get_kernels (part, &n);
      const GnDispatch *dispatches = gn_kernels_get_dispatches (part, &n);
      g_autoptr (GArray) rows = apply (filter, parts, i);

      n_passed += rows->len;
      for (guint j = 0; j < rows->len; j++)
        {
          const GnDispatch *dispatch = &dispatches[g_array_index (rows, guint32, j)];

          g_hash_table_add (names, kernels[dispatch->kernel].name);
          g_hash_table_add (gpus, GUINT_TO_POINTER (dispatch->gpu));
        }
    }
  return (Census){ g_hash_table_size (names), n_passed, g_hash_table_size (gpus) };
}

/* Each filter speaks for itself, so that the window can tell which ones to lift. */
static void
announce (GnResult *result, const GnDispatchFilter *filter, GPtrArray *parts)
{
  Census all = take_census ((GnDispatchFilter){ NULL }, parts);
  Census by_kernel = take_census ((GnDispatchFilter){ .kernels = filter->kernels }, parts);
  Census by_id = take_census ((GnDispatchFilter){ .dispatches = filter->dispatches }, parts);
  Census by_gpu = take_census ((GnDispatchFilter){ .gpus = filter->gpus }, parts);

  if (by_kernel.n_dispatches < all.n_dispatches)
    gn_result_add_filter (result, "kernel",
                          ngettext ("Only %u of %u kernel", "Only %u of %u kernels", all.n_kernels),
                          by_kernel.n_kernels, all.n_kernels);
  if (by_id.n_dispatches < all.n_dispatches)
    gn_result_add_filter (
        result, "dispatch",
        ngettext ("Only %u of %u dispatch", "Only %u of %u dispatches", all.n_dispatches),
        by_id.n_dispatches, all.n_dispatches);
  if (by_gpu.n_dispatches < all.n_dispatches)
    gn_result_add_filter (result, "gpu",
                          ngettext ("Only %u of %u GPU", "Only %u of %u GPUs", all.n_gpus),
                          by_gpu.n_gpus, all.n_gpus);
}

/* Returns: (transfer container) (element-type GnKernels): for each of @entries */
static GPtrArray *
list_parts (GnView *self, GPtrArray *entries, gboolean *has_summary)
{
  gboolean is_of_times = GN_DISPATCH_VIEW_GET_CLASS (self)->is_of_times;
  GPtrArray *parts = g_ptr_array_new ();

  *has_summary = FALSE;
  for (guint i = 0; i < entries->len; i++)
    {
      GnRun *run = ((const GnRunEntry *) entries->pdata[i])->run;

      g_ptr_array_add (parts, is_of_times ? gn_run_get_kernels (run) : gn_run_get_counted (run));
      *has_summary |= parts->pdata[i] != gn_run_get_kernels (run);
    }
  return parts;
}

GArray *
gn_dispatch_view_filter (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GPtrArray) entries = list_entries (self, request);
  g_autoptr (GArray) ranks = gn_ranges_new ();
  g_autoptr (GArray) dispatches = gn_ranges_new ();
  g_autoptr (GArray) gpus = gn_ranges_new ();
  g_autoptr (GArray) runs = gn_filtered_runs_new ();
  GnDispatchFilter filter = { ranks, dispatches, gpus };
  gboolean has_summary;
  g_autoptr (GPtrArray) parts = list_parts (self, entries, &has_summary);
  guint n_passed = 0;

  if (has_summary && !gn_request_falls_back (request) &&
      (gn_view_is_given (self, "dispatch") || gn_view_is_given (self, "gpu")))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                           _ ("--dispatch and --gpu need counters for each launch"));
      return NULL;
    }
  if (!resolve_all (self, request, parts, (GArray *[]){ ranks, dispatches, gpus }, error))
    return NULL;
  if (has_summary)
    {
      gn_result_hide_options (request->result, "dispatch", "gpu", NULL);
      filter.dispatches = filter.gpus = NULL;
    }

  for (guint i = 0; i < entries->len; i++)
    {
      GArray *rows = apply (filter, parts, i);

      n_passed += rows->len;
      gn_filtered_runs_add (runs, entries->pdata[i], parts->pdata[i], rows);
    }
  if (gn_dispatch_view_is_filtered (self))
    announce (request->result, &filter, parts);

  if (n_passed > 0 || gn_request_falls_back (request))
    return g_steal_pointer (&runs);
  g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                       _ ("No dispatch passes all of --kernel, --dispatch and --gpu"));
  return NULL;
}

char *
gn_filtered_run_describe (const GnFilteredRun *run, const char *separator)
{
  GnKernels *kernels = run->kernels;
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autofree char *which = NULL;
  g_autofree char *counted = NULL;
  guint n_kernels, n;
  const GnKernel *names = gn_kernels_get_kernels (kernels, &n_kernels);
  const GnDispatch *all = gn_kernels_get_dispatches (kernels, &n);
  guint32 kernel = 0;

  for (guint i = 0; i < run->rows->len; i++)
    {
      kernel = all[g_array_index (run->rows, guint32, i)].kernel;
      g_hash_table_add (seen, GUINT_TO_POINTER (kernel));
    }
  n_kernels = g_hash_table_size (seen);
  which = n_kernels == 1
              ? gn_text_shorten (names[kernel].name, CAPTION_NAME_CHARS)
              : g_strdup_printf (ngettext ("%u kernel", "%u kernels", n_kernels), n_kernels);

  if (run->rows->len < n)
    return g_strjoin (separator, run->entry.label, n_kernels == 1 ? which : NULL, NULL);
  if (kernels != gn_run_get_kernels (run->entry.run))
    return g_strjoin (separator, run->entry.label, which, NULL);
  counted = g_strdup_printf (ngettext ("%s, %u dispatch", "%s, %u dispatches", n), which, n);
  return g_strjoin (separator, run->entry.label, counted, NULL);
}
