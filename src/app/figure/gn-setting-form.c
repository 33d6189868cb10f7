#include "config.h"

#include "app/figure/gn-setting-form.h"

#include <glib/gi18n.h>

#include "app/figure/gn-setting-row.h"

#define GROUP_SPACING 18

struct _GnSettingForm
{
  GtkBox parent_instance;

  const GnSettingGroup *groups;
  GnSubject subject;
  GPtrArray *rows; /* GnSettingRow, group after group */
};

G_DEFINE_FINAL_TYPE (GnSettingForm, gn_setting_form, GTK_TYPE_BOX)

static void
update (GnSettingForm *self)
{
  GtkWidget *widget = gtk_widget_get_first_child (GTK_WIDGET (self));
  guint n_rows = 0;

  for (const GnSettingGroup *group = self->groups;
       self->subject.scene != NULL && group->settings != NULL; group++)
    {
      gboolean has_rows = FALSE;

      for (guint i = 0; i < group->n_settings; i++)
        has_rows |= gn_setting_row_update (self->rows->pdata[n_rows++]);
      gtk_widget_set_visible (widget, has_rows);
      widget = gtk_widget_get_next_sibling (widget);
    }
}

static void
gn_setting_form_dispose (GObject *object)
{
  GnSettingForm *self = GN_SETTING_FORM (object);

  self->subject.scene = NULL;
  g_clear_pointer (&self->rows, g_ptr_array_unref);

  G_OBJECT_CLASS (gn_setting_form_parent_class)->dispose (object);
}

static void
gn_setting_form_class_init (GnSettingFormClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = gn_setting_form_dispose;
}

static void
gn_setting_form_init (GnSettingForm *self)
{
  self->rows = g_ptr_array_new_with_free_func (gn_setting_row_free);
}

GnSettingForm *
gn_setting_form_new (const GnSettingGroup *groups, const GnSubject *subject)
{
  GnSettingForm *self = g_object_new (GN_TYPE_SETTING_FORM, "orientation", GTK_ORIENTATION_VERTICAL,
                                      "spacing", GROUP_SPACING, NULL);

  self->groups = groups;
  self->subject = *subject;
  for (const GnSettingGroup *group = groups; group->settings != NULL; group++)
    {
      AdwPreferencesGroup *widget = g_object_new (
          ADW_TYPE_PREFERENCES_GROUP, "title", group->title != NULL ? _ (group->title) : "",
          "description", group->description != NULL ? _ (group->description) : "", NULL);

      for (guint i = 0; i < group->n_settings; i++)
        {
          GnSettingRow *row = gn_setting_row_new (&group->settings[i], &self->subject);

          g_ptr_array_add (self->rows, row);
          adw_preferences_group_add (widget, gn_setting_row_get_widget (row));
        }
      gtk_box_append (GTK_BOX (self), GTK_WIDGET (widget));
    }
  g_signal_connect_object (subject->figure, "notify", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return self;
}

void
gn_setting_form_set_subject (GnSettingForm *self, const GnSubject *subject)
{
  self->subject = subject != NULL ? *subject : (GnSubject){ 0 };
  update (self);
  for (guint i = 0; i < self->rows->len; i++)
    gn_setting_row_retry (self->rows->pdata[i]);
}

gboolean
gn_setting_form_commit (GnSettingForm *self)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (!gn_setting_row_commit (self->rows->pdata[i]))
      {
        gtk_widget_child_focus (gn_setting_row_get_widget (self->rows->pdata[i]),
                                GTK_DIR_TAB_FORWARD);
        gtk_widget_error_bell (GTK_WIDGET (self));
        return FALSE;
      }
  return TRUE;
}

void
gn_setting_form_reset (GnSettingForm *self)
{
  for (const GnSettingGroup *group = self->groups; group->settings != NULL; group++)
    for (guint i = 0; i < group->n_settings; i++)
      if (group->settings[i].kind != GN_SETTING_SWITCH &&
          gn_setting_is_offered (&group->settings[i], &self->subject))
        gn_setting_set (&group->settings[i], &self->subject, NULL);
}
