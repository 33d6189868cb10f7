#include "config.h"

#include "io/gn-source.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-file.h"
#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-buffer.h"

#define CHUNK_SIZE (16 * 1024)
#define SIGNATURE_SIZE 8
#define REPLACEMENT_CHARACTER 0xfffd

/* Bytes that one stage has produced, and the next has not yet taken. */
typedef struct
{
  guchar data[CHUNK_SIZE];
  gsize start, end;
} Queue;

typedef enum
{
  ENCODING_BYTES,
  ENCODING_UTF16_LE,
  ENCODING_UTF16_BE,
} Encoding;

/* Data flows from the stream through @stored, gzip, @plain, the decoder and @decoded. A stage
 * that has nothing to do is passed by, so a plain file is read straight into the caller's buffer.
 */
struct _GnSource
{
  GFile *file;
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

  GInputStream *stream;
  GConverter *gzip;
  gboolean between_members;
  Encoding encoding;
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
queue_starts_with (const Queue *queue, const char *signature)
{
  gsize length = strlen (signature);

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
  if (self->progress != NULL && self->n_stored > self->n_reported)
    {
      self->progress (self, self->n_stored - self->n_reported, self->progress_data);
      self->n_reported = self->n_stored;
    }
  return n;
}

static gboolean
at_gzip_member (GnSource *self)
{
  return queue_fill (self, &self->stored, read_stored, 2) &&
         queue_starts_with (&self->stored, "\x1f\x8b");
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

static gunichar
peek_unit (GnSource *self)
{
  const guchar *p = self->plain.data + self->plain.start;

  return self->encoding == ENCODING_UTF16_LE ? p[0] | p[1] << 8 : p[1] | p[0] << 8;
}

static gunichar
take_utf16_character (GnSource *self)
{
  gunichar high = peek_unit (self), low;

  self->plain.start += 2;
  if (high < 0xd800 || high > 0xdfff)
    return high;
  if (high > 0xdbff || !queue_fill (self, &self->plain, read_plain, 2))
    return REPLACEMENT_CHARACTER;
  low = peek_unit (self);
  if (low < 0xdc00 || low > 0xdfff)
    return REPLACEMENT_CHARACTER;
  self->plain.start += 2;
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

static gsize
read_utf16 (GnSource *self, guchar *buffer, gsize size)
{
  gsize n = 0;

  while (n + 6 <= size && queue_fill (self, &self->plain, read_plain, 2))
    n += g_unichar_to_utf8 (take_utf16_character (self), (char *) buffer + n);
  if (n == 0 && queue_length (&self->plain) > 0)
    self->is_cut = TRUE;
  return n;
}

static gsize
read_decoded (GnSource *self, guchar *buffer, gsize size)
{
  if (self->encoding != ENCODING_BYTES)
    {
      queue_fill (self, &self->decoded, read_utf16, 1);
      return queue_take (&self->decoded, buffer, size);
    }
  if (queue_length (&self->plain) > 0)
    return queue_take (&self->plain, buffer, size);
  return read_plain (self, buffer, size);
}

/* UTF-16 without a mark shows as zeros in every other byte, starting from @first_zero. */
static gboolean
has_alternate_zeros (const Queue *queue, gsize first_zero)
{
  if (queue_length (queue) < SIGNATURE_SIZE)
    return FALSE;
  for (gsize i = 0; i < SIGNATURE_SIZE; i++)
    if ((queue->data[queue->start + i] == 0) != (i % 2 == first_zero))
      return FALSE;
  return TRUE;
}

static gboolean
queue_skip (Queue *queue, const char *signature)
{
  if (!queue_starts_with (queue, signature))
    return FALSE;
  queue->start += strlen (signature);
  return TRUE;
}

static void
open_stream (GnSource *self)
{
  self->stream = G_INPUT_STREAM (g_file_read (self->file, self->cancellable, &self->error));
  if (self->stream == NULL)
    {
      gn_file_error_set_name (&self->error, self->name);
      return;
    }
  if (at_gzip_member (self))
    self->gzip = G_CONVERTER (g_zlib_decompressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP));

  queue_fill (self, &self->plain, read_plain, SIGNATURE_SIZE);
  if (queue_skip (&self->plain, "\xff\xfe") || has_alternate_zeros (&self->plain, 1))
    self->encoding = ENCODING_UTF16_LE;
  else if (queue_skip (&self->plain, "\xfe\xff") || has_alternate_zeros (&self->plain, 0))
    self->encoding = ENCODING_UTF16_BE;
  else
    queue_skip (&self->plain, "\xef\xbb\xbf");
}

GnSource *
gn_source_new (GFile *file, const char *name, GCancellable *cancellable)
{
  GnSource *self = g_malloc (sizeof *self);

  /* The queues' data needs no clearing, which counts when there are 10,000 files. */
  memset (self, 0, G_STRUCT_OFFSET (GnSource, stored));
  self->file = g_object_ref (file);
  self->name = g_strdup (name);
  g_set_object (&self->cancellable, cancellable);
  gn_source_rewind (self);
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
  g_object_unref (self->file);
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
  if (total == 0 && self->error != NULL)
    {
      g_propagate_error (error, g_error_copy (self->error));
      return -1;
    }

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
  else if (n == 0 && self->is_cut)
    gn_input_fail (error, GN_INPUT_ERROR_CUT, self->name, 0, _ ("The file is cut short"));
  else if (n == 0)
    gn_append_repaired_text (text = g_string_sized_new (bytes->len), bytes->str, bytes->len);
  return text;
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
  g_clear_error (&self->error);
  self->between_members = FALSE;
  self->encoding = ENCODING_BYTES;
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
