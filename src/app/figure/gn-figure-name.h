/* Asks what a figure is to be called. */

#pragma once

#include <adwaita.h>

#include "document/gn-document-figures.h"

typedef enum
{
  GN_NAMING_SAVE,   /* it may replace another figure, and the button then says so */
  GN_NAMING_RENAME, /* it must not be that of another figure */
  GN_NAMING_EXPORT, /* only for its files */
} GnNaming;

typedef void (*GnNamedFunc) (gpointer parent, const char *old_name, const char *name);

/* Offers @name. @named is called only if the user accepts, and while @parent lives. */
void gn_ask_figure_name (gpointer parent, GnDocument *document, GnNaming naming, const char *name,
                         GnNamedFunc named);

/* Returns: (transfer full): @name, or with a number if @document has a figure of that name */
char *gn_suggest_figure_name (GnDocument *document, const char *name);
