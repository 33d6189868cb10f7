"""Where waves spend their cycles, and which instructions they issue."""

from typing import Iterable, List, Tuple

from .terms import (NS, OPERATIONS, PRECISIONS, VECTOR_FLOPS, Architecture, Metric, Panel, Table,
                    add, amount, cycles, ratio, shares, table)

Part = Tuple[str, str, str]


def adding_up(*parts: Part) -> List[Metric]:
    """Their counters may come from different passes, so no other total would give 100%."""
    return shares(add(formula for _, formula, _ in parts), *parts)


def rest(whole: str, parts: List[Part]) -> str:
    return f"MAX({whole} - {add(formula for _, formula, _ in parts)}, 0)"


def waves() -> Panel:
    return Panel("Wave Cycles", [
        table("Where Waves Spend Their Cycles", adding_up(
            ("Executing", "SQ_ACTIVE_INST_ANY", "A wave had an instruction under way."),
            ("Waiting for data", "SQ_WAIT_ANY",
             "A wave waited for memory or at a barrier; more waves or earlier loads hide it."),
            ("Waiting to issue", "SQ_WAIT_INST_ANY",
             "A wave had an instruction ready, but the unit for it was taken or backed up."),
        )),
        table("What Waves Execute", shares(
            "SQ_ACTIVE_INST_ANY",
            ("Executing vector work", "SQ_ACTIVE_INST_VALU",
             "Share of the executing cycles spent on vector and matrix arithmetic."),
            ("Executing scalar work", "SQ_ACTIVE_INST_SCA",
             "Share of the executing cycles spent on scalar arithmetic and scalar memory."),
            ("Issuing memory accesses", "(SQ_ACTIVE_INST_FLAT + SQ_ACTIVE_INST_VMEM)",
             "Share of the executing cycles spent on sending off loads, stores and atomics."),
            ("Issuing LDS accesses", "SQ_ACTIVE_INST_LDS",
             "Share of the executing cycles spent on sending off LDS instructions."),
            ("Executing control flow", "SQ_ACTIVE_INST_MISC",
             "Share of the executing cycles spent on branches and messages."),
        )),
        table("Latencies That Waves See", [
            # The counter ticks once in four cycles.
            cycles("Wave lifetime", "4 * SQ_WAVE_CYCLES", "SQ_WAVES",
                   "From a wave's start to its end; compare the latencies with it."),
            cycles("Vector memory latency", "SQ_INST_LEVEL_VMEM_ACCUM", "SQ_INSTS_VMEM",
                   "From issuing a load, store or atomic until it is complete."),
            cycles("Scalar memory latency", "SQ_INST_LEVEL_SMEM_ACCUM", "SQ_INSTS_SMEM",
                   "From issuing a scalar load, as of an argument, until it is complete."),
            cycles("LDS latency", "SQ_INST_LEVEL_LDS_ACCUM", "SQ_INSTS_LDS",
                   "From issuing an LDS instruction until it is complete."),
            cycles("Instruction fetch latency", "SQ_IFETCH_LEVEL_ACCUM", "SQ_IFETCH",
                   "From asking the instruction cache for code until it arrives."),
        ]),
    ])


VECTOR_INSTRUCTIONS = "(SQ_INSTS_VALU - SQ_INSTS_MFMA)"


def by_unit(arch: Architecture) -> Table:
    together = [
        ("Vector arithmetic", "SQ_INSTS_VALU",
         "Instructions for the vector units and the matrix cores, which this GPU counts together."),
    ]
    apart = [
        ("Vector arithmetic", VECTOR_INSTRUCTIONS, "Instructions for the vector units."),
        ("Matrix arithmetic", "SQ_INSTS_MFMA", "Instructions for the matrix cores (MFMA)."),
    ]
    others = [
        ("Scalar arithmetic", "SQ_INSTS_SALU",
         "Work that is the same for a whole wave, such as loop counters and base addresses."),
        ("Vector memory", "SQ_INSTS_VMEM", "Loads, stores and atomics with an address per lane."),
        ("Scalar memory", "SQ_INSTS_SMEM", "Loads of arguments and constants, once for a wave."),
        ("LDS accesses", "SQ_INSTS_LDS", "Reads, writes, atomics and shuffles through the LDS."),
        ("Branches", "SQ_INSTS_BRANCH", "Jumps, whether taken or not."),
    ]
    return table("Instructions by Unit", shares(
        "SQ_INSTS", *(apart if arch.matrix_flops else together), *others,
        ("Other instructions", rest("SQ_INSTS", together + others),
         "The rest, such as waits, barriers and no-ops.")))


def floating(operations: Iterable[str] = OPERATIONS, precisions: Iterable[str] = PRECISIONS) -> str:
    return add(f"SQ_INSTS_VALU_{operation}_{precision}"
               for precision in precisions for operation in operations)


def arithmetic_tables() -> List[Table]:
    types = [
        ("FP64", floating(precisions=["F64"]),
         "Double precision; in single-precision code, look for literals without an f."),
        ("FP32", floating(precisions=["F32"]), "Single-precision arithmetic."),
        ("FP16", floating(precisions=["F16"]), "Half-precision arithmetic."),
        ("INT32", "SQ_INSTS_VALU_INT32", "32-bit integer arithmetic, often for indices."),
        ("INT64", "SQ_INSTS_VALU_INT64", "64-bit integer arithmetic, often for addresses."),
        ("Conversions", "SQ_INSTS_VALU_CVT", "Changes from one type of number to another."),
    ]
    return [
        table("Vector Instructions by Type", shares(
            VECTOR_INSTRUCTIONS, *types,
            ("Other vector instructions", rest(VECTOR_INSTRUCTIONS, types),
             "The rest, such as moves and selections."))),
        table("Floating-Point Instructions by Operation", shares(
            floating(),
            ("Fused multiply-adds", floating(["FMA"]),
             "Two operations in one instruction; the peak rate needs all to be of this kind."),
            ("Additions", floating(["ADD"]), "Additions and subtractions that were not fused."),
            ("Multiplications", floating(["MUL"]), "Multiplications that were not fused."),
            ("Transcendentals", floating(["TRANS"]),
             "Reciprocals, roots, exponentials and the like, which take several times as long."),
        )),
        table("Arithmetic Done", [
            amount("Vector FLOP count", VECTOR_FLOPS, "FLOP",
                   "Floating-point operations on the vector units, as if all lanes took part."),
            Metric("Matrix integer ops", ratio("512 * SQ_INSTS_VALU_MFMA_MOPS_I8", NS), "GIOP/s",
                   "8-bit integer operations on the matrix cores."),
            cycles("Cycles per matrix instruction", "SQ_VALU_MFMA_BUSY_CYCLES", "SQ_INSTS_MFMA",
                   "How long one keeps a matrix core busy, which grows with its tile."),
        ]),
    ]


def instruction_mix(arch: Architecture) -> Panel:
    return Panel("Instruction Mix",
                 [by_unit(arch)] + (arithmetic_tables() if arch.matrix_flops else []))
