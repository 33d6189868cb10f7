#include "config.h"

#include "views/sweep/gn-sweep-quantity.h"

#include <glib/gi18n.h>
#include <math.h>

/* clang-format off */
#define GOALS { "energy", N_ ("Energy") }, { "edp", N_ ("EDP") }, { "ed2p", N_ ("ED²P") }
#define QUANTITIES { "time", N_ ("Time") }, { "power", N_ ("Power") }, GOALS
/* clang-format on */

static const GnChoice names[GN_N_SWEEP_QUANTITIES] = { QUANTITIES };

const GnChoice gn_sweep_goal_choices[] = { GOALS, { NULL } };
const GnChoice gn_sweep_plot_choices[] = { { "all", N_ ("All Three") }, QUANTITIES, { NULL } };
const GnChoice gn_sweep_map_choices[] = { { "goal", N_ ("Goal") }, QUANTITIES, { NULL } };

static const struct
{
  const char *unit, *relative_name, *noun;
} words[GN_N_SWEEP_QUANTITIES] = {
  [GN_SWEEP_TIME] = { "s", N_ ("Relative time"), N_ ("time") },
  [GN_SWEEP_POWER] = { "W", N_ ("Relative power"), N_ ("power") },
  [GN_SWEEP_ENERGY] = { "J", N_ ("Relative energy"), N_ ("energy") },
  [GN_SWEEP_EDP] = { "J·s", N_ ("Relative EDP"), N_ ("EDP") },
  [GN_SWEEP_ED2P] = { "J·s²", N_ ("Relative ED²P"), N_ ("ED²P") },
};

const char *
gn_sweep_quantity_get_name (GnSweepQuantity quantity)
{
  return _ (names[quantity].label);
}

const char *
gn_sweep_quantity_get_relative_name (GnSweepQuantity quantity)
{
  return _ (words[quantity].relative_name);
}

const char *
gn_sweep_quantity_get_unit (GnSweepQuantity quantity)
{
  return words[quantity].unit;
}

char *
gn_goal_dup_text (const GnGoal *goal)
{
  const char *noun = _ (words[goal->quantity].noun);
  char limit[G_ASCII_DTOSTR_BUF_SIZE];

  if (isinf (goal->max_slowdown))
    /* Translators: %s is "energy", "EDP" or the like */
    return g_strdup_printf (_ ("least %s"), noun);
  return g_strdup_printf (_ ("least %s within %s%% slowdown"), noun,
                          g_ascii_formatd (limit, sizeof limit, "%g", goal->max_slowdown));
}
