/* What can be opened with one click: the recent profiles and the examples. */

#pragma once

#include <gio/gio.h>

typedef struct
{
  char *title, *subtitle; /* printable */
  char *addresses;        /* for the action win.open-uri: one on each line */
} GnPlace;

/* Both return (transfer full) (element-type GnPlace). */
GPtrArray *gn_places_list_recent (void);
GPtrArray *gn_places_list_examples (void);

/* Puts @inputs (element-type GFile), opened together, at the front of the recent profiles. */
void gn_places_add_recent (GPtrArray *inputs);

/* Replaces the items of @menu with @places. */
void gn_places_fill_menu (GPtrArray *places, GMenu *menu);

/* Returns: (transfer full): one printable name for all of @inputs (element-type GFile), which must
 * not be empty */
char *gn_places_name_inputs (GPtrArray *inputs);

/* Returns: (transfer full) (element-type GFile) */
GPtrArray *gn_places_parse (const char *addresses);
