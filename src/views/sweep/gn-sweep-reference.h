/* The option "reference": the setting that each benchmark of a sweep is measured from. */

#pragma once

#include "views/sweep/gn-settings-view.h"

/* Aims each of @curves at its reference, and names that in @curves. */
gboolean gn_view_choose_references (GnView *self, GnRequest *request, GnCurves *curves,
                                    GError **error);
