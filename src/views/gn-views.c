#include "config.h"

#include "views/gn-views.h"

#include "views/balance/gn-imbalance-view.h"
#include "views/balance/gn-work-view.h"
#include "views/breakdown/gn-breakdown-view.h"
#include "views/breakdown/gn-phases-view.h"
#include "views/compare/gn-check-view.h"
#include "views/compare/gn-diff-view.h"
#include "views/energy/gn-power-view.h"
#include "views/gn-convert.h"
#include "views/gpu/gn-counters-view.h"
#include "views/gpu/gn-kernels-view.h"
#include "views/gpu/gn-limits-view.h"
#include "views/gpu/gn-memory-view.h"
#include "views/gpu/gn-roofline-view.h"
#include "views/gpu/metrics/gn-metrics-view.h"
#include "views/report/gn-info-view.h"
#include "views/report/gn-report-view.h"
#include "views/scaling/gn-scaling-view.h"
#include "views/sweep/gn-front-view.h"
#include "views/sweep/gn-knob-map-view.h"
#include "views/sweep/gn-optimum-view.h"
#include "views/sweep/gn-savings-view.h"
#include "views/sweep/gn-sweep-view.h"
#include "views/sweep/gn-versus-view.h"
#include "views/timeline/gn-activity-view.h"
#include "views/timeline/gn-energy-view.h"
#include "views/timeline/gn-timeline-view.h"
#include "views/tree/gn-callers-view.h"
#include "views/tree/gn-flat-view.h"
#include "views/tree/gn-hot-path-view.h"
#include "views/tree/gn-tree-view.h"

/* In the order of --help. */
/* clang-format off */
static GType (*const view_types[]) (void) = {
  gn_info_view_get_type,
  gn_tree_view_get_type,
  gn_flat_view_get_type,
  gn_hot_path_view_get_type,
  gn_callers_view_get_type,
  gn_diff_view_get_type,
  gn_check_view_get_type,
  gn_breakdown_view_get_type,
  gn_phases_view_get_type,
  gn_imbalance_view_get_type,
  gn_work_view_get_type,
  gn_scaling_view_get_type,
  gn_sweep_view_get_type,
  gn_knob_map_view_get_type,
  gn_optimum_view_get_type,
  gn_savings_view_get_type,
  gn_versus_view_get_type,
  gn_front_view_get_type,
  gn_power_view_get_type,
  gn_timeline_view_get_type,
  gn_kernels_view_get_type,
  gn_limits_view_get_type,
  gn_memory_view_get_type,
  gn_roofline_view_get_type,
  gn_metrics_view_get_type,
  gn_counters_view_get_type,
  gn_activity_view_get_type,
  gn_energy_view_get_type,
  gn_summary_view_get_type,
  gn_report_view_get_type,
  gn_convert_view_get_type,
};
/* clang-format on */

GPtrArray *
gn_views_list (void)
{
  GPtrArray *views = g_ptr_array_new_with_free_func (g_object_unref);

  for (gsize i = 0; i < G_N_ELEMENTS (view_types); i++)
    g_ptr_array_add (views, g_object_new (view_types[i](), NULL));
  for (guint i = 0; i < views->len; i++)
    if (GN_VIEW_GET_CLASS (views->pdata[i])->uses_peers)
      gn_view_set_peers (views->pdata[i], views);
  return views;
}

GnView *
gn_views_create (const char *id)
{
  g_autoptr (GPtrArray) views = gn_views_list ();
  GnView *view = gn_view_find (views, id);

  return view != NULL ? g_object_ref (view) : NULL;
}

GnView *
gn_views_create_for_command (const char *const *words)
{
  g_autoptr (GPtrArray) views = gn_views_list ();
  GnView *found = NULL;

  for (guint i = 0; i < views->len; i++)
    {
      GnViewClass *klass = GN_VIEW_GET_CLASS (views->pdata[i]);
      g_autofree char *flag = g_strconcat ("--", klass->flag, NULL);

      if (g_strcmp0 (klass->command, words[0]) == 0 &&
          (klass->flag != NULL ? g_strv_contains (words, flag) : found == NULL))
        found = views->pdata[i];
    }
  return found != NULL ? g_object_ref (found) : NULL;
}
