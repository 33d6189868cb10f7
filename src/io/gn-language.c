#include "config.h"

#include "io/gn-language.h"

#include <glib/gi18n.h>
#include <locale.h>

#include "io/gn-installation.h"

struct _GnUntranslated
{
  locale_t before;
};

static char *
find_translations (void)
{
  /* Each is a folder of translations, and something that shows it to be Gnomon's. */
  static const char *const places[][2] = {
    { "../../po", "../libgnomon.a" },
    { "../share/locale", "../share/gnomon" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (places); i++)
    {
      g_autofree char *sign = gn_path_beside_program (places[i][1]);

      if (sign != NULL && g_file_test (sign, G_FILE_TEST_EXISTS))
        return gn_path_beside_program (places[i][0]);
    }
  return g_strdup (LOCALEDIR);
}

void
gn_language_set_up (void)
{
  g_autofree char *folder = find_translations ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

void
gn_language_drop (void)
{
  setlocale (LC_MESSAGES, "C");
}

GnUntranslated *
gn_untranslated_new (void)
{
  GnUntranslated *self = g_new (GnUntranslated, 1);

  self->before = uselocale (newlocale (LC_MESSAGES_MASK, "C", duplocale (LC_GLOBAL_LOCALE)));
  return self;
}

void
gn_untranslated_free (GnUntranslated *self)
{
  locale_t used = uselocale (self->before);

  if (used != self->before)
    freelocale (used);
  g_free (self);
}
