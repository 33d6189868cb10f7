#include "config.h"

#include "cli/gn-picking.h"

#include <glib/gi18n.h>

#include "analysis/compare/gn-run-order.h"
#include "cli/gn-console.h"
#include "cli/gn-grouping.h"
#include "model/gn-ranges.h"

static gboolean
expand_range (GnRange range, guint n_runs, GArray *numbers, GError **error)
{
  guint highest = MIN (MAX (range.first, range.last), G_MAXUINT), number = range.first;

  if (highest >= n_runs)
    {
      if (n_runs == 1)
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     _ ("There is no run %u: the only one is run 0"), highest);
      else
        g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                     _ ("There is no run %u: the runs are numbered 0 to %u"), highest, n_runs - 1);
      return FALSE;
    }

  g_array_append_val (numbers, number);
  while (number != range.last)
    {
      number += number < range.last ? 1 : -1;
      g_array_append_val (numbers, number);
    }
  return TRUE;
}

/* Returns: (transfer full) (nullable) (element-type guint): the runs that the options leave */
static GArray *
list_numbers (GnCommonOptions *self, GnRunSet *set, const gboolean *is_grouped, GError **error)
{
  g_autoptr (GArray) ranges = gn_ranges_new ();
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  GnRange all = { 0, gn_run_set_get_n_open (set) - 1 };

  for (const char *const *item = gn_options_get_list (self, "run"); *item != NULL; item++)
    gn_ranges_parse (ranges, *item);
  if (ranges->len == 0)
    g_array_append_val (ranges, all);
  for (guint i = 0; i < ranges->len; i++)
    if (!expand_range (g_array_index (ranges, GnRange, i), all.last + 1, numbers, error))
      return NULL;

  for (guint i = numbers->len; i-- > 0;)
    if (is_grouped[g_array_index (numbers, guint, i)])
      g_array_remove_index (numbers, i);
  if (numbers->len == 0)
    {
      g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                           _ ("--run picks only repeats; a group has the number of its first"));
      return NULL;
    }

  for (guint i = numbers->len; i-- > 0 && gn_options_get_flag (self, "only-last");)
    if (!gn_run_set_is_last_of_source (set, g_array_index (numbers, guint, i)))
      g_array_remove_index (numbers, i);
  if (gn_options_get_choice (self, "sort") != GN_RUN_ORDER_OPENED)
    gn_sort_runs (numbers, set, gn_options_get_choice (self, "sort"));
  if (numbers->len > 0)
    return g_steal_pointer (&numbers);

  g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("--only-last leaves none of the runs that --run picks"));
  return NULL;
}

/* Returns: (transfer full): @set with only its default run picked */
static GnRunSet *
narrow_to_default (GnRunSet *set, GnView *view, const char *only_label)
{
  const GnRunEntry *entry = gn_view_find_default_run (view, set);
  guint n_others = gn_run_set_get_n_picked (set) - 1;

  if (entry == NULL || n_others == 0)
    return g_object_ref (set);

  gn_console_say (
      GN_MESSAGE_NOTE,
      ngettext ("Showing run %u. There is %u other: list it with “info”, pick it with --run.",
                "Showing run %u. There are %u others: list them with “info”, pick with --run.",
                n_others),
      entry->number, n_others);
  if (only_label != NULL)
    return gn_run_set_narrow (
        set, &(GnRunEntry){ entry->run, entry->number, (char *) only_label, TRUE });
  return gn_run_set_narrow (set, entry);
}

/* Returns: (transfer full) (nullable): by number, whether a run is now a later repeat of a group */
static gboolean *
group_repeats (GnCommonOptions *self, GPtrArray *runs, GError **error)
{
  g_autofree gboolean *is_grouped = g_new0 (gboolean, runs->len);

  for (const char *const *item = gn_options_get_list (self, "repeats"); *item != NULL; item++)
    {
      g_autoptr (GArray) ranges = gn_ranges_new ();
      g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));

      gn_ranges_parse (ranges, *item);
      for (guint i = 0; i < ranges->len; i++)
        if (!expand_range (g_array_index (ranges, GnRange, i), runs->len, numbers, error))
          return NULL;
      if (numbers->len > 0 && !gn_group_runs (runs, numbers, is_grouped, error))
        return NULL;
    }
  return g_steal_pointer (&is_grouped);
}

static gboolean
mark_baseline (GnCommonOptions *self, GnRunSet *set, GError **error)
{
  guint number = gn_options_get_integer (self, "baseline", GN_NONE);
  gboolean is_valid = number == GN_NONE;

  for (guint i = 0; i < gn_run_set_get_n_picked (set); i++)
    is_valid |= gn_run_set_get_picked (set, i)->number == number;
  if (is_valid)
    gn_run_set_set_baseline (set, number);
  else
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--baseline cannot be %u: that is none of the picked runs"), number);
  return is_valid;
}

static gboolean
select_run (GnCommonOptions *self, GnRunSet *set, GError **error)
{
  guint number = gn_options_get_integer (self, "select", GN_NONE);
  g_autoptr (GArray) checked = g_array_new (FALSE, FALSE, sizeof (guint));
  const char *label = NULL;

  if (number == GN_NONE)
    return TRUE;
  if (!expand_range ((GnRange){ number, number }, gn_run_set_get_n_open (set), checked, error))
    return FALSE;

  for (guint i = 0; i < gn_run_set_get_n_picked (set); i++)
    if (gn_run_set_get_picked (set, i)->number == number &&
        gn_run_set_get_picked (set, i)->is_renamed)
      label = gn_run_set_get_picked (set, i)->label;
  gn_run_set_select (set, number, label);
  return TRUE;
}

GnRunSet *
gn_pick_runs (GnCommonOptions *self, GPtrArray *runs, GnView *view, GError **error)
{
  g_autofree gboolean *is_grouped = group_repeats (self, runs, error);
  g_autoptr (GnRunSet) set = gn_run_set_new (runs);
  g_autoptr (GArray) numbers =
      is_grouped != NULL ? list_numbers (self, set, is_grouped, error) : NULL;
  const char *const *labels = gn_options_get_list (self, "label");
  guint n_labels = g_strv_length ((char **) labels);

  if (numbers == NULL)
    return NULL;
  if (n_labels > numbers->len)
    {
      g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                   _ ("There are more labels (%u) than runs (%u)"), n_labels, numbers->len);
      return NULL;
    }

  for (guint i = 0; i < numbers->len; i++)
    gn_run_set_pick (set, g_array_index (numbers, guint, i), i < n_labels ? labels[i] : NULL);
  if (!mark_baseline (self, set, error) || !select_run (self, set, error))
    return NULL;

  /* A single label is meant for the run that is shown, whichever that turns out to be. */
  if (GN_VIEW_GET_CLASS (view)->one_run && !gn_options_is_set (GN_OPTIONS (self), "run"))
    return narrow_to_default (set, view, n_labels == 1 ? labels[0] : NULL);
  return g_steal_pointer (&set);
}
