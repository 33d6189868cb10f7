#include "config.h"

#include "document/gn-document-private.h"

#include "io/gn-file.h"
#include "readers/gn-destination.h"
#include "views/gn-views.h"

G_DEFINE_TYPE (GnDocument, gn_document, G_TYPE_OBJECT)

GnRunState *
gn_run_state_new (GnRunId id, guint number, const char *name, gboolean is_ticked)
{
  GnRunState *self = g_new (GnRunState, 1);

  *self = (GnRunState){ id, number, g_strdup (name), is_ticked, g_ptr_array_new () };
  return self;
}

void
gn_run_states_free (GPtrArray *states)
{
  for (guint i = 0; i < states->len; i++)
    {
      g_autofree GnRunState *state = states->pdata[i];

      g_free (state->name);
      gn_run_states_free (state->repeats);
      g_clear_object (&state->mean);
    }
  g_ptr_array_unref (states);
}

static void
copy_states (GPtrArray *to, GPtrArray *from)
{
  for (guint i = 0; i < from->len; i++)
    {
      const GnRunState *state = from->pdata[i];
      GnRunState *copy = gn_run_state_new (state->id, state->number, state->name, state->is_ticked);

      copy_states (copy->repeats, state->repeats);
      g_set_object (&copy->mean, state->mean);
      g_ptr_array_add (to, copy);
    }
}

void
gn_document_assign_list (GnDocument *self, GnDocument *other)
{
  gn_run_states_free (self->listed);
  gn_run_states_free (self->removed);
  self->listed = g_ptr_array_new ();
  self->removed = g_ptr_array_new ();
  copy_states (self->listed, other->listed);
  copy_states (self->removed, other->removed);
  self->baseline = other->baseline;
}

void
gn_sources_init (GnSources *sources)
{
  *sources = (GnSources){
    .inputs = g_ptr_array_new_with_free_func (g_object_unref),
    .options = gn_load_options_new (),
    .runs = g_ptr_array_new_with_free_func (g_object_unref),
    .files = g_ptr_array_new_with_free_func (g_object_unref),
    .profiles = g_ptr_array_new_with_free_func (g_object_unref),
    .broken = g_ptr_array_new_with_free_func (g_free),
    .skipped = g_ptr_array_new_with_free_func (g_free),
    .read_at =
        g_hash_table_new_full (g_file_hash, (GEqualFunc) g_file_equal, g_object_unref, g_free),
  };
}

void
gn_sources_clear (GnSources *sources)
{
  g_ptr_array_unref (sources->inputs);
  g_object_unref (sources->options);
  g_ptr_array_unref (sources->runs);
  g_ptr_array_unref (sources->files);
  g_ptr_array_unref (sources->profiles);
  g_ptr_array_unref (sources->broken);
  g_ptr_array_unref (sources->skipped);
  g_hash_table_unref (sources->read_at);
}

void
gn_sources_assign (GnSources *sources, const GnSources *other)
{
  GnSources shared = {
    g_ptr_array_ref (other->inputs),   g_object_ref (other->options),
    g_ptr_array_ref (other->runs),     g_ptr_array_ref (other->files),
    g_ptr_array_ref (other->profiles), g_ptr_array_ref (other->broken),
    g_ptr_array_ref (other->skipped),  g_hash_table_ref (other->read_at),
  };

  gn_sources_clear (sources);
  *sources = shared;
}

static void
gn_document_finalize (GObject *object)
{
  GnDocument *self = GN_DOCUMENT (object);

  gn_sources_clear (&self->sources);
  gn_run_states_free (self->listed);
  gn_run_states_free (self->removed);
  g_ptr_array_unref (self->views);
  g_ptr_array_unref (self->figures);
  g_ptr_array_unref (self->saved_figures);
  g_object_unref (self->all);
  g_hash_table_unref (self->positions);

  G_OBJECT_CLASS (gn_document_parent_class)->finalize (object);
}

static void
gn_document_class_init (GnDocumentClass *klass)
{
  static const char *const signals[] = { "runs-changed",   "ticks-changed",   "current-changed",
                                         "replaced",       "baseline-marked", "shown-changed",
                                         "figures-changed" };

  G_OBJECT_CLASS (klass)->finalize = gn_document_finalize;

  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_new (signals[i], GN_TYPE_DOCUMENT, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                  0);
}

static void
gn_document_init (GnDocument *self)
{
  gn_sources_init (&self->sources);
  self->listed = g_ptr_array_new ();
  self->removed = g_ptr_array_new ();
  self->views = gn_views_list ();
  self->figures = g_ptr_array_new_with_free_func (g_object_unref);
  while (self->figures->len < self->views->len)
    g_ptr_array_add (self->figures, gn_figure_new ());
  self->saved_figures = g_ptr_array_new ();
  self->all = gn_run_set_new (self->sources.runs);
  self->positions = g_hash_table_new (NULL, NULL);
}

GnDocument *
gn_document_new (void)
{
  return g_object_new (GN_TYPE_DOCUMENT, NULL);
}

GnDocument *
gn_document_new_for_runs (GPtrArray *runs)
{
  GnDocument *self = gn_document_new ();

  for (guint i = 0; i < runs->len; i++)
    g_ptr_array_add (self->sources.runs, g_object_ref (runs->pdata[i]));
  g_array_unref (gn_document_relist (self, NULL));
  return self;
}

GnDocument *
gn_document_copy (GnDocument *self)
{
  GnDocument *copy = gn_document_new ();

  gn_sources_assign (&copy->sources, &self->sources);
  gn_document_assign_list (copy, self);
  copy->current = self->current;
  gn_document_settle (copy);
  for (guint i = 0; i < self->views->len; i++)
    {
      gn_options_assign (copy->views->pdata[i], self->views->pdata[i]);
      gn_options_assign (copy->figures->pdata[i], self->figures->pdata[i]);
    }
  gn_document_set_saved_figures (copy, self->saved_figures);
  gn_document_set_shown (copy, self->shown);
  return copy;
}

void
gn_document_replace (GnDocument *self, GnDocument *other)
{
  g_autoptr (GnDocument) empty = gn_document_new ();

  g_return_if_fail (self != other);

  other = other != NULL ? other : empty;
  for (guint i = 0; i < self->views->len; i++)
    gn_options_assign (self->views->pdata[i], empty->views->pdata[i]);
  g_signal_emit_by_name (self, "replaced");

  gn_sources_assign (&self->sources, &other->sources);
  gn_document_assign_list (self, other);
  self->current = other->current;
  gn_document_settle (self);
  if (self->baseline != GN_NO_RUN)
    g_signal_emit_by_name (self, "baseline-marked");

  self->is_restoring = TRUE;
  /* The window passes some options on to other views, which an unset one must not undo. */
  for (guint i = 0; i < self->views->len; i++)
    gn_options_take_defaults (self->views->pdata[i], other->views->pdata[i]);
  for (guint i = 0; i < self->figures->len; i++)
    gn_options_assign (self->figures->pdata[i], other->figures->pdata[i]);
  self->is_restoring = FALSE;
  gn_document_set_saved_figures (self, other->saved_figures);
  gn_document_set_shown (self, other->shown);
}

gboolean
gn_document_is_restoring (GnDocument *self)
{
  return self->is_restoring;
}

const GnSources *
gn_document_get_sources (GnDocument *self)
{
  return &self->sources;
}

gboolean
gn_document_check_destination (GnDocument *self, GFile *file, GPtrArray **summary, GError **error)
{
  g_autoptr (GPtrArray) sources = gn_files_copy (self->sources.inputs);

  gn_files_append (sources, self->sources.files);
  return gn_check_destination (file, sources, GN_OPTIONS (self->sources.options), summary, error);
}

GPtrArray *
gn_document_get_views (GnDocument *self)
{
  return self->views;
}

GnView *
gn_document_get_view (GnDocument *self, const char *id)
{
  return gn_view_find (self->views, id);
}

GnFigure *
gn_document_get_figure (GnDocument *self, GnView *view)
{
  guint index;

  if (!g_ptr_array_find (self->views, gn_document_get_view (self, gn_view_get_id (view)), &index))
    g_return_val_if_reached (NULL);
  return self->figures->pdata[index];
}

GnView *
gn_document_get_shown (GnDocument *self)
{
  return self->shown;
}

void
gn_document_set_shown (GnDocument *self, GnView *view)
{
  GnView *own = view != NULL ? gn_document_get_view (self, gn_view_get_id (view)) : NULL;

  if (own == self->shown)
    return;
  self->shown = own;
  g_signal_emit_by_name (self, "shown-changed");
}
