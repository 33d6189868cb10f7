"""What each built-in metric should be, worked out from the totals of a synthetic workload."""

import random

NS = (1000, 3000, 6000)
CUS, XCDS, CHANNELS, BANKS, GHZ, HBM = 100, 2, 2, 32, 1.5, 1200
FACTS = {"cu_per_gpu": CUS, "num_xcd": XCDS, "total_l2_chan": CHANNELS, "max_sclk": 1500,
         "hbm_bw": HBM}
LAUNCHES = {
    "Grid_Size": (2560000, 3840000, 12800), "Workgroup_Size": (256, 384, 64),
    "LDS_Per_Workgroup": (0, 60000, 1000), "Scratch_Per_Workitem": (0, 48, 12),
    "Arch_VGPR": (128, 32, 20), "Accum_VGPR": (128, 32, 20), "SGPR": (48, 112, 16),
}
# By hand: the waves on a compute unit that each limit allows those three launches.
WAVES = {
    "gfx908": {"vector registers": (8, 30, 40), "scalar registers": (40, 24, 40),
               "LDS": (40, 6, 40), "workgroup size": (40, 36, 40), "grid size": (40, 40, 2)},
    "gfx90a": {"vector registers": (8, 30, 32), "scalar registers": (32, 24, 32),
               "LDS": (32, 6, 32), "workgroup size": (32, 30, 32), "grid size": (32, 32, 2)},
}
WAVES["gfx950"] = WAVES["gfx90a"] | {"LDS": (32, 12, 32)}
TIME_LIMITED = {"vector registers": 10, "LDS": 30, "grid size": 60}
# Counters of which others are parts.
WHOLES = {"SQ_INSTS": 1000, "SQ_INSTS_VALU": 100, "TCP_TOTAL_CACHE_ACCESSES_sum": 20,
          "SQ_LDS_IDX_ACTIVE": 10, "TCC_EA_WRREQ_sum": 10, "TCC_EA0_WRREQ_sum": 10,
          "SQ_BUSY_CU_CYCLES": 10}


class Totals:
    """Invents each counter that is asked for, and notes which those were."""

    def __init__(self):
        self.asked = set()

    def __call__(self, *names):
        self.asked.update(names)
        return sum(sum(self.column(name)) for name in names)

    @staticmethod
    def column(name):
        if name == "SPI_RA_LDS_CU_FULL_CSN":
            return 0, 900, 70  # The first launch has no LDS.
        rng = random.Random(name)
        return LAUNCHES.get(name) or [WHOLES.get(name, 1) * rng.randint(1000, 4000) for _ in NS]


def slots(arch):
    return 40 if arch == "gfx908" else 32


def occupancy(arch, c):
    waves = WAVES.get(arch, WAVES["gfx90a"])
    needs = {"vector registers": ["Arch_VGPR"] + ["Accum_VGPR"] * (arch != "gfx908"),
             "scalar registers": ["SGPR"], "LDS": ["LDS_Per_Workgroup"], "workgroup size": [],
             "grid size": ["Grid_Size"]}
    everything = sum(needs.values(), [])

    def given(value, names):
        return lambda: (c("Workgroup_Size", *names), value)[1]

    def percent(counts):
        return 100 * sum(n * ns for n, ns in zip(counts, NS)) / sum(NS) / slots(arch)

    def spread(values):
        return {"Value": sum(values) / 3, "Min": min(values), "Max": max(values)}

    def column(name):
        return lambda: (c(name), spread(c.column(name)))[1]

    metrics = {
        "Possible occupancy": given(percent(map(min, zip(*waves.values()))), everything),
        "Not limited": given(0, everything),
        "Duration": lambda: spread(NS),
        "Grid size": column("Grid_Size"), "Workgroup size": column("Workgroup_Size"),
        "Waves": column("SQ_WAVES"), "LDS per workgroup": column("LDS_Per_Workgroup"),
        "Scratch per work-item": column("Scratch_Per_Workitem"),
        "Vector registers": lambda: (c(*needs["vector registers"]), spread(
            (128, 32, 20) if arch == "gfx908" else (256, 64, 40)))[1],
        "Scalar registers": column("SGPR"),
    }
    for limit, names in needs.items():
        metrics[f"Allowed by {limit}"] = given(percent(waves[limit]), names)
        metrics[f"Limited by {limit}"] = given(TIME_LIMITED.get(limit, 0), everything)
    return metrics


def expected_metrics(arch, c):
    """Returns a function for each metric, which gives its value or its cells by column."""
    is_old, ns = arch in ("gfx908", "gfx90a"), sum(NS)
    line, l2_line = 64 if is_old else 128, 64 if arch == "gfx908" else 128
    metrics = occupancy(arch, c)

    def ea(name):
        return c(f"TCC_EA{'' if is_old else 0}_{name}_sum")

    def clock():
        return c("GRBM_GUI_ACTIVE") / XCDS

    def of(whole, parts, scale=100):
        """A part is a function, or the names of the counters to add up; and so is the whole."""
        def total(term):
            return term() if callable(term) else c(*term.split())
        for name, part in parts.items():
            metrics[name] = lambda part=part: scale * total(part) / total(whole)

    def peaked(name, value, peak):
        def cells():
            return {"Value": value(), "Peak": peak, "Pct of Peak": peak and 100 * value() / peak}
        metrics[name] = cells

    def read_bytes():
        if arch == "gfx950":
            return 32 * ea("RDREQ_32B") + 64 * ea("RDREQ_64B") + 128 * ea("RDREQ_128B")
        long = 0 if is_old else c("TCC_BUBBLE_sum")
        return 32 * ea("RDREQ_32B") + 128 * long + 64 * (ea("RDREQ") - ea("RDREQ_32B") - long)

    def written_bytes():
        return 64 * ea("WRREQ_64B") + 32 * (ea("WRREQ") - ea("WRREQ_64B"))

    def valu(operations="ADD MUL TRANS FMA", bits="16 32 64"):
        return " ".join(f"SQ_INSTS_VALU_{operation}_F{n}"
                        for operation in operations.split() for n in bits.split())

    def flops():
        return 64 * c(*valu("ADD MUL TRANS").split()) + 128 * c(*valu("FMA").split())

    def active_cus():
        full, rest = divmod(round(4 * c("SQ_BUSY_CU_CYCLES") / clock()), slots(arch))
        return min(int(8 * (full + rest / slots(arch)) + min(rest, 8)), CUS)

    def lds_useful():
        return c("SQ_LDS_IDX_ACTIVE") - c("SQ_LDS_BANK_CONFLICT")

    lookups = "TCP_TOTAL_CACHE_ACCESSES_sum"
    reads, writes = "TCP_TCC_READ_REQ_sum", "TCP_TCC_WRITE_REQ_sum"
    returning, silent = "TCP_TCC_ATOMIC_WITH_RET_REQ_sum", "TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum"

    def l1_hits():
        return c(lookups) - c(reads, writes, returning, silent)

    rate = GHZ * CUS
    peaked("Active CUs", active_cus, CUS)
    peaked("Scalar unit busy", lambda: 100 * c("SQ_ACTIVE_INST_SCA") / clock() / CUS, 100)
    peaked("Vector units busy", lambda: 100 * c("SQ_ACTIVE_INST_VALU") / clock() / CUS, 100)
    peaked("Active threads", lambda: c("SQ_THREAD_CYCLES_VALU") / c("SQ_ACTIVE_INST_VALU"), 64)
    peaked("IPC", lambda: c("SQ_INSTS") / c("SQ_BUSY_CU_CYCLES"), 5)
    peaked("Occupancy", lambda: c("SQ_LEVEL_WAVES_ACCUM") / clock(), slots(arch) * CUS)
    peaked("LDS bandwidth", lambda: 4 * BANKS * lds_useful() / ns, 4 * BANKS * rate)
    peaked("LDS conflicts per access", lambda: c("SQ_LDS_BANK_CONFLICT") / lds_useful(), 32)
    peaked("L1 hit rate", lambda: 100 * l1_hits() / c(lookups), 100)
    peaked("L1 bandwidth", lambda: line * c(lookups) / ns, line * rate)
    peaked("L2 hit rate", lambda: 100 * c("TCC_HIT_sum") / c("TCC_HIT_sum", "TCC_MISS_sum"), 100)
    peaked("L2 bandwidth", lambda: l2_line * c("TCC_REQ_sum") / ns, l2_line * GHZ * CHANNELS)
    peaked("Fabric read bandwidth", lambda: read_bytes() / ns, HBM)
    peaked("Fabric write bandwidth", lambda: written_bytes() / ns, HBM)
    peaked("Fabric read latency", lambda: ea("RDREQ_LEVEL") / ea("RDREQ"), None)

    of("SQ_WAVES", {
        "Instructions": "SQ_INSTS", "LDS instructions": "SQ_INSTS_LDS", "L1 accesses": lookups,
        "L1 hits": l1_hits, "L1 reads from L2": reads, "L1 writes to L2": writes,
        "L1 atomics to L2": f"{returning} {silent}", "L2 requests": "TCC_REQ_sum",
        "L2 reads": "TCC_READ_sum", "L2 writes": "TCC_WRITE_sum", "L2 atomics": "TCC_ATOMIC_sum",
        "L2 hits": "TCC_HIT_sum", "L2 misses": "TCC_MISS_sum",
        "L2 write-backs": "TCC_WRITEBACK_sum", "L2 evictions": "TCC_NORMAL_EVICT_sum",
        "Fabric bytes read": read_bytes, "Fabric bytes written": written_bytes,
        "Wave lifetime": lambda: 4 * c("SQ_WAVE_CYCLES")}, 1)
    of(lambda: clock() * CUS, {
        "Achieved occupancy": lambda: c("SQ_LEVEL_WAVES_ACCUM") / slots(arch),
        "No room: wave slots": "SPI_RA_WAVE_SIMD_FULL_CSN",
        "No room: vector registers": "SPI_RA_VGPR_SIMD_FULL_CSN",
        "No room: scalar registers": "SPI_RA_SGPR_SIMD_FULL_CSN",
        "No room: LDS": lambda: 4 * c("SPI_RA_LDS_CU_FULL_CSN"),
        "No room: barriers": lambda: 4 * c("SPI_RA_BAR_CU_FULL_CSN"),
        "LDS busy": "SQ_LDS_IDX_ACTIVE", "Address unit busy": "TA_TA_BUSY_sum",
        "Addresses held up by L1": "TA_ADDR_STALLED_BY_TC_CYCLES_sum",
        "Store data held up by L1": "TA_DATA_STALLED_BY_TC_CYCLES_sum",
        "Data return busy": "TD_TD_BUSY_sum", "Data return waiting for L1": "TD_TC_STALL_sum"})
    of("SQ_ACTIVE_INST_ANY SQ_WAIT_ANY SQ_WAIT_INST_ANY", {
        "Executing": "SQ_ACTIVE_INST_ANY", "Waiting for data": "SQ_WAIT_ANY",
        "Waiting to issue": "SQ_WAIT_INST_ANY"})
    of("SQ_ACTIVE_INST_ANY", {
        "Executing vector work": "SQ_ACTIVE_INST_VALU",
        "Executing scalar work": "SQ_ACTIVE_INST_SCA",
        "Issuing memory accesses": "SQ_ACTIVE_INST_VMEM SQ_ACTIVE_INST_FLAT",
        "Issuing LDS accesses": "SQ_ACTIVE_INST_LDS",
        "Executing control flow": "SQ_ACTIVE_INST_MISC"})
    for name, kind in ("Vector memory", "VMEM"), ("Scalar memory", "SMEM"), ("LDS", "LDS"):
        of(f"SQ_INSTS_{kind}", {f"{name} latency": f"SQ_INST_LEVEL_{kind}_ACCUM"}, 1)
    of("SQ_IFETCH", {"Instruction fetch latency": "SQ_IFETCH_LEVEL_ACCUM"}, 1)

    units = {"Vector arithmetic": "SQ_INSTS_VALU", "Scalar arithmetic": "SQ_INSTS_SALU",
             "Vector memory": "SQ_INSTS_VMEM", "Scalar memory": "SQ_INSTS_SMEM",
             "LDS accesses": "SQ_INSTS_LDS", "Branches": "SQ_INSTS_BRANCH"}
    of("SQ_INSTS", units | {"Other instructions": lambda: c("SQ_INSTS") - c(*units.values())})

    of("SQ_LDS_IDX_ACTIVE", {"LDS bank conflicts": "SQ_LDS_BANK_CONFLICT",
                             "LDS address conflicts": "SQ_LDS_ADDR_CONFLICT",
                             "LDS unaligned stalls": "SQ_LDS_UNALIGNED_STALL"})
    of("SQ_INSTS_LDS", {"LDS cycles per instruction": "SQ_LDS_IDX_ACTIVE"}, 1)
    for name, cache in ("Instruction", "SQC_ICACHE"), ("Scalar", "SQC_DCACHE"):
        of(f"{cache}_HITS {cache}_MISSES {cache}_MISSES_DUPLICATE",
           {f"{name} cache hit rate": f"{cache}_HITS"})

    of("TA_TOTAL_WAVEFRONTS_sum", {"L1 accesses per instruction": lookups}, 1)
    of("TA_FLAT_READ_WAVEFRONTS_sum TA_BUFFER_READ_WAVEFRONTS_sum", {"L2 reads per load": reads}, 1)
    of("TA_FLAT_WRITE_WAVEFRONTS_sum TA_BUFFER_WRITE_WAVEFRONTS_sum",
       {"L2 writes per store": writes}, 1)
    of("TA_TOTAL_WAVEFRONTS_sum", {"Global loads": "TA_FLAT_READ_WAVEFRONTS_sum",
                                   "Global stores": "TA_FLAT_WRITE_WAVEFRONTS_sum",
                                   "Global atomics": "TA_FLAT_ATOMIC_WAVEFRONTS_sum",
                                   "Buffer accesses": "TA_BUFFER_WAVEFRONTS_sum"})
    of("TCP_TOTAL_ACCESSES_sum",
       {"Address coalescing": lambda: c("TA_TOTAL_WAVEFRONTS_sum") * 64 / 4})
    of("TCP_GATE_EN1_sum", {
        "L1 busy": "TCP_GATE_EN2_sum", "L1 waiting for L2 data": "TCP_PENDING_STALL_CYCLES_sum",
        "L1 held up by L2": "TCP_TCR_TCP_STALL_CYCLES_sum",
        "L1 tag conflicts": "TCP_READ_TAGCONFLICT_STALL_CYCLES_sum "
        "TCP_WRITE_TAGCONFLICT_STALL_CYCLES_sum TCP_ATOMIC_TAGCONFLICT_STALL_CYCLES_sum"})
    of(lambda: ns, {"L2-to-L1 bandwidth": reads}, line)
    of(lambda: ns, {"L1-to-L2 bandwidth": f"{writes} {returning} {silent}"}, 64)
    of("TCP_UTCL1_REQUEST_sum", {"L1 TLB hit rate": "TCP_UTCL1_TRANSLATION_HIT_sum"})
    if not arch.startswith("gfx94"):
        of("TCP_TA_TCP_STATE_READ_sum", {"L1 latency": "TCP_TCP_LATENCY_sum"}, 1)
        of(f"{reads} {returning}", {"L2 read latency": "TCP_TCC_READ_REQ_LATENCY_sum"}, 1)
        of(f"{writes} {silent}", {"L2 write latency": "TCP_TCC_WRITE_REQ_LATENCY_sum"}, 1)

    of(lambda: clock() * CHANNELS, {"L2 busy": "TCC_BUSY_sum"})
    of("TCC_BUSY_sum", {"L2 tag stalls": "TCC_TAG_STALL_sum",
                        "L2 writes held up by the fabric": lambda: ea("WRREQ_STALL"),
                        "L2 at its limit of writes": "TCC_TOO_MANY_EA_WRREQS_STALL_sum"})
    of(lambda: ea("RDREQ"), {"Reads from local memory": lambda: ea("RDREQ_DRAM"),
                             "Short reads": lambda: ea("RDREQ_32B")})
    of(lambda: ea("WRREQ"), {"Writes to local memory": lambda: ea("WRREQ_DRAM"),
                             "Short writes": lambda: ea("WRREQ") - ea("WRREQ_64B"),
                             "Fabric atomics": lambda: ea("ATOMIC")})
    of(read_bytes, {"Uncached reads": lambda: 32 * ea("RD_UNCACHED_32B")})
    metrics["Fabric write latency"] = lambda: ea("WRREQ_LEVEL") / ea("WRREQ")
    metrics["Fabric atomic latency"] = lambda: ea("ATOMIC_LEVEL") / ea("ATOMIC")
    metrics["Fabric reads in flight"] = lambda: ea("RDREQ_LEVEL") / clock()
    if arch == "gfx908":
        return metrics

    half = {"gfx90a": 1024, "gfx950": 4096}.get(arch, 2048)
    matrix = {"F16": half, "BF16": half, "F32": 256, "F64": 128 if arch == "gfx950" else 256}
    matrix |= {"gfx90a": {}, "gfx950": {"F8": 8192, "F6F4": 16384}}.get(arch, {"F8": 4096})
    for kind, peak in matrix.items():
        peaked(f"Matrix FLOPs ({kind})",
               lambda kind=kind: 512 * c(f"SQ_INSTS_VALU_MFMA_MOPS_{kind}") / ns, peak * rate)
    peaked("Vector FLOPs", lambda: flops() / ns, 128 * rate)
    peaked("Vector integer ops",
           lambda: 64 * c("SQ_INSTS_VALU_INT32", "SQ_INSTS_VALU_INT64") / ns, 128 * rate)
    peaked("Matrix cores busy", lambda: 25 * c("SQ_VALU_MFMA_BUSY_CYCLES") / clock() / CUS, 100)

    def vector():
        return c("SQ_INSTS_VALU") - c("SQ_INSTS_MFMA")

    types = {"FP64": valu(bits="64"), "FP32": valu(bits="32"), "FP16": valu(bits="16"),
             "INT32": "SQ_INSTS_VALU_INT32", "INT64": "SQ_INSTS_VALU_INT64",
             "Conversions": "SQ_INSTS_VALU_CVT"}
    of("SQ_INSTS", {"Vector arithmetic": vector, "Matrix arithmetic": "SQ_INSTS_MFMA"})
    of(vector, types | {
        "Other vector instructions": lambda: vector() - c(*" ".join(types.values()).split())})
    of(valu(), {"Fused multiply-adds": valu("FMA"), "Additions": valu("ADD"),
                "Multiplications": valu("MUL"), "Transcendentals": valu("TRANS")})
    of("SQ_WAVES", {"Vector FLOP count": flops}, 1)
    of(lambda: ns, {"Matrix integer ops": "SQ_INSTS_VALU_MFMA_MOPS_I8"}, 512)
    of("SQ_INSTS_MFMA", {"Cycles per matrix instruction": "SQ_VALU_MFMA_BUSY_CYCLES"}, 1)
    return metrics


def expected_channels(c):
    return {str(n): lambda n=n: {
        "Requests": c(f"TCC_REQ[{n}]") / c("SQ_WAVES"),
        "Hit Rate (%)": 100 * c(f"TCC_HIT[{n}]") / c(f"TCC_HIT[{n}]", f"TCC_MISS[{n}]")}
        for n in range(CHANNELS)}
