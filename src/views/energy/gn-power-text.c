/* What the power view says in words. */

#include "config.h"

#include "views/energy/gn-power-answer.h"

#include <glib/gi18n.h>

#include "model/gn-format.h"

#define MAX_NAMED_GAPS 3

/* Returns: (transfer full): in seconds, as --from takes them, to a hundredth of @length_s */
static char *
dup_moment (double seconds, double length_s)
{
  int decimals = CLAMP (2 - floor (log10 (length_s)), 0, 9);
  g_autoptr (GString) number = gn_append_trimmed (g_string_new (NULL), seconds, decimals);

  return gn_format_with_unit (number->str, "s");
}

char *
gn_power_dup_range_text (double from_s, double to_s)
{
  g_autofree char *from = dup_moment (from_s, to_s - from_s);
  g_autofree char *to = dup_moment (to_s, to_s - from_s);

  return g_strdup_printf (_ ("%s to %s"), from, to);
}

char *
gn_power_dup_verdict (GnPowerResult *result)
{
  const GnPowerUse *use = &result->total;
  guint n_gpus = result->traces->len;
  gboolean are_gpus = gn_power_are_gpus (result->traces);
  g_autofree char *energy = gn_format_quantity (use->energy_j, "J", 0);
  g_autofree char *time = gn_format_quantity (use->time_s, "s", 0);
  g_autofree char *above = gn_format_quantity (use->above_idle_j, "J", 0);
  g_autofree char *idle = gn_format_quantity (use->idle_w, "W", 0);
  g_autofree char *uncovered = gn_format_quantity (use->uncovered_s, "s", 0);
  GString *text;

  if (isnan (use->energy_j))
    return NULL;

  text = g_string_new (NULL);
  if (n_gpus > 1)
    /* Translators: an energy, and then a time */
    gn_say (text,
            are_gpus ? ngettext ("%u GPU used %s in %s.", "%u GPUs used %s in %s.", n_gpus)
                     : ngettext ("%u device used %s in %s.", "%u devices used %s in %s.", n_gpus),
            n_gpus, energy, time);
  else
    /* Translators: an energy, and then a time */
    gn_say (text, are_gpus ? _ ("The GPU used %s in %s.") : _ ("The device used %s in %s."), energy,
            time);
  if (!isnan (use->above_idle_j))
    gn_say (text, _ ("That is %s above the idle power of %s."), above, idle);
  if (use->uncovered_s > 0)
    gn_say (text, _ ("The energy of %s in gaps is unknown, and not counted."), uncovered);
  return g_string_free (text, FALSE);
}

static const char *
name_cause (GnGapCause cause)
{
  static const char *const names[] = {
    [GN_GAP_NO_SAMPLES] = N_ ("no samples"),
    [GN_GAP_NO_READINGS] = N_ ("no readings"),
    [GN_GAP_CLOCK] = N_ ("the clock goes back, so its true length is unknown"),
    [GN_GAP_RESET] = N_ ("the counter resets or wraps"),
  };

  return _ (names[cause]);
}

void
gn_power_note_gaps (GnResult *result, GPtrArray *traces, double from_s, double to_s)
{
  g_autoptr (GArray) gaps = gn_power_merge_gaps (traces, from_s, to_s);
  g_autoptr (GString) list = g_string_new (NULL);
  guint n_more = gaps->len - MIN (gaps->len, MAX_NAMED_GAPS);

  for (guint i = 0; i < gaps->len - n_more; i++)
    {
      const GnPowerGap *gap = &g_array_index (gaps, GnPowerGap, i);
      g_autofree char *range = gn_power_dup_range_text (gap->from_s, gap->to_s);

      g_string_append_printf (list, "%s%s (%s)", i > 0 ? ", " : "", range, name_cause (gap->cause));
    }
  if (n_more > 0)
    g_string_append_printf (list, ngettext (" and %u more", " and %u more", n_more), n_more);
  if (gaps->len > 0)
    gn_result_add_note (result, ngettext ("Gap: %s.", "Gaps: %s.", gaps->len), list->str);
}

static void
note_idle (GnPowerResult *result, GnRequest *request)
{
  g_autoptr (GString) names = g_string_new (NULL);
  g_autofree char *text = NULL;
  guint n_unknown = 0;

  if (!isnan (gn_power_trace_get_summary (result->traces->pdata[0])->threshold_w))
    return;
  for (guint i = 0; i < result->traces->len; i++)
    if (isnan (result->uses[i].idle_w))
      {
        g_autofree char *name = gn_power_dup_gpu_name (result->traces->pdata[i]);

        g_string_append_printf (names, "%s%s", n_unknown++ > 0 ? ", " : "", name);
      }

  if (n_unknown == 0)
    {
      gn_result_add_note (request->result, _ ("The idle power is the log’s low plateau."));
      return;
    }
  text = n_unknown == result->traces->len
             ? g_strdup (_ ("The log has no low plateau, so the energy above idle needs the idle "
                            "power."))
             : g_strdup_printf (_ ("The log has no low plateau for %s, so the energy above idle "
                                   "needs the idle power."),
                                names->str);
  gn_request_advise (request, text, "--idle-watts W");
}

void
gn_power_add_notes (GnPowerResult *result, GnRequest *request)
{
  if (isnan (result->from_s))
    {
      gn_result_add_note (request->result,
                          _ ("The log has no times that Gnomon can read, so it gives no energy. "
                             "Record a time with each sample, as “nvidia-smi "
                             "--query-gpu=timestamp,index,power.draw”, “nvidia-smi dmon -o DT” and "
                             "“amd-smi monitor -w 1” do."));
      return;
    }
  gn_power_note_gaps (request->result, result->traces, result->from_s, result->to_s);
  if (isnan (result->total.energy_j))
    gn_result_add_note (request->result,
                        _ ("No time between two samples is measured, so there is no energy."));
  else
    note_idle (result, request);
}
