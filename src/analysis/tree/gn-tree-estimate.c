#include "config.h"

#include "analysis/tree/gn-tree-estimate.h"

#include <string.h>

#include "model/tree/gn-call-tree-private.h"
#include "model/tree/gn-tree-builder.h"

/* Bounds on the places that routines get beyond their first. */
#define MAX_REPEATS 100000
#define MAX_REPEATED_SAMPLES 4000000
#define MAX_REPEAT_DEPTH 1000
#define MIN_IMPORTANCE 1e-5

/* A routine is also a root if its callers leave more than this part of it unexplained. */
#define ROOT_TOLERANCE 0.01

typedef struct
{
  double inclusive, exclusive, calls;
  double incoming, outgoing; /* over the edges from and to other routines */
  double root;               /* what no caller explains */
  double weight;             /* of all its places */
  gboolean is_present;
} Routine;

typedef struct
{
  double value, calls;
} Edge;

/* The graph's numbers, for one metric and location or for all together. */
typedef struct
{
  Routine *routines; /* by name */
  Edge *edges;       /* by node of the tree of edges */
} Costs;

typedef struct
{
  guint32 parent, name, depth;
  guint32 edge;  /* GN_NONE for a root */
  double weight; /* the part of the routine that is spent here */
  double importance;
  gboolean opens_cycle;
} Place;

typedef struct
{
  guint32 node;      /* in the tree of routines */
  guint32 as_caller; /* in the tree of edges, or 0 */
  guint32 n_callers;
  guint32 first_place; /* or 0 */
} Links;

typedef struct
{
  GnCallTree *routines, *edges;
  guint32 n_names, n_edges;
  Links *links;   /* by name */
  GArray *places; /* Place, numbered like the builder's nodes */
  guint64 repeats_left;
  GnTreeBuilder *builder;
} Estimate;

static Place *
place_at (Estimate *self, guint32 index)
{
  return &g_array_index (self->places, Place, index);
}

static guint32
caller_of (Estimate *self, guint32 edge)
{
  return self->edges->nodes[self->edges->nodes[edge].parent].name;
}

static gboolean
joins_two_routines (Estimate *self, guint32 edge)
{
  return self->edges->nodes[edge].depth == 2 &&
         caller_of (self, edge) != self->edges->nodes[edge].name;
}

static void
link_names (Estimate *self)
{
  for (guint32 node = 1; node < self->routines->n_nodes; node++)
    self->links[self->routines->nodes[node].name].node = node;
  for (guint32 edge = 1; edge < self->n_edges; edge++)
    if (self->edges->nodes[edge].depth == 1)
      self->links[self->edges->nodes[edge].name].as_caller = edge;
    else if (joins_two_routines (self, edge))
      self->links[self->edges->nodes[edge].name].n_callers++;
}

static void
load_edges (Estimate *self, Costs *costs, guint metric, guint32 location)
{
  gsize n_samples;
  const GnSample *samples =
      gn_metric_get_samples_at (&self->edges->metrics[metric], location, &n_samples);

  for (gsize i = 0; i < n_samples; i++)
    {
      guint32 edge = samples[i].node, name = self->edges->nodes[edge].name;
      Routine *callee = &costs->routines[name];
      double value = samples[i].inclusive;

      if (!joins_two_routines (self, edge))
        continue;
      if (isnan (value))
        value = fmax (callee->inclusive, callee->exclusive) / self->links[name].n_callers;
      costs->edges[edge] = (Edge){ fmax (value, 0), samples[i].calls };
      callee->incoming += costs->edges[edge].value;
      costs->routines[caller_of (self, edge)].outgoing += costs->edges[edge].value;
    }
}

/* Returns: the sum of the exclusive values */
static double
load_costs (Estimate *self, Costs *costs, guint metric, guint32 location)
{
  gsize n_samples;
  const GnSample *samples =
      gn_metric_get_samples_at (&self->routines->metrics[metric], location, &n_samples);
  double total = 0;

  memset (costs->routines, 0, self->n_names * sizeof (Routine));
  memset (costs->edges, 0, self->n_edges * sizeof (Edge));
  for (gsize i = 0; i < n_samples; i++)
    costs->routines[self->routines->nodes[samples[i].node].name] = (Routine){
      samples[i].inclusive,
      samples[i].exclusive,
      samples[i].calls,
      .is_present = TRUE,
    };
  if (self->edges != NULL)
    load_edges (self, costs, metric, location);

  for (gsize i = 0; i < n_samples; i++)
    {
      Routine *routine = &costs->routines[self->routines->nodes[samples[i].node].name];

      if (isnan (routine->exclusive))
        routine->exclusive = fmax (routine->inclusive - routine->outgoing, 0);
      if (isnan (routine->inclusive))
        routine->inclusive = routine->exclusive;
      if (routine->inclusive - routine->incoming > ROOT_TOLERANCE * routine->inclusive)
        routine->root = fmax (routine->inclusive - routine->incoming, 0);
      total += fabs (routine->exclusive);
    }
  return total;
}

/* Sums the parts that each routine and edge has of each metric and location. */
static void
sum_costs (Estimate *self, Costs *sum, Costs *costs)
{
  double count = (double) self->routines->n_metrics * self->routines->n_locations;

  for (guint metric = 0; metric < self->routines->n_metrics; metric++)
    for (guint32 location = 0; location < self->routines->n_locations; location++)
      {
        double total = load_costs (self, costs, metric, location) * count;

        if (!(total > 0) || !isfinite (total))
          continue;
        for (guint32 name = 0; name < self->n_names; name++)
          {
            sum->routines[name].inclusive += costs->routines[name].inclusive / total;
            sum->routines[name].incoming += costs->routines[name].incoming / total;
            sum->routines[name].root += costs->routines[name].root / total;
          }
        for (guint32 edge = 0; edge < self->n_edges; edge++)
          sum->edges[edge].value += costs->edges[edge].value / total;
      }
}

static void
weigh (Estimate *self, const Costs *costs, Place *place)
{
  const Routine *routine = &costs->routines[place->name];
  double whole = routine->incoming + routine->root;

  if (place->edge == GN_NONE)
    {
      /* The way into a cycle that nothing calls has no value of its own. */
      place->importance = routine->root;
      place->weight = routine->root > 0 ? routine->root / whole : place->opens_cycle;
      return;
    }
  place->importance = place_at (self, place->parent)->weight * costs->edges[place->edge].value;
  place->weight = whole > 0 ? place->importance / whole : 0;
}

static int
compare_importance (gconstpointer a, gconstpointer b, gpointer data)
{
  const Place *left = a, *right = b;

  if (left->importance != right->importance)
    return left->importance > right->importance ? -1 : 1;
  if (left->parent != right->parent)
    return left->parent < right->parent ? -1 : 1;
  return GN_COMPARE (left->name, right->name);
}

/* Unless it @is_needed for the routine to have a place at all, a light candidate is dropped. */
static void
propose (Estimate *self, GSequence *queue, const Costs *costs, Place place, gboolean is_needed)
{
  weigh (self, costs, &place);
  if (is_needed || (place.importance >= MIN_IMPORTANCE && self->repeats_left > 0))
    {
      Place *copy = g_new (Place, 1);

      *copy = place;
      g_sequence_insert_sorted (queue, copy, compare_importance, NULL);
    }
}

static gboolean
may_repeat (Estimate *self, const Place *place)
{
  if (self->repeats_left == 0 || place->importance < MIN_IMPORTANCE ||
      place->depth > MAX_REPEAT_DEPTH)
    return FALSE;
  for (guint32 above = place->parent; above != GN_TREE_TOP; above = place_at (self, above)->parent)
    if (place_at (self, above)->name == place->name)
      return FALSE;
  return TRUE;
}

static void
add_place (Estimate *self, GSequence *queue, const Costs *costs, const Place *place)
{
  Links *links = &self->links[place->name];
  const GnNode *routine = &self->routines->nodes[links->node];
  guint32 node = gn_tree_builder_child (self->builder, place->parent, place->name);
  gboolean is_first = links->first_place == 0;

  g_array_append_val (self->places, *place);
  gn_tree_builder_set_source (self->builder, node, routine->file, routine->line);
  gn_tree_builder_set_module (self->builder, node, routine->module);
  if (is_first)
    links->first_place = node;
  else
    self->repeats_left--;

  if (self->edges == NULL || links->as_caller == 0)
    return;
  for (guint32 edge = links->as_caller + 1; edge < self->edges->nodes[links->as_caller].end; edge++)
    {
      guint32 callee = self->edges->nodes[edge].name;

      propose (self, queue, costs, (Place){ node, callee, place->depth + 1, edge },
               is_first && self->links[callee].first_place == 0);
    }
}

static void
unfold (Estimate *self, GSequence *queue, const Costs *costs)
{
  while (!g_sequence_is_empty (queue))
    {
      GSequenceIter *best = g_sequence_get_begin_iter (queue);
      Place place = *(Place *) g_sequence_get (best);

      g_sequence_remove (best);
      if (self->links[place.name].first_place == 0 || may_repeat (self, &place))
        add_place (self, queue, costs, &place);
    }
}

static void
choose_places (Estimate *self, const Costs *costs)
{
  g_autoptr (GSequence) queue = g_sequence_new (g_free);

  for (guint32 node = 1; node < self->routines->n_nodes; node++)
    {
      guint32 name = self->routines->nodes[node].name;

      if (self->links[name].n_callers == 0 || costs->routines[name].root >= MIN_IMPORTANCE)
        propose (self, queue, costs, (Place){ GN_TREE_TOP, name, 1, GN_NONE }, TRUE);
    }
  unfold (self, queue, costs);

  /* What is left lies on or below cycles that nothing calls. */
  for (guint32 node = 1; node < self->routines->n_nodes; node++)
    {
      guint32 name = self->routines->nodes[node].name;

      if (self->links[name].first_place == 0)
        propose (self, queue, costs, (Place){ GN_TREE_TOP, name, 1, GN_NONE, .opens_cycle = TRUE },
                 TRUE);
      unfold (self, queue, costs);
    }
}

static double
share_of (Estimate *self, const Costs *costs, guint32 node)
{
  const Place *place = place_at (self, node);
  double whole = costs->routines[place->name].weight;

  return whole > 0 ? place->weight / whole : node == self->links[place->name].first_place;
}

static void
share_out (Estimate *self, Costs *costs, guint metric, guint32 location)
{
  load_costs (self, costs, metric, location);
  for (guint32 node = 1; node < self->places->len; node++)
    {
      Place *place = place_at (self, node);

      weigh (self, costs, place);
      costs->routines[place->name].weight += place->weight;
    }

  for (guint32 node = 1; node < self->places->len; node++)
    {
      const Place *place = place_at (self, node);
      const Routine *routine = &costs->routines[place->name];
      double share = share_of (self, costs, node);
      GnSample sample = { location, node, NAN, share * routine->exclusive, share * routine->calls };

      if (place->edge != GN_NONE && !isnan (routine->calls))
        sample.calls = share_of (self, costs, place->parent) * costs->edges[place->edge].calls;
      if (routine->is_present && (share > 0 || sample.calls > 0))
        gn_tree_builder_add (self->builder, metric, &sample, NULL);
    }
}

static GnTreeBuilder *
new_builder_like (GnCallTree *tree)
{
  GnTreeBuilder *builder = gn_tree_builder_new (GN_TREE_ESTIMATED);

  for (guint32 i = 0; i < gn_call_tree_get_n_strings (tree); i++)
    gn_tree_builder_intern (builder, gn_call_tree_get_string (tree, i), -1);
  for (guint32 i = 0; i < tree->n_locations; i++)
    gn_tree_builder_copy_location (builder, &tree->locations[i]);
  for (guint i = 0; i < tree->n_metrics; i++)
    {
      const GnMetric *metric = &tree->metrics[i];

      gn_tree_builder_metric (builder,
                              &(GnMetricInfo){ metric->name, metric->description, metric->unit,
                                               .given = GN_GIVEN_EXCLUSIVE });
      for (guint32 j = 0; j < metric->n_ranks; j++)
        gn_tree_builder_declare_rank (builder, i, metric->ranks[j]);
    }
  return builder;
}

GnCallTree *
gn_tree_estimate (GnCallTree *routines, GnCallTree *edges)
{
  guint32 n_names = gn_call_tree_get_n_strings (routines);
  guint32 n_edges = edges != NULL ? edges->n_nodes : 1;
  guint64 n_series = MAX ((guint64) routines->n_metrics * routines->n_locations, 1);
  g_autoptr (GnTreeBuilder) builder = new_builder_like (routines);
  g_autoptr (GArray) places = g_array_new (FALSE, TRUE, sizeof (Place));
  g_autofree Links *links = g_new0 (Links, n_names);
  g_autofree Routine *routine_costs = g_new0 (Routine, 2 * (gsize) n_names);
  g_autofree Edge *edge_costs = g_new0 (Edge, 2 * (gsize) n_edges);
  Costs costs = { routine_costs, edge_costs };
  Costs sum = { routine_costs + n_names, edge_costs + n_edges };
  Estimate self = {
    routines,
    edges,
    n_names,
    n_edges,
    links,
    places,
    MIN (MAX_REPEATS, MAX_REPEATED_SAMPLES / n_series),
    builder,
  };
  GnCallTree *tree;

  g_array_set_size (places, 1);
  link_names (&self);
  sum_costs (&self, &sum, &costs);
  choose_places (&self, &sum);
  for (guint metric = 0; metric < routines->n_metrics; metric++)
    for (guint32 location = 0; location < routines->n_locations; location++)
      share_out (&self, &costs, metric, location);

  tree = gn_tree_builder_finish (builder);
  tree->routines = g_object_ref (routines);
  g_set_object (&tree->edges, edges);
  return tree;
}
