"""The gate judges what the user waits for, against the right base, or refuses to judge."""

import csv
import io
import json
import shutil
import unittest

from harness import EXAMPLES, CommandTest
from synthetic import futile, write, write_tree

REGRESSION, REFUSED = 1, 2


class GateTest(CommandTest):
    def gated(self, *arguments):
        """Returns the total of each side of a check that must fail."""
        output = self.cli("check", *arguments, "--format", "csv", status=REGRESSION)[0]
        total = next(csv.DictReader(io.StringIO(output)))
        return float(total["base"]), float(total["other"])

    def refusal(self, *arguments):
        return self.cli("check", *arguments, status=REFUSED)[1]

    def write_runs(self, name, *seconds_and_days):
        write(self.folder / name, "".join(futile({"Convolutions": seconds}, 4, day=day)
                                          for seconds, day in seconds_and_days))

    def test_a_straggler(self):
        write_tree(self.folder / "old.json", [{"solve": 10}] * 40)
        write_tree(self.folder / "new.json", [{"solve": 10}] * 39 + [{"solve": 20}])
        self.assertEqual(self.gated("old.json", "new.json"), (10, 20))
        self.cli("check", "old.json", "new.json", "--reduce", "mean")

    def test_threads_run_side_by_side(self):
        write_tree(self.folder / "serial.json", [{"solve": 10}])
        write_tree(self.folder / "threaded.json", [[{"solve": 6}, {"solve": 6}]])
        self.cli("check", "serial.json", "threaded.json")
        self.assertEqual(self.gated("threaded.json", "serial.json"), (6, 10))

    def test_different_metrics(self):
        write_tree(self.folder / "old.json", [{"solve": 10}])
        write_tree(self.folder / "new.json", [{"solve": 10}], metric="cpu_clock")
        self.assertRegex(self.refusal("old.json", "new.json"), "wall_clock.*cpu_clock")

    def test_different_programs(self):
        write_tree(self.folder / "old.json", [{"solve": 10}])
        write_tree(self.folder / "new.json", [{"render": 1}])
        self.assertIn("no call path in common", self.refusal("old.json", "new.json"))

    def test_a_killed_trace(self):
        def event(phase, name, time):
            return {"ph": phase, "name": name, "ts": time, "pid": 1, "tid": 1}
        start = [event("B", "main", 0), event("B", "step", 1), event("E", "step", 2)]
        write(self.folder / "whole.json", json.dumps([*start, event("E", "main", 100)]))
        write(self.folder / "killed.json", json.dumps(start))
        self.assertIn("unfinished", self.refusal("whole.json", "killed.json"))

    def test_the_last_run_of_an_appended_file(self):
        self.write_runs("old.yaml", (900, 1), (60, 2))
        self.write_runs("new.yaml", (60, 3), (570, 4))
        self.assertEqual(self.gated("old.yaml", "new.yaml"), (60, 570))

    def test_dates_come_before_the_alphabet(self):
        self.write_runs("pair/before.yaml", (100, 1))
        self.write_runs("pair/after.yaml", (200, 2))
        self.assertEqual(self.gated("pair"), (100, 200))
        self.assertEqual(self.rows("diff", "pair")[0]["change"], "100")
        self.assertIn("From the base “4-1 (before.yaml)”", self.findings("pair")["change"]["text"])
        self.assertIn("(before.yaml) (base)", self.figure_text("diff", "pair"))

    def test_the_users_order_comes_before_dates(self):
        self.write_runs("before.yaml", (100, 1))
        self.write_runs("after.yaml", (200, 2))
        self.assertIn("was recorded after", self.cli("check", "after.yaml", "before.yaml")[1])

    def test_a_summary_of_a_wildcard_follows_the_dates(self):
        self.write_runs("before.yaml", (100, 1))
        self.write_runs("after.yaml", (200, 2))
        self.assertEqual(self.findings("after.yaml", "before.yaml")["change"]["value"], "100")

    def test_a_summary_looks_into_the_latest_run(self):
        self.write_runs("time.yaml", (100, 1), (200, 2))
        self.assertEqual(self.findings("time.yaml")["largest-part"]["run"], "1")

    def test_no_base_without_dates(self):
        write(self.folder / "pair" / "before.folded", "main;solve 100\n")
        write(self.folder / "pair" / "after.folded", "main;solve 200\n")
        self.assertIn("--baseline 1 for “before.folded”", self.refusal("pair"))
        self.assertEqual(self.gated("pair", "--baseline", "1"), (100, 200))
        findings = self.findings("pair")
        self.assertNotIn("change", findings)
        self.assertEqual(findings["change-unknown"]["value"], "")

    def test_a_history_has_a_change_and_a_study_has_none(self):
        def write_spot(folder, day, size):
            write(self.folder / folder / f"{day}.json", json.dumps({
                "columns": ["path", "time"],
                "column_metadata": [{"is_value": False}, {"is_value": True}],
                "nodes": [{"label": "main", "column": "path"}], "data": [[0, 10 * day]],
                "size": size, "launchdate": 1767600000 + 86400 * day}))
        for day in (1, 2, 3):
            self.write_runs(f"history/{day}.yaml", (10 * day, day))
            write_spot("study", day, size=day)
        self.assertEqual(self.findings("history")["change"]["value"], "20")
        self.assertNotIn("change", self.findings("study"))
        self.assertEqual(self.findings("study", "--baseline", "0")["change"]["value"], "20")

    def test_the_advised_swap_is_one(self):
        for name, samples in [("a", 10), ("b", 20), ("c", 40)]:
            write(self.folder / "runs" / f"{name}.folded", f"main;solve {samples}\n")
        self.assertIn("Use --run 2,0", self.cli("diff", "runs")[1])
        self.assertEqual(self.rows("diff", "runs")[0]["change"], "30")
        self.assertEqual(self.rows("diff", "runs", "--run", "2,0")[0]["change"], "-30")

    def test_workloads_are_ordered_by_date(self):
        shutil.copytree(EXAMPLES / "amd-workloads", self.folder / "pair")
        for name, date in [("before", "Mon 05 Jan 2026"), ("after", "Tue 06 Jan 2026")]:
            path = self.folder / "pair" / name / "sysinfo.csv"
            header, values = path.read_text().splitlines()
            path.write_text(f"{header},timestamp\n{values},{date} 10:00:00 AM (UTC)\n")
        changes = [row["change_percent"] for row in self.rows("metrics", "pair")]
        self.assertEqual(changes, [row["change_percent"] for row in
                                   self.rows("metrics", "pair/before", "pair/after")])
        self.assertNotEqual(changes, [row["change_percent"] for row in
                                      self.rows("metrics", "pair/after", "pair/before")])


if __name__ == "__main__":
    unittest.main()
