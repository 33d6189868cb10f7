test('app-row-list',
  executable('test-row-list', 'test-row-list.c', dependencies: [app_dep, support_dep]),
  args: ['--tap'],
  env: test_env,
  protocol: 'tap',
  suite: 'app',
)
