#include "config.h"

#include "model/gpu/gn-panel-set.h"

#include <glib/gi18n.h>

#define FOLDER_IN_ROCM "/opt/rocm/libexec/rocprofiler-compute/rocprof_compute_soc/analysis_configs"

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
gn_panel_set_new (GnPanelOrigin origin, const char *folder)
{
  GnPanelSet *self = g_new0 (GnPanelSet, 1);

  self->origin = origin;
  self->strings = g_string_chunk_new (16384);
  self->folder = gn_panel_set_keep (self, folder);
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

char *
gn_panel_set_describe (const GnPanelSet *self, const char *architecture)
{
  switch (self->origin)
    {
    case GN_PANELS_BUILT_IN:
      return g_strdup_printf (
          _ ("These are Gnomon’s built-in panels. For all of AMD’s tables, copy "
             "%s from the cluster to beside the workload."),
          FOLDER_IN_ROCM);
    case GN_PANELS_RAW_COUNTERS:
      if (*architecture == '\0')
        return g_strdup (
            _ ("sysinfo.csv does not give the GPU’s architecture, so these are the raw "
               "counters."));
      return g_strdup_printf (_ ("There are no panels for the architecture “%s”, so these are the "
                                 "raw counters. For metrics, copy %s from the cluster to beside "
                                 "the workload."),
                              architecture, FOLDER_IN_ROCM);
    case GN_PANELS_INSTALLED:
      return g_strdup_printf (_ ("Panels from the installed ROCm: %s"), self->folder);
    default:
      return g_strdup_printf (_ ("Panels from %s"), self->folder);
    }
}
