#include "config.h"

#include "views/compare/gn-diff-view.h"

#include <glib/gi18n.h>

#include "charts/tree/gn-flame-chart.h"
#include "charts/tree/gn-sunburst-pair.h"
#include "charts/tree/gn-sunburst.h"
#include "model/gn-format.h"
#include "views/compare/gn-diff-table.h"
#include "views/tree/gn-tree-root.h"

#define MAX_NAME_CHARS 48

GN_DEFINE_VIEW_TYPE (GnDiffView, gn_diff_view, GnCompareView, GN_TYPE_COMPARE_VIEW)

typedef enum
{
  CHART_SUNBURST,
  CHART_FLAME,
  CHART_SIDE_BY_SIDE,
} ChartKind;

static const GnChoice charts[] = {
  { "sunburst", N_ ("Sunburst") },
  { "flame", N_ ("Flame") },
  { "side-by-side", N_ ("Side by Side") },
  { NULL },
};

static const GnOption options[] = {
  { "chart", GN_OPTION_CHOICE, N_ ("Chart"),
    N_ ("Rings or a flame chart in the colors of the change, or the rings of both runs"), NULL,
    GN_OPTION_IN_TOOLBAR, charts, .is_place = TRUE },
  { "self", GN_OPTION_FLAG, N_ ("Self"),
    N_ ("Sort and color by the change in self values, which leave out what a routine calls"),
    .place = GN_OPTION_IN_TOOLBAR, .is_place = TRUE },
  { "normalize", GN_OPTION_FLAG, N_ ("Normalize"),
    N_ ("Compare each routine’s percent of its own run’s total"), .place = GN_OPTION_IN_TOOLBAR,
    .is_place = TRUE },
  { "depth", GN_OPTION_INTEGER, N_ ("Levels"), N_ ("How many levels to draw below the root"), "N",
    .min = 1, .max = G_MAXINT32, .short_name = 'd' },
};

static double *
list_changes (GnDifference *difference, GnMeasure measure)
{
  double *changes = g_new0 (double, difference->n_nodes);

  /* The top is no routine, and has only a total. */
  for (guint32 node = 0; node < difference->n_nodes; node++)
    changes[node] = gn_difference_get_change (
        difference, node != GN_TREE_TOP ? measure : GN_MEASURE_TOTAL, node);
  return changes;
}

/* Both ends of the scale are the largest change in sight. */
static GnTreeColoring *
make_coloring (const GnDiffListing *listing)
{
  GnDifference *difference = listing->difference;
  GnTreeValues *sizes = difference->sizes;
  double *changes = list_changes (difference, listing->measure);
  GnColorScale scale = {
    listing->measure == GN_MEASURE_SELF ? _ ("Change in self") : _ ("Change in total"),
    listing->change_unit,
    .is_diverging = TRUE,
  };

  for (guint32 node = MAX (listing->root, 1); node < sizes->nodes[listing->root].end; node++)
    scale.max = fmax (scale.max, fmax (fabs (changes[node]), fabs (sizes->self_changes[node])));
  if (scale.max == 0)
    scale.max = difference->sizes->inclusive[listing->root] > 0
                    ? difference->sizes->inclusive[listing->root]
                    : 1;
  scale.min = -scale.max;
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

static void
add_sides (GnSunburstPair *chart, const GnPair *pair, GnDifference *difference)
{
  for (GnSide side = 0; side < GN_N_SIDES; side++)
    {
      g_autoptr (GnTreeValues) values = gn_difference_dup_side (difference, side);

      gn_sunburst_pair_add_side (chart, (side == GN_SIDE_BASE ? pair->base : pair->other)->label,
                                 values);
    }
}

static GnChart *
make_tree_chart (GnView *self, GnResult *result, const GnDiffListing *listing)
{
  const GType types[] = {
    [CHART_SUNBURST] = GN_TYPE_SUNBURST,
    [CHART_FLAME] = GN_TYPE_FLAME_CHART,
    [CHART_SIDE_BY_SIDE] = GN_TYPE_SUNBURST_PAIR,
  };
  ChartKind kind = gn_options_get_choice (self, "chart");
  GnDifference *difference = listing->difference;
  GnMatches *matches = GN_COMPARE_RESULT (result)->matches;
  g_autoptr (GnTreeColoring) coloring = NULL;
  GnChart *chart;

  gn_tree_values_take_changes (difference->sizes, list_changes (difference, listing->measure),
                               list_changes (difference, GN_MEASURE_SELF), listing->change_unit);
  coloring = kind == CHART_SIDE_BY_SIDE ? gn_tree_coloring_new (GN_COLOR_BY_NAME)
                                        : make_coloring (listing);
  if (matches != NULL)
    gn_tree_coloring_set_emphasis (coloring, matches->kinds, matches);
  chart = gn_tree_chart_new (types[kind], difference->sizes, listing->root,
                             gn_options_get_integer (self, "depth", 0), coloring);
  if (kind == CHART_SIDE_BY_SIDE)
    add_sides (GN_SUNBURST_PAIR (chart), gn_result_get_pair (result), difference);
  return chart;
}

static GnChart *
make_chart (GnView *self, GnResult *result, const GnDiffListing *listing)
{
  const GnPair *pair = gn_result_get_pair (result);
  GnChart *chart = is_leaf (listing) ? gn_difference_draw_sides (listing->difference, pair,
                                                                 listing->measure, listing->root)
                                     : make_tree_chart (self, result, listing);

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
set_titles (GnView *self, GnResult *result, const GnDiffListing *listing)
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
  GnMatches *matches = GN_COMPARE_RESULT (result)->matches;
  g_autofree char *subtitle = NULL;
  g_autofree char *circumstances = NULL;

  if (is_leaf (listing))
    subtitle = g_strjoin ("; ", root, what, NULL);
  else if (gn_options_get_choice (self, "chart") == CHART_SIDE_BY_SIDE)
    subtitle = g_strdup (listing->difference->sizes->caption);
  else
    /* Translators: what changed, and a percent */
    subtitle =
        match != NULL ? g_strdup_printf (_ ("%s; %s matched"), what, matched) : g_strdup (what);

  gn_result_set_titles (result, title, what);
  if (match != NULL)
    gn_table_add_caption (gn_result_get_table (result), match);
  if (matches != NULL)
    {
      g_autofree char *total = gn_matches_describe (matches, listing->difference->sizes);
      g_autofree char *found =
          g_strdup_printf (_ ("“%s”: %s"), gn_options_get_text (self, "search"), total);
      g_autofree char *plain = subtitle;

      gn_table_add_caption (gn_result_get_table (result), found);
      subtitle = g_strjoin ("; ", plain, found, NULL);
    }
  circumstances = g_strjoin ("; ", title, subtitle, NULL);
  gn_chart_set_titles (gn_result_get_chart (result), _ ("Changes between two runs"), circumstances);
}

/* Keeps only the rows that match. */
static void
search (GnView *self, GnCompareResult *result)
{
  const char *text = gn_options_get_text (self, "search");
  g_autoptr (GnPattern) pattern =
      text != NULL ? gn_pattern_new (text, GN_PATTERN_SEARCH, NULL) : NULL;
  guint32 *nodes = (guint32 *) (gpointer) result->nodes->data;
  guint n_kept = 0;

  if (pattern == NULL)
    return;
  result->matches = gn_search (result->difference->sizes, pattern);
  /* The sizes are those of neither run. */
  result->matches->total = NAN;
  for (guint row = 0; row < result->nodes->len; row++)
    if (result->matches->kinds[nodes[row]] == GN_MATCH_HERE)
      nodes[n_kept++] = nodes[row];
  g_array_set_size (result->nodes, n_kept);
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
  if (result->lost_names != NULL)
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, result->lost_names);
      return FALSE;
    }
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
  search (self, result);
  gn_result_take_table (request->result, gn_diff_table_new (&listing, result->nodes));
  gn_result_take_chart (request->result, make_chart (self, request->result, &listing));
  gn_result_unlink_table (request->result);
  if (is_leaf (&listing))
    gn_result_hide_option (request->result, "chart");
  set_titles (self, request->result, &listing);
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
                         "gnomon-cli diff before/ after/ --chart side-by-side -o both.pdf\n"
                         "gnomon-cli diff scaling/ --run 0,7 --normalize";
  view_class->compute = gn_diff_view_compute;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_tree_search_option, 1);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_tree_root_option, 1);
}
