#include "config.h"

#include "cli/gn-saved-work.h"

#include "views/gn-views.h"

static void
restore_views (GnView *view, const GnAnalysis *analysis)
{
  g_autoptr (GPtrArray) peers = gn_views_list ();

  gn_view_restore (view, analysis);
  for (guint i = 0; i < peers->len; i++)
    {
      gn_view_restore (peers->pdata[i], analysis);
      gn_options_take_premises (GN_OPTIONS (view), peers->pdata[i]);
    }
  gn_view_set_peers (view, peers);
}

static void
add_repeats (GnOptions *common, const GnAnalysis *analysis, guint index)
{
  g_autoptr (GArray) numbers = gn_analysis_list_repeats (analysis, index);
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < numbers->len; i++)
    g_string_append_printf (list, "%s%u", i > 0 ? "," : "", g_array_index (numbers, guint, i));
  if (numbers->len > 1)
    gn_options_parse (common, "repeats", list->str, NULL);
}

/* Leaves, of @saved (element-type GnSavedRun), the two that the window compares. */
static void
keep_pair (GPtrArray *saved, GnView *view, GPtrArray *runs)
{
  g_autoptr (GnRunSet) set = gn_run_set_new (runs);
  g_autofree gpointer *by_number = g_new0 (gpointer, runs->len);
  guint current = GN_NONE;
  GnPair pair;

  for (guint i = 0; i < saved->len; i++)
    {
      const GnSavedRun *run = saved->pdata[i];

      by_number[run->number] = saved->pdata[i];
      gn_run_set_pick (set, run->number, NULL);
      if (run->is_baseline)
        gn_run_set_set_baseline (set, run->number);
      if (run->is_current)
        current = run->number;
    }
  if (!gn_view_find_pair (view, set, current, &pair))
    return;

  g_ptr_array_set_size (saved, 0);
  g_ptr_array_add (saved, by_number[pair.base->number]);
  g_ptr_array_add (saved, by_number[pair.other->number]);
}

static void
set_number (GnOptions *options, const char *name, guint number)
{
  g_autofree char *text = g_strdup_printf ("%u", number);

  gn_options_parse (options, name, text, NULL);
}

static gboolean
is_picked (const GnSavedRun *run, GnViewClass *view)
{
  return view->two_runs || (view->one_run ? run->is_current : run->is_ticked);
}

void
gn_command_line_take_defaults (GnCommandLine *line, const GnOpened *opened)
{
  const GnAnalysis *analysis = opened->analysis;
  GnOptions *common = GN_OPTIONS (line->common);
  gboolean has_labels = gn_options_is_set (common, "label");
  gboolean has_repeats = gn_options_is_set (common, "repeats");
  g_autoptr (GPtrArray) picked = g_ptr_array_new ();

  restore_views (line->view, analysis);
  for (guint i = 0; i < analysis->runs->len; i++)
    {
      GnSavedRun *run = &g_array_index (analysis->runs, GnSavedRun, i);

      if (run->number == GN_NONE || gn_analysis_find_leader (analysis, i) != i)
        continue;
      if (!has_repeats)
        add_repeats (common, analysis, i);
      if (is_picked (run, GN_VIEW_GET_CLASS (line->view)))
        g_ptr_array_add (picked, run);
      if (run->is_current && !gn_options_is_set (common, "select"))
        set_number (common, "select", run->number);
    }
  if (has_repeats || gn_options_is_set (common, "run") || gn_options_is_set (common, "only-last"))
    return;
  if (GN_VIEW_GET_CLASS (line->view)->two_runs && !gn_options_is_set (common, "baseline"))
    keep_pair (picked, line->view, opened->runs);

  for (guint i = 0; i < picked->len; i++)
    {
      const GnSavedRun *run = picked->pdata[i];

      set_number (common, "run", run->number);
      if (!has_labels)
        gn_options_parse (common, "label", run->label != NULL ? run->label : "", NULL);
      if (run->is_baseline && !gn_options_is_set (common, "baseline"))
        set_number (common, "baseline", run->number);
    }
}
