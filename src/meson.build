core_sources = [built_in_panels]
subdir('io')
subdir('model')
subdir('readers')
subdir('writers')
subdir('analysis')
subdir('charts')
subdir('views')
subdir('document')

core_lib = static_library('gnomon', core_sources,
  c_args: core_args,
  dependencies: core_deps,
  include_directories: includes,
)
core_dep = declare_dependency(
  link_with: core_lib,
  dependencies: core_deps,
  include_directories: includes,
)

subdir('cli')
if get_option('gui')
  subdir('app')
endif
