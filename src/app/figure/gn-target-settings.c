/* The settings of a figure's title, of an axis and of a series. */

#include "config.h"

#include <glib/gi18n.h>

#include "app/figure/gn-setting.h"
#include "charts/gn-figure-syntax.h"
#include "model/gn-format.h"

#define SCRIPTS_HINT N_ ("Type _{…} for a subscript and ^{…} for a superscript.")

static char *
get_shown_text (const GnSubject *subject)
{
  return g_strdup (subject->target->text);
}

/* The title. */

static char *
get_title_shown (const GnSubject *subject)
{
  const char *title =
      gn_figure_get_text (subject->figure, "title", gn_chart_get_title (subject->chart));

  return title != NULL && *title != '\0' ? g_strdup ("true") : NULL;
}

static gboolean
set_title_shown (const GnSubject *subject, const char *value)
{
  /* A sheet has none of its own. */
  const char *title = gn_chart_get_title (subject->chart) != NULL ? NULL : _ ("Title");

  g_object_set (subject->figure, "title", value != NULL ? title : "", NULL);
  return TRUE;
}

static char *
get_default_title (const GnSubject *subject)
{
  return g_strdup (gn_chart_get_title (subject->chart));
}

static char *
get_default_subtitle (const GnSubject *subject)
{
  return g_strcmp0 (gn_options_get_text (subject->figure, "title"), "") != 0
             ? g_strdup (gn_chart_get_subtitle (subject->chart))
             : NULL;
}

static char *
get_default_footnote (const GnSubject *subject)
{
  return g_strdup (gn_chart_get_footnote (subject->chart));
}

/* An axis. */

static const char *
get_for (const GnSubject *subject, const char *option)
{
  return gn_figure_get_for (subject->figure, option, subject->target->key);
}

static gboolean
set_for (const GnSubject *subject, const char *option, const char *value)
{
  return gn_figure_set_for (subject->figure, option, subject->target->key, value, NULL);
}

/* Returns: (nullable): that of the ticks, in which the ends are typed too. The scene may not have
 * followed the figure yet. */
static const char *
get_range_unit (const GnSubject *subject)
{
  const GnTarget *axis = subject->target;
  const char *stated = gn_unit_normalize (get_for (subject, "axis-unit"));

  if (stated != NULL && !isnan (gn_unit_factor (axis->unit, stated)))
    return stated;
  return get_for (subject, "axis-range") != NULL ? axis->table_unit : axis->tick_unit;
}

/* A label or an end that the user types is about the ticks in sight. Left alone, those would go
 * over to the table's unit. */
static void
keep_unit (const GnSubject *subject)
{
  if (g_strcmp0 (get_range_unit (subject), subject->target->table_unit) != 0)
    set_for (subject, "axis-unit", get_range_unit (subject));
}

static GnAxisRange
get_range (const GnSubject *subject)
{
  const char *text = get_for (subject, "axis-range");
  GnAxisRange range;

  return text != NULL && gn_parse_range (text, &range) ? range : GN_NO_AXIS_RANGE;
}

static gboolean
set_range (const GnSubject *subject, GnAxisRange range)
{
  g_autofree char *text = gn_axis_range_is_about (range, 0) ? gn_format_range (range) : NULL;

  return set_for (subject, "axis-range", text);
}

/* The ends stay where they are. @unit: (nullable) */
static gboolean
set_unit (const GnSubject *subject, const char *unit)
{
  GnAxisRange range = get_range (subject);
  const char *old = get_range_unit (subject);
  double factor = gn_unit_factor (old, unit != NULL ? unit : subject->target->table_unit);

  if (!isnan (factor))
    set_range (subject, (GnAxisRange){ range.min * factor, range.max * factor });
  return set_for (subject, "axis-unit", unit);
}

static gboolean
set_label (const GnSubject *subject, const char *label)
{
  if (label != NULL)
    keep_unit (subject);
  return set_for (subject, "axis-label", label);
}

static char *
spell_end (double end)
{
  return isnan (end) ? NULL : gn_setting_spell_number (end);
}

static double
read_end (const char *text)
{
  return text != NULL ? g_ascii_strtod (text, NULL) : NAN;
}

static char *
get_min (const GnSubject *subject)
{
  return spell_end (get_range (subject).min);
}

static char *
get_max (const GnSubject *subject)
{
  return spell_end (get_range (subject).max);
}

static gboolean
set_min (const GnSubject *subject, const char *value)
{
  if (value != NULL)
    keep_unit (subject);
  return set_range (subject, (GnAxisRange){ read_end (value), get_range (subject).max });
}

static gboolean
set_max (const GnSubject *subject, const char *value)
{
  if (value != NULL)
    keep_unit (subject);
  return set_range (subject, (GnAxisRange){ get_range (subject).min, read_end (value) });
}

static char *
spell_default_end (const GnSubject *subject, double end)
{
  double factor = gn_unit_factor (subject->target->unit, get_range_unit (subject));

  return g_strdup_printf ("%.4g", isnan (factor) ? end : end * factor);
}

static char *
get_default_min (const GnSubject *subject)
{
  return spell_default_end (subject, subject->target->min);
}

static char *
get_default_max (const GnSubject *subject)
{
  return spell_default_end (subject, subject->target->max);
}

static const char *
name_unit (const char *unit)
{
  double factor;

  return gn_unit_fit (unit, NAN, &factor);
}

static char *
get_end_unit (const GnSubject *subject)
{
  return g_strdup (name_unit (get_range_unit (subject)));
}

static GnChoices *
list_units (const GnSubject *subject)
{
  g_autoptr (GPtrArray) units = gn_unit_list_alike (subject->target->unit);
  GnChoices *choices = gn_choices_new ();

  gn_choices_add (choices, "", _ ("Automatic"));
  for (guint i = 0; i < units->len; i++)
    gn_choices_add (choices, units->pdata[i], name_unit (units->pdata[i]));
  return choices;
}

static gboolean
has_other_units (const GnSubject *subject)
{
  g_autoptr (GPtrArray) units = gn_unit_list_alike (subject->target->unit);

  return units->len > 1;
}

static char *
get_default_scale (const GnSubject *subject)
{
  return g_strdup (
      gn_options_get_text (subject->figure, subject->target->is_vertical ? "y-scale" : "x-scale"));
}

static const char *
name_free_option (const GnSubject *subject)
{
  return subject->target->is_vertical ? "free-y" : "free-x";
}

static char *
get_shared (const GnSubject *subject)
{
  return gn_options_get_flag (subject->figure, name_free_option (subject)) ? NULL
                                                                           : g_strdup ("true");
}

static gboolean
set_shared (const GnSubject *subject, const char *value)
{
  g_object_set (subject->figure, name_free_option (subject), value == NULL, NULL);
  return TRUE;
}

/* A series. */

static char *
get_default_name (const GnSubject *subject)
{
  return g_strdup (subject->target->key);
}

static char *
get_default_color (const GnSubject *subject)
{
  return gn_color_format (subject->target->look.color);
}

static char *
get_default_marker (const GnSubject *subject)
{
  return g_strdup (gn_marker_choices[subject->target->look.marker].value);
}

static char *
get_default_dash (const GnSubject *subject)
{
  return g_strdup (gn_dash_choices[subject->target->look.dash].value);
}

static char *
get_default_line_width (const GnSubject *subject)
{
  double width = subject->target->look.line_width;

  return gn_setting_spell_number (width > 0 ? width : gn_scene_get_hairline (subject->scene));
}

static const GnSetting title[] = {
  { GN_SETTING_SWITCH, NULL, N_ ("Show Title"), .get = get_title_shown, .set = set_title_shown },
  { GN_SETTING_TEXT, "title", .get_default = get_default_title },
  { GN_SETTING_TEXT, "subtitle", .get_default = get_default_subtitle },
  { GN_SETTING_TEXT, "footnote", .get_default = get_default_footnote },
};

static const GnSetting axis_label[] = {
  { GN_SETTING_TEXT, "axis-label", N_ ("Label"), .set = set_label, .get_default = get_shown_text },
};

static const GnSetting axis_numbers[] = {
  { GN_SETTING_AMOUNT, NULL, N_ ("From"), .traits = GN_HAS_RANGE, .get = get_min, .set = set_min,
    .get_default = get_default_min, .get_unit = get_end_unit },
  { GN_SETTING_AMOUNT, NULL, N_ ("To"), .traits = GN_HAS_RANGE, .get = get_max, .set = set_max,
    .get_default = get_default_max, .get_unit = get_end_unit },
  { GN_SETTING_CHOICE, "axis-scale", N_ ("Scale"), .choices = gn_scale_choices,
    .traits = GN_HAS_SCALE, .get_default = get_default_scale },
  { GN_SETTING_CHOICE, "axis-unit", N_ ("Unit"), .traits = GN_HAS_RANGE,
    .is_offered = has_other_units, .set = set_unit, .list_choices = list_units },
  { GN_SETTING_SWITCH, NULL, N_ ("Shared Between Panels"), .traits = GN_HAS_PEERS,
    .get = get_shared, .set = set_shared },
};

static const GnSetting series_name[] = {
  { GN_SETTING_TEXT, "rename", N_ ("Name"), .get_default = get_default_name },
};

static const GnSetting series_look[] = {
  { GN_SETTING_COLOR, "color", N_ ("Color"), .traits = GN_HAS_COLOR,
    .get_default = get_default_color },
  { GN_SETTING_CHOICE, "marker", N_ ("Marker"), .choices = gn_marker_choices,
    .traits = GN_HAS_MARKER, .get_default = get_default_marker },
  { GN_SETTING_CHOICE, "dash", N_ ("Line"), .choices = gn_dash_choices, .traits = GN_HAS_LINE,
    .get_default = get_default_dash },
  { GN_SETTING_NUMBER, "line-width", N_ ("Line Width"), .unit = N_ ("pt"), 0.1, 20, 0.25, 2,
    .traits = GN_HAS_LINE, .get_default = get_default_line_width },
};

static const GnSettingGroup title_groups[] = {
  { NULL, SCRIPTS_HINT, title, G_N_ELEMENTS (title) },
  { NULL },
};

static const GnSettingGroup axis_groups[] = {
  { NULL, SCRIPTS_HINT, axis_label, G_N_ELEMENTS (axis_label) },
  { NULL, NULL, axis_numbers, G_N_ELEMENTS (axis_numbers) },
  { NULL },
};

static const GnSettingGroup series_groups[] = {
  { NULL, SCRIPTS_HINT, series_name, G_N_ELEMENTS (series_name) },
  { NULL, NULL, series_look, G_N_ELEMENTS (series_look) },
  { NULL },
};

const GnSettingGroup *const gn_target_settings[GN_N_TARGET_KINDS] = {
  [GN_TARGET_TITLE] = title_groups,
  [GN_TARGET_AXIS] = axis_groups,
  [GN_TARGET_SERIES] = series_groups,
};
