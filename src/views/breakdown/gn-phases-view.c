#include "config.h"

#include "views/breakdown/gn-phases-view.h"

#include <glib/gi18n.h>

#include "charts/lines/gn-line-chart.h"
#include "model/breakdown/gn-offload.h"
#include "views/breakdown/gn-part-styles.h"
#include "views/breakdown/gn-stack-tables.h"

GN_DEFINE_VIEW_TYPE (GnPhasesView, gn_phases_view, GnStacksView, GN_TYPE_STACKS_VIEW)

enum
{
  QUANTITY_TIME,
  QUANTITY_BANDWIDTH,
};

static const GnChoice quantities[] = {
  { "time", N_ ("Time") },
  { "bandwidth", N_ ("Bandwidth") },
  { NULL },
};

static const GnOption options[] = {
  {
      .name = "quantity",
      .kind = GN_OPTION_CHOICE,
      .label = N_ ("Quantity"),
      .help = N_ ("Draw the time of every phase, or the effective bandwidth of the transfers"),
      .place = GN_OPTION_IN_TOOLBAR,
      .is_place = TRUE,
      .choices = quantities,
  },
};

static guint
gn_phases_view_rate (GnRun *run)
{
  return gn_run_get_payload (run) > 0;
}

static const GnRunEntry *
entry_of (GnStacks *stacks, const GnSegment *segment)
{
  return gn_stacks_get_stack (stacks, segment->stack)->entry;
}

static double
bytes_of (GnStacks *stacks, const GnSegment *segment)
{
  return gn_run_get_payload (entry_of (stacks, segment)->run);
}

/* In GB/s. */
static double
bandwidth (GnStacks *stacks, const GnSegment *segment, double seconds)
{
  return segment->part->moves_payload && seconds > 0 ? bytes_of (stacks, segment) / seconds / 1e9
                                                     : NAN;
}

static GnTable *
make_table (GnStacks *stacks)
{
  const GnColumn columns[] = {
    { "run", _ ("Run"), GN_COLUMN_INTEGER, .audience = GN_AUDIENCE_PROGRAMS },
    { "label", _ ("Size"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "bytes", _ ("Bytes"), GN_COLUMN_COUNT, .audience = GN_AUDIENCE_PROGRAMS },
    { "part", _ ("Phase"), GN_COLUMN_TEXT },
    { "seconds", _ ("Mean"), GN_COLUMN_QUANTITY, "s" },
    { "stddev_s", _ ("Std Dev"), GN_COLUMN_QUANTITY, "s" },
    { "min_s", _ ("Min"), GN_COLUMN_QUANTITY, "s", .audience = GN_AUDIENCE_PROGRAMS },
    { "max_s", _ ("Max"), GN_COLUMN_QUANTITY, "s", .audience = GN_AUDIENCE_PROGRAMS },
    { "repeats", _ ("Repeats"), GN_COLUMN_COUNT, .audience = GN_AUDIENCE_PROGRAMS },
    { "gb_per_s", _ ("GB/s"), GN_COLUMN_QUANTITY, "" },
  };
  GnTable *table = gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));

  for (guint i = 0; i < stacks->segments->len; i++)
    {
      const GnSegment *segment = gn_stacks_get_segment (stacks, i);
      const GnShare *share = segment->share;
      gboolean has_repeats = share != NULL && share->repeats > 0;

      gn_table_append_number (table, entry_of (stacks, segment)->number);
      gn_table_append_text (table, entry_of (stacks, segment)->label);
      gn_table_append_number (table, bytes_of (stacks, segment));
      gn_table_append_text (table, segment->part->name);
      gn_table_append_number (table, segment->seconds);
      gn_table_append_number (table, has_repeats ? share->stddev : NAN);
      gn_table_append_number (table, has_repeats ? share->min : NAN);
      gn_table_append_number (table, has_repeats ? share->max : NAN);
      gn_table_append_number (table, has_repeats ? (double) share->repeats : NAN);
      gn_table_append_number (table, bandwidth (stacks, segment, segment->seconds));
    }
  return table;
}

static GnLinePoint
make_point (GnStacks *stacks, guint row, guint quantity)
{
  const GnSegment *segment = gn_stacks_get_segment (stacks, row);
  const GnShare *share = segment->share;
  gboolean has_spread = share != NULL && share->repeats > 1;
  GnLinePoint point = { bytes_of (stacks, segment), segment->seconds, row };

  if (quantity == QUANTITY_BANDWIDTH)
    point.y = bandwidth (stacks, segment, segment->seconds);
  if (has_spread)
    {
      /* A repeat too short for the clock has no place on a log axis. */
      double fastest = share->min > 0 ? share->min : share->seconds;

      point.low = quantity == QUANTITY_TIME ? fastest : bandwidth (stacks, segment, share->max);
      point.high = quantity == QUANTITY_TIME ? share->max : bandwidth (stacks, segment, fastest);
    }
  return point;
}

static GnTooltip *
describe (gpointer data, GnMark mark)
{
  GnStacks *stacks = data;
  GnTooltip *tooltip = gn_stacks_describe (stacks, mark);

  if (mark.item < stacks->segments->len)
    {
      const GnSegment *segment = gn_stacks_get_segment (stacks, mark.item);

      gn_tooltip_add_quantity (tooltip, _ ("Bandwidth"),
                               bandwidth (stacks, segment, segment->seconds), "GB/s", 0);
    }
  return tooltip;
}

/* A line breaks where the sizes start again, as they do with a second series of runs. */
static void
add_points (GnLineChart *chart, GnStacks *stacks, guint quantity)
{
  g_autofree double *last_x = g_new0 (double, stacks->parts->len);

  for (guint i = 0; i < stacks->segments->len; i++)
    {
      guint series = gn_stacks_get_segment (stacks, i)->part->index;
      GnLinePoint point = make_point (stacks, i, quantity);

      if (isnan (point.y))
        continue;
      if (point.x <= last_x[series])
        gn_line_chart_add_point (chart, 0, series, &(GnLinePoint){ NAN, NAN, GN_NONE });
      gn_line_chart_add_point (chart, 0, series, &point);
      last_x[series] = point.x;
    }
}

static gboolean
has_spread (GnStacks *stacks)
{
  for (guint i = 0; i < stacks->segments->len; i++)
    {
      const GnShare *share = gn_stacks_get_segment (stacks, i)->share;

      if (share != NULL && share->repeats > 1)
        return TRUE;
    }
  return FALSE;
}

static GnChart *
make_chart (GnStacks *stacks, guint quantity)
{
  g_autofree guint *styles = gn_part_styles_assign (stacks, NULL);
  GnLineChart *chart = gn_line_chart_new (1, 1);
  gboolean is_time = quantity == QUANTITY_TIME;

  gn_line_chart_set_x_axis (
      chart, 0, &(GnLineAxis){ GN_AXIS_LOG, _ ("Payload size"), "B", .is_binary = TRUE });
  gn_line_chart_set_y_axis (
      chart, 0,
      &(GnLineAxis){ GN_AXIS_LOG, is_time ? _ ("Time") : _ ("Bandwidth"), is_time ? "s" : "GB/s" });
  for (guint i = 0; i < stacks->parts->len; i++)
    {
      const GnStackPart *part = g_ptr_array_index (stacks->parts, i);

      gn_line_chart_add_series (chart,
                                &(GnSeries){
                                    .name = is_time || part->moves_payload ? part->name : NULL,
                                    .style = styles[i],
                                    .has_band = TRUE,
                                    .is_off = part->is_hidden,
                                });
    }
  add_points (chart, stacks, quantity);
  if (has_spread (stacks))
    gn_line_chart_name_key (chart, GN_KEY_BAND, _ ("Fastest to slowest repeat"));
  gn_chart_set_describe_func (GN_CHART (chart), describe, g_object_ref (stacks), g_object_unref);
  return GN_CHART (chart);
}

typedef struct
{
  const GnRunEntry *entry;
  guint series; /* the position of the first picked run from its source */
} Place;

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const Place *first = a, *second = b;
  guint64 size = gn_run_get_payload (first->entry->run);
  guint64 other = gn_run_get_payload (second->entry->run);

  return first->series != second->series ? (int) first->series - (int) second->series
                                         : GN_COMPARE (size, other);
}

/* Returns: (transfer full): the picked runs that have a size, in order of it. Where a size comes
 * twice they are several series, and each source stays together. */
static GnRunSet *
order_by_size (GnRunSet *runs)
{
  g_autoptr (GPtrArray) open = g_ptr_array_new_with_free_func (g_object_unref);
  g_autoptr (GArray) places = g_array_new (FALSE, FALSE, sizeof (Place));
  g_autoptr (GHashTable) sources = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GHashTable) titles = g_hash_table_new (g_str_hash, g_str_equal);
  GnRunSet *ordered;

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      Place place = { gn_run_set_get_picked (runs, i) };
      char *source = (char *) gn_run_get_source (place.entry->run);

      if (gn_run_get_payload (place.entry->run) == 0)
        continue;
      if (!g_hash_table_contains (sources, source))
        g_hash_table_insert (sources, source, GUINT_TO_POINTER (i));
      g_hash_table_add (titles, (char *) gn_run_get_title (place.entry->run));
      place.series = GPOINTER_TO_UINT (g_hash_table_lookup (sources, source));
      g_array_append_val (places, place);
    }
  for (guint i = 0; i < places->len && g_hash_table_size (titles) == places->len; i++)
    g_array_index (places, Place, i).series = 0;
  g_array_sort (places, compare_places);

  for (guint i = 0; i < gn_run_set_get_n_open (runs); i++)
    g_ptr_array_add (open, g_object_ref (gn_run_set_get_open (runs, i)->run));
  ordered = gn_run_set_new (open);
  for (guint i = 0; i < places->len; i++)
    {
      const GnRunEntry *entry = g_array_index (places, Place, i).entry;

      gn_run_set_pick (ordered, entry->number, entry->label);
    }
  return ordered;
}

static gboolean
gn_phases_view_compute (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GnRunSet) runs = order_by_size (request->runs);
  guint quantity = gn_options_get_choice (self, "quantity");
  const char *title = quantity == QUANTITY_TIME ? _ ("Time by phase") : _ ("Effective bandwidth");
  const GnStage *stage = gn_breakdown_get_stage (gn_run_get_breakdown (request->entry->run), 0);
  GnRequest ordered = *request;
  GnStacks *stacks;

  ordered.runs = runs;
  stacks = gn_stacks_view_resolve (self, &ordered, stage->name, NULL, error);
  if (stacks == NULL)
    return FALSE;

  if (gn_run_set_get_n_picked (runs) < gn_run_set_get_n_picked (request->runs))
    gn_result_add_note (request->result, _ ("Runs without a payload size are left out."));
  gn_result_take_table (request->result, make_table (stacks));
  gn_result_take_chart (request->result, make_chart (stacks, quantity));
  gn_chart_set_titles (gn_result_get_chart (request->result), title,
                       has_spread (stacks) ? _ ("Mean of the repeats") : NULL);
  return TRUE;
}

static void
gn_phases_view_class_init (GnPhasesViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "phases";
  view_class->summary = N_ ("Plot the phases of an offload against the payload size");
  view_class->examples = "gnomon-cli phases eval_results/ -o phases.pdf\n"
                         "gnomon-cli phases eval_results/ --quantity bandwidth -o bandwidth.pdf";
  view_class->needs = N_ ("There are no phase timings with a payload size to show");
  view_class->rate = gn_phases_view_rate;
  view_class->compute = gn_phases_view_compute;
  view_class->link = gn_stacks_view_link_part;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}
