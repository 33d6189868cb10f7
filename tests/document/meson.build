unit_tests += {
  'document-draft': files('gn-test-document.c', 'test-draft.c'),
  'document-figures': files('gn-test-document.c', 'test-figures.c'),
  'document-file': files('gn-test-document.c', 'test-file.c'),
  'document-history': files('gn-test-document.c', 'test-history.c'),
  'document-runs': files('gn-test-document.c', 'test-runs.c'),
}
