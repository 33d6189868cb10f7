/* The base of every view of one metric of a call tree. It adds the options "metric", "reduce",
 * "rank" and "thread", and supports runs with a call tree or, failing that, a breakdown.
 */

#pragma once

#include "model/tree/gn-tree-values.h"
#include "views/gn-view.h"

#define GN_TYPE_SELECT_VIEW (gn_select_view_get_type ())
G_DECLARE_DERIVABLE_TYPE (GnSelectView, gn_select_view, GN, SELECT_VIEW, GnView)

struct _GnSelectViewClass
{
  GnViewClass parent_class;
};

/* For subclasses: resolves the options against @tree into @selection, and puts their choices into
 * the result. */
gboolean gn_select_view_resolve (GnView *self, GnRequest *request, GnCallTree *tree,
                                 GnSelection *selection, GError **error);

/* For subclasses: heads the result's table with the run and with @caption. Its chart is titled
 * @subject, with the run's configuration and @caption below. */
void gn_select_view_set_titles (GnRequest *request, GnCallTree *tree, const GnMetric *metric,
                                const char *subject, const char *caption);
