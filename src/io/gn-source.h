/* The bytes of a file, in chunks, with gzip undone, a byte-order mark dropped and UTF-16 turned
 * into UTF-8. All three are recognised by content. Every error names the file.
 */

#pragma once

#include <gio/gio.h>

typedef struct _GnSource GnSource;

/* @bytes more of the stored file have been read. Reading them again is not reported. */
typedef void (*GnSourceProgressFunc) (GnSource *source, gsize bytes, gpointer data);

/* Signs that a text was damaged, though it could be read. */
typedef enum
{
  GN_DAMAGE_OPEN_END, /* the last line has no ending */
  GN_DAMAGE_ZEROS,    /* zero bytes, such as a crash leaves in place of data */
  GN_N_DAMAGES,
} GnDamage;

typedef void (*GnSourceDamageFunc) (GnSource *source, GnDamage damage, guint64 line, gpointer data);

/* The file is opened by the first read. @name: what messages call it */
GnSource *gn_source_new (GFile *file, const char *name, GCancellable *cancellable);
void gn_source_free (GnSource *self);

void gn_source_set_progress (GnSource *self, GnSourceProgressFunc func, gpointer data);
const char *gn_source_get_name (GnSource *self);

/* Returns: the number of bytes read, which is below @size only at the end or just before an
 * error; or -1 */
gssize gn_source_read (GnSource *self, char *buffer, gsize size, GError **error);

/* Reads the rest, as valid UTF-8. Fails if that is cut, or larger than @max_size, a whole number of
 * MiB. Returns: (transfer full) (nullable) */
GString *gn_source_read_text (GnSource *self, gsize max_size, GError **error);

/* From now on the first @size bytes, but for line endings, read as blanks. */
void gn_source_hide_title (GnSource *self, gsize size);

/* @func hears of each kind of damage once, when the source is freed. */
void gn_source_set_damage_func (GnSource *self, GnSourceDamageFunc func, gpointer data);
void gn_source_report_damage (GnSource *self, GnDamage damage, guint64 line);
/* For a reader that knows this to be the writer's habit; before or after it is reported. */
void gn_source_ignore_damage (GnSource *self, GnDamage damage);

/* The next read starts from the beginning. */
void gn_source_rewind (GnSource *self);

/* Whether an end was reached in the middle of the gzip data or of a UTF-16 unit. Rewinding, as a
 * parser does to count lines, does not forget it. */
gboolean gn_source_is_cut (GnSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnSource, gn_source_free)
