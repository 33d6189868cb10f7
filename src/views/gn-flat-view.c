#include "config.h"

#include "views/gn-flat-view.h"

#include <glib/gi18n.h>

#include "analysis/gn-flat-profile.h"
#include "charts/gn-bar-chart.h"
#include "model/gn-format.h"
#include "views/gn-routine-table.h"
#include "views/gn-row-bars.h"

struct _GnFlatView
{
  GnExploreView parent_instance;
};

G_DEFINE_TYPE (GnFlatView, gn_flat_view, GN_TYPE_EXPLORE_VIEW)

static void
get_row (gpointer data, gsize index, GnRoutineRow *row)
{
  const GnFlatProfile *flat = data;
  guint32 name = flat->names[index];

  row->name = name;
  row->inclusive = flat->inclusive[name];
  row->exclusive = flat->exclusive[name];
  row->calls = flat->calls != NULL ? flat->calls[name] : NAN;
  row->stats = flat->stats != NULL ? &flat->stats[name] : NULL;
  row->percent = gn_metric_get_percent (flat->metric, row->exclusive, flat->exclusive_sum);
}

static GnTable *
make_table (GnFlatProfile *flat)
{
  static const GnField fields[] = {
    GN_FIELD_NAME, GN_FIELD_CALLS, GN_FIELD_INCLUSIVE, GN_FIELD_EXCLUSIVE, GN_FIELD_SELF_PERCENT,
    GN_FIELD_MIN,  GN_FIELD_MAX,   GN_FIELD_STDDEV,    GN_FIELD_UNIT,      GN_FIELD_END,
  };

  return gn_routine_table_new (&(GnRoutineSource){ flat->tree, flat->metric, fields, FALSE,
                                                   flat->n_names, get_row, g_object_ref (flat),
                                                   g_object_unref });
}

static const char *
name_axis (const GnMetric *metric)
{
  if (metric->is_gauge)
    return metric->name;
  return isnan (gn_unit_seconds (metric->unit)) ? _ ("Self value") : _ ("Self time");
}

static GnChart *
make_chart (GnFlatProfile *flat, GnTable *table)
{
  const GnMetric *metric = flat->metric;
  GnBarChart *chart =
      gn_bar_chart_new (name_axis (metric), metric->unit, metric->digits, flat->n_names);

  for (guint32 row = 0; row < MIN (flat->n_names, GN_BAR_CHART_MAX_BARS); row++)
    {
      guint32 name = flat->names[row];
      GnTooltip *tooltip =
          gn_bar_chart_add (chart, (GnMark){ row, name },
                            gn_call_tree_get_string (flat->tree, name), flat->ranking[name]);

      gn_tooltip_add_table_row (tooltip, table, row, 1);
    }
  return GN_CHART (chart);
}

static gboolean
gn_flat_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnSelection selection;
  g_autoptr (GnCallTree) tree = gn_explore_view_resolve (self, request, &selection, error);
  GnFlatProfile *flat =
      tree != NULL ? gn_flat_profile_new (tree, &selection, request->cancellable, error) : NULL;

  if (flat == NULL)
    return FALSE;

  gn_result_take_subject (request->result, flat);
  gn_result_take_table (request->result, make_table (flat));
  gn_result_take_chart (request->result, make_chart (flat, gn_result_get_table (request->result)));
  gn_select_view_set_titles (request, tree, flat->metric, flat->caption,
                             flat->n_names > 0 ? flat->ranking[flat->names[0]] : 0);
  return TRUE;
}

static void
gn_flat_view_class_init (GnFlatViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "flat";
  view_class->summary = N_ ("Rank the routines by their self time, wherever they were called");
  view_class->examples = "gnomon-cli flat time.yaml --top 20\n"
                         "gnomon-cli flat output/ --rank 3 --thread 0 --format json\n"
                         "gnomon-cli flat output/ -o routines.png -o routines.csv";
  view_class->compute = gn_flat_view_compute;
}

static void
gn_flat_view_init (GnFlatView *self)
{
}

guint32
gn_flat_result_find_named_row (GnResult *result, const char *name)
{
  GnFlatProfile *flat = gn_result_get_subject (result);
  guint32 id = gn_call_tree_find_string (flat->tree, name);

  return id != GN_NONE ? flat->rows[id] : GN_NONE;
}
