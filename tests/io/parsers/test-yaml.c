#include <string.h>

#include "io/gn-input-error.h"
#include "io/parsers/gn-yaml.h"
#include "support/gn-test.h"

static void
test_tree (void)
{
  const char *text = "a: &list [54., 'null', ~]\nB:\n  c: *list\na: again\n";
  g_autoptr (GnYaml) yaml = gn_yaml_parse (text, strlen (text), "input", 10, NULL);
  const GnYamlNode *root = gn_yaml_get_root (yaml);
  const GnYamlNode *copy = gn_yaml_find (gn_yaml_find (root, "b"), "c");
  const GnYamlNode *item = gn_yaml_first (copy, GN_YAML_SEQUENCE);

  g_assert_cmpuint (copy->line, ==, 12);
  g_assert_cmpstr (item->text, ==, "54.");
  g_assert_cmpstr (item->next->text, ==, "null");
  g_assert_cmpint (item->next->next->kind, ==, GN_YAML_NULL);
  g_assert_cmpstr (root->first->next->next->text, ==, "again");
  g_assert_null (gn_yaml_find (gn_yaml_find (root, "absent"), "c"));
}

#define NUMBERS "[ 1., -2.5E-03,\r\n  3, 4, 5,\n  6, 7, 8 ]"

/* Returns: (transfer full): "TEXT@LINE" for each item */
static char *
dump_list (const GnYamlNode *list)
{
  GString *dump = g_string_new (NULL);

  for (const GnYamlNode *item = gn_yaml_first (list, GN_YAML_SEQUENCE); item != NULL;
       item = item->next)
    g_string_append_printf (dump, "%s@%u ", item->text, (guint) item->line);
  return g_string_free (dump, FALSE);
}

/* Such lists take a short cut, which nothing that merely looks like one may disturb. */
static void
test_long_lists (void)
{
  static const struct
  {
    const char *first_line, *value;
  } cases[] = {
    { "a: x", "x" },
    { "a: x # [9, 9, 9, 9, 9, 9, 9, 9]", "x" },
    { "a: '[9, 9, 9, 9, 9, 9, 9, 9]'", "[9, 9, 9, 9, 9, 9, 9, 9]" },
    { "a: x[9, 9, 9, 9, 9, 9, 9, 9]", "x[9, 9, 9, 9, 9, 9, 9, 9]" },
    { "a: \xee\x80\x80", "\xee\x80\x80" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = g_strconcat (cases[i].first_line, "\nb: &b " NUMBERS "\nc: *b\n",
                                           "d: [1, 2, 3, 4, 5, 6, 7, 8 9, ~]", NULL);
      g_autoptr (GnYaml) yaml = gn_yaml_parse (text, strlen (text), "input", 1, NULL);
      const GnYamlNode *root = gn_yaml_get_root (yaml);
      g_autofree char *numbers = dump_list (gn_yaml_find (root, "c"));
      g_autofree char *others = dump_list (gn_yaml_find (root, "d"));

      g_assert_cmpstr (gn_yaml_find_text (root, "a"), ==, cases[i].value);
      g_assert_cmpstr (numbers, ==, "1.@2 -2.5E-03@2 3@3 4@3 5@3 6@4 7@4 8@4 ");
      g_assert_cmpstr (others, ==, "1@6 2@6 3@6 4@6 5@6 6@6 7@6 8 9@6 @6 ");
    }
}

static void
check_failure (const char *text, GnInputError code, const char *message)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (gn_yaml_parse (text, strlen (text), "input", 1, &error));
  g_assert_error (error, GN_INPUT_ERROR, (int) code);
  gn_assert_contains (error->message, message);
}

static void
test_malformed (void)
{
  check_failure ("a: 1\nb: [1,\n", GN_INPUT_ERROR_MALFORMED, "input:2: Invalid YAML");
  check_failure ("a: 1\nb: \x01\n", GN_INPUT_ERROR_MALFORMED, "input:2: Invalid YAML");
  check_failure ("a: " NUMBERS "\nb: \x01\n", GN_INPUT_ERROR_MALFORMED, "input:4: Invalid YAML");
  check_failure ("&loop [*loop]", GN_INPUT_ERROR_MALFORMED, "“loop”");
  check_failure ("[a]: 1", GN_INPUT_ERROR_MALFORMED, "plain text as a key");
}

static void
test_limits (void)
{
  g_autofree char *brackets = g_strnfill (1000000, '[');
  g_autoptr (GString) aliases = g_string_new ("- &n0 x\n");

  check_failure (brackets, GN_INPUT_ERROR_LIMIT, "nested");
  for (guint i = 0; i < 40; i++)
    g_string_append_printf (aliases, "- &n%u [*n%u, *n%u]\n", i + 1, i, i);
  check_failure (aliases->str, GN_INPUT_ERROR_LIMIT, "aliases");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/yaml/tree", test_tree);
  g_test_add_func ("/yaml/long-lists", test_long_lists);
  g_test_add_func ("/yaml/malformed", test_malformed);
  g_test_add_func ("/yaml/limits", test_limits);
  return g_test_run ();
}
