unit_tests += {
  'readers-changes': files('test-changes.c'),
  'readers-call-trees': files('test-call-trees.c'),
  'readers-analysis': files('test-analysis.c'),
  'readers-futile': files('test-futile.c'),
  'readers-nvidia': files('test-nvidia.c'),
  'readers-opener': files('test-opener.c'),
  'readers-sweeps': files('test-sweeps.c'),
  'readers-timemory': files('test-timemory.c'),
}
