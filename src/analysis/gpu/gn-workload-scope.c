#include "config.h"

#include "analysis/gpu/gn-workload-scope.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "analysis/gpu/gn-occupancy.h"

#define CYCLES "(GRBM_GUI_ACTIVE / $num_xcd)"
#define DURATION "(End_Timestamp - Start_Timestamp)"
#define PEAK_SUFFIX "_empirical_peak"
#define BUSY_WAVES "ROUND (AVG (4 * SQ_BUSY_CU_CYCLES / " CYCLES "), 0)"

static const struct
{
  const char *unit;
  const char *formula;
} normalizations[] = {
  [GN_NORMALIZE_PER_WAVE] = { "per wave", "SQ_WAVES" },
  [GN_NORMALIZE_PER_CYCLE] = { "per cycle", CYCLES },
  [GN_NORMALIZE_PER_SECOND] = { "per second", DURATION " / 1e9" },
  /* A column of ones, so that its sum is the number of dispatches. */
  [GN_NORMALIZE_PER_KERNEL] = { "per kernel", "0 * Start_Timestamp + 1" },
};

/* These use counters of the main pass and facts, but not one another. */
static const struct
{
  const char *name;
  const char *formula; /* NULL for that of the normalisation */
} derived[] = {
  { "$denom", NULL },
  { "$GRBM_GUI_ACTIVE_PER_XCD", CYCLES },
  { "$GRBM_COUNT_PER_XCD", "GRBM_COUNT / $num_xcd" },
  { "$GRBM_SPI_BUSY_PER_XCD", "GRBM_SPI_BUSY / $num_xcd" },
  { "$kernelBusyCycles", "ROUND (AVG (" DURATION " / 1000 * $max_sclk), 0)" },
  { "$numActiveCUs", "TO_INT (MIN (" BUSY_WAVES " / $max_waves_per_cu * 8 + "
                     "MIN (MOD (" BUSY_WAVES ", $max_waves_per_cu), 8), $cu_per_gpu))" },
};

#define FIT(member) G_STRUCT_OFFSET (GnLaunchFit, member)
#define LIMIT(word, which)                                                                         \
  { "$occupancyBy" word, FIT (allowed_percent[which]), which },                                    \
  {                                                                                                \
    "$limitedBy" word, FIT (limit), which                                                          \
  }

/* The columns that tell how each dispatch fits on the GPU. */
static const struct
{
  const char *name;
  glong offset; /* of a double; or of the limit, which gives 1 if it is this one and else 0 */
  GnOccupancyLimit limit;
} fit_columns[] = {
  { "$vectorRegisters", FIT (vector_registers), GN_OCCUPANCY_REGISTERS },
  { "$scalarRegisters", FIT (scalar_registers), GN_OCCUPANCY_SCALAR_REGISTERS },
  { "$occupancyPossible", FIT (possible_percent), GN_OCCUPANCY_UNKNOWN },
  { "$limitedByHardware", FIT (limit), GN_OCCUPANCY_HARDWARE },
  LIMIT ("Registers", GN_OCCUPANCY_REGISTERS),
  LIMIT ("ScalarRegisters", GN_OCCUPANCY_SCALAR_REGISTERS),
  LIMIT ("Lds", GN_OCCUPANCY_LDS),
  LIMIT ("GroupSize", GN_OCCUPANCY_GROUP_SIZE),
  LIMIT ("Grid", GN_OCCUPANCY_GRID),
};

/* A derived variable, worked out on first use. Its value lives in a scope of its own. */
typedef struct
{
  GnFormulaScope *scope;
  GnValue value;
  GError *error;
} Variable;

struct _GnWorkloadScope
{
  GnWorkload *workload;
  GArray *rows;
  GnNormalization normalization;
  GnFormulaScope *scope;
  const char *pass;      /* (nullable): of the formula at hand */
  gboolean *is_left_out; /* (nullable): for each row, whether it lacks a counter of that formula */
  Variable variables[G_N_ELEMENTS (derived)];
  GArray *fits; /* (nullable): GnLaunchFit, worked out on first use */
};

const char *
gn_normalization_get_unit (GnNormalization normalization)
{
  return normalizations[normalization].unit;
}

static gboolean
read_column (GnWorkloadScope *self, const GnCounterPass *pass, const char *name, GnValue *value)
{
  value->kind = GN_VALUE_COLUMN;
  if (pass == gn_workload_get_pass (self->workload, NULL))
    return gn_workload_read (self->workload, name, self->rows, value->column);
  return pass != NULL &&
         gn_counter_pass_read (pass, name, (const guint32 *) (gconstpointer) self->rows->data,
                               self->rows->len, value->column);
}

/* Returns: (transfer full) (nullable): the pass X, if @name is its accumulator: that is called
 * X_ACCUM or, within the pass, by its plain name. Panels and workloads use either. */
static char *
find_accumulated (const char *pass_name, const char *name)
{
  if (g_str_has_suffix (name, GN_ACCUMULATOR_SUFFIX))
    return g_strndup (name, strlen (name) - strlen (GN_ACCUMULATOR_SUFFIX));
  return strcmp (name, GN_ACCUMULATOR) == 0 ? g_strdup (pass_name) : NULL;
}

static void
set_missing (GnWorkloadScope *self, const char *pass_name, const char *name, GError **error)
{
  const GnCounterPass *pass = gn_workload_get_pass (self->workload, pass_name);

  if (pass == NULL && !gn_workload_is_merged (self->workload))
    g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                 _ ("The workload has no usable %s.csv, for the counter %s"), pass_name, name);
  else
    g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                 _ ("The counter %s is not in %s.csv"), name,
                 gn_counter_pass_get_name (
                     pass != NULL ? pass : gn_workload_get_pass (self->workload, NULL)));
}

static gboolean
look_up_accumulator (GnWorkloadScope *self, const char *pass_name, GnValue *value, GError **error)
{
  const GnCounterPass *pass = gn_workload_get_pass (self->workload, pass_name);
  g_autofree char *long_name = g_strconcat (pass_name, GN_ACCUMULATOR_SUFFIX, NULL);

  /* Among the main pass's columns, one under the plain name could be that of any pass. */
  if (read_column (self, pass, GN_ACCUMULATOR, value) ||
      read_column (self, pass, long_name, value) ||
      read_column (self, gn_workload_get_pass (self->workload, NULL), long_name, value))
    return TRUE;
  set_missing (self, pass_name, gn_workload_is_merged (self->workload) ? long_name : GN_ACCUMULATOR,
               error);
  return FALSE;
}

static gboolean
look_up_counter (GnWorkloadScope *self, const char *pass_name, const char *name, GnValue *value,
                 GError **error)
{
  const GnCounterPass *pass = gn_workload_get_pass (self->workload, pass_name);
  g_autofree char *accumulated = find_accumulated (pass_name, name);

  if (accumulated != NULL)
    return read_column (self, pass, name, value) ||
           look_up_accumulator (self, accumulated, value, error);

  /* A pass without a file of its own may be among the main one's columns. */
  if (read_column (self, pass != NULL ? pass : gn_workload_get_pass (self->workload, NULL), name,
                   value))
    return TRUE;
  set_missing (self, pass_name, name, error);
  return FALSE;
}

static gboolean
look_up_peak (GnWorkloadScope *self, const char *key, GnValue *value, GError **error)
{
  g_autofree char *name = g_strndup (key, strlen (key) - strlen (PEAK_SUFFIX));

  value->kind = GN_VALUE_NUMBER;
  value->number = gn_workload_get_peak (self->workload, GN_NONE, name);
  if (!isnan (value->number))
    return TRUE;
  g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
               _ ("roofline.csv does not give %s"), name);
  return FALSE;
}

static gboolean
look_up_fact (GnWorkloadScope *self, const char *key, GnValue *value, GError **error)
{
  value->number = gn_workload_get_number (self->workload, key);
  value->text = strcmp (key, "normUnit") == 0 ? gn_normalization_get_unit (self->normalization)
                                              : gn_workload_get_fact (self->workload, key);
  value->kind = isnan (value->number) ? GN_VALUE_TEXT : GN_VALUE_NUMBER;
  if (value->kind == GN_VALUE_NUMBER || value->text != NULL)
    return TRUE;

  g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
               _ ("sysinfo.csv does not give %s"),
               strcmp (key, "hbmBandwidth") == 0 ? "hbm_bw" : key);
  return FALSE;
}

static gboolean
look_up_stored_cb (const char *name, GnValue *value, gpointer data, GError **error)
{
  return *name == '$' ? look_up_fact (data, name + 1, value, error)
                      : look_up_counter (data, NULL, name, value, error);
}

static gboolean
evaluate (GnFormulaScope *scope, const char *text, GnValue *result, GError **error)
{
  g_autoptr (GnFormula) formula = gn_formula_parse (text, error);

  return formula != NULL && gn_formula_evaluate (formula, scope, result, error);
}

static gboolean
look_up_derived (GnWorkloadScope *self, guint index, GnValue *value, GError **error)
{
  Variable *variable = &self->variables[index];
  const char *formula = derived[index].formula;

  if (variable->scope == NULL)
    {
      variable->scope = gn_formula_scope_new (self->rows->len, look_up_stored_cb, self);
      evaluate (variable->scope,
                formula != NULL ? formula : normalizations[self->normalization].formula,
                &variable->value, &variable->error);
    }
  if (variable->error != NULL)
    {
      g_propagate_error (error, g_error_copy (variable->error));
      return FALSE;
    }

  value->kind = variable->value.kind;
  value->number = variable->value.number;
  if (value->kind == GN_VALUE_COLUMN)
    memcpy (value->column, variable->value.column, self->rows->len * sizeof (double));
  return TRUE;
}

static gboolean
look_up_fit (GnWorkloadScope *self, guint index, GnValue *value, GError **error)
{
  gboolean is_verdict = fit_columns[index].offset == FIT (limit);
  gboolean is_known = self->rows->len == 0;
  GnOccupancyLimit limit = fit_columns[index].limit;
  const char *missing =
      gn_occupancy_find_missing (self->workload, is_verdict ? GN_OCCUPANCY_UNKNOWN : limit);

  /* What a limit allows is counted in workgroups. */
  if (missing == NULL && fit_columns[index].offset == FIT (allowed_percent[limit]))
    missing = gn_occupancy_find_missing (self->workload, GN_OCCUPANCY_GROUP_SIZE);
  if (missing != NULL && !look_up_stored_cb (missing, value, self, error))
    return FALSE;
  if (self->fits == NULL)
    self->fits = gn_occupancy_fit_launches (self->workload, self->rows);
  if (self->fits == NULL)
    {
      g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                   _ ("What limits occupancy is not known for the architecture “%s”"),
                   gn_workload_get_architecture (self->workload));
      return FALSE;
    }

  value->kind = GN_VALUE_COLUMN;
  for (guint i = 0; i < self->fits->len; i++)
    {
      const GnLaunchFit *fit = &g_array_index (self->fits, GnLaunchFit, i);

      if (is_verdict)
        value->column[i] =
            fit->limit != GN_OCCUPANCY_UNKNOWN ? (double) (fit->limit == limit) : NAN;
      else
        value->column[i] = G_STRUCT_MEMBER (double, fit, fit_columns[index].offset);
      is_known = is_known || !isnan (value->column[i]);
    }
  if (!is_known)
    g_set_error_literal (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                         _ ("The sizes recorded for these dispatches are incomplete, as when the "
                            "profiler leaves out dynamic LDS"));
  return is_known;
}

static gboolean
look_up (GnWorkloadScope *self, const char *name, GnValue *value, GError **error)
{
  if (*name != '$')
    return look_up_counter (self, self->pass, name, value, error);
  for (guint i = 0; i < G_N_ELEMENTS (derived); i++)
    if (strcmp (derived[i].name, name) == 0)
      return look_up_derived (self, i, value, error);
  for (guint i = 0; i < G_N_ELEMENTS (fit_columns); i++)
    if (strcmp (fit_columns[i].name, name) == 0)
      return look_up_fit (self, i, value, error);
  if (g_str_has_suffix (name, PEAK_SUFFIX))
    return look_up_peak (self, name + 1, value, error);
  return look_up_fact (self, name + 1, value, error);
}

static gboolean
look_up_cb (const char *name, GnValue *value, gpointer data, GError **error)
{
  GnWorkloadScope *self = data;

  if (!look_up (self, name, value, error))
    return FALSE;
  if (self->is_left_out != NULL && value->kind == GN_VALUE_COLUMN)
    for (guint i = 0; i < self->rows->len; i++)
      value->column[i] = self->is_left_out[i] ? NAN : value->column[i];
  return TRUE;
}

/* Otherwise the two sums of SUM (a) / SUM (b) could be over different dispatches. */
static gboolean
leave_out_incomplete_rows (GnWorkloadScope *self, const GnFormula *formula, GError **error)
{
  g_autoptr (GPtrArray) names = gn_formula_list_names (formula);
  g_autofree double *column = g_new (double, self->rows->len);

  memset (self->is_left_out, 0, self->rows->len * sizeof (gboolean));
  for (guint i = 0; i < names->len; i++)
    {
      const char *name = g_ptr_array_index (names, i);
      GnValue value = { .column = column };
      guint n_missing = 0;

      if (!look_up (self, name, &value, error))
        return FALSE;
      for (guint row = 0; row < self->rows->len && value.kind == GN_VALUE_COLUMN; row++)
        if (isnan (column[row]))
          {
            self->is_left_out[row] = TRUE;
            n_missing++;
          }
      if (n_missing == self->rows->len)
        {
          g_set_error (error, GN_FORMULA_ERROR, GN_FORMULA_ERROR_UNKNOWN_NAME,
                       _ ("None of these dispatches has a value for %s"), name);
          return FALSE;
        }
    }
  return TRUE;
}

GnWorkloadScope *
gn_workload_scope_new (GnWorkload *workload, GArray *rows, GnNormalization normalization)
{
  GnWorkloadScope *self = g_new0 (GnWorkloadScope, 1);

  self->workload = g_object_ref (workload);
  self->rows = g_array_ref (rows);
  self->normalization = normalization;
  self->scope = gn_formula_scope_new (rows->len, look_up_cb, self);
  if (rows->len > 0 && gn_workload_has_gaps (workload))
    self->is_left_out = g_new0 (gboolean, rows->len);
  return self;
}

void
gn_workload_scope_free (GnWorkloadScope *self)
{
  for (guint i = 0; i < G_N_ELEMENTS (derived); i++)
    {
      g_clear_pointer (&self->variables[i].scope, gn_formula_scope_free);
      g_clear_error (&self->variables[i].error);
    }
  gn_formula_scope_free (self->scope);
  g_clear_pointer (&self->fits, g_array_unref);
  g_free (self->is_left_out);
  g_array_unref (self->rows);
  g_object_unref (self->workload);
  g_free (self);
}

gboolean
gn_workload_scope_evaluate (GnWorkloadScope *self, const char *formula, const char *pass,
                            GnValue *result, GError **error)
{
  g_autoptr (GnFormula) parsed = gn_formula_parse (formula, error);

  if (parsed == NULL)
    return FALSE;
  self->pass = pass;
  if (self->is_left_out != NULL && !leave_out_incomplete_rows (self, parsed, error))
    return FALSE;
  return gn_formula_evaluate (parsed, self->scope, result, error);
}
