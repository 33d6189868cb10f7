#include "config.h"

#include "app/window/gn-banner.h"

struct _GnBanner
{
  AdwBin parent_instance;

  GtkLabel *label;
  GtkButton *button;
  GtkButton *refusal;
};

G_DEFINE_FINAL_TYPE (GnBanner, gn_banner, ADW_TYPE_BIN)

static void
gn_banner_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), GN_TYPE_BANNER);

  G_OBJECT_CLASS (gn_banner_parent_class)->dispose (object);
}

static void
gn_banner_class_init (GnBannerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = gn_banner_dispose;

  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ALERT);
  gtk_widget_class_set_template_from_resource (widget_class, RESOURCE_PATH "/ui/gn-banner.ui");
  gtk_widget_class_bind_template_child (widget_class, GnBanner, label);
  gtk_widget_class_bind_template_child (widget_class, GnBanner, button);
  gtk_widget_class_bind_template_child (widget_class, GnBanner, refusal);
  gtk_widget_class_bind_template_callback (widget_class, gn_banner_hide);
}

static void
gn_banner_init (GnBanner *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
gn_banner_show (GnBanner *self, const char *text, const char *button_label, const char *action)
{
  gtk_label_set_text (self->label, text);
  gtk_button_set_label (self->button, button_label);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (self->button), action);
  gtk_widget_set_visible (GTK_WIDGET (self), TRUE);
}

void
gn_banner_add_refusal (GnBanner *self, const char *label, const char *action)
{
  g_object_set (self->refusal, "label", label, "action-name", action, "visible", TRUE, NULL);
}

void
gn_banner_hide (GnBanner *self)
{
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}
