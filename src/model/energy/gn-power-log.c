#include "config.h"

#include "model/energy/gn-power-log.h"

#include <glib/gi18n.h>

struct _GnPowerLog
{
  GnPart parent_instance;

  GPtrArray *traces;
};

G_DEFINE_TYPE (GnPowerLog, gn_power_log, GN_TYPE_PART)

static void
gn_power_log_finalize (GObject *object)
{
  g_ptr_array_unref (GN_POWER_LOG (object)->traces);

  G_OBJECT_CLASS (gn_power_log_parent_class)->finalize (object);
}

static char *
gn_power_log_summarize (GnPart *part)
{
  GPtrArray *traces = GN_POWER_LOG (part)->traces;
  guint n = traces->len;

  return g_strdup_printf (gn_power_are_gpus (traces)
                              ? ngettext ("power log: %u GPU", "power log: %u GPUs", n)
                              : ngettext ("power log: %u device", "power log: %u devices", n),
                          n);
}

static void
gn_power_log_class_init (GnPowerLogClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_power_log_finalize;
  GN_PART_CLASS (klass)->summarize = gn_power_log_summarize;
}

static void
gn_power_log_init (GnPowerLog *self)
{
}

gboolean
gn_power_are_gpus (GPtrArray *traces)
{
  for (guint i = 0; i < traces->len; i++)
    if (!gn_power_trace_get_summary (traces->pdata[i])->is_gpu)
      return FALSE;
  return TRUE;
}

GnPowerLog *
gn_power_log_new (GPtrArray *traces)
{
  GnPowerLog *self = g_object_new (GN_TYPE_POWER_LOG, NULL);

  self->traces = g_ptr_array_ref (traces);
  return self;
}

GPtrArray *
gn_power_log_get_traces (GnPowerLog *self)
{
  return self->traces;
}

GPtrArray *
gn_run_list_power_traces (GnRun *run)
{
  GPtrArray *traces;

  if (gn_run_get_power_log (run) != NULL)
    return g_ptr_array_ref (gn_power_log_get_traces (gn_run_get_power_log (run)));
  if (gn_run_get_power_trace (run) == NULL)
    return NULL;

  traces = g_ptr_array_new_with_free_func (g_object_unref);
  g_ptr_array_add (traces, g_object_ref (gn_run_get_power_trace (run)));
  return traces;
}
