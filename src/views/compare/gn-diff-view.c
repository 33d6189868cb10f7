#include "config.h"

#include "views/compare/gn-diff-view.h"

#include <glib/gi18n.h>

#include "charts/tree/gn-tree-chart.h"
#include "model/gn-format.h"
#include "views/compare/gn-diff-table.h"
#include "views/tree/gn-tree-root.h"
#include "views/tree/gn-tree-view.h"

#define MAX_NAME_CHARS 48

GN_DEFINE_VIEW_TYPE (GnDiffView, gn_diff_view, GnCompareView, GN_TYPE_COMPARE_VIEW)

static const GnOption options[] = {
  { "self", GN_OPTION_FLAG, N_ ("Self"),
    N_ ("Sort and color by the change in self values, which leave out what a routine calls"),
    .place = GN_OPTION_IN_TOOLBAR },
  { "normalize", GN_OPTION_FLAG, N_ ("Normalize"),
    N_ ("Compare each routine’s percent of its own run’s total"), .place = GN_OPTION_IN_TOOLBAR },
  { "root", GN_OPTION_TEXT, N_ ("Root"),
    N_ ("Zoom in on a routine: the names from the top joined by “;”, or a name that occurs once"),
    "PATH", GN_OPTION_NO_CONTROL },
  { "depth", GN_OPTION_INTEGER, N_ ("Levels"), N_ ("How many levels to draw below the root"), "N",
    .min = 1, .max = G_MAXINT32, .short_name = 'd' },
};

/* Both ends of the scale are the largest change in sight. */
static GnTreeColoring *
make_coloring (const GnDiffListing *listing)
{
  GnDifference *difference = listing->difference;
  double *changes = g_new (double, difference->n_nodes);
  double *labels = g_new (double, difference->n_nodes);
  GnColorScale scale = {
    listing->measure == GN_MEASURE_SELF ? _ ("Change in self") : _ ("Change in total"),
    listing->change_unit,
    .is_diverging = TRUE,
  };

  for (guint32 node = 0; node < difference->n_nodes; node++)
    {
      changes[node] = gn_difference_get_change (difference, listing->measure, node);
      labels[node] = node != GN_TREE_TOP
                         ? changes[node]
                         : gn_difference_get_change (difference, GN_MEASURE_TOTAL, node);
      if (node != GN_TREE_TOP && gn_node_is_within (difference->sizes->nodes, node, listing->root))
        scale.max = fmax (scale.max, fabs (changes[node]));
    }
  if (scale.max == 0)
    scale.max = difference->sizes->inclusive[listing->root] > 0
                    ? difference->sizes->inclusive[listing->root]
                    : 1;
  scale.min = -scale.max;
  gn_tree_values_take_changes (difference->sizes, labels, listing->change_unit);
  return gn_tree_coloring_new_for_values (changes, &scale);
}

/* A tree of one node would be a bare disc, and totals that overlap fill no ring, so the two sides
 * are set side by side. */
static gboolean
is_leaf (const GnDiffListing *listing)
{
  GnTreeValues *sizes = listing->difference->sizes;

  return sizes->levels_below[listing->root] == 0 || sizes->metric->overlaps;
}

static GnChart *
make_tree_chart (GnView *self, const GnDiffListing *listing)
{
  g_autoptr (GnTreeColoring) coloring = make_coloring (listing);

  return gn_tree_chart_new (gn_tree_view_get_chart_type (self), listing->difference->sizes,
                            listing->root, gn_options_get_integer (self, "depth", 0), coloring);
}

static GnChart *
make_chart (GnView *self, const GnPair *pair, const GnDiffListing *listing)
{
  GnChart *chart = is_leaf (listing) ? gn_difference_draw_sides (listing->difference, pair,
                                                                 listing->measure, listing->root)
                                     : make_tree_chart (self, listing);

  gn_chart_set_describe_func (chart, gn_difference_describe, g_object_ref (listing->difference),
                              g_object_unref);
  return chart;
}

/* "vecCopy: +160 ns (+0.3%)" */
static char *
describe_root (const GnDiffListing *listing)
{
  GnDifference *difference = listing->difference;
  double percent = gn_difference_get_percent (difference, listing->measure, listing->root);
  g_autofree char *name =
      gn_text_shorten (gn_tree_values_get_name (difference->sizes, listing->root), MAX_NAME_CHARS);
  g_autofree char *share = gn_format_change (percent);
  g_autofree char *change =
      gn_format_difference (gn_difference_get_change (difference, listing->measure, listing->root),
                            listing->change_unit, difference->sizes->metric->digits);

  return isnan (percent) ? g_strdup_printf ("%s: %s", name, change)
                         : g_strdup_printf ("%s: %s (%s)", name, change, share);
}

/* Returns: (nullable) */
static char *
describe_match (double base, double other)
{
  g_autofree char *of_base = gn_format_percent (base);
  g_autofree char *of_other = gn_format_percent (other);

  if (isnan (base) || isnan (other))
    return NULL;
  return g_strdup_printf (_ ("Paths that both sides have hold %s of the base and %s of the other."),
                          of_base, of_other);
}

static void
set_titles (GnResult *result, const GnDiffListing *listing)
{
  g_autofree char *title = gn_pair_dup_title (gn_result_get_pair (result));
  double of_base = gn_difference_get_matched (listing->difference, GN_SIDE_BASE);
  double of_other = gn_difference_get_matched (listing->difference, GN_SIDE_OTHER);
  g_autofree char *match = describe_match (of_base, of_other);
  g_autofree char *what = g_strdup_printf (
      /* Translators: %s says what was measured */
      listing->measure == GN_MEASURE_SELF ? _ ("change without callees in %s") : _ ("change in %s"),
      listing->difference->sizes->caption);
  g_autofree char *matched = gn_format_percent (fmin (of_base, of_other));
  g_autofree char *root = describe_root (listing);
  g_autofree char *subtitle = NULL;

  if (is_leaf (listing))
    subtitle = g_strjoin ("; ", root, what, NULL);
  else
    /* Translators: what changed, and a percent */
    subtitle =
        match != NULL ? g_strdup_printf (_ ("%s; %s matched"), what, matched) : g_strdup (what);

  gn_result_set_titles (result, title, what);
  if (match != NULL)
    gn_table_add_caption (gn_result_get_table (result), match);
  gn_chart_set_titles (gn_result_get_chart (result), title, subtitle);
}

static gboolean
gn_diff_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnCompareResult *result = GN_COMPARE_RESULT (request->result);
  GnDifference *difference = gn_compare_view_resolve (
      self, request, gn_options_get_flag (self, "normalize") ? GN_COMPARE_NORMALIZED : 0, error);
  GnDiffListing listing = { difference, GN_MEASURE_TOTAL };
  GnTreeValues *sizes;

  if (difference == NULL)
    return FALSE;
  sizes = difference->sizes;
  listing.root = gn_choose_tree_root (self, request, sizes->tree, sizes, error);
  if (listing.root == GN_NONE)
    return FALSE;

  listing.change_unit = gn_difference_get_change_unit (difference);
  if (!gn_metric_has_self_values (sizes->metric))
    gn_result_hide_option (request->result, "self");
  else if (gn_options_get_flag (self, "self"))
    listing.measure = GN_MEASURE_SELF;

  result->root = listing.root;
  result->nodes = gn_difference_rank (difference, listing.measure, listing.root);
  gn_result_take_table (request->result, gn_diff_table_new (&listing, result->nodes));
  gn_result_take_chart (request->result,
                        make_chart (self, gn_result_get_pair (request->result), &listing));
  gn_result_unlink_table (request->result);
  if (is_leaf (&listing))
    gn_result_hide_option (request->result, "chart");
  set_titles (request->result, &listing);
  return TRUE;
}

static void
gn_diff_view_class_init (GnDiffViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "diff";
  view_class->summary = N_ ("Show what changed between two runs, or two folders of repeats");
  view_class->examples = "gnomon-cli diff before.json after.json --self --top 10\n"
                         "gnomon-cli diff before/ after/ --chart flame -o change.pdf\n"
                         "gnomon-cli diff scaling/ --run 0,7 --normalize";
  view_class->compute = gn_diff_view_compute;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_tree_chart_option, 1);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
