/* The page of a view that lists kernels. For a run with hardware counters, the kernels or launches
 * that are selected on any such page are selected on all, and are the filter of the pages of
 * detail.
 */

#pragma once

#include "app/pages/gn-page.h"

#define GN_TYPE_KERNELS_PAGE (gn_kernels_page_get_type ())
G_DECLARE_FINAL_TYPE (GnKernelsPage, gn_kernels_page, GN, KERNELS_PAGE, GnPage)

/* Call once. @details: the view whose options "kernel" and "dispatch" follow the selection */
void gn_kernels_page_set_target (GnKernelsPage *self, GnView *details);
