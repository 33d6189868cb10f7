unit_tests += {
  'io-csv': files('parsers/test-csv.c'),
  'io-json': files('parsers/test-json.c'),
  'io-output': files('test-output.c'),
  'io-text': files('test-text.c'),
  'io-yaml': files('parsers/test-yaml.c'),
}
