core_sources += files(
  'gn-document-file.c',
  'gn-document-groups.c',
  'gn-document-runs.c',
  'gn-document.c',
  'gn-fingerprint.c',
  'gn-load.c',
)
