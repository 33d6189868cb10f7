#include "config.h"

#include "model/tree/gn-call-cycles.h"

#include "model/tree/gn-call-tree-private.h"

/* A routine, in Tarjan's search for strongly connected components. */
typedef struct
{
  guint32 next_edge, end_edge; /* nodes of the tree of edges */
  guint32 visit, lowest;       /* from 1: when it was reached, and the earliest that it leads to */
  guint32 caller;              /* from which it was reached, or GN_NONE */
  guint32 below;               /* on the stack of those without a cycle yet, or GN_NONE */
  guint32 cycle;               /* the name of its first member, or GN_NONE so far */
} Vertex;

typedef struct
{
  const GnNode *edges;
  Vertex *vertices; /* by name */
  guint32 n_visits, top;
} Search;

static guint32
visit (Search *self, guint32 name, guint32 caller)
{
  Vertex *vertex = &self->vertices[name];

  vertex->visit = vertex->lowest = ++self->n_visits;
  vertex->caller = caller;
  vertex->below = self->top;
  self->top = name;
  return name;
}

/* Returns: the routine to go on with, or GN_NONE */
static guint32
leave (Search *self, guint32 name)
{
  Vertex *vertex = &self->vertices[name];

  while (vertex->lowest == vertex->visit && vertex->cycle == GN_NONE)
    {
      self->vertices[self->top].cycle = name;
      self->top = self->vertices[self->top].below;
    }
  if (vertex->caller != GN_NONE)
    self->vertices[vertex->caller].lowest =
        MIN (self->vertices[vertex->caller].lowest, vertex->lowest);
  return vertex->caller;
}

static void
search_from (Search *self, guint32 start)
{
  for (guint32 name = visit (self, start, GN_NONE); name != GN_NONE;)
    {
      Vertex *vertex = &self->vertices[name];
      guint32 callee;

      if (vertex->next_edge == vertex->end_edge)
        {
          name = leave (self, name);
          continue;
        }
      callee = self->edges[vertex->next_edge++].name;
      if (self->vertices[callee].visit == 0)
        name = visit (self, callee, name);
      else if (self->vertices[callee].cycle == GN_NONE)
        vertex->lowest = MIN (vertex->lowest, self->vertices[callee].visit);
    }
}

/* Returns: (transfer full): by name. A routine outside all cycles is one of its own. */
static Vertex *
find_cycles (GnCallTree *edges, guint32 n_names)
{
  Search self = { edges->nodes, g_new0 (Vertex, n_names), .top = GN_NONE };

  for (guint32 name = 0; name < n_names; name++)
    self.vertices[name].cycle = GN_NONE;
  for (guint32 node = 1; node < edges->n_nodes; node = edges->nodes[node].end)
    {
      self.vertices[edges->nodes[node].name].next_edge = node + 1;
      self.vertices[edges->nodes[node].name].end_edge = edges->nodes[node].end;
    }
  for (guint32 name = 0; name < n_names; name++)
    if (self.vertices[name].visit == 0)
      search_from (&self, name);
  return self.vertices;
}

typedef struct
{
  GnCallTree *routines, *edges;
  const Vertex *vertices;
  double *costs; /* by cycle; 0 between locations */
} Bounds;

static double *
cost_of (const Bounds *self, GnCallTree *tree, guint32 node)
{
  return &self->costs[self->vertices[tree->nodes[node].name].cycle];
}

static void
bound_location (const Bounds *self, guint metric, guint32 location)
{
  gsize n_routines, n_calls;
  GnSample *routines = (GnSample *) gn_metric_get_samples_at (&self->routines->metrics[metric],
                                                              location, &n_routines);
  GnSample *calls =
      (GnSample *) gn_metric_get_samples_at (&self->edges->metrics[metric], location, &n_calls);
  gboolean has_refunds = FALSE;

  for (gsize i = 0; i < n_routines; i++)
    {
      *cost_of (self, self->routines, routines[i].node) += routines[i].exclusive;
      has_refunds |= routines[i].exclusive < 0;
    }
  for (gsize i = 0; i < n_calls; i++)
    {
      double *caller = cost_of (self, self->edges, self->edges->nodes[calls[i].node].parent);

      if (caller != cost_of (self, self->edges, calls[i].node))
        *caller += calls[i].inclusive;
    }

  /* Where costs can be negative, as that of freeing memory is, a part may exceed the whole. */
  for (gsize i = 0; i < n_routines && !has_refunds; i++)
    routines[i].inclusive =
        MIN (routines[i].inclusive, *cost_of (self, self->routines, routines[i].node));
  for (gsize i = 0; i < n_calls && !has_refunds; i++)
    {
      double *caller = cost_of (self, self->edges, self->edges->nodes[calls[i].node].parent);

      if (caller == cost_of (self, self->edges, calls[i].node))
        calls[i].inclusive = MIN (calls[i].inclusive, *caller);
    }

  /* Every caller is among the routines. */
  for (gsize i = 0; i < n_routines; i++)
    *cost_of (self, self->routines, routines[i].node) = 0;
}

void
gn_call_tree_bound_cycles (GnCallTree *tree)
{
  guint32 n_names = gn_call_tree_get_n_strings (tree);
  g_autofree Vertex *vertices = NULL;
  g_autofree double *costs = NULL;

  if (tree->edges == NULL)
    return;
  vertices = find_cycles (tree->edges, n_names);
  costs = g_new0 (double, n_names);
  for (guint metric = 0; metric < tree->n_metrics; metric++)
    for (guint32 location = 0; location < tree->n_locations; location++)
      bound_location (&(Bounds){ tree->routines, tree->edges, vertices, costs }, metric, location);
}
