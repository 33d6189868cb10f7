#include "config.h"

#include "cli/gn-sides.h"

#include <glib/gi18n.h>

#include "analysis/compare/gn-repeats.h"
#include "cli/gn-console.h"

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

GnRun *
gn_make_side (GPtrArray *runs, const char *name, GnView *view, GError **error)
{
  g_autoptr (GnRunSet) set = gn_run_set_new (runs);
  g_autoptr (GPtrArray) lasts = NULL;
  g_autoptr (GPtrArray) repeats = NULL;

  for (guint i = 0; i < runs->len; i++)
    gn_run_set_pick (set, i, NULL);
  lasts = list_last_runs (set, view);
  if (lasts->len == 0)
    {
      g_set_error (error, GN_VIEW_ERROR, GN_VIEW_ERROR_NO_DATA, "%s: %s", name,
                   _ (GN_VIEW_GET_CLASS (view)->needs));
      return NULL;
    }

  repeats = list_repeats (lasts, view);
  return repeats->len > 1 ? group_folder (repeats, name, error) : g_object_ref (repeats->pdata[0]);
}
