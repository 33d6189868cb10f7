/* The bytes of a file, in chunks, with gzip undone and text turned into UTF-8 from the encoding
 * that a byte-order mark or the user states. Every error names the file.
 *
 * Bytes that are not valid come out as invalid UTF-8. The parsers refuse those: they look at every
 * byte anyway, and know the line.
 */

#pragma once

#include <gio/gio.h>

typedef struct _GnSource GnSource;

/* With its NUL. */
#define GN_SQLITE_SIGNATURE "SQLite format 3"
/* Without it. */
#define GN_HPCTOOLKIT_SIGNATURE "HPCTOOLKIT"

/* The option "encoding", shared by the files that are opened together. */
typedef struct
{
  const char *name; /* (nullable): of files without a byte-order mark; NULL for UTF-8 */
  gint has_failed;  /* atomic: a file was refused as not valid */
} GnEncoding;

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
/* For a @text inside a file, which must outlive it. */
GnSource *gn_source_new_for_text (const char *text);
/* For the output of a program, which can be read only once. @stream must outlive it. */
GnSource *gn_source_new_for_stream (GInputStream *stream, const char *name,
                                    GCancellable *cancellable);
void gn_source_free (GnSource *self);

void gn_source_set_progress (GnSource *self, GnSourceProgressFunc func, gpointer data);
const char *gn_source_get_name (GnSource *self);
/* Each returns (transfer none) what it was made with. */
GFile *gn_source_get_file (GnSource *self);
GCancellable *gn_source_get_cancellable (GnSource *self);

/* @encoding: (nullable): must outlive @self. Without one, only a mark leads to conversion. */
void gn_source_set_encoding (GnSource *self, GnEncoding *encoding);
/* While a file is only being recognised, invalid text is repaired instead of refused. */
void gn_source_set_lenient (GnSource *self, gboolean is_lenient);
/* Whether a parser may go on with @text, once repaired. Zero bytes are damage, and half a character
 * at its end is a cut, so neither is a fault of the encoding. */
gboolean gn_source_accepts_text (GnSource *self, const char *text, gsize length);
/* Sets @error to GN_INPUT_ERROR_ENCODING. Returns: FALSE */
gboolean gn_source_fail_encoding (GnSource *self, guint64 line, GError **error);
/* Reads from the beginning again. Returns: the number of the line that has the byte at @offset */
guint64 gn_source_find_line (GnSource *self, guint64 offset);

/* Returns: the number of bytes read, which is below @size only at the end or just before an
 * error; or -1 */
gssize gn_source_read (GnSource *self, char *buffer, gsize size, GError **error);

/* Reads the rest, as valid UTF-8. Fails if that is cut, or larger than @max_size, a whole number of
 * MiB. Returns: (transfer full) (nullable) */
GString *gn_source_read_text (GnSource *self, gsize max_size, GError **error);

/* For a binary format that is not read in order. A file that is gzipped, or cannot seek, is copied
 * to a temporary one without a name. Returns: (transfer full) (nullable): a GSeekable of @size
 * bytes
 */
GInputStream *gn_source_open_seekable (GnSource *self, guint64 *size, GError **error);
/* Says that @n_bytes in all have been read from that. */
void gn_source_report_progress (GnSource *self, guint64 n_bytes);

/* From now on the first @size bytes, but for line endings, read as blanks. */
void gn_source_hide_title (GnSource *self, gsize size);

/* @func hears of each kind of damage once, when the source is freed. */
void gn_source_set_damage_func (GnSource *self, GnSourceDamageFunc func, gpointer data);
void gn_source_report_damage (GnSource *self, GnDamage damage, guint64 line);
/* For a reader that knows this to be the writer's habit; before or after it is reported. */
void gn_source_ignore_damage (GnSource *self, GnDamage damage);

/* The next read starts from the beginning. */
void gn_source_rewind (GnSource *self);

/* Whether an end was reached in the middle of the gzip data or of a character. Rewinding, as a
 * parser does to count lines, does not forget it. */
gboolean gn_source_is_cut (GnSource *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnSource, gn_source_free)
