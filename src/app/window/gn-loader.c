#include "config.h"

#include "app/window/gn-loader.h"

#include <glib/gi18n.h>

#include "app/gn-task.h"
#include "io/gn-file.h"
#include "model/gn-format.h"

#define PROGRESS_INTERVAL_MS 80

/* Shared by the main thread and the worker. */
typedef struct
{
  GnLoad *load;
  GPtrArray *inputs;
  GnLoadOptions *options;
  GMutex lock; /* guards the fields below */
  double fraction;
  char *name;
} Job;

struct _GnLoader
{
  GObject parent_instance;

  GCancellable *task;
  Job *job;
  gboolean is_waiting;
  guint progress_source;
  double fraction;
  char *status;
};

enum
{
  PROP_BUSY = 1,
  PROP_FRACTION,
  PROP_STATUS,
  N_PROPS
};
enum
{
  SIGNAL_LOADED,
  SIGNAL_FAILED,
  N_SIGNALS
};

static GParamSpec *props[N_PROPS];
static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnLoader, gn_loader, G_TYPE_OBJECT)

static void
job_clear (gpointer data)
{
  Job *job = data;

  gn_load_free (job->load);
  g_ptr_array_unref (job->inputs);
  g_object_unref (job->options);
  g_mutex_clear (&job->lock);
  g_free (job->name);
}

static void
job_unref (gpointer job)
{
  g_atomic_rc_box_release_full (job, job_clear);
}

static void
progress_cb (double fraction, const char *name, gpointer data)
{
  Job *job = data;

  g_mutex_lock (&job->lock);
  job->fraction = fraction;
  g_free (job->name);
  job->name = g_strdup (name);
  g_mutex_unlock (&job->lock);
}

static gboolean
publish_progress_cb (gpointer data)
{
  GnLoader *self = data;
  g_autofree char *name = NULL;

  g_mutex_lock (&self->job->lock);
  self->fraction = CLAMP (self->job->fraction, 0, 1);
  if (self->job->name != NULL)
    name = gn_text_printable (self->job->name);
  g_mutex_unlock (&self->job->lock);

  g_free (self->status);
  self->status = name != NULL ? g_strdup_printf (_ ("Reading %s"), name)
                              : g_strdup (_ ("Looking for profiles…"));
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_FRACTION]);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_STATUS]);
  return G_SOURCE_CONTINUE;
}

static void
stop (GnLoader *self)
{
  gn_task_cancel (&self->task);
  g_clear_handle_id (&self->progress_source, g_source_remove);
  g_clear_pointer (&self->job, job_unref);
  self->is_waiting = FALSE;
}

static gpointer
load_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Job *job = input;

  return gn_load_run (job->load, job->inputs, job->options, progress_cb, job, cancellable, error)
             ? job->load
             : NULL;
}

static void
load_done (gpointer owner, gpointer input, gpointer loaded, const GError *error)
{
  GnLoader *self = owner;

  stop (self);
  if (error != NULL)
    g_signal_emit (self, signals[SIGNAL_FAILED], 0, error->message);
  else
    g_signal_emit (self, signals[SIGNAL_LOADED], 0, loaded);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_BUSY]);
}

static void
gn_loader_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GnLoader *self = GN_LOADER (object);

  switch (id)
    {
    case PROP_BUSY:
      g_value_set_boolean (value, gn_loader_is_busy (self));
      break;
    case PROP_FRACTION:
      g_value_set_double (value, self->fraction);
      break;
    case PROP_STATUS:
      g_value_set_string (value, self->status);
      break;
    default:
      G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
    }
}

static void
gn_loader_dispose (GObject *object)
{
  GnLoader *self = GN_LOADER (object);

  stop (self);
  g_clear_pointer (&self->status, g_free);

  G_OBJECT_CLASS (gn_loader_parent_class)->dispose (object);
}

static void
gn_loader_class_init (GnLoaderClass *klass)
{
  const GParamFlags flags = G_PARAM_READABLE | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);

  object_class->get_property = gn_loader_get_property;
  object_class->dispose = gn_loader_dispose;

  props[PROP_BUSY] = g_param_spec_boolean ("busy", NULL, NULL, FALSE, flags);
  props[PROP_FRACTION] = g_param_spec_double ("fraction", NULL, NULL, 0, 1, 0, flags);
  props[PROP_STATUS] = g_param_spec_string ("status", NULL, NULL, NULL, flags);
  g_object_class_install_properties (object_class, N_PROPS, props);

  signals[SIGNAL_LOADED] = g_signal_new ("loaded", GN_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
  signals[SIGNAL_FAILED] = g_signal_new ("failed", GN_TYPE_LOADER, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                         NULL, G_TYPE_NONE, 1, G_TYPE_STRING);
}

static void
gn_loader_init (GnLoader *self)
{
}

void
gn_loader_start (GnLoader *self, GnLoad *load, GPtrArray *inputs, GnLoadOptions *options)
{
  static const GnTask task = { load_work, load_done, job_unref };
  Job *job = g_atomic_rc_box_new0 (Job);

  job->load = load;
  job->inputs = gn_files_copy (inputs);
  job->options = gn_options_copy (options);
  g_mutex_init (&job->lock);

  stop (self);
  self->job = job;
  self->progress_source = g_timeout_add (PROGRESS_INTERVAL_MS, publish_progress_cb, self);
  publish_progress_cb (self);
  gn_task_start (&self->task, &task, self, g_atomic_rc_box_acquire (job));
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_BUSY]);
}

void
gn_loader_wait (GnLoader *self, const char *status)
{
  stop (self);
  self->is_waiting = TRUE;
  self->fraction = 0;
  g_free (self->status);
  self->status = g_strdup (status);
  for (guint id = PROP_BUSY; id < N_PROPS; id++)
    g_object_notify_by_pspec (G_OBJECT (self), props[id]);
}

void
gn_loader_cancel (GnLoader *self)
{
  stop (self);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_BUSY]);
}

gboolean
gn_loader_is_busy (GnLoader *self)
{
  return self->job != NULL || self->is_waiting;
}
