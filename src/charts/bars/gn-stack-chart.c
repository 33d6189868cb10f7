/* What the stacked bars hold, and what they say about it. */

#include "config.h"

#include <glib/gi18n.h>

#include "charts/bars/gn-stack-chart-private.h"

#define MAX_NARROW_BARS 24
#define MAX_NARROW_CHARS 200 /* in all their names */

G_DEFINE_TYPE (GnStackChart, gn_stack_chart, GN_TYPE_CHART)

static guint32
gn_stack_chart_snap (GnChart *chart, guint panel, double *x)
{
  *x = round (*x);
  return *x >= 0 && *x < GN_STACK_CHART (chart)->names->len ? (guint32) *x : GN_NONE;
}

/* From the top down, as the segments are. */
static void
read_out_parts (GnStackChart *self, guint bar, GnTooltip *tooltip)
{
  g_autoptr (GArray) order = gn_stack_chart_order_series (self, NULL);
  g_autofree double *values = g_new0 (double, self->series->len);

  for (guint i = 0; i < self->segments->len; i++)
    if (gn_stack_chart_get_segment (self, i)->bar == bar)
      values[gn_stack_chart_get_segment (self, i)->mark.group] =
          gn_stack_chart_get_segment (self, i)->value;
  for (guint i = order->len; i-- > 0;)
    {
      guint index = g_array_index (order, guint, i);
      const GnStackSeries *series = gn_stack_chart_get_series (self, index);

      if (values[index] == 0)
        continue;
      gn_tooltip_add_quantity (tooltip, series->name, values[index], self->unit, self->digits);
      gn_tooltip_color_row (tooltip, series->style == GN_STACK_GREY
                                         ? gn_theme_get (FALSE)->neutral
                                         : gn_palette_color (series->style));
    }
  gn_tooltip_limit_rows (tooltip);
  gn_tooltip_end_section (tooltip);
}

static GnTooltip *
gn_stack_chart_read_out (GnChart *chart, guint32 slot)
{
  GnStackChart *self = GN_STACK_CHART (chart);
  GnTooltip *tooltip = gn_tooltip_new (self->names->pdata[slot]);

  for (guint i = 0; i < self->bars->len; i++)
    {
      const GnStackBar *bar = gn_stack_chart_get_bar (self, i);

      if (bar->slot != slot)
        continue;
      if (self->lanes->len == 0)
        read_out_parts (self, i, tooltip);
      gn_tooltip_add_quantity (tooltip,
                               self->lanes->len > 0 ? self->lanes->pdata[bar->lane] : _ ("Total"),
                               gn_stack_bar_get_total (bar), self->unit, self->digits);
      if (self->line_quantity != NULL)
        gn_tooltip_add_quantity (tooltip, self->line_quantity, bar->line_value, self->line_unit, 0);
    }
  return tooltip;
}

/* Of a whole bar, or of its lane. */
static GnTooltip *
gn_stack_chart_describe (GnChart *chart, GnMark mark)
{
  GnStackChart *self = GN_STACK_CHART (chart);
  guint lane = mark.group - self->series->len - 1;

  if (lane >= self->lanes->len)
    return NULL;
  for (guint i = 0; i < self->bars->len && mark.item != GN_NONE; i++)
    if (gn_stack_chart_get_bar (self, i)->item == mark.item)
      return gn_stack_chart_read_out (chart, gn_stack_chart_get_bar (self, i)->slot);
  return gn_tooltip_new (self->lanes->pdata[lane]);
}

static gboolean
gn_stack_chart_may_hold_legend (GnChart *chart)
{
  return TRUE;
}

static gboolean
gn_stack_chart_is_wide (GnChart *chart, GnFigure *figure)
{
  GnStackChart *self = GN_STACK_CHART (chart);
  gsize n_chars = 0;

  for (guint i = 0; i < self->names->len; i++)
    n_chars += g_utf8_strlen (self->names->pdata[i], -1);
  return self->bars->len * (self->form == GN_STACK_PARTS ? 4 : 1) > MAX_NARROW_BARS ||
         n_chars > MAX_NARROW_CHARS;
}

/* A part lights up in every bar, to be compared. The line crosses them, and so stays lit. */
static gboolean
gn_stack_chart_lights (GnChart *chart, GnMark focus, GnMark other)
{
  return focus.group == other.group || other.group == GN_STACK_CHART (chart)->series->len;
}

static void
gn_stack_chart_finalize (GObject *object)
{
  GnStackChart *self = GN_STACK_CHART (object);

  g_free (self->x_quantity);
  g_free (self->quantity);
  g_free (self->unit);
  g_free (self->line_quantity);
  g_free (self->line_unit);
  g_array_unref (self->series);
  g_array_unref (self->bars);
  g_array_unref (self->segments);
  g_ptr_array_unref (self->names);
  g_ptr_array_unref (self->lanes);
  g_free (self->error_name);

  G_OBJECT_CLASS (gn_stack_chart_parent_class)->finalize (object);
}

static void
gn_stack_chart_class_init (GnStackChartClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_stack_chart_finalize;
  GN_CHART_CLASS (klass)->layout = gn_stack_chart_layout;
  GN_CHART_CLASS (klass)->may_hold_legend = gn_stack_chart_may_hold_legend;
  GN_CHART_CLASS (klass)->is_wide = gn_stack_chart_is_wide;
  GN_CHART_CLASS (klass)->describe = gn_stack_chart_describe;
  GN_CHART_CLASS (klass)->snap = gn_stack_chart_snap;
  GN_CHART_CLASS (klass)->read_out = gn_stack_chart_read_out;
  GN_CHART_CLASS (klass)->lights = gn_stack_chart_lights;
}

static void
clear_series (gpointer data)
{
  g_free (((GnStackSeries *) data)->name);
}

static void
gn_stack_chart_init (GnStackChart *self)
{
  self->series = g_array_new (FALSE, FALSE, sizeof (GnStackSeries));
  g_array_set_clear_func (self->series, clear_series);
  self->bars = g_array_new (FALSE, FALSE, sizeof (GnStackBar));
  self->segments = g_array_new (FALSE, FALSE, sizeof (GnStackSegment));
  self->names = g_ptr_array_new_with_free_func (g_free);
  self->lanes = g_ptr_array_new_with_free_func (g_free);
}

GnStackChart *
gn_stack_chart_new (const char *x_quantity, const char *quantity, const char *unit, guint digits)
{
  GnStackChart *self = g_object_new (GN_TYPE_STACK_CHART, NULL);

  self->x_quantity = g_strdup (x_quantity);
  self->quantity = g_strdup (quantity);
  self->unit = g_strdup (unit);
  self->digits = digits;
  return self;
}

void
gn_stack_chart_add_series (GnStackChart *self, const char *name, guint style, gboolean is_off)
{
  GnStackSeries series = { g_strdup (name), style, is_off };

  g_array_append_val (self->series, series);
}

void
gn_stack_chart_set_form (GnStackChart *self, GnStackForm form)
{
  self->form = form;
}

void
gn_stack_chart_weigh_series (GnStackChart *self, guint series, double weight)
{
  g_array_index (self->series, GnStackSeries, series).weight = weight;
}

void
gn_stack_chart_add_bar (GnStackChart *self, const char *name, double line_value, guint line)
{
  GnStackBar bar = { .line_value = line_value, GN_NONE, line, self->names->len };

  g_array_append_val (self->bars, bar);
  gn_stack_chart_add_slot (self, name);
  if (line != GN_NONE)
    self->n_lines = MAX (self->n_lines, line + 1);
}

void
gn_stack_chart_add_slot (GnStackChart *self, const char *name)
{
  g_ptr_array_add (self->names, g_strdup (name));
}

void
gn_stack_chart_add_lane (GnStackChart *self, const char *name)
{
  g_ptr_array_add (self->lanes, g_strdup (name));
}

void
gn_stack_chart_place_bar (GnStackChart *self, guint slot, guint lane)
{
  GnStackBar bar = { .line_value = NAN, GN_NONE, GN_NONE, slot, lane };

  g_return_if_fail (slot < self->names->len && lane < self->lanes->len);

  g_array_append_val (self->bars, bar);
}

void
gn_stack_chart_add_segment (GnStackChart *self, guint bar_index, GnMark mark, double value)
{
  GnStackBar *bar = &g_array_index (self->bars, GnStackBar, bar_index);
  GnStackSegment segment = { bar_index, mark, value };

  if (bar->item == GN_NONE)
    bar->item = mark.item;
  if (!isfinite (value) || value <= 0)
    return;
  bar->height += value;
  g_array_append_val (self->segments, segment);
}

void
gn_stack_chart_set_total (GnStackChart *self, guint bar, double total)
{
  g_array_index (self->bars, GnStackBar, bar).total = total;
}

void
gn_stack_chart_set_error (GnStackChart *self, guint bar, guint32 item, double reach)
{
  GnStackSegment *latest = self->segments->len > 0 ? &g_array_index (self->segments, GnStackSegment,
                                                                     self->segments->len - 1)
                                                   : NULL;

  if (!isfinite (reach))
    return;
  if (item == GN_NONE)
    g_array_index (self->bars, GnStackBar, bar).error = reach;
  else if (latest != NULL && latest->mark.item == item)
    latest->error = reach;
}

void
gn_stack_chart_name_errors (GnStackChart *self, const char *name)
{
  g_free (self->error_name);
  self->error_name = g_strdup (name);
}

void
gn_stack_chart_set_line (GnStackChart *self, const char *quantity, const char *unit)
{
  g_return_if_fail (self->line_quantity == NULL);

  self->line_quantity = g_strdup (quantity);
  self->line_unit = g_strdup (unit);
}
