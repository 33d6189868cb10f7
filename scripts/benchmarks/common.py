"""Measuring a process, and printing the figures as Markdown."""

import csv
import json
import math
import os
import statistics
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
SHARED = ROOT.parent / "shared"

Facts = dict[str, Any]
Rows = list[dict[str, str]]


@dataclass
class Usage:
    cpu: float  # user plus system seconds, over all threads
    wall: float
    megabytes: float


@dataclass
class Bench:
    build: Path
    generator: Path
    work: Path
    repeats: int
    only: list[str]

    def wants(self, name: str) -> bool:
        return not self.only or name in self.only

    def cli(self, *arguments: str) -> list[str]:
        style = [] if "--top" in arguments else ["--format", "csv"]
        return [str(self.build / "src" / "cli" / "gnomon-cli"), *arguments, *style]

    def make_large(self, name: str, arguments: list[str]) -> Facts:
        """Writes an input with the reference generator, unless it is there already."""
        facts = self.work / f"{name}.facts"
        if not facts.exists():
            command = [str(self.generator), arguments[0], str(self.work / name), *arguments[1:]]
            facts.write_bytes(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        return dict(json.loads(facts.read_text()))

    def read_rows(self) -> Rows:
        """What the command that was measured last printed."""
        csv.field_size_limit(1 << 30)
        with open(self.work / "output", newline="") as stream:
            return list(csv.DictReader(stream))

    def measure_once(self, command: list[str]) -> Usage | None:
        report = self.work / "output.time"
        # time(1) is a small parent; a child of this script would count the script's memory too.
        timed = ["time", "--format=%M", f"--output={report}", *command]
        with open(self.work / "output", "wb") as stream:
            start = time.monotonic()
            process = subprocess.Popen(timed, stdout=stream, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            return None
        return Usage(usage.ru_utime + usage.ru_stime, time.monotonic() - start,
                     int(report.read_text()) / 1024)

    def measure(self, commands: list[list[str]], repeats: int = 0) -> list[Usage | None]:
        """The medians of each command, or None if it fails. They take turns, so that a slow spell
        of the machine hits them alike."""
        rounds = [list(map(self.measure_once, commands)) for _ in range(repeats or self.repeats)]
        return [take_medians([usages[i] for usages in rounds]) for i in range(len(commands))]


def take_medians(usages: list[Usage | None]) -> Usage | None:
    known = [usage for usage in usages if usage is not None]
    if len(known) < len(usages):
        return None
    return Usage(statistics.median(usage.cpu for usage in known),
                 statistics.median(usage.wall for usage in known),
                 statistics.median(usage.megabytes for usage in known))


def total(rows: Rows, column: str) -> float:
    return sum(float(row[column]) for row in rows if row[column])


def close(value: float, expected: float) -> bool:
    return math.isclose(value, expected, rel_tol=1e-5)


def judge(target: str, is_met: bool) -> str:
    return f"{target}, {'met' if is_met else '**missed**'}"


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_head(*titles: str) -> None:
    """A title that ends in a colon is that of a column of numbers."""
    print()
    print_row(*(title.rstrip(":") for title in titles))
    print("|" + "".join("---:|" if title.endswith(":") else "---|" for title in titles))
