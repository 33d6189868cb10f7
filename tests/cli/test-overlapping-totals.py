"""A flat profile has no self values, and its totals are never added up.

The profiles are synthetic: main takes 10 s, of which solve takes 8, of which halo takes 2.
"""

import csv
import io
import json
import unittest

from harness import CommandTest

TOTALS = {"main": 10, "solve": 8, "halo": 2}


def entry(seconds):
    return {"entry": {"laps": 1, "repr_data": seconds}}


def item(name, depth, seconds, children=()):
    return {"node": {"prefix": name, "depth": depth, "tid": [0], "inclusive": entry(seconds)},
            "children": list(children)}


def row(name, seconds, hashes=None, thread=0):
    return {"prefix": f"|{thread}>>> {name}", "depth": 0, **entry(seconds),
            **dict(zip(["hash", "rolling_hash"], hashes or []))}


def timemory(**layout):
    return {"timemory": {"wall_clock": {"unit_repr": "sec", **layout}}}


def flat_layout(*rows):
    return timemory(ranks=[{"rank": 0, "graph": rows}])


def flat_scope(main=10, solve=8):
    return timemory(graph=[item("main", 1, main, [item("solve", 1, solve), item("halo", 1, 2)])])


def literal(name, children=(), **metrics):
    return {"frame": {"name": name}, "metrics": {"time (inc)": TOTALS[name], **metrics},
            "children": list(children)}


FLAT = {
    "tree-layout": flat_scope(),
    "flat-layout": flat_layout(row("main", 10, (100, 100)), row("solve", 8, (5, 105)),
                               row("halo", 2, (7, 107))),
    "no-hashes": flat_layout(*(row(*pair) for pair in TOTALS.items())),
    "mixed": timemory(graph=[item("main", 1, 10, [item("solve", 2, 8), item("halo", 1, 2)])]),
    "hatchet": [literal(name) for name in TOTALS],
    "hatchet-graph": [literal("main", [literal("solve", [literal("halo", _hatchet_nid=1)]),
                                       literal("halo", _hatchet_nid=1)])],
}


class OverlappingTotalsTest(CommandTest):
    def save(self, name, profile):
        (self.folder / name).write_text(json.dumps(profile))
        return name

    def column(self, key, *command, status=0):
        output, _ = self.cli(*command, "--format", "csv", status=status)
        return [line[key] for line in csv.DictReader(io.StringIO(output))]

    def check_flat(self, name):
        self.assertEqual(self.column("name", "flat", name), list(TOTALS))
        self.assertEqual(self.column("exclusive", "flat", name), ["", "", ""])
        self.assertEqual(self.column("percent", "tree", name), ["100", "80", "20"])

    def test_self_values_are_unknown(self):
        for name, profile in FLAT.items():
            with self.subTest(name):
                self.check_flat(self.save(name, profile))
                self.cli("convert", name, "--to", "hatchet", "-o", name + ".json")
                self.check_flat(name + ".json")

    def test_roots_of_a_tree_follow_one_another(self):
        self.save("run", flat_layout(row("solve", 8, (5, 5)), row("halo", 2, (7, 7))))
        self.assertEqual(self.column("exclusive", "flat", "run"), ["8", "2"])
        self.assertEqual(self.column("percent", "tree", "run"), ["80", "20"])

    def test_mixed_total_is_that_of_the_tree(self):
        self.save("run", timemory(graph=[[
            item("a", 1, 6, [item("b", 2, 1), item("f", 1, 5)]), item("c", 1, 4, [item("d", 2, 1)]),
        ]]))
        self.assertEqual(self.column("percent", "tree", "run", "--depth", "1"), ["60", "50", "40"])

    def test_gate_judges_the_longest(self):
        self.save("base", flat_scope())
        self.cli("check", "base", self.save("shifted", flat_scope(solve=9.9)))
        self.cli("check", "base", self.save("slower", flat_scope(main=11, solve=7)), status=1)

    def test_scaling_takes_the_longest(self):
        for name, main in [("one", 10), ("two", 9)]:
            self.save(name, flat_layout(row("main", main), row("solve", 8),
                                        row("work", 6, thread=1), row("halo", 5, thread=1)))
        self.assertEqual(self.column("seconds", "scaling", "one", "two"), ["10", "9"])

    def test_what_needs_calls_says_so(self):
        self.save("run", flat_scope())
        for command in [["hot-path"], ["callers"], ["tree", "--invert"], ["tree", "-o", "a.svg"],
                        ["flat", "--merge-routines", "all=*"], ["convert", "--to", "folded"],
                        ["convert", "--to", "speedscope"]]:
            with self.subTest(command):
                self.assertIn("with call paths", self.cli(*command, "run", status=2)[1])
        self.assertIn("FLAT_PROFILE", self.cli("breakdown", "run", status=2)[1])


class WorkerThreadTest(CommandTest):
    def test_the_hot_path_is_a_share_of_all_threads(self):
        """While main runs for 10 s, each of the three threads that it started solves for 10 s."""
        workers = item("solve", 2, 30)
        workers["node"]["tid"] = [1, 2, 3]
        (self.folder / "run.json").write_text(
            json.dumps(timemory(graph=[[item("main", 1, 10, [workers])]])))
        findings = self.findings("run.json")
        for name in ["hot-path", "top-routine"]:
            self.assertEqual((findings[name]["subject"], findings[name]["value"]), ("solve", "75"))


if __name__ == "__main__":
    unittest.main()
