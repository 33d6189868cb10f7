resources = gnome.compile_resources('gn-resources', 'gnomon.gresource.xml',
  c_name: 'gn',
  source_dir: ['.', '../data', '../docs'],
)
