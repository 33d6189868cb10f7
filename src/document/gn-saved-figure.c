#include "config.h"

#include "document/gn-saved-figure.h"

#include <string.h>

#include "analysis/compare/gn-repeats.h"
#include "model/gn-text.h"

#define MAX_STEM_BYTES 120

G_DEFINE_TYPE (GnSavedFigure, gn_saved_figure, G_TYPE_OBJECT)

static void
saved_run_free (gpointer data)
{
  GnSavedRun *run = data;

  g_free (run->name);
  g_array_unref (run->repeats);
  g_free (run);
}

static void
gn_saved_figure_finalize (GObject *object)
{
  GnSavedFigure *self = GN_SAVED_FIGURE (object);

  g_free (self->name);
  g_object_unref (self->figure);
  g_clear_object (&self->view);
  g_clear_object (&self->fitting);
  g_ptr_array_unref (self->runs);
  g_ptr_array_unref (self->parts);
  g_free (self->unreadable);

  G_OBJECT_CLASS (gn_saved_figure_parent_class)->finalize (object);
}

static void
gn_saved_figure_class_init (GnSavedFigureClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_saved_figure_finalize;
}

static void
gn_saved_figure_init (GnSavedFigure *self)
{
  self->figure = gn_figure_new ();
  self->formats = GN_IMAGE_BIT (GN_IMAGE_PDF);
  self->runs = g_ptr_array_new_with_free_func (saved_run_free);
  self->parts = g_ptr_array_new_with_free_func (g_free);
}

GnSavedFigure *
gn_saved_figure_new (const char *name)
{
  GnSavedFigure *self = g_object_new (GN_TYPE_SAVED_FIGURE, NULL);

  self->name = g_strstrip (gn_text_printable (name));
  return self;
}

GnSavedRun *
gn_saved_figure_add_run (GnSavedFigure *self, GnRunId id, const char *name)
{
  GnSavedRun *run = g_new (GnSavedRun, 1);

  *run = (GnSavedRun){ id, g_strdup (name), g_array_new (FALSE, FALSE, sizeof (GnRunId)) };
  g_ptr_array_add (self->runs, run);
  return run;
}

static void
list_repeats (GnSavedRun *saved, GnRun *group, GnRunSet *runs)
{
  g_autoptr (GPtrArray) others = gn_repeats_list_others (group, runs);

  for (guint i = 0; i < others->len; i++)
    g_array_append_val (saved->repeats, ((GnRunEntry *) others->pdata[i])->id);
}

GnSavedFigure *
gn_saved_figure_new_for_view (const char *name, GnView *view, GnRunSet *runs, GnFigure *figure)
{
  GnSavedFigure *self = gn_saved_figure_new (name);
  gboolean has_own_baseline = gn_view_is_given (view, "baseline");

  self->view = gn_options_copy (view);
  gn_options_assign (GN_OPTIONS (self->figure), GN_OPTIONS (figure));
  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (runs, i);
      GnSavedRun *run =
          gn_saved_figure_add_run (self, entry->id, entry->is_renamed ? entry->label : NULL);

      list_repeats (run, entry->run, runs);
      run->is_passed_over = !gn_view_supports (view, entry->run);
      if (entry->number == gn_run_set_get_baseline (runs))
        self->baseline = entry->id;
      if (has_own_baseline && entry->number == gn_options_get_integer (view, "baseline", 0))
        self->view_baseline = entry->id;
    }
  if (has_own_baseline)
    gn_options_unset (GN_OPTIONS (self->view), "baseline");

  /* Left to the dates, a comparison would turn round when its base is recorded again. */
  if (GN_VIEW_GET_CLASS (view)->two_runs && self->baseline == GN_NO_RUN && self->runs->len > 0)
    self->baseline = gn_run_set_get_picked (runs, 0)->id;
  return self;
}

GnSavedFigure *
gn_saved_figure_copy (GnSavedFigure *self, const char *name)
{
  GnSavedFigure *copy = gn_saved_figure_new (name != NULL ? name : self->name);

  gn_options_assign (GN_OPTIONS (copy->figure), GN_OPTIONS (self->figure));
  copy->formats = self->formats;
  g_set_object (&copy->view, self->view);
  g_set_object (&copy->fitting, self->fitting);
  g_ptr_array_unref (copy->runs);
  copy->runs = g_ptr_array_ref (self->runs);
  copy->baseline = self->baseline;
  copy->view_baseline = self->view_baseline;
  for (guint i = 0; i < self->parts->len; i++)
    g_ptr_array_add (copy->parts, g_strdup (self->parts->pdata[i]));
  copy->unreadable = g_strdup (self->unreadable);
  return copy;
}

gboolean
gn_saved_figure_is_sheet (GnSavedFigure *self)
{
  return self->parts->len > 0;
}

static gboolean
fits (GnView *view, GnRunSet *runs, GCancellable *cancellable)
{
  g_autoptr (GnResult) result = gn_view_compute (view, runs, GN_COMPUTE_DEFAULT, cancellable, NULL);

  return result != NULL;
}

/* Gives @fitting each value of @view that it can take. Returns: whether there was one */
static gboolean
take_what_fits (GnView *fitting, GnView *view, GnRunSet *runs, GCancellable *cancellable)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (view));
  gboolean has_grown = FALSE;

  for (guint i = 0; i < options->len; i++)
    {
      const char *name = ((const GnOption *) options->pdata[i])->name;

      for (const char *const *item = gn_options_get_list (view, name); *item != NULL; item++)
        {
          g_autoptr (GnView) trial = gn_options_copy (fitting);

          if (g_strv_contains (gn_options_get_list (fitting, name), *item) ||
              !gn_options_parse (GN_OPTIONS (trial), name, *item, NULL) ||
              !fits (trial, runs, cancellable))
            continue;
          gn_options_assign_one (GN_OPTIONS (fitting), GN_OPTIONS (trial), name);
          has_grown |= g_strv_contains (gn_options_get_list (fitting, name), *item);
        }
    }
  return has_grown;
}

GnView *
gn_find_fitting_options (GnView *view, GnRunSet *runs, GCancellable *cancellable)
{
  GnView *fitting;

  if (fits (view, runs, cancellable))
    return NULL;

  /* One option may need another, as a metric needs the formula that derives it. */
  fitting = g_object_new (G_OBJECT_TYPE (view), NULL);
  while (take_what_fits (fitting, view, runs, cancellable))
    continue;
  if (gn_view_is_given (fitting, "baseline"))
    gn_options_unset (GN_OPTIONS (fitting), "baseline");
  return fitting;
}

char *
gn_figure_name_to_stem (const char *name)
{
  g_autofree char *composed = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  GString *stem = g_string_new (NULL);
  gboolean has_gap = FALSE;

  for (const char *at = composed; at != NULL && *at != '\0' && stem->len < MAX_STEM_BYTES;
       at = g_utf8_next_char (at))
    {
      gunichar c = g_utf8_get_char (at);

      if (!g_unichar_isalnum (c) && !g_unichar_ismark (c) && c != '_' && c != '+')
        {
          has_gap = stem->len > 0;
          continue;
        }
      g_string_append_unichar (has_gap ? g_string_append_c (stem, '-') : stem, c);
      has_gap = FALSE;
    }
  return g_string_free (stem->len > 0 ? stem : g_string_append (stem, "figure"), FALSE);
}

gboolean
gn_figure_names_collide (const char *a, const char *b)
{
  g_autofree char *stem_a = gn_figure_name_to_stem (a);
  g_autofree char *stem_b = gn_figure_name_to_stem (b);
  g_autofree char *key_a = g_utf8_casefold (stem_a, -1);
  g_autofree char *key_b = g_utf8_casefold (stem_b, -1);

  return strcmp (key_a, key_b) == 0;
}
