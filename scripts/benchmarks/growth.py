"""How time and memory grow when an input is ten times as large."""

import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass

from benchmarks import formats, peers
from benchmarks.common import Bench, Facts, Rows, close, judge, print_head, print_row, total

MAX_GROWTH = 12


@dataclass
class Case:
    name: str
    size: int  # the larger one
    counted: str
    source: formats.Writer | list[str]  # or the reference generator's arguments, but for the size
    command: list[str]  # "{}" stands for the input, which otherwise comes last
    is_right: Callable[[Rows, Facts], bool]


def sums(column: str) -> Callable[[Rows, Facts], bool]:
    return lambda rows, facts: close(total(rows, column), facts["sum"])


def has_rows(count: Callable[[int], int]) -> Callable[[Rows, Facts], bool]:
    return lambda rows, facts: len(rows) == count(facts["size"])


def is_unchanged(rows: Rows, facts: Facts) -> bool:
    # This is text, as the paths in a deep tree's CSV would grow with the square of its size.
    return "100% of the base and 100% of the other" in str(rows[:3])


def top_level_sums(rows: Rows, facts: Facts) -> bool:
    return close(total([row for row in rows if ";" not in row["path"]], "inclusive"), facts["sum"])


def list_reader_cases() -> list[Case]:
    trees = [formats.folded, formats.cali, formats.caliper_json, formats.hatchet,
             formats.hatchet_frame, formats.speedscope, formats.callgrind, formats.tau,
             formats.gprof, formats.pstats, formats.hpctoolkit, formats.cube]
    sweeps = [formats.sweep_aggregated, formats.sweep_tidy, formats.kernel_tuner]
    kernels = [formats.nvprof_trace, formats.nvprof_text, formats.nsys, formats.ncu]

    def group(writers: list[Callable[..., float]], size: int, counted: str, command: str,
              column: str) -> list[Case]:
        return [Case(writer.__name__.replace("_", "-"), size, counted, writer, [command],
                     sums(column)) for writer in writers]
    return [
        Case("timemory", 20000, "nodes", ["timemory", "--ranks", "2", "--nodes"], ["tree"],
             peers.tree_is_right),
        Case("futile", 20, "documents", ["futile", "--nodes", "2000", "--ranks", "256", "--docs"],
             ["breakdown"], peers.breakdown_is_right),
        Case("chrome", 700000, "events", ["chrome", "--ranks", "8", "--events"], ["tree"],
             peers.tree_is_right),
        *group(trees, 300000, "nodes", "flat", "exclusive"),
        *group([formats.phase_log], 100000, "repeats", "breakdown", "seconds"),
        *group([formats.phase_table], 2000, "sizes", "breakdown", "seconds"),
        *group([formats.perf_script], 300000, "samples", "flat", "exclusive"),
        *group([formats.timing_table], 100000, "rows", "breakdown", "seconds"),
        Case("sweep-folder", 50, "benchmarks", ["sweep", "--points", "32", "--benchmarks"],
             ["sweep"], peers.sweep_is_right),
        *group(sweeps, 200000, "points", "sweep", "energy_j"),
        *group(kernels, 200000, "rows", "kernels", "total_s"),
        *group([formats.nvidia_smi], 1000000, "samples", "power", "samples"),
        Case("rocprof", 10000, "dispatches", ["rocprof", "--dispatches"], ["kernels"],
             lambda rows, facts: close(total(rows, "total_s"), facts["total_s"])),
    ]


def list_analysis_cases() -> list[Case]:
    shapes = [("bushy", formats.folded), ("wide", formats.folded_wide),
              ("deep", formats.folded_deep)]
    commands = [
        ("flat", ["flat"], sums("exclusive")),
        ("diff", ["diff", "{}", "{}.twin", "--top", "20"], is_unchanged),
        ("search", ["tree", "--ids", "--search", "/^routine_7$/"],
         lambda rows, facts: {row["name"] for row in rows} == {"routine_7"}),
        ("invert", ["tree", "--invert", "--depth", "3"], top_level_sums),
    ]
    return [
        *(Case(f"{action}-{shape}", 1000000, "nodes", writer, command, is_right)
          for shape, writer in shapes for action, command, is_right in commands),
        Case("runs", 1000, "runs", formats.folded_runs, ["info"], has_rows(lambda n: n)),
        Case("runs-breakdown", 1000, "runs", formats.folded_runs, ["breakdown", "--unit", "ms"],
             lambda rows, facts: len({row["run"] for row in rows}) == int(facts["size"])),
        Case("repeats", 50000, "classes", formats.futile_repeats, ["info", "--repeats", "0-4"],
             has_rows(lambda n: 1)),
        Case("ranks", 10000, "ranks", formats.sparse_ranks, ["flat", "--reduce", "sum"],
             sums("exclusive")),
        Case("ranks-imbalance", 10000, "ranks", formats.sparse_ranks, ["imbalance"],
             has_rows(lambda n: 10 * n)),
    ]


def generate(bench: Bench, source: formats.Writer | list[str], size: int) -> tuple[str, Facts]:
    name = f"large-{source[0]}" if isinstance(source, list) else source.__name__
    name += f"-{size}"
    if isinstance(source, list):
        return str(bench.work / name), bench.make_large(name, [*source, str(size)])
    record = bench.work / f"{name}.sum"
    if not record.exists():
        record.write_text(str(source(bench.work / name, size)))
    return str(bench.work / name), {"size": size, "sum": float(record.read_text())}


def run_case(bench: Bench, case: Case) -> bool:
    words = case.command if "{}" in case.command else [*case.command, "{}"]
    commands = []
    for size in (case.size // 10, case.size):
        path, facts = generate(bench, case.source, size)
        if "{}.twin" in words and not os.path.exists(path + ".twin"):
            shutil.copy(path, path + ".twin")
        commands.append(bench.cli(*(word.replace("{}", path) for word in words)))
        if bench.measure_once(commands[-1]) is None or not case.is_right(bench.read_rows(), facts):
            print_row(case.name, f"{size:,} {case.counted}", "wrong answer")
            return False

    small, large = bench.measure(commands)
    assert small is not None and large is not None
    time, memory = large.cpu / small.cpu, large.megabytes / small.megabytes
    print_row(case.name, f"{case.size:,} {case.counted}", f"{large.cpu:.2f} s", f"{time:.1f}",
              f"{large.megabytes:.0f} MB", f"{memory:.1f}",
              judge(str(MAX_GROWTH), max(time, memory) <= MAX_GROWTH))
    return True


def measure_growth(bench: Bench) -> bool:
    print_head("Case", "Larger input", "CPU:", "Growth:", "Peak memory:", "Growth:", "Target")
    return all([run_case(bench, case) for case in list_reader_cases() + list_analysis_cases()
                if bench.wants(case.name)])
