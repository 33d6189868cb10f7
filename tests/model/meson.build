unit_tests += {
  'model-names': files('test-names.c'),
  'model-run': files('test-run.c'),
  'model-run-set': files('test-run-set.c'),
  'model-statistics': files('test-statistics.c'),
  'model-tree-builder': files('tree/test-tree-builder.c'),
  'model-format': files('test-format.c'),
}
