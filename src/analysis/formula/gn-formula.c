/* The parser. gn-formula-scope.c runs what it makes. */

#include "config.h"

#include "analysis/formula/gn-formula-private.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* AMD's sums over channels nest about a hundred deep. This also bounds the parser's recursion. */
#define MAX_DEPTH 400
#define MAX_LENGTH (1024 * 1024)

typedef struct
{
  GnFormula *formula;
  const char *at; /* never at a blank */
  guint depth;
  GError **error;
} Parser;

typedef struct
{
  const char *spelling;
  guint binding;
  GnOperation operation;
} Operator;

/* A longer spelling comes before its prefix. */
static const Operator operators[] = {
  { "+", 2, GN_OP_ADD },
  { "-", 2, GN_OP_SUBTRACT },
  { "*", 3, GN_OP_MULTIPLY },
  { "/", 3, GN_OP_DIVIDE },
  { "==", 1, GN_OP_EQUAL },
  { "!=", 1, GN_OP_UNEQUAL },
  { "<=", 1, GN_OP_LESS_OR_EQUAL },
  { ">=", 1, GN_OP_GREATER_OR_EQUAL },
  { "<", 1, GN_OP_LESS },
  { ">", 1, GN_OP_GREATER },
};

typedef struct
{
  const char *name;
  guint n_arguments;
  GnOperation operation;
  gboolean implies_last; /* the operation takes @last as one more */
  double last;
} Function;

static const Function functions[] = {
  { "AVG", 1, GN_OP_MEAN },          { "MIN", 1, GN_OP_MINIMUM },
  { "MAX", 1, GN_OP_MAXIMUM },       { "SUM", 1, GN_OP_SUM },
  { "STD", 1, GN_OP_DEVIATION },     { "MEDIAN", 1, GN_OP_QUANTILE, TRUE, 0.5 },
  { "QUANTILE", 2, GN_OP_QUANTILE }, { "MIN", 2, GN_OP_SMALLER },
  { "MAX", 2, GN_OP_LARGER },        { "ROUND", 1, GN_OP_ROUND, TRUE, 0 },
  { "ROUND", 2, GN_OP_ROUND },       { "TO_INT", 1, GN_OP_TRUNCATE, TRUE, 0 },
  { "MOD", 2, GN_OP_MODULO },        { "CONCAT", 2, GN_OP_CONCAT },
  { "NOISE_CLAMP", 2, GN_OP_CLAMP },
};

GQuark
gn_formula_error_quark (void)
{
  return g_quark_from_static_string ("gn-formula-error");
}

gboolean
gn_formula_fail (const GnFormula *self, guint offset, const char *cause, GError **error)
{
  g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_INVALID, _ ("at character %ld: %s"),
               g_utf8_strlen (self->text, offset) + 1, cause);
  return FALSE;
}

static gboolean
fail_at (Parser *self, const char *place, const char *cause)
{
  return gn_formula_fail (self->formula, place - self->formula->text, cause, self->error);
}

static void
advance (Parser *self, gsize length)
{
  for (self->at += length; g_ascii_isspace (*self->at);)
    self->at++;
}

/* Returns: the step, until the next one is added */
static GnFormulaStep *
emit (Parser *self, GnOperation operation, guint n_operands, const char *place)
{
  GArray *steps = self->formula->steps;

  g_array_append_vals (steps,
                       &(GnFormulaStep){ operation, n_operands, place - self->formula->text }, 1);
  return &g_array_index (steps, GnFormulaStep, steps->len - 1);
}

static gsize
measure_word (const char *text)
{
  gsize length = 0;

  if (!g_ascii_isdigit (*text))
    while (g_ascii_isalnum (text[length]) || text[length] == '_')
      length++;
  return length;
}

static gboolean
take_word (Parser *self, const char *word)
{
  gsize length = strlen (word);

  if (strncmp (self->at, word, length) != 0 || measure_word (self->at) != length)
    return FALSE;
  advance (self, length);
  return TRUE;
}

static gboolean
take_char (Parser *self, char c)
{
  if (*self->at != c)
    return FALSE;
  advance (self, 1);
  return TRUE;
}

static gboolean
close_parenthesis (Parser *self)
{
  return take_char (self, ')') || fail_at (self, self->at, _ ("expected an operator or “)”"));
}

static gboolean parse_expression (Parser *self);

static gboolean
parse_call (Parser *self, const char *name, gsize length)
{
  const char *cause = _ ("there is no such function; there are AVG, SUM, MIN, MAX, MEDIAN, STD, "
                         "QUANTILE, ROUND, TO_INT, MOD, NOISE_CLAMP and CONCAT");
  guint n_arguments = 0;

  do
    {
      if (!parse_expression (self))
        return FALSE;
      n_arguments++;
    }
  while (take_char (self, ','));

  for (const Function *f = functions; f < functions + G_N_ELEMENTS (functions); f++)
    {
      if (g_ascii_strncasecmp (f->name, name, length) != 0 || f->name[length] != '\0')
        continue;
      cause = _ ("this function takes another number of arguments");
      if (f->n_arguments != n_arguments)
        continue;
      if (f->implies_last)
        emit (self, GN_OP_NUMBER, 0, name)->number = f->last;
      emit (self, f->operation, n_arguments + f->implies_last, name);
      return close_parenthesis (self);
    }
  return fail_at (self, name, cause);
}

static gboolean
parse_name (Parser *self)
{
  const char *name = self->at;
  gsize sigil = *name == '$', length = sigil + measure_word (name + sigil);

  if (length == sigil)
    return fail_at (self, name, _ ("expected a number, a name or “(”"));

  if (name[length] == '[')
    {
      gsize digits = strspn (name + length + 1, "0123456789");

      if (digits == 0 || name[length + 1 + digits] != ']')
        return fail_at (self, name + length, _ ("expected a whole number between “[” and “]”"));
      length += digits + 2;
    }

  advance (self, length);
  if (take_char (self, '('))
    return parse_call (self, name, length);
  emit (self, GN_OP_NAME, 0, name)->text = g_strndup (name, length);
  return TRUE;
}

/* A doubled quote stands for itself. */
static gboolean
parse_quoted (Parser *self)
{
  const char *start = self->at, *c = start + 1;
  g_autoptr (GString) text = g_string_new (NULL);

  for (; *c != *start || *++c == *start; c++)
    {
      if (*c == '\0')
        return fail_at (self, start, _ ("this quote is never closed"));
      g_string_append_c (text, *c);
    }
  advance (self, c - start);
  emit (self, *start == '\'' ? GN_OP_TEXT : GN_OP_NAME, 0, start)->text = g_strdup (text->str);
  return TRUE;
}

static gboolean
parse_operand (Parser *self)
{
  const char *start = self->at;
  char *end;

  if (take_char (self, '('))
    return parse_expression (self) && close_parenthesis (self);
  if (*start == '"' || *start == '\'')
    return parse_quoted (self);

  if (g_ascii_isdigit (start[*start == '.']))
    {
      emit (self, GN_OP_NUMBER, 0, start)->number = g_ascii_strtod (start, &end);
      advance (self, end - start);
    }
  else if (take_word (self, "None"))
    emit (self, GN_OP_NUMBER, 0, start)->number = NAN;
  else
    return parse_name (self);
  return TRUE;
}

static gboolean
parse_signed (Parser *self)
{
  const char *start = self->at;
  gboolean is_negated = FALSE;

  for (; *self->at == '-' || *self->at == '+'; advance (self, 1))
    is_negated ^= *self->at == '-';
  if (!parse_operand (self))
    return FALSE;

  if (is_negated)
    {
      emit (self, GN_OP_NUMBER, 0, start)->number = -1;
      emit (self, GN_OP_MULTIPLY, 2, start);
    }
  return TRUE;
}

static const Operator *
peek_operator (Parser *self)
{
  for (const Operator *op = operators; op < operators + G_N_ELEMENTS (operators); op++)
    if (op->spelling[0] == self->at[0] &&
        (op->spelling[1] == '\0' || op->spelling[1] == self->at[1]))
      return op;
  return NULL;
}

/* Parses operands joined by operators that bind more tightly than @binding. */
static gboolean
parse_operations (Parser *self, guint binding) /* NOLINT(misc-no-recursion) */
{
  gboolean has_compared = FALSE;
  const Operator *op;

  if (!parse_signed (self))
    return FALSE;

  while ((op = peek_operator (self)) != NULL && op->binding > binding)
    {
      const char *place = self->at;

      /* Python reads a < b < c in one way and C in another. */
      if (op->binding == 1 && has_compared)
        return fail_at (self, place, _ ("comparisons cannot be chained"));
      has_compared |= op->binding == 1;

      advance (self, strlen (op->spelling));
      if (!parse_operations (self, op->binding))
        return FALSE;
      emit (self, op->operation, 2, place);
    }
  return TRUE;
}

static gboolean
parse_expression (Parser *self)
{
  const char *place;

  if (++self->depth > MAX_DEPTH)
    return fail_at (self, self->at, _ ("the formula is nested too deeply"));
  if (!parse_operations (self, 0))
    return FALSE;

  place = self->at;
  if (take_word (self, "if"))
    {
      if (!parse_operations (self, 0))
        return FALSE;
      if (!take_word (self, "else"))
        return fail_at (self, self->at, _ ("expected “else”"));
      if (!parse_expression (self))
        return FALSE;
      emit (self, GN_OP_CHOOSE, 3, place);
    }
  self->depth--;
  return TRUE;
}

static void
clear_step (gpointer data)
{
  g_free (((GnFormulaStep *) data)->text);
}

GnFormula *
gn_formula_parse (const char *text, GError **error)
{
  g_autoptr (GnFormula) self = g_new (GnFormula, 1);
  Parser parser = { self, .error = error };

  parser.at = self->text = g_utf8_make_valid (text, -1);
  self->steps = g_array_new (FALSE, FALSE, sizeof (GnFormulaStep));
  g_array_set_clear_func (self->steps, clear_step);

  advance (&parser, 0);
  if (strlen (text) > MAX_LENGTH)
    gn_formula_fail (self, MAX_LENGTH, _ ("the formula is too long"), error);
  else if (parse_expression (&parser) &&
           (*parser.at == '\0' || fail_at (&parser, parser.at, _ ("expected an operator"))))
    return g_steal_pointer (&self);
  return NULL;
}

void
gn_formula_free (GnFormula *self)
{
  g_free (self->text);
  g_array_unref (self->steps);
  g_free (self);
}

GPtrArray *
gn_formula_list_names (const GnFormula *self)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < self->steps->len; i++)
    {
      const GnFormulaStep *step = &g_array_index (self->steps, GnFormulaStep, i);

      if (step->operation == GN_OP_NAME && g_hash_table_add (seen, step->text))
        g_ptr_array_add (names, step->text);
    }
  return names;
}

char *
gn_formula_quote (const char *name)
{
  static const char *const keywords[] = { "", "None", "if", "else", NULL };
  g_auto (GStrv) parts = g_strsplit (name, "\"", -1);
  g_autofree char *doubled = g_strjoinv ("\"\"", parts);

  if (name[measure_word (name)] == '\0' && !g_strv_contains (keywords, name))
    return g_strdup (name);
  return g_strconcat ("\"", doubled, "\"", NULL);
}
