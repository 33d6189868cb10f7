#include "config.h"

#include "app/figure/gn-figure-preview.h"

#include <adwaita.h>

#include "app/chart/gn-scene-image.h"
#include "app/gn-task.h"
#include "charts/gn-fitting.h"

#define MARGIN 18
#define CHECK_PIXELS 8
#define HOVER_OPACITY 0.35
#define SELECTION_OPACITY 0.9

typedef struct
{
  GnChart *chart;
  GnFigure *figure;
  GnVision vision;
  int width, height; /* the pixels that there is room for */
} Request;

typedef struct
{
  GnDrawing drawing;
  GdkTexture *texture;
} Picture;

struct _GnFigurePreview
{
  GtkWidget parent_instance;

  GnChart *chart;
  GnFigure *figure;
  GnVision vision;
  int room_width, room_height;

  GCancellable *task;
  gboolean is_stale; /* it has changed again since that began */
  Picture picture;

  const GnTarget *hovered; /* nullable */
  GnTargetKind selected_kind;
  char *selected_key;       /* nullable */
  gboolean is_being_edited; /* an outline would hide what becomes of a series */
};

G_DEFINE_FINAL_TYPE (GnFigurePreview, gn_figure_preview, GTK_TYPE_WIDGET)

static void redraw (GnFigurePreview *self);

static void
request_free (gpointer data)
{
  Request *request = data;

  g_object_unref (request->chart);
  g_object_unref (request->figure);
  g_free (request);
}

static void
picture_clear (Picture *picture)
{
  g_clear_pointer (&picture->drawing.scene, gn_scene_free);
  g_clear_pointer (&picture->drawing.needed_size, g_free);
  g_clear_pointer (&picture->drawing.remarks, g_ptr_array_unref);
  g_clear_object (&picture->texture);
}

static void
picture_free (gpointer picture)
{
  picture_clear (picture);
  g_free (picture);
}

/* Where the figure has no background, image editors show a chequerboard. */
static void
put_on_paper (cairo_surface_t *surface, const GnScene *scene)
{
  const GnTheme *theme = gn_scene_get_theme (scene);
  GnColor paper = theme->background, check = gn_color_mix (paper, theme->text, 0.08);
  cairo_t *cr;

  cairo_surface_set_device_scale (surface, 1, 1);
  cr = cairo_create (surface);
  cairo_set_operator (cr, CAIRO_OPERATOR_DEST_OVER);
  for (int y = 0;
       gn_scene_get_canvas (scene)->is_transparent && y < cairo_image_surface_get_height (surface);
       y += CHECK_PIXELS)
    for (int x = y % (2 * CHECK_PIXELS); x < cairo_image_surface_get_width (surface);
         x += 2 * CHECK_PIXELS)
      cairo_rectangle (cr, x, y, CHECK_PIXELS, CHECK_PIXELS);
  cairo_set_source_rgb (cr, check.red, check.green, check.blue);
  cairo_fill (cr);
  cairo_set_source_rgb (cr, paper.red, paper.green, paper.blue);
  cairo_paint (cr);
  cairo_destroy (cr);
}

/* A page keeps what was said of the series and axes of its other charts, which is no mistake. */
static GPtrArray *
list_remarks (GnFigure *figure, const GnScene *scene)
{
  g_autoptr (GnFigure) font_alone = gn_figure_new ();

  gn_options_assign_one (GN_OPTIONS (font_alone), GN_OPTIONS (figure), "font");
  return gn_figure_list_unmatched (font_alone, scene);
}

static gpointer
draw_work (gpointer input, GCancellable *cancellable, GError **error)
{
  const Request *request = input;
  Picture *picture = g_new0 (Picture, 1);
  GnScene *scene =
      gn_chart_lay_out_figure (request->chart, request->figure, &picture->drawing.needed_size);
  cairo_surface_t *surface = gn_surface_new_fitted (scene, request->width, request->height);

  put_on_paper (surface, scene);
  gn_vision_simulate (request->vision, surface);
  picture->texture = gn_texture_new_take_surface (surface);
  picture->drawing.remarks = list_remarks (request->figure, scene);
  gn_scene_drop_text (scene);
  picture->drawing.scene = scene;
  return picture;
}

static void
draw_done (gpointer owner, gpointer input, gpointer output, const GError *error)
{
  GnFigurePreview *self = owner;
  Picture *picture = output;

  self->hovered = NULL;
  picture_clear (&self->picture);
  self->picture = *picture;
  *picture = (Picture){ 0 };
  if (self->is_stale)
    redraw (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
  g_signal_emit_by_name (self, "drawn");
}

/* A layout cannot be cancelled, so the next waits for it, however fast the user types. */
static void
redraw (GnFigurePreview *self)
{
  static const GnTask task = { draw_work, draw_done, request_free, picture_free };
  Request request;

  self->is_stale = self->task != NULL || self->chart == NULL || self->room_width == 0;
  if (self->is_stale)
    return;
  request = (Request){ g_object_ref (self->chart), gn_options_copy (self->figure), self->vision,
                       self->room_width, self->room_height };
  gn_task_start (&self->task, &task, self, g_memdup2 (&request, sizeof request));
}

/* Returns: the widget's pixels to a point of the scene */
static double
place_page (GnFigurePreview *self, graphene_rect_t *page)
{
  const GnCanvas *canvas = gn_scene_get_canvas (self->picture.drawing.scene);
  int width = gtk_widget_get_width (GTK_WIDGET (self)),
      height = gtk_widget_get_height (GTK_WIDGET (self));
  double scale = fmin (MAX (width - 2 * MARGIN, 1) / canvas->width,
                       MAX (height - 2 * MARGIN, 1) / canvas->height);

  graphene_rect_init (page, round ((width - canvas->width * scale) / 2),
                      round ((height - canvas->height * scale) / 2), round (canvas->width * scale),
                      round (canvas->height * scale));
  return scale;
}

static const GnTarget *
pick (GnFigurePreview *self, double x, double y)
{
  graphene_rect_t page;
  double scale;

  if (self->picture.drawing.scene == NULL)
    return NULL;
  scale = place_page (self, &page);
  return gn_scene_pick_target (self->picture.drawing.scene, (x - page.origin.x) / scale,
                               (y - page.origin.y) / scale);
}

static void
point_out (GnFigurePreview *self, const GnTarget *target, double opacity, double scale, cairo_t *cr)
{
  GdkRGBA accent = { 0.2f, 0.5f, 0.9f, 1 };

  gtk_style_context_lookup_color (gtk_widget_get_style_context (GTK_WIDGET (self)),
                                  "accent_bg_color", &accent);
  cairo_push_group (cr);
  for (guint i = 0; i < target->groups->len; i++)
    gn_scene_paint_outline (self->picture.drawing.scene,
                            (GnMark){ GN_NONE, g_array_index (target->groups, guint32, i) }, cr);
  for (guint i = 0; i < target->boxes->len; i++)
    {
      const GnRect *box = &g_array_index (target->boxes, GnRect, i);

      if (box->width > 0 && box->height > 0)
        cairo_rectangle (cr, box->x - 2 / scale, box->y - 2 / scale, box->width + 4 / scale,
                         box->height + 4 / scale);
    }
  cairo_set_dash (cr, NULL, 0, 0);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_set_line_width (cr, 2 / scale);
  gdk_cairo_set_source_rgba (cr, &accent);
  cairo_stroke (cr);
  cairo_pop_group_to_source (cr);
  cairo_paint_with_alpha (cr, opacity);
}

/* Returns: (nullable) */
static const GnTarget *
find_outlined (GnFigurePreview *self)
{
  if (self->selected_key == NULL ||
      (self->is_being_edited && self->selected_kind == GN_TARGET_SERIES))
    return NULL;
  return gn_scene_find_target (self->picture.drawing.scene, self->selected_kind,
                               self->selected_key);
}

static void
gn_figure_preview_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  GnFigurePreview *self = GN_FIGURE_PREVIEW (widget);
  const GnTarget *selected;
  graphene_rect_t page;
  GskRoundedRect edge;
  double scale;
  cairo_t *cr;

  if (self->picture.texture == NULL)
    return;
  scale = place_page (self, &page);
  gsk_rounded_rect_init_from_rect (&edge, &page, 0);
  gtk_snapshot_append_outset_shadow (snapshot, &edge, &(GdkRGBA){ 0, 0, 0, 0.25f }, 0, 1, 1, 4);
  gtk_snapshot_append_texture (snapshot, self->picture.texture, &page);

  selected = find_outlined (self);
  if (selected == NULL && self->hovered == NULL)
    return;
  cr = gtk_snapshot_append_cairo (snapshot, &page);
  cairo_translate (cr, page.origin.x, page.origin.y);
  cairo_scale (cr, scale, scale);
  if (self->hovered != NULL)
    point_out (self, self->hovered, HOVER_OPACITY, scale, cr);
  if (selected != NULL)
    point_out (self, selected, SELECTION_OPACITY, scale, cr);
  cairo_destroy (cr);
}

static void
follow_room (GnFigurePreview *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  int factor = gtk_widget_get_scale_factor (widget);
  int width = factor * MAX (gtk_widget_get_width (widget) - 2 * MARGIN, 1);
  int height = factor * MAX (gtk_widget_get_height (widget) - 2 * MARGIN, 1);

  if (width == self->room_width && height == self->room_height)
    return;
  self->room_width = width;
  self->room_height = height;
  redraw (self);
}

static void
gn_figure_preview_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  follow_room (GN_FIGURE_PREVIEW (widget));
}

static void
hover (GnFigurePreview *self, const GnTarget *target)
{
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self), target != NULL ? "pointer" : NULL);
  if (target != self->hovered)
    gtk_widget_queue_draw (GTK_WIDGET (self));
  self->hovered = target;
}

static void
motion_cb (GnFigurePreview *self, double x, double y)
{
  hover (self, pick (self, x, y));
}

static void
leave_cb (GnFigurePreview *self)
{
  hover (self, NULL);
}

static void
released_cb (GnFigurePreview *self, int n_press, double x, double y)
{
  g_signal_emit_by_name (self, "picked", pick (self, x, y));
}

static void
gn_figure_preview_dispose (GObject *object)
{
  GnFigurePreview *self = GN_FIGURE_PREVIEW (object);

  gn_task_cancel (&self->task);
  self->hovered = NULL;
  picture_clear (&self->picture);
  g_clear_object (&self->chart);
  g_clear_object (&self->figure);
  g_clear_pointer (&self->selected_key, g_free);

  G_OBJECT_CLASS (gn_figure_preview_parent_class)->dispose (object);
}

static void
gn_figure_preview_class_init (GnFigurePreviewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_figure_preview_dispose;
  widget_class->snapshot = gn_figure_preview_snapshot;
  widget_class->size_allocate = gn_figure_preview_size_allocate;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_IMG);

  g_signal_new ("drawn", GN_TYPE_FIGURE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 0);
  g_signal_new ("picked", GN_TYPE_FIGURE_PREVIEW, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
gn_figure_preview_init (GnFigurePreview *self)
{
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  g_signal_connect_swapped (motion, "motion", G_CALLBACK (motion_cb), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (leave_cb), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (released_cb), self);
  gtk_widget_add_controller (GTK_WIDGET (self), motion);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (follow_room), NULL);
}

static void
figure_changed_cb (GnFigurePreview *self)
{
  self->is_being_edited = TRUE;
  redraw (self);
}

void
gn_figure_preview_set_figure (GnFigurePreview *self, GnFigure *figure)
{
  self->figure = g_object_ref (figure);
  g_signal_connect_object (figure, "notify", G_CALLBACK (figure_changed_cb), self,
                           G_CONNECT_SWAPPED);
}

void
gn_figure_preview_set_chart (GnFigurePreview *self, GnChart *chart)
{
  g_set_object (&self->chart, chart);
  redraw (self);
}

void
gn_figure_preview_set_vision (GnFigurePreview *self, GnVision vision)
{
  self->vision = vision;
  figure_changed_cb (self);
}

void
gn_figure_preview_select (GnFigurePreview *self, const GnTarget *target)
{
  g_free (self->selected_key);
  self->selected_key = target != NULL ? g_strdup (target->key) : NULL;
  self->selected_kind = target != NULL ? target->kind : GN_TARGET_TITLE;
  self->is_being_edited = FALSE;
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

const GnDrawing *
gn_figure_preview_get_drawing (GnFigurePreview *self)
{
  return self->picture.drawing.scene != NULL ? &self->picture.drawing : NULL;
}
