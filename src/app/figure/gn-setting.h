/* What the figure editor offers. A setting is an option of the figure, or what a list option says
 * of one target, or else it has functions of its own, as the width has.
 */

#pragma once

#include "charts/gn-chart.h"
#include "charts/scene/gn-targets.h"
#include "views/gn-choices.h"

typedef struct
{
  GnFigure *figure;
  GnChart *chart;
  const GnScene *scene;   /* it may lag behind the figure */
  const GnTarget *target; /* NULL for the figure as a whole */
} GnSubject;

typedef enum
{
  GN_SETTING_SWITCH, /* its value is "true" or NULL */
  GN_SETTING_CHOICE,
  GN_SETTING_TEXT,
  GN_SETTING_NUMBER, /* within limits, in steps */
  GN_SETTING_AMOUNT, /* any number, or none */
  GN_SETTING_COLOR,
} GnSettingKind;

/* Values are text in the C locale, and NULL where the chart decides. Every function is optional,
 * and what they return is (transfer full) and nullable. */
typedef struct
{
  GnSettingKind kind;
  const char *option;
  const char *title; /* N_(); by default the option's label */
  const char *hint;  /* optional, N_() */

  const char *unit; /* optional, N_() */
  double min, max, step;
  guint digits;
  const GnChoice *choices; /* by default the option's */
  gboolean has_search;

  GnTraits traits; /* it is offered if the target has all of these */
  gboolean (*is_offered) (const GnSubject *subject);
  char *(*get) (const GnSubject *subject);
  /* Returns: FALSE if @value does not do */
  gboolean (*set) (const GnSubject *subject, const char *value);
  char *(*get_default) (const GnSubject *subject);
  char *(*get_unit) (const GnSubject *subject);
  GnChoices *(*list_choices) (const GnSubject *subject);
} GnSetting;

typedef struct
{
  const char *title, *description; /* optional, N_() */
  const GnSetting *settings;
  guint n_settings;
} GnSettingGroup;

/* Each ends with { NULL }. The first is in gn-figure-settings.c, the others in
 * gn-target-settings.c. */
extern const GnSettingGroup gn_figure_settings[];
extern const GnSettingGroup *const gn_target_settings[GN_N_TARGET_KINDS];

gboolean gn_setting_is_offered (const GnSetting *self, const GnSubject *subject);
/* Returns: (transfer full) (nullable) */
char *gn_setting_get (const GnSetting *self, const GnSubject *subject);
gboolean gn_setting_set (const GnSetting *self, const GnSubject *subject, const char *value);
/* Returns: (transfer full) */
GnChoices *gn_setting_list_choices (const GnSetting *self, const GnSubject *subject);

/* Returns: (transfer full): @number as a value */
char *gn_setting_spell_number (double number);
