#include "config.h"

#include "model/gn-excerpt.h"

#include <string.h>

#include "model/gn-signature.h"

#define ELLIPSIS "…"
#define MIN_GAP 3 /* leaving out less would save nothing */

GnExcerpt *
gn_excerpt_new (const char *text, GnStretch core, guint max_chars)
{
  GnExcerpt *self = g_new (GnExcerpt, 1);

  *self = (GnExcerpt){ text, core, max_chars, g_array_new (FALSE, FALSE, sizeof (GnStretch)) };
  return self;
}

void
gn_excerpt_free (GnExcerpt *self)
{
  g_array_unref (self->kept);
  g_free (self);
}

static gboolean
continues_character (char byte)
{
  return ((guchar) byte & 0xc0) == 0x80;
}

static void
insert (GnExcerpt *self, GnStretch added)
{
  guint at = 0;

  while (continues_character (self->text[added.start]))
    added.start--;
  while (continues_character (self->text[added.end]))
    added.end++;
  while (at < self->kept->len)
    {
      GnStretch old = g_array_index (self->kept, GnStretch, at);

      if (old.start >= added.end + MIN_GAP)
        break;
      if (old.end + MIN_GAP <= added.start)
        {
          at++;
          continue;
        }
      added = (GnStretch){ MIN (old.start, added.start), MAX (old.end, added.end) };
      g_array_remove_index (self->kept, at);
    }
  g_array_insert_val (self->kept, at, added);
}

gboolean
gn_excerpt_keep (GnExcerpt *self, const GnStretch *stretches, guint n_stretches)
{
  g_autoptr (GArray) other = g_array_new (FALSE, FALSE, sizeof (GnStretch));
  GnExcerpt trial = { self->text, self->core, self->max_chars, other };
  g_autofree char *text = NULL;

  g_array_append_vals (other, self->kept->data, self->kept->len);
  for (guint i = 0; i < n_stretches; i++)
    if (stretches[i].start < stretches[i].end)
      insert (&trial, stretches[i]);
  text = gn_excerpt_to_string (&trial);
  if (g_utf8_strlen (text, -1) > self->max_chars)
    return FALSE;

  other = self->kept;
  self->kept = trial.kept;
  return TRUE;
}

char *
gn_excerpt_to_string (const GnExcerpt *self)
{
  const char *list = self->text + self->core.end;
  GString *out = g_string_new (NULL);
  gsize end = 0, list_end = 0; /* of a list whose opening bracket has been written */

  for (guint i = 0; i < self->kept->len; i++)
    {
      GnStretch next = g_array_index (self->kept, GnStretch, i);
      gboolean opens = i > 0 && end == self->core.end && *list != '\0';

      if (opens)
        g_string_append_c (out, *list);
      if (i > 0 || (next.start > 0 && g_ascii_isalnum (self->text[next.start - 1])))
        g_string_append (out, ELLIPSIS);
      g_string_append_len (out, self->text + next.start, (gssize) (next.end - next.start));
      if (opens || (next.start <= self->core.end && next.end > self->core.end))
        list_end = gn_signature_skip_list (list) - self->text;
      end = next.end;
    }

  if (end + 1 < list_end || (end < self->core.end && end > 0))
    g_string_append (out, ELLIPSIS);
  if (end < list_end)
    g_string_append_c (out, *list == '<' ? '>' : ')');
  return g_string_free (out, FALSE);
}
