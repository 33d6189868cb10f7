#include "config.h"

#include "writers/tables/gn-cells.h"

guint
gn_cells_count (const char *text)
{
  guint n_cells = 0;

  for (; *text != '\0'; text = g_utf8_next_char (text))
    {
      gunichar character = (guchar) *text < 0x80 ? 0 : g_utf8_get_char (text);

      if (character == 0)
        n_cells++;
      else if (!g_unichar_iszerowidth (character))
        n_cells += g_unichar_iswide (character) ? 2 : 1;
    }
  return n_cells;
}

void
gn_cells_pad (GString *out, gint64 n_cells)
{
  for (; n_cells > 0; n_cells--)
    g_string_append_c (out, ' ');
}

char *
gn_cells_shorten (GnNameSet *names, const char *name, guint n_cells)
{
  if (gn_cells_count (name) <= n_cells)
    return g_strdup (name);

  for (guint n_chars = n_cells; n_chars > 1; n_chars--)
    {
      g_autofree char *shorter = gn_name_set_shorten (names, name, n_chars);

      if (gn_cells_count (shorter) <= n_cells)
        return g_steal_pointer (&shorter);
    }
  return g_strdup ("…");
}

void
gn_cells_wrap (GString *out, const char *text, guint indent, guint width)
{
  g_auto (GStrv) words = g_strsplit (text, " ", -1);
  guint position = indent;

  for (guint i = 0; words[i] != NULL; i++)
    {
      guint n_cells = gn_cells_count (words[i]);

      if (i > 0 && width > 0 && position + 1 + n_cells > width)
        {
          g_string_append_c (out, '\n');
          gn_cells_pad (out, indent);
          position = indent;
        }
      else if (i > 0)
        {
          g_string_append_c (out, ' ');
          position++;
        }
      g_string_append (out, words[i]);
      position += n_cells;
    }
  g_string_append_c (out, '\n');
}
