#include "config.h"

#include "app/chart/gn-hover-card.h"

#include <string.h>

#include "app/gn-widgets.h"
#include "model/gn-name-set.h"

#define POINTER_GAP 18
#define EDGE_GAP 6
#define MAX_CHARS 46
#define MAX_CELL_CHARS 40
#define N_COLUMNS 3
#define SWATCH "■"

struct _GnHoverCard
{
  GtkBox parent_instance;

  GtkLabel *title;
  GtkGrid *grid; /* its labels are kept and reused, since the pointer moves all the time */
  guint n_grid_rows;
  GtkLabel *note;
  graphene_point_t anchor;
  graphene_point_t origin; /* of the chart, in the overlay */
  GnClearance *clearance;  /* nullable */
};

G_DEFINE_FINAL_TYPE (GnHoverCard, gn_hover_card, GTK_TYPE_BOX)

static GtkLabel *
append_paragraph (GnHoverCard *self, const char *style_class)
{
  GtkWidget *label = gn_paragraph_new (NULL, style_class);

  g_object_set (label, "max-width-chars", MAX_CHARS, "lines", 6, "ellipsize", PANGO_ELLIPSIZE_END,
                NULL);
  gtk_box_append (GTK_BOX (self), label);
  return GTK_LABEL (label);
}

static void
add_grid_row (GnHoverCard *self)
{
  for (int column = 0; column < N_COLUMNS; column++)
    {
      GtkWidget *label = gn_line_new (NULL, column == N_COLUMNS - 1 ? "dim-label" : NULL);

      g_object_set (label, "hexpand", column == 0, "xalign", column == 0 ? 0.0 : 1.0, NULL);
      gtk_grid_attach (self->grid, label, column, self->n_grid_rows, 1, 1);
    }
  self->n_grid_rows++;
}

static void
set_text (gpointer label, const char *text)
{
  gtk_label_set_text (label, text != NULL ? text : "");
  gtk_widget_set_visible (label, text != NULL);
}

/* Paints the swatch that begins @label, if @color is one. */
static void
set_swatch_color (GtkLabel *label, GnColor color)
{
  g_autoptr (PangoAttrList) attributes = NULL;

  if (color.alpha > 0)
    {
      PangoAttribute *ink = pango_attr_foreground_new (
          color.red * G_MAXUINT16, color.green * G_MAXUINT16, color.blue * G_MAXUINT16);

      ink->end_index = strlen (SWATCH);
      attributes = pango_attr_list_new ();
      pango_attr_list_insert (attributes, ink);
    }
  if (attributes != NULL || gtk_label_get_attributes (label) != NULL)
    gtk_label_set_attributes (label, attributes);
}

/* Long texts are shortened here, since a label that ellipsizes is laid out three times. */
static void
fill_grid_row (GnHoverCard *self, guint index, const GnTooltipRow *row, GnNameSet *names)
{
  const char *texts[N_COLUMNS] = { row->label, row->value, row->detail };

  for (int column = 0; column < N_COLUMNS; column++)
    {
      GtkWidget *label = gtk_grid_get_child_at (self->grid, column, index);
      GnColor color = column == 0 ? row->color : (GnColor){ 0 };
      g_autofree char *shortened =
          texts[column] != NULL ? gn_name_set_shorten (names, texts[column], MAX_CELL_CHARS) : NULL;
      g_autofree char *keyed = color.alpha > 0 ? g_strconcat (SWATCH " ", shortened, NULL) : NULL;

      set_text (label, keyed != NULL ? keyed : shortened);
      set_swatch_color (GTK_LABEL (label), color);
      gtk_widget_set_margin_top (label, row->starts_section && index > 0 ? 8 : 0);
    }
}

static void
gn_hover_card_finalize (GObject *object)
{
  g_clear_pointer (&GN_HOVER_CARD (object)->clearance, gn_clearance_free);

  G_OBJECT_CLASS (gn_hover_card_parent_class)->finalize (object);
}

static void
gn_hover_card_class_init (GnHoverCardClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_hover_card_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "hovercard");
}

static void
gn_hover_card_init (GnHoverCard *self)
{
  g_object_set (self, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 6, "can-target", FALSE,
                "visible", FALSE, NULL);
  self->title = append_paragraph (self, "heading");
  self->grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 14, NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->grid), "numeric");
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->grid));
  self->note = append_paragraph (self, "dim-label");
}

void
gn_hover_card_set_tooltip (GnHoverCard *self, const GnTooltip *tooltip)
{
  static const GnTooltipRow blank = { 0 };
  g_autoptr (GnNameSet) names = gn_name_set_new ();

  gtk_widget_set_visible (GTK_WIDGET (self), tooltip != NULL);
  if (tooltip == NULL)
    return;

  set_text (self->title, tooltip->title);
  set_text (self->note, tooltip->note);
  for (guint i = 0; i < tooltip->rows->len; i++)
    gn_name_set_add (names, g_array_index (tooltip->rows, GnTooltipRow, i).label);
  while (self->n_grid_rows < tooltip->rows->len)
    add_grid_row (self);
  for (guint i = 0; i < self->n_grid_rows; i++)
    fill_grid_row (
        self, i, i < tooltip->rows->len ? &g_array_index (tooltip->rows, GnTooltipRow, i) : &blank,
        names);
}

void
gn_hover_card_take_clearance (GnHoverCard *self, GnClearance *clearance)
{
  g_clear_pointer (&self->clearance, gn_clearance_free);
  self->clearance = clearance;
  gtk_widget_queue_allocate (gtk_widget_get_parent (GTK_WIDGET (self)));
}

void
gn_hover_card_point_at (GnHoverCard *self, GtkWidget *widget, double x, double y)
{
  GtkWidget *overlay = gtk_widget_get_parent (GTK_WIDGET (self));

  if (!gtk_widget_compute_point (widget, overlay, &GRAPHENE_POINT_INIT (0, 0), &self->origin))
    return;
  self->anchor = GRAPHENE_POINT_INIT (self->origin.x + x, self->origin.y + y);
  if (self->clearance == NULL)
    gtk_widget_queue_allocate (overlay);
}

/* After the anchor if there is room, else before it, and always within the overlay. */
static int
place (int anchor, int size, int room)
{
  int start =
      anchor + POINTER_GAP + size <= room ? anchor + POINTER_GAP : anchor - POINTER_GAP - size;

  return MAX (start, 0);
}

static void
keep_clear (GnHoverCard *self, GtkWidget *overlay, GdkRectangle *box)
{
  GnRect room = { EDGE_GAP - self->origin.x, EDGE_GAP - self->origin.y,
                  gtk_widget_get_width (overlay) - 2 * EDGE_GAP,
                  gtk_widget_get_height (overlay) - 2 * EDGE_GAP };
  GnRect clear = gn_clearance_place (self->clearance, room, box->width, box->height);

  box->x = self->origin.x + clear.x;
  box->y = self->origin.y + clear.y;
}

gboolean
gn_hover_card_position_cb (GtkOverlay *overlay, GtkWidget *card, GdkRectangle *box)
{
  GnHoverCard *self = GN_HOVER_CARD (card);
  int room = gtk_widget_get_width (GTK_WIDGET (overlay));
  int minimum, natural;

  gtk_widget_measure (card, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &natural, NULL, NULL);
  box->width = MAX (minimum, MIN (natural, room));
  gtk_widget_measure (card, GTK_ORIENTATION_VERTICAL, box->width, NULL, &box->height, NULL, NULL);
  box->x = place (self->anchor.x, box->width, room);
  box->y = place (self->anchor.y, box->height, gtk_widget_get_height (GTK_WIDGET (overlay)));
  if (self->clearance != NULL)
    keep_clear (self, GTK_WIDGET (overlay), box);
  return TRUE;
}
