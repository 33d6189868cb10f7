/* The page of the kernels view. For a run with hardware counters, the kernels or launches that are
 * selected in it become the filter of the views that show those.
 */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_KERNELS_PAGE (gn_kernels_page_get_type ())
G_DECLARE_FINAL_TYPE (GnKernelsPage, gn_kernels_page, GN, KERNELS_PAGE, GnPage)

/* Call once. @metrics: the view whose options "kernel" and "dispatch" follow the selection */
void gn_kernels_page_set_target (GnKernelsPage *self, GnView *metrics);
