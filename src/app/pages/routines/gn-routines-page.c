/* The chart of the Routines page: its zoom and its selection. */

#include "config.h"

#include "app/pages/routines/gn-routines-page-private.h"

#include "app/gn-task.h"
#include "charts/tree/gn-flame-chart.h"
#include "views/tree/gn-tree-view.h"

#define ZOOM_MS 320

G_DEFINE_FINAL_TYPE (GnRoutinesPage, gn_routines_page, GN_TYPE_PAGE)

static GnChartView *
get_chart_view (GnRoutinesPage *self)
{
  return gn_page_get_chart_view (GN_PAGE (self));
}

void
gn_routines_page_select (GnRoutinesPage *self, guint32 node, gboolean in_table)
{
  self->selected = node;
  gn_chart_view_set_selection (get_chart_view (self),
                               node != GN_NONE ? (GnMark){ node, self->values->nodes[node].name }
                                               : GN_NO_MARK);
  if (in_table)
    gn_routines_page_select_in_table (self);
  gn_routines_page_update_actions (self);
}

static void
show_chart (GnRoutinesPage *self)
{
  g_autoptr (GnChart) chart =
      gn_tree_chart_zoom (gn_result_get_chart (gn_page_get_result (GN_PAGE (self))), self->root);

  gn_page_set_wants_width (GN_PAGE (self), GN_IS_FLAME_CHART (chart));
  gn_chart_view_set_chart (get_chart_view (self), chart);
  gn_breadcrumb_set_path (self->breadcrumb, self->values, self->root);
}

/* The zoom lives in the view's "root" option, so that an export shows what the screen does.
 * @needs_result: whether the view has to be asked again */
static void
store_root (GnRoutinesPage *self, gboolean needs_result)
{
  g_autofree char *path = NULL;

  if (self->root != gn_tree_values_get_home (self->values))
    path = gn_call_tree_dup_path (self->values->tree, self->root);
  self->zooming = !needs_result;
  g_object_set (gn_page_get_view (GN_PAGE (self)), "root", path, NULL);
  self->zooming = FALSE;
}

static void
animate_cb (double progress, gpointer data)
{
  GnRoutinesPage *self = data;
  g_autoptr (GnChart) frame = NULL;

  if (self->values != NULL && progress < 1)
    frame = gn_tree_chart_get_frame (gn_chart_view_get_chart (get_chart_view (self)),
                                     self->previous_root, progress);
  gn_chart_view_set_frame (get_chart_view (self), frame);
}

/* The table follows afterwards, since filling it would cost the animation its first frames. */
static void
animation_done_cb (GnRoutinesPage *self)
{
  if (self->mode == GN_TABLE_OF_TREE)
    gn_routines_page_show_table (self);
}

void
gn_routines_page_zoom_to (GnRoutinesPage *self, guint32 node)
{
  if (node == self->root || gn_chart_view_get_chart (get_chart_view (self)) == NULL)
    return;

  self->previous_root = self->root;
  self->root = node;
  store_root (self, GN_TREE_RESULT (gn_page_get_result (GN_PAGE (self)))->depends_on_root);
  show_chart (self);
  gn_routines_page_select (self, GN_NONE, FALSE);
  adw_animation_play (self->animation);
}

static void
gn_routines_page_show_result (GnPage *page, GnResult *result)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);
  GnTreeValues *values = result != NULL ? GN_TREE_RESULT (result)->values : NULL;
  g_autofree char *selected_path =
      self->selected != GN_NONE ? gn_call_tree_dup_path (self->values->tree, self->selected) : NULL;
  guint32 selected = GN_NONE;

  g_set_object (&self->values, values);
  self->previous_root = self->root = GN_TREE_TOP;
  if (values != NULL && gn_result_get_chart (result) != NULL)
    {
      self->previous_root = self->root =
          gn_tree_chart_get_shown (gn_result_get_chart (result))->root;
      if (selected_path != NULL)
        selected = gn_call_tree_find_path (values->tree, selected_path);
      store_root (self, FALSE);
      show_chart (self);
    }
  else
    {
      gn_chart_view_set_chart (get_chart_view (self), NULL);
    }

  gn_routines_page_select (
      self, selected != GN_NONE && gn_tree_values_has_node (values, selected) ? selected : GN_NONE,
      FALSE);
  if (adw_animation_get_state (self->animation) == ADW_ANIMATION_PLAYING)
    adw_animation_skip (self->animation);
  gn_routines_page_show_table (self);
  gn_routines_page_show_matches (self);
}

static gboolean
gn_routines_page_follow_option (GnPage *page, const char *option)
{
  /* A path means something else upside down. */
  if (g_str_equal (option, "invert"))
    gn_options_unset (GN_OPTIONS (gn_page_get_view (page)), "root");
  return GN_ROUTINES_PAGE (page)->zooming;
}

static void
gn_routines_page_back (GnPage *page)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  if (self->values != NULL && self->root != gn_tree_values_get_home (self->values))
    gn_routines_page_zoom_to (self, self->values->nodes[self->root].parent);
}

static void
gn_routines_page_reset (GnPage *page)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  if (self->values == NULL)
    return;

  gn_routines_page_select (self, GN_NONE, TRUE);
  gn_routines_page_zoom_to (self, gn_tree_values_get_home (self->values));
  gn_options_unset (GN_OPTIONS (gn_page_get_view (page)), "hot-path");
}

static void
gn_routines_page_secondary (GnPage *page, GnMark mark, double x, double y)
{
  gn_routines_page_reset (page);
}

static void
gn_routines_page_mark_selected (GnPage *page, GnMark mark)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  self->selected = mark.item;
  gn_routines_page_select_in_table (self);
  gn_routines_page_update_actions (self);
}

static void
gn_routines_page_mark_activated (GnPage *page, GnMark mark)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (page);

  if (mark.item == self->root)
    gn_routines_page_back (page);
  else if (mark.item != GN_NONE)
    gn_routines_page_zoom_to (self, mark.item);
}

static void
reset_zoom_cb (GtkWidget *widget, const char *action, GVariant *parameter)
{
  gn_routines_page_reset (GN_PAGE (widget));
}

static void
gn_routines_page_constructed (GObject *object)
{
  G_OBJECT_CLASS (gn_routines_page_parent_class)->constructed (object);

  gn_routines_page_init_search (GN_ROUTINES_PAGE (object));
}

static void
gn_routines_page_dispose (GObject *object)
{
  GnRoutinesPage *self = GN_ROUTINES_PAGE (object);

  gn_task_cancel (&self->listing_task);
  g_clear_object (&self->animation);
  g_clear_object (&self->listing);
  g_clear_object (&self->values);
  g_clear_pointer (&self->routine, g_free);

  G_OBJECT_CLASS (gn_routines_page_parent_class)->dispose (object);
}

static void
gn_routines_page_class_init (GnRoutinesPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GnPageClass *page_class = GN_PAGE_CLASS (klass);

  G_OBJECT_CLASS (klass)->constructed = gn_routines_page_constructed;
  G_OBJECT_CLASS (klass)->dispose = gn_routines_page_dispose;
  page_class->has_table_beside = TRUE;
  page_class->show_result = gn_routines_page_show_result;
  page_class->follow_option = gn_routines_page_follow_option;
  page_class->mark_selected = gn_routines_page_mark_selected;
  page_class->mark_activated = gn_routines_page_mark_activated;
  page_class->secondary = gn_routines_page_secondary;
  page_class->back = gn_routines_page_back;
  page_class->reset = gn_routines_page_reset;

  gtk_widget_class_install_action (widget_class, "routines.reset-zoom", NULL, reset_zoom_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "routines.reset-zoom",
                                       NULL);
  gn_routines_page_class_init_table (page_class);
  gn_routines_page_class_init_search (widget_class);
  gn_routines_page_class_init_actions (widget_class);
}

static void
gn_routines_page_init (GnRoutinesPage *self)
{
  self->selected = self->match = GN_NONE;

  self->breadcrumb = g_object_new (GN_TYPE_BREADCRUMB, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->breadcrumb), "pane-header");
  g_signal_connect_swapped (self->breadcrumb, "chosen", G_CALLBACK (gn_routines_page_zoom_to),
                            self);
  gtk_box_prepend (gn_page_get_chart_box (GN_PAGE (self)), GTK_WIDGET (self->breadcrumb));
  gn_routines_page_init_table (self);

  self->animation = adw_timed_animation_new (
      GTK_WIDGET (self), 0, 1, ZOOM_MS, adw_callback_animation_target_new (animate_cb, self, NULL));
  adw_timed_animation_set_easing (ADW_TIMED_ANIMATION (self->animation), ADW_EASE_IN_OUT_CUBIC);
  g_signal_connect_object (self->animation, "done", G_CALLBACK (animation_done_cb), self,
                           G_CONNECT_SWAPPED);
}
