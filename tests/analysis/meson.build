unit_tests += {
  'analysis-formula': files('formula/test-formula.c'),
  'analysis-parallel': files('balance/test-parallel.c'),
  'analysis-gate': files('compare/test-gate.c'),
  'analysis-reduce': files('tree/test-reduce.c'),
}
