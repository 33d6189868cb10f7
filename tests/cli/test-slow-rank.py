"""The slow rank is the one that the others wait for, and waiting is never taken for work."""

import unittest

from harness import CommandTest
from synthetic import futile, write, write_tree


def ranks_that_wait(work, runtime, wait="main;MPI_Allreduce"):
    """Each rank spends half a second of its work on output."""
    return [{"main;solve": seconds - 0.5, "main;output": 0.5, wait: runtime - seconds}
            for seconds in work]


class SlowRankTest(CommandTest):
    def tree(self, ranks, name="run.json"):
        write_tree(self.folder / name, ranks)
        return name

    def assert_no_verdict(self, name, reason):
        findings = self.findings(name)
        self.assertNotIn("imbalance", findings)
        self.assertIn(reason, findings["imbalance-unknown"]["text"])

    def test_work_and_waiting(self):
        run = self.tree(ranks_that_wait([1, 2, 3, 6], 8))
        self.assertEqual([(row["rank"], row["work"], row["waiting"], float(row["ratio"]))
                          for row in self.rows("imbalance", run, "--work")],
                         [("0", "1", "7", 1 / 3), ("1", "2", "6", 2 / 3), ("2", "3", "5", 1),
                          ("3", "6", "2", 2)])
        finding = self.findings(run)["imbalance"]
        self.assertEqual((finding["subject"], finding["value"]), ("3", "2"))
        self.assertIn("excess is in solve", finding["text"])
        self.assertEqual(self.rows("imbalance", run, "--pop"),
                         [{"parallel": "0.375", "load_balance": "0.5", "communication": "0.75"}])

    def test_each_kind_of_waiting(self):
        for wait in ["PMPI_Wait", "MPI_Barrier;poll", "!$omp barrier @a.c:3", "pthread_cond_wait",
                     "OpenMP_Sync_Region_Barrier_Implicit", "ncclDevKernel_AllReduce_Sum_f32"]:
            with self.subTest(wait):
                run = self.tree(ranks_that_wait([4, 8, 4, 4], 9, "main;" + wait))
                finding = self.findings(run)["imbalance"]
                self.assertEqual((finding["subject"], finding["value"]), ("1", "1.6"))

    def test_the_user_names_what_waits(self):
        run = self.tree(ranks_that_wait([4, 8, 4, 4], 9, "main;halo_sync"))
        self.assert_no_verdict(run, "No waiting is recorded")
        self.assertEqual(self.findings(run, "--waiting", "halo_*")["imbalance"]["subject"], "1")

    def test_the_routine_to_blame_is_summed_by_name(self):
        """On rank 0, pack is 2 s over the others in each of two places, and solve 3 s in one."""
        def rank(pack, solve):
            return {"main;x;pack": pack, "main;y;pack": pack, "main;solve": solve,
                    "main;MPI_Wait": 30 - 2 * pack - solve}
        run = self.tree([rank(3, 13), rank(1, 10), rank(1, 10)])
        self.assertIn("excess is in pack", self.findings(run)["imbalance"]["text"])

    def test_even_work_is_no_finding(self):
        """Rank 0 waits ten times as long as the others."""
        run = self.tree(ranks_that_wait([9.5, 9.95, 9.95, 9.95], 10))
        self.assertFalse({"imbalance", "imbalance-unknown"} & set(self.findings(run)))

    def test_a_rank_counts_with_its_longest_thread(self):
        run = self.tree([[{"main;solve": 5, "main;MPI_Wait": 4}, {"solve": 5}, {"solve": 5}],
                         [{"main;solve": 8, "main;MPI_Wait": 1}]])
        self.assertEqual([row["work"] for row in self.rows("imbalance", run, "--work")], ["5", "8"])

    def test_threads_are_compared_by_name(self):
        def threads(last):
            return [[{"main;loop": 10, "main;GOMP_barrier": last - 9},
                     *({"worker;loop": 10, "worker;GOMP_barrier": last - 9} for _ in range(2)),
                     {"worker;loop": last, "worker;GOMP_barrier": 1}]]
        self.assertNotIn("imbalance", self.findings(self.tree(threads(10))))
        finding = self.findings(self.tree(threads(20)))["imbalance"]
        self.assertEqual((finding["subject"], finding["value"]), ("3", "1.6"))

    def test_threads_with_different_jobs(self):
        run = self.tree([[{"main;solve": 10}, {"logger;flush": 0.1}, {"timer;tick": 0.2}]])
        self.assertNotIn("imbalance", self.findings(run))
        self.assertIn("different jobs", "".join(self.cli("imbalance", run, "--work")))

    def test_communications_are_waiting(self):
        write(self.folder / "time.yaml",
              futile({"Convolutions": [60, 90, 60, 30], "Communications": [40, 10, 40, 70]}, 4,
                     day=1, hosts=["alder", "birch", "cedar", "elm"]))
        finding = self.findings("time.yaml")["imbalance"]
        self.assertEqual((finding["subject"], finding["value"]), ("1", "1.5"))
        self.assertRegex(finding["text"], "Rank 1 on birch .* Convolutions")
        self.assertIn("birch", self.figure_text("imbalance", "time.yaml", "--work"))
        self.assertIn("Communications (waiting)", self.figure_text("imbalance", "time.yaml"))

    def test_ranks_that_are_alike_have_no_culprit(self):
        run = self.tree(ranks_that_wait([1, 7, 7, 7], 8))
        self.assertRegex(self.findings(run)["imbalance"]["text"],
                         "No single one is slow: 3 of 4 .* Rank 0 has the least, 0.182 times")

    def test_even_ranks_open_on_their_slow_thread(self):
        run = self.tree([[{"solve": 9, "!$omp barrier": 1}, {"solve": 3, "!$omp barrier": 6.9}],
                         [{"solve": 9, "!$omp barrier": 1}, {"solve": 9, "!$omp barrier": 0.9}],
                         [{"solve": 9, "!$omp barrier": 1}, {"solve": 3, "!$omp barrier": 6.9}],
                         [{"solve": 9, "!$omp barrier": 1}, {"solve": 3, "!$omp barrier": 6.9}]])
        self.assertEqual(len(self.rows("imbalance", run, "--work")), 8)
        self.assertEqual(len(self.rows("imbalance", run, "--work", "--over", "ranks")), 4)

    def test_fortran_bindings_are_waiting(self):
        run = self.tree([{"mpi_setup_": work, "mpi_allreduce_": 8 - work} for work in (1, 2, 3, 6)])
        finding = self.findings(run)["imbalance"]
        self.assertEqual((finding["subject"], finding["value"]), ("3", "2"))

    def test_the_heat_map_marks_waiting(self):
        run = self.tree(ranks_that_wait([1, 2, 3, 6], 8))
        self.assertRegex(self.figure_text("imbalance", run), r"MPI_Allreduce[^(]*\(waiting\)")

    def test_one_in_ten_thousand(self):
        work = [10] * 10000
        work[6789] = 12
        run = self.tree(ranks_that_wait(work, 13))
        self.assertEqual(self.findings(run)["imbalance"]["subject"], "6789")
        self.assertRegex(self.figure_text("imbalance", run, "--work"),
                         "Rank 6789.*busiest of its neighbors")

        # The figure grows with its width, and not with the ranks.
        self.cli("imbalance", run, "--work", "-o", "work.svg")
        self.assertLess((self.folder / "work.svg").read_text().count("<path"), 5000)

    def test_efficiencies_across_a_series(self):
        self.tree(ranks_that_wait([6, 6], 6.4), "series/two.json")
        self.tree(ranks_that_wait([1, 2, 3, 6], 8), "series/four.json")
        rows = sorted(self.rows("scaling", "series", "--pop"), key=lambda row: row["cores"])
        self.assertEqual([[round(float(row[column]), 9) for column in
                           ("cores", "parallel", "load_balance", "communication")] for row in rows],
                         [[2, 0.9375, 1, 0.9375], [4, 0.375, 0.5, 0.75]])
        self.assertRegex(self.figure_text("scaling", "series", "--pop"), "(?i)load balance")


if __name__ == "__main__":
    unittest.main()
