/* Hatchet's literal and to_json() forms, and Thicket's, which holds a run for each profile.
 *
 * "X" and "X (inc)" are one metric. A graph whose nodes are shared, or that has cycles, has no
 * values on its edges: it gives routines by name and an estimated tree.
 */

#include "config.h"

#include <glib/gi18n.h>

#include "readers/caliper/gn-caliper.h"
#include "readers/common/gn-json-probe.h"
#include "readers/hatchet/gn-hatchet-frame.h"

#define INCLUSIVE_SUFFIX " (inc)"

typedef struct
{
  guint32 base; /* the number of its metric's name */
  gboolean is_used, is_inclusive, is_calls;
  guint metric;
} Column;

/* How the nodes hang together. */
typedef struct
{
  guint32 *n_parents;
  guint32 *parents;    /* any one of each node's */
  guint32 *first_edge; /* of each node, and one more */
  gboolean is_tree;
} Shape;

typedef struct
{
  GnFrame *frame;
  Shape shape;
  GnTreeDraft *draft;
  Column *columns;
  guint n_metrics;
  guint32 *nodes; /* the draft's, by the frame's; the top until they are needed */
  GArray *chain;  /* scratch */
} Reading;

static GnMatch
sniff (GnProbe *probe)
{
  if (gn_probe_get_opening (probe) == '[')
    {
      int n_signs = gn_probe_has_key (probe, "frame") + gn_probe_has_key (probe, "metrics") +
                    gn_probe_has_key (probe, "children");

      return n_signs >= 2 ? GN_MATCH_YES : GN_MATCH_NO;
    }
  return gn_probe_get_opening (probe) == '{' &&
                 (gn_probe_has_key (probe, "graph") || gn_probe_has_key (probe, "dataframe"))
             ? GN_MATCH_MAYBE
             : GN_MATCH_NO;
}

static GnMatch
confirm (GnProbe *probe, GnSource *source)
{
  return gn_source_match_keys (source, (const char *const[]){ "graph", "dataframe", NULL });
}

static const GnFrameEdge *
edge_at (Reading *self, guint index)
{
  return &g_array_index (self->frame->edges, GnFrameEdge, index);
}

static void
survey_shape (Reading *self)
{
  Shape *shape = &self->shape;
  guint32 n_nodes = self->frame->nodes->len;
  GArray *reached = self->chain;

  shape->is_tree = TRUE;
  for (guint i = 0; i < self->frame->edges->len; i++)
    {
      shape->is_tree &= ++shape->n_parents[edge_at (self, i)->child] == 1;
      shape->parents[edge_at (self, i)->child] = edge_at (self, i)->parent;
      shape->first_edge[edge_at (self, i)->parent + 1]++;
    }
  for (guint32 node = 0; node < n_nodes; node++)
    {
      shape->first_edge[node + 1] += shape->first_edge[node];
      if (shape->n_parents[node] == 0)
        g_array_append_val (reached, node);
    }

  /* With one parent each, only the nodes of a cycle and below it are out of the roots' reach. */
  for (guint i = 0; shape->is_tree && i < reached->len; i++)
    {
      guint32 node = g_array_index (reached, guint32, i);

      for (guint edge = shape->first_edge[node]; edge < shape->first_edge[node + 1]; edge++)
        g_array_append_val (reached, edge_at (self, edge)->child);
    }
  shape->is_tree &= reached->len == n_nodes;
}

static guint32
intern (Reading *self, guint32 string)
{
  return string == GN_NONE
             ? GN_NONE
             : gn_tree_draft_intern (self->draft, gn_string_pool_get (self->frame->strings, string),
                                     -1);
}

static guint32
intern_name (Reading *self, guint32 node)
{
  guint32 name = intern (self, g_array_index (self->frame->nodes, GnFrameNode, node).name);

  return name != GN_NONE ? name : gn_tree_draft_intern (self->draft, GN_UNNAMED, -1);
}

/* Returns: the draft's node for @wanted, made with its ancestors if new */
static guint32
find_node (Reading *self, guint32 wanted)
{
  guint32 parent = GN_TREE_TOP;

  g_array_set_size (self->chain, 0);
  for (guint32 node = wanted; (parent = self->nodes[node]) == GN_TREE_TOP;
       node = self->shape.parents[node])
    {
      g_array_append_val (self->chain, node);
      if (!self->shape.is_tree || self->shape.n_parents[node] == 0)
        break;
    }

  for (guint i = self->chain->len; i-- > 0;)
    {
      guint32 node = g_array_index (self->chain, guint32, i);
      const GnFrameNode *about = &g_array_index (self->frame->nodes, GnFrameNode, node);

      parent = self->nodes[node] =
          gn_tree_draft_child (self->draft, parent, intern_name (self, node));
      gn_tree_builder_set_source (self->draft->builder, parent, intern (self, about->file),
                                  about->line);
      gn_tree_builder_set_module (self->draft->builder, parent, intern (self, about->module));
    }
  return parent;
}

/* Returns: (transfer full): each "X" that has an "X (inc)", and so is exclusive whatever its name
 */
static GHashTable *
find_paired_columns (GnFrame *frame)
{
  GHashTable *paired = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint32 i = 0; i < gn_string_pool_get_size (frame->columns); i++)
    {
      const char *name = gn_string_pool_get (frame->columns, i);

      if (g_str_has_suffix (name, INCLUSIVE_SUFFIX))
        g_hash_table_add (paired, g_strndup (name, strlen (name) - strlen (INCLUSIVE_SUFFIX)));
    }
  return paired;
}

/* Whether exclusive values follow from inclusive ones, by subtracting those of the children. */
static gboolean
has_nesting (Reading *self)
{
  return self->shape.is_tree && (self->frame->edges->len > 0 || self->frame->nodes->len < 2);
}

/* @by_name: what the metric's name says. @sides: 1 for an exclusive column, 2 for an inclusive one
 */
static GnGiven
choose_given (Reading *self, GnGiven by_name, guint sides, gboolean has_empty_exclusive)
{
  if (sides == 1)
    return GN_GIVEN_EXCLUSIVE;
  if (sides != 2 || has_empty_exclusive || !has_nesting (self))
    return GN_GIVEN_BOTH;
  return by_name == GN_GIVEN_ROUNDED_INCLUSIVE ? by_name : GN_GIVEN_INCLUSIVE;
}

static void
declare_metrics (Reading *self, const GnFrameCell *cells, guint n_cells)
{
  guint32 n_columns = gn_string_pool_get_size (self->frame->columns);
  g_autoptr (GnStringPool) bases = gn_string_pool_new ();
  g_autoptr (GHashTable) paired = find_paired_columns (self->frame);
  g_autofree guint *sides = g_new0 (guint, n_columns); /* by base: 1 exclusive, 2 inclusive */
  g_autofree gboolean *is_left_empty =
      g_new0 (gboolean, n_columns); /* by base: the exclusive one */

  memset (self->columns, 0, n_columns * sizeof (Column));
  for (guint i = 0; i < n_cells; i++)
    self->columns[cells[i].column].is_used = TRUE;
  for (guint32 i = 0; i < n_columns; i++)
    {
      const char *name = gn_string_pool_get (self->frame->columns, i);
      gsize n_suffix = g_str_has_suffix (name, INCLUSIVE_SUFFIX) ? strlen (INCLUSIVE_SUFFIX) : 0;
      Column *column = &self->columns[i];

      column->is_used &= gn_caliper_get_role (name) == GN_CALIPER_METRIC;
      column->is_inclusive =
          n_suffix > 0 || (!g_hash_table_contains (paired, name) &&
                           (gn_caliper_is_inclusive (name) ||
                            g_hash_table_contains (self->frame->inclusive, name)));
      column->is_calls = !column->is_inclusive && g_ascii_strcasecmp (name, "calls") == 0;
      column->base = gn_string_pool_intern (bases, name, strlen (name) - n_suffix);
      if (column->is_used)
        sides[column->base] |= 1 << column->is_inclusive;
      else if (!column->is_inclusive)
        is_left_empty[column->base] = TRUE;
    }

  self->n_metrics = 0;
  for (guint32 i = 0; i < n_columns; i++)
    {
      Column *column = &self->columns[i];
      GnMetricInfo info = gn_caliper_describe (gn_string_pool_get (bases, column->base), NULL,
                                               column->is_calls ? "" : NULL);

      if (!gn_given_is_extreme (info.given))
        info.given =
            choose_given (self, info.given, sides[column->base], is_left_empty[column->base]);
      column->metric = column->is_used ? gn_tree_draft_metric (self->draft, &info) : GN_NONE;
      if (column->metric != GN_NONE)
        self->n_metrics = MAX (self->n_metrics, column->metric + 1);
    }
}

static void
add_cell (Reading *self, const GnFrameCell *cell)
{
  const Column *column = &self->columns[cell->column];
  guint32 location = gn_tree_draft_location (self->draft, cell->rank, cell->thread);
  guint32 node = find_node (self, cell->node);
  GnSample sample = { location, node, NAN, NAN, NAN };

  *(column->is_inclusive ? &sample.inclusive : &sample.exclusive) = cell->value;
  gn_tree_draft_add_sample (self->draft, column->metric, &sample);
  for (guint metric = 0; column->is_calls && metric < self->n_metrics; metric++)
    gn_tree_draft_add (self->draft, metric, location, node, NAN, cell->value);
}

/* The inclusive value of a node with one parent is that of its edge too; others are not known. */
static void
add_edges (Reading *self, const GnFrameCell *cells, guint n_cells)
{
  g_autofree GSList **callers = g_new0 (GSList *, self->frame->nodes->len);

  for (guint i = 0; i < self->frame->edges->len; i++)
    callers[edge_at (self, i)->child] = g_slist_prepend (
        callers[edge_at (self, i)->child], GUINT_TO_POINTER (edge_at (self, i)->parent));
  for (const GnFrameCell *cell = cells; cell < cells + n_cells; cell++)
    for (GSList *link = callers[cell->node]; link != NULL; link = link->next)
      {
        const Column *column = &self->columns[cell->column];
        gboolean is_known = column->is_inclusive && self->shape.n_parents[cell->node] == 1;

        gn_tree_draft_add_edge (self->draft, column->metric,
                                gn_tree_draft_location (self->draft, cell->rank, cell->thread),
                                intern_name (self, GPOINTER_TO_UINT (link->data)),
                                intern_name (self, cell->node), is_known ? cell->value : NAN, NAN);
      }
  for (guint32 node = 0; node < self->frame->nodes->len; node++)
    g_slist_free (callers[node]);
}

static void
describe_run (GnFrame *frame, guint32 profile, GnRun *run)
{
  const char *id = gn_string_pool_get (frame->profiles, profile);
  const char *origin = g_hash_table_lookup (frame->titles, id);
  g_autofree char *title = origin != NULL ? g_path_get_basename (origin) : g_strdup (id);

  if (gn_string_pool_get_size (frame->profiles) > 1)
    gn_run_set_title (run, title);
  for (guint i = 0; i < frame->facts->len; i++)
    {
      const GnFrameFact *fact = &g_array_index (frame->facts, GnFrameFact, i);

      if (fact->profile == profile || fact->profile == GN_NONE)
        gn_run_add_fact (run, gn_string_pool_get (frame->strings, fact->key),
                         gn_string_pool_get (frame->strings, fact->value));
    }
  gn_caliper_interpret_facts (run);
}

/* A tree is estimated by sharing out exclusive values. */
static gboolean
has_exclusive_column (GnFrame *frame)
{
  for (guint32 i = 0; i < gn_string_pool_get_size (frame->columns); i++)
    {
      const char *name = gn_string_pool_get (frame->columns, i);

      if (!g_str_has_suffix (name, INCLUSIVE_SUFFIX) &&
          !g_hash_table_contains (frame->inclusive, name) &&
          gn_caliper_get_role (name) == GN_CALIPER_METRIC &&
          g_ascii_strcasecmp (name, "calls") != 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
add_run (Reading *self, GnJob *job, const GnFrameCell *cells, guint n_cells, GError **error)
{
  g_autoptr (GnTreeDraft) draft = gn_tree_draft_new (job);
  gboolean is_estimated = !self->shape.is_tree && has_exclusive_column (self->frame);

  self->draft = draft;
  memset (self->nodes, 0, self->frame->nodes->len * sizeof *self->nodes);
  if (is_estimated)
    gn_tree_draft_start_graph (draft);
  describe_run (self->frame, cells->profile, draft->run);
  declare_metrics (self, cells, n_cells);
  for (guint i = 0; i < n_cells; i++)
    add_cell (self, &cells[i]);
  if (is_estimated)
    add_edges (self, cells, n_cells);
  self->draft = NULL;
  return gn_tree_draft_finish (draft, error);
}

static gboolean
add_runs (GnJob *job, GnFrame *frame, GError **error)
{
  guint32 n_nodes = frame->nodes->len;
  g_autofree guint32 *n_parents = g_new0 (guint32, n_nodes);
  g_autofree guint32 *parents = g_new0 (guint32, n_nodes);
  g_autofree guint32 *first_edge = g_new0 (guint32, n_nodes + 1);
  g_autofree guint32 *nodes = g_new0 (guint32, n_nodes);
  g_autofree Column *columns = g_new0 (Column, gn_string_pool_get_size (frame->columns));
  g_autoptr (GArray) chain = g_array_new (FALSE, FALSE, sizeof (guint32));
  Reading self = {
    frame, { n_parents, parents, first_edge }, .columns = columns, .nodes = nodes, .chain = chain,
  };
  const GnFrameCell *cells = &g_array_index (frame->cells, GnFrameCell, 0);

  survey_shape (&self);
  for (guint first = 0, end = 0; first < frame->cells->len; first = end)
    {
      while (end < frame->cells->len && cells[end].profile == cells[first].profile)
        end++;
      if (!add_run (&self, job, cells + first, end - first, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_job (GnJob *job, GError **error)
{
  g_autoptr (GnSource) source = gn_job_open (job, g_ptr_array_index (job->files, 0));
  g_autoptr (GnFrame) frame = gn_frame_read (source, error);

  if (frame != NULL && frame->cells->len == 0)
    return gn_input_fail (error, GN_INPUT_ERROR_NO_DATA, job->source, 0,
                          _ ("The profile holds no measured routines"));
  return frame != NULL && add_runs (job, frame, error);
}

const GnReader gn_hatchet_reader = {
  .id = "hatchet",
  .title = N_ ("Hatchet and Thicket JSON"),
  .sniff = sniff,
  .confirm = confirm,
  .read = read_job,
};
