#include "config.h"

#include "cli/gn-grouping.h"

#include <glib/gi18n.h>

#include "analysis/compare/gn-repeats.h"
#include "cli/gn-console.h"

gboolean
gn_group_runs (GPtrArray *runs, GArray *numbers, gboolean *is_grouped, GError **error)
{
  g_autoptr (GPtrArray) repeats = g_ptr_array_new ();
  guint first = g_array_index (numbers, guint, 0);
  GnRun *group;

  for (guint i = 0; i < numbers->len; i++)
    {
      guint number = g_array_index (numbers, guint, i);

      if (is_grouped[number])
        {
          g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                       _ ("--repeats names run %u twice"), number);
          return FALSE;
        }
      is_grouped[number] = TRUE;
      g_ptr_array_add (repeats, runs->pdata[number]);
    }
  is_grouped[first] = FALSE;
  if (repeats->len < 2)
    return TRUE;

  group = gn_repeats_group (repeats, error);
  if (group == NULL)
    return FALSE;
  g_object_unref (runs->pdata[first]);
  runs->pdata[first] = group;
  return TRUE;
}

/* Returns: (transfer container) (element-type GnRunEntry): for each file, the run that it stands
 * for */
static GPtrArray *
list_last_runs (GnRunSet *set, GnView *view)
{
  g_autoptr (GPtrArray) entries = gn_view_list_supported (view, set);
  GPtrArray *lasts = g_ptr_array_new ();

  for (guint i = 0; i < entries->len; i++)
    {
      const GnRunEntry *entry = entries->pdata[i];
      const GnRunEntry *previous = lasts->len > 0 ? lasts->pdata[lasts->len - 1] : NULL;

      if (previous == NULL ||
          !g_str_equal (gn_run_get_source (previous->run), gn_run_get_source (entry->run)))
        g_ptr_array_add (lasts, (gpointer) entry);
      else if (GN_VIEW_GET_CLASS (view)->judges || gn_run_is_complete (entry->run) ||
               !gn_run_is_complete (previous->run))
        lasts->pdata[lasts->len - 1] = (gpointer) entry;
    }
  if (lasts->len < entries->len)
    gn_console_say (GN_MESSAGE_NOTE, _ ("Of several runs in one file, the last is taken. Pick "
                                        "others with --run, or average them with --repeats."));
  return lasts;
}

/* Returns: (transfer container) (element-type GnRun) */
static GPtrArray *
list_repeats (GPtrArray *entries, GnView *view)
{
  GPtrArray *repeats = g_ptr_array_new ();
  gboolean has_complete = FALSE;

  for (guint i = 0; i < entries->len; i++)
    has_complete |= gn_run_is_complete (((const GnRunEntry *) entries->pdata[i])->run);
  for (guint i = 0; i < entries->len; i++)
    {
      const GnRunEntry *entry = entries->pdata[i];

      if (GN_VIEW_GET_CLASS (view)->judges || gn_run_is_complete (entry->run) || !has_complete)
        g_ptr_array_add (repeats, entry->run);
      else
        gn_console_say (GN_MESSAGE_NOTE, _ ("“%s” is left out: it is unfinished."), entry->label);
    }
  return repeats;
}

/* Returns: (transfer full) (nullable) */
static GnRun *
group_folder (GPtrArray *repeats, const char *name, GError **error)
{
  g_autofree char *shown = g_filename_display_name (name);
  g_autofree char *title = g_strdup_printf (_ ("%s, mean of %u"), shown, repeats->len);
  GnRun *group = gn_repeats_group (repeats, error);

  if (group != NULL)
    gn_run_set_title (group, title);
  else
    g_prefix_error (error, "%s: ", shown);
  return group;
}

gboolean
gn_make_side (GnOpened *opened, const char *name, GnView *view, GError **error)
{
  g_autoptr (GnRunSet) set = gn_run_set_new (opened->runs);
  g_autoptr (GPtrArray) lasts = NULL;
  g_autoptr (GPtrArray) repeats = NULL;
  GnRun *side;

  for (guint i = 0; i < opened->runs->len; i++)
    gn_run_set_pick (set, i, NULL);
  lasts = list_last_runs (set, view);
  if (lasts->len == 0)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, "%s: %s", name,
                   _ (GN_VIEW_GET_CLASS (view)->needs));
      return FALSE;
    }

  repeats = list_repeats (lasts, view);
  side = repeats->len > 1 ? group_folder (repeats, name, error) : g_object_ref (repeats->pdata[0]);
  if (side == NULL)
    return FALSE;
  g_ptr_array_set_size (opened->runs, 0);
  g_ptr_array_add (opened->runs, side);
  return TRUE;
}
