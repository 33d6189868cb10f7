/* The targets for what users type: formulas, patterns and the values of options. */

#include "config.h"

#include "fuzz/gn-fuzz.h"

#include <math.h>
#include <string.h>

#include "analysis/formula/gn-formula.h"
#include "analysis/tree/gn-pattern.h"
#include "charts/gn-figure.h"
#include "model/breakdown/gn-offload.h"
#include "model/gn-text.h"
#include "model/tree/gn-tree-builder.h"
#include "readers/gn-opener.h"
#include "views/gn-views.h"

static const double column[] = { 2, 0, -1.5, NAN, 1e300 };

static gboolean
look_up_cb (const char *name, GnValue *value, gpointer data, GError **error)
{
  if (g_str_has_prefix (name, "$t"))
    *value = (GnValue){ GN_VALUE_TEXT, NAN, value->column, "text" };
  else if (*name == '$')
    *value = (GnValue){ GN_VALUE_NUMBER, 4, value->column };
  else if (g_ascii_islower (*name))
    {
      value->kind = GN_VALUE_COLUMN;
      memcpy (value->column, column, *(gsize *) data * sizeof *column);
    }
  else
    {
      g_set_error_literal (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME, name);
      return FALSE;
    }
  return TRUE;
}

static void
evaluate (const GnFormula *formula, gsize n_rows)
{
  g_autoptr (GnFormulaScope) scope = gn_formula_scope_new (n_rows, look_up_cb, &n_rows);
  g_autoptr (GError) error = NULL;
  GnValue value;
  gboolean succeeded = gn_formula_evaluate (formula, scope, &value, &error);

  g_assert_true (succeeded == (error == NULL));
  if (succeeded && value.kind == GN_VALUE_TEXT)
    g_assert_true (g_utf8_validate (value.text, -1, NULL));
}

void
gn_fuzz_formula (const char *data, gsize size)
{
  g_autofree char *text = g_utf8_make_valid (data, (gssize) size);
  g_autoptr (GError) error = NULL;
  g_autoptr (GnFormula) formula = gn_formula_parse (text, &error);

  g_assert_true ((formula != NULL) != (error != NULL));
  if (formula == NULL)
    {
      g_assert_true (g_utf8_validate (error->message, -1, NULL));
      return;
    }
  g_ptr_array_unref (gn_formula_list_names (formula));
  evaluate (formula, 0);
  evaluate (formula, 1);
  evaluate (formula, G_N_ELEMENTS (column));
}

static void
parse_as_every_option (GnOptions *options, const char *text)
{
  g_autoptr (GPtrArray) declared = gn_options_list (options);

  for (guint i = 0; i < declared->len; i++)
    {
      const GnOption *option = declared->pdata[i];

      if (option->check != NULL || option->kind == GN_OPTION_INTEGER ||
          option->kind == GN_OPTION_NUMBER)
        {
          gn_options_parse (options, option->name, text, NULL);
          gn_options_unset (options, option->name);
        }
    }
}

/* Returns: (transfer full): the one path "main;do it;solve" */
static GnCallTree *
make_tree (void)
{
  g_autoptr (GnTreeBuilder) builder = gn_tree_builder_new (GN_TREE_MEASURED);
  const char *const names[] = { "main", "do it", "solve" };
  guint32 node = GN_TREE_TOP;

  gn_tree_builder_metric (builder, &(GnMetricInfo){ "time" });
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    node = gn_tree_builder_child (builder, node, gn_tree_builder_intern (builder, names[i], -1));
  return gn_tree_builder_finish (builder);
}

static void
match_as_pattern (const char *text)
{
  g_autoptr (GnCallTree) tree = make_tree ();

  for (GnPatternUse use = GN_PATTERN_WHOLE_NAMES; use <= GN_PATTERN_SEARCH; use++)
    {
      g_autoptr (GnPattern) pattern = gn_pattern_new (text, use, NULL);

      if (pattern != NULL)
        g_free (gn_pattern_match (pattern, tree));
    }
}

void
gn_fuzz_arguments (const char *data, gsize size)
{
  static GPtrArray *sets;
  g_autofree char *text = g_utf8_make_valid (data, (gssize) size);
  g_autofree char *readable = gn_text_readable (text);
  g_autofree char *shortened = gn_text_shorten (text, 20);

  if (sets == NULL)
    {
      sets = gn_views_list ();
      g_ptr_array_add (sets, gn_load_options_new ());
      g_ptr_array_add (sets, g_object_new (GN_TYPE_FIGURE, NULL));
    }
  for (guint i = 0; i < sets->len; i++)
    parse_as_every_option (sets->pdata[i], text);

  match_as_pattern (text);
  gn_payload_parse (text);
  g_assert_true (g_utf8_validate (readable, -1, NULL));
  g_assert_true (g_utf8_validate (shortened, -1, NULL));
  g_assert_cmpint (g_utf8_strlen (shortened, -1), <=, 20);
}
