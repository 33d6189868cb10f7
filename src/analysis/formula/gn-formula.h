/* Arithmetic over named columns. A formula is parsed once into a flat program, which can do nothing
 * but compute, and each step of that runs over whole columns.
 *
 * Loosest first: A if C else B; == != < <= > >=; + -; * /; unary minus; and then numbers, None,
 * $variable, column, column[3], "any column name", 'text', calls and parentheses.
 * AVG, SUM, MIN, MAX, MEDIAN, STD and QUANTILE(v, q) turn a column into a number and skip NaN.
 * MIN(a, b), MAX(a, b), ROUND(x, digits), TO_INT, MOD and NOISE_CLAMP(x, reference), which raises
 * a negative x to 0, work on each element; CONCAT joins text.
 */

#pragma once

#include <glib.h>

#define GN_FORMULA_ERROR (gn_formula_error_quark ())
GQuark gn_formula_error_quark (void);

typedef enum
{
  GN_FORMULA_ERROR_INVALID, /* the formula is wrong; the message says at which character */
  GN_FORMULA_ERROR_UNKNOWN_NAME,
} GnFormulaError;

typedef enum
{
  GN_VALUE_NUMBER,
  GN_VALUE_COLUMN,
  GN_VALUE_TEXT,
} GnValueKind;

typedef struct
{
  GnValueKind kind;
  double number;
  double *column; /* as many as the scope has rows */
  const char *text;
} GnValue;

/* Sets @value to what @name stands for; a variable's name begins with "$". For a column it fills
 * the room that @value->column points to. Its error is GN_FORMULA_ERROR_UNKNOWN_NAME. */
typedef gboolean (*GnLookupFunc) (const char *name, GnValue *value, gpointer data, GError **error);

typedef struct _GnFormula GnFormula;

/* Returns: (transfer full) (nullable) */
GnFormula *gn_formula_parse (const char *text, GError **error);
void gn_formula_free (GnFormula *self);

/* Returns: (transfer container) (element-type utf8): the names that it uses, each once */
GPtrArray *gn_formula_list_names (const GnFormula *self);
/* Returns: (transfer full): @name as a formula has to spell it */
char *gn_formula_quote (const char *name);

/* Where formulas run: the meaning of names, and working memory. For one thread at a time. */
typedef struct _GnFormulaScope GnFormulaScope;

GnFormulaScope *gn_formula_scope_new (gsize n_rows, GnLookupFunc lookup, gpointer data);
void gn_formula_scope_free (GnFormulaScope *self);

/* Every name is looked up, even in a branch not taken. What @result points to belongs to @scope,
 * until its next use. */
gboolean gn_formula_evaluate (const GnFormula *self, GnFormulaScope *scope, GnValue *result,
                              GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnFormula, gn_formula_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (GnFormulaScope, gn_formula_scope_free)
