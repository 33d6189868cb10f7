/* The base of the views of how a run's ranks or threads shared its work. Its options choose what is
 * compared ("metric", "counter", "over") and add to what counts as "waiting".
 */

#pragma once

#include "analysis/balance/gn-work.h"
#include "views/gn-view.h"

/* The row of the option "waiting", for other views that judge work. */
extern const GnOption gn_waiting_option;

#define GN_TYPE_BALANCE_VIEW (gn_balance_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnBalanceView, gn_balance_view, GN, BALANCE_VIEW, GnView)

struct _GnBalanceViewClass
{
  GnViewClass parent_class;
};

typedef gboolean (*GnMetricTest) (const GnMetric *metric);

gboolean gn_run_has_metric (GnRun *run, GnMetricTest test);
/* Returns: the most that a stage of @run tells of its ranks */
GnLoadKind gn_run_get_load_kind (GnRun *run);

/* For subclasses: resolves "metric" among those that pass @test and, if the run @has_stages, the
 * stages, which are the default unless the user @wants_tree.
 * @metric: (out): its index, or GN_NONE for the stages */
gboolean gn_balance_view_choose_metric (GnView *self, GnRequest *request, GnMetricTest test,
                                        gboolean has_stages, gboolean wants_tree, guint *metric,
                                        GError **error);

/* For subclasses: offers the classes of @stage (nullable) for "waiting", in place of routines. */
void gn_balance_offer_classes (GnResult *result, const GnStage *stage);

/* For subclasses: resolves "over". Returns: a GnOver, or GN_NONE */
guint gn_balance_view_choose_over (GnView *self, GnRequest *request, GnCallTree *tree,
                                   const GnMetric *metric, GnOver usual, GError **error);

/* For subclasses: a link to the call tree of one worker. Returns: (transfer none): its target */
GnView *gn_balance_link_worker (const GnWorkers *workers, guint32 index, const char *metric,
                                GPtrArray *links);
