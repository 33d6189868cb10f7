/* The text report of `metrics`: numbered panels and tables, with runs side by side. */

#pragma once

#include "views/gpu/metrics/gn-metrics-view.h"

/* Sets the fields of @self that choose what its text shows, from the view's @options. */
void gn_metrics_text_choose (GnMetricsResult *self, GnOptions *options);
/* The write_text() of a GnMetricsResult. */
gboolean gn_metrics_text_write (GnResult *result, GnTableStyle *style, const GnTerminal *terminal,
                                GOutputStream *stream, GCancellable *cancellable, GError **error);
