support_sources = files(
  'gn-test-scene.c',
  'gn-test-profile.c',
  'gn-test-files.c',
  'gn-test-samples.c',
  'gn-test-open.c',
  'gn-test.c',
)

support_dep = declare_dependency(
  link_with: static_library('test-support', support_sources,
    c_args: core_args,
    dependencies: core_dep,
    include_directories: include_directories('..'),
  ),
  dependencies: core_dep,
  include_directories: include_directories('..'),
)
