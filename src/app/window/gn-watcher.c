#include "config.h"

#include "app/window/gn-watcher.h"

#include "app/gn-task.h"
#include "readers/gn-change-check.h"

#define MIN_PAUSE_MS 1500
/* The pause is this many times as long as a probe took, to spare a large or distant folder. */
#define PAUSE_FACTOR 50

typedef struct
{
  GnChangeCheck *check;
  gboolean has_changed;
  gint64 duration;
} Probe;

struct _GnWatcher
{
  GObject parent_instance;

  GnChangeCheck *check;
  GCancellable *task;
  guint pause_source;
};

enum
{
  SIGNAL_CHANGED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnWatcher, gn_watcher, G_TYPE_OBJECT)

static void
probe_free (gpointer probe)
{
  g_object_unref (((Probe *) probe)->check);
  g_free (probe);
}

static gpointer
check_files (gpointer input, GCancellable *cancellable, GError **error)
{
  Probe *probe = input;
  gint64 start = g_get_monotonic_time ();

  probe->has_changed = gn_change_check_run (probe->check, cancellable);
  probe->duration = g_get_monotonic_time () - start;
  return probe;
}

static void probe_after (GnWatcher *self, gint64 pause_ms);

static void
probe_done (gpointer self, gpointer input, gpointer output, const GError *error)
{
  Probe *probe = input;

  if (probe->has_changed)
    g_signal_emit (self, signals[SIGNAL_CHANGED], 0);
  else
    probe_after (self, MAX (MIN_PAUSE_MS, probe->duration * PAUSE_FACTOR / 1000));
}

static gboolean
probe_cb (gpointer data)
{
  static const GnTask task = { check_files, probe_done, probe_free };
  GnWatcher *self = data;
  Probe *probe = g_new0 (Probe, 1);

  probe->check = g_object_ref (self->check);
  self->pause_source = 0;
  gn_task_start (&self->task, &task, self, probe);
  return G_SOURCE_REMOVE;
}

static void
probe_after (GnWatcher *self, gint64 pause_ms)
{
  self->pause_source = g_timeout_add (MIN (pause_ms, G_MAXINT), probe_cb, self);
}

static void
gn_watcher_dispose (GObject *object)
{
  gn_watcher_stop (GN_WATCHER (object));

  G_OBJECT_CLASS (gn_watcher_parent_class)->dispose (object);
}

static void
gn_watcher_class_init (GnWatcherClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = gn_watcher_dispose;

  signals[SIGNAL_CHANGED] = g_signal_new ("changed", GN_TYPE_WATCHER, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 0);
}

static void
gn_watcher_init (GnWatcher *self)
{
}

void
gn_watcher_start (GnWatcher *self, const GnSources *sources)
{
  gn_watcher_stop (self);
  self->check = gn_change_check_new (sources->inputs, sources->files, sources->read_at);
  probe_after (self, MIN_PAUSE_MS);
}

void
gn_watcher_stop (GnWatcher *self)
{
  gn_task_cancel (&self->task);
  g_clear_handle_id (&self->pause_source, g_source_remove);
  g_clear_object (&self->check);
}
