#include "config.h"

#include <string.h>

#include "analysis/formula/gn-formula.h"
#include "model/gpu/gn-counter-pass.h"
#include "support/gn-test.h"

#define N_ROWS 5

static gboolean
look_up_cb (const char *name, GnValue *value, gpointer data, GError **error)
{
  static const double a[N_ROWS] = { 8, 2, NAN, 4, 6 }, b[N_ROWS] = { 2, 0, 1, 4, 3 };

  if (strcmp (name, "a") != 0 && strcmp (name, "b[3]") != 0 && strcmp (name, "wall \"clock") != 0)
    {
      g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME, "no %s", name);
      return FALSE;
    }
  value->kind = GN_VALUE_COLUMN;
  memcpy (value->column, *name == 'b' ? b : a, sizeof a);
  return TRUE;
}

/* Returns: (transfer full): the result, or the error */
static char *
run (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GnFormulaScope) scope = gn_formula_scope_new (N_ROWS, look_up_cb, NULL);
  g_autoptr (GnFormula) formula = gn_formula_parse (text, &error);
  char buffer[G_ASCII_DTOSTR_BUF_SIZE];
  GnValue value;

  if (formula == NULL || !gn_formula_evaluate (formula, scope, &value, &error))
    return g_strdup (error->message);
  if (value.kind == GN_VALUE_TEXT)
    return g_strdup (value.text);
  return g_strdup (
      isnan (value.number) ? "NaN" : g_ascii_formatd (buffer, sizeof buffer, "%g", value.number));
}

static void
test_results (void)
{
  static const char *const cases[][2] = {
    { "1 + 2 * 3 - -4 / 2", "9" },
    { "8 - 3 - 2", "3" },
    { "1 if 0 else 2 if 1 < 2 else 3", "2" },
    { "AVG(a)", "5" },
    { "AVG(a / b[3])", "inf" },
    { "SUM(a / b[3]\n if b[3] != 0 else None)", "7" },
    { "MAX(\"wall \"\"clock\") - MIN(a)", "6" },
    { "MEDIAN(a)", "5" },
    { "QUANTILE(a, 0.25)", "3.5" },
    { "STD(a)", "2.58199" },
    { "STD(3)", "NaN" },
    { "MIN(1, None)", "NaN" },
    { "ROUND(2.5, 0) + ROUND(3.5, 0)", "6" },
    { "TO_INT(-2.7)", "-2" },
    { "MOD(-1, 3)", "2" },
    { "CONCAT('x', 2)", "x2" },
    { "1 if 1 else gone", "no gone" },
    { "(1 + 2", "at character 7: expected an operator or “)”" },
    { "2 ** 3", "at character 4: expected a number, a name or “(”" },
    { "1 < 2 < 3", "at character 7: comparisons cannot be chained" },
    { "os.system", "at character 3: expected an operator" },
    { "1 + 'x'", "at character 3: expected a number, but found text" },
    { "MOD(1)", "at character 1: this function takes another number of arguments" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *result = run (cases[i][0]);

      g_assert_cmpstr (result, ==, cases[i][1]);
    }
}

static void
test_depth (void)
{
  g_autofree char *text = g_strnfill (100000, '(');
  g_autofree char *result = run (text);

  gn_assert_contains (result, "nested too deeply");
}

static void
test_packing (void)
{
  static const double steps[] = { 0, 1, 300, 70000, 5e9, 0.1 };

  for (guint i = 0; i < G_N_ELEMENTS (steps); i++)
    {
      g_autoptr (GPtrArray) names = g_ptr_array_new ();
      g_autoptr (GnCounterPass) pass = NULL;
      const guint32 rows[] = { 0, 127, 128, 299, 300 };
      double values[G_N_ELEMENTS (rows)];

      g_ptr_array_add (names, (char *) "C");
      pass = gn_counter_pass_new ("pass", names);
      for (guint row = 0; row < 300; row++)
        *gn_counter_pass_add_row (pass) = row * steps[i] - 7;
      gn_counter_pass_finish (pass);

      g_assert_true (gn_counter_pass_read (pass, "C", rows, G_N_ELEMENTS (rows), values));
      for (guint j = 0; j < 4; j++)
        g_assert_cmpfloat (values[j], ==, rows[j] * steps[i] - 7);
      g_assert_true (isnan (values[4]));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/formula/results", test_results);
  g_test_add_func ("/formula/depth", test_depth);
  g_test_add_func ("/formula/packed-columns", test_packing);
  return g_test_run ();
}
