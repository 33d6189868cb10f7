/* How a page is divided between its chart and its table. The chart comes first: until the user
 * drags the handle or folds the table, that gets what a large chart leaves over. */

#include "config.h"

#include "app/pages/gn-page-private.h"

#include <glib/gi18n.h>
#include <math.h>

#define CHART_SHARE 0.61 /* of the page's area */
#define WIDE_PAGE 1500   /* from this width on, any table has room beside its chart */
#define NARROWEST_BESIDE 760
#define LOWEST_ABOVE 500
#define MIN_TABLE_WIDTH 320
#define MAX_TABLE_WIDTH 620
#define ASKED_COLUMN_WIDTH 110
#define HEADER_HEIGHT 30
#define ROW_HEIGHT 26
#define MIN_ROWS 3

static int
measure_height (GtkWidget *widget, int width)
{
  int natural;

  gtk_widget_measure (widget, GTK_ORIENTATION_VERTICAL, width, NULL, &natural, NULL, NULL);
  return natural;
}

/* Of all that the table's side holds besides rows. */
static int
measure_table_frame (GnPagePrivate *priv, int width)
{
  int height = HEADER_HEIGHT;

  for (GtkWidget *child = gtk_widget_get_first_child (GTK_WIDGET (priv->table_box)); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    if (child != GTK_WIDGET (priv->table_view))
      height += measure_height (child, width);
  return height;
}

/* Returns: the chart's length, where it and the table share @width and @height */
static int
choose_length (GnPage *self, gboolean is_beside, int width, int height, double wanted_area)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  int frame = measure_table_frame (priv, width);
  double rows;

  if (is_beside)
    return width -
           CLAMP ((int) (width - wanted_area / height + priv->n_asked_columns * ASKED_COLUMN_WIDTH),
                  MIN_TABLE_WIDTH, MAX_TABLE_WIDTH);

  /* Whole rows, and no more of them than there are. */
  rows = (height - wanted_area / width - measure_height (priv->caption_bar, width) - frame) /
         ROW_HEIGHT;
  rows = fmin (fmax (floor (rows), MIN_ROWS), MAX (priv->n_rows, 1));
  return height - frame - (int) rows * ROW_HEIGHT;
}

static void
show_table (GnPage *self, gboolean has_room)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  gboolean has_chart = gtk_widget_get_visible (GTK_WIDGET (priv->chart_box));

  priv->is_splitting = TRUE;
  if (!priv->has_chosen_fold)
    gtk_toggle_button_set_active (priv->table_button,
                                  has_room && !GN_VIEW_GET_CLASS (priv->view)->has_long_table);
  priv->is_splitting = FALSE;
  gtk_widget_set_visible (GTK_WIDGET (priv->table_box),
                          !has_chart || gtk_toggle_button_get_active (priv->table_button));
}

void
gn_page_split (GnPage *self, int width, int height)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  gboolean is_beside =
      width >= WIDE_PAGE || (GN_PAGE_GET_CLASS (self)->has_table_beside && !priv->wants_width);
  GtkOrientation orientation = is_beside ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL;
  int key_width;
  int room = height - measure_height (GTK_WIDGET (priv->option_bar), width) -
             measure_height (priv->remarks, width);
  int length, position = gtk_paned_get_position (priv->paned);

  gtk_widget_measure (GTK_WIDGET (priv->key_box), GTK_ORIENTATION_HORIZONTAL, -1, NULL, &key_width,
                      NULL, NULL);
  show_table (self, is_beside ? width >= NARROWEST_BESIDE : height >= LOWEST_ABOVE);
  length = is_beside ? width - key_width : room;

  /* The share that the user has dragged the handle to stays when the window is resized. */
  if (orientation != gtk_orientable_get_orientation (GTK_ORIENTABLE (priv->paned)))
    priv->dragged_share = 0;
  priv->split_length = length;
  if (priv->dragged_share > 0)
    position = lround (priv->dragged_share * length);
  else if (room > 0 && width > key_width)
    /* The key is a part of the chart. */
    position = choose_length (self, is_beside, width - key_width, room,
                              CHART_SHARE * width * height - (double) key_width * room);

  priv->is_splitting = TRUE;
  gtk_orientable_set_orientation (GTK_ORIENTABLE (priv->paned), orientation);
  gtk_paned_set_position (priv->paned, MAX (position, 0));
  priv->is_splitting = FALSE;
}

void
gn_page_widen_table (GnPage *self, guint n_columns)
{
  gn_page_get_private (self)->n_asked_columns = n_columns;
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

void
gn_page_update_split (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  gboolean has_chart = priv->result != NULL && gn_result_get_chart (priv->result) != NULL;

  /* It only grows, or hiding a part would move the key from under the pointer. */
  if (priv->result != NULL)
    priv->n_rows = MAX (priv->n_rows, gn_table_get_n_rows (gn_result_get_table (priv->result)));
  gtk_widget_set_visible (GTK_WIDGET (priv->chart_box), has_chart);
  gtk_widget_set_visible (GTK_WIDGET (priv->table_button), has_chart);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static void
table_toggled_cb (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);

  if (priv->is_splitting)
    return;
  priv->has_chosen_fold = TRUE;
  show_table (self, TRUE);
}

static void
handle_moved_cb (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);

  if (!priv->is_splitting && priv->split_length > 0)
    priv->dragged_share = (double) gtk_paned_get_position (priv->paned) / priv->split_length;
}

static gboolean
toggle_table_cb (GtkWidget *widget, GVariant *arguments, gpointer data)
{
  GtkToggleButton *button = gn_page_get_private (GN_PAGE (widget))->table_button;

  gtk_toggle_button_set_active (button, !gtk_toggle_button_get_active (button));
  return TRUE;
}

void
gn_page_init_split (GnPage *self)
{
  GnPagePrivate *priv = gn_page_get_private (self);
  GtkEventController *keys = gtk_shortcut_controller_new ();

  priv->table_button =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "label", _ ("Table"), "has-frame", FALSE, "visible",
                    FALSE, "tooltip-text", _ ("Show the numbers as a table"), NULL);
  gn_option_bar_add_tool (priv->option_bar, GTK_WIDGET (priv->table_button));
  g_signal_connect_object (priv->table_button, "toggled", G_CALLBACK (table_toggled_cb), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (priv->paned, "notify::position", G_CALLBACK (handle_moved_cb), self,
                           G_CONNECT_SWAPPED);

  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (keys), GTK_SHORTCUT_SCOPE_MANAGED);
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_keyval_trigger_new (GDK_KEY_t, GDK_CONTROL_MASK),
                        gtk_callback_action_new (toggle_table_cb, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
}
