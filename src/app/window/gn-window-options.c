/* Asks for what a profile does not say, and reads it again with the answer. */

#include "config.h"

#include "app/window/gn-window-private.h"

#include <glib/gi18n.h>

#include "app/gn-dialogs.h"
#include "app/gn-settings.h"
#include "app/options/gn-columns-form.h"
#include "app/options/gn-options-form.h"
#include "model/energy/gn-sweep.h"
#include "model/gn-text.h"
#include "model/gpu/gn-workload.h"

#define MAX_CAUSES 3

#define DIALOG_FRAME_HEIGHT 200 /* of a heading, two lines of text and the buttons */

/* What is read once a dialog has been answered. */
typedef struct
{
  GnWindow *window;
  GnLoadRequest *request;
} Retry;

static void
retry_free (gpointer data, GClosure *closure)
{
  Retry *self = data;

  gn_load_request_free (self->request);
  g_free (self);
}

/* @request: (transfer full) */
static Retry *
retry_new (GnWindow *window, GnLoadRequest *request)
{
  Retry retry = { window, request };

  return g_memdup2 (&retry, sizeof retry);
}

/* @retry: (transfer full) */
static void
connect_retry (AdwMessageDialog *dialog, GCallback callback, Retry *retry)
{
  GClosure *closure = g_cclosure_new_swap (callback, retry, retry_free);

  g_object_watch_closure (G_OBJECT (retry->window), closure);
  g_signal_connect_closure (dialog, "response::read", closure, FALSE);
}

static void
options_chosen_cb (Retry *retry, const char *response, AdwMessageDialog *dialog)
{
  if (!gn_options_form_commit (GN_OPTIONS_FORM (adw_message_dialog_get_extra_child (dialog))))
    {
      gn_show_toast (retry->window, _ ("A value was not valid, so nothing was changed"));
      return;
    }
  gn_settings_save_load_options (retry->request->options);
  gn_window_load (retry->window, gn_load_request_retry (retry->request));
}

/* @retry: (transfer full). @names: (nullable): the options to show */
static void
ask_options (Retry *retry, const char *heading, const char *body, const char *const *names)
{
  GnOptionsForm *form = g_object_new (GN_TYPE_OPTIONS_FORM, "halign", GTK_ALIGN_CENTER, NULL);
  AdwMessageDialog *dialog;

  gn_options_form_add (form, GN_OPTIONS (retry->request->options), names);
  dialog = gn_ask (retry->window, heading, GTK_WIDGET (form), "read", _ ("_Read Again"));
  adw_message_dialog_set_body (dialog, body);
  connect_retry (dialog, G_CALLBACK (options_chosen_cb), retry);
}

static void
ask (GnWindow *self, const char *heading, const char *body, const char *const *names)
{
  GnLoadOptions *options = gn_document_get_sources (self->document)->options;

  ask_options (retry_new (self, gn_load_request_new (GN_LOAD_AGAIN, NULL, options)), heading, body,
               names);
}

void
gn_window_ask_encoding (GnWindow *self, GnOpened *opened)
{
  static const char *const names[] = { "encoding", NULL };
  GPtrArray *causes = opened->errors->len > 0 ? opened->errors : opened->broken;
  g_autoptr (GString) body = g_string_new (NULL);
  gboolean is_beside = self->request->mode == GN_LOAD_BESIDE;
  Retry *retry = retry_new (self, gn_load_request_retry (self->request));

  /* A document has one encoding. Were only the new files read with it, the open ones would change
   * at some later reload, when nobody is looking. */
  if (is_beside)
    retry->request->mode = GN_LOAD_AGAIN;

  for (guint i = 0; i < MIN (causes->len, MAX_CAUSES); i++)
    {
      g_autofree char *cause = gn_text_printable (causes->pdata[i]);

      g_string_append_printf (body, "%s\n\n", cause);
    }
  g_string_append (
      body, is_beside
                ? _ ("The encoding applies to all files without a byte-order mark, those that are "
                     "open included. If they differ, cancel and save them all as UTF-8.")
                : _ ("The encoding applies to all files without a byte-order mark."));
  ask_options (retry, _ ("Which Text Encoding?"), body->str, names);
}

static void
load_options_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask (self, _ ("Reading Options"), _ ("Each applies only to the formats that need it."), NULL);
}

static void
state_unit_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  const GnSources *sources = gn_document_get_sources (GN_WINDOW (self)->document);
  g_autoptr (GnLoadOptions) options = gn_options_copy (sources->options);
  g_autofree char *item = NULL;
  const char *metric, *unit;

  g_variant_get (parameter, "(^&ay&s)", &metric, &unit);
  item = g_strconcat (metric, "=", unit, NULL);
  if (gn_options_parse (GN_OPTIONS (options), "unit", item, NULL))
    gn_window_load (self, gn_load_request_new (GN_LOAD_AGAIN, NULL, options));
}

static void
idle_power_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const names[] = { "idle", "idle-watts", NULL };

  ask (self, _ ("Idle Power"),
       _ ("Choose the GPU’s file of idle powers, or type one wattage. Only samples more than 7 W "
          "above it then count."),
       names);
}

static void
idle_watts_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const names[] = { "idle-watts", NULL };

  ask (self, _ ("Idle Power"),
       _ ("Type what one GPU draws when it is idle, or leave it empty for the log’s low plateau."),
       names);
}

static void
columns_changed_cb (AdwMessageDialog *dialog, GnColumnsForm *form)
{
  adw_message_dialog_set_response_enabled (dialog, "read", gn_columns_form_is_complete (form));
}

static void
columns_chosen_cb (Retry *retry, const char *response, AdwMessageDialog *dialog)
{
  gn_columns_form_apply (GN_COLUMNS_FORM (adw_message_dialog_get_extra_child (dialog)),
                         retry->request->options);
  gn_window_load (retry->window, gn_load_request_retry (retry->request));
}

void
gn_window_ask_columns (GnWindow *self, GnUnmapped *table)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  GtkWidget *form =
      gn_columns_form_new (table, height > 0 ? height - DIALOG_FRAME_HEIGHT : G_MAXINT);
  AdwMessageDialog *dialog = gn_ask (self, _ ("Which Column Is Which?"), form, "read", _ ("_Open"));
  g_autofree char *file = g_path_get_basename (table->name);
  g_autofree char *name = gn_text_printable (file);
  g_autofree char *doubt = gn_text_printable (table->doubt);

  adw_message_dialog_format_body (
      dialog,
      /* Translators: a file's name, and a sentence such as "The unit of the time is unknown" */
      _ ("%s: %s. Check the choices against the first rows below."), name, doubt);
  g_signal_connect_object (form, "changed", G_CALLBACK (columns_changed_cb), dialog,
                           G_CONNECT_SWAPPED);
  connect_retry (dialog, G_CALLBACK (columns_chosen_cb),
                 retry_new (self, gn_load_request_retry (self->request)));
  columns_changed_cb (dialog, GN_COLUMNS_FORM (form));
}

static void
choose_panels_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const names[] = { "panels", NULL };
  GPtrArray *runs = gn_document_get_sources (GN_WINDOW (self)->document)->runs;
  g_autofree char *in_use = NULL;
  g_autofree char *body = NULL;

  for (guint i = 0; i < runs->len && in_use == NULL; i++)
    if (gn_run_get_workload (runs->pdata[i]) != NULL &&
        gn_workload_get_vendor (gn_run_get_workload (runs->pdata[i])) == GN_VENDOR_AMD)
      in_use = gn_text_printable (
          gn_workload_get_panels (gn_run_get_workload (runs->pdata[i]))->description);
  body = g_strjoin ("\n\n", _ ("Choose a folder of panel files. It is remembered."), in_use, NULL);
  ask (self, _ ("Metric Panels"), body, names);
}

static void
runs_changed_cb (GnWindow *self)
{
  gboolean includes_idle = FALSE;

  for (guint i = 0; i < gn_document_get_n_runs (self->document); i++)
    {
      GnSweep *sweep = gn_run_get_sweep (gn_document_get_entry (self->document, i)->run);

      includes_idle |= sweep != NULL && gn_sweep_get_includes_idle (sweep);
    }

  if (includes_idle)
    gn_banner_show (self->options_banner,
                    /* xgettext:no-c-format */
                    _ ("What is this GPU’s idle power? Until it is known, power includes idle "
                       "samples, and can be 30% too low."),
                    _ ("Set Idle Power…"), "win.idle-power");
  else
    gn_banner_hide (self->options_banner);
}

void
gn_window_init_options (GnWindow *self)
{
  static const GActionEntry actions[] = {
    { "load-options", load_options_cb },   { "state-unit", state_unit_cb, "(ays)" },
    { "choose-panels", choose_panels_cb }, { "idle-power", idle_power_cb },
    { "idle-watts", idle_watts_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->document, "runs-changed", G_CALLBACK (runs_changed_cb), self,
                           G_CONNECT_SWAPPED);
}
