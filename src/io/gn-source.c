#include "config.h"

#include "io/gn-source.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-file.h"
#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-buffer.h"
#include "io/parsers/gn-marshal.h"
#include "io/parsers/gn-tar.h"

#define CHUNK_SIZE (16 * 1024)
/* Enough for a mark, or a character in any encoding. */
#define LOOKAHEAD 8
/* No UTF-8 text has it. */
#define INVALID_BYTE 0xff

/* Bytes that one stage has produced, and the next has not yet taken. */
typedef struct
{
  guchar data[CHUNK_SIZE];
  gsize start, end;
} Queue;

/* Data flows from the stream through @stored, gzip, @plain, @decoder and @decoded. A stage
 * that has nothing to do is passed by, so a plain file is read straight into the caller's buffer.
 */
struct _GnSource
{
  GFile *file;
  const char *text;   /* in place of a file */
  GInputStream *pipe; /* likewise */
  char *name;
  GCancellable *cancellable;
  GnSourceProgressFunc progress;
  gpointer progress_data;
  guint64 n_reported;
  GnSourceDamageFunc damage_func;
  gpointer damage_data;
  guint64 damaged_lines[GN_N_DAMAGES];
  gboolean is_ignored[GN_N_DAMAGES];
  gsize title_size;
  GnEncoding *encoding;
  gboolean is_lenient;

  GInputStream *stream;
  GConverter *gzip;
  gboolean between_members;
  const char *charset;
  GConverter *decoder; /* NULL for UTF-8 */
  gboolean is_cut;
  GError *error; /* held back until the bytes before it have been delivered */
  guint64 n_stored, n_inflated, n_delivered;
  Queue stored, plain, decoded;
};

/* Returns: the bytes produced, or 0 at the end and after an error */
typedef gsize (*Stage) (GnSource *self, guchar *buffer, gsize size);

static gsize
queue_length (const Queue *queue)
{
  return queue->end - queue->start;
}

static gsize
queue_take (Queue *queue, guchar *buffer, gsize size)
{
  gsize n = MIN (size, queue_length (queue));

  memcpy (buffer, queue->data + queue->start, n);
  queue->start += n;
  return n;
}

/* Returns: whether @queue now holds @wanted bytes */
static gboolean
queue_fill (GnSource *self, Queue *queue, Stage stage, gsize wanted)
{
  while (queue_length (queue) < wanted)
    {
      gsize n;

      memmove (queue->data, queue->data + queue->start, queue_length (queue));
      queue->end -= queue->start;
      queue->start = 0;
      n = stage (self, queue->data + queue->end, CHUNK_SIZE - queue->end);
      if (n == 0)
        return FALSE;
      queue->end += n;
    }
  return TRUE;
}

static gboolean
queue_starts_with (const Queue *queue, const char *signature, gsize length)
{
  return queue_length (queue) >= length &&
         memcmp (queue->data + queue->start, signature, length) == 0;
}

static gsize
read_stored (GnSource *self, guchar *buffer, gsize size)
{
  gssize n;

  if (self->error != NULL)
    return 0;
  n = g_input_stream_read (self->stream, buffer, size, self->cancellable, &self->error);
  if (n < 0)
    {
      gn_file_error_set_name (&self->error, self->name);
      return 0;
    }

  self->n_stored += n;
  gn_source_report_progress (self, self->n_stored);
  return n;
}

static gboolean
at_gzip_member (GnSource *self)
{
  return queue_fill (self, &self->stored, read_stored, 2) &&
         queue_starts_with (&self->stored, "\x1f\x8b", 2);
}

/* Returns: whether there is compressed data to go on with */
static gboolean
feed_gzip (GnSource *self)
{
  if (!self->between_members)
    {
      /* zlib is never left holding output for want of input, since a trailer follows the data. */
      gboolean has_more = queue_fill (self, &self->stored, read_stored, 1);

      self->is_cut |= !has_more && self->error == NULL;
      return has_more;
    }
  if (!at_gzip_member (self))
    {
      /* Zeros after the last member are padding; anything else was meant to be data. */
      self->is_cut |=
          queue_length (&self->stored) > 0 && self->stored.data[self->stored.start] != 0;
      return FALSE;
    }
  g_converter_reset (self->gzip);
  self->between_members = FALSE;
  return TRUE;
}

static gsize
read_inflated (GnSource *self, guchar *buffer, gsize size)
{
  gsize n_in = 0, n_out = 0;

  while (n_out == 0 && self->error == NULL && feed_gzip (self))
    {
      GConverterResult result = g_converter_convert (
          self->gzip, self->stored.data + self->stored.start, queue_length (&self->stored), buffer,
          size, G_CONVERTER_NO_FLAGS, &n_in, &n_out, NULL);

      if (result == G_CONVERTER_ERROR)
        return gn_input_fail (&self->error, GN_INPUT_ERROR_MALFORMED, self->name, 0,
                              _ ("The gzip data is damaged"));
      self->stored.start += n_in;
      self->between_members = result == G_CONVERTER_FINISHED;
    }

  self->n_inflated += n_out;
  if (n_out > 0 && self->n_inflated > MAX (GN_GZIP_FREE_SIZE, self->n_stored * GN_MAX_GZIP_RATIO))
    gn_input_fail (&self->error, GN_INPUT_ERROR_LIMIT, self->name, 0,
                   _ ("The gzip data expands more than %d-fold; unpack it first if it is sound"),
                   GN_MAX_GZIP_RATIO);
  return n_out;
}

static gsize
read_plain (GnSource *self, guchar *buffer, gsize size)
{
  if (self->gzip != NULL)
    return read_inflated (self, buffer, size);
  if (queue_length (&self->stored) > 0)
    return queue_take (&self->stored, buffer, size);
  return read_stored (self, buffer, size);
}

static gsize
read_converted (GnSource *self, guchar *buffer, gsize size)
{
  GConverterResult result = G_CONVERTER_CONVERTED;
  gsize n_in = 0, n_out = 0;

  while (n_out == 0 && result == G_CONVERTER_CONVERTED)
    {
      gboolean has_more = queue_fill (self, &self->plain, read_plain, LOOKAHEAD);
      g_autoptr (GError) error = NULL;

      result = g_converter_convert (
          self->decoder, self->plain.data + self->plain.start, queue_length (&self->plain), buffer,
          size, has_more ? G_CONVERTER_NO_FLAGS : G_CONVERTER_INPUT_AT_END, &n_in, &n_out, &error);
      if (g_error_matches (error, G_IO_ERROR, G_IO_ERROR_PARTIAL_INPUT))
        self->is_cut |= !self->is_lenient;
      else if (error != NULL)
        {
          buffer[0] = INVALID_BYTE;
          n_in = n_out = MIN (queue_length (&self->plain), 1);
        }
      self->plain.start += n_in;
    }
  return n_out;
}

static gsize
read_decoded (GnSource *self, guchar *buffer, gsize size)
{
  if (self->decoder != NULL)
    {
      queue_fill (self, &self->decoded, read_converted, 1);
      return queue_take (&self->decoded, buffer, size);
    }
  if (queue_length (&self->plain) > 0)
    return queue_take (&self->plain, buffer, size);
  return read_plain (self, buffer, size);
}

/* Returns: (nullable): the encoding that a byte-order mark states */
static const char *
take_mark (Queue *queue)
{
  static const struct
  {
    const char *charset, *bytes;
    gsize length;
  } marks[] = {
    { "UTF-8", "\xef\xbb\xbf", 3 },    { "UTF-32LE", "\xff\xfe\0\0", 4 },
    { "UTF-32BE", "\0\0\xfe\xff", 4 }, { "UTF-16LE", "\xff\xfe", 2 },
    { "UTF-16BE", "\xfe\xff", 2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    if (queue_starts_with (queue, marks[i].bytes, marks[i].length))
      {
        queue->start += marks[i].length;
        return marks[i].charset;
      }
  return NULL;
}

/* Zero bytes pass as UTF-8, and as damage where a crash left them. Between letters they are
 * neither, and a profile that no reader could recognise for them would be skipped without a word.
 */
static gboolean
has_zeros_between_letters (const Queue *queue)
{
  for (gsize i = queue->start + 1; i < queue->start + LOOKAHEAD; i++)
    if (i >= queue->end || (queue->data[i] == 0) == (queue->data[i - 1] == 0))
      return FALSE;
  return TRUE;
}

/* These are no text, whatever encoding is stated for the files beside them. */
static gboolean
is_binary (const Queue *head)
{
  const char *bytes = (const char *) head->data;
  gsize length = queue_length (head);

  return gn_tar_has_signature (bytes, length) || gn_marshal_starts_like_profile (bytes, length) ||
         queue_starts_with (head, GN_SQLITE_SIGNATURE, sizeof GN_SQLITE_SIGNATURE) ||
         (queue_starts_with (head, GN_HPCTOOLKIT_SIGNATURE, strlen (GN_HPCTOOLKIT_SIGNATURE)) &&
          memchr (bytes, '\0', length) != NULL);
}

static void
open_stream (GnSource *self)
{
  if (self->pipe != NULL)
    self->stream = g_object_ref (self->pipe);
  else if (self->text != NULL)
    self->stream =
        g_memory_input_stream_new_from_data (self->text, (gssize) strlen (self->text), NULL);
  else
    self->stream = G_INPUT_STREAM (g_file_read (self->file, self->cancellable, &self->error));
  if (self->stream == NULL)
    {
      gn_file_error_set_name (&self->error, self->name);
      return;
    }
  if (at_gzip_member (self))
    self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));

  queue_fill (self, &self->plain, read_plain, GN_TAR_BLOCK_SIZE);
  if (is_binary (&self->plain))
    return;
  self->charset = take_mark (&self->plain);
  if (self->charset == NULL && self->encoding != NULL)
    self->charset = self->encoding->name;
  if (self->charset != NULL && g_ascii_strcasecmp (self->charset, "UTF-8") != 0 &&
      self->error == NULL)
    self->decoder = G_CONVERTER (g_charset_converter_new ("UTF-8", self->charset, &self->error));
  else if (self->encoding != NULL && self->error == NULL &&
           has_zeros_between_letters (&self->plain))
    {
      gn_source_fail_encoding (self, 1, &self->error);
      self->plain.start = self->plain.end;
      self->stored.start = self->stored.end;
    }
}

GnSource *
gn_source_new (GFile *file, const char *name, GCancellable *cancellable)
{
  GnSource *self = g_malloc (sizeof *self);

  /* The queues' data needs no clearing, which counts when there are 10,000 files. */
  memset (self, 0, G_STRUCT_OFFSET (GnSource, stored));
  g_set_object (&self->file, file);
  self->name = g_strdup (name);
  g_set_object (&self->cancellable, cancellable);
  gn_source_rewind (self);
  return self;
}

GnSource *
gn_source_new_for_text (const char *text)
{
  GnSource *self = gn_source_new (NULL, "", NULL);

  self->text = text;
  return self;
}

GnSource *
gn_source_new_for_stream (GInputStream *stream, const char *name, GCancellable *cancellable)
{
  GnSource *self = gn_source_new (NULL, name, cancellable);

  self->pipe = stream;
  return self;
}

void
gn_source_free (GnSource *self)
{
  for (GnDamage damage = 0; self->damage_func != NULL && damage < GN_N_DAMAGES; damage++)
    if (self->damaged_lines[damage] > 0 && !self->is_ignored[damage])
      self->damage_func (self, damage, self->damaged_lines[damage], self->damage_data);
  gn_source_rewind (self);
  g_clear_object (&self->cancellable);
  g_clear_object (&self->file);
  g_free (self->name);
  g_free (self);
}

void
gn_source_set_progress (GnSource *self, GnSourceProgressFunc func, gpointer data)
{
  self->progress = func;
  self->progress_data = data;
}

const char *
gn_source_get_name (GnSource *self)
{
  return self->name;
}

GFile *
gn_source_get_file (GnSource *self)
{
  return self->file;
}

GCancellable *
gn_source_get_cancellable (GnSource *self)
{
  return self->cancellable;
}

void
gn_source_report_progress (GnSource *self, guint64 n_bytes)
{
  if (self->progress == NULL || n_bytes <= self->n_reported)
    return;
  self->progress (self, n_bytes - self->n_reported, self->progress_data);
  self->n_reported = n_bytes;
}

void
gn_source_set_encoding (GnSource *self, GnEncoding *encoding)
{
  self->encoding = encoding;
}

void
gn_source_set_lenient (GnSource *self, gboolean is_lenient)
{
  self->is_lenient = is_lenient;
}

gboolean
gn_source_accepts_text (GnSource *self, const char *text, gsize length)
{
  const char *stray;

  if (self->is_lenient || g_utf8_validate (text, (gssize) length, &stray) || *stray == '\0')
    return TRUE;
  if (g_utf8_get_char_validated (stray, text + length - stray) != (gunichar) -2)
    return FALSE;
  self->is_cut = TRUE;
  return TRUE;
}

gboolean
gn_source_fail_encoding (GnSource *self, guint64 line, GError **error)
{
  const char *charset = self->charset != NULL ? self->charset : "UTF-8";
  /* The option does not count against a mark. */
  gboolean can_be_stated = self->encoding != NULL && self->charset == self->encoding->name;

  if (can_be_stated)
    g_atomic_int_set (&self->encoding->has_failed, TRUE);
  return gn_input_fail (error, GN_INPUT_ERROR_ENCODING, self->name, line,
                        can_be_stated ? _ ("The text is not valid %s; state its encoding with "
                                           "--encoding, such as WINDOWS-1252 or UTF-16LE")
                                      : _ ("The text is not valid %s, and --encoding does not "
                                           "apply to this file; save it again"),
                        charset);
}

guint64
gn_source_find_line (GnSource *self, guint64 offset)
{
  guint64 line = 1;
  char chunk[CHUNK_SIZE], previous = '\0';
  gssize n;

  gn_source_rewind (self);
  while (offset > 0 && (n = gn_source_read (self, chunk, MIN (offset, sizeof chunk), NULL)) > 0)
    {
      for (gssize i = 0; i < n; previous = chunk[i++])
        line += chunk[i] == '\r' || (chunk[i] == '\n' && previous != '\r');
      offset -= n;
    }
  return line;
}

gssize
gn_source_read (GnSource *self, char *buffer, gsize size, GError **error)
{
  gsize total = 0, n = 1;

  if (g_cancellable_set_error_if_cancelled (self->cancellable, error))
    return -1;
  if (self->stream == NULL && self->error == NULL)
    open_stream (self);

  while (total < size && n > 0)
    {
      n = read_decoded (self, (guchar *) buffer + total, size - total);
      total += n;
    }
  if (total == 0 && !gn_check_failure (self->error, error))
    return -1;

  for (gsize i = 0; i < total && self->n_delivered + i < self->title_size; i++)
    if (buffer[i] != '\n' && buffer[i] != '\r')
      buffer[i] = ' ';
  self->n_delivered += total;
  return (gssize) total;
}

GString *
gn_source_read_text (GnSource *self, gsize max_size, GError **error)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  char chunk[CHUNK_SIZE];
  GString *text = NULL;
  gssize n;

  while ((n = gn_source_read (self, chunk, sizeof chunk, error)) > 0 && bytes->len + n <= max_size)
    g_string_append_len (bytes, chunk, n);

  if (n > 0)
    gn_input_fail (error, GN_INPUT_ERROR_LIMIT, self->name, 0,
                   _ ("A file of this kind may not be larger than %d MiB"), (int) (max_size >> 20));
  else if (n == 0 && !gn_source_accepts_text (self, bytes->str, bytes->len))
    {
      const char *stray;

      g_utf8_validate (bytes->str, (gssize) bytes->len, &stray);
      gn_source_fail_encoding (self, gn_source_find_line (self, stray - bytes->str), error);
    }
  else if (n == 0 && self->is_cut)
    gn_input_fail (error, GN_INPUT_ERROR_CUT, self->name, 0, _ ("The file is cut short"));
  else if (n == 0)
    gn_append_repaired_text (text = g_string_sized_new (bytes->len), bytes->str, bytes->len);
  return text;
}

/* Returns: (transfer full) (nullable): a copy of the rest, with gzip undone */
static GInputStream *
copy_aside (GnSource *self)
{
  g_autoptr (GFileIOStream) copy = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GFile) file = g_file_new_tmp ("gnomon-XXXXXX", &copy, &error);
  GInputStream *stream = file != NULL ? G_INPUT_STREAM (g_file_read (file, NULL, &error)) : NULL;
  guchar chunk[CHUNK_SIZE];
  gsize n;

  if (file != NULL)
    g_file_delete (file, NULL, NULL);
  while (error == NULL && ((n = queue_take (&self->plain, chunk, sizeof chunk)) > 0 ||
                           (n = read_plain (self, chunk, sizeof chunk)) > 0))
    g_output_stream_write_all (g_io_stream_get_output_stream (G_IO_STREAM (copy)), chunk, n, NULL,
                               NULL, &error);
  if (error != NULL && self->error == NULL)
    gn_input_fail (&self->error, GN_INPUT_ERROR_LIMIT, self->name, 0,
                   _ ("The file could not be unpacked into the temporary folder: %s"),
                   error->message);
  else if (self->is_cut && self->error == NULL)
    gn_input_fail (&self->error, GN_INPUT_ERROR_CUT, self->name, 0, _ ("The file is cut short"));
  return stream;
}

GInputStream *
gn_source_open_seekable (GnSource *self, guint64 *size, GError **error)
{
  g_autoptr (GInputStream) stream = NULL;

  gn_source_rewind (self);
  open_stream (self);
  if (self->error == NULL)
    stream = self->gzip == NULL && g_seekable_can_seek (G_SEEKABLE (self->stream))
                 ? g_object_ref (self->stream)
                 : copy_aside (self);
  if (self->error == NULL &&
      !g_seekable_seek (G_SEEKABLE (stream), 0, G_SEEK_END, self->cancellable, &self->error))
    gn_file_error_set_name (&self->error, self->name);
  if (!gn_check_failure (self->error, error))
    return NULL;
  *size = g_seekable_tell (G_SEEKABLE (stream));
  gn_source_rewind (self);
  return g_steal_pointer (&stream);
}

void
gn_source_hide_title (GnSource *self, gsize size)
{
  self->title_size = size;
}

void
gn_source_set_damage_func (GnSource *self, GnSourceDamageFunc func, gpointer data)
{
  self->damage_func = func;
  self->damage_data = data;
}

void
gn_source_report_damage (GnSource *self, GnDamage damage, guint64 line)
{
  if (self->damaged_lines[damage] == 0)
    self->damaged_lines[damage] = line;
}

void
gn_source_ignore_damage (GnSource *self, GnDamage damage)
{
  self->is_ignored[damage] = TRUE;
}

void
gn_source_rewind (GnSource *self)
{
  g_clear_object (&self->stream);
  g_clear_object (&self->gzip);
  g_clear_object (&self->decoder);
  g_clear_error (&self->error);
  self->between_members = FALSE;
  self->n_stored = self->n_inflated = self->n_delivered = 0;
  self->stored.start = self->stored.end = 0;
  self->plain.start = self->plain.end = 0;
  self->decoded.start = self->decoded.end = 0;
}

gboolean
gn_source_is_cut (GnSource *self)
{
  return self->is_cut;
}
