/* The editor's widgets. */

#include "config.h"

#include "app/figure/gn-figure-editor-private.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-settings.h"
#include "app/gn-task.h"
#include "charts/gn-figure-syntax.h"
#include "model/gn-text.h"

G_DEFINE_FINAL_TYPE (GnFigureEditor, gn_figure_editor, ADW_TYPE_WINDOW)

static void
update_summary (GnFigureEditor *self)
{
  const GnDrawing *drawing = gn_figure_preview_get_drawing (self->preview);
  const GnCanvas *canvas = drawing != NULL ? gn_scene_get_canvas (drawing->scene) : NULL;
  double pixels_per_point = gn_figure_get_dpi (self->figure) / 72;
  g_autofree char *text = NULL;

  if (canvas == NULL)
    return;
  if (self->formats & GN_IMAGE_BIT (GN_IMAGE_PNG))
    text = g_strdup_printf (_ ("%.0f × %.0f mm, %.0f × %.0f pixels"), canvas->width / GN_MM,
                            canvas->height / GN_MM, canvas->width * pixels_per_point,
                            canvas->height * pixels_per_point);
  else
    text = g_strdup_printf (_ ("%.0f × %.0f mm"), canvas->width / GN_MM, canvas->height / GN_MM);
  gtk_label_set_text (self->summary, text);
}

/* Returns: (transfer full) */
static char *
describe_misfit (const char *needed_size)
{
  GnStatedSize size = { 0 };
  double pixel = 72.0 / GN_SCREEN_DPI;

  gn_parse_size (needed_size, &size);
  return size.in_pixels
             ? g_strdup_printf (
                   _ ("To keep all its labels and its key, the figure needs %.0f × %.0f pixels."),
                   size.width / pixel, size.height / pixel)
             : g_strdup_printf (
                   _ ("To keep all its labels and its key, the figure needs %.0f × %.0f mm."),
                   size.width / GN_MM, size.height / GN_MM);
}

static void
update_warning (GnFigureEditor *self, const GnDrawing *drawing)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autofree char *misfit =
      drawing->needed_size != NULL ? describe_misfit (drawing->needed_size) : NULL;

  for (guint i = 0; i < drawing->remarks->len; i++)
    g_string_append_printf (text, "%s%s", i > 0 ? "; " : "", (char *) drawing->remarks->pdata[i]);
  gtk_label_set_text (self->warning, misfit != NULL ? misfit : text->str);
  gtk_widget_set_visible (self->fit_button, misfit != NULL);
  gtk_widget_set_visible (self->warning_bar, misfit != NULL || text->len > 0);
}

static void
drawn_cb (GnFigureEditor *self)
{
  const GnDrawing *drawing = gn_figure_preview_get_drawing (self->preview);
  GnSubject whole = { self->figure, self->chart, drawing->scene };
  gboolean is_first = self->form == NULL;

  /* The old scene is gone, and either form may change the figure, which the other follows. */
  g_object_freeze_notify (G_OBJECT (self->figure));
  if (is_first)
    {
      self->form = gn_setting_form_new (gn_figure_settings, &whole);
      adw_bin_set_child (self->form_bin, GTK_WIDGET (self->form));
    }
  gn_setting_form_set_subject (self->form, &whole);
  gn_target_panel_set_subject (self->targets, &whole);
  g_object_thaw_notify (G_OBJECT (self->figure));

  update_summary (self);
  update_warning (self, drawing);
  gtk_widget_set_sensitive (GTK_WIDGET (self->side_stack), TRUE);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.export", drawing->needed_size == NULL);
  if (is_first)
    gtk_widget_grab_focus (drawing->needed_size == NULL ? self->export_button : self->fit_button);
}

static void
picked_cb (GnFigureEditor *self, const GnTarget *target)
{
  if (self->form == NULL)
    return;
  gn_figure_editor_commit (self);
  if (target != NULL)
    gtk_stack_set_visible_child (self->side_stack, GTK_WIDGET (self->targets));
  gn_target_panel_select (self->targets, target);
}

static void
selected_cb (GnFigureEditor *self, const GnTarget *target)
{
  gn_figure_preview_select (self->preview, target);
}

static void
side_changed_cb (GnFigureEditor *self)
{
  if (self->form != NULL &&
      gtk_stack_get_visible_child (self->side_stack) != GTK_WIDGET (self->targets))
    gn_target_panel_select (self->targets, NULL);
}

static void
vision_changed_cb (GnFigureEditor *self)
{
  gn_figure_preview_set_vision (self->preview, gtk_drop_down_get_selected (self->vision));
}

/* The last format cannot be turned off. */
static void
format_clicked_cb (GnFigureEditor *self, GtkToggleButton *button)
{
  GnImageFormats formats =
      self->formats ^ gn_export_find_format (gtk_widget_get_name (GTK_WIDGET (button)));

  self->formats = formats != 0 ? formats : self->formats;
  gn_figure_editor_show_files (self);
  if (self->page == NULL)
    gn_figure_editor_keep_soon (self);
}

static void
fit_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  GnFigureEditor *self = GN_FIGURE_EDITOR (widget);
  const GnDrawing *drawing = gn_figure_preview_get_drawing (self->preview);
  double old_width, new_width, height;

  if (drawing == NULL || drawing->needed_size == NULL)
    return;
  gn_figure_get_size (self->figure, &old_width, &height);
  g_object_set (self->figure, "size", drawing->needed_size, NULL);
  gn_figure_get_size (self->figure, &new_width, &height);
  if (new_width > old_width + GN_MM)
    gn_options_unset (GN_OPTIONS (self->figure), "preset");
}

static gboolean
gn_figure_editor_close_request (GtkWindow *window)
{
  gn_figure_editor_commit (GN_FIGURE_EDITOR (window));
  return gn_figure_editor_ask_to_update (GN_FIGURE_EDITOR (window)) ||
         GTK_WINDOW_CLASS (gn_figure_editor_parent_class)->close_request (window);
}

static void
gn_figure_editor_dispose (GObject *object)
{
  GnFigureEditor *self = GN_FIGURE_EDITOR (object);

  gn_task_cancel (&self->task);
  g_clear_handle_id (&self->keep_source, g_source_remove);
  if (self->figure != NULL)
    {
      /* A control that loses the focus must not reach a scene that has gone. */
      g_signal_handlers_disconnect_by_data (self->figure, self);
      g_signal_handlers_disconnect_by_data (self->side_stack, self);
      g_object_freeze_notify (G_OBJECT (self->figure));
      gtk_window_set_focus (GTK_WINDOW (self), NULL);
    }
  gtk_widget_dispose_template (GTK_WIDGET (self), GN_TYPE_FIGURE_EDITOR);
  G_OBJECT_CLASS (gn_figure_editor_parent_class)->dispose (object);

  g_clear_object (&self->figure);
  g_clear_object (&self->chart);
  g_clear_object (&self->fitting);
  g_clear_pointer (&self->name, g_free);
  g_clear_pointer (&self->question, gn_question_free);
  g_clear_object (&self->page);
  g_clear_object (&self->history);
  g_clear_object (&self->document);
}

static void
gn_figure_editor_class_init (GnFigureEditorClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_figure_editor_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = gn_figure_editor_close_request;

  g_signal_new ("saved", GN_TYPE_FIGURE_EDITOR, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                1, GN_TYPE_SAVED_FIGURE);

  gtk_widget_class_install_action (widget_class, "editor.fit", NULL, fit_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  gn_figure_editor_class_init_document (widget_class);

  g_type_ensure (GN_TYPE_FIGURE_PREVIEW);
  g_type_ensure (GN_TYPE_TARGET_PANEL);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               RESOURCE_PATH "/ui/gn-figure-editor.ui");
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, window_title);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, save_button);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, export_button);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, preview_stack);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, preview);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, failure);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, warning_bar);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, warning);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, fit_button);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, summary);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, vision);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, format_box);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, side_stack);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, form_bin);
  gtk_widget_class_bind_template_child (widget_class, GnFigureEditor, targets);
  gtk_widget_class_bind_template_callback (widget_class, drawn_cb);
  gtk_widget_class_bind_template_callback (widget_class, picked_cb);
  gtk_widget_class_bind_template_callback (widget_class, selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, side_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, vision_changed_cb);
  gtk_widget_class_bind_template_callback (widget_class, format_clicked_cb);
}

static void
gn_figure_editor_init (GnFigureEditor *self)
{
  self->figure = gn_figure_new ();
  gtk_widget_init_template (GTK_WIDGET (self));
  gn_figure_preview_set_figure (self->preview, self->figure);
  gn_drop_down_set_accessible_name (self->vision, _ ("Preview As"));
  gn_widget_replace_accessible_name (self->vision, _ ("Preview As"));
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.export", FALSE);
}

/* It takes most of its parent, which the user has sized to suit the screen. */
static GnFigureEditor *
editor_new (GtkWindow *parent, GnHistory *history, GnDocument *document, GnSavedFigure *saved)
{
  GnFigureEditor *self = g_object_new (
      GN_TYPE_FIGURE_EDITOR, "transient-for", parent, "default-width",
      CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) - 60, 860, 1400), "default-height",
      CLAMP (gtk_widget_get_height (GTK_WIDGET (parent)) - 60, 540, 900), NULL);

  self->history = g_object_ref (history);
  self->document = g_object_ref (document);
  self->name = saved != NULL ? g_strdup (saved->name) : NULL;
  self->formats = saved != NULL ? saved->formats : gn_settings_get_formats ();
  return self;
}

GnFigureEditor *
gn_figure_editor_new_for_page (GtkWindow *parent, GnHistory *history, GnPage *page,
                               GnSavedFigure *saved)
{
  GnFigureEditor *self = editor_new (parent, history, gn_page_get_document (page), saved);

  self->page = g_object_ref (page);
  self->question = gn_page_ask_chart (page);
  gn_figure_editor_start (self);
  return self;
}

GnFigureEditor *
gn_figure_editor_new_for_sheet (GtkWindow *parent, GnHistory *history, GnDocument *document,
                                GnSavedFigure *sheet)
{
  GnFigureEditor *self = editor_new (parent, history, document, sheet);

  gtk_widget_set_visible (self->save_button, FALSE);
  gn_figure_editor_start (self);
  return self;
}

void
gn_figure_editor_show_chart (GnFigureEditor *self, GnChart *chart)
{
  self->chart = g_object_ref (chart);
  gn_figure_preview_set_chart (self->preview, chart);
}

void
gn_figure_editor_show_failure (GnFigureEditor *self, const GError *error)
{
  g_autofree char *text = gn_text_printable (error->message);
  g_autofree char *markup = g_markup_escape_text (text, -1);

  adw_status_page_set_description (self->failure, markup);
  gtk_stack_set_visible_child (self->preview_stack, GTK_WIDGET (self->failure));
}

void
gn_figure_editor_show_files (GnFigureEditor *self)
{
  for (GtkWidget *button = gtk_widget_get_first_child (GTK_WIDGET (self->format_box));
       button != NULL; button = gtk_widget_get_next_sibling (button))
    gtk_toggle_button_set_active (
        GTK_TOGGLE_BUTTON (button),
        (self->formats & gn_export_find_format (gtk_widget_get_name (button))) != 0);
  adw_window_title_set_subtitle (self->window_title, self->name != NULL ? self->name : "");
  update_summary (self);
}

gboolean
gn_figure_editor_commit (GnFigureEditor *self)
{
  gboolean is_valid = self->form == NULL || (gn_setting_form_commit (self->form) &&
                                             gn_target_panel_commit (self->targets));

  gn_figure_editor_keep (self);
  return is_valid;
}
