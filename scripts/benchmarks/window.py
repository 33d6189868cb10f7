"""The real window on a virtual display, with the software renderer."""

import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks import formats, growth, peers
from benchmarks.common import ROOT, Bench, judge, print_head, print_row

MILLION = 1000000
ACTIONS = ["load", "metric", "rank", "search", "sort", "collapse", "expand", "zoom", "close"]

Figures = dict[str, float]


@contextmanager
def start_display(bench: Bench) -> Iterator[dict[str, str]]:
    """Yields the environment of a display and a bus that serve nothing else."""
    with tempfile.TemporaryDirectory() as home:
        env = {"PATH": os.environ["PATH"], "HOME": home, "XDG_RUNTIME_DIR": home,
               "LC_ALL": "C.UTF-8", "GDK_BACKEND": "x11", "GSK_RENDERER": "cairo",
               "GDK_DEBUG": "gl-disable", "GTK_A11Y": "none", "GIO_USE_VFS": "local",
               "GSETTINGS_BACKEND": "memory", "GSETTINGS_SCHEMA_DIR": str(bench.build / "data")}
        # The session lasts as long as its standard input.
        with subprocess.Popen(
                ["xvfb-run", "-a", "-s", "-screen 0 1400x1000x24 -noreset", "dbus-run-session",
                 "sh", "-c", "env; echo; cat"], env=env, text=True, stdin=subprocess.PIPE,
                stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as session:
            assert session.stdout is not None
            while line := session.stdout.readline().rstrip("\n"):
                name, _, env[name] = line.partition("=")
            yield env


def play(bench: Bench, env: dict[str, str], *scenarios: list[str], repeats: int = 0
         ) -> list[Figures]:
    """The medians of each scenario of bench-window, which take turns."""
    def play_once(arguments: list[str]) -> Figures:
        start = time.monotonic()
        text = subprocess.run([str(bench.build / "tests" / "bench" / "bench-window"), *arguments],
                              env=env, check=True, text=True, stdout=subprocess.PIPE).stdout
        figures = {name: float(figure) for name, figure in map(str.split, text.splitlines())}
        return figures | {"clock": figures["clock"] - 1000 * start}

    rounds = [list(map(play_once, scenarios)) for _ in range(repeats or bench.repeats)]
    return [{name: statistics.median(figures[i][name] for figures in rounds) for name in first}
            for i, first in enumerate(rounds[0])]


def make_tree(bench: Bench, n_nodes: int) -> str:
    return growth.generate(bench, ["folded", "--nodes"], n_nodes)[0]


def noisy_power(path: Path, n: int) -> float:
    """A synthetic log at 100 Hz: twenty bursts of work, with noise on every sample."""
    noise = random.Random(1)
    formats.write_lines(path, ["timestamp, power.draw [W]"], (
        f"2024/01/31 {i // 360000:02}:{i // 6000 % 60:02}:{i % 6000 / 100:06.3f}, "
        f"{(200 if 40 * i // n % 2 else 60) + noise.uniform(-15, 15):.2f} W" for i in range(n)))
    return n


def print_frames(bench: Bench, env: dict[str, str]) -> None:
    """A tree is zoomed by a click, which is animated, and a flame chart by the wheel too."""
    print_head("Frame", "2,000 points:", "A million:", "Ratio:", "Target", "Aim")
    for chart in ["line", "sunburst", "flame"]:
        small, large = play(bench, env, *(
            [chart, growth.generate(bench, noisy_power, n)[0] if chart == "line"
             else make_tree(bench, n)] for n in (2000, MILLION)))
        for action, aim in [("zoom", 16), ("wheel", 16), ("pan", 16), ("hover", 8)]:
            if action not in large:
                continue
            ratio = large[action] / small[action]
            print_row(f"{chart}, {action}", f"{small[action]:.1f} ms", f"{large[action]:.1f} ms",
                      f"{ratio:.2f}", judge("2", ratio <= 2),
                      judge(f"{aim} ms", large[action] <= aim))
        shares = [figures["hover"] / figures["zoom"] for figures in (small, large)]
        print_row(f"{chart}, hover over zoom", *(f"{share:.2f}" for share in shares), "",
                  judge("0.5", max(shares) <= 0.5), "")
        print_row(f"{chart}, layouts while hovering", f"{small['layouts']:.0f}",
                  f"{large['layouts']:.0f}", "",
                  judge("0", small["layouts"] + large["layouts"] == 0), "")


def print_stalls(bench: Bench, env: dict[str, str]) -> Figures:
    """Returns the figures of T2."""
    inputs = {"T2": str(bench.work / "T2"), "A million nodes": make_tree(bench, MILLION),
              "A million siblings": growth.generate(bench, formats.two_metrics_wide, MILLION)[0]}
    stalls = play(bench, env, *(["stalls", path] for path in inputs.values()))
    print_head("Longest stall, in ms", *(f"{action}:" for action in ACTIONS), "Target")
    for name, figures in zip(inputs, stalls):
        print_row(name, *(f"{figures[action]:.0f}" for action in ACTIONS),
                  judge("100", all(figures[action] < 100 for action in ACTIONS)))
    return stalls[0]


def print_rest(bench: Bench, env: dict[str, str], t2: Figures) -> None:
    sample = str(ROOT / "data" / "examples" / "bigdft-scaling" / "time-16.yaml")
    print_head("Measure", "Result", "Target")
    print_row("Progress updates while T2 loads", f"{t2['progress']:.0f}", "")
    cancel, = play(bench, env, ["cancel", str(bench.work / "T2")])
    print_row("CPU spent on T2 after Cancel", f"{cancel['cancel']:.0f} ms", "")

    empty, own = play(bench, env, ["empty"], ["first-frame", sample], repeats=5 * bench.repeats)
    print_row("From start to the chart of an example",
              f"{own['clock']:.0f} ms, {own['clock'] / empty['clock']:.2f} times an empty "
              f"window's {empty['clock']:.0f} ms",
              judge("2.5", own["clock"] <= 2.5 * empty["clock"]))
    print_row("The same in CPU time, of all threads",
              f"{own['cpu']:.0f} ms, {own['cpu'] / empty['cpu']:.2f} times {empty['cpu']:.0f} ms",
              "")

    cycles, = play(bench, env, ["reopen", make_tree(bench, 100000)], repeats=1)
    print_row("Memory over 50 more openings of 100,000 nodes",
              f"{cycles['before']:.1f} MB, then {cycles['after']:.1f} MB",
              judge("within 2%", cycles["after"] <= 1.02 * cycles["before"]))

    for chart in ["sunburst", "flame"]:
        figure = bench.work / f"{chart}.pdf"
        subprocess.run(bench.cli("tree", make_tree(bench, MILLION), "--chart", chart, "-o",
                                 str(figure)), check=True, capture_output=True)
        print_row(f"PDF of a million nodes, {chart}", f"{figure.stat().st_size / 1e6:.2f} MB",
                  judge("2 MB", figure.stat().st_size < 2e6))


def measure_window(bench: Bench) -> bool:
    if not (bench.build / "tests" / "bench").exists() or shutil.which("xvfb-run") is None:
        print("Skipped: this needs xvfb-run, and a build with the window and the tests")
        return True

    peers.generate(bench, "T2")
    with start_display(bench) as env:
        print_frames(bench, env)
        print_rest(bench, env, print_stalls(bench, env))
    return True
