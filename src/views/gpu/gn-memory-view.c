#include "config.h"

#include "views/gpu/gn-memory-view.h"

#include <glib/gi18n.h>

#include "analysis/gpu/gn-traffic.h"
#include "analysis/gpu/vendors/gn-nvidia-work.h"
#include "charts/gpu/gn-memory-chart.h"
#include "model/gn-format.h"
#include "views/gpu/gn-bottleneck-text.h"
#include "views/gpu/gn-filtered-pair.h"

GN_DEFINE_VIEW_TYPE (GnMemoryView, gn_memory_view, GnDispatchView, GN_TYPE_DISPATCH_VIEW)

static const GnMemoryLevel levels[GN_N_UNITS] = {
  [GN_UNIT_LDS] = GN_LEVEL_LDS,
  [GN_UNIT_L1] = GN_LEVEL_L1,
  [GN_UNIT_L2] = GN_LEVEL_L2,
  [GN_UNIT_MEMORY] = GN_LEVEL_HBM,
};

static const GnTraffic no_traffic = { NAN, NAN, NAN, NAN, NAN, NAN };

typedef struct
{
  const GnBottlenecks *shown, *base; /* the second is nullable */
  GPtrArray *texts;
  GnMemoryChart *chart;
  GnTable *table;
  gboolean has_unknown_flow;
} Builder;

static const char *
keep (Builder *self, char *text)
{
  g_ptr_array_add (self->texts, text);
  return text;
}

/* Of the compute units, the busiest pipe. */
static GnResource
find_resource (const GnBottleneck *all, GnMemoryUnit unit)
{
  guint place = 0;

  if (unit != GN_UNIT_CORES)
    return GN_RESOURCE_MEMORY + levels[unit];
  while (all->order[place] >= GN_RESOURCE_MEMORY)
    place++;
  return all->order[place];
}

/* @bottlenecks: (nullable) */
static GnTraffic
measure (const GnBottlenecks *bottlenecks, GnMemoryUnit unit)
{
  GnTraffic traffic = no_traffic;

  if (bottlenecks == NULL || bottlenecks->all.bound == GN_BOUND_UNTIMED)
    return traffic;
  if (unit != GN_UNIT_CORES)
    return gn_traffic_at (&bottlenecks->all, levels[unit]);
  traffic.peak_percent = bottlenecks->all.loads[find_resource (&bottlenecks->all, unit)].percent;
  return traffic;
}

static double
measure_change (double value, double base)
{
  return base > 0 ? 100 * (value / base - 1) : NAN;
}

/* @text: (transfer full) */
static GnReading
read_share (Builder *self, char *text, double percent, double base)
{
  GnReading reading = { keep (self, text), .direction = percent - base };
  g_autoptr (GString) number = g_string_new (reading.direction > 0 ? "+" : "-");

  gn_append_fixed (number, fabs (reading.direction), 1);
  if (fabs (reading.direction) >= GN_LEAST_CHANGE)
    /* Translators: a difference of two percentages, in points, such as "+3.5" */
    reading.change = keep (self, g_strdup_printf (_ ("%s pt"), number->str));
  return reading;
}

static GnFlow
read_flow (Builder *self, GnFlowKind kind, double rate, double base)
{
  static const char *const captions[] = { N_ ("Read"), N_ ("Written"), N_ ("Traffic") };
  GnFlow flow = { kind, rate };

  self->has_unknown_flow |= isnan (rate) != 0;
  if (isnan (rate))
    return flow;
  flow.caption = _ (captions[kind]);
  flow.reading =
      (GnReading){ keep (self, gn_format_gpu_rate (rate, "B/s")), .direction = rate - base };
  if (fabs (measure_change (rate, base)) >= GN_LEAST_CHANGE)
    flow.reading.change = keep (self, gn_format_change (measure_change (rate, base)));
  else if (base == 0 && rate > 0)
    /* Translators: there was no such traffic in the baseline */
    flow.reading.change = _ ("was 0");
  return flow;
}

static void
add_facts (Builder *self, GnUnitBox *box, GnMemoryUnit unit, const GnTraffic *now,
           const GnTraffic *base)
{
  g_autofree char *hits = gn_format_percent (now->hit_percent);
  g_autofree char *load = gn_format_percent (now->peak_percent);
  gboolean is_busy = self->shown->all.loads[find_resource (&self->shown->all, unit)].is_busy;
  GnReading *next = box->facts;

  if (!isnan (now->hit_percent))
    *next++ = read_share (self, g_strdup_printf (_ ("%s hits"), hits), now->hit_percent,
                          base->hit_percent);
  if (now->both == 0 && !(base->both > 0))
    (next++)->text = _ ("Not used");
  else if (!isnan (now->peak_percent))
    *next++ = read_share (self, g_strdup_printf (is_busy ? _ ("%s busy") : _ ("%s of peak"), load),
                          now->peak_percent, base->peak_percent);
  /* A faster kernel has higher rates for the same data, so a comparison needs the bytes too. */
  if (fabs (measure_change (now->bytes, base->bytes)) >= GN_LEAST_CHANGE)
    {
      g_autofree char *bytes = gn_format_quantity (now->bytes, "B", 0);

      /* Translators: %s is a number of bytes */
      *next = (GnReading){ keep (self, g_strdup_printf (_ ("%s a launch"), bytes)),
                           keep (self, gn_format_change (measure_change (now->bytes, base->bytes))),
                           now->bytes - base->bytes };
    }
}

static char *
spell (double value, const char *unit)
{
  if (g_str_equal (unit, "%"))
    return gn_format_percent (value);
  return g_str_equal (unit, "B/s") ? gn_format_gpu_rate (value, unit)
                                   : gn_format_quantity (value, unit, 0);
}

static void
add_tooltip_row (GnTooltip *tooltip, const char *label, double value, double base, const char *unit)
{
  g_autofree char *now = spell (value, unit);
  g_autofree char *old = spell (base, unit);
  /* Translators: %s is a value in the baseline */
  g_autofree char *before = g_strdup_printf (_ ("was %s"), old);

  if (!isnan (value))
    gn_tooltip_add (tooltip, label, now, isnan (base) ? NULL : before);
}

static void
fill_tooltip (Builder *self, GnTooltip *tooltip, const GnTraffic *now, const GnTraffic *base)
{
  g_autofree char *missing = NULL;

  add_tooltip_row (tooltip, _ ("Read"), now->read, base->read, "B/s");
  add_tooltip_row (tooltip, _ ("Written"), now->written, base->written, "B/s");
  add_tooltip_row (tooltip, _ ("Traffic"), now->both, base->both, "B/s");
  add_tooltip_row (tooltip, _ ("In each launch"), now->bytes, base->bytes, "B");
  gn_tooltip_end_section (tooltip);
  add_tooltip_row (tooltip, _ ("Hit rate"), now->hit_percent, base->hit_percent, "%");
  add_tooltip_row (tooltip, _ ("Share of the peak"), now->peak_percent, base->peak_percent, "%");
  if (now->missing == NULL)
    return;
  missing = g_strdup_printf (self->shown->vendor == GN_VENDOR_AMD
                                 ? _ ("The rest needs the counter %s.")
                                 : _ ("To record the rest, run ncu with %s."),
                             now->missing);
  gn_tooltip_add_note (tooltip, missing);
}

static GnTable *
table_new (gboolean has_base)
{
  GnAudience compared = has_base ? GN_AUDIENCE_ALL : GN_AUDIENCE_PROGRAMS;
  const GnColumn columns[] = {
    { "unit", _ ("Unit"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PROGRAMS },
    { "name", _ ("Level"), GN_COLUMN_TEXT, .audience = GN_AUDIENCE_PEOPLE },
    { "read_gb_per_s", _ ("Read"), GN_COLUMN_QUANTITY, "GB/s" },
    { "written_gb_per_s", _ ("Written"), GN_COLUMN_QUANTITY, "GB/s" },
    { "gb_per_s", _ ("Traffic"), GN_COLUMN_QUANTITY, "GB/s" },
    { "bytes_per_launch", _ ("Each Launch"), GN_COLUMN_QUANTITY, "B" },
    { "hit_percent", _ ("Hits"), GN_COLUMN_PERCENT },
    { "peak_percent", _ ("Of Peak"), GN_COLUMN_PERCENT },
    { "rate_change_percent", _ ("Change of Traffic"), GN_COLUMN_PERCENT, .audience = compared,
      .is_change = TRUE },
    { "bytes_change_percent", _ ("Change of Bytes"), GN_COLUMN_PERCENT, .audience = compared,
      .is_change = TRUE },
    { "base_hit_percent", _ ("Hits Before"), GN_COLUMN_PERCENT, .audience = compared,
      .layout = GN_LAYOUT_OPTIONAL },
    { "base_peak_percent", _ ("Of Peak Before"), GN_COLUMN_PERCENT, .audience = compared,
      .layout = GN_LAYOUT_OPTIONAL },
  };

  return gn_table_new_with_columns (columns, G_N_ELEMENTS (columns));
}

static void
append_row (GnTable *table, const char *id, const char *name, const GnTraffic *now,
            const GnTraffic *base)
{
  const double numbers[] = {
    now->read,
    now->written,
    now->both,
    now->bytes,
    now->hit_percent,
    now->peak_percent,
    measure_change (now->both, base->both),
    measure_change (now->bytes, base->bytes),
    base->hit_percent,
    base->peak_percent,
  };

  gn_table_append_text (table, id);
  gn_table_append_text (table, name);
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    gn_table_append_number (table, numbers[i]);
}

static void
add_unit (Builder *self, GnMemoryUnit unit)
{
  const GnBottleneck *all = &self->shown->all;
  GnResource resource = find_resource (all, unit);
  GnTraffic now = measure (self->shown, unit), base = measure (self->base, unit);
  gboolean is_amd = self->shown->vendor == GN_VENDOR_AMD;
  GnUnitBox box = {
    .name = unit != GN_UNIT_CORES ? gn_resource_get_label (resource, self->shown->vendor)
            : is_amd              ? _ ("Compute units")
                                  : _ ("SMs"),
    .is_limit =
        gn_bottleneck_has_limit (all) && !self->shown->is_mixed && all->order[0] == resource,
    .percent = now.peak_percent,
  };
  const char *name = box.name;
  GnTooltip *tooltip;

  if (box.is_limit)
    /* Translators: a unit of a GPU, such as "Memory", that limits the speed */
    box.name = keep (self, g_strdup_printf (_ ("%s: the limit"), name));
  add_facts (self, &box, unit, &now, &base);
  if (now.read + now.written > 0)
    {
      box.flows[box.n_flows++] = read_flow (self, GN_FLOW_READ, now.read, base.read);
      box.flows[box.n_flows++] = read_flow (self, GN_FLOW_WRITTEN, now.written, base.written);
    }
  else if (unit == GN_UNIT_LDS && isnan (now.both) && isnan (now.peak_percent))
    box.name = NULL;
  else if (unit != GN_UNIT_CORES)
    box.flows[box.n_flows++] = read_flow (self, GN_FLOW_BOTH, now.both, base.both);
  tooltip = gn_memory_chart_set_unit (self->chart, unit, &box);
  if (unit == GN_UNIT_L1 && !is_amd)
    gn_tooltip_add_note (tooltip, _ ("This share is of all cycles. Nsight Compute’s section gives "
                                     "it of those in which the SMs are active."));
  fill_tooltip (self, tooltip, &now, &base);
  append_row (self->table,
              unit == GN_UNIT_CORES ? "compute"
                                    : gn_resource_get_id (resource, self->shown->vendor),
              name, &now, &base);
}

static void
note_missing (const GnBottlenecks *bottlenecks, GnResult *result)
{
  for (GnMemoryUnit unit = GN_UNIT_LDS; unit < GN_N_UNITS; unit++)
    {
      const char *missing = measure (bottlenecks, unit).missing;

      if (missing != NULL && bottlenecks->vendor == GN_VENDOR_AMD)
        gn_result_add_note (
            result,
            /* Translators: a level of memory, such as "L2 cache", and a name */
            _ ("%s: the counter %s is missing."),
            gn_resource_get_label (GN_RESOURCE_MEMORY + levels[unit], GN_VENDOR_AMD), missing);
      else if (missing != NULL)
        {
          gn_result_add_note (result,
                              _ ("Some traffic or hits were not recorded: run ncu with %s."),
                              GN_NCU_FOR_TRAFFIC);
          return;
        }
    }
}

static gboolean
gn_memory_view_compute (GnView *self, GnRequest *request, GError **error)
{
  g_autoptr (GArray) runs = gn_dispatch_view_filter (self, request, error);
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GnBottlenecks) shown = NULL;
  g_autoptr (GnBottlenecks) base = NULL;
  GnFilteredPair pair;
  Builder builder;

  if (runs == NULL)
    return FALSE;
  pair = gn_filtered_pair_pick (self, request, runs);
  shown = gn_bottlenecks_new (pair.shown->entry.run, pair.shown->rows, pair.may_be_measured);
  base = pair.base != NULL
             ? gn_bottlenecks_new (pair.base->entry.run, pair.base->rows, pair.may_be_measured)
             : NULL;
  builder = (Builder){ shown, base, texts, gn_memory_chart_new (), table_new (base != NULL) };
  for (GnMemoryUnit unit = 0; unit < GN_N_UNITS; unit++)
    add_unit (&builder, unit);
  gn_result_take_table (request->result, builder.table);
  gn_result_take_chart (request->result, GN_CHART (builder.chart));
  gn_filtered_pair_head_result (pair, shown, _ ("Memory traffic"), request->result);
  note_missing (shown, request->result);
  if (builder.has_unknown_flow)
    gn_chart_add_footnote (GN_CHART (builder.chart),
                           _ ("Dashed arrows: the bytes were not recorded"));
  if (shown->all.bound == GN_BOUND_IMPOSSIBLE)
    gn_chart_add_footnote (GN_CHART (builder.chart), _ ("These counters give impossible loads"));
  return TRUE;
}

static void
gn_memory_view_class_init (GnMemoryViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "memory";
  view_class->summary = N_ ("Show the traffic and the hit rates in a GPU’s memory");
  view_class->examples = "gnomon-cli memory workload/ --kernel 0 -o memory.pdf\n"
                         "gnomon-cli memory before.csv after.csv";
  view_class->has_selected = TRUE;
  view_class->toolbar_option = "kernel";
  view_class->compute = gn_memory_view_compute;
}
