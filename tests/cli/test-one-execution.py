"""Files become one run only on evidence that they are one execution. All data is synthetic."""

import unittest

from harness import CommandTest
from synthetic import write
from synthetic_traces import kernel, span, write_rank, write_trace

NOON = 1_700_000_000_000_000


class FolderTest(CommandTest):
    def runs(self):
        return [(row["title"], row["ranks"]) for row in self.rows("info", "in")]

    def titles(self):
        return sorted(title for title, _ in self.runs())


class TraceTest(FolderTest):
    def pair(self, names, starts=(NOON, NOON + 10), pids=(4100, 4200), **members):
        for name, start, pid in zip(names, starts, pids):
            write_trace(self.folder / "in" / name,
                        [span("main", start, 100, pid, cat="cpu_op"), kernel("gemm", start, 5)],
                        **members)

    def assert_apart(self, *names, **options):
        self.pair(names, **options)
        self.assertEqual(self.titles(), sorted(names))

    def test_processes_side_by_side(self):
        self.pair(["node9.1.json", "node10.2.json"])
        self.assertEqual(self.runs(), [("in", "2")])

    def test_clocks_from_zero_in_files_named_for_ranks(self):
        self.pair(["rank0.json", "rank1.json"], starts=(0, 0))
        self.assertEqual(self.runs(), [("in", "2")])

    def test_other_names(self):
        self.assert_apart("before.json", "after.json")

    def test_one_after_the_other(self):
        self.assert_apart("t1.json", "t2.json", starts=(NOON, NOON + 100))

    def test_the_same_process(self):
        self.assert_apart("t1.json", "t2.json", pids=(4100, 4100))

    def test_clocks_from_zero_overlap_whenever_they_ran(self):
        self.assert_apart("run1.json", "run2.json", starts=(0, 0))

    def test_parallel_compiles(self):
        self.assert_apart("part1.json", "part2.json", starts=(0, 0), beginningOfTime=NOON)

    def test_stated_ranks_on_hosts_whose_clocks_differ(self):
        for rank, name in enumerate(["ant.json", "bee.json"]):
            write_rank(self.folder / "in" / name, [span("main", NOON + 500 * rank, 100)], rank, 2)
        self.assertEqual(self.runs(), [("in", "2")])

    def test_two_jobs_that_state_their_ranks(self):
        for job, length in enumerate([100, 300]):
            for rank in range(2):
                write_rank(self.folder / "in" / f"{job}-{rank}.json",
                           [span("main", NOON + 1000 * job, length)], rank, 2)
        self.assertEqual(self.runs(), [("0-0.json", "2"), ("1-0.json", "2")])
        self.assertEqual(self.rows("flat", "in", "--run", "1")[0]["inclusive"], "300")


class NvidiaTest(FolderTest):
    def times(self, name, seconds):
        write(self.folder / "in" / name,
              f"Time (%),Total Time (ns),Instances,Name\n100.0,{seconds}000000000,1,k\n")

    def counters(self, name, counter="ipc"):
        write(self.folder / "in" / name,
              '"Device","Kernel","Invocations","Metric Name","Metric Description","Min","Max",'
              f'"Avg"\n"G (0)","k",1,"{counter}","",2,2,2\n')

    def test_passes_join_their_times(self):
        self.times("times.csv", 1)
        self.counters("pass1.csv")
        self.counters("pass2.csv", "achieved_occupancy")
        self.assertEqual(self.titles(), ["in"])

    def test_two_summaries(self):
        self.times("before.csv", 1)
        self.times("after.csv", 3)
        self.counters("metrics.csv")
        self.assertEqual(self.titles(), ["after.csv", "before.csv", "metrics.csv"])
        self.assertIn("metrics.csv: The files are of several runs", self.cli("info", "in")[1])
        self.assertEqual([self.rows("kernels", "in", "--run", run)[0]["total_s"] for run in "01"],
                         ["3", "1"])
        self.assertEqual(len(self.rows("info", "in/after.csv", "in/metrics.csv")), 1)

    def test_one_counter_measured_twice(self):
        self.times("times.csv", 1)
        self.counters("before.csv")
        self.counters("after.csv")
        self.assertEqual(self.titles(), ["after.csv", "before.csv", "times.csv"])


class CallgrindTest(FolderTest):
    def dump(self, name, cost, pid=77, part=1, thread=None):
        header = f"thread: {thread}\n" if thread else ""
        write(self.folder / "in" / name,
              f"# callgrind format\npid: {pid}\ncmd: ./app\npart: {part}\n{header}"
              f"events: Ir\nfn=(1) main\n1 {cost}\n")

    def cost(self, *arguments):
        return self.rows("flat", *arguments)[0]["inclusive"]

    def test_parts(self):
        self.dump("out.77.1", 9000)
        self.dump("out.77", 10, part=2)
        self.assertEqual(self.titles(), ["out.77"])
        self.assertEqual(self.cost("in"), "9010")
        self.assertIn("Part 1 of this process is not among", self.cli("flat", "in/out.77")[1])

    def test_a_part_is_checked_only_against_the_same_part(self):
        self.dump("whole.76", 9010, pid=76)
        for pid in (77, 78):
            self.dump(f"out.{pid}.1", 9000, pid)
            self.dump(f"out.{pid}", 10, pid, part=2)
        for part in ("in/out.77.1", "in/out.77"):
            self.assertIn("different parts", self.cli("check", "in/whole.76", part, status=2)[1])
        self.assertIn("Passed", self.cli("check", "in/out.77.1", "in/out.78.1")[0])

    def test_threads_beside_the_empty_file_of_their_process(self):
        write(self.folder / "in" / "out.77", "")
        self.dump("out.77-01", 5, thread=1)
        self.dump("out.77-02", 30, thread=2)
        self.assertEqual(self.cli("info", "in")[1], "")
        self.assertEqual(self.cost("in"), "35")
        self.assertEqual(self.cost("in/out.77", "in/out.77-01", "in/out.77-02"), "35")
        self.assertEqual(self.cost("in", "--thread", "2"), "30")

    def test_other_processes(self):
        self.dump("out.77", 1)
        self.dump("out.78", 2, pid=78)
        self.assertEqual(self.titles(), ["out.77", "out.78"])

    def test_a_container_repeats_the_process_id(self):
        for name in ["before", "after"]:
            self.dump(name + ".1", 1)
            self.dump(name, 2, part=2)
        self.assertEqual(self.titles(), ["after", "before"])


if __name__ == "__main__":
    unittest.main()
