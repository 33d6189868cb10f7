unit_tests += {
  'readers-changes': files('test-changes.c'),
  'readers-call-trees': files('test-call-trees.c'),
  'readers-cuts': files('test-cuts.c'),
  'readers-databases': files('test-databases.c'),
  'readers-dates': files('test-dates.c'),
  'readers-encodings': files('test-encodings.c'),
  'readers-futile': files('futile/test-futile.c'),
  'readers-nvidia': files('nvidia/test-nvidia.c'),
  'readers-opener': files('test-opener.c'),
  'readers-perf-data': files('test-perf-data.c'),
  'readers-places': files('test-places.c'),
  'readers-ranks': files('test-ranks.c'),
  'readers-sweeps': files('sweep/test-sweeps.c'),
  'readers-timemory': files('timemory/test-timemory.c'),
  'readers-unfinished': files('test-unfinished.c'),
  'readers-variations': files('test-variations.c'),
}

script_env = test_env
script_env.set('GNOMON_CLI', gnomon_cli.full_path())
script_tests = ['locale']
# A sanitizer reserves far more address space than the test's limit allows.
if get_option('b_sanitize') == 'none'
  script_tests += 'limits'
endif
foreach name : script_tests
  test('readers-' + name, find_program('test-' + name + '.sh'),
    depends: gnomon_cli,
    env: script_env,
    protocol: 'tap',
    suite: 'readers',
    timeout: 300,
  )
endforeach
