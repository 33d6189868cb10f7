#include "config.h"

#include "model/gpu/gn-panel-set.h"

static void
free_metric (gpointer data)
{
  GnPanelMetric *metric = data;

  g_ptr_array_unref (metric->cells);
  g_free (metric);
}

static void
free_table (gpointer data)
{
  GnPanelTable *table = data;

  g_ptr_array_unref (table->columns);
  g_ptr_array_unref (table->metrics);
  g_free (table);
}

GnPanelSet *
gn_panel_set_new (void)
{
  GnPanelSet *self = g_new0 (GnPanelSet, 1);

  self->strings = g_string_chunk_new (16384);
  self->tables = g_ptr_array_new_with_free_func (free_table);
  return self;
}

void
gn_panel_set_free (GnPanelSet *self)
{
  g_ptr_array_unref (self->tables);
  g_string_chunk_free (self->strings);
  g_free (self);
}

const char *
gn_panel_set_keep (GnPanelSet *self, const char *text)
{
  return text != NULL ? g_string_chunk_insert_const (self->strings, text) : NULL;
}

GnPanelTable *
gn_panel_set_add_table (GnPanelSet *self, GnPanelTableKind kind, guint id)
{
  GnPanelTable *table = g_new (GnPanelTable, 1);

  *table = (GnPanelTable){
    .kind = kind,
    .id = id,
    .file = "",
    .name_title = "Metric",
    .style = "",
    .columns = g_ptr_array_new (),
    .metrics = g_ptr_array_new_with_free_func (free_metric),
  };
  g_ptr_array_add (self->tables, table);
  return table;
}

GnPanelMetric *
gn_panel_table_add_metric (GnPanelTable *self, const char *name)
{
  GnPanelMetric *metric = g_new0 (GnPanelMetric, 1);

  metric->name = name;
  metric->cells = g_ptr_array_new ();
  g_ptr_array_set_size (metric->cells, (int) self->columns->len);
  g_ptr_array_add (self->metrics, metric);
  return metric;
}
