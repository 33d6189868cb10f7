/* Runs with a file for each rank, of which some are lost. All data is synthetic. */

#include <string.h>

#include "support/gn-test-open.h"

/* Each has "main" with 4 of its own, and "solve" with 6. In JSON, ' stands for ". */
#define TAU(metric)                                                                                \
  "2 templated_functions_MULTI_" metric "\n'main' 1 1 4 10 0\n'main => solve' 1 0 6 6 0\n"
#define TIMEMORY(metric, size)                                                                     \
  "{'timemory': {'" metric "': {'mpi_size': " #size ", 'graph': [{'node': {'prefix': 'main', "     \
  "'inclusive': {'entry': {'repr_data': 10}}}, 'children': [{'node': {'prefix': 'solve', "         \
  "'inclusive': {'entry': {'repr_data': 6}}}}]}]}}}"
#define EVENTS(pid)                                                                                \
  "[{'ph': 'X', 'pid': " #pid ", 'name': 'main', 'ts': 0, 'dur': 10}, "                            \
  "{'ph': 'X', 'pid': " #pid ", 'name': 'solve', 'ts': 1, 'dur': 6}]"
/* As in containers, every rank has the same process id. */
#define TRACE(rank, size)                                                                          \
  "{'distributedInfo': {'rank': " #rank ", 'world_size': " #size "}, 'traceEvents': " EVENTS (1) "}"

typedef struct
{
  const char *name;
  struct
  {
    const char *name, *text;
    gboolean is_cut; /* just before "solve" */
  } files[5];
  const char *metric;
  const char *ranks; /* that its means are over */
  gboolean is_complete;
  const char *warning; /* NULL if there must be none */
} Case;

static const Case cases[] = {
  { "tau/whole",
    { { "profile.0.0.0", TAU ("TIME") }, { "profile.1.0.0", TAU ("TIME") } },
    "TIME",
    "0 1",
    TRUE },
  { "tau/gap",
    { { "profile.0.0.0", TAU ("TIME") }, { "profile.2.0.0", TAU ("TIME") } },
    "TIME",
    "0 2",
    FALSE,
    "no profile of rank 1, so the run has only 2 ranks out of 3" },
  { "tau/last-empty",
    { { "profile.0.0.0", TAU ("TIME") }, { "profile.1.0.0", "" } },
    "TIME",
    "0",
    FALSE,
    "profile.1.0.0: The file is empty" },
  { "tau/cut",
    { { "profile.0.0.0", TAU ("TIME"), TRUE }, { "profile.1.0.0", TAU ("TIME") } },
    "TIME",
    "1",
    FALSE,
    "cut short; the file was left out" },
  { "tau/all-cut",
    { { "profile.0.0.0", TAU ("TIME"), TRUE }, { "profile.1.0.0", TAU ("TIME"), TRUE } },
    "TIME",
    "0 1",
    FALSE,
    "its complete part was read" },
  { "tau/one-metric",
    { { "MULTI__TIME/profile.0.0.0", TAU ("TIME") },
      { "MULTI__TIME/profile.1.0.0", TAU ("TIME") },
      { "MULTI__OPS/profile.1.0.0", TAU ("OPS") } },
    "OPS",
    "1",
    TRUE,
    "“OPS” has a profile of only 1 rank out of 2" },
  { "tau/no-main-thread",
    { { "profile.0.0.0", TAU ("TIME") }, { "profile.1.0.1", TAU ("TIME") } },
    "TIME",
    "0 1",
    FALSE,
    "no profile of thread 0 of rank 1" },
  { "tau/thread-gap",
    { { "profile.0.0.0", TAU ("TIME") }, { "profile.0.0.2", TAU ("TIME") } },
    "TIME",
    "0",
    TRUE,
    "no profile of thread 1 of rank 0" },
  { "tau/process-ids",
    { { "profile.4711.0.0", TAU ("TIME") }, { "profile.4720.0.0", TAU ("TIME") } },
    "TIME",
    "4711 4720",
    TRUE },

  { "timemory/whole",
    { { "m-0.json", TIMEMORY ("m", 2) }, { "m-1.json", TIMEMORY ("m", 2) } },
    "m",
    "0 1",
    TRUE },
  { "timemory/gap",
    { { "m-0.json", TIMEMORY ("m", 1) }, { "m-2.json", TIMEMORY ("m", 1) } },
    "m",
    "0 2",
    FALSE,
    "no profile of rank 1, so the run has only 2 ranks out of 3" },
  { "timemory/first",
    { { "m-1.json", TIMEMORY ("m", 1) }, { "m-2.json", TIMEMORY ("m", 1) } },
    "m",
    "1 2",
    FALSE,
    "no profile of rank 0" },
  { "timemory/stated",
    { { "m-0.json", TIMEMORY ("m", 4) }, { "m-1.json", TIMEMORY ("m", 4) } },
    "m",
    "0 1",
    FALSE,
    "no profile of rank 2, so the run has only 2 ranks out of 4" },
  { "timemory/only-one",
    { { "m-0.json", TIMEMORY ("m", 4) } },
    "m",
    "0",
    FALSE,
    "only 1 rank out of 4" },
  { "timemory/process-ids",
    { { "m-4711.json", TIMEMORY ("m", 1) }, { "m-4720.json", TIMEMORY ("m", 1) } },
    "m",
    "0 1",
    TRUE },
  { "timemory/last-empty",
    { { "m-0.json", TIMEMORY ("m", 1) }, { "m-1.json", "" } },
    "m",
    "0",
    FALSE,
    "m-1.json: The file is empty" },
  { "timemory/cut",
    { { "m-0.json", TIMEMORY ("m", 1) }, { "m-1.json", TIMEMORY ("m", 1), TRUE } },
    "m",
    "0",
    FALSE,
    "cut short; the file was left out" },
  { "timemory/one-metric",
    { { "m-0.json", TIMEMORY ("m", 1) },
      { "m-1.json", TIMEMORY ("m", 1) },
      { "n-1.json", TIMEMORY ("n", 1) } },
    "n",
    "1",
    TRUE,
    "“n” has a profile of only 1 rank out of 2" },

  { "trace/whole",
    { { "a.json", TRACE (0, 2) }, { "b.json", TRACE (1, 2) } },
    "time",
    "0 1",
    TRUE },
  { "trace/stated",
    { { "a.json", TRACE (2, 3) }, { "b.json", TRACE (0, 3) } },
    "time",
    "0 2",
    FALSE,
    "no profile of rank 1, so the run has only 2 ranks out of 3" },
  { "trace/cut-in-the-middle",
    { { "t7.json", EVENTS (7) }, { "t8.json", EVENTS (8), TRUE }, { "t9.json", EVENTS (9) } },
    "time",
    "0 2",
    FALSE,
    "cut short; the file was left out" },
  { "trace/empty",
    { { "t8.json", EVENTS (8) }, { "t9.json", EVENTS (9) }, { "t10.json", "" } },
    "time",
    "0 1",
    FALSE,
    "t10.json: The file is empty" },
  { "trace/empty-stranger",
    { { "t8.json", EVENTS (8) }, { "t9.json", EVENTS (9) }, { "t10.log", "" } },
    "time",
    "0 1",
    TRUE },
  { "trace/cut",
    { { "a.json", TRACE (0, 2) }, { "b.json", TRACE (1, 2), TRUE } },
    "time",
    "0",
    FALSE,
    "cut short; the file was left out" },
};

static char *
write_file (GnTestDir *dir, const char *name, const char *text, gboolean is_cut)
{
  g_autofree char *quoted = g_strdelimit (g_strdup (text), "'", '"');

  return gn_test_dir_write (dir, name, quoted, is_cut ? strstr (text, "solve") - text : -1);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GString) ranks = g_string_new (NULL);
  g_autoptr (GnOpened) opened = NULL;
  const GnMetric *metric;
  GnRun *run;

  for (guint i = 0; self->files[i].name != NULL; i++)
    g_free (write_file (dir, self->files[i].name, self->files[i].text, self->files[i].is_cut));
  opened = gn_test_open (NULL, dir->path, NULL);
  run = gn_test_only_run (opened);
  metric = gn_test_find_metric (run, self->metric);
  for (guint i = 0; i < metric->n_ranks; i++)
    g_string_append_printf (ranks, "%s%u", i > 0 ? " " : "", metric->ranks[i]);

  g_assert_cmpstr (ranks->str, ==, self->ranks);
  g_assert_cmpint (gn_run_is_complete (run), ==, self->is_complete);
  if (self->warning != NULL)
    gn_assert_message (gn_run_get_warnings (run), self->warning);
  else
    g_assert_cmpuint (gn_run_get_warnings (run)->len, ==, 0);
}

static void
test_named_rank (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autofree char *path = write_file (dir, "m-2.json", TIMEMORY ("m", 4), FALSE);
  g_autoptr (GnOpened) opened = gn_test_open (NULL, path, NULL);

  g_assert_true (gn_run_is_complete (gn_test_only_run (opened)));
  g_assert_cmpuint (gn_run_get_warnings (gn_test_only_run (opened))->len, ==, 0);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/ranks/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/ranks/named", test_named_rank);
  return g_test_run ();
}
