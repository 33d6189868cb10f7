"""Plain tables of timings. All are synthetic, and the expected values are worked out by hand."""

import unittest

from harness import CommandTest

TWO_CODES = "code,ranks,time (s)\nold,2,52\nold,1,100\nold,2,54\nnew,4,25\nnew,1,80\n"


class TimingTables(CommandTest):
    def write(self, text):
        (self.folder / "t.csv").write_text(text)
        return "t.csv"

    def points(self, text, *options):
        return [(row["series"], int(row["cores"]), round(float(row["seconds"]), 9))
                for row in self.rows("scaling", self.write(text), *options)]

    def parts(self, text):
        return {row["part"]: round(float(row["seconds"]), 9)
                for row in self.rows("breakdown", self.write(text), "--run", "0")}

    def messages(self, text, status=0):
        return self.cli("scaling", self.write(text), status=status)[1]

    def test_series_and_repeats(self):
        self.assertEqual(self.points(TWO_CODES), [("old", 1, 100), ("old", 2, 53), ("new", 1, 80),
                                                  ("new", 4, 25)])
        self.assertEqual(self.rows("scaling", "t.csv")[-1]["speedup"], "4")
        self.assertIn("mean of 2 repeats", self.cli("info", "t.csv")[0])
        self.assertNotIn("largest-part", self.findings("t.csv"))

    def test_spellings_and_a_row_of_sums_add_no_series(self):
        self.assertEqual(self.points(TWO_CODES.replace("old,1", "OLD,1") + "Total,10,311\n"),
                         self.points(TWO_CODES))

    def test_rows_that_are_repeats_can_join_a_group(self):
        self.assertEqual(self.points("np,seconds,note\n1,9,a\n1,12,a\n1,3,b\n", "--repeats", "0,1"),
                         [("", 1, 8)])

    def test_what_differs_between_repeats(self):
        self.assertEqual(self.points("run,job id,np,time,speedup,steps/s\n1,70,2,4,1.1,3\n"
                                     "2,71,2,6,0.9,2\n"), [("", 2, 5)])
        self.assertEqual(self.points("np,run 1,run 2,run 3\n2,4,6,\n"), [("", 2, 5)])

    def test_counts(self):
        for headings, cells, cores in [
                ("# procs", "6", 6), ("NumThreads", "6", 6), ("OMP_NUM_THREADS", "6", 6),
                ("Nodes", "6", 6), ("MPI ranks,threads per rank", "2,3", 6), ("GPUs", "4", 4),
                ("nodes,ppn", "2,8", 16), ("nodes,cores", "2,128", 128),
                ("ranks,cores", "2,8", 8), ("nodes,ntasks,cpus-per-task", "2,4,3", 12)]:
            with self.subTest(headings):
                self.assertEqual(self.points(f"{headings},time\n{cells},1\n"), [("", cores, 1)])

    def test_units(self):
        for heading, cell, seconds in [
                ("time [ms]", "1500", 1.5), ("Runtime_min", "2", 120), ("hours", "0.5", 1800),
                ("t/s", "3", 3), ("time in µs", "5e3", 0.005), ("time (days)", "1", 86400),
                ("time (s)", "20 ms", 0.02), ("real", "1m2.5s", 62.5), ("Elapsed", "2:03.5", 123.5),
                ("Elapsed", "1-01:00:01", 90001), ("wall time (hh:mm)", "1:30", 5400),
                ("time_min,time_max,mean (ms)", "1,3,2", 0.002)]:
            with self.subTest(heading):
                self.assertEqual(self.points(f"np,{heading}\n1,{cell}\n"), [("", 1, seconds)])
                self.assertNotIn("no unit", self.messages(f"np,{heading}\n1,{cell}\n"))
        self.assertIn("t.csv:1: “time” has no unit", self.messages("np,time\n1,5\n"))
        self.assertEqual(self.points("np,time\n1,5\n", "--unit", "ms"), [("", 1, 0.005)])

    def test_sizes_are_series_only_where_they_share_cores(self):
        self.assertEqual(self.points("np,size,time\n1,10,5\n2,20,6\n"), [("", 1, 5), ("", 2, 6)])
        self.assertEqual(sorted(self.points("np,size,time\n1,10,5\n2,10,3\n1,20,9\n2,20,6\n")), [
            ("size 10", 1, 5), ("size 10", 2, 3), ("size 20", 1, 9), ("size 20", 2, 6)])

    def test_each_problem_has_its_own_baseline(self):
        for heading, small, large in ("size", 10, 20), ("benchmark", "cg", "ft"):
            table = self.write(f"np,{heading},time (s)\n1,{small},8\n2,{small},4\n"
                               f"1,{large},30\n2,{large},20\n")
            self.assertEqual(sorted(float(row["speedup"]) for row in self.rows("scaling", table)),
                             [1, 1, 1.5, 2])

    def test_unknown_times_are_not_added_up(self):
        text = "np,PETSc (s),Trilinos (s)\n1,9,3\n"
        self.assertEqual(self.points(text), [("PETSc", 1, 9), ("Trilinos", 1, 3)])
        self.assertIn("add a column “total”", self.messages(text))

    def test_parts_without_units_or_a_total(self):
        self.assertEqual(self.parts("ranks,compute,mpi,io\n2,6,3,1\n"),
                         {"compute": 6, "mpi": 3, "io": 1})
        self.assertEqual(self.points("mpi,compute,io\n2,6,1\n"), [("", 2, 7)])
        self.assertIn("not a profile", self.messages("np,compute,io,sweeps\n2,6,1,50\n", status=2))

    def test_other_layouts_of_series(self):
        expected = [("old", 1, 9), ("old", 2, 5), ("new", 4, 3), ("new", 8, 2)]
        for text in ["np,old (s),new (s)\n1,9,\n2,5,\n4,,3\n8,,2\n",
                     "code,np,time\nold,1,9\n,2,5\nnew,4,3\n,8,2\n",
                     "code  np  time\nold   1   9\nold   2   5\nnew   4   3\nnew   8   2\n"]:
            self.assertEqual(self.points(text), expected)
        self.assertEqual(self.points("np,CPU (s),GPU (s)\n1,9,3\n2,5,2\n"),
                         [("CPU", 1, 9), ("CPU", 2, 5), ("GPU", 1, 3), ("GPU", 2, 2)])

    def test_parts(self):
        for text in ["np,total (s),solve (ms),MPI (s)\n1,10,6000,3\n",
                     "np,total,solve_s,MPI time,size\n1,10,6,3,1\n",
                     "np,phase,seconds\n1,solve,5\n1,MPI,3\n1,total,9\n1,solve,7\n1,MPI,3\n"
                     "1,total,11\n"]:
            self.assertEqual(sorted(self.parts(text).values()), [1, 3, 6])
        self.assertEqual(self.parts("np,time,solve,halo\n1,10,6,3\n"),
                         {"solve": 6, "halo": 3, "Unknown": 1})
        self.assertEqual(self.parts("np,time,solve time\n1,10,10\n1,20,16\n"),
                         {"solve time": 13, "Unknown": 2})
        self.assertEqual(self.points("np,solve (s),halo (s)\n1,6,3\n"), [("", 1, 9)])
        overlapping = "np,total (s),solve (s),halo (s)\n1,10,9,8\n"
        self.assertEqual(self.parts(overlapping), {"time": 10})
        self.assertIn("more than the total", self.messages(overlapping))

    def test_failed_runs_and_sums_are_left_out(self):
        text = "np,time (s)\n1,9\n2,OOM\n4,3\n,12\nmeasured in May\n"
        self.assertEqual(self.points(text), [("", 1, 9), ("", 4, 3)])
        self.assertRegex(self.messages(text), "(?s)t.csv:3: A run without.*t.csv:5: A run without")

    def test_doubts_are_errors(self):
        for text, message in [
                ("np,time\n1,10,5\n", "t.csv:2: The row has more cells"),
                ("np,time\n1,9\n2,5x\n", "t.csv:3: expected a number"),
                ("np,time\n1,9\n2,-5\n", "t.csv:3: “-5” cannot be a time"),
                ("np,time\n1,9\n2.5,5\n", "t.csv:3: “2.5” cannot be a count"),
                ("gcc\nnp,time\n1,9\n\nclang\nnp,time\n1,8\n", "t.csv:5: Text stands between"),
                ("old,,new\nnp,time,np,time\n1,9,1,8\n", "t.csv:2: Two columns are called “np”"),
                ("np,time\n" + "".join(f"{n + 1},1\n" for n in range(10001)), "at most 10000")]:
            with self.subTest(message):
                self.assertIn(message, self.messages(text, status=2))

    def test_other_tables_stay_with_their_readers(self):
        for text, options in [("threads,time (s),power (W)\n1,9,50\n2,5,70\n", []),
                              ("threads,time,load\n1,9,50\n2,5,70\n",
                               ["--column", "knob=threads", "--column", "time=time:s",
                                "--column", "power=load:W"])]:
            self.assertEqual(self.rows("info", self.write(text), *options)[0]["format"],
                             "sweep-table")
        self.assertIn("not a profile", self.messages("rank,time\n0,5\n1,6\n", status=2))


if __name__ == "__main__":
    unittest.main()
