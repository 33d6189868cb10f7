#include "config.h"

#include "io/gn-installation.h"

char *
gn_path_beside_program (const char *path)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = program != NULL ? g_path_get_dirname (program) : NULL;

  return folder != NULL ? g_build_filename (folder, path, NULL) : NULL;
}
