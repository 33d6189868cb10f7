#include "config.h"

#include "cli/gn-picking.h"

#include <glib/gi18n.h>

#include "analysis/compare/gn-find-repeats.h"
#include "analysis/compare/gn-repeats.h"
#include "cli/gn-console.h"
#include "model/gn-ranges.h"

static gboolean
expand_range (GnRange range, guint n_runs, GArray *numbers, GError **error)
{
  guint highest = MIN (MAX (range.first, range.last), G_MAXUINT), number = range.first;

  if (highest >= n_runs)
    {
      if (n_runs == 1)
        gn_refuse_value (error, _ ("There is no run %u: the only one is run 0"), highest);
      else
        gn_refuse_value (error, _ ("There is no run %u: the runs are numbered 0 to %u"), highest,
                         n_runs - 1);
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

static gboolean
document_has_groups (GnDocument *document)
{
  for (guint i = 0; i < gn_document_get_n_runs (document); i++)
    if (gn_document_is_group (document, gn_document_get_entry (document, i)->id))
      return TRUE;
  return FALSE;
}

/* Returns: (transfer full) (nullable) (element-type guint): the runs that the options leave */
static GArray *
list_numbers (GnCommonOptions *self, GnDocument *document, GError **error)
{
  g_autoptr (GArray) ranges = gn_ranges_new ();
  g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));
  GnRunSet *set = gn_document_get_runs (document);
  GnRange all = { 0, gn_run_set_get_n_open (set) - 1 };

  for (const char *const *item = gn_options_get_list (self, "run"); *item != NULL; item++)
    gn_ranges_parse (ranges, *item);
  if (ranges->len == 0)
    g_array_append_val (ranges, all);
  for (guint i = 0; i < ranges->len; i++)
    if (!expand_range (g_array_index (ranges, GnRange, i), all.last + 1, numbers, error))
      return NULL;

  for (guint i = numbers->len; i-- > 0;)
    if (gn_document_find_entry (
            document, gn_document_get_id (document, g_array_index (numbers, guint, i))) == NULL)
      g_array_remove_index (numbers, i);
  if (numbers->len == 0)
    {
      gn_refuse_value (error,
                       document_has_groups (document)
                           ? _ ("--run picks only repeats; a group has the number of its first")
                           : _ ("--run picks only runs that were removed from the analysis"));
      return NULL;
    }

  for (guint i = numbers->len; i-- > 0 && gn_options_get_flag (self, "only-last");)
    if (!gn_run_set_is_last_of_source (set, g_array_index (numbers, guint, i)))
      g_array_remove_index (numbers, i);
  if (gn_options_get_choice (self, "sort") != GN_RUN_ORDER_OPENED)
    gn_sort_runs (numbers, set, gn_options_get_choice (self, "sort"));
  if (numbers->len > 0)
    return g_steal_pointer (&numbers);

  gn_refuse_value (error, _ ("--only-last leaves none of the runs that --run picks"));
  return NULL;
}

/* Returns: (transfer full): @set with only its default run picked */
static GnRunSet *
narrow_to_default (GnRunSet *set, GnView *view, const char *only_label)
{
  const GnRunEntry *entry = gn_view_find_default_run (view, set);
  g_autoptr (GPtrArray) supported = gn_view_list_supported (view, set);
  guint n_others = supported->len - 1;

  if (entry == NULL || gn_run_set_get_n_picked (set) == 1)
    return g_object_ref (set);

  if (n_others > 0)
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

static gboolean
group_runs (GnDocument *document, GArray *numbers, GError **error)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  g_autoptr (GnRun) mean = NULL;

  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = g_array_index (numbers, guint, i);
      const GnRunEntry *entry =
          gn_document_find_entry (document, gn_document_get_id (document, number));

      if (entry == NULL || !g_hash_table_add (seen, entry->run))
        return gn_refuse_value (error, _ ("--repeats names run %u twice"), number);
      g_ptr_array_add (runs, entry->run);
    }
  if (runs->len < 2)
    return TRUE;
  mean = gn_repeats_group (runs, error);
  return mean != NULL && gn_document_add_group (document, mean);
}

static void
say_grouped (GnRunSet *open, GnRun *group)
{
  g_autoptr (GPtrArray) repeats = gn_run_list_members (group);
  g_autoptr (GString) numbers = g_string_new (NULL);

  for (guint number = 0; number < gn_run_set_get_n_open (open); number++)
    if (g_ptr_array_find (repeats, gn_run_set_get_open (open, number)->run, NULL))
      g_string_append_printf (numbers, "%s%u", numbers->len > 0 ? "," : "", number);
  /* Translators: the numbers of some runs, and the title of their group */
  gn_console_say (GN_MESSAGE_NOTE, _ ("Runs %s are taken for repeats: “%s”."), numbers->str,
                  gn_run_get_title (group));
}

static void
group_all_repeats (GnDocument *document)
{
  g_autoptr (GnRunSet) open = gn_document_new_run_set (document);
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();
  g_autoptr (GPtrArray) groups = NULL;

  for (guint i = 0; i < gn_document_get_n_runs (document); i++)
    g_ptr_array_add (runs, gn_document_get_entry (document, i)->run);
  groups = gn_repeats_find_groups (runs);
  for (guint i = 0; i < groups->len; i++)
    if (gn_document_add_group (document, groups->pdata[i]))
      say_grouped (open, groups->pdata[i]);
  if (groups->len == 0)
    gn_console_say (GN_MESSAGE_NOTE,
                    _ ("No repeats were found. They must have one configuration, and paths that "
                       "differ only in a count, such as run1 and run2. Name others, as in "
                       "--repeats 0-4."));
}

static gboolean
group_repeats (GnCommonOptions *self, GnDocument *document, GError **error)
{
  guint n_runs = gn_document_get_sources (document)->runs->len;

  for (const char *const *item = gn_options_get_list (self, "repeats"); *item != NULL; item++)
    {
      g_autoptr (GArray) ranges = gn_ranges_new ();
      g_autoptr (GArray) numbers = g_array_new (FALSE, FALSE, sizeof (guint));

      if (g_str_equal (*item, GN_REPEATS_AUTO))
        continue;
      gn_ranges_parse (ranges, *item);
      for (guint i = 0; i < ranges->len; i++)
        if (!expand_range (g_array_index (ranges, GnRange, i), n_runs, numbers, error))
          return FALSE;
      if (!group_runs (document, numbers, error))
        return FALSE;
    }
  if (g_strv_contains (gn_options_get_list (self, "repeats"), GN_REPEATS_AUTO))
    group_all_repeats (document);
  return TRUE;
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
    gn_refuse_value (error, _ ("--baseline cannot be %u: that is none of the picked runs"), number);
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
gn_pick_runs (GnCommonOptions *self, GnDocument *document, GnView *view, GError **error)
{
  g_autoptr (GArray) numbers =
      group_repeats (self, document, error) ? list_numbers (self, document, error) : NULL;
  g_autoptr (GnRunSet) set = gn_document_new_run_set (document);
  const char *const *labels = gn_options_get_list (self, "label");
  guint n_labels = g_strv_length ((char **) labels);

  if (numbers == NULL)
    return NULL;
  if (n_labels > numbers->len)
    {
      gn_refuse_value (error, _ ("There are more labels (%u) than runs (%u)"), n_labels,
                       numbers->len);
      return NULL;
    }

  for (guint i = 0; i < numbers->len; i++)
    gn_run_set_pick (set, g_array_index (numbers, guint, i), i < n_labels ? labels[i] : NULL);
  if (!mark_baseline (self, set, error) || !select_run (self, set, error))
    return NULL;

  /* A single label is meant for the run that is shown, whichever that turns out to be. */
  if (gn_view_shows_one_run (view) && !gn_options_is_set (GN_OPTIONS (self), "run"))
    return narrow_to_default (set, view, n_labels == 1 ? labels[0] : NULL);
  return g_steal_pointer (&set);
}

static void
set_number (GnOptions *options, const char *name, guint number)
{
  g_autofree char *text = g_strdup_printf ("%u", number);

  gn_options_parse (options, name, text, NULL);
}

/* Sets --run, --label and --baseline to what the window would pick of @document. */
static void
take_picks (GnOptions *options, GnView *view, GnDocument *document)
{
  gboolean has_labels = gn_options_is_set (options, "label");
  gboolean has_baseline = gn_options_is_set (options, "baseline");
  g_autoptr (GnRunSet) set = GN_VIEW_GET_CLASS (view)->two_runs && has_baseline
                                 ? g_object_ref (gn_document_get_runs (document))
                                 : gn_document_pick_runs (document, view);

  for (guint i = 0; i < gn_run_set_get_n_picked (set); i++)
    {
      const GnRunEntry *entry = gn_run_set_get_picked (set, i);

      /* Any other run is left to be picked as usual, with a note. */
      if (gn_view_shows_one_run (view) && entry->id != gn_document_get_current (document))
        continue;
      set_number (options, "run", entry->number);
      if (!has_labels)
        gn_options_parse (options, "label", entry->is_renamed ? entry->label : "", NULL);
      if (!has_baseline && entry->id == gn_document_get_baseline (document))
        set_number (options, "baseline", entry->number);
    }
}

void
gn_follow_analysis (GnCommonOptions *self, GnView *view, GnLoad *load)
{
  GnOptions *options = GN_OPTIONS (self);
  GnDocument *document = load->document;
  GPtrArray *views = gn_document_get_views (document);
  const GnRunEntry *current = gn_document_find_entry (document, gn_document_get_current (document));
  g_autoptr (GnDocument) saved = gn_document_copy (document);

  gn_options_take_defaults (GN_OPTIONS (view),
                            GN_OPTIONS (gn_view_find (views, gn_view_get_id (view))));
  for (guint i = 0; i < views->len; i++)
    gn_options_take_premises (GN_OPTIONS (view), views->pdata[i]);
  gn_view_set_peers (view, views);
  if (current != NULL && !gn_options_is_set (options, "select"))
    set_number (options, "select", current->number);

  /* A script's figure must not change because a run has appeared in a folder. */
  gn_document_unlist (saved, load->added);
  if (gn_options_is_set (options, "repeats"))
    for (guint i = 0; i < gn_document_get_n_runs (document); i++)
      gn_document_ungroup (document, gn_document_get_entry (document, i)->id);
  else if (!gn_options_is_set (options, "run") && !gn_options_is_set (options, "only-last"))
    take_picks (options, view, saved);
}
