# Written by scripts/make-panels.
Panel Config:
  id: 200
  title: Headline Metrics
  data source:
    - metric_table:
        id: 201
        title: Speed of Light
        header:
          metric: Metric
          value: Value
          unit: Unit
          peak: Peak
          pop: Pct of Peak
          tips: Tips
        metric:
          Vector FLOPs:
            value: SUM(64 * (SQ_INSTS_VALU_ADD_F16 + SQ_INSTS_VALU_MUL_F16 + SQ_INSTS_VALU_TRANS_F16 + 2 * SQ_INSTS_VALU_FMA_F16 + SQ_INSTS_VALU_ADD_F32 + SQ_INSTS_VALU_MUL_F32 + SQ_INSTS_VALU_TRANS_F32 + 2 * SQ_INSTS_VALU_FMA_F32 + SQ_INSTS_VALU_ADD_F64 + SQ_INSTS_VALU_MUL_F64 + SQ_INSTS_VALU_TRANS_F64 + 2 * SQ_INSTS_VALU_FMA_F64)) / SUM((End_Timestamp - Start_Timestamp))
            unit: GFLOP/s
            peak: 128 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: Floating-point operations on the vector units; a fused multiply-add counts as two.
          Vector integer ops:
            value: SUM(64 * (SQ_INSTS_VALU_INT32 + SQ_INSTS_VALU_INT64)) / SUM((End_Timestamp - Start_Timestamp))
            unit: GIOP/s
            peak: 128 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: 32- and 64-bit integer operations on the vector units, address arithmetic included.
          Matrix FLOPs (F16):
            value: SUM(512 * SQ_INSTS_VALU_MFMA_MOPS_F16) / SUM((End_Timestamp - Start_Timestamp))
            unit: GFLOP/s
            peak: 4096 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: Half-precision operations on the matrix cores (MFMA).
          Matrix FLOPs (BF16):
            value: SUM(512 * SQ_INSTS_VALU_MFMA_MOPS_BF16) / SUM((End_Timestamp - Start_Timestamp))
            unit: GFLOP/s
            peak: 4096 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: Bfloat16 operations on the matrix cores (MFMA).
          Matrix FLOPs (F32):
            value: SUM(512 * SQ_INSTS_VALU_MFMA_MOPS_F32) / SUM((End_Timestamp - Start_Timestamp))
            unit: GFLOP/s
            peak: 256 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: Single-precision operations on the matrix cores (MFMA).
          Matrix FLOPs (F64):
            value: SUM(512 * SQ_INSTS_VALU_MFMA_MOPS_F64) / SUM((End_Timestamp - Start_Timestamp))
            unit: GFLOP/s
            peak: 128 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: Double-precision operations on the matrix cores (MFMA).
          Active CUs:
            value: TO_INT(MIN(8 * ROUND(SUM(4 * SQ_BUSY_CU_CYCLES) / SUM($GRBM_GUI_ACTIVE_PER_XCD), 0) / $max_waves_per_cu + MIN(MOD(ROUND(SUM(4 * SQ_BUSY_CU_CYCLES) / SUM($GRBM_GUI_ACTIVE_PER_XCD), 0), $max_waves_per_cu), 8), $cu_per_gpu))
            unit: CUs
            peak: $cu_per_gpu
            pop: true
            tips: Compute units that had work; few of them point to a grid that is too small.
          Scalar unit busy:
            value: SUM(100 * SQ_ACTIVE_INST_SCA) / SUM(($GRBM_GUI_ACTIVE_PER_XCD * $cu_per_gpu))
            unit: "%"
            peak: 100
            pop: true
            tips: Share of the kernel's cycles in which the scalar units worked.
          Vector units busy:
            value: SUM(100 * SQ_ACTIVE_INST_VALU) / SUM(($GRBM_GUI_ACTIVE_PER_XCD * $cu_per_gpu))
            unit: "%"
            peak: 100
            pop: true
            tips: Share of the kernel's cycles in which the vector units worked.
          Matrix cores busy:
            value: SUM(25 * SQ_VALU_MFMA_BUSY_CYCLES) / SUM(($GRBM_GUI_ACTIVE_PER_XCD * $cu_per_gpu))
            unit: "%"
            peak: 100
            pop: true
            tips: Share of the kernel's cycles in which the matrix cores worked.
          Active threads:
            value: SUM(SQ_THREAD_CYCLES_VALU) / SUM(SQ_ACTIVE_INST_VALU)
            unit: threads
            peak: 64
            pop: true
            tips: Lanes of a wave that take part in a vector instruction; divergent branches lower it.
          IPC:
            value: SUM(SQ_INSTS) / SUM(SQ_BUSY_CU_CYCLES)
            unit: instr/cycle
            peak: 5
            pop: true
            tips: Instructions that a compute unit issues in a cycle in which it has work.
          Occupancy:
            value: SUM(SQ_ACCUM_PREV_HIRES) / SUM($GRBM_GUI_ACTIVE_PER_XCD)
            unit: waves
            peak: $max_waves_per_cu * $cu_per_gpu
            pop: true
            coll_level: SQ_LEVEL_WAVES
            tips: Waves resident on the whole GPU at a time; more of them hide more latency.
          LDS bandwidth:
            value: SUM(4 * $lds_banks_per_cu * (SQ_LDS_IDX_ACTIVE - SQ_LDS_BANK_CONFLICT)) / SUM((End_Timestamp - Start_Timestamp))
            unit: GB/s
            peak: 4 * $lds_banks_per_cu * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: Bytes that the local data share could have moved in its conflict-free cycles.
          LDS conflicts per access:
            value: SUM(SQ_LDS_BANK_CONFLICT) / SUM((SQ_LDS_IDX_ACTIVE - SQ_LDS_BANK_CONFLICT))
            unit: conflicts
            peak: 32
            pop: true
            tips: Extra cycles for each LDS access because lanes met in one bank; 0 is best.
          L1 hit rate:
            value: SUM(100 * (TCP_TOTAL_CACHE_ACCESSES_sum - (TCP_TCC_READ_REQ_sum + TCP_TCC_WRITE_REQ_sum + TCP_TCC_ATOMIC_WITH_RET_REQ_sum + TCP_TCC_ATOMIC_WITHOUT_RET_REQ_sum))) / SUM(TCP_TOTAL_CACHE_ACCESSES_sum)
            unit: "%"
            peak: 100
            pop: true
            tips: Share of vector L1 accesses that needed no request to L2.
          L1 bandwidth:
            value: SUM(128 * TCP_TOTAL_CACHE_ACCESSES_sum) / SUM((End_Timestamp - Start_Timestamp))
            unit: GB/s
            peak: 128 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: Bytes looked up in the vector L1 caches, counted in whole lines.
          L2 hit rate:
            value: SUM(100 * TCC_HIT_sum) / SUM((TCC_HIT_sum + TCC_MISS_sum))
            unit: "%"
            peak: 100
            pop: true
            tips: Share of L2 requests that found their line in the cache.
          L2 bandwidth:
            value: SUM(128 * TCC_REQ_sum) / SUM((End_Timestamp - Start_Timestamp))
            unit: GB/s
            peak: 128 * $max_sclk / 1000 * $total_l2_chan
            pop: true
            tips: Bytes looked up in the L2 cache, counted in whole lines.
          Fabric read bandwidth:
            value: SUM((32 * TCC_EA0_RDREQ_32B_sum + 64 * TCC_EA0_RDREQ_64B_sum + 128 * TCC_EA0_RDREQ_128B_sum)) / SUM((End_Timestamp - Start_Timestamp))
            unit: GB/s
            peak: $hbm_bw
            pop: true
            tips: Bytes that L2 read from beyond itself, which is mostly from HBM.
          Fabric write bandwidth:
            value: SUM((32 * TCC_EA0_WRREQ_sum + 32 * TCC_EA0_WRREQ_64B_sum)) / SUM((End_Timestamp - Start_Timestamp))
            unit: GB/s
            peak: $hbm_bw
            pop: true
            tips: Bytes that L2 wrote beyond itself, which is mostly to HBM.
          Fabric read latency:
            value: SUM(TCC_EA0_RDREQ_LEVEL_sum) / SUM(TCC_EA0_RDREQ_sum)
            unit: cycles
            peak: None
            pop: None
            tips: How long L2 waited, on average, for a read from beyond itself.
          Matrix FLOPs (F8):
            value: SUM(512 * SQ_INSTS_VALU_MFMA_MOPS_F8) / SUM((End_Timestamp - Start_Timestamp))
            unit: GFLOP/s
            peak: 8192 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: 8-bit floating-point operations on the matrix cores (MFMA).
          Matrix FLOPs (F6F4):
            value: SUM(512 * SQ_INSTS_VALU_MFMA_MOPS_F6F4) / SUM((End_Timestamp - Start_Timestamp))
            unit: GFLOP/s
            peak: 16384 * $max_sclk / 1000 * $cu_per_gpu
            pop: true
            tips: 6- and 4-bit floating-point operations on the matrix cores (MFMA).
    - metric_table:
        id: 202
        title: Work Done
        header:
          metric: Metric
          value: Value
          unit: Unit
          tips: Tips
        metric:
          Instructions:
            value: SUM(SQ_INSTS) / SUM($denom)
            unit: (Instr + $normUnit)
            tips: Instructions of every kind that waves issued.
          L1 accesses:
            value: SUM(TCP_TOTAL_CACHE_ACCESSES_sum) / SUM($denom)
            unit: (Req + $normUnit)
            tips: Lines looked up in the vector L1 caches.
          L2 requests:
            value: SUM(TCC_REQ_sum) / SUM($denom)
            unit: (Req + $normUnit)
            tips: Lines looked up in the L2 cache.
          Fabric bytes read:
            value: SUM((32 * TCC_EA0_RDREQ_32B_sum + 64 * TCC_EA0_RDREQ_64B_sum + 128 * TCC_EA0_RDREQ_128B_sum)) / SUM($denom)
            unit: (Bytes + $normUnit)
            tips: What L2 read from beyond itself.
          Fabric bytes written:
            value: SUM((32 * TCC_EA0_WRREQ_sum + 32 * TCC_EA0_WRREQ_64B_sum)) / SUM($denom)
            unit: (Bytes + $normUnit)
            tips: What L2 wrote beyond itself.
