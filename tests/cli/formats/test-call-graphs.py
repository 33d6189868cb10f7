"""The reports of gprof, and the files of Python's cProfile."""

import marshal
import pstats
import shutil
import subprocess
import sys
import unittest

from harness import FIXTURES, CommandTest
from synthetic import write

REPORT = (FIXTURES / "call-trees" / "gprof.txt").read_text()
FLAT, GRAPH, INDEX = REPORT.split("\f")
PROGRAM = """
int leaf (int n) { return n + 1; }
int odd (int n);
int even (int n) { return n ? odd (n - 1) : leaf (n); }
int odd (int n) { return even (n - 1); }
int down (int n) { return n ? down (n - 1) : leaf (n); }
int main (void) { even (10); down (3); return 0; }
"""
SCRIPT = """import json
class A:
    def __init__(self): self.text = json.dumps(list(range(99)), indent=1)
class B:
    def __init__(self): self.number = fib(12)
def fib(n): return n if n < 2 else fib(n - 1) + fib(n - 2)
A(), B()
"""


class GraphTest(CommandTest):
    def routines(self, name):
        return {row["name"]: tuple(float(row[key]) for key in ("calls", "exclusive", "inclusive"))
                for row in self.rows("flat", name)}


class GprofTest(GraphTest):
    def read(self, text):
        write(self.folder / "report", text)
        return self.routines("report")

    def test_both_parts(self):
        self.assertEqual(self.read(REPORT), {
            "main": (0, 0, 1.75), "solve(Grid<int, 2>&)": (7, 1, 1.01), "even": (30, 0.5, 0.5),
            "odd": (20, 0.24, 0.24), "mcount": (0, 0.25, 0.25), "Grid::~Grid()": (6, 0.01, 0.01)})
        self.assertIn("as if all calls", self.cli("flat", "report")[1])

    def test_the_tree_has_the_whole_cycle_and_no_false_root(self):
        self.read(REPORT)
        totals = {row["path"]: float(row["inclusive"]) for row in self.rows("tree", "report")}
        self.assertEqual({path for path in totals if ";" not in path}, {"main", "mcount"})
        self.assertAlmostEqual(totals["main;even"], 0.74)

    def test_a_reshaped_estimate_is_not_called_exact(self):
        self.read(REPORT)
        for flags in ["--fold-recursion"], ["--hide-routine", "odd"]:
            self.assertIn("are estimates too", self.cli("flat", "report", *flags)[1])

    def test_either_part_alone(self):
        self.assertEqual(self.read(FLAT)["solve(Grid<int, 2>&)"], (3, 1, 1))
        self.assertEqual(self.read(GRAPH).keys(), self.read(REPORT).keys() - {"mcount"})
        self.assertEqual(self.read(GRAPH + FLAT), self.read(REPORT))

    def test_another_language(self):
        text = REPORT.replace("cycle 1 as a whole", "Zyklus 1 als Ganzes")
        self.assertEqual(self.read(text.replace("cycle", "Zyklus").replace("/call", "/Aufru")),
                         self.read(REPORT))

    def test_faults(self):
        for text, message in [(REPORT + REPORT, "second report"),
                              (REPORT.replace("1.50     0.50", "1.50     x"), ":7: Expected")]:
            write(self.folder / "report", text)
            self.assertIn(message, self.cli("flat", "report", status=2)[1])
        for text in FLAT[:FLAT.index(" 12.50")], GRAPH[:GRAPH.index("[3] ")]:
            self.read(text)
            self.assertIn("cut short", self.cli("flat", "report")[1])

    @unittest.skipUnless(shutil.which("gprof") and shutil.which("gcc"), "needs gprof and gcc")
    def test_what_gprof_prints(self):
        write(self.folder / "a.c", PROGRAM)
        subprocess.run("gcc -pg a.c && ./a.out", shell=True, cwd=self.folder, check=True)
        for options in [], ["-b"], ["-q"], ["--traditional"]:
            found = self.read(subprocess.check_output(["gprof", *options], cwd=self.folder,
                                                      text=True))
            self.assertEqual([found[name][0] for name in ("leaf", "even", "odd", "down")],
                             [2, 6, 5, 4], options)


class PstatsTest(GraphTest):
    def record(self, name, script=SCRIPT):
        write(self.folder / "app.py", script)
        subprocess.run([sys.executable, "-B", "-m", "cProfile", "-o", name, "app.py"],
                       cwd=self.folder, check=True)

    def test_values_are_those_of_pstats(self):
        self.record("a")
        stats = pstats.Stats(str(self.folder / "a")).stats
        for version in range(2, marshal.version + 1):
            (self.folder / "a").write_bytes(marshal.dumps(stats, version))
            found = self.routines("a")
            self.assertEqual(len(found), len(stats))
            for key, values in stats.items():
                for actual, expected in zip(found[pstats.func_std_string(key)], values[1:4]):
                    self.assertAlmostEqual(actual, expected, 9)

    def test_functions_that_an_edit_has_moved_are_compared(self):
        self.record("a")
        self.record("b", "\n\n" + SCRIPT)
        before, both = ({row["path"] for row in self.rows(*command) if "(fib)" in row["path"]}
                        for command in [("tree", "a"), ("diff", "a", "b")])
        self.assertEqual(len(before), 1)
        self.assertEqual(both, before)

    def test_callers_with_only_a_count_share_by_it(self):
        a, b, leaf = ("m.py", 1, "a"), ("m.py", 2, "b"), ("m.py", 3, "leaf")
        stats = {a: (1, 1, 0, 1.0, {}), b: (1, 1, 0, 3.0, {}),
                 leaf: (2**42, 2**42, 4.0, 4.0, {a: 2**40, b: 3 * 2**40})}
        (self.folder / "a").write_bytes(marshal.dumps(stats))
        self.assertEqual(self.routines("a")["m.py:3(leaf)"], (2**42, 4, 4))
        self.assertEqual({row["path"]: row["inclusive"] for row in self.rows("tree", "a")}
                         ["m.py:2(b);m.py:3(leaf)"], "3")
        (self.folder / "a").write_bytes(marshal.dumps({**stats, ("__sampled__",): True}))
        self.assertFalse(self.rows("flat", "a")[0].get("calls"))

    def test_faults(self):
        key, value = ("m.py", 1, "f"), (1, 1, 1.0, 1.0, {})
        for data, message in [(marshal.dumps({key: value}) * 2, "More data follows"),
                              (marshal.dumps({key: value})[:-1], "cut short"),
                              (marshal.dumps({key: (1, 2)}), "byte .*Expected a function"),
                              (marshal.dumps({("m", 0, compile("", "", "exec")): value}),
                               "record with .*cProfile"),
                              (b"\xfb\xa9\x03r\x01\0\0\0", "reference")]:
            (self.folder / "a").write_bytes(data)
            self.assertRegex(self.cli("flat", "a", status=2)[1], "a: .*" + message)


if __name__ == "__main__":
    unittest.main()
