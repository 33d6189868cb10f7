#include "config.h"

#include "charts/gpu/gn-memory-chart-private.h"

G_DEFINE_TYPE (GnMemoryChart, gn_memory_chart, GN_TYPE_CHART)

static GnTooltip *
gn_memory_chart_describe (GnChart *chart, GnMark mark)
{
  return mark.item < GN_N_UNITS ? gn_tooltip_copy (GN_MEMORY_CHART (chart)->tooltips[mark.item])
                                : NULL;
}

static void
gn_memory_chart_finalize (GObject *object)
{
  GnMemoryChart *self = GN_MEMORY_CHART (object);

  for (guint i = 0; i < GN_N_UNITS; i++)
    g_clear_pointer (&self->tooltips[i], gn_tooltip_free);
  g_string_chunk_free (self->texts);

  G_OBJECT_CLASS (gn_memory_chart_parent_class)->finalize (object);
}

static void
gn_memory_chart_class_init (GnMemoryChartClass *klass)
{
  GnChartClass *chart_class = GN_CHART_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gn_memory_chart_finalize;
  chart_class->layout = gn_memory_chart_layout;
  chart_class->suggest_height = gn_memory_chart_suggest_height;
  chart_class->describe = gn_memory_chart_describe;
}

static void
gn_memory_chart_init (GnMemoryChart *self)
{
  self->texts = g_string_chunk_new (512);
}

GnMemoryChart *
gn_memory_chart_new (void)
{
  return g_object_new (GN_TYPE_MEMORY_CHART, NULL);
}

static void
keep (GnMemoryChart *self, const char **text)
{
  if (*text != NULL)
    *text = g_string_chunk_insert_const (self->texts, *text);
}

GnTooltip *
gn_memory_chart_set_unit (GnMemoryChart *self, GnMemoryUnit unit, const GnUnitBox *box)
{
  GnUnitBox *copy = &self->units[unit];

  g_return_val_if_fail (self->tooltips[unit] == NULL, NULL);

  *copy = *box;
  keep (self, &copy->name);
  for (guint i = 0; i < GN_UNIT_FACTS; i++)
    {
      keep (self, &copy->facts[i].text);
      keep (self, &copy->facts[i].change);
    }
  for (guint i = 0; i < copy->n_flows; i++)
    {
      keep (self, &copy->flows[i].caption);
      keep (self, &copy->flows[i].reading.text);
      keep (self, &copy->flows[i].reading.change);
    }
  return self->tooltips[unit] = gn_tooltip_new (box->name != NULL ? box->name : "");
}
