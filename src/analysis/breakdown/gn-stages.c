#include "config.h"

#include "analysis/breakdown/gn-stages.h"

#include <math.h>
#include <string.h>

#include "model/tree/gn-call-tree.h"

GPtrArray *
gn_stages_list (GnRunSet *runs)
{
  g_autoptr (GHashTable) known = g_hash_table_new (g_str_hash, g_str_equal);
  GPtrArray *names = g_ptr_array_new ();

  for (guint i = 0; i < gn_run_set_get_n_picked (runs); i++)
    {
      GnBreakdown *breakdown = gn_run_get_breakdown (gn_run_set_get_picked (runs, i)->run);

      for (guint j = 0; breakdown != NULL && j < gn_breakdown_get_n_stages (breakdown); j++)
        if (g_hash_table_add (known, gn_breakdown_get_stage (breakdown, j)->name))
          g_ptr_array_add (names, gn_breakdown_get_stage (breakdown, j)->name);
    }
  return names;
}

const char *
gn_stages_get_default (GnRunSet *runs)
{
  g_autoptr (GPtrArray) names = gn_stages_list (runs);
  const char *longest = NULL;
  double most = 0;

  for (guint i = 0; i < names->len; i++)
    {
      const char *name = g_ptr_array_index (names, i);
      double seconds = 0;

      for (guint j = 0; j < gn_run_set_get_n_picked (runs); j++)
        {
          const GnStage *stage = gn_run_find_stage (gn_run_set_get_picked (runs, j)->run, name);

          if (stage != NULL && stage->is_main)
            return name;
          seconds = gn_add_known (seconds, gn_stage_get_seconds (stage, NULL));
        }
      if (longest == NULL || seconds > most)
        {
          longest = name;
          most = seconds;
        }
    }
  return longest;
}

/* Call before the seconds are added. A ratio becomes the mean of both, weighted by time. */
static void
merge_loads (GnShare *sum, const GnShare *share)
{
  if (share->loads == NULL || !(share->seconds > 0))
    return;

  if (sum->loads == NULL)
    {
      sum->loads = g_array_new (FALSE, FALSE, sizeof (double));
      g_array_append_vals (sum->loads, share->loads->data, share->loads->len);
      return;
    }
  for (guint i = 0; i < MIN (sum->loads->len, share->loads->len); i++)
    {
      double *load = &g_array_index (sum->loads, double, i);

      *load += (g_array_index (share->loads, double, i) - *load) * share->seconds /
               (sum->seconds + share->seconds);
    }
}

/* @weight: the part of the whole run that the share's stage is */
static void
merge_share (GnShare *sum, const GnShare *share, double weight, GnLoadKind load_kind)
{
  if (load_kind == GN_LOADS_PER_RANK)
    merge_loads (sum, share);
  sum->seconds = gn_add_known (sum->seconds, share->seconds);
  sum->percent = gn_add_known (sum->percent, share->percent * weight);
  gn_share_inherit (sum, share);
}

static void
merge_stage (GnStage *whole, const GnStage *stage)
{
  double weight = gn_stage_get_seconds (stage, NULL) / whole->seconds;

  whole->measured_percent =
      gn_add_known (whole->measured_percent, stage->measured_percent * weight);
  whole->summary_seconds = gn_add_known (whole->summary_seconds, stage->summary_seconds);
  for (guint i = 0; i < stage->shares->len; i++)
    {
      const GnShare *share = g_ptr_array_index (stage->shares, i);
      GnShare *sum = gn_stage_ensure_share (whole, share->name);

      merge_share (sum, share, weight, whole->load_kind);
      for (guint j = 0; j < share->parts->len; j++)
        {
          const GnShare *part = g_ptr_array_index (share->parts, j);

          merge_share (gn_share_ensure_part (sum, part->name), part, weight, whole->load_kind);
        }
    }
}

static GnPart *
merge_stages (GnPart *part, gconstpointer input, GCancellable *cancellable, GError **error)
{
  GnBreakdown *breakdown = GN_BREAKDOWN (part);
  GnBreakdown *merged = gn_breakdown_new_like (breakdown);
  GnStage *whole = gn_breakdown_ensure_stage (merged, GN_WHOLE_RUN);

  whole->load_kind = GN_LOADS_PER_RANK;
  for (guint i = 0; i < gn_breakdown_get_n_stages (breakdown); i++)
    {
      const GnStage *stage = gn_breakdown_get_stage (breakdown, i);

      whole->seconds = gn_add_known (whole->seconds, gn_stage_get_seconds (stage, NULL));
      /* The slowest rank of one stage need not be that of the next. */
      if (stage->load_kind != GN_LOADS_PER_RANK)
        whole->load_kind = GN_LOADS_NONE;
    }
  for (guint i = 0; i < gn_breakdown_get_n_stages (breakdown); i++)
    merge_stage (whole, gn_breakdown_get_stage (breakdown, i));
  /* Adding rounded times is less exact than the total that the file states. */
  if (gn_breakdown_get_total_seconds (breakdown) > 0)
    whole->seconds = gn_breakdown_get_total_seconds (breakdown);
  return GN_PART (merged);
}

const GnStage *
gn_run_find_stage (GnRun *run, const char *name)
{
  GnBreakdown *breakdown = gn_run_get_breakdown (run);

  if (breakdown == NULL || gn_breakdown_get_n_stages (breakdown) == 0)
    return NULL;
  if (strcmp (name, GN_WHOLE_RUN) != 0)
    return gn_breakdown_find_stage (breakdown, name);
  if (gn_breakdown_get_n_stages (breakdown) > 1)
    breakdown = GN_BREAKDOWN (gn_part_get_cached (GN_PART (breakdown), merge_stages, NULL));
  return gn_breakdown_get_stage (breakdown, 0);
}

gboolean
gn_run_has_whole_time (GnRun *run, const char *stage)
{
  return gn_run_is_complete (run) || (stage != NULL && strcmp (stage, GN_WHOLE_RUN) != 0);
}

double
gn_stage_get_seconds (const GnStage *stage, const char *share_name)
{
  const GnShare *share;

  if (stage == NULL)
    return NAN;
  if (share_name == NULL)
    return stage->seconds;
  share = gn_stage_find_share (stage, share_name);
  return share != NULL ? share->seconds : NAN;
}
