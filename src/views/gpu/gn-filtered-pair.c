#include "config.h"

#include "views/gpu/gn-filtered-pair.h"

#include <glib/gi18n.h>

#include "model/gn-text.h"
#include "views/gpu/gn-bottleneck-text.h"

static const GnFilteredRun *
find_filtered (GArray *runs, const GnRunEntry *entry)
{
  const GnFilteredRun *run = &g_array_index (runs, GnFilteredRun, 0);

  while (run->entry.number != entry->number)
    run++;
  return run;
}

static gboolean
has_measured_peaks (const GnRunEntry *entry)
{
  return gn_roofs_of (gn_run_get_workload (entry->run), GN_NONE, TRUE).is_measured;
}

GnFilteredPair
gn_filtered_pair_pick (GnView *self, GnRequest *request, GArray *runs)
{
  const GnRunEntry *selected = gn_run_set_get_selected (request->runs);
  GnPair pair;

  if (!gn_view_find_pair (self, request->runs, selected != NULL ? selected->number : GN_NONE,
                          &pair))
    return (GnFilteredPair){ &g_array_index (runs, GnFilteredRun, 0), NULL, TRUE };
  gn_request_set_pair (request, &pair);
  return (GnFilteredPair){ find_filtered (runs, pair.other), find_filtered (runs, pair.base),
                           has_measured_peaks (pair.other) && has_measured_peaks (pair.base) };
}

void
gn_filtered_pair_head_result (GnFilteredPair pair, const GnBottlenecks *shown, const char *title,
                              GnResult *result)
{
  g_autoptr (GString) subtitle = g_string_new (NULL);
  g_autofree char *subject = gn_filtered_run_describe (pair.shown, ": ");
  g_autofree char *verdict = gn_bottlenecks_dup_verdict (shown);
  g_autofree char *label = gn_text_printable (pair.shown->entry.label);
  g_autofree char *named = g_strdup_printf (_ ("%s: %s"), label, verdict);

  if (pair.base == NULL)
    g_string_append (subtitle, subject);
  else
    /* Translators: a run and what it holds, and the run that it is compared with */
    g_string_append_printf (subtitle, _ ("%s; changes from %s"), subject, pair.base->entry.label);
  if (!isnan (gn_bottleneck_get_nearest (&shown->all)->percent))
    g_string_append_printf (subtitle, "; %s",
                            shown->roofs.is_measured ? _ ("measured peaks")
                                                     : _ ("theoretical peaks"));
  gn_result_set_titles (result, title, subtitle->str);
  gn_result_set_headline (result, pair.base != NULL ? named : verdict);
}
