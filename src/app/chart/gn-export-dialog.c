#include "config.h"

#include "app/chart/gn-export-dialog.h"

#include <glib/gi18n.h>

#include "app/chart/gn-scene-image.h"
#include "app/gn-accessible.h"
#include "app/gn-file-choosers.h"
#include "app/gn-settings.h"
#include "app/gn-task.h"
#include "app/options/gn-option-control.h"
#include "app/options/gn-options-form.h"
#include "charts/gn-fitting.h"

#define PREVIEW_PIXELS 1300.0
#define MM_PER_POINT (25.4 / 72)

/* In the order of the drop-down and of the schema's enum. */
static const char *const extensions[] = { "pdf", "png", "svg" };

struct _GnExportDialog
{
  AdwWindow parent_instance;

  GtkPicture *preview;
  GtkLabel *summary;
  GtkDropDown *format;
  GnOptionsForm *form;

  GnQuestion *question;
  GnFigure *figure;
  GnChart *chart;
  GCancellable *task;
};

typedef struct
{
  GnChart *chart;
  GnFigure *figure;
} Preview;

enum
{
  SIGNAL_EXPORT,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnExportDialog, gn_export_dialog, ADW_TYPE_WINDOW)

static const char *
get_extension (GnExportDialog *self)
{
  return extensions[gtk_drop_down_get_selected (self->format)];
}

static void
preview_free (gpointer data)
{
  Preview *preview = data;

  g_object_unref (preview->chart);
  g_object_unref (preview->figure);
  g_free (preview);
}

/* The export's own layout, at a resolution that suits the screen. */
static gpointer
preview_work (gpointer input, GCancellable *cancellable, GError **error)
{
  Preview *preview = input;
  g_autoptr (GnScene) scene = gn_chart_lay_out_figure (preview->chart, preview->figure, NULL);
  GnCanvas canvas = *gn_scene_get_canvas (scene);
  double scale = PREVIEW_PIXELS / MAX (canvas.width, canvas.height);

  return gn_texture_new_for_scene (scene, MAX (canvas.width * scale, 1),
                                   MAX (canvas.height * scale, 1), scale);
}

static void
preview_done (gpointer self, gpointer input, gpointer texture, const GError *error)
{
  gtk_picture_set_paintable (GN_EXPORT_DIALOG (self)->preview, texture);
}

static void
update_summary (GnExportDialog *self)
{
  double pixels_per_point = gn_figure_get_dpi (self->figure) / 72;
  g_autofree char *text = NULL;
  double width, height;

  gn_figure_get_size (self->figure, &width, &height);
  if (g_str_equal (get_extension (self), "png"))
    text = g_strdup_printf (_ ("%.0f × %.0f mm, %.0f × %.0f pixels"), width * MM_PER_POINT,
                            height * MM_PER_POINT, width * pixels_per_point,
                            height * pixels_per_point);
  else
    text = g_strdup_printf (_ ("%.0f × %.0f mm"), width * MM_PER_POINT, height * MM_PER_POINT);
  gtk_label_set_text (self->summary, text);
}

/* An empty entry shows the default that it stands for. */
static void
update_placeholder (GnExportDialog *self, GnOptionControl *control)
{
  const char *name = gn_option_control_get_option (control)->name;
  char text[2 * G_ASCII_DTOSTR_BUF_SIZE];
  double width, height;

  gn_figure_get_size (self->figure, &width, &height);
  if (g_str_equal (name, "size"))
    g_snprintf (text, sizeof text, "%.0fx%.0fmm", width * MM_PER_POINT, height * MM_PER_POINT);
  else if (g_str_equal (name, "dpi"))
    g_ascii_formatd (text, sizeof text, "%g", gn_figure_get_dpi (self->figure));
  else if (g_str_equal (name, "font-size"))
    g_ascii_formatd (text, sizeof text, "%.3g", gn_figure_get_font_size (self->figure));
  else
    g_strlcpy (text, _ ("Automatic"), sizeof text);
  gn_option_control_set_placeholder (control, text);
}

static void
figure_changed_cb (GnExportDialog *self)
{
  static const GnTask task = { preview_work, preview_done, preview_free, g_object_unref };
  GPtrArray *controls = gn_options_form_get_controls (self->form);
  Preview *preview;

  update_summary (self);
  for (guint i = 0; i < controls->len; i++)
    update_placeholder (self, g_ptr_array_index (controls, i));
  if (self->chart == NULL)
    return;

  preview = g_new (Preview, 1);
  *preview = (Preview){ g_object_ref (self->chart), gn_options_copy (self->figure) };
  gn_task_start (&self->task, &task, self, preview);
}

static void
answered (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  GnExportDialog *self = owner;

  if (error != NULL)
    {
      gtk_label_set_text (self->summary, error->message);
      return;
    }
  g_set_object (&self->chart, gn_result_get_chart (result));
  figure_changed_cb (self);
}

static void
destination_cb (gpointer dialog, GFile *file, gpointer data)
{
  GnExportDialog *self = dialog;

  gn_settings_save_figure (self->figure);
  g_settings_set_enum (gn_settings_get (), "export-format",
                       gtk_drop_down_get_selected (self->format));
  g_signal_emit (self, signals[SIGNAL_EXPORT], 0, self->question, self->figure, file);
  gtk_window_close (GTK_WINDOW (self));
}

static void
export_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnExportDialog *self = GN_EXPORT_DIALOG (widget);
  g_autofree char *stem = gn_question_suggest_name (self->question);
  g_autofree char *name = g_strconcat (stem, ".", get_extension (self), NULL);

  if (gn_options_form_commit (self->form))
    gn_choose_destination (self, _ ("Save Figure"), name, destination_cb, NULL, NULL);
}

static void
use_size_cb (GtkWidget *widget, const char *action, GVariant *size)
{
  g_object_set (GN_EXPORT_DIALOG (widget)->figure, "size", g_variant_get_string (size, NULL), NULL);
}

static void
gn_export_dialog_dispose (GObject *object)
{
  GnExportDialog *self = GN_EXPORT_DIALOG (object);

  gn_task_cancel (&self->task);
  g_clear_pointer (&self->question, gn_question_free);
  g_clear_object (&self->figure);
  g_clear_object (&self->chart);
  gtk_widget_dispose_template (GTK_WIDGET (self), GN_TYPE_EXPORT_DIALOG);

  G_OBJECT_CLASS (gn_export_dialog_parent_class)->dispose (object);
}

static void
gn_export_dialog_class_init (GnExportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_export_dialog_dispose;

  signals[SIGNAL_EXPORT] =
      g_signal_new ("export", GN_TYPE_EXPORT_DIALOG, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                    G_TYPE_NONE, 3, G_TYPE_POINTER, GN_TYPE_FIGURE, G_TYPE_FILE);

  gtk_widget_class_install_action (widget_class, "dialog.export", NULL, export_cb);
  gtk_widget_class_install_action (widget_class, "dialog.use-size", "s", use_size_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);

  g_type_ensure (GN_TYPE_OPTIONS_FORM);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RESOURCE_PATH "/ui/gn-export-dialog.ui");
  gtk_widget_class_bind_template_child (widget_class, GnExportDialog, preview);
  gtk_widget_class_bind_template_child (widget_class, GnExportDialog, summary);
  gtk_widget_class_bind_template_child (widget_class, GnExportDialog, format);
  gtk_widget_class_bind_template_child (widget_class, GnExportDialog, form);
}

static void
gn_export_dialog_init (GnExportDialog *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));

  gn_drop_down_set_accessible_name (self->format, _ ("Format"));
  gtk_drop_down_set_selected (self->format,
                              g_settings_get_enum (gn_settings_get (), "export-format"));
  g_signal_connect_object (self->format, "notify::selected", G_CALLBACK (update_summary), self,
                           G_CONNECT_SWAPPED);
}

GnExportDialog *
gn_export_dialog_new (GtkWindow *parent, GnQuestion *question, GnFigure *figure)
{
  static const GnTask task = { gn_question_answer, answered, gn_question_free, g_object_unref };
  GnExportDialog *self = g_object_new (GN_TYPE_EXPORT_DIALOG, "transient-for", parent, NULL);

  self->question = question;
  self->figure = figure;
  gn_options_form_add (self->form, GN_OPTIONS (figure), NULL, 1);
  g_signal_connect_object (figure, "notify", G_CALLBACK (figure_changed_cb), self,
                           G_CONNECT_SWAPPED);
  figure_changed_cb (self);
  gn_task_start (&self->task, &task, self, gn_question_copy (question));
  return self;
}
