#include "config.h"

#include <string.h>

#include "support/gn-test.h"

/* Synthetic: a killed run with only a counter, then a whole one with a routine tree. */
#define COUNTER                                                                                    \
  " INIT:\n"                                                                                       \
  "   Classes:\n"                                                                                  \
  "     Communications: [ 75.0,  3.0]\n"                                                           \
  "     Total: [ 75.0,  4.0]\n"                                                                    \
  "   Categories:\n"                                                                               \
  "     Allreduce:\n"                                                                              \
  "       Data: [ 75.0,  3.0]\n"                                                                   \
  "       Class: Communications\n"                                                                 \
  "       Info: Sums\n"
#define PROFILE                                                                                    \
  "---\n" COUNTER "---\n" COUNTER " SUMMARY:\n"                                                    \
  "   INIT: [ 100.0,  4.0]\n"                                                                      \
  "   Total: [ 100.0,  4.0]\n"                                                                     \
  " Routines timing and number of calls:\n"                                                        \
  " - Main_program: [ 4.00,  1, ~*]\n"                                                             \
  "   Subroutines:\n"                                                                              \
  "   - solve: [ 2.50,  5,  62.50%]\n"                                                             \
  " CPU parallelism:\n"                                                                            \
  "   MPI tasks: 2\n"                                                                              \
  "   OMP threads: 4\n"                                                                            \
  " Report timestamp: 2020-01-02 03:04:05.678\n"

/* Runs the shell @script beside time.yaml, with the program as "$GNOMON_CLI". */
static void
check_script (const char *script, int status, const char *in_output, const char *in_errors)
{
  g_autoptr (GnTestDir) dir = gn_test_dir_new ();
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
  g_autoptr (GSubprocess) process = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *output = NULL;
  g_autofree char *errors = NULL;

  g_free (gn_test_dir_write (dir, "time.yaml", PROFILE, -1));
  g_free (gn_test_dir_write (dir, "notes.txt", "Not a profile.\n", -1));
  g_subprocess_launcher_set_cwd (launcher, dir->path);
  process = g_subprocess_launcher_spawn (launcher, &error, "/bin/sh", "-c", script, NULL);
  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (process, NULL, NULL, &output, &errors, &error);
  g_assert_no_error (error);

  gn_assert_contains (errors, in_errors);
  gn_assert_contains (output, in_output);
  g_assert_cmpint (g_subprocess_get_exit_status (process), ==, status);
}

#define CLI "\"$GNOMON_CLI\" "

static void
test_default_run (void)
{
  check_script (CLI "tree time.yaml --format csv", 0,
                "\nMain_program,1,4,1.5,100,s\nMain_program;solve,5,2.5,2.5,62.5,s\n",
                "Showing run 1");
  check_script (CLI "tree time.yaml --run 0 --format csv", 0, "\nINIT;Unknown,,1,1,25,s\n",
                "stand in");
  check_script (CLI "flat time.yaml --metric time --format csv", 0, "\nsolve,5,2.5,2.5,62.5,s\n",
                "");
}

#define REPEATS                                                                                    \
  "mkdir old new; for i in 0 1 2; do echo \"main;f 10$i\" >old/$i.folded; "                        \
  "echo \"main;f 11$i\" >new/$i.folded; done; "

static void
test_comparing (void)
{
  check_script (REPEATS CLI "check old new --format csv", 1, "\nmain;f,101,111,10,", "");
  check_script (REPEATS CLI "check old old --format markdown", 0, "| Total | 101", "");
  check_script (REPEATS CLI "check old", 2, "", "two sides");
  check_script (REPEATS CLI "check old new --repeats 0-2 --repeats 3-5", 1, "Welch", "");
  check_script (REPEATS CLI "diff old new --baseline 1 --format csv", 0, "\nmain,111,101,-10,", "");
  check_script (REPEATS CLI "diff old --baseline 7", 2, "", "none of the picked runs");
  check_script (REPEATS CLI "info old --repeats 0,1 --repeats 1,2", 2, "", "twice");
  check_script (REPEATS CLI "info old --repeats 0,1 --repeats 0,2", 0, "mean of 3", "");
}

static void
test_picking_runs (void)
{
  check_script (CLI "info time.yaml --run 1-0 --label é --label b --format csv | cut -d, -f1-3", 0,
                "run,title,format\n1,é,futile\n0,b,futile\n", "unfinished");
  check_script (CLI "info . --only-last --show-skipped --format csv | cut -d, -f1,5,6", 0,
                "run,ranks,threads\n1,2,4\n", "notes.txt");
}

static void
test_bad_usage (void)
{
  check_script (CLI, 2, "", "info, tree, flat");
  check_script (CLI "tre time.yaml", 2, "", "“tre” is not a command");
  check_script (CLI "tree", 2, "", "Name a file");
  check_script (CLI "tree time.yaml --nonsense", 2, "", "--nonsense");
  check_script (CLI "tree time.yaml --reduce median", 2, "", "mean, sum, min, max");
  check_script (CLI "tree time.yaml --metric energy", 2, "", "has: time");
  check_script (CLI "tree time.yaml --run 0-4000000000", 2, "", "numbered 0 to 1");
  check_script (CLI "tree time.yaml --run 1,,x", 2, "", "5,2,7-9");
  check_script (CLI "tree time.yaml -o figure.jpg", 2, "", ".pdf");
}

static void
test_bad_input_costs_only_itself (void)
{
  check_script (CLI "flat absent.json time.yaml", 2, "solve", "absent.json");
  check_script (CLI "flat notes.txt", 2, "", "notes.txt");
}

static void
test_outputs (void)
{
  check_script (CLI "tree time.yaml -o a.pdf -o a.SVG -o a.csv && head -c4 a.pdf && grep -c '<svg' "
                    "a.SVG && head -c5 a.csv",
                0, "%PDF1\npath,", "");
  check_script (CLI "tree time.yaml --run 0,1 -o a.png", 2, "", "no figure");
  check_script (CLI "tree time.yaml -o absent/a.csv", 2, "", "a.csv");
}

static void
test_keeps_inputs (void)
{
  check_script ("ln -s time.yaml link.txt; " CLI
                "tree time.yaml -o link.txt; echo $?; head -1 time.yaml",
                0, "2\n---\n", "one of the inputs");
  check_script ("mv time.yaml time.txt; " CLI "tree . -o time.txt; echo $?; head -1 time.txt", 0,
                "2\n---\n", "one of the inputs");
}

static void
test_failing_output (void)
{
  /* The pipe has lost its reader before the program starts. */
  check_script ("mkfifo p; exec 3<>p 4>p 3<&-; " CLI
                "tree time.yaml --run 1 2>e >&4; echo \"$? [$(cat e)]\"",
                0, "0 []", "");
  if (g_file_test ("/dev/full", G_FILE_TEST_EXISTS))
    check_script (CLI "tree time.yaml >/dev/full", 2, "", "standard output");
}

static void
test_deep_match (void)
{
  check_script ("echo \"$(seq -s ';' -f f%g 150) 7\" > deep.txt; " CLI
                "tree deep.txt --search f150",
                0, "\n+50;f51;f52;", "");
}

static void
test_help (void)
{
  check_script (CLI "--version", 0, "gnomon-cli " PACKAGE_VERSION "\n", "");
  check_script (CLI "--help", 0, "Examples:\n  gnomon-cli info", "");
  check_script (CLI "tree --help", 0, "--reduce mean|sum|min|max", "");
  check_script (CLI "tree --help | tr -s ' \\n' ' '", 0, "a > b; may be repeated --merge", "");
  check_script (CLI "tree --help | tr -s ' \\n' ' '", 0, "the next one; may be repeated --show",
                "");
  check_script (CLI "power --help | tr -s ' \\n' ' '", 0, "column of a sweep or a power log", "");
  check_script (CLI "help flat", 0, "  gnomon-cli flat", "");
}

#define KERNELS "Time (%%),Total Time (ns),Instances,Name\\n75,300,1,a\\n"
#define WORKLOAD(folder, name, end)                                                                \
  "mkdir " folder "; printf 'workload_name,gpu_arch\\nw,gfx000\\n' >" folder "/sysinfo.csv; "      \
  "printf 'Dispatch_ID,Kernel_Name,GPU_ID,Start_Timestamp,End_Timestamp\\n0," name ",0,0," end     \
  "\\n' >" folder "/pmc_perf.csv; "

static void
test_cut_files_fail_checks (void)
{
  check_script ("printf 'a;b 1\\na;c 9\\n' >whole; printf 'a;b 1\\na;d 1\\na;e 1\\na;c' >cut; " CLI
                "check whole cut --unit s",
                2, "", "unfinished");
  check_script ("printf '" KERNELS "25,100,1,b\\n' >whole; printf '" KERNELS "25,10' >cut; " CLI
                "check whole cut",
                2, "", "unfinished");
}

static void
test_workload_pitfalls (void)
{
  check_script (WORKLOAD ("a", "f(int) [clone .kd]", "1000000000")
                    WORKLOAD ("b", "f(int) (.kd)", "3000000000") CLI "diff a b --format csv",
                0, "\nf(int) [clone .kd],1,3,2,200,", "");
  check_script (WORKLOAD ("a", "f", "1") "echo 1 >a/timestamps.csv; " CLI
                                         "kernels a -o a/timestamps.csv",
                2, "", "timestamps.csv");
}

static void
test_missing_rank (void)
{
  check_script ("mkdir t; for r in 0 2; do printf '1 templated_functions\\n\"a\" 1 0 1 1 0\\n0 "
                "aggregates\\n' >t/profile.$r.0.0; done; " CLI "flat t",
                0, "", "no profile of rank 1");
}

static void
test_padded_name (void)
{
  check_script ("printf 'fft\\t\\t\\t\\t\\n800\\t500\\t2,5\\t10,0\\t25,0\\n' >s; " CLI
                "sweep s --format csv",
                0, "fft,800,500,2.5,", "");
}

static void
test_default_run_heading (void)
{
  check_script (CLI "tree time.yaml --run 1", 0, "time.yaml (2-4) · time", "");
  check_script (CLI "tree time.yaml", 0, "time.yaml (2-4) · time", "Showing run 1");
  check_script (CLI "tree time.yaml --label mine", 0, "mine · time", "Showing run 1");
}

/* The current run is a sweep, which the window would pass over too. */
static void
test_saved_pair (void)
{
  check_script (
      "echo 'f 1' >a.folded; echo 'f 3' >b.folded; printf 'fft\\n800,500,2,10,20\\n' >s; "
      "echo '{\"gnomon-analysis\": 1, \"inputs\": [{\"path\": \"a.folded\"}, "
      "{\"path\": \"b.folded\"}, {\"path\": \"s\"}], \"runs\": ["
      "{\"source\": \"a.folded\", \"index\": 0}, {\"source\": \"b.folded\", \"index\": 0}, "
      "{\"source\": \"s\", \"index\": 0, \"current\": true}]}' >w.gnomon; " CLI
      "diff w.gnomon --format csv",
      0, "\nf,1,3,2,200,", "");
}

static void
test_sorting (void)
{
  check_script (CLI "info time.yaml --sort cores --format csv | cut -d, -f1", 0, "run\n1\n0\n", "");
  check_script (CLI "info time.yaml --run 1,0 --sort size --format csv | cut -d, -f1", 0,
                "run\n1\n0\n", "");
}

static void
test_percent_signs (void)
{
  check_script (REPEATS CLI "check old new --threshold 20%", 0, "threshold of 20%.", "");
  check_script (CLI "tree time.yaml --prune '70 %'", 0, "pruned below 70%", "");
  check_script (CLI "tree time.yaml --prune 200%", 2, "", "not between");
  check_script (CLI "tree time.yaml --prune %", 2, "", "“%” is not a number");
  check_script (CLI "tree time.yaml --depth 2%", 2, "", "not a whole number");
}

/* "a" and "b" call each other, so a tree can only estimate them. */
#define GRAPH                                                                                      \
  "printf 'events: Ir\\nob=app\\nfn=main\\n1 1\\ncfn=a\\ncalls=1 1\\n1 30\\ncfn=b\\ncalls=1 "      \
  "1\\n1 10\\n"                                                                                    \
  "fn=a\\n1 20\\ncfn=b\\ncalls=1 1\\n1 15\\nfn=b\\n1 20\\ncfn=a\\ncalls=1 1\\n1 5\\n' | tee one "  \
  ">two; "

static void
test_call_graph (void)
{
  check_script (GRAPH CLI "scaling one --routine a --format csv", 0, ",one,35,", "");
  check_script (GRAPH CLI "tree one two --repeats 0-1 --color-by module", 0, "mean of 2", "");
}

#define MANGLED "printf 'main;_ZN4mesh4readEi;_Z1fv 5\\nmain;_Z1fv 2\\n' >m.folded; "

static void
test_cpp_names (void)
{
  check_script (MANGLED CLI "tree m.folded --root 'mesh::read(int)' --format csv", 0,
                "unit\nmain;_ZN4mesh4readEi,,5,", "");
  check_script (MANGLED CLI "check m.folded m.folded --routine 'main;f()'", 0, "main;f()", "");
  check_script (MANGLED CLI "scaling m.folded --routine 'mesh::read(int)'", 0, "of mesh::read(int)",
                "");
  check_script (MANGLED CLI "callers m.folded --routine 'f()' --format csv", 0, "routine,_Z1fv,7,",
                "");
}

static void
test_no_saving (void)
{
  check_script ("printf 'fft\\n800,500,2,10,20\\n800,900,1,15,15\\n' >s; " CLI "summary s", 0, "",
                "no finding");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/commands/default-run", test_default_run);
  g_test_add_func ("/commands/picking-runs", test_picking_runs);
  g_test_add_func ("/commands/comparing", test_comparing);
  g_test_add_func ("/commands/bad-usage", test_bad_usage);
  g_test_add_func ("/commands/bad-input-costs-only-itself", test_bad_input_costs_only_itself);
  g_test_add_func ("/commands/outputs", test_outputs);
  g_test_add_func ("/commands/keeps-inputs", test_keeps_inputs);
  g_test_add_func ("/commands/failing-output", test_failing_output);
  g_test_add_func ("/commands/deep-match", test_deep_match);
  g_test_add_func ("/commands/help", test_help);
  g_test_add_func ("/cli/cut-files-fail-checks", test_cut_files_fail_checks);
  g_test_add_func ("/cli/workload-pitfalls", test_workload_pitfalls);
  g_test_add_func ("/cli/missing-rank", test_missing_rank);
  g_test_add_func ("/cli/padded-name", test_padded_name);
  g_test_add_func ("/commands/default-run-heading", test_default_run_heading);
  g_test_add_func ("/commands/saved-pair", test_saved_pair);
  g_test_add_func ("/commands/sorting", test_sorting);
  g_test_add_func ("/commands/percent-signs", test_percent_signs);
  g_test_add_func ("/commands/call-graph", test_call_graph);
  g_test_add_func ("/commands/cpp-names", test_cpp_names);
  g_test_add_func ("/commands/no-saving", test_no_saving);
  return g_test_run ();
}
