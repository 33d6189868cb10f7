#include "config.h"

#include "readers/sweep/gn-column-roles.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "model/gn-options.h"
#include "readers/sweep/gn-sweep-heading.h"

static const GnRoleInfo roles[GN_N_ROLES] = {
  { "benchmark", N_ ("Benchmark") },
  { "knob", N_ ("Knob"), NULL, { "W", "mW", "MHz", "GHz", "kHz", "Hz" } },
  { "core", N_ ("Core Clock"), "MHz", { "MHz", "GHz", "kHz", "Hz" } },
  { "knob2", N_ ("Second Knob"), NULL, { "W", "mW", "MHz", "GHz", "kHz", "Hz" } },
  { "mem", N_ ("Memory Clock"), "MHz", { "MHz", "GHz", "kHz", "Hz" } },
  { "time", N_ ("Time"), "s", { "s", "ms", "us", "ns", "min", "h" } },
  { "power", N_ ("Power"), "W", { "W", "mW", "kW", "uW" } },
  { "energy", N_ ("Energy"), "J", { "J", "mJ", "kJ", "uJ", "Wh", "kWh" } },
  { "repeat", N_ ("Repeat") },
};

const GnRoleInfo *
gn_role_get_info (GnRole role)
{
  return &roles[role];
}

static GnRole
find_role (const char *text, gsize length)
{
  g_autofree char *id = g_ascii_strdown (text, length);
  GnRole role = 0;

  if (strcmp (id, "memory") == 0)
    return GN_ROLE_MEM;
  while (role < GN_N_ROLES && strcmp (id, roles[role].id) != 0)
    role++;
  return role;
}

gboolean
gn_column_item_parse (const char *item, GnRole *role, char **name, const char **unit,
                      GError **error)
{
  const char *equals = strchr (item, '=');
  const char *colon;

  *role = equals != NULL ? find_role (item, equals - item) : GN_N_ROLES;
  if (*role == GN_N_ROLES)
    return gn_refuse_value (
        error, _ ("expected ROLE=NAME or ROLE=NAME:UNIT, where ROLE is benchmark, knob, "
                  "knob2, core, mem, time, power, energy or repeat"));

  colon = roles[*role].units[0] != NULL ? strrchr (equals, ':') : NULL;
  *unit = colon == NULL                 ? NULL
          : gn_role_is_any_knob (*role) ? colon + 1
                                        : gn_sweep_unit_find (colon + 1);
  if (colon != NULL && !gn_role_is_any_knob (*role) &&
      isnan (gn_sweep_unit_factor (*unit, roles[*role].unit)))
    {
      g_autofree char *units = g_strjoinv (", ", (char **) roles[*role].units);

      gn_refuse_value (error, _ ("expected one of these units after the last colon: %s"), units);
      return FALSE;
    }
  *name = colon != NULL ? g_strndup (equals + 1, colon - equals - 1) : g_strdup (equals + 1);
  return TRUE;
}

char *
gn_column_item_new (GnRole role, const char *name, const char *unit)
{
  return g_strconcat (roles[role].id, "=", name, unit != NULL ? ":" : NULL, unit, NULL);
}
