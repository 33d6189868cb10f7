project('gnomon', 'c',
  version: '0.2.0',
  license: 'MIT',
  meson_version: '>= 0.59.0',
  default_options: ['c_std=c11', 'warning_level=2', 'buildtype=debugoptimized'],
)

application_id = 'org.gnomon.Gnomon'
release_date = '2027-01-02'
completion_dir = get_option('datadir') / 'bash-completion/completions'

cc = meson.get_compiler('c')
gnome = import('gnome')
i18n = import('i18n')

config = configuration_data()
config.set_quoted('APPLICATION_ID', application_id)
config.set_quoted('PACKAGE_VERSION', meson.project_version())
config.set_quoted('GETTEXT_PACKAGE', meson.project_name())
config.set_quoted('LOCALEDIR', get_option('prefix') / get_option('localedir'))
config.set_quoted('RESOURCE_PATH', '/' + application_id.replace('.', '/'))
configure_file(output: 'config.h', configuration: config)

add_project_arguments(
  '-D_GNU_SOURCE',
  '-DG_LOG_DOMAIN="Gnomon"',
  cc.get_supported_arguments(
    '-Wcast-align',
    '-Wduplicated-cond',
    '-Wformat=2',
    '-Wimplicit-fallthrough',
    '-Wlogical-op',
    '-Wmissing-declarations',
    '-Wmissing-prototypes',
    '-Wpointer-arith',
    '-Wshadow',
    '-Wstrict-prototypes',
    '-Wundef',
    '-Wvla',
    '-Wwrite-strings',
    # GObject callbacks have fixed signatures, and option tables name only the fields they use.
    '-Wno-unused-parameter',
    '-Wno-missing-field-initializers',
  ),
  language: 'c',
)

# Everything but the window keeps to the GLib that older clusters have.
core_args = [
  '-DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_56',
  '-DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_56',
]
core_deps = [
  dependency('gio-2.0', version: '>= 2.56', include_type: 'system'),
  dependency('json-glib-1.0', version: '>= 1.4', include_type: 'system'),
  dependency('yaml-0.1', include_type: 'system'),
  dependency('sqlite3', version: '>= 3.7.17', include_type: 'system'),
  dependency('pangocairo', include_type: 'system'),
  cc.find_library('m', required: false),
  cc.find_library('dl', required: false),
]
includes = include_directories('.', 'src')

subdir('data/panels')
if get_option('gui')
  subdir('data')
  subdir('resources')
endif
subdir('po')
subdir('src')
subdir('data/cli')

doc_dir = get_option('datadir') / 'doc' / meson.project_name()
install_data('README.md', install_dir: doc_dir)
install_subdir('docs', install_dir: doc_dir)

if get_option('tests')
  subdir('tests')
endif
