#include "config.h"

#include "io/parsers/gn-lines.h"

#include <glib/gi18n.h>
#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-buffer.h"
#include "io/parsers/gn-scan.h"

struct _GnLines
{
  GnBuffer buffer;
  GString *repaired;
  guint64 number;
  gboolean after_cr;
};

gboolean
gn_line_fail (const GnLine *line, const char *name, const char *cause, GError **error)
{
  return gn_input_fail (error, line->ended ? GN_INPUT_ERROR_MALFORMED : GN_INPUT_ERROR_CUT, name,
                        line->number, "%s", line->ended ? cause : _ ("The file is cut short"));
}

GnLines *
gn_lines_new (GnSource *source)
{
  GnLines *self = g_new0 (GnLines, 1);

  gn_buffer_init (&self->buffer, source);
  self->repaired = g_string_new (NULL);
  return self;
}

void
gn_lines_free (GnLines *self)
{
  gn_buffer_clear (&self->buffer);
  g_string_free (self->repaired, TRUE);
  g_free (self);
}

/* Brings the whole of the next line into the buffer. Returns: its length */
static gsize
measure_line (GnBuffer *buffer, gboolean *is_ascii)
{
  gsize length = 0;

  for (;;)
    {
      char c;

      length += gn_scan (GN_SCAN_UNUSUAL, buffer->next + length);
      c = buffer->next[length];
      if (c == '\n' || c == '\r')
        return length;
      if (buffer->next + length < buffer->end)
        {
          *is_ascii &= c == '\t';
          length++;
        }
      else if (!gn_buffer_refill (buffer))
        return length;
    }
}

gboolean
gn_lines_next (GnLines *self, GnLine *line)
{
  GnBuffer *buffer = &self->buffer;
  gboolean is_ascii = TRUE;

  if (self->after_cr && (buffer->next < buffer->end || gn_buffer_refill (buffer)) &&
      *buffer->next == '\n')
    buffer->next++;

  line->length = measure_line (buffer, &is_ascii);
  line->text = buffer->next;
  line->ended = line->text + line->length < buffer->end;
  if (!line->ended && (line->length == 0 || buffer->error != NULL))
    return FALSE;

  line->number = ++self->number;
  if (!is_ascii && !gn_source_accepts_text (buffer->source, line->text, line->length + line->ended))
    {
      g_clear_error (&buffer->error);
      *(buffer->end = buffer->next) = '\0';
      return gn_source_fail_encoding (buffer->source, line->number, &buffer->error);
    }
  self->after_cr = line->text[line->length] == '\r';
  line->text[line->length] = '\0';
  buffer->next += line->length + line->ended;

  if (G_UNLIKELY (!line->ended))
    gn_source_report_damage (buffer->source, GN_DAMAGE_OPEN_END, line->number);
  if (!is_ascii)
    {
      if (strlen (line->text) < line->length)
        gn_source_report_damage (buffer->source, GN_DAMAGE_ZEROS, line->number);
      gn_append_repaired_text (g_string_truncate (self->repaired, 0), line->text, line->length);
      line->text = gn_pad_for_scans (self->repaired);
      line->length = self->repaired->len;
    }
  return TRUE;
}

const char *
gn_lines_peek (GnLines *self)
{
  if (self->after_cr && *self->buffer.next == '\n')
    {
      self->buffer.next++;
      self->after_cr = FALSE;
    }
  return self->buffer.next;
}

void
gn_lines_skip (GnLines *self, gsize n_bytes, guint n_lines)
{
  self->buffer.next += n_bytes;
  self->number += n_lines;
  self->after_cr &= n_lines == 0;
}

gboolean
gn_lines_check (GnLines *self, GError **error)
{
  GnSource *source = self->buffer.source;

  if (!gn_check_failure (self->buffer.error, error))
    return FALSE;
  if (gn_source_is_cut (source))
    return gn_input_fail (error, GN_INPUT_ERROR_CUT, gn_source_get_name (source), self->number,
                          _ ("The file is cut short"));
  return TRUE;
}
