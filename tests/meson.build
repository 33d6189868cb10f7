test_env = environment({
  'G_DEBUG': 'fatal-warnings',
  'G_SLICE': 'always-malloc',
  'G_TEST_SRCDIR': meson.current_source_dir(),
  'G_TEST_BUILDDIR': meson.current_build_dir(),
  'GIO_USE_VFS': 'local',
  'GSETTINGS_BACKEND': 'memory',
  'LC_ALL': 'C.UTF-8',
  'LSAN_OPTIONS': 'print_suppressions=0:suppressions=' + meson.current_source_dir() / 'lsan.supp',
  'UBSAN_OPTIONS': 'halt_on_error=1:print_stacktrace=1',
})
test_depends = []

subdir('support')

# Each folder adds `'name': files(...)`; a test's suite is the word before its first dash.
unit_tests = {}
subdir('io')
subdir('model')
subdir('readers')
subdir('writers')
subdir('analysis')
subdir('charts')
subdir('views')
subdir('document')
subdir('properties')
subdir('cli')
subdir('fuzz')

foreach name, sources : unit_tests
  test(name,
    executable('test-' + name, sources, c_args: core_args, dependencies: support_dep),
    args: ['--tap'],
    depends: test_depends,
    env: test_env,
    protocol: 'tap',
    suite: name.split('-')[0],
    timeout: 300,
  )
endforeach

subdir('shipped')
if get_option('gui')
  subdir('app')
  subdir('app/table')
  subdir('bench')
endif
