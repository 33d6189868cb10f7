# Written by scripts/make-panels.
Panel Config:
  id: 0
  title: Kernels
  data source:
    - raw_csv_table:
        id: 1
        title: Top Kernels
        source: pmc_kernel_top.csv
    - raw_csv_table:
        id: 2
        title: Dispatches
        source: pmc_dispatch_info.csv
