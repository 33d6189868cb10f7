#include "config.h"

#include "io/gn-installation.h"

#include <glib/gi18n.h>
#include <locale.h>

char *
gn_path_beside_program (const char *path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;

  return folder != NULL ? g_build_filename (folder, path, NULL) : NULL;
}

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
gn_set_up_language (void)
{
  g_autofree char *folder = find_translations ();

  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}
