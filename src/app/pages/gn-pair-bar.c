#include "config.h"

#include "app/pages/gn-pair-bar.h"

#include <glib/gi18n.h>

#include "app/gn-widgets.h"
#include "model/gn-text.h"

#define MAX_NAME_CHARS 24

struct _GnPairBar
{
  GtkBox parent_instance;

  GnSession *session;
  GtkLabel *names;
  guint base, other;
};

G_DEFINE_FINAL_TYPE (GnPairBar, gn_pair_bar, GTK_TYPE_BOX)

static void
swap_cb (GnPairBar *self)
{
  guint base = self->base, other = self->other;

  /* The runs may have changed while the page's answer is on its way. */
  if (gn_session_get_position (self->session, base) == GN_NONE ||
      gn_session_get_position (self->session, other) == GN_NONE)
    return;
  gn_session_set_current (self->session, base);
  gn_session_set_baseline (self->session, other);
}

static void
gn_pair_bar_finalize (GObject *object)
{
  g_object_unref (GN_PAIR_BAR (object)->session);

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
gn_pair_bar_new (GnSession *session)
{
  GnPairBar *self = g_object_new (GN_TYPE_PAIR_BAR, "spacing", 6, "visible", FALSE, NULL);

  self->session = g_object_ref (session);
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

  self->base = pair->base->number;
  self->other = pair->other->number;
  base = gn_text_printable (pair->base->label);
  other = gn_text_printable (pair->other->label);
  names = g_strjoin (" → ", base, other, NULL);
  gtk_label_set_text (self->names, names);
  gtk_label_set_max_width_chars (self->names, 2 * MAX_NAME_CHARS);
  gtk_widget_set_tooltip_text (GTK_WIDGET (self->names), names);
}
