/* The language of messages and labels. What programs read, such as CSV and JSON, is never
 * translated, so it is made with translation switched off.
 */

#pragma once

#include <glib.h>

/* Takes the locale from the environment, and loads the translations. */
void gn_language_set_up (void);

/* Switches translation off for good. Call it before any thread starts. */
void gn_language_drop (void);

/* Switches translation off on this thread, until it is freed. */
typedef struct _GnUntranslated GnUntranslated;

GnUntranslated *gn_untranslated_new (void);
void gn_untranslated_free (GnUntranslated *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnUntranslated, gn_untranslated_free)
