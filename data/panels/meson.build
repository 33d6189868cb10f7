panel_scripts = '../../scripts/panels'

# The panels themselves are written beside this list of them.
panel_list = custom_target('panels.gresource.xml',
  output: 'panels.gresource.xml',
  command: [find_program('python3'), '-B', files('../../scripts/make-panels'), '@OUTPUT@'],
  depend_files: files(
    panel_scripts / 'compute.py',
    panel_scripts / 'headline.py',
    panel_scripts / 'memory.py',
    panel_scripts / 'occupancy.py',
    panel_scripts / 'terms.py',
  ),
)

# gnome.compile_resources() takes a generated list only from Meson 0.60 on.
# Registered by hand: a linker drops the constructors of a static library.
built_in_panels = custom_target('gn-built-in-panels.c',
  input: panel_list,
  output: 'gn-built-in-panels.c',
  command: [
    find_program('glib-compile-resources'), '@INPUT@', '--sourcedir', '@OUTDIR@',
    '--generate-source', '--target', '@OUTPUT@', '--c-name', 'gn_built_in_panels',
    '--internal', '--manual-register',
  ],
)
