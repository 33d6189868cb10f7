/* What has happened to a document: edits to undo and redo, and places to go back and forward to.
 *
 * It watches the document, so whoever changes that has nothing to announce. All that changes in
 * one turn of the main loop is one step. So is a burst, such as several notches of a wheel.
 *
 * Signals:
 *   "changed"  the document, or an answer of the functions below
 *   "edited"   (const char *description): there is a new edit to undo; follows "changed". The
 *              description is NULL for options that a link has set on its way to another view.
 */

#pragma once

#include "document/gn-document.h"

typedef enum
{
  GN_HISTORY_UNDO,
  GN_HISTORY_REDO,
  GN_HISTORY_BACK,
  GN_HISTORY_FORWARD,
  GN_HISTORY_N_STEPS
} GnHistoryStep;

#define GN_TYPE_HISTORY (gn_history_get_type ())
G_DECLARE_FINAL_TYPE (GnHistory, gn_history, GN, HISTORY, GObject)

GnHistory *gn_history_new (GnDocument *document);

/* Forgets every step, and takes the document as it is for saved. Call it after replacing that. */
void gn_history_clear (GnHistory *self);
/* Records now what would be at the next turn of the main loop, and ends any burst. */
void gn_history_settle (GnHistory *self);

gboolean gn_history_can_step (GnHistory *self, GnHistoryStep step);
/* Undoing or redoing a change of options also shows the view in which it was made.
 * Returns: (transfer none) (nullable): the description of the edit; valid until the next change */
const char *gn_history_step (GnHistory *self, GnHistoryStep step);

/* Whether the work differs from what was opened or saved. The place does not count. */
gboolean gn_history_is_modified (GnHistory *self);
/* @saved: (nullable): a copy of the document as it was written, or NULL if no file holds the work
 */
void gn_history_set_saved (GnHistory *self, GnDocument *saved);
