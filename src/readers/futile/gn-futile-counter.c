/* Futile's counters. A name that comes twice is added up, at every level. */

#include "config.h"

#include "readers/futile/gn-futile-run.h"

#include <glib/gi18n.h>

#include "model/tree/gn-call-tree.h"

/* The "[percent, seconds, load...]" of one line. */
typedef struct
{
  double percent, seconds;
  const GnYamlNode *loads;
} Timing;

/* Returns: FALSE if @list is no such thing */
static gboolean
read_timing (GnFutileRun *self, const GnYamlNode *list, Timing *timing)
{
  const GnYamlNode *percent = gn_yaml_first (list, GN_YAML_SEQUENCE);

  if (percent == NULL || percent->next == NULL)
    return FALSE;
  timing->percent = gn_futile_read_number (self, percent);
  timing->seconds = gn_futile_read_number (self, percent->next);
  timing->loads = percent->next->next;
  return TRUE;
}

/* Loads are ratios to the mean, so those of a repeated name are weighted by its seconds. */
static void
add_loads (GnFutileRun *self, GnShare *share, const Timing *timing)
{
  gboolean is_first = share->loads == NULL;
  double weight = timing->seconds / (share->seconds + timing->seconds);
  guint i = 0;

  if (is_first)
    share->loads = g_array_new (FALSE, FALSE, sizeof (double));
  for (const GnYamlNode *node = timing->loads; node != NULL; node = node->next, i++)
    {
      double load = gn_futile_read_number (self, node);

      if (is_first)
        g_array_append_val (share->loads, load);
      else if (i < share->loads->len)
        g_array_index (share->loads, double, i) +=
            weight * (load - g_array_index (share->loads, double, i));
    }
}

/* @weight: the part of the counter's time that this section is about */
static void
add_timing (GnFutileRun *self, GnShare *share, const Timing *timing, double weight)
{
  /* The oldest versions list unused classes too, with loads that mean nothing. */
  if (timing->loads != NULL && timing->seconds != 0)
    add_loads (self, share, timing);
  share->seconds = gn_add_known (share->seconds, timing->seconds);
  share->percent = gn_add_known (share->percent, timing->percent * weight);
}

static void
scale_percents (GnStage *counter, double factor)
{
  counter->measured_percent *= factor;
  for (guint i = 0; i < counter->shares->len; i++)
    {
      GnShare *share = g_ptr_array_index (counter->shares, i);

      share->percent *= factor;
      for (guint j = 0; j < share->parts->len; j++)
        ((GnShare *) g_ptr_array_index (share->parts, j))->percent *= factor;
    }
}

static void
read_classes (GnFutileRun *self, GnStage *counter, const GnYamlNode *classes, double weight)
{
  Timing timing;

  for (const GnYamlNode *node = classes->first; node != NULL; node = node->next)
    if (gn_yaml_key_is (node, "Total") || gn_yaml_key_is (node, "Categories"))
      continue;
    else if (read_timing (self, node, &timing))
      add_timing (self, gn_stage_ensure_share (counter, node->key), &timing, weight);
    else
      gn_futile_run_warn (self, node, _ ("The class “%s” has no timings, and was left out"),
                          node->key);
}

static void
read_category (GnFutileRun *self, GnStage *counter, const GnYamlNode *node, double weight,
               GHashTable *listed)
{
  const char *class_name = gn_yaml_find_text (node, "Class");
  GnShare *part;
  Timing timing;

  if (class_name == NULL || !g_hash_table_contains (listed, class_name) ||
      !read_timing (self, gn_yaml_find (node, "Data"), &timing))
    {
      gn_futile_run_warn (
          self, node, _ ("The category “%s” lacks its timings or a listed class, and was left out"),
          node->key);
      return;
    }
  part = gn_share_ensure_part (gn_stage_ensure_share (counter, class_name), node->key);
  add_timing (self, part, &timing, weight);
  if (part->info == NULL)
    part->info = g_strdup (gn_yaml_find_text (node, "Info"));
}

static void
read_categories (GnFutileRun *self, GnStage *counter, const GnYamlNode *categories, double weight)
{
  g_autoptr (GHashTable) listed = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < counter->shares->len; i++)
    g_hash_table_add (listed, ((GnShare *) g_ptr_array_index (counter->shares, i))->name);
  for (const GnYamlNode *node = gn_yaml_first (categories, GN_YAML_MAPPING); node != NULL;
       node = node->next)
    read_category (self, counter, node, weight, listed);
}

void
gn_futile_read_counter (GnFutileRun *self, const GnYamlNode *section, const GnFutileStyle *style)
{
  const GnYamlNode *classes = gn_yaml_find (section, "Classes");
  const GnYamlNode *categories = gn_yaml_find (section, "Categories");
  GnStage *counter;
  Timing total;
  double weight = 1;

  if (!read_timing (self, gn_yaml_find (classes, "Total"), &total))
    {
      gn_futile_run_warn (self, section, _ ("The counter “%s” has no total, and was left out"),
                          section->key);
      return;
    }

  if (self->breakdown == NULL)
    self->breakdown = gn_breakdown_new (style->is_indented ? 2 : 3);
  counter = gn_breakdown_ensure_stage (self->breakdown, section->key);
  if (counter->seconds > 0)
    weight = total.seconds / (counter->seconds + total.seconds);
  scale_percents (counter, 1 - weight);
  counter->seconds = gn_add_known (counter->seconds, total.seconds);
  counter->measured_percent = gn_add_known (counter->measured_percent, total.percent * weight);
  counter->load_kind = style->load_kind;

  read_classes (self, counter, classes, weight);
  /* For part of 2014 they were written inside the classes. */
  read_categories (self, counter,
                   categories != NULL ? categories : gn_yaml_find (classes, "Categories"), weight);
}

void
gn_futile_read_summary (GnFutileRun *self, const GnYamlNode *section)
{
  Timing timing;

  for (const GnYamlNode *node = gn_yaml_first (section, GN_YAML_MAPPING); node != NULL;
       node = node->next)
    if (self->breakdown != NULL && gn_yaml_key_is (node, "Total"))
      {
        if (read_timing (self, node, &timing))
          gn_breakdown_set_total_seconds (self->breakdown, timing.seconds);
      }
    else if (self->breakdown != NULL && !gn_yaml_key_is (node, "Hostnames") &&
             read_timing (self, node, &timing) &&
             gn_breakdown_find_stage (self->breakdown, node->key) != NULL)
      {
        GnStage *counter = gn_breakdown_ensure_stage (self->breakdown, node->key);

        counter->summary_seconds = gn_add_known (counter->summary_seconds, timing.seconds);
        counter->summary_percent = gn_add_known (counter->summary_percent, timing.percent);
      }
}

static GnLoadKind
find_load_kind (GnFutileRun *self, const GnStage *counter)
{
  GnLoadKind kind = GN_LOADS_NONE;

  for (guint i = 0; i < counter->shares->len; i++)
    {
      GArray *loads = ((GnShare *) g_ptr_array_index (counter->shares, i))->loads;

      if (loads == NULL)
        continue;
      if (loads->len != 2 || counter->load_kind == GN_LOADS_PER_RANK ||
          (self->is_oldest_layout && self->ranks == 2))
        return GN_LOADS_PER_RANK;
      /* With the comment gone, a "maximum" below the "minimum" gives two ranks away. */
      if (counter->load_kind == GN_LOADS_NONE &&
          g_array_index (loads, double, 0) < g_array_index (loads, double, 1))
        return GN_LOADS_PER_RANK;
      kind = GN_LOADS_MAX_MIN;
    }
  return kind;
}

/* Neighbours in a stack differ well, and the classes that tend to be small are the hatched ones. */
static const struct
{
  const char *name;
  GnShareTraits traits;
} usual_classes[] = {
  { "BLAS-LAPACK", { GN_HUE_GREEN } },
  { "Communications", { GN_HUE_RED, .is_waiting = TRUE } },
  { "Convolutions", { GN_HUE_SKY } },
  { "Finalization", { GN_HUE_BLUE, .is_hatched = TRUE } },
  { "Flib LowLevel", { GN_HUE_YELLOW } },
  { "Initialization", { GN_HUE_ORANGE, .is_hatched = TRUE } },
  { "Linear Algebra", { GN_HUE_GREEN, .is_hatched = TRUE } },
  { "Other", { GN_HUE_PINK } },
  { "PS Computation", { GN_HUE_BLUE } },
  { "Potential", { GN_HUE_ORANGE } },
};

static void
set_traits (GnShare *share)
{
  for (gsize i = 0; i < G_N_ELEMENTS (usual_classes); i++)
    if (g_ascii_strcasecmp (share->name, usual_classes[i].name) == 0)
      share->traits = usual_classes[i].traits;
}

void
gn_futile_finish_breakdown (GnFutileRun *self)
{
  /* Translators: the subject of sentences such as "… records the load of every rank." */
  gn_breakdown_set_load_setting (self->breakdown,
                                 N_ ("“output: {verbosity: 3}” in BigDFT’s input"));
  for (guint i = 0; i < gn_breakdown_get_n_stages (self->breakdown); i++)
    {
      const char *name = gn_breakdown_get_stage (self->breakdown, i)->name;
      GnStage *counter = gn_breakdown_ensure_stage (self->breakdown, name);

      counter->is_main = g_str_equal (name, "WFN_OPT");
      counter->load_kind = find_load_kind (self, counter);
      for (guint j = 0; j < counter->shares->len; j++)
        set_traits (counter->shares->pdata[j]);
    }
}
