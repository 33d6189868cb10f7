/* Merges the metrics of a timemory job into one call tree. */

#include "config.h"

#include "readers/timemory/gn-timemory-file.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-format.h"
#include "readers/common/gn-tree-limits.h"
#include "readers/timemory/gn-timemory-label.h"

/* What subtracting equal sums of doubles leaves, at most. */
#define RELATIVE_RESIDUE 1e-12

/* The layout that is read for one metric of one process, or of all. */
typedef struct
{
  const GnTimemoryMetric *metric;
  const GnTimemoryLayout *layout;
  guint32 process;
} Choice;

typedef struct
{
  GnJob *job;
  GnRun *run;
  GnTreeBuilder *builder;
  GHashTable *units;        /* a metric's name -> its unit in the tree, interned */
  GHashTable *warned;       /* so that the files of 1,000 ranks do not each repeat a warning */
  GHashTable *flat_metrics; /* the names of those that some process recorded in flat scope */
} Merger;

typedef struct
{
  guint32 name, file, line;
  gboolean is_known;
} Region;

/* One part of a metric, on its way into the tree. */
typedef struct
{
  guint index, metric;
  double factor;
  gboolean has_self_values, is_duration;
} Part;

/* @cause: (transfer full) */
static void
warn_once (Merger *self, const Choice *choice, char *cause)
{

  if (g_hash_table_add (self->warned, cause))
    gn_run_warn_at (self->run, choice->metric->file_name, 0, "%s", cause);
}

static const char *
text_of_part (GPtrArray *texts, guint part)
{
  if (texts->len == 1)
    return g_ptr_array_index (texts, 0);
  return part < texts->len ? g_ptr_array_index (texts, part) : NULL;
}

static const GnTimemoryRow *
row_at (const Choice *choice, guint index)
{
  return &g_array_index (choice->layout->rows, GnTimemoryRow, index);
}

static const guint32 *
threads_of (const Choice *choice, const GnTimemoryRow *row)
{
  if (row->n_threads == 0)
    return NULL;
  return &g_array_index (choice->layout->threads, guint32, row->first_thread);
}

static const GnTimemoryValue *
value_of (const Choice *choice, const GnTimemoryRow *row, guint part)
{
  if (row->label == GN_NONE || part >= row->n_values)
    return NULL;
  return &g_array_index (choice->layout->values, GnTimemoryValue, row->first_value + part);
}

static gboolean
share_a_thread (const Choice *choice, const GnTimemoryRow *a, const GnTimemoryRow *b)
{
  const guint32 *x = threads_of (choice, a), *y = threads_of (choice, b);
  guint i = 0, j = 0;

  if (a->rank != b->rank)
    return FALSE;
  if (x == NULL || y == NULL)
    return TRUE;
  while (i < a->n_threads && j < b->n_threads)
    if (x[i] == y[j])
      return TRUE;
    else if (x[i] < y[j])
      i++;
    else
      j++;
  return FALSE;
}

/* The file does not say which metrics are levels rather than amounts. */
static gboolean
is_gauge (const char *name, const char *unit)
{
  static const char *const signs[] = {
    "current_", "util", "percent", "_temp", "temperature", "power", "busy", "memory_usage", "freq",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (signs); i++)
    if (strstr (name, signs[i]) != NULL)
      return TRUE;
  return unit != NULL && strpbrk (unit, "%/") != NULL;
}

/* A clock counts nanoseconds, which shows what its converted values are really in. */
static const char *
find_true_unit (Merger *self, const Choice *choice, const char *stated)
{
  static const char *const durations[] = { "s", "ms", "us", "ns" };
  const char *name = choice->metric->name;

  if (!g_str_has_suffix (name, "_clock") || g_str_has_prefix (name, "sampling"))
    return stated;
  for (gsize i = 0; i < G_N_ELEMENTS (durations); i++)
    if (fabs (choice->layout->raw_per_unit / gn_unit_factor (durations[i], "ns") - 1) < 0.01)
      {
        if (stated != NULL && strcmp (stated, durations[i]) != 0)
          warn_once (self, choice,
                     g_strdup_printf (_ ("%s is labelled as “%s”, but its values are in “%s”"),
                                      name, stated, durations[i]));
        return durations[i];
      }
  return stated;
}

static char *
name_part (const GnTimemoryMetric *metric, guint part, guint n_parts)
{
  const char *label = part < metric->types->len ? g_ptr_array_index (metric->types, part) : "";

  if (!metric->is_vector && n_parts == 1)
    return g_strdup (metric->name);
  if (!metric->is_vector || *label == '\0')
    return g_strdup_printf ("%s/%u", metric->name, part);
  for (guint i = 0; i < part; i++)
    if (strcmp (g_ptr_array_index (metric->types, i), label) == 0)
      return g_strdup_printf ("%s/%s %u", metric->name, label, part);
  return g_strdup_printf ("%s/%s", metric->name, label);
}

/* Returns: FALSE if the part is not to be loaded */
static gboolean
declare_part (Merger *self, const Choice *choice, guint n_parts, Part *part)
{
  const GnTimemoryMetric *metric = choice->metric;
  g_autofree char *name = name_part (metric, part->index, n_parts);
  const char *unit = g_intern_string (
      find_true_unit (self, choice, gn_unit_normalize (text_of_part (metric->units, part->index))));
  GnMetricInfo info = { name, text_of_part (metric->descriptions, part->index), unit,
                        .is_gauge = is_gauge (metric->name, unit), .given = GN_GIVEN_BOTH };
  gpointer first_unit;

  if (!gn_load_options_want_metric (self->job->options, name))
    return FALSE;

  part->factor = 1;
  if (!g_hash_table_lookup_extended (self->units, name, NULL, &first_unit))
    g_hash_table_insert (self->units, g_strdup (name), (gpointer) unit);
  else if (first_unit != unit)
    part->factor = gn_unit_factor (unit, first_unit);
  if (isnan (part->factor))
    {
      warn_once (self, choice,
                 g_strdup_printf (_ ("%s was left out, as its unit differs from that of the other "
                                     "files"),
                                  name));
      return FALSE;
    }

  part->metric = gn_tree_builder_metric (self->builder, &info);
  part->has_self_values =
      !info.is_gauge && !g_hash_table_contains (self->flat_metrics, metric->name);
  part->is_duration = !isnan (gn_unit_seconds (unit));
  return TRUE;
}

static Region
find_region (Merger *self, const char *label)
{
  g_autofree char *file = NULL;
  Region region = { .file = GN_NONE, .is_known = TRUE };
  g_autofree char *name = gn_timemory_split_label (label, &file, &region.line);

  region.name = gn_tree_builder_intern (self->builder, name, -1);
  if (file != NULL)
    region.file = gn_tree_builder_intern (self->builder, file, -1);
  return region;
}

static guint32
rank_of (const Choice *choice, guint32 stored)
{
  return choice->process != GN_NONE ? choice->process : stored;
}

/* Returns: (transfer full): by row, a sample that has all but its values */
static GnSample *
place_rows (Merger *self, const Choice *choice)
{
  GnStringPool *labels = choice->metric->labels;
  g_autofree Region *regions = g_new0 (Region, gn_string_pool_get_size (labels));
  GnSample *samples = g_new0 (GnSample, choice->layout->rows->len);

  for (guint i = 0; i < choice->layout->rows->len; i++)
    {
      const GnTimemoryRow *row = row_at (choice, i);
      Region *region;

      if (row->label == GN_NONE)
        continue;
      region = &regions[row->label];
      if (!region->is_known)
        *region = find_region (self, gn_string_pool_get (labels, row->label));

      samples[i].node = gn_tree_builder_child (
          self->builder, row->parent != GN_NONE ? samples[row->parent].node : GN_TREE_TOP,
          region->name);
      samples[i].location = gn_tree_builder_location (self->builder, rank_of (choice, row->rank),
                                                      threads_of (choice, row), row->n_threads);
      samples[i].calls = row->calls;
      if (region->file != GN_NONE)
        gn_tree_builder_set_source (self->builder, samples[i].node, region->file, region->line);
    }
  return samples;
}

/* The stored exclusive values also subtract the work of other threads, so they are made anew. */
static void
compute_values (const Choice *choice, const Part *part, GnSample *samples)
{
  for (guint i = 0; i < choice->layout->rows->len; i++)
    {
      const GnTimemoryRow *row = row_at (choice, i);
      const GnTimemoryValue *value = value_of (choice, row, part->index);

      samples[i].inclusive = value != NULL ? value->total * part->factor : NAN;
      samples[i].exclusive = part->has_self_values ? samples[i].inclusive : NAN;
      if (row->parent != GN_NONE && !isnan (samples[i].inclusive) &&
          share_a_thread (choice, row, row_at (choice, row->parent)))
        samples[row->parent].exclusive -= samples[i].inclusive;
    }
}

static GnCallStats
scale_stats (const GnTimemoryValue *value, double factor)
{
  const GnCallStats *stats = &value->stats;
  double mean = isnan (stats->mean) ? value->total / stats->count : stats->mean;

  return (GnCallStats){ stats->count, mean * factor, stats->min * factor, stats->max * factor,
                        stats->stddev * factor };
}

static void
add_part (Merger *self, const Choice *choice, const Part *part, GnSample *samples)
{
  const char *unstopped = NULL;
  const char *valueless = NULL;

  compute_values (choice, part, samples);
  for (guint i = 0; i < choice->layout->rows->len; i++)
    {
      const GnTimemoryRow *row = row_at (choice, i);
      const GnTimemoryValue *value = value_of (choice, row, part->index);
      gboolean has_stats = value != NULL && value->stats.count > 0;
      GnCallStats stats = has_stats ? scale_stats (value, part->factor) : (GnCallStats){ 0 };

      if (row->label == GN_NONE)
        continue;
      /* Threads that the writer merged can overlap their parent. Memory can really shrink. */
      if (part->is_duration && samples[i].exclusive < RELATIVE_RESIDUE * samples[i].inclusive)
        samples[i].exclusive = 0;
      if (part->is_duration && row->calls == 0 && samples[i].inclusive > 0)
        {
          unstopped = gn_string_pool_get (choice->metric->labels, row->label);
          gn_tree_builder_set_running (self->builder, samples[i].node);
          gn_run_set_unfinished (self->run);
        }
      if (part->is_duration && isnan (samples[i].inclusive))
        valueless = gn_string_pool_get (choice->metric->labels, row->label);
      gn_tree_builder_add (self->builder, part->metric, &samples[i], has_stats ? &stats : NULL);
    }

  for (guint i = 0; i < choice->layout->ranks->len; i++)
    gn_tree_builder_declare_rank (
        self->builder, part->metric,
        rank_of (choice, g_array_index (choice->layout->ranks, guint32, i)));
  if (valueless != NULL)
    warn_once (self, choice,
               g_strdup_printf (_ ("The %s of “%s” is not a finite number, and was left out"),
                                choice->metric->name, valueless));
  if (unstopped != NULL)
    warn_once (self, choice,
               g_strdup_printf (_ ("The timer of “%s” was never stopped, so its %s is a clock "
                                   "reading and not a duration"),
                                unstopped, choice->metric->name));
}

static gboolean
has_summed_ranks (const Choice *choice)
{
  const GnTimemoryLayout *layout = choice->layout;

  return layout == choice->metric->flat && choice->process == GN_NONE &&
         (layout->has_rank_ranges || (choice->metric->mpi_size > 1 && layout->is_whole &&
                                      layout->ranks->len == 1 && !layout->has_ids));
}

static void
add_choice (Merger *self, const Choice *choice)
{
  g_autofree GnSample *samples = place_rows (self, choice);
  guint n_parts = 0;

  for (guint i = 0; i < choice->layout->rows->len; i++)
    n_parts = MAX (n_parts, row_at (choice, i)->n_values);
  for (guint i = 0; i < n_parts; i++)
    {
      Part part = { .index = i };

      if (declare_part (self, choice, n_parts, &part))
        add_part (self, choice, &part, samples);
    }
  if (choice->layout->has_flat_scope)
    warn_once (
        self, choice,
        g_strdup (
            _ ("Regions were recorded without their callers, so self values are unknown, and the "
               "longest stands for the total; record with FLAT_PROFILE off to get a call tree")));
  if (has_summed_ranks (choice))
    warn_once (self, choice,
               g_strdup (_ ("The writer added ranks together, so what shows as one rank is the sum "
                            "of several; a .tree.json file keeps them apart")));
}

/* Returns: whether @a tells more than @b. Only the flat layout can tell threads apart. */
static gboolean
is_better (const Choice *a, const Choice *b)
{
  const Choice *flat = a->layout == a->metric->flat ? a : b;

  if (a->layout->is_whole != b->layout->is_whole)
    return a->layout->is_whole;
  if (a->layout->ranks->len != b->layout->ranks->len)
    return a->layout->ranks->len > b->layout->ranks->len;
  if (flat->layout != flat->metric->flat)
    return FALSE;
  return (flat == a) == (flat->layout->threads->len > 0);
}

static void
consider (GArray *choices, GHashTable *positions, const GnTimemoryPiece *piece,
          const GnTimemoryLayout *layout)
{
  Choice choice = { piece->metric, layout, piece->process };
  g_autofree char *key = g_strdup_printf ("%u %s", piece->process, piece->metric->name);
  gpointer position;

  if (layout == NULL)
    return;
  if (!g_hash_table_lookup_extended (positions, key, NULL, &position))
    {
      g_hash_table_insert (positions, g_steal_pointer (&key), GUINT_TO_POINTER (choices->len));
      g_array_append_val (choices, choice);
    }
  else if (is_better (&choice, &g_array_index (choices, Choice, GPOINTER_TO_UINT (position))))
    g_array_index (choices, Choice, GPOINTER_TO_UINT (position)) = choice;
}

static int
preference (const Choice *choice)
{
  if (strcmp (choice->metric->name, "wall_clock") == 0)
    return 0;
  return strcmp (choice->metric->name, "cpu_clock") == 0 ? 1 : 2;
}

static int
compare_choices (gconstpointer a, gconstpointer b)
{
  return preference (a) - preference (b);
}

/* Returns: (transfer full): a Choice for each metric and process, the default metric first */
static GArray *
choose_layouts (GArray *pieces)
{
  g_autoptr (GHashTable) positions = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GArray *choices = g_array_new (FALSE, FALSE, sizeof (Choice));

  for (guint i = 0; i < pieces->len; i++)
    {
      const GnTimemoryPiece *piece = &g_array_index (pieces, GnTimemoryPiece, i);

      consider (choices, positions, piece, piece->metric->tree);
      consider (choices, positions, piece, piece->metric->flat);
    }
  g_array_sort (choices, compare_choices);
  return choices;
}

/* A region in flat scope may have run inside any other, so one of them leaves every self value in
 * doubt. Returns: (transfer full) */
static GHashTable *
list_flat_metrics (GArray *choices)
{
  GHashTable *names = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < choices->len; i++)
    if (g_array_index (choices, Choice, i).layout->has_flat_scope)
      g_hash_table_add (names, g_array_index (choices, Choice, i).metric->name);
  return names;
}

gboolean
gn_timemory_fill_run (GnRun *run, GArray *pieces, GnJob *job, GError **error)
{
  g_autoptr (GArray) choices = choose_layouts (pieces);
  g_autoptr (GnTreeBuilder) builder = gn_limited_builder_new ();
  g_autoptr (GHashTable) units = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) warned = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) flat_metrics = list_flat_metrics (choices);
  Merger self = { job, run, builder, units, warned, flat_metrics };
  guint ranks = 0, threads = 0;
  GnCallTree *tree;

  for (guint i = 0; i < choices->len && !g_cancellable_is_cancelled (job->cancellable); i++)
    {
      const Choice *choice = &g_array_index (choices, Choice, i);
      guint stored = choice->process != GN_NONE ? choice->process + 1 : choice->layout->ranks->len;

      add_choice (&self, choice);
      ranks = MAX (ranks, MAX (stored, choice->metric->mpi_size));
      threads = MAX (threads, choice->metric->thread_count);
    }
  gn_run_set_parallelism (run, ranks, threads);

  tree = gn_tree_builder_finish (builder);
  if (tree != NULL)
    gn_run_take_part (run, tree);
  return gn_limited_builder_check (builder, job->source, error) && tree != NULL;
}
