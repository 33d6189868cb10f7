/* Which columns of a table hold a sweep: the items of the load option "column". */

#pragma once

#include <gio/gio.h>

typedef enum
{
  GN_ROLE_BENCHMARK,
  GN_ROLE_MEM,
  GN_ROLE_CORE,
  GN_ROLE_TIME,
  GN_ROLE_POWER,
  GN_ROLE_ENERGY,
  GN_N_ROLES,
} GnRole;

/* A table needs the core clock, the time, and the power or the energy. */
typedef struct
{
  const char *id;       /* as in ROLE=NAME:UNIT */
  const char *label;    /* N_() */
  const char *unit;     /* in the model; NULL for the benchmark */
  const char *units[5]; /* that a column may have, and then NULL */
} GnRoleInfo;

const GnRoleInfo *gn_role_get_info (GnRole role);

/* Returns: (nullable): the role's own spelling of @text, if that is one of its units */
const char *gn_role_find_unit (GnRole role, const char *text);

/* Splits "time=runtime:ms". @name: (out) (transfer full). @unit: (out): NULL if none is given */
gboolean gn_column_map_parse (const char *item, GnRole *role, char **name, const char **unit,
                              GError **error);

/* A table that the user named, and that may be a sweep once its columns are mapped. */
typedef struct
{
  GFile *file;
  char *name;
  char *message; /* the one of GnOpened's errors that is about it */
  GStrv headings;
  GPtrArray *examples; /* GStrv, each as long as @headings: the first few rows */
} GnUnmapped;

void gn_unmapped_free (GnUnmapped *self);
