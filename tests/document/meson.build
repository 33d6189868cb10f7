unit_tests += {
  'document-file': files('gn-test-document.c', 'test-file.c'),
  'document-runs': files('gn-test-document.c', 'test-runs.c'),
}
