"""The way of an access, from the LDS and the address unit through L1 and L2 to the fabric."""

from .terms import (CU_CYCLES, CYCLES, L1_ACCESSES, L1_ATOMICS, L1_HITS, L1_READS, L1_WRITES, NS,
                    Architecture, Metric, Panel, Table, add, amount, cycles, ratio, share, shares,
                    table)

MEMORY_INSTRUCTIONS = "TA_TOTAL_WAVEFRONTS_sum"
WRITE_BYTES = 64  # of a request from L1, even where its lines are longer


def lds() -> Panel:
    return Panel("Local Data Share", [
        table("LDS Use and Conflicts", [
            share("LDS busy", "SQ_LDS_IDX_ACTIVE", CU_CYCLES,
                  "Share of the kernel's cycles in which the LDS worked, conflicts included."),
            *shares(
                "SQ_LDS_IDX_ACTIVE",
                ("LDS bank conflicts", "SQ_LDS_BANK_CONFLICT",
                 "Share of the busy cycles lost as lanes met in one bank; padding rows may help."),
                ("LDS address conflicts", "SQ_LDS_ADDR_CONFLICT",
                 "Cycles lost as lanes met at one address, as atomics do, over the busy cycles."),
                ("LDS unaligned stalls", "SQ_LDS_UNALIGNED_STALL",
                 "Cycles lost to accesses that were not aligned, over the busy cycles.")),
        ]),
        table("LDS Work", [
            amount("LDS instructions", "SQ_INSTS_LDS", "Instr", "Instructions that used the LDS."),
            cycles("LDS cycles per instruction", "SQ_LDS_IDX_ACTIVE", "SQ_INSTS_LDS",
                   "How long one keeps the LDS busy; wide accesses and conflicts lengthen it."),
        ]),
    ])


def small_caches() -> Panel:
    def hit_rate(name: str, cache: str, tip: str) -> Metric:
        lookups = add(f"SQC_{cache}_{end}" for end in ("HITS", "MISSES", "MISSES_DUPLICATE"))
        return share(name, f"SQC_{cache}_HITS", lookups, tip)

    return Panel("Instruction and Scalar Caches", [table("Instruction and Scalar Hit Rates", [
        hit_rate("Instruction cache hit rate", "ICACHE",
                 "Share of fetches that found their code; much unrolling or inlining lowers it."),
        hit_rate("Scalar cache hit rate", "DCACHE",
                 "Share of scalar loads that found their arguments or constants in the cache."),
    ])])


def access_patterns() -> Panel:
    def fan_out(name: str, requests: str, instructions: str, tip: str) -> Metric:
        return Metric(name, ratio(requests, instructions), "Req per instr", tip)

    def of_kind(kind: str) -> str:
        return f"TA_FLAT_{kind}_WAVEFRONTS_sum + TA_BUFFER_{kind}_WAVEFRONTS_sum"

    return Panel("Memory Access Patterns", [
        table("Coalescing", [
            fan_out("L1 accesses per instruction", L1_ACCESSES, MEMORY_INSTRUCTIONS,
                    "About 4 if the lanes touch adjacent floats, 16 for doubles, 64 if scattered."),
            fan_out("L2 reads per load", L1_READS, of_kind("READ"),
                    "Lines that a wave's load fetches from L2; strides raise it, reuse lowers it."),
            fan_out("L2 writes per store", L1_WRITES, of_kind("WRITE"),
                    "4 if the lanes write adjacent floats, 8 for doubles, 64 if scattered."),
        ]),
        table("Memory Instructions by Kind", shares(
            MEMORY_INSTRUCTIONS,
            ("Global loads", "TA_FLAT_READ_WAVEFRONTS_sum", "Loads through a pointer."),
            ("Global stores", "TA_FLAT_WRITE_WAVEFRONTS_sum", "Stores through a pointer."),
            ("Global atomics", "TA_FLAT_ATOMIC_WAVEFRONTS_sum", "Atomics through a pointer."),
            ("Buffer accesses", "TA_BUFFER_WAVEFRONTS_sum",
             "Accesses through a descriptor: in tuned libraries and, before MI300, for spills."),
        )),
        table("Address and Data Units", [
            share("Address coalescing", f"16 * {MEMORY_INSTRUCTIONS}", "TCP_TOTAL_ACCESSES_sum",
                  "100 if every four lanes share a request, 25 if none do, as with 8-byte values."),
            *shares(
                CU_CYCLES,
                ("Address unit busy", "TA_TA_BUSY_sum",
                 "Share of the kernel's cycles in which it held memory instructions."),
                ("Addresses held up by L1", "TA_ADDR_STALLED_BY_TC_CYCLES_sum",
                 "Share of the kernel's cycles in which L1 could take no more addresses."),
                ("Store data held up by L1", "TA_DATA_STALLED_BY_TC_CYCLES_sum",
                 "Share of the kernel's cycles in which L1 could take no more data to write."),
                ("Data return busy", "TD_TD_BUSY_sum",
                 "Share of the kernel's cycles in which results were due or on their way back."),
                ("Data return waiting for L1", "TD_TC_STALL_sum",
                 "Share of the kernel's cycles in which results were due, and L1 had none.")),
        ]),
    ])


def l1(arch: Architecture) -> Panel:
    tag_conflicts = add(f"TCP_{kind}_TAGCONFLICT_STALL_CYCLES_sum"
                        for kind in ("READ", "WRITE", "ATOMIC"))
    latencies = table("L1 Latencies", [
        cycles("L1 latency", "TCP_TCP_LATENCY_sum", "TCP_TA_TCP_STATE_READ_sum",
               "How long a memory instruction stays in L1, with the wait for what it misses."),
        cycles("L2 read latency", "TCP_TCC_READ_REQ_LATENCY_sum",
               f"{L1_READS} + TCP_TCC_ATOMIC_WITH_RET_REQ_sum",
               "How long L1 waits for L2 to answer a read, or an atomic that returns a value."),
        cycles("L2 write latency", "TCP_TCC_WRITE_REQ_LATENCY_sum",
               f"{L1_WRITES} + TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum",
               "How long L1 waits for L2 to confirm a write, or an atomic that returns nothing."),
    ])
    return Panel("Vector L1 Cache", [
        table("L1 Use and Stalls", shares(
            "TCP_GATE_EN1_sum",
            ("L1 busy", "TCP_GATE_EN2_sum",
             "Share of the cycles with L1 awake in which it had requests to work on."),
            ("L1 waiting for L2 data", "TCP_PENDING_STALL_CYCLES_sum",
             "Share of the cycles with L1 awake in which it stood still until L2 answered."),
            ("L1 held up by L2", "TCP_TCR_TCP_STALL_CYCLES_sum",
             "Share of the cycles with L1 awake in which L2 could take no more requests."),
            ("L1 tag conflicts", tag_conflicts,
             "Share of the cycles with L1 awake that were lost as lookups met in one tag bank."),
        )),
        table("L1 Requests", [
            amount("L1 hits", L1_HITS, "Req",
                   "Accesses with no request to L2 of their own, even if to a line just fetched."),
            amount("L1 reads from L2", L1_READS, "Req", "Lines that L1 lacked, and fetched."),
            amount("L1 writes to L2", L1_WRITES, "Req", "L1 passes every write on."),
            amount("L1 atomics to L2", L1_ATOMICS, "Req", "L1 leaves every atomic to L2."),
        ]),
        table("L1 Traffic and Translation", [
            Metric("L2-to-L1 bandwidth", ratio(f"{arch.l1_line} * {L1_READS}", NS), "GB/s",
                   "Bytes that L1 fetched from L2, counted in whole lines."),
            Metric("L1-to-L2 bandwidth", ratio(f"{WRITE_BYTES} * ({L1_WRITES} + {L1_ATOMICS})", NS),
                   "GB/s", f"Writes and atomics that L1 passed on, at {WRITE_BYTES} bytes each."),
            share("L1 TLB hit rate", "TCP_UTCL1_TRANSLATION_HIT_sum", "TCP_UTCL1_REQUEST_sum",
                  "Share of addresses translated at once; jumping among many pages lowers it."),
        ]),
        *([latencies] if arch.times_l1 else []),
    ])


def l2_and_fabric(arch: Architecture) -> Panel:
    def fabric(counter: str) -> str:
        return f"{arch.fabric}_{counter}_sum"

    reads, writes = fabric("RDREQ"), fabric("WRREQ")
    return Panel("L2 Cache and Fabric", [
        table("L2 Use and Stalls", [
            share("L2 busy", "TCC_BUSY_sum", f"{CYCLES} * $total_l2_chan",
                  "Share of the kernel's cycles in which a channel of L2 had requests."),
            *shares(
                "TCC_BUSY_sum",
                ("L2 tag stalls", "TCC_TAG_STALL_sum",
                 "Share of L2's busy cycles in which its lookups stood still."),
                ("L2 writes held up by the fabric", fabric("WRREQ_STALL"),
                 "Share of L2's busy cycles in which it could not send a write."),
                ("L2 at its limit of writes", "TCC_TOO_MANY_EA_WRREQS_STALL_sum",
                 "Share of L2's busy cycles in which it had all the writes in flight it may.")),
        ]),
        table("L2 Requests", [
            amount("L2 reads", "TCC_READ_sum", "Req", "Reads for vector, scalar and code caches."),
            amount("L2 writes", "TCC_WRITE_sum", "Req", "Writes that reached L2."),
            amount("L2 atomics", "TCC_ATOMIC_sum", "Req", "Atomics that reached L2."),
            amount("L2 hits", "TCC_HIT_sum", "Req", "Their line was there, or already on its way."),
            amount("L2 misses", "TCC_MISS_sum", "Req", "Their line was not in L2."),
            amount("L2 write-backs", "TCC_WRITEBACK_sum", "Req",
                   "Changed lines that L2 wrote out to memory."),
            amount("L2 evictions", "TCC_NORMAL_EVICT_sum", "Req",
                   "Lines dropped to make room; many mean that the data do not fit in L2."),
        ]),
        table("Fabric Requests by Kind", [
            share("Reads from local memory", fabric("RDREQ_DRAM"), reads,
                  "Share of reads from this GPU's memory; the rest go to the host or other GPUs."),
            share("Writes to local memory", fabric("WRREQ_DRAM"), writes,
                  "Share of writes to this GPU's memory; the rest go to the host or other GPUs."),
            share("Short reads", fabric("RDREQ_32B"), reads,
                  "Share of reads of only 32 bytes, which use the fabric poorly."),
            share("Short writes", f"MAX({writes} - {fabric('WRREQ_64B')}, 0)", writes,
                  "Share of writes of only 32 bytes, as scattered stores give."),
            share("Uncached reads", f"32 * {fabric('RD_UNCACHED_32B')}", arch.read_bytes(),
                  "Share of the bytes read that L2 may not keep, as of fine-grained memory."),
            share("Fabric atomics", fabric("ATOMIC"), writes,
                  "Share of writes that are atomics which L2 could not do itself."),
        ]),
        table("Waiting for the Fabric", [
            cycles("Fabric write latency", fabric("WRREQ_LEVEL"), writes,
                   "How long L2 waited, on average, for a write beyond itself."),
            cycles("Fabric atomic latency", fabric("ATOMIC_LEVEL"), fabric("ATOMIC"),
                   "How long L2 waited, on average, for an atomic beyond itself."),
            Metric("Fabric reads in flight", ratio(fabric("RDREQ_LEVEL"), CYCLES), "Req",
                   "Reads under way at a time; bandwidth is this over the latency."),
        ]),
    ])


def channels() -> Panel:
    hits, misses = "TCC_HIT[::_1]", "TCC_MISS[::_1]"
    return Panel("L2 Cache by Channel", [Table("metric_table", "L2 Channels", {
        "header": {"metric": "Channel", "requests": "Requests", "hits": "Hit Rate (%)"},
        "metric": {"::_1": {"requests": ratio("TCC_REQ[::_1]", "$denom"),
                            "hits": ratio(f"100 * {hits}", f"{hits} + {misses}")},
                   "placeholder_range": {"::_1": "$total_l2_chan"}},
    })])
