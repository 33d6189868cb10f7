#include "config.h"

#include "document/gn-document-changes.h"

#include "document/gn-document-private.h"

static gboolean
same_value (GnOptions *a, GnOptions *b, const GnOption *option)
{
  const char *const *items = gn_options_get_list (a, option->name);
  const char *const *others = gn_options_get_list (b, option->name);

  for (; *items != NULL && g_strcmp0 (*items, *others) == 0; items++)
    others++;
  return *items == NULL && *others == NULL;
}

static GnOptions *
get_options (GnDocument *self, const GnOptionChange *change)
{
  return (change->of_figure ? self->figures : self->views)->pdata[change->view];
}

GArray *
gn_document_list_changes (GnDocument *before, GnDocument *after, gboolean of_places)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (GnOptionChange));

  for (guint i = 0; i < 2 * before->views->len; i++)
    {
      GnOptionChange change = { i / 2, i % 2 == 1 };
      g_autoptr (GPtrArray) declared = gn_options_list (get_options (before, &change));

      change.before = get_options (before, &change);
      change.after = get_options (after, &change);
      for (guint j = 0; j < declared->len; j++)
        {
          change.option = declared->pdata[j];
          if (change.option->is_place == of_places &&
              !same_value (change.before, change.after, change.option))
            g_array_append_val (changes, change);
        }
    }
  return changes;
}

static gboolean
same_options (GnDocument *self, GnDocument *other, gboolean of_places)
{
  g_autoptr (GArray) changes = gn_document_list_changes (self, other, of_places);

  return changes->len == 0;
}

static void
apply_options (GnDocument *self, GnDocument *from, GnDocument *to, gboolean of_places)
{
  g_autoptr (GArray) changes = gn_document_list_changes (from, to, of_places);

  for (guint i = 0; i < changes->len; i++)
    {
      const GnOptionChange *change = &g_array_index (changes, GnOptionChange, i);

      gn_options_assign_one (get_options (self, change), change->after, change->option->name);
    }
}

gboolean
gn_document_same_inputs (GnDocument *self, GnDocument *other)
{
  const GnSources *a = &self->sources, *b = &other->sources;
  g_autoptr (GPtrArray) declared = gn_options_list (GN_OPTIONS (a->options));
  gboolean is_same = a->inputs->len == b->inputs->len;

  for (guint i = 0; is_same && i < a->inputs->len; i++)
    is_same = g_file_equal (a->inputs->pdata[i], b->inputs->pdata[i]);
  for (guint i = 0; is_same && i < declared->len; i++)
    is_same = same_value (GN_OPTIONS (a->options), GN_OPTIONS (b->options), declared->pdata[i]);
  return is_same;
}

static gboolean
same_states (GPtrArray *states, GPtrArray *others)
{
  gboolean is_same = states->len == others->len;

  for (guint i = 0; is_same && i < states->len; i++)
    {
      const GnRunState *a = states->pdata[i], *b = others->pdata[i];

      is_same = a->id == b->id && a->is_ticked == b->is_ticked &&
                g_strcmp0 (a->name, b->name) == 0 && same_states (a->repeats, b->repeats);
    }
  return is_same;
}

gboolean
gn_document_same_runs (GnDocument *self, GnDocument *other)
{
  return self->baseline == other->baseline && same_states (self->listed, other->listed) &&
         gn_document_same_inputs (self, other);
}

gboolean
gn_document_same_figures (GnDocument *self, GnDocument *other)
{
  GPtrArray *a = self->saved_figures, *b = other->saved_figures;
  gboolean is_same = a->len == b->len;

  for (guint i = 0; is_same && i < a->len; i++)
    is_same = a->pdata[i] == b->pdata[i];
  return is_same;
}

gboolean
gn_document_same_work (GnDocument *self, GnDocument *other)
{
  return gn_document_same_runs (self, other) && gn_document_same_figures (self, other) &&
         same_options (self, other, FALSE);
}

static const char *
get_shown_id (GnDocument *self)
{
  return self->shown != NULL ? gn_view_get_id (self->shown) : NULL;
}

gboolean
gn_document_same_view (GnDocument *self, GnDocument *other)
{
  return g_strcmp0 (get_shown_id (self), get_shown_id (other)) == 0;
}

gboolean
gn_document_same_place (GnDocument *self, GnDocument *other)
{
  return self->current == other->current && gn_document_same_view (self, other) &&
         same_options (self, other, TRUE);
}

GnOptions *
gn_document_find_twin (GnDocument *self, GnDocument *other, GnOptions *options)
{
  GnOptionChange where = { .of_figure = GN_IS_FIGURE (options) };

  g_ptr_array_find (where.of_figure ? other->figures : other->views, options, &where.view);
  return get_options (self, &where);
}

void
gn_document_apply_edit (GnDocument *self, GnDocument *from, GnDocument *to)
{
  if (!gn_document_same_runs (from, to))
    {
      gn_sources_assign (&self->sources, &to->sources);
      gn_document_assign_list (self, to);
      if (from->current != to->current || gn_document_get_position (to, self->current) == GN_NONE)
        self->current = to->current;
      gn_document_settle (self);
      if (from->baseline != to->baseline)
        g_signal_emit_by_name (self, "baseline-marked");
    }
  if (!gn_document_same_figures (from, to))
    gn_document_set_saved_figures (self, to->saved_figures);
  apply_options (self, from, to, FALSE);
}

void
gn_document_take_place (GnDocument *self, GnDocument *other)
{
  gn_document_set_current (self, other->current);
  self->is_restoring = TRUE;
  apply_options (self, self, other, TRUE);
  self->is_restoring = FALSE;
  gn_document_set_shown (self, other->shown);
}

void
gn_document_take_sources (GnDocument *self, GnDocument *other)
{
  if (self->sources.runs == other->sources.runs)
    return;
  gn_sources_assign (&self->sources, &other->sources);
  g_array_unref (gn_document_relist (self, other));
}
