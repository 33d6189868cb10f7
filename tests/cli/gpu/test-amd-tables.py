"""The built-in metrics of recorded workloads, against the tables that rocprof-compute made of them.

Those hold means over the dispatches, where Gnomon has ratios of totals. The two are the same for
one dispatch, so this asks for each dispatch alone and takes the mean itself.

These differ by definition, and are not compared:
- Wave cycles (7.1) are shares of their own sum, where AMD has counts from different passes.
- Registers are those set aside, where AMD repeats the profiler's columns.
- Uncached reads are a share of the bytes; AMD's, of the requests, can reach 200%.
- Active CUs is rounded after the dispatches are put together.
On gfx90a, AMD's vector memory instructions leave out those that reach only the LDS; the recorded
kernels have none.
"""

import csv
import math
import unittest
from collections import defaultdict
from statistics import fmean

from harness import SOURCE_DIR, CommandTest

SHARED = SOURCE_DIR.parent / "shared"

# AMD's table and metric, for a value that is defined alike.
SAME = {
    "Vector FLOPs": "2.1 VALU FLOPs", "Vector integer ops": "2.1 VALU IOPs",
    **{f"Matrix FLOPs ({kind})": f"2.1 MFMA FLOPs ({kind})"
       for kind in ("F8", "F16", "BF16", "F32", "F64")},
    "Scalar unit busy": "2.1 SALU Utilization", "Vector units busy": "2.1 VALU Utilization",
    "Matrix cores busy": "2.1 MFMA Utilization", "Active threads": "2.1 VALU Active Threads",
    "IPC": "2.1 IPC", "Occupancy": "2.1 Wavefront Occupancy",
    "LDS bandwidth": "2.1 Theoretical LDS Bandwidth",
    "LDS conflicts per access": "2.1 LDS Bank Conflicts/Access",
    "L1 hit rate": "2.1 vL1D Cache Hit Rate", "L1 bandwidth": "2.1 vL1D Cache BW",
    "L2 hit rate": "2.1 L2 Cache Hit Rate", "L2 bandwidth": "2.1 L2 Cache BW",
    "Fabric read bandwidth": "2.1 L2-Fabric Read BW",
    "Fabric write bandwidth": "2.1 L2-Fabric Write BW",
    "Fabric read latency": "17.2 Read Latency",
    "Fabric write latency": "2.1 L2-Fabric Write Latency",
    "Fabric atomic latency": "17.2 Atomic Latency",
    "L1 accesses": "16.3 Cache Accesses", "L2 requests": "17.3 Req",
    "Grid size": "7.1 Grid Size", "Workgroup size": "7.1 Workgroup Size",
    "Waves": "7.1 Total Wavefronts", "LDS per workgroup": "7.1 LDS Allocation",
    "Scratch per work-item": "7.1 Scratch Allocation",
    "No room: wave slots": "6.2 Insufficient SIMD Waveslots",
    "No room: vector registers": "6.2 Insufficient SIMD VGPRs",
    "No room: scalar registers": "6.2 Insufficient SIMD SGPRs",
    "No room: LDS": "6.2 Insufficient CU LDS", "No room: barriers": "6.2 Insufficient CU Barriers",
    "Vector memory latency": "11.2 VMEM Latency", "Scalar memory latency": "11.2 SMEM Latency",
    "LDS latency": "12.2 LDS Latency", "Instruction fetch latency": "2.1 L1I Fetch Latency",
    "Matrix integer ops": "11.1 MFMA IOPs (INT8)",
    "LDS busy": "12.1 Utilization", "LDS instructions": "10.1 LDS",
    "Instruction cache hit rate": "13.1 Cache Hit Rate",
    "Scalar cache hit rate": "14.1 Cache Hit Rate",
    "Address coalescing": "16.1 Coalescing",
    "Address unit busy": "15.1 Address Processing Unit Busy",
    "Addresses held up by L1": "15.1 Address Stall", "Store data held up by L1": "15.1 Data Stall",
    "L1 busy": "16.1 Utilization", "L1 hits": "16.3 Cache Hits",
    "L1 reads from L2": "16.3 L1-L2 Read", "L1 writes to L2": "16.3 L1-L2 Write",
    "L1 atomics to L2": "16.3 L1-L2 Atomic", "L1 TLB hit rate": "16.5 Hit Ratio",
    "L1 latency": "16.3 L1 Access Latency", "L2 read latency": "16.3 L1-L2 Read Latency",
    "L2 write latency": "16.3 L1-L2 Write Latency",
    "L2 busy": "17.1 Utilization", "L2 reads": "17.3 Read Req", "L2 writes": "17.3 Write Req",
    "L2 atomics": "17.3 Atomic Req", "L2 hits": "17.3 Hits", "L2 misses": "17.3 Misses",
    "L2 write-backs": "17.3 Writeback", "L2 evictions": "17.3 Evict (Internal)",
    "L2 at its limit of writes": "17.4 Write - Credit Starvation",
    "Reads from local memory": "17.2 HBM Read Traffic",
    "Writes to local memory": "17.2 HBM Write and Atomic Traffic",
    "Fabric atomics": "17.2 Atomic Traffic",
    "Data return busy": "15.2 Data-Return Busy",
    "Data return waiting for L1": "15.2 Cache RAM → Data-Return Stall",
    "L1 waiting for L2 data": "16.2 Stalled on L2 Data",
    "L1 held up by L2": "16.2 Stalled on L2 Req",
    "Duration": "7.2 Kernel Time (Nanosec)",
    "Fabric bytes read": "17.2 Read BW", "Fabric bytes written": "17.2 Write and Atomic BW",
    "Vector FLOP count": "11.3 FLOPs (Total)",  # no recorded kernel uses the matrix cores
    "Wave lifetime": "7.2 Wave Cycles",  # only per wave
}
# Gnomon has shares where AMD has counts: the whole, and AMD's metrics that add up to the part.
SHARES = {
    "Instructions": {
        "Vector arithmetic": ["10.1 VALU"], "Matrix arithmetic": ["10.1 MFMA"],
        "Scalar arithmetic": ["10.1 SALU"], "Vector memory": ["10.1 VMEM"],
        "Scalar memory": ["10.1 SMEM"], "LDS accesses": ["10.1 LDS"], "Branches": ["10.1 Branch"]},
    "vector instructions": {
        **{f"FP{bits}": [f"10.2 F{bits}-{kind}" for kind in ("ADD", "MUL", "FMA", "Trans")]
           for bits in (16, 32, 64)},
        "INT32": ["10.2 INT32"], "INT64": ["10.2 INT64"], "Conversions": ["10.2 Conversion"]},
    "float instructions": {
        name: [f"10.2 F{bits}-{kind}" for bits in (16, 32, 64)]
        for name, kind in (("Fused multiply-adds", "FMA"), ("Additions", "ADD"),
                           ("Multiplications", "MUL"), ("Transcendentals", "Trans"))},
    "memory instructions": {
        "Global loads": ["10.3 Global/Generic Read"],
        "Global stores": ["10.3 Global/Generic Write"],
        "Global atomics": ["10.3 Global/Generic Atomic"],
        "Buffer accesses": ["10.3 Spill/Stack Instr"]},
}


def add_wholes(values):
    """Adds the totals that follow from one dispatch's metrics."""
    def get(name):
        return values.get(name, math.nan)

    values["vector instructions"] = get("Instructions") * get("Vector arithmetic") / 100
    values["float instructions"] = (values["vector instructions"]
                                    * (get("FP16") + get("FP32") + get("FP64")) / 100)
    values["memory instructions"] = get("L1 accesses") / get("L1 accesses per instruction")
    return values


@unittest.skipUnless(SHARED.is_dir(), "needs the recorded workloads and AMD's tables")
class AgainstAmdTest(CommandTest):
    def read_amd(self, name):
        with open(SHARED / "expected" / "rocprof-compute" / f"{name}.csv", newline="") as file:
            return {f"{row['id'].rpartition('.')[0]} {row['metric']}": float(row["value"])
                    for row in csv.DictReader(file)
                    if row["value"] and row["column"] in ("Avg", "Value", "Median")}

    def compare(self, sample, table, unit, n_compared, apart=()):
        """`apart` names what this version of AMD's panels defines otherwise."""
        workload = SHARED / "samples" / "rocprof-compute" / sample
        amd, ours = self.read_amd(table), defaultdict(list)
        for dispatch in self.rows("kernels", workload, "--dispatches"):
            rows = self.rows("metrics", workload, "-n", unit, "-d", dispatch["dispatch"])
            values = add_wholes({row["metric"]: float(row["value"]) for row in rows
                                 if row["value"] and row["column"] == "Value"})
            for name in SAME.keys() & values.keys():
                ours[name].append(values[name])
            for whole, parts in SHARES.items():
                for name in parts if not math.isnan(values[whole]) else ():
                    ours[name].append(values.get(name, 0) * values[whole] / 100)

        theirs = {name: amd[key] for name, key in SAME.items() if key in amd}
        theirs |= {name: sum(amd[key] for key in keys) for parts in SHARES.values()
                   for name, keys in parts.items() if all(key in amd for key in keys)}
        names = (theirs.keys() & ours.keys()) - set(apart)
        if unit != "per_wave":
            names.discard("Wave lifetime")
        # Of the stalls at L1, AMD gives quartiles.
        found = {name: (sorted(values)[len(values) // 2] if SAME.get(name, "").startswith("16.2")
                        else fmean(values)) for name, values in ours.items()}
        self.assertEqual({name: (found[name], theirs[name]) for name in names
                          if not math.isclose(found[name], theirs[name], rel_tol=1e-6)}, {})
        self.assertEqual(len(names), n_compared)

    def test_mi100(self):
        self.compare("mi100-vcopy", "mi100-all-per-wave", "per_wave", 72)

    def test_mi200(self):
        self.compare("mi200-vcopy", "mi200-all-per-kernel", "per_kernel", 95)

    def test_mi200_mixbench(self):
        self.compare("mi200-mixbench-v1", "mixbench-v1-all-per-wave", "per_wave", 96)

    def test_mi300x(self):
        self.compare("mi300x-vcopy", "mi300x-all-per-cycle", "per_cycle", 92)

    def test_mi300x_long_form(self):
        # Version 3.3 gives these two as rates.
        self.compare("mi300x-vcopy-rocpd", "rocpd-panels33-all-per-kernel", "per_kernel", 87,
                     apart=["Fabric bytes read", "Fabric bytes written"])


if __name__ == "__main__":
    unittest.main()
