#include "config.h"

#include "io/parsers/gn-json.h"

#include <glib/gi18n.h>
#include <math.h>

#include "io/gn-limits.h"
#include "io/parsers/gn-number.h"
#include "io/parsers/gn-scan.h"

GnJson *
gn_json_new (GnSource *source)
{
  GnJson *self = g_new0 (GnJson, 1);

  gn_buffer_init (&self->buffer, source);
  self->text = "";
  self->closers = g_malloc (GN_MAX_JSON_DEPTH);
  self->unescaped = g_string_new (NULL);
  return self;
}

void
gn_json_free (GnJson *self)
{
  gn_buffer_clear (&self->buffer);
  g_free (self->closers);
  g_string_free (self->unescaped, TRUE);
  g_free (self);
}

/* Reading the file again after a failure costs less than counting lines all the time. */
static guint64
find_current_line (GnBuffer *buffer)
{
  return gn_source_find_line (buffer->source, buffer->offset + (buffer->next - buffer->data));
}

void
gn_json_fail (GnJson *self, GnInputError code, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  if (gn_json_has_failed (self))
    return;
  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  gn_input_fail (&self->buffer.error, code, gn_source_get_name (self->buffer.source),
                 find_current_line (&self->buffer), "%s", cause);
}

gboolean
gn_json_check (GnJson *self, GError **error)
{
  return gn_check_failure (self->buffer.error, error);
}

gboolean
gn_json_refuse (GnJson *self, const char *cause)
{
  gn_json_fail (self, GN_INPUT_ERROR_MALFORMED, "%s", cause);
  return FALSE;
}

static gboolean
fail_cut (GnJson *self)
{
  gn_json_fail (self, GN_INPUT_ERROR_CUT, _ ("The file is cut short"));
  return FALSE;
}

static gboolean
fail_encoding (GnJson *self)
{
  GnBuffer *buffer = &self->buffer;

  return gn_source_fail_encoding (buffer->source, find_current_line (buffer), &buffer->error);
}

/* For where the grammar needs more. */
static gboolean
refill (GnJson *self)
{
  return gn_buffer_refill (&self->buffer) || fail_cut (self);
}

/* Returns: FALSE at the end of the source */
static inline gboolean
skip_blanks (GnBuffer *buffer)
{
  if ((guchar) *buffer->next > ' ')
    return TRUE;
  do
    buffer->next += gn_scan (GN_SCAN_NON_BLANK, buffer->next);
  while (buffer->next == buffer->end && gn_buffer_refill (buffer));
  return buffer->next < buffer->end;
}

static inline gboolean
find_token (GnJson *self)
{
  return !gn_json_has_failed (self) && (skip_blanks (&self->buffer) || fail_cut (self));
}

/* Moves to the first byte of the value that is due. */
static inline gboolean
find_value (GnJson *self)
{
  if (self->place == GN_JSON_AFTER_KEY)
    {
      if (!find_token (self))
        return FALSE;
      if (*self->buffer.next != ':')
        return gn_json_refuse (self, _ ("Expected a colon after the key"));
      self->buffer.next++;
      self->place = GN_JSON_AT_VALUE;
    }
  return find_token (self);
}

static inline gboolean
is_at_value (GnJson *self)
{
  return self->place == GN_JSON_AT_VALUE && (guchar) *self->buffer.next > ' ' &&
         !gn_json_has_failed (self);
}

GnJsonType
gn_json_peek (GnJson *self)
{
  if (!is_at_value (self) && !find_value (self))
    return GN_JSON_NONE;

  switch (*self->buffer.next)
    {
    case '{':
      return GN_JSON_OBJECT;
    case '[':
      return GN_JSON_ARRAY;
    case '"':
      return GN_JSON_STRING;
    case 't':
    case 'f':
      return GN_JSON_BOOLEAN;
    case 'n':
      return GN_JSON_NULL;
    case '-':
    case 'N':
    case 'I':
      return GN_JSON_NUMBER;
    default:
      if (g_ascii_isdigit (*self->buffer.next))
        return GN_JSON_NUMBER;
      gn_json_refuse (self, _ ("Expected a value"));
      return GN_JSON_NONE;
    }
}

/* Brings the whole string that starts at the cursor into the buffer.
 * Returns: the offset of its closing quote, or 0 after a failure */
static inline gsize
measure_string (GnJson *self, gboolean *is_plain)
{
  GnBuffer *buffer = &self->buffer;
  gsize n = 1;

  for (;;)
    {
      char c;

      n += gn_scan (GN_SCAN_IN_STRING, buffer->next + n);
      c = buffer->next[n];
      if (c == '"' && !*is_plain && !gn_source_accepts_text (buffer->source, buffer->next, n + 1))
        return fail_encoding (self);
      if (c == '"')
        return n;
      if (buffer->next + n + (c == '\\') >= buffer->end)
        {
          if (!refill (self))
            return 0;
          continue;
        }
      if (c == '\n' || c == '\r')
        return gn_json_refuse (self, _ ("A string has no closing quote"));
      *is_plain = FALSE;
      n += c == '\\' ? 2 : 1;
    }
}

/* Returns: the value of the "\uXXXX" at @p, or -1 */
static int
parse_code_unit (const char *p, const char *end)
{
  int unit = 0;

  if (end - p < 6 || p[0] != '\\' || p[1] != 'u')
    return -1;
  for (int i = 2; i < 6; i++)
    {
      if (!g_ascii_isxdigit (p[i]))
        return -1;
      unit = unit * 16 + g_ascii_xdigit_value (p[i]);
    }
  return unit;
}

/* Returns: what follows the escape at @p, or NULL if that is invalid */
static const char *
append_escape (GString *out, const char *p, const char *end)
{
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter = memchr (letters, p[1], sizeof letters - 1);
  int code = parse_code_unit (p, end), low;

  if (letter != NULL)
    {
      g_string_append_c (out, meanings[letter - letters]);
      return p + 2;
    }
  if (code < 0)
    return NULL;

  p += 6;
  low = parse_code_unit (p, end);
  if (code >= 0xd800 && code < 0xdc00 && low >= 0xdc00 && low < 0xe000)
    {
      code = 0x10000 + ((code - 0xd800) << 10) + (low - 0xdc00);
      p += 6;
    }
  g_string_append_unichar (out, code != 0 && g_unichar_validate (code) ? code : 0xfffd);
  return p;
}

static gboolean
unescape (GnJson *self, const char *p, const char *end)
{
  GString *out = g_string_truncate (self->unescaped, 0);
  const char *escape;

  while ((escape = memchr (p, '\\', end - p)) != NULL)
    {
      gn_append_repaired_text (out, p, escape - p);
      p = append_escape (out, escape, end);
      if (p == NULL)
        return gn_json_refuse (self, _ ("A string holds an invalid escape"));
    }
  gn_append_repaired_text (out, p, end - p);
  self->text = gn_pad_for_scans (out);
  self->length = out->len;
  return TRUE;
}

static inline gboolean
take_string (GnJson *self)
{
  gboolean is_plain = TRUE;
  gsize close = measure_string (self, &is_plain);
  char *open = self->buffer.next;

  if (close == 0)
    return FALSE;
  open[close] = '\0';
  self->text = open + 1;
  self->length = close - 1;
  self->buffer.next += close + 1;
  return is_plain || unescape (self, open + 1, open + close);
}

/* The short way to a string at the cursor that is plain ASCII, and all in the buffer. */
static inline gboolean
take_plain_string (GnJson *self)
{
  char *text = self->buffer.next + 1;
  gsize length;

  if (text[-1] != '"' || text[length = gn_scan (GN_SCAN_IN_STRING, text)] != '"')
    return FALSE;
  self->text = text;
  self->length = length;
  self->buffer.next = text + length + 1;
  self->place = GN_JSON_AFTER_VALUE;
  text[length] = '\0';
  return TRUE;
}

static inline gboolean
skip_string (GnJson *self)
{
  gboolean is_plain = TRUE;
  gsize close = measure_string (self, &is_plain);

  if (close > 0)
    self->buffer.next += close + 1;
  return close > 0;
}

/* Makes the number or bare word at the cursor the current text, without a NUL. */
static inline gboolean
take_word (GnJson *self)
{
  GnBuffer *buffer = &self->buffer;
  gsize n = 0;

  for (;;)
    {
      const char *p = buffer->next;

      n += gn_scan (GN_SCAN_NON_DECIMAL, p + n);
      while (g_ascii_isalnum (p[n]) || p[n] == '.' || p[n] == '-' || p[n] == '+')
        n++;
      if (p + n < buffer->end)
        break;
      /* Inside a container, the end may have come between two digits. */
      if (!gn_buffer_refill (buffer))
        {
          if (self->depth > 0 || gn_json_has_failed (self))
            return fail_cut (self);
          break;
        }
    }
  self->text = buffer->next;
  self->length = n;
  buffer->next += n;
  self->place = GN_JSON_AFTER_VALUE;
  return TRUE;
}

static inline gboolean
open_container (GnJson *self)
{
  if (self->depth == GN_MAX_JSON_DEPTH)
    {
      gn_json_fail (self, GN_INPUT_ERROR_LIMIT, _ ("Values are nested more than %d deep"),
                    GN_MAX_JSON_DEPTH);
      return FALSE;
    }
  self->closers[self->depth++] = *self->buffer.next++ == '{' ? '}' : ']';
  self->place = GN_JSON_AFTER_OPENING;
  return TRUE;
}

static inline void
close_container (GnJson *self)
{
  self->buffer.next++;
  self->depth--;
  self->place = GN_JSON_AFTER_VALUE;
}

static void
skip_container (GnJson *self)
{
  GnBuffer *buffer = &self->buffer;
  guint outside = self->depth;
  gboolean ok = open_container (self);

  while (ok && self->depth > outside)
    {
      char c;

      buffer->next += gn_scan (GN_SCAN_STRUCTURE, buffer->next);
      c = *buffer->next;
      if (c == '"')
        ok = skip_string (self);
      else if (c == '{' || c == '[')
        ok = open_container (self);
      else if (c == self->closers[self->depth - 1])
        close_container (self);
      else if (buffer->next == buffer->end)
        ok = refill (self);
      else
        ok = gn_json_refuse (self, _ ("A bracket is not closed properly"));
    }
}

static void
skip_value_if_unread (GnJson *self)
{
  if (self->place != GN_JSON_AT_VALUE && self->place != GN_JSON_AFTER_KEY)
    return;

  switch (gn_json_peek (self))
    {
    case GN_JSON_NONE:
      break;
    case GN_JSON_OBJECT:
    case GN_JSON_ARRAY:
      skip_container (self);
      break;
    case GN_JSON_STRING:
      skip_string (self);
      break;
    default:
      take_word (self);
    }
  self->place = GN_JSON_AFTER_VALUE;
}

gboolean
gn_json_enter_object (GnJson *self)
{
  return gn_json_try_object (self) || gn_json_refuse (self, _ ("Expected an object"));
}

gboolean
gn_json_enter_array (GnJson *self)
{
  return gn_json_try_array (self) || gn_json_refuse (self, _ ("Expected an array"));
}

gboolean
gn_json_try_object (GnJson *self)
{
  return gn_json_peek (self) == GN_JSON_OBJECT && open_container (self);
}

gboolean
gn_json_try_array (GnJson *self)
{
  return gn_json_peek (self) == GN_JSON_ARRAY && open_container (self);
}

const char *
gn_json_read_string (GnJson *self)
{
  if (is_at_value (self) && take_plain_string (self))
    return self->text;
  if (gn_json_peek (self) != GN_JSON_STRING || !take_string (self))
    {
      gn_json_refuse (self, _ ("Expected a string"));
      self->text = "";
      self->length = 0;
    }
  self->place = GN_JSON_AFTER_VALUE;
  return self->text;
}

double
gn_json_read_double (GnJson *self)
{
  double value = NAN;

  if (!find_value (self) || !take_word (self))
    return NAN;
  if (!gn_parse_double (self->text, self->length, &value) && !gn_json_key_is (self, "null"))
    gn_json_refuse (self, _ ("Expected a number"));
  return value;
}

char
gn_json_peek_byte (GnJson *self)
{
  return find_value (self) ? *self->buffer.next : '\0';
}

gboolean
gn_json_read_scalar (GnJson *self)
{
  GnJsonType type;

  if (is_at_value (self) && g_ascii_isdigit (*self->buffer.next))
    return take_word (self);
  if (is_at_value (self) && take_plain_string (self))
    return TRUE;

  type = gn_json_peek (self);
  if (type != GN_JSON_STRING)
    return type == GN_JSON_NUMBER && take_word (self);
  self->place = GN_JSON_AFTER_VALUE;
  return take_string (self);
}

gboolean
gn_json_read_boolean (GnJson *self)
{
  if (!find_value (self) || !take_word (self))
    return FALSE;
  if (!gn_json_key_is (self, "true") && !gn_json_key_is (self, "false"))
    gn_json_refuse (self, _ ("Expected true or false"));
  return gn_json_key_is (self, "true");
}

/* Some tools rewrite 3 as "3.0". Beyond 2^53 such a number may have lost digits. */
static gboolean
parse_whole_number (const char *text, gsize length, guint64 *value)
{
  double real;

  if (gn_parse_uint64 (text, length, value))
    return TRUE;
  if (!gn_parse_double (text, length, &real) || real != floor (real) || real < 0 || real >= 0x1p53)
    return FALSE;
  *value = (guint64) real;
  return TRUE;
}

guint64
gn_json_read_uint64 (GnJson *self, guint64 max)
{
  guint64 value = 0;

  if (!find_value (self) || !take_word (self))
    return 0;
  if (!parse_whole_number (self->text, self->length, &value) || value > max)
    {
      g_autofree char *limit = g_strdup_printf ("%" G_GUINT64_FORMAT, max);

      gn_json_fail (self, GN_INPUT_ERROR_MALFORMED, _ ("Expected a whole number from 0 to %s"),
                    limit);
      return 0;
    }
  return value;
}

gboolean
gn_json_next_item (GnJson *self)
{
  skip_value_if_unread (self);
  if (!find_token (self))
    return FALSE;

  g_assert (self->depth > 0);
  if (*self->buffer.next == self->closers[self->depth - 1])
    {
      close_container (self);
      return FALSE;
    }
  if (self->place == GN_JSON_AFTER_VALUE)
    {
      if (*self->buffer.next != ',')
        return gn_json_refuse (self, _ ("Expected a comma or a closing bracket"));
      self->buffer.next++;
    }
  self->place = GN_JSON_AT_VALUE;
  return TRUE;
}

/* The short way through `, "key": `, where all of that is in the buffer. */
static inline gboolean
take_plain_key (GnJson *self)
{
  char *p = self->buffer.next, *key;

  if (self->place == GN_JSON_AFTER_VALUE ? *p++ != ',' : self->place != GN_JSON_AFTER_OPENING)
    return FALSE;
  p += *p == ' ';
  if (*p != '"' && *(p += gn_scan (GN_SCAN_NON_BLANK, p)) != '"')
    return FALSE;
  key = p + 1;
  p = key + gn_scan (GN_SCAN_IN_STRING, key);
  if (p[0] != '"' || p[1] != ':')
    return FALSE;

  self->text = key;
  self->length = p - key;
  self->buffer.next = p + 2 + (p[2] == ' ');
  self->place = GN_JSON_AT_VALUE;
  *p = '\0';
  return TRUE;
}

gboolean
gn_json_next_member (GnJson *self)
{
  if (is_at_value (self))
    take_plain_string (self);
  if (!gn_json_has_failed (self) && take_plain_key (self))
    return TRUE;

  if (!gn_json_next_item (self) || !find_token (self))
    return FALSE;
  if (*self->buffer.next != '"')
    return gn_json_refuse (self, _ ("Expected a key in double quotes"));
  self->place = GN_JSON_AFTER_KEY;
  return take_string (self);
}

void
gn_json_expect_end (GnJson *self)
{
  skip_value_if_unread (self);
  if (gn_json_has_failed (self))
    return;
  if (skip_blanks (&self->buffer))
    gn_json_refuse (self, _ ("There is more text after the end of the JSON data"));
  else if (gn_source_is_cut (self->buffer.source))
    fail_cut (self);
}
