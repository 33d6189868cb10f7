#include "config.h"

#include "analysis/tree/gn-derive.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/formula/gn-formula.h"
#include "model/gn-options.h"
#include "model/tree/gn-tree-variant.h"

typedef struct
{
  GnCallTree *tree;
  gsize n_values;
  GnOperandFunc get_operand;
  gpointer data;
} Operands;

static GnFormula *
parse (const char *definition, GError **error)
{
  const char *equals = strchr (definition, '=');

  if (equals != NULL && equals > definition)
    return gn_formula_parse (equals + 1, error);
  gn_refuse_value (error, _ ("“%s” is not of the form NAME=FORMULA"), definition);
  return NULL;
}

gboolean
gn_derive_check (const char *definition, GError **error)
{
  g_autoptr (GnFormula) formula = parse (definition, error);

  return formula != NULL;
}

static gboolean
refuse_name (GnCallTree *tree, const char *name, GError **error)
{
  g_autoptr (GString) valid = g_string_new (NULL);

  for (guint i = 0; i < gn_call_tree_get_n_metrics (tree); i++)
    {
      g_autofree char *spelling = gn_formula_quote (gn_call_tree_get_metric (tree, i)->name);

      g_string_append_printf (valid, "%s%s", i > 0 ? ", " : "", spelling);
    }
  g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
               _ ("There is no metric “%s”. The profile has: %s"), name, valid->str);
  return FALSE;
}

static gboolean
look_up (const char *name, GnValue *value, gpointer data, GError **error)
{
  const Operands *operands = data;
  guint index = gn_call_tree_find_metric (operands->tree, name);
  g_autofree double *values =
      index != GN_NONE ? operands->get_operand (index, operands->data) : NULL;

  if (values == NULL)
    return refuse_name (operands->tree, name, error);
  value->kind = GN_VALUE_COLUMN;
  memcpy (value->column, values, operands->n_values * sizeof *values);
  return TRUE;
}

static double *
evaluate (const GnFormula *formula, Operands *operands, GError **error)
{
  g_autoptr (GnFormulaScope) scope = gn_formula_scope_new (operands->n_values, look_up, operands);
  double *results;
  GnValue value;

  if (!gn_formula_evaluate (formula, scope, &value, error))
    return NULL;
  if (value.kind != GN_VALUE_COLUMN)
    {
      g_set_error_literal (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_INVALID,
                           _ ("The formula must give a number for each routine, so it needs a "
                              "metric outside AVG() and the like"));
      return NULL;
    }

  results = g_new (double, operands->n_values);
  for (gsize i = 0; i < operands->n_values; i++)
    results[i] = isfinite (value.column[i]) ? value.column[i] : NAN;
  return results;
}

/* Two arbitrary values of a metric, and their sum. */
static double *
get_probe (guint index, gpointer data)
{
  double *probe = g_new (double, 3);

  probe[0] = 1.7 + 0.93 * index;
  probe[1] = 41.3 / (index + 1);
  probe[2] = probe[0] + probe[1];
  return probe;
}

GnCallTree *
gn_derive (GnCallTree *tree, const char *definition, GError **error)
{
  g_autoptr (GnFormula) formula = parse (definition, error);
  g_autofree char *name = g_strstrip (g_strndup (definition, strcspn (definition, "=")));
  g_autofree double *probe =
      formula != NULL ? evaluate (formula, &(Operands){ tree, 3, get_probe }, error) : NULL;
  g_autoptr (GPtrArray) operands = NULL;
  gboolean adds_up;

  if (probe == NULL)
    return NULL;
  if (gn_call_tree_find_metric (tree, name) != GN_NONE)
    {
      g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_INVALID,
                   _ ("There is a metric “%s” already"), name);
      return NULL;
    }

  /* A sum or a multiple adds up along the tree as its operands do; a ratio does not. */
  operands = gn_formula_list_names (formula);
  adds_up = fabs (probe[0] + probe[1] - probe[2]) <= 1e-9 * fabs (probe[2]);
  for (guint i = 0; i < operands->len; i++)
    adds_up &= !gn_call_tree_get_metric (tree, gn_call_tree_find_metric (tree, operands->pdata[i]))
                    ->is_gauge;
  return gn_call_tree_new_derived (tree, name, strchr (definition, '=') + 1, "", !adds_up,
                                   gn_call_tree_find_metric (tree, operands->pdata[0]));
}

double *
gn_derive_compute (GnCallTree *tree, const char *formula, gsize n_values, GnOperandFunc get_operand,
                   gpointer data)
{
  g_autoptr (GnFormula) parsed = gn_formula_parse (formula, NULL);

  return evaluate (parsed, &(Operands){ tree, n_values, get_operand, data }, NULL);
}

guint
gn_derive_find_basis (GnCallTree *tree, guint index)
{
  guint basis = 0;

  /* A derived metric borrows its samples. */
  while (gn_call_tree_get_metric (tree, basis)->samples !=
         gn_call_tree_get_metric (tree, index)->samples)
    basis++;
  return gn_call_tree_get_metric (tree, index)->formula != NULL ? basis : index;
}
