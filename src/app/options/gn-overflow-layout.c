#include "config.h"

#include "app/options/gn-overflow-layout.h"

#define GAP 8
#define LABEL_GAP 2
#define LAST_SHARE 0.4 /* of the row, which the last child may take from the others */

struct _GnOverflowLayout
{
  GtkLayoutManager parent_instance;
};

G_DEFINE_FINAL_TYPE (GnOverflowLayout, gn_overflow_layout, GTK_TYPE_LAYOUT_MANAGER)

static GtkRequestedSize
measure (GtkWidget *child, GtkOrientation orientation)
{
  GtkRequestedSize size = { child };

  gtk_widget_measure (child, orientation, -1, &size.minimum_size, &size.natural_size, NULL, NULL);
  return size;
}

static void
gn_overflow_layout_measure (GtkLayoutManager *manager, GtkWidget *widget,
                            GtkOrientation orientation, int for_size, int *minimum, int *natural,
                            int *minimum_baseline, int *natural_baseline)
{
  *minimum = *natural = 0;
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      int size = measure (child, orientation).natural_size;

      if (orientation == GTK_ORIENTATION_VERTICAL)
        *minimum = *natural = MAX (*natural, size);
      else if (size > 0)
        *natural += size + GAP;
    }
}

static void
place (GtkWidget *child, int x, int width, int row_width, int height)
{
  gboolean is_mirrored = gtk_widget_get_direction (child) == GTK_TEXT_DIR_RTL;

  gtk_widget_size_allocate (
      child, &(GtkAllocation){ is_mirrored ? row_width - x - width : x, 0, width, height }, -1);
}

static void
gn_overflow_layout_allocate (GtkLayoutManager *manager, GtkWidget *widget, int width, int height,
                             int baseline)
{
  GtkWidget *last = gtk_widget_get_last_child (widget);
  GtkRequestedSize wish = measure (last, GTK_ORIENTATION_HORIZONTAL);
  int room = width - CLAMP ((int) (LAST_SHARE * width), wish.minimum_size, wish.natural_size);
  gboolean fits = TRUE, has_labels;
  int x = 0, minimum, natural;

  gn_overflow_layout_measure (manager, widget, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, &natural,
                              NULL, NULL);
  has_labels = natural - wish.natural_size - GAP <= room;

  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != last;
       child = gtk_widget_get_next_sibling (child))
    {
      int size = measure (child, GTK_ORIENTATION_HORIZONTAL).natural_size;

      if (!gtk_widget_should_layout (child))
        continue;
      if (GTK_IS_LABEL (child) && !has_labels)
        {
          gtk_widget_set_child_visible (child, FALSE);
          continue;
        }
      fits = fits && x + size <= room;
      gtk_widget_set_child_visible (child, fits);
      if (fits)
        {
          place (child, x, size, width, height);
          x += size + (GTK_IS_LABEL (child) ? LABEL_GAP : GAP);
        }
    }
  if (gtk_widget_should_layout (last))
    place (last, x, CLAMP (width - x, wish.minimum_size, wish.natural_size), width, height);
}

static void
gn_overflow_layout_class_init (GnOverflowLayoutClass *klass)
{
  GTK_LAYOUT_MANAGER_CLASS (klass)->measure = gn_overflow_layout_measure;
  GTK_LAYOUT_MANAGER_CLASS (klass)->allocate = gn_overflow_layout_allocate;
}

static void
gn_overflow_layout_init (GnOverflowLayout *self)
{
}
