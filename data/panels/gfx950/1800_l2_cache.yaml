# Written by scripts/make-panels.
Panel Config:
  id: 1800
  title: L2 Cache
  data source:
    - metric_table:
        id: 1801
        title: L2 Channels
        header:
          metric: Channel
          requests: Requests
          hits: Hit Rate (%)
        metric:
          "::_1":
            requests: SUM(TCC_REQ[::_1]) / SUM($denom)
            hits: SUM(100 * TCC_HIT[::_1]) / SUM((TCC_HIT[::_1] + TCC_MISS[::_1]))
          placeholder_range:
            "::_1": $total_l2_chan
