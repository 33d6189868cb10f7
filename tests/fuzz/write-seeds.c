/* Usage: write-seeds PROJECT FOLDER
 * Gives each target FOLDER/TARGET/seeds and a dictionary, FOLDER/TARGET/words, and prints its name.
 */

#include "fuzz/gn-fuzz.h"

/* A short C string whose only escapes are those that libFuzzer knows too. */
#define STRING "\"(?:[ !#-\\[\\]-~]|\\\\\"){1,40}\""

static void
append_strings (GString *words, const char *path)
{
  g_autoptr (GRegex) regex = g_regex_new ("(?<=[ ({])" STRING "(?=[ ,;)])", 0, 0, NULL);
  g_autoptr (GPtrArray) files = gn_test_files_load (path);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (regex, ((GnTestFile *) files->pdata[0])->contents->str, 0, &match);
       g_match_info_matches (match); g_match_info_next (match, NULL))
    {
      g_autofree char *word = g_match_info_fetch (match, 0);

      g_string_append_printf (words, "%s\n", word);
    }
}

static void
write_target (const GnFuzzTarget *target, const char *project, const char *output)
{
  static const char numbers[] = "\"NaN\"\n\"Infinity\"\n\"1e308\"\n\"-1\"\n\"null\"\n"
                                "\"15999999\"\n\"4294967295\"\n\"18446744073709551615\"\n";
  g_autofree char *fixtures = g_build_filename (project, "tests", "fixtures", NULL);
  g_autofree char *src = g_build_filename (project, "src", NULL);
  g_autofree char *folder = g_build_filename (output, target->name, "seeds", NULL);
  g_autoptr (GPtrArray) files = gn_fuzz_load_seeds (target, fixtures);
  g_auto (GStrv) sources = gn_fuzz_expand (src, target->sources);
  GnTestFile *words = gn_test_files_add (files, "../words", numbers, sizeof numbers - 1);

  for (guint i = 0; sources[i] != NULL; i++)
    append_strings (words->contents, sources[i]);
  for (guint i = 0; i < files->len; i++)
    if (!gn_test_file_save (files->pdata[i], folder))
      g_error ("Cannot write to %s", folder);
}

int
main (int argc, char **argv)
{
  g_return_val_if_fail (argc == 3, 2);

  for (const GnFuzzTarget *target = gn_fuzz_targets; target->name != NULL; target++)
    {
      write_target (target, argv[1], argv[2]);
      g_print ("%s\n", target->name);
    }
  return 0;
}
