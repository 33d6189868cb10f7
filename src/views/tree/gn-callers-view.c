#include "config.h"

#include "views/tree/gn-callers-view.h"

#include <glib/gi18n.h>

#include "analysis/tree/gn-reduce.h"
#include "analysis/tree/gn-relatives.h"
#include "model/gn-text.h"
#include "views/gn-row-bars.h"
#include "views/tree/gn-deviations.h"
#include "views/tree/gn-routine-table.h"
#include "views/tree/gn-tree-root.h"

GN_DEFINE_VIEW_TYPE (GnCallersView, gn_callers_view, GnExploreView, GN_TYPE_EXPLORE_VIEW)

static void
clear_result (GnCallersResult *self)
{
  g_clear_pointer (&self->routines, g_ptr_array_unref);
  g_clear_object (&self->values);
  g_clear_pointer (&self->ranking, g_array_unref);
  g_clear_pointer (&self->labels, g_string_chunk_free);
}

GN_DEFINE_RESULT_TYPE (GnCallersResult, gn_callers_result, clear_result)

static const GnOption options[] = {
  { "routine", GN_OPTION_TEXT, N_ ("Routine"),
    N_ ("The routine to show; by default the one with the largest self value"), "NAME",
    GN_OPTION_NO_CONTROL, .is_place = TRUE },
};

/* Returns: the id of the name */
static guint32
choose_routine (GnView *self, GnTreeValues *values, GError **error)
{
  const char *wanted = gn_options_get_text (self, "routine");
  guint32 name = wanted != NULL ? gn_find_typed_name (values->tree, wanted) : GN_NONE;
  guint32 largest = GN_NONE;

  /* An estimated tree leaves out the smallest routines of its graph. */
  if (name != GN_NONE && gn_call_tree_get_edges (values->tree) != NULL)
    return name;

  for (guint32 node = 1; node < gn_call_tree_get_n_nodes (values->tree); node++)
    {
      if (!gn_tree_values_has_node (values, node))
        continue;
      if (values->nodes[node].name == name)
        return name;
      if (wanted == NULL &&
          (largest == GN_NONE || values->exclusive[node] > values->exclusive[largest]))
        largest = node;
    }
  if (largest != GN_NONE)
    return values->nodes[largest].name;

  g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
               _ ("There is no routine “%s”; the command flat lists them all"),
               wanted != NULL ? wanted : "");
  return GN_NONE;
}

typedef struct
{
  GnTreeValues *values;
  double whole; /* the routine's own total */
  GnTable *table;
  GArray *ranking; /* for the bars */
  GStringChunk *labels;
  GPtrArray *routines;
} Listing;

static void
append (Listing *listing, const char *relation, const char *role, const GnRelative *relatives,
        guint n_relatives, const char *arrow)
{
  for (const GnRelative *relative = relatives; relative < relatives + n_relatives; relative++)
    {
      const char *name = gn_call_tree_get_string (listing->values->tree, relative->name);
      g_autofree char *shown = gn_text_readable (name);
      g_autofree char *label = g_strconcat (arrow, shown, NULL);

      gn_ranking_add (listing->ranking,
                      (GnMark){ gn_table_get_n_rows (listing->table), relative->name },
                      g_string_chunk_insert (listing->labels, label), relative->inclusive);
      g_ptr_array_add (listing->routines, g_strdup (name));
      gn_table_append_text (listing->table, relation);
      gn_table_append_text (listing->table, role);
      gn_table_append_text (listing->table, name);
      gn_table_append_number (listing->table, relative->inclusive);
      gn_table_append_number (
          listing->table,
          gn_metric_get_percent (listing->values->metric, relative->inclusive, listing->whole));
      gn_table_append_number (listing->table, relative->calls);
    }
}

static double
get_repeat_value (GnResult *group, GnResult *repeat, guint bar, const GnMetric **metric)
{
  const char *label = g_array_index (GN_CALLERS_RESULT (group)->ranking, GnRankedRow, bar).name;
  GArray *ranking = GN_CALLERS_RESULT (repeat)->ranking;

  *metric = GN_CALLERS_RESULT (repeat)->values->metric;
  for (guint i = 0; i < ranking->len; i++)
    if (g_str_equal (g_array_index (ranking, GnRankedRow, i).name, label))
      return g_array_index (ranking, GnRankedRow, i).value;
  return NAN;
}

/* Left to choose, each repeat might show another routine. */
static GnChart *
make_chart (GnView *self, GnRequest *request, const char *routine)
{
  GnCallersResult *result = GN_CALLERS_RESULT (request->result);
  const GnMetric *metric = result->values->metric;
  guint n_bars = MIN (result->ranking->len, GN_BAR_CHART_MAX_BARS);
  g_autoptr (GnView) settled = gn_view_copy (self);
  g_autofree double *deviations = NULL;
  GnChart *chart;

  g_object_set (settled, "routine", routine, NULL);
  deviations = gn_deviations_new (settled, request, metric, n_bars, get_repeat_value);
  for (guint i = 0; i < n_bars; i++)
    g_array_index (result->ranking, GnRankedRow, i).deviation = deviations[i];
  chart = gn_ranking_draw (result->ranking, _ ("Total"), metric->unit,
                           gn_result_get_table (request->result), 3);
  gn_bar_chart_name_deviations (GN_BAR_CHART (chart), request->entry->run);
  return chart;
}

static void
fill_result (GnView *self, GnRequest *request, GnTreeValues *values, const GnRelatives *relatives)
{
  const GnMetric *metric = values->metric;
  const GnColumn columns[] = {
    { "relation", "", GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "role", _ ("Role"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "name", _ ("Routine"), GN_COLUMN_TEXT },
    { "inclusive", _ ("Total"), GN_COLUMN_QUANTITY, metric->unit, metric->digits },
    { "percent", _ ("Share"), GN_COLUMN_PERCENT },
    { "calls", _ ("Calls"), GN_COLUMN_COUNT,
      .audience = metric->has_calls ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS },
  };
  g_autoptr (GArray) ranking = gn_ranking_new ();
  g_autofree char *routine =
      gn_text_readable (gn_call_tree_get_string (values->tree, relatives->routine.name));
  /* Translators: a routine, and what was measured */
  g_autofree char *caption =
      g_strdup_printf (_ ("callers (←) and callees (→) of %s: %s"), routine, values->caption);
  Listing listing = {
    values,  relatives->routine.inclusive, gn_table_new (),
    ranking, g_string_chunk_new (1024),    g_ptr_array_new_with_free_func (g_free)
  };

  gn_table_add_columns (listing.table, columns, G_N_ELEMENTS (columns));
  append (&listing, "caller", _ ("← Caller"), (gconstpointer) relatives->callers->data,
          relatives->callers->len, "← ");
  append (&listing, "routine", _ ("Itself"), &relatives->routine, 1, "");
  append (&listing, "callee", _ ("→ Callee"), (gconstpointer) relatives->callees->data,
          relatives->callees->len, "→ ");

  GN_CALLERS_RESULT (request->result)->routines = listing.routines;
  GN_CALLERS_RESULT (request->result)->values = g_object_ref (values);
  GN_CALLERS_RESULT (request->result)->ranking = g_array_ref (ranking);
  GN_CALLERS_RESULT (request->result)->labels = listing.labels;
  gn_result_take_table (request->result, listing.table);
  gn_result_take_chart (
      request->result,
      make_chart (self, request, gn_call_tree_get_string (values->tree, relatives->routine.name)));
  gn_select_view_set_titles (request, values->tree, metric, _ ("Callers and callees"), caption);
}

/* A call graph states the pairs exactly, while its tree is only an estimate. */
static GnRelatives *
find_relatives (GnTreeValues *values, guint32 name, GCancellable *cancellable, GError **error)
{
  GnCallTree *edges = gn_call_tree_get_edges (values->tree);
  g_autoptr (GnTreeValues) pairs = NULL;
  g_autoptr (GnTreeValues) routines = NULL;
  g_autoptr (GnRelatives) itself = NULL;
  GnRelatives *relatives;

  if (edges == NULL)
    return gn_relatives_new (values, name);

  pairs = gn_reduce (edges, &values->selection, cancellable, error);
  routines = pairs != NULL ? gn_reduce (gn_call_tree_get_routines (values->tree),
                                        &values->selection, cancellable, error)
                           : NULL;
  if (routines == NULL)
    return NULL;

  relatives = gn_relatives_new (pairs, name);
  itself = gn_relatives_new (routines, name);
  relatives->routine = itself->routine;
  return relatives;
}

static gboolean
gn_callers_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnSelection selection;
  g_autoptr (GnCallTree) tree = gn_explore_view_resolve (self, request, &selection, error);
  g_autoptr (GnTreeValues) values =
      tree != NULL ? gn_reduce (tree, &selection, request->cancellable, error) : NULL;
  guint32 name = values != NULL ? choose_routine (self, values, error) : GN_NONE;
  g_autoptr (GnRelatives) relatives = NULL;

  if (name == GN_NONE || !gn_metric_check_nested (values->metric, error))
    return FALSE;
  if (values->metric->is_gauge)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                   _ ("%s does not add up, so it cannot be shared out among callers"),
                   values->metric->name);
      return FALSE;
    }

  relatives = find_relatives (values, name, request->cancellable, error);
  if (relatives == NULL)
    return FALSE;
  fill_result (self, request, values, relatives);
  return TRUE;
}

static void
gn_callers_view_class_init (GnCallersViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "callers";
  view_class->summary = N_ ("Show who calls a routine, and what it calls");
  view_class->examples = "gnomon-cli callers profile.cubex --routine MPI_Allreduce";
  view_class->result_type = GN_TYPE_CALLERS_RESULT;
  view_class->compute = gn_callers_view_compute;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
