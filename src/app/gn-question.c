#include "config.h"

#include "app/gn-question.h"

#include <string.h>

#define MAX_STEM_LENGTH 80

GnQuestion *
gn_question_new (GnView *view, GnRunSet *runs)
{
  GnQuestion *self = g_new (GnQuestion, 1);

  *self = (GnQuestion){ gn_view_copy (view), g_object_ref (runs) };
  return self;
}

GnQuestion *
gn_question_copy (const GnQuestion *self)
{
  return gn_question_new (self->view, self->runs);
}

gpointer
gn_question_answer (gpointer self, GCancellable *cancellable, GError **error)
{
  GnQuestion *question = self;

  return gn_view_compute (question->view, question->runs, GN_COMPUTE_FALL_BACK, cancellable, error);
}

void
gn_question_free (gpointer self)
{
  GnQuestion *question = self;

  g_object_unref (question->view);
  g_object_unref (question->runs);
  g_free (question);
}

char *
gn_question_suggest_name (const GnQuestion *self)
{
  const char *command = gn_view_get_id (self->view);
  g_autofree char *base = NULL;
  g_autofree char *stem = NULL;

  if (gn_run_set_get_n_picked (self->runs) != 1)
    return g_strdup (command);

  base = g_path_get_basename (gn_run_get_source (gn_run_set_get_picked (self->runs, 0)->run));
  stem = g_str_to_ascii (base, "C");
  stem[MIN (strcspn (stem, "."), MAX_STEM_LENGTH)] = '\0';
  g_strcanon (stem, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "-_", '_');
  return g_ascii_isalnum (stem[0]) ? g_strconcat (stem, "-", command, NULL) : g_strdup (command);
}
