#include "config.h"

#include "readers/caliper/gn-spot-means.h"

#include <string.h>

#include "readers/caliper/gn-caliper.h"

#define SUM "sum#"
#define AVERAGE "avg#"
/* A file has a handful; the limit keeps the search for pairs short. */
#define MAX_COLUMNS 64
/* The share of the longest region by which all averages together may exceed the means. */
#define MAX_EXCESS 0.001

typedef struct
{
  guint32 node;
  double value;
} Cell;

struct _GnSpotColumn
{
  const char *attribute, *unit;
  GArray *cells; /* (nullable): kept for a sum, while all are of one location */
  guint32 location;
  double total, largest;
};

struct _GnSpotMeans
{
  GnSpotColumn columns[MAX_COLUMNS];
  guint n_columns;
};

GnSpotMeans *
gn_spot_means_new (void)
{
  return g_new0 (GnSpotMeans, 1);
}

void
gn_spot_means_free (GnSpotMeans *self)
{
  for (guint i = 0; i < self->n_columns; i++)
    g_clear_pointer (&self->columns[i].cells, g_array_unref);
  g_free (self);
}

static const char *
get_source (const char *attribute)
{
  return strchr (attribute, '#') + 1;
}

GnSpotColumn *
gn_spot_means_follow (GnSpotMeans *self, const char *attribute, const char *unit)
{
  gboolean is_sum = g_str_has_prefix (attribute, SUM);

  /* The first aggregation is over a rank's visits, and only a second one is over the ranks. */
  if ((!is_sum && !g_str_has_prefix (attribute, AVERAGE)) ||
      strchr (get_source (attribute), '#') == NULL || !gn_caliper_is_time (attribute) ||
      self->n_columns == MAX_COLUMNS)
    return NULL;
  self->columns[self->n_columns] =
      (GnSpotColumn){ attribute, unit, is_sum ? g_array_new (FALSE, FALSE, sizeof (Cell)) : NULL };
  return &self->columns[self->n_columns++];
}

void
gn_spot_column_add (GnSpotColumn *self, guint32 location, guint32 node, double value)
{
  self->total += value;
  self->largest = MAX (self->largest, value);
  if (self->cells != NULL && self->cells->len > 0 && location != self->location)
    g_clear_pointer (&self->cells, g_array_unref);
  self->location = location;
  if (self->cells != NULL)
    g_array_append_vals (self->cells, &(Cell){ node, value }, 1);
}

/* Returns: (nullable) */
static const GnSpotColumn *
find_average (GnSpotMeans *self, const GnSpotColumn *sum)
{
  for (guint i = 0; i < self->n_columns; i++)
    if (g_str_has_prefix (self->columns[i].attribute, AVERAGE) &&
        g_str_equal (get_source (self->columns[i].attribute), get_source (sum->attribute)))
      return &self->columns[i];
  return NULL;
}

/* Returns: its index, or GN_NONE if it is not to be loaded */
static guint
add_metric (GnTreeDraft *draft, const GnSpotColumn *sum, guint n_ranks)
{
  g_autofree char *name = g_strconcat ("mean#", get_source (sum->attribute), NULL);
  GnMetricInfo info = gn_caliper_describe (name, NULL, sum->unit);
  guint metric = gn_tree_draft_metric (draft, &info);

  for (guint i = 0; i < sum->cells->len; i++)
    {
      const Cell *cell = &g_array_index (sum->cells, Cell, i);

      gn_tree_draft_add (draft, metric, sum->location, cell->node, cell->value / n_ranks, NAN);
    }
  return metric;
}

void
gn_spot_means_add_metrics (GnSpotMeans *self, GnTreeDraft *draft)
{
  gboolean is_first = TRUE;

  for (guint i = 0; i < self->n_columns; i++)
    {
      const GnSpotColumn *sum = &self->columns[i];
      const GnSpotColumn *average = sum->cells != NULL ? find_average (self, sum) : NULL;
      guint n_ranks, metric;

      if (average == NULL)
        continue;
      /* Each rank may write a file of its own, which still states the size of the whole job. */
      n_ranks = sum->total > average->total ? gn_run_get_ranks (draft->run) : 1;
      metric = n_ranks > 0 ? add_metric (draft, sum, n_ranks) : GN_NONE;
      if (metric == GN_NONE)
        continue;
      if (is_first && average->total * n_ranks - sum->total > MAX_EXCESS * sum->largest)
        gn_tree_builder_set_main_metric (draft->builder, metric);
      is_first = FALSE;
    }
}
