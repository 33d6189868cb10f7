#include "config.h"

#include "views/scaling/gn-scaling-setup.h"

#include <glib/gi18n.h>

#include "model/breakdown/gn-offload.h"
#include "views/scaling/gn-scaling-options.h"
#include "views/scaling/gn-scaling-times.h"

/* Returns: (transfer full) (nullable) (element-type guint64): 0 for an item left empty */
static GArray *
parse_cores (const char *text, GError **error)
{
  g_auto (GStrv) items = g_strsplit (text, ",", -1);
  g_autoptr (GArray) counts = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (char **item = items; *item != NULL; item++)
    {
      guint64 count = 0;

      if (*g_strstrip (*item) != '\0' &&
          !g_ascii_string_to_unsigned (*item, 10, 1, G_MAXUINT32, &count, NULL))
        {
          gn_refuse_value (error, _ ("expected a number of cores for each run, such as 16,32,64"));
          return NULL;
        }
      g_array_append_val (counts, count);
    }
  return g_steal_pointer (&counts);
}

gboolean
gn_scaling_check_cores (const char *text, GError **error)
{
  g_autoptr (GArray) counts = parse_cores (text, error);

  return counts != NULL;
}

static gboolean
refuse_cores (GnRequest *request, guint n_given, guint n_runs, GError **error)
{
  g_autofree char *message = g_strdup_printf (
      _ ("The list of cores needs one item for each run: it has %u instead of %u."), n_given,
      n_runs);

  return gn_request_refuse (request, message, error);
}

/* The list may count all the picked runs, or only those that have a row. */
static gboolean
apply_cores (GnView *self, GnRequest *request, GnScalingStudy *study, GError **error)
{
  const char *text = gn_options_get_text (self, "cores");
  g_autoptr (GArray) counts = parse_cores (text != NULL ? text : "", error);
  guint n_picked = gn_run_set_get_n_picked (request->runs);

  if (counts == NULL || counts->len == 0)
    return counts != NULL;
  if (counts->len != study->points->len && counts->len != n_picked)
    return refuse_cores (request, counts->len, study->points->len, error);

  for (guint row = 0, position = 0; row < study->points->len; row++, position++)
    {
      GnScalingPoint *point = gn_scaling_point_at (study->points, row);

      while (counts->len == n_picked &&
             gn_run_set_get_picked (request->runs, position) != point->entry)
        position++;
      if (g_array_index (counts, guint64, position) > 0)
        point->cores = g_array_index (counts, guint64, position);
    }
  return TRUE;
}

/* On equal cores, that is no weak series, and a speedup between them would mean nothing. */
static gboolean
has_several_problems (const GnScalingStudy *study)
{
  g_autoptr (GHashTable) problems = g_hash_table_new (g_double_hash, g_double_equal);

  for (guint i = 0; i < study->points->len && study->against == NULL; i++)
    {
      GnScalingPoint *point = gn_scaling_point_at (study->points, i);
      const char *problem = gn_run_get_fact (point->entry->run, GN_FACT_PROBLEM);
      const char *other = g_hash_table_lookup (problems, &point->x);

      if (problem != NULL && other != NULL && !g_str_equal (problem, other))
        return TRUE;
      g_hash_table_insert (problems, &point->x, (char *) problem);
    }
  return FALSE;
}

/* By default it is the first run whose time is whole. */
static gboolean
choose_baseline (GnView *self, GnRequest *request, GnScalingStudy *study, GError **error)
{
  GnChoices *choices = gn_choices_new ();
  guint usual = GN_NONE, index;

  for (guint i = 0; i < study->points->len; i++)
    {
      const GnScalingPoint *point = gn_scaling_point_at (study->points, i);
      g_autofree char *number = g_strdup_printf ("%u", point->entry->number);

      gn_choices_add (choices, number, point->entry->label);
      if (usual == GN_NONE && gn_scaling_study_trusts (study, point))
        usual = point->entry->number;
    }
  index = gn_view_choose_baseline (self, request, choices, usual, error);
  if (index == GN_NONE)
    return FALSE;
  if (gn_options_get_flag (self, "own-baselines"))
    {
      gn_result_hide_option (request->result, "baseline");
      return TRUE;
    }
  if (!gn_view_is_given (self, "baseline") && gn_run_set_get_baseline (request->runs) == GN_NONE &&
      has_several_problems (study))
    {
      gn_result_hide_options (request->result, "baseline", "own-baselines", NULL);
      return TRUE;
    }

  /* A run that is picked twice is offered once. */
  for (guint i = study->points->len; i-- > 0;)
    if (gn_scaling_point_at (study->points, i)->entry->number ==
        g_ascii_strtoull (choices->values->pdata[index], NULL, 10))
      study->baseline = gn_scaling_point_at (study->points, i);
  return TRUE;
}

/* Returns: NaN unless the fact is a positive number, as a model takes its logarithm */
static double
read_fact (GnRun *run, const char *key)
{
  const char *text = gn_run_get_fact (run, key);
  char *end = NULL;
  double value = g_ascii_strtod (text != NULL ? text : "", &end);

  return isfinite (value) && value > 0 && *end == '\0' ? value : NAN;
}

/* The cores, and each numeric fact in which the runs differ. */
static GnChoices *
list_facts (const GnScalingStudy *study)
{
  g_autoptr (GHashTable) first_runs = g_hash_table_new (g_str_hash, g_str_equal);
  GnChoices *choices = gn_choices_new ();

  gn_choices_add (choices, "cores", _ ("Cores"));
  for (guint i = 0; i < study->points->len; i++)
    {
      GnRun *run = gn_scaling_point_at (study->points, i)->entry->run;
      guint n_facts;
      const GnFact *facts = gn_run_get_facts (run, &n_facts);

      for (guint j = 0; j < n_facts; j++)
        {
          GnRun *first = g_hash_table_lookup (first_runs, facts[j].key);
          double value = read_fact (run, facts[j].key);

          if (!isnan (value) && first == NULL)
            g_hash_table_insert (first_runs, facts[j].key, run);
          else if (!isnan (value) && value != read_fact (first, facts[j].key))
            gn_choices_add (choices, facts[j].key, NULL);
        }
    }
  return choices;
}

static gboolean
choose_against (GnView *self, GnRequest *request, GnScalingStudy *study, GError **error)
{
  GnChoices *choices = list_facts (study);
  /* An offload's payloads are no cores, and have no speedup. */
  gboolean has_payload =
      gn_run_get_payload (gn_scaling_point_at (study->points, 0)->entry->run) > 0;
  guint usual = has_payload ? gn_choices_find (choices, "size") : GN_NONE;
  guint index =
      gn_view_choose (self, request, "against", choices, usual != GN_NONE ? usual : 0, error);

  if (index == GN_NONE)
    return FALSE;
  if (choices->values->len < 2)
    gn_result_hide_option (request->result, "against");
  study->against = index > 0 ? choices->values->pdata[index] : NULL;
  for (guint i = 0; i < study->points->len; i++)
    {
      GnScalingPoint *point = gn_scaling_point_at (study->points, i);

      point->x = index > 0 ? read_fact (point->entry->run, study->against) : point->cores;
    }
  return TRUE;
}

gboolean
gn_scaling_set_up_study (GnView *self, GnRequest *request, GnScalingStudy *study, GError **error)
{
  g_autoptr (GArray) series = NULL;

  study->runs = g_object_ref (request->runs);
  study->points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint));
  study->hides_fits = gn_options_get_flag (self, "hide-fits");
  study->target = gn_options_get_number (self, "predict", NAN);
  if (!gn_scaling_collect_times (self, request, study, error) ||
      !apply_cores (self, request, study, error) || !choose_against (self, request, study, error) ||
      !choose_baseline (self, request, study, error) ||
      (series = gn_scaling_options_resolve (self, request, study->points, &study->kind, error)) ==
          NULL)
    return FALSE;

  gn_scaling_study_set_series (study, series);
  for (guint i = 0; i < study->series->len; i++)
    {
      GnScalingSeries *each = gn_scaling_study_get_series (study, i);

      each->forecast = gn_forecast_make (study, each->line);
    }
  if (study->series->len == 1 && study->baseline != NULL)
    gn_result_hide_option (request->result, "own-baselines");
  if (study->against != NULL || study->kind == GN_SCALING_UNKNOWN)
    gn_result_hide_option (request->result, "quantity");
  return TRUE;
}
