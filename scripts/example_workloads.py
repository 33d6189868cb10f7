"""Two rocprof-compute workloads of an imagined solver, before and after its stencil was tiled."""

import random
from dataclasses import dataclass, replace

CUS, CHANNELS, GHZ = 104, 32, 1.7
STEPS = 3
SYSTEM = {
    "command": "./heat3d (synthetic data)", "hostname": "example", "gpu_model": "MI200",
    "gpu_arch": "gfx90a", "cu_per_gpu": CUS, "simd_per_cu": 4, "se_per_gpu": 8, "wave_size": 64,
    "max_waves_per_cu": 32, "max_sclk": 1700, "max_mclk": 1600, "total_l2_chan": CHANNELS,
    "lds_banks_per_cu": 32, "sqc_per_gpu": 56, "pipes_per_gpu": 4, "hbm_bw": 1638.4, "num_xcd": 1,
}
PEAKS = {
    "device": 0, "HBMBw": 1380, "L2Bw": 5000, "L1Bw": 9200, "LDSBw": 18000, "FP32Flops": 21000,
    "FP64Flops": 20000, "MFMABF16Flops": 170000, "MFMAF16Flops": 165000, "MFMAF32Flops": 41000,
    "MFMAF64Flops": 41000, "MFMAI8Ops": 166000,
}


@dataclass
class Kernel:
    name: str
    microseconds: float
    vector_gflop: float
    matrix_gflop: float
    l1_mb: float
    l2_mb: float
    hbm_mb: float
    lds_mb: float
    occupancy: float
    channel_skew: float = 0  # how much more every eighth L2 channel is asked for
    waves: int = 65536
    registers: int = 32
    accumulators: int = 0
    lds_bytes: int = 0
    accesses: float = 16  # to L1, for each memory instruction
    queueing: float = 0.05  # the share of a wave's waiting that is for a unit, not for data


STENCIL = Kernel("stencil_27pt(double const*, double*, int)",
                 1900, 0.9, 0, 7200, 3900, 2100, 0, 0.8, 1.5, registers=64, accesses=24)
PRODUCT = Kernel("void coarse_gemm<double, 64>(Matrix, Matrix, Matrix)",
                 820, 0.2, 21, 2600, 1100, 240, 5200, 0.3,
                 waves=16384, registers=104, accumulators=64, lds_bytes=16384, queueing=0.6)
NORM = Kernel("residual_norm(double const*, double*)", 240, 0.05, 0, 290, 275, 270, 90, 0.9,
              lds_bytes=2048)
SOURCE = Kernel("source_term(double*, double)", 310, 3.4, 0, 420, 280, 135, 0, 0.6,
                registers=96, queueing=0.45)
PACK = Kernel("pack_halo(double const*, double*)", 35, 0, 0, 40, 22, 13, 0, 0.1,
              waves=512, registers=16, accesses=48)
TILED = replace(STENCIL, microseconds=720, l1_mb=1900, l2_mb=1000, hbm_mb=640, lds_mb=6100,
                occupancy=0.55, channel_skew=0.1, lds_bytes=12288, accesses=16, queueing=0.2)
VERSIONS = {"before": [PACK, STENCIL, SOURCE, PRODUCT, NORM],
            "after": [PACK, TILED, SOURCE, PRODUCT, NORM]}

Row = dict[str, object]


def memory_instructions(kernel: Kernel) -> float:
    return kernel.l1_mb * 1e6 / 64 / kernel.accesses


def arithmetic(kernel: Kernel, cycles: float) -> dict[str, float]:
    counts = {f"SQ_INSTS_VALU_{operation}_{precision}": 0.0
              for precision in ("F16", "F32", "F64")
              for operation in ("ADD", "MUL", "TRANS", "FMA")}
    counts |= {f"SQ_INSTS_VALU_MFMA_MOPS_{precision}": 0.0
               for precision in ("F16", "BF16", "F32", "I8")}
    fused = kernel.vector_gflop * 1e9 / 128
    integer = kernel.l1_mb * 1e6 / 1024
    matrix = kernel.matrix_gflop * 1e9 / 2048
    issued = {
        "VALU": fused + integer + matrix, "SALU": 0.45 * integer, "SMEM": 0.05 * integer,
        "VMEM": memory_instructions(kernel), "LDS": kernel.lds_mb * 1e6 / 512,
        "BRANCH": 0.1 * integer + 0.02 * fused,
    }
    return counts | {f"SQ_INSTS_{unit}": count for unit, count in issued.items()} | {
        "SQ_INSTS": 1.1 * sum(issued.values()), "SQ_INSTS_MFMA": matrix,
        "SQ_INSTS_VALU_FMA_F64": fused, "SQ_INSTS_VALU_CVT": 0.02 * integer,
        "SQ_INSTS_VALU_INT32": 0.6 * integer, "SQ_INSTS_VALU_INT64": integer / 8,
        "SQ_INSTS_VALU_MFMA_MOPS_F64": kernel.matrix_gflop * 1e9 / 512,
        "SQ_VALU_MFMA_BUSY_CYCLES": kernel.matrix_gflop * 1e9 / 64,
        "SQ_ACTIVE_INST_VALU": fused + integer, "SQ_THREAD_CYCLES_VALU": 61 * (fused + integer),
        "SQ_ACTIVE_INST_SCA": integer / 2, "SQ_ACTIVE_INST_FLAT": issued["VMEM"],
        "SQ_ACTIVE_INST_VMEM": 0, "SQ_ACTIVE_INST_LDS": issued["LDS"],
        "SQ_ACTIVE_INST_MISC": issued["BRANCH"],
        "GRBM_GUI_ACTIVE": cycles, "SQ_BUSY_CU_CYCLES": 0.96 * cycles * CUS,
    }


def waves(kernel: Kernel, counts: dict[str, float]) -> dict[str, float]:
    """These counters tick once in four cycles."""
    cu_cycles = counts["GRBM_GUI_ACTIVE"] * CUS
    resident = kernel.occupancy * 32 * cu_cycles / 4
    active = sum(count for name, count in counts.items() if name.startswith("SQ_ACTIVE_INST"))
    fetches, scalar = counts["SQ_INSTS"] / 5, counts["SQ_INSTS_SMEM"]
    full = ("LDS_CU" if kernel.lds_bytes > 8192 and kernel.registers <= 64 else
            "VGPR_SIMD" if kernel.registers > 64 else
            "WAVE_SIMD" if kernel.waves > 32 * CUS else "")
    return {
        "SQ_WAVES": kernel.waves, "SQ_WAVE_CYCLES": resident, "SQ_ACTIVE_INST_ANY": active,
        "SQ_WAIT_INST_ANY": kernel.queueing * (resident - active),
        "SQ_WAIT_ANY": (1 - kernel.queueing) * (resident - active),
        "SQ_IFETCH": fetches, "SQ_IFETCH_LEVEL_ACCUM": 18 * fetches,
        "SQ_INST_LEVEL_SMEM_ACCUM": 150 * scalar,
        "SQ_INST_LEVEL_LDS_ACCUM": 90 * counts["SQ_INSTS_LDS"],
        "SQC_ICACHE_HITS": fetches - 800, "SQC_ICACHE_MISSES": 200,
        "SQC_ICACHE_MISSES_DUPLICATE": 600, "SQC_DCACHE_HITS": scalar - 280,
        "SQC_DCACHE_MISSES": 56, "SQC_DCACHE_MISSES_DUPLICATE": 224,
    } | {f"SPI_RA_{resource}_FULL_CSN":
         (resource == full) * 0.6 * cu_cycles / (4 if resource.endswith("CU") else 1)
         for resource in ("WAVE_SIMD", "VGPR_SIMD", "SGPR_SIMD", "LDS_CU", "BAR_CU")}


def traffic(kernel: Kernel, rng: random.Random) -> dict[str, float]:
    l2, hbm, lds = kernel.l2_mb * 1e6 / 64, kernel.hbm_mb * 1e6 / 64, kernel.lds_mb * 1e6 / 128
    weights = [rng.gauss(1, 0.02) + kernel.channel_skew * (channel % 8 == 3)
               for channel in range(CHANNELS)]
    counts = {
        "SQ_LDS_IDX_ACTIVE": 1.15 * lds, "SQ_LDS_BANK_CONFLICT": 0.15 * lds,
        "TCP_TOTAL_CACHE_ACCESSES_sum": kernel.l1_mb * 1e6 / 64,
        "TCP_TCC_READ_REQ_sum": 0.8 * l2, "TCP_TCC_WRITE_REQ_sum": 0.2 * l2,
        "TCP_TCC_ATOMIC_WITH_RET_REQ_sum": 0, "TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum": 0,
        "TCC_REQ_sum": l2 / 2, "TCC_HIT_sum": (l2 - hbm) / 2, "TCC_MISS_sum": hbm / 2,
        "TCC_EA_RDREQ_sum": 0.8 * hbm, "TCC_EA_RDREQ_32B_sum": 0,
        "TCC_EA_RDREQ_LEVEL_sum": 0.8 * hbm * (280 + 250 * kernel.hbm_mb / kernel.microseconds),
        "TCC_EA_WRREQ_sum": 0.2 * hbm, "TCC_EA_WRREQ_64B_sum": 0.2 * hbm,
    }
    for channel, weight in enumerate(weights):
        for name in ("TCC_REQ", "TCC_HIT", "TCC_MISS"):
            counts[f"{name}[{channel}]"] = counts[f"{name}_sum"] * weight / sum(weights)
    return counts


def memory_path(kernel: Kernel, counts: dict[str, float]) -> dict[str, float]:
    """Each stage waits for the next, and all wait longer the nearer memory is to its peak."""
    instructions, load = memory_instructions(kernel), kernel.hbm_mb / kernel.microseconds / 1.6
    cu_cycles, l2_cycles = (counts["GRBM_GUI_ACTIVE"] * n for n in (CUS, CHANNELS))
    reads, writes = counts["TCC_EA_RDREQ_sum"], counts["TCC_EA_WRREQ_sum"]
    lookups, l2_busy = counts["TCP_TOTAL_CACHE_ACCESSES_sum"], (0.2 + load) * l2_cycles
    l2_latency = 200 + kernel.hbm_mb / kernel.l2_mb * counts["TCC_EA_RDREQ_LEVEL_sum"] / reads
    l1_latency = 120 + l2_latency * kernel.l2_mb / kernel.l1_mb
    l1_busy = lookups + 0.7 * load * cu_cycles
    zeros = """TA_FLAT_ATOMIC_WAVEFRONTS TA_BUFFER_WAVEFRONTS TA_BUFFER_READ_WAVEFRONTS
        TA_BUFFER_WRITE_WAVEFRONTS TCP_WRITE_TAGCONFLICT_STALL_CYCLES TCC_ATOMIC TCC_EA_ATOMIC
        TCP_ATOMIC_TAGCONFLICT_STALL_CYCLES TCC_TOO_MANY_EA_WRREQS_STALL TCC_EA_ATOMIC_LEVEL
        TCC_EA_RD_UNCACHED_32B"""
    sums = dict.fromkeys(zeros.split(), 0.0) | {
        "TA_TOTAL_WAVEFRONTS": instructions, "TA_FLAT_READ_WAVEFRONTS": 0.8 * instructions,
        "TA_FLAT_WRITE_WAVEFRONTS": 0.2 * instructions, "TA_TA_BUSY": 0.75 * l1_busy,
        "TA_ADDR_STALLED_BY_TC_CYCLES": 0.25 * load * cu_cycles,
        "TA_DATA_STALLED_BY_TC_CYCLES": 0.05 * load * cu_cycles,
        "TD_TD_BUSY": 0.95 * l1_busy, "TD_TC_STALL": 0.65 * load * cu_cycles,
        "TCP_TOTAL_ACCESSES": 64 * instructions, "TCP_TA_TCP_STATE_READ": instructions,
        "TCP_GATE_EN1": 0.96 * cu_cycles, "TCP_GATE_EN2": l1_busy,
        "TCP_PENDING_STALL_CYCLES": 0.6 * load * cu_cycles,
        "TCP_TCR_TCP_STALL_CYCLES": 0.1 * load * cu_cycles,
        "TCP_READ_TAGCONFLICT_STALL_CYCLES": 0.1 * (kernel.accesses - 16) * instructions,
        "TCP_UTCL1_REQUEST": lookups, "TCP_UTCL1_TRANSLATION_HIT": lookups - 0.2 * instructions,
        "TCP_TCP_LATENCY": l1_latency * instructions,
        "TCP_TCC_READ_REQ_LATENCY": l2_latency * counts["TCP_TCC_READ_REQ_sum"],
        "TCP_TCC_WRITE_REQ_LATENCY": 260 * counts["TCP_TCC_WRITE_REQ_sum"],
        "TCC_READ": 0.8 * counts["TCC_REQ_sum"], "TCC_WRITE": 0.2 * counts["TCC_REQ_sum"],
        "TCC_BUSY": l2_busy, "TCC_TAG_STALL": 0.2 * load * l2_busy,
        "TCC_WRITEBACK": writes / 2, "TCC_NORMAL_EVICT": max(counts["TCC_MISS_sum"] - 65536, 0),
        "TCC_EA_RDREQ_DRAM": reads, "TCC_EA_WRREQ_DRAM": writes,
        "TCC_EA_WRREQ_STALL": 0.03 * load * l2_busy,
        "TCC_EA_WRREQ_LEVEL": (220 + 200 * load) * writes,
    }
    return {f"{name}_sum": count for name, count in sums.items()} | {
        "SQ_INST_LEVEL_VMEM_ACCUM": (l1_latency + 80) * instructions,
        "SQ_LDS_ADDR_CONFLICT": 0, "SQ_LDS_UNALIGNED_STALL": 0,
    }


def csv_lines(rows: list[Row]) -> list[str]:
    fields = [list(rows[0]), *([str(value) for value in row.values()] for row in rows)]
    return [",".join(f'"{field}"' if "," in field else field for field in row) for row in fields]


def workload(version: str, rng: random.Random) -> dict[str, list[str]]:
    """The lines of each file of the folder, by its name."""
    counters: list[Row] = []
    levels: list[Row] = []
    clock = 10**9
    for number, kernel in enumerate(VERSIONS[version] * STEPS):
        duration = round(1000 * kernel.microseconds * rng.gauss(1, 0.01))
        launch: Row = {"Dispatch_ID": number, "Kernel_Name": kernel.name, "GPU_ID": 0,
                       "Grid_Size": 64 * kernel.waves, "Workgroup_Size": 256,
                       "LDS_Per_Workgroup": kernel.lds_bytes, "Scratch_Per_Workitem": 0,
                       "Arch_VGPR": kernel.registers, "Accum_VGPR": kernel.accumulators, "SGPR": 48,
                       "Start_Timestamp": clock, "End_Timestamp": clock + duration}
        counts = arithmetic(kernel, GHZ * duration) | traffic(kernel, rng)
        counts |= waves(kernel, counts) | memory_path(kernel, counts)
        counters.append(launch | {name: round(count) for name, count in counts.items()})
        wave_cycles = round(kernel.occupancy * 32 * CUS * GHZ * duration)
        levels.append(launch | {"SQ_ACCUM_PREV_HIRES": wave_cycles})
        clock += duration + 8000
    return {
        "sysinfo.csv": csv_lines([{"workload_name": version, **SYSTEM}]),
        "roofline.csv": csv_lines([dict(PEAKS)]),
        "pmc_perf.csv": csv_lines(counters),
        "SQ_LEVEL_WAVES.csv": csv_lines(levels),
    }
