/* The options "benchmark" and "clocks", for the views that show one point of a raw sweep. */

#pragma once

#include "model/energy/gn-sweep.h"
#include "views/gn-view.h"

/* Whether it is a sweep that has the measurements behind some point. */
gboolean gn_run_has_raw_points (GnRun *run);

/* Resolves both options against the request's run, which must have such points. By default it is
 * the first benchmark at its highest clocks. @title: (out) (transfer full). Returns: (nullable) */
const GnRawPoint *gn_view_choose_raw_point (GnView *self, GnRequest *request, char **title,
                                            GError **error);
