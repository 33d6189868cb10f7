#include "config.h"

#include "views/gn-scaling-view.h"

#include <glib/gi18n.h>

#include "views/gn-scaling-forecast.h"
#include "views/gn-scaling-routines.h"
#include "views/gn-scaling-times.h"

struct _GnScalingView
{
  GnSelectView parent_instance;
};

G_DEFINE_TYPE (GnScalingView, gn_scaling_view, GN_TYPE_SELECT_VIEW)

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
          g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                               _ ("expected a number of cores for each run, such as 16,32,64"));
          return NULL;
        }
      g_array_append_val (counts, count);
    }
  return g_steal_pointer (&counts);
}

static gboolean
check_cores (const char *text, GError **error)
{
  g_autoptr (GArray) counts = parse_cores (text, error);

  return counts != NULL;
}

/* In the order of GnScalingQuantity. */
static const GnChoice quantities[] = {
  { "all", N_ ("All") },
  { "time", N_ ("Time") },
  { "speedup", N_ ("Speedup") },
  { "efficiency", N_ ("Efficiency") },
  { NULL },
};

const GnChoice gn_scaling_kind_choices[] = {
  { "unstated", N_ ("Not Stated") },
  { "strong", N_ ("Strong") },
  { "weak", N_ ("Weak") },
  { NULL },
};

static const GnOption options[] = {
  { "counter", GN_OPTION_TEXT, N_ ("Counter"),
    N_ ("The phase of the run, or “all”; by default WFN_OPT, else the longest"), "NAME",
    GN_OPTION_IN_TOOLBAR },
  { "part", GN_OPTION_TEXT, N_ ("Class"), N_ ("Only the time of this class"), "CLASS",
    GN_OPTION_IN_TOOLBAR },
  { "kind", GN_OPTION_CHOICE, N_ ("Scaling"),
    N_ ("Strong keeps the problem’s size, and weak grows it with the cores; until you say, strong "
        "is assumed"),
    NULL, GN_OPTION_IN_TOOLBAR, gn_scaling_kind_choices },
  { "strong", GN_OPTION_FLAG, N_ ("Strong Scaling"), N_ ("All runs solve the same problem"),
    .place = GN_OPTION_NO_CONTROL },
  { "weak", GN_OPTION_FLAG, N_ ("Weak Scaling"), N_ ("The problem grows with the cores"),
    .place = GN_OPTION_NO_CONTROL },
  { "against", GN_OPTION_TEXT, N_ ("Against"),
    N_ ("What the series varies: cores, or a numeric fact of the runs such as their size"), "FACT",
    GN_OPTION_IN_TOOLBAR },
  { "by-routine", GN_OPTION_FLAG, N_ ("By Routine"),
    N_ ("Rank the routines by the self time that they lose or, with a prediction, will take"),
    .place = GN_OPTION_IN_TOOLBAR },
  { "routine", GN_OPTION_TEXT, N_ ("Routine"), N_ ("Only the time of the routines with this name"),
    "NAME", GN_OPTION_NO_CONTROL },
  { "self", GN_OPTION_FLAG, N_ ("Self"), N_ ("Leave out what that routine calls"),
    .place = GN_OPTION_IN_TOOLBAR },
  { "predict", GN_OPTION_NUMBER, N_ ("Predict At"),
    N_ ("Predict the time on this many cores, or at this value of the fact"), "N",
    GN_OPTION_IN_TOOLBAR, .min = 1e-9, .max = 1e15 },
  { "fits", GN_OPTION_FLAG, N_ ("List Fits"),
    N_ ("List the Amdahl fit and the model instead of the runs") },
  { "hide-fits", GN_OPTION_FLAG, N_ ("Hide Fits"),
    N_ ("Leave the fitted curves and their formulas out of the figure") },
  { "quantity", GN_OPTION_CHOICE, N_ ("Plot"), N_ ("What the figure plots against the cores"), NULL,
    GN_OPTION_IN_POPOVER, quantities },
  { "baseline", GN_OPTION_INTEGER, N_ ("Baseline"),
    N_ ("The run that the others are compared with; by default the first"), "RUN" },
  { "cores", GN_OPTION_TEXT, N_ ("Cores"),
    N_ ("The cores of each run, in order; an empty item keeps what the file says"), "A,B,…",
    .check = check_cores },
};

static GnScalingPoint *
point_at (const GnScalingSeries *series, guint index)
{
  return &g_array_index (series->points, GnScalingPoint, index);
}

static gboolean
refuse_cores (GnRequest *request, guint n_given, guint n_runs, GError **error)
{
  g_autofree char *message = g_strdup_printf (
      _ ("The list of cores needs one item for each run: it has %u instead of %u."), n_given,
      n_runs);

  if (!gn_request_is_forgiving (request))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION, message);
      return FALSE;
    }
  gn_result_add_note (request->result, "%s", message);
  return TRUE;
}

/* The list may count all the picked runs, or only those that have a row. */
static gboolean
apply_cores (GnView *self, GnRequest *request, GnScalingSeries *series, GError **error)
{
  const char *text = gn_options_get_text (self, "cores");
  g_autoptr (GArray) counts = parse_cores (text != NULL ? text : "", error);
  guint n_picked = gn_run_set_get_n_picked (request->runs);

  if (counts == NULL || counts->len == 0)
    return counts != NULL;
  if (counts->len != series->points->len && counts->len != n_picked)
    return refuse_cores (request, counts->len, series->points->len, error);

  for (guint row = 0, position = 0; row < series->points->len; row++, position++)
    {
      GnScalingPoint *point = point_at (series, row);

      while (counts->len == n_picked &&
             gn_run_set_get_picked (request->runs, position) != point->entry)
        position++;
      if (g_array_index (counts, guint64, position) > 0)
        point->cores = g_array_index (counts, guint64, position);
    }
  return TRUE;
}

static gboolean
choose_baseline (GnView *self, GnRequest *request, GnScalingSeries *series, GError **error)
{
  GnOffer *offer = gn_offer_new ();
  guint index;

  for (guint i = 0; i < series->points->len; i++)
    {
      g_autofree char *number = g_strdup_printf ("%u", point_at (series, i)->entry->number);

      gn_offer_add (offer, number, point_at (series, i)->entry->label);
    }
  index = gn_view_choose_baseline (self, request, offer, error);
  if (index == GN_NONE)
    return FALSE;

  /* A run that is picked twice is offered once. */
  for (guint i = series->points->len; i-- > 0;)
    if (point_at (series, i)->entry->number ==
        g_ascii_strtoull (offer->values->pdata[index], NULL, 10))
      series->baseline = point_at (series, i);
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
static GnOffer *
offer_facts (const GnScalingSeries *series)
{
  g_autoptr (GHashTable) first_runs = g_hash_table_new (g_str_hash, g_str_equal);
  GnOffer *offer = gn_offer_new ();

  gn_offer_add (offer, "cores", _ ("Cores"));
  for (guint i = 0; i < series->points->len; i++)
    {
      GnRun *run = point_at (series, i)->entry->run;
      guint n_facts;
      const GnFact *facts = gn_run_get_facts (run, &n_facts);

      for (guint j = 0; j < n_facts; j++)
        {
          GnRun *first = g_hash_table_lookup (first_runs, facts[j].key);
          double value = read_fact (run, facts[j].key);

          if (!isnan (value) && first == NULL)
            g_hash_table_insert (first_runs, facts[j].key, run);
          else if (!isnan (value) && value != read_fact (first, facts[j].key))
            gn_offer_add (offer, facts[j].key, NULL);
        }
    }
  return offer;
}

static gboolean
choose_against (GnView *self, GnRequest *request, GnScalingSeries *series, GError **error)
{
  GnOffer *offer = offer_facts (series);
  guint index = gn_view_choose (self, request, "against", offer, 0, error);

  if (index == GN_NONE)
    return FALSE;
  if (offer->values->len < 2)
    gn_result_hide_option (request->result, "against");
  series->against = index > 0 ? offer->values->pdata[index] : NULL;
  for (guint i = 0; i < series->points->len; i++)
    {
      GnScalingPoint *point = point_at (series, i);

      point->x = index > 0 ? read_fact (point->entry->run, series->against) : point->cores;
    }
  return TRUE;
}

static void
add_notes (GnRequest *request, const GnScalingSeries *series)
{
  GnResult *result = request->result;
  guint n_left_out = gn_run_set_get_n_picked (request->runs) - series->points->len;
  guint n_unknown = 0, n_unfinished = 0;

  for (guint i = 0; i < series->points->len; i++)
    {
      n_unknown += isnan (point_at (series, i)->x) != 0;
      n_unfinished += !gn_run_is_complete (point_at (series, i)->entry->run);
    }

  if (series->points->len == 1)
    gn_result_add_note (result, _ ("Scaling needs two or more runs to compare."));
  if (n_left_out > 0)
    gn_result_add_note (result,
                        ngettext ("%u run has no time for %s, and is left out.",
                                  "%u runs have no time for %s, and are left out.", n_left_out),
                        n_left_out, series->subject);
  if (n_unfinished > 0)
    gn_result_add_note (result,
                        ngettext ("%u run is unfinished, so its time may be too short.",
                                  "%u runs are unfinished, so their times may be too short.",
                                  n_unfinished),
                        n_unfinished);
  if (n_unknown > 0 && series->against != NULL)
    gn_result_add_note (result,
                        ngettext ("%u run has no number for %s, and is not drawn.",
                                  "%u runs have no number for %s, and are not drawn.", n_unknown),
                        n_unknown, series->against);
  else if (n_unknown > 0)
    gn_result_add_note (result,
                        ngettext ("%u run does not state its cores. Give them in the Cores option "
                                  "(--cores).",
                                  "%u runs do not state their cores. Give them in the Cores option "
                                  "(--cores).",
                                  n_unknown),
                        n_unknown);
}

/* By its cores, unless they do not tell it from the other runs. */
static char *
describe_baseline (const GnScalingSeries *series)
{
  const GnScalingPoint *baseline = series->baseline;
  guint n_alike = 0;

  for (guint i = 0; i < series->points->len; i++)
    n_alike += point_at (series, i)->x == baseline->x;
  if (n_alike != 1)
    return g_strdup_printf (_ ("“%s”"), baseline->entry->label);
  return gn_scaling_series_name_x (series, baseline->x);
}

static gboolean
has_repeats (const GnScalingSeries *series)
{
  for (guint i = 0; i < series->points->len; i++)
    for (guint j = 0; j < i; j++)
      if (point_at (series, i)->x == point_at (series, j)->x)
        return TRUE;
  return FALSE;
}

static const char *
name_kind (const GnScalingSeries *series)
{
  if (series->against != NULL)
    return _ ("Scaling");
  return series->is_weak ? _ ("Weak scaling") : _ ("Strong scaling");
}

static char *
describe_series (const GnScalingSeries *series)
{
  g_autofree char *baseline = describe_baseline (series);

  if (series->against != NULL)
    /* Translators: what was timed, and a fact such as "size" */
    return g_strdup_printf (_ ("%s against %s"), series->subject, series->against);
  /* Translators: what was timed, and the run that the others are compared with */
  return g_strdup_printf (series->is_weak ? _ ("%s relative to %s, assuming equal work per core")
                                          : _ ("%s relative to %s, assuming one problem size"),
                          series->subject, baseline);
}

static void
set_titles (GnResult *result, const GnScalingSeries *series)
{
  g_autofree char *about = describe_series (series);
  g_autoptr (GPtrArray) fits = gn_forecast_describe (series, TRUE);
  g_autoptr (GPtrArray) captions = gn_forecast_describe (series, FALSE);
  g_autoptr (GString) subtitle = g_string_new (about);

  if (has_repeats (series))
    g_string_printf (subtitle, _ ("%s; the line follows the mean time"), about);
  for (guint i = 0; i < fits->len && !series->hides_fits; i++)
    g_string_append_printf (subtitle, ". %s", (const char *) fits->pdata[i]);
  gn_chart_set_titles (gn_result_get_chart (result), name_kind (series), subtitle->str);
  gn_table_add_caption (gn_result_get_table (result), about);
  for (guint i = 0; i < captions->len; i++)
    gn_table_add_caption (gn_result_get_table (result), captions->pdata[i]);
}

static void
show_runs (GnView *self, GnResult *result, const GnScalingSeries *series)
{
  g_autoptr (GnTable) table = gn_scaling_series_make_table (series);
  g_autofree char *refusal = gn_forecast_explain_refusal (series);
  gboolean lists_fits = gn_options_get_flag (self, "fits");
  GnScalingQuantity quantity =
      series->against != NULL ? GN_SCALING_TIME : gn_options_get_choice (self, "quantity");

  gn_result_take_table (result,
                        lists_fits ? gn_forecast_make_table (series) : g_object_ref (table));
  gn_result_take_chart (result, gn_scaling_series_make_chart (series, quantity, table));
  set_titles (result, series);
  if (lists_fits)
    gn_result_unlink_table (result);
  if (refusal != NULL)
    gn_result_add_note (result, "%s", refusal);
  else if (lists_fits && series->forecast.model_status != GN_FIT_OK)
    {
      g_autoptr (GPtrArray) lines = gn_forecast_describe (series, FALSE);

      gn_result_add_note (result, "%s.", (const char *) lines->pdata[lines->len - 1]);
    }
}

static gboolean
show_routines (GnRequest *request, const GnScalingSeries *series, GError **error)
{
  g_autofree char *where = gn_scaling_series_name_x (
      series,
      isnan (series->target) ? g_array_index (series->means, GnScalingPoint, 0).x : series->target);
  g_autofree char *subtitle = NULL;

  if (!gn_scaling_routines_show (series, request->result, request->cancellable, error))
    return FALSE;

  /* Translators: what was timed, and a number of cores */
  if (!isnan (series->target))
    subtitle = g_strdup_printf (_ ("Self %s, by what is predicted for %s"), series->subject, where);
  else if (series->is_weak || series->against != NULL)
    subtitle = g_strdup_printf (_ ("Self %s, by growth from %s"), series->subject, where);
  else
    subtitle = g_strdup_printf (_ ("Self %s, by excess over a perfect speedup from %s"),
                                series->subject, where);
  gn_result_set_titles (request->result, name_kind (series), subtitle);
  gn_result_hide_option (request->result, "quantity");
  gn_result_hide_option (request->result, "baseline");
  gn_result_hide_option (request->result, "fits");
  return TRUE;
}

static gboolean
check_kind (GnView *self, GError **error)
{
  GnScalingKind kind = gn_scaling_view_get_kind (self);

  if (!gn_options_get_flag (self, kind == GN_SCALING_WEAK ? "strong" : "weak"))
    return TRUE;
  g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                       _ ("Scaling is either strong or weak, not both"));
  return FALSE;
}

static void
keep_limit (GnResult *result, const GnScalingSeries *series)
{
  const GnScalingPoint *limit = gn_scaling_find_limit (series->means, series->baseline);
  GnScalingPoint *copy = limit != NULL ? g_new (GnScalingPoint, 1) : NULL;

  if (copy != NULL)
    *copy = *limit;
  g_object_set_data_full (G_OBJECT (result), "gn-limit", copy, g_free);
}

static gboolean
gn_scaling_view_compute (GnView *self, GnRequest *request, GError **error)
{
  g_auto (GnScalingSeries) series = {
    .points = g_array_new (FALSE, FALSE, sizeof (GnScalingPoint)),
    .is_weak = gn_scaling_view_get_kind (self) == GN_SCALING_WEAK,
    .hides_fits = gn_options_get_flag (self, "hide-fits"),
    .target = gn_options_get_number (self, "predict", NAN),
  };
  gboolean is_strict = !gn_request_is_forgiving (request);
  gboolean by_routine, can_rank;

  if ((is_strict && !check_kind (self, error)) ||
      !gn_scaling_collect_times (GN_SELECT_VIEW (self), request, &series, error) ||
      !apply_cores (self, request, &series, error) ||
      !choose_against (self, request, &series, error) ||
      !choose_baseline (self, request, &series, error))
    return FALSE;

  for (guint i = 0; i < series.points->len; i++)
    gn_scaling_compare (point_at (&series, i), series.baseline, series.is_weak);
  series.means = gn_scaling_average (series.points, series.baseline, series.is_weak);
  series.forecast = gn_forecast_make (&series, series.means);
  if (series.against == NULL)
    keep_limit (request->result, &series);
  else
    gn_result_hide_option (request->result, "quantity");
  add_notes (request, &series);

  by_routine = gn_options_get_flag (self, "by-routine") && series.routine == NULL;
  can_rank = series.profiles != NULL && series.means->len > 1;
  if (is_strict && ((by_routine && !can_rank) ||
                    (series.profiles == NULL && gn_options_is_set (GN_OPTIONS (self), "routine"))))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ ("Routines need call trees from two or more core counts, and no "
                              "--counter or --part"));
      return FALSE;
    }
  if (by_routine && can_rank)
    return show_routines (request, &series, error);
  show_runs (self, request->result, &series);
  return TRUE;
}

static void
gn_scaling_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  GnTable *table = gn_result_get_table (result);
  guint name = gn_table_find_column (table, "name"), run = gn_table_find_column (table, "run");
  guint32 row = name != GN_NONE && mark.item == GN_NONE && mark.group < GN_SCALING_MAX_DRAWN
                    ? mark.group
                    : mark.item;

  if (gn_options_is_set (GN_OPTIONS (self), "routine"))
    g_object_set (
        gn_links_add (links, GN_LINK_BACK, gn_options_copy (self), GN_NONE, _ ("All Routines")),
        "routine", NULL, "self", FALSE, NULL);
  if (row >= gn_table_get_n_rows (table))
    return;

  if (name != GN_NONE)
    {
      const char *routine = gn_table_get_cell (table, row, name).text;
      g_autofree char *shown = gn_table_format_cell (table, row, name);

      g_object_set (gn_links_add (links, GN_LINK_CLICK, gn_options_copy (self), GN_NONE,
                                  _ ("Scaling of %s"), shown),
                    "routine", routine, "self", TRUE, NULL);
    }
  else if (run != GN_NONE && !isnan (gn_table_get_cell (table, row, run).number))
    {
      g_autofree char *number = gn_table_format_cell (table, row, run);

      gn_options_parse (gn_links_add (links, GN_LINK_MENU, gn_options_copy (self), GN_NONE,
                                      _ ("Use as Baseline")),
                        "baseline", number, NULL);
    }
}

static void
gn_scaling_view_class_init (GnScalingViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->command = "scaling";
  view_class->summary = N_ ("Compare time, speedup and efficiency across numbers of cores");
  view_class->examples = "gnomon-cli scaling runs/ --counter all -o scaling.pdf\n"
                         "gnomon-cli scaling runs/ --part Communications --baseline 2\n"
                         "gnomon-cli scaling a.json b.json c.json --weak --cores 8,27,64\n"
                         "gnomon-cli scaling runs/ --weak --predict 4096 --by-routine\n"
                         "gnomon-cli scaling runs/ --against size --routine solve --fits";
  view_class->min_runs = 2;
  view_class->compute = gn_scaling_view_compute;
  view_class->link = gn_scaling_view_link;
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static void
gn_scaling_view_init (GnScalingView *self)
{
}

GnScalingKind
gn_scaling_view_get_kind (GnView *self)
{
  if (gn_options_get_choice (self, "kind") != GN_SCALING_UNSTATED)
    return gn_options_get_choice (self, "kind");
  if (gn_options_get_flag (self, "weak"))
    return GN_SCALING_WEAK;
  return gn_options_get_flag (self, "strong") ? GN_SCALING_STRONG : GN_SCALING_UNSTATED;
}

const GnScalingPoint *
gn_scaling_result_get_limit (GnResult *result)
{
  return g_object_get_data (G_OBJECT (result), "gn-limit");
}
