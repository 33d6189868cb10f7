#include "config.h"

#include "app/window/gn-session-analysis.h"

void
gn_session_save (GnSession *self, GnAnalysis *analysis)
{
  GPtrArray *inputs = gn_session_get_inputs (self);
  g_autoptr (GPtrArray) runs = g_ptr_array_new ();

  for (guint i = 0; i < inputs->len; i++)
    g_array_append_vals (analysis->inputs, &(GnSavedInput){ g_object_ref (inputs->pdata[i]) }, 1);
  analysis->load_options = gn_options_save (GN_OPTIONS (gn_session_get_load_options (self)));

  for (guint number = 0; number < gn_session_get_n_opened_runs (self); number++)
    g_ptr_array_add (runs, gn_session_get_opened_run (self, number));
  for (guint i = 0; i < gn_session_get_n_runs (self); i++)
    {
      const GnRunEntry *entry = gn_session_get_entry (self, i);
      GArray *repeats = gn_session_get_repeats (self, entry->number);
      GnSavedRun *run = gn_analysis_add_run (analysis, runs, entry->number);

      run->label = entry->is_renamed ? g_strdup (entry->label) : NULL;
      run->is_ticked = gn_session_is_ticked (self, entry->number);
      run->is_current = gn_session_get_current (self) == entry->number;
      run->is_baseline = gn_session_get_baseline (self) == entry->number;
      run->group = repeats != NULL ? i + 1 : 0;
      for (guint j = 1; repeats != NULL && j < repeats->len; j++)
        {
          run = gn_analysis_add_run (analysis, runs, g_array_index (repeats, guint, j));
          run->is_ticked = TRUE;
          run->group = i + 1;
        }
    }
}

void
gn_session_restore (GnSession *self, const GnAnalysis *analysis)
{
  guint position = 0;

  for (guint i = 0; i < analysis->runs->len; i++)
    {
      const GnSavedRun *run = &g_array_index (analysis->runs, GnSavedRun, i);

      if (run->number == GN_NONE)
        continue;
      if (gn_session_get_position (self, run->number) != position)
        gn_session_move (self, run->number, position);
      position++;
      if (run->label != NULL)
        gn_session_rename (self, run->number, run->label);
      gn_session_set_ticked (self, run->number, run->is_ticked);
      if (run->is_current)
        gn_session_set_current (self, run->number);
      if (run->is_baseline)
        gn_session_set_baseline (self, run->number);
    }

  /* Repeats that have changed so that they no longer go together stay apart. */
  for (guint i = 0; i < analysis->runs->len; i++)
    {
      g_autoptr (GArray) repeats = gn_analysis_list_repeats (analysis, i);

      if (repeats->len > 1 && gn_analysis_find_leader (analysis, i) == i)
        gn_session_group (self, repeats, NULL);
    }
}
