#include "config.h"

#include "app/table/gn-table-cell.h"

#include <adwaita.h>
#include <math.h>

#include "charts/gn-palette.h"
#include "model/gn-format.h"

#define ROW_HEIGHT 26
#define INDENT 11
#define EXPANDER_WIDTH 18
#define MAX_TOOLTIP_CHARS 1500

struct _GnTableCell
{
  GtkWidget parent_instance;

  char *text;
  char *hint;
  GnNameSet *names; /* NULL for numbers */
  double bar;
  double change;
  guint level;
  GnExpander expander;
};

enum
{
  SIGNAL_TOGGLED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnTableCell, gn_table_cell, GTK_TYPE_WIDGET)

/* Indentation stops at half the cell, so that the names of a deep tree stay readable. */
static int
get_indent (GnTableCell *self)
{
  return MIN (self->level, (guint) gtk_widget_get_width (GTK_WIDGET (self)) / 2 / INDENT) * INDENT;
}

static int
get_text_start (GnTableCell *self)
{
  return self->expander == GN_EXPANDER_NONE ? 0 : get_indent (self) + EXPANDER_WIDTH;
}

static PangoLayout *
create_layout (GnTableCell *self, gboolean *shortened)
{
  GtkWidget *widget = GTK_WIDGET (self);
  PangoLayout *layout = gtk_widget_create_pango_layout (widget, self->text);
  int room = MAX (gtk_widget_get_width (widget) - get_text_start (self), 1);
  int width;

  pango_layout_get_pixel_size (layout, &width, NULL);
  *shortened = width > room;
  /* Pango's own ellipsis must not come on top, so wide letters take another try. */
  for (glong n_chars = g_utf8_strlen (self->text, -1);
       width > room && n_chars > 1 && self->names != NULL;)
    {
      g_autofree char *text = NULL;

      n_chars = MAX (n_chars * room / width, 1);
      text = gn_name_set_shorten (self->names, self->text, n_chars);
      pango_layout_set_text (layout, text, -1);
      pango_layout_get_pixel_size (layout, &width, NULL);
    }
  pango_layout_set_width (layout, room * PANGO_SCALE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_alignment (layout, self->names == NULL ? PANGO_ALIGN_RIGHT : PANGO_ALIGN_LEFT);
  return layout;
}

static void
snapshot_expander (GnTableCell *self, GtkSnapshot *snapshot, const GdkRGBA *color)
{
  float x = get_indent (self);
  float height = gtk_widget_get_height (GTK_WIDGET (self));
  cairo_t *cr =
      gtk_snapshot_append_cairo (snapshot, &GRAPHENE_RECT_INIT (x, 0, EXPANDER_WIDTH, height));

  cairo_translate (cr, x + 7, height / 2);
  if (self->expander == GN_EXPANDER_OPEN)
    cairo_rotate (cr, G_PI_2);
  cairo_move_to (cr, -2, -4);
  cairo_line_to (cr, 2, 0);
  cairo_line_to (cr, -2, 4);
  cairo_set_source_rgba (cr, color->red, color->green, color->blue, 0.7 * color->alpha);
  cairo_set_line_width (cr, 1.6);
  cairo_set_line_cap (cr, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);
  cairo_stroke (cr);
  cairo_destroy (cr);
}

static void
gn_table_cell_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  static const GdkRGBA bar_color = { 0.21F, 0.52F, 0.89F, 0.25F };
  GnTableCell *self = GN_TABLE_CELL (widget);
  int height = gtk_widget_get_height (widget);
  gboolean shortened;
  g_autoptr (PangoLayout) layout = create_layout (self, &shortened);
  GdkRGBA color;
  int text_height;

  gtk_style_context_get_color (gtk_widget_get_style_context (widget), &color);
  if (fabs (self->change) > 0)
    {
      GnColor tint = gn_color_for_change (
          self->change, adw_style_manager_get_dark (adw_style_manager_get_default ()));

      color = (GdkRGBA){ tint.red, tint.green, tint.blue, 1 };
    }
  if (self->bar > 0)
    gtk_snapshot_append_color (
        snapshot, &bar_color,
        &GRAPHENE_RECT_INIT (0, 4, round (MIN (self->bar, 1) * gtk_widget_get_width (widget)),
                             height - 8));
  if (self->expander >= GN_EXPANDER_CLOSED)
    snapshot_expander (self, snapshot, &color);

  pango_layout_get_pixel_size (layout, NULL, &text_height);
  gtk_snapshot_translate (
      snapshot, &GRAPHENE_POINT_INIT (get_text_start (self), floor ((height - text_height) / 2.0)));
  gtk_snapshot_append_layout (snapshot, layout, &color);
}

static void
gn_table_cell_measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                       int *natural, int *minimum_baseline, int *natural_baseline)
{
  const PangoFontDescription *font =
      pango_context_get_font_description (gtk_widget_get_pango_context (widget));
  int line = PANGO_PIXELS (pango_font_description_get_size (font)) * 3 / 2;

  *minimum = *natural = orientation == GTK_ORIENTATION_VERTICAL ? MAX (ROW_HEIGHT, line) : 0;
}

static gboolean
gn_table_cell_query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                             GtkTooltip *tooltip)
{
  GnTableCell *self = GN_TABLE_CELL (widget);
  gboolean shortened;
  g_autoptr (PangoLayout) layout = create_layout (self, &shortened);
  g_autofree char *text = gn_text_shorten (self->text, MAX_TOOLTIP_CHARS);
  g_autofree char *both = g_strjoin ("\n", text, self->hint, NULL);

  gtk_tooltip_set_text (tooltip, shortened ? both : self->hint);
  return shortened || self->hint != NULL;
}

static void
pressed_cb (GnTableCell *self, int n_press, double x, double y, GtkGesture *gesture)
{
  if (self->expander < GN_EXPANDER_CLOSED || x >= get_text_start (self))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  g_signal_emit (self, signals[SIGNAL_TOGGLED], 0);
}

static void
gn_table_cell_finalize (GObject *object)
{
  g_free (GN_TABLE_CELL (object)->text);
  g_free (GN_TABLE_CELL (object)->hint);
  g_clear_object (&GN_TABLE_CELL (object)->names);

  G_OBJECT_CLASS (gn_table_cell_parent_class)->finalize (object);
}

static void
gn_table_cell_class_init (GnTableCellClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = gn_table_cell_finalize;
  widget_class->snapshot = gn_table_cell_snapshot;
  widget_class->measure = gn_table_cell_measure;
  widget_class->query_tooltip = gn_table_cell_query_tooltip;

  signals[SIGNAL_TOGGLED] = g_signal_new ("toggled", GN_TYPE_TABLE_CELL, G_SIGNAL_RUN_LAST, 0, NULL,
                                          NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LABEL);
}

static void
gn_table_cell_init (GnTableCell *self)
{
  self->text = g_strdup ("");
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
gn_table_cell_new (GnNameSet *names)
{
  GnTableCell *self = g_object_new (GN_TYPE_TABLE_CELL, NULL);

  g_set_object (&self->names, names);
  if (names != NULL)
    {
      GtkGesture *click = gtk_gesture_click_new ();

      g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
      gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
    }
  return GTK_WIDGET (self);
}

void
gn_table_cell_set_text (GnTableCell *self, const char *text, double bar)
{
  g_free (self->text);
  self->text = g_strdup (text);
  if (self->names != NULL)
    gn_name_set_add (self->names, text);
  self->bar = bar;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL, text, -1);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
gn_table_cell_set_remarks (GnTableCell *self, const char *hint, double change)
{
  self->change = change;
  if (hint == NULL && self->hint == NULL)
    return;

  g_free (self->hint);
  self->hint = hint != NULL ? gn_text_printable (hint) : NULL;
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  hint != NULL ? self->hint : "", -1);
}

void
gn_table_cell_set_nesting (GnTableCell *self, guint level, GnExpander expander)
{
  if (self->level == level && self->expander == expander)
    return;

  self->level = level;
  self->expander = expander;
  if (expander >= GN_EXPANDER_CLOSED)
    gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED,
                                 expander == GN_EXPANDER_OPEN, -1);
  else
    gtk_accessible_reset_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}
