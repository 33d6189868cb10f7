"""Findings are about the data as recorded, and whatever is filtered says so."""

import json
import unittest

from harness import CommandTest
from synthetic import futile, write, write_tree


class HiddenDataTest(CommandTest):
    def setUp(self):
        super().setUp()
        write_tree(self.folder / "tree.json",
                   [{"main": 1, "main;cluster": 2, "main;cluster;smooth": 6, "main;output": 1}])
        for ranks, classes in [(1, {"Convolutions": 80, "Potential": 20}),
                               (4, {"Convolutions": 10, "Potential": 20})]:
            write(self.folder / "runs" / f"time-{ranks}.yaml", futile(classes, ranks, day=1))

    def test_findings_ignore_what_a_page_hides(self):
        write(self.folder / "study.gnomon",
              json.dumps({"gnomon-analysis": 1, "inputs": [{"path": "tree.json"}],
                          "views": {view: {"hide-routine": ["smooth"]}
                                    for view in ("tree", "flat", "hot-path")}}))
        self.assertEqual(self.rows("flat", "study.gnomon")[0]["name"], "cluster")
        finding = self.findings("study.gnomon")["top-routine"]
        self.assertEqual((finding["subject"], finding["value"]), ("smooth", "60"))

    def test_every_form_names_the_filter(self):
        for arguments, name in [
            (["tree", "tree.json", "--hide-routine", "smooth"], "smooth"),
            (["flat", "tree.json", "--hide-routine", "smooth"], "smooth"),
            (["flat", "tree.json", "--merge-routines", "rest=/smooth|output/"], "smooth|output"),
            (["breakdown", "runs", "--hide", "Convolutions"], "Convolutions"),
        ]:
            with self.subTest(arguments):
                self.assertIn(name, self.cli(*arguments)[0])
                self.assertIn(name, self.cli(*arguments, "--format", "csv")[1])
                self.assertRegex(self.figure_text(*arguments, "--title", ""),
                                 "(?i)(hidden|merged)")

    def test_the_speedup_line_follows_the_bars(self):
        """The whole gets 3.3 times faster, and what is left no faster at all."""
        self.assertNotIn("shown", self.figure_text("breakdown", "runs"))
        self.assertIn("Speedup of the parts shown",
                      self.figure_text("breakdown", "runs", "--hide", "Convolutions"))

    def test_percents_of_what_is_shown(self):
        def percents(*options):
            return [round(float(row["percent"]), 2)
                    for row in self.rows("breakdown", "runs", "--hide", "Convolutions", *options)
                    if row["part"] == "Potential"]
        self.assertEqual(percents(), [20, 66.67])
        self.assertEqual(percents("--of-shown"), [100, 100])

    def test_the_selected_run(self):
        self.assertEqual(self.findings("runs")["largest-part"]["subject"], "Potential")
        self.assertEqual(self.findings("runs", "--select", "0")["largest-part"]["subject"],
                         "Convolutions")
        self.assertEqual(next(iter(self.findings("runs"))), "scaling")


if __name__ == "__main__":
    unittest.main()
