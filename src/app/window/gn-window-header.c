/* What the header says of the work, and whether the sidebar is there to say the rest. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-settings.h"
#include "app/window/gn-places.h"
#include "model/gn-text.h"

/* Returns: (transfer full) (nullable): the folder that holds all of several @inputs */
static GFile *
find_folder (GPtrArray *inputs)
{
  g_autoptr (GFile) folder = inputs->len > 1 ? g_file_get_parent (inputs->pdata[0]) : NULL;

  for (guint i = 1; folder != NULL && i < inputs->len; i++)
    if (!g_file_has_parent (inputs->pdata[i], folder))
      return NULL;
  return g_steal_pointer (&folder);
}

char *
gn_window_dup_name (GnWindow *self)
{
  GPtrArray *inputs = gn_document_get_sources (self->document)->inputs;
  g_autoptr (GFile) folder = find_folder (inputs);
  g_autoptr (GPtrArray) whole = g_ptr_array_new ();

  if (self->analysis == NULL && folder == NULL)
    return inputs->len > 0 ? gn_places_name_inputs (inputs) : NULL;
  g_ptr_array_add (whole, self->analysis != NULL ? self->analysis : folder);
  return gn_places_name_inputs (whole);
}

/* A page of one run shows another than the selected one, where that has nothing for it.
 * Returns: (transfer full) (nullable): the runs that the page on screen is about */
static char *
name_shown_runs (GnWindow *self)
{
  GnView *view = gn_document_get_shown (self->document);
  guint n_runs = gn_document_get_n_runs (self->document), n_picked;
  g_autoptr (GnRunSet) runs = NULL;

  if (n_runs == 1)
    return gn_text_printable (gn_document_get_entry (self->document, 0)->label);
  if (n_runs == 0 || view == NULL)
    return NULL;

  runs = gn_document_pick_runs (self->document, view);
  n_picked = gn_run_set_get_n_picked (runs);
  if (n_picked == 1)
    return gn_text_printable (gn_run_set_get_picked (runs, 0)->label);
  if (n_picked == n_runs)
    return g_strdup_printf (ngettext ("%u run", "%u runs", n_runs), n_runs);
  return g_strdup_printf (ngettext ("%u of %u run", "%u of %u runs", n_runs), n_picked, n_runs);
}

static gboolean
has_warnings (GnWindow *self)
{
  const GnRunEntry *current =
      gn_document_find_entry (self->document, gn_document_get_current (self->document));

  return gn_document_get_sources (self->document)->broken->len > 0 ||
         (current != NULL &&
          (gn_run_get_warnings (current->run)->len > 0 || !gn_run_is_complete (current->run)));
}

static void
update_runs (GnWindow *self)
{
  g_autofree char *runs = name_shown_runs (self);

  gtk_label_set_text (self->run_label, runs != NULL ? runs : "");
  gtk_widget_set_visible (GTK_WIDGET (self->run_label),
                          runs != NULL &&
                              !g_str_equal (runs, gtk_label_get_text (self->name_label)));
  gtk_widget_set_visible (self->warning_button, !self->wants_sidebar && has_warnings (self));
}

static void
update_name (GnWindow *self)
{
  g_autofree char *name = gn_window_dup_name (self);
  gboolean is_modified = gn_history_is_modified (self->history);
  g_autofree char *title =
      name != NULL ? g_strconcat (is_modified ? "• " : "", name, NULL) : g_strdup (_ ("Gnomon"));

  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) == 0)
    return;
  gtk_window_set_title (GTK_WINDOW (self), title);
  gtk_label_set_text (self->name_label, name != NULL ? name : "");
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->name_label), name);
  gtk_widget_set_visible (self->modified_mark, is_modified);
  update_runs (self);
}

static void
arrange_sidebar (GnWindow *self)
{
  adw_flap_set_reveal_flap (self->flap, self->wants_sidebar && !adw_flap_get_folded (self->flap));
}

/* A list of one run is not worth its room. It does not fold under the hand that removes runs. */
static void
runs_changed_cb (GnWindow *self)
{
  guint n_runs = gn_document_get_n_runs (self->document);

  if (self->n_runs == 0 || (self->n_runs == 1 && n_runs > 1 && !self->wants_sidebar))
    {
      self->wants_sidebar =
          n_runs != 1 && g_settings_get_boolean (gn_settings_get (), "show-sidebar");
      arrange_sidebar (self);
    }
  self->n_runs = n_runs;
  update_runs (self);
}

static void
replaced_cb (GnWindow *self)
{
  self->n_runs = 0;
}

/* What the user does in a window too narrow for the list, or with one run, is no preference. The
 * flap folds while it is allocated, which is also too late to change the header. */
static void
revealed_cb (GnWindow *self)
{
  if (adw_flap_get_folded (self->flap) ||
      adw_flap_get_reveal_flap (self->flap) == self->wants_sidebar)
    return;
  self->wants_sidebar = !self->wants_sidebar;
  if (self->n_runs > 1)
    g_settings_set_boolean (gn_settings_get (), "show-sidebar", self->wants_sidebar);
  update_runs (self);
}

void
gn_window_init_header (GnWindow *self)
{
  static const char *const signals[] = { "ticks-changed", "current-changed", "shown-changed" };
  g_autoptr (GPropertyAction) show_sidebar =
      g_property_action_new ("show-sidebar", self->flap, "reveal-flap");

  g_action_map_add_action (G_ACTION_MAP (self), G_ACTION (show_sidebar));
  for (gsize i = 0; i < G_N_ELEMENTS (signals); i++)
    g_signal_connect_swapped (self->document, signals[i], G_CALLBACK (update_runs), self);
  g_signal_connect_swapped (self->document, "replaced", G_CALLBACK (replaced_cb), self);
  g_signal_connect_swapped (self->document, "runs-changed", G_CALLBACK (runs_changed_cb), self);
  g_signal_connect_swapped (self->history, "changed", G_CALLBACK (update_name), self);
  runs_changed_cb (self);
  g_signal_connect_swapped (self->flap, "notify::folded", G_CALLBACK (arrange_sidebar), self);
  g_signal_connect_swapped (self->flap, "notify::reveal-flap", G_CALLBACK (revealed_cb), self);
  update_name (self);
}
