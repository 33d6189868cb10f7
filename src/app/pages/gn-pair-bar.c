#include "config.h"

#include "app/pages/gn-pair-bar.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "model/gn-text.h"

#define MAX_NAME_CHARS 24

struct _GnPairBar
{
  GtkBox parent_instance;

  GnDocument *document;
  GtkWidget *names;
  GtkLabel *base_name, *other_name;
  GnRunId base, other;
};

G_DEFINE_FINAL_TYPE (GnPairBar, gn_pair_bar, GTK_TYPE_BOX)

static void
swap_cb (GnPairBar *self)
{
  GnRunId base = self->base, other = self->other;

  gn_document_set_current (self->document, base);
  gn_document_set_baseline (self->document, other);
}

static void
gn_pair_bar_finalize (GObject *object)
{
  g_object_unref (GN_PAIR_BAR (object)->document);

  G_OBJECT_CLASS (gn_pair_bar_parent_class)->finalize (object);
}

static void
gn_pair_bar_class_init (GnPairBarClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = gn_pair_bar_finalize;
}

/* Each name is cut on its own: cut as one text, the two would run into a single name. */
static GtkLabel *
add_name (GnPairBar *self)
{
  GtkLabel *name = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_START,
                                 "max-width-chars", MAX_NAME_CHARS, NULL);

  gtk_box_append (GTK_BOX (self->names), GTK_WIDGET (name));
  return name;
}

static void
gn_pair_bar_init (GnPairBar *self)
{
  GtkWidget *swap =
      gn_icon_button_new (GTK_TYPE_BUTTON, "object-flip-horizontal-symbolic", _ ("Swap the Runs"));

  self->names =
      g_object_new (GTK_TYPE_BOX, "spacing", 3, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  self->base_name = add_name (self);
  gtk_box_append (GTK_BOX (self->names), gtk_label_new ("→"));
  self->other_name = add_name (self);
  g_signal_connect_swapped (swap, "clicked", G_CALLBACK (swap_cb), self);
  gtk_box_append (GTK_BOX (self), gn_line_new (_ ("Base"), "dim-label"));
  gtk_box_append (GTK_BOX (self), self->names);
  gtk_box_append (GTK_BOX (self), swap);
}

GtkWidget *
gn_pair_bar_new (GnDocument *document)
{
  GnPairBar *self = g_object_new (GN_TYPE_PAIR_BAR, "spacing", 6, "visible", FALSE, NULL);

  self->document = g_object_ref (document);
  return GTK_WIDGET (self);
}

void
gn_pair_bar_set_pair (GnPairBar *self, const GnPair *pair)
{
  g_autofree char *base = NULL;
  g_autofree char *other = NULL;
  g_autofree char *names = NULL;

  gtk_widget_set_visible (GTK_WIDGET (self), pair != NULL);
  if (pair == NULL)
    return;

  self->base = pair->base->id;
  self->other = pair->other->id;
  base = gn_text_printable (pair->base->label);
  other = gn_text_printable (pair->other->label);
  names = g_strjoin (" → ", base, other, NULL);
  gtk_label_set_text (self->base_name, base);
  gtk_label_set_text (self->other_name, other);
  gtk_widget_set_tooltip_text (self->names, names);
  gn_widget_set_accessible_name (self->names, names);
}
