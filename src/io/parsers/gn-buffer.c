#include "config.h"

#include "io/parsers/gn-buffer.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/gn-limits.h"
#include "io/parsers/gn-scan.h"

/* Small enough to stay in the processor's cache between the read and the scan. */
#define INITIAL_CAPACITY (64 * 1024)

void
gn_buffer_init (GnBuffer *self, GnSource *source)
{
  *self = (GnBuffer){ .source = source, .capacity = INITIAL_CAPACITY };
  self->data = self->next = self->end = g_malloc (self->capacity + GN_SCAN_PADDING);
  memset (self->end, 0, GN_SCAN_PADDING);
  gn_source_rewind (source);
}

void
gn_buffer_clear (GnBuffer *self)
{
  g_clear_pointer (&self->data, g_free);
  g_clear_error (&self->error);
}

gboolean
gn_buffer_refill (GnBuffer *self)
{
  gsize kept = self->end - self->next;
  gssize n;

  if (self->error != NULL)
    return FALSE;
  if (kept >= GN_MAX_TEXT_SIZE)
    return gn_input_fail (&self->error, GN_INPUT_ERROR_LIMIT, gn_source_get_name (self->source), 0,
                          _ ("A line or a string is longer than %d MiB"), GN_MAX_TEXT_SIZE >> 20);

  self->offset += self->next - self->data;
  memmove (self->data, self->next, kept);
  if (kept > self->capacity / 2 && self->capacity < GN_MAX_TEXT_SIZE)
    {
      self->capacity *= 2;
      self->data = g_realloc (self->data, self->capacity + GN_SCAN_PADDING);
    }

  n = gn_source_read (self->source, self->data + kept, self->capacity - kept, &self->error);
  self->next = self->data;
  self->end = self->data + kept + MAX (n, 0);
  memset (self->end, 0, GN_SCAN_PADDING);
  return n > 0;
}

void
gn_append_repaired_text (GString *out, const char *text, gsize length)
{
  const char *end = text + length;
  const char *stray;

  while (!g_utf8_validate (text, end - text, &stray))
    {
      g_string_append (g_string_append_len (out, text, stray - text), "\ufffd");
      text = stray + 1;
      while (*stray == '\0' && text < end && *text == '\0')
        text++;
    }
  g_string_append_len (out, text, end - text);
}

char *
gn_pad_for_scans (GString *text)
{
  static const char padding[GN_SCAN_PADDING];
  gsize length = text->len;

  return g_string_truncate (g_string_append_len (text, padding, sizeof padding), length)->str;
}
