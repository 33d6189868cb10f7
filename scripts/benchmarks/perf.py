"""A large synthetic `perf script` text, read by gnomon-cli and folded by a Perl script."""

import os
import shutil

from benchmarks import formats
from benchmarks.common import Bench, close, judge, print_head, print_row, total

TARGET = 0.1
N_SAMPLES = 200000

# Where FlameGraph is missing: the least that a Perl script must do to fold the stacks. It tidies no
# names, so it is the harder one to beat, and the target is not meant for it.
BASELINE = r"""
if (/^\s+\w+ (.+?)(?:\+0x\w+)? \(/) { unshift @stack, $1 }
elsif (/: +(\d+) \S+:/) { $period = $1 }
else { $sums{join ";", @stack} += $period; @stack = () }
END { print "$_ $sums{$_}\n" for keys %sums }
"""


def compare_with_stackcollapse(bench: Bench) -> bool:
    print_head("Input", "CPU:", "Peak memory:", "Yardstick", "Its CPU:", "Ratio:", "Target")
    path = bench.work / "perf-script.txt"
    expected = formats.write_perf_script(path, N_SAMPLES, 20000, 8)
    name = f"perf script, {path.stat().st_size / 1e6:.0f} MB"
    script = os.environ.get("STACKCOLLAPSE_PERF") or shutil.which("stackcollapse-perf.pl")
    command = bench.cli("flat", str(path))
    rows = bench.read_rows() if bench.measure_once(command) else []
    if not close(total(rows, "exclusive"), expected):
        print_row(name, "wrong answer")
        return False

    yardstick = ["perl", script] if script else ["perl", "-ne", BASELINE]
    own, other = bench.measure([command, [*yardstick, str(path)]])
    if own is None or other is None:
        print_row(name, "perl is not installed, or its script failed")
        return True
    ratio = own.cpu / other.cpu
    print_row(name, f"{own.cpu:.2f} s", f"{own.megabytes:.0f} MB",
              "stackcollapse-perf.pl" if script else "a minimal Perl script", f"{other.cpu:.2f} s",
              f"{ratio:.3f}", judge(str(TARGET), ratio <= TARGET) if script else "none")
    return True
