"""The large inputs, read by gnomon-cli and by other programs."""

import math
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmarks.common import SHARED, Bench, Facts, Rows, close, print_head, print_row, total, judge

FLAMEGRAPH = Path("/usr/share/perl5/Devel/NYTProf/flamegraph.pl")
SIMDJSON_SOURCE = """
#include <simdjson.h>
int main(int, char **argv) { simdjson::dom::parser p; return p.load(argv[1]).error() != 0; }
"""


@dataclass
class Yardstick:
    name: str
    command: list[str]  # "{}" stands for the input
    target: float  # the most CPU time that Gnomon should take, as a share of this one's


@dataclass
class Case:
    name: str
    generator: list[str]
    command: list[str]
    max_megabytes: int
    is_right: Callable[[Rows, Facts], bool]
    yardsticks: list[Yardstick]


def python(code: str) -> list[str]:
    return [sys.executable, "-c", f"import sys; path = sys.argv[1]; {code}", "{}"]


def tree_is_right(rows: Rows, facts: Facts) -> bool:
    mean = facts["inclusive"] / facts["ranks"]
    return len(rows) == facts["paths"] and close(float(rows[0]["inclusive"]), mean)


def flat_is_right(rows: Rows, facts: Facts) -> bool:
    return len(rows) == facts["names"] and close(total(rows, "exclusive"), facts["inclusive"])


def breakdown_is_right(rows: Rows, facts: Facts) -> bool:
    # The file rounds each class to two or three digits.
    return len({row["run"] for row in rows}) == facts["runs"] and math.isclose(
        total(rows, "seconds"), facts["total_s"], rel_tol=0.02)


def sweep_is_right(rows: Rows, facts: Facts) -> bool:
    return len(rows) == facts["points"] and close(total(rows, "energy_j"), facts["energy_j"])


def metrics_are_right(rows: Rows, facts: Facts) -> bool:
    times = [row for row in rows if row["metric"] == "Kernel Time (Nanosec)"]
    mean = next(float(row["value"]) for row in times if row["column"] == "Avg")
    return close(mean * facts["dispatches"] / 1e9, facts["total_s"])


def built_in_metrics_are_right(rows: Rows, facts: Facts) -> bool:
    mean = next(float(row["value"]) for row in rows
                if (row["metric"], row["column"]) == ("Duration", "Value"))
    return close(mean * facts["dispatches"] / 1e9, facts["total_s"])


def list_cases(work: Path) -> list[Case]:
    json_load = python("import json; json.load(open(path))")
    yaml_load = python("import yaml; list(yaml.load_all(open(path), yaml.CSafeLoader))")
    read_csv = python("import pandas; pandas.read_csv(path + '/pmc_perf.csv')")
    read_all = ["sh", "-c", 'find "$0" -type f -print0 | xargs -0 cat | wc -l', "{}"]
    speedscope = ["node", "--max-old-space-size=12000", str(Path(__file__).with_name(
        "speedscope.js")), str(work / "node_modules" / "speedscope"), "{}"]
    panels = str(SHARED / "samples" / "rocprof-compute" / "panels" / "3.0")
    return [
        Case("T1", ["timemory", "--ranks", "64", "--nodes", "200"], ["tree"], 60, tree_is_right,
             [Yardstick("json.load", json_load, 1)]),
        Case("T2", ["timemory", "--ranks", "64", "--nodes", "2000"], ["tree"], 100, tree_is_right,
             [Yardstick("json.load", json_load, 1 / 6),
              Yardstick("simdjson", [str(work / "simdjson"), "{}"], 1)]),
        Case("C", ["chrome", "--events", "700000", "--ranks", "8"], ["tree"], 100, tree_is_right,
             [Yardstick("json.load", json_load, 1 / 3)]),
        Case("F", ["folded", "--nodes", "750000"], ["flat"], 200, flat_is_right,
             [Yardstick("flamegraph.pl", ["perl", str(FLAMEGRAPH), "{}"], 1 / 15),
              Yardstick("speedscope", speedscope, 1 / 15)]),
        Case("Y", ["futile", "--nodes", "2000", "--docs", "20", "--ranks", "256"], ["breakdown"],
             50, breakdown_is_right, [Yardstick("PyYAML (C)", yaml_load, 1 / 15)]),
        Case("S", ["sweep", "--benchmarks", "50", "--points", "32", "--repeats", "3", "--samples",
                   "500"], ["sweep"], 40, sweep_is_right,
             [Yardstick("find, cat, wc", read_all, 1.5)]),
        Case("R", ["rocprof", "--dispatches", "20000"],
             ["metrics", "--panels", panels, "--normalize", "per_kernel"], 300, metrics_are_right,
             [Yardstick("pandas.read_csv", read_csv, 1 / 3)]),
        Case("RB", ["rocprof", "--dispatches", "20000"], ["metrics", "--normalize", "per_kernel"],
             300, built_in_metrics_are_right, [Yardstick("pandas.read_csv", read_csv, 1 / 3)]),
    ]


def generate(bench: Bench, name: str) -> Facts:
    case = next(case for case in list_cases(bench.work) if case.name == name)
    return bench.make_large(name, case.generator)


def fetch_peers(work: Path) -> None:
    """A peer that cannot be had shows as not installed."""
    if shutil.which("c++") is not None and not (work / "simdjson").exists():
        subprocess.run(["c++", "-O2", "-x", "c++", "-", "-lsimdjson", "-o", "simdjson"],
                       input=SIMDJSON_SOURCE.encode(), cwd=work, stderr=subprocess.DEVNULL)
    if shutil.which("npm") is not None and not (work / "node_modules").exists():
        subprocess.run(["npm", "install", "--prefix", ".", "--ignore-scripts", "speedscope@1.25.0"],
                       cwd=work, capture_output=True)


def run_case(bench: Bench, case: Case) -> bool:
    facts = generate(bench, case.name)
    path = str(bench.work / case.name)
    command = bench.cli(*case.command, path)
    if bench.measure([command], 1)[0] is None or not case.is_right(bench.read_rows(), facts):
        print_row(case.name, case.command[0], "wrong answer")
        return False

    own, *others = bench.measure([command] + [
        [path if word == "{}" else word for word in yardstick.command]
        for yardstick in case.yardsticks])
    assert own is not None
    for yardstick, other in zip(case.yardsticks, others):
        cells = [case.name, f"`{case.command[0]}`", f"{own.cpu:.2f} s",
                 f"{own.megabytes:.0f} MB (of {case.max_megabytes})", yardstick.name]
        if other is None:
            print_row(*cells, "not installed")
            continue
        ratio = own.cpu / other.cpu
        is_met = ratio <= yardstick.target and own.megabytes <= case.max_megabytes
        print_row(*cells, f"{other.cpu:.2f} s", f"{ratio:.3f}",
                  judge(f"{yardstick.target:.3f}", is_met))
    return True


def compare_with_peers(bench: Bench) -> bool:
    fetch_peers(bench.work)
    print_head("Input", "Command", "CPU:", "Peak memory:", "Yardstick", "Its CPU:", "Ratio:",
               "Target")
    return all([run_case(bench, case) for case in list_cases(bench.work) if bench.wants(case.name)])


def measure_tables(bench: Bench) -> bool:
    """What writing every node of F costs, beside only reading them."""
    generate(bench, "F")
    path = str(bench.work / "F")
    program = bench.cli()[0]
    commands = [["info"], ["tree", "--format", "csv"], ["tree", "--format", "json"],
                ["convert", "--to", "speedscope"], ["convert", "--to", "hatchet"]]
    usages = bench.measure([[program, *command, path] for command in commands])
    print_head("Command", "CPU:", "Peak memory:", "Over `info`:")
    for command, usage in zip(commands, usages):
        if usage is None or usages[0] is None:
            print_row(command[0], "failed")
            return False
        print_row(f"`{' '.join(command)}`", f"{usage.cpu:.2f} s", f"{usage.megabytes:.0f} MB",
                  f"{usage.cpu / usages[0].cpu:.1f}")
    return True


def compare_cores(bench: Bench) -> bool:
    cores = sorted(os.sched_getaffinity(0))[:2]
    if len(cores) < 2:
        print("Skipped: this needs two cores")
        return True

    generate(bench, "S")
    generate(bench, "T1")
    runs = bench.work / "T1-runs"
    for index in range(16):
        copy = runs / f"run-{index}" / "wall_clock.tree.json"
        if not copy.exists():
            copy.parent.mkdir(parents=True)
            os.link(bench.work / "T1", copy)

    # What the second core is worth at best: the same work twice over, with nothing shared.
    twice = ["sh", "-c", '"$@" & "$@"; wait', "sh", *bench.cli("info", str(bench.work / "T1"))]
    print_head("Folder", "One core:", "Two cores:", "Speed-up:", "Target")
    for name, command in [("S", bench.cli("sweep", str(bench.work / "S"))),
                          ("16 copies of T1", bench.cli("info", str(runs))),
                          ("(two separate processes)", twice)]:
        one, two = bench.measure([["taskset", "-c", ",".join(map(str, cores[:n])), *command]
                                  for n in (1, 2)], 2 * bench.repeats + 1)
        if one is None or two is None:
            print_row(name, "failed")
            return False
        print_row(name, f"{one.wall:.2f} s", f"{two.wall:.2f} s", f"{one.wall / two.wall:.2f}",
                  "" if command is twice else judge("1.6", one.wall / two.wall >= 1.6))
    return True
