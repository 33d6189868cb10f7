/* Undo, Redo, Back and Forward, and the toast that tells of an edit. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/figure/gn-figure-editor.h"
#include "app/gn-dialogs.h"
#include "app/gn-widgets.h"

static const char *const action_names[] = {
  [GN_HISTORY_UNDO] = "undo",
  [GN_HISTORY_REDO] = "redo",
  [GN_HISTORY_BACK] = "back",
  [GN_HISTORY_FORWARD] = "forward",
};

static void
toast_dismissed_cb (GnWindow *self, AdwToast *toast)
{
  if (self->edit_toast == toast)
    g_clear_weak_pointer (&self->edit_toast);
}

static void
dismiss_toast (GnWindow *self)
{
  if (self->edit_toast != NULL)
    adw_toast_dismiss (self->edit_toast);
}

/* There is one at most, since its button acts on the latest step. */
static void
show_toast (GnWindow *self, const char *text, const char *label, const char *action)
{
  gpointer in_front = self->figure_dialog != NULL ? (gpointer) self->figure_dialog : self;

  dismiss_toast (self);
  /* Its preview shows each edit, and it has buttons to undo them. */
  if (GN_IS_FIGURE_EDITOR (in_front))
    return;
  g_set_weak_pointer (&self->edit_toast, gn_show_toast_with_button (in_front, text, label, action));
  g_signal_connect_object (self->edit_toast, "dismissed", G_CALLBACK (toast_dismissed_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
edited_cb (GnWindow *self, const char *description)
{
  if (description != NULL)
    show_toast (self, description, _ ("Undo"), "win.undo");
  else
    dismiss_toast (self);
}

static void
take_step (GnWindow *self, GnHistoryStep step)
{
  GHashTable *read_at = gn_document_get_sources (self->document)->read_at;
  const char *description = gn_history_step (self->history, step);
  g_autofree char *text = NULL;

  if (description == NULL)
    return;
  self->may_discard = FALSE;
  if (read_at != gn_document_get_sources (self->document)->read_at)
    gn_window_watch (self);
  if (step == GN_HISTORY_REDO)
    {
      edited_cb (self, description);
      return;
    }
  /* Translators: what was done, such as “Reordered the runs” */
  text = g_strdup_printf (_ ("Undone: %s"), description);
  show_toast (self, text, _ ("Redo"), "win.redo");
}

static void
step_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  for (GnHistoryStep step = 0; step < GN_HISTORY_N_STEPS; step++)
    if (g_str_equal (g_action_get_name (G_ACTION (action)), action_names[step]))
      take_step (self, step);
}

static void
update_actions (GnWindow *self)
{
  for (GnHistoryStep step = 0; step < GN_HISTORY_N_STEPS; step++)
    gn_window_enable_action (self, action_names[step], gn_history_can_step (self->history, step));
  if (!gn_history_can_step (self->history, GN_HISTORY_UNDO) &&
      !gn_history_can_step (self->history, GN_HISTORY_REDO))
    dismiss_toast (self);
}

static void
pressed_cb (GnWindow *self, int n_press, double x, double y, GtkGesture *gesture)
{
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  take_step (self, button == GN_BUTTON_BACK ? GN_HISTORY_BACK : GN_HISTORY_FORWARD);
}

static void
listen_to_button (GnWindow *self, guint button)
{
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", button,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), click);
}

void
gn_window_init_history (GnWindow *self)
{
  for (GnHistoryStep step = 0; step < GN_HISTORY_N_STEPS; step++)
    g_action_map_add_action_entries (G_ACTION_MAP (self),
                                     &(GActionEntry){ action_names[step], step_cb }, 1, self);
  listen_to_button (self, GN_BUTTON_BACK);
  listen_to_button (self, GN_BUTTON_FORWARD);
  g_signal_connect_swapped (self->history, "changed", G_CALLBACK (update_actions), self);
  g_signal_connect_swapped (self->history, "edited", G_CALLBACK (edited_cb), self);
  update_actions (self);
}
