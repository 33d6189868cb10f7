#include "config.h"

#include "app/pages/gn-page-private.h"

#include "app/gn-settings.h"
#include "app/gn-task.h"
#include "app/gn-widgets.h"
#include "model/gn-format.h"

#include <math.h>

enum
{
  PROP_DOCUMENT = 1,
  PROP_VIEW,
  PROP_RESULT,
  N_PROPS
};

static GParamSpec *props[N_PROPS];

G_DEFINE_TYPE_WITH_PRIVATE (GnPage, gn_page, GTK_TYPE_WIDGET)

static void
set_result (GnPage *self, GnResult *result)
{
  g_set_object (&gn_page_get_private (self)->result, result);
  gn_page_update_remarks (self);
  gn_page_update_back_button (self);
  gn_page_update_key (self);
  gn_page_update_split (self);
  GN_PAGE_GET_CLASS (self)->show_result (self, result);
  g_object_notify_by_pspec (G_OBJECT (self), props[PROP_RESULT]);
}

static void
answered (gpointer owner, gpointer input, gpointer result, const GError *error)
{
  GnPage *self = owner;
  GnPagePrivate *priv = gn_page_get_instance_private (self);
  GnQuestion *question = input;

  if (error != NULL)
    {
      g_autofree char *text = gn_page_reword (self, error->message);
      g_autofree char *markup = g_markup_escape_text (text, -1);

      adw_status_page_set_description (priv->status, markup);
    }
  gtk_stack_set_visible_child (priv->stack,
                               error != NULL ? GTK_WIDGET (priv->status) : priv->overlay);
  g_set_object (&priv->runs, question->runs);
  gn_option_bar_update (priv->option_bar, priv->runs, result);
  set_result (self, result);
  if (priv->kept_row != NULL)
    gn_table_view_restore_selection (priv->table_view, priv->kept_row);
  g_clear_pointer (&priv->kept_row, gn_row_key_free);
}

static gboolean
refresh_cb (gpointer data)
{
  static const GnTask task = { gn_question_answer, answered, gn_question_free, g_object_unref };
  GnPagePrivate *priv = gn_page_get_instance_private (data);
  g_autoptr (GnRunSet) runs = gn_document_pick_runs (priv->document, priv->view);

  priv->refresh_source = 0;
  priv->stale = FALSE;
  gn_task_start (&priv->task, &task, data, gn_question_new (priv->view, runs));
  return G_SOURCE_REMOVE;
}

static void
invalidate (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);

  priv->stale = TRUE;
  gn_task_cancel (&priv->task);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      if (priv->refresh_source == 0)
        priv->refresh_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, refresh_cb, self, NULL);
    }
  else if (priv->runs != NULL)
    {
      /* A hidden page must not keep closed runs in memory, or show them when it returns. */
      g_clear_object (&priv->runs);
      gn_option_bar_forget_result (priv->option_bar);
      set_result (self, NULL);
    }
}

static void
runs_changed_cb (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);

  priv->n_rows = 0;
  if (priv->kept_row == NULL)
    priv->kept_row = gn_table_view_dup_selection (priv->table_view);
  invalidate (self);
}

static void
replaced_cb (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);

  g_clear_pointer (&priv->kept_row, gn_row_key_free);
  gn_table_view_select (priv->table_view, GN_NONE);
}

static void
option_changed_cb (GnPage *self, GParamSpec *pspec)
{
  GnPageClass *klass = GN_PAGE_GET_CLASS (self);

  if (klass->follow_option == NULL || !klass->follow_option (self, pspec->name))
    invalidate (self);
}

static gboolean
follows_current (GnPage *self)
{
  GnView *view = gn_page_get_view (self);

  return gn_view_shows_one_run (view) || GN_VIEW_GET_CLASS (view)->two_runs;
}

static void
ticks_changed_cb (GnPage *self)
{
  if (!follows_current (self))
    invalidate (self);
}

static void
current_changed_cb (GnPage *self)
{
  if (follows_current (self) || GN_VIEW_GET_CLASS (gn_page_get_view (self))->has_selected)
    invalidate (self);
}

static void
hovered_cb (GnPage *self, const GnMark *mark, double x, double y)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);

  if (!gn_mark_equal (*mark, priv->described))
    {
      g_autoptr (GnTooltip) tooltip = NULL;

      if (gn_mark_is_set (*mark))
        tooltip = gn_chart_describe (gn_chart_view_get_chart (priv->chart_view), *mark);
      if (tooltip != NULL)
        gn_hover_card_take_clearance (
            priv->hover_card, gn_clearance_new (gn_chart_view_get_chart (priv->chart_view),
                                                gn_chart_view_get_scene (priv->chart_view), *mark));
      gn_hover_card_set_tooltip (priv->hover_card, tooltip);
      priv->described = *mark;
    }
  if (gn_mark_is_set (*mark))
    gn_hover_card_point_at (priv->hover_card, GTK_WIDGET (priv->chart_view), x, y);
}

static void
mark_selected_cb (GnPage *self, const GnMark *mark)
{
  GN_PAGE_GET_CLASS (self)->mark_selected (self, *mark);
}

static void
mark_activated_cb (GnPage *self, const GnMark *mark)
{
  GN_PAGE_GET_CLASS (self)->mark_activated (self, *mark);
}

static void
secondary_cb (GnPage *self, const GnMark *mark, double x, double y)
{
  GN_PAGE_GET_CLASS (self)->secondary (self, *mark, x, y);
}

static void
back_cb (GnPage *self)
{
  GN_PAGE_GET_CLASS (self)->back (self);
}

static void
reset_cb (GnPage *self)
{
  GN_PAGE_GET_CLASS (self)->reset (self);
}

static void
row_selected_cb (GnPage *self, guint row)
{
  GN_PAGE_GET_CLASS (self)->row_selected (self, row);
}

static void
row_activated_cb (GnPage *self, guint row)
{
  GN_PAGE_GET_CLASS (self)->row_activated (self, row);
}

static void
gn_page_real_show_result (GnPage *self, GnResult *result)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);

  gn_chart_view_set_chart (priv->chart_view, result != NULL ? gn_result_get_chart (result) : NULL);
  gn_chart_view_set_selection (priv->chart_view, GN_NO_MARK);
  gn_table_view_set_table (priv->table_view, result != NULL ? gn_result_get_table (result) : NULL);
}

static void
gn_page_real_mark_selected (GnPage *self, GnMark mark)
{
  if (gn_result_links_table (gn_page_get_result (self)))
    gn_table_view_select (gn_page_get_table_view (self),
                          gn_result_find_row (gn_page_get_result (self), mark));
}

static void
gn_page_real_row_selected (GnPage *self, guint32 row)
{
  GnResult *result = gn_page_get_result (self);
  GnMark mark = gn_result_get_row_mark (result, row);

  if (mark.group != GN_NONE)
    gn_chart_view_set_selection (gn_page_get_chart_view (self), (GnMark){ GN_NONE, mark.group });
  else if (gn_result_links_table (result))
    gn_chart_view_select_item (gn_page_get_chart_view (self), mark.item);
}

static void
gn_page_map (GtkWidget *widget)
{
  GnPagePrivate *priv = gn_page_get_instance_private (GN_PAGE (widget));

  GTK_WIDGET_CLASS (gn_page_parent_class)->map (widget);
  /* The other views may have been changed while this one was hidden. */
  if (priv->stale || (GN_VIEW_GET_CLASS (priv->view)->uses_peers && !priv->is_prepared))
    invalidate (GN_PAGE (widget));
  priv->is_prepared = FALSE;
}

void
gn_page_prepare (GnPage *self)
{
  g_return_if_fail (!gtk_widget_get_mapped (GTK_WIDGET (self)));

  gn_page_get_private (self)->is_prepared = TRUE;
  refresh_cb (self);
}

static GtkSizeRequestMode
gn_page_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
gn_page_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                 int *natural, int *minimum_baseline, int *natural_baseline)
{
  GnPagePrivate *priv = gn_page_get_instance_private (GN_PAGE (widget));

  gtk_widget_measure (priv->content, orientation,
                      orientation == GTK_ORIENTATION_VERTICAL ? for_size : -1, minimum, natural,
                      NULL, NULL);
}

static void
gn_page_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  GnPagePrivate *priv = gn_page_get_instance_private (GN_PAGE (widget));
  int minimum_height;

  gn_page_split (GN_PAGE (widget), width, height);
  gtk_widget_measure (priv->content, GTK_ORIENTATION_VERTICAL, width, &minimum_height, NULL, NULL,
                      NULL);
  /* The paned may move its handle to give each side its minimum, which is no drag by the user. */
  priv->is_splitting = TRUE;
  gtk_widget_allocate (priv->content, width, MAX (height, minimum_height), baseline, NULL);
  priv->is_splitting = FALSE;
  gn_page_offer_more (GN_PAGE (widget));
}

static void
gn_page_constructed (GObject *object)
{
  GnPagePrivate *priv = gn_page_get_instance_private (GN_PAGE (object));

  G_OBJECT_CLASS (gn_page_parent_class)->constructed (object);

  priv->figure = g_object_ref (gn_document_get_figure (priv->document, priv->view));
  gn_chart_view_set_figure (priv->chart_view, priv->figure);
  gn_option_bar_set_view (priv->option_bar, priv->view, priv->figure, priv->document);
  gn_page_init_split (GN_PAGE (object));
  g_signal_connect_object (priv->view, "notify", G_CALLBACK (option_changed_cb), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "replaced", G_CALLBACK (replaced_cb), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "runs-changed", G_CALLBACK (runs_changed_cb), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "ticks-changed", G_CALLBACK (ticks_changed_cb), object,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->document, "current-changed", G_CALLBACK (current_changed_cb),
                           object, G_CONNECT_SWAPPED);
}

static void
gn_page_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id == PROP_RESULT)
    g_value_set_object (value, gn_page_get_result (GN_PAGE (object)));
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gn_page_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GnPagePrivate *priv = gn_page_get_instance_private (GN_PAGE (object));

  if (id == PROP_DOCUMENT)
    priv->document = g_value_dup_object (value);
  else if (id == PROP_VIEW)
    priv->view = g_value_dup_object (value);
  else
    G_OBJECT_WARN_INVALID_PROPERTY_ID (object, id, pspec);
}

static void
gn_page_dispose (GObject *object)
{
  GnPagePrivate *priv = gn_page_get_instance_private (GN_PAGE (object));

  gn_task_cancel (&priv->task);
  g_clear_handle_id (&priv->refresh_source, g_source_remove);
  /* GTK 4.8's gtk_widget_dispose_template() fails for a subclass without a template of its own. */
  gn_widget_remove_children (object);
  g_clear_pointer (&priv->menu_links, g_ptr_array_unref);
  g_clear_pointer (&priv->kept_row, gn_row_key_free);
  g_clear_object (&priv->figure);
  g_clear_object (&priv->result);
  g_clear_object (&priv->runs);
  g_clear_object (&priv->view);
  g_clear_object (&priv->document);

  G_OBJECT_CLASS (gn_page_parent_class)->dispose (object);
}

static void
gn_page_class_init (GnPageClass *klass)
{
  const GParamFlags construct = G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->constructed = gn_page_constructed;
  object_class->get_property = gn_page_get_property;
  object_class->set_property = gn_page_set_property;
  object_class->dispose = gn_page_dispose;
  widget_class->map = gn_page_map;
  widget_class->get_request_mode = gn_page_get_request_mode;
  widget_class->measure = gn_page_measure;
  widget_class->size_allocate = gn_page_size_allocate;
  klass->show_result = gn_page_real_show_result;
  klass->ask_table = gn_page_ask_chart;
  klass->mark_selected = gn_page_real_mark_selected;
  klass->row_selected = gn_page_real_row_selected;
  gn_page_class_init_links (klass);

  props[PROP_DOCUMENT] = g_param_spec_object ("document", NULL, NULL, GN_TYPE_DOCUMENT, construct);
  props[PROP_VIEW] = g_param_spec_object ("view", NULL, NULL, GN_TYPE_VIEW, construct);
  props[PROP_RESULT] = g_param_spec_object ("result", NULL, NULL, GN_TYPE_RESULT,
                                            G_PARAM_READABLE | G_PARAM_STATIC_STRINGS);
  g_object_class_install_properties (object_class, N_PROPS, props);

  g_type_ensure (GN_TYPE_CHART_VIEW);
  g_type_ensure (GN_TYPE_HOVER_CARD);
  g_type_ensure (GN_TYPE_OPTION_BAR);
  g_type_ensure (GN_TYPE_TABLE_VIEW);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-page.ui");
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, content);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, option_bar);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, remarks);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, more_button);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, caption_bar);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, headline);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, notes_bar);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, notes);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, stack);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, overlay);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, paned);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, chart_box);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, table_box);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, chart_view);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, caption);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, table_view);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, hover_card);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, status);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, unit_button);
  gtk_widget_class_bind_template_child_private (widget_class, GnPage, key_box);
  gtk_widget_class_bind_template_callback (widget_class, hovered_cb);
  gtk_widget_class_bind_template_callback (widget_class, mark_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, mark_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, secondary_cb);
  gtk_widget_class_bind_template_callback (widget_class, back_cb);
  gtk_widget_class_bind_template_callback (widget_class, reset_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_selected_cb);
  gtk_widget_class_bind_template_callback (widget_class, row_activated_cb);
  gtk_widget_class_bind_template_callback (widget_class, gn_hover_card_position_cb);
  gn_page_class_init_remarks (klass);
}

static void
gn_page_init (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);

  priv->stale = TRUE;
  priv->described = GN_NO_MARK;
  gtk_widget_init_template (GTK_WIDGET (self));
  gn_page_init_links (self);
  gn_page_init_remarks (self);
}

GnPagePrivate *
gn_page_get_private (GnPage *self)
{
  return gn_page_get_instance_private (self);
}

GnQuestion *
gn_page_ask_chart (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);

  g_return_val_if_fail (priv->runs != NULL, NULL);

  return gn_question_new (priv->view, priv->runs);
}

GnQuestion *
gn_page_ask_table (GnPage *self)
{
  return GN_PAGE_GET_CLASS (self)->ask_table (self);
}

GnView *
gn_page_get_view (GnPage *self)
{
  return gn_page_get_private (self)->view;
}

GnDocument *
gn_page_get_document (GnPage *self)
{
  return gn_page_get_private (self)->document;
}

GnResult *
gn_page_get_result (GnPage *self)
{
  return gn_page_get_private (self)->result;
}

GnFigure *
gn_page_get_figure (GnPage *self)
{
  return gn_page_get_private (self)->figure;
}

/* What the screen shows is set on the page itself. */
static gboolean
is_dressed (GnFigure *figure)
{
  g_autoptr (GPtrArray) options = gn_options_list (GN_OPTIONS (figure));

  for (guint i = 0; i < options->len; i++)
    {
      const GnOption *option = options->pdata[i];

      if (!option->is_place && !gn_figure_shows_on_screen (option->name) &&
          gn_options_is_set (GN_OPTIONS (figure), option->name))
        return TRUE;
    }
  return FALSE;
}

GnFigure *
gn_page_create_figure (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_instance_private (self);
  GnFigure *figure = is_dressed (priv->figure) ? gn_figure_new () : gn_settings_get_figure ();

  gn_options_take_defaults (GN_OPTIONS (figure), GN_OPTIONS (priv->figure));
  g_object_set (figure, "x-range", NULL, "y-range", NULL, NULL);
  gn_chart_view_copy_zoom (priv->chart_view, figure);
  return figure;
}

gboolean
gn_page_is_up_to_date (GnPage *self)
{
  return !gn_page_get_private (self)->stale && gn_page_get_private (self)->task == NULL;
}

GnOptionBar *
gn_page_get_option_bar (GnPage *self)
{
  return gn_page_get_private (self)->option_bar;
}

GnChartView *
gn_page_get_chart_view (GnPage *self)
{
  return gn_page_get_private (self)->chart_view;
}

GnTableView *
gn_page_get_table_view (GnPage *self)
{
  return gn_page_get_private (self)->table_view;
}

GtkBox *
gn_page_get_chart_box (GnPage *self)
{
  return gn_page_get_private (self)->chart_box;
}

GtkBox *
gn_page_get_table_box (GnPage *self)
{
  return gn_page_get_private (self)->table_box;
}

void
gn_page_set_wants_width (GnPage *self, gboolean wants_width)
{
  gn_page_get_private (self)->wants_width = wants_width;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
gn_page_set_seconds (GnPage *self, const char *option, double seconds, double precision)
{
  g_autoptr (GString) text =
      gn_append_fixed (g_string_new (NULL), seconds, CLAMP (ceil (-log10 (precision)), 0, 9));

  gn_options_parse (GN_OPTIONS (gn_page_get_view (self)), option, text->str, NULL);
}
