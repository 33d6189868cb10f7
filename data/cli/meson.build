# The page is made from the program's own --help, so it needs a program that runs here.
if meson.can_run_host_binaries()
  cli_man_page = custom_target('gnomon-cli.1',
    output: 'gnomon-cli.1',
    command: [find_program('python3'), files('../../scripts/make-man-page'), gnomon_cli, release_date],
    capture: true,
    install: true,
    install_dir: get_option('mandir') / 'man1',
  )
endif

install_data('completion.bash', rename: 'gnomon-cli', install_dir: completion_dir)
install_subdir('../examples', install_dir: get_option('datadir') / meson.project_name())
