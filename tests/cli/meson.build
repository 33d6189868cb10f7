test_env.set('GNOMON_CLI', gnomon_cli.full_path())
test_depends += gnomon_cli

unit_tests += {
  'cli-commands': files('test-commands.c'),
}

test('cli-metrics', find_program('test-metrics.sh'), env: test_env, depends: gnomon_cli)

cli_tests = [
  'activity',
  'callgrind',
  'counted-once',
  'csv-traces',
  'databases',
  'error-bars',
  'figure-options',
  'gate',
  'image-files',
  'hidden-data',
  'nothing-lost',
  'one-execution',
  'overlapping-totals',
  'phases',
  'refusals',
  'repeats',
  'saved-figures',
  'scaling',
  'slow-rank',
  'sunburst',
  'text-stays-text',
  'timeline',
  'traces',
  'tree-figures',
  'zoom',
]

# The tests in the folders below import the harness from here.
cli_env = test_env
cli_env.set('PYTHONPATH', meson.current_source_dir())

foreach folder, names : {
  '.': cli_tests,
  'energy': ['energy', 'energy-by-kernel', 'energy-study', 'power', 'sweep-tables'],
  'formats': ['call-graphs', 'hpctoolkit', 'perf', 'timing-tables'],
  'gpu': ['amd-panels', 'amd-tables', 'amd-workloads', 'occupancy',
          'bottleneck', 'kernels-of-runs', 'nsight-compute', 'nvidia-tables'],
}
  foreach name : names
    test('cli-' + name, find_program('python3'),
      args: ['-B', files(folder / 'test-@0@.py'.format(name))],
      depends: gnomon_cli,
      env: cli_env,
      suite: 'cli',
      timeout: 300,
    )
  endforeach
endforeach
