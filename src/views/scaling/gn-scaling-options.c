#include "config.h"

#include "views/scaling/gn-scaling-options.h"

#include <glib/gi18n.h>

#include "analysis/breakdown/gn-stages.h"

/* In the order of GnScalingKind. */
static const GnChoice kinds[] = {
  { "unstated", N_ ("Automatic") },
  { "strong", N_ ("Strong") },
  { "weak", N_ ("Weak") },
  { NULL },
};

static const GnOption options[] = {
  { "scaling", GN_OPTION_CHOICE, N_ ("Scaling"),
    N_ ("Strong keeps the problem’s size, and weak grows it with the cores. Unless you say, runs "
        "that get 1.25 times faster are strong, and others get no speedup"),
    NULL, GN_OPTION_IN_TOOLBAR, kinds, .alias = "kind", .is_premise = TRUE },
  { "strong", GN_OPTION_FLAG, N_ ("Strong Scaling"), N_ ("All runs solve the same problem"),
    .place = GN_OPTION_NO_CONTROL, .is_premise = TRUE },
  { "weak", GN_OPTION_FLAG, N_ ("Weak Scaling"), N_ ("The problem grows with the cores"),
    .place = GN_OPTION_NO_CONTROL, .is_premise = TRUE },
  { "series", GN_OPTION_TEXT, N_ ("Series By"),
    N_ ("What tells series apart: folder, threads, name, or a fact of the runs; by default the "
        "first that parts the runs on equal cores"),
    "FACT", .is_premise = TRUE },
};

void
gn_scaling_options_install (GnViewClass *klass)
{
  gn_options_class_install (GN_OPTIONS_CLASS (klass), options, G_N_ELEMENTS (options));
}

static GnScalingKind
get_stated_kind (GnView *self)
{
  if (gn_options_get_choice (self, "scaling") != GN_SCALING_UNKNOWN)
    return gn_options_get_choice (self, "scaling");
  if (gn_options_get_flag (self, "weak"))
    return GN_SCALING_WEAK;
  return gn_options_get_flag (self, "strong") ? GN_SCALING_STRONG : GN_SCALING_UNKNOWN;
}

static GnChoices *
list_keys (GArray *points)
{
  const GnChoice named[] = {
    { "folder", _ ("Folder") },
    { "threads", _ ("Threads per Rank") },
    { "name", _ ("File Name") },
  };
  g_autoptr (GPtrArray) keys = gn_series_list_keys (points);
  GnChoices *choices = gn_choices_new ();

  gn_choices_add (choices, "", _ ("Automatic"));
  for (guint i = 0; i < keys->len; i++)
    {
      const char *label = NULL;

      for (gsize j = 0; j < G_N_ELEMENTS (named); j++)
        if (g_str_equal (named[j].value, keys->pdata[i]))
          label = named[j].label;
      gn_choices_add (choices, keys->pdata[i], label);
    }
  return choices;
}

GArray *
gn_scaling_options_resolve (GnView *self, GnRequest *request, GArray *points, GnScalingKind *kind,
                            GError **error)
{
  GnChoices *choices = list_keys (points);
  guint index = gn_view_choose (self, request, "series", choices, 0, error);
  GArray *series;

  if (index == GN_NONE)
    return NULL;
  *kind = get_stated_kind (self);
  if (!gn_request_falls_back (request) &&
      gn_options_get_flag (self, *kind == GN_SCALING_WEAK ? "strong" : "weak"))
    {
      g_set_error_literal (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
                           _ ("Scaling is either strong or weak, not both"));
      return NULL;
    }

  series = gn_series_split (points, index > 0 ? choices->values->pdata[index] : NULL);
  if (*kind == GN_SCALING_UNKNOWN)
    *kind =
        gn_scaling_infer_kind (points, gn_stages_get_default (request->runs), request->cancellable);
  return series;
}

void
gn_scaling_options_hide (GnResult *result)
{
  for (gsize i = 0; i < G_N_ELEMENTS (options); i++)
    gn_result_hide_option (result, options[i].name);
}

const char *
gn_scaling_explain_unknown_kind (void)
{
  return _ ("These runs hold a series that more cores never make much faster, which is right if "
            "the problem grew with them, and poor if it did not. For speedup and efficiency, say "
            "whether the scaling is strong or weak.");
}

const char *
gn_scaling_explain_mixed (void)
{
  return _ ("Some runs are on equal cores, and nothing sorts them into series, so no line or fit "
            "goes through them. Leave some out, or group those that are repeats.");
}
