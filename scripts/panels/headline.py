"""The first panels: the kernels, the system, and how near each resource is to its peak."""

from typing import Dict, List

from .terms import (CU_CYCLES, CYCLES, L1_ACCESSES, L1_HITS, NS, RESIDENT_WAVES, VECTOR_FLOPS,
                    WAVE_SLOTS, Architecture, Metric, Panel, Table, amount, cycles, fill_table,
                    ratio, share, table)

CU_GHZ = "$max_sclk / 1000 * $cu_per_gpu"
BUSY_WAVES = f"ROUND(SUM(4 * SQ_BUSY_CU_CYCLES) / SUM({CYCLES}), 0)"
ACTIVE_CUS = (f"TO_INT(MIN(8 * {BUSY_WAVES} / $max_waves_per_cu"
              f" + MIN(MOD({BUSY_WAVES}, $max_waves_per_cu), 8), $cu_per_gpu))")
LDS_ACCESSES = "(SQ_LDS_IDX_ACTIVE - SQ_LDS_BANK_CONFLICT)"
WIDE_FORMATS = {"F16": "Half-precision", "BF16": "Bfloat16", "F32": "Single-precision",
                "F64": "Double-precision"}
NARROW_FORMATS = {"F8": "8-bit floating-point", "F6F4": "6- and 4-bit floating-point"}


def kernels() -> Panel:
    return Panel("Kernels", [
        Table("raw_csv_table", "Top Kernels", {"source": "pmc_kernel_top.csv"}),
        Table("raw_csv_table", "Dispatches", {"source": "pmc_dispatch_info.csv"})])


def system() -> Panel:
    return Panel("System", [
        Table("raw_csv_table", "System Facts", {"source": "sysinfo.csv", "columnwise": True})])


def percent(name: str, part: str, whole: str, tip: str) -> Metric:
    return share(name, part, whole, tip)._replace(peak="100")


def vector_rates() -> List[Metric]:
    return [
        Metric("Vector FLOPs", ratio(VECTOR_FLOPS, NS), "GFLOP/s",
               "Floating-point operations on the vector units; a fused multiply-add counts as two.",
               f"128 * {CU_GHZ}"),
        Metric("Vector integer ops", ratio("64 * (SQ_INSTS_VALU_INT32 + SQ_INSTS_VALU_INT64)", NS),
               "GIOP/s",
               "32- and 64-bit integer operations on the vector units, address arithmetic "
               "included.", f"128 * {CU_GHZ}"),
    ]


def matrix_rates(arch: Architecture, formats: Dict[str, str]) -> List[Metric]:
    return [Metric(f"Matrix FLOPs ({precision})",
                   ratio(f"512 * SQ_INSTS_VALU_MFMA_MOPS_{precision}", NS), "GFLOP/s",
                   f"{words} operations on the matrix cores (MFMA).",
                   f"{arch.matrix_flops[precision]} * {CU_GHZ}")
            for precision, words in formats.items() if precision in arch.matrix_flops]


def execution(arch: Architecture) -> List[Metric]:
    matrix = percent("Matrix cores busy", "SQ_VALU_MFMA_BUSY_CYCLES / 4", CU_CYCLES,
                     "Share of the kernel's cycles in which the matrix cores worked.")
    return [
        Metric("Active CUs", ACTIVE_CUS, "CUs",
               "Compute units that had work; few of them point to a grid that is too small.",
               "$cu_per_gpu"),
        percent("Scalar unit busy", "SQ_ACTIVE_INST_SCA", CU_CYCLES,
                "Share of the kernel's cycles in which the scalar units worked."),
        percent("Vector units busy", "SQ_ACTIVE_INST_VALU", CU_CYCLES,
                "Share of the kernel's cycles in which the vector units worked."),
        *([matrix] if arch.matrix_flops else []),
        Metric("Active threads", ratio("SQ_THREAD_CYCLES_VALU", "SQ_ACTIVE_INST_VALU"), "threads",
               "Lanes of a wave that take part in a vector instruction; divergent branches lower "
               "it.", "64"),
        Metric("IPC", ratio("SQ_INSTS", "SQ_BUSY_CU_CYCLES"), "instr/cycle",
               "Instructions that a compute unit issues in a cycle in which it has work.", "5"),
        Metric("Occupancy", RESIDENT_WAVES, "waves",
               "Waves resident on the whole GPU at a time; more of them hide more latency.",
               WAVE_SLOTS),
    ]


def memory(arch: Architecture) -> List[Metric]:
    return [
        Metric("LDS bandwidth", ratio(f"4 * $lds_banks_per_cu * {LDS_ACCESSES}", NS), "GB/s",
               "Bytes that the local data share could have moved in its conflict-free cycles.",
               f"4 * $lds_banks_per_cu * {CU_GHZ}"),
        Metric("LDS conflicts per access", ratio("SQ_LDS_BANK_CONFLICT", LDS_ACCESSES), "conflicts",
               "Extra cycles for each LDS access because lanes met in one bank; 0 is best.", "32"),
        percent("L1 hit rate", L1_HITS, L1_ACCESSES,
                "Share of vector L1 accesses that needed no request to L2."),
        Metric("L1 bandwidth", ratio(f"{arch.l1_line} * {L1_ACCESSES}", NS), "GB/s",
               "Bytes looked up in the vector L1 caches, counted in whole lines.",
               f"{arch.l1_line} * {CU_GHZ}"),
        percent("L2 hit rate", "TCC_HIT_sum", "TCC_HIT_sum + TCC_MISS_sum",
                "Share of L2 requests that found their line in the cache."),
        Metric("L2 bandwidth", ratio(f"{arch.l2_line} * TCC_REQ_sum", NS), "GB/s",
               "Bytes looked up in the L2 cache, in whole lines: more than L1 asked of it.",
               f"{arch.l2_channel_bytes} * $max_sclk / 1000 * $total_l2_chan"),
        Metric("Fabric read bandwidth", ratio(arch.read_bytes(), NS), "GB/s",
               "Bytes that L2 read from beyond itself, which is mostly from HBM.", "$hbm_bw"),
        Metric("Fabric write bandwidth", ratio(arch.written_bytes(), NS), "GB/s",
               "Bytes that L2 wrote beyond itself, which is mostly to HBM.", "$hbm_bw"),
        cycles("Fabric read latency", f"{arch.fabric}_RDREQ_LEVEL_sum", f"{arch.fabric}_RDREQ_sum",
               "How long L2 waited, on average, for a read from beyond itself."),
    ]


def metrics(arch: Architecture) -> Panel:
    # What only the newer GPUs have comes last, so that the ids before it are the same for them all.
    limits = ((vector_rates() if arch.matrix_flops else []) + matrix_rates(arch, WIDE_FORMATS)
              + execution(arch) + memory(arch) + matrix_rates(arch, NARROW_FORMATS))
    columns = {"Value": "{m.value}", "Unit": "{m.unit}", "Peak": "{m.peak}", "Pct of Peak": "true"}
    return Panel("Headline Metrics", [
        fill_table("Speed of Light", limits, columns),
        table("Work Done", [
            amount("Instructions", "SQ_INSTS", "Instr",
                   "Instructions of every kind that waves issued."),
            amount("L1 accesses", L1_ACCESSES, "Req", "Lines looked up in the vector L1 caches."),
            amount("L2 requests", "TCC_REQ_sum", "Req", "Lines looked up in the L2 cache."),
            amount("Fabric bytes read", arch.read_bytes(), "Bytes",
                   "What L2 read from beyond itself."),
            amount("Fabric bytes written", arch.written_bytes(), "Bytes",
                   "What L2 wrote beyond itself."),
        ]),
    ])
