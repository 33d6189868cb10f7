"""What the panels have in common: the architectures, parts of formulas, and kinds of table."""

from typing import Dict, Iterable, List, NamedTuple, Tuple


class Architecture(NamedTuple):
    folder: str
    matrix_flops: Dict[str, int]  # per cycle and CU; empty where operations are not counted
    l1_line: int
    l2_line: int
    l2_channel_bytes: int  # per cycle
    fabric: str
    reads: Dict[str, int]  # the bytes that a count of each counter adds
    times_l1: bool = True  # whether it counts the latencies that L1 sees

    def read_bytes(self) -> str:
        terms = add(f"{size} * {counter}_sum" for counter, size in self.reads.items())
        return terms.replace("+ -", "- ")

    def written_bytes(self) -> str:
        return f"(32 * {self.fabric}_WRREQ_sum + 32 * {self.fabric}_WRREQ_64B_sum)"


SHORT_READS = {"TCC_EA_RDREQ": 64, "TCC_EA_RDREQ_32B": -32}
ARCHITECTURES = [
    Architecture("gfx908", {}, 64, 64, 64, "TCC_EA", SHORT_READS),
    Architecture("gfx90a", {"F16": 1024, "BF16": 1024, "F32": 256, "F64": 256},
                 64, 128, 128, "TCC_EA", SHORT_READS),
    Architecture("gfx94x", {"F16": 2048, "BF16": 2048, "F32": 256, "F64": 256, "F8": 4096},
                 128, 128, 128, "TCC_EA0",
                 {"TCC_EA0_RDREQ": 64, "TCC_EA0_RDREQ_32B": -32, "TCC_BUBBLE": 64}, times_l1=False),
    Architecture("gfx950",
                 {"F16": 4096, "BF16": 4096, "F32": 256, "F64": 128, "F8": 8192, "F6F4": 16384},
                 128, 128, 128, "TCC_EA0",
                 {f"TCC_EA0_RDREQ_{size}B": size for size in (32, 64, 128)}),
]


def add(terms: Iterable[str]) -> str:
    return f"({' + '.join(terms)})"


def ratio(dividend: str, divisor: str) -> str:
    """Of the totals, so that a short dispatch weighs less than a long one."""
    return f"SUM({dividend}) / SUM({divisor})"


NS = "(End_Timestamp - Start_Timestamp)"
CYCLES = "$GRBM_GUI_ACTIVE_PER_XCD"
CU_CYCLES = f"({CYCLES} * $cu_per_gpu)"
RESIDENT_WAVES = ratio("SQ_LEVEL_WAVES_ACCUM", CYCLES)
WAVE_SLOTS = "($max_waves_per_cu * $cu_per_gpu)"
PRECISIONS = ("F16", "F32", "F64")
OPERATIONS = ("ADD", "MUL", "TRANS", "FMA")
VECTOR_FLOPS = "64 * " + add(
    f"{'2 * ' if operation == 'FMA' else ''}SQ_INSTS_VALU_{operation}_{precision}"
    for precision in PRECISIONS for operation in OPERATIONS)
L1_ACCESSES = "TCP_TOTAL_CACHE_ACCESSES_sum"
L1_READS, L1_WRITES = "TCP_TCC_READ_REQ_sum", "TCP_TCC_WRITE_REQ_sum"
L1_ATOMICS = "(TCP_TCC_ATOMIC_WITH_RET_REQ_sum + TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum)"
L1_HITS = f"({L1_ACCESSES} - {add([L1_READS, L1_WRITES, L1_ATOMICS])})"


class Metric(NamedTuple):
    name: str
    value: str
    unit: str
    tip: str
    peak: str = ""


class Table(NamedTuple):
    kind: str
    title: str
    contents: Dict[str, object]


class Panel(NamedTuple):
    title: str
    tables: List[Table]


def share(name: str, part: str, whole: str, tip: str) -> Metric:
    return Metric(name, ratio(f"100 * {part}", whole), "%", tip)


def shares(whole: str, *parts: Tuple[str, str, str]) -> List[Metric]:
    """Each part is a name, a formula and a tip."""
    return [share(name, part, whole, tip) for name, part, tip in parts]


def amount(name: str, count: str, unit: str, tip: str) -> Metric:
    """Per wave, cycle, second or kernel, as the user chooses."""
    return Metric(name, ratio(count, "$denom"), f"({unit} + $normUnit)", tip)


def cycles(name: str, total: str, count: str, tip: str) -> Metric:
    return Metric(name, ratio(total, count), "cycles", tip)


def fill_table(title: str, metrics: List[Metric], columns: Dict[str, str]) -> Table:
    """`columns` has the cell under each title, as a format of the metric `m`."""
    rows = {metric.name: {**{key: cell.format(m=metric) for key, cell in columns.items()},
                          "tips": metric.tip} for metric in metrics}
    header = {"metric": "Metric", **{key: key for key in columns}}
    return Table("metric_table", title, {"header": header, "metric": rows})


def table(title: str, metrics: List[Metric]) -> Table:
    """It is drawn as bars if its metrics have one unit."""
    return fill_table(title, metrics, {"Value": "{m.value}", "Unit": "{m.unit}"})
