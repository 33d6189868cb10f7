#include "config.h"

#include "app/figure/gn-setting.h"

static const GnOption *
find_option (const GnSetting *self, const GnSubject *subject)
{
  return gn_options_find (GN_OPTIONS (subject->figure), self->option);
}

gboolean
gn_setting_is_offered (const GnSetting *self, const GnSubject *subject)
{
  return (self->traits == 0 || (subject->target->traits & self->traits) == self->traits) &&
         (self->is_offered == NULL || self->is_offered (subject));
}

char *
gn_setting_get (const GnSetting *self, const GnSubject *subject)
{
  if (self->get != NULL)
    return self->get (subject);
  if (find_option (self, subject)->kind == GN_OPTION_LIST)
    return g_strdup (gn_figure_get_for (subject->figure, self->option, subject->target->key));
  return g_strdup (gn_options_get_text (subject->figure, self->option));
}

gboolean
gn_setting_set (const GnSetting *self, const GnSubject *subject, const char *value)
{
  if (self->set != NULL)
    return self->set (subject, value);
  if (find_option (self, subject)->kind == GN_OPTION_LIST)
    return gn_figure_set_for (subject->figure, self->option, subject->target->key, value, NULL);
  if (value != NULL)
    return gn_options_parse (GN_OPTIONS (subject->figure), self->option, value, NULL);
  gn_options_unset (GN_OPTIONS (subject->figure), self->option);
  return TRUE;
}

GnChoices *
gn_setting_list_choices (const GnSetting *self, const GnSubject *subject)
{
  if (self->list_choices != NULL)
    return self->list_choices (subject);
  return gn_choices_new_translated (
      self->choices != NULL ? self->choices : find_option (self, subject)->choices, 0);
}

char *
gn_setting_spell_number (double number)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_strdup (g_ascii_formatd (text, sizeof text, "%.12g", number));
}
