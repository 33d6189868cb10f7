/* Unsaved work, kept on disk in case the program ends without being closed.
 *
 * Each draft is a folder that only its user can read, with an analysis file in it. Whoever has the
 * GnDraft holds a lock there, which the system drops however the process ends. A draft without a
 * holder is therefore an orphan, to be offered to the user. All but the getters block, and are safe
 * on any thread.
 */

#pragma once

#include "document/gn-document.h"

#define GN_TYPE_DRAFT (gn_draft_get_type ())
G_DECLARE_FINAL_TYPE (GnDraft, gn_draft, GN, DRAFT, GObject)

/* Touches no file. @drafts: the folder of all drafts, which is made when it is needed */
GnDraft *gn_draft_new (const char *drafts);
/* Returns: (transfer full) (nullable): the orphan in @drafts that was written last */
GnDraft *gn_draft_adopt (const char *drafts);

/* Replaces the draft as a whole, unless it has been discarded.
 * @title: what the user knows the work by. @analysis: (nullable): where that is saved to */
gboolean gn_draft_write (GnDraft *self, GnDocument *document, const char *title, GFile *analysis,
                         GError **error);
void gn_draft_discard (GnDraft *self);

/* Returns: (transfer none): the analysis file to load */
GFile *gn_draft_get_file (GnDraft *self);
/* These tell what an adopted draft was written with, and when. */
const char *gn_draft_get_title (GnDraft *self);
/* Returns: (transfer none) (nullable) */
GFile *gn_draft_get_analysis (GnDraft *self);
/* Returns: seconds since 1970 */
gint64 gn_draft_get_time (GnDraft *self);
