#include "config.h"

#include "views/scaling/gn-scaling-view.h"

#include <glib/gi18n.h>

#include "model/breakdown/gn-offload.h"
#include "model/gn-text.h"
#include "views/balance/gn-balance-view.h"
#include "views/breakdown/gn-stage-choice.h"
#include "views/gn-row-bars.h"
#include "views/scaling/gn-scaling-chart.h"
#include "views/scaling/gn-scaling-findings.h"
#include "views/scaling/gn-scaling-forecast.h"
#include "views/scaling/gn-scaling-options.h"
#include "views/scaling/gn-scaling-pop.h"
#include "views/scaling/gn-scaling-routines.h"
#include "views/scaling/gn-scaling-setup.h"

GN_DEFINE_VIEW_TYPE (GnScalingView, gn_scaling_view, GnSelectView, GN_TYPE_SELECT_VIEW)

static void
clear_result (GnScalingResult *self)
{
  gn_scaling_study_clear (&self->study);
  g_clear_pointer (&self->routines, g_ptr_array_unref);
}

GN_DEFINE_RESULT_TYPE (GnScalingResult, gn_scaling_result, clear_result)

/* In the order of GnScalingQuantity. */
static const GnChoice quantities[] = {
  { "all", N_ ("All") },
  { "time", N_ ("Time") },
  { "speedup", N_ ("Speedup") },
  { "efficiency", N_ ("Efficiency") },
  { NULL },
};

static const GnPiece cores_pieces[] = {
  { N_ ("Cores of Each Run"), GN_PIECE_FOR_EACH_RUN, .joiner = "," },
  { NULL },
};

static const GnOption options[] = {
  { "part", GN_OPTION_TEXT, N_ ("Class"), N_ ("Only the time of this class"), "CLASS",
    GN_OPTION_IN_TOOLBAR, .is_place = TRUE },
  { "against", GN_OPTION_TEXT, N_ ("Against"),
    N_ ("What the series varies: cores, or a numeric fact of the runs such as their size"), "FACT",
    GN_OPTION_IN_TOOLBAR },
  { "by-routine", GN_OPTION_FLAG, N_ ("By Routine"),
    N_ ("Rank the routines by the self time that they lose or, with a prediction, will take"),
    .place = GN_OPTION_IN_TOOLBAR, .is_place = TRUE },
  { "pop", GN_OPTION_FLAG, N_ ("Efficiencies"),
    N_ ("Give each run’s POP efficiencies: load balance, communication, and their product"),
    .place = GN_OPTION_IN_TOOLBAR, .is_place = TRUE },
  { "routine", GN_OPTION_TEXT, N_ ("Routine"), N_ ("Only the time of the routines with this name"),
    "NAME", GN_OPTION_NO_CONTROL, .is_place = TRUE },
  { "self", GN_OPTION_FLAG, N_ ("Self"), N_ ("Leave out what that routine calls"),
    .place = GN_OPTION_IN_TOOLBAR, .is_place = TRUE },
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
  { "own-baselines", GN_OPTION_FLAG, N_ ("A Baseline for Each Series"),
    N_ ("Compare each series with its own run on fewest cores") },
  { "cores", GN_OPTION_TEXT, N_ ("Cores"),
    N_ ("The cores of each run, in order; an empty item keeps what the file says"), "A,B,…",
    .check = gn_scaling_check_cores, .is_premise = TRUE, .pieces = cores_pieces },
};

static void
add_notes (GnRequest *request, const GnScalingStudy *study)
{
  GnResult *result = request->result;
  guint n_left_out = gn_run_set_get_n_picked (request->runs) - study->points->len;
  guint n_unknown = 0, n_unfinished = 0;

  for (guint i = 0; i < study->points->len; i++)
    {
      n_unknown += isnan (gn_scaling_point_at (study->points, i)->x) != 0;
      n_unfinished += !gn_scaling_study_trusts (study, gn_scaling_point_at (study->points, i));
    }

  if (study->points->len == 1)
    gn_result_add_note (result, _ ("Scaling needs two or more runs to compare."));
  if (n_left_out > 0)
    gn_result_add_note (result,
                        ngettext ("%u run has no time for %s, and is left out.",
                                  "%u runs have no time for %s, and are left out.", n_left_out),
                        n_left_out, study->subject);
  if (n_unfinished > 0)
    gn_result_add_note (
        result,
        ngettext ("%u run is unfinished, so it has no speedup and is in no fit.",
                  "%u runs are unfinished, so they have no speedup and are in no fit.",
                  n_unfinished),
        n_unfinished);
  if (n_unknown > 0 && study->against != NULL)
    gn_result_add_note (result,
                        ngettext ("%u run has no number for %s, and is not drawn.",
                                  "%u runs have no number for %s, and are not drawn.", n_unknown),
                        n_unknown, study->against);
  else if (n_unknown > 0)
    gn_result_add_note (result,
                        ngettext ("%u run does not state its cores. Give them with --cores.",
                                  "%u runs do not state their cores. Give them with --cores.",
                                  n_unknown),
                        n_unknown);
}

/* By its cores, unless they do not tell it from the other runs. */
static char *
describe_baseline (const GnScalingStudy *study)
{
  const GnScalingPoint *baseline = gn_scaling_study_get_series (study, 0)->baseline;
  g_autofree char *where = gn_scaling_study_name_x (study, baseline->x);
  const GnScalingSeries *series = gn_scaling_study_get_series (study, baseline->series);
  guint n_alike = 0;

  if (study->baseline == NULL && study->series->len > 1)
    return g_strdup (_ ("the first run of each series"));
  for (guint i = 0; i < study->points->len; i++)
    n_alike += gn_scaling_point_at (study->points, i)->x == baseline->x;
  if (n_alike > 1 && series->name != NULL && !series->is_mixed && !baseline->entry->is_renamed)
    /* Translators: the name of a series of runs, and a number of cores */
    return g_strdup_printf (_ ("“%s” at %s"), series->name, where);
  if (n_alike != 1)
    return g_strdup_printf (_ ("“%s”"), baseline->entry->label);
  return g_steal_pointer (&where);
}

static const char *
name_kind (const GnScalingStudy *study)
{
  if (study->against != NULL || study->kind == GN_SCALING_UNKNOWN)
    return _ ("Scaling");
  return study->kind == GN_SCALING_WEAK ? _ ("Weak scaling") : _ ("Strong scaling");
}

static char *
describe_study (const GnScalingStudy *study)
{
  g_autofree char *baseline = describe_baseline (study);

  if (study->against != NULL)
    /* Translators: what was timed, and a fact such as "size" */
    return g_strdup_printf (_ ("%s against %s"), study->subject, study->against);
  if (study->kind == GN_SCALING_UNKNOWN)
    return g_strdup (study->subject);
  /* Translators: what was timed, and the run that the others are compared with */
  return g_strdup_printf (study->kind == GN_SCALING_WEAK
                              ? _ ("%s relative to %s, assuming equal work per core")
                              : _ ("%s relative to %s, assuming one problem size"),
                          study->subject, baseline);
}

static void
set_titles (GnResult *result, const GnScalingStudy *study)
{
  g_autofree char *about = describe_study (study);

  gn_chart_set_titles (gn_result_get_chart (result), name_kind (study), about);
  gn_table_add_caption (gn_result_get_table (result), about);
}

static void
describe_fits (GnResult *result, const GnScalingStudy *study, const GnScalingSeries *series,
               gboolean lists_fits)
{
  g_autoptr (GPtrArray) lines = gn_forecast_describe (study, series);
  g_autofree char *refusal = gn_forecast_explain_refusal (study, series);
  g_autofree char *note = NULL;

  /* Lone runs side by side are not meant to be fitted. */
  if (study->series->len > 1 && series->line->len == 1 && !lists_fits && isnan (study->target))
    return;
  for (guint i = 0; i < lines->len; i++)
    {
      g_autofree char *line = gn_scaling_series_prefix (series, lines->pdata[i]);

      gn_table_add_caption (gn_result_get_table (result), line);
    }
  if (refusal == NULL && lists_fits && series->forecast.model_status != GN_FIT_OK)
    refusal = g_strconcat (lines->pdata[lines->len - 1], ".", NULL);
  if (refusal == NULL)
    return;
  note = gn_scaling_series_prefix (series, refusal);
  gn_result_add_note (result, "%s", note);
}

static void
show_runs (GnView *self, GnResult *result, const GnScalingStudy *study)
{
  g_autoptr (GnTable) table = gn_scaling_study_make_table (study);
  gboolean lists_fits = gn_options_get_flag (self, "fits");
  GnScalingQuantity quantity =
      study->against != NULL ? GN_SCALING_TIME : gn_options_get_choice (self, "quantity");

  GN_SCALING_RESULT (result)->lists_runs = !lists_fits;
  gn_result_take_table (result, lists_fits ? gn_forecast_make_table (study) : g_object_ref (table));
  gn_result_take_chart (result, gn_scaling_chart_new (study, quantity, table));
  set_titles (result, study);
  if (lists_fits)
    gn_result_unlink_table (result);
  for (guint i = 0; i < study->series->len; i++)
    describe_fits (result, study, gn_scaling_study_get_series (study, i), lists_fits);
}

static gboolean
show_routines (GnRequest *request, const GnScalingStudy *study, GError **error)
{
  g_autofree char *subtitle = NULL;
  g_autofree char *where = NULL;

  if (!gn_scaling_routines_show (GN_SCALING_RESULT (request->result), request->cancellable, error))
    return FALSE;

  if (!isnan (study->target))
    where = gn_scaling_study_name_x (study, study->target);
  else if (study->series->len > 1)
    where = g_strdup (_ ("the first run of each series"));
  else
    where = gn_scaling_study_name_x (
        study, gn_scaling_point_at (gn_scaling_study_get_series (study, 0)->line, 0)->x);

  /* Translators: what was timed, and a number of cores */
  if (!isnan (study->target))
    subtitle = g_strdup_printf (_ ("Self %s, by what is predicted for %s"), study->subject, where);
  else if (!gn_scaling_study_is_strong (study))
    subtitle = g_strdup_printf (_ ("Self %s, by growth from %s"), study->subject, where);
  else
    subtitle = g_strdup_printf (_ ("Self %s, by excess over a perfect speedup from %s"),
                                study->subject, where);
  gn_result_set_titles (request->result, name_kind (study), subtitle);
  gn_result_hide_options (request->result, "quantity", "baseline", "own-baselines", "fits", "pop",
                          NULL);
  return TRUE;
}

static gboolean
show_pop (GnView *self, GnRequest *request, const GnScalingStudy *study, GError **error)
{
  g_autoptr (GArray) pops =
      gn_scaling_measure_pop (study, gn_options_get_list (self, "waiting"), request->cancellable);
  guint n_left_out = study->points->len - pops->len;
  /* Translators: %s is a metric or a counter */
  g_autofree char *subtitle = g_strdup_printf (
      _ ("Each rank’s work in %s; parallel efficiency is load balance × communication"),
      study->metric != NULL ? study->metric : study->stage);

  gn_result_take_rows (request->result, gn_scaling_pop_make_table (study, pops),
                       gn_scaling_pop_make_chart (study, pops));
  gn_result_set_titles (request->result, _ ("POP efficiencies"), subtitle);
  gn_result_hide_options (request->result, "scaling", "part", "rank", "reduce", "thread", "self",
                          "by-routine", "predict", "fits", "hide-fits", "quantity", "baseline",
                          "own-baselines", NULL);
  if (pops->len == 0 && !gn_request_falls_back (request))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ ("POP efficiencies need the times of several ranks, with MPI calls"));
      return FALSE;
    }
  if (n_left_out > 0)
    gn_result_add_note (
        request->result,
        ngettext ("%u run does not record the waiting of several ranks, and is left "
                  "out.",
                  "%u runs do not record the waiting of several ranks, and are left "
                  "out.",
                  n_left_out),
        n_left_out);
  return !g_cancellable_set_error_if_cancelled (request->cancellable, error);
}

static gboolean
gn_scaling_view_compute (GnView *self, GnRequest *request, GError **error)
{
  GnScalingStudy *study = &GN_SCALING_RESULT (request->result)->study;
  gboolean is_strict = !gn_request_falls_back (request);
  gboolean by_routine, can_rank = FALSE, has_mixed = FALSE;

  if (!gn_scaling_set_up_study (self, request, study, error))
    return FALSE;

  for (guint i = 0; i < study->series->len; i++)
    {
      can_rank |= study->profiles != NULL && gn_scaling_study_get_series (study, i)->line->len > 1;
      has_mixed |= gn_scaling_study_get_series (study, i)->is_mixed;
    }
  add_notes (request, study);
  if (has_mixed)
    gn_request_advise (request, gn_scaling_explain_mixed (), "--repeats");
  if (!gn_scaling_may_have_pop (study))
    gn_result_hide_option (request->result, "pop");
  if (gn_options_get_flag (self, "pop") && (is_strict || gn_scaling_may_have_pop (study)))
    return show_pop (self, request, study, error);

  gn_result_hide_option (request->result, "waiting");
  if (study->kind == GN_SCALING_UNKNOWN && study->against == NULL && study->points->len > 1)
    gn_request_advise (request,
                       gn_scaling_varies_cores (study->points)
                           ? gn_scaling_explain_unknown_kind ()
                           : _ ("These runs do not differ in their cores, so nothing tells that "
                                "they solve one problem. For speedups, say that the scaling is "
                                "strong."),
                       "--strong, --weak");

  by_routine = gn_options_get_flag (self, "by-routine") && study->routine == NULL;
  if (is_strict && ((by_routine && !can_rank) ||
                    (study->profiles == NULL && gn_options_is_set (GN_OPTIONS (self), "routine"))))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA,
                           _ ("Routines need call trees from two or more core counts, and no "
                              "--counter or --part"));
      return FALSE;
    }
  if (by_routine && can_rank)
    return show_routines (request, study, error);
  show_runs (self, request->result, study);
  return TRUE;
}

static void
gn_scaling_view_link (GnView *self, GnResult *base, GnMark mark, GPtrArray *links)
{
  GnScalingResult *result = GN_SCALING_RESULT (base);
  guint32 row =
      result->routines != NULL && mark.item == GN_NONE && mark.group < GN_SCALING_MAX_DRAWN
          ? mark.group
          : mark.item;

  if (gn_options_is_set (GN_OPTIONS (self), "routine"))
    g_object_set (
        gn_links_add (links, GN_LINK_BACK, gn_options_copy (self), GN_NONE, _ ("All Routines")),
        "routine", NULL, "self", FALSE, NULL);

  if (result->routines != NULL && row < result->routines->len)
    {
      g_autofree char *shown = gn_text_readable (result->routines->pdata[row]);

      g_object_set (gn_links_add (links, GN_LINK_CLICK, gn_options_copy (self), GN_NONE,
                                  _ ("Scaling of %s"), shown),
                    "routine", result->routines->pdata[row], "self", TRUE, NULL);
    }
  else if (result->lists_runs && row < result->study.points->len)
    {
      g_autofree char *number =
          g_strdup_printf ("%u", gn_scaling_point_at (result->study.points, row)->entry->number);

      g_object_set (gn_links_add (links, GN_LINK_MENU, gn_options_copy (self), GN_NONE,
                                  _ ("Use as Baseline")),
                    "baseline", number, "own-baselines", FALSE, NULL);
    }
}

/* The sizes of an offload are drawn by the view of phases. */
static gboolean
gn_scaling_view_suits (GPtrArray *entries)
{
  for (guint i = 0; i < entries->len; i++)
    if (gn_run_get_payload (((const GnRunEntry *) entries->pdata[i])->run) == 0)
      return TRUE;
  return FALSE;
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
  view_class->suits = gn_scaling_view_suits;
  view_class->find_across_runs = gn_scaling_find;
  view_class->result_type = GN_TYPE_SCALING_RESULT;
  gn_scaling_options_install (view_class);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_counter_option, 1);
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
  gn_options_class_install (GN_OPTIONS_CLASS (klass), &gn_waiting_option, 1);
}
