"""Speedups are given only for a known kind of scaling, and series are never averaged together."""

import json
import unittest

from harness import EXAMPLES, CommandTest
from synthetic import futile, write, write_tree

WEAK = {8: 100, 64: 110, 512: 125}


def amdahl(serial, parallel):
    return {cores: serial + parallel / cores for cores in (1, 2, 4, 8)}


class ScalingTest(CommandTest):
    def write_series(self, folder, times, threads=1):
        for cores, seconds in times.items():
            write(self.folder / folder / f"time-{cores // threads}x{threads}.yaml",
                  futile({"Convolutions": seconds}, cores // threads, threads, day=1))

    def column(self, name, *arguments):
        return [row[name] and round(float(row[name]), 4)
                for row in self.rows("scaling", *arguments, "--sort", "cores")]

    def test_no_efficiency_for_an_unknown_kind(self):
        self.write_series("runs", WEAK)
        self.assertEqual(self.column("seconds", "runs"), [100, 110, 125])
        self.assertEqual(self.column("efficiency", "runs") + self.column("speedup", "runs"),
                         [""] * 6)
        self.assertIn("--weak", self.cli("scaling", "runs")[1])
        self.assertNotIn("Speedup", self.figure_text("breakdown", "runs"))
        findings = self.findings("runs")
        self.assertIn("scaling-unknown", findings)
        self.assertNotIn("scaling", findings)

    def test_a_stated_kind(self):
        self.write_series("runs", WEAK)
        self.assertEqual(self.column("efficiency", "runs", "--weak"), [1, 0.9091, 0.8])
        self.assertEqual(self.column("efficiency", "runs", "--strong"), [1, 0.1136, 0.0125])
        self.assertIn("efficiency is 80%", self.findings("runs", "--weak")["scaling"]["text"])

    def test_a_series_that_gets_faster_is_strong(self):
        self.write_series("enough", {1: 100, 2: 80})
        self.write_series("short", {1: 100, 2: 81})
        self.assertEqual(self.column("efficiency", "enough"), [1, 0.625])
        self.assertEqual(self.column("efficiency", "short"), ["", ""])
        self.assertIn("Speedup", self.figure_text("breakdown", "enough"))

    def test_each_folder_has_its_line_and_fits(self):
        self.write_series("runs/gcc", amdahl(10, 80))
        self.write_series("runs/intel", amdahl(20, 40))
        self.assertEqual({(row["series"], float(row["speedup"]))
                          for row in self.rows("scaling", "runs") if row["cores"] == "8"},
                         {("gcc", 90 / 20), ("intel", 90 / 25)})
        self.assertEqual({(row["series"], float(row["speedup"])) for row in
                          self.rows("scaling", "runs", "--own-baselines") if row["cores"] == "8"},
                         {("gcc", 90 / 20), ("intel", 60 / 25)})
        self.assertEqual({row["series"]: (round(float(row["c0"]), 6), round(float(row["c1"]), 6))
                          for row in self.rows("scaling", "runs", "--fits")},
                         {"gcc": (10, 80), "intel": (20, 40)})
        self.assertRegex(self.figure_text("scaling", "runs", "--hide-fits"), "gcc.*intel")

    def test_threads_tell_series_apart(self):
        self.write_series("runs", {4: 100, 8: 50})
        self.write_series("runs", {4: 120, 8: 80}, threads=2)
        series = {}
        for row in self.rows("scaling", "runs"):
            series.setdefault(row["series"], set()).add(row["seconds"])
        self.assertCountEqual(series.values(), [{"100", "50"}, {"120", "80"}])

    def test_a_strong_series_does_not_vouch_for_another(self):
        self.write_series("runs/strong", {8: 100, 64: 20, 512: 10})
        self.write_series("runs/weak", WEAK)
        self.assertEqual(self.column("efficiency", "runs"), [""] * 6)

    def test_folders_over_one_span_are_series(self):
        self.write_series("two/gcc", {4: 100, 16: 100, 64: 100})
        self.write_series("two/intel", {8: 60, 32: 60})
        rows = self.rows("scaling", "two")
        self.assertEqual({(row["series"], row["efficiency"]) for row in rows},
                         {("gcc", ""), ("intel", "")})
        self.write_series("one/small", {1: 100, 2: 50})
        self.write_series("one/large", {4: 25, 8: 20})
        self.assertEqual({row["series"] for row in self.rows("scaling", "one")}, {""})

    def test_threads_are_judged_against_the_shared_baseline(self):
        self.write_series("runs", {1: 80, 4: 20, 8: 10})
        self.write_series("runs", {4: 40, 8: 20}, threads=4)
        texts = [row["text"] for row in self.rows("summary", "runs")
                 if row["subject"] == "4 threads"]
        self.assertIn("breaks down at 4 cores, where efficiency is 50% of that on 1 core", texts[0])

    def test_a_straggler_is_not_averaged_away(self):
        for ranks in (1, 2, 4):
            write_tree(self.folder / "runs" / f"{ranks}" / "wall.json",
                       [{"solve": 100}] + [{"solve": 20}] * (ranks - 1))
        self.assertEqual(self.column("speedup", "runs", "--strong"), [1, 1, 1])
        self.assertEqual(self.column("seconds", "runs", "--reduce", "mean"), [100, 60, 40])

    def test_only_grouped_runs_are_repeats(self):
        write(self.folder / "time.yaml",
              "".join(futile({"Convolutions": seconds}, cores, day=1)
                      for cores, seconds in [(1, 100), (2, 50), (2, 70), (4, 40)]))
        self.assertEqual(self.rows("scaling", "time.yaml", "--fits"), [])
        self.assertNotIn("scaling", self.findings("time.yaml"))
        self.assertEqual(self.column("seconds", "time.yaml", "--repeats", "1,2"), [100, 60, 40])

    def test_offload_sizes_have_no_speedup(self):
        sizes = EXAMPLES / "offload-phases"
        self.assertFalse({"scaling", "scaling-unknown"} & set(self.findings(sizes)))
        self.assertNotIn("Speedup", self.figure_text("report", sizes))

    def test_a_stored_kind_still_holds(self):
        """As analyses of version 1 name it."""
        self.write_series("runs", WEAK)
        for options in [{"kind": ["weak"]}, {"weak": ["true"]}]:
            write(self.folder / "study.gnomon",
                  json.dumps({"gnomon-analysis": 1, "inputs": [{"path": "runs"}],
                              "views": {"scaling": options}}))
            self.assertEqual(self.column("efficiency", "study.gnomon"), [1, 0.9091, 0.8])


if __name__ == "__main__":
    unittest.main()
