core_sources += files(
  'gn-buffer.c',
  'gn-csv.c',
  'gn-file.c',
  'gn-input-error.c',
  'gn-installation.c',
  'gn-json.c',
  'gn-lines.c',
  'gn-number.c',
  'gn-output.c',
  'gn-source.c',
  'gn-tar.c',
  'gn-yaml.c',
)
