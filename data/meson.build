datadir = get_option('datadir')

facts = {
  'bindir': get_option('prefix') / get_option('bindir'),
  'date': release_date,
  'version': meson.project_version(),
}

# It names the program by its whole path, as a desktop session may not have the prefix in PATH.
desktop_file = i18n.merge_file(
  input: configure_file(
    input: application_id + '.desktop.in',
    output: application_id + '.desktop.in',
    configuration: facts,
  ),
  output: application_id + '.desktop',
  type: 'desktop',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'applications',
)
metainfo_file = i18n.merge_file(
  input: application_id + '.metainfo.xml.in',
  output: application_id + '.metainfo.xml',
  po_dir: '../po',
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(application_id + '.mime.xml', rename: application_id + '.xml',
  install_dir: datadir / 'mime/packages',
)
install_man(configure_file(input: 'gnomon.1.in', output: 'gnomon.1', configuration: facts))
install_data('cli/completion.bash', rename: 'gnomon', install_dir: completion_dir)

install_data('icons' / application_id + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data('icons' / application_id + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

schema_file = files(application_id + '.gschema.xml')
install_data(schema_file, install_dir: datadir / 'glib-2.0/schemas')
# Lets the program run from the build folder.
compiled_schemas = gnome.compile_schemas(build_by_default: true, depend_files: schema_file)

gnome.post_install(
  glib_compile_schemas: true,
  gtk_update_icon_cache: find_program('gtk4-update-icon-cache', 'gtk-update-icon-cache', required: false).found(),
  update_desktop_database: find_program('update-desktop-database', required: false).found(),
)
if meson.version().version_compare('>= 0.64')
  gnome.post_install(update_mime_database: find_program('update-mime-database', required: false).found())
endif

desktop_file_validate = find_program('desktop-file-validate', required: false)
if desktop_file_validate.found()
  test('desktop-file', desktop_file_validate, args: desktop_file, suite: 'data')
endif
