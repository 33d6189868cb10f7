unit_tests += {
  'analysis-formula': files('formula/test-formula.c'),
  'analysis-parallel': files('balance/test-parallel.c'),
  'analysis-gate': files('compare/test-gate.c'),
  'analysis-histogram': files('balance/test-histogram.c'),
  'analysis-occupancy': files('gpu/test-occupancy.c'),
  'analysis-operands': files('compare/test-operands.c'),
  'analysis-rank-totals': files('balance/test-rank-totals.c'),
  'analysis-routine-scaling': files('scaling/test-routine-scaling.c'),
  'analysis-reduce': files('tree/test-reduce.c'),
}
