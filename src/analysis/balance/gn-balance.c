#include "config.h"

#include "analysis/balance/gn-balance.h"

#include <math.h>

#include "analysis/balance/gn-waiting.h"

static GnBalance
measure (const GnShare *share, GnLoadKind kind, gboolean is_waiting)
{
  GnBalance balance = { share, NAN, NAN, GN_NONE, .is_waiting = is_waiting };

  for (guint i = 0; i < share->loads->len; i++)
    {
      double load = g_array_index (share->loads, double, i);

      if (isnan (load))
        {
          balance.has_unknown_loads = TRUE;
          continue;
        }
      if ((kind == GN_LOADS_PER_RANK || i == 0) && !(load <= balance.max))
        {
          balance.max = load;
          balance.max_index = i;
        }
      if (kind == GN_LOADS_PER_RANK || i == 1)
        balance.min = fmin (balance.min, load);
    }
  balance.saving = balance.max < 1 ? 0 : (balance.max - 1) * share->seconds;
  if (is_waiting)
    balance.saving = NAN;
  balance.is_unbalanced = balance.max > GN_BALANCED_MAX || balance.min < GN_BALANCED_MIN;
  return balance;
}

static double
weigh (const GnBalance *balance)
{
  return fmax (balance->is_unbalanced ? balance->saving : balance->share->seconds, -1);
}

static int
compare (gconstpointer left, gconstpointer right)
{
  const GnBalance *a = left, *b = right;

  if (a->is_unbalanced != b->is_unbalanced)
    return b->is_unbalanced - a->is_unbalanced;
  return GN_COMPARE (weigh (b), weigh (a));
}

GArray *
gn_balance_list (const GnStage *stage, const char *const *patterns)
{
  GArray *list = g_array_new (FALSE, FALSE, sizeof (GnBalance));

  if (stage == NULL || stage->load_kind == GN_LOADS_NONE)
    return list;

  for (guint i = 0; i < stage->shares->len; i++)
    {
      const GnShare *share = g_ptr_array_index (stage->shares, i);

      /* Old files list idle classes too, with loads of 0 that mean nothing. */
      if (share->loads != NULL && share->loads->len > 0 && share->seconds != 0)
        {
          GnBalance balance =
              measure (share, stage->load_kind, gn_share_is_waiting (share, patterns));

          g_array_append_val (list, balance);
        }
    }
  g_array_sort (list, compare);
  return list;
}

const GnBalance *
gn_balance_find_suspect (GArray *list, double ratio)
{
  const GnBalance *worst = NULL;
  double work = 0, excess = 0;

  for (guint i = 0; i < list->len; i++)
    {
      const GnBalance *balance = &g_array_index (list, GnBalance, i);

      if (isnan (balance->saving))
        continue;
      work += balance->share->seconds;
      excess += balance->saving;
      if (worst == NULL || balance->saving > worst->saving)
        worst = balance;
    }
  return work + excess >= ratio * work ? worst : NULL;
}
