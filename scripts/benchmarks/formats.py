"""Writes synthetic profiles of a given size, in the formats that the reference generator lacks.

Each writer takes a path and a size, and returns the sum that its case checks.
"""

import io
import json
import marshal
import struct
import tarfile
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from benchmarks.hpctoolkit import Context, Profile, write_database

Writer = Callable[[Path, int], float]

FAN_OUT = 8
N_NAMES = 5003
PHASES = ["one-time preprocess", "buffer allocation", "memory copy", "set arguments",
          "kernel calling", "kernel execution", "device2host time", "one-time postprocess"]


def write_lines(path: Path, *parts: Iterable[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "w") as stream:
        for part in parts:
            stream.writelines(line + "\n" for line in part)


# The tree of n nodes is numbered like a heap, and each node costs 1 of its own.

def parent(node: int) -> int:
    return (node - 1) // FAN_OUT


def children(node: int, n: int) -> range:
    return range(min(FAN_OUT * node + 1, n), min(FAN_OUT * node + FAN_OUT + 1, n))


def name(node: int) -> str:
    return f"routine_{node % N_NAMES}" if node > 0 else "main"


def ancestry(node: int) -> list[int]:
    return (ancestry(parent(node)) if node > 0 else []) + [node]


def stack(node: int) -> str:
    return ";".join(map(name, ancestry(node)))


def subtree_sizes(n: int) -> list[int]:
    sizes = [1] * n
    for node in range(n - 1, 0, -1):
        sizes[parent(node)] += sizes[node]
    return sizes


def folded(path: Path, n: int) -> float:
    write_lines(path, (f"{stack(node)} 1" for node in range(n)))
    return n


def folded_wide(path: Path, n: int) -> float:
    write_lines(path, (f"main;routine_{node} 1" for node in range(n)))
    return n


def folded_deep(path: Path, n: int) -> float:
    write_lines(path, [";".join(map(name, range(n))) + f" {n}"])
    return n


def folded_runs(path: Path, n: int) -> float:
    return sum(folded(path / f"run-{run}.folded", 300) for run in range(n))


def futile_repeats(path: Path, n: int) -> float:
    """Five runs, each with n classes of 1 s that no other has."""
    for run in range(5):
        write_lines(path / f"time-{run}.yaml",
                    ["---", "WFN_OPT: # % , Time (s)", "  Classes:"],
                    (f"    class {run}-{i}: [{100 / n}, 1.0]" for i in range(n)),
                    [f"    Total: [100.0, {n}.0]"])
    return n


def cali(path: Path, n: int) -> float:
    write_lines(
        path,
        ["__rec=node,id=20,attr=10,data=268,parent=3", "__rec=node,id=21,attr=8,data=region,"
         "parent=20", "__rec=node,id=22,attr=8,data=sum#time.duration,parent=5"],
        (f"__rec=node,id={30 + node},attr=21,data={name(node)}" +
         (f",parent={30 + parent(node)}" if node > 0 else "") for node in range(n)),
        (f"__rec=ctx,ref={30 + node},attr=22,data=1" for node in range(n)))
    return n


def write_caliper_json(path: Path, n_nodes: int, data: list[list[int]]) -> None:
    nodes = [{"label": name(node), "column": "path"} | ({"parent": parent(node)} if node else {})
             for node in range(n_nodes)]
    path.write_text(json.dumps({
        "data": data, "columns": ["path", "mpi.rank", "time"], "nodes": nodes,
        "column_metadata": [{"is_value": False}, {"is_value": True}, {"is_value": True}]}))


def caliper_json(path: Path, n: int) -> float:
    write_caliper_json(path, n, [[node, 0, 1] for node in range(n)])
    return n


def sparse_ranks(path: Path, n: int) -> float:
    """Each of n ranks touches ten nodes that no other does."""
    write_caliper_json(path, 10 * n, [[node, node // 10, 1] for node in range(10 * n)])
    return 10 * n


def two_metrics_wide(path: Path, n: int) -> float:
    """A million siblings, say, with another metric and another rank to switch to."""
    path.write_text(json.dumps({
        "data": [[node, node % 2, 1 + node % 7, 1] for node in range(n)],
        "columns": ["path", "mpi.rank", "time", "bytes"],
        "nodes": [{"label": f"routine_{node}", "column": "path"} | ({"parent": 0} if node else {})
                  for node in range(n)],
        "column_metadata": [{"is_value": False}] + [{"is_value": True}] * 3}))
    return sum(1 + node % 7 for node in range(n))


def hatchet(path: Path, n: int) -> float:
    def literal(node: int) -> dict[str, Any]:
        return {"frame": {"name": name(node)}, "metrics": {"time": 1},
                "children": list(map(literal, children(node, n)))}
    path.write_text(json.dumps([literal(0)]))
    return n


def hatchet_frame(path: Path, n: int) -> float:
    graph = {node: {"data": {"name": name(node)}, "children": list(children(node, n))}
             for node in range(n)}
    rows = [{"node": node, "nid": node, "time": 1} for node in range(n)]
    path.write_text(json.dumps({"graph": [graph], "dataframe": rows}))
    return n


def speedscope(path: Path, n: int) -> float:
    profile = {"type": "sampled", "unit": "none", "weights": [1] * n,
               "samples": list(map(ancestry, range(n)))}
    path.write_text(json.dumps({
        "$schema": "https://www.speedscope.app/file-format-schema.json", "profiles": [profile],
        "shared": {"frames": [{"name": name(node)} for node in range(n)]}}))
    return n


def callgrind(path: Path, n: int) -> float:
    def describe(sizes: list[int]) -> Iterator[str]:
        for node in range(n):
            yield f"fn=f{node}\n1 1"
            for child in children(node, n):
                yield f"cfn=f{child}\ncalls=1 1\n1 {sizes[child]}"
    write_lines(path, ["# callgrind format", "events: Ir", "fl=a.c"], describe(subtree_sizes(n)),
                [f"totals: {n}"])
    return n


def gprof(path: Path, n: int) -> float:
    def describe(sizes: list[int]) -> Iterator[str]:
        for node in range(n):
            yield f"[{node + 1}] 0.0 1.00 {sizes[node] - 1}.00 1 f{node} [{node + 1}]"
            for child in children(node, n):
                yield f"    1.00 {sizes[child] - 1}.00 1/1 f{child} [{child + 1}]"
            yield "-" * 47
    write_lines(path, ["index % time    self  children    called     name"],
                describe(subtree_sizes(n)))
    return n


def pstats(path: Path, n: int) -> float:
    keys = [("app.py", node + 1, name(node)) for node in range(n)]
    path.write_bytes(marshal.dumps({
        keys[node]: (1, 1, 1.0, float(size),
                     {keys[parent(node)]: (1, 1, 1.0, float(size))} if node > 0 else {})
        for node, size in enumerate(subtree_sizes(n))}))
    return n


def hpctoolkit(path: Path, n: int) -> float:
    costs = {(node, 0): 1.0 for node in range(n)}
    write_database(path, ["CPUTIME (sec)"],
                   [Context(parent(node) if node > 0 else None, name(node)) for node in range(n)],
                   [Profile({"RANK": rank, "THREAD": 0}, costs) for rank in range(4)])
    return n


def tau(path: Path, n: int) -> float:
    sizes = subtree_sizes(n)
    paths = (" => ".join(f"f{step}" for step in ancestry(node)) for node in range(n))
    write_lines(path, [f"{2 * n - 1} templated_functions_MULTI_TIME", "# Name Calls Subrs Excl"],
                (f'"f{node}" 1 0 1 {sizes[node]} 0 GROUP="TAU_USER"' for node in range(1, n)),
                (f'"{text}" 1 0 1 {size} 0 GROUP="TAU_CALLPATH"'
                 for text, size in zip(paths, sizes)), ["0 aggregates"])
    return n


def cube(path: Path, n: int) -> float:
    def cnode(node: int) -> str:
        inside = "".join(map(cnode, children(node, n)))
        return f"<cnode calleeId='{node % N_NAMES}'>{inside}</cnode>"
    regions = "".join(f"<region id='{i}'><name>{name(i)}</name></region>" for i in range(N_NAMES))
    members = {
        "anchor.xml": (
            "<cube><metric id='0' type='EXCLUSIVE'><uniq_name>time</uniq_name><dtype>DOUBLE</dtype>"
            f"</metric>{regions}{cnode(0)}<locationgroup><rank>0</rank><location Id='0'><rank>0"
            "</rank></location></locationgroup></cube>").encode(),
        "0.index": b"CUBEX.INDEX" + struct.pack(f"<IHBI{n}I", 1, 0, 1, n, *range(n)),
        "0.data": b"CUBEX.DATA" + struct.pack("<d", 1) * n,
    }
    with tarfile.open(path, "w", format=tarfile.USTAR_FORMAT) as archive:
        for member, data in members.items():
            info = tarfile.TarInfo(member)
            info.size = len(data)
            archive.addfile(info, io.BytesIO(data))
    return n


# Each phase, kernel and launch below takes a second, and each point or sample draws 100 W.

def phase_log(path: Path, n: int) -> float:
    write_lines(path, (["data_size = 1024"] + [f"{phase}: 1.0" for phase in PHASES]) * n)
    return len(PHASES)


def phase_table(path: Path, n: int) -> float:
    write_lines(path, [",".join(["I/O datasize"] + [f"{size + 1}k" for size in range(n)])],
                (f"Phase {phase}" + ",1.0" * n for phase in range(100)))
    return 100 * n


def timing_table(path: Path, n: int) -> float:
    """Each run has 20 repeats."""
    write_lines(path, ["code,ranks,total (s),solve (s),write (s)"],
                (f"code {i // 2000},{i // 20 % 100 + 1},{2 + i % 2 * 2},{1 + i % 2 * 2},1"
                 for i in range(n)))
    return 3 * n / 20


def write_perf_script(path: Path, n_samples: int, n_nodes: int, n_outer: int) -> float:
    """Four threads visit the nodes in a scattered order, below frames that all stacks share."""
    def frame(address: int, symbol: str) -> str:
        return f"\t{address:16x} {symbol}+{address % 512:#x} (/opt/synthetic/lib/libsolver.so.1)\n"

    outer = "".join(frame(4096 + 40 * i, f"driver::level_{i}") for i in range(n_outer))
    write_lines(path, (
        f"solver {4000 + i % 4:5} {100 + i / 4000:12.6f}: {250000 + i % 2:10} cpu-clock: \n"
        + "".join(frame(64 * node + i % 61, name(node))
                  for node in reversed(ancestry(i * 7919 % n_nodes))) + outer
        for i in range(n_samples)))
    return 250000.5 * n_samples


def perf_script(path: Path, n: int) -> float:
    return write_perf_script(path, n, n, 0)


def clocks(index: int) -> tuple[int, int]:
    return 800 + index % 100 // 25 * 100, 500 + index % 25 * 20


def sweep_aggregated(path: Path, n: int) -> float:
    write_lines(path, ((f"benchmark_{i}\n" if i % 100 == 0 else "") +
                       "{},{},1.0,100.0,100.0".format(*clocks(i)) for i in range(n)))
    return 100 * n


def sweep_tidy(path: Path, n: int) -> float:
    write_lines(path, ["benchmark,mem_mhz,core_mhz,time_s,power_w"],
                ("b{},{},{},1.0,100.0".format(i // 100, *clocks(i)) for i in range(n)))
    return 100 * n


def kernel_tuner(path: Path, n: int) -> float:
    keys = ["block_size_x", "nvml_mem_clock", "nvml_gr_clock"]
    settings = [(i // 100, *clocks(i)) for i in range(n)]
    cache = {",".join(map(str, values)): dict(zip(keys, values)) | {
        "time": 1000, "nvml_power": 100, "nvml_energy": 100} for values in settings}
    path.write_text(json.dumps({"device_name": "synthetic", "kernel_name": "k",
                                "tune_params_keys": keys, "cache": cache}))
    return 100 * n


def nvprof_trace(path: Path, n: int) -> float:
    write_lines(path, ["==1== Profiling result:", '"Start","Duration","Grid X","Name"', "s,s,,"],
                (f'{i},1.0,1,"kernel_{i % (n // 10)}(int) [{i}]"' for i in range(n)))
    return n


def nvprof_text(path: Path, n: int) -> float:
    write_lines(path, ["Time(%)      Time     Calls       Avg       Min       Max  Name"],
                (f"  0.01%  1.00000s         1  1.00000s  1.00000s  1.00000s  kernel_{i}"
                 for i in range(n)))
    return n


def nsys(path: Path, n: int) -> float:
    write_lines(path, ["Time (%),Total Time (ns),Instances,Name"],
                (f"0.1,1000000000,1,kernel_{i}" for i in range(n)))
    return n


def ncu(path: Path, n: int) -> float:
    write_lines(path, ["ID,Kernel Name,Metric Name,Metric Unit,Metric Value"],
                (f"{i},kernel_{i % (n // 10)},{metric}" for i in range(n)
                 for metric in ["Duration,ms,1000", "Memory Throughput,%,50"]))
    return n


def nvidia_smi(path: Path, n: int) -> float:
    write_lines(path, ["timestamp, power.draw [W]"],
                (f"2024/01/31 {i // 360000:02}:{i // 6000 % 60:02}:{i % 6000 / 100:06.3f}, 100.00 W"
                 for i in range(n)))
    return n
