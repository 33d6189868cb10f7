#include "config.h"

#include "app/pages/gn-pair-bar.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"
#include "model/gn-text.h"

#define MAX_NAME_CHARS 24

struct _GnPairBar
{
  GtkBox parent_instance;

  GnDocument *document;
  GtkLabel *names;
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

static void
gn_pair_bar_init (GnPairBar *self)
{
  GtkWidget *swap =
      gn_icon_button_new (GTK_TYPE_BUTTON, "object-flip-horizontal-symbolic", _ ("Swap the Runs"));

  self->names = g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_MIDDLE, NULL);
  g_signal_connect_swapped (swap, "clicked", G_CALLBACK (swap_cb), self);
  gtk_box_append (GTK_BOX (self), gn_line_new (_ ("Base"), "dim-label"));
  gtk_box_append (GTK_BOX (self), GTK_WIDGET (self->names));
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
  gtk_label_set_text (self->names, names);
  gtk_label_set_max_width_chars (self->names, 2 * MAX_NAME_CHARS);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->names), names);
}
