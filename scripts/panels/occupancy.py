"""What a launch asks for, and how many waves that lets the GPU hold."""

from .terms import (CU_CYCLES, NS, RESIDENT_WAVES, WAVE_SLOTS, Metric, Panel, Table, fill_table,
                    ratio, shares, table)

# The ending of the derived variables, and what would lift the limit.
LIMITS = {
    "vector registers": ("Registers", "fewer live values, or launch bounds, would lift it"),
    "scalar registers": ("ScalarRegisters", "fewer arguments and uniform values would lift it"),
    "LDS": ("Lds", "smaller tiles, or more work-items to a tile, would lift it"),
    "workgroup size": ("GroupSize", "workgroups of 256 work-items fill every slot"),
    "grid size": ("Grid", "it takes more workgroups to fill the GPU"),
}


def over_time(name: str, percent: str, tip: str) -> Metric:
    # A dispatch for which it is unknown stays out of both sums.
    return Metric(name, ratio(f"{percent} * {NS}", f"0 * {percent} + {NS}"), "%", tip)


def limits() -> Table:
    return table("Occupancy and Its Limits", [
        Metric("Achieved occupancy", f"100 * {RESIDENT_WAVES} / {WAVE_SLOTS}", "%",
               "Share of the GPU's wave slots that were taken, on average over the kernel."),
        over_time("Possible occupancy", "$occupancyPossible",
                  "For each dispatch, the least of the limits below; short kernels achieve less."),
        *(over_time(f"Allowed by {name}", f"$occupancyBy{ending}",
                    f"Share of the wave slots that could be filled if only the {name} counted.")
          for name, (ending, _) in LIMITS.items()),
    ])


def verdicts() -> Table:
    return table("Time Under Each Limit", [
        *(over_time(f"Limited by {name}", f"100 * $limitedBy{ending}",
                    f"Share of the time in dispatches with this as their tightest limit; {remedy}.")
          for name, (ending, remedy) in LIMITS.items()),
        over_time("Not limited", "100 * $limitedByHardware",
                  "Share of the time in dispatches that could fill every wave slot."),
    ])


def launches() -> Table:
    return fill_table("Launches", [
        Metric("Duration", NS, "ns", "How long a dispatch took."),
        Metric("Grid size", "Grid_Size", "work-items", "Work-items (threads) of a dispatch."),
        Metric("Workgroup size", "Workgroup_Size", "work-items",
               "Work-items of a workgroup (block); unless a multiple of 64, lanes stay idle."),
        Metric("Waves", "SQ_WAVES", "waves", "Waves of 64 lanes that a dispatch started."),
        Metric("Vector registers", "$vectorRegisters", "registers",
               "Set aside for each work-item, with its accumulators, in the hardware's steps."),
        Metric("Scalar registers", "$scalarRegisters", "registers",
               "Set aside for each wave, in steps of 16."),
        Metric("LDS per workgroup", "LDS_Per_Workgroup", "bytes",
               "Local data share (shared memory) that a workgroup holds."),
        Metric("Scratch per work-item", "Scratch_Per_Workitem", "bytes",
               "Private memory for spilled registers and the stack; 0 is best."),
    ], {"Value": "AVG({m.value})", "Min": "MIN({m.value})", "Max": "MAX({m.value})",
        "Unit": "{m.unit}"})


def refusals() -> Table:
    # The dispatcher tries once in four cycles, and counts the SIMDs or the CUs that were full.
    return table("Why Workgroups Waited to Start", shares(
        CU_CYCLES,
        ("No room: wave slots", "SPI_RA_WAVE_SIMD_FULL_CSN",
         "Share of SIMD cycles in which a waiting workgroup found no slot; the GPU was full."),
        ("No room: vector registers", "SPI_RA_VGPR_SIMD_FULL_CSN",
         "Share of SIMD cycles in which a waiting workgroup found too few vector registers."),
        ("No room: scalar registers", "SPI_RA_SGPR_SIMD_FULL_CSN",
         "Share of SIMD cycles in which a waiting workgroup found too few scalar registers."),
        ("No room: LDS", "4 * SPI_RA_LDS_CU_FULL_CSN",
         "Share of compute-unit cycles in which a waiting workgroup found too little LDS."),
        ("No room: barriers", "4 * SPI_RA_BAR_CU_FULL_CSN",
         "Share of compute-unit cycles in which a waiting workgroup found every barrier taken."),
    ))


def occupancy() -> Panel:
    return Panel("Launches and Occupancy", [limits(), verdicts(), launches(), refusals()])
