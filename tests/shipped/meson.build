shipped_env = test_env
shipped_env.set('GNOMON_BUILD_DIR', meson.project_build_root())
shipped_env.set('PYTHONDONTWRITEBYTECODE', '1')

shipped_tests = ['language', 'manual'] + (get_option('gui') ? ['desktop'] : [])

foreach name : meson.can_run_host_binaries() ? shipped_tests : []
  test('shipped-' + name, find_program('python3'),
    args: files('test-@0@.py'.format(name)),
    depends: [gnomon_cli, cli_man_page] + (get_option('gui') ? [gnomon] : []),
    env: shipped_env,
    suite: 'shipped',
    timeout: 600,
  )
endforeach
