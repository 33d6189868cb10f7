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

static void
reload_cb (GnWindow *self, const char *response, AdwMessageDialog *dialog)
{
  GnLoadOptions *options = g_object_get_data (G_OBJECT (dialog), "options");

  if (!gn_options_form_commit (GN_OPTIONS_FORM (adw_message_dialog_get_extra_child (dialog))))
    {
      gn_show_toast (self, _ ("A value was not valid, so nothing was changed"));
      return;
    }
  gn_settings_save_load_options (options);
  gn_window_load (self, gn_document_get_sources (self->document)->inputs, options, GN_LOAD_AGAIN);
}

/* @names: (nullable): the options to show */
static void
ask (GnWindow *self, const char *heading, const char *body, const char *const *names)
{
  GnLoadOptions *options = gn_options_copy (gn_document_get_sources (self->document)->options);
  GnOptionsForm *form = g_object_new (GN_TYPE_OPTIONS_FORM, "halign", GTK_ALIGN_CENTER, NULL);
  AdwMessageDialog *dialog;

  gn_options_form_add (form, GN_OPTIONS (options), names, 0);
  dialog = gn_ask (self, heading, GTK_WIDGET (form), "reload", _ ("_Read Again"));
  adw_message_dialog_set_body (dialog, body);
  g_object_set_data_full (G_OBJECT (dialog), "options", options, g_object_unref);
  g_signal_connect_object (dialog, "response::reload", G_CALLBACK (reload_cb), self,
                           G_CONNECT_SWAPPED);
}

static void
load_options_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  ask (self, _ ("Reading Options"),
       _ ("Each applies only to the formats that need it. Separate several values with “;”."),
       NULL);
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
columns_changed_cb (AdwMessageDialog *dialog, GnColumnsForm *form)
{
  adw_message_dialog_set_response_enabled (dialog, "open", gn_columns_form_is_complete (form));
}

static void
columns_chosen_cb (GnWindow *self, const char *response, AdwMessageDialog *dialog)
{
  GnLoadOptions *options = g_object_get_data (G_OBJECT (dialog), "options");

  gn_columns_form_apply (GN_COLUMNS_FORM (adw_message_dialog_get_extra_child (dialog)), options);
  gn_window_load (self, g_object_get_data (G_OBJECT (dialog), "inputs"), options, self->load_mode);
}

void
gn_window_ask_columns (GnWindow *self, const GnUnmapped *table, GPtrArray *inputs,
                       GnLoadOptions *options)
{
  GtkWidget *form = gn_columns_form_new (table);
  AdwMessageDialog *dialog = gn_ask (self, _ ("Which Column Is Which?"), form, "open", _ ("_Open"));
  g_autofree char *file = g_path_get_basename (table->name);
  g_autofree char *name = gn_text_printable (file);

  adw_message_dialog_format_body (
      dialog,
      _ ("%s is a table that Gnomon does not know. If it is a frequency sweep, choose its core "
         "clock, its time, and its power or energy."),
      name);
  g_object_set_data_full (G_OBJECT (dialog), "options", gn_options_copy (options), g_object_unref);
  g_object_set_data_full (G_OBJECT (dialog), "inputs", g_ptr_array_ref (inputs),
                          (GDestroyNotify) g_ptr_array_unref);
  g_signal_connect_object (form, "changed", G_CALLBACK (columns_changed_cb), dialog,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (dialog, "response::open", G_CALLBACK (columns_chosen_cb), self,
                           G_CONNECT_SWAPPED);
  columns_changed_cb (dialog, GN_COLUMNS_FORM (form));
}

static void
choose_panels_cb (GSimpleAction *action, GVariant *parameter, gpointer self)
{
  static const char *const names[] = { "panels", NULL };

  ask (self, _ ("Metric Panels"),
       _ ("For all of AMD’s tables, copy the folder analysis_configs from ROCm’s "
          "libexec/rocprofiler-compute/rocprof_compute_soc, and choose it here. It is remembered."),
       names);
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
    { "load-options", load_options_cb },
    { "choose-panels", choose_panels_cb },
    { "idle-power", idle_power_cb },
  };

  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  g_signal_connect_object (self->document, "runs-changed", G_CALLBACK (runs_changed_cb), self,
                           G_CONNECT_SWAPPED);
}
