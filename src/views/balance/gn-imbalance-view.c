#include "config.h"

#include "views/balance/gn-imbalance-view.h"

#include <glib/gi18n.h>

#include "views/balance/gn-class-balance-view.h"
#include "views/balance/gn-tree-balance-view.h"

GN_DEFINE_VIEW_TYPE (GnImbalanceView, gn_imbalance_view, GnBalanceView, GN_TYPE_BALANCE_VIEW)

/* Kept for good, as the classes of static types are. */
static GnViewClass *of_classes, *of_tree;

static guint
gn_imbalance_view_rate (GnRun *run)
{
  return MAX (of_classes->rate (run), of_tree->rate (run));
}

/* Returns: (nullable): an option that is set, and that @klass has no use for */
static const char *
find_misfit (GnView *self, GnViewClass *klass)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (self));

  for (guint i = 0; i < options->len; i++)
    {
      const char *name = ((const GnOption *) options->pdata[i])->name;

      if (gn_view_is_given (self, name) &&
          (g_object_class_find_property (G_OBJECT_CLASS (klass), name) == NULL ||
           g_str_equal (name, klass == of_tree ? "counter" : "over")))
        return name;
    }
  return NULL;
}

/* The classes come first, unless they have no loads or the user asks for what only a tree has. */
static gboolean
is_of_tree (GnView *self, const GnRequest *request)
{
  GnCallTree *tree = gn_run_get_call_tree (request->entry->run);
  const char *metric = gn_options_get_text (self, "metric");

  if (of_tree->rate (request->entry->run) == 0)
    return FALSE;
  for (guint i = 0; metric != NULL && i < gn_call_tree_get_n_metrics (tree); i++)
    if (gn_metric_has_workers (gn_call_tree_get_metric (tree, i)) &&
        g_ascii_strcasecmp (gn_call_tree_get_metric (tree, i)->name, metric) == 0)
      return TRUE;
  return gn_run_get_load_kind (request->entry->run) == GN_LOADS_NONE ||
         (!gn_request_falls_back (request) && find_misfit (self, of_classes) != NULL);
}

static GType
gn_imbalance_view_delegate (GnView *self, const GnRequest *request, GError **error)
{
  GnViewClass *klass = is_of_tree (self, request) ? of_tree : of_classes;
  const char *misfit = gn_request_falls_back (request) ? NULL : find_misfit (self, klass);

  if (misfit == NULL)
    return G_TYPE_FROM_CLASS (klass);
  g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_BAD_OPTION,
               klass == of_classes ? _ ("--%s needs a call tree with several ranks")
                                   : _ ("--%s is for counters, not for a call tree"),
               misfit);
  return G_TYPE_INVALID;
}

static void
gn_imbalance_view_link (GnView *self, GnResult *result, GnMark mark, GPtrArray *links)
{
  (GN_IS_TREE_BALANCE_RESULT (result) ? of_tree : of_classes)->link (self, result, mark, links);
}

static void
gn_imbalance_view_find_in_run (GnView *self, GnResult *result, GnFindings *findings)
{
  if (GN_IS_CLASS_BALANCE_RESULT (result))
    of_classes->find_in_run (self, result, findings);
}

/* Returns: the class of @type */
static GnViewClass *
adopt_options (GnImbalanceViewClass *klass, GType type)
{
  g_autoptr (GnOptions) view = g_object_new (type, NULL);
  g_autoptr (GPtrArray) options = gn_options_list (view);

  for (guint i = 0; i < options->len; i++)
    if (g_object_class_find_property (G_OBJECT_CLASS (klass),
                                      ((const GnOption *) options->pdata[i])->name) == NULL)
      gn_options_class_install (GN_OPTIONS_CLASS (klass), options->pdata[i], 1);
  return g_type_class_ref (type);
}

static void
gn_imbalance_view_class_init (GnImbalanceViewClass *klass)
{
  GnViewClass *view_class = GN_VIEW_CLASS (klass);

  view_class->summary = N_ ("Show how evenly the ranks shared the work");
  view_class->examples = "gnomon-cli imbalance time.yaml --work\n"
                         "gnomon-cli imbalance time.yaml --counter INIT --format csv\n"
                         "gnomon-cli imbalance time.yaml --chart heat-map -o balance.pdf\n"
                         "gnomon-cli imbalance profile.cubex --metric time --top 10\n"
                         "gnomon-cli imbalance profile.cubex --routine solve --arrange histogram\n"
                         "gnomon-cli imbalance profile.cubex --pop --format csv";
  view_class->needs = N_ ("There is no call tree with several ranks or threads, and no load data");
  view_class->rate = gn_imbalance_view_rate;
  view_class->delegate = gn_imbalance_view_delegate;
  view_class->link = gn_imbalance_view_link;
  view_class->find_in_run = gn_imbalance_view_find_in_run;
  of_tree = adopt_options (klass, GN_TYPE_TREE_BALANCE_VIEW);
  of_classes = adopt_options (klass, GN_TYPE_CLASS_BALANCE_VIEW);
}
