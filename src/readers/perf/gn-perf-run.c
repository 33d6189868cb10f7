#include "config.h"

#include "readers/perf/gn-perf-run.h"

#include <string.h>

#include "io/parsers/gn-date.h"
#include "readers/perf/gn-perf-places.h"

/* With more events, as "syscalls:*" gives, zeros would take most of the memory. */
#define MAX_ALIGNED_EVENTS 16

static const GnPerfEvent *
get_event (const GnPerfRecording *recording, guint32 index)
{
  return &g_array_index (recording->events, GnPerfEvent, index);
}

/* Modifiers may follow, as in "cpu-clock:u" and "task-clock/freq=99/". */
static gboolean
is_clock (const char *event)
{
  return (g_str_has_prefix (event, "cpu-clock") || g_str_has_prefix (event, "task-clock")) &&
         strchr (":/", strstr (event, "clock")[strlen ("clock")]) != NULL;
}

/* As in "cycles:P" and "cpu_core/cycles/". */
static gboolean
is_cycles (const char *event)
{
  return g_regex_match_simple ("(^|/)(cpu[-_]|ref-)?cycles($|[:/])", event, G_REGEX_RAW, 0);
}

/* Returns: the event that is nearest to time */
static guint32
choose_main_event (const GnPerfRecording *recording)
{
  guint32 cycles = GN_NONE;

  for (guint32 i = 0; i < recording->events->len; i++)
    {
      const char *name = gn_perf_recording_get_string (recording, get_event (recording, i)->name);

      if (is_clock (name))
        return i;
      if (cycles == GN_NONE && is_cycles (name))
        cycles = i;
    }
  return cycles != GN_NONE ? cycles : 0;
}

static guint
add_metric (GnTreeDraft *draft, const GnPerfRecording *recording, guint32 index)
{
  const GnPerfEvent *event = get_event (recording, index);
  const char *name = gn_perf_recording_get_string (recording, event->name);
  const char *unit = !event->has_periods ? "samples"
                     : is_clock (name)   ? "ns"
                     : is_cycles (name)  ? "cycles"
                                         : "";

  return gn_tree_draft_metric (draft,
                               &(GnMetricInfo){ name, .unit = unit, .given = GN_GIVEN_EXCLUSIVE });
}

static guint32
copy_string (GnTreeDraft *draft, const GnPerfRecording *recording, guint32 id)
{
  return gn_tree_draft_intern (draft, gn_perf_recording_get_string (recording, id), -1);
}

/* Returns: (transfer full): the draft's node for each of the recording's */
static guint32 *
add_nodes (GnTreeDraft *draft, const GnPerfRecording *recording)
{
  guint32 *nodes = g_new0 (guint32, recording->nodes->len);

  for (guint32 i = GN_TREE_TOP + 1; i < recording->nodes->len; i++)
    {
      const GnPerfNode *node = &g_array_index (recording->nodes, GnPerfNode, i);

      nodes[i] = gn_tree_draft_child (draft, nodes[node->parent],
                                      copy_string (draft, recording, node->name));
      if (node->module != GN_NONE)
        gn_tree_builder_set_module (draft->builder, nodes[i],
                                    copy_string (draft, recording, node->module));
    }
  return nodes;
}

/* Returns: (transfer full): the draft's location for each thread */
static guint32 *
add_locations (GnTreeDraft *draft, const GnPerfRecording *recording, guint32 event, guint32 rank)
{
  g_autofree GnPerfPlace *places = gn_perf_place_threads (recording, event, rank == GN_NONE);
  guint32 *locations = g_new (guint32, recording->threads->len);
  g_autofree guint *n_busy = g_new0 (guint, recording->threads->len); /* by rank */

  for (guint i = 0; i < recording->threads->len; i++)
    {
      locations[i] =
          gn_tree_draft_location (draft, rank != GN_NONE ? rank : places[i].rank, places[i].thread);
      gn_tree_builder_set_location_kind (draft->builder, locations[i], places[i].kind);
      if ((n_busy[places[i].rank] += places[i].is_busy) > gn_run_get_threads (draft->run))
        gn_run_set_parallelism (draft->run, 0, n_busy[places[i].rank]);
    }
  return locations;
}

static void
add_samples (GnTreeDraft *draft, const GnPerfRecording *recording, guint32 rank)
{
  guint32 main_event = choose_main_event (recording), n_events = recording->events->len;
  g_autofree guint32 *nodes = add_nodes (draft, recording);
  g_autofree guint32 *locations = add_locations (draft, recording, main_event, rank);
  g_autofree guint *metrics = g_new (guint, n_events);

  add_metric (draft, recording, main_event);
  for (guint32 i = 0; i < n_events; i++)
    metrics[i] = add_metric (draft, recording, i);
  /* A routine that only another event saw is listed with 0. */
  for (guint32 i = 0; n_events > 1 && n_events <= MAX_ALIGNED_EVENTS && i < n_events; i++)
    for (guint32 node = GN_TREE_TOP + 1; node < recording->nodes->len; node++)
      gn_tree_draft_add (draft, metrics[i], locations[get_event (recording, i)->thread],
                         nodes[node], 0, NAN);
  for (guint i = 0; i < recording->sums->len; i++)
    {
      const GnPerfSum *sum = &g_array_index (recording->sums, GnPerfSum, i);

      gn_tree_draft_add (draft, metrics[sum->event], locations[sum->thread], nodes[sum->node],
                         sum->value, NAN);
    }
}

static void
add_fact (GnRun *run, const char *key, const char *value)
{
  if (value != NULL && gn_run_get_fact (run, key) == NULL)
    gn_run_add_fact (run, key, value);
}

void
gn_perf_add_to_run (GnTreeDraft *draft, const GnPerfRecording *recording, guint32 rank)
{
  g_autoptr (GDateTime) date = gn_parse_date (recording->date);

  if (recording->sums->len > 0)
    add_samples (draft, recording, rank);
  gn_run_advance_date (draft->run, date);
  add_fact (draft->run, "host", recording->host);
  add_fact (draft->run, "cpu", recording->cpu);
  add_fact (draft->run, "command", recording->command);
  for (guint i = 0; i < recording->warnings->len; i++)
    gn_run_warn (draft->run, "%s", (char *) recording->warnings->pdata[i]);
  if (recording->cut != NULL)
    gn_tree_draft_accept_cut (draft, g_error_copy (recording->cut), NULL);
}
