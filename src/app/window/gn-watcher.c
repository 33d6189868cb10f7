#include "config.h"

#include "app/window/gn-watcher.h"

#include "app/gn-task.h"
#include "readers/gn-change-check.h"

#define MIN_PAUSE_MS 1500
/* The pause is this many times as long as a look took, to spare a large or distant folder. */
#define PAUSE_FACTOR 50

typedef struct
{
  GnChangeCheck *check;
  gboolean has_changed;
  gint64 duration;
} Look;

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
look_free (gpointer look)
{
  g_object_unref (((Look *) look)->check);
  g_free (look);
}

static gpointer
look_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Look *look = input;
  gint64 start = g_get_monotonic_time ();

  look->has_changed = gn_change_check_run (look->check, cancellable);
  look->duration = g_get_monotonic_time () - start;
  return look;
}

static void look_after (GnWatcher *self, gint64 pause_ms);

static void
look_done (gpointer self, gpointer input, gpointer output, const GError *error)
{
  Look *look = input;

  if (look->has_changed)
    g_signal_emit (self, signals[SIGNAL_CHANGED], 0);
  else
    look_after (self, MAX (MIN_PAUSE_MS, look->duration * PAUSE_FACTOR / 1000));
}

static gboolean
look_cb (gpointer data)
{
  static const GnTask task = { look_work, look_done, look_free };
  GnWatcher *self = data;
  Look *look = g_new0 (Look, 1);

  look->check = g_object_ref (self->check);
  self->pause_source = 0;
  gn_task_start (&self->task, &task, self, look);
  return G_SOURCE_REMOVE;
}

static void
look_after (GnWatcher *self, gint64 pause_ms)
{
  self->pause_source = g_timeout_add (MIN (pause_ms, G_MAXINT), look_cb, self);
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
gn_watcher_start (GnWatcher *self, GPtrArray *inputs, GPtrArray *files, gint64 since)
{
  gn_watcher_stop (self);
  self->check = gn_change_check_new (inputs, files, since);
  look_after (self, MIN_PAUSE_MS);
}

void
gn_watcher_stop (GnWatcher *self)
{
  gn_task_cancel (&self->task);
  g_clear_handle_id (&self->pause_source, g_source_remove);
  g_clear_object (&self->check);
}
