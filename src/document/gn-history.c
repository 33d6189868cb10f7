#include "config.h"

#include "document/gn-history.h"

#include "document/gn-document-changes.h"
#include "document/gn-document-private.h"

#define MAX_STEPS 200
#define BURST_PAUSE (700 * G_TIME_SPAN_MILLISECOND)

/* The documents are copies, which steps share. A place has only @before. */
typedef struct
{
  GnDocument *before, *after;
  char *description;
  /* Options that a link set on the way to another view. The user did not choose them, so they can
   * be undone, but are not worth saving. */
  gboolean is_incidental;
} Step;

struct _GnHistory
{
  GObject parent_instance;

  GnDocument *document;
  GnDocument *last;                 /* the document when it was last recorded */
  GnDocument *saved;                /* nullable */
  GQueue steps[GN_HISTORY_N_STEPS]; /* Step, the nearest first */
  gboolean is_modified;
  gboolean is_stepping;
  guint record_source;

  /* What a change must be about to continue the latest step, and until when. */
  gconstpointer burst, next_burst;
  gint64 burst_end;
};

G_DEFINE_TYPE (GnHistory, gn_history, G_TYPE_OBJECT)

static void
step_free (gpointer data)
{
  Step *step = data;

  g_object_unref (step->before);
  g_clear_object (&step->after);
  g_free (step->description);
  g_free (step);
}

static void
keep_nearest (GQueue *steps, guint count)
{
  while (steps->length > count)
    step_free (g_queue_pop_tail (steps));
}

/* Returns: (transfer none) */
static Step *
push (GnHistory *self, GnHistoryStep kind, GnDocument *before)
{
  Step *step = g_new0 (Step, 1);

  step->before = g_object_ref (before);
  g_queue_push_head (&self->steps[kind], step);
  keep_nearest (&self->steps[kind], MAX_STEPS);
  return step;
}

static void
announce (GnHistory *self)
{
  self->is_modified = self->saved == NULL || !gn_document_same_work (self->saved, self->last);
  g_signal_emit_by_name (self, "changed");
}

/* Returns: (transfer full): what was recorded before */
static GnDocument *
advance (GnHistory *self)
{
  GnDocument *before = self->last;

  self->last = gn_document_copy (self->document);
  return before;
}

/* No step may keep the runs of an earlier reading alive, as a growing profile would fill the
 * memory. An edit from before the inputs changed cannot do without them, and is forgotten. */
static void
follow_reload (GnHistory *self)
{
  for (GnHistoryStep kind = 0; kind < GN_HISTORY_N_STEPS; kind++)
    for (guint i = 0; i < self->steps[kind].length; i++)
      {
        Step *step = g_queue_peek_nth (&self->steps[kind], i);

        if (step->after != NULL && !gn_document_same_inputs (step->before, step->after))
          {
            keep_nearest (&self->steps[kind], i);
            break;
          }
        gn_document_take_sources (step->before, self->last);
        if (step->after != NULL)
          gn_document_take_sources (step->after, self->last);
      }

  if (!self->is_modified)
    g_set_object (&self->saved, self->last);
  else if (self->saved != NULL && gn_document_same_inputs (self->saved, self->last))
    gn_document_take_sources (self->saved, self->last);
  else
    g_clear_object (&self->saved);
}

static gboolean
is_reloaded (GnDocument *before, GnDocument *after)
{
  /* Adding the file of a removed run changes no input either. */
  for (guint i = 0; i < before->removed->len; i++)
    if (gn_document_find_entry (after, ((GnRunState *) before->removed->pdata[i])->id) != NULL)
      return FALSE;
  return before->sources.runs != after->sources.runs && gn_document_same_inputs (before, after);
}

static void
record_place (GnHistory *self, GnDocument *before)
{
  push (self, GN_HISTORY_BACK, before);
  keep_nearest (&self->steps[GN_HISTORY_FORWARD], 0);
}

/* Returns: (transfer none) */
static const Step *
record_edit (GnHistory *self, GnDocument *before)
{
  Step *step = push (self, GN_HISTORY_UNDO, before);

  keep_nearest (&self->steps[GN_HISTORY_REDO], 0);
  step->after = g_object_ref (self->last);
  step->description = gn_document_describe_edit (before, self->last);
  step->is_incidental = !gn_document_same_view (before, self->last) &&
                        gn_document_same_runs (before, self->last) &&
                        gn_document_same_figures (before, self->last);
  if (step->is_incidental && !self->is_modified)
    g_set_object (&self->saved, self->last);
  return step;
}

static gboolean
record_cb (gpointer data)
{
  GnHistory *self = data;
  g_autoptr (GnDocument) before = advance (self);
  const Step *edit = NULL;

  self->record_source = 0;
  self->burst = self->next_burst;
  self->burst_end = g_get_monotonic_time () + BURST_PAUSE;
  if (is_reloaded (before, self->last))
    follow_reload (self);
  else
    {
      if (!gn_document_same_work (before, self->last))
        edit = record_edit (self, before);
      /* An edit that only makes another run current, as removing one does, is no move. */
      if (edit != NULL ? !gn_document_same_view (before, self->last)
                       : !gn_document_same_place (before, self->last))
        record_place (self, before);
    }

  announce (self);
  if (edit != NULL)
    g_signal_emit_by_name (self, "edited", edit->is_incidental ? NULL : edit->description);
  return G_SOURCE_REMOVE;
}

/* @burst: (nullable): what the change is about, if more of its kind may follow */
static void
notice (GnHistory *self, gconstpointer burst)
{
  if (self->is_stepping)
    return;
  self->burst = NULL;
  if (self->record_source != 0 && burst != self->next_burst)
    burst = NULL;
  self->next_burst = burst;
  /* Ahead of the next key or click, which is another step. */
  if (self->record_source == 0)
    self->record_source = g_idle_add_full (G_PRIORITY_HIGH, record_cb, self, NULL);
}

static void
document_changed_cb (GnHistory *self)
{
  notice (self, NULL);
}

/* A burst comes at the rate of frames, so it amends the last record and compares nothing. */
static void
option_changed_cb (GnHistory *self, GParamSpec *pspec, GnOptions *options)
{
  const GnOption *option = gn_options_find (options, pspec->name);
  gboolean comes_in_bursts =
      option->is_place && (GN_IS_FIGURE (options) || g_str_equal (option->name, "search"));

  if (!comes_in_bursts || options != self->burst || g_get_monotonic_time () > self->burst_end)
    {
      notice (self, comes_in_bursts ? options : NULL);
      return;
    }

  gn_options_assign_one (gn_document_find_twin (self->last, self->document, options), options,
                         option->name);
  self->burst_end = g_get_monotonic_time () + BURST_PAUSE;
  g_signal_emit_by_name (self, "changed");
}

static void
gn_history_finalize (GObject *object)
{
  GnHistory *self = GN_HISTORY (object);

  g_clear_handle_id (&self->record_source, g_source_remove);
  for (GnHistoryStep kind = 0; kind < GN_HISTORY_N_STEPS; kind++)
    keep_nearest (&self->steps[kind], 0);
  g_clear_object (&self->saved);
  g_clear_object (&self->last);
  g_object_unref (self->document);

  G_OBJECT_CLASS (gn_history_parent_class)->finalize (object);
}

static void
gn_history_class_init (GnHistoryClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_history_finalize;

  g_signal_new ("changed", GN_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  g_signal_new ("edited", GN_TYPE_HISTORY, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 1,
                G_TYPE_STRING);
}

static void
gn_history_init (GnHistory *self)
{
}

GnHistory *
gn_history_new (GnDocument *document)
{
  static const char *const signals[] = { "runs-changed", "ticks-changed", "current-changed",
                                         "shown-changed", "figures-changed" };
  GnHistory *self = g_object_new (GN_TYPE_HISTORY, NULL);
  GPtrArray *views = gn_document_get_views (document);

  self->document = g_object_ref (document);
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_object (document, signals[i], G_CALLBACK (document_changed_cb), self,
                             G_CONNECT_SWAPPED);
  for (guint i = 0; i < views->len; i++)
    {
      g_signal_connect_object (views->pdata[i], "notify", G_CALLBACK (option_changed_cb), self,
                               G_CONNECT_SWAPPED);
      g_signal_connect_object (gn_document_get_figure (document, views->pdata[i]), "notify",
                               G_CALLBACK (option_changed_cb), self, G_CONNECT_SWAPPED);
    }
  gn_history_clear (self);
  return self;
}

void
gn_history_clear (GnHistory *self)
{
  g_clear_handle_id (&self->record_source, g_source_remove);
  for (GnHistoryStep kind = 0; kind < GN_HISTORY_N_STEPS; kind++)
    keep_nearest (&self->steps[kind], 0);
  g_clear_object (&self->last);
  self->last = gn_document_copy (self->document);
  g_set_object (&self->saved, self->last);
  self->burst = NULL;
  self->is_modified = FALSE;
  g_signal_emit_by_name (self, "changed");
}

void
gn_history_settle (GnHistory *self)
{
  if (self->record_source != 0)
    {
      g_source_remove (self->record_source);
      record_cb (self);
    }
  self->burst = NULL;
}

gboolean
gn_history_can_step (GnHistory *self, GnHistoryStep step)
{
  return self->steps[step].length > 0;
}

static const char *
replay (GnHistory *self, GnHistoryStep kind)
{
  gboolean is_undo = kind == GN_HISTORY_UNDO;
  Step *step = g_queue_pop_head (&self->steps[kind]);
  g_autoptr (GnDocument) before = NULL;

  g_queue_push_head (&self->steps[is_undo ? GN_HISTORY_REDO : GN_HISTORY_UNDO], step);
  gn_document_apply_edit (self->document, is_undo ? step->after : step->before,
                          is_undo ? step->before : step->after);
  if (gn_document_same_runs (step->before, step->after) &&
      gn_document_same_figures (step->before, step->after))
    gn_document_set_shown (self->document, gn_document_get_shown (step->after));

  before = advance (self);
  if (!gn_document_same_view (before, self->last))
    record_place (self, before);
  if (step->is_incidental && !self->is_modified)
    g_set_object (&self->saved, self->last);
  return step->description;
}

/* Passes over places that lead nowhere, such as a run that has been removed since. */
static void
travel (GnHistory *self, GnHistoryStep kind)
{
  while (gn_history_can_step (self, kind))
    {
      Step *step = g_queue_pop_head (&self->steps[kind]);
      g_autoptr (GnDocument) before = NULL;

      gn_document_take_place (self->document, step->before);
      step_free (step);
      before = advance (self);
      if (!gn_document_same_place (before, self->last))
        {
          push (self, kind == GN_HISTORY_BACK ? GN_HISTORY_FORWARD : GN_HISTORY_BACK, before);
          return;
        }
    }
}

const char *
gn_history_step (GnHistory *self, GnHistoryStep step)
{
  const char *description = NULL;

  gn_history_settle (self);
  if (!gn_history_can_step (self, step))
    return NULL;

  self->is_stepping = TRUE;
  if (step == GN_HISTORY_UNDO || step == GN_HISTORY_REDO)
    description = replay (self, step);
  else
    travel (self, step);
  self->is_stepping = FALSE;
  announce (self);
  return description;
}

gboolean
gn_history_is_modified (GnHistory *self)
{
  return self->is_modified;
}

void
gn_history_set_saved (GnHistory *self, GnDocument *saved)
{
  gn_history_settle (self);
  g_set_object (&self->saved, saved);
  announce (self);
}
