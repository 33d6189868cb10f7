/* Killed jobs and cut files, each beside a healthy file that looks much like it. All are synthetic.
 */

#include "config.h"

#include <string.h>

#include "support/gn-test-open.h"

#define BEGIN(pid, tid)                                                                            \
  "{\"ph\":\"B\",\"name\":\"main\",\"pid\":" #pid ",\"tid\":" #tid ",\"ts\":0}"
#define SLICE(pid, tid)                                                                            \
  "{\"ph\":\"X\",\"name\":\"step\",\"pid\":" #pid ",\"tid\":" #tid ",\"ts\":0,\"dur\":20}"
#define FRAMES(events)                                                                             \
  "{\"shared\":{\"frames\":[{\"name\":\"a\"}]},\"profiles\":[{\"unit\":\"seconds\",\"endValue\":"  \
  "5,\"events\":[{\"type\":\"O\",\"frame\":0,\"at\":0}" events "]}]}"
#define COSTS "events: Ir\nfl=a.c\nfn=main\n1 50\n"
#define CALI                                                                                       \
  "__rec=node,id=12,attr=10,data=256,parent=3\n__rec=node,id=13,attr=8,data=region,parent=12\n"    \
  "__rec=node,id=14,attr=8,data=time,parent=5\n__rec=node,id=15,attr=13,data=main\n__rec=ctx,ref=" \
  "15,attr=14,data=7\n"
#define CALI_VERSION "__rec=node,id=16,attr=8,data=cali.caliper.version,parent=3\n"
#define TAU(name)                                                                                  \
  "1 templated_functions_MULTI_TIME\n# Name # <name>" name                                         \
  "</name><value>1</value>\n\"main\" 1 0 5 5 0 GROUP=\"A\"\n"
#define TIMER(laps)                                                                                \
  "{\"timemory\":{\"wall_clock\":{\"unit_repr\":\"sec\",\"ranks\":[{\"graph\":[{\"prefix\":\">>> " \
  "main\",\"depth\":0,\"entry\":{\"laps\":" #laps ",\"repr_data\":9}}]}]}}}"
#define COUNTER " INIT:\n   Classes:\n     Other: [ 100.0, 2.0]\n     Total: [ 100.0, 2.0]\n"
#define TIMESTAMP " Report timestamp: 2020-02-03 04:05:06.789\n"
#define SUMMARY "Time (%),Total Time (ns),Instances,Name\n60.0,600,1,a\n"
#define TEXT_SUMMARY                                                                               \
  "Time(%)      Time     Calls       Avg       Min       Max  Name\n 60.00%  6.0ms  1  6.0ms  "    \
  "6.0ms  6.0ms  a\n"
#define TEXT_REST " 40.00%  4.0ms  1  4.0ms  4.0ms  4.0ms  [CUDA memcpy HtoD]\n"
#define LAUNCHES "Start (ns),Duration (ns),GrdX,Name\n0,5,1,solve\n9,5,1,sol"
#define NCU                                                                                        \
  "\"ID\",\"Kernel Name\",\"Metric Name\",\"Metric Unit\",\"Metric "                               \
  "Value\"\n\"0\",\"k\",\"Duration\",\"us\",\"5\"\n"
#define CACHE                                                                                      \
  "{\"tune_params_keys\":[\"nvml_gr_clock\"],\"cache\":{\"900\":{\"nvml_gr_clock\":900,\"time\":"  \
  "2,\"nvml_power\":50}"
#define POINTS "benchmark,core_mhz,time_s,power_w\na,900,2,50\n"
#define REPEAT "data_size = 64\nmemory copy: 0.000045625\n"

typedef struct
{
  const char *name, *text;
  const char *cause; /* NULL if the run is finished */
} Case;

static const Case cases[] = {
  { "trace/killed", "[" BEGIN (1, 1) "," SLICE (1, 1) ",\n", "breaks off inside a slice" },
  { "trace/killed-worker", "[" BEGIN (1, 2) "," SLICE (1, 1) ",\n", "breaks off inside a slice" },
  { "trace/open-main", "[" BEGIN (7, 7) "," SLICE (7, 3) "]", "main thread" },
  { "trace/open-busiest", "[" BEGIN (7, 2) "," SLICE (7, 2) "," BEGIN (7, 1) "]", "main thread" },
  { "trace/open-second-process", "[" SLICE (1, 1) "," BEGIN (2, 2) "]", "main thread" },
  { "trace/no-bracket", "[" SLICE (1, 1) ",\n" },
  { "trace/background", "[" BEGIN (1, 2) "," SLICE (1, 1) "]" },
  { "trace/background-of-busiest", "[" BEGIN (7, 1) "," SLICE (7, 2) "]" },
  { "trace/browser",
    "{\"traceEvents\":[" BEGIN (1, 1) "," SLICE (
        1, 1) "],\"metadata\":{\"trace-capture-datetime\":\"2017-8-9 22:56:24\"}}" },

  { "speedscope/open", FRAMES (""), "1 frame is never closed" },
  { "speedscope/closed", FRAMES (",{\"type\":\"C\",\"frame\":0,\"at\":5}") },

  { "callgrind/second-part",
    "creator: callgrind-3.19.0\npart: 1\n" COSTS "totals: 50\npart: 2\n" COSTS, "totals" },
  { "callgrind/whole", "creator: callgrind-3.19.0\n" COSTS "totals: 50\n" },
  { "callgrind/xdebug-killed", "creator: xdebug 3.3.2\n" COSTS, "totals" },
  { "callgrind/xdebug", "creator: xdebug 3.3.2\n" COSTS "summary: 50\n" },
  { "callgrind/cachegrind-cut", "cmd: ./a\n" COSTS, "totals" },
  { "callgrind/cachegrind", "desc: I1 cache: 32768 B\ncmd: ./a\n" COSTS "summary: 50\n" },
  { "callgrind/other-writer", "version: 1\ncreator: yappi\ncmd: a.py\n" COSTS },

  { "cali/cut-number", CALI "__rec=ctx,ref=15,attr=14,data=1", "cut short" },
  { "cali/no-globals", CALI_VERSION CALI, "globals" },
  { "cali/globals", CALI_VERSION CALI "__rec=globals,attr=16,data=2.9\n" },
  { "cali/before-globals", CALI },

  { "tau/signal", TAU ("SIGNAL"), "a signal" },
  { "tau/watching-signals", TAU ("TAU_TRACK_SIGNALS") },
  { "timemory/running", TIMER (0), "never stopped" },
  { "timemory/stopped", TIMER (1) },
  { "folded/cut", "main;a 5\nmain;b 5\nmain;c", "cut short" },
  { "folded/no-final-newline", "main;a 5\nmain;b 5" },

  { "futile/cut-parallelism", "---\n" COUNTER " CPU parallelism:\n   MPI tasks: 1", "cut short" },
  { "futile/lost-counter", "---\n" COUNTER " LAST:\n   Classes:\n     Other: [ 1\n" TIMESTAMP,
    "left out" },
  { "futile/running",
    "---\n" COUNTER
    " Routines timing and number of calls:\n - Main_program: [ 2.0, 1, ~*]\n" TIMESTAMP },

  { "nvidia/summary-cut", SUMMARY, "do not add up" },
  { "nvidia/summary", SUMMARY "40.0,400,1,b" },
  { "nvidia/summary-rounded-down", SUMMARY "19.0,199,1,b\n19.0,199,1,c\n" },
  { "nvidia/text-cut", TEXT_SUMMARY, "do not add up" },
  { "nvidia/text", TEXT_SUMMARY TEXT_REST },
  { "nvidia/signal", TEXT_SUMMARY TEXT_REST "======== Error: Application received signal 11\n",
    "killed" },
  { "nvidia/ncu-killed", "==ERROR== The application returned an error code (9).\n" NCU, "killed" },
  { "nvidia/ncu", "==PROF== Disconnected from process 7\n" NCU },
  { "nvidia/launches-cut", LAUNCHES, "cut short" },
  { "nvidia/launches", LAUNCHES "ve\n" },
  { "nvidia/power-cut", "timestamp, power.draw [W]\n2024/10/30 18:42:33.189, 22.89 W\n2024/10/3" },

  { "sweep/cache-open", CACHE ",", "cut short" },
  { "sweep/cache", CACHE "}}" },
  { "sweep/table-cut", POINTS "a,1000", "cut short" },
  { "sweep/table", POINTS "a,1000,1,60" },

  { "phases/killed", REPEAT "Test passed!\n" REPEAT, "inside this repeat" },
  { "phases/cut-number", REPEAT "memory copy: 0.00", "cut short" },
  { "phases/failed", REPEAT "Test passed!\n" REPEAT "Test failed\n" },
  { "phases/no-verdicts", REPEAT REPEAT },
};

/* @cause: (nullable) */
static void
assert_ending (GnOpened *opened, const char *cause)
{
  GnRun *run = gn_test_only_run (opened);

  g_assert_cmpint (gn_run_is_complete (run), ==, cause == NULL);
  if (cause != NULL)
    gn_assert_message (gn_run_get_warnings (run), cause);
}

static void
test_case (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (GnOpened) opened = gn_test_open_text (self->text, -1);

  assert_ending (opened, self->cause);
}

static void
test_zeros (void)
{
  static const char text[] = POINTS "a\0\0\0b,1000,1,60\n";
  g_autoptr (GnOpened) opened = gn_test_open_text (text, sizeof text - 1);

  assert_ending (opened, "zero bytes");
}

static void
test_one_rank_breaks_off (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnOpened) opened = NULL;

  g_free (gn_test_dir_write (dir, "t1", "[" SLICE (1, 1) "]", -1));
  g_free (gn_test_dir_write (dir, "t2", "[" SLICE (2, 2) ",", -1));
  opened = gn_test_open (NULL, dir->path, NULL);
  assert_ending (opened, "while others are closed");
}

static void
test_point_of_sweep (void)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GnOpened) opened = NULL;

  g_free (gn_test_dir_write (dir, "a/800/500/times.csv", SUMMARY, -1));
  g_free (gn_test_dir_write (dir, "a/800/500/power.csv", "power.draw [W]\n50.00 W\n", -1));
  opened = gn_test_open (NULL, dir->path, NULL);
  assert_ending (opened, "a/800/500: The sweep is unfinished");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/unfinished/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/unfinished/zeros", test_zeros);
  g_test_add_func ("/unfinished/trace/one-rank", test_one_rank_breaks_off);
  g_test_add_func ("/unfinished/sweep/point", test_point_of_sweep);
  return g_test_run ();
}
