/* Runs a formula's steps, each over whole columns. */

#include "config.h"

#include "analysis/formula/gn-formula-private.h"

#include <glib/gi18n.h>
#include <math.h>

#include "model/gn-statistics.h"

/* Columns are padded to a multiple of this, so that compilers vectorise the loops over them. */
#define GROUP 4

struct _GnFormulaScope
{
  gsize n_rows, n_padded;
  GnLookupFunc lookup;
  gpointer data;

  GArray *stack; /* GnValue; each owns the room for a column, whatever it holds */
  guint height;
  GPtrArray *texts; /* those that CONCAT made */
};

static void
clear_value (gpointer data)
{
  g_free (((GnValue *) data)->column);
}

GnFormulaScope *
gn_formula_scope_new (gsize n_rows, GnLookupFunc lookup, gpointer data)
{
  GnFormulaScope *self = g_new (GnFormulaScope, 1);

  *self = (GnFormulaScope){ n_rows, (n_rows / GROUP + 1) * GROUP, lookup, data };
  self->stack = g_array_new (FALSE, FALSE, sizeof (GnValue));
  g_array_set_clear_func (self->stack, clear_value);
  self->texts = g_ptr_array_new_with_free_func (g_free);
  return self;
}

void
gn_formula_scope_free (GnFormulaScope *self)
{
  g_array_unref (self->stack);
  g_ptr_array_unref (self->texts);
  g_free (self);
}

static double
round_to (double value, double digits)
{
  double scale = pow (10, digits);

  return isfinite (value * scale) ? nearbyint (value * scale) / scale : value + 0 * digits;
}

static double
modulo (double a, double b)
{
  double rest = fmod (a, b);

  return rest != 0 && (rest < 0) != (b < 0) ? rest + b : rest;
}

/* Quicker than trunc() where the processor is not known to have an instruction for it. */
static inline double
cut_fraction (double value)
{
  return fabs (value) < 0x1p52 ? (double) (gint64) value : value;
}

#define OPERATIONS(DO)                                                                             \
  DO (GN_OP_ADD, a + b)                                                                            \
  DO (GN_OP_SUBTRACT, a - b)                                                                       \
  DO (GN_OP_MULTIPLY, (a * b))                                                                     \
  DO (GN_OP_DIVIDE, a / b)                                                                         \
  DO (GN_OP_EQUAL, a == b ? 1.0 : 0.0)                                                             \
  DO (GN_OP_UNEQUAL, a != b ? 1.0 : 0.0)                                                           \
  DO (GN_OP_LESS, a < b ? 1.0 : 0.0)                                                               \
  DO (GN_OP_LESS_OR_EQUAL, a <= b ? 1.0 : 0.0)                                                     \
  DO (GN_OP_GREATER, a > b ? 1.0 : 0.0)                                                            \
  DO (GN_OP_GREATER_OR_EQUAL, a >= b ? 1.0 : 0.0)                                                  \
  DO (GN_OP_SMALLER, a < b || isnan (a) ? a : b)                                                   \
  DO (GN_OP_LARGER, a > b || isnan (a) ? a : b)                                                    \
  DO (GN_OP_ROUND, round_to (a, b))                                                                \
  DO (GN_OP_MODULO, modulo (a, b))                                                                 \
  DO (GN_OP_TRUNCATE, ((void) b, cut_fraction (a)))                                                \
  DO (GN_OP_CLAMP, ((void) b, a < 0 ? 0.0 : a))

/* Defines a function that combines the @n values of @left, in place, with those of @right or with
 * the one number there. */
#define DEFINE_LOOP(operation, expression)                                                         \
  static void run_##operation (double *restrict left, const double *restrict right, gsize n,       \
                               gboolean is_column)                                                 \
  {                                                                                                \
    n = n / GROUP * GROUP;                                                                         \
    if (is_column)                                                                                 \
      for (gsize i = 0; i < n; i++)                                                                \
        {                                                                                          \
          double a = left[i], b = right[i];                                                        \
          left[i] = (expression);                                                                  \
        }                                                                                          \
    else                                                                                           \
      for (gsize i = 0; i < n; i++)                                                                \
        {                                                                                          \
          double a = left[i], b = *right;                                                          \
          left[i] = (expression);                                                                  \
        }                                                                                          \
  }
#define LIST_LOOP(operation, expression) [operation] = run_##operation,

OPERATIONS (DEFINE_LOOP)

static void (*const loops[]) (double *, const double *, gsize,
                              gboolean) = { OPERATIONS (LIST_LOOP) };

static void
broadcast (GnFormulaScope *self, GnValue *value)
{
  double *column = value->column, number = value->number;
  gsize n = self->n_padded / GROUP * GROUP;

  if (value->kind == GN_VALUE_COLUMN)
    return;
  for (gsize i = 0; i < n; i++)
    column[i] = number;
  value->kind = GN_VALUE_COLUMN;
}

static void
combine (GnFormulaScope *self, GnOperation operation, GnValue *left, const GnValue *right)
{
  gboolean is_column = right->kind == GN_VALUE_COLUMN;
  double numbers[GROUP] = { left->number };

  if (is_column)
    broadcast (self, left);
  if (left->kind == GN_VALUE_COLUMN)
    loops[operation](left->column, is_column ? right->column : &right->number, self->n_padded,
                     is_column);
  else
    {
      loops[operation](numbers, &right->number, GROUP, FALSE);
      left->number = numbers[0];
    }
}

static void
merge_columns (double *restrict taken, const double *restrict conditions,
               const double *restrict others, gsize n)
{
  n = n / GROUP * GROUP;
  for (gsize i = 0; i < n; i++)
    {
      double a = taken[i], b = others[i];

      taken[i] = conditions[i] != 0 ? a : b;
    }
}

/* @operands: A, C and B of "A if C else B" */
static void
choose (GnFormulaScope *self, GnValue *operands)
{
  GnValue taken = operands[0];

  if (operands[1].kind == GN_VALUE_COLUMN)
    {
      broadcast (self, &operands[0]);
      broadcast (self, &operands[2]);
      merge_columns (operands[0].column, operands[1].column, operands[2].column, self->n_padded);
    }
  else if (operands[1].number == 0)
    {
      operands[0] = operands[2];
      operands[2] = taken;
    }
}

static double
reduce (GnFormulaScope *self, GnOperation operation, GnValue *operands)
{
  double *values = operands->kind == GN_VALUE_COLUMN ? operands->column : &operands->number;
  gsize n = operands->kind == GN_VALUE_COLUMN ? self->n_rows : 1;

  switch (operation)
    {
    case GN_OP_SUM:
      return gn_sum (values, n);
    case GN_OP_MEAN:
      return gn_mean (values, n);
    case GN_OP_MINIMUM:
      return gn_minimum (values, n);
    case GN_OP_MAXIMUM:
      return gn_maximum (values, n);
    case GN_OP_DEVIATION:
      return gn_deviation (values, n);
    default:
      return gn_quantile (values, n, operands[1].number);
    }
}

static void
concatenate (GnFormulaScope *self, GnValue *operands)
{
  char numbers[2][G_ASCII_DTOSTR_BUF_SIZE];
  const char *parts[2];
  char *joined;

  for (guint i = 0; i < 2; i++)
    parts[i] = operands[i].kind == GN_VALUE_TEXT
                   ? operands[i].text
                   : g_ascii_formatd (numbers[i], sizeof numbers[i], "%.15g", operands[i].number);
  joined = g_strconcat (parts[0], parts[1], NULL);
  g_ptr_array_add (self->texts, joined);
  operands->kind = GN_VALUE_TEXT;
  operands->text = joined;
}

/* Returns: (nullable): why the step cannot take these operands */
static const char *
check_operands (const GnFormulaStep *step, const GnValue *operands)
{
  for (guint i = 0; i < step->n_operands; i++)
    {
      gboolean takes_text =
          step->operation == GN_OP_CONCAT ||
          (step->operation == GN_OP_CHOOSE && operands[1].kind == GN_VALUE_NUMBER);
      gboolean needs_one =
          step->operation == GN_OP_CONCAT || (step->operation == GN_OP_QUANTILE && i == 1);

      if (operands[i].kind == GN_VALUE_TEXT && !takes_text)
        return _ ("expected a number, but found text");
      if (operands[i].kind == GN_VALUE_COLUMN && needs_one)
        return _ ("expected a single value, but found a column");
    }
  return NULL;
}

/* Pops the operands and pushes the result, which takes the place of the first. */
static GnValue *
move_stack (GnFormulaScope *self, guint n_operands)
{
  self->height = self->height - n_operands + 1;
  if (self->height > self->stack->len)
    g_array_append_vals (self->stack, &(GnValue){ .column = g_new0 (double, self->n_padded) }, 1);
  return &g_array_index (self->stack, GnValue, self->height - 1);
}

static gboolean
run_step (const GnFormula *formula, GnFormulaScope *self, const GnFormulaStep *step, GError **error)
{
  GnValue *value = move_stack (self, step->n_operands);
  const char *cause = check_operands (step, value);

  if (cause != NULL)
    return gn_formula_fail (formula, step->offset, cause, error);

  if (step->operation == GN_OP_NAME)
    return self->lookup (step->text, value, self->data, error);
  if (step->operation == GN_OP_NUMBER)
    *value = (GnValue){ GN_VALUE_NUMBER, step->number, value->column };
  else if (step->operation == GN_OP_TEXT)
    *value = (GnValue){ GN_VALUE_TEXT, NAN, value->column, step->text };
  else if (step->operation == GN_OP_CONCAT)
    concatenate (self, value);
  else if (step->operation == GN_OP_CHOOSE)
    choose (self, value);
  else if (step->operation < GN_OP_SUM)
    combine (self, step->operation, value, value + 1);
  else
    *value = (GnValue){ GN_VALUE_NUMBER, reduce (self, step->operation, value), value->column };
  return TRUE;
}

gboolean
gn_formula_evaluate (const GnFormula *self, GnFormulaScope *scope, GnValue *result, GError **error)
{
  scope->height = 0;
  g_ptr_array_set_size (scope->texts, 0);
  for (guint i = 0; i < self->steps->len; i++)
    if (!run_step (self, scope, &g_array_index (self->steps, GnFormulaStep, i), error))
      return FALSE;

  *result = g_array_index (scope->stack, GnValue, 0);
  if (result->kind == GN_VALUE_TEXT)
    {
      /* It may belong to the formula. */
      result->text = g_strdup (result->text);
      g_ptr_array_add (scope->texts, (char *) result->text);
    }
  return TRUE;
}
