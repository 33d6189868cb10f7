/* A view's options and the runs, frozen at one moment, for a worker thread to answer. */

#pragma once

#include "views/gn-view.h"

typedef struct
{
  GnView *view;
  GnRunSet *runs;
} GnQuestion;

/* Takes a copy of @view's options. */
GnQuestion *gn_question_new (GnView *view, GnRunSet *runs);
GnQuestion *gn_question_copy (const GnQuestion *self);

/* These two have the signatures that a GnTask needs. Returns: (transfer full): a GnResult */
gpointer gn_question_answer (gpointer self, GCancellable *cancellable, GError **error);
void gn_question_free (gpointer self);

/* Returns: (transfer full): a safe file name for the answer, without extension */
char *gn_question_suggest_name (const GnQuestion *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnQuestion, gn_question_free)
