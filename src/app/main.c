#include "config.h"

#include "app/gn-application.h"
#include "io/gn-installation.h"

int
main (int argc, char **argv)
{
  g_autoptr (GnApplication) application = NULL;

  gn_set_up_language ();

  application = gn_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
