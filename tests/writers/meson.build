unit_tests += {
  'writers-tables': files('tables/test-tables.c'),
}
