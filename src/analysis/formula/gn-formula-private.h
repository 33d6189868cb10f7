/* The program that a formula is parsed into: steps in postfix order, for a stack of values. */

#pragma once

#include "analysis/formula/gn-formula.h"

typedef enum
{
  GN_OP_NUMBER,
  GN_OP_TEXT,
  GN_OP_NAME,
  GN_OP_CONCAT,
  GN_OP_CHOOSE,

  /* On each element, of two operands. */
  GN_OP_ADD,
  GN_OP_SUBTRACT,
  GN_OP_MULTIPLY,
  GN_OP_DIVIDE,
  GN_OP_EQUAL,
  GN_OP_UNEQUAL,
  GN_OP_LESS,
  GN_OP_LESS_OR_EQUAL,
  GN_OP_GREATER,
  GN_OP_GREATER_OR_EQUAL,
  GN_OP_SMALLER,
  GN_OP_LARGER,
  GN_OP_ROUND,
  GN_OP_MODULO,
  GN_OP_TRUNCATE, /* ignores the second */
  GN_OP_CLAMP,    /* likewise */

  /* From a column to a number. */
  GN_OP_SUM,
  GN_OP_MEAN,
  GN_OP_MINIMUM,
  GN_OP_MAXIMUM,
  GN_OP_DEVIATION,
  GN_OP_QUANTILE,
} GnOperation;

typedef struct
{
  GnOperation operation;
  guint n_operands;
  guint offset; /* in the formula's text */
  double number;
  char *text;
} GnFormulaStep;

struct _GnFormula
{
  char *text;
  GArray *steps;
};

/* Sets a GN_FORMULA_ERROR_INVALID. Returns: FALSE */
gboolean gn_formula_fail (const GnFormula *self, guint offset, const char *cause, GError **error);
