#include "config.h"

#include "app/pages/routines/gn-breadcrumb.h"

#include <glib/gi18n.h>

#include "app/gn-accessible.h"
#include "app/gn-widgets.h"
#include "model/gn-format.h"

/* The first step and the last few are buttons; a menu holds those between. */
#define N_LAST_STEPS 3
#define MAX_MENU_STEPS 40
#define MAX_STEP_CHARS 36

struct _GnBreadcrumb
{
  GtkBox parent_instance;
};

enum
{
  SIGNAL_CHOSEN,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (GnBreadcrumb, gn_breadcrumb, GTK_TYPE_BOX)

static void
jump_cb (GtkWidget *widget, const char *action, GVariant *node)
{
  g_signal_emit (widget, signals[SIGNAL_CHOSEN], 0, g_variant_get_uint32 (node));
}

static GtkWidget *
step_button_new (GnTreeValues *values, guint32 node, const char *style_class)
{
  g_autofree char *name = gn_text_shorten (gn_tree_values_get_name (values, node), MAX_STEP_CHARS);
  GtkWidget *label = gn_line_new (name, style_class);
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", label, "has-frame", FALSE,
                                    "focus-on-click", FALSE, "tooltip-text", name, NULL);

  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_MIDDLE);
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", node);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), "breadcrumb.jump");
  gn_widget_set_accessible_name (button, name);
  return button;
}

static void
prepend (GnBreadcrumb *self, GtkWidget *step)
{
  if (gtk_widget_get_first_child (GTK_WIDGET (self)) != NULL)
    gtk_box_prepend (GTK_BOX (self), gn_line_new ("›", "dim-label"));
  gtk_box_prepend (GTK_BOX (self), step);
}

static GtkWidget *
menu_button_new (GnTreeValues *values, guint32 node, guint32 home)
{
  GtkWidget *steps = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  GtkWidget *scroller =
      g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", steps, "propagate-natural-width", TRUE,
                    "propagate-natural-height", TRUE, "max-content-height", 400, NULL);
  GtkWidget *button = gn_icon_button_new (GTK_TYPE_MENU_BUTTON, "view-more-horizontal-symbolic",
                                          _ ("More Callers"));

  for (guint i = 0; i < MAX_MENU_STEPS && node != home; i++, node = values->nodes[node].parent)
    gtk_box_prepend (GTK_BOX (steps), step_button_new (values, node, "body"));
  gtk_menu_button_set_popover (GTK_MENU_BUTTON (button),
                               g_object_new (GTK_TYPE_POPOVER, "child", scroller, NULL));
  return button;
}

static void
gn_breadcrumb_class_init (GnBreadcrumbClass *klass)
{
  signals[SIGNAL_CHOSEN] = g_signal_new ("chosen", GN_TYPE_BREADCRUMB, G_SIGNAL_RUN_LAST, 0, NULL,
                                         NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "breadcrumb.jump", "u", jump_cb);
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "breadcrumb");
}

static void
gn_breadcrumb_init (GnBreadcrumb *self)
{
}

void
gn_breadcrumb_set_path (GnBreadcrumb *self, GnTreeValues *values, guint32 node)
{
  guint32 home = gn_tree_values_get_home (values);
  const char *style_class = "heading";

  gn_widget_remove_children (self);
  for (guint i = 0; i < N_LAST_STEPS && node != home; i++, node = values->nodes[node].parent)
    {
      prepend (self, step_button_new (values, node, style_class));
      style_class = "body";
    }
  if (node != home)
    prepend (self, menu_button_new (values, node, home));
  prepend (self, step_button_new (values, home, style_class));
}
