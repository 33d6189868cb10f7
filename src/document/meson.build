core_sources += files(
  'gn-document-changes.c',
  'gn-document-file.c',
  'gn-document-groups.c',
  'gn-document-runs.c',
  'gn-document.c',
  'gn-draft.c',
  'gn-edit-text.c',
  'gn-fingerprint.c',
  'gn-history.c',
  'gn-load.c',
)
