#include "config.h"

#include "app/gn-application.h"
#include "io/gn-language.h"

int
main (int argc, char **argv)
{
  g_autoptr (GnApplication) application = NULL;

  gn_language_set_up ();

  application = gn_application_new ();
  return g_application_run (G_APPLICATION (application), argc, argv);
}
