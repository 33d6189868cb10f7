# Written by scripts/make-panels.
Panel Config:
  id: 100
  title: System
  data source:
    - raw_csv_table:
        id: 101
        title: System Facts
        source: sysinfo.csv
        columnwise: True
