/* Asks for the pieces of an option's value, each with a picker or an entry of its own, and spells
 * the value from them, so that nobody has to know how the command line does.
 */

#pragma once

#include <gtk/gtk.h>

#include "views/gn-result.h"

/* A list gains the answer, and any other option becomes it.
 * @runs, @result: (nullable): what there is to pick from */
void gn_ask_item (gpointer parent, GnOptions *options, const GnOption *option, GnRunSet *runs,
                  GnResult *result);
