"""The text of `perf script`, and perf.data. All inputs but one are synthetic."""

import gzip
import os
import re
import shutil
import subprocess
import sys
import unittest

from harness import CommandTest

MAGIC = b"PERFILE2\x68\0\0\0\0\0\0\0"


def frame(name, module="/opt/app"):
    return f"\t{0x4a0:16x} {name} ({module})\n"


def sample(ids, seconds, period, *stack, command="app", event="cpu-clock"):
    return (f"{command} {ids} {seconds:12.6f}: {period:10} {event}: \n"
            + "".join(frame(name + "+0x1f") for name in reversed(stack)) + "\n")


def process(pid, work, start=10, command="app"):
    return "".join(sample(f"{pid}/{pid}", start + i, work // 2, "main", "solve", command=command)
                   for i in range(2))


class PerfTest(CommandTest):
    def write(self, name, text):
        (self.folder / name).parent.mkdir(exist_ok=True)
        (self.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    def own(self, *arguments):
        return {row["name"]: float(row["exclusive"]) for row in self.rows("flat", *arguments)
                if float(row["exclusive"])}

    def runs(self, *inputs):
        return [(row["title"], row["ranks"]) for row in self.rows("info", *inputs)]


class Text(PerfTest):
    def test_periods_weigh_samples_and_events_stay_apart(self):
        self.write("p", sample(7, 1, 5, "main", "touch", event="page-faults")
                   + sample(7, 2, 3000000, "main", "solve") + sample(8, 3, 1000000, "main"))
        rows = {row["path"]: (row["inclusive"], row["unit"]) for row in self.rows("tree", "p")}
        self.assertEqual(rows, {"main": ("4000000", "ns"), "main;solve": ("3000000", "ns"),
                                "main;touch": ("0", "ns")})
        self.assertIn("3 ms", self.cli("flat", "p")[0])
        self.assertEqual(self.own("p", "--metric", "page-faults"), {"touch": 5})

    def test_fields_of_the_first_line(self):
        for heading, metric, value in [
                ("app 12 [003] 5.000001: cycles:u: ", "cycles:u", 1),
                ("my pool 1 12/13 5.000001001:        250 cpu/ev=3/u: ", "cpu/ev=3/u", 250),
                ("kworker/0: 12 [000] K     5.000001:         40 cycles: ", "cycles", 40),
                (":-1    -1 [000] 5.000001:         40 cycles: ", "cycles", 40),
                ("pool 1    12        250 cycles: ", "cycles", 250),
                ("pool 1    12 cycles: ", "cycles", 1),
                ("app    12 ", "samples", 1),
                ("app 12 [001] 5.000001: sched:sched_switch: prev_pid=12 ==> next_pid=0",
                 "sched:sched_switch", 1)]:
            with self.subTest(heading):
                self.write("p", 2 * f"{heading}\n{frame('solve')}\n")
                self.assertEqual(self.own("p", "--metric", metric), {"solve": 2 * value})

    def test_names(self):
        names = ["(anonymous namespace)::f(int (*)(int), char)", "std::vector<int, A>::operator()",
                 "__physics_MOD_relax", "operator+", "face"]
        self.write("p", "app 1 1.000000: 9 cycles: \n" + frame(names[0] + "+0x4", "/a b (deleted)")
                   + "  a.cpp:3\n" + frame(names[1], "inlined")
                   + f"\t{0x4a0:16x} {names[2]}+0x10\n  m.f90:5 (inlined)\n"
                   + frame(names[3] + "+0x0") + "|12    x += 1;\n"
                   + frame(names[4]).replace("\t", "        ") + "\n")
        self.assertEqual(self.rows("tree", "p")[-1]["path"], ";".join(reversed(names)))
        self.assertEqual(self.cli("tree", "p")[1], "")

    def test_text_shortens_long_templates_and_keeps_them_apart(self):
        names = [f"void fill<{'Pair<int, long>, ' * 40}{last}>(int)" for last in ("float", "char")]
        self.write("p", "".join(sample(7, 1, 5, "main", name) for name in names))
        for command in "tree", "flat":
            lines = [line for line in self.cli(command, "p")[0].splitlines() if "fill" in line]
            self.assertEqual(len(set(lines)), 2)
            self.assertLess(max(map(len, lines)), 140)
        self.assertEqual(set(self.own("p")), set(names))

    def test_without_stacks(self):
        start = f"{'app':>16} 12 5.000001:          2 page-faults: "
        self.write("p", f"{start} {0x4a0:16x} solve+0x1 (/opt/app)\n  a.c:3\n"
                   f"{start}{0x7f00:16x} table+0x8 (/opt/app) {0x4b0:16x} fill+0x1 (/opt/app)\n"
                   f"{start} {0x4a0:16x} solve+0x1 (/opt/app) ABI:2    AX:0x0\n")
        self.assertEqual(self.own("p"), {"solve": 4, "fill": 2})

    def test_side_records_and_stray_lines(self):
        self.write("p", "app 7 0.000000: PERF_RECORD_COMM exec: app:7/7\n" + sample(7, 1, 5, "a")
                   + "app 7 1.500000: PERF_RECORD_LOST lost 31\n" + "garbled\n" + frame("b") + "\n"
                   + sample(7, 2, 5, "a"))
        self.assertEqual([row["path"] for row in self.rows("tree", "p")], ["a"])
        errors = self.cli("flat", "p")[1]
        self.assertIn("p:6: 2 lines are not part of a sample", errors)
        self.assertIn("perf lost 31 samples", errors)

    def test_a_cut_stack_makes_the_run_unfinished(self):
        text = 2 * sample(7, 1, 5, "main", "solve")
        self.assertEqual(self.cli("flat", self.write("trimmed", text[:-1]))[1], "")
        self.write("cut", text[:-1 - len(frame("main+0x1f"))])
        self.assertIn("cut:6: The file is cut short", self.cli("flat", "cut")[1])

    def test_logs_are_not_taken(self):
        self.write("log", "  app-12  [001] d..2  5.000001: sched_switch: prev_comm=app\n"
                   "step 3 0.250000: residual: small\n")
        self.assertIn("not a profile", self.cli("info", "log", status=2)[1])

    def test_diff(self):
        self.write("run1", process(5, 1000))
        self.write("run2", process(6, 600, start=20))
        self.assertEqual({row["path"]: row["change"] for row in self.rows("diff", "run1", "run2")},
                         {"main": "-400", "main;solve": "-400"})


class Ranks(PerfTest):
    def work(self, *inputs):
        return {(row["rank"], row["thread"]): float(row["work"])
                for row in self.rows("imbalance", "--work", *inputs)}

    def test_threads(self):
        self.write("p", sample(9, 1, 300, "solve") + sample(7, 1, 100, "solve"))
        self.assertEqual(self.work("p"), {("0", "0"): 100, ("0", "1"): 300})

    def test_cycles_stand_for_time(self):
        self.write("p", sample(9, 1, 300, "solve", event="cycles:P")
                   + sample(7, 1, 100, "solve", event="cycles:P"))
        self.assertEqual(self.work("p"), {("0", "0"): 100, ("0", "1"): 300})
        self.write("serial", sample(5, 9, 450, "solve", event="cycles:P"))
        self.assertEqual(self.rows("scaling", "serial", "p")[1]["speedup"], "1.5")

    def test_helper_threads_are_no_cores(self):
        self.write("p", "".join(sample(f"7/{7 + i}", 1, work, "solve")
                                for i, work in enumerate([900, 10, 500])))
        self.assertEqual(self.rows("info", "p")[0]["threads"], "2")

    def test_the_launcher_and_the_idle_task_are_no_ranks(self):
        self.write("p", process(4, 20, command="mpirun") + process(5, 1000) + process(6, 3000)
                   + process(0, 9000, command="swapper") + process(9, 2))
        self.assertEqual(self.work("p"), {("0", ""): 1000, ("1", ""): 3000})
        self.assertEqual(self.own("p", "--reduce", "sum"), {"solve": 13022})

    def test_processes_that_are_no_job_are_summed(self):
        self.write("serial", process(5, 1000) + process(6, 3000, start=20))
        self.write("unlike", "".join(process(i, 1000, command=f"tool{i}") for i in (5, 6, 7, 8)))
        for name in ("serial", "unlike"):
            self.assertEqual(self.own(name), {"solve": 4000})

    def test_a_file_for_each_rank(self):
        for rank in (0, 1):
            self.write(f"beside/perf.{rank}.txt", process(5 + rank, 1000 + 2000 * rank))
            self.write(f"hosts/rank{rank}.txt", process(5, 1000 + 2000 * rank, start=500 * rank))
            self.write(f"repeats/run{rank}.txt", process(5 + rank, 1000, start=500 * rank))
        for name in ("beside", "hosts"):
            self.assertEqual(self.work(name), {("0", ""): 1000, ("1", ""): 3000})
        self.assertEqual(self.runs("repeats"), [("run0.txt", "1"), ("run1.txt", "1")])
        self.write("beside/perf.2.txt", "")
        self.assertIn("no profile of rank 2", self.cli("flat", "beside")[1])

    def test_the_first_rank_may_be_lost(self):
        for rank in (1, 2):
            self.write(f"gone/rank{rank}.txt", process(5 + rank, 1000))
            self.write(f"empty/perf.{rank}.txt", process(5 + rank, 1000))
        self.write("empty/perf.0.txt", "")
        for name in ("gone", "empty"):
            self.assertIn("no profile of rank 0", self.cli("flat", name)[1])

    def test_other_numbers_in_names(self):
        for size in (2, 3):
            for rank in range(size):
                self.write(f"jobs/np{size}.rank{rank}", process(5 + rank, 1000, start=100 * size))
            self.write(f"hosts/node{size}.rank{3 - size}", process(5, 1000, start=100 * size))
        self.assertEqual([ranks for _, ranks in self.runs("jobs")], ["2", "3"])
        self.assertEqual(self.runs("hosts"), [("hosts", "2")])


class Data(PerfTest):
    """A stand-in for perf prints what follows the signature of its input."""

    def setUp(self):
        super().setUp()
        self.addCleanup(os.environ.update, {"PATH": os.environ["PATH"]})
        os.environ["PATH"] = str(self.folder / "bin")

    def install(self, ending=""):
        self.write("bin/perf", f"#!{sys.executable}\nimport os, sys\n"
                   "data = open(sys.argv[sys.argv.index('-i') + 1], 'rb').read()\n"
                   f"sys.stdout.buffer.write(data[{len(MAGIC)}:])\n{ending}\n")
        (self.folder / "bin/perf").chmod(0o755)

    def record(self, name, text):
        return self.write(name, MAGIC + text.encode())

    def test_any_name_is_safe(self):
        self.install()
        self.assertEqual(self.own("./" + self.record("-i $(x); 'a", process(5, 80))), {"solve": 80})

    def test_debuginfod_is_off(self):
        self.install("sys.exit('urls=[%s]' % os.environ['DEBUGINFOD_URLS'])")
        errors = self.cli("flat", self.record("p", ""), status=2,
                          env={**os.environ, "DEBUGINFOD_URLS": f"file://{self.folder}"})[1]
        self.assertIn("urls=[]", errors)

    def test_a_failure_is_not_a_shorter_profile(self):
        self.install("sys.stderr.write(100000 * 'noise\\n'); sys.exit('bad event at 0x40')")
        errors = self.cli("flat", self.record("p", process(5, 80)), status=2)[1]
        self.assertRegex(errors, "p: “perf script” failed: .*bad event at 0x40")

    def test_remarks_on_fields_are_dropped_and_a_cut_is_not(self):
        self.install("print('x not valid. Ignoring.\\nWarning:\\nunexpected end', file=sys.stderr)")
        errors = self.cli("flat", self.record("p", process(5, 80)))[1]
        self.assertIn("says: Warning: unexpected end", errors)
        self.assertIn("p: The file is cut short", errors)

    def test_without_perf(self):
        errors = self.cli("flat", self.record("p", ""), status=2)[1]
        self.assertIn(f"perf script --header -F +pid -i '{self.folder.resolve()}/p' >", errors)

    def test_packed(self):
        self.write("p.gz", gzip.compress(MAGIC))
        self.assertIn("unpack", self.cli("flat", "p.gz", status=2)[1])

    def test_a_folder_counts_each_recording_once(self):
        self.install()
        latest, earlier = process(6, 80, start=20), process(5, 40)
        self.record("d/perf.data", latest)
        self.record("d/perf.data.old", earlier)
        self.assertEqual(self.runs("d"), [("perf.data", "1")])
        self.assertEqual(len(self.runs("d/perf.data.old", "d/perf.data")), 2)
        for text, titles in [(latest, ["out.txt"]), (latest[:len(latest) // 2], ["perf.data"]),
                             (earlier, ["out.txt", "perf.data"])]:
            self.write("d/out.txt", text)
            self.assertEqual([title for title, _ in self.runs("d")], titles)


MPI = "/usr/lib/openmpi/mca_btl_vader.so"


def samples(pid, count, *stack):
    """Of 1 ms each. A frame is a name and a file."""
    frames = "".join(frame(*step) for step in reversed(stack))
    return "".join(f"app {pid}/{pid} {10 + i / count:.6f}: 1000000 cpu-clock: \n{frames}\n"
                   for i in range(count))


class Unnamed(PerfTest):
    def setUp(self):
        super().setUp()
        start = ("start", "/lib/libc.so.6")
        self.write("rebuilt", samples(7, 80, start, ("[unknown]",)) + samples(7, 20, start))
        self.write("named", samples(7, 180, start, ("solve",)) + samples(7, 20, start))

    def test_a_warning_names_the_file_and_no_routine_is_blamed(self):
        warning = self.cli("flat", "rebuilt")[1]
        self.assertIn("80.0% of the samples name no routine, above all in /opt/app", warning)
        self.assertIn("not stripped", warning)
        self.assertEqual({name: row["subject"] for name, row in self.findings("rebuilt").items()},
                         {"top-routine-unknown": ""})

    def test_only_totals_are_compared(self):
        for runs in [("rebuilt", "named"), ("named", "rebuilt")]:
            output, errors = self.cli("diff", *runs, status=2)
            self.assertEqual(output, "")
            self.assertIn("Most of the work of “rebuilt”", errors)
        change = self.findings("rebuilt", "named")["change"]
        self.assertIn("from 100 ms to 200 ms", change["text"])
        self.assertNotIn("solve", change["text"] + change["subject"])
        verdict = self.cli("check", "rebuilt", "named", status=1)[0]
        self.assertIn("only the totals", verdict)
        self.assertNotIn("solve", verdict)
        self.cli("check", "rebuilt", "named", "--routine", "solve", status=2)

    def test_runs_that_both_lack_names_are_compared(self):
        self.cli("diff", "rebuilt", self.write("again", (self.folder / "rebuilt").read_text()))

    def test_spinning_in_a_stripped_mpi_is_waiting(self):
        self.write("job", samples(7, 10, ("solve",)) + samples(7, 80, ("[unknown]", MPI))
                   + samples(7, 10, ("opal_progress", "/usr/lib/libopen-pal.so.40"))
                   + samples(8, 60, ("solve",)) + samples(8, 40, ("pack",)))
        self.assertEqual({row["rank"]: (float(row["work"]), float(row["waiting"]))
                          for row in self.rows("imbalance", "job", "--work")},
                         {"0": (10e6, 90e6), "1": (100e6, 0)})
        self.assertEqual(self.findings("job")["top-routine"]["subject"], "solve")
        self.assertEqual(self.cli("flat", "job")[1], "")

    def test_work_and_waiting_under_one_name_give_no_verdict(self):
        self.write("job", samples(7, 30, ("[unknown]",)) + samples(7, 65, ("[unknown]", MPI))
                   + samples(7, 5, ("MPI_Wait",)) + samples(8, 100, ("[unknown]",)))
        self.assertIn("both work and waiting", self.findings("job")["imbalance-unknown"]["text"])
        self.assertNotIn("efficiency", self.cli("imbalance", "job", "--work")[0])

    def test_what_a_stripped_openmp_calls_is_work(self):
        runtime = ("[unknown]", "/usr/lib/libgomp.so.1.0.0")
        self.write("job", samples(7, 30, runtime, ("loop",)) + samples(7, 70, runtime)
                   + samples(8, 100, runtime, ("loop",)))
        self.assertEqual([float(row["work"]) for row in self.rows("imbalance", "job", "--work")],
                         [30e6, 100e6])


class RealPerf(PerfTest):
    def test_the_total_is_that_of_perf_report(self):
        record = ["perf", "record", "-N", "-g", "-e", "cpu-clock:u", "-o", "perf.data",
                  sys.executable, "-c", "sum(i * i for i in range(2000000))"]
        if not shutil.which("perf") or subprocess.run(record, cwd=self.folder,
                                                      capture_output=True).returncode:
            self.skipTest("perf is not installed, or may not record")
        report = subprocess.check_output(["perf", "report", "--stdio", "-i", "perf.data"],
                                         cwd=self.folder, text=True,
                                         env={**os.environ, "DEBUGINFOD_URLS": ""})
        total = int(re.search(r"Event count \(approx.\): (\d+)", report)[1])
        self.assertEqual(sum(self.own("perf.data").values()), total)


if __name__ == "__main__":
    unittest.main()
